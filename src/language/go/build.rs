//! Compiling a submission's packages and linking them.

use std::fs;

use anyhow::{Context, anyhow};

use super::companions::{folder_of, imported_folder, is_manifest};
use super::library::{self, DRIVER_PATH, Library};
use super::outline::{Import, Outline};
use super::unit::Unit;
use super::{COMPILER, EXECUTABLE, LINKER, function};
use crate::language::{BuildContext, BuildError, CompileError, Job, Recipe};
use crate::sandbox::{Command, Ending};
use crate::text;

const GENERATED: &str = "generated.go";
const ARCHIVE: &str = "main.a";
/// Holds all but the executable, and is removed once that is linked.
const WORK: &str = "work";
/// What the compiler says of code that a later Go accepts.
const FROM_LATER_VERSIONS: &[&str] =
    &["undefined: min", "undefined: max", "undefined: clear", "undefined: slices", "range over"];

pub fn build(context: &BuildContext, job: &Job) -> Result<Recipe, BuildError> {
    let files: Vec<_> = job.sources.all().collect();
    let outlines: Vec<_> = files.iter().map(|file| Outline::of(&file.text)).collect();
    let units = (files.iter().zip(&outlines).enumerate())
        .filter(|(_, (file, _))| !is_manifest(file))
        .map(|(index, (file, outline))| Unit::new(index, file, outline));
    let mut builder = Builder { context, job, library: Library::open(context)?, waiting: vec![] };
    let imported: Vec<_> = (outlines.iter().flat_map(|outline| &outline.imports))
        .filter_map(|import| builder.own_folder(import))
        .collect();
    let (waiting, mut main): (Vec<_>, _) =
        units.partition(|unit| imported.contains(&folder_of(&unit.file.name)));
    builder.waiting = waiting;

    let name = &job.sources.main.name;
    let outlines: Vec<_> = main.iter().map(|unit| unit.outline).collect();
    let Some(signature) = job.signature() else {
        builder.write(GENERATED, &format!("package main\nimport _ \"{DRIVER_PATH}\"\n"))?;
        builder.compile("main", ARCHIVE, main)?;
        return builder.link();
    };
    let entry = function::entry(&outlines, signature);
    let left_out = function::left_out(&outlines, entry, |import| builder.is_available(import));
    for (unit, left_out) in main.iter_mut().zip(left_out) {
        left_out.iter().for_each(|declaration| unit.leave_out(declaration));
        let is_gone = |start| left_out.binary_search_by_key(&start, |d| d.range.start).is_ok();
        let kept: Vec<_> =
            unit.outline.declarations.iter().filter(|d| !is_gone(d.range.start)).collect();
        unit.drop_imports(|import| {
            (import.path == "testing" || !builder.is_available(import))
                && !kept.iter().any(|declaration| declaration.qualifiers.contains(import.name))
        });
    }
    let call = entry.map(|entry| function::call(entry, &outlines, signature));
    builder.write(GENERATED, call.as_deref().unwrap_or("package main\nfunc main() {}\n"))?;
    builder.compile("main", ARCHIVE, main)?;
    if entry.is_none() {
        let found = outlines.iter().flat_map(|outline| outline.functions());
        return Err(CompileError::missing_entry(name, signature, found).into());
    }
    builder.link()
}

struct Builder<'a> {
    context: &'a BuildContext<'a>,
    job: &'a Job<'a>,
    library: Library,
    /// The files of the submission's other packages, until something imports them.
    waiting: Vec<Unit<'a>>,
}

