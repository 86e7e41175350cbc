//! The things besides the cases that affect a score: marks given by hand, and lateness.

use jiff::Timestamp;
use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

/// The fixed columns of `grades.csv` and `overrides.csv`. Parts and rubric items get columns too,
/// so they may not have these names.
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
    #[serde(default)]
    pub description: String,
    #[serde(default)]
    pub deductions: Vec<Deduction>,
}

/// A usual reason to take points off a rubric item.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Deduction {
    pub name: String,
    pub points: f64,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct LatePolicy {
    pub due: DateTime,
    /// The offset of `due` in seconds east of UTC, if the spec gives one.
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
    /// A local time without a zone. It is assumed to be in the same zone as `due`.
    Shown(DateTime),
    Exact(Timestamp),
}
