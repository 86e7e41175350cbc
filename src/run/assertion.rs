//! Describes an assertion that failed in a course's test.

use std::fmt;

use harness_base::excerpt::Excerpt;
use harness_base::text;
use harness_languages::SourceLine;
use serde::{Deserialize, Serialize};

const STATEMENT_LINES: usize = 6;
const MESSAGE_LINES: usize = 10;
const LINE_WIDTH: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Assertion {
    pub place: Option<SourceLine>,
    /// This is the text of the statement that `place` names.
    pub code: String,
    /// This is the framework's own message.
    pub message: String,
    /// If two values had to be equal, these are the expected one and the actual one.
    pub values: Option<(Excerpt, Excerpt)>,
}

impl Assertion {
    /// If a failure has no source line, its message is cut to this many characters in the one-line
    /// summary.
    pub const SHORT_MESSAGE: usize = 100;

    /// Makes a failure that has only a message.
    pub fn saying(message: String) -> Self {
        Self { place: None, code: String::new(), message, values: None }
    }

    /// `compared` holds the left side's code and value, then the right side's. All are empty if the
    /// assertion compared nothing.
    pub fn new(
        place: Option<SourceLine>,
        code: String,
        message: &str,
        compared: &[String; 4],
    ) -> Self {
        let [left_code, left, right_code, right] = compared;
        let is_reversed = likeness_to_expected(left_code) > likeness_to_expected(right_code);
        let (expected, got) = if is_reversed { (left, right) } else { (right, left) };
        let (expected, got) = (expected.replace('\n', "\\n"), got.replace('\n', "\\n"));
        let first_difference = text::common_start(&expected, &got);
        let values = (expected != got).then(|| {
            (Excerpt::around(&expected, first_difference), Excerpt::around(&got, first_difference))
        });
        Self { place, code, message: shortened(message.trim(), MESSAGE_LINES), values }
    }
}

/// Scores how much one side of a comparison looks like the expected value. This must be guessed,
/// since only JUnit says which side is the expected one.
fn likeness_to_expected(code: &str) -> u8 {
    let code = code.trim().to_lowercase();
    let is_literal = code.starts_with(|c: char| c.is_ascii_digit() || "\"'[{-".contains(c))
        || ["true", "false", "none", "nullptr"].contains(&code.as_str());
    if code.contains("expect") || code.starts_with("want") {
        4
    } else if is_literal {
        3
    } else if code.starts_with("actual") || code.starts_with("got") {
        0
    } else if code.contains('(') || code.starts_with("result") {
        1
    } else {
        2
    }
}

/// Returns the whole statement at `line`. It may span several lines, if parentheses are left open
/// or method calls are chained.
pub fn statement_at(text: &str, line: usize) -> String {
    let lines: Vec<_> = text.lines().collect();
    let is_chained =
        |index: usize| lines.get(index).is_some_and(|line| line.trim_start().starts_with('.'));
    let at = line.saturating_sub(1).min(lines.len());
    let first =
        (0..=at).rev().take(STATEMENT_LINES).find(|&index| !is_chained(index)).unwrap_or(at);
    let mut depth = 0;
    let mut taken = Vec::new();
    for (index, line) in lines.iter().enumerate().skip(first).take(2 * STATEMENT_LINES) {
        depth += line.matches('(').count().cast_signed() - line.matches(')').count().cast_signed();
        taken.push(line.trim());
        if depth <= 0 && index >= at && !is_chained(index + 1) {
            break;
        }
    }
    shortened(&taken.join("\n  "), STATEMENT_LINES)
}

fn shortened(words: &str, lines: usize) -> String {
    let start = text::first_lines(words, lines);
    start.lines().map(|line| text::shorten(line, LINE_WIDTH)).collect::<Vec<_>>().join("\n")
}

/// Describes the failure in one line.
impl fmt::Display for Assertion {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(f, "{place}: ")?;
        }
        let short = |value: &Excerpt| text::shorten(&value.whole(), 40);
        match (&self.values, self.message.split_whitespace().collect::<Vec<_>>().join(" ")) {
            (Some((expected, got)), _) => {
                write!(f, "expected {}, got {}", short(expected), short(got))
            }
            (None, said) if said.is_empty() => f.write_str("the assertion failed"),
            (None, said) if self.place.is_none() => {
                f.write_str(&text::shorten(&said, Self::SHORT_MESSAGE))
            }
            (None, said) => write!(f, "the assertion failed: {}", text::shorten(&said, 80)),
        }
    }
}
