//! An assertion of a course's test that did not hold.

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
    /// The statement at `place`.
    pub code: String,
    /// In the framework's words.
    pub message: String,
    /// What was expected and what was got, where two values were to be equal.
    pub values: Option<(Excerpt, Excerpt)>,
}

impl Assertion {
    /// How many characters of a message with no place the failure's one line holds.
    pub const SHORT_MESSAGE: usize = 100;

    /// A failure of which nothing more can be shown.
    pub fn saying(message: String) -> Self {
        Self { place: None, code: String::new(), message, values: None }
    }

    /// `compared` is the code and the value of each side, or empty.
    pub fn new(
        place: Option<SourceLine>,
        code: String,
        message: &str,
        compared: &[String; 4],
    ) -> Self {
        let [left_code, left, right_code, right] = compared;
        let is_reversed = certainty(left_code) > certainty(right_code);
        let (expected, got) = if is_reversed { (left, right) } else { (right, left) };
        let (expected, got) = (expected.replace('\n', "\\n"), got.replace('\n', "\\n"));
        let parting = text::common_start(&expected, &got);
        let values = (expected != got)
            .then(|| (Excerpt::around(&expected, parting), Excerpt::around(&got, parting)));
        Self { place, code, message: bounded(message.trim(), MESSAGE_LINES), values }
    }
}

/// How surely a side of a comparison is the expected value. Only JUnit says which is.
fn certainty(code: &str) -> u8 {
    let code = code.trim().to_lowercase();
    let is_literal = code.starts_with(|c: char| c.is_ascii_digit() || "\"'[{-".contains(c))
        || ["true", "false", "none", "nullptr"].contains(&code.as_str());
    match () {
        () if code.contains("expect") || code.starts_with("want") => 4,
        () if is_literal => 3,
        () if ["actual", "got"].iter().any(|word| code.starts_with(word)) => 0,
        () if code.contains('(') || code.starts_with("result") => 1,
        () => 2,
    }
}

/// The line, with those that its brackets or a chain of calls join to it.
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
    bounded(&taken.join("\n  "), STATEMENT_LINES)
}

fn bounded(words: &str, lines: usize) -> String {
    let start = text::first_lines(words, lines);
    start.lines().map(|line| text::shorten(line, LINE_WIDTH)).collect::<Vec<_>>().join("\n")
}

/// The failure in one line.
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
