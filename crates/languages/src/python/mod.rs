//! Python: compiled once to bytecode, then run by `runner.py`, which for a function calls `driver.py`.

mod authoring;
mod build;
mod clues;
mod companions;
mod crash;
mod debug;
mod framework;
mod function;
mod gate;
mod inspect;
mod newer;
mod outline;
mod python2;
mod rules;
mod starter;
#[cfg(test)]
mod tests;

pub use build::without_coding;
use harness_base::text::MIB;
use outline::DIALECT;

use super::{Language, Tool, script};

pub static PYTHON: Language = Language {
    id: "python",
    name: "Python",
    extensions: &["py", "py3"],
    headers: &[],
    grammar: || tree_sitter_python::LANGUAGE.into(),
    file_stem: str::to_owned,
    fit_starter: |starter, _| starter.to_owned(),
    by_hand: |file| vec!["python3".to_owned(), file.to_owned()],
    without_main: |file, driver| script::library::without_demo(&DIALECT, file, driver),
    runs_on_import: true,
    changes_any_argument: false,
    links_one_main: false,
    is_managed: true,
    start_rank: 1,
    contest_flags: &["-Xown_recursion_limit"],
    comment: "#",
    cpu_factor: 3,
    runtime_memory: |_| EXTRA_MEMORY,
    instrumentable: false,
    tool: Tool {
        variable: "PYTHON",
        names: &["python3", "python"],
        install: "Install Python 3.8 or later (Debian and Ubuntu: apt install python3)",
        selector_variables: &[
            "PYENV_VERSION",
            "ASDF_PYTHON_VERSION",
            "VIRTUAL_ENV",
            "CONDA_PREFIX",
        ],
        selector_files: &[".python-version", ".pyenv/version", ".tool-versions"],
    },
    inspect: inspect::inspect,
    has_entry: |file, api| script::has_entry(&DIALECT, file, api),
    companions: companions::find,
    build: build::build,
    launch: build::launch,
    diagnose: crash::diagnose,
    clues: &clues::CLUES,
    starter: starter::starter,
    first_argument: "sys.argv[1], after import sys",
    rules: &rules::RULES,
    authoring: &authoring::AUTHORING,
    debugging: &debug::DEBUGGING,
    cannot_express: |_| None,
    null: "None",
};

/// For the interpreter, and for the time that `runner.py` takes to notice runaway recursion.
const EXTRA_MEMORY: u64 = 64 * MIB;
