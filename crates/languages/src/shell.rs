//! A problem package's validator that has `build` and `run` scripts. No submission can be in it.

use anyhow::Context;
use harness_base::platform;
use harness_base::text;
use harness_sandbox::{Command, Ending};

use super::{
    BuildContext, BuildError, CompileError, Crash, Job, Language, Recipe, Tool, Toolchain,
};

const BUILD: &str = "build";
const RUN: &str = "run";
pub const SCRIPTS: [&str; 2] = [BUILD, RUN];

pub static SHELL: Language = Language {
    id: "shell",
    name: "shell scripts",
    extensions: &["sh"],
    headers: &[],
    // Never asked for: no student writes in it.
    grammar: || tree_sitter_c::LANGUAGE.into(),
    file_stem: str::to_owned,
    fit_starter: |starter, _| starter.to_owned(),
    by_hand: super::executable_by_hand,
    without_main: |file, _| file.text.clone(),
    runs_on_import: false,
    changes_any_argument: false,
    links_one_main: false,
    is_managed: false,
    start_rank: 7,
    contest_flags: &[],
    comment: "#",
    cpu_factor: 1,
    runtime_memory: |_| 0,
    instrumentable: false,
    tool: Tool {
        variable: "SH",
        names: &["sh"],
        install: "Install a POSIX shell",
        selector_variables: &[],
        selector_files: &[],
    },
    inspect: |found| {
        Ok(Toolchain { programs: vec![found.program.clone()], ..Toolchain::default() })
    },
    has_entry: |file, _| SCRIPTS.contains(&file.name.as_str()),
    companions: |_, _| Vec::new(),
    build,
    launch: |built, _| script(built.toolchain, built.folder, RUN),
    diagnose: |stderr, _| Crash { printed: stderr.to_owned(), ..Crash::default() },
    clues: &super::Clues::NONE,
    starter: |_| String::new(),
    first_argument: "$1",
    rules: &super::rules::Rules::USUAL,
    authoring: &super::Authoring::NONE,
    debugging: &super::debugging::Debugging::NONE,
    cannot_express: |_| None,
    null: "",
};

fn build(context: &BuildContext, job: &Job) -> Result<Recipe, BuildError> {
    for file in job.sources.all() {
        context.write(&file.name, &file.text)?;
        // An archive may have lost the modes.
        platform::make_executable(&context.folder.join(&file.name))
            .with_context(|| format!("cannot make {} executable", file.name))?;
    }
    if job.sources.main.name == BUILD {
        let ran = context.run(script(context.toolchain, context.folder, BUILD))?;
        let said = text::from_output(&ran.stderr);
        if ran.ending != Ending::Exited(0) || !context.folder.join(RUN).is_file() {
            return Err(CompileError::new("`build` failed, or left no `run`", said).into());
        }
    }
    Ok(Recipe::default())
}

/// Started by the shell, which also runs a script that has no `#!` line.
fn script(shell: &Toolchain, folder: &std::path::Path, name: &str) -> Command {
    shell.command().args(["-c", r#"exec "$0" "$@""#]).arg(folder.join(name))
}
