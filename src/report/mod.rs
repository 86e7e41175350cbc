//! Reports are functions from an outcome or a score to text. None of them prints.

pub mod brief;
mod cause;
pub mod class;
pub mod csv;
pub mod editor;
pub mod explain;
pub mod feedback;
pub mod gradescope;
pub mod growth;
pub mod html;
pub mod json;
pub mod junit;
pub mod leads;
pub mod list;
pub mod markdown;
pub mod overview;
pub mod parts;
pub mod ran;

pub mod assignment_summary;
pub mod statement;
pub mod terminal;
mod too_slow;
pub mod watch;
mod width;

use harness_base::text;
use unicode_width::UnicodeWidthStr;
pub use width::{EXPLANATION_WIDTH, refit, stacked};

use crate::outcome::Outcome;

/// The width of a report in a file or a pipe. For a terminal, use `cli::console::width`.
pub const WIDTH: usize = 80;
/// The columns of a label such as "expected", with the space after it.
const LABEL_WIDTH: usize = 10;

/// Wraps users' text into printable lines of at most `width` columns.
pub fn wrap(words: &str, width: usize) -> Vec<String> {
    textwrap::wrap(&text::printable(words), layout(width.max(20)))
        .into_iter()
        .map(String::from)
        .collect()
}

/// Returns the options for wrapping text. Lines do not break at hyphens, so that flags and paths
/// stay whole.
fn layout(width: usize) -> textwrap::Options<'static> {
    textwrap::Options::new(width).word_splitter(textwrap::WordSplitter::NoHyphenation)
}

/// Wraps `words` after `lead`, and indents the later lines to match.
pub fn hang(lead: &str, words: &str, width: usize) -> Vec<String> {
    let indent = " ".repeat(lead.width());
    let leads = std::iter::once(lead).chain(std::iter::repeat(indent.as_str()));
    leads
        .zip(wrap(words, width.saturating_sub(lead.width())))
        .map(|(lead, line)| format!("{lead}{line}"))
        .collect()
}

/// Puts users' text on one printable line, and cuts it to at most `width` columns.
pub fn fit(words: &str, width: usize) -> String {
    let mut line = text::printable(words).replace('\n', " ");
    if line.width() > width {
        line.truncate(line.floor_char_boundary(4 * width));
        while line.width() >= width && line.pop().is_some() {}
        line.push('…');
    }
    line
}

/// Fills `words` with spaces to `width` columns.
pub fn pad(words: &str, width: usize) -> String {
    format!("{words}{}", " ".repeat(width.saturating_sub(words.width())))
}

/// Wraps `words` beside a label, in the column that all labelled lines share.
pub fn labelled(label: &str, words: &str, width: usize) -> Vec<String> {
    hang(&pad(&format!("{label} "), LABEL_WIDTH), words, width)
}

/// Joins lines into text. Each loses its trailing blanks, and ends in a newline.
pub fn joined(lines: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    lines.into_iter().map(|line| format!("{}\n", line.as_ref().trim_end())).collect()
}

/// Returns a printable line for each note, and for any known mistake.
fn remarks(outcome: &Outcome) -> Vec<String> {
    let notes = outcome.all_notes().into_iter().map(|note| format!("Note: {note}"));
    let advice = outcome.looks_like.iter().map(|advice| format!("This looks like: {advice}"));
    notes.chain(advice).map(|line| text::printable(&line)).collect()
}
