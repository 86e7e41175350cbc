//! Running rustc, and reporting its errors in the student's terms.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, anyhow};
use serde::Deserialize;

use super::function::{self, Adapted, GENERATED};
use super::outline::Outline;
use super::{EXECUTABLE, LINKER};
use crate::cache::Key;
use crate::language::{BuildError, CompileError, Job, Recipe, Workshop};
use crate::sandbox::{Command, Ending};
use crate::source::SourceFile;
use crate::text;

const DRIVER: [(&str, &str); 3] = [
    ("harness_driver.rs", include_str!("driver/lib.rs")),
    ("reply.rs", include_str!("driver/reply.rs")),
    ("request.rs", include_str!("driver/request.rs")),
];
/// The folder of the sources. It keeps a file name from being taken for an option.
const SOURCES: &str = "submitted";

pub fn build(workshop: &Workshop, job: &Job) -> Result<Recipe, BuildError> {
    let main = &job.sources.main.name;
    let mut command = rustc(workshop)
        .args(["--crate-name=submission", "--crate-type=bin", "-o", EXECUTABLE])
        .args(["-Copt-level=3", "-Coverflow-checks=off", "-Cstrip=symbols"])
        .args(["-Awarnings", "--error-format=json"])
        .arg(format!("--remap-path-prefix={SOURCES}="))
        .arg(format!("-Clinker={}", workshop.toolchain.programs[LINKER].display()))
        .arg(format!("{SOURCES}/{main}"));
    let mut outlines = Vec::new();
    let adapted = match job.signature {
        Some(signature) => {
            command = command.args(["--extern", "harness_driver", "-L"]).arg(driver(workshop)?);
            let is_code = |file: &SourceFile| file.name == *main || file.extension() == "rs";
            let code = job.sources.all().map(|file| if is_code(file) { &*file.text } else { "" });
            outlines.extend(code.map(Outline::of));
            function::adapt(job.sources, &outlines, signature)
        }
        None => Adapted {
            files: job.sources.all().map(|file| (file.name.clone(), file.text.clone())).collect(),
            ..Adapted::default()
        },
    };
    for (name, content) in &adapted.files {
        workshop.write(&format!("{SOURCES}/{name}"), content)?;
    }
    let run = workshop.run(command.args(with_editions_merged(job.flags)))?;
    fs::remove_dir_all(workshop.folder.join(SOURCES)).context("cannot tidy the build")?;

    let said = text::from_output(&run.stderr);
    let (generated, own): (Vec<_>, Vec<_>) = errors(&said).partition(Diagnostic::is_generated);
    if let Some(error) = explain(&own, job, &adapted) {
        return Err(error.into());
    }
    let succeeded = run.ending == Ending::Exited(0);
    if let Some(signature) = job.signature
        && (!generated.is_empty() || (succeeded && !adapted.has_entry))
    {
        let found = outlines.iter().flat_map(|outline| &outline.functions).map(|f| f.name);
        return Err(CompileError::missing_entry(main, signature, found).into());
    }
    if !succeeded {
        let words = own.first().map_or(&said, |error| &error.rendered);
        return Err(anyhow!("rustc failed: {}", text::first_lines(words, 8)).into());
    }
    Ok(Recipe::default())
}

fn rustc(workshop: &Workshop) -> Command {
    // More units only pay for a large crate on idle cores.
    workshop.toolchain.command().arg("-Ccodegen-units=1")
}

/// The exercise's flags, and edition 2021 unless they name one: rustc refuses two.
fn with_editions_merged(flags: &[String]) -> impl Iterator<Item = &str> {
    let has_edition = flags.iter().any(|flag| flag.starts_with("--edition"));
    flags.iter().map(String::as_str).chain((!has_edition).then_some("--edition=2021"))
}

