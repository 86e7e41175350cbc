//! Says how code is built and started. Each language has such a record, and so have shell scripts.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use harness_base::cache::Cache;
use harness_base::source::Sources;
use harness_sandbox::{Command, Limits};

use crate::{BuildContext, BuildError, Crash, Invocation, Job, Recipe, Tool, Toolchain};

pub struct Runtime {
    /// Messages use this name. It is also part of cache keys, so no two runtimes share it.
    pub name: &'static str,
    /// This is the compiler or interpreter to look for.
    pub tool: Tool,
    /// Asks the tool that was found for its version, its real programs and its folders.
    pub inspect: fn(found: &Command) -> Result<Toolchain>,
    /// Fills the build context's folder with all that `launch` needs.
    pub build: fn(&BuildContext, &Job) -> Result<Recipe, BuildError>,
    pub launch: fn(&Built, &Limits) -> Command,
    /// Reads the stderr of a run that ended badly, or of an instrumented one.
    pub diagnose: fn(stderr: &str, &Sources) -> Crash,
    /// Gives the command with which a person starts the program that has this main file.
    pub by_hand: fn(file: &str) -> Vec<String>,
    /// Gives the bytes that the runtime itself may use, above the exercise's memory limit.
    pub extra_memory: fn(&Limits) -> u64,
    /// The exercise's CPU limit is multiplied by this.
    pub cpu_factor: u32,
    /// Whether code runs in a virtual machine, which takes long to fill a large stack.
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
                Ok(fs::write(folder.join("toolchain.json"), serde_json::to_vec(&toolchain)?)?)
            })?;
            Ok(serde_json::from_slice(&fs::read(entry.path().join("toolchain.json"))?)?)
        };
        let toolchain = remembered()?;
        if toolchain.identity == toolchain.current_identity() {
            return Ok(toolchain);
        }
        cache.remove(&key);
        remembered()
    }
}

/// Describes a finished build. Its folder has moved since it was built, and is now read-only.
pub struct Built<'a> {
    pub folder: &'a Path,
    pub recipe: &'a Recipe,
    /// The invocation to start, which is one of those in `recipe`.
    pub invocation: &'a Invocation,
    pub toolchain: &'a Toolchain,
    /// These are the cache entries that `Recipe::shared` names, in order.
    pub shared: &'a [&'a Path],
}

/// Gives `./queens` for queens.cpp. It is `Runtime::by_hand` where a build makes an executable.
pub(crate) fn executable_by_hand(file: &str) -> Vec<String> {
    vec![format!("./{}", Path::new(file).file_stem().unwrap_or_default().display())]
}
