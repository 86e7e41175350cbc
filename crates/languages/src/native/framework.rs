//! Builds a Catch2 or GoogleTest file. The framework and its adapter are compiled once, and so is a
//! test file that includes nothing of the student's.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use harness_base::cache::Key;
use harness_base::path::SlashPath;
use harness_base::source::SourceFile;
use harness_base::text;
use harness_sandbox::{Command, Ending, Limits};
use regex::Regex;

use super::compiler::Compiler;
use super::inspect::is_clang;
use super::outline::Outline;
use super::precompiled::LEAST_CACHE;
use crate::build_context::COMPILE_LIMITS;
use crate::speed_up::Steps;
use crate::{BuildContext, BuildError, Framework, Tests};

/// This header replaces each include of the framework, wherever the framework is installed.
const HEADER: &str = "framework.hpp";
const REPORTER: &str = include_str!("adapters/reporter.hpp");
/// A course that brings a framework along has one of these source files.
const WHOLE_SOURCES: [&str; 3] = ["catch_amalgamated.cpp", "gtest-all.cc", "gmock-all.cc"];
/// If the tests are compiled with a flag that starts with one of these, the framework must be
/// compiled with that flag too.
const BINDING_FLAGS: [&str; 6] =
    ["-std", "-m", "-D_GLIBCXX_DEBUG", "-D_GLIBCXX_USE", "-DCATCH", "-DGTEST"];
/// Turns off Catch2's signal handlers, since our guard.c reports a crash in more detail.
const NO_SIGNALS: &str = "-DCATCH_CONFIG_NO_POSIX_SIGNALS";
/// Catch2 version 2 includes these headers only in a file that defines `CATCH_CONFIG_MAIN`. Tests
/// in that file may rely on them. We remove the define, so we include the headers ourselves.
const WITH_CATCH_MAIN: &str = "algorithm cassert cctype cerrno cfloat chrono cmath cstdio cstdlib \
    cstring ctime fstream functional iomanip iostream iterator limits map numeric random regex set \
    signal.h sstream stack stdexcept unistd.h";
const FRAMEWORK_LIMITS: Limits =
    Limits { cpu: Duration::from_secs(180), wall: Duration::from_secs(240), ..COMPILE_LIMITS };

static INCLUDE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"include[ \t]*["<]([^">\n]*/)?(catch(_\w+)?\.hpp|gtest\.h|gmock\.h)[">]"#)
});
static OWN_MAIN: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"define[ \t]+CATCH_CONFIG_(MAIN|RUNNER)\b"));
static OWN_RUNNER: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"define[ \t]+CATCH_CONFIG_RUNNER\b"));
static SETTING: LazyLock<Regex> = LazyLock::new(|| pattern(r"define[ \t]+CATCH_CONFIG_"));

/// Matches a whole line with this directive.
fn pattern(directive: &str) -> Regex {
    Regex::new(&format!(r"(?m)^[ \t]*#[ \t]*{directive}.*$")).expect("the pattern is constant")
}

/// Describes the framework's headers, which lie in a shared product.
struct Headers {
    key: Key,
    folder: PathBuf,
    /// The text of `HEADER`.
    text: String,
    /// These flags find the headers.
    flags: Vec<OsString>,
    /// These flags link an installed framework.
    libraries: &'static [&'static str],
    /// If the tests were written for a version of Catch2 that is not installed, this is that
    /// version.
    lacks_version: Option<u8>,
}

pub(crate) fn build(compiler: &Compiler, tests: &Tests) -> Result<(), BuildError> {
    let headers = Headers::prepare(compiler, tests)?;
    match build_with(compiler, tests, &headers) {
        // The installed version of Catch2 is not the one that the tests were written for. Simple
        // tests build anyway. If these do not, report a set-up problem and not a student's error.
        Err(BuildError::Rejected(error))
            if let Some(wanted) = headers.lacks_version
                && error.place.as_ref().is_none_or(|at| tests.course_files.contains(&at.file)) =>
        {
            Err(anyhow!(
                "the tests need Catch2 {wanted}, which is not installed, and do not build with the version that is. Install it, or list its header in `support`"
            )
            .into())
        }
        built => built,
    }
}

