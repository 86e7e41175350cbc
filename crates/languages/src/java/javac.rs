//! Talks to driver/Compiler.java, and puts what it found in the student's terms.
//!
//! Requests and replies are JSON. A request is a list of the options, then of each file's name and
//! text. A reply is a `Compiled`, with each struct as the list of its fields.

use std::fmt::Write;
use std::fs;

use anyhow::{Context, Result, anyhow};
use harness_base::source::SourceFile;
use harness_sandbox::Command;
use serde::Deserialize;

use super::call::Method;
use super::framework::{self, Adapter};
use super::jars::{self, Jar};
use super::unit::{self, Unit};
use super::{archive, jdk, newer, warm};
use crate::build_context::Shared;
use crate::{
    BuildContext, BuildError, CompileError, ErrorKind, Job, SourceLine, Warning, Workload,
};

/// `-g` lets a NullPointerException name its variable.
const OPTIONS: [&str; 3] = ["-proc:none", "-g", jdk::PLAIN_CONCATENATION];

/// javac's keys for the errors of its parser start with one of these.
const SYNTAX_CODES: [&str; 7] = [
    "expected",
    "illegal.start",
    "illegal.char",
    "premature.eof",
    "unclosed",
    "not.stmt",
    "else.without.if",
];

#[derive(Deserialize)]
pub(crate) struct Compiled {
    pub succeeded: bool,
    pub problems: Vec<Problem>,
    pub classes: Vec<Class>,
    pub methods: Vec<Method>,
    /// This is true if driver/Gate.java found that the cases may share a JVM.
    pub may_share: bool,
}

#[derive(Deserialize)]
pub(crate) struct Problem {
    /// This is an index into the units.
    pub file: usize,
    pub line: usize,
    /// The number of characters from the problem to the end of its line. It is counted from the end
    /// because `Unit` may insert text earlier in the line.
    pub from_end: usize,
    /// This is javac's key for the message, such as `compiler.err.doesnt.exist`.
    pub code: String,
    pub message: String,
}

#[derive(Deserialize)]
pub(crate) struct Class {
    name: String,
    /// Each character stands for one byte.
    content: String,
}

impl Class {
    pub(crate) fn file_name(&self) -> String {
        format!("{}.class", self.name.replace('.', "/"))
    }

    pub(crate) fn bytes(&self) -> Vec<u8> {
        self.content.chars().map(|c| c as u8).collect()
    }
}

pub(crate) struct Javac<'a> {
    context: &'a BuildContext<'a>,
    pub shared: Vec<Shared>,
    pub options: Vec<String>,
    /// This is true if the course supplies jars that are not a framework's.
    pub has_library: bool,
}

impl<'a> Javac<'a> {
    pub(crate) fn prepare(context: &'a BuildContext, job: &Job) -> Result<Self> {
        let chosen = context.toolchain.args.iter().chain(job.flags).cloned();
        let options = OPTIONS.map(String::from).into_iter().chain(chosen).collect();
        let mut library = Jar::all(job)?;
        let mut framework = Vec::new();
        if let Some(tests) = job.tests {
            let parts = library.extract_if(.., |jar| framework::is_part(jar)).collect();
            // With an empty cache, the tools and the adapter are compiled side by side. An error is
            // ignored here, because the call below reports it.
            framework = context.meanwhile(
                |context| drop(jdk::tools(context)),
                || Adapter::of(tests.framework).shared(context, parts, job.sources, tests),
            )?;
        }
        let mut shared = vec![jdk::tools(context)?];
        shared.extend(archive::find(context));
        shared.extend(framework);
        shared.extend(jars::library(context, &library)?);
        Ok(Self { context, shared, options, has_library: !library.is_empty() })
    }

    pub(crate) fn release(&self) -> u32 {
        jdk::release(self.context.toolchain)
    }

    pub(crate) fn compile(&self, units: &[Unit]) -> Result<Compiled, BuildError> {
        let files =
            units.iter().map(|unit| vec![unit::compiled_name(&unit.file.name), unit.text()]);
        let rows: Vec<_> = std::iter::once(self.options.clone()).chain(files).collect();
        let request = serde_json::to_vec(&rows).context("cannot write javac's request")?;
        if self.context.workload != Workload::Single
            && let Some(reply) = warm::ask(self.context, &self.command(), &request)
            && let Some(compiled) = decode(&reply)
        {
            return Ok(compiled);
        }
        Ok(decode(&self.ask_once(&request)?).context("javac's reply was garbled")?)
    }

    pub(crate) fn keep_warnings(&self, compiled: &Compiled, units: &[Unit]) {
        self.context.warn(compiled.problems.iter().filter_map(|problem| {
            let file = units.get(problem.file)?.file;
            let place = SourceLine::of(file, problem.line_in(file));
            Some(Warning { place, message: problem.lines().into_iter().next()? })
        }));
    }

    fn command(&self) -> Command {
        let shared: Vec<_> = self.shared.iter().map(|shared| shared.folder.as_path()).collect();
        jdk::for_compiler(self.context.toolchain, &shared).arg("harness_tools.Compiler")
    }

