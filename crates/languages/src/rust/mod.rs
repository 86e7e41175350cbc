//! Rust: one run of rustc, against a driver that is compiled once.

mod authoring;
mod build;
mod call;
mod clues;
mod companions;
mod crash;
mod debug;
mod diagnostics;
mod edition;
mod entries;
mod function;
mod inspect;
mod items;
mod modules;
mod nodes;
mod outline;
mod rule_tables;
mod rustc;
mod starter;
#[cfg(test)]
mod tests;
mod types;

use super::{Language, Runtime, Tool};
use crate::syntax::grammars;
use crate::system::by_system;

pub(crate) static RUST: Language = Language {
    id: "rust",
    name: "Rust",
    extensions: &["rs"],
    headers: &[],
    runtime: RUNTIME,
    comment: "//",
    null: "None",
    grammar: &grammars::RUST,
    has_entry: outline::has_entry,
    companions: companions::find,
    without_main: |file, _| RUST.without(file, &["main"]),
    runs_on_import: false,
    links_one_main: false,
    changes_any_argument: false,
    cannot_express: |_| None,
    starters: &starter::STARTERS,
    authoring: &authoring::AUTHORING,
    rules: &rule_tables::RULES,
    clues: &clues::CLUES,
    debugging: &debug::DEBUGGING,
};

const RUNTIME: Runtime = Runtime {
    name: "Rust",
    tool: Tool {
        variable: "RUSTC",
        names: &["rustc"],
        install: by_system(
            "Install Rust with rustup, and a C compiler for it to link with",
            "Install Rust with rustup, and Apple's linker (`xcode-select --install`)",
            "Install Rust (`winget install Rustlang.Rustup`) with the build tools that it asks for, and open a new terminal",
        ),
        selector_variables: &["RUSTUP_TOOLCHAIN", "RUSTUP_HOME"],
        selector_files: &["rust-toolchain", "rust-toolchain.toml", ".rustup/settings.toml"],
    },
    inspect: inspect::inspect,
    build: build::build,
    launch: build::launch,
    diagnose: crash::diagnose,
    by_hand: crate::runtime::executable_by_hand,
    extra_memory: |_| 0,
    cpu_factor: 1,
    is_managed: false,
    start_rank: 4,
    contest_flags: &[],
    instrumentable: true,
};

/// The folder that the sources are written to. Their paths then start with it, so rustc cannot
/// mistake a file name that starts with `-` for an option.
const SOURCES: &str = "submitted";