fn build_with(compiler: &Compiler, tests: &Tests, headers: &Headers) -> Result<(), BuildError> {
    let is_binding = |flag: &&OsString| {
        BINDING_FLAGS.iter().any(|start| flag.to_string_lossy().starts_with(start))
    };
    let mut binding: Vec<_> = compiler.base.args.iter().filter(is_binding).cloned().collect();
    if compiler.job.sources.all().any(|file| has_runner(tests, file)) {
        binding.push("-DHARNESS_COURSE_HAS_RUNNER".into());
    }
    // With an empty cache, the adapter takes as long to compile as the tests, so the two are
    // compiled side by side. An error is ignored here, because the second call reports it.
    let compiled = compiler.context.meanwhile(
        |context| drop(headers.objects(context, tests, &binding)),
        || compile_units(compiler, tests, headers),
    );
    let objects = headers.objects(compiler.context, tests, &binding)?;
    compiled?;
    let libraries = headers.libraries.iter().map(OsString::from);
    compiler.link_with([], objects.into_iter().map(OsString::from).chain(libraries))
}

/// Whether this is a file of the course that defines `CATCH_CONFIG_RUNNER`. It then has its own
/// `main`, and all of Catch2 version 2 is compiled into it.
fn has_runner(tests: &Tests, file: &SourceFile) -> bool {
    tests.course_files.contains(&file.name) && OWN_RUNNER.is_match(&file.text)
}

fn compile_units(compiler: &Compiler, tests: &Tests, headers: &Headers) -> Result<(), BuildError> {
    let include = format!("#include <{HEADER}>");
    let adapted = |file: &SourceFile| {
        let text = INCLUDE.replace_all(&file.text, &include);
        let text = if has_runner(tests, file) {
            text
        } else {
            OWN_MAIN.replace_all(&text, "").into_owned().into()
        };
        SourceFile { name: file.name.clone(), text: text.into_owned() }
    };
    let files: Vec<_> = compiler.job.sources.all().map(adapted).collect();
    files.iter().try_for_each(|file| compiler.write_source(&file.name, &file.text))?;

    let as_words = |flags: &[OsString]| {
        Vec::from_iter(flags.iter().map(|flag| flag.to_string_lossy().into_owned()))
    };
    for (index, unit) in compiler.units.iter().enumerate() {
        let is_courses = tests.course_files.contains(&unit.file.name);
        let uses_framework = is_courses && INCLUDE.is_match(&unit.file.text);
        if index > 0 && !uses_framework {
            let compiled = compiler.compile_as_written(unit, &as_words(&headers.flags))?;
            compiled.map_err(|failure| failure.error())?;
            continue;
        }
        let file = files.iter().find(|file| file.name == unit.file.name).unwrap_or(unit.file);
        match compiled_once(compiler, tests, headers, file, &files) {
            Some(object) => {
                fs::copy(object, compiler.object_path(unit))
                    .context("cannot copy the compiled tests")?;
            }
            None => {
                let flags = headers.flags_for(compiler.context, compiler, tests, file);
                let compiled = compiler.compile(unit, &[], &as_words(&flags))?;
                compiled.map_err(|failure| failure.error())?;
            }
        }
    }
    Ok(())
}

