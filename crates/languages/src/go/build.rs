//! Compiles a submission's packages and links them.

use std::fs;

use anyhow::{Context, anyhow};
use harness_base::path::SlashPath;
use harness_base::platform;
use harness_base::text;
use harness_sandbox::{Command, Ending, Limits};

use super::call::Calls;
use super::companions::{imported_folder, is_manifest};
use super::library::{self, COMPILER, LIMITS_PATH, LINKER, Library};
use super::outline::{Import, Outline};
use super::unit::Unit;
use super::{debug, function, gods, versions};
use crate::system::EXECUTABLE;
use crate::{BuildContext, BuildError, Built, CompileError, ErrorKind, Job, Recipe, SourceLine};

const GENERATED: &str = "generated.go";
const ARCHIVE: &str = "main.a";
/// The folder for intermediate files. It is removed once the executable is linked.
const WORK: &str = "work";

pub(crate) fn build(context: &BuildContext, job: &Job) -> Result<Recipe, BuildError> {
    if let Some(toolchain) = &debug::with_described_library(context.toolchain, job) {
        let (in_use, warnings) = Default::default();
        return build(&BuildContext { toolchain, in_use, warnings, ..*context }, job);
    }
    let files: Vec<_> = job.sources.all().collect();
    let outlines: Vec<_> = files.iter().map(|file| Outline::of(&file.text)).collect();
    let units = (files.iter().zip(&outlines).enumerate())
        .filter(|(_, (file, _))| !is_manifest(file))
        .map(|(index, (file, outline))| Unit::new(index, file, outline));
    let mut library = Library::open(context)?;
    if job.api.is_some() {
        library.require_driver(context)?;
    }
    let mut builder = Builder { context, job, library, waiting: vec![] };
    let imported: Vec<_> = (outlines.iter().flat_map(|outline| &outline.imports))
        .filter_map(|import| builder.own_folder(import))
        .collect();
    let (waiting, mut main): (Vec<_>, _) =
        units.partition(|unit| imported.contains(&unit.file.path().folder().as_str()));
    builder.waiting = waiting;

    let outlines: Vec<_> = main.iter().map(|unit| unit.outline).collect();
    let calls = job.api.map(|api| Calls::new(api, &outlines));
    let mut generated = Generated { calls, supplied: String::new() };
    if let Some(calls) = &generated.calls {
        let nodes = function::adapt(&mut main, &calls.roots, |import| builder.is_available(import));
        let mut imports = main.iter().flat_map(|unit| &unit.imports);
        // An import such as `import . "school/nodes"` may bring the node types.
        if !imports.any(|import| import.name == "." && builder.own_folder(import).is_some()) {
            generated.supplied = nodes;
        }
    }
    builder.compile("main", ARCHIVE, main, Some(generated))?;
    builder.link()
}

/// Describes the file that is added to the main package.
struct Generated<'a> {
    /// This is `None` for a whole program.
    calls: Option<Calls<'a>>,
    /// Definitions that the student's code uses but lacks, such as `ListNode` or `min`.
    supplied: String,
}

impl Generated<'_> {
    fn text(&self) -> String {
        let for_program = || format!("package main\nimport _ \"{LIMITS_PATH}\"\n");
        self.calls.as_ref().map_or_else(for_program, Calls::main) + &self.supplied
    }

    /// Fixes what it can of the compiler errors in `said`: drops our calls that do not compile, and
    /// defines the `min` and `max` that a later Go has built in. Returns whether anything changed.
    fn mend(&mut self, said: &str) -> bool {
        let mut changed = false;
        let undefined = said.lines().filter_map(|line| Some(line.split_once(": undefined: ")?.1));
        for definition in undefined.filter_map(versions::built_in) {
            if !self.supplied.contains(&definition) {
                self.supplied += &definition;
                changed = true;
            }
        }
        let is_ours = |line: &str| line.starts_with(GENERATED) || line.starts_with('\t');
        if let Some(calls) = &mut self.calls
            && said.lines().all(is_ours)
        {
            for (line, _) in errors_in(said, GENERATED) {
                changed |= calls.give_up(line);
            }
        }
        changed
    }
}

struct Builder<'a> {
    context: &'a BuildContext<'a>,
    job: &'a Job<'a>,
    library: Library,
    /// The files of the submission's other packages wait here until something imports them.
    waiting: Vec<Unit<'a>>,
}

