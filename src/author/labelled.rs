//! The solutions that prove an exercise, each with what it must get.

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
    pub expectation: Expectation,
}

#[derive(Clone, PartialEq)]
pub enum Expectation {
    Pass,
    Verdict(Verdict),
    /// It builds, and fails in any way.
    Failure,
    /// It fails, or does not build.
    NoPass,
}

impl Expectation {
    /// What was wanted instead, if the outcome falls short.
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

/// The solution under the file name that the exercise asks for, which its own need not be.
pub fn submitted(exercise: &Exercise, Solution { program, .. }: &Solution) -> Submission {
    Submission { name: program.language.file_name(&exercise.file), ..program.clone().into() }
}

/// The references, the wrong solutions and the starters.
pub fn all(exercise: &Exercise) -> Result<Vec<LabelledSolution>> {
    let references = exercise.references()?.into_iter();
    let mut solutions: Vec<_> = references
        .map(|solution| LabelledSolution { solution, expectation: Expectation::Pass })
        .collect();
    solutions.extend(wrong(exercise)?);
    for &language in &exercise.languages {
        let sources = exercise.starters(language)?;
        let (name, program) =
            (format!("starter/{}", sources.main.name), Program { language, sources });
        // A driver may need more than a starter has, even to build.
        let is_driven = exercise.course.drives(language);
        solutions.push(LabelledSolution {
            solution: Solution { name, program },
            expectation: if is_driven { Expectation::NoPass } else { Expectation::Failure },
        });
    }
    Ok(solutions)
}

fn wrong(exercise: &Exercise) -> Result<Vec<LabelledSolution>> {
    let labelled = |solution: Solution| {
        let Some(word) = solution.declared("verdict") else {
            return Ok(LabelledSolution { solution, expectation: Expectation::Failure });
        };
        let id = word.to_lowercase().replace([' ', '_'], "-");
        let verdict = DECLARABLE.into_iter().find(|verdict| verdict.id() == id);
        let verdict = verdict.with_context(|| {
            let ids = DECLARABLE.map(Verdict::id).join(", ");
            format!("{} declares the verdict `{word}`; use one of {ids}", solution.name)
        })?;
        Ok(LabelledSolution { solution, expectation: Expectation::Verdict(verdict) })
    };
    exercise.wrong_solutions()?.into_iter().map(labelled).collect()
}
