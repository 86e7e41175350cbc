//! Gives a language what it needs for a build: a folder, a way to run compilers in the sandbox, and
//! shared products (the harness's own code, built once and cached for many builds).

use std::cell::RefCell;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use harness_base::cache::{Cache, Entry, Key};
use harness_base::parallel;
use harness_base::source::Sources;
use harness_base::text::{self, MIB};
use harness_base::value::Api;
use harness_sandbox::{
    Cancel, Command, Ending, Feed, Limit, Limits, Measurements, Policy, Resident, Sandbox,
};

use super::{CompileError, Tests, Toolchain, Warning, Wishes, Workload};
use crate::system::IS_WINDOWS;

pub(crate) const COMPILE_LIMITS: Limits = Limits {
    cpu: Duration::from_secs(30),
    wall: Duration::from_secs(40),
    memory: 2048 * MIB,
    stack: 64 * MIB,
    output: MIB,
    is_output_summed: false,
    disk: 512 * MIB,
    tasks: 512,
};

const MAX_WARNINGS: usize = 1000;

/// A file that is not source code: its path relative to the main file's folder, and its bytes.
pub type Asset = (String, Arc<[u8]>);

/// Says what to build. Every field is part of the build's cache key.
pub struct Job<'a> {
    /// The sources include the course's code. If the course has a driver, that is the main file.
    pub sources: &'a Sources,
    /// These are the course's data files and archives.
    pub assets: &'a [Asset],
    /// Whether the main file is the course's driver. If so, every other file is meant to be part of
    /// the build.
    pub is_driven: bool,
    /// This is `None` for a whole program.
    pub api: Option<&'a Api>,
    /// This is set if the main file is one of a course's tests.
    pub tests: Option<&'a Tests>,
    /// These are the exercise's flags for this language. They follow the default ones.
    pub flags: &'a [String],
    /// Whether to build with sanitizers. An instrumented build explains a failure or checks the use
    /// of memory, and its output is never judged.
    pub instrumented: bool,
    /// The stack size for runs, in bytes. The build needs it because on Windows the stack size is
    /// stored in the executable.
    pub stack: u64,
}

#[derive(Debug)]
pub enum BuildError {
    /// The submission is at fault.
    Rejected(CompileError),
    /// The harness or the machine is at fault.
    Internal(anyhow::Error),
}

impl From<CompileError> for BuildError {
    fn from(error: CompileError) -> Self {
        Self::Rejected(error)
    }
}

impl From<anyhow::Error> for BuildError {
    fn from(error: anyhow::Error) -> Self {
        Self::Internal(error)
    }
}

pub struct BuildContext<'a> {
    /// The folder starts empty. Compilers run in it, and may write nowhere else.
    pub folder: &'a Path,
    pub toolchain: &'a Toolchain,
    pub sandbox: &'a Sandbox,
    pub cache: &'a Cache,
    pub cancel: &'a Cancel,
    pub workload: Workload,
    /// The speed-ups that builds have gone without.
    pub wishes: &'a Wishes,
    /// The cache entries of the shared products that this build uses. Its compilers may read them.
    pub in_use: RefCell<Vec<Entry>>,
    pub warnings: RefCell<Vec<Warning>>,
}

/// A shared product: something that the harness builds once from its own sources and caches for
/// many builds, such as a driver. Any build's compiler may read it.
pub struct Shared {
    pub id: String,
    pub folder: PathBuf,
}

