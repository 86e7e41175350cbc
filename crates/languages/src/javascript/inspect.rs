//! Asks Node for its version, its real program and its libraries.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use harness_sandbox::Command;
use serde::Deserialize;

use crate::facts::Facts;
use crate::{Toolchain, toolchain};

const OLDEST: u32 = 18;

/// Holds what `probe.cjs` prints.
#[derive(Deserialize)]
struct Probe {
    version: [u32; 3],
    executable: PathBuf,
    libraries: Vec<PathBuf>,
    has_realms: bool,
}

pub(crate) fn inspect(found: &Command) -> Result<Toolchain> {
    // Pass the script in an environment variable. On Windows, `node` may be a batch file, whose
    // arguments cannot hold more than one line.
    let question = found.clone().env("HARNESS_PROBE", include_str!("driver/probe.cjs"));
    let said = toolchain::ask(&question.args(["-e", "eval(process.env.HARNESS_PROBE)"]))?;
    let probe: Probe = (said.lines().find_map(|line| serde_json::from_str(line).ok()))
        .context("it did not answer as Node.js would")?;
    let [major, minor, patch] = probe.version;
    ensure!(major >= OLDEST, "it is Node.js {major}, which is too old");
    Ok(Toolchain {
        version: format!("Node.js {major}.{minor}.{patch}"),
        programs: vec![probe.executable],
        readable: probe.libraries,
        facts: Facts { node_has_realms: probe.has_realms, ..Facts::default() },
        ..Toolchain::default()
    })
}
