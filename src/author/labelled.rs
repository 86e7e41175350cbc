//! The solutions that `verify` judges, each labelled with the outcome that it must get.

use anyhow::{Context, Result};
use harness_languages::Program;

use crate::compile::Engine;
use crate::exercise::project::Tree;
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
    pub name: String,
    pub submission: Submission,
    /// The advice that a wrong solution declares.
    pub advice: Option<String>,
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

impl LabelledSolution {
    fn of(exercise: &Exercise, solution: &Solution, expectation: RequiredOutcome) -> Self {
        Self {
            name: solution.name.clone(),
            submission: submitted(exercise, solution),
            advice: solution.declared("advice").map(str::to_owned),
            expectation,
        }
    }

    fn of_project(name: &str, files: Tree, expectation: RequiredOutcome) -> Self {
        let submission = Submission::of_project(name, files);
        Self { name: name.to_owned(), submission, advice: None, expectation }
    }

    /// Fails if the solution's language is not installed.
    pub fn require_toolchain(&self, engine: &Engine) -> Result<()> {
        self.submission.language().map_or(Ok(()), |language| engine.toolchain(language).map(drop))
    }
}

/// Returns the references, the wrong solutions and the starters.
pub fn all(exercise: &Exercise) -> Result<Vec<LabelledSolution>> {
    let mut solutions = Vec::new();
    for solution in exercise.references()? {
        solutions.push(LabelledSolution::of(exercise, &solution, RequiredOutcome::Pass));
    }
    if let Some(files) = exercise.project_reference()? {
        solutions.push(LabelledSolution::of_project("reference", files, RequiredOutcome::Pass));
    }
    solutions.extend(wrong(exercise)?);
    for &language in &exercise.languages {
        let sources = exercise.starters(language)?;
        let (name, program) =
            (format!("starter/{}", sources.main.name), Program { language, sources });
        // A starter may not even build with the course's driver, which can use code that the
        // starter lacks.
        let is_driven = exercise.course.drives(language);
        let expectation =
            if is_driven { RequiredOutcome::NoPass } else { RequiredOutcome::Failure };
        solutions.push(LabelledSolution::of(exercise, &Solution { name, program }, expectation));
    }
    if let Some(project) = exercise.project().filter(|project| !project.starter.is_empty()) {
        let files = project.handed_in(project.starter.clone())?;
        solutions.push(LabelledSolution::of_project("starter", files, RequiredOutcome::NoPass));
    }
    Ok(solutions)
}

pub fn wrong(exercise: &Exercise) -> Result<Vec<LabelledSolution>> {
    let mut solutions = Vec::new();
    for solution in exercise.wrong_solutions()? {
        let expectation = declared_outcome(&solution.name, solution.declared("verdict"))?;
        solutions.push(LabelledSolution::of(exercise, &solution, expectation));
    }
    for solution in exercise.project_mistakes()? {
        let expectation =
            declared_outcome(&solution.name, solution.declared("verdict").as_deref())?;
        let advice = solution.declared("advice");
        let labelled = LabelledSolution::of_project(&solution.name, solution.files, expectation);
        solutions.push(LabelledSolution { advice, ..labelled });
    }
    Ok(solutions)
}

/// Returns the outcome that a wrong solution must get. `word` is the verdict that it declares.
fn declared_outcome(name: &str, word: Option<&str>) -> Result<RequiredOutcome> {
    let Some(word) = word else { return Ok(RequiredOutcome::Failure) };
    let id = word.to_lowercase().replace([' ', '_'], "-");
    let verdict = DECLARABLE.into_iter().find(|verdict| verdict.id() == id);
    let verdict = verdict.with_context(|| {
        let ids = DECLARABLE.map(Verdict::id).join(", ");
        format!("{name} declares the verdict `{word}`; use one of {ids}")
    })?;
    Ok(RequiredOutcome::Verdict(verdict))
}
