//! Runs cases again in a build with memory checks. What they find decides no case but a rule's.

use anyhow::{Context, Result, anyhow};

use super::building::{self, Purpose};
use crate::check::Check;
use crate::compile::{Build, Machine};
use crate::exercise::{Exercise, TestFile, Trial};
use crate::language::{BuildError, Program, Remark};
use crate::parallel;
use crate::run::Runner;
use crate::sandbox::{Cancel, Limits};
use crate::source::Sources;

pub struct Checked<'a> {
    pub machine: &'a Machine,
    pub exercise: &'a Exercise,
    pub check: &'a Check<'a>,
    pub program: &'a Program,
    pub cancel: &'a Cancel,
}

/// What the checks found in one case.
pub struct Findings<'a> {
    pub trial: &'a Trial,
    error: Option<Remark>,
    /// None if the run did not come to its end.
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
    /// Errors and leaks in each of these cases, at lines of the `own` files.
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
            findings.extend(parallel::try_map(trials, jobs, |&trial| -> Result<_> {
                let stderr = self.check.run(&runner, trial, self.cancel)?.0.whole_stderr;
                Ok(Findings {
                    trial,
                    error: (checks.error)(&stderr, own),
                    leaks: (checks.leaks)(&stderr, own),
                })
            })?);
        }
        Ok(findings)
    }

    /// Of a program that is known to build without the checks.
    pub fn build(&self, tests: Option<&TestFile>, purpose: Purpose) -> Result<Build> {
        let Self { machine, exercise, program, cancel, .. } = *self;
        building::build_for(machine, exercise, program, tests, purpose, cancel).map_err(|error| {
            match error {
                BuildError::Rejected(_) if tests.is_some_and(|file| file.hidden) => {
                    anyhow!("it does not build with the rule's checks")
                }
                BuildError::Rejected(error) => {
                    anyhow!("it does not build with the rule's checks: {}", error.summary)
                }
                BuildError::Internal(fault) => fault,
            }
        })
    }

    /// Instrumented code is several times slower and larger.
    fn runner<'b>(&'b self, build: &'b Build) -> Runner<'b> {
        let plain = self.exercise.limits_for(build.language());
        let (cpu, wall) = (plain.cpu * 10, plain.wall * 10);
        let roomy = Limits { cpu, wall, memory: plain.memory * 4, ..plain };
        Runner::new(&self.machine.sandbox, build, roomy)
    }
}
