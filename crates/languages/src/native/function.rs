//! Compiles a submission to a function exercise. It is first compiled as written. If that fails, it
//! is retried with the headers and definitions that an online editor would supply.

use std::ops::Range;

use harness_base::source::SourceFile;
use harness_base::value::Api;

use super::compiler::{Compiler, Unit};
use super::diagnostics::Failure;
use super::entries::Entries;
use super::nodes;
use super::outline::Outline;
use super::runtime::WIRE_HEADER;
use super::{ENCLOSURE, EditorPrelude};
use crate::BuildError;
use crate::nodes::{SHAPES, Shape};
use crate::{ErrorKind, libraries};

const MAX_MISSING_HEADERS: usize = 8;

type Attempt = Result<Result<(), Failure>, BuildError>;

/// Compiles each unit to an object file, and returns notes for the student.
pub(crate) fn compile(compiler: &Compiler, api: &Api) -> Result<Vec<String>, BuildError> {
    let (dialect, sources) = (compiler.dialect, compiler.job.sources);
    let is_compiled_apart =
        |file: &SourceFile| compiler.units[1..].iter().any(|unit| std::ptr::eq(unit.file, file));
    let mut outline = compiler.parsed.outline(|file| !is_compiled_apart(file));
    let others = compiler.parsed.outline(is_compiled_apart);
    outline.linked = others.definitions().cloned().collect();
    let mut build = FunctionBuild {
        compiler,
        outline: &outline,
        entries: Entries::new(dialect, api, &outline),
        preludes: (dialect.preludes)(&outline),
        nodes: nodes::absent_from(&outline),
        text: sources.main.text.clone(),
    };

    let own = compiler.parsed.outline(|file| std::ptr::eq(file, &sources.main));
    if !own.tests.is_empty() || has_unusual_main(&own) {
        blank_demos(&mut build.text, &own);
    }
    let (mut notes, mut has_revised_nodes) = (Vec::new(), false);
    let mut library = None;
    loop {
        let Err(failure) = build.compile_all()? else { return Ok(notes) };
        // A missing header may be needed only by the student's demo and tests. Remove the
        // `#include`, the demo and the tests, and retry.
        match failure.missing_header_in(&sources.main.name) {
            Some((header, line)) if notes.len() < MAX_MISSING_HEADERS => {
                notes.push(format!("{header} was not found, so it was left out"));
                if libraries::well_known(&crate::cpp::CPP, header).is_some() {
                    library.get_or_insert(ErrorKind::missing_import(header));
                }
                let line = line_range(&build.text, line);
                blank(&mut build.text, line);
                blank_demos(&mut build.text, &own);
            }
            _ if !has_revised_nodes && build.revise_nodes(&failure) => has_revised_nodes = true,
            _ => {
                return Err(match (failure.with_notes(&notes).error(), library) {
                    // We removed the `#include` of a well-known library, which may have caused this
                    // error. So classify it as a missing import.
                    (BuildError::Rejected(error), Some(kind)) => error.of_kind(kind).into(),
                    (error, _) => error,
                });
            }
        }
    }
}

struct FunctionBuild<'a> {
    compiler: &'a Compiler<'a>,
    outline: &'a Outline,
    entries: Entries<'a>,
    preludes: Vec<EditorPrelude>,
    /// The kinds of node whose definitions we supply.
    nodes: Vec<&'static Shape>,
    /// The text of the main file, with spaces in place of what is left out.
    text: String,
}

impl FunctionBuild<'_> {
    /// Corrects the choice of nodes to supply, and returns whether it changed. The outline cannot
    /// tell whether a definition under `#ifdef LOCAL` counts, but the compiler's errors can.
    fn revise_nodes(&mut self, failure: &Failure) -> bool {
        let is_wanted = |shape: &&Shape| match self.nodes.contains(shape) {
            true => !failure.repeats_type(shape.name),
            false => failure.lacks_type(shape.name),
        };
        let revised: Vec<_> = SHAPES.into_iter().filter(is_wanted).collect();
        std::mem::replace(&mut self.nodes, revised) != self.nodes
    }

    fn supplied_nodes(&self) -> String {
        let supply = self.compiler.dialect.supply_node;
        self.nodes.iter().map(|shape| supply(shape, self.outline)).collect()
    }

    fn compile_all(&self) -> Attempt {
        let mut result = self.with_each_prelude(|prelude| self.compile_main(prelude))?;
        let nodes = self.supplied_nodes();
        for unit in &self.compiler.units[1..] {
            if result.is_ok() {
                result = self
                    .with_each_prelude(|prelude| self.compile_unit(unit, prelude, &nodes, &[]))?;
            }
        }
        Ok(result)
    }

    /// Tries each prelude in turn until one compiles. If all fail, the last failure is returned,
    /// since it is the error that remains when we have supplied all that we can.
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
        let (mut entries, mut builds_alone) = (self.entries.clone(), false);
        loop {
            let is_last = !entries.are_of_use();
            if !is_last {
                let files = (entries.definitions())
                    .map(|code| self.compiler.write_generated(&code))
                    .collect::<Result<Vec<_>, _>>()?;
                match self.compile_with(prelude, Some((&entries, &files)))? {
                    Err(failure) if !failure.is_in_submission() => {
                        entries.reject(failure.origin_among(&files));
                    }
                    result => return Ok(result),
                }
            }
            // An error in our calls may be the student's fault, as it is after an unclosed brace.
            // To find out, we compile once without the calls.
            if !builds_alone && let Err(failure) = self.compile_with(prelude, None)? {
                return Ok(Err(failure));
            }
            builds_alone = true;
            if is_last {
                return Err(entries.error(&self.compiler.job.sources.main.name).into());
            }
        }
    }

    /// Compiles the main file with our code around it. The driver goes before the student's text,
    /// so that their macros cannot affect it. The calls go after, so that their lines keep their
    /// numbers. Each call is in its own file, so that an error shows which call failed.
    fn compile_with(
        &self,
        prelude: &EditorPrelude,
        calls: Option<(&Entries, &[String])>,
    ) -> Attempt {
        let (mut before, mut after, mut flags) = (String::new(), String::new(), Vec::new());
        let fields = nodes::field_macros(self.outline);
        before.extend([WIRE_HEADER, &fields, self.compiler.dialect.driver, &self.supplied_nodes()]);
        if let Some((entries, files)) = calls {
            let headers = entries.chosen().flat_map(|call| &call.headers);
            before.extend(headers.map(|name| format!("#include <{name}>\n")));
            let dispatch =
                self.compiler.write_generated(&entries.dispatch(self.compiler.job.sources))?;
            // A student's header may `#include` the main file again. The guard keeps our calls from
            // being compiled twice.
            after += "\n\n#if !__INCLUDE_LEVEL__\n";
            after.extend(
                files.iter().chain([&dispatch]).map(|file| format!("#include \"{file}\"\n")),
            );
            after += "#endif\n";
            if entries.chosen().any(|call| call.reaches_private) {
                flags.push("-fno-access-control".to_owned());
            }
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
}

/// Whether the file has `void main`, or `int main` after `#define int long long`. C++ refuses both.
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

/// Replaces a range with spaces, so that all other text keeps its offset and its line.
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
