//! Runs the compiler and the linker on one submission.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use harness_base::cache::Key;
use harness_base::platform;
use harness_base::source::SourceFile;
use harness_base::text;
use harness_sandbox::{Command, Ending};

use super::companions::{PUBLIC, beside};
use super::diagnostics::{self, Failure};
use super::inspect::{fast_linker, is_clang};
use super::outline::{Outline, ParsedSources};
use super::precompiled::Precompiled;
use super::rule_tables::UNCHECKED_RETURNS;
use super::runtime::Runtime;
use super::{Dialect, bounds, debug, sanitizer, warnings, windows};
use crate::system::{EXECUTABLE, IS_WINDOWS};
use crate::{BuildContext, BuildError, Job};

/// The compiler runs in this folder, so its messages have the student's own file names.
const SOURCES: &str = "sources";
/// The folder for generated code and object files. It is outside `SOURCES`, so their names cannot
/// clash with a student's files.
const GENERATED: &str = "generated";
/// GCC turns loops into calls of these functions even with `-fno-builtin-NAME`, so a student's
/// correct `strlen` would call itself for ever. If the student defines one, all builtins are turned
/// off.
const LOOP_REPLACEMENTS: [&str; 4] = ["memcpy", "memmove", "memset", "strlen"];
/// Without this flag, a C++ function that ends without `return` runs on into whatever code comes
/// next. driver/missing_return.c reports the error, so the UBSan library need not be linked.
const CHECK_RETURNS: &str = "-fsanitize=return";
/// Without this flag, Clang on Windows makes each object file depend on the UBSan library, which
/// may not be installed.
const TRAP_MISSING_RETURNS: &str = "-fsanitize-trap=return";
/// The most `-fno-builtin-NAME` flags to pass. Beyond this, a single `-fno-builtin` keeps the
/// command line short.
const MAX_NAMED_BUILTINS: usize = 500;

/// A unit is a file that is compiled, rather than included.
pub(crate) struct Unit<'a> {
    pub file: &'a SourceFile,
    /// The file starts by including these standard headers.
    pub leading: Vec<String>,
    pub has_void_main: bool,
    object: String,
}

/// Says which of our own flags a build has, besides its standard.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Extras {
    All,
    /// All of our flags, plus `-w`. Warnings are off so that `-Werror` cannot fail on a warning
    /// that our flags caused.
    Silent,
    /// The build has only the exercise's flags, as when the course builds by hand.
    None,
}

pub(crate) struct Compiler<'a> {
    pub dialect: &'a Dialect,
    pub job: &'a Job<'a>,
    pub parsed: ParsedSources<'a>,
    /// The main file is first.
    pub units: Vec<Unit<'a>>,
    pub context: &'a BuildContext<'a>,
    /// This command has the exercise's flags, and nothing that depends on the submission.
    pub base: Command,
    /// This command has the flags that every compilation and the link share.
    command: Command,
    precompiled: Precompiled<'a>,
    extras: Extras,
}

impl<'a> Compiler<'a> {
    pub(crate) fn new(
        dialect: &'a Dialect,
        context: &'a BuildContext,
        job: &'a Job,
        standard: Option<&str>,
        extras: Extras,
    ) -> Result<Self> {
        let mut command = context.toolchain.command().env("LC_ALL", "C");
        command = command.args(standard).arg("-pipe");
        if extras != Extras::None {
            // With a course's tests, the exercise's flags alone set the optimisation level, as they
            // do when the tests are built by hand.
            if job.tests.is_none() {
                command = command.arg("-O2");
            }
            command = command.arg("-pthread");
            command = command.args(bounds::flags(dialect, context, job.flags)?);
        }
        if extras == Extras::Silent {
            command = command.arg("-w");
        }
        let seeks_leaks = sanitizer::seeks_leaks(job);
        command = command.args(seeks_leaks.then_some("-g1")).args(job.flags);
        if is_clang(context.toolchain) {
            command = command.arg("-Qunused-arguments");
        }
        if job.instrumented {
            command = command.args(sanitizer::FLAGS);
            if seeks_leaks {
                command = command.args(sanitizer::MEMORY_FLAGS);
            }
        }
        let base = command.clone();
        let precompiled = Precompiled::new(dialect, context, command.clone());
        command.directory = Some(context.folder.join(SOURCES));
        command = command.args(debug::relative_paths(context, job, SOURCES));
        let parsed = ParsedSources::of(dialect.grammar, job.sources);
        let outline_of = |file| parsed.outline(|other| std::ptr::eq(other, file));
        let files: Vec<_> = job.sources.all().map(|file| (file, outline_of(file))).collect();
        if extras != Extras::None {
            command = command.args(without_builtins(files.iter().map(|(_, outline)| outline)));
        }
        command = command.args(folders_in_angle_brackets(&files));
        let units = units(dialect, job, &files);
        let compiler =
            Self { dialect, job, parsed, units, context, base, command, precompiled, extras };
        fs::create_dir_all(context.folder.join(GENERATED))?;
        job.sources.all().try_for_each(|file| compiler.write_source(&file.name, &file.text))?;
        // The code may `#include` one of the course's data files, so write those beside the
        // sources.
        let includes = files.iter().flat_map(|(_, outline)| &outline.includes);
        let included = |name: &str| includes.clone().any(|include| include.name == name);
        for (name, bytes) in job.assets.iter().filter(|(name, _)| included(name)) {
            let name = beside(&job.sources.main.name, name).unwrap_or_default();
            compiler.write_source(&name, &text::decode(bytes))?;
        }
        Ok(compiler)
    }

