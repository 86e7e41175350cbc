//! The report that `harness test` shows, a piece at a time as the cases finish.

use colored::{Color, Colorize};
use harness_base::text;
use harness_languages::Language;
use unicode_width::UnicodeWidthStr;

use super::{WIDTH, explain, fit, hang, joined, pad, too_slow, wrap};
use crate::exercise::Exercise;
use crate::outcome::{CaseOutcome, Outcome, Verdict};
use crate::run::Crashed;
use crate::score::points;

/// An explanation is indented to stand under the case's name, or by less in a narrow terminal.
const INDENT: usize = 8;
const NARROW_INDENT: usize = 2;
/// If fewer than this many columns remain beside a case's name, the reason for its failure is
/// printed on the next line.
const LEAST_REASON_WIDTH: usize = 24;
const MAX_DISTINCT_FAILURES: usize = 10;
/// The most columns for a case's name at the usual width. It is scaled for other widths.
const MAX_NAME_WIDTH: usize = 28;

pub struct Report<'a> {
    exercise: &'a Exercise,
    colour: bool,
    width: usize,
    name_width: usize,
    /// The names of the cases that are rules. They run no code, so they show no time.
    rules: Vec<&'a str>,
    /// The one-line reasons of the failures that were shown in full. Apart from broken rules, at
    /// most `max_explained` failures are shown in full.
    explained: Vec<String>,
    max_explained: usize,
    /// Whether the run stops at the first case that exceeds the time limit, and whether that has
    /// happened. The cases that are skipped afterwards are not listed.
    stops_at_time_limit: bool,
    has_stopped: bool,
    /// Whether the last line that was returned was blank.
    at_gap: bool,
}

/// Writes the whole report at once, without colour. It is for a reader who cannot rerun a single
/// case, so several distinct failures are explained and not just the first.
pub fn plain(exercise: &Exercise, outcome: &Outcome) -> String {
    let mut report =
        Report::new(exercise, outcome.cases.iter().map(|case| case.name.as_str()), false);
    report.max_explained = MAX_DISTINCT_FAILURES;
    let language = outcome.language.as_deref().and_then(|id| Language::by_id(id).ok());
    let header = report.header(outcome.file.as_deref(), language);
    let cases: String = outcome.cases.iter().map(|case| report.case(case)).collect();
    header + &cases + &report.summary(outcome)
}

