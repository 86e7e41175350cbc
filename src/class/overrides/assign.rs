//! Whom each line of the overrides is for.

use std::collections::BTreeMap;

use super::file::{Line, Overrides};
use crate::class::marks::Marks;
use crate::class::names::{self, Directory};
use crate::class::person::Person;
use crate::report;
use crate::report::class::who;

impl Overrides {
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// The corrections by index in `class`. A line that fits nobody, or several, adds a notice.
    pub(in crate::class) fn assign(
        &self,
        class: &[Person],
        notices: &mut Vec<String>,
    ) -> BTreeMap<usize, Marks> {
        notices.extend_from_slice(&self.notices);
        let (mut by_id, mut by_any) = (Directory::default(), Directory::default());
        for (index, person) in class.iter().enumerate().filter(|_| !self.is_empty()) {
            for id in [&person.id, &person.school_id] {
                by_id.add(id, index);
            }
            for name in [&person.student, &person.id, &person.school_id, &person.slug] {
                by_any.add(name, index);
            }
        }
        let mut corrections: BTreeMap<usize, Marks> = BTreeMap::new();
        for line in &self.lines {
            let mut notice =
                |words| notices.push(format!("{}, line {}: {words}", Self::FILE, line.number));
            match line.find(class, &by_id, &by_any) {
                Err(why) => notice(why),
                Ok(index) => {
                    let who = line.who();
                    if corrections.entry(index).or_default().update(&line.marks) {
                        notice(format!("`{who}` has an earlier line too; this one counts"));
                    }
                    if line.marks.score.is_some_and(|score| score > class[index].max_score) {
                        notice(format!("`{who}` gets more than the exercise's points"));
                    }
                }
            }
        }
        corrections
    }
}

impl Line {
    fn who(&self) -> &str {
        if self.id.is_empty() { &self.student } else { &self.id }
    }

    fn find(
        &self,
        class: &[Person],
        by_id: &Directory,
        by_any: &Directory,
    ) -> Result<usize, String> {
        let named = by_any.find(&self.student);
        let mut found = by_id.find(&self.id);
        if found.is_empty() {
            found = by_any.find(self.who());
        }
        if found.len() > 1 && found.iter().any(|index| named.contains(index)) {
            found.retain(|index| named.contains(index));
        }
        // A download may spell `Ada Lee` as `leeada`.
        let agrees = |index: usize| {
            self.student.is_empty()
                || named.contains(&index)
                || named.is_empty() && names::resemble(&self.student, &class[index].student)
        };
        match found[..] {
            [] => Err(format!("no student is called `{}`, so it was not applied", self.who())),
            [index] if agrees(index) => Ok(index),
            [index] => Err(format!(
                "the name `{}` and the id of {} disagree, so it was not applied; correct one, or leave it empty",
                self.student,
                who(&class[index].student, &class[index].id)
            )),
            _ => {
                let ids: Vec<_> = found.iter().map(|&index| &class[index].id).collect();
                Err(format!(
                    "`{}` is ambiguous, so it was not applied; use an id: {}",
                    self.who(),
                    report::list(&ids)
                ))
            }
        }
    }
}
