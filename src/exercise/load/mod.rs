//! From `exercise.toml` to an `Exercise`, checking all that the types cannot.

mod case_table;
mod cases;
mod checker;
mod interface;
mod program_case;

use std::collections::BTreeMap;

use anyhow::Result;
use toml::Spanned;

use super::folder::inside;
use super::spec::{self, Problem, Spec};
use super::{About, Exercise, Folder, Frozen, Interface, OtherNames, PartList, assignment_tables};
use crate::language::{self, Language};

pub const SPEC: &str = "exercise.toml";

/// What a folder's spec describes.
pub enum Loaded {
    Exercise(Box<Exercise>),
    Parts(Box<PartList>),
}

pub fn load(id: String, folder: &Folder) -> Result<Loaded> {
    let (text, path) = (folder.read(SPEC)?, folder.path(SPEC).to_string_lossy().into_owned());
    let shown = |problem: Problem| problem.shown_in(&path, &text);
    let spec = Spec::parse(&text).map_err(shown)?;
    let about = About {
        title: spec.title.clone(),
        statement: folder.read_if_present("statement.md")?.unwrap_or_default(),
        approaches: folder.read_if_present("approaches.md")?,
        difficulty: spec.difficulty,
        minutes: spec.minutes,
        topics: spec.topics.clone(),
        constraints: spec.constraints.clone(),
        complexity: spec.complexity.clone(),
        hints: spec.hints.clone(),
        marking: assignment_tables::marking(&spec.rubric, spec.late.as_ref()).map_err(shown)?,
        ..About::default()
    };
    if !spec.part.is_empty() {
        return Ok(Loaded::Parts(
            PartList::new(id, about, &spec.part, &path, &text).map_err(shown)?.into(),
        ));
    }
    let exercise = assemble(id, folder, spec, about).map_err(shown)?;
    Ok(Loaded::Exercise(Exercise { frozen: Frozen::read(folder)?, ..exercise }.into()))
}

fn assemble(id: String, folder: &Folder, spec: Spec, about: About) -> Result<Exercise, Problem> {
    let interface = interface::load(&spec)?;
    let checker = checker::load(folder, &spec, spec.checker.as_ref(), &interface)?;
    let mut flags = BTreeMap::new();
    for (id, words) in &spec.flags {
        flags.insert(language(id)?.id.to_owned(), words.clone());
    }
    let support = |name| folder.source(inside(name)?).map_err(|error| Problem::at(name, error));
    Ok(Exercise {
        id,
        folder: folder.clone(),
        file: spec.file.as_ref().map_or(Ok("solution"), stem)?.to_owned(),
        other_names: if spec.require_file_name { OtherNames::Refused } else { OtherNames::Noted },
        languages: languages(&spec, &interface)?,
        puzzle: spec.puzzle,
        limits: spec.limits.as_ref().map_or(Ok(spec::Limits::default()), limits)?,
        flags,
        support: spec.support.iter().map(support).collect::<Result<_, _>>()?,
        generator: spec
            .generator
            .as_ref()
            .map(|generator| folder.named_program(&generator.program))
            .transpose()?,
        growing: spec.growing,
        cases: cases::expand(folder, &spec, &interface, &checker)?,
        interface,
        checker,
        frozen: Frozen::default(),
        stacks_mib: BTreeMap::new(),
        warnings: Vec::new(),
        package: None,
        about,
    })
}

fn language(id: &Spanned<String>) -> Result<&'static Language, Problem> {
    Language::by_id(id.get_ref()).map_err(|error| Problem::at(id, error))
}

/// Those that the spec lists, or else all that can express the exercise.
fn languages(spec: &Spec, interface: &Interface) -> Result<Vec<&'static Language>, Problem> {
    let obstacle = |language: &Language| (language.cannot_express)(interface.api()?);
    if spec.languages.is_empty() {
        return Ok(language::ALL
            .iter()
            .copied()
            .filter(|language| obstacle(language).is_none())
            .collect());
    }
    let able = |id| {
        let language = language(id)?;
        obstacle(language).map_or(Ok(language), |why| {
            Err(Problem::at(id, format!("{why}; remove it from `languages`")))
        })
    };
    spec.languages.iter().map(able).collect()
}

fn stem(file: &Spanned<String>) -> Result<&str, Problem> {
    let stem = file.get_ref();
    if stem.is_empty() || stem.contains(['/', '\\', '.']) {
        return Err(Problem::at(
            file,
            "`file` is a name with no folder and no extension, such as \"solution\"",
        ));
    }
    Ok(stem)
}

fn limits(table: &Spanned<spec::Limits>) -> Result<spec::Limits, Problem> {
    let limits = *table.get_ref();
    let ranges = [
        ("cpu_seconds", limits.cpu_seconds, 0.01, 3600.0),
        ("memory_mib", limits.memory_mib as f64, 8.0, 65536.0),
        ("output_mib", limits.output_mib as f64, 1.0, 1024.0),
        ("stack_mib", limits.stack_mib as f64, 1.0, 1024.0),
    ];
    match ranges.into_iter().find(|(_, value, least, most)| !(least..=most).contains(&value)) {
        Some((key, value, least, most)) => {
            Err(Problem::at(table, format!("{key} must be from {least} to {most}, not {value}")))
        }
        None => Ok(limits),
    }
}
