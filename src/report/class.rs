//! One student of a class: the outcome, and what else decides their score.

use std::io::Write;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{WIDTH, joined, json, points, wrap};
use crate::outcome::{Outcome, Verdict};
use crate::source::SourceFile;

pub const STARTER: &str = "the starter file is untouched, so it scores 0";

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Graded {
    pub student: String,
    pub id: String,
    #[serde(default)]
    pub school_id: String,
    pub late: bool,
    /// The guesses that were made on the way to the submission.
    pub attention: Vec<String>,
    /// Something was handed in, but only a person can say what to grade.
    pub is_undecided: bool,
    pub is_starter: bool,
    #[serde(skip)]
    pub correction: Option<Correction>,
    /// What has changed since the correction was written.
    #[serde(skip)]
    pub outdated: Option<String>,
    /// With its hidden detail.
    pub outcome: Outcome,
    pub sources: Vec<SourceFile>,
}

/// A score that the instructor gave.
#[derive(Clone, PartialEq)]
pub struct Correction {
    pub score: f64,
    pub reason: String,
}

/// A name, with the id if that says more.
pub fn who(name: &str, id: &str) -> String {
    if name == id { name.to_owned() } else { format!("{name} ({id})") }
}

impl Graded {
    /// None where no grade was decided.
    pub fn score(&self) -> Option<f64> {
        match &self.correction {
            Some(correction) => Some(correction.score),
            None if self.is_undecided => None,
            None => self.outcome.score().map(|score| if self.is_starter { 0.0 } else { score }),
        }
    }

    /// All that a person should look at. An override says that one has.
    pub fn concerns(&self) -> Vec<String> {
        if self.correction.is_some() {
            return Vec::from_iter(self.outdated.clone());
        }
        let message = || self.outcome.message();
        let first = match self.outcome.verdict() {
            Verdict::Error => Some(format!("could not be graded: {}", message())),
            Verdict::Missing if self.is_undecided => Some(format!("no score yet: {}", message())),
            Verdict::Missing => Some(format!("scores 0: {}", message())),
            _ => self.is_starter.then(|| STARTER.to_owned()),
        };
        first.into_iter().chain(self.attention.iter().cloned()).collect()
    }

    /// The file to hand back: the score, above the `report` on the concealed outcome.
    pub fn feedback(&self, report: &str) -> String {
        let score = match self.score() {
            Some(score) => {
                format!("Score: {} of {}", points(score), points(self.outcome.max_score))
            }
            None => "No score yet: your instructor will look at this.".to_owned(),
        };
        let why = match &self.correction {
            Some(Correction { reason, .. }) => {
                Some(format!("Your instructor set this score. {reason}"))
            }
            None => self.is_starter.then(|| format!("Note: {STARTER}.")),
        };
        let late = self.late.then(|| "Handed in late.".to_owned());
        let head = [Some(who(&self.student, &self.id)), Some(score), why, late];
        let head = joined(head.iter().flatten().flat_map(|words| wrap(words, WIDTH)));
        match self.outcome.verdict() {
            // What went wrong is about the instructor's machine or checker.
            Verdict::Error => head,
            Verdict::Missing => {
                head + "\n"
                    + &joined(wrap(&format!("Not graded: {}", self.outcome.message()), WIDTH))
            }
            _ => head + "\n" + report,
        }
    }
}

/// `results.json`, with a line for each student.
pub fn write_json(file: &mut dyn Write, class: impl Iterator<Item = Result<Graded>>) -> Result<()> {
    write!(file, "{{\"schema\": {}, \"submissions\": [", json::SCHEMA)?;
    for (index, graded) in class.enumerate() {
        let graded = graded?;
        let mut result = json::result(&graded.outcome.concealed());
        result["student"] = json!(graded.student);
        result["id"] = json!(graded.id);
        result["score"] = json!(graded.score().map(json::number));
        result["late"] = json!(graded.late);
        result["attention"] = json!(graded.concerns());
        result["override"] = json!(graded.correction.map(|correction| correction.reason));
        write!(file, "{}\n{result}", if index == 0 { "" } else { "," })?;
    }
    Ok(writeln!(file, "\n]}}")?)
}
