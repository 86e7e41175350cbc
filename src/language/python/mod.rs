//! Python: compiled once to bytecode, then run by `runner.py`, which for a function calls `driver.py`.

mod authoring;
mod clues;
mod crash;
mod debug;
mod gate;
mod imports;
mod outline;
mod pytest;
mod python2;
mod rules;
mod starter;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

pub use python2::PYTHON_2;

use super::script::outline::Kind;
use super::script::{self, SOURCE_FOLDER, api, demo};
use super::{
    BuildContext, BuildError, Built, Job, Language, Recipe, Tool, Toolchain, syntax, toolchain,
};
use crate::sandbox::{Command, Ending, Limits};
use crate::source::{SourceFile, Sources};
use crate::text::{self, MIB};
use crate::value::Api;

pub static PYTHON: Language = Language {
    id: "python",
    name: "Python",
    extensions: &["py", "py3"],
    headers: &[],
    grammar: || tree_sitter_python::LANGUAGE.into(),
    file_stem: str::to_owned,
    fit_starter: |starter, _| starter.to_owned(),
    by_hand: |file| vec!["python3".to_owned(), file.to_owned()],
    without_main,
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
    inspect,
    has_entry,
    companions: imports::companions,
    build,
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

const OLDEST: [u32; 2] = [3, 8];
/// For the interpreter, and for the time that `runner.py` takes to notice runaway recursion.
const EXTRA_MEMORY: u64 = 64 * MIB;
/// In the order in which they import each other.
const DRIVER: [(&str, &str); 4] = [
    ("nodes.py", include_str!("nodes.py")),
    ("wire.py", include_str!("wire.py")),
    ("entries.py", include_str!("entries.py")),
    ("driver.py", include_str!("driver.py")),
];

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

/// The grammar reads all of a run of comment lines again at each of them, so they are blanked.
fn parse(text: &str) -> Option<tree_sitter::Tree> {
    let blanked = text.split('\n').map(|line| {
        let may_end_a_string = line.contains("\"\"\"") || line.contains("'''");
        let is_comment = line.trim_start().starts_with('#') && !may_end_a_string;
        if is_comment { " ".repeat(line.len()) } else { line.to_owned() }
    });
    syntax::parse(tree_sitter_python::LANGUAGE, &blanked.collect::<Vec<_>>().join("\n"))
}

fn without_main(file: &SourceFile, driver: &SourceFile) -> String {
    let tree = parse(&file.text).filter(|tree| !tree.root_node().has_error());
    let statements = tree.and_then(|tree| outline::of(&tree, &file.text)).unwrap_or_default();
    script::library::without_demo(file, &statements, driver, &outline::DIALECT)
}

fn has_entry(file: &SourceFile, api: Option<&Api>) -> bool {
    let statements = parse(&file.text).and_then(|tree| outline::of(&tree, &file.text));
    let statements = statements.unwrap_or_default();
    match api {
        Some(api) => api::is_defined(api, &statements),
        None => statements.iter().any(|s| matches!(s.kind, Kind::MainGuard | Kind::Action)),
    }
}

/// Skipping `site` saves most of the start-up time; `runner.py` does the little of it that matters.
fn interpreter(toolchain: &Toolchain) -> Command {
    toolchain.command().args(["-S", "-B", "-X", "utf8"]).env("PYTHONHASHSEED", "0")
}

fn build(context: &BuildContext, job: &Job) -> Result<Recipe, BuildError> {
    if let Some(tests) = job.tests {
        context.write("tests", pytest::description(job, tests))?;
        let sources = &pytest::sources(context, job, tests)?;
        return build(context, &Job { sources, tests: None, ..*job });
    }
    script::write_assets(context, job)?;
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
    context.write("host.py", include_str!("host.py"))?;

    let words = |bytecode: &str| [job.flags, &[bytecode.to_owned()]].concat();
    let mut recipe = Recipe { words: words("whole.code"), ..Recipe::default() };
    let (mut missing, mut run_text) = (None, None);
    if let Some(api) = job.api {
        DRIVER.iter().try_for_each(|(name, text)| context.write(name, text))?;
        context.write("api", describe(api, job.sources))?;
        let sound = tree.filter(|tree| !tree.root_node().has_error());
        if let Some(statements) = sound.and_then(|tree| outline::of(&tree, &main.text)) {
            let is_defined = api::is_defined(api, &statements)
                || job.sources.others.iter().any(|file| has_entry(file, Some(api)));
            missing = api::missing(api, &main.name, &statements).filter(|_| !is_defined);
            if let Some(cut) = demo::cut(job.sources, &statements, api, &outline::DIALECT) {
                context.write("cut", run_text.insert(cut.text))?;
                recipe.uncut_words = Some(std::mem::replace(&mut recipe.words, words("cut.code")));
                recipe.failure_notes.extend(cut.note);
            }
        }
    }

    if gate::admits(job.sources) {
        let option = host_option(job, run_text.as_ref().unwrap_or(&main.text));
        recipe.host_words = Some([&[option], &recipe.words[..]].concat());
    }

    let modules = job.sources.others.iter().filter(|file| file.extension() == "py");
    let names = std::iter::once(main).chain(modules).map(|file| &file.name);
    let run =
        context.run(interpreter(context.toolchain).args(job.flags).arg("build.py").args(names))?;
    if run.ending != Ending::Exited(0) {
        return Err(crash::rejection(&text::from_output(&run.stderr), job.sources));
    }
    missing.map_or(Ok(recipe), |error| Err(error.into()))
}

/// For `runner.py`: what the cases are, then the modules to import before the first.
fn host_option(job: &Job, main_text: &str) -> String {
    let kind = match job.api {
        Some(_) => "calls",
        None if job.sources.main.name.ends_with(pytest::ADAPTER) => "tests",
        None => "program",
    };
    // Beside other files, a name may mean one of them.
    let imports = job.sources.others.is_empty().then(|| gate::leading_imports(main_text));
    format!("-Xhost={kind} {}", imports.unwrap_or_default().join(" "))
}

/// For `build.py`: "class" or "functions", then for each entry whether it modifies, and its names.
fn describe(api: &Api, sources: &Sources) -> String {
    let kind = if api.is_class { "class" } else { "functions" };
    let entries = api.entries.iter().zip(api::spellings(api, sources));
    let entries =
        entries.map(|(entry, names)| format!("{} {}", entry.modifies.is_some(), names.join(" ")));
    std::iter::once(kind.to_owned()).chain(entries).collect::<Vec<_>>().join("\n")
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

fn launch(built: &Built, limits: &Limits) -> Command {
    let bounds = [limits.cpu.as_millis() as u64, limits.memory, limits.stack];
    let (flags, bytecode) = built.recipe.words.split_at(built.recipe.words.len().saturating_sub(1));
    interpreter(built.toolchain)
        .args(flags)
        .arg(built.folder.join("runner.pyc"))
        .args(bytecode)
        .arg(built.toolchain.facts.get("packages").cloned().unwrap_or_default())
        .args(bounds.map(|bound| bound.to_string()))
}