impl<'a> Builder<'a> {
    /// Finds the submission's own folder that an import means.
    fn own_folder(&self, import: &Import) -> Option<&'a str> {
        let others = &self.job.sources.others;
        let names = || others.iter().filter(|file| !is_manifest(file)).map(|file| &*file.name);
        let manifest = others.iter().find(|file| is_manifest(file));
        imported_folder(import.path, manifest, names).map(SlashPath::as_str).filter(|folder| {
            *folder != self.job.sources.main.path().folder().as_str()
                && !library::is_installed(self.context.toolchain, import.path)
        })
    }

    fn is_available(&self, import: &Import) -> bool {
        library::is_installed(self.context.toolchain, import.path)
            || self.own_folder(import).is_some()
    }

    /// Compiles one package, after those that it imports.
    fn compile(
        &mut self,
        path: &str,
        archive: &str,
        mut units: Vec<Unit<'a>>,
        mut generated: Option<Generated>,
    ) -> Result<(), BuildError> {
        for unit in &units {
            unit.imports.iter().try_for_each(|import| self.provide(import, &unit.file.name))?;
        }
        let in_main = generated.is_some();
        loop {
            for unit in &units {
                self.write(&unit.compiled_name, &unit.text(in_main))?;
            }
            if let Some(generated) = &generated {
                self.write(GENERATED, &generated.text())?;
            }
            self.write("importcfg", &self.library.importcfg())?;
            let command = library::tool(self.context.toolchain, COMPILER)
                .args(["-p", path, "-importcfg", "importcfg", "-complete", "-dwarf=false", "-e"])
                .args(["-C", "-D", ".", "-pack", "-o", archive])
                .args(self.job.flags)
                .args(debug::own_names(self.job, &self.context.folder.join(WORK), &units))
                .args(units.iter().map(|unit| &unit.compiled_name))
                .args(in_main.then_some(GENERATED));
            let Some(said) = self.failure_of(command)? else { return Ok(()) };
            let mended = self.job.api.is_some() && self.mend_imports(&mut units, &said)?;
            if !(generated.as_mut().is_some_and(|generated| generated.mend(&said)) || mended) {
                return Err(self.explain(&units, &said));
            }
        }
    }

    fn provide(&mut self, import: &Import, importer: &str) -> Result<(), BuildError> {
        let Import { path, line, .. } = *import;
        if let Some(folder) = self.own_folder(import) {
            let archive = format!("{}.a", blake3::hash(folder.as_bytes()));
            let units: Vec<_> = self
                .waiting
                .extract_if(.., |unit| unit.file.path().folder().as_str() == folder)
                .collect();
            // The compiler takes `./board` as `board`.
            let path = path.trim_start_matches("./");
            if !units.is_empty() {
                self.compile(path, &archive, units, None)?;
            }
            self.library.add(path, archive.into());
        } else if self.is_available(import) {
            self.library.require(self.context, path)?;
        } else {
            return Err(self.absent(path).at(SourceLine::named(importer.to_owned(), line)).into());
        }
        Ok(())
    }

    fn absent(&self, path: &str) -> CompileError {
        let mut kind = ErrorKind::missing_import(path);
        let version = &self.context.toolchain.version;
        let (problem, advice) = if let Some(first) = versions::first_with_package(path) {
            kind = versions::needs(first);
            (
                format!("needs Go 1.{first} or later, and this is {version}"),
                "Write it without that package, or install a later Go.",
            )
        } else if path.starts_with(gods::IMPORT_PATH) {
            (
                "belongs to the gods library, and no usable copy of it is installed here"
                    .to_owned(),
                "Online editors supply gods. Use slices, maps and container/heap instead, or \
                 install it: run `go get` with that package's path, in any module. Its v2 needs Go 1.21.",
            )
        } else {
            (
                format!("is not in the standard library of {version}"),
                "Check its spelling. Only standard packages and your own can be imported.",
            )
        };
        CompileError::new(format!("package {path:?} {problem}"), advice).of_kind(kind)
    }

    /// Adds the standard imports that the compiler reports as undefined, and removes those that it
    /// reports as unused, as an online editor does. Only undefined names are imported, so an added
    /// import never shadows a name of the student's.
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
            Some((Some(SourceLine::of(unit.file, line)), message.to_owned()))
        });
        // A `//line` comment of the student's can put another file's name on an error.
        let first = first.or_else(|| {
            Some((None, output.lines().find(|line| line.contains(".go:"))?.to_owned()))
        });
        let Some((place, mut summary)) = first else {
            if !said.contains(GENERATED) {
                return anyhow!("Go's compiler failed: {}", text::first_lines(said, 5)).into();
            }
            let name = &self.job.sources.main.name;
            let summary = format!("{name} declares a name that the code which calls it needs");
            return CompileError::new(summary, said).into();
        };
        for unit in units {
            output = output.replace(&unit.compiled_name, &unit.file.name);
            summary = summary.replace(&unit.compiled_name, &unit.file.name);
        }
        let line = place.as_ref().and_then(|place| place.code(self.job.sources));
        let toolchain = self.context.toolchain;
        let kind = match versions::first_to_accept(toolchain, &summary, line.unwrap_or_default()) {
            Some(minor) => versions::needs(minor),
            None if summary.starts_with("syntax error") => ErrorKind::Syntax,
            None => ErrorKind::Other,
        };
        CompileError::new(summary, output).at(place).of_kind(kind).into()
    }

    fn link(&self) -> Result<Recipe, BuildError> {
        let mut command = library::tool(self.context.toolchain, LINKER).args([
            "-importcfg",
            "importcfg",
            "-buildmode=exe",
        ]);
        if !debug::is_wanted(self.job) {
            command = command.args(["-s", "-w"]);
        }
        let command = command.args(["-o", &format!("../{EXECUTABLE}"), ARCHIVE]);
        let Some(said) = self.failure_of(command)? else {
            platform::remove_dir_all(self.context.folder.join(WORK))
                .context("cannot tidy the build")?;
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

/// Lists the line and the message of each `file:line: message`.
fn errors_in<'a>(said: &'a str, file: &str) -> impl Iterator<Item = (usize, &'a str)> {
    said.lines().filter_map(move |line| {
        let (position, message) = line.strip_prefix(file)?.split_once(": ")?;
        Some((position.strip_prefix(':')?.parse().ok()?, message))
    })
}

pub(crate) fn launch(built: &Built, limits: &Limits) -> Command {
    // Go grows a stack by doubling it, and the old copies stay in memory for a while. Cap the stack
    // at half the memory limit, so that endless recursion ends as a stack overflow and not at the
    // memory limit.
    let stack = limits.stack.next_power_of_two().min(limits.memory / 2);
    Command::new(built.folder.join(EXECUTABLE))
        .env("HARNESS_STACK_BYTES", stack.to_string())
        .env("GOMEMLIMIT", (limits.memory / 8 * 7).to_string())
        // Otherwise the garbage collector runs on every idle core, and that CPU time counts against
        // the program's limit.
        .env("GOMAXPROCS", "1")
        .env("GODEBUG", "randautoseed=0")
}