    pub(crate) fn write_source(&self, name: &str, text: &str) -> Result<()> {
        let name = format!("{SOURCES}/{name}");
        let _ = fs::remove_file(self.context.folder.join(&name));
        self.context.write(&name, text)
    }

    /// Writes generated code as a system header, so that it causes no warnings. Returns its path
    /// relative to the folder that the compiler runs in.
    pub(crate) fn write_generated(&self, code: &str) -> Result<String> {
        let name = format!("{GENERATED}/{}.h", Key::new(code).hex());
        if !self.context.folder.join(&name).exists() {
            self.context.write(&name, format!("#pragma GCC system_header\n{code}\n"))?;
        }
        Ok(format!("../{name}"))
    }

    pub(crate) fn object_path(&self, unit: &Unit) -> PathBuf {
        self.context.folder.join(SOURCES).join(&unit.object)
    }

    pub(crate) fn compile_as_written(
        &self,
        unit: &Unit,
        flags: &[String],
    ) -> Result<Result<(), Failure>, BuildError> {
        let leading: Vec<_> = unit.leading.iter().map(String::as_str).collect();
        self.compile(unit, &leading, flags)
    }

    /// Compiles one unit to an object file. `headers` are the standard headers that it includes
    /// before any other code, for which a precompiled header may be used.
    pub(crate) fn compile(
        &self,
        unit: &Unit,
        headers: &[&str],
        flags: &[String],
    ) -> Result<Result<(), Failure>, BuildError> {
        let folders: BTreeSet<_> = (self.job.sources.all())
            .flat_map(|file| Path::new(&file.name).ancestors().skip(1))
            .flat_map(|folder| {
                let public = folder.ends_with(PUBLIC).then_some("-idirafter");
                public
                    .into_iter()
                    .chain(["-iquote"])
                    .map(|flag| format!("{flag}./{}", folder.display()))
            })
            .collect();
        let spare = self.precompiled.spare_headers()?;
        let checks_returns = self.extras != Extras::None
            && !self.job.instrumented
            && self.job.tests.is_none()
            && !self.job.flags.iter().any(|flag| flag == UNCHECKED_RETURNS);
        let mut return_checks = Vec::new();
        if checks_returns {
            return_checks.push(CHECK_RETURNS);
            if IS_WINDOWS && is_clang(self.context.toolchain) {
                return_checks.push(TRAP_MISSING_RETURNS);
            }
        }
        let attempt = |speed_up: &[OsString], warnings: &[&str]| -> Result<_, BuildError> {
            let command = (self.command.clone().args(speed_up).args(warnings).args(flags))
                .args(&return_checks)
                .args(&folders)
                .args(&spare)
                .args(["-c", "-o", &unit.object, "-x", self.dialect.name])
                .arg(format!("./{}", unit.file.name));
            let run = self.context.run(command)?;
            let said = text::from_output(&run.stderr);
            if run.ending != Ending::Exited(0) {
                return Ok(Err(Failure::read(&said, self.job.sources)));
            }
            self.context.warn(warnings::read(&said, self.job.sources));
            Ok(Ok(()))
        };
        if self.extras != Extras::All {
            return attempt(&[], &[]);
        }
        let speed_up = self.precompiled.flags_for(headers);
        match attempt(&speed_up, warnings::flags(self.job.flags))? {
            // The cause may be the precompiled header, or so many warnings that they hit the output
            // limit. Retry without either.
            Err(failure) if failure.is_unexplained() || !failure.has_error() => attempt(&[], &[]),
            result => Ok(result),
        }
    }

