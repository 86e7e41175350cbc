//! Go: the compiler and the linker are called directly, against a shared standard library.

mod authoring;
mod build;
mod call;
mod clues;
mod companions;
mod crash;
mod debug;
mod function;
mod gods;
mod inspect;
mod library;
mod outline;
mod rule_tables;
mod starter;
#[cfg(test)]
mod tests;
mod types;
mod unit;
mod versions;

use harness_base::text::MIB;

use super::{Language, Runtime, Tool};
use crate::syntax::grammars;
use crate::system::by_system;

pub(crate) static GO: Language = Language {
    id: "go",
    name: "Go",
    extensions: &["go"],
    headers: &[],
    runtime: RUNTIME,
    comment: "//",
    null: "nil",
    grammar: &grammars::GO,
    has_entry: outline::has_entry,
    companions: companions::find,
    without_main: |file, _| function::without_main(file),
    runs_on_import: false,
    links_one_main: true,
    changes_any_argument: false,
    cannot_express: |_| None,
    starters: &starter::STARTERS,
    authoring: &authoring::AUTHORING,
    rules: &rule_tables::RULES,
    clues: &clues::CLUES,
    debugging: &debug::DEBUGGING,
};

const RUNTIME: Runtime = Runtime {
    name: "Go",
    tool: Tool {
        variable: "GO",
        names: &["go"],
        install: by_system(
            "Install Go 1.19 or later (Debian and Ubuntu: apt install golang-go)",
            "Install Go 1.19 or later (`brew install go`)",
            "Install Go 1.19 or later (`winget install GoLang.Go`), and open a new terminal",
        ),
        selector_variables: &[
            "GOROOT",
            "GOENV_VERSION",
            "ASDF_GOLANG_VERSION",
            "GOPATH",
            "GOMODCACHE",
        ],
        selector_files: &[
            ".go-version",
            ".tool-versions",
            gods::DEBIAN_FOLDER,
            gods::HOME_MODULES,
            gods::HOME_MODULES_V2,
        ],
    },
    inspect: inspect::inspect,
    build: build::build,
    launch: build::launch,
    diagnose: crash::diagnose,
    by_hand: |file| vec!["go".to_owned(), "run".to_owned(), file.to_owned()],
    extra_memory: |_| RUNTIME_MEMORY,
    cpu_factor: 1,
    is_managed: false,
    start_rank: 6,
    contest_flags: &[],
    instrumentable: false,
};

/// Go's runtime needs this much for itself.
const RUNTIME_MEMORY: u64 = 16 * MIB;
