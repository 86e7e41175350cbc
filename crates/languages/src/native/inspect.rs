//! Asks GCC or Clang what it is, and which programs and folders it uses.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use harness_base::parallel;
use harness_base::platform::{self, Canonical};
use harness_base::platform::{SYSTEM, System};
use harness_sandbox::Command;

use super::{Dialect, windows};
use crate::Toolchain;
use crate::facts::{Facts, NativeFacts};
use crate::system::IS_WINDOWS;
use crate::toolchain::ask;

/// Linkers to try with `-fuse-ld=`, fastest first.
const FAST_LINKERS: [&str; 3] = ["mold", "lld", "gold"];
/// These compiler wrappers keep state outside the build folder, which the sandbox forbids. So the
/// real compiler behind them is run directly.
const LAUNCHERS: [&str; 5] = ["ccache", "sccache", "distcc", "icecc", "mise"];

pub(crate) fn is_clang(toolchain: &Toolchain) -> bool {
    toolchain.facts.native.is_clang
}

pub(crate) fn fast_linker(toolchain: &Toolchain) -> Option<&String> {
    toolchain.facts.native.fast_linker.as_ref()
}

pub(crate) fn inspect(dialect: &Dialect, found: &Command) -> Result<Toolchain> {
    let query = |args: &[&str]| ask(&found.clone().args(args).env("LC_ALL", "C"));
    // A student's first run waits for these answers, so they are asked for side by side.
    let (account, tools) = parallel::both(
        || query(&["-E", "-v", "-x", dialect.name, platform::NULL_DEVICE]),
        || Tools::of(&query),
    );
    let account = account?;
    let (maker, version) = (account.lines().find_map(|line| line.split_once(" version ")))
        .context("it is neither GCC nor Clang")?;
    let clang = maker.contains("clang");
    if IS_WINDOWS {
        windows::require_mingw(&account)?;
    }

    // In the output of `-v`, the command that starts the compiler proper, such as `cc1`, is the
    // first line that starts with a space and has flags.
    let proper = account.lines().find_map(|line| line.strip_prefix(' ')?.split_once(" -"));
    let proper = proper.and_then(|(program, _)| which::which(program.trim_matches('"')).ok());
    let named = |key| account.lines().find_map(|line| line.strip_prefix(key));
    let real = match named("COLLECT_GCC=") {
        Some(driver) => which::which_all(driver).ok().and_then(|mut all| all.find(|p| !is_shim(p))),
        None => proper.clone(),
    };
    let real = real.unwrap_or_else(|| found.program.clone());

    // A shim is bypassed, but any other wrapper script is still used, since it may add flags.
    let (first, args) = if !is_shim(&found.program) {
        (found.program.clone(), found.args.iter().map(|a| a.to_string_lossy().into()).collect())
    } else if clang && dialect.name == "c++" {
        (real.clone(), vec!["--driver-mode=g++".to_owned()])
    } else {
        (real.clone(), Vec::new())
    };

    let Tools { linker, helpers, searched } = tools?;
    let settings = account.lines().filter_map(|line| line.strip_prefix("Configuration file: "));

    let libraries = (searched.lines().filter_map(|line| line.split_once(": ")))
        .filter(|(kind, _)| !clang || *kind != "programs")
        .flat_map(|(_, list)| list.trim_start_matches('=').split(platform::PATH_LIST_SEPARATOR));
    let includes = (account.lines().skip_while(|line| !line.contains("search starts here")))
        .filter_map(|line| line.strip_prefix(' '));
    let folders = libraries.chain(includes).chain(settings).map(PathBuf::from);
    let own_libraries = real.canonical().ok().map(|real| real.with_file_name("../lib"));

    let native = NativeFacts { is_clang: clang, fast_linker: linker.map(str::to_owned) };
    let name = match (clang, dialect.name) {
        (true, "c") => "clang",
        (true, _) => "clang++",
        (false, "c") => "gcc",
        (false, _) => "g++",
    };
    Ok(Toolchain {
        version: format!("{name} {}", version.split(' ').next().unwrap_or(version)),
        readable: toolchain_paths(folders.chain(own_libraries).chain(helpers)),
        programs: [first, real].into_iter().chain(proper).collect(),
        args,
        facts: Facts { native, ..Facts::default() },
        ..Toolchain::default()
    })
}

/// Describes the programs that a compiler starts.
struct Tools {
    linker: Option<&'static str>,
    helpers: Vec<PathBuf>,
    /// The compiler's list of the folders that it searches.
    searched: String,
}

impl Tools {
    fn of(query: &(impl Fn(&[&str]) -> Result<String> + Sync)) -> Result<Self> {
        let path_of =
            |name: &str| which::which(query(&[&format!("-print-prog-name={name}")]).ok()?).ok();
        let find_linker = || {
            let linker = FAST_LINKERS.into_iter().find(|linker| {
                which::which(format!("ld.{linker}")).is_ok()
                    && SYSTEM == System::Linux
                    && query(&[&format!("-fuse-ld={linker}"), "-Wl,--version"]).is_ok()
            });
            (linker, linker.and_then(|linker| path_of(&format!("ld.{linker}"))))
        };
        let find_others =
            || (["as", "ld", "llvm-symbolizer"].map(path_of), query(&["-print-search-dirs"]));
        let ((linker, linker_path), (others, searched)) = parallel::both(find_linker, find_others);
        let helpers = others.into_iter().chain([linker_path]).flatten().collect();
        Ok(Self { linker, helpers, searched: searched? })
    }
}

fn is_shim(program: &Path) -> bool {
    let real = program.canonical().unwrap_or_default();
    program.parent().is_some_and(|folder| folder.ends_with("shims"))
        || LAUNCHERS.iter().any(|launcher| real.ends_with(launcher))
}

/// Picks the paths that the sandbox may let a compiler read. A path is dropped if it does not
/// exist, or if it contains the home or working folder, as a path from `CPATH` might.
fn toolchain_paths(paths: impl Iterator<Item = PathBuf>) -> Vec<PathBuf> {
    let private: Vec<_> = env::home_dir().into_iter().chain(env::current_dir()).collect();
    let mut paths: Vec<_> = (paths.filter(|path| path.is_absolute()))
        .filter_map(|path| path.canonical().ok())
        .filter(|path| !private.iter().any(|private| private.starts_with(path)))
        .collect();
    paths.sort();
    paths.dedup_by(|inner, outer| inner.starts_with(outer));
    paths
}
