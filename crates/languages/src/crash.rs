//! Describes a crash, from what the language's runtime said about it.

use super::{ErrorKind, SourceLine};

/// The explanation of a stack overflow. It is shared, as is `OUT_OF_MEMORY`, so that the wording is
/// the same in every language.
pub(crate) const ENDLESS: &str =
    "the recursion went too deep: check that every path reaches a base case";
pub(crate) const OUT_OF_MEMORY: &str = "it asked for more memory than there is";

/// After a stack overflow, only this many innermost frames are searched for the recursive call.
const NEAREST_FRAMES: usize = 100;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Crash {
    /// The cause is in plain words and starts in lower case, as in "index 8 is outside board[8]".
    /// It is `None` if stderr does not say.
    pub cause: Option<String>,
    /// `SourceLine::blamed` picks this line from the stack.
    pub place: Option<SourceLine>,
    pub kind: ErrorKind,
    pub exhausted: Option<Exhausted>,
    /// This is what the student printed to stderr, without the runtime's report.
    pub printed: String,
}

/// One row of a table that translates a runtime's errors into plain words.
pub(crate) struct Explanation {
    /// The name of the error's class. `None` matches any error.
    error: Option<&'static str>,
    /// The error's message must contain this.
    phrase: &'static str,
    words: &'static str,
}

pub(crate) const fn any_error(phrase: &'static str, words: &'static str) -> Explanation {
    Explanation { error: None, phrase, words }
}

pub(crate) const fn named_error(
    error: &'static str,
    phrase: &'static str,
    words: &'static str,
) -> Explanation {
    Explanation { error: Some(error), phrase, words }
}

/// Returns the explanation in the first row that matches. `error` is the error's class, or `None`
/// in a language whose errors have no class.
pub(crate) fn look_up(
    table: &[Explanation],
    error: Option<&str>,
    message: &str,
) -> Option<&'static str> {
    let is_match = |row: &&Explanation| {
        (row.error.is_none() || row.error == error) && message.contains(row.phrase)
    };
    table.iter().find(is_match).map(|row| row.words)
}

/// Which kind of memory ran out. A stack overflow is judged a runtime error, however much memory it
/// took. A full heap is judged as exceeding the memory limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exhausted {
    Stack,
    Heap,
}

impl SourceLine {
    /// Picks the line to blame for a crash. `frames` are the stack frames in the student's code,
    /// innermost first, and normally the first is picked. After a stack overflow, the innermost
    /// frame may be an innocent helper, so the most repeated line is picked: it is the recursive
    /// call.
    pub fn blamed(frames: &[SourceLine], exhausted: Option<Exhausted>) -> Option<SourceLine> {
        if exhausted != Some(Exhausted::Stack) {
            return frames.first().cloned();
        }
        let nearest = &frames[..frames.len().min(NEAREST_FRAMES)];
        let repeats = |place: &&SourceLine| nearest.iter().filter(|other| other == place).count();
        // The frames are reversed so that the innermost wins a tie.
        nearest.iter().rev().max_by_key(repeats).cloned()
    }
}
