//! As much of a student as matching against a spreadsheet takes.

use std::collections::BTreeMap;

use crate::report;

#[derive(Clone, Default)]
pub struct Person {
    pub student: String,
    pub id: String,
    /// The school's own number for the student, where the download has it beside the id.
    pub school_id: String,
    pub slug: String,
    pub score: Option<f64>,
    pub max_score: f64,
    /// A hash of what was handed in.
    pub work: String,
    /// Only where the gradebook has a place for it.
    pub feedback: Option<String>,
}

/// People, by what is to be said of them.
#[derive(Default)]
pub struct Findings(BTreeMap<&'static str, Vec<String>>);

impl Findings {
    pub fn add(&mut self, what: &'static str, name: &str, id: &str) {
        self.0.entry(what).or_default().push(report::class::who(name, id));
    }

    pub fn notices(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|(what, who)| format!("{what} ({}): {}", who.len(), who.join("; ")))
    }
}