impl BuildContext<'_> {
    /// Writes a new file into the build folder. It never replaces a file or follows a symlink,
    /// because a malicious submission could have made a compiler leave a symlink there.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> Result<()> {
        let path = self.folder.join(name);
        let write = || {
            fs::create_dir_all(path.parent().unwrap_or(self.folder))?;
            std::io::Write::write_all(&mut fs::File::create_new(&path)?, content.as_ref())
        };
        write().with_context(|| format!("cannot write {}", path.display()))
    }

    /// Records the warnings of a successful compilation, without duplicates.
    pub fn warn(&self, warnings: impl IntoIterator<Item = Warning>) {
        let mut known = self.warnings.borrow_mut();
        for warning in warnings {
            if known.len() < MAX_WARNINGS && !known.contains(&warning) {
                known.push(warning);
            }
        }
    }

    /// Runs a compiler in the sandbox. A non-zero exit status is still `Ok`, so the caller must
    /// check it. Running out of time, memory or disk is an `Err`.
    pub fn run(&self, command: Command) -> Result<Measurements, BuildError> {
        self.run_within(command, COMPILE_LIMITS)
    }

    /// Runs a compiler as `run` does. If it fails, the inner error is its stderr.
    pub fn attempt(&self, command: Command) -> Result<Result<(), String>, BuildError> {
        let run = self.run(command)?;
        Ok(if run.ending == Ending::Exited(0) {
            Ok(())
        } else {
            Err(text::from_output(&run.stderr))
        })
    }

    /// Works like `run`, but with `limits` in place of `COMPILE_LIMITS`. Building some of the
    /// harness's own shared code needs higher limits than a submission gets.
    pub fn run_within(&self, command: Command, limits: Limits) -> Result<Measurements, BuildError> {
        let command =
            Command { directory: command.directory.or(Some(self.folder.to_owned())), ..command };
        let policy = Policy { writable: Some(self.folder.to_owned()), ..self.policy(limits) };
        let mut run = self.sandbox.run(&command, Feed::Stdin(&[]), &policy, self.cancel)?;
        if run.ending == Ending::Exceeded(Limit::Wall) {
            run = self.sandbox.run_alone(&command, Feed::Stdin(&[]), &policy, self.cancel)?;
        }
        if IS_WINDOWS {
            run.stdout = without_carriage_returns(&run.stdout);
            run.stderr = without_carriage_returns(&run.stderr);
        }
        let said = text::from_output(&run.stderr);
        let excess = match run.ending {
            Ending::Exited(0) => return Ok(run),
            Ending::Exited(_) if said.contains("No space left on device") => {
                return Err(anyhow!(
                    "the disk that holds {} is full; free some space",
                    self.cache.root().display()
                )
                .into());
            }
            // The file size limit killed a child process of the compiler, such as the assembler.
            Ending::Exited(_) if said.contains("File size limit exceeded") => {
                format!("more than {} of disk", text::size(limits.disk))
            }
            Ending::Exited(_) => return Ok(run),
            // The compiler printed too many errors. The truncated output still has the first error,
            // so treat this as an ordinary failed compilation.
            Ending::Exceeded(Limit::Output) => {
                return Ok(Measurements { ending: Ending::Exited(1), ..run });
            }
            Ending::Cancelled => return Err(anyhow!("the build was cancelled").into()),
            Ending::Crashed(termination) => {
                return Err(anyhow!(
                    "{} was ended by {termination}: {}",
                    command.program.display(),
                    text::first_lines(&said, 5)
                )
                .into());
            }
            Ending::Exceeded(Limit::Cpu | Limit::Wall) => {
                format!("more than {} s", limits.cpu.as_secs())
            }
            Ending::Exceeded(Limit::Memory) => {
                format!("more than {} of memory", text::size(limits.memory))
            }
            Ending::Exceeded(Limit::Disk) => {
                format!("more than {} of disk", text::size(limits.disk))
            }
            Ending::Exceeded(Limit::Tasks) => {
                format!("more than {} processes", limits.tasks)
            }
        };
        let advice = "Look for a template, macro or include that expands without end, or a huge initialised array.";
        Err(CompileError::new(format!("compiling took {excess}"), advice).into())
    }

    /// Starts a confined compiler that keeps running after this build. It serves other builds too,
    /// so it gets no access to this build's folder.
    pub fn start(&self, command: &Command) -> Result<Resident> {
        self.sandbox.start(command, &self.policy(COMPILE_LIMITS))
    }

    fn policy(&self, limits: Limits) -> Policy {
        let in_use = self.in_use.borrow();
        let shared = in_use.iter().map(|entry| entry.path().to_owned());
        let readable = self.toolchain.readable_paths().chain(shared).collect();
        Policy { limits, readable, writable: None }
    }

    /// Returns the shared product for `key` and this toolchain, if it has been made.
    pub fn find_shared(&self, key: Key) -> Option<Shared> {
        let key = self.shared_key(key);
        Some(self.admit(&key, self.cache.get(&key)?))
    }

    /// Returns the cached shared product for `key` and this toolchain. If there is none, `make` is
    /// called with a new `BuildContext` to build it. `key` must cover every flag and source that
    /// `make` uses. `make` must not use any text from a submission, since other submissions reuse
    /// the product.
    pub fn shared(
        &self,
        key: Key,
        make: impl FnOnce(&BuildContext) -> Result<(), BuildError>,
    ) -> Result<Shared> {
        let key = self.shared_key(key);
        let entry = self.cache.get_or_make(&key, |folder| self.make_shared(folder, make))?;
        Ok(self.admit(&key, entry))
    }

    /// Runs `work` on this thread while `prepare`, on another thread, makes shared products that
    /// this build will need. Returns when both have finished.
    pub fn meanwhile<T>(
        &self,
        prepare: impl FnOnce(&BuildContext) + Send,
        work: impl FnOnce() -> T,
    ) -> T {
        let aside = self.in_folder(self.folder);
        parallel::both(work, move || prepare(&aside)).0
    }

    fn in_folder<'b>(&'b self, folder: &'b Path) -> BuildContext<'b> {
        BuildContext { folder, in_use: RefCell::default(), warnings: RefCell::default(), ..*self }
    }

    pub(crate) fn make_shared(
        &self,
        folder: &Path,
        make: impl FnOnce(&BuildContext) -> Result<(), BuildError>,
    ) -> Result<()> {
        make(&self.in_folder(folder)).map_err(|error| match error {
            BuildError::Internal(fault) => fault,
            BuildError::Rejected(error) => {
                anyhow!(
                    "the harness's own code did not build: {}\n{}",
                    error.summary(),
                    error.output
                )
            }
        })
    }

    fn shared_key(&self, key: Key) -> Key {
        key.with(&self.toolchain.identity)
    }

    pub(crate) fn admit(&self, key: &Key, entry: Entry) -> Shared {
        let shared = Shared { id: key.hex(), folder: entry.path().to_owned() };
        self.in_use.borrow_mut().push(entry);
        shared
    }
}

/// Replaces each CRLF in a compiler's output with `\n`.
fn without_carriage_returns(said: &[u8]) -> Vec<u8> {
    let mut plain = Vec::with_capacity(said.len());
    for &byte in said {
        if byte == b'\n' && plain.last() == Some(&b'\r') {
            plain.pop();
        }
        plain.push(byte);
    }
    plain
}
