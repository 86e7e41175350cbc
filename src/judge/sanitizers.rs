//! Runs cases again in a build with memory checks.

use anyhow::{Context, Result, anyhow, bail, ensure};
use harness_base::cache::{DAMAGED_CACHE, Key};
use harness_base::parallel;
use harness_base::source::{SourceFile, Sources};
use harness_base::text;
use harness_languages::{BuildError, Job, Program, Remark};
use harness_sandbox::{Cancel, Limits};

use super::building::{self, Purpose};
use super::{Judge, Schedule, given, own_code};
use crate::check::Check;
use crate::compile::{Build, Engine};
use crate::exercise::{Exercise, Requirement, Rule, TestFile, Trial};
use crate::outcome::{Given, Outcome, Verdict};
use crate::run::{Runner, Selection};
use crate::submission::Submission;

/// What `--check-memory` found.
pub struct MemoryReport {
    /// The memory errors and then the leaks, with at most one remark for each source line.
    pub remarks: Vec<Remark>,
    checked_cases: usize,
}

impl MemoryReport {
    /// Returns a sentence for each finding, or a single sentence that says that nothing was found.
    pub fn notes(&self) -> Vec<String> {
        let found = |remark| format!("Memory checks found: {remark}.");
        match (self.remarks.as_slice(), self.checked_cases) {
            ([], 0) => vec!["No visible case ran to its end, so memory was not checked.".into()],
            ([], count) => {
                vec![format!(
                    "Memory checks found nothing in {}.",
                    text::count(count, "visible case")
                )]
            }
            (remarks, _) => remarks.iter().map(found).collect(),
        }
    }
}

impl Judge<'_> {
    pub fn can_check_memory(&self, submission: &Submission) -> bool {
        self.exercise.course.student_tests_alone().is_none()
            && submission.language().is_some_and(|language| language.rules.memory.is_some())
    }

    /// Whether the exercise itself turns memory checks on, so that `--check-memory` is not needed.
    pub fn always_checks_memory(&self) -> bool {
        self.exercise.checks_memory
            || self.exercise.rules().any(|rule| *rule == Rule::Require(Requirement::NoMemoryErrors))
    }

    /// Runs again, with memory checks, the visible cases of `outcome` that came to an end.
    pub fn check_memory(
        &self,
        submission: &Submission,
        schedule: &Schedule,
        outcome: &Outcome,
    ) -> Result<MemoryReport> {
        let program = match submission.program() {
            Some(program) if self.can_check_memory(submission) => program,
            _ => bail!("only source code in C or C++ has memory checks"),
        };
        let has_ended = |verdict| {
            use Verdict::{Pass, RuntimeError, WrongAnswer, WrongFormat};
            matches!(verdict, Pass | WrongAnswer | WrongFormat | RuntimeError)
        };
        let trials: Vec<_> = (schedule.trials.iter().zip(&outcome.cases))
            .filter(|(trial, _)| !trial.case.hidden && trial.case.rule().is_none())
            .filter_map(|(trial, case)| has_ended(case.verdict).then_some(trial))
            .collect();
        let own = own_code::own_files(self.exercise, program);
        let checked = self.checked(program, schedule.cancel);
        let findings = checked.findings(&trials, &own, schedule.jobs)?;
        let errors = findings.iter().flat_map(Findings::errors);
        let remarks = errors.chain(findings.iter().flat_map(Findings::leaks)).collect();
        let finished = findings.iter().filter(|found| found.has_finished);
        Ok(MemoryReport {
            remarks: own_code::first_of_each_line(remarks),
            checked_cases: finished.count(),
        })
    }
}

pub struct Checked<'a> {
    pub engine: &'a Engine,
    pub exercise: &'a Exercise,
    pub check: &'a Check<'a>,
    pub program: &'a Program,
    pub cancel: &'a Cancel,
}

/// What the checks found in one case.
pub struct Findings<'a> {
    pub trial: &'a Trial,
    pub error: Option<Remark>,
    /// The case's input, as a report shows it. It is kept only if there is an `error`.
    pub input: Option<Given>,
    has_finished: bool,
    /// The leaks that were found, or `None` if the run ended before leaks could be checked.
    pub leaks: Option<Vec<Remark>>,
}

impl Findings<'_> {
    pub fn errors(&self) -> Vec<Remark> {
        self.error.iter().map(|remark| self.naming_case(remark)).collect()
    }

    pub fn leaks(&self) -> Vec<Remark> {
        self.leaks.iter().flatten().map(|remark| self.naming_case(remark)).collect()
    }

    fn naming_case(&self, remark: &Remark) -> Remark {
        Remark {
            words: format!("{}, in the case `{}`", remark.words, self.trial.case.name),
            ..remark.clone()
        }
    }
}

