//! What decides a score beside the cases: marks by hand, and lateness.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::{Offset, TimeZone};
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

const DAY_SECONDS: f64 = 86_400.0;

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

impl LatePolicy {
    /// The time on the clock that `due` is on: that of its offset, or else this machine's.
    pub fn on_its_clock(&self, time: HandedIn) -> DateTime {
        let offset = self.offset_seconds.and_then(|seconds| Offset::from_seconds(seconds).ok());
        match time {
            HandedIn::Shown(time) => time,
            HandedIn::Exact(time) => {
                offset.map_or_else(TimeZone::system, TimeZone::fixed).to_datetime(time)
            }
        }
    }

    /// The days begun since the deadline, which the grace and an extension both move.
    pub fn days_late(&self, time: HandedIn, extension_days: f64) -> u32 {
        let past_due = self.on_its_clock(time).duration_since(self.due).as_secs() as f64;
        let allowed = f64::from(self.grace_minutes) * 60.0 + (extension_days * DAY_SECONDS).round();
        ((past_due - allowed) / DAY_SECONDS).ceil().max(0.0) as u32
    }
}
