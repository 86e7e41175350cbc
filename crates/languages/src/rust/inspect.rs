//! Finds the real rustc behind a shim, and a linker for it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use harness_sandbox::Command;

use crate::facts::Facts;
use crate::system::{IS_WINDOWS, program_in};
use crate::toolchain::ask;
use crate::{Toolchain, c};

/// This is an index into `Toolchain::programs`.
pub(crate) const LINKER: usize = 1;

pub(crate) fn inspect(found: &Command) -> Result<Toolchain> {
    let first_line = |said: String| said.lines().next().unwrap_or_default().to_owned();
    let sysroot = PathBuf::from(first_line(ask(&found.clone().args(["--print", "sysroot"]))?));
    // The compiler in the sysroot is the one behind rustup's shim or a wrapper.
    let rustc = program_in(&sysroot.join("bin"), "rustc");
    ensure!(rustc.is_file(), "{} is missing", rustc.display());
    let version = ask(&Command::new(&rustc).arg("-vV"))?;
    let host = version.lines().find_map(|line| line.strip_prefix("host: ")).unwrap_or_default();
    // On Windows rustc finds Microsoft's linker by itself, or brings MinGW's.
    let linker = if IS_WINDOWS {
        Toolchain::default()
    } else {
        (c::C.runtime.inspect)(&Command::new(find_linker(&sysroot)?))?
    };
    Ok(Toolchain {
        version: version.split_whitespace().take(2).collect::<Vec<_>>().join(" "),
        readable: [sysroot.join("lib")].into_iter().chain(linker.readable).collect(),
        programs: [rustc].into_iter().chain(linker.programs).collect(),
        // Drop an argument such as `+nightly`, which only rustup's shim understands.
        args: (found.args.iter().map(|arg| arg.to_string_lossy().into_owned()))
            .filter(|arg| !arg.starts_with('+'))
            .collect(),
        facts: Facts { rust_host: host.to_owned(), ..Facts::default() },
        ..Toolchain::default()
    })
}

/// Finds a C compiler to link with: the system's, or else the one that conda installs beside rustc.
/// `cc` is tried first, because rustc uses its own faster linker only through a compiler of that
/// name.
fn find_linker(sysroot: &Path) -> Result<PathBuf> {
    let beside = sysroot.join("bin").read_dir().into_iter().flatten().flatten();
    let beside = beside.map(|file| file.path()).filter(|f| f.to_string_lossy().ends_with("-cc"));
    (["cc", "gcc", "clang"].into_iter().filter_map(|name| which::which(name).ok()))
        .chain(beside)
        .next()
        .context("it needs a C compiler to link with, and there is no `cc` on PATH")
}
