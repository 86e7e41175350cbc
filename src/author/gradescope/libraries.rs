//! Lists the Python libraries that an exercise's own code imports, which `setup.sh` must install.

use std::collections::BTreeSet;
use std::fs;

use anyhow::{Context, Result, ensure};
use harness_base::path::SlashPath;
use harness_base::source::SourceFile;
use harness_base::text;
use harness_languages::Language;

use crate::assignment::Assignment;
use crate::compile::Engine;
use crate::exercise::Exercise;

/// Returns a line for each library, with its module and then the package and version that provide
/// it on this machine.
pub fn list(engine: &Engine, assignment: &Assignment) -> Result<String> {
    let mut lines = BTreeSet::new();
    for exercise in assignment.exercises() {
        lines.extend(of_exercise(engine, exercise)?.lines().map(|line| format!("{line}\n")));
    }
    Ok(lines.into_iter().collect())
}

fn of_exercise(engine: &Engine, exercise: &Exercise) -> Result<String> {
    let python = Language::by_id("python")?;
    // The references count too, because students will import what a reference imports.
    let (references, checkers) = (exercise.references()?, exercise.checker_programs());
    let programs = references.iter().map(|solution| &solution.program.sources);
    let programs = programs.chain(checkers.iter().map(|checker| checker.program.sources()));
    let files: Vec<&SourceFile> = (exercise.course.code())
        .chain(programs.flat_map(|sources| sources.all()))
        .filter(|file| python.takes(&file.name))
        .collect();
    if !files.iter().any(|file| file.text.contains("import")) {
        return Ok(String::new());
    }
    let toolchain = engine.toolchain(python)?;
    let folder = tempfile::tempdir().context("cannot make a temporary folder; check TMPDIR")?;
    let (script, sources) = (folder.path().join("imports.py"), folder.path().join("sources"));
    fs::write(&script, include_str!("imports.py"))?;
    fs::create_dir(&sources)?;
    for (number, file) in files.iter().enumerate() {
        fs::write(sources.join(number.to_string()), &file.text)?;
    }
    let own_names = (files.iter().map(|file| &file.name))
        .chain(&exercise.course.hand_in)
        .chain([&exercise.file]);
    let own_modules =
        own_names.flat_map(|name| SlashPath::new(name.trim_end_matches(".py")).parts());
    // The script only parses the files. It sees the packages that a submission's run sees.
    let command = (toolchain.command())
        .env("PYTHONPATH", &toolchain.facts.python.package_path)
        .args([script, sources])
        .args(own_modules);
    let answer = harness_sandbox::ask_trusted(&command)?;
    ensure!(
        answer.status.success(),
        "cannot list the Python libraries that {} needs: {}",
        exercise.id,
        text::from_output(&answer.stderr).lines().last().unwrap_or_default()
    );
    Ok(text::from_output(&answer.stdout))
}
