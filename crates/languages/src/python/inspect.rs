//! Asks Python for its version, its real program and its libraries.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use harness_base::platform;
use harness_sandbox::Command;
use serde::Deserialize;

use crate::facts::{Facts, PythonFacts};
use crate::{Toolchain, toolchain};

const OLDEST: [u32; 2] = [3, 8];

/// Holds what `probe.py` prints.
#[derive(Deserialize)]
struct Probe {
    version: [u32; 3],
    executable: PathBuf,
    /// Python was started by this path, which may be a link in a virtual environment.
    launcher: PathBuf,
    user_base: String,
    libraries: Vec<PathBuf>,
    packages: Vec<String>,
}

pub(crate) fn inspect(found: &Command) -> Result<Toolchain> {
    // Pass the script in an environment variable. On Windows, `python` may be a batch file, whose
    // arguments cannot hold more than one line.
    let question = found.clone().env("HARNESS_PROBE", include_str!("driver/probe.py"));
    let script = "import os; exec(os.environ['HARNESS_PROBE'])";
    let answer = toolchain::ask(&question.args(["-I", "-c", script]));
    let said = answer.context("it must be Python 3.8 or later")?;
    let probe: Probe = (said.lines().find_map(|line| serde_json::from_str(line).ok()))
        .context("it did not answer as Python would")?;
    let [major, minor, patch] = probe.version;
    ensure!([major, minor] >= OLDEST, "it is Python {major}.{minor}, which is too old");
    let python = PythonFacts {
        package_path: probe.packages.join(platform::PATH_LIST_SEPARATOR),
        launcher: probe.launcher,
        user_base: probe.user_base,
    };
    let packages = probe.packages.iter().map(PathBuf::from);
    Ok(Toolchain {
        version: format!("Python {major}.{minor}.{patch}"),
        programs: vec![probe.executable],
        readable: probe.libraries.into_iter().chain(packages).collect(),
        facts: Facts { python, ..Facts::default() },
        ..Toolchain::default()
    })
}
