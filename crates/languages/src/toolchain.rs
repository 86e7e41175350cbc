//! Finds a language's compiler or interpreter, and describes it (version, paths and so on). The
//! description is cached until the tool changes.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use harness_base::cache::Key;
use harness_base::platform;
use harness_base::text;
use harness_sandbox::Command;
use serde::{Deserialize, Serialize};

use crate::facts::Facts;
use crate::system;

/// Describes a program that the user installs.
pub struct Tool {
    /// The environment variable with which the user can choose the program, instead of the search
    /// of `PATH`. Its value may include arguments, as in `CXX="g++ -m32"`.
    pub variable: &'static str,
    /// The names to look for on `PATH`, in order. A name like `$JAVA_HOME/bin/javac` is looked for
    /// only under the folder in that environment variable.
    pub names: &'static [&'static str],
    /// This tells the user what to do if the tool is not found.
    pub install: &'static str,
    /// Environment variables that affect which version of the tool runs. They are read by the tool
    /// itself, or by a version manager's shim such as pyenv's.
    pub selector_variables: &'static [&'static str],
    /// Files that affect which version of the tool runs, such as `.python-version`. They are looked
    /// for in the home folder, the working folder and the working folder's ancestors.
    pub selector_files: &'static [&'static str],
}

/// Describes an installed compiler or interpreter, as reported by `Runtime::inspect`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Toolchain {
    /// `doctor` shows this line, such as "g++ 12.2.0".
    pub version: String,
    /// The toolchain's real executables, rather than a version manager's shims. The main one is
    /// first. If any of them changes, cached builds are not reused.
    pub programs: Vec<PathBuf>,
    /// The main program always takes these arguments.
    pub args: Vec<String>,
    /// Compilers and submissions may read these paths, as well as `programs`.
    pub readable: Vec<PathBuf>,
    pub facts: Facts,
    /// A hash that changes whenever the toolchain does. `Runtime::toolchain` fills it in.
    #[serde(default)]
    pub identity: String,
}

impl Tool {
    pub fn find(&self) -> Result<Command> {
        let variable = self.variable;
        let Some(chosen) = env::var(variable).ok().filter(|chosen| !chosen.trim().is_empty())
        else {
            let Some(program) = self.search() else {
                bail!(
                    "{} was not found on PATH. {}, or set {variable} to its path",
                    self.names[0],
                    self.install
                );
            };
            return Ok(Command::new(std::path::absolute(program)?));
        };
        let mut words = chosen.split_whitespace();
        let (program, args) = match which::which(&chosen) {
            Ok(program) => (Some(program), Vec::new()),
            Err(_) => (words.next().and_then(|first| which::which(first).ok()), words.collect()),
        };
        let program = program.with_context(|| {
            format!("{variable} names `{chosen}`, which is not a program. Correct or unset {variable}. {}", self.install)
        })?;
        Ok(Command::new(std::path::absolute(program)?).args(args))
    }

    /// Returns the first program found under any of `self.names`. A possible installer stub, such
    /// as the `python` on Windows that opens the Store, is returned only if nothing else is found.
    fn search(&self) -> Option<PathBuf> {
        let mut placeholder = None;
        for program in self.names.iter().flat_map(|name| programs_named(name)) {
            if !system::may_be_placeholder(&program) {
                return Some(program);
            }
            placeholder.get_or_insert(program);
        }
        placeholder
    }

    /// Makes a cache key from everything that can change which toolchain the command `found` really
    /// runs.
    pub(crate) fn key(&self, found: &Command) -> Key {
        let here = env::current_dir().unwrap_or_default();
        let home = env::home_dir().unwrap_or_default();
        let selectors = (here.ancestors().chain([home.as_path()]))
            .flat_map(|folder| self.selector_files.iter().map(|name| folder.join(name)))
            .filter_map(|file| stamp(&file));
        let variables =
            [self.variable, "PATH"].into_iter().chain(self.selector_variables.iter().copied());
        Key::new("toolchain")
            .with_all(stamp(&found.program))
            .with_all(
                variables.map(|name| env::var_os(name).unwrap_or_default().into_encoded_bytes()),
            )
            .with_all(selectors)
    }
}

impl Toolchain {
    /// Returns the main program with its arguments.
    pub fn command(&self) -> Command {
        Command::new(self.programs.first().cloned().unwrap_or_default()).args(&self.args)
    }

    /// Returns the first two numbers of `version`, such as `(3, 11)` for "Python 3.11.7".
    pub fn release(&self) -> (u32, u32) {
        let words = self.version.split(|c: char| !c.is_ascii_digit());
        let mut numbers = words.filter_map(|word| word.parse().ok());
        (numbers.next().unwrap_or(0), numbers.next().unwrap_or(0))
    }

    pub fn readable_paths(&self) -> impl Iterator<Item = PathBuf> {
        self.programs.iter().chain(&self.readable).cloned()
    }

    /// Returns a fingerprint of each path in `readable`. A library folder's fingerprint changes
    /// when a package is added to it or removed from it.
    pub fn library_stamps(&self) -> impl Iterator<Item = String> {
        self.readable.iter().filter_map(|folder| stamp(folder))
    }

    pub(crate) fn current_identity(&self) -> String {
        let stamps = self.programs.iter().filter_map(|program| stamp(program));
        let facts = format!("{:?}", self.facts);
        Key::new(&self.version).with_all(stamps).with_all(&self.args).with(facts).hex()
    }
}

/// Returns every executable that matches `name`, an item of `Tool::names`. Those on `PATH` come
/// before those in the usual installation folders.
fn programs_named(name: &str) -> Vec<PathBuf> {
    if let Some((variable, rest)) = name.strip_prefix('$').and_then(|name| name.split_once('/')) {
        let Some(folder) = env::var_os(variable) else { return Vec::new() };
        return Vec::from_iter(which::which(Path::new(&folder).join(rest)));
    }
    let on_path = which::which_all(name).into_iter().flatten();
    let elsewhere = system::usual_tool_folders().into_iter().map(|folder| folder.join(name));
    on_path.chain(elsewhere.flat_map(which::which)).collect()
}

/// Returns what a tool prints when it is asked about itself: its stdout, then its stderr.
pub(crate) fn ask(command: &Command) -> Result<String> {
    let output = harness_sandbox::ask_trusted(command)?;
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).trim().to_owned();
    ensure!(output.status.success(), "it said: {}", text::first_lines(&said, 5));
    Ok(said)
}

/// Returns a fingerprint of the file's metadata. It changes when the file is replaced or edited,
/// or, if the path is a symlink, when the link gets a new target.
fn stamp(file: &Path) -> Option<String> {
    let about = fs::metadata(file).ok()?;
    let (id, modified) = (platform::file_id(&about), about.modified().ok()?);
    Some(format!("{} {id} {} {modified:?}", file.display(), about.len()))
}
