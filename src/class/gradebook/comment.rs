//! Writes feedback as a gradebook's comment, and tells the harness's comments from a person's.
//!
//! Each comment that the harness writes ends in a checksum of the comment's letters and digits. So
//! it can be recognised without the results folder that produced it, even if an export changes its
//! markup or whitespace. Once a person edits the words, the checksum no longer matches.

use std::sync::LazyLock;

use harness_base::text;
use regex::Regex;

const CHECKSUM_LABEL: &str = "Automatic feedback ";
const CHECKSUM_DIGITS: usize = 8;

static MARKUP: LazyLock<Regex> = LazyLock::new(|| pattern(r"</?pre>|&#?\w+;"));
static SCORE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\sScore: ([0-9.]+) of ([0-9.]+)\s"));
/// Matches a feedback comment written by harness 0.1.0, which added no checksum. Such a comment is
/// recognised by the wording of its first and last lines.
static WITHOUT_CHECKSUM: LazyLock<Regex> = LazyLock::new(|| {
    let opening = r"<pre>[^<\n]+\nScore: [0-9.]+ of [0-9.]+\r?\n";
    let tally = r"\d+ of \d+ passed(: [0-9.]+ of [0-9.]+ points)?\.|No case was run\.";
    let missing = r"Not graded: [^<\n]*was handed in( for this part)?";
    pattern(&format!(r"^{opening}[^<]*\n({tally}|{missing})</pre>$"))
});

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is a valid constant")
}

/// Returns the feedback as HTML that keeps its lines and drawings.
pub fn of(feedback: &str) -> String {
    let body = minijinja::HtmlEscape(feedback.trim_end()).to_string();
    format!("<pre>{body}\n\n{CHECKSUM_LABEL}{}</pre>", checksum(&body))
}

/// Whether the harness wrote all of a comment.
pub fn is_ours(comment: &str) -> bool {
    match comment.rsplit_once(CHECKSUM_LABEL) {
        Some((body, stated)) => stated.trim_end_matches("</pre>").trim_end() == checksum(body),
        None => WITHOUT_CHECKSUM.is_match(comment),
    }
}

/// Returns the score and the maximum that a comment states, if the harness wrote it.
pub fn stated_score(comment: &str) -> Option<(f64, f64)> {
    if !is_ours(comment) {
        return None;
    }
    let found = SCORE.captures(comment)?;
    Some((found[1].parse().ok()?, found[2].parse().ok()?))
}

fn checksum(html: &str) -> String {
    let letters = text::squashed(&MARKUP.replace_all(html, ""));
    blake3::hash(letters.as_bytes()).to_string()[..CHECKSUM_DIGITS].to_owned()
}
