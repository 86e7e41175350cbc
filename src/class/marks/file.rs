//! One marker's file. It is JSON with a line for each mark, so that git shows a change as a line.
//!
//! ```text
//! {"format": 1, "exercise": "a2", "marker": "ann", "marks": [
//! {"student":{"name":"Ada","id":"11"},"on":{"rubric":"style"},"value":{"points":8.0},"at":…,"basis":…,"id":…}
//! ]}
//! ```

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, bail, ensure};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::score::by_hand::{Basis, Subject, Value};

const FORMAT: u32 = 1;
/// Numbers this large are refused, since sums of very large floats lose their hundredths.
const MAX_NUMBER: f64 = 1e9;
const MAX_TEXT_CHARACTERS: usize = 10_000;
const MAX_NAME_CHARACTERS: usize = 200;

#[derive(Clone)]
pub struct MarkerFile {
    pub exercise: String,
    pub marker: String,
    pub marks: Vec<Arc<Signed>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredFile {
    format: u32,
    exercise: String,
    marker: String,
    marks: Vec<SavedMark>,
}

/// A saved mark, and the name of its marker.
pub struct Signed {
    pub marker: String,
    pub mark: SavedMark,
    /// The mark as JSON. Every save writes the whole file, so each line is made only once.
    line: OnceLock<String>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedMark {
    /// This is `None` for a deduction, which belongs to the whole class.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub student: Option<StudentName>,
    pub on: Subject,
    /// This is `None` if the mark only removes those that it replaces.
    pub value: Option<Value>,
    pub at: Timestamp,
    /// The time at which a deduction was first added, which fixes its place in the list.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub added: Option<Timestamp>,
    #[serde(default)]
    pub basis: Basis,
    pub id: String,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub replaces: BTreeSet<String>,
}

/// A student as the download names them. The name counts only if several students share the id.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StudentName {
    pub name: String,
    pub id: String,
}

impl MarkerFile {
    pub fn new(exercise: &str, marker: &str) -> Self {
        Self { exercise: exercise.into(), marker: marker.into(), marks: Vec::new() }
    }

    pub fn parse(text: &str) -> Result<Self> {
        let stored = match serde_json::from_str::<StoredFile>(text) {
            Ok(stored) => stored,
            Err(error) => {
                check_conflict_and_format(text)?;
                return Err(error).context("it is damaged; mend it, or restore it from a copy");
            }
        };
        check_format(stored.format)?;
        let mut file = Self::new(&stored.exercise, &stored.marker);
        for mark in stored.marks {
            mark.check().with_context(|| format!("correct the mark with the id {}", mark.id))?;
            file.push(mark);
        }
        Ok(file)
    }

    pub fn to_text(&self) -> Result<String> {
        let mut text = format!(
            "{{\"format\": {FORMAT}, \"exercise\": {}, \"marker\": {}, \"marks\": [",
            json!(self.exercise),
            json!(self.marker)
        );
        for (index, signed) in self.marks.iter().enumerate() {
            text += if index == 0 { "\n" } else { ",\n" };
            text += signed.line()?;
        }
        Ok(text + "\n]}\n")
    }

    /// Adds a mark, and drops the marks in this file that it replaces. It goes on replacing
    /// whatever those replaced, which would otherwise stand again.
    pub fn add(&mut self, mut mark: SavedMark) {
        let is_replaced = |old: &mut Arc<Signed>| mark.replaces.contains(&old.mark.id);
        let dropped: Vec<_> = self.marks.extract_if(.., is_replaced).collect();
        for old in dropped {
            mark.replaces.remove(&old.mark.id);
            mark.replaces.extend(old.mark.replaces.iter().cloned());
        }
        if mark.value.is_some() || !mark.replaces.is_empty() {
            self.push(mark);
        }
    }

    fn push(&mut self, mark: SavedMark) {
        let marker = self.marker.clone();
        self.marks.push(Arc::new(Signed { marker, mark, line: OnceLock::new() }));
    }
}

/// Looks for a better reason than damage why a file cannot be parsed.
fn check_conflict_and_format(text: &str) -> Result<()> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }
    if let Some(index) = text.lines().position(|line| line.starts_with("<<<<<<<")) {
        bail!(
            "line {} starts a conflict that git left; keep the marks of both sides, with a comma between them",
            index + 1
        );
    }
    serde_json::from_str(text).map_or(Ok(()), |Version { format }| check_format(format))
}

fn check_format(format: u32) -> Result<()> {
    ensure!(format == FORMAT, "it has format {format}; use the release that wrote it");
    Ok(())
}

impl Signed {
    fn line(&self) -> Result<&str> {
        if let Some(line) = self.line.get() {
            return Ok(line);
        }
        let line = serde_json::to_string(&self.mark)?;
        Ok(self.line.get_or_init(|| line))
    }
}

impl SavedMark {
    /// Checks that the value is one that its subject can have.
    pub fn check(&self) -> Result<()> {
        let is_deduction = matches!(self.on, Subject::Deduction { .. });
        ensure!(
            is_deduction == self.student.is_none(),
            "a deduction has no student, and every other mark has one"
        );
        let Some(Value { points, days, deductions, text, lines }) = &self.value else {
            return Ok(());
        };
        for number in points.iter().chain(days) {
            ensure!(number.abs() < MAX_NUMBER, "{number} is too large");
            ensure!(*number >= 0.0 || self.on == Subject::Adjust, "{number} is below 0");
        }
        ensure!(
            text.chars().count() <= MAX_TEXT_CHARACTERS,
            "a comment may have at most {MAX_TEXT_CHARACTERS} characters"
        );
        if let Some(lines) = lines {
            ensure!((1..=lines.last).contains(&lines.first), "there are no such lines");
        }
        match &self.on {
            Subject::Rubric(_) => ensure!(
                points.is_some() == deductions.is_empty(),
                "a rubric mark has either points or deductions"
            ),
            Subject::Credit(_) => {
                ensure!(points.is_some() || !text.is_empty(), "give points or a comment");
            }
            Subject::Adjust | Subject::Score => ensure!(points.is_some(), "give the points"),
            Subject::Extension | Subject::DaysLate => ensure!(days.is_some(), "give the days"),
            Subject::Comment(_) => ensure!(!text.trim().is_empty(), "the comment is empty"),
            Subject::Deduction { name, .. } => {
                ensure!(points.is_some(), "give the points");
                ensure!(
                    (1..=MAX_NAME_CHARACTERS).contains(&name.trim().chars().count()),
                    "give the deduction a name of at most {MAX_NAME_CHARACTERS} characters"
                );
            }
        }
        Ok(())
    }
}
