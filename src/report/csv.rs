//! `grades.csv`. Its columns are a public promise: add to them, never change them.

use std::io::Write;

use anyhow::Result;

use super::class::Graded;
use super::json;
use crate::text;

const COLUMNS: [&str; 11] = [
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
];

pub fn write(file: &mut dyn Write, class: impl Iterator<Item = Result<Graded>>) -> Result<()> {
    // Without a byte-order mark, Excel does not read UTF-8.
    file.write_all("\u{feff}".as_bytes())?;
    let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(file);
    writer.write_record(COLUMNS)?;
    for graded in class {
        let graded = graded?;
        let outcome = graded.outcome.concealed();
        let number = |points| json::number(points).to_string();
        let reason = graded.correction.as_ref().map(|correction| match &*correction.reason {
            "" => "no reason given",
            reason => reason,
        });
        writer.write_record([
            inert(&graded.student),
            inert(&graded.id),
            graded.score().map(number).unwrap_or_default(),
            number(outcome.max_score),
            outcome.verdict().id().to_owned(),
            if graded.late { "yes" } else { "" }.to_owned(),
            outcome.language.clone().unwrap_or_default(),
            inert(&outcome.message()),
            inert(outcome.looks_like.as_deref().unwrap_or_default()),
            inert(&graded.concerns().join("; ")),
            inert(reason.unwrap_or_default()),
        ])?;
    }
    Ok(writer.flush()?)
}

/// Text on one line that no spreadsheet takes for a formula, even one that splits cells at `;`.
fn inert(words: &str) -> String {
    let guard = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    text::printable(words).replace('\n', " ").split(';').map(guard).collect::<Vec<_>>().join(";")
}
