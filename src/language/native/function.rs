//! Compiling a function submission: as written if that works, else with more and more supplied.

use std::ops::Range;

use super::compiler::{Compiler, Unit, WIRE_HEADER};
use super::messages::Failure;
use super::outline::Outline;
use super::{Call, ENCLOSURE, EditorPrelude};
use crate::language::{BuildError, CompileError};
use crate::value::Signature;

/// Each costs a compilation if it is wrong.
const MAX_CALLS: usize = 6;
const MAX_MISSING_HEADERS: usize = 8;

type Attempt = Result<Result<(), Failure>, BuildError>;

/// Leaves an object for each unit, and returns notes for the student.
pub fn compile(compiler: &Compiler, signature: &Signature) -> Result<Vec<String>, BuildError> {
    let (dialect, sources) = (compiler.dialect, compiler.job.sources);
    let is_header = |file| !compiler.units[1..].iter().any(|unit| std::ptr::eq(unit.file, file));
    let outline = Outline::of(dialect, sources.all().filter(|file| is_header(*file)));
    let mut calls = (dialect.calls)(&outline, signature);
    calls.truncate(MAX_CALLS);
    let preludes = (dialect.preludes)(&outline);
    let text = sources.main.text.clone();
    let mut build = FunctionBuild { compiler, signature, outline, calls, preludes, text };

    let own = Outline::of(dialect, [&sources.main]);
    if !own.tests.is_empty() || has_unusual_main(&own) {
        blank_demos(&mut build.text, &own);
    }
    let mut notes = Vec::new();
    loop {
        let Err(failure) = build.compile_all()? else { return Ok(notes) };
        // A header from the student's own project may serve only their demo and tests.
        match failure.missing_header_in(&sources.main.name) {
            Some((header, line)) if notes.len() < MAX_MISSING_HEADERS => {
                notes.push(format!("{header} was not found, so it was left out"));
                let line = line_range(&build.text, line);
                blank(&mut build.text, line);
                blank_demos(&mut build.text, &own);
            }
            _ => return Err(failure.with_notes(&notes).error()),
        }
    }
}

struct FunctionBuild<'a> {
    compiler: &'a Compiler<'a>,
    signature: &'a Signature,
    outline: Outline,
    calls: Vec<Call>,
    preludes: Vec<EditorPrelude>,
    /// The main file, with blanks for what is left out.
    text: String,
}

impl FunctionBuild<'_> {
    fn compile_all(&self) -> Attempt {
        let mut result = self.with_each_prelude(|prelude| self.compile_main(prelude))?;
        for unit in &self.compiler.units[1..] {
            if result.is_ok() {
                result =
                    self.with_each_prelude(|prelude| self.compile_unit(unit, prelude, "", &[]))?;
            }
        }
        Ok(result)
    }

    /// The failure with the most supplied is the one that is the student's to mend.
    fn with_each_prelude(&self, attempt: impl Fn(&EditorPrelude) -> Attempt) -> Attempt {
        let mut result = attempt(&self.preludes[0])?;
        for prelude in &self.preludes[1..] {
            let Err(failure) = &result else { break };
            if failure.is_missing_header() || (prelude.encloses && !failure.is_clash()) {
                break;
            }
            match attempt(prelude)? {
                Err(next) if prelude.encloses && !next.is_in_submission() => {}
                next => result = next,
            }
        }
        Ok(result)
    }

    fn compile_main(&self, prelude: &EditorPrelude) -> Attempt {
        let fitting = |call| match self.compile_with(prelude, Some(call)) {
            Ok(Err(failure)) if !failure.is_in_submission() => None,
            result => Some(result),
        };
        let mut calls = self.calls.iter();
        if let Some(result) = calls.next().and_then(fitting) {
            return result;
        }
        // An error in our call may be the student's, as after an unclosed brace: leave the call out.
        if let Err(failure) = self.compile_with(prelude, None)? {
            return Ok(Err(failure));
        }
        calls.find_map(fitting).unwrap_or_else(|| Err(self.no_entry().into()))
    }

    /// The driver goes before the student's text, out of reach of their macros, and the call after
    /// it, so that their lines keep their numbers.
    fn compile_with(&self, prelude: &EditorPrelude, call: Option<&Call>) -> Attempt {
        let (mut before, mut after, mut flags) = (String::new(), String::new(), Vec::new());
        before.extend([WIRE_HEADER, self.compiler.dialect.driver]);
        if let Some(call) = call {
            before.extend(call.headers.iter().map(|name| format!("#include <{name}>\n")));
            let file = self.compiler.write_generated(&call.code)?;
            // A header of the student's may include the main file once more.
            after = format!("\n\n#if !__INCLUDE_LEVEL__\n#include \"{file}\"\n#endif\n");
            flags.extend(call.reaches_private.then(|| "-fno-access-control".to_owned()));
        }
        if prelude.encloses {
            before += &format!("#define HARNESS_SCOPE ::{ENCLOSURE}\nnamespace {ENCLOSURE} {{");
            after.insert_str(0, "\n\n}");
        } else {
            before += "#define HARNESS_SCOPE";
        }
        let main = &self.compiler.units[0];
        self.compiler.write_source(&main.file.name, &format!("{}{after}", self.text))?;
        self.compile_unit(main, prelude, &before, &flags)
    }

    fn compile_unit(
        &self,
        unit: &Unit,
        prelude: &EditorPrelude,
        before: &str,
        flags: &[String],
    ) -> Attempt {
        let header = self.compiler.write_generated(&format!("{}{before}", prelude.code))?;
        let flags = [flags, &prelude.flags, &["-include".to_owned(), header]].concat();
        if prelude.code.is_empty() {
            self.compiler.compile_as_written(unit, &flags)
        } else {
            self.compiler.compile(unit, prelude.headers, &flags)
        }
    }

    fn no_entry(&self) -> CompileError {
        let declaration = (self.compiler.dialect.declaration)(self.signature);
        let advice = format!("Declare it like this:\n    {declaration}");
        let mut named = self.outline.definitions();
        if let Some(found) = named.find(|found| self.signature.rank(&found.name).is_some()) {
            let (place, name) = (&found.place, &found.name);
            let class = "\nIts class needs a constructor without parameters.";
            let advice = advice + if found.is_in_class { class } else { "" };
            return CompileError::new(
                format!("{place}: {name} cannot be called as the exercise calls it"),
                format!("The exercise calls {}\n{advice}", self.signature),
            );
        }
        let file = &self.compiler.job.sources.main.name;
        let error = CompileError::missing_entry(file, self.signature, self.outline.defined_names());
        CompileError::new(error.summary, format!("{}\n{advice}", error.output))
    }
}

/// `void main`, or `int main` after `#define int long long`: C++ refuses both.
fn has_unusual_main(outline: &Outline) -> bool {
    let returns = outline.main().map(|main| outline.resolve(&main.returns).base);
    returns.is_some_and(|base| base == "void" || base.contains("long"))
}

fn blank_demos(text: &mut String, outline: &Outline) {
    let main = outline.main().and_then(|main| main.definition.clone());
    for range in outline.tests.iter().cloned().chain(main) {
        blank(text, range);
    }
}

/// Every other byte keeps its offset and its line.
fn blank(text: &mut String, range: Range<usize>) {
    let spaces: String =
        text[range.clone()].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
    text.replace_range(range, &spaces);
}

fn line_range(text: &str, line: usize) -> Range<usize> {
    let mut lengths = text.split_inclusive('\n').map(str::len);
    let start = lengths.by_ref().take(line.saturating_sub(1)).sum();
    start..start + lengths.next().unwrap_or(0)
}
