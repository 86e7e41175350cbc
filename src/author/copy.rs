//! A copy of an exercise that stands alone. It is made from the loaded exercise rather than by
//! leaving files out, so nothing comes along unless it is named here: not even a comment.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use toml::{Table, Value};

use crate::check::Check;
use crate::compile::Machine;
use crate::exercise::{Answer, Case, Checker, Exercise, Frozen, Input, Mistake, SPEC};
use crate::judge::{Oracle, Trial};
use crate::language::Language;
use crate::{parallel, source, text};

/// A longer input or answer goes in a file of its own, so that the spec stays readable.
const MAX_INLINE_BYTES: usize = 2048;

/// Text by its path in the exercise's folder.
pub type Files = BTreeMap<String, String>;

/// The cases with their answers. Where a reference can be run, it must still agree with them.
pub fn trials(
    machine: &Machine,
    exercise: &Exercise,
    cases: &[Case],
    jobs: usize,
) -> Result<Vec<Trial>> {
    let (oracle, check) = (Oracle::new(machine, exercise), Check::new(machine, exercise, false)?);
    let trials = oracle.trials(cases, jobs)?;
    parallel::try_map(&trials, jobs, |Trial { case, input, expected }| {
        if let Ok(fresh) = oracle.answer(input) {
            ensure!(
                check.compare(case, input, expected, &fresh)?.is_ok(),
                "the reference does not give the answer of case {}; `harness verify {}` says why",
                case.name,
                text::shell_word(&exercise.id)
            );
        }
        Ok(())
    })?;
    Ok(trials)
}

/// The exercise with just these cases, each written out with its answer.
pub fn of(exercise: &Exercise, trials: &[Trial], mistakes: Vec<Mistake>) -> Result<Files> {
    let mut spec: Table = exercise.folder.read(SPEC)?.parse()?;
    let mut files = companions(exercise, &spec)?;

    let groups: BTreeSet<_> = trials.iter().filter_map(|t| t.case.group.as_deref()).collect();
    let groups = groups.into_iter().map(|name| Table::from_iter([("name".into(), name.into())]));
    let mut cases = Vec::new();
    for (trial, number) in trials.iter().zip(1..) {
        let table = case(trial, &format!("cases/{number}"), &mut files);
        cases.push(table.with_context(|| format!("cannot pack case {}", trial.case.name))?);
    }
    spec.retain(|key, _| !["case", "group", "generator"].contains(&key));
    let mut text = toml::to_string(&spec)?;
    for (key, tables) in [("group", groups.collect()), ("case", cases)] {
        if !tables.is_empty() {
            text += &format!("\n{}", Table::from_iter([(key.to_owned(), tables.into())]));
        }
    }
    files.insert(SPEC.to_owned(), text);
    if !mistakes.is_empty() {
        files.insert(Frozen::FILE.to_owned(), Frozen { mistakes, ..Frozen::default() }.text());
    }
    Ok(files)
}

/// The statement, starters, support files and checker.
fn companions(exercise: &Exercise, spec: &Table) -> Result<Files> {
    let starters = exercise.folder.files("starter").into_iter();
    let starters = starters.filter(|name| Language::of_file(name).is_some());
    let support = spec.get("support").and_then(Value::as_array).into_iter().flatten();
    let mut names: Vec<_> = (starters.map(|name| format!("starter/{name}")))
        .chain(support.filter_map(Value::as_str).map(str::to_owned))
        .chain(exercise.folder.has("statement.md").then(|| "statement.md".to_owned()))
        .collect();
    if let Checker::Program { program, .. } = &exercise.checker
        && let Some(main) = spec["checker"]["program"].as_str()
    {
        let beside = |name| Path::new(main).with_file_name(name).to_string_lossy().into_owned();
        names.extend(program.sources.all().map(|file| beside(&file.name)));
    }
    let names = names.iter().filter_map(|name| source::normalise(name));
    names.map(|name| exercise.folder.read(&name).map(|text| (name, text))).collect()
}

/// A `[[case]]` table. A long input or answer is added to `files`, under `stem`.
fn case(Trial { case, input, expected }: &Trial, stem: &str, files: &mut Files) -> Result<Table> {
    let mut table = Table::new();
    let mut set = |key: &str, value: Option<Value>| table.extend(value.map(|v| (key.into(), v)));
    set("name", Some(case.name.as_str().into()));
    set("points", (case.points != 1.0).then(|| case.points.into()));
    set("group", case.group.as_deref().map(Value::from));
    set("hidden", case.hidden.then(|| true.into()));
    set("explanation", case.explanation.as_deref().map(Value::from));

    let as_text = |bytes: &[u8]| String::from_utf8(bytes.to_vec()).context("it is not UTF-8 text");
    let (given, answer) = (as_text(&input.bytes()?)?, as_text(&expected.bytes()?)?);
    let mut filed = |extension: &str, content: &str| {
        // Reading a file changes its line ends, which a string in the spec keeps.
        let suits = content.len() > MAX_INLINE_BYTES && text::decode(content.as_bytes()) == content;
        suits.then(|| {
            files.insert(format!("{stem}.{extension}"), content.to_owned());
            Value::from(format!("{stem}.{extension}"))
        })
    };
    match (filed("in", &given), input) {
        (Some(name), _) => set("stdin_file", Some(name)),
        (None, Input::Args(args)) => set("args", Some(Value::try_from(args)?)),
        (None, Input::Stdin(_)) => set("stdin", Some(given.into())),
    }
    match (filed("ans", &answer), expected) {
        (Some(name), _) => set("expect_file", Some(name)),
        (None, Answer::Returned(value)) => set("expect", Some(Value::try_from(value)?)),
        (None, Answer::Printed(_)) => set("expect", Some(answer.into())),
    }
    Ok(table)
}
