//! Runs rustc on a program, or on a function and the driver.

use anyhow::Context;
use harness_base::platform;
use harness_base::source::{SourceFile, Sources};
use harness_base::value::Api;
use harness_sandbox::{Command, Limits};

use super::companions::{self, Library};
use super::diagnostics::{self, Diagnostic};
use super::entries::Entries;
use super::function::{self, Adapted};
use super::outline::Outline;
use super::rule_tables::WARN;
use super::rustc::{self, driver, executable, optimising};
use super::{SOURCES, call, clues, debug, edition, modules};
use crate::system::EXECUTABLE;
use crate::{BuildContext, BuildError, Built, CompileError, Job, Recipe};

const LIBRARY: &str = "libproject.rlib";

pub(crate) fn build(context: &BuildContext, job: &Job) -> Result<Recipe, BuildError> {
    let build_as = |edition: Option<&str>| {
        let edition = edition.map(|edition| format!("--edition={edition}"));
        let flags: Vec<_> = edition.into_iter().chain(job.flags.iter().cloned()).collect();
        let job = &Job { flags: &flags, ..*job };
        match job.api {
            Some(api) => build_functions(context, job, api),
            None => build_program(context, job),
        }
    };
    let manifests = edition::manifests(&job.sources.main, companions::reader(job.sources));
    // rustc refuses to be given two editions.
    if job.flags.iter().any(|flag| flag.starts_with("--edition")) {
        build_as(None)?;
    } else if let Some(edition) = edition::declared(&manifests) {
        build_as(Some(&edition))?;
    } else {
        match build_as(Some(edition::DEFAULT)) {
            Err(BuildError::Rejected(error)) => match edition::suggested_by(&error) {
                Some(edition) => build_as(Some(edition))?,
                None if edition::may_be_2018(job.sources) => match build_as(Some("2018")) {
                    Err(BuildError::Rejected(_)) => return Err(error.into()),
                    built => built?,
                },
                None => return Err(error.into()),
            },
            built => built?,
        }
    }
    Ok(Recipe::default())
}

/// Builds a whole program. It is first compiled from the main file and its modules alone. Only if
/// that fails is the package's `lib.rs` compiled and linked too.
fn build_program(context: &BuildContext, job: &Job) -> Result<(), BuildError> {
    let (main, read) = (&job.sources.main, companions::reader(job.sources));
    let files = job.sources.all().map(|file| (file.name.clone(), file.text.clone()));
    let program = Adapted { files: files.collect(), ..Adapted::default() };
    let alone = compile(context, job, &program, main, executable(context, job)).map(drop);
    let Err(BuildError::Rejected(_)) = alone else { return alone };
    let Some(library) = Library::of(&modules::tree(main, true, &read), &read) else { return alone };

    let command =
        optimising(context).args(["--crate-type=rlib", "-Cmetadata=library", "-o", LIBRARY]);
    compile(context, job, &program, &library.files[0], command)?;
    let names = library.names.iter().map(|name| format!("--extern={name}={LIBRARY}"));
    compile(context, job, &program, main, executable(context, job).args(names))?;
    Ok(platform::remove_file(context.folder.join(LIBRARY)).context("cannot tidy the build")?)
}

fn build_functions(context: &BuildContext, job: &Job, api: &Api) -> Result<(), BuildError> {
    let (main, read) = (&job.sources.main, companions::reader(job.sources));
    let attempt = |main: SourceFile, others: Vec<SourceFile>| {
        compile_functions(context, &Job { sources: &Sources { main, others }, ..*job }, api)
    };
    let own = modules::tree(main, true, &read);
    let alone = attempt(main.clone(), own[1..].to_vec());
    if matches!(alone, Ok(true) | Err(BuildError::Internal(_))) {
        return alone.map(drop);
    }
    let siblings = companions::siblings(&own, &read);
    if siblings.is_empty() {
        return alone.map(drop);
    }
    let declarations: String = siblings.keys().map(|name| format!("mod {name};")).collect();
    let root = SourceFile { text: format!("{}\n{declarations}", main.text), ..main.clone() };
    let others = own[1..].iter().cloned().chain(siblings.into_values().flatten());
    match attempt(root, others.collect()) {
        Err(BuildError::Rejected(_)) if alone.is_ok() => Ok(()),
        together => together.map(drop),
    }
}

