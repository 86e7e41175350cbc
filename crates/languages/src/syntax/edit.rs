//! Replaces parts of a source text.

use std::ops::Range;

/// A range of a text, and the text that takes its place.
pub type Edit = (Range<usize>, String);

/// Returns the text with the edits applied. An edit that starts inside an earlier one is skipped.
pub fn edited(text: &str, edits: impl IntoIterator<Item = Edit>) -> String {
    let mut edits: Vec<Edit> = edits.into_iter().collect();
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    let (mut result, mut copied) = (String::new(), 0);
    for (range, replacement) in edits {
        if let Some(before) = text.get(copied..range.start) {
            result.extend([before, &replacement]);
            copied = range.end;
        }
    }
    result + &text[copied..]
}

/// Returns an edit that removes a range but keeps its line ends, so that no line moves.
pub fn erase(text: &str, range: Range<usize>) -> Edit {
    (range.clone(), text[range].matches('\n').collect())
}
