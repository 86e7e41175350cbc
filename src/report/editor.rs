//! `--format editor`: a line `file:line:column: severity: message` for each place at which a
//! submission failed. VS Code, Vim and Emacs all read this, since it is what GCC prints.

use std::path::PathBuf;

use harness_base::source::SourceFile;
use harness_base::text;
use harness_languages::{Remark, SourceLine};

use crate::outcome::{CaseFailure, CaseOutcome, Given, Outcome, Verdict, WhyNotRun};
use crate::run::RunFailure;

const MAX_INPUT_CHARACTERS: usize = 120;

/// The student's files, and where they lie.
pub struct StudentFiles<'a> {
    /// Each source file with its path from the working directory. An executable has none.
    pub sources: Vec<(&'a SourceFile, PathBuf)>,
    pub main_path: PathBuf,
    /// The line to mark for a failure that has no source line, such as a wrong answer.
    pub entry: Option<SourceLine>,
}

struct Marker {
    place: Option<SourceLine>,
    severity: &'static str,
    message: String,
}

/// Returns a `file:line:column: severity: message` line for each failure, and nothing for a pass.
/// Cases that fail in the same way at the same place share one line.
pub fn lines(outcome: &Outcome, code: &StudentFiles) -> String {
    let mut all = Vec::new();
    match &outcome.refusal {
        Some(WhyNotRun::Compile(error)) => all.push(code.error(&error.place, &error.message)),
        Some(_) => all.push(code.error(&None, &outcome.message())),
        None => {}
    }
    let mut groups: Vec<Vec<&CaseOutcome>> = Vec::new();
    for case in &outcome.cases {
        if matches!(case.verdict, Verdict::Pass | Verdict::Skipped) {
            continue;
        }
        let is_alike = |first: &CaseOutcome| {
            first.verdict == case.verdict
                && case.verdict != Verdict::BrokenRule
                && (place_of(first) == place_of(case) || place_of(case).is_none())
        };
        match groups.iter_mut().find(|group| is_alike(group[0])) {
            Some(group) => group.push(case),
            None => groups.push(vec![case]),
        }
    }
    for group in &groups {
        // A hidden case has no details to show, so a visible case represents the group if there is
        // one.
        let case = group.iter().find(|case| !case.hidden).unwrap_or(&group[0]);
        all.extend(code.of_case(case, group.len() - 1));
    }
    if let Some(advice) = &outcome.looks_like {
        let message = format!("this looks like: {advice}");
        all.push(Marker { place: None, severity: "note", message });
    }
    all.iter().map(|marker| code.line(marker)).collect()
}

impl StudentFiles<'_> {
    fn of_case(&self, case: &CaseOutcome, others: usize) -> Vec<Marker> {
        if let Some(CaseFailure::Rule(remarks)) = case.fault() {
            let broken = |remark: &Remark| {
                self.error(
                    &remark.place,
                    &format!("breaks the rule `{}`: {}", case.name, remark.words),
                )
            };
            return remarks.iter().map(broken).collect();
        }
        let (place, reason) = (place_of(case), case.message());
        let prefix = place.as_ref().map(|place| format!("{place}: ")).unwrap_or_default();
        let reason = reason.strip_prefix(&prefix).unwrap_or(&reason);
        let mut message = format!("{} in case `{}`: {reason}", case.verdict.words(), case.name);
        if let Some(input) = input_of(case) {
            message += &format!("; {input}");
        }
        if others > 0 {
            message += &format!(" (and {})", text::count(others, "more case"));
        }
        let mut all = vec![self.error(&place, &message)];
        for suspect in case.detail.iter().flat_map(|detail| &detail.suspects) {
            let message = format!("this may be the cause: {}", suspect.words);
            all.push(Marker { place: suspect.place.clone(), severity: "warning", message });
        }
        all
    }

    /// Makes an error marker. The student cannot open a course's file, so a place in such a file is
    /// appended to the message instead of being marked.
    fn error(&self, place: &Option<SourceLine>, message: &str) -> Marker {
        let message = match place {
            Some(place) if self.source_at(place).is_none() => format!("{message} (at {place})"),
            _ => message.to_owned(),
        };
        Marker { place: place.clone(), severity: "error", message }
    }

    fn line(&self, Marker { place, severity, message }: &Marker) -> String {
        let mut message = message.clone();
        let mut places = place.iter().chain(&self.entry);
        let (path, line, column) = match places.find_map(|it| Some((it, self.source_at(it)?))) {
            // An editor cannot go to a line of a notebook, so the message names the cell.
            Some((SourceLine { cell: Some(cell), .. }, (_, path))) => {
                message = format!("{cell}: {message}");
                (path, 1, 1)
            }
            Some((place, (file, path))) => {
                let code = file.text.lines().nth(place.line.saturating_sub(1)).unwrap_or_default();
                (
                    path,
                    place.line.max(1),
                    1 + code.chars().take_while(|c| c.is_whitespace()).count(),
                )
            }
            None => (&self.main_path, 1, 1),
        };
        let path = path.strip_prefix(".").unwrap_or(path).display();
        let whole = format!("{path}:{line}:{column}: {severity}: {message}");
        text::printable(&whole.replace('\n', " ")) + "\n"
    }

    fn source_at(&self, place: &SourceLine) -> Option<&(&SourceFile, PathBuf)> {
        self.sources.iter().find(|(file, _)| file.name == place.file)
    }
}

fn place_of(case: &CaseOutcome) -> Option<SourceLine> {
    let own = match case.fault()? {
        CaseFailure::Run(RunFailure::Crash(crashed)) => crashed.place.clone(),
        CaseFailure::Run(RunFailure::NoEntry(error)) => error.place.clone(),
        CaseFailure::Run(RunFailure::Assertion(assertion)) => assertion.place.clone(),
        _ => None,
    };
    let stopped_at = &case.detail.as_ref()?.stopped_at;
    own.or_else(|| stopped_at.iter().find_map(|remark| remark.place.clone()))
}

fn input_of(case: &CaseOutcome) -> Option<String> {
    let (label, shown) = match case.detail.as_ref()?.input.as_ref()? {
        Given::Call(calls) => ("call", calls.replace('\n', "; ")),
        Given::Stdin(stdin) => ("input", stdin.replace('\n', "⏎")),
        Given::Test { code, .. } => ("called by", code.clone()),
        Given::Session { .. } => return None,
    };
    Some(format!("{label}: {}", text::shorten(&shown, MAX_INPUT_CHARACTERS)))
}
