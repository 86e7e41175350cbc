//! Inputs and answers that are neither written nor frozen: from the generator and a reference.

use std::sync::OnceLock;

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::compile::{Build, Machine};
use crate::exercise::{Answer, Case, Exercise, Input, Origin};
use crate::outcome::{CaseFailure, CaseOutcome, Detail, Verdict};
use crate::run::{self, Runner};
use crate::sandbox::{Cancel, Ending, Feed};
use crate::{parallel, text};

/// References are tried in this order: the quickest to give a first answer comes first.
const PREFERRED: [&str; 7] = ["c", "python", "javascript", "cpp", "rust", "java", "go"];

/// A case with its input and expected answer at hand.
#[derive(Clone, Debug)]
pub struct Trial {
    pub case: Case,
    pub input: Input,
    pub expected: Answer,
}

impl Trial {
    /// Without detail, the case was skipped.
    pub(super) fn outcome(&self, detail: Option<Detail>) -> CaseOutcome {
        let Case { name, points, group, hidden, .. } = &self.case;
        let verdict = detail.as_ref().map_or(Verdict::Skipped, |detail| {
            detail.fault.as_ref().map_or(Verdict::Pass, CaseFailure::verdict)
        });
        CaseOutcome {
            name: name.clone(),
            verdict,
            points: *points,
            group: group.clone(),
            hidden: *hidden,
            detail,
        }
    }
}

/// Builds the generator and a reference when they are first needed.
pub struct Oracle<'a> {
    machine: &'a Machine,
    exercise: &'a Exercise,
    generator: OnceLock<Result<Build, String>>,
    reference: OnceLock<Result<(String, Build), String>>,
}

impl<'a> Oracle<'a> {
    pub fn new(machine: &'a Machine, exercise: &'a Exercise) -> Self {
        Self { machine, exercise, generator: OnceLock::new(), reference: OnceLock::new() }
    }

    pub fn trials(&self, cases: &[Case], jobs: usize) -> Result<Vec<Trial>> {
        let all_known = cases.iter().map(|case| self.known(case)).collect::<Option<_>>();
        all_known.map_or_else(|| parallel::try_map(cases, jobs, |case| self.trial(case)), Ok)
    }

    fn known(&self, case: &Case) -> Option<Trial> {
        let input = self.exercise.known_input(case)?;
        Some(Trial {
            case: case.clone(),
            expected: self.exercise.known_answer(case, &input)?,
            input,
        })
    }

    fn trial(&self, case: &Case) -> Result<Trial> {
        let input = match (self.exercise.known_input(case), &case.origin) {
            (Some(input), _) => input,
            (None, Origin::Given(input)) => input.clone(),
            (None, Origin::Generated(args)) => {
                self.generate(args).with_context(|| format!("cannot make case {}", case.name))?
            }
        };
        let expected = match self.exercise.known_answer(case, &input) {
            Some(answer) => answer,
            None => {
                self.answer(&input).with_context(|| format!("case {} has no answer", case.name))?
            }
        };
        Ok(Trial { case: case.clone(), input, expected })
    }

    /// A trial for an input of the user's own. It takes a visible case's answer where it can.
    pub fn trial_of(&self, name: &str, input: Input) -> Result<Trial> {
        let digest = input.digest()?;
        let same = |trial: &Trial| trial.input.digest().is_ok_and(|other| other == digest);
        let mut visible = self
            .exercise
            .cases
            .iter()
            .filter(|case| !case.hidden)
            .filter_map(|case| self.known(case));
        let expected =
            visible.find(same).map_or_else(|| self.answer(&input), |trial| Ok(trial.expected))?;
        Ok(Trial { case: Case::new(name, Origin::Given(input.clone())), input, expected })
    }

    /// Fails, naming `feature`, in a copy of the exercise that has no reference.
    pub fn require_reference(&self, feature: &str) -> Result<()> {
        let id = &self.exercise.id;
        ensure!(
            !self.exercise.references()?.is_empty(),
            "{feature} needs a reference solution, and this copy of {id} has none; `harness test {id}` runs its own cases"
        );
        Ok(())
    }

    /// Runs the generator. `args` start with the seed.
    pub fn generate(&self, args: &[String]) -> Result<Input> {
        let build = || {
            self.machine.build_tool(
                self.exercise.generator.as_ref().context("the exercise has no generator")?,
                "generator",
            )
        };
        let build = once(&self.generator, build)?;
        let runner = Runner::tool(
            &self.machine.sandbox,
            build,
            args.iter().map(Into::into).collect(),
            None,
            None,
        );
        let ran = runner.measure(Feed::Stdin(&[]), &Cancel::default())?;
        let fault = || build.crash_in(&ran.stderr).unwrap_or_else(|| run::tool_fault(&ran));
        ensure!(ran.ending == Ending::Exited(0), "the generator {}", fault());
        self.exercise
            .task
            .read_input(&text::decode(&ran.stdout))
            .map_err(|error| anyhow!("the generator's input is not valid: {error}"))
    }

    /// Runs a reference.
    pub fn answer(&self, input: &Input) -> Result<Answer> {
        let (name, build) = once(&self.reference, || self.build_reference())?;
        let runner = Runner::new(&self.machine.sandbox, build, super::limits(self.exercise, build));
        match runner.run(input, &Cancel::default())?.result {
            Ok(Answer::Returned(value)) => self
                .exercise
                .task
                .answer_of(value)
                .map_err(|error| anyhow!("the reference {name} is wrong: {error}")),
            Ok(printed) => Ok(printed),
            Err(failure) => {
                bail!("the reference {name} failed on this input: {}", CaseFailure::Run(failure))
            }
        }
    }

    fn build_reference(&self) -> Result<(String, Build)> {
        let id = &self.exercise.id;
        let mut references = self.exercise.references()?;
        ensure!(
            !references.is_empty(),
            "an answer needs a reference solution, and {id} has none; put one in reference/{id}/, or give each case `expect`"
        );
        references.sort_by_key(|reference| {
            PREFERRED
                .iter()
                .position(|&id| id == reference.program.language.id)
                .unwrap_or(usize::MAX)
        });
        let Some(reference) = references
            .iter()
            .find(|reference| self.machine.toolchain(reference.program.language).is_ok())
        else {
            self.machine
                .toolchain(references[0].program.language)
                .context("no reference is in a language that is installed")?;
            bail!("no reference is in a language that is installed; see `harness doctor`");
        };
        match super::build(
            self.machine,
            self.exercise,
            &reference.program,
            false,
            &Cancel::default(),
        )? {
            Ok(build) => Ok((reference.name.clone(), build)),
            Err(error) => {
                bail!("the reference {} does not compile: {}", reference.name, error.summary)
            }
        }
    }
}

/// Makes something at most once, and remembers a failure too.
fn once<T>(cell: &OnceLock<Result<T, String>>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    cell.get_or_init(|| make().map_err(|error| format!("{error:#}")))
        .as_ref()
        .map_err(|error| anyhow!(error.clone()))
}