impl Headers {
    fn prepare(compiler: &Compiler, tests: &Tests) -> Result<Self> {
        let text = &compiler.job.sources.main.text;
        let claimed = |file: &str| tests.claimed.iter().find(|own| own.path().file_name() == file);
        let mut lacks_version = None;
        let (own, installed, libraries): (_, _, &[_]) = match tests.framework {
            Framework::GoogleTest if text.contains("gmock") => {
                (claimed("gmock.h"), "gmock/gmock.h", &["-lgmock", "-lgtest"])
            }
            Framework::GoogleTest => (claimed("gtest.h"), "gtest/gtest.h", &["-lgtest"]),
            _ => {
                let own = claimed("catch_amalgamated.hpp").or(claimed("catch.hpp"));
                let is_for_3 = text.contains("catch2/catch_") || text.contains("catch_amalgamated");
                let has = |header| stamp(compiler.context, header).is_some();
                let takes_3 = has("catch2/catch_all.hpp") && (is_for_3 || !has("catch2/catch.hpp"));
                if own.is_none() && takes_3 != is_for_3 {
                    lacks_version = Some(if is_for_3 { 3 } else { 2 });
                }
                match takes_3 {
                    true => (own, "catch2/catch_all.hpp", &["-lCatch2"]),
                    false => (own, "catch2/catch.hpp", &[]),
                }
            }
        };
        let version = match own {
            Some(_) => String::new(),
            None => stamp(compiler.context, installed).ok_or_else(|| tests.framework.missing())?,
        };
        let settings = SETTING
            .find_iter(text)
            .map(|line| line.as_str())
            .filter(|line| !OWN_MAIN.is_match(line));
        let mut with_main = String::new();
        if OWN_MAIN.is_match(text) {
            with_main.extend(WITH_CATCH_MAIN.split(' ').map(|name| format!("#include <{name}>\n")));
        }
        let header = format!(
            "#ifndef HARNESS_FRAMEWORK\n#define HARNESS_FRAMEWORK\n{}\n#include <{}>\n{with_main}#endif\n",
            Vec::from_iter(settings).join("\n"),
            own.map_or(installed, |file| &file.name)
        );
        let files = tests.claimed.iter().flat_map(|file| [&file.name, &file.text]);
        let key = Key::new("framework").with(&header).with(version).with_all(files);
        let folder = compiler
            .context
            .shared(key.clone(), |context| {
                context.write(HEADER, &header)?;
                Ok(tests
                    .claimed
                    .iter()
                    .try_for_each(|file| context.write(&file.name, &file.text))?)
            })?
            .folder;
        let paths = tests.claimed.iter().flat_map(|file| Path::new(&file.name).ancestors().skip(1));
        let roots: BTreeSet<_> = paths.chain([Path::new("")]).collect();
        let flags =
            roots.iter().flat_map(|root| ["-isystem".into(), folder.join(root).into()]).collect();
        let libraries = if own.is_some() { &[] } else { libraries };
        Ok(Self { key, folder, text: header, flags, libraries, lacks_version })
    }

    /// Compiles the adapter, and the framework itself unless it is an installed library.
    fn objects(
        &self,
        context: &BuildContext,
        tests: &Tests,
        binding: &[OsString],
    ) -> Result<Vec<PathBuf>> {
        let adapter = match tests.framework {
            Framework::GoogleTest => include_str!("adapters/gtest.cpp"),
            _ => include_str!("adapters/catch2.cpp"),
        };
        let own =
            tests.claimed.iter().filter(|file| WHOLE_SOURCES.contains(&file.path().file_name()));
        let sources: Vec<_> =
            own.map(|file| self.folder.join(&file.name)).chain(["adapter.cpp".into()]).collect();
        let key = self
            .key
            .clone()
            .with(adapter)
            .with(REPORTER)
            .with_all(binding.iter().map(|flag| flag.as_encoded_bytes()));
        let product = context.shared(key, |context| {
            context.find_shared(self.key.clone());
            context.write("reporter.hpp", REPORTER)?;
            context.write("adapter.cpp", adapter)?;
            let command = context.toolchain.command().args(binding).args(&self.flags);
            let command =
                command.args(["-w", "-pthread", "-pipe", "-DCATCH_AMALGAMATED_CUSTOM_MAIN"]);
            let command = command.args([NO_SIGNALS, "-c"]).args(&sources);
            let run = context.run_within(command, FRAMEWORK_LIMITS)?;
            if run.ending == Ending::Exited(0) {
                return Ok(());
            }
            let said = text::first_lines(&text::from_output(&run.stderr), 8);
            Err(anyhow!(
                "this version of {} does not build here: {said}",
                tests.framework.about().name
            )
            .into())
        })?;
        let object = |source: &PathBuf| {
            product.folder.join(source.file_name().unwrap_or_default()).with_extension("o")
        };
        Ok(sources.iter().map(object).collect())
    }

