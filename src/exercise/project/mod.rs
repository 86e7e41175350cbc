//! A project: an exercise that the course's own commands build, run and test.
//!
//! Its `support` and `hidden_support` are the `assets` of the `Course`, each under its own path.

mod hand_in;
mod solutions;
mod table;
mod test_command;
mod tree;

use std::collections::BTreeMap;
use std::sync::LazyLock;
use std::time::Duration;

pub use hand_in::{HandIn, is_compiled};
use harness_base::parallel;
use harness_base::text::MIB;
use harness_sandbox::Limits;
pub use table::ProjectTable;
pub use test_command::{CommandTest, Report, TestCommand};
pub use tree::{is_library, is_runnable, text_files};

use super::{CommandLine, Data, Exercise, Rule};

/// The contents of files, by their paths in a project's folder.
pub type Tree = BTreeMap<String, Data>;

pub const BUILD_SECONDS: f64 = 120.0;
/// The usual time limit of a command that runs tests or checks a rule.
pub const COMMAND_SECONDS: f64 = 60.0;

#[derive(Debug)]
pub struct Project {
    pub hand_in: HandIn,
    /// The files of `starter/`.
    pub starter: Tree,
    pub tools: Vec<String>,
    pub packages: Vec<String>,
    pub ready: Option<CommandLine>,
    pub build: Option<CommandLine>,
    pub build_seconds: f64,
    pub run: Option<CommandLine>,
    /// Whether each case finds the files that the case before it left.
    pub shares_folder: bool,
    pub tests: Vec<TestCommand>,
}

impl Exercise {
    pub fn project(&self) -> Option<&Project> {
        self.course.project.as_ref()
    }

    /// Returns every command that builds, runs or tests a project.
    pub fn project_commands(&self) -> Vec<&CommandLine> {
        let Some(project) = self.project() else { return Vec::new() };
        let mut all: Vec<_> =
            [&project.ready, &project.build, &project.run].into_iter().flatten().collect();
        for case in self.cases.iter().filter(|case| case.is_plain()) {
            let own = &case.origin.written().commands;
            all.extend(own.build.iter().chain(&own.run));
        }
        for tests in &project.tests {
            all.extend(tests.build.iter().chain([&tests.command]));
        }
        all
    }

    pub fn rule_commands(&self) -> impl Iterator<Item = &CommandLine> {
        self.rules().filter_map(|rule| match rule {
            Rule::Command { command, .. } => Some(command),
            Rule::Forbid(_) | Rule::Require(_) | Rule::Tests(_) => None,
        })
    }

    /// Returns the limits of a build tool, a test runner or a style checker. These need more than
    /// a student's program does, so `[limits]` can raise their memory and output, but not lower it.
    pub fn limits_for_tool(&self, seconds: f64) -> Limits {
        // Tools such as Jest and `make -j` start a process for each core, so a large machine would
        // otherwise fail work that passes on a small one.
        static CORES: LazyLock<u32> = LazyLock::new(|| parallel::default_jobs().max(8) as u32);
        let usual = self.limits_for(None);
        let roomy = Limits {
            memory: usual.memory.max(u64::from(*CORES) * 256 * MIB),
            tasks: usual.tasks.max(*CORES * 32),
            stack: self.limits.stack_mib.unwrap_or(8) * MIB,
            output: usual.output.max(32 * MIB),
            disk: 1024 * MIB,
            ..usual
        };
        with_seconds(roomy, seconds)
    }
}

/// Returns the limits with this time on the processor. The clock allows a second more, so that an
/// endless loop is not taken for a sleep.
pub fn with_seconds(limits: Limits, seconds: f64) -> Limits {
    let cpu = Duration::from_secs_f64(seconds);
    Limits { cpu, wall: cpu + Duration::from_secs(1), ..limits }
}
