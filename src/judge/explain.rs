//! The lines that may be the cause of a failure: by the compiler's warnings, and by the syntax.

use std::collections::HashSet;

use harness_base::excerpt::Excerpt;
use harness_base::platform::CAPABILITIES;
use harness_base::text;
use harness_base::value::Value;
use harness_languages::{CompileError, ErrorKind, Program, Remark, Warning};
use harness_sandbox::Cancel;

use super::{Judge, given, own_code};
use crate::advice::slips::{self, Evidence, Symptom};
use crate::advice::{braces, warnings};
use crate::check::Difference;
use crate::compile::Build;
use crate::exercise::{Stdin, Trial};
use crate::outcome::{CaseFailure, CaseOutcome, Given, Verdict};
use crate::run::RunFailure;
use crate::submission::Submission;

const MOST_SUSPECTS: usize = 4;

impl Judge<'_> {
    /// Adds to a visible case that failed whatever points at the cause. Never a verdict.
    pub fn explain(
        &self,
        (submission, build): (&Submission, &Build),
        trial: &Trial,
        case: &mut CaseOutcome,
        cancel: &Cancel,
    ) {
        let Some((program, symptom)) = submission.program().zip(symptom(case.verdict)) else {
            return;
        };
        let Some(detail) = case.detail.as_mut().filter(|_| !case.hidden) else { return };
        // The library's own message names only its header. A build with sanitizers has the stack.
        if let Some(CaseFailure::Run(RunFailure::Crash(crashed))) = &mut detail.fault
            && crashed.kind == ErrorKind::LibraryCheck
            && let Some(found) = self.investigate(submission, trial, cancel)
            && found.cause == crashed.cause
        {
            (crashed.place, crashed.code) = (found.place, found.code);
        }
        let difference = match &detail.fault {
            Some(CaseFailure::Answer(difference)) => Some(&**difference),
            _ => None,
        };
        let numbers = difference.and_then(numbers);
        let stdin = &match (&trial.input.stdin, &detail.input) {
            (Stdin::Typed(lines), _) => lines.join("\n"),
            (_, Some(Given::Stdin(stdin))) => stdin.clone(),
            _ => String::new(),
        };
        let calls = trial.input.script.as_ref().map(ToString::to_string);
        let evidence = Evidence {
            numbers,
            is_input_positive: is_positive(calls.as_deref().unwrap_or(stdin)),
            is_about_numbers: numbers.is_some(),
            stdin,
            has_empty_argument: trial
                .input
                .script
                .iter()
                .flat_map(|it| it.calls.iter())
                .flat_map(|call| &call.args)
                .any(is_empty),
            has_extra_space: matches!(difference, Some(Difference::Format { problem, .. }) if problem.ends_with("got a space")),
            is_silent: difference == Some(&Difference::NoOutput),
            is_stdin_only: given::is_stdin_only(trial) && build.data().next().is_none(),
            ..self.bare_evidence(program, symptom)
        };
        let found = self.suspects(program, build, &evidence);
        detail.suspects.extend(found);
        let is_deadlock =
            matches!(detail.fault, Some(CaseFailure::Run(RunFailure::Deadlock { .. })));
        if CAPABILITIES.stopped_at
            && self.is_explaining
            && symptom == Symptom::Limit
            && !is_deadlock
        {
            self.retrace(submission, build, trial, detail, cancel);
        }
        detail.suspects = fewest(std::mem::take(&mut detail.suspects));
    }

    pub(super) fn with_advice(&self, submission: &Submission, error: CompileError) -> CompileError {
        let advice = submission.program().and_then(|program| {
            let own = own_code::own_files(self.exercise, program);
            own.all().find_map(|file| braces::unmatched(program.language, file))
        });
        let lead = advice.map(|advice| advice + "\n").unwrap_or_default();
        CompileError { output: lead + &error.output, ..error }
    }

    /// Notes for a submission that fails only hidden cases. They depend on nothing but the verdict.
    pub(super) fn notes_on_hidden(
        &self,
        program: &Program,
        build: &Build,
        cases: &[CaseOutcome],
    ) -> Vec<String> {
        let failed = || cases.iter().filter(|case| symptom(case.verdict).is_some());
        let first = failed().next().filter(|_| failed().all(|case| case.hidden));
        let Some(symptom) = first.and_then(|case| symptom(case.verdict)) else { return Vec::new() };
        let found = fewest(self.suspects(program, build, &self.bare_evidence(program, symptom)));
        found.iter().map(|remark| format!("This may be the cause: {remark}")).collect()
    }

    /// For a submission that passed, but perhaps only here.
    pub(super) fn notes_on_luck(&self, program: &Program, build: &Build) -> Vec<String> {
        let language = program.language;
        if !self.is_explaining || !language.runtime.instrumentable {
            return Vec::new();
        }
        let own = own_code::own_files(self.exercise, program);
        let lucky = build.warnings().iter().filter(|it| warnings::is_lucky(it));
        let remark = |it: &Warning| Remark::at(warnings::bug(language, it)?, &it.place, &own);
        let slips = slips::find(language, &own, &self.bare_evidence(program, Symptom::Pass));
        let found = fewest(lucky.filter_map(remark).chain(slips).collect());
        found.iter().map(|remark| format!("This may pass only by luck: {remark}")).collect()
    }

    fn bare_evidence(&self, program: &Program, symptom: Symptom) -> Evidence<'_> {
        Evidence {
            symptom,
            numbers: None,
            is_about_numbers: symptom == Symptom::WrongAnswer,
            stdin: "",
            has_empty_argument: false,
            is_input_positive: false,
            has_extra_space: false,
            is_silent: false,
            is_stdin_only: false,
            api: self.exercise.api(),
            flags: self.exercise.flags.get(program.language.id).map_or(&[], Vec::as_slice),
        }
    }

    fn suspects(&self, program: &Program, build: &Build, evidence: &Evidence) -> Vec<Remark> {
        let (own, language) = (own_code::own_files(self.exercise, program), program.language);
        let warnings = build.warnings().iter();
        let bugs =
            warnings.filter_map(|it| Remark::at(warnings::bug(language, it)?, &it.place, &own));
        let mut found: Vec<_> = bugs.collect();
        // A slip knows more of its line than a warning does.
        let slips = slips::find(language, &own, evidence);
        found.retain(|bug| slips.iter().all(|slip| bug.place != slip.place));
        found.extend(slips);
        found
    }
}

