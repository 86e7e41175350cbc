//! What an instructor wrote for one student.

use std::collections::BTreeMap;

use serde::Serialize;

#[derive(Clone, Default, PartialEq, Serialize)]
pub struct HandMarks {
    /// A score that replaces the whole computed score.
    pub score: Option<f64>,
    pub adjust: Option<f64>,
    /// An extension of the deadline, in days.
    pub extension: Option<f64>,
    /// The days late, which replace any that the download's time gives.
    pub days_late: Option<f64>,
    /// The marks on the rubric, by the item's name.
    pub rubric: BTreeMap<String, f64>,
    pub reason: String,
}

impl HandMarks {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Whether the marks give or take points, and so depend on the work as it was when they were
    /// written.
    pub fn has_points(&self) -> bool {
        self.score.or(self.adjust).is_some() || !self.rubric.is_empty()
    }

    /// Merges in the marks from a later line of the overrides for the same student. Adjustments are
    /// summed, and comments are concatenated. Returns the names of the columns in which the two
    /// lines conflict.
    pub fn add(&mut self, later: &Self) -> Vec<String> {
        let mut disputed = Vec::new();
        for (heading, own, new) in [
            ("score", &mut self.score, later.score),
            ("extension", &mut self.extension, later.extension),
            ("days_late", &mut self.days_late, later.days_late),
        ] {
            if own.zip(new).is_some_and(|(own, new)| own != new) {
                disputed.push(heading.to_owned());
            }
            *own = new.or(*own);
        }
        for (item, &new) in &later.rubric {
            if self.rubric.insert(item.clone(), new).is_some_and(|own| own != new) {
                disputed.push(item.clone());
            }
        }
        if let Some(more) = later.adjust {
            self.adjust = Some(self.adjust.unwrap_or(0.0) + more);
        }
        if self.reason.is_empty() {
            self.reason.clone_from(&later.reason);
        } else if !later.reason.is_empty() && self.reason != later.reason {
            self.reason += "\n";
            self.reason += &later.reason;
        }
        disputed
    }
}
