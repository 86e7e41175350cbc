//! Runs the generator and a reference, to get the inputs and answers that are neither in the spec
//! nor in `answers.json`.

use std::sync::OnceLock;

use anyhow::{Context, Result, anyhow, bail, ensure};
use harness_base::parallel;
use harness_base::text;
use harness_base::value::Raised;
use harness_languages::BuildError;
use harness_languages::Buildable;
use harness_sandbox::{Cancel, Ending, Feed};

use super::building::{self, Purpose};
use crate::compile::{Build, Engine};
use crate::exercise::{
    Answer, Case, Channel, Exercise, ExitStatus, Expect, Input, Origin, Template, Trial,
};
use crate::run::{self, Observed, Runner, Watch};

/// Builds the generator and a reference when they are first needed.
pub struct Oracle<'a> {
    engine: &'a Engine,
    exercise: &'a Exercise,
    /// Whether the user is the exercise's author. If so, error messages may give the details of a
    /// hidden case.
    is_for_author: bool,
    /// Ends the runs of the generator and the reference, but not their builds.
    cancel: Cancel,
    generator: OnceLock<Result<Build, String>>,
    reference: OnceLock<Result<(String, Build), String>>,
}

/// The reference ran, but gave no answer for this input.
#[derive(Debug)]
pub struct Unanswered {
    /// The index of the call that has no answer, if there are calls.
    pub call: usize,
    why: String,
}

impl std::fmt::Display for Unanswered {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.why)
    }
}

impl std::error::Error for Unanswered {}

impl<'a> Oracle<'a> {
    pub fn new(engine: &'a Engine, exercise: &'a Exercise) -> Self {
        Self {
            engine,
            exercise,
            is_for_author: false,
            cancel: Cancel::default(),
            generator: OnceLock::new(),
            reference: OnceLock::new(),
        }
    }

    pub fn for_author(engine: &'a Engine, exercise: &'a Exercise) -> Self {
        Self { is_for_author: true, ..Self::new(engine, exercise) }
    }

