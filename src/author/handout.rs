//! Writes the handout, which is the students' copy of an exercise. It has the visible cases, and
//! nothing that reveals the hidden ones.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use harness_base::draft;
use harness_base::parallel;
use harness_sandbox::Cancel;

use super::earlier_copy::{self, MARK};
use super::labelled::{self, LabelledSolution};
use super::written_case::Files;
use super::{assignment_copy, copy, freeze, leaks};
use crate::assignment::Assignment;
use crate::compile::Engine;
use crate::exercise::{Exercise, KnownMistake};
use crate::judge::{Judge, Schedule, Trial};

/// A handout that has been written.
pub struct Handout {
    pub folder: PathBuf,
    /// The names of the files that were written.
    pub written: Vec<String>,
    /// The files that somebody had added to an earlier handout, which were kept.
    pub kept: Vec<PathBuf>,
}

/// What to do if the folder already holds an earlier handout.
#[derive(Clone, Copy, PartialEq)]
pub enum Existing {
    Keep,
    Replace,
}

/// Writes the handout to `out/exercises/<id>`. If that fails, the folder is left as it was.
pub fn write(
    engine: &Engine,
    assignment: &Assignment,
    out: &Path,
    existing: Existing,
    jobs: usize,
) -> Result<Handout> {
    let id = assignment.id();
    let (collection, references) = (out.join("exercises"), out.join("reference"));
    let target = collection.join(id);
    draft::recover(&target);
    ensure!(
        assignment.exercises().all(|exercise| !references.join(&exercise.id).exists()),
        "{} holds the references; give --out a folder for students alone",
        references.display()
    );
    ensure!(
        !target.exists() || existing == Existing::Replace,
        "{} already exists, and was left as it is; refresh it with --update, or give --out another folder",
        target.display()
    );
    ensure!(
        !target.exists() || is_handout(&target),
        "{} was not written by this `pack`, and may be an original; delete it, or give --out another folder",
        target.display()
    );

    let files =
        assignment_copy::files(assignment, |exercise| visible_copy(engine, exercise, jobs))?;
    let mut kept = Vec::new();
    draft::save(&target, |folder| {
        if target.exists() {
            kept = earlier_copy::keep_additions(assignment, &files, &target, folder)?;
        }
        for (name, content) in &files {
            let path = folder.join(name);
            fs::create_dir_all(path.with_file_name(""))?;
            fs::write(path, content)?;
        }
        Ok(fs::write(folder.join(MARK), earlier_copy::mark(&files))?)
    })?;
    Ok(Handout { folder: target, written: files.into_keys().collect(), kept })
}

fn is_handout(folder: &Path) -> bool {
    folder.join(MARK).is_file()
}

fn visible_copy(engine: &Engine, exercise: &Exercise, jobs: usize) -> Result<Files> {
    let id = &exercise.id;
    let visible = exercise.cases.iter().filter(|case| !exercise.course.withholds(case));
    let visible: Vec<_> = visible.cloned().collect();
    if let Some(file) = exercise.course.tests.iter().find(|file| !file.hidden) {
        ensure!(
            !visible.is_empty(),
            "{} holds a hidden test, so it is not handed out, and students would get no case; move its hidden tests to a file of their own",
            file.path
        );
    }
    ensure!(
        !visible.is_empty() || exercise.test_commands().iter().all(|tests| tests.hidden),
        "a command that runs a hidden test is not handed out, so students would get no case; give the hidden tests a [[tests]] table of their own"
    );
    ensure!(
        visible.iter().any(|case| case.rule().is_none() || case.test_goal().is_some()),
        "every case of {id} is hidden; make one visible for students"
    );
    let trials = copy::trials(engine, exercise, &visible, jobs)?;
    let mistakes = if visible.len() == exercise.cases.len() {
        exercise.frozen.mistakes.clone()
    } else {
        mistakes_on(engine, exercise, &trials, jobs)?
    };
    let files = copy::of(exercise, &trials, mistakes)?;
    leaks::refuse(exercise, &files)?;
    Ok(files)
}

/// Returns the known mistakes that can still be recognised from a submission's answers to `trials`,
/// which are only the cases in the handout.
fn mistakes_on(
    engine: &Engine,
    exercise: &Exercise,
    trials: &[Trial],
    jobs: usize,
) -> Result<Vec<KnownMistake>> {
    let trials = &trials[..trials.partition_point(|trial| trial.case.test_goal().is_none())];
    let mut wrong = labelled::wrong(exercise)?;
    wrong.retain(|solution| {
        freeze::known_mistakes(&exercise.frozen, solution).next().is_some()
            && solution.require_toolchain(engine).is_ok()
    });
    if wrong.is_empty() {
        return Ok(Vec::new());
    }
    let judge = Judge::new(engine, exercise, false)?;
    let schedule = Schedule { trials, jobs: 1, cancel: &Cancel::default() };
    let found = parallel::try_map(&wrong, jobs, |solution: &LabelledSolution| {
        let outcome = judge.judge(&solution.submission, &schedule, |_| {});
        outcome.map(|outcome| freeze::mistake(solution, trials, &outcome))
    })?;
    let found: Vec<_> = found.into_iter().flatten().collect();
    let is_distinctive = |mistake: &&KnownMistake| {
        found.iter().all(|other| other.outputs != mistake.outputs || other.advice == mistake.advice)
    };
    Ok(found.iter().filter(is_distinctive).cloned().collect())
}
