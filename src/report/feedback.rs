//! What a student gets back: their score, how it was made, and the report on each part.

use unicode_width::UnicodeWidthStr;

use super::{WIDTH, fit, hang, joined, pad, wrap};
use crate::outcome::Verdict;
use crate::score::by_hand::{Lines, Subject};
use crate::score::{Deducted, Graded, points, who};

/// A comment on more lines than this shows only the first ones.
const MAX_QUOTED_LINES: usize = 12;

/// Writes one student's feedback. `reports` has a report for each part, as `terminal::plain` makes
/// it.
pub fn text(graded: &Graded, reports: &[&str]) -> String {
    let score = &graded.score;
    let mut lines = wrap(&who(&graded.student, &graded.id), WIDTH);
    lines.push(match score.total() {
        Some(total) => format!("Score: {} of {}", points(total), points(score.out_of())),
        None => "No score yet: your instructor will look at this.".to_owned(),
    });
    let steps = score.steps();
    let width = steps.iter().map(|step| step.what.width()).max().unwrap_or(0).min(WIDTH - 20);
    if steps.len() > 1 {
        lines.extend(
            steps
                .iter()
                .map(|step| format!("  {}  {}", pad(&fit(&step.what, width), width), step.amount)),
        );
    }
    let reason = graded.reason.as_deref().unwrap_or_default();
    let mut remarks = Vec::new();
    if score.replacement.is_some() {
        remarks.push(format!("Your instructor set this score. {reason}"));
    } else {
        if !reason.is_empty() {
            remarks.push(format!("From your instructor: {reason}"));
        }
        for part in graded.parts.iter().filter(|part| part.is_starter) {
            remarks.push(format!("Note: {}.", graded.about(&part.outcome, &graded.starter_note())));
        }
    }
    if graded.late {
        remarks.push(match &graded.handed_in {
            Some(time) => format!("Handed in late, at {time}."),
            None => "Handed in late.".to_owned(),
        });
    }
    lines.extend(remarks.iter().flat_map(|words| wrap(words, WIDTH)));
    if score.replacement.is_none() {
        lines.extend(deductions(&score.deducted));
    }
    lines.extend(comments(graded));

    let mut text = joined(lines);
    for (part, report) in graded.parts.iter().zip(reports) {
        let outcome = &part.outcome;
        match outcome.verdict() {
            // An `Error` verdict means that the instructor's machine or checker failed, so its
            // message is not shown to the student.
            Verdict::Error => {}
            Verdict::Missing => {
                let why = format!("Not graded: {}", graded.about(outcome, &outcome.message()));
                text += &format!("\n{}", joined(wrap(&why, WIDTH)));
            }
            _ => text += &format!("\n{report}"),
        }
    }
    text
}

fn deductions(deducted: &[Deducted]) -> Vec<String> {
    let mut lines = Vec::new();
    for of_item in deducted.chunk_by(|a, b| a.item == b.item) {
        lines.push(String::new());
        lines.extend(wrap(&format!("Taken off {}:", of_item[0].item), WIDTH));
        let width = of_item.iter().map(|one| points(one.points).len()).max().unwrap_or(0);
        for deduction in of_item {
            let lead = format!("  -{:width$}  ", points(deduction.points));
            lines.extend(hang(&lead, &deduction.name, WIDTH));
        }
    }
    lines
}

/// Writes the comments on failures, and then the comments on lines in the order of the lines.
fn comments(graded: &Graded) -> Vec<String> {
    let (mut lines, mut on_lines) = (Vec::new(), Vec::new());
    for state in &graded.marks {
        let Some(value) = state.settled().filter(|value| !value.text.is_empty()) else { continue };
        if let Subject::Credit(part) = &state.subject {
            lines.push(String::new());
            lines.extend(wrap(&format!("On the failure in {part}: {}", value.text), WIDTH));
        } else if let Some(place) = &value.lines {
            on_lines.push((place, &value.text));
        }
    }
    on_lines.sort_by_key(|(place, _)| (&place.file, place.first, place.last));
    for (place, comment) in on_lines {
        lines.push(String::new());
        lines.extend(wrap(&format!("Comment on {}:", place.words()), WIDTH));
        lines.extend(quoted(graded, place));
        lines.extend(hang("  => ", comment, WIDTH));
    }
    lines
}

fn quoted(graded: &Graded, place: &Lines) -> Vec<String> {
    let text = graded.text_of(&place.file).unwrap_or_default();
    let chosen = (1..=place.last).zip(text.lines()).skip(place.first - 1);
    let mut lines: Vec<_> = chosen
        .map(|(number, line)| fit(&format!("{number:>4} | {}", line.replace('\t', "    ")), WIDTH))
        .collect();
    if lines.len() > MAX_QUOTED_LINES {
        lines.truncate(MAX_QUOTED_LINES);
        lines.push("     | ...".to_owned());
    }
    lines
}
