//! Writes the grades into a copy of the gradebook.

use std::collections::BTreeMap;

use super::columns::System;
use super::export::{Gradebook, OutOf};
use super::matching::Matches;
use super::worksheet;
use crate::class::number;
use crate::class::person::{Findings, Person};
use crate::{report, text};

/// What Blackboard shows for work that has no grade yet.
const UNGRADED: [&str; 2] = ["Needs Grading", "In Progress"];

impl Gradebook {
    /// The filled copy, and a line about it.
    pub(in crate::class) fn fill(
        &self,
        class: &[Person],
        matches: &Matches,
        notices: &mut Vec<String>,
    ) -> (Vec<u8>, String) {
        let (mut found, mut cells) = (Findings::default(), BTreeMap::new());
        let (mut grades, mut comments) = (0, 0);
        let (possible, mark) = (self.possible(), self.decimal_mark());
        for entry in self.entries() {
            let Some(person) = matches.rows.get(&entry.index).map(|&at| &class[at]) else {
                if matches.unclaimed.contains(&entry.index) {
                    let what = "In the gradebook but not in the download, so left alone";
                    found.add(what, &self.name(entry), entry.id);
                }
                continue;
            };
            let mut note = |what| found.add(what, &person.student, &person.id);
            let Some(score) = person.score else {
                note("No grade was decided, so left alone in the gradebook");
                continue;
            };
            let old = entry.row.cell(self.grade);
            let is_ungraded = self.system == System::Blackboard
                && UNGRADED.iter().any(|words| old.starts_with(words));
            if matches!(self.out_of, OutOf::Scale) {
                // The notice is for the whole class.
            } else if old.contains(char::is_alphabetic) && !is_ungraded {
                note("The gradebook has a word such as EX, so left alone");
                continue;
            } else {
                let scale =
                    possible.filter(|_| person.max_score > 0.0).map(|all| all / person.max_score);
                let mut new = score * scale.unwrap_or(1.0);
                if let Some(all) =
                    possible.filter(|_| self.system == System::Moodle && score > person.max_score)
                {
                    note("Moodle takes no grade above the maximum, so the maximum was written");
                    new = all;
                }
                let new = report::points(new);
                if number::read(old).is_some_and(|old| report::points(old.value) != new) {
                    note("A different grade in the gradebook was replaced");
                }
                cells.insert((entry.index, self.grade), new.replace('.', mark));
                grades += 1;
            }
            match self.comment_column().zip(person.feedback.as_deref()) {
                Some((column, _)) if !entry.row.cell(column).is_empty() => {
                    note("The gradebook already has a comment, which was kept");
                }
                Some((column, feedback)) => {
                    cells.insert((entry.index, column), worksheet::comment(feedback));
                    let format = self.headings().column("Feedback Format");
                    cells.extend(format.map(|format| ((entry.index, format), "HTML".to_owned())));
                    comments += 1;
                }
                None => {}
            }
        }
        notices.extend(matches.notices.iter().cloned().chain(found.notices()));
        let column = self.headings().cell(self.grade);
        let out_of = match self.out_of {
            OutOf::Points(points) => format!(", out of {}", report::points(points.value)),
            OutOf::Unstated => {
                notices.push(
                    "The gradebook gives no points possible, so scores are unscaled.".to_owned(),
                );
                String::new()
            }
            OutOf::Scale => {
                notices.push(format!(
                    "`{column}` is graded on a scale, which takes only its own words, so no grade was filled in. Set the assignment to points and export again, or choose the words from grades.csv."
                ));
                String::new()
            }
        };
        let comments =
            (comments > 0).then(|| format!(", and {}", text::count(comments, "comment")));
        let about = format!(
            "{} in `{column}`{out_of}{}",
            text::count(grades, "grade"),
            comments.unwrap_or_default()
        );
        (self.sheet.with_cells(&cells), about)
    }

    fn possible(&self) -> Option<f64> {
        match self.out_of {
            OutOf::Points(points) => Some(points.value),
            OutOf::Unstated | OutOf::Scale => None,
        }
    }

    /// The one that the file's own numbers have.
    fn decimal_mark(&self) -> &'static str {
        let maximum = match self.out_of {
            OutOf::Points(points) => Some(points),
            OutOf::Unstated | OutOf::Scale => None,
        };
        let grades = self.entries().filter_map(|entry| number::read(entry.row.cell(self.grade)));
        let shown = maximum.into_iter().chain(grades).find_map(|number| number.decimal_mark);
        if shown.map_or(self.sheet.separator == b';', |mark| mark == ',') { "," } else { "." }
    }
}
