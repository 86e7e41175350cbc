//! What a student gets back: their score, how it was made, and the report on each part.

use unicode_width::UnicodeWidthStr;

use super::{WIDTH, fit, joined, pad, wrap};
use crate::outcome::Verdict;
use crate::score::{Graded, STARTER, points, who};

/// `reports` has one for each part, as `terminal::plain` makes them.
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
    let said = match score.replacement {
        Some(_) => Some(format!("Your instructor set this score. {reason}")),
        None => (!reason.is_empty()).then(|| format!("From your instructor: {reason}")),
    };
    let late = graded.late.then(|| match &graded.handed_in {
        Some(time) => format!("Handed in late, at {time}."),
        None => "Handed in late.".to_owned(),
    });
    let starters =
        (graded.parts.iter().filter(|part| part.is_starter && score.replacement.is_none()))
            .map(|part| format!("Note: {}.", graded.about(&part.outcome, STARTER)));
    lines
        .extend(said.into_iter().chain(starters).chain(late).flat_map(|words| wrap(&words, WIDTH)));

    let mut text = joined(lines);
    for (part, report) in graded.parts.iter().zip(reports) {
        let outcome = &part.outcome;
        match outcome.verdict() {
            // What went wrong is about the instructor's machine or checker.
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
