//! Python: compiled once to bytecode, then run by `runner.py`, which for a function calls `driver.py`.

mod crash;
mod demo_main;
mod imports;
mod outline;
mod python2;
mod starter;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

pub use python2::PYTHON_2;

use super::script::outline::{Kind, Statement};
use super::script::{self, SOURCE_FOLDER, demo};
use super::{
    BuildContext, BuildError, Built, CompileError, Job, Language, Launch, Recipe, Tool, Toolchain,
    syntax, toolchain,
};
use crate::sandbox::{Command, Ending, Limits};
use crate::source::SourceFile;
use crate::text::{self, MIB};
use crate::value::Signature;

pub static PYTHON: Language = Language {
    id: "python",
    name: "Python",
    extensions: &["py", "py3"],
    comment: "#",
    cpu_factor: 3,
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
    inspect,
    has_entry: |file, api| has_entry(file, super::first_entry(api)),
    companions: imports::companions,
    build,
    launch,
    diagnose: crash::diagnose,
    starter: |api| starter::starter(super::first_entry(api)),
    cannot_express: |_| None,
    null: "None",
    speaks_line_wire: true,
};

const OLDEST: [u32; 2] = [3, 8];
/// For the interpreter, and for the time that `runner.py` takes to notice runaway recursion.
const EXTRA_MEMORY: u64 = 64 * MIB;

/// What `probe.py` prints.
#[derive(Deserialize)]
struct Probe {
    version: [u32; 3],
    executable: PathBuf,
    libraries: Vec<PathBuf>,
    packages: Vec<String>,
}

fn inspect(found: &Command) -> Result<Toolchain> {
    let answer = toolchain::ask(&found.clone().args(["-I", "-c", include_str!("probe.py")]));
    let said = answer.context("it must be Python 3.8 or later")?;
    let probe: Probe = (said.lines().find_map(|line| serde_json::from_str(line).ok()))
        .context("it did not answer as Python would")?;
    let [major, minor, patch] = probe.version;
    ensure!([major, minor] >= OLDEST, "it is Python {major}.{minor}, which is too old");
    let packages = probe.packages.iter().map(PathBuf::from);
    Ok(Toolchain {
        version: format!("Python {major}.{minor}.{patch}"),
        programs: vec![probe.executable],
        readable: probe.libraries.into_iter().chain(packages).collect(),
        facts: [("packages".to_owned(), probe.packages.join(":"))].into(),
        ..Toolchain::default()
    })
}

fn parse(text: &str) -> Option<tree_sitter::Tree> {
    syntax::parse(tree_sitter_python::LANGUAGE, text)
}

fn has_entry(file: &SourceFile, signature: Option<&Signature>) -> bool {
    let statements = parse(&file.text).and_then(|tree| outline::of(&tree, &file.text));
    statements.into_iter().flatten().any(|statement| match signature {
        Some(signature) => defines_entry(&statement, signature),
        None => statement.guarded || statement.kind == Kind::Action,
    })
}

/// `from math import gcd` is no solution.
fn defines_entry(statement: &Statement, signature: &Signature) -> bool {
    statement.kind != Kind::Import && demo::defines_entry(statement, signature)
}

/// Skipping `site` saves most of the start-up time; `runner.py` does the little of it that matters.
fn interpreter(toolchain: &Toolchain) -> Command {
    toolchain.command().args(["-S", "-B", "-X", "utf8"]).env("PYTHONHASHSEED", "0")
}

fn build(context: &BuildContext, job: &Job) -> Result<Recipe, BuildError> {
    let main = &job.sources.main;
    let tree = parse(&main.text);
    if let Some(tree) = &tree {
        script::require_code(main, tree.root_node())?;
    }
    for file in job.sources.all() {
        context.write(&format!("{SOURCE_FOLDER}/{}", file.name), without_coding(&file.text))?;
    }
    let packages = imports::own_packages(job.sources);
    for package in packages.iter().filter(|name| !imports::has_folder(job.sources, name)) {
        context.write(&format!("outer/{package}/__init__.py"), include_str!("outer.py"))?;
    }
    context.write("packages", Vec::from_iter(packages).join(" "))?;
    context.write("build.py", include_str!("build.py"))?;
    context.write("runner.py", include_str!("runner.py"))?;

    let words = job.flags.to_vec();
    let mut missing = None;
    if let Some(signature) = job.signature() {
        context.write("driver.py", include_str!("driver.py"))?;
        context.write("entry", script::spellings(signature, job.sources.all()).join(" "))?;
        let sound = tree.filter(|tree| !tree.root_node().has_error());
        let statements = sound.as_ref().and_then(|tree| outline::of(tree, &main.text));
        let mut needed = main.text.clone();
        if let Some((tree, mut statements)) = sound.zip(statements) {
            let is_defined = statements.iter().any(|s| defines_entry(s, signature))
                || job.sources.others.iter().any(|file| has_entry(file, Some(signature)));
            let found = demo::function_names(&statements).into_iter();
            missing =
                (!is_defined).then(|| CompileError::missing_entry(&main.name, signature, found));
            demo_main::open(&mut statements, &tree, &main.text, signature);
            needed = demo::cut(&main.text, &statements, signature, &outline::DIALECT);
        }
        context.write("needed", needed)?;
    }

    let modules = job.sources.others.iter().filter(|file| file.extension() == "py");
    let names = std::iter::once(main).chain(modules).map(|file| &file.name);
    let run =
        context.run(interpreter(context.toolchain).args(&words).arg("build.py").args(names))?;
    if run.ending != Ending::Exited(0) {
        return Err(crash::rejection(&text::from_output(&run.stderr), job.sources));
    }
    missing.map_or(Ok(Recipe { words, ..Recipe::default() }), |error| Err(error.into()))
}

/// The text is UTF-8 by now, whatever a `coding` comment in its first two lines says.
fn without_coding(text: &str) -> String {
    let mut lines: Vec<&str> = text.splitn(3, '\n').collect();
    let is_comment = |line: &&mut &str| line.trim().is_empty() || line.trim().starts_with('#');
    for line in lines.iter_mut().take(2).take_while(is_comment) {
        if line.contains("coding") {
            *line = "#";
        }
    }
    lines.join("\n")
}

fn launch(built: &Built, limits: &Limits) -> Launch {
    let bounds = [limits.cpu.as_millis() as u64, limits.memory, limits.stack];
    let command = interpreter(built.toolchain)
        .args(&built.recipe.words)
        .arg(built.folder.join("runner.pyc"))
        .arg(built.toolchain.facts.get("packages").cloned().unwrap_or_default())
        .args(bounds.map(|bound| bound.to_string()));
    Launch { command, extra_memory: EXTRA_MEMORY }
}
