//! JavaScript on Node: checked by `node --check`, then run after `guard.cjs`, by itself or by
//! `driver.cjs`.

mod authoring;
mod build;
mod clues;
mod companions;
mod crash;
mod debug;
mod format;
mod function;
mod gate;
mod inspect;
mod outline;
mod rules;
mod starter;
#[cfg(test)]
mod tests;

use harness_base::text::MIB;
use outline::DIALECT;

use super::{Language, Tool, script};

pub static JAVASCRIPT: Language = Language {
    id: "javascript",
    name: "JavaScript",
    extensions: &["js", "mjs", "cjs"],
    headers: &[],
    grammar: || tree_sitter_javascript::LANGUAGE.into(),
    file_stem: str::to_owned,
    fit_starter: |starter, _| starter.to_owned(),
    by_hand: |file| vec!["node".to_owned(), file.to_owned()],
    without_main: |file, driver| script::library::without_demo(&DIALECT, file, driver),
    runs_on_import: true,
    changes_any_argument: false,
    links_one_main: false,
    is_managed: true,
    start_rank: 2,
    contest_flags: &[],
    comment: "//",
    cpu_factor: 2,
    runtime_memory: |_| EXTRA_MEMORY,
    instrumentable: false,
    tool: Tool {
        variable: "NODE",
        names: &["node", "nodejs"],
        install: "Install Node.js 18 or later (Debian and Ubuntu: apt install nodejs)",
        selector_variables: &["NODENV_VERSION", "ASDF_NODEJS_VERSION"],
        selector_files: &[".node-version", ".nvmrc", ".nodenv/version", ".tool-versions"],
    },
    inspect: inspect::inspect,
    has_entry: |file, api| script::has_entry(&DIALECT, file, api),
    companions: companions::find,
    build: build::build,
    launch: build::launch,
    diagnose: crash::diagnose,
    clues: &clues::CLUES,
    starter: starter::starter,
    first_argument: "process.argv[2]",
    rules: &rules::RULES,
    authoring: &authoring::AUTHORING,
    debugging: &debug::DEBUGGING,
    cannot_express: |_| None,
    null: "null",
};

/// For Node itself, and for the young generation, which is outside its heap limit.
const EXTRA_MEMORY: u64 = 112 * MIB;
