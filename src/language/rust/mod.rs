//! Rust: one run of rustc, against a driver that is compiled once.

mod authoring;
mod build;
mod call;
mod clues;
mod crash;
mod debug;
mod diagnostics;
mod edition;
mod entries;
mod function;
mod modules;
mod outline;
mod project;
mod rules;
mod rustc;
mod starter;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::toolchain::ask;
use super::{Built, Language, Tool, Toolchain, c};
use crate::sandbox::{Command, Limits};
use crate::source::SourceFile;
use crate::value::Api;
use outline::Outline;

pub static RUST: Language = Language {
    id: "rust",
    name: "Rust",
    extensions: &["rs"],
    headers: &[],
    grammar: || tree_sitter_rust::LANGUAGE.into(),
    file_stem: str::to_owned,
    fit_starter: |starter, _| starter.to_owned(),
    by_hand: super::executable_by_hand,
    without_main: |file, _| RUST.without(file, &["main"]),
    changes_any_argument: false,
    links_one_main: false,
    is_managed: false,
    start_rank: 4,
    contest_flags: &[],
    comment: "//",
    cpu_factor: 1,
    runtime_memory: |_| 0,
    instrumentable: true,
    tool: Tool {
        variable: "RUSTC",
        names: &["rustc"],
        install: "Install Rust with rustup, and a C compiler for it to link with",
        selector_variables: &["RUSTUP_TOOLCHAIN", "RUSTUP_HOME"],
        selector_files: &["rust-toolchain", "rust-toolchain.toml", ".rustup/settings.toml"],
    },
    inspect,
    has_entry,
    companions: project::companions,
    build: build::build,
    launch,
    diagnose: crash::diagnose,
    clues: &clues::CLUES,
    starter: starter::starter,
    rules: &rules::RULES,
    authoring: &authoring::AUTHORING,
    debugging: &debug::DEBUGGING,
    cannot_express: |_| None,
    null: "None",
};

const EXECUTABLE: &str = "program";
/// The folder of the sources while they compile. It keeps a file name from being taken for an option.
const SOURCES: &str = "submitted";
/// An index into `Toolchain::programs`.
const LINKER: usize = 1;

fn inspect(found: &Command) -> Result<Toolchain> {
    let first_line = |said: String| said.lines().next().unwrap_or_default().to_owned();
    let sysroot = PathBuf::from(first_line(ask(&found.clone().args(["--print", "sysroot"]))?));
    // The compiler in the sysroot is the one behind rustup's shim or a wrapper.
    let rustc = sysroot.join("bin/rustc");
    ensure!(rustc.is_file(), "{} is missing", rustc.display());
    let version = ask(&Command::new(&rustc).arg("--version"))?;
    let linker = (c::C.inspect)(&Command::new(find_linker(&sysroot)?))?;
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

fn has_entry(file: &SourceFile, api: Option<&Api>) -> bool {
    Outline::of(&file.text).functions.iter().any(|function| {
        match api.map(|api| (api, api.class())) {
            Some((_, Some(class))) => {
                function.owner.is_some_and(|of| class.rank(of.word()).is_some())
            }
            Some((api, None)) => {
                api.entries.iter().any(|entry| entry.rank(function.name).is_some())
            }
            None => function.is_main(),
        }
    })
}

fn launch(built: &Built, limits: &Limits) -> Command {
    let command = Command::new(built.folder.join(EXECUTABLE));
    command.env("RUST_MIN_STACK", limits.stack.to_string())
}
