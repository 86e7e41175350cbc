//! Reports rustc's errors in the student's terms.

use serde::Deserialize;

use super::SOURCES;
use super::function::{Adapted, GENERATED};
use super::outline::Outline;
use crate::{CompileError, ErrorKind, Job, SourceLine, Warning};

/// Holds one line of rustc's JSON output.
#[derive(Deserialize)]
pub(crate) struct Diagnostic {
    level: String,
    pub message: String,
    code: Option<Code>,
    spans: Vec<Span>,
    pub rendered: String,
}

#[derive(Deserialize)]
struct Code {
    code: String,
}

#[derive(Deserialize)]
struct Span {
    #[serde(deserialize_with = "name_with_slashes")]
    file_name: String,
    line_start: usize,
    is_primary: bool,
    label: Option<String>,
    /// If this code came from a macro, this is where the macro was used.
    expansion: Option<Box<Expansion>>,
}

#[derive(Deserialize)]
struct Expansion {
    span: Span,
}

fn name_with_slashes<'de, D: serde::Deserializer<'de>>(path: D) -> Result<String, D::Error> {
    Ok(crate::system::with_slashes(&String::deserialize(path)?))
}

impl Diagnostic {
    /// Lists where the error is, and then the uses of the macros that led there.
    fn places(&self) -> impl Iterator<Item = &Span> {
        let primary = self.spans.iter().find(|span| span.is_primary);
        std::iter::successors(primary, |span| Some(&span.expansion.as_ref()?.span))
    }

    /// Returns the crate or module that was not found, if that is what this error says.
    fn missing_import(&self) -> Option<&str> {
        let first_quoted = self.message.split('`').nth(1)?;
        match self.code.as_ref()?.code.as_str() {
            // These errors name the crate of an `extern crate`, or the file of a `mod`.
            "E0463" | "E0583" => Some(first_quoted),
            // These errors name an unresolved path. Count one as a missing import only if rustc's
            // message suggests a missing crate.
            "E0432" | "E0433" => {
                let name = first_quoted.split("::").next()?;
                let suspects_crate = self.rendered.contains(&format!("crate `{name}`"));
                suspects_crate.then_some(name)
            }
            _ => None,
        }
    }

    /// Returns the file and line of the error, if it is in generated code.
    pub(crate) fn generated_place(&self) -> Option<(&str, usize)> {
        let span = self.places().find(|span| span.file_name.contains(GENERATED))?;
        Some((span.file_name.rsplit('/').next()?, span.line_start))
    }
}

pub(crate) fn errors(said: &str) -> impl Iterator<Item = Diagnostic> {
    (said.lines().filter_map(|line| serde_json::from_str::<Diagnostic>(line).ok()))
        .filter(|error| error.level == "error" && !error.message.starts_with("aborting due to"))
}

pub(crate) fn warnings(said: &str) -> impl Iterator<Item = Warning> {
    let all = said.lines().filter_map(|line| serde_json::from_str::<Diagnostic>(line).ok());
    all.filter(|found| found.level == "warning").filter_map(|found| {
        let span = found.places().last()?;
        let place = SourceLine::named(span.file_name.clone(), span.line_start);
        Some(Warning { place, message: found.message.clone() })
    })
}

/// Returns `None` if the errors are not the submission's.
pub(crate) fn explain(errors: &[Diagnostic], job: &Job, adapted: &Adapted) -> Option<CompileError> {
    let (first, main) = (errors.first()?, &job.sources.main.name);
    if first.message.starts_with("`main` function not found") {
        let advice = "A Rust program starts in `fn main() { ... }`. Add one.";
        return Some(CompileError::new(format!("{main} has no main function"), advice));
    }
    if first.message.starts_with("linking with") {
        let missing =
            first.rendered.lines().find_map(|line| Some(&line[line.find("undefined")?..]))?;
        return Some(CompileError::new(format!("{main} could not be linked"), missing));
    }
    let place = first.places().find_map(|span| {
        let file = job.sources.all().find(|file| file.name == span.file_name)?;
        Some(SourceLine::of(file, span.line_start.min(file.text.lines().count())))
    });
    // An error with no source location is a toolchain problem, unless it says that a value of the
    // student's is too big.
    if first.spans.is_empty() && !first.message.contains("too big") {
        return None;
    }
    let label = first.places().next().and_then(|span| span.label.as_ref());
    let label = label.filter(|label| label.starts_with("expected") && label.contains("found"));
    let label = label.map(|label| format!(": {label}")).unwrap_or_default();
    // The first error may be only a consequence of a missing crate, such as an unknown method from
    // one of its traits. So search all the errors for a crate whose import we switched off.
    let is_missed = |name: &str| {
        let words = format!("crate `{name}`");
        errors.iter().any(|error| error.rendered.contains(&words))
    };
    let missed = adapted.absent.iter().find(|(_, name)| is_missed(name));
    let (place, kind, message) = match (missed, place) {
        (Some((place, name)), _) => (
            Some(place.clone()),
            ErrorKind::missing_import(name),
            format!("there is no crate or module `{name}` here"),
        ),
        (None, Some(place)) => {
            let kind = kind_of(first, &place, job);
            (Some(place), kind, format!("{}{label}", first.message))
        }
        (None, None) => (None, ErrorKind::Other, format!("{main}: {}{label}", first.message)),
    };

    let mut output = String::new();
    if let Some((import, _)) = adapted.absent.first() {
        output = format!(
            "{import} needs code that is not here. Only std and your own files can be used.\n"
        );
    }
    output.extend(errors.iter().map(|error| without_generated_code(&error.rendered)));
    for mark in &adapted.marks {
        output = output.replace(mark, "");
    }
    let folder = format!("{SOURCES}/");
    let (message, output) = (message.replace(&folder, ""), output.replace(&folder, ""));
    Some(CompileError::new(message, output.trim_end()).at(place).of_kind(kind))
}

fn kind_of(error: &Diagnostic, place: &SourceLine, job: &Job) -> ErrorKind {
    if let Some(name) = error.missing_import() {
        return ErrorKind::missing_import(name);
    }
    // Syntax errors have no error code, but nor do some other errors. So also require that our own
    // parser finds a syntax error.
    let file = job.sources.all().find(|file| file.name == place.file);
    if error.code.is_none() && file.is_some_and(|file| Outline::of(&file.text).has_syntax_error) {
        return ErrorKind::Syntax;
    }
    ErrorKind::Other
}

/// Cuts an error short before any excerpt from a generated file.
fn without_generated_code(rendered: &str) -> String {
    let kept = rendered.lines().take_while(|line| !line.contains(&format!(" {GENERATED}")));
    kept.map(|line| format!("{line}\n")).collect()
}
