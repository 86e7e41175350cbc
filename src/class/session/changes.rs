//! Checks the changes that the page sends, and saves them as the marker's marks.

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail, ensure};
use harness_base::text;
use jiff::Timestamp;
use serde::Deserialize;

use super::{Session, Viewer};
use crate::class::hand_marks::with_plain_blanks;
use crate::class::marks::{SavedMark, StudentName};
use crate::score::by_hand::{Basis, Lines, Subject, Value};
use crate::score::points;

/// A new value for one subject. `basis` and `replaces` come from the view that the marker saw, which
/// may be older than the session's results. So a mark is never taken to be for work, or to overrule
/// a mark, that its marker did not see.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Change {
    /// The student's address, or `None` for a deduction.
    student: Option<String>,
    on: Subject,
    /// This is `None` to remove the mark.
    value: Option<Value>,
    basis: Basis,
    replaces: BTreeSet<String>,
}

impl Session {
    /// Saves all of the changes, or none.
    pub fn save(&mut self, viewer: &Viewer, changes: Vec<Change>) -> Result<()> {
        let marks = changes.into_iter().map(|change| self.checked(viewer, change));
        let marks = marks.collect::<Result<Vec<_>>>()?;
        let saved = self.marks.save(&self.marker, marks);
        self.results.register.use_marks(&self.marks);
        saved
    }

    fn checked(&self, viewer: &Viewer, change: Change) -> Result<SavedMark> {
        let Change { student, on, value, basis, replaces } = change;
        let index = student.map(|address| self.find(viewer, &address)).transpose()?;
        let student = index.map(|index| {
            let person = &self.results.register.people()[index];
            StudentName { name: person.name_in_download().to_owned(), id: person.id.clone() }
        });
        let id = format!("{:016x}", getrandom::u64()?);
        let at = Timestamp::from_second(Timestamp::now().as_second())?;
        let mut mark = SavedMark { student, on, value, at, added: None, basis, id, replaces };
        if let Some(value) = &mut mark.value {
            value.text = with_plain_blanks(value.text.trim());
        }
        mark.check()?;
        match index {
            Some(index) => self.complete_for_student(&mut mark, index)?,
            None => self.complete_deduction(&mut mark)?,
        }
        Ok(mark)
    }

    fn complete_for_student(&self, mark: &mut SavedMark, index: usize) -> Result<()> {
        let graded = self.results.register.student(index)?;
        let is_comment = matches!(mark.on, Subject::Comment(_));
        let subject = if is_comment { &Subject::Comment(String::new()) } else { &mark.on };
        let Some(state) = graded.marks.iter().find(|state| state.subject == *subject) else {
            bail!("{} is no longer marked; reload the page", mark.on.words());
        };
        if mark.on == Subject::Comment(String::new()) {
            mark.on = Subject::Comment(mark.id.clone());
        }
        let Some(value) = &mut mark.value else { return Ok(()) };
        if let (Subject::Rubric(name), Some(given), Some(most)) =
            (&mark.on, value.points, state.basis.out_of)
        {
            ensure!(
                given <= most,
                "{name} is out of {}; for a bonus, adjust the score",
                points(most)
            );
        }
        if let Some(lines) = &mut value.lines
            && mark.basis.change(&state.basis).is_none()
        {
            let text = graded.text_of(&lines.file).context("there is no such file")?;
            let first = text.lines().nth(lines.first - 1).context("there is no such line")?;
            lines.code = Lines::code_of(first);
        }
        Ok(())
    }

    fn complete_deduction(&self, mark: &mut SavedMark) -> Result<()> {
        let earlier = self.marks.all().filter(|earlier| earlier.on == mark.on);
        let added = earlier.filter_map(|earlier| earlier.added).min();
        mark.added = Some(added.unwrap_or_else(Timestamp::now));
        if let (Subject::Deduction { item, name }, None) = (&mark.on, &mark.value) {
            let register = &self.results.register;
            let has_it = |index: &usize| {
                let states = register.marks(*index).states.into_iter();
                let own = states.filter(|state| state.subject == Subject::Rubric(item.clone()));
                own.flat_map(|state| state.given).any(|given| given.value.deductions.contains(name))
            };
            let count = (0..register.people().len()).filter(has_it).count();
            let students = text::count(count, "student");
            ensure!(
                count == 0,
                "`{name}` is ticked for {students}; untick it first, or make it cost 0"
            );
        }
        Ok(())
    }
}
