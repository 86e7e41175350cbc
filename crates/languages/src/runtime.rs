//! Defines `Runtime`, which says how code is built and started. There is one for each language, and
//! one for shell scripts.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use harness_base::cache::{Cache, DAMAGED_CACHE};
use harness_base::source::Sources;
use harness_sandbox::{Command, Limits};

use crate::{BuildContext, BuildError, Crash, Invocation, Job, Recipe, Tool, Toolchain};

pub struct Runtime {
    /// Messages use this name. It is also part of cache keys, so no two runtimes share it.
    pub name: &'static str,
    /// This is the compiler or interpreter to look for.
    pub tool: Tool,
    /// Queries the compiler or interpreter `found` for its version, the real executables behind any
    /// shim, and the folders that it needs to read.
    pub inspect: fn(found: &Command) -> Result<Toolchain>,
    /// Fills the build context's folder with all that `launch` needs.
    pub build: fn(&BuildContext, &Job) -> Result<Recipe, BuildError>,
    pub launch: fn(&Built, &Limits) -> Command,
    /// Works out the cause and line of a crash from stderr. It is called for a run that failed, and
    /// for a run of an instrumented build (one with sanitizers).
    pub diagnose: fn(stderr: &str, &Sources) -> Crash,
    /// Returns the command that a person would type to start the program whose main file is `file`,
    /// such as `./queens` for queens.cpp.
    pub by_hand: fn(file: &str) -> Vec<String>,
    /// Gives the bytes that the runtime itself may use, above the exercise's memory limit.
    pub extra_memory: fn(&Limits) -> u64,
    /// The exercise's CPU limit is multiplied by this.
    pub cpu_factor: u32,
    /// Whether code runs in a virtual machine, such as the JVM. If so, endless recursion takes a
    /// long time to overflow a large stack.
    pub is_managed: bool,
    /// Ranks the runtimes by how soon a program is built and gives its first result. The lowest is
    /// the fastest.
    pub start_rank: u8,
    /// Flags that make a program behave as it would on a contest judge, such as turning off the C++
    /// bounds checks.
    pub contest_flags: &'static [&'static str],
    /// Whether `Job::instrumented` gives a build that reports memory errors or overflow.
    pub instrumentable: bool,
}

impl Runtime {
    /// Finds and inspects the installed toolchain. The result is cached, since inspecting takes
    /// longer than a whole test run with a cached build.
    pub fn toolchain(&self, cache: &Cache) -> Result<Toolchain> {
        let found = self.tool.find().with_context(|| format!("cannot run {}", self.name))?;
        let key = self.tool.key(&found).with(self.name).with(cache.source_hash());
        let remembered = || -> Result<Toolchain> {
            let entry = cache.get_or_make(&key, |folder| -> Result<()> {
                let mut toolchain = (self.inspect)(&found).with_context(|| {
                    format!(
                        "{} does not work as a {} toolchain. {}",
                        found.program.display(),
                        self.name,
                        self.tool.install
                    )
                })?;
                toolchain.identity = toolchain.current_identity();
                fs::write(folder.join("toolchain.json"), serde_json::to_vec(&toolchain)?)
                    .context("cannot write to the build cache; if it was just deleted, try again")
            })?;
            let json = fs::read(entry.path().join("toolchain.json")).context(DAMAGED_CACHE)?;
            Ok(serde_json::from_slice(&json)?)
        };
        let toolchain = remembered()?;
        if toolchain.identity == toolchain.current_identity() {
            return Ok(toolchain);
        }
        cache.remove(&key);
        remembered()
    }
}

/// Describes a finished build. Its files have been moved out of the folder where they were
/// compiled, into `folder`, which is read-only.
pub struct Built<'a> {
    pub folder: &'a Path,
    pub recipe: &'a Recipe,
    /// The invocation to start, which is one of those in `recipe`.
    pub invocation: &'a Invocation,
    pub toolchain: &'a Toolchain,
    /// The cache folders of the shared build products that `Recipe::shared` lists, in the same
    /// order.
    pub shared: &'a [&'a Path],
}

/// Returns the command that starts the built program, such as `./queens` for queens.cpp. Languages
/// that build an executable use this as their `Runtime::by_hand`.
pub(crate) fn executable_by_hand(file: &str) -> Vec<String> {
    vec![format!("./{}", Path::new(file).file_stem().unwrap_or_default().display())]
}
