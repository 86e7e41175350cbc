//! What `--watch` shows: a report with its repeats folded, on a page that fits the screen.

use colored::Colorize;
use harness_base::text;
use textwrap::core::display_width;

use super::fit;
use super::terminal::Report;
use crate::outcome::{CaseOutcome, Outcome, Verdict};
use crate::score::part;

/// The footer has a row for the status and a row for the keys.
const FOOTER_ROWS: usize = 2;
/// When the page scrolls to a failure, this many lines of context stay visible above it.
const LEAD_IN: usize = 2;

/// Shortens a report. It shows the first failure and each broken rule in full as soon as they come,
/// and one line for each verdict among the other cases.
#[derive(Default)]
pub struct Folding {
    held: Vec<CaseOutcome>,
    /// The verdicts for which a case has already been printed.
    shown: Vec<Verdict>,
}

impl Folding {
    pub fn case(&mut self, report: &mut Report, case: CaseOutcome) -> String {
        let is_first = case.fault().is_some() && self.shown.is_empty();
        if !is_first && case.verdict != Verdict::BrokenRule {
            self.held.push(case);
            return String::new();
        }
        let before = self.rest(report);
        self.shown.push(case.verdict);
        before + &report.case(&case)
    }

    /// Writes the cases that were held back.
    pub fn rest(&mut self, report: &mut Report) -> String {
        let (mut held, mut text) = (std::mem::take(&mut self.held), String::new());
        held.sort_by_key(|case| case.verdict);
        for alike in held.chunk_by(|a, b| a.verdict == b.verdict) {
            let verdict = alike[0].verdict;
            text +=
                &folded(report, alike, if self.shown.contains(&verdict) { " more" } else { "" });
            self.shown.push(verdict);
        }
        text
    }
}

/// Writes one line for cases of one verdict.
fn folded(report: &mut Report, alike: &[CaseOutcome], more: &str) -> String {
    let verdict = match alike {
        [] => return String::new(),
        [only] => return report.case(only),
        [first, ..] => first.verdict,
    };
    let names: Vec<_> = alike.iter().map(|case| case.name.as_str()).collect();
    let why = match verdict {
        Verdict::Pass | Verdict::Skipped => String::new(),
        verdict => format!(", {}", verdict.words()),
    };
    let words = format!("{}{more} cases{why}: {}", alike.len(), names.join("; "));
    report.line(verdict, &words)
}

/// Sums up the verdict of one part or of several, for the status line.
pub fn summary(outcomes: &[&Outcome]) -> String {
    let passed: usize = outcomes.iter().map(|outcome| outcome.passed()).sum();
    let all: usize = outcomes.iter().map(|outcome| outcome.cases.len()).sum();
    match part::deciding(outcomes.iter().copied()) {
        Some(outcome) if outcome.refusal.is_some() => outcome.verdict().words(),
        Some(outcome) if passed < all => {
            format!("{}: {passed} of {all} passed", outcome.verdict().words())
        }
        _ => format!("{passed} of {all} passed"),
    }
}

/// Text that may be longer than the screen. It may hold colours.
#[derive(Default)]
pub struct Page {
    text: String,
    /// The first line in view. Until the student scrolls, it follows the first failure.
    top: Option<usize>,
}

pub enum StatusLine<'a> {
    Good(&'a str),
    Bad(&'a str),
    Neutral(&'a str),
}

impl From<String> for Page {
    fn from(text: String) -> Self {
        Self { text, top: Some(0) }
    }
}

impl Page {
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn add(&mut self, text: &str) {
        self.text += text;
    }

    /// Scrolls down by this many lines, or up if `by` is negative.
    pub fn scroll(&mut self, by: isize, columns: usize, rows: usize) {
        let (_, top) = self.laid_out(columns, room_in(rows));
        self.top = Some(top.saturating_add_signed(by));
    }

    /// Draws the page and its footer in lines of at most `columns`. There are exactly `rows` of
    /// them, if the footer fits.
    pub fn framed(
        &self,
        status: StatusLine,
        keys: &[&str],
        columns: usize,
        rows: usize,
    ) -> Vec<String> {
        let room = room_in(rows);
        let (all, top) = self.laid_out(columns, room);
        let below = all.len().saturating_sub(top + room);
        let mut lines: Vec<_> = all.into_iter().skip(top).take(room).collect();
        lines.resize(room, String::new());

        let more = match (top, below) {
            (0, 0) => String::new(),
            (_, 0) => format!(" ↑ {} ", text::count(top, "line")),
            _ => format!(" ↓ {} ", text::count(below, "more line")),
        };
        let (StatusLine::Good(words) | StatusLine::Bad(words) | StatusLine::Neutral(words)) =
            status;
        let words = fit(words, columns.saturating_sub(display_width(&more) + 5).max(1));
        let rule =
            "─".repeat(columns.saturating_sub(display_width(&more) + display_width(&words) + 4));
        let words = match status {
            StatusLine::Good(_) => words.green().bold(),
            StatusLine::Bad(_) => words.red().bold(),
            StatusLine::Neutral(_) => words.bold(),
        };
        lines.push(format!("{} {words} {}{}", "──".dimmed(), rule.dimmed(), more.bold()));
        // On a narrow screen, keys are dropped until the line fits. The last key, which quits, is
        // always kept.
        let mut keys = keys.to_vec();
        while keys.len() > 1 && keys.join("   ").len() > columns {
            keys.remove(keys.len() - 2);
        }
        lines.push(fit(&keys.join("   "), columns));
        lines
    }

    /// Returns every line of the page, and the index of the first that is in view.
    fn laid_out(&self, columns: usize, room: usize) -> (Vec<String>, usize) {
        let mut lines = Vec::new();
        for line in self.text.trim_end().lines() {
            match display_width(line) <= columns {
                true => lines.push(line.to_owned()),
                false => lines.extend(textwrap::wrap(line, columns).into_iter().map(String::from)),
            }
        }
        let failure = lines.iter().position(|line| is_case(line, &["FAIL", "ERR "]));
        if lines.len() > room && failure.is_some() {
            lines = tightened(&lines);
        }
        let failure = lines.iter().position(|line| is_case(line, &["FAIL", "ERR "]));
        let top = self.top.or(failure.map(|at| at.saturating_sub(LEAD_IN.min(room - 1))));
        let last_top = lines.len().saturating_sub(room);
        (lines, top.unwrap_or(0).min(last_top))
    }
}

fn room_in(rows: usize) -> usize {
    rows.saturating_sub(FOOTER_ROWS).max(1)
}

/// Removes the blank lines between a report's pieces. A blank line within an explanation stays,
/// because it may be the student's mistake.
fn tightened(lines: &[String]) -> Vec<String> {
    let is_edge = |at: usize| {
        lines.get(at).is_none_or(|line| {
            !line.is_empty() && !line.starts_with(' ') || is_case(line, &["PASS", "FAIL", "SKIP"])
        })
    };
    let is_gap =
        |at: usize| lines[at].is_empty() && (is_edge(at.wrapping_sub(1)) || is_edge(at + 1));
    (0..lines.len()).filter(|&at| !is_gap(at)).map(|at| lines[at].clone()).collect()
}

/// Whether a line starts with one of these statuses, in colour or not.
fn is_case(line: &str, statuses: &[&str]) -> bool {
    let Some(rest) = line.strip_prefix("  ") else { return false };
    let coloured = rest.strip_prefix('\x1b').and_then(|code| code.split_once('m'));
    statuses.iter().any(|status| coloured.map_or(rest, |(_, word)| word).starts_with(status))
}