/// The folder of the compiled driver.
fn driver(workshop: &Workshop) -> anyhow::Result<PathBuf> {
    let key = Key::new("rust driver").with_all(DRIVER.map(|(_, text)| text));
    let shared = workshop.shared(key, |workshop| {
        DRIVER.iter().try_for_each(|(name, text)| workshop.write(name, text))?;
        // Optimising it would slow the first build by far more than it speeds any run.
        let flags = ["--edition=2021", "--crate-type=rlib", "-Awarnings", "harness_driver.rs"];
        let run = workshop.run(rustc(workshop).args(flags))?;
        if run.ending != Ending::Exited(0) {
            let said = text::from_output(&run.stderr);
            return Err(anyhow!("rustc failed: {}", text::first_lines(&said, 8)).into());
        }
        Ok(())
    })?;
    Ok(shared.folder)
}

/// A line of rustc's JSON output.
#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    message: String,
    spans: Vec<Span>,
    rendered: String,
}

#[derive(Deserialize)]
struct Span {
    file_name: String,
    line_start: usize,
    is_primary: bool,
    label: Option<String>,
    /// The use of the macro that this code came from.
    expansion: Option<Box<Expansion>>,
}

#[derive(Deserialize)]
struct Expansion {
    span: Span,
}

impl Diagnostic {
    /// Where the error is, then the uses of the macros that led there.
    fn places(&self) -> impl Iterator<Item = &Span> {
        let primary = self.spans.iter().find(|span| span.is_primary);
        std::iter::successors(primary, |span| Some(&span.expansion.as_ref()?.span))
    }

    fn is_generated(&self) -> bool {
        self.places().any(|span| span.file_name.contains(GENERATED))
    }
}

fn errors(said: &str) -> impl Iterator<Item = Diagnostic> {
    (said.lines().filter_map(|line| serde_json::from_str::<Diagnostic>(line).ok()))
        .filter(|error| error.level == "error" && !error.message.starts_with("aborting due to"))
}

/// None if the errors are not the submission's.
fn explain(errors: &[Diagnostic], job: &Job, adapted: &Adapted) -> Option<CompileError> {
    let (first, main) = (errors.first()?, &job.sources.main.name);
    if first.message.starts_with("`main` function not found") {
        let advice = "A Rust program starts in `fn main() { ... }`. Add one.";
        return Some(CompileError::new(format!("{main} has no main function"), advice));
    }
    if first.message.starts_with("linking with") {
        let is_missing = |line: &&str| line.contains("undefined");
        let missing = first.rendered.lines().find(is_missing)?.rsplit("error: ").next()?;
        return Some(CompileError::new(format!("{main} could not be linked"), missing));
    }
    let place = first.places().find_map(|span| {
        let file = job.sources.all().find(|file| file.name == span.file_name)?;
        Some(format!("{}:{}", file.name, span.line_start.min(file.text.lines().count())))
    });
    // An error with no place at all is about the toolchain, or else about a value's size.
    if first.spans.is_empty() && !first.message.contains("too big") {
        return None;
    }
    let label = first.places().next().and_then(|span| span.label.as_ref());
    let label = label.filter(|label| label.starts_with("expected") && label.contains("found"));
    let label = label.map(|label| format!(": {label}")).unwrap_or_default();
    let summary = format!("{}: {}{label}", place.as_ref().unwrap_or(main), first.message);

    let mut output = String::new();
    if let Some(import) = adapted.absent_crates.first() {
        output = format!(
            "{import} imports code that is not here. Only std and your own modules are available.\n"
        );
    }
    output.extend(errors.iter().map(|error| without_generated_code(&error.rendered)));
    for mark in &adapted.marks {
        output = output.replace(mark, "");
    }
    let folder = format!("{SOURCES}/");
    Some(CompileError::new(summary.replace(&folder, ""), output.replace(&folder, "").trim_end()))
}

/// Cuts an error short before any excerpt from a generated file.
fn without_generated_code(rendered: &str) -> String {
    let kept = rendered.lines().take_while(|line| !line.contains(&format!(" {GENERATED}")));
    kept.map(|line| format!("{line}\n")).collect()
}
