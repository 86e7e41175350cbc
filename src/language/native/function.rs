//! Compiling a function submission: as written if that works, else with more and more supplied.

use std::ops::Range;

use super::compiler::{Compiler, Unit, WIRE_HEADER};
use super::messages::Failure;
use super::outline::Outline;
use super::{Call, ENCLOSURE, Supply};
use crate::language::{BuildError, CompileError};
use crate::value::Signature;

/// Each costs a compilation if it is wrong.
const MAX_CALLS: usize = 6;
const MAX_MISSING_HEADERS: usize = 8;
/// Follows the student's text, so that their lines keep their numbers.
const TAIL: &str =
    "\n\n#if defined HARNESS_CALL && !__INCLUDE_LEVEL__\n#include HARNESS_CALL\n#endif\n";

type Attempt = Result<Result<(), Failure>, BuildError>;

/// Leaves an object for each unit, and returns notes for the student.
pub fn compile(compiler: &Compiler, signature: &Signature) -> Result<Vec<String>, BuildError> {
    let (dialect, sources) = (compiler.dialect, compiler.job.sources);
    let is_header = |file| !compiler.units[1..].iter().any(|unit| std::ptr::eq(unit.file, file));
    let outline = Outline::of(dialect, sources.all().filter(|file| is_header(*file)));
    let mut calls = (dialect.calls)(&outline, signature);
    calls.truncate(MAX_CALLS);
    let supplies = [vec![Supply::default()], (dialect.supplies)(&outline)].concat();
    let build = FunctionBuild { compiler, signature, outline, calls, supplies };

    let own = Outline::of(dialect, [&sources.main]);
    let mut text = sources.main.text.clone();
    if !own.tests.is_empty() || has_unusual_main(&own) {
        blank_demos(&mut text, &own);
    }
    let mut notes = Vec::new();
    loop {
        compiler.write_source(&sources.main.name, &format!("{text}{TAIL}"))?;
        let Err(failure) = build.compile_all()? else { return Ok(notes) };
        // A header from the student's own project may serve only their demo and tests.
        match failure.missing_header_in(&sources.main.name) {
            Some((header, line)) if notes.len() < MAX_MISSING_HEADERS => {
                notes.push(format!("{header} was not found, so it was left out"));
                let line = line_range(&text, line);
                blank(&mut text, line);
                blank_demos(&mut text, &own);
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
    /// The first is empty.
    supplies: Vec<Supply>,
}

impl FunctionBuild<'_> {
    fn compile_all(&self) -> Attempt {
        let mut result = self.with_each_supply(|supply| self.compile_main(supply))?;
        for unit in &self.compiler.units[1..] {
            if result.is_ok() {
                result = self.with_each_supply(|supply| self.compile_unit(unit, supply, None))?;
            }
        }
        Ok(result)
    }

    /// The failure with the most supplied is the one that is the student's to mend.
    fn with_each_supply(&self, attempt: impl Fn(&Supply) -> Attempt) -> Attempt {
        let mut result = attempt(&self.supplies[0])?;
        for supply in &self.supplies[1..] {
            let Err(failure) = &result else { break };
            if failure.is_missing_header() || (supply.encloses && !failure.is_clash()) {
                break;
            }
            match attempt(supply)? {
                Err(next) if supply.encloses && !next.is_in_submission() => {}
                next => result = next,
            }
        }
        Ok(result)
    }

    fn compile_main(&self, supply: &Supply) -> Attempt {
        let main = &self.compiler.units[0];
        for call in &self.calls {
            match self.compile_unit(main, supply, Some(call))? {
                Err(failure) if !failure.is_in_submission() => {}
                result => return Ok(result),
            }
        }
        // An error in our call may be the student's, as after an unclosed brace: leave the call out.
        match self.compile_unit(main, supply, Some(&Call::default()))? {
            Ok(()) => Err(self.no_entry().into()),
            failed => Ok(failed),
        }
    }

    fn compile_unit(&self, unit: &Unit, supply: &Supply, call: Option<&Call>) -> Attempt {
        let mut prelude = supply.code.clone();
        let mut flags = Vec::new();
        if let Some(call) = call {
            prelude.extend(call.headers.iter().map(|name| format!("#include <{name}>\n")));
            prelude.extend([WIRE_HEADER, self.compiler.dialect.driver]);
            let mut code = call.code.clone();
            if supply.encloses {
                prelude +=
                    &format!("#define HARNESS_SCOPE ::{ENCLOSURE}\nnamespace {ENCLOSURE} {{");
                code.insert_str(0, "}\n");
            } else {
                prelude += "#define HARNESS_SCOPE";
            }
            let file = self.compiler.write_generated(&code)?;
            prelude += &format!("\n#define HARNESS_CALL \"{file}\"");
            flags.extend(call.reaches_private.then(|| "-fno-access-control".to_owned()));
        }
        flags.extend(["-include".to_owned(), self.compiler.write_generated(&prelude)?]);
        if !supply.code.is_empty() {
            return self.compiler.compile(unit, supply.headers, &flags);
        }
        if self.compiler.dialect.name == "c" {
            // C would guess the type of a function whose header is missing, and guess wrong.
            flags.push("-Werror=implicit-function-declaration".to_owned());
        }
        flags.push("-Wfatal-errors".to_owned());
        self.compiler.compile_as_written(unit, &flags)
    }

    fn no_entry(&self) -> CompileError {
        let declaration = (self.compiler.dialect.declaration)(self.signature);
        let advice = format!("Declare it like this:\n    {declaration}");
        let mut named = self.outline.definitions();
        if let Some(found) = named.find(|found| self.signature.rank(&found.name).is_some()) {
            let (place, name) = (&found.place, &found.name);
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
