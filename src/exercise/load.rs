//! From `exercise.toml` to an `Exercise`, checking all that the types cannot.

use std::collections::BTreeMap;

use anyhow::Result;
use toml::Spanned;

use super::spec::{self, CheckerKind, Problem, Spec};
use super::{About, Checker, Exercise, Folder, Frozen, Task, cases};
use crate::language::{self, Language, Program};
use crate::value::{Param, Type};
use crate::{queens, source};

pub const SPEC: &str = "exercise.toml";

pub fn load(id: String, folder: &Folder) -> Result<Exercise> {
    let text = folder.read(SPEC)?;
    let build = || assemble(id, folder, Spec::parse(&text)?);
    let mut exercise =
        build().map_err(|problem| problem.shown_in(&folder.path(SPEC).to_string_lossy(), &text))?;
    exercise.about.statement = folder.read_if_present("statement.md")?.unwrap_or_default();
    exercise.about.approaches = folder.read_if_present("approaches.md")?;
    exercise.frozen = Frozen::read(folder)?;
    Ok(exercise)
}

fn assemble(id: String, folder: &Folder, spec: Spec) -> Result<Exercise, Problem> {
    let task = task(&spec)?;
    let language = |id: &Spanned<String>| {
        Language::by_id(id.get_ref()).map_err(|error| Problem::at(id, error))
    };
    let mut languages = spec.languages.iter().map(language).collect::<Result<Vec<_>, _>>()?;
    if languages.is_empty() {
        languages = language::ALL.to_vec();
    }
    let mut flags = BTreeMap::new();
    for (id, words) in &spec.flags {
        flags.insert(language(id)?.id.to_owned(), words.clone());
    }
    let support = |name| folder.source(inside(name)?).map_err(|error| Problem::at(name, error));
    Ok(Exercise {
        id,
        folder: folder.clone(),
        file: spec.file.as_ref().map_or(Ok("solution"), stem)?.to_owned(),
        require_file_name: spec.require_file_name,
        languages,
        checker: checker(folder, spec.checker.as_ref(), &task)?,
        puzzle: spec.puzzle,
        limits: spec.limits.as_ref().map_or(Ok(spec::Limits::default()), limits)?,
        flags,
        support: spec.support.iter().map(support).collect::<Result<_, _>>()?,
        generator: spec
            .generator
            .as_ref()
            .map(|generator| program(folder, &generator.program))
            .transpose()?,
        growing: spec.growing,
        cases: cases::expand(folder, &spec, &task)?,
        api: spec.function.map(|function| crate::value::Api::function(function.into_inner())),
        task,
        frozen: Frozen::default(),
        package: None,
        about: About {
            title: spec.title,
            difficulty: spec.difficulty,
            minutes: spec.minutes,
            topics: spec.topics,
            constraints: spec.constraints,
            complexity: spec.complexity,
            hints: spec.hints,
            ..About::default()
        },
    })
}

/// A path that the spec gives, which may not leave the exercise's folder.
pub fn inside(name: &Spanned<String>) -> Result<&str, Problem> {
    match source::normalise(name.get_ref()) {
        Some(_) => Ok(name.get_ref()),
        None => Err(Problem::at(
            name,
            "this must name something inside the exercise's folder; move it there",
        )),
    }
}

fn program(folder: &Folder, name: &Spanned<String>) -> Result<Program, Problem> {
    folder.program(inside(name)?).map_err(|error| Problem::at(name, error))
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

fn task(spec: &Spec) -> Result<Task, Problem> {
    match (&spec.function, &spec.program) {
        (Some(_), Some(program)) => Err(Problem::at(
            program,
            "an exercise has [function] or [program], not both; remove one",
        )),
        (Some(function), None) => {
            function.get_ref().check().map_err(|error| Problem::at(function, error))?;
            Ok(Task::Function(function.get_ref().clone()))
        }
        (None, Some(program)) => {
            let params = &program.get_ref().params;
            if params.iter().any(|param| param.kind.depth() > 0) {
                return Err(Problem::at(
                    program,
                    "a program's params cannot be lists; remove [program] to allow any input",
                ));
            }
            params
                .iter()
                .try_for_each(Param::check_bounds)
                .map_err(|error| Problem::at(program, error))?;
            Ok(Task::Program(Some(params.clone())))
        }
        (None, None) => Ok(Task::Program(None)),
    }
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

fn checker(
    folder: &Folder,
    table: Option<&Spanned<spec::Checker>>,
    task: &Task,
) -> Result<Checker, Problem> {
    use CheckerKind as Kind;
    let absent = Spanned::new(0..0, spec::Checker::default());
    let table = table.unwrap_or(&absent);
    let refuse = |message: &str| Err(Problem::at(table, message));
    let &spec::Checker { kind, unordered, tolerance, strict, size, protocol, .. } = table.get_ref();
    let (file, args) = (&table.get_ref().program, &table.get_ref().args);

    let is_function = matches!(task, Task::Function(_));
    let kind = kind.unwrap_or(if is_function { Kind::Value } else { Kind::Tokens });
    let keys = [
        ("unordered", unordered, kind == Kind::Value, "value"),
        (
            "tolerance",
            tolerance.is_some(),
            matches!(kind, Kind::Value | Kind::Tokens),
            "value or tokens",
        ),
        (
            "strict",
            strict,
            matches!(kind, Kind::Exact | Kind::QueensBoard),
            "exact or queens-board",
        ),
        ("size", size.is_some(), kind == Kind::QueensBoard, "queens-board"),
        ("program", file.is_some(), kind == Kind::Program, "program"),
        ("protocol", protocol.is_some(), kind == Kind::Program, "program"),
        ("args", !args.is_empty(), kind == Kind::Program, "program"),
    ];
    if let Some((key, _, _, kinds)) =
        keys.into_iter().find(|&(_, given, applies, _)| given && !applies)
    {
        return refuse(&format!(
            "`{key}` is for a checker of kind {kinds}; change the kind or remove the key"
        ));
    }
    if tolerance.is_some_and(|tolerance| !(0.0..f64::INFINITY).contains(&tolerance)) {
        return refuse("`tolerance` must be a number from 0 up, such as 1e-6");
    }
    if size.is_some_and(|size| !(1..=queens::MAX_SIZE).contains(&size)) {
        return refuse(&format!("`size` must be from 1 to {}", queens::MAX_SIZE));
    }
    match (kind, task) {
        (Kind::Program, _) => match file {
            Some(file) => Ok(Checker::Program {
                program: program(folder, file)?,
                protocol: protocol.unwrap_or_default(),
                args: args.clone(),
            }),
            None => refuse("name the checker's source file, as in program = \"checker.py\""),
        },
        (Kind::Value, Task::Function(signature))
            if unordered && !matches!(signature.returns, Type::List(_)) =>
        {
            refuse("`unordered` is for a function that returns a list; remove it")
        }
        (Kind::Value, Task::Function(_)) => Ok(Checker::Value { unordered, tolerance }),
        (Kind::Value, _) => {
            refuse("the value checker is for functions; use tokens or exact for a program")
        }
        (_, Task::Function(_)) => {
            refuse("this checker reads a program's output; use value or program for a function")
        }
        (Kind::Tokens, _) => Ok(Checker::Tokens { tolerance }),
        (Kind::Exact, _) => Ok(Checker::Exact { strict }),
        (Kind::QueensBoard, _) => Ok(Checker::QueensBoard { size, strict }),
    }
}
