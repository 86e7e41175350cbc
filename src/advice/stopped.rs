//! Says where a program was when it met a limit.

use harness_base::source::Sources;
use harness_languages::{Language, Remark, SourceLine};

use super::slips;

const MOST_CALLERS: usize = 2;
/// A line that is on the stack more often than this is part of a recursion.
const MOST_PLAIN_REPEATS: usize = 3;

/// Describes a stack trace: the innermost line of the student's code, its callers, and the loop
/// around each of those lines. `frames` has the innermost call first.
pub fn whereabouts(language: &Language, frames: &[SourceLine], files: &Sources) -> Vec<Remark> {
    let mut own_lines: Vec<&SourceLine> = Vec::new();
    for line in frames {
        if !own_lines.contains(&line) && Remark::at("", line, files).is_some() {
            own_lines.push(line);
        }
    }
    let mut remarks = Vec::new();
    for (depth, line) in own_lines.into_iter().take(1 + MOST_CALLERS).enumerate() {
        let words = if depth == 0 { "It was stopped at" } else { "called from" };
        remarks.extend(Remark::at(words, line, files));
        if let Some(the_loop) = slips::loop_around(language, line, files)
            && the_loop != *line
        {
            remarks.extend(Remark::at("in the loop at", &the_loop, files));
        }
    }
    remarks
}

/// Returns advice if the stack shows a recursion.
///
/// Only a recursion that runs out of time on a small input is likely to be repeating its calls.
/// Any other is more likely too deep, or does too much in each call.
pub fn recursion_advice(frames: &[SourceLine], is_slow_on_small_input: bool) -> Option<Remark> {
    let repeats = |line: &SourceLine| frames.iter().filter(|other| *other == line).count();
    if frames.iter().map(repeats).max()? <= MOST_PLAIN_REPEATS {
        return None;
    }
    Some(Remark::new(if is_slow_on_small_input {
        "That is within a recursion. Check that each call comes nearer to the base case, and keep \
         the results if the same call is made again and again."
    } else {
        "That is within a recursion. Check that each call is given a much smaller task, and that \
         it does not copy or go through all the data."
    }))
}
