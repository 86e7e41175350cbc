//! What a student gets back: their score, how it was made, and the report on each part.

use unicode_width::UnicodeWidthStr;

use super::{WIDTH, fit, joined, pad, wrap};
use crate::outcome::Verdict;
use crate::score::{Graded, STARTER, points, who};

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
            remarks.push(format!("Note: {}.", graded.about(&part.outcome, STARTER)));
        }
    }
    if graded.late {
        remarks.push(match &graded.handed_in {
            Some(time) => format!("Handed in late, at {time}."),
            None => "Handed in late.".to_owned(),
        });
    }
    lines.extend(remarks.iter().flat_map(|words| wrap(words, WIDTH)));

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
