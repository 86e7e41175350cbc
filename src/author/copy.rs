//! Makes a self-contained copy of an exercise. The copy is written from the loaded exercise, and
//! not by copying the folder and leaving files out. So nothing gets into it unless this code adds
//! it, not even a comment from the spec.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use harness_base::parallel;
use harness_base::path::SlashPath;
use harness_base::text;
use toml::{Table, Value};

use super::written_case::{self, Files};
use crate::check::Check;
use crate::compile::Engine;
use crate::exercise::{Case, Exercise, Frozen, KnownMistake, SPEC, TestFile, Trial};
use crate::judge::{Judge, Oracle};

/// Returns the cases with their answers. Fails if a reference can be run here and disagrees with an
/// answer.
pub fn trials(
    engine: &Engine,
    exercise: &Exercise,
    cases: &[Case],
    jobs: usize,
) -> Result<Vec<Trial>> {
    let (oracle, check) =
        (Oracle::for_author(engine, exercise), Check::new(engine, exercise, false)?);
    let trials = oracle.trials(cases, jobs)?;
    parallel::try_map(&trials, jobs, |trial @ Trial { case, input, .. }| {
        if case.is_plain()
            && exercise.project().is_none()
            && let Ok(fresh) = oracle.observe(case, input)
        {
            ensure!(
                check.ruling_for(trial, &fresh)?.0.difference.is_none(),
                "the reference does not give the answer of case {}; `harness verify {}` says why",
                case.name,
                text::shell_word(&exercise.id)
            );
        }
        Ok(())
    })?;
    Judge::new(engine, exercise, false)?.require_sound_references(&trials)?;
    Ok(trials)
}

/// Returns the files of a copy that has only these cases, each written out with its answer.
pub fn of(exercise: &Exercise, trials: &[Trial], mistakes: Vec<KnownMistake>) -> Result<Files> {
    let mut spec: Table = exercise.folder.read(SPEC)?.parse()?;
    let is_run = |file: &&TestFile| {
        trials
            .iter()
            .any(|trial| trial.case.test().is_some_and(|test| test.file == file.source.name))
    };
    let tests: Vec<_> = exercise.course.tests.iter().filter(is_run).collect();
    let mut files = companions(exercise, trials, &tests)?;
    // The course's copy of a student's file may be a solution, so only its examples are written.
    for file in tests.iter().filter(|file| file.is_only_examples()) {
        let path = SlashPath::new(&file.path).normalised().unwrap_or_default();
        if path.ends_with(".py") && !path.starts_with("starter/") {
            files.insert(path, file.source.text.clone().into());
        }
    }
    if trials.iter().any(|trial| trial.case.hidden) {
        for path in &exercise.course.hidden.paths {
            files.insert(path.clone(), exercise.folder.data(path)?.bytes()?.into_owned());
        }
    } else {
        spec.remove("hidden_support");
    }
    let commands: BTreeSet<_> =
        trials.iter().filter_map(|trial| Some(trial.case.command_test()?.command)).collect();
    if let Some(Value::Array(tables)) = spec.get_mut("tests") {
        let mut indices = 0..;
        tables.retain(|table| {
            let path = table.get("file").and_then(Value::as_str);
            indices.next().is_some_and(|index| commands.contains(&index))
                || tests.iter().any(|file| path == Some(&file.path))
        });
    }
    mark_what_raises(exercise, &mut spec);
    super::student_tests::pack(exercise, trials, &mut spec, &mut files)?;
    // A rule may have narrowed the accepted languages. If the rule is hidden, the copy may lack it,
    // so the copy's spec lists the languages explicitly.
    if exercise.rules().next().is_some() && exercise.project().is_none() {
        let ids: Vec<_> = exercise.languages.iter().map(|language| language.id).collect();
        spec.insert("languages".to_owned(), ids.into());
    }

    let groups: BTreeSet<_> = trials.iter().filter_map(|t| t.case.group.as_deref()).collect();
    let groups = groups.into_iter().map(|name| Table::from_iter([("name".into(), name.into())]));
    let rules = trials.iter().filter_map(|trial| written_case::rule_table(&trial.case));
    let mut cases = Vec::new();
    for (trial, number) in trials.iter().filter(|trial| trial.case.is_plain()).zip(1..) {
        let table = written_case::table(exercise, trial, &format!("cases/{number}"), &mut files);
        cases.push(table.with_context(|| format!("cannot pack case {}", trial.case.name))?);
    }
    spec.retain(|key, _| !["case", "rule", "group", "generator"].contains(&key));
    let mut text = toml::to_string(&spec)?;
    for (key, tables) in [("group", groups.collect()), ("case", cases), ("rule", rules.collect())] {
        if !tables.is_empty() {
            text += &format!("\n{}", Table::from_iter([(key.to_owned(), tables.into())]));
        }
    }
    files.insert(SPEC.to_owned(), text.into());
    let commands = commands.iter().map(|index| &exercise.test_commands()[*index]);
    let frozen =
        Frozen { mistakes, tests: exercise.listings(tests, commands)?, ..Frozen::default() };
    if frozen != Frozen::default() {
        files.insert(Frozen::FILE.to_owned(), frozen.text().into());
    }
    Ok(files)
}

