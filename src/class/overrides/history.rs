//! Records the work and the score that each override was written for, so that a later change to
//! either is noticed.

use std::collections::BTreeMap;

use anyhow::Result;
use harness_base::cache::Key;
use serde::{Deserialize, Serialize};

use super::assign::Correction;
use super::file::Overrides;
use super::table::OverrideLine;
use crate::class::migrate;
use crate::class::person::Person;
use crate::class::store::Store;
use crate::exercise::HandedIn;
use crate::score::by_hand::Subject;
use crate::score::{points, rounded};

const FILE: &str = "overrides.json";
const FORMAT: u32 = 2;

#[derive(Default, Serialize, Deserialize)]
pub struct OverrideHistory {
    format: u32,
    /// What each student's marks were written for, by the student's id.
    students: BTreeMap<String, Basis>,
    /// The scores for each line with a `score` or an `adjust`, by the line's `key`.
    lines: BTreeMap<String, Scores>,
    /// The submission for each line with a `days_late`, by the line's `days_key`.
    days: BTreeMap<String, SubmissionVersion>,
}

/// The fields that change when a student resubmits.
#[derive(Serialize, Deserialize)]
struct SubmissionVersion {
    work: String,
    is_marked_late: bool,
    handed_in: Option<HandedIn>,
    worksheet_time: Option<String>,
}

impl SubmissionVersion {
    fn of(person: &Person) -> Self {
        Self {
            work: person.work.clone(),
            is_marked_late: person.is_marked_late,
            handed_in: person.handed_in,
            worksheet_time: person.worksheet_time.clone(),
        }
    }

    /// Whether this is still the person's current submission. A time that was unknown when this was
    /// recorded is not compared.
    fn is_still_that_of(&self, person: &Person) -> bool {
        self.work == person.work
            && self.is_marked_late == person.is_marked_late
            && (self.handed_in.is_none() || self.handed_in == person.handed_in)
            && (self.worksheet_time.is_none() || self.worksheet_time == person.worksheet_time)
    }
}

/// A student's work and maximum score at the time when their marks were first seen.
#[derive(Serialize, Deserialize)]
struct Basis {
    /// A hash of the marks.
    line: String,
    work: String,
    max_score: f64,
}

/// The scores that the instructor saw when they wrote a line.
#[derive(Serialize, Deserialize)]
struct Scores {
    automatic: Option<f64>,
    max_score: f64,
}

impl OverrideHistory {
    /// Records the current work and scores for each new or edited correction. The records of
    /// unchanged corrections are kept.
    pub fn update(
        store: &Store,
        class: &[Person],
        corrections: &BTreeMap<usize, Correction>,
    ) -> Result<Self> {
        let mut history: Self =
            store.recall(FILE, FORMAT, migrate::override_history)?.unwrap_or_default();
        history.format = FORMAT;
        for (&index, correction) in corrections {
            let Person { id, work, automatic, max_score, .. } = &class[index];
            let (automatic, max_score) = (*automatic, *max_score);
            let line = Key::new("line").with(serde_json::to_vec(&correction.marks)?).hex();
            if history.students.get(id).is_none_or(|basis| basis.line != line) {
                history.students.insert(id.clone(), Basis { line, work: work.clone(), max_score });
            }
            for key in correction.lines.iter().filter_map(|line| key(id, line)) {
                history.lines.entry(key).or_insert(Scores { automatic, max_score });
            }
            for key in correction.lines.iter().filter_map(|line| days_key(id, line)) {
                history.days.entry(key).or_insert_with(|| SubmissionVersion::of(&class[index]));
            }
        }
        if !corrections.is_empty() {
            store.replace(&store.path(FILE), &serde_json::to_vec(&history)?)?;
        }
        Ok(history)
    }

    /// Returns a question for the instructor about each `score` or `adjust` that was written when
    /// the student's automatic score was different. For example, an `adjust` may compensate for a
    /// faulty test. Once the test is fixed, the student would get those points twice.
    pub fn unconfirmed(&self, person: &Person, correction: &Correction) -> Vec<(Subject, String)> {
        let Some(automatic) = person.automatic else { return Vec::new() };
        let mut questions = Vec::new();
        for line in &correction.lines {
            let Some(then) = key(&person.id, line).and_then(|key| self.lines.get(&key)) else {
                continue;
            };
            let meant_for = line.confirmed.map(rounded).or(then.automatic);
            let change = if meant_for != Some(automatic) {
                let old = meant_for.map_or("none".to_owned(), points);
                format!("the automatic score changed from {old} to {}", points(automatic))
            } else if line.marks.score.is_some() && then.max_score != person.max_score {
                change_of_maximum(then.max_score, person)
            } else {
                continue;
            };
            let (subject, column) = match line.marks.score {
                Some(_) => (Subject::Score, "score"),
                None => (Subject::Adjust, "adjust"),
            };
            questions.push((subject, question(&change, column, line, automatic)));
        }
        questions
    }

    /// Returns a question for the instructor about each `days_late` override that was written
    /// before the student's submission changed.
    pub fn unconfirmed_days(&self, person: &Person, correction: &Correction) -> Vec<String> {
        let Some(automatic) = person.automatic else { return Vec::new() };
        let mut questions = Vec::new();
        for line in &correction.lines {
            let then = days_key(&person.id, line).and_then(|key| self.days.get(&key));
            if then.is_some_and(|then| !then.is_still_that_of(person)) {
                let change = "the submission or its time changed";
                questions.push(question(change, "days_late", line, automatic));
            }
        }
        questions
    }

    /// Returns a notice if the submission or the maximum score has changed since a student's marks
    /// were written. The marks are still applied.
    pub fn outdated(&self, person: &Person) -> Option<String> {
        let basis = self.students.get(&person.id)?;
        let change = if basis.work != person.work {
            "the submission changed".to_owned()
        } else if rounded(basis.max_score) != person.max_score {
            change_of_maximum(basis.max_score, person)
        } else {
            return None;
        };
        Some(format!(
            "{change}, and the override may be from before that; it still counts, and is listed until you edit its line"
        ))
    }
}

/// Identifies a line by the cells that an instructor would edit to confirm it. Returns `None` if
/// the line has neither a `score` nor an `adjust`.
fn key(id: &str, line: &OverrideLine) -> Option<String> {
    let marks = &line.marks;
    if marks.score.is_none() && marks.adjust.is_none() {
        return None;
    }
    let numbers = format!("{:?}", [marks.score, marks.adjust, line.confirmed]);
    Some(Key::new(id).with(numbers).with(&marks.reason).hex())
}

/// Identifies a line by its `days_late`, `confirmed` and `reason` cells. Returns `None` if the line
/// has no `days_late`.
fn days_key(id: &str, line: &OverrideLine) -> Option<String> {
    let numbers = format!("{:?}", (line.marks.days_late?, line.confirmed));
    Some(Key::new(id).with(numbers).with(&line.marks.reason).hex())
}

/// Asks the instructor to confirm a line after a `change`. If the line and the change first appear
/// in the same run, their order is unknown, so the question says only that the line "may" be older.
fn question(change: &str, column: &str, line: &OverrideLine, automatic: f64) -> String {
    let question = format!(
        "{change}, and the `{column}` on line {} of {} may be from before that; edit or remove it",
        line.number,
        Overrides::FILE
    );
    if line.confirmed.map(rounded) == Some(automatic) {
        return question;
    }
    format!("{question}, or write {} in a column `confirmed` to keep it", points(automatic))
}

fn change_of_maximum(old: f64, person: &Person) -> String {
    format!("the maximum changed from {} to {}", points(old), points(person.max_score))
}