impl Checked<'_> {
    /// Runs each of these cases with memory checks, and returns its errors and leaks. They are
    /// reported at lines of `own`, the student's files.
    pub fn findings<'t>(
        &self,
        trials: &[&'t Trial],
        own: &Sources,
        jobs: usize,
    ) -> Result<Vec<Findings<'t>>> {
        let language = self.program.language;
        let checks = language
            .rules
            .memory
            .as_ref()
            .with_context(|| format!("{} has no memory checks", language.name))?;
        let mut findings = Vec::new();
        let file_of = |trial: &Trial| self.exercise.course.test_file(&trial.case);
        let path_of = |trial: &Trial| file_of(trial).map(|file| &file.path);
        for trials in trials.chunk_by(|one, next| path_of(one) == path_of(next)) {
            let build = self.build(file_of(trials[0]), Purpose::MemoryChecks)?;
            let runner = self.runner(&build);
            let found = parallel::try_map(trials, jobs, |&trial| -> Result<_> {
                let (mut run, _) = self.check.run(&runner, trial, self.cancel)?;
                // A unit test is run alone first, so that no finding comes from another test. If it
                // then fails without a memory error, it may depend on earlier tests, so it is run
                // again with its whole file.
                let is_chained = file_of(trial).is_some_and(|file| !file.is_isolated);
                let is_clean = (checks.error)(&run.whole_stderr, own).is_none();
                if let Some(test) = trial.case.test()
                    && (is_chained && is_clean && run.failure.is_some())
                {
                    run = runner.run_test(test, Selection::WholeFile, self.cancel)?;
                }
                let stderr = &run.whole_stderr;
                let error = (checks.error)(stderr, own);
                let input = if error.is_some() { given::shown(trial, &run, None)? } else { None };
                Ok(Findings {
                    trial,
                    has_finished: run.failure.is_none(),
                    error,
                    input,
                    leaks: (checks.leaks)(stderr, own),
                })
            });
            // A damaged build finds nothing, which must not be taken for clean code.
            let is_clear = |found: &Findings| found.has_finished || found.error.is_some();
            let are_clear = found.as_ref().is_ok_and(|found| found.iter().all(is_clear));
            ensure!(are_clear || build.is_intact(), DAMAGED_CACHE);
            findings.extend(found?);
        }
        Ok(findings)
    }

    /// Whether this machine can make memory checks with the exercise's flags. Many compilers come
    /// without sanitizers. Returns `Err` if an empty program does not build even without them.
    pub fn are_possible(&self) -> Result<bool> {
        let Self { engine, exercise, program, cancel, .. } = *self;
        let language = program.language;
        if language.rules.memory.is_none() || !language.runtime.instrumentable {
            return Ok(false);
        }
        // A build from an earlier submission would not show that the disk is full now.
        let stamp = Key::new("empty program").with(&program.sources.main.text).hex();
        let text = format!("/* {stamp} */\nint main(void) {{ return 0; }}\n");
        let name = format!("empty.{}", program.sources.main.extension());
        let plain = Job {
            sources: &Sources::single(SourceFile { name, text }),
            assets: &[],
            is_driven: false,
            api: None,
            tests: None,
            flags: &[],
            instrumented: false,
            stack: exercise.limits_for(Some(language)).stack,
        };
        if let Err(error) = engine.build(language, &plain, cancel)? {
            bail!("an empty program does not build: {}", error.summary());
        }
        let flags = building::flags(exercise, language, Purpose::MemoryChecks);
        let checked = Job { flags: &flags, instrumented: true, ..plain };
        Ok(matches!(engine.build(language, &checked, cancel), Ok(Ok(_))))
    }

    /// Builds the program with extra checks. Its ordinary build has already succeeded, so a compile
    /// error here is returned as `Err`, and not as a verdict.
    pub fn build(&self, tests: Option<&TestFile>, purpose: Purpose) -> Result<Build> {
        let Self { engine, exercise, program, cancel, .. } = *self;
        building::build_for(engine, exercise, program, tests, purpose, cancel).map_err(|error| {
            match error {
                BuildError::Rejected(_) if tests.is_some_and(TestFile::holds_hidden_test) => {
                    anyhow!("it does not build with the checks")
                }
                BuildError::Rejected(error) => {
                    anyhow!("it does not build with the checks: {}", error.summary())
                }
                BuildError::Internal(fault) => fault,
            }
        })
    }

    /// Returns a runner with raised limits, since instrumented code is several times slower and
    /// uses more memory.
    fn runner<'b>(&'b self, build: &'b Build) -> Runner<'b> {
        let plain = self.exercise.limits_for(build.language());
        let (cpu, wall) = (plain.cpu * 10, plain.wall * 10);
        let roomy = Limits { cpu, wall, memory: plain.memory * 4, ..plain };
        Runner::new(&self.engine.sandbox, build, roomy)
    }
}
