//! `[[part]]`, `[[rubric]]` and `[late]`, key for key, and what they must hold.

use std::collections::BTreeMap;

use jiff::civil::time;
use jiff::fmt::temporal::Pieces;
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::IgnoredAny;
use toml::{Spanned, Value};

use super::marking::{LatePolicy, Marking, RESERVED_NAMES, RubricItem};
use super::problem::Problem;

/// All that a spec with parts may have. The rest is for each part to say.
const ASSIGNMENT_KEYS: &[&str] =
    &["format", "title", "difficulty", "minutes", "topics", "part", "rubric", "late"];

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Part {
    /// An exercise's id, or its folder's path from this one.
    #[schemars(with = "String")]
    pub exercise: Spanned<String>,
    /// What its score is scaled to; its cases' own points by default.
    #[schemars(with = "Option<f64>")]
    points: Option<Spanned<f64>>,
}

/// Marked by a person, in overrides.csv.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rubric {
    /// The heading of its column.
    #[schemars(with = "String")]
    name: Spanned<String>,
    #[schemars(with = "f64")]
    points: Spanned<f64>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Late {
    /// On the course's clock, as in 2026-10-01T23:59:00, with an offset if you like.
    #[schemars(with = "String")]
    due: Spanned<Value>,
    /// Of the score, for each day begun.
    #[schemars(with = "f64")]
    percent_per_day: Spanned<f64>,
    /// Moves the deadline, and the start of each later day.
    #[serde(default)]
    grace_minutes: u32,
}

impl Part {
    pub fn points(&self) -> Result<Option<f64>, Problem> {
        self.points.as_ref().map(points).transpose()
    }
}

fn points(points: &Spanned<f64>) -> Result<f64, Problem> {
    Some(*points.get_ref())
        .filter(|points| (0.0..1e9).contains(points))
        .ok_or_else(|| Problem::at(points, "`points` must be a number from 0 up"))
}

pub fn marking(tables: &[Rubric], late: Option<&Late>) -> Result<Marking, Problem> {
    let mut rubric: Vec<RubricItem> = Vec::new();
    for table in tables {
        let name = table.name.get_ref().trim();
        if !name.starts_with(char::is_alphanumeric) || name.contains([';', '\n']) {
            return Err(Problem::at(
                &table.name,
                "this heads a column, so it must be plain words, such as \"style\"",
            ));
        }
        let mut taken =
            rubric.iter().map(|item| item.name.as_str()).chain(RESERVED_NAMES.iter().copied());
        if taken.any(|taken| taken.to_lowercase() == name.to_lowercase()) {
            return Err(Problem::at(
                &table.name,
                format!("there is already a column `{name}`; choose another name"),
            ));
        }
        rubric.push(RubricItem { name: name.to_owned(), points: points(&table.points)? });
    }
    Ok(Marking { rubric, late: late.map(policy).transpose()? })
}

fn policy(Late { due, percent_per_day, grace_minutes }: &Late) -> Result<LatePolicy, Problem> {
    let value = due.get_ref();
    let written = value
        .as_datetime()
        .map(ToString::to_string)
        .or(value.as_str().map(str::to_owned))
        .unwrap_or_default();
    let pieces = Pieces::parse(&written)
        .ok()
        .filter(|pieces| pieces.time_zone_annotation().is_none())
        .ok_or_else(|| {
            Problem::at(due, "cannot read this date; write it as in 2026-10-01T23:59:00")
        })?;
    if !(0.0..=100.0).contains(percent_per_day.get_ref()) {
        return Err(Problem::at(percent_per_day, "`percent_per_day` must be from 0 to 100"));
    }
    Ok(LatePolicy {
        due: pieces.date().to_datetime(pieces.time().unwrap_or(time(23, 59, 59, 0))),
        offset_seconds: pieces.to_numeric_offset().map(|offset| offset.seconds()),
        percent_per_day: *percent_per_day.get_ref(),
        grace_minutes: *grace_minutes,
    })
}

/// Checks that a spec with parts says nothing that only an exercise could heed.
pub fn check_keys(spec: &str) -> Result<(), Problem> {
    let keys: BTreeMap<Spanned<String>, IgnoredAny> = toml::from_str(spec).unwrap_or_default();
    match keys.keys().find(|key| !ASSIGNMENT_KEYS.contains(&key.get_ref().as_str())) {
        Some(key) => Err(Problem::at(
            key,
            format!(
                "an assignment has parts, so `{key}` belongs in a part's own spec; move it there"
            ),
        )),
        None => Ok(()),
    }
}
