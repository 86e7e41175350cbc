//! The `[[part]]`, `[[rubric]]` and `[late]` tables of a spec, and the checks on their values. The
//! comments on their fields become the descriptions in the JSON Schema.

use std::collections::BTreeMap;

use jiff::civil::{DateTime, time};
use jiff::fmt::temporal::Pieces;
use jiff::tz::{Offset, TimeZone};
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::IgnoredAny;
use toml::{Spanned, Value};

use super::marking::{self, LatePolicy, Marking, RESERVED_NAMES, RubricItem};
use super::problem::Problem;

/// The only keys that a spec with parts may have. All other keys belong in the parts' own specs.
const ASSIGNMENT_KEYS: &[&str] = &[
    "format",
    "title",
    "difficulty",
    "minutes",
    "topics",
    "also_called",
    "part",
    "rubric",
    "late",
];

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Part {
    /// An exercise's id, or the path to its folder from this folder.
    #[schemars(with = "String")]
    pub exercise: Spanned<String>,
    /// The points to which the part's score is scaled. The default is the sum of its cases' points.
    #[schemars(with = "Option<f64>")]
    points: Option<Spanned<f64>>,
}

/// An item that a person marks by hand, with `harness mark`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rubric {
    /// The heading of the item's column.
    #[schemars(with = "String")]
    name: Spanned<String>,
    #[schemars(with = "f64")]
    points: Spanned<f64>,
    /// What the item is about. Markers and students see it.
    #[serde(default)]
    description: String,
    /// The usual reasons to take points off, for markers to tick.
    #[serde(default)]
    deductions: Vec<Deduction>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Deduction {
    /// The reason. A student who loses the points sees it.
    #[schemars(with = "String")]
    name: Spanned<String>,
    /// The points that are taken off.
    #[schemars(with = "f64")]
    points: Spanned<f64>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Late {
    /// The deadline in the course's local time, as in 2026-10-01T23:59:00. It may end in a UTC
    /// offset.
    #[schemars(with = "String")]
    due: Spanned<Value>,
    /// The course's time zone, as in America/New_York. Days late are counted as calendar days in
    /// this zone.
    #[schemars(with = "Option<String>")]
    zone: Option<Spanned<String>>,
    /// The percentage of the score that is lost for each late day, or part of a day.
    #[schemars(with = "f64")]
    percent_per_day: Spanned<f64>,
    /// The minutes by which the deadline, and the start of each late day, are put back.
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
        rubric.push(RubricItem {
            name: name.to_owned(),
            points: points(&table.points)?,
            description: table.description.trim().to_owned(),
            deductions: deductions(&table.deductions)?,
        });
    }
    Ok(Marking { rubric, late: late.map(policy).transpose()? })
}

fn deductions(tables: &[Deduction]) -> Result<Vec<marking::Deduction>, Problem> {
    let mut deductions: Vec<marking::Deduction> = Vec::new();
    for table in tables {
        let name = table.name.get_ref().trim().to_owned();
        if name.is_empty() || deductions.iter().any(|earlier| earlier.name == name) {
            return Err(Problem::at(&table.name, "give each deduction a name of its own"));
        }
        deductions.push(marking::Deduction { name, points: points(&table.points)? });
    }
    Ok(deductions)
}

fn policy(late: &Late) -> Result<LatePolicy, Problem> {
    let Late { due, zone, percent_per_day, grace_minutes } = late;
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
    let due = pieces.date().to_datetime(pieces.time().unwrap_or(time(23, 59, 59, 0)));
    let offset = pieces.to_numeric_offset();
    Ok(LatePolicy {
        due,
        offset_seconds: offset.map(|offset| offset.seconds()),
        zone: zone.as_ref().map(|zone| zone_name(zone, due, offset)).transpose()?,
        percent_per_day: *percent_per_day.get_ref(),
        grace_minutes: *grace_minutes,
    })
}

/// Returns the zone's standard name. Fails if the zone does not exist, or if it disagrees with the
/// `offset` that was written in `due`.
fn zone_name(
    name: &Spanned<String>,
    due: DateTime,
    offset: Option<Offset>,
) -> Result<String, Problem> {
    let Ok(zone) = TimeZone::get(name.get_ref()) else {
        return Err(Problem::at(
            name,
            "there is no such time zone; write a name such as America/New_York or Europe/Berlin",
        ));
    };
    if let Some(offset) = offset
        && let Ok(moment) = offset.to_timestamp(due)
        && zone.to_offset(moment) != offset
    {
        return Err(Problem::at(
            name,
            format!(
                "this zone is then at UTC{}, but `due` says UTC{offset}; write `due` as the zone's clocks show it, with no offset",
                zone.to_offset(moment)
            ),
        ));
    }
    Ok(zone.iana_name().unwrap_or(name.get_ref()).to_owned())
}

/// Checks that a spec with parts has no key that belongs only in an exercise.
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
