//! Turns `exercise.toml` into an `Exercise`, and makes the checks that parsing alone cannot.

mod case_table;
mod cases;
mod checker;
mod course;
mod doctests;
mod interface;
mod program_case;
mod project;
mod student_tests;
mod test_files;

use std::collections::BTreeMap;

use anyhow::Result;
use harness_base::path::SlashPath;
use harness_languages::Language;
use toml::Spanned;

use super::project::HandIn;
use super::spec::{self, Problem, Spec};
use super::{
    About, Course, Exercise, Folder, Frozen, Generator, Interface, OtherNames, PartList, Template,
    assignment_tables,
};

pub const SPEC: &str = "exercise.toml";

/// What a folder's spec describes: one exercise, or the parts of an assignment.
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
        also_called: spec.also_called.clone(),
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
    Ok(Loaded::Exercise(assemble(id, folder, spec, about).map_err(shown)?.into()))
}

fn assemble(id: String, folder: &Folder, spec: Spec, about: About) -> Result<Exercise, Problem> {
    let interface = interface::load(&spec)?;
    let checker = checker::load(folder, &spec, spec.checker.as_ref(), &interface)?;
    let mut flags = BTreeMap::<_, Vec<_>>::new();
    for (id, words) in &spec.flags {
        flags.insert(language(id)?.id.to_owned(), words.clone());
    }
    if spec.check_bounds == Some(false) {
        flags
            .entry("cpp".to_owned())
            .or_default()
            .push(harness_languages::UNCHECKED_BOUNDS.to_owned());
    }
    let file = file(&spec)?;
    let (course, languages) = match &spec.project {
        Some(table) => (project::load(folder, &spec, table)?, Vec::new()),
        None => {
            project::refuse_keys_of_projects(&spec)?;
            let mut course = course::load(folder, &spec, &interface, &file)?;
            test_files::add_all(&mut course, folder, &spec, &file)?;
            let languages = fit_for_rules(&spec, languages(&spec, &interface, &course)?)?;
            (course, by_compiler(&spec, languages)?)
        }
    };
    let mut exercise = Exercise {
        id,
        folder: folder.clone(),
        file,
        other_names: if spec.require_file_name { OtherNames::Refused } else { OtherNames::Noted },
        languages,
        puzzle: spec.puzzle,
        limits: spec.limits.as_ref().map_or(Ok(spec::Limits::default()), limits)?,
        flags,
        course,
        generator: spec.generator.as_ref().map(|table| generator(folder, table)).transpose()?,
        growing: spec.growing,
        checks_memory: spec.check_memory,
        cases: cases::expand(folder, &spec, &interface, &checker)?,
        interface,
        checker,
        frozen: Frozen::default(),
        stacks_mib: BTreeMap::new(),
        warnings: Vec::new(),
        guesses: Vec::new(),
        package: None,
        about,
    };
    course::give_hidden_data(&spec, &exercise.course, &mut exercise.cases)?;
    student_tests::add(&mut exercise, &spec)?;
    project::check_cases(&spec, &exercise.course, &exercise.cases)?;
    Ok(exercise)
}

fn generator(folder: &Folder, table: &Spanned<spec::Generator>) -> Result<Generator, Problem> {
    match (&table.get_ref().program, &table.get_ref().template) {
        (Some(program), None) => folder.named_program(program).map(Generator::Program),
        (None, Some(template)) => Template::parse(template).map(Generator::Template),
        _ => Err(Problem::at(table, "a generator has either `program` or `template`; give one")),
    }
}

fn language(id: &Spanned<String>) -> Result<&'static Language, Problem> {
    Language::by_id(id.get_ref()).map_err(|error| Problem::at(id, error))
}

/// Returns the languages that the spec lists. If it lists none, returns every language in which the
/// exercise can be solved.
fn languages(
    spec: &Spec,
    interface: &Interface,
    course: &Course,
) -> Result<Vec<&'static Language>, Problem> {
    // Only the `driver` key limits the languages. A driver that was found among the support files
    // does not.
    let obstacle = |language: &Language| {
        let is_asked = |name: &String| {
            Language::of_file(name).is_none_or(|of| of == language) && language.takes(name)
        };
        if course.tests.iter().any(|file| file.framework.about().language != language.id) {
            return Some(format!("the tests are not in {}", language.name));
        }
        if spec.driver.is_some() && course.driver(language).is_none() {
            return Some(format!("there is no driver in {}", language.name));
        }
        if spec.driver.is_none()
            && !course.hand_in.is_empty()
            && !course.hand_in.iter().any(is_asked)
        {
            return Some(format!("`hand_in` names no file in {}", language.name));
        }
        (language.cannot_express)(interface.api()?)
    };
    if spec.languages.is_empty() {
        return Ok(harness_languages::ALL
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

/// Drops the languages in which some rule cannot be judged. Fails instead if the spec lists its
/// languages or names a driver, or if no language would be left.
fn fit_for_rules(
    spec: &Spec,
    mut languages: Vec<&'static Language>,
) -> Result<Vec<&'static Language>, Problem> {
    for table in &spec.rule {
        let rule = spec::RuleTable::rule(table)?;
        if table.get_ref().command.is_some() && spec.languages.is_empty() && languages.len() > 1 {
            let why = "a command may find nothing wrong in a language that it does not read; list those that it checks, as in languages = [\"python\"]";
            return Err(Problem::at(table, why));
        }
        let Some(why) = languages.iter().find_map(|language| rule.obstacle(language)) else {
            continue;
        };
        languages.retain(|language| rule.obstacle(language).is_none());
        if languages.is_empty() || !spec.languages.is_empty() || spec.driver.is_some() {
            return Err(Problem::at(table, format!("{why}; remove this rule, or that language")));
        }
    }
    Ok(languages)
}

/// Replaces each language with its variant for the spec's `compiler`, if it has one.
fn by_compiler(
    spec: &Spec,
    languages: Vec<&'static Language>,
) -> Result<Vec<&'static Language>, Problem> {
    let Some(name) = &spec.compiler else { return Ok(languages) };
    let chosen = || {
        harness_languages::COMPILERS
            .iter()
            .filter(|(known, _)| known == name.get_ref())
            .map(|(_, language)| *language)
    };
    if !chosen().any(|language| languages.contains(&language)) {
        return Err(Problem::at(
            name,
            "`compiler` is gcc or clang, in an exercise that accepts C or C++",
        ));
    }
    Ok(languages
        .into_iter()
        .map(|usual| chosen().find(|own| *own == usual).unwrap_or(usual))
        .collect())
}

/// Returns the name of the student's file without its extension. The default comes from the first
/// file of `hand_in`, or else is `solution`.
fn file(spec: &Spec) -> Result<String, Problem> {
    let asked = spec
        .hand_in
        .iter()
        .find(|name| HandIn::is_literal(name.get_ref()) || spec.project.is_none())
        .and_then(|name| SlashPath::new(name.get_ref()).file_name().split('.').next());
    let usual = asked.unwrap_or("solution");
    Ok(spec.file.as_ref().map_or(Ok(usual), stem)?.to_owned())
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
        (
            "stack_mib",
            limits.stack_mib.unwrap_or(spec::Limits::USUAL_STACK_MIB) as f64,
            1.0,
            1024.0,
        ),
    ];
    match ranges.into_iter().find(|(_, value, least, most)| !(least..=most).contains(&value)) {
        Some((key, value, least, most)) => {
            Err(Problem::at(table, format!("{key} must be from {least} to {most}, not {value}")))
        }
        None => Ok(limits),
    }
}
