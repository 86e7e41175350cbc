//! How wide an explanation may be. Files and documents always get the same width; only what is
//! made for a terminal asks for another, with `within`.

use std::cell::Cell;

use unicode_width::UnicodeWidthStr;

use super::WIDTH;

/// The fixed width, less the terminal report's indent.
const USUAL: usize = WIDTH - 8;

/// The fewest blank columns that part two pictures.
const GUTTER: usize = 3;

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

/// A picture whose parts stand side by side. If they do not fit, the right one goes below.
pub fn stacked(picture: &[String]) -> Vec<String> {
    let widest = picture.iter().map(|line| line.width()).max().unwrap_or(0);
    if room() >= USUAL || widest <= room() {
        return picture.to_vec();
    }
    let rows: Vec<Vec<char>> = picture.iter().map(|line| line.chars().collect()).collect();
    let is_blank = |column: usize| rows.iter().all(|row| row.get(column).is_none_or(|c| *c == ' '));
    let margin = (0..widest).take_while(|&column| is_blank(column)).count();
    let gap_before = |column: usize| (margin..column).rev().take_while(|&it| is_blank(it)).count();
    let starts = (margin..widest).filter(|&column| !is_blank(column));
    let Some(start) =
        starts.max_by_key(|&it| gap_before(it)).filter(|&it| gap_before(it) >= GUTTER)
    else {
        return picture.to_vec();
    };
    let left = rows.iter().map(|row| row.iter().take(start).collect::<String>());
    let right = rows.iter().map(|row| row.iter().skip(start).collect::<String>());
    let lines = left.chain(right.map(|line| " ".repeat(margin) + &line));
    lines.map(|line| line.trim_end().to_owned()).filter(|line| !line.is_empty()).collect()
}