impl<'a> Builder<'a> {
    /// The folder of the submission's own that an import means.
    fn own_folder(&self, import: &Import) -> Option<&'a str> {
        let others = &self.job.sources.others;
        let names = || others.iter().filter(|file| !is_manifest(file)).map(|file| &*file.name);
        let manifest = others.iter().find(|file| is_manifest(file));
        imported_folder(import.path, manifest, names).filter(|folder| {
            *folder != folder_of(&self.job.sources.main.name)
                && !library::is_standard(self.context.toolchain, import.path)
        })
    }

    fn is_available(&self, import: &Import) -> bool {
        library::is_standard(self.context.toolchain, import.path)
            || self.own_folder(import).is_some()
    }

    /// Compiles one package, after those that it imports.
    fn compile(
        &mut self,
        path: &str,
        archive: &str,
        mut units: Vec<Unit<'a>>,
    ) -> Result<(), BuildError> {
        for unit in &units {
            unit.imports.iter().try_for_each(|import| self.provide(import, &unit.file.name))?;
        }
        let in_main = archive == ARCHIVE;
        loop {
            for unit in &units {
                self.write(&unit.compiled_name, &unit.text(in_main))?;
            }
            self.write("importcfg", &self.library.importcfg())?;
            let command = library::tool(self.context.toolchain, COMPILER)
                .args(["-p", path, "-importcfg", "importcfg", "-complete", "-dwarf=false", "-e"])
                .args(["-C", "-D", ".", "-pack", "-o", archive])
                .args(self.job.flags)
                .args(units.iter().map(|unit| &unit.compiled_name))
                .args(in_main.then_some(GENERATED));
            let Some(said) = self.failure_of(command)? else { return Ok(()) };
            if self.job.signature().is_none() || !self.mend_imports(&mut units, &said)? {
                return Err(self.explain(&units, &said));
            }
        }
    }

    fn provide(&mut self, import: &Import, importer: &str) -> Result<(), BuildError> {
        let Import { path, line, .. } = *import;
        if let Some(folder) = self.own_folder(import) {
            let archive = format!("{}.a", blake3::hash(folder.as_bytes()));
            let units: Vec<_> =
                self.waiting.extract_if(.., |unit| folder_of(&unit.file.name) == folder).collect();
            // The compiler takes `./board` as `board`.
            let path = path.trim_start_matches("./");
            if !units.is_empty() {
                self.compile(path, &archive, units)?;
            }
            self.library.add(path, archive.into());
        } else if self.is_available(import) {
            self.library.require(self.context, path)?;
        } else {
            let version = &self.context.toolchain.version;
            return Err(CompileError::new(
                format!("{importer}:{line}: package {path:?} is not in the standard library of {version}"),
                "Check its spelling. Only standard packages and your own can be imported.",
            )
            .into());
        }
        Ok(())
    }

    /// Adds the standard packages that the compiler misses and drops those that it finds unused,
    /// as an online editor does. Going by the compiler's word means that nothing is ever shadowed.
    fn mend_imports(&mut self, units: &mut [Unit<'a>], said: &str) -> anyhow::Result<bool> {
        let mut changed = false;
        for unit in units {
            for (line, message) in errors_in(said, &unit.compiled_name.clone()) {
                if message.contains("imported") && message.contains("not used") {
                    let names = |path: &str| message.contains(&format!("{path:?}"));
                    changed |= unit.drop_imports(|i| i.line == line && names(i.path));
                } else if let Some(name) = message.strip_prefix("undefined: ")
                    && unit.outline.declarations.iter().any(|d| d.qualifiers.contains(name))
                    && let Some(path) = library::package_named(self.context.toolchain, name)
                {
                    self.library.require(self.context, path)?;
                    changed |= unit.supplied.insert(path);
                }
            }
        }
        Ok(changed)
    }

    fn explain(&self, units: &[Unit], said: &str) -> BuildError {
        let own_lines = said.lines().filter(|line| !line.contains(GENERATED));
        let mut output = own_lines.collect::<Vec<_>>().join("\n");
        let first = units.iter().find_map(|unit| {
            let (line, message) = errors_in(&output, &unit.compiled_name).next()?;
            let line = line.min(unit.file.text.lines().count());
            Some(format!("{}:{line}: {message}", unit.file.name))
        });
        // A `//line` comment of the student's can put another file's name on an error.
        let first =
            first.or_else(|| output.lines().find(|line| line.contains(".go:")).map(str::to_owned));
        let Some(mut summary) = first else {
            return match self.job.signature().filter(|_| said.contains(GENERATED)) {
                Some(signature) => {
                    let found = units.iter().flat_map(|unit| unit.outline.functions());
                    CompileError::missing_entry(&self.job.sources.main.name, signature, found)
                        .into()
                }
                None => anyhow!("Go's compiler failed: {}", text::first_lines(said, 5)).into(),
            };
        };
        for unit in units {
            output = output.replace(&unit.compiled_name, &unit.file.name);
            summary = summary.replace(&unit.compiled_name, &unit.file.name);
        }
        if FROM_LATER_VERSIONS.iter().any(|words| summary.contains(words))
            && !library::is_standard(self.context.toolchain, "iter")
        {
            let version = &self.context.toolchain.version;
            output =
                format!("This may need a later Go than the {version} installed here.\n{output}");
        }
        CompileError::new(summary, output).into()
    }

    fn link(&self) -> Result<Recipe, BuildError> {
        let command = library::tool(self.context.toolchain, LINKER)
            .args(["-importcfg", "importcfg", "-buildmode=exe", "-s", "-w", "-o"])
            .args([&format!("../{EXECUTABLE}"), ARCHIVE]);
        let Some(said) = self.failure_of(command)? else {
            fs::remove_dir_all(self.context.folder.join(WORK)).context("cannot tidy the build")?;
            return Ok(Recipe::default());
        };
        let name = &self.job.sources.main.name;
        Err(if said.contains("main is undeclared") || said.contains("main.main not defined") {
            let advice = "A Go program starts in `func main() { ... }`. Add one.";
            CompileError::new(format!("{name} has no main function"), advice).into()
        } else if said.contains("too much data") || said.contains("main.") {
            CompileError::new(format!("{name} could not be linked"), said).into()
        } else {
            anyhow!("Go's linker failed: {}", text::first_lines(&said, 5)).into()
        })
    }

    /// Runs a tool, and returns what it said if it failed.
    fn failure_of(&self, mut command: Command) -> Result<Option<String>, BuildError> {
        command.directory = Some(self.context.folder.join(WORK));
        let run = self.context.run(command)?;
        let said = || text::from_output(&[&run.stdout[..], &run.stderr].concat());
        Ok((run.ending != Ending::Exited(0)).then(said))
    }

    fn write(&self, name: &str, content: &str) -> anyhow::Result<()> {
        let name = format!("{WORK}/{name}");
        let _ = fs::remove_file(self.context.folder.join(&name));
        self.context.write(&name, content)
    }
}

/// The line and message of each `file:line: message`.
fn errors_in<'a>(said: &'a str, file: &str) -> impl Iterator<Item = (usize, &'a str)> {
    said.lines().filter_map(move |line| {
        let (position, message) = line.strip_prefix(file)?.split_once(": ")?;
        Some((position.strip_prefix(':')?.parse().ok()?, message))
    })
}
