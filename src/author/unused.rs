//! Finds the files of an exercise that nothing uses.

use std::collections::BTreeSet;

use anyhow::Result;
use harness_base::path::SlashPath;
use harness_base::source::Sources;
use toml::Value;

use crate::exercise::{Exercise, Frozen, SPEC};

const ALWAYS_USED: [&str; 4] = [SPEC, Frozen::FILE, "statement.md", "approaches.md"];
/// A file whose name starts with one of these is meant for people, and is never reported.
const PAPERWORK: [&str; 3] = ["readme", "license", "licence"];
const MAX_NAMED: usize = 10;

/// Returns a sentence for each unused file.
pub fn all(exercise: &Exercise) -> Result<Vec<String>> {
    let spec = Value::Table(exercise.folder.read(SPEC)?.parse()?);
    let named: BTreeSet<_> =
        strings(&spec).into_iter().filter_map(|path| SlashPath::new(path).normalised()).collect();
    let mut used: BTreeSet<_> =
        ALWAYS_USED.map(str::to_owned).into_iter().chain(exercise.course.paths.clone()).collect();
    used.extend(exercise.course.hidden.paths.clone());
    let generator = spec
        .get("generator")
        .and_then(|table| table.get("program")?.as_str())
        .zip(exercise.generator_program().map(|program| &program.sources));
    let checkers = exercise
        .checker_programs()
        .into_iter()
        .map(|own| (own.path.as_str(), own.program.sources()));
    used.extend(
        generator.into_iter().chain(checkers).flat_map(|(path, sources)| files_of(path, sources)),
    );
    for language in &exercise.languages {
        used.extend(
            exercise.own_starters(language)?.iter().map(|file| format!("starter/{}", file.name)),
        );
    }
    let starter = exercise.project().into_iter().flat_map(|project| project.starter.keys());
    used.extend(starter.map(|name| format!("starter/{name}")));
    let is_used = |name: &&String| {
        let path = SlashPath::new(name);
        let (folder, file) = (path.folder().as_str(), path.file_name());
        let is_case = named.contains(folder)
            && ["in", "ans", "out"].contains(&SlashPath::new(file).extension().as_str());
        let is_for_people = PAPERWORK.iter().any(|start| file.to_lowercase().starts_with(start))
            || exercise.about.statement.contains(name.as_str());
        used.contains(*name)
            || named.contains(*name)
            || name.starts_with("reference/")
            || is_case
            || is_for_people
    };
    let all = exercise.folder.neighbours("");
    let unused = all.names().iter().filter(|name| !is_used(name));
    let mut found: Vec<_> =
        unused.map(|name| format!("nothing uses {name}; {}", advice(name))).collect();
    let foreign = exercise
        .course
        .code()
        .filter(|file| harness_languages::is_code(&file.name))
        .filter(|file| !exercise.languages.iter().any(|language| language.takes(&file.name)));
    found.extend(foreign.map(|file| {
        format!(
            "{} is in none of the exercise's languages; remove it, or add its language",
            file.name
        )
    }));
    if found.len() > MAX_NAMED {
        let more = found.drain(MAX_NAMED..).count();
        found.push(format!("and {more} more"));
    }
    Ok(found)
}

fn advice(name: &str) -> &'static str {
    if name.starts_with("starter/") {
        "a starter is a source file or header of an accepted language that the course does not supply"
    } else {
        "name it in `support` or a case, or remove it"
    }
}

fn files_of(main: &str, sources: &Sources) -> Vec<String> {
    let beside = |name: &str| SlashPath::new(main).folder().resolve(name);
    sources
        .others
        .iter()
        .filter_map(|file| beside(&file.name))
        .chain(beside(SlashPath::new(main).file_name()))
        .collect()
}

/// Returns every string in a TOML value, at any depth.
pub fn strings(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter().flat_map(strings).collect(),
        Value::Table(table) => table.values().flat_map(strings).collect(),
        _ => Vec::new(),
    }
}
