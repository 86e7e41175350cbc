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
mod modules;
mod outline;
mod rules;
mod rustc;
mod starter;
#[cfg(test)]
mod tests;

use super::{Language, Tool};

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
    runs_on_import: false,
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
    inspect: inspect::inspect,
    has_entry: outline::has_entry,
    companions: companions::find,
    build: build::build,
    launch: build::launch,
    diagnose: crash::diagnose,
    clues: &clues::CLUES,
    starter: starter::starter,
    first_argument: "std::env::args().nth(1)",
    rules: &rules::RULES,
    authoring: &authoring::AUTHORING,
    debugging: &debug::DEBUGGING,
    cannot_express: |_| None,
    null: "None",
};

const EXECUTABLE: &str = "program";
/// The folder of the sources while they compile. It keeps a file name from being taken for an option.
const SOURCES: &str = "submitted";
