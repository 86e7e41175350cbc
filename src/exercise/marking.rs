//! What decides a score beside the cases: marks by hand, and lateness.

use jiff::Timestamp;
use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

/// The columns of `grades.csv` and `overrides.csv`, beside which a part's or an item's must stand.
pub const RESERVED_NAMES: &[&str] = &[
    "student",
    "id",
    "score",
    "max_score",
    "verdict",
    "late",
    "language",
    "message",
    "looks_like",
    "attention",
    "override",
    "days_late",
    "breakdown",
    "adjust",
    "extension",
    "reason",
];

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Marking {
    pub rubric: Vec<RubricItem>,
    pub late: Option<LatePolicy>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct RubricItem {
    pub name: String,
    pub points: f64,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct LatePolicy {
    pub due: DateTime,
    /// East of UTC, if the spec gives it.
    pub offset_seconds: Option<i32>,
    /// The course's time zone, by a name such as `America/New_York`.
    pub zone: Option<String>,
    pub percent_per_day: f64,
    pub grace_minutes: u32,
}

/// When work was handed in.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum HandedIn {
    /// On the course's clock, which is taken to be the one that `due` is on.
    Shown(DateTime),
    Exact(Timestamp),
}
