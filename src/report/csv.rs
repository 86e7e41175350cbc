//! `grades.csv`. Its columns are a stable public interface: new ones may be added, but existing
//! ones must not change.

use std::io::Write;

use anyhow::Result;
use harness_base::text;

use super::json;
use crate::score::Graded;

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

/// Starts a table with a byte-order mark, without which Excel does not read UTF-8.
pub fn writer<W: Write>(mut file: W) -> Result<csv::Writer<W>> {
    file.write_all("\u{feff}".as_bytes())?;
    Ok(csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(file))
}

/// Writes `grades.csv`. `marked` names the extra columns: any parts, and then the rubric's items.
pub fn write<'a>(
    file: &mut dyn Write,
    marked: impl Iterator<Item = &'a str>,
    class: impl Iterator<Item = Result<Graded>>,
) -> Result<()> {
    let mut writer = writer(file)?;
    writer.write_record(
        COLUMNS.into_iter().chain(marked).chain(["days_late", "breakdown"]).map(inert),
    )?;
    for graded in class {
        let graded = graded?;
        let (score, outcome) = (&graded.score, graded.deciding().concealed());
        let number = |points| json::number(points).to_string();
        let reason = graded.reason.as_deref().map(|reason| match reason {
            "" => "no reason given",
            reason => reason,
        });
        let mistakes: Vec<_> = (graded.parts.iter().map(|part| &part.outcome))
            .filter_map(|outcome| Some(graded.about(outcome, outcome.looks_like.as_ref()?)))
            .collect();
        let fixed_columns = [
            inert(&graded.student),
            inert(&graded.id),
            score.total().map(number).unwrap_or_default(),
            number(score.out_of()),
            outcome.verdict().id().to_owned(),
            if graded.late { "yes" } else { "" }.to_owned(),
            graded.languages(),
            inert(&graded.message(&outcome)),
            inert(&mistakes.join("; ")),
            inert(&graded.attention().join("; ")),
            inert(reason.unwrap_or_default()),
        ];
        let parts = if graded.assignment.is_some() { &score.parts[..] } else { &[] };
        let marks = parts
            .iter()
            .chain(&score.rubric)
            .map(|mark| mark.earned.map(number).unwrap_or_default());
        let days_late = score.days_late.map(|days| days.to_string()).unwrap_or_default();
        writer.write_record(
            fixed_columns.into_iter().chain(marks).chain([days_late, inert(&score.breakdown())]),
        )?;
    }
    Ok(writer.flush()?)
}

/// Puts text on one line, and escapes it so that no spreadsheet takes it for a formula, not even
/// one that splits cells at `;`.
pub fn inert(words: &str) -> String {
    let guard = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    text::printable(words).replace('\n', " ").split(';').map(guard).collect::<Vec<_>>().join(";")
}