/// Compiles the functions with the driver, and returns whether every entry can be called. An entry
/// that cannot be called is left out, so that only the calls to that entry fail.
fn compile_functions(context: &BuildContext, job: &Job, api: &Api) -> Result<bool, BuildError> {
    let main = &job.sources.main;
    let mut outlines = Vec::new();
    for file in job.sources.all() {
        let is_code = file == main || file.extension() == "rs";
        let outline = Outline::of(if is_code { &file.text } else { "" });
        if outline.has_syntax_error {
            check_syntax(context, job, file)?;
        }
        outlines.push(outline);
    }
    let command = executable(context, job).arg("-L").arg(driver(context)?);
    let mut entries = Entries::new(api, &outlines);
    loop {
        let adapted = function::adapt(job.sources, &entries);
        let errors = compile(context, job, &adapted, main, command.clone())?;
        let Some(first) = errors.first() else {
            return Ok((0..api.entries.len()).all(|index| entries.calling_module(index).is_some()));
        };
        let places = errors.iter().filter_map(Diagnostic::generated_place);
        let lines = places.filter_map(|(file, line)| adapted.line(file, line));
        let before = entries.refused.len();
        entries.refused.extend(lines.flat_map(call::entries_of));
        if entries.refused.len() == before {
            let summary = format!("{} clashes with the code that calls it", main.name);
            return Err(CompileError::new(summary, &first.message).into());
        }
    }
}

/// Has rustc parse a file without our generated code. Otherwise an unclosed quote or brace would
/// swallow that code, and give a confusing error.
fn check_syntax(context: &BuildContext, job: &Job, file: &SourceFile) -> Result<(), BuildError> {
    let mark = if file.text.starts_with("#!/") { "#![cfg(any())] //" } else { "#![cfg(any())] " };
    let alone = Adapted {
        files: vec![(file.name.clone(), format!("{mark}{}", file.text))],
        marks: [mark.to_owned()].into(),
        ..Adapted::default()
    };
    let command = context.toolchain.command().args(["--crate-type=lib", "--emit=metadata"]);
    compile(context, job, &alone, file, command).map(drop)
}

/// Compiles the files. An error in the student's code is an `Err`. If all the errors are in
/// generated code, one of our calls does not fit its function, and those errors are returned in
/// `Ok`.
fn compile(
    context: &BuildContext,
    job: &Job,
    adapted: &Adapted,
    root: &SourceFile,
    command: Command,
) -> Result<Vec<Diagnostic>, BuildError> {
    for (name, content) in &adapted.files {
        let listener =
            if job.instrumented && *name == job.sources.main.name { clues::INTERRUPT } else { "" };
        let gap = if listener.is_empty() { "" } else { "\n" };
        context.write(&format!("{SOURCES}/{name}"), format!("{content}{gap}{listener}"))?;
    }
    let command = command
        .args(["--crate-name=submission", "--error-format=json"])
        .args(job.flags.iter().all(|flag| flag != WARN).then_some("-Awarnings"))
        .args(debug::relative_paths(context, job))
        .arg(format!("--remap-path-prefix={SOURCES}="))
        .args(job.flags)
        .args(if job.instrumented { &clues::FLAGS[..] } else { &[] })
        .arg(format!("{SOURCES}/{}", root.name));
    let said = rustc::failure_of(context, command)?;
    platform::remove_dir_all(context.folder.join(SOURCES)).context("cannot tidy the build")?;
    let Some(said) = said else { return Ok(Vec::new()) };
    let (generated, own): (Vec<_>, Vec<_>) =
        diagnostics::errors(&said).partition(|error| error.generated_place().is_some());
    match diagnostics::explain(&own, job, adapted) {
        Some(error) => Err(error.into()),
        None if !generated.is_empty() => Ok(generated),
        None => Err(rustc::fault(own.first().map_or(&said, |error| &error.rendered))),
    }
}

pub(crate) fn launch(built: &Built, limits: &Limits) -> Command {
    let command = Command::new(built.folder.join(EXECUTABLE));
    command.env("RUST_MIN_STACK", limits.stack.to_string())
}