fn symptom(verdict: Verdict) -> Option<Symptom> {
    match verdict {
        Verdict::WrongAnswer | Verdict::WrongFormat => Some(Symptom::WrongAnswer),
        Verdict::RuntimeError => Some(Symptom::Crash),
        Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit => Some(Symptom::Limit),
        _ => None,
    }
}

fn is_empty(argument: &Value) -> bool {
    matches!(argument, Value::List(items) if items.is_empty())
        || matches!(argument, Value::Text(text) if text.is_empty())
}

fn is_positive(input: &str) -> bool {
    let words = input.split(|c: char| !c.is_ascii_digit() && !"-.".contains(c));
    let numbers: Vec<f64> = words.filter_map(|word| word.parse().ok()).collect();
    numbers.len() > 2 && numbers.iter().all(|number| *number > 0.0) && !input.contains('«')
}

fn numbers(difference: &Difference) -> Option<(f64, f64)> {
    let first = |excerpt: &Excerpt| {
        let is_numeric = |c: char| c.is_ascii_digit() || "-.".contains(c);
        let start = excerpt.lead.trim_end_matches(is_numeric).len();
        let whole = excerpt.whole();
        whole[start..].split(|c| !is_numeric(c)).next()?.parse().ok()
    };
    match difference {
        Difference::Value { expected, got, .. }
        | Difference::Text { expected: Some(expected), got: Some(got), .. } => {
            first(expected).zip(first(got))
        }
        _ => None,
    }
}

/// One for each line, and no more than can be taken in.
fn fewest(mut remarks: Vec<Remark>) -> Vec<Remark> {
    let mut seen = HashSet::new();
    remarks.retain(|remark| {
        seen.insert(remark.place.as_ref().map_or_else(|| remark.to_string(), ToString::to_string))
    });
    if remarks.len() > MOST_SUSPECTS + 1 {
        let cut = remarks.split_off(MOST_SUSPECTS).len();
        remarks.push(Remark::new(text::cut_mark(cut, "more line")));
    }
    remarks
}
