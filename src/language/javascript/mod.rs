//! JavaScript on Node: checked by `node --check`, then run after `guard.cjs`, by itself or by
//! `driver.cjs`.

mod authoring;
mod clues;
mod crash;
mod debug;
mod entry;
mod gate;
mod modules;
mod outline;
mod rules;
mod starter;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::script::outline::Kind;
use super::script::{self, SOURCE_FOLDER, api};
use super::{
    BuildContext, BuildError, Built, Job, Language, Recipe, Tool, Toolchain, syntax, toolchain,
};
use crate::sandbox::{Command, Ending, Limits};
use crate::source::SourceFile;
use crate::text::{self, MIB};
use crate::value::Api;
use modules::Format;

pub static JAVASCRIPT: Language = Language {
    id: "javascript",
    name: "JavaScript",
    extensions: &["js", "mjs", "cjs"],
    headers: &[],
    grammar: || tree_sitter_javascript::LANGUAGE.into(),
    file_stem: str::to_owned,
    fit_starter: |starter, _| starter.to_owned(),
    by_hand: |file| vec!["node".to_owned(), file.to_owned()],
    without_main,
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
    inspect,
    has_entry,
    companions: modules::companions,
    build,
    launch,
    diagnose: crash::diagnose,
    clues: &clues::CLUES,
    starter: starter::starter,
    rules: &rules::RULES,
    authoring: &authoring::AUTHORING,
    debugging: &debug::DEBUGGING,
    cannot_express: |_| None,
    null: "null",
};

const OLDEST: u32 = 18;
/// For Node itself, and for the young generation, which is outside its heap limit.
const EXTRA_MEMORY: u64 = 112 * MIB;
const DRIVER: &str = "driver.cjs";
const HOST: &str = "host.cjs";

/// What `probe.cjs` prints.
#[derive(Deserialize)]
struct Probe {
    version: [u32; 3],
    executable: PathBuf,
    libraries: Vec<PathBuf>,
    has_realms: bool,
}

fn inspect(found: &Command) -> Result<Toolchain> {
    let said = toolchain::ask(&found.clone().args(["-e", include_str!("probe.cjs")]))?;
    let probe: Probe = (said.lines().find_map(|line| serde_json::from_str(line).ok()))
        .context("it did not answer as Node.js would")?;
    let [major, minor, patch] = probe.version;
    ensure!(major >= OLDEST, "it is Node.js {major}, which is too old");
    Ok(Toolchain {
        version: format!("Node.js {major}.{minor}.{patch}"),
        programs: vec![probe.executable],
        readable: probe.libraries,
        facts: probe
            .has_realms
            .then(|| (gate::HAS_REALMS.into(), String::new()))
            .into_iter()
            .collect(),
        ..Toolchain::default()
    })
}

fn parse(text: &str) -> Option<tree_sitter::Tree> {
    syntax::parse(tree_sitter_javascript::LANGUAGE, text)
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
        None => statements.iter().any(|statement| statement.kind == Kind::Action),
    }
}

/// The machine's OpenSSL settings may be out of the sandbox's reach, and Node stops if they are.
fn node(toolchain: &Toolchain) -> Command {
    toolchain.command().env("OPENSSL_CONF", "/dev/null").arg("--no-warnings")
}

fn build(context: &BuildContext, job: &Job) -> Result<Recipe, BuildError> {
    let mut recipe = build_files(context, job)?;
    if gate::admits(context.toolchain, job) {
        context.write(HOST, include_str!("host.cjs"))?;
        context.write("realm.cjs", include_str!("realm.cjs"))?;
        recipe.host_words = Some([&[HOST.to_owned()], &recipe.words[..]].concat());
    }
    Ok(recipe)
}

fn build_files(context: &BuildContext, job: &Job) -> Result<Recipe, BuildError> {
    script::write_assets(context, job)?;
    let main = &job.sources.main;
    let tree = parse(&main.text);
    if let Some(tree) = &tree {
        script::require_code(main, tree.root_node())?;
    }
    // Node gives every `.js` file of a package one format, but a main file can be renamed.
    let plain = job.sources.others.iter().filter(|file| file.extension() == "js");
    let formats: Vec<_> = plain.map(Format::of).collect();
    let package = formats.first().copied().unwrap_or_else(|| Format::of(main));
    // Where a package names no format, a newer Node tells each file's by its syntax.
    let is_mixed = formats.iter().any(|format| *format != package);
    let package = if is_mixed { Format::CommonJs } else { package };
    context.write("package.json", if is_mixed { "{}" } else { package.manifest() })?;
    context.write("guard.cjs", include_str!("guard.cjs"))?;
    for file in &job.sources.others {
        let path = format!("{SOURCE_FOLDER}/{}", file.name);
        context.write(&path, &file.text)?;
        if JAVASCRIPT.extensions.contains(&file.extension().as_str()) {
            check_syntax(context, job, file, &path)?;
        }
    }

    let format = Format::of(main);
    let path = format!("{SOURCE_FOLDER}/{}", format.file_name(&main.name, package));
    let Some(api) = job.api else {
        context.write(&path, &main.text)?;
        check_syntax(context, job, main, &path)?;
        return Ok(Recipe { words: [job.flags, &[path]].concat(), ..Recipe::default() });
    };
    let as_written = format.file_name("as-written", package);
    context.write(&as_written, &main.text)?;
    check_syntax(context, job, main, &as_written)?;
    let mut recipe = entry::prepare(context, job.sources, tree, api, &path)?;
    for words in std::iter::once(&mut recipe.words).chain(&mut recipe.uncut_words) {
        *words = [job.flags, &[DRIVER.to_owned()], words].concat();
    }
    Ok(recipe)
}

/// Only Node knows all that Node refuses, so no other parser can stand in for this process.
fn check_syntax(
    context: &BuildContext,
    job: &Job,
    file: &SourceFile,
    path: &str,
) -> Result<(), BuildError> {
    let run = context.run(node(context.toolchain).args(job.flags).args(["--check", path]))?;
    match run.ending {
        Ending::Exited(0) => Ok(()),
        _ => Err(crash::rejection(&text::from_output(&run.stderr), file)),
    }
}

fn launch(built: &Built, limits: &Limits) -> Command {
    // V8 must reach its own bound on the stack, which it reports, before the system's.
    let words = &built.recipe.words;
    let host = words.iter().position(|word| word == HOST);
    // In a host, a case that needs more is no longer far inside its limit.
    let stack_kib = limits.stack / 1024 * if host.is_some() { 4 } else { 15 } / 16;
    let command = node(built.toolchain)
        .arg(format!("--stack-size={stack_kib}"))
        .arg(format!("--max-old-space-size={}", limits.memory / MIB))
        .arg("--require")
        .arg(built.folder.join("guard.cjs"));
    // The words are flags or the host, then a program, or else the driver and the file that it loads.
    let script = host.or(words.iter().rposition(|word| word == DRIVER));
    let script = script.unwrap_or(words.len().saturating_sub(1));
    let (flags, files) = words.split_at(script);
    command.args(flags).args(files.iter().map(|file| built.folder.join(file)))
}
