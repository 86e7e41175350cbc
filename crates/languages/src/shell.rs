//! Builds and runs a validator from a Kattis problem package, when the validator comes as `build`
//! and `run` shell scripts. Students' submissions cannot be shell scripts.

use anyhow::Context;
use harness_base::platform;
use harness_base::text;
use harness_sandbox::{Command, Ending};

use super::{BuildContext, BuildError, CompileError, Crash, Job, Recipe, Runtime, Tool, Toolchain};

const BUILD: &str = "build";
const RUN: &str = "run";
pub const SCRIPTS: [&str; 2] = [BUILD, RUN];

pub(crate) static RUNTIME: Runtime = Runtime {
    name: "shell scripts",
    tool: Tool {
        variable: "SH",
        names: &["sh"],
        install: "Install a POSIX shell",
        selector_variables: &[],
        selector_files: &[],
    },
    inspect: |found| {
        Ok(Toolchain { programs: vec![found.program.clone()], ..Toolchain::default() })
    },
    build,
    launch: |built, _| script(built.toolchain, built.folder, RUN),
    diagnose: |stderr, _| Crash { printed: stderr.to_owned(), ..Crash::default() },
    by_hand: crate::runtime::executable_by_hand,
    extra_memory: |_| 0,
    cpu_factor: 1,
    is_managed: false,
    start_rank: u8::MAX,
    contest_flags: &[],
    instrumentable: false,
};

fn build(context: &BuildContext, job: &Job) -> Result<Recipe, BuildError> {
    for file in job.sources.all() {
        context.write(&file.name, &file.text)?;
        // The scripts may have lost their execute permission when the package was archived.
        platform::make_executable(&context.folder.join(&file.name))
            .with_context(|| format!("cannot make {} executable", file.name))?;
    }
    if job.sources.main.name == BUILD {
        let ran = context.run(script(context.toolchain, context.folder, BUILD))?;
        let said = text::from_output(&ran.stderr);
        if ran.ending != Ending::Exited(0) || !context.folder.join(RUN).is_file() {
            return Err(CompileError::new("`build` failed, or left no `run`", said).into());
        }
    }
    Ok(Recipe::default())
}

/// Returns a command that runs the script through `sh -c`. Executing the script directly would fail
/// if it has no `#!` line.
fn script(shell: &Toolchain, folder: &std::path::Path, name: &str) -> Command {
    shell.command().args(["-c", r#"exec "$0" "$@""#]).arg(folder.join(name))
}
