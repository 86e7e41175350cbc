//! The checkers that look for something in the output: `contains` and `regex`.

use std::sync::LazyLock;

use anyhow::Result;
use harness_base::text;
use regex::Regex;

use super::difference::{Checked, Difference};
use crate::exercise::Checker;

const SHOWN_LINES: usize = 8;

/// Matches a number with its sign and decimals, a word, or any other single symbol.
static WORD: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?:\B-)?(?:\B\.)?[0-9]+(?:,[0-9]{3}\b)*(?:\.[0-9]+)*\w*|\w+|\S")
        .expect("a fixed pattern")
});

/// Returns the text's words with a NUL around each. A search in the result ignores blanks, and
/// cannot match a part of a word.
pub fn words(text: &str, ignore_case: bool) -> String {
    let marked: String = std::iter::once("\0")
        .chain(WORD.find_iter(text).flat_map(|word| [word.as_str(), "\0"]))
        .collect();
    if ignore_case { marked.to_lowercase() } else { marked }
}

pub fn contains(wanted: &str, got: &str, ignore_case: bool) -> Checked {
    let holds = |ignore_case| words(got, ignore_case).contains(&words(wanted, ignore_case));
    if holds(ignore_case) {
        return Ok(Vec::new());
    }
    let advice = if holds(true) {
        Some("It is there in other capitals, and those count.")
    } else {
        got.contains(wanted.trim())
            .then_some("It is there only as part of a longer word or number.")
    };
    lacking("contain", wanted.trim(), got, advice)
}

pub fn matches(pattern: &str, got: &[u8], checker: &Checker) -> Result<Checked> {
    Ok(if checker.pattern(pattern)?.is_match(got) {
        Ok(Vec::new())
    } else {
        lacking("match", pattern.trim_end(), &text::from_output(got), None)
    })
}

pub fn lacking(verb: &str, wanted: &str, got: &str, advice: Option<&str>) -> Checked {
    Err(Box::new(Difference::Lacking {
        verb: verb.to_owned(),
        wanted: text::first_lines(wanted, SHOWN_LINES),
        got: text::first_lines(got.trim_end(), SHOWN_LINES),
        advice: advice.map(str::to_owned),
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_words_and_numbers_are_found() {
        let found = ["5", "It is 5.", "$5", "3-5", "(5, 6)", "1,5,9", "total:5\n"];
        let absent = ["15", "-5", "x = -5", "5.5", "0.5", ".5", "5,000", "5th", "x5", ""];
        found.iter().for_each(|got| assert!(contains("5", got, false).is_ok(), "{got}"));
        absent.iter().for_each(|got| assert!(contains("5", got, false).is_err(), "{got}"));
        assert!(contains("too low", "Too\n low!", true).is_ok());
        assert!(contains("too low", "Too low", false).is_err());
        assert!(contains("valid", "invalid", true).is_err());
    }
}