impl<'a> Report<'a> {
    pub fn new<'n>(
        exercise: &'a Exercise,
        case_names: impl Iterator<Item = &'n str>,
        colour: bool,
    ) -> Self {
        let name_width = case_names.map(UnicodeWidthStr::width).max().unwrap_or(0);
        let rules = exercise
            .cases
            .iter()
            .filter(|case| case.rule().is_some())
            .map(|case| case.name.as_str())
            .collect();
        Self {
            exercise,
            colour,
            width: WIDTH,
            name_width,
            rules,
            explained: Vec::new(),
            max_explained: 1,
            stops_at_time_limit: false,
            has_stopped: false,
            at_gap: true,
        }
    }

    /// Fits the report to a terminal of this many columns.
    pub fn fitting(self, width: usize) -> Self {
        Self { width, ..self }
    }

    pub fn stopping_at_time_limit(self, stops_at_time_limit: bool) -> Self {
        Self { stops_at_time_limit, ..self }
    }

    pub fn header(&self, file: Option<&str>, language: Option<&Language>) -> String {
        let other = if self.exercise.project().is_some() { "project" } else { "executable" };
        let kind = language.map_or(other, |language| language.name);
        let file = file.map(|file| format!("  {} ({kind})", fit(file, 40))).unwrap_or_default();
        let id = fit(&self.exercise.id, self.width);
        let is_cramped = self.is_narrow() && id.width() + file.width() > self.width;
        let gap = if is_cramped { "\n" } else { "" };
        joined([self.strong(&id, None) + gap + &file, String::new()])
    }

    /// Writes one case. The first failure that can be explained is shown in full, and any other
    /// case takes one line.
    pub fn case(&mut self, case: &CaseOutcome) -> String {
        if self.has_stopped && case.verdict == Verdict::Skipped {
            return String::new();
        }
        self.has_stopped |= self.stops_at_time_limit && case.verdict == Verdict::TimeLimit;
        let text = self.case_text(case);
        self.at_gap = text.ends_with("\n\n");
        text
    }

    /// Writes one line that stands for several cases of this verdict.
    pub fn line(&mut self, verdict: Verdict, words: &str) -> String {
        self.at_gap = false;
        let words = fit(words, self.width.saturating_sub("  FAIL  ".len()));
        joined([format!("  {}  {words}", self.status(verdict))])
    }

    fn case_text(&mut self, case: &CaseOutcome) -> String {
        let is_rule = self.rules.contains(&case.name.as_str());
        let time = match &case.detail {
            Some(detail) if !is_rule => format!("{} ms", detail.cpu_ms),
            _ => String::new(),
        };
        let name_room = self.width * MAX_NAME_WIDTH / WIDTH;
        let name = pad(&fit(&case.name, name_room), self.name_width.min(name_room));
        let columns = format!("  {name}  {time:>7}  ");
        let reason = match case.verdict {
            Verdict::Pass if case.hidden => "hidden".to_owned(),
            Verdict::Pass | Verdict::Skipped => case.message(),
            verdict => format!("{}: {}", verdict.words(), case.message()),
        };
        let lead = format!("  FAIL{columns}");
        let room = self.width.saturating_sub(lead.width());
        let status = self.status(case.verdict);
        // Rules are independent of each other, so every broken rule is explained, whatever
        // `max_explained` is.
        if (self.explained.len() >= self.max_explained && case.verdict != Verdict::BrokenRule)
            || self.explained.contains(&reason)
            || case.fault().is_none()
        {
            return joined([format!("  {status}{columns}{}", fit(&reason, room))]);
        }
        let lines = match room {
            LEAST_REASON_WIDTH.. => hang(&lead, &reason, self.width),
            _ => [vec![lead], hang(&" ".repeat(self.indent()), &reason, self.width)].concat(),
        };
        self.explained.push(reason);
        joined(lines).replacen("FAIL", &status, 1) + &self.block(|width| explain::case(case, width))
    }

    /// Writes all that follows the cases.
    pub fn summary(&self, outcome: &Outcome) -> String {
        let verdict = outcome.verdict();
        let mut text = String::new();
        if let Some(refusal) = &outcome.refusal {
            let reason = format!("{}: {}", verdict.words(), outcome.message());
            text += &joined(hang("  FAIL  ", &reason, self.width)).replacen(
                "FAIL",
                &self.status(verdict),
                1,
            );
            text += &self.block(|width| explain::refusal(refusal, width));
        }
        text += &self.block(|width| too_slow::advice(outcome, self.exercise, width));
        if !text.ends_with("\n\n") {
            text.push('\n');
        }
        if self.at_gap && text.starts_with('\n') {
            text.remove(0);
        }
        for note in outcome.all_notes() {
            text += &joined(hang("Note: ", note, self.width));
        }
        if let Some(advice) = &outcome.looks_like {
            text += &joined(
                wrap(&format!("This looks like: {advice}"), self.width)
                    .iter()
                    .map(|line| self.strong(line, None)),
            );
        }
        let tally = match outcome.skipped_after_time_limit() {
            skipped @ 1.. if self.stops_at_time_limit && verdict != Verdict::Error => format!(
                "{} of {} passed. The test stopped at the time limit, with {} not run.",
                outcome.passed(),
                outcome.cases.len(),
                text::count(skipped, "case")
            ),
            _ => tally(outcome),
        };
        let tally = wrap(&tally, self.width);
        text + &joined(tally.iter().map(|line| self.strong(line, Some(colour_of(verdict)))))
    }

    /// Writes what a sanitizer found, as the end of the failure that was written last.
    pub fn finding(&mut self, finding: &Crashed) -> String {
        let block = self.block(|width| {
            let mut lines = wrap("Running this case again with memory checks found:", width);
            lines.extend(hang("  ", &finding.to_string(), width));
            lines.extend(explain::crash_site(finding, width));
            lines
        });
        self.after_gap(block)
    }

    /// Writes the cases that passed at first, and then failed the memory checks.
    pub fn failed_memory_checks(&mut self, cases: &[&CaseOutcome]) -> String {
        if cases.is_empty() {
            return String::new();
        }
        let heading = "These cases got the right answer, but memory checks found an error:";
        let mut text = self.after_gap(format!("\n{}\n", joined(wrap(heading, self.width))));
        self.explained.clear();
        for case in cases {
            text += &self.case(case);
        }
        text
    }

    /// Drops a blank line at the start of `text` if the report so far already ends in a blank line.
    fn after_gap(&mut self, text: String) -> String {
        let was_at_gap = std::mem::replace(&mut self.at_gap, text.ends_with("\n\n"));
        match text.strip_prefix('\n') {
            Some(rest) if was_at_gap => rest.to_owned(),
            _ => text,
        }
    }

    /// Calls `explain` with the available width, and indents its lines between blank lines. The
    /// text is empty if there are no lines.
    pub fn block(&self, explain: impl FnOnce(usize) -> Vec<String>) -> String {
        let (lines, indent) = (explain(self.width - self.indent()), self.indent());
        if lines.is_empty() {
            return String::new();
        }
        format!("\n{}\n", joined(lines.iter().map(|line| format!("{:indent$}{line}", ""))))
    }

    fn is_narrow(&self) -> bool {
        self.width < WIDTH
    }

    fn indent(&self) -> usize {
        if self.is_narrow() { NARROW_INDENT } else { INDENT }
    }

    fn status(&self, verdict: Verdict) -> String {
        let word = match verdict {
            Verdict::Pass => "PASS",
            Verdict::Skipped => "SKIP",
            Verdict::Error => "ERR ",
            _ => "FAIL",
        };
        self.strong(word, Some(colour_of(verdict)))
    }

    fn strong(&self, words: &str, colour: Option<Color>) -> String {
        match colour {
            _ if !self.colour => words.to_owned(),
            Some(colour) => words.bold().color(colour).to_string(),
            None => words.bold().to_string(),
        }
    }
}

fn colour_of(verdict: Verdict) -> Color {
    match verdict {
        Verdict::Pass => Color::Green,
        Verdict::Skipped | Verdict::Error => Color::Yellow,
        _ => Color::Red,
    }
}

fn tally(outcome: &Outcome) -> String {
    let Some(score) = outcome.score() else {
        return "Could not grade this; there is no score.".to_owned();
    };
    let scored = format!("{} of {} points", points(score), points(outcome.max_score));
    let passed = format!("{} of {} passed", outcome.passed(), outcome.cases.len());
    match &outcome.refusal {
        Some(_) => "No case was run.".to_owned(),
        None if outcome.max_score == 0.0 && score == 0.0 => passed + ".",
        None if outcome
            .cases
            .iter()
            .all(|case| case.points == 1.0 && case.group.is_none() && case.credit.is_none()) =>
        {
            passed + "."
        }
        None => format!("{passed}: {scored}."),
    }
}