    fn ask_once(&self, request: &[u8]) -> Result<Vec<u8>, BuildError> {
        // No class or package can have these names.
        let names = ["javac-request", "javac-reply"];
        self.context.write(names[0], request)?;
        let ran = jdk::run(self.context, self.command().args(names));
        let paths = names.map(|name| self.context.folder.join(name));
        let reply = fs::read(&paths[1]).context("javac gave no reply");
        for path in paths {
            let _ = fs::remove_file(path);
        }
        ran?;
        Ok(reply?)
    }
}

fn decode(reply: &[u8]) -> Option<Compiled> {
    serde_json::from_slice(reply).ok()
}

impl Problem {
    pub(crate) fn is_error(&self) -> bool {
        self.code.starts_with("compiler.err")
    }

    /// Returns the message's lines, with the commonest classes under their short names.
    fn lines(&self) -> Vec<String> {
        let shorten = |line: &str| {
            ["java.lang.", "java.util."].iter().fold(line.to_owned(), |line, package| {
                let mut parts = line.split(package);
                let head = parts.next().unwrap_or_default().to_owned();
                parts.fold(head, |head, part| {
                    head + if part.starts_with(char::is_uppercase) { "" } else { package } + part
                })
            })
        };
        self.message.lines().map(shorten).collect()
    }

    /// Returns the message in one line.
    fn headline(&self) -> String {
        let lines = self.lines();
        let symbol = lines.iter().find_map(|line| line.trim().strip_prefix("symbol:"));
        let words: Vec<_> =
            lines.first().map(String::as_str).into_iter().chain(symbol.map(str::trim)).collect();
        words.join(": ")
    }

    fn kind(&self, file: &SourceFile) -> ErrorKind {
        let code = self.code.trim_start_matches("compiler.err.");
        if SYNTAX_CODES.iter().any(|start| code.starts_with(start)) {
            return ErrorKind::Syntax;
        }
        // Only an error on an import line can be a missing import. Elsewhere, javac also says
        // "package does not exist" for a misspelt class.
        let line = file.text.lines().nth(self.line_in(file) - 1).unwrap_or_default();
        let Some(import) = line.trim().strip_prefix("import ") else { return ErrorKind::Other };
        let name = import.trim().trim_start_matches("static ").split(';').next().unwrap_or(import);
        let name = name.trim().trim_end_matches(".*");
        if code == "doesnt.exist" {
            return ErrorKind::missing_import(name);
        }
        if code.starts_with("cant.resolve") {
            return ErrorKind::MissingMember { module: name.to_owned() };
        }
        ErrorKind::Other
    }

    /// Returns the problem's line, clamped to the student's file. If we wrapped the code in a
    /// class, its closing brace is past the student's last line.
    fn line_in(&self, file: &SourceFile) -> usize {
        self.line.min(file.text.lines().count()).max(1)
    }

    /// Writes the problem as the javac command shows it.
    fn show(&self, file: &SourceFile, output: &mut String) {
        let (line, lines) = (self.line_in(file), self.lines());
        let code = file.text.lines().nth(line - 1).unwrap_or_default().replace('\t', " ");
        let indent = " ".repeat(code.chars().count().saturating_sub(self.from_end));
        let kind = if self.is_error() { "error" } else { "warning" };
        let Some((first, rest)) = lines.split_first() else { return };
        let _ = writeln!(output, "{}:{line}: {kind}: {first}\n{code}\n{indent}^", file.name);
        output.extend(rest.iter().map(|line| format!("{line}\n")));
    }
}

/// Turns javac's problems into the error for a failed build. Warnings are shown only if there are
/// no errors, which happens under `-Werror`.
pub(crate) fn rejection(problems: &[Problem], units: &[Unit], release: u32) -> BuildError {
    let has_errors = problems.iter().any(Problem::is_error);
    let mut shown = problems.iter().filter(|problem| problem.is_error() == has_errors).peekable();
    let Some(first) = shown.peek() else {
        return anyhow!("javac failed without naming a line; check the exercise's flags").into();
    };
    let unit = &units[first.file];
    let place = SourceLine::of(unit.file, first.line_in(unit.file));
    let (mut message, mut kind, mut output) =
        (first.headline(), first.kind(unit.file), String::new());
    if let Some((feature, since)) = newer::feature(&unit.code, first.line, &first.message, release)
    {
        message = format!("{feature} needs Java {since}, and this is Java {release}");
        kind = ErrorKind::needs_newer(format!("Java {since}"));
    }
    // In a function exercise a failed import is tolerated, so the first error is where the imported
    // class is used. Find that import, and classify the error as a missing import.
    if kind == ErrorKind::Other && first.code.starts_with("compiler.err.cant.resolve") {
        let symbol = message.rsplit(' ').next().unwrap_or_default();
        let mut kinds = problems.iter().map(|problem| problem.kind(units[problem.file].file));
        let ending = format!(".{symbol}");
        let is_its_import = |kind: &ErrorKind| matches!(kind, ErrorKind::MissingImport { name } if name.ends_with(&ending));
        kind = kinds.find(is_its_import).unwrap_or_default();
    }
    output.extend(super::clues::advice(&first.message).map(|advice| format!("{advice}\n")));
    shown.for_each(|problem| problem.show(units[problem.file].file, &mut output));
    CompileError::new(message, output).at(place).of_kind(kind).into()
}