/// Returns the statement, the starters, the support files, the test files and the checker programs.
fn companions(exercise: &Exercise, trials: &[Trial], tests: &[&TestFile]) -> Result<Files> {
    // A project's files are copied byte for byte.
    let mut of_project = Files::new();
    if let Some(project) = exercise.project() {
        let starter = project.starter.iter().map(|(name, data)| (format!("starter/{name}"), data));
        let support = exercise.course.assets.iter().map(|(name, data)| (name.clone(), data));
        for (name, data) in starter.chain(support) {
            of_project.insert(name, data.bytes()?.into_owned());
        }
    }
    let mut names = exercise.course.paths.clone();
    names.extend(tests.iter().map(|file| file.path.clone()));
    for language in &exercise.languages {
        names.extend(
            exercise.own_starters(language)?.iter().map(|file| format!("starter/{}", file.name)),
        );
    }
    if exercise.folder.has("statement.md") {
        names.push("statement.md".to_owned());
    }
    let checkers = trials.iter().map(|trial| &trial.case.checker).chain([&exercise.checker]);
    for checker in checkers.filter_map(|checker| checker.program()) {
        let beside =
            |name| Path::new(&checker.path).with_file_name(name).to_string_lossy().into_owned();
        names.extend(checker.program.sources().all().map(|file| beside(&file.name)));
    }
    let names: BTreeSet<_> =
        names.iter().filter_map(|name| SlashPath::new(name).normalised()).collect();
    let content =
        |name: &str| match exercise.course.assets.keys().any(|asset| name.ends_with(asset)) {
            true => Ok(exercise.folder.data(name)?.bytes()?.into_owned()),
            false => exercise.folder.read(name).map(String::into_bytes),
        };
    let mut files = of_project;
    for name in names {
        if !files.contains_key(&name) {
            files.insert(name.clone(), content(&name)?);
        }
    }
    Ok(files)
}

/// Writes `raises = true` on each function that may raise an error. The original spec may only
/// imply this, through a case that the copy leaves out. Stating it keeps the copy's starters the
/// same as the original's.
fn mark_what_raises(exercise: &Exercise, spec: &mut Table) {
    let mut raises =
        exercise.api().into_iter().flat_map(|api| &api.entries).map(|entry| entry.raises);
    let mut mark = |table: &mut Value| {
        if let (Some(true), Some(table)) = (raises.next(), table.as_table_mut()) {
            table.insert("raises".to_owned(), true.into());
        }
    };
    let listed = match spec.get_mut("class") {
        Some(class) => {
            mark(class);
            class.get_mut("method")
        }
        None => spec.get_mut("function"),
    };
    match listed {
        Some(Value::Array(tables)) => tables.iter_mut().for_each(mark),
        sole => sole.into_iter().for_each(mark),
    }
}
