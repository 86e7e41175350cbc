//! The checkers `trimmed`, `substring` and `javascript-regex`. They judge output as a JavaScript
//! program does that trims it and then calls `===`, `includes` or `match`.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};

use super::difference::Checked;
use super::layout;
use super::search::lacking;
use crate::exercise::{TrimmedTest, javascript_pattern};

const MAX_MATCH_TIME: Duration = Duration::from_secs(20);

/// Compares two outputs. Unless `strict` is set, CRLF counts as LF.
pub fn compare(test: TrimmedTest, expected: &[u8], got: &[u8], strict: bool) -> Result<Checked> {
    let (wanted, got) = (trimmed(expected, strict), trimmed(got, strict));
    match test {
        TrimmedTest::Equals => Ok(layout::exact(&wanted, &got, true, false)),
        TrimmedTest::HasSubstring => Ok(has_substring(&wanted, &got)),
        TrimmedTest::MatchesJavascriptRegex => matches(&String::from_utf8_lossy(expected), &got),
    }
}

fn trimmed(bytes: &[u8], strict: bool) -> String {
    let text = String::from_utf8_lossy(bytes);
    let text = trim_like_javascript(&text);
    if strict { text.to_owned() } else { text.replace("\r\n", "\n") }
}

/// Drops white space from both ends. Unlike Rust, JavaScript counts the byte-order mark as white
/// space, and does not count U+0085.
pub fn trim_like_javascript(text: &str) -> &str {
    text.trim_matches(|c: char| c == '\u{feff}' || (c.is_whitespace() && c != '\u{85}'))
}

fn has_substring(wanted: &str, got: &str) -> Checked {
    if got.contains(wanted) {
        return Ok(Vec::new());
    }
    let without_blanks = |text: &str| text.split_whitespace().collect::<String>();
    let advice = if got.to_lowercase().contains(&wanted.to_lowercase()) {
        Some("It is there in other capitals, and those count.")
    } else if got.replace("\r\n", "\n").contains(wanted) {
        Some("It is there with \\r\\n at the end of a line, where only \\n is wanted.")
    } else if without_blanks(got).contains(&without_blanks(wanted)) {
        Some("It is there with other spaces or line ends, and those count.")
    } else {
        None
    };
    lacking("contain", wanted, got, advice)
}

/// Searches the output for a pattern. A JavaScript regex backtracks, so a search can take years, and
/// it cannot be interrupted. It therefore runs in a thread, which is abandoned if it takes too long.
fn matches(pattern: &str, got: &str) -> Result<Checked> {
    let regex = javascript_pattern(pattern)?;
    let units: Vec<u16> = got.encode_utf16().collect();
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new()
        .spawn(move || sender.send(regex.find_from_ucs2(&units, 0).next().is_some()))
        .context("cannot start a thread to match the pattern")?;
    let is_found = receiver.recv_timeout(MAX_MATCH_TIME).ok().with_context(|| {
        format!(
            "matching the case's pattern took over {} seconds; simplify it, or use kind = \"regex\", which is always quick",
            MAX_MATCH_TIME.as_secs()
        )
    })?;
    Ok(if is_found { Ok(Vec::new()) } else { lacking("match", pattern, got, None) })
}
