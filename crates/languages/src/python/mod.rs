//! Python: compiled once to bytecode, then run by `runner.py`, which for a function calls `driver.py`.

mod authoring;
mod build;
mod clues;
mod companions;
mod crash;
mod debug;
pub(crate) mod docstrings;
mod framework;
mod function;
mod host_admission;
mod inspect;
mod interpreter;
mod newer;
mod notebook;
mod outline;
mod own_modules;
mod python2;
mod rule_tables;
mod starter;
pub(crate) mod stopped_cells;
#[cfg(test)]
mod tests;
mod types;

use harness_base::notebook::is_notebook;
use harness_base::text::MIB;
pub(crate) use interpreter::without_coding;
use outline::SYNTAX;

use super::{Language, Runtime, Tool, script};
use crate::syntax::grammars;
use crate::system::{IS_WINDOWS, by_system};

pub(crate) static PYTHON: Language = Language {
    id: "python",
    name: "Python",
    extensions: &["py", "py3", "ipynb"],
    headers: &[],
    runtime: RUNTIME,
    comment: "#",
    null: "None",
    grammar: &grammars::PYTHON,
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
    name: "Python",
    tool: Tool {
        variable: "PYTHON",
        names: if IS_WINDOWS { &["python", "py", "python3"] } else { &["python3", "python"] },
        install: by_system(
            "Install Python 3.8 or later (Debian and Ubuntu: apt install python3)",
            "Install Python 3.8 or later (`brew install python`)",
            "Install Python 3.8 or later (`winget install Python.Python.3.13`), and open a new terminal",
        ),
        selector_variables: &[
            "PYENV_VERSION",
            "ASDF_PYTHON_VERSION",
            "VIRTUAL_ENV",
            "CONDA_PREFIX",
        ],
        selector_files: &[".python-version", ".pyenv/version", ".tool-versions"],
    },
    inspect: inspect::inspect,
    build: build::build,
    launch: build::launch,
    diagnose: crash::diagnose,
    by_hand: |file| {
        let python = by_system("python3", "python3", "py");
        let program = if is_notebook(file) { "ipython" } else { python };
        vec![program.to_owned(), file.to_owned()]
    },
    extra_memory: |_| EXTRA_MEMORY,
    cpu_factor: 3,
    is_managed: true,
    start_rank: 1,
    contest_flags: &["-Xown_recursion_limit"],
    instrumentable: false,
};

/// Memory allowed on top of the exercise's limit. It covers the interpreter, and what endless
/// recursion uses before `runner.py` detects it.
const EXTRA_MEMORY: u64 = 64 * MIB;