    /// Returns the flags for a file of tests, and lets the compilers of `context` read what they
    /// name.
    fn flags_for(
        &self,
        context: &BuildContext,
        compiler: &Compiler,
        tests: &Tests,
        file: &SourceFile,
    ) -> Vec<OsString> {
        context.find_shared(self.key.clone());
        let mut flags = self.flags.clone();
        if !has_runner(tests, file) {
            let folder = self.precompiled(context, compiler).unwrap_or(self.folder.clone());
            flags.extend(["-include".into(), folder.join(HEADER).into()]);
        }
        flags.extend(["-Dmain=harness_course_main", NO_SIGNALS].map(OsString::from));
        flags
    }

    /// Returns the folder of a precompiled copy of `HEADER`, if there is one.
    fn precompiled(&self, context: &BuildContext, compiler: &Compiler) -> Option<PathBuf> {
        if compiler.job.instrumented
            || is_clang(context.toolchain)
            || context.cache.bound() < LEAST_CACHE
        {
            return None;
        }
        let command = compiler.base.clone().args(&self.flags);
        let command = command.args([NO_SIGNALS, "-x", "c++-header", HEADER]);
        let key = keyed(&self.key, &command);
        let files = vec![(HEADER.into(), self.text.clone().into())];
        Some(context.speed_up(key, || Steps { files, commands: vec![command] })?.folder)
    }
}

fn keyed(key: &Key, command: &Command) -> Key {
    key.clone().with_all(command.args.iter().map(|flag| flag.as_encoded_bytes()))
}

/// Returns a stamp that changes when an installed header does, or `None` if it is not installed.
fn stamp(context: &BuildContext, header: &str) -> Option<String> {
    let folders = context
        .toolchain
        .readable
        .iter()
        .flat_map(|folder| [folder.clone(), folder.join("include")]);
    let found = folders.filter_map(|folder| fs::metadata(folder.join(header)).ok());
    Some(found.map(|about| format!("{} {:?}", about.len(), about.modified().ok())).collect())
        .filter(|all: &String| !all.is_empty())
}

/// Compiles a file of the course once for all students, and returns its object file. Returns `None`
/// if the file includes any of the student's files, or does not compile.
fn compiled_once(
    compiler: &Compiler,
    tests: &Tests,
    headers: &Headers,
    unit: &SourceFile,
    files: &[SourceFile],
) -> Option<PathBuf> {
    let (mut used, mut next) = (vec![unit], 0);
    while let Some(user) = used.get(next) {
        next += 1;
        for include in Outline::of(compiler.dialect, [*user]).includes {
            let named = files.iter().filter(|file| {
                file.path().file_name() == SlashPath::new(&include.name).file_name()
            });
            let new: Vec<_> = named.filter(|file| !used.contains(file)).collect();
            used.extend(new);
        }
    }
    if used.iter().any(|file| !tests.course_files.contains(&file.name)) {
        return None;
    }
    let folders = used.iter().map(|file| format!("-I./{}", file.path().folder()));
    let command = compiler.base.clone().args(folders.collect::<BTreeSet<_>>());
    // `-fno-builtin` stops the compiler from replacing a call of the student's `abs`, say, with its
    // own builtin.
    let command = command
        .args(["-fno-builtin", "-c", "-o", "tests.o", "-x", "c++"])
        .arg(format!("./{}", unit.name));
    let key = keyed(&headers.key, &command)
        .with_all(used.iter().flat_map(|file| [&file.name, &file.text]));
    let product = compiler.context.shared(key, |context| {
        used.iter().try_for_each(|file| context.write(&file.name, &file.text))?;
        let command = command.args(headers.flags_for(context, compiler, tests, unit));
        context.attempt(command)?.map_err(|said| anyhow!(said).into())
    });
    Some(product.ok()?.folder.join("tests.o"))
}
