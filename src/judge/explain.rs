//! Gathers advice on why a submission failed, which may take extra builds and runs. Nothing here
//! changes a verdict.

use std::path::{Path, PathBuf};

use harness_base::path::SlashPath;
use harness_base::platform::CAPABILITIES;
use harness_languages::{CompileError, ErrorKind, Program};
use harness_sandbox::Cancel;

use super::{Judge, given, mistakes, own_code};
use crate::advice::evidence::{Evidence, Symptom};
use crate::advice::ranking::{self, Rank, Suspect};
use crate::advice::{braces, by_hand, suspects};
use crate::compile::Build;
use crate::exercise::Trial;
use crate::outcome::{CaseFailure, CaseOutcome, Detail, Given, Outcome};
use crate::run::RunFailure;
use crate::submission::Submission;

impl Judge<'_> {
    /// Adds clues about the cause to a visible case that failed, such as suspect lines and the
    /// place where the run stopped.
    pub fn explain(
        &self,
        (submission, build): (&Submission, &Build),
        trial: &Trial,
        case: &mut CaseOutcome,
        cancel: &Cancel,
    ) {
        let (Some(program), Some(symptom), Some(detail), false) = (
            submission.program(),
            Symptom::of_failure(case.verdict),
            case.detail.as_mut(),
            case.hidden,
        ) else {
            return;
        };
        // When a check in the C++ library fails, its message names only the library's header. A
        // build with sanitizers prints a stack trace, which gives the student's line.
        if let Some(CaseFailure::Run(RunFailure::Crash(crashed))) = &mut detail.fault
            && crashed.kind == ErrorKind::LibraryCheck
            && let Some(found) = self.investigate(submission, trial, cancel)
            && found.cause == crashed.cause
        {
            (crashed.place, crashed.code) = (found.place, found.code);
        }
        self.complete_command(build, detail);

        let evidence = Evidence {
            is_stdin_only: given::is_stdin_only(trial) && build.data().next().is_none(),
            ..self.evidence_of(symptom, program).with_case(trial, detail)
        };
        let mut suspects = self.suspects(program, build, &evidence);
        for remark in std::mem::take(&mut detail.suspects) {
            suspects.push(Suspect { rank: Rank::RecheckedOutput, remark });
        }
        let is_deadlock =
            matches!(detail.fault, Some(CaseFailure::Run(RunFailure::Deadlock { .. })));
        if CAPABILITIES.stopped_at
            && self.is_explaining
            && symptom == Symptom::Limit
            && !is_deadlock
        {
            let is_slow = matches!(detail.fault, Some(CaseFailure::Run(RunFailure::Cpu { .. })));
            let is_slow_on_small_input = is_slow && !evidence.is_input_large;
            let retraced = self.retrace(submission, build, trial, is_slow_on_small_input, cancel);
            if let Some(retraced) = retraced {
                retraced.add_to(detail, &mut suspects, is_slow_on_small_input);
            }
        }
        detail.suspects = ranking::best(suspects);
    }

    /// If a known mistake gives the same answers as the submission, adds its advice to the outcome,
    /// unless `ranking` prefers other advice.
    pub(super) fn name_known_mistake(
        &self,
        outcome: &mut Outcome,
        submission: &Submission,
        trials: &[Trial],
    ) {
        let Some(advice) = mistakes::recognise(self.exercise, trials, outcome) else { return };
        let suspects = submission.program().map_or_else(Vec::new, |program| {
            let files = own_code::own_files(self.exercise, program);
            let evidence = self.evidence_of(Symptom::WrongAnswer, program);
            suspects::in_source(program.language, &files, &[], &evidence)
        });
        ranking::name_known_mistake(outcome, advice, &suspects);
    }

    /// If a file has an unmatched brace, puts advice about it before the compiler's output.
    pub(super) fn with_advice(&self, submission: &Submission, error: CompileError) -> CompileError {
        let advice = submission.program().and_then(|program| {
            let files = own_code::own_files(self.exercise, program);
            files.all().find_map(|file| braces::unmatched(program.language, file))
        });
        match advice {
            Some(advice) => CompileError { output: format!("{advice}\n{}", error.output), ..error },
            None => error,
        }
    }

    /// Returns notes for a submission that fails only hidden cases. The notes are based only on the
    /// source and the verdict, so they reveal nothing about those cases.
    pub(super) fn notes_on_hidden(
        &self,
        program: &Program,
        build: &Build,
        cases: &[CaseOutcome],
    ) -> Vec<String> {
        let symptom_of = |case: &CaseOutcome| Symptom::of_failure(case.verdict);
        if cases.iter().any(|case| !case.hidden && symptom_of(case).is_some()) {
            return Vec::new();
        }
        let Some(symptom) = cases.iter().find_map(symptom_of) else { return Vec::new() };
        let suspects = self.suspects(program, build, &self.evidence_of(symptom, program));
        let remarks = ranking::best(suspects);
        remarks.iter().map(|remark| format!("This may be the cause: {remark}")).collect()
    }

    /// Returns notes for a submission that passed, but might fail on another machine.
    pub(super) fn notes_on_luck(&self, program: &Program, build: &Build) -> Vec<String> {
        if !self.is_explaining || !program.language.runtime.instrumentable {
            return Vec::new();
        }
        let suspects = self.suspects(program, build, &self.evidence_of(Symptom::Pass, program));
        let remarks = ranking::best(suspects);
        remarks.iter().map(|remark| format!("This may pass only by luck: {remark}")).collect()
    }

    fn evidence_of(&self, symptom: Symptom, program: &Program) -> Evidence<'_> {
        Evidence::of_symptom(symptom, self.exercise, program.language.id)
    }

    fn suspects(&self, program: &Program, build: &Build, evidence: &Evidence) -> Vec<Suspect> {
        let files = own_code::own_files(self.exercise, program);
        suspects::in_source(program.language, &files, build.warnings(), evidence)
    }

    /// Completes the command that the report gives for repeating a case by hand, so that it works
    /// when pasted. It adds the build step, and makes the paths relative to the student's working
    /// folder.
    fn complete_command(&self, build: &Build, detail: &mut Detail) {
        let (Some(Given::Session { command, .. }), Some(program)) =
            (&mut detail.input, build.program())
        else {
            return;
        };
        let language = program.language;
        let paths: Vec<_> = program.sources.all().map(|file| self.path_to(&file.name)).collect();
        let toolchain = self.engine.toolchain(language);
        let is_clang = toolchain.is_ok_and(|it| it.version.to_lowercase().contains("clang"));
        let compiler = match (language.id, is_clang) {
            ("c", true) => "clang",
            ("c", false) => "gcc",
            (_, true) => "clang++",
            (_, false) => "g++",
        };
        let flags = self.exercise.flags.get(language.id).map_or(&[][..], Vec::as_slice);
        let commands = by_hand::commands(program, &paths, compiler, flags);
        *command = command.replacen(&by_hand::command_line(&build.by_hand()), &commands.start, 1);
        if let Some(first_step) = commands.build {
            *command = format!("{first_step}\n{command}");
        }
    }

    /// Returns the path from the student's working folder to a file of the program. A course's file
    /// is taken to lie beside the student's.
    fn path_to(&self, name: &str) -> String {
        let file_name = SlashPath::new(name).file_name();
        let own = self.student_files.iter().find(|path| path.ends_with(file_name)).cloned();
        let beside = || Some(self.student_files.first()?.with_file_name(name));
        let path = own.or_else(beside).unwrap_or_else(|| PathBuf::from(name));
        Path::strip_prefix(&path, ".").unwrap_or(&path).to_string_lossy().into_owned()
    }
}
