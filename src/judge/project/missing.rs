//! Recognises a command's complaint that software is not installed. If the course's own commands or
//! files call for that software, the failure is not the student's.

use std::sync::LazyLock;

use harness_languages::{Language, libraries};
use regex::Regex;

use crate::compile::project::tools;
use crate::exercise::Exercise;
use crate::exercise::project::text_files;

#[derive(Clone, Copy)]
enum Kind {
    Program,
    /// A module that `python -m` was to run.
    PythonTool,
    /// A library of the language with this id. Only a well-known one counts, since the course's
    /// tests also import what the student has to write.
    Library(&'static str),
}

/// Each pattern captures the name of what is missing.
const COMPLAINTS: [(Kind, &str); 6] = [
    // These are the words of dash and bash, and then those of make and env.
    (Kind::Program, r": ([\w.+-]+): (?:command )?not found$"),
    (
        Kind::Program,
        r"^(?:make(?:\[\d+\])?|\S*env): \W?([\w.+-]+)\W?: (?:No such file or directory|Command not found)$",
    ),
    (Kind::PythonTool, r": No module named ([\w.]+)$"),
    (Kind::Library("python"), r"No module named '([\w.]+)'"),
    (Kind::Library("javascript"), r"Cannot find (?:module|package) '([^'\s]+)'"),
    (Kind::Library("cpp"), r"fatal error: '?([\w/.+-]+)(?:: No such file|' file not found)"),
];
/// Only this many complaints of each kind are looked into, since each needs a search of the course.
const MOST_COMPLAINTS: usize = 10;

/// Says what must be installed, if the output shows that the course lacks something here.
pub(super) fn missing_software(exercise: &Exercise, output: &str) -> Option<String> {
    static PATTERNS: LazyLock<[(Kind, Regex); 6]> = LazyLock::new(|| {
        let compiled = |source| Regex::new(&format!("(?m){source}")).expect("the pattern is valid");
        COMPLAINTS.map(|(kind, source)| (kind, compiled(source)))
    });
    if output.is_empty() {
        return None;
    }
    let mut texts = None;
    for (kind, pattern) in PATTERNS.iter() {
        for (_, [name]) in
            pattern.captures_iter(output).take(MOST_COMPLAINTS).map(|it| it.extract())
        {
            let texts = texts.get_or_insert_with(|| course_texts(exercise));
            if let Some(advice) = advice(exercise, texts, *kind, name) {
                return Some(advice);
            }
        }
    }
    None
}

/// Returns the text of the course's commands and files.
fn course_texts(exercise: &Exercise) -> Vec<String> {
    let commands = exercise.project_commands().into_iter().chain(exercise.rule_commands());
    let files = text_files(&exercise.course.assets).into_iter().map(|file| file.text);
    commands.map(ToString::to_string).chain(files).collect()
}

fn advice(exercise: &Exercise, texts: &[String], kind: Kind, name: &str) -> Option<String> {
    let mut words =
        texts.iter().flat_map(|it| it.split(|c: char| !c.is_alphanumeric() && !"_.+-".contains(c)));
    let is_called_for = match kind {
        Kind::Program | Kind::PythonTool => words.any(|word| word == name),
        Kind::Library(_) => texts.iter().any(|text| text.contains(name)),
    };
    if !is_called_for {
        return None;
    }
    let needed = match kind {
        Kind::Program => return advice_on_program(exercise, name),
        _ if is_for_student_to_write(exercise, name) => return None,
        Kind::PythonTool => format!("the Python module `{name}`"),
        Kind::Library(language) => {
            let library = libraries::well_known(Language::by_id(language).ok()?, name)?;
            format!("the library `{}`", library.name)
        }
    };
    Some(format!("the exercise needs {needed}; install it, and try again"))
}

fn advice_on_program(exercise: &Exercise, name: &str) -> Option<String> {
    if let Err(error) = tools::require(name) {
        return Some(error.to_string());
    }
    // A tool that is installed and named was on `PATH`, unless the student's code changed that.
    if exercise.project().is_some_and(|project| project.tools.iter().any(|tool| tool == name)) {
        return None;
    }
    Some(format!("the exercise runs `{name}` without naming it; add it to `tools`"))
}

fn is_for_student_to_write(exercise: &Exercise, module: &str) -> bool {
    let Some(project) = exercise.project() else { return true };
    let top = module.split(['.', '/']).next().unwrap_or(module);
    let mut own = project.starter.keys().chain(&project.hand_in.patterns);
    own.any(|path| path.split(['/', '.']).any(|part| part == top))
}
