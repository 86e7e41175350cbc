//! Finding the real rustc behind a shim, and a linker for it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use harness_sandbox::Command;

use crate::toolchain::ask;
use crate::{Toolchain, c};

/// An index into `Toolchain::programs`.
pub const LINKER: usize = 1;

pub fn inspect(found: &Command) -> Result<Toolchain> {
    let first_line = |said: String| said.lines().next().unwrap_or_default().to_owned();
    let sysroot = PathBuf::from(first_line(ask(&found.clone().args(["--print", "sysroot"]))?));
    // The compiler in the sysroot is the one behind rustup's shim or a wrapper.
    let rustc = sysroot.join("bin/rustc");
    ensure!(rustc.is_file(), "{} is missing", rustc.display());
    let version = ask(&Command::new(&rustc).arg("--version"))?;
    let linker = (c::C.runtime.inspect)(&Command::new(find_linker(&sysroot)?))?;
    Ok(Toolchain {
        version: version.split(' ').take(2).collect::<Vec<_>>().join(" "),
        readable: [sysroot.join("lib")].into_iter().chain(linker.readable).collect(),
        programs: [rustc].into_iter().chain(linker.programs).collect(),
        // `+nightly` is for the shim alone.
        args: (found.args.iter().map(|arg| arg.to_string_lossy().into_owned()))
            .filter(|arg| !arg.starts_with('+'))
            .collect(),
        ..Toolchain::default()
    })
}

/// The system's C compiler, or else the one that conda installs beside rustc. Only with one named
/// `cc` does rustc use its own faster linker.
fn find_linker(sysroot: &Path) -> Result<PathBuf> {
    let beside = sysroot.join("bin").read_dir().into_iter().flatten().flatten();
    let beside = beside.map(|file| file.path()).filter(|f| f.to_string_lossy().ends_with("-cc"));
    (["cc", "gcc", "clang"].into_iter().filter_map(|name| which::which(name).ok()))
        .chain(beside)
        .next()
        .context("it needs a C compiler to link with, and there is no `cc` on PATH")
}
