//! JavaScript on Node. `node --check` checks the syntax. A run preloads `guard.cjs`, and then
//! starts either the student's program or, for a function exercise, `driver.cjs`.

mod authoring;
mod build;
mod clues;
mod companions;
mod crash;
mod debug;
mod format;
mod function;
mod host_admission;
mod inspect;
mod large_stack;
mod outline;
mod rule_tables;
mod starter;
#[cfg(test)]
mod tests;
mod types;

use harness_base::text::MIB;
use outline::SYNTAX;

use super::{Language, Runtime, Tool, script};
use crate::syntax::grammars;
use crate::system::by_system;

pub(crate) static JAVASCRIPT: Language = Language {
    id: "javascript",
    name: "JavaScript",
    extensions: &["js", "mjs", "cjs"],
    headers: &[],
    runtime: RUNTIME,
    comment: "//",
    null: "null",
    grammar: &grammars::JAVASCRIPT,
    has_entry: |file, api| script::has_entry(&SYNTAX, file, api),
    companions: companions::find,
    without_main: |file, driver| script::library::without_demo(&SYNTAX, file, driver),
    runs_on_import: true,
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
    name: "JavaScript",
    tool: Tool {
        variable: "NODE",
        names: &["node", "nodejs"],
        install: by_system(
            "Install Node.js 18 or later (Debian and Ubuntu: apt install nodejs)",
            "Install Node.js 18 or later (`brew install node`)",
            "Install Node.js 18 or later (`winget install OpenJS.NodeJS.LTS`), and open a new terminal",
        ),
        selector_variables: &["NODENV_VERSION", "ASDF_NODEJS_VERSION"],
        selector_files: &[".node-version", ".nvmrc", ".nodenv/version", ".tool-versions"],
    },
    inspect: inspect::inspect,
    build: build::build,
    launch: build::launch,
    diagnose: crash::diagnose,
    by_hand: |file| vec!["node".to_owned(), file.to_owned()],
    extra_memory: |_| EXTRA_MEMORY,
    cpu_factor: 2,
    is_managed: true,
    start_rank: 2,
    contest_flags: &[],
    instrumentable: false,
};

/// This covers Node itself, and the young generation, which is outside its heap limit.
const EXTRA_MEMORY: u64 = 112 * MIB;
