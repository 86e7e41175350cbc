//! Asks `go` where its compiler, linker and library are.

use std::path::PathBuf;

use anyhow::{Result, bail};
use harness_base::platform::Canonical;
use harness_sandbox::Command;

use super::{gods, library};
use crate::Toolchain;
use crate::facts::Facts;
use crate::system::program_in;
use crate::toolchain::ask;

pub(crate) fn inspect(found: &Command) -> Result<Toolchain> {
    // A go.mod in the working directory must not make `go` download another version of itself.
    let question = found.clone().env("GOTOOLCHAIN", "local").env("GO111MODULE", "off");
    let said =
        ask(&question.args(["env", "GOVERSION", "GOPATH", "GOMODCACHE", "GOROOT", "GOTOOLDIR"]))?;
    let [version, gopath, modules, root, tools, ..] = said.lines().collect::<Vec<_>>()[..] else {
        bail!("it did not say where it is installed");
    };
    let (root, tools) = (PathBuf::from(root), PathBuf::from(tools));
    let programs = vec![
        program_in(&root.join("bin"), "go"),
        program_in(&tools, "compile"),
        program_in(&tools, "link"),
    ];
    if let Some(absent) = programs.iter().find(|program| !program.is_file()) {
        bail!("{} is missing", absent.display());
    }
    // Distributions keep parts of GOROOT elsewhere, behind links.
    let parts = ["src", "lib", "pkg", "pkg/include", "pkg/tool", "go.env", "VERSION"];
    let libraries = gods::installed(&root, gopath, modules);
    let parts = parts.iter().filter_map(|part| root.join(part).canonical().ok());
    Ok(Toolchain {
        version: version.replacen("go", "go ", 1),
        programs,
        readable: parts.chain(libraries.iter().map(|(_, folder)| folder.clone())).collect(),
        facts: Facts { go: library::survey(&root, &tools, &libraries)?, ..Facts::default() },
        ..Toolchain::default()
    })
}