    /// Links the units' objects, and deletes everything but the executable from the build. The
    /// objects in `ours` are linked after the student's, so their start-up code runs after the
    /// student's globals are initialised.
    pub(crate) fn link(&self, ours: impl IntoIterator<Item = Runtime>) -> Result<(), BuildError> {
        self.link_with(ours, [])
    }

    /// Works like `link`, and also links the objects and libraries in `more`.
    pub(crate) fn link_with(
        &self,
        ours: impl IntoIterator<Item = Runtime>,
        more: impl IntoIterator<Item = OsString>,
    ) -> Result<(), BuildError> {
        let mut command = self.command.clone().arg("-o").arg(format!("../{EXECUTABLE}"));
        let object = |runtime: Runtime| runtime.object(self.context, self.job.flags);
        command = command.arg(object(Runtime::listener(self.job))?);
        if sanitizer::seeks_leaks(self.job) {
            command = command.arg("-Wl,--wrap=exit").arg(object(Runtime::leak_search(self.job))?);
        }
        command = command.args(self.units.iter().map(|unit| &unit.object));
        for runtime in ours {
            command = command.arg(object(runtime)?);
        }
        command = command.args(more);
        // Repeat the `-l` flags here, since the linker uses a library only for the objects listed
        // before it.
        command = command.args(self.job.flags.iter().filter(|flag| flag.starts_with("-l")));
        command = command.args(["-lm", "-pthread"]);
        if IS_WINDOWS {
            command = command.args(windows::link_flags(self.job));
        }

        let linked_fast = match fast_linker(self.context.toolchain) {
            Some(linker) => {
                let fast = command.clone().arg(format!("-fuse-ld={linker}"));
                self.context.attempt(fast).is_ok_and(|result| result.is_ok())
            }
            None => false,
        };
        if !linked_fast {
            self.context
                .attempt(command)?
                .map_err(|said| diagnostics::link_error(&said, self.job.sources))?;
        }
        debug::gather_symbols(self.context, self.job, EXECUTABLE);
        for folder in [SOURCES, GENERATED] {
            platform::remove_dir_all(self.context.folder.join(folder))
                .context("cannot tidy a build")?;
        }
        Ok(())
    }
}

/// Returns flags that stop the compiler from replacing a student's function, such as their own
/// `abs`, with its builtin of the same name.
fn without_builtins<'a>(outlines: impl Iterator<Item = &'a Outline>) -> Vec<String> {
    let names: BTreeSet<_> = outlines
        .flat_map(|outline| {
            outline.defined_names().chain(outline.apparent_functions.iter().map(String::as_str))
        })
        .filter(|name| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_'))
        .collect();
    if names.len() > MAX_NAMED_BUILTINS || LOOP_REPLACEMENTS.iter().any(|n| names.contains(n)) {
        return vec!["-fno-builtin".to_owned()];
    }
    names.iter().map(|name| format!("-fno-builtin-{name}")).collect()
}

/// Returns `-I` flags so that an `#include <course.h>` finds the header among these files, ahead of
/// any system header of that name.
fn folders_in_angle_brackets(files: &[(&SourceFile, Outline)]) -> BTreeSet<String> {
    let includes =
        files.iter().flat_map(|(_, outline)| &outline.includes).filter(|include| !include.quoted);
    let folders = includes.flat_map(|include| {
        files.iter().filter_map(|(file, _)| file.name.strip_suffix(&include.name))
    });
    folders
        .filter(|folder| folder.is_empty() || folder.ends_with('/'))
        .map(|folder| format!("-I./{folder}"))
        .collect()
}

/// Lists the main file, and each other source file that no file includes.
fn units<'a>(dialect: &Dialect, job: &Job, files: &[(&'a SourceFile, Outline)]) -> Vec<Unit<'a>> {
    let is_included = |name: &str| {
        files.iter().any(|(includer, outline)| {
            outline.includes.iter().any(|include| {
                beside(&includer.name, &include.name).is_some_and(|path| path == name)
                    || Path::new(name).ends_with(&include.name)
            })
        })
    };
    let is_unit = |file: &SourceFile| {
        dialect.extensions.contains(&file.extension().as_str()) && !is_included(&file.name)
    };
    let is_local = |name: &str| job.sources.all().any(|file| Path::new(&file.name).ends_with(name));
    (files.iter().enumerate().filter(|(index, (file, _))| *index == 0 || is_unit(file)))
        .map(|(index, (file, outline))| Unit {
            file,
            leading: (outline.includes.iter())
                .take_while(|include| include.leading && !is_local(&include.name))
                .map(|include| include.name.clone())
                .collect(),
            has_void_main: outline.main().is_some_and(|main| main.returns.base == "void"),
            object: format!("../{GENERATED}/{index}.o"),
        })
        .collect()
}