    pub fn cancelled_by(self, cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), ..self }
    }

    /// Builds the reference and any generator program now, rather than when they are first needed.
    pub fn build_tools(&self) -> Result<()> {
        self.reference()?;
        if self.exercise.generator_program().is_some() {
            self.generator()?;
        }
        Ok(())
    }

    pub fn trials(&self, cases: &[Case], jobs: usize) -> Result<Vec<Trial>> {
        let all_known =
            cases.iter().map(|case| self.exercise.known_trial(case)).collect::<Option<_>>();
        all_known.map_or_else(|| parallel::try_map(cases, jobs, |case| self.trial(case)), Ok)
    }

    fn trial(&self, case: &Case) -> Result<Trial> {
        let name = &case.name;
        let input = match (self.exercise.known_input(case), &case.origin) {
            (Some(input), _) => input,
            (None, Origin::Given(input)) => input.clone(),
            (None, Origin::Templated { template, seed, rest }) => {
                let drawn = self.draw(template, *seed, rest);
                let drawn = self.concealing(case, "the template", drawn);
                drawn.with_context(|| format!("cannot make case {name}"))?
            }
            (None, Origin::Generated { args, rest }) => {
                self.generator().with_context(|| format!("cannot make case {name}"))?;
                let generated = self.concealing(case, "the generator", self.generate(args, rest));
                generated.with_context(|| format!("cannot make case {name}"))?
            }
        };
        let answered = || {
            self.reference()?;
            self.concealing(case, "the reference", self.answered(case, &input))
        };
        // An author's commands, such as `pack`, write out the full answers, so they cannot use a
        // frozen digest.
        let frozen = &self.exercise.frozen;
        let digested = if self.is_for_author { None } else { frozen.digested_trial(case, &input) };
        let known = digested.or_else(|| frozen.trial(case, &input));
        known.map_or_else(answered, Ok).with_context(|| format!("case {name} has no answer"))
    }

    /// Renders the template with `seed` to get a case's calls or stdin. `rest` supplies the other
    /// parts of the input, such as `argv` and files.
    pub fn draw(&self, template: &Template, seed: u64, rest: &Input) -> Result<Input> {
        let printed = template.render(&self.engine.sandbox, seed)?;
        let input = self.exercise.generated_input(&printed, rest);
        input.map_err(|error| anyhow!("its template's input is not valid: {error}"))
    }

    /// Returns the inputs that a template prints for `count` seeds, from `first_seed` on.
    pub fn draw_several(
        &self,
        template: &Template,
        first_seed: u64,
        count: usize,
    ) -> Result<Vec<Input>> {
        let printed =
            template.render_several(&self.engine.sandbox, first_seed, count, &self.cancel)?;
        let input = |text: &String| self.exercise.generated_input(text, &Input::default());
        printed.iter().map(|text| input(text).map_err(|error| anyhow!(error))).collect()
    }

    /// Replaces the error of a hidden case with a general message, unless the user is the author. A
    /// failing program's message may quote the hidden input.
    fn concealing<T>(&self, case: &Case, program: &str, result: Result<T>) -> Result<T> {
        let verify = format!("`harness verify {}`", text::shell_word(&self.exercise.id));
        result.map_err(|error| match case.hidden && !self.is_for_author {
            true => anyhow!("{program} failed on this hidden case; {verify} tells its author why"),
            false => error,
        })
    }

    /// Makes a trial for a new input. If a visible case has that input, its answers are used.
    pub fn trial_of(&self, name: &str, input: Input) -> Result<Trial> {
        let digest = input.digest()?;
        ensure!(
            !self.exercise.checker.takes_pattern(),
            "{} is judged by patterns, which a reference cannot give for a new input; run its own cases",
            self.exercise.id
        );
        let own = Case::new(name, Origin::Given(input.clone()), self.exercise.checker.clone());
        let visible =
            self.exercise.cases.iter().filter(|case| !case.hidden && case.rule().is_none());
        let mut known = visible.filter_map(|case| self.exercise.known_trial(case));
        match known.find(|trial| trial.input.digest().is_ok_and(|other| other == digest)) {
            Some(trial) => Ok(Trial { case: own, ..trial }),
            None if own.checker.is_interactive() => self.for_interactor(&own, &input),
            None => self.answered(&self.with_own_status(own, &input), &input),
        }
    }

    /// Makes a trial for a new input of an interactive exercise. Fails if the exercise's cases give
    /// the interactor an answer as well as an input, since a reference cannot supply that answer.
    fn for_interactor(&self, case: &Case, input: &Input) -> Result<Trial> {
        let written = self.exercise.cases.iter().flat_map(|case| case.expectations(input));
        let mut answers = written.filter_map(|open| open.answer);
        let needs_none = answers.all(|it| it.bytes().is_ok_and(|it| it.trim_ascii().is_empty()));
        let trial = if needs_none { Trial::answered(case, input, |_| None) } else { None };
        trial.with_context(|| {
            let id = &self.exercise.id;
            format!(
                "the interactor of {id} is given an answer with each input, so run its own cases"
            )
        })
    }

    /// If the exercise judges exit statuses and the reference exits with a nonzero status on this
    /// input, makes the case expect a nonzero status. Otherwise returns the case unchanged.
    fn with_own_status(&self, case: Case, input: &Input) -> Case {
        let wanting = |answer| Case {
            expect: Expect::Listed(vec![case.checker.on(Channel::Exit, answer)]),
            ..case.clone()
        };
        let judges_exit = self
            .exercise
            .cases
            .iter()
            .any(|case| Watch::over(&case.expectations(input)).judges_exit);
        if !judges_exit {
            return case;
        }
        let observed = self.observe(&wanting(None), input).ok();
        match observed.and_then(|mut observed| observed.answers.remove(&Channel::Exit)) {
            None | Some(Answer::Status(ExitStatus::Exactly(0))) => case,
            Some(_) => wanting(Some(Answer::Status(ExitStatus::NonZero))),
        }
    }

    /// Fails if the exercise has no reference, or has only unit tests. The error says that
    /// `feature` cannot be used.
    pub fn require_reference(&self, feature: &str) -> Result<()> {
        let id = &self.exercise.id;
        ensure!(
            self.exercise.course.student_tests_alone().is_none(),
            "{feature} needs an exercise that takes input, and {id} asks only for tests; plain `test` runs them"
        );
        ensure!(
            !self.exercise.has_tests() || self.exercise.cases.iter().any(Case::is_plain),
            "{feature} needs an exercise that takes input, and {id} has only unit tests; plain `test` runs them"
        );
        ensure!(
            self.exercise.project().is_none_or(|project| project.run.is_some()),
            "{feature} needs a `run` in [project], and each case of {id} has its own; plain `test` runs them"
        );
        ensure!(
            self.exercise.has_reference()?,
            "{feature} needs a reference solution, and this copy of {id} has none; plain `test` runs its own cases"
        );
        Ok(())
    }

    fn generator(&self) -> Result<&Build> {
        once(&self.generator, || {
            let generator =
                self.exercise.generator_program().context("the exercise has no generator")?;
            self.engine.build_tool(&Buildable::Program(generator.clone()), "generator")
        })
    }

    /// Runs the generator. `args` start with the seed. `rest` holds the parts of the input that are
    /// not generated, such as `argv` and files.
    pub fn generate(&self, args: &[String], rest: &Input) -> Result<Input> {
        let build = self.generator()?;
        let runner = Runner::tool(
            &self.engine.sandbox,
            build,
            args.iter().map(Into::into).collect(),
            None,
            None,
        );
        let ran = runner.measure(Feed::Stdin(&[]), &self.cancel)?;
        let fault = || build.crash_in(&ran.stderr).unwrap_or_else(|| run::tool_fault(&ran));
        ensure!(ran.ending == Ending::Exited(0), "the generator {}", fault());
        self.exercise
            .generated_input(&text::decode(&ran.stdout), rest)
            .map_err(|error| anyhow!("the generator's input is not valid: {error}"))
    }

    /// Runs a reference.
    pub fn observe(&self, case: &Case, input: &Input) -> Result<Observed> {
        ensure!(!case.checker.is_interactive(), "a reference cannot be run without its interactor");
        let (name, build) = self.reference()?;
        let runner = building::runner(self.engine, self.exercise, build);
        let run = runner.run(input, &Watch::over(&case.expectations(input)), &self.cancel)?;
        match run.failure {
            Some(failure) => bail!(Unanswered {
                call: run.observed.answers.len(),
                why: format!("the reference {name} failed on this input: {failure}")
            }),
            None => Ok(run.observed),
        }
    }

    /// Makes a trial of the case. A reference supplies each answer that the spec does not give.
    fn answered(&self, case: &Case, input: &Input) -> Result<Trial> {
        let (mut observed, (name, _)) = (self.observe(case, input)?, self.reference()?);
        for (channel, answer) in &mut observed.answers {
            match (channel, &input.script, answer) {
                // Error types differ between languages, so if the reference raises an error, any
                // error is accepted from the student.
                (.., Answer::Raised(raised)) => *raised = Raised::default(),
                (Channel::Call(index), Some(script), Answer::Value(value)) => {
                    let checked = script.signature(*index).check_answer(value.clone());
                    *value = checked.map_err(|error| Unanswered {
                        call: *index,
                        why: format!("the reference {name} is wrong: {error}"),
                    })?;
                }
                _ => {}
            }
        }
        if let Some((Channel::File(file), why)) = observed.unusable.first_key_value() {
            bail!("the reference {name} gives no answer for {file}: {why}");
        }
        if let Some(index) = observed.unasked {
            bail!("the reference {name} ends without asking for line {} of the input", index + 1);
        }
        Trial::answered(case, input, |channel| observed.answers.remove(channel))
            .with_context(|| format!("the reference {name} gives no answer"))
    }

    fn reference(&self) -> Result<&(String, Build)> {
        once(&self.reference, || self.build_reference())
    }

    fn build_reference(&self) -> Result<(String, Build)> {
        let id = &self.exercise.id;
        let (engine, exercise) = (self.engine, self.exercise);
        if let Some(build) = super::project::build_reference(engine, exercise, self.is_for_author)?
        {
            return Ok(("project".to_owned(), build));
        }
        let mut references = self.exercise.references()?;
        ensure!(
            !references.is_empty(),
            "an answer needs a reference solution, and {id} has none; put one in reference/{id}/, or give each case `expect`"
        );
        references.sort_by_key(|reference| reference.program.language.runtime.start_rank);
        let Some(reference) = references
            .iter()
            .find(|reference| self.engine.toolchain(reference.program.language).is_ok())
        else {
            self.engine
                .toolchain(references[0].program.language)
                .context("no reference is in a language that is installed")?;
            bail!("no reference is in a language that is installed; see `harness doctor`");
        };
        let (program, name) = (&reference.program, &reference.name);
        match building::build(
            self.engine,
            self.exercise,
            program,
            Purpose::Reference,
            &Cancel::default(),
        ) {
            Ok(build) => Ok((name.clone(), build)),
            Err(BuildError::Rejected(error)) => {
                bail!("the reference {name} does not compile: {}", error.summary())
            }
            Err(BuildError::Internal(error)) => Err(error),
        }
    }
}

/// Returns the value in `cell`, and calls `make` only the first time. An error is cached too.
fn once<T>(cell: &OnceLock<Result<T, String>>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    cell.get_or_init(|| make().map_err(|error| format!("{error:#}")))
        .as_ref()
        .map_err(|error| anyhow!(error.clone()))
}
