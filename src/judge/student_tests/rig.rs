//! Builds a student's tests with one version of the code under test, and runs them.

use anyhow::{Result, bail};
use harness_base::source::SourceFile;
use harness_base::text;
use harness_languages::{BuildError, CompileError, ErrorKind, Framework, Program};
use harness_sandbox::Cancel;

use super::feedback;
use crate::exercise::{Solution, StudentTests, TestFile};
use crate::judge::Judge;
use crate::judge::blame::{Fault, NO_SCORE};
use crate::judge::building::{self, Purpose};
use crate::outcome::CaseFailure;
use crate::run::{FileResult, NOT_THE_SUBMISSION, RunFailure};

/// If pytest refuses a file that has one of these, a plug-in is probably not installed.
const PLUG_IN_SIGNS: [&str; 3] = ["mocker", "mark.timeout", "async def"];

/// One file of tests, ready to be run on any version of the code.
pub struct TestRig<'a> {
    pub judge: &'a Judge<'a>,
    pub tests: &'a StudentTests,
    pub file: TestFile,
    cancel: &'a Cancel,
}

pub enum Attempt {
    Unbuilt(CompileError),
    Ran(FileResult),
}

impl Attempt {
    pub fn has_passed(&self) -> bool {
        matches!(self, Self::Ran(FileResult::Passed))
    }

    pub fn failure(&self) -> Option<&RunFailure> {
        match self {
            Self::Ran(FileResult::Failed(run)) => run.failure.as_ref(),
            _ => None,
        }
    }

    fn error_kind(&self) -> Option<&ErrorKind> {
        match (self, self.failure()) {
            (Self::Unbuilt(error), _) => Some(&error.kind),
            (_, Some(RunFailure::Crash(crashed))) => Some(&crashed.kind),
            _ => None,
        }
    }
}

impl<'a> TestRig<'a> {
    pub fn new(
        judge: &'a Judge<'a>,
        tests: &'a StudentTests,
        text: &str,
        framework: Framework,
        cancel: &'a Cancel,
    ) -> Self {
        let file = TestFile {
            source: SourceFile { name: tests.path.clone(), text: text.to_owned() },
            path: tests.path.clone(),
            framework,
            points: None,
            hidden: false,
            runs_disabled: false,
            is_isolated: false,
            settings: Vec::new(),
            listing: None,
        };
        Self { judge, tests, file, cancel }
    }

    /// Whether the reader is the exercise's author, who may see all of its code.
    fn is_for_author(&self) -> bool {
        !self.judge.runs_controls
    }

    pub fn try_on(&self, code: &Program) -> Result<Attempt> {
        let Judge { engine, exercise, .. } = self.judge;
        let (file, cancel) = (&self.file, self.cancel);
        let built =
            building::build_for(engine, exercise, code, Some(file), Purpose::Reference, cancel);
        let build = match built {
            Ok(build) => build,
            Err(BuildError::Rejected(error)) => return Ok(Attempt::Unbuilt(error)),
            Err(BuildError::Internal(fault)) => return Err(fault),
        };
        if let Some(error) = build.syntax_error() {
            return Ok(Attempt::Unbuilt(error.clone()));
        }
        let run = || self.judge.runner(&build).run_student_file(&file.test(""), cancel);
        let attempt = Attempt::Ran(run()?);
        // A busy machine may be why the time on the clock ran out.
        if matches!(attempt.failure(), Some(RunFailure::Asleep { .. })) {
            return Ok(Attempt::Ran(run()?));
        }
        Ok(attempt)
    }

    /// Runs the tests on the student's own code, of which nothing is secret.
    pub fn fault_on_own_code(&self, code: Option<&Program>) -> Result<Option<CaseFailure>> {
        let Some(code) = code else {
            bail!(
                "this copy of the exercise has none of the course's code; to try your tests, write a {} of your own beside them",
                self.tests.code_paths.join(" and ")
            );
        };
        let attempt = self.try_on(code)?;
        self.excuse_machine(code, &attempt)?;
        Ok(feedback::in_full(self, attempt))
    }

    /// Says why the tests did not pass on `copy`, which is the reference in disguise. Returns `Err`
    /// if the course or the machine may be at fault.
    pub fn fault_on_reference(
        &self,
        reference: &Solution,
        copy: &Program,
        attempt: Attempt,
    ) -> Result<Option<CaseFailure>> {
        self.excuse_machine(copy, &attempt)?;
        if self.is_for_author() {
            return Ok(feedback::in_full(self, attempt));
        }
        let is_in_other_file = matches!(&attempt, Attempt::Unbuilt(error)
            if error.place.is_some() && feedback::own_place(self, error.place.as_ref()).is_none());
        let is_courses_fault = match self.model_attempt(copy)? {
            Some(of_model) => !of_model.has_passed(),
            None => is_in_other_file,
        };
        if is_courses_fault {
            return Err(self.fault_of_course("the course's right code does not work here"));
        }
        if attempt.failure().is_some() && self.try_on(&reference.program)?.has_passed() {
            return Ok(Some(feedback::said(feedback::UNSTEADY)));
        }
        Ok(feedback::without_secrets(self, attempt))
    }

    /// Fails unless the student is the cause of this error from building with a mistake.
    pub fn excuse_unbuilt_mistake(
        &self,
        mistake: &Solution,
        copy: &Program,
        error: &CompileError,
    ) -> Result<()> {
        if self.is_for_author() {
            bail!("{} does not build with the tests: {}", mistake.name, error.summary());
        }
        match self.model_attempt(copy)? {
            Some(Attempt::Ran(_)) => Ok(()),
            _ => Err(self.fault_of_course("one of the course's faulty versions does not build")),
        }
    }

    fn fault_of_course(&self, what: &str) -> anyhow::Error {
        let id = text::shell_word(&self.judge.exercise.id);
        anyhow::anyhow!("{what}; `harness verify {id}` tells its author why\n{NOT_THE_SUBMISSION}")
    }

    /// Runs the course's own tests on this code, as a control. Returns `None` if it has none.
    fn model_attempt(&self, code: &Program) -> Result<Option<Attempt>> {
        let Ok((model, framework)) = super::with_framework(self.tests, self.tests.model.as_ref())
        else {
            return Ok(None);
        };
        TestRig::new(self.judge, self.tests, &model.text, framework, self.cancel)
            .try_on(code)
            .map(Some)
    }

    /// Fails, so that there is no score, if the tests need something that this machine lacks.
    fn excuse_machine(&self, code: &Program, attempt: &Attempt) -> Result<()> {
        let blame = self.judge.blame(code, None, self.cancel);
        if let Some(Fault::Machine(lack)) =
            attempt.error_kind().map(|it| blame.whose_fault(None, it))
        {
            bail!("{lack}\n{NO_SCORE}");
        }
        if matches!(attempt, Attempt::Ran(FileResult::Refused(_)))
            && PLUG_IN_SIGNS.iter().any(|sign| self.file.source.text.contains(sign))
        {
            bail!(
                "the tests seem to need pytest-mock, pytest-timeout or pytest-asyncio, which this machine lacks; install it\n{NO_SCORE}"
            );
        }
        Ok(())
    }
}
