//! Fits explanations to a narrow terminal. Files and documents always have the same width.

use unicode_width::UnicodeWidthStr;

use super::WIDTH;

/// The width at which explanations are wrapped in reports such as JSON and HTML. It is `WIDTH`
/// minus the terminal report's 8-column indent.
pub const EXPLANATION_WIDTH: usize = WIDTH - 8;
/// Two pictures that stand side by side have at least this many blank columns between them.
const GUTTER: usize = 3;

/// Wraps a line that was written for `EXPLANATION_WIDTH`, if the terminal is narrower and the line
/// does not fit. The continuation lines keep the line's indent.
pub fn refit(line: &str, columns: usize) -> Vec<String> {
    if columns >= EXPLANATION_WIDTH || line.width() <= columns {
        return vec![line.to_owned()];
    }
    let (indent, words) = line.split_at(line.len() - line.trim_start().len());
    super::hang(indent, words, columns)
}

/// Fits two side-by-side text drawings, such as two boards, into `width` columns. If they are too
/// wide, the right one is moved below the left one.
pub fn stacked(picture: &[String], width: usize) -> Vec<String> {
    let widest = picture.iter().map(|line| line.width()).max().unwrap_or(0);
    if width >= EXPLANATION_WIDTH || widest <= width {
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
