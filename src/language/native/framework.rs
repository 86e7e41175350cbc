//! Building a Catch2 or GoogleTest file. The framework and its adapter are compiled once, and so is
//! a test file that includes nothing of the student's.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use regex::Regex;

use super::compiler::Compiler;
use super::inspect::is_clang;
use super::outline::Outline;
use super::precompiled::LEAST_CACHE;
use crate::cache::Key;
use crate::language::build_context::COMPILE_LIMITS;
use crate::language::{BuildContext, BuildError, Framework, Language, Tests};
use crate::sandbox::{Command, Ending, Limits};
use crate::source::{SourceFile, base_name};
use crate::text;

/// Stands in for each include of the framework, wherever that is.
const HEADER: &str = "framework.hpp";
const REPORTER: &str = include_str!("adapters/reporter.hpp");
/// The sources of a framework that a course brings along.
const WHOLE_SOURCES: [&str; 3] = ["catch_amalgamated.cpp", "gtest-all.cc", "gmock-all.cc"];
/// The starts of the flags that the framework must share with the code that uses it.
const BINDING_FLAGS: [&str; 6] =
    ["-std", "-m", "-D_GLIBCXX_DEBUG", "-D_GLIBCXX_USE", "-DCATCH", "-DGTEST"];
const FRAMEWORK_LIMITS: Limits =
    Limits { cpu: Duration::from_secs(180), wall: Duration::from_secs(240), ..COMPILE_LIMITS };

static INCLUDE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"include[ \t]*["<]([^">\n]*/)?(catch(_\w+)?\.hpp|gtest\.h|gmock\.h)[">]"#)
});
static OWN_MAIN: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"define[ \t]+CATCH_CONFIG_(MAIN|RUNNER)\b"));
static SETTING: LazyLock<Regex> = LazyLock::new(|| pattern(r"define[ \t]+CATCH_CONFIG_"));

/// Matches a whole line with this directive.
fn pattern(directive: &str) -> Regex {
    Regex::new(&format!(r"(?m)^[ \t]*#[ \t]*{directive}.*$")).expect("the pattern is constant")
}

/// The framework's headers, in a shared product.
struct Headers {
    key: Key,
    folder: PathBuf,
    /// Flags that find them.
    flags: Vec<OsString>,
    /// Flags that link an installed framework.
    libraries: &'static [&'static str],
}

pub fn build(compiler: &Compiler, tests: &Tests) -> Result<(), BuildError> {
    let headers = Headers::prepare(compiler, tests)?;
    let objects = headers.objects(compiler, tests)?;
    let include = format!("#include <{HEADER}>");
    let adapted = |file: &SourceFile| {
        // Catch2 is started by the adapter alone.
        let starts_catch = OWN_MAIN.is_match(&file.text) || file.text.contains("Catch::Session");
        let language = Language::of_file(&file.name).filter(|_| starts_catch);
        let text = language.map_or(file.text.clone(), |language| language.without(file, &["main"]));
        let text = OWN_MAIN.replace_all(&text, "");
        SourceFile {
            name: file.name.clone(),
            text: INCLUDE.replace_all(&text, &include).into_owned(),
        }
    };
    let files: Vec<_> = compiler.job.sources.all().map(adapted).collect();
    files.iter().try_for_each(|file| compiler.write_source(&file.name, &file.text))?;

    let as_words = |flags: &[OsString]| {
        Vec::from_iter(flags.iter().map(|flag| flag.to_string_lossy().into_owned()))
    };
    for unit in &compiler.units[1..] {
        compiler
            .compile_as_written(unit, &as_words(&headers.flags))?
            .map_err(|failure| failure.error())?;
    }
    let (unit, (flags, products)) = (&compiler.units[0], headers.flags_for_tests(compiler));
    match compiled_once(compiler, tests, &files, products, &flags) {
        Some(object) => drop(
            fs::copy(object, compiler.object_path(unit))
                .context("cannot copy the compiled tests")?,
        ),
        None => {
            compiler.compile(unit, &[], &as_words(&flags))?.map_err(|failure| failure.error())?
        }
    }
    let libraries = headers.libraries.iter().map(OsString::from);
    compiler.link_with([], objects.into_iter().map(OsString::from).chain(libraries))
}

