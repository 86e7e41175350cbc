//! What an instructor wrote for one student.

use std::collections::BTreeMap;

use serde::Serialize;

#[derive(Clone, Default, PartialEq, Serialize)]
pub struct Marks {
    /// In place of the whole score.
    pub score: Option<f64>,
    pub adjust: Option<f64>,
    /// In days.
    pub extension: Option<f64>,
    /// In place of the days that the download's time gives, if it gives any.
    pub days_late: Option<f64>,
    /// By the item's name.
    pub rubric: BTreeMap<String, f64>,
    pub reason: String,
}

impl Marks {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Whether they give or take points, and so rest on the work as it was.
    pub fn has_points(&self) -> bool {
        self.score.or(self.adjust).is_some() || !self.rubric.is_empty()
    }

    /// Takes every cell that a later line has. True if one of them was already filled in otherwise.
    pub fn update(&mut self, later: &Self) -> bool {
        let mut clashes = false;
        for (own, new) in [
            (&mut self.score, later.score),
            (&mut self.adjust, later.adjust),
            (&mut self.extension, later.extension),
            (&mut self.days_late, later.days_late),
        ] {
            clashes |= own.zip(new).is_some_and(|(own, new)| own != new);
            *own = new.or(*own);
        }
        for (item, &new) in &later.rubric {
            clashes |= self.rubric.insert(item.clone(), new).is_some_and(|own| own != new);
        }
        if !later.reason.is_empty() {
            clashes |= !self.reason.is_empty() && self.reason != later.reason;
            self.reason.clone_from(&later.reason);
        }
        clashes
    }
}
