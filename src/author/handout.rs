//! The students' copy: the visible cases, and nothing that leads to the hidden ones.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::written_case::Files;
use super::{copy, freeze, whole};
use crate::assignment::Assignment;
use crate::compile::Machine;
use crate::draft;
use crate::exercise::{Exercise, Mistake, Solution};
use crate::judge::{Judge, Schedule, Trial};
use crate::parallel;
use crate::sandbox::Cancel;
use crate::source::SourceFile;

/// Only a folder that holds this is ever replaced.
const MARK: &str = ".handout";

/// What to do about an earlier copy.
#[derive(Clone, Copy, PartialEq)]
pub enum Existing {
    Keep,
    Replace,
}

/// Writes `out/exercises/<id>`, whole or not at all, and returns that path.
pub fn write(
    machine: &Machine,
    assignment: &Assignment,
    out: &Path,
    existing: Existing,
    jobs: usize,
) -> Result<PathBuf> {
    let id = assignment.id();
    let (shelf, references) = (out.join("exercises"), out.join("reference"));
    let target = shelf.join(id);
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

    let files = whole::files(assignment, |exercise| visible_copy(machine, exercise, jobs))?;
    draft::save(&target, |folder| {
        for (name, content) in &files {
            let path = folder.join(name);
            fs::create_dir_all(path.with_file_name(""))?;
            fs::write(path, content)?;
        }
        Ok(fs::write(folder.join(MARK), "`harness pack --update` replaces this folder whole.\n")?)
    })?;
    Ok(target)
}

fn is_handout(folder: &Path) -> bool {
    folder.join(MARK).is_file()
}

fn visible_copy(machine: &Machine, exercise: &Exercise, jobs: usize) -> Result<Files> {
    let id = &exercise.id;
    let visible: Vec<_> = exercise.cases.iter().filter(|case| !case.hidden).cloned().collect();
    ensure!(
        visible.iter().any(|case| case.rule().is_none()),
        "every case of {id} is hidden; make one visible for students"
    );
    let trials = copy::trials(machine, exercise, &visible, jobs)?;
    let mistakes = if visible.len() == exercise.cases.len() {
        exercise.frozen.mistakes.clone()
    } else {
        mistakes_on(machine, exercise, &trials, jobs)?
    };
    let files = copy::of(exercise, &trials, mistakes)?;
    refuse_secrets(exercise, &files)?;
    Ok(files)
}

/// The frozen mistakes that these trials alone still tell apart.
fn mistakes_on(
    machine: &Machine,
    exercise: &Exercise,
    trials: &[Trial],
    jobs: usize,
) -> Result<Vec<Mistake>> {
    let mut wrong = exercise.wrong_solutions()?;
    wrong.retain(|solution| {
        freeze::known_mistakes(&exercise.frozen, solution).next().is_some()
            && machine.toolchain(solution.program.language).is_ok()
    });
    if wrong.is_empty() {
        return Ok(Vec::new());
    }
    let judge = Judge::new(machine, exercise, false)?;
    let schedule = Schedule { trials, jobs: 1, cancel: &Cancel::default() };
    let found = parallel::try_map(&wrong, jobs, |solution: &Solution| {
        let outcome =
            judge.judge(&super::labelled::submitted(exercise, solution), &schedule, |_| {});
        outcome.map(|outcome| freeze::mistake(solution, trials, &outcome))
    })?;
    let found: Vec<_> = found.into_iter().flatten().collect();
    let is_distinctive = |mistake: &&Mistake| {
        found.iter().all(|other| other.outputs != mistake.outputs || other.advice == mistake.advice)
    };
    Ok(found.iter().filter(is_distinctive).cloned().collect())
}

/// A checker may import a reference or the generator, and a starter may be a copy of one.
fn refuse_secrets(exercise: &Exercise, files: &Files) -> Result<()> {
    let references = exercise.references()?;
    let secrets = (references.iter().map(|solution| (&solution.program, "a reference")))
        .chain(exercise.generator_program().map(|program| (program, "the generator")));
    for (program, what) in secrets {
        let copy_of =
            |file: &SourceFile| files.iter().find(|(_, text)| **text == file.text.as_bytes());
        // One file of several may well be given complete.
        let is_whole = exercise.course.hand_in.is_empty()
            || program.sources.all().all(|file| copy_of(file).is_some());
        if let Some((name, _)) = copy_of(&program.sources.main).filter(|_| is_whole) {
            bail!("students would get {name}, which is {what}; make the exercise work without it");
        }
    }
    Ok(())
}
