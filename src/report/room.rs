//! How wide an explanation may be. Files and documents always get the same width; only what is
//! made for a terminal asks for another, with `within`.

use std::cell::Cell;

use unicode_width::UnicodeWidthStr;

use super::WIDTH;

/// The fixed width, less the terminal report's indent.
const USUAL: usize = WIDTH - 8;

thread_local! {
    static COLUMNS: Cell<usize> = const { Cell::new(USUAL) };
}

/// The columns that a line of an explanation may take.
pub fn room() -> usize {
    COLUMNS.get()
}

/// Has the explanations that `explain` makes fit this many columns.
pub fn within<T>(columns: usize, explain: impl FnOnce() -> T) -> T {
    let before = COLUMNS.replace(columns);
    let made = explain();
    COLUMNS.set(before);
    made
}

/// A line that was laid out for the usual room, wrapped under its own indent if there is less.
pub fn refit(line: &str, columns: usize) -> Vec<String> {
    if columns >= USUAL || line.width() <= columns {
        return vec![line.to_owned()];
    }
    let (indent, words) = line.split_at(line.len() - line.trim_start().len());
    super::hang(indent, words, columns)
}
