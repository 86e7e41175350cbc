//! The solutions that `verify` judges, each labelled with the outcome that it must get.

use anyhow::{Context, Result};
use harness_languages::Program;

use crate::exercise::{Exercise, Solution};
use crate::outcome::{Outcome, Verdict};
use crate::submission::Submission;

/// The verdicts that a wrong solution can declare.
const DECLARABLE: [Verdict; 8] = [
    Verdict::WrongAnswer,
    Verdict::WrongFormat,
    Verdict::TimeLimit,
    Verdict::MemoryLimit,
    Verdict::OutputLimit,
    Verdict::RuntimeError,
    Verdict::CompileError,
    Verdict::BrokenRule,
];

pub struct LabelledSolution {
    pub solution: Solution,
    pub expectation: RequiredOutcome,
}

#[derive(Clone, PartialEq)]
pub enum RequiredOutcome {
    Pass,
    Verdict(Verdict),
    /// The solution must build, and then fail in any way.
    Failure,
    /// The solution must either fail or not build.
    NoPass,
}

impl RequiredOutcome {
    /// Returns the requirement in words if the outcome does not meet it, and otherwise `None`.
    pub fn unmet(&self, outcome: &Outcome) -> Option<String> {
        match (self, outcome.verdict()) {
            (Self::Pass, Verdict::Pass) => None,
            (Self::Pass, _) => Some("must pass".to_owned()),
            (Self::Verdict(wanted), got) => {
                (*wanted != got).then(|| format!("must get {}", wanted.id()))
            }
            (Self::Failure, Verdict::Pass | Verdict::CompileError | Verdict::Error) => {
                Some("must build and then fail".to_owned())
            }
            (Self::NoPass, Verdict::Pass | Verdict::Error) => Some("must fail".to_owned()),
            (Self::Failure | Self::NoPass, _) => None,
        }
    }
}

/// Makes a submission from a solution. It gets the file name that the exercise asks for, since the
/// solution's own name may differ.
pub fn submitted(exercise: &Exercise, Solution { program, .. }: &Solution) -> Submission {
    Submission { name: program.language.file_name(&exercise.file), ..program.clone().into() }
}

/// Returns the references, the wrong solutions and the starters.
pub fn all(exercise: &Exercise) -> Result<Vec<LabelledSolution>> {
    let references = exercise.references()?.into_iter();
    let mut solutions: Vec<_> = references
        .map(|solution| LabelledSolution { solution, expectation: RequiredOutcome::Pass })
        .collect();
    solutions.extend(wrong(exercise)?);
    for &language in &exercise.languages {
        let sources = exercise.starters(language)?;
        let (name, program) =
            (format!("starter/{}", sources.main.name), Program { language, sources });
        // A starter may not even build with the course's driver, which can use code that the
        // starter lacks.
        let is_driven = exercise.course.drives(language);
        solutions.push(LabelledSolution {
            solution: Solution { name, program },
            expectation: if is_driven { RequiredOutcome::NoPass } else { RequiredOutcome::Failure },
        });
    }
    Ok(solutions)
}

fn wrong(exercise: &Exercise) -> Result<Vec<LabelledSolution>> {
    let labelled = |solution: Solution| {
        let Some(word) = solution.declared("verdict") else {
            return Ok(LabelledSolution { solution, expectation: RequiredOutcome::Failure });
        };
        let id = word.to_lowercase().replace([' ', '_'], "-");
        let verdict = DECLARABLE.into_iter().find(|verdict| verdict.id() == id);
        let verdict = verdict.with_context(|| {
            let ids = DECLARABLE.map(Verdict::id).join(", ");
            format!("{} declares the verdict `{word}`; use one of {ids}", solution.name)
        })?;
        Ok(LabelledSolution { solution, expectation: RequiredOutcome::Verdict(verdict) })
    };
    exercise.wrong_solutions()?.into_iter().map(labelled).collect()
}
