//! Says where a program was when it met a limit.

use harness_base::source::Sources;
use harness_languages::{Language, Remark, SourceLine};

use super::slips;

const MOST_CALLERS: usize = 2;
const RECURSION: &str = "That is within a recursion. Check that each call comes nearer to the base case, \
    and keep the results if the same call is made again and again.";

/// The innermost of the student's lines, the loop around it, and the lines that called it.
pub fn whereabouts(language: &Language, frames: &[SourceLine], own: &Sources) -> Vec<Remark> {
    let mut places: Vec<&SourceLine> = Vec::new();
    for place in frames.iter().filter(|place| Remark::at("", place, own).is_some()) {
        places.extend((!places.contains(&place)).then_some(place));
    }
    let mut remarks = Vec::new();
    for (depth, place) in places.into_iter().take(1 + MOST_CALLERS).enumerate() {
        let words = if depth == 0 { "It was stopped at" } else { "called from" };
        remarks.extend(Remark::at(words, place, own));
        let round = slips::loop_around(language, place, own).filter(|round| round != place);
        remarks.extend(round.and_then(|round| Remark::at("in the loop at", &round, own)));
    }
    let depth = |place: &SourceLine| frames.iter().filter(|other| *other == place).count();
    let deepest = frames.iter().map(depth).max().filter(|calls| *calls > 3 && !remarks.is_empty());
    remarks.extend(deepest.map(|_| Remark::new(RECURSION)));
    remarks
}
