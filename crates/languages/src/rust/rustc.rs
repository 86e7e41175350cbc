//! Runs rustc, and makes the products that all builds share.

use std::env;
use std::path::PathBuf;

use anyhow::anyhow;
use harness_base::cache::Key;
use harness_base::platform;
use harness_base::text;
use harness_sandbox::{Command, Ending};

use super::diagnostics;
use super::inspect::LINKER;
use crate::system::{EXECUTABLE, IS_WINDOWS};
use crate::{BuildContext, BuildError, Job};

/// These are the driver's files, and the first is the crate's root.
const DRIVER: &[(&str, &str)] = &[
    ("harness_driver.rs", include_str!("driver/lib.rs")),
    ("nodes.rs", include_str!("driver/nodes.rs")),
    ("output.rs", include_str!("driver/output.rs")),
    ("panics.rs", include_str!("driver/panics.rs")),
    ("reply.rs", include_str!("driver/reply.rs")),
    ("request.rs", include_str!("driver/request.rs")),
    ("system.rs", include_str!("driver/system.rs")),
];
const RENAME: &str = include_str!("driver/rename.rs");
/// This is how rustc prints `EXDEV`.
const RENAME_DENIED: &str = "(os error 18)";
/// On Windows, rustc finds a linker and its libraries by these variables.
const LINKER_SEARCH_VARIABLES: [&str; 8] = [
    "PATH",
    "LIB",
    "VCINSTALLDIR",
    "VSCMD_ARG_TGT_ARCH",
    "ProgramData",
    "ProgramFiles",
    "ProgramFiles(x86)",
    "SystemDrive",
];

pub(crate) fn optimising(context: &BuildContext) -> Command {
    context.toolchain.command().args(["-Copt-level=3", "-Coverflow-checks=off"])
}

pub(crate) fn executable(context: &BuildContext, job: &Job) -> Command {
    let command = linking(context).args(["--crate-type=bin", "-o", EXECUTABLE]);
    if !IS_WINDOWS {
        return command;
    }
    let is_microsofts = context.toolchain.facts.rust_host.ends_with("msvc");
    let option = if is_microsofts { "/STACK:" } else { "-Wl,--stack," };
    command.arg(format!("-Clink-arg={option}{}", job.stack))
}

fn linking(context: &BuildContext) -> Command {
    let mut command = optimising(context).arg("-Cstrip=symbols");
    if let Some(linker) = context.toolchain.programs.get(LINKER) {
        return command.arg(format!("-Clinker={}", linker.display()));
    }
    for name in LINKER_SEARCH_VARIABLES {
        if let Some(value) = env::var_os(name) {
            command = command.env(name, value);
        }
    }
    command
}

/// Runs rustc, and returns what it said if it failed.
pub(crate) fn failure_of(
    context: &BuildContext,
    command: Command,
) -> Result<Option<String>, BuildError> {
    match run(context, command.clone())? {
        Some(said) if said.contains(RENAME_DENIED) => {
            run(context, command.env("LD_PRELOAD", rename_by_copying(context)?))
        }
        said => Ok(said),
    }
}

fn run(context: &BuildContext, command: Command) -> Result<Option<String>, BuildError> {
    let run = context.run(command)?;
    let said = text::from_output(&run.stderr);
    if run.ending != Ending::Exited(0) {
        return Ok(Some(said));
    }
    context.warn(diagnostics::warnings(&said));
    Ok(None)
}

/// Makes the error for a failure that is not the submission's.
pub(crate) fn fault(said: &str) -> BuildError {
    anyhow!("rustc failed: {}", text::first_lines(said, 8)).into()
}

/// Returns the folder of the compiled driver.
pub(crate) fn driver(context: &BuildContext) -> anyhow::Result<PathBuf> {
    let key = Key::new("rust driver").with_all(DRIVER.iter().map(|(_, text)| text));
    let shared = context.shared(key, |context| {
        DRIVER.iter().try_for_each(|(name, text)| context.write(name, text))?;
        // The driver is not optimised, since that would slow the first build by far more than it
        // speeds up any run.
        let flags = ["--edition=2021", "--crate-type=rlib", "-Awarnings", DRIVER[0].0];
        let command = context.toolchain.command().args(flags);
        failure_of(context, command)?.map_or(Ok(()), |said| Err(fault(&said)))
    })?;
    Ok(shared.folder)
}

fn rename_by_copying(context: &BuildContext) -> anyhow::Result<PathBuf> {
    let shared = context.shared(Key::new("rust rename").with(RENAME), |context| {
        context.write("rename.rs", RENAME)?;
        let flags = ["--edition=2021", "--crate-type=cdylib", "-o", "rename.so", "rename.rs"];
        run(context, linking(context).args(flags))?.map_or(Ok(()), |said| Err(fault(&said)))
    })?;
    // `LD_PRELOAD` is split at spaces and colons, which the cache's path may contain. So use a
    // symlink with a relative path.
    let link = context.folder.join("rename.so");
    if !link.is_symlink() {
        platform::symlink(shared.folder.join("rename.so"), link)?;
    }
    Ok("./rename.so".into())
}