impl Headers {
    fn prepare(compiler: &Compiler, tests: &Tests) -> Result<Self> {
        let text = &compiler.job.sources.main.text;
        let claimed = |file: &str| tests.claimed.iter().find(|own| base_name(&own.name) == file);
        let (own, installed, libraries): (_, _, &[_]) = match tests.framework {
            Framework::GoogleTest if text.contains("gmock") => {
                (claimed("gmock.h"), "gmock/gmock.h", &["-lgmock", "-lgtest"])
            }
            Framework::GoogleTest => (claimed("gtest.h"), "gtest/gtest.h", &["-lgtest"]),
            _ => {
                let own = claimed("catch_amalgamated.hpp").or(claimed("catch.hpp"));
                match stamp(compiler.context, "catch2/catch_all.hpp") {
                    Some(_) => (own, "catch2/catch_all.hpp", &["-lCatch2"]),
                    None => (own, "catch2/catch.hpp", &[]),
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
        let header = format!(
            "#ifndef HARNESS_FRAMEWORK\n#define HARNESS_FRAMEWORK\n{}\n#include <{}>\n#endif\n",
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
        Ok(Self { key, folder, flags, libraries: if own.is_some() { &[] } else { libraries } })
    }

    /// The adapter, and the framework itself unless it is an installed library.
    fn objects(&self, compiler: &Compiler, tests: &Tests) -> Result<Vec<PathBuf>> {
        let adapter = match tests.framework {
            Framework::GoogleTest => include_str!("adapters/gtest.cpp"),
            _ => include_str!("adapters/catch2.cpp"),
        };
        let is_binding = |flag: &&OsString| {
            BINDING_FLAGS.iter().any(|start| flag.to_string_lossy().starts_with(start))
        };
        let binding: Vec<_> = compiler.base.args.iter().filter(is_binding).collect();
        let own =
            tests.claimed.iter().filter(|file| WHOLE_SOURCES.contains(&base_name(&file.name)));
        let sources: Vec<_> =
            own.map(|file| self.folder.join(&file.name)).chain(["adapter.cpp".into()]).collect();
        let key = self
            .key
            .clone()
            .with(adapter)
            .with(REPORTER)
            .with_all(binding.iter().map(|flag| flag.as_encoded_bytes()));
        let product = compiler.context.shared(key, |context| {
            context.find_shared(self.key.clone());
            context.write("reporter.hpp", REPORTER)?;
            context.write("adapter.cpp", adapter)?;
            let command = context.toolchain.command().args(&binding).args(&self.flags);
            let command =
                command.args(["-w", "-pthread", "-pipe", "-DCATCH_AMALGAMATED_CUSTOM_MAIN"]);
            // guard.c says more of a crash than Catch2 does.
            let command = command.args(["-DCATCH_CONFIG_NO_POSIX_SIGNALS", "-c"]).args(&sources);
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

    /// With the header precompiled, where that pays; and the keys of the products that they name.
    fn flags_for_tests(&self, compiler: &Compiler) -> (Vec<OsString>, [Key; 2]) {
        let (context, job) = (compiler.context, compiler.job);
        // The macros of a test take three times as long at -O2, and a header may hold the solution.
        let is_chosen = job.instrumented || job.flags.iter().any(|flag| flag.starts_with("-O"));
        let mut flags = self.flags.clone();
        flags.extend((!is_chosen).then(|| "-O1".into()));
        let command = compiler.base.clone().args(&flags);
        let key = keyed(&self.key, &command);
        let precompile = |context: &BuildContext| {
            context.find_shared(self.key.clone());
            context.write(
                HEADER,
                fs::read(self.folder.join(HEADER)).context("cannot read a header")?,
            )?;
            let command = command.clone().args(["-x", "c++-header", HEADER]);
            context.attempt(command)?.map_err(|said| anyhow!(said).into())
        };
        let pays = !job.instrumented
            && !is_clang(context.toolchain)
            && context.cache.bound() >= LEAST_CACHE;
        let product = pays.then(|| context.shared(key.clone(), precompile).ok()).flatten();
        let header = product.map_or(self.folder.clone(), |product| product.folder).join(HEADER);
        flags.extend(["-include".into(), header.into(), "-Dmain=harness_course_main".into()]);
        (flags, [self.key.clone(), key])
    }
}

fn keyed(key: &Key, command: &Command) -> Key {
    key.clone().with_all(command.args.iter().map(|flag| flag.as_encoded_bytes()))
}

/// What changes when an installed header does; none if it is not installed.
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

/// The test file's object, if it is the same for every student and compiles.
fn compiled_once(
    compiler: &Compiler,
    tests: &Tests,
    files: &[SourceFile],
    products: [Key; 2],
    flags: &[OsString],
) -> Option<PathBuf> {
    let (mut used, mut next) = (vec![&files[0]], 0);
    while let Some(user) = used.get(next) {
        next += 1;
        for include in Outline::of(compiler.dialect, [*user]).includes {
            let named =
                files.iter().filter(|file| base_name(&file.name) == base_name(&include.name));
            let new: Vec<_> = named.filter(|file| !used.contains(file)).collect();
            used.extend(new);
        }
    }
    used.iter().all(|file| tests.course_files.contains(&file.name)).then_some(())?;
    let folders = used.iter().map(|file| {
        format!("-I./{}", file.name.strip_suffix(base_name(&file.name)).unwrap_or_default())
    });
    let command = compiler.base.clone().args(flags).args(folders.collect::<BTreeSet<_>>());
    // The compiler's own `abs` must not answer for one that a student defines.
    let command = command
        .args(["-fno-builtin", "-c", "-o", "tests.o", "-x", "c++"])
        .arg(format!("./{}", files[0].name));
    let key = keyed(&products[0], &command)
        .with_all(used.iter().flat_map(|file| [&file.name, &file.text]));
    let product = compiler.context.shared(key, |context| {
        used.iter().try_for_each(|file| context.write(&file.name, &file.text))?;
        products.into_iter().for_each(|key| drop(context.find_shared(key)));
        context.attempt(command)?.map_err(|said| anyhow!(said).into())
    });
    Some(product.ok()?.folder.join("tests.o"))
}
