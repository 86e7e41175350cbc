//! Decides which student each line of the overrides is for.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Result, bail};
use harness_base::text;

use super::file::Overrides;
use super::table::OverrideLine;
use crate::class::hand_marks::HandMarks;
use crate::class::names::{self, Directory};
use crate::class::person::Person;
use crate::score::by_hand::{Basis, GivenMark, Subject, Value};
use crate::score::who;

/// All the lines for one student.
#[derive(Default)]
pub struct Correction {
    /// What the lines say together.
    pub marks: HandMarks,
    pub(super) lines: Vec<OverrideLine>,
    /// The number of the first line that has each pair of `adjust` and `reason`. The `adjust` is
    /// held as bits, because a float cannot be hashed.
    first_lines: HashMap<(Option<u64>, String), usize>,
}

impl Correction {
    /// Adds a line. Returns a notice if its `adjust` was not counted.
    fn add(&mut self, line: &OverrideLine) -> Option<String> {
        // If two markers start from copies of one sheet and their copies are joined, the original
        // lines appear twice. So a repeated `adjust` and `reason` count only once.
        let mut marks = line.marks.clone();
        let key = (marks.adjust.map(f64::to_bits), line.marks.reason.clone());
        let first = *self.first_lines.entry(key).or_insert(line.number);
        let mut notice = None;
        if first != line.number {
            marks.reason.clear();
            if marks.adjust.take().is_some() {
                notice = Some(format!(
                    "it repeats the `adjust` of line {first}, which was counted once; to count both, give them different reasons"
                ));
            }
        }
        self.marks.add(&marks);
        self.lines.push(line.clone());
        notice
    }

    /// Returns the cells as marks. The adjustments make one mark together, and so do the reasons.
    pub fn given(&self) -> Vec<(Subject, GivenMark)> {
        let mut given = Vec::new();
        let of_days = |days| Value { days: Some(days), ..Value::default() };
        for OverrideLine { number, marks, .. } in &self.lines {
            let mut cells: Vec<_> = (marks.rubric.iter())
                .map(|(item, &points)| (Subject::Rubric(item.clone()), Value::of_points(points)))
                .collect();
            cells.extend(marks.score.map(|points| (Subject::Score, Value::of_points(points))));
            cells.extend(marks.extension.map(|days| (Subject::Extension, of_days(days))));
            cells.extend(marks.days_late.map(|days| (Subject::DaysLate, of_days(days))));
            let by = format!("{}, line {number}", Overrides::FILE);
            given.extend(cells.into_iter().map(|(subject, value)| as_mark(subject, value, &by)));
        }
        if let Some(points) = self.marks.adjust {
            given.push(as_mark(Subject::Adjust, Value::of_points(points), Overrides::FILE));
        }
        if !self.marks.reason.is_empty() {
            let value = Value { text: self.marks.reason.clone(), ..Value::default() };
            given.push(as_mark(Subject::Comment("reason".to_owned()), value, Overrides::FILE));
        }
        given
    }
}

/// Markers' files hold the ids of the cells that they replace, so the form of the id must not change.
fn as_mark(subject: Subject, value: Value, by: &str) -> (Subject, GivenMark) {
    let content = serde_json::json!([subject, value]).to_string();
    let id = format!("{}: {}", Overrides::FILE, &blake3::hash(content.as_bytes()).to_hex()[..12]);
    (subject, GivenMark { id, by: by.to_owned(), at: None, value, basis: Basis::default() })
}

impl Overrides {
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// Returns the corrections, by index in `class`. A line that fits nobody, or several students,
    /// adds a notice.
    pub(in crate::class) fn assign(
        &self,
        class: &[Person],
        notices: &mut Vec<String>,
    ) -> Result<BTreeMap<usize, Correction>> {
        notices.extend_from_slice(&self.notices);
        let mut corrections: BTreeMap<usize, Correction> = BTreeMap::new();
        if self.is_empty() {
            return Ok(corrections);
        }
        let finder = Finder::new(class);
        for line in &self.lines {
            let place = format!("{}, line {}", Self::FILE, line.number);
            if let Some(name) = line.quoted_names.iter().find(|name| finder.knows(name)) {
                bail!(
                    "{place}: a quote that opens here takes in the next student's line, for `{name}`; close it on this line, or reword the comment"
                );
            }
            let index = match finder.find(line) {
                Ok(index) => index,
                Err(why) => {
                    notices.push(format!("{place}: {why}"));
                    continue;
                }
            };
            let repeat = corrections.entry(index).or_default().add(line);
            for words in repeat.into_iter().chain(finder.near_miss(line, index)) {
                notices.push(format!("{place}: {words}"));
            }
        }
        Ok(corrections)
    }
}

/// A class, indexed by every name and id that an instructor may use for its members.
struct Finder<'a> {
    class: &'a [Person],
    by_id: Directory,
    by_any: Directory,
}

impl<'a> Finder<'a> {
    fn new(class: &'a [Person]) -> Self {
        let (mut by_id, mut by_any) = (Directory::default(), Directory::default());
        for (index, person) in class.iter().enumerate() {
            for id in [&person.id, &person.school_id] {
                by_id.add(id, index);
                by_any.add(id, index);
            }
            for name in [&person.student, &person.slug].into_iter().chain(&person.alias) {
                by_any.add(name, index);
            }
        }
        Self { class, by_id, by_any }
    }

    fn knows(&self, name: &str) -> bool {
        !self.by_any.find(name).is_empty()
    }

    fn who(&self, index: usize) -> String {
        who(&self.class[index].student, &self.class[index].id)
    }

    /// Returns the index of the line's student, or else the reason why there is none.
    fn find(&self, line: &OverrideLine) -> Result<usize, String> {
        let called = if line.id.is_empty() { &line.student } else { &line.id };
        let named = self.by_any.find(&line.student);
        let mut found = self.by_id.find(&line.id);
        if found.is_empty() {
            found = self.by_any.find(called);
        }
        if found.len() > 1 && found.iter().any(|index| named.contains(index)) {
            found.retain(|index| named.contains(index));
        }
        match found[..] {
            [] => Err(format!("no student is called `{called}`, so it was not applied")),
            [index] if line.student.is_empty() || named.contains(&index) => Ok(index),
            [index] if named.is_empty() && self.could_be_called(index, &line.student) => Ok(index),
            [index] => Err(format!(
                "the name `{}` and the id of {} disagree, so it was not applied; correct one, or leave it empty",
                line.student,
                self.who(index)
            )),
            _ => {
                let ids: Vec<_> = found.iter().map(|&index| &self.class[index].id).collect();
                Err(format!(
                    "`{called}` is ambiguous, so it was not applied; use an id: {}",
                    text::list(&ids)
                ))
            }
        }
    }

    /// Whether `name` could be this student's. The match is loose, because a download may spell
    /// `Ada Lee` as `leeadam`, or have only her login.
    fn could_be_called(&self, index: usize, name: &str) -> bool {
        let person = &self.class[index];
        person.student == person.id || names::resemble(name, &person.student)
    }

    /// Returns a notice if the override line has no id, and its name could be confused with another
    /// student's that has the same words in a different order, as with `Lee Kim` and `Kim Lee`.
    fn near_miss(&self, line: &OverrideLine, index: usize) -> Option<String> {
        if !line.id.is_empty() {
            return None;
        }
        let others = self.by_any.find_loosely(&line.student);
        let other = others.into_iter().find(|&other| other != index)?;
        Some(format!(
            "`{}` was applied to {}, and not to {}; add the id to be sure",
            line.student,
            self.who(index),
            self.who(other)
        ))
    }
}
