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
mod library;
mod outline;
mod rules;
mod starter;
mod unit;
mod versions;

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::toolchain::ask;
use super::{Built, Language, Tool, Toolchain};
use crate::sandbox::{Command, Limits};
use crate::source::SourceFile;
use crate::text::MIB;
use crate::value::Api;
use outline::Outline;

pub static GO: Language = Language {
    id: "go",
    name: "Go",
    extensions: &["go"],
    headers: &[],
    grammar: || tree_sitter_go::LANGUAGE.into(),
    file_stem: str::to_owned,
    fit_starter: |starter, _| starter.to_owned(),
    by_hand: |file| vec!["go".to_owned(), "run".to_owned(), file.to_owned()],
    without_main: |file, _| without_main(file),
    changes_any_argument: false,
    links_one_main: true,
    is_managed: false,
    start_rank: 6,
    contest_flags: &[],
    comment: "//",
    cpu_factor: 1,
    runtime_memory: |_| RUNTIME_MEMORY,
    instrumentable: false,
    tool: Tool {
        variable: "GO",
        names: &["go"],
        install: "Install Go 1.19 or later (Debian and Ubuntu: apt install golang-go)",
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
    inspect,
    has_entry,
    companions: companions::find,
    build: build::build,
    launch,
    diagnose: crash::diagnose,
    clues: &clues::CLUES,
    starter: starter::starter,
    rules: &rules::RULES,
    authoring: &authoring::AUTHORING,
    debugging: &debug::DEBUGGING,
    cannot_express: |_| None,
    null: "nil",
};

const EXECUTABLE: &str = "program";
/// Indexes into `Toolchain::programs`, after the `go` command.
const COMPILER: usize = 1;
const LINKER: usize = 2;
/// What the runtime needs for itself.
const RUNTIME_MEMORY: u64 = 16 * MIB;

fn inspect(found: &Command) -> Result<Toolchain> {
    // A go.mod in the working directory must not make `go` download another version of itself.
    let question = found.clone().env("GOTOOLCHAIN", "local").env("GO111MODULE", "off");
    let said =
        ask(&question.args(["env", "GOVERSION", "GOPATH", "GOMODCACHE", "GOROOT", "GOTOOLDIR"]))?;
    let [version, gopath, modules, root, tools, ..] = said.lines().collect::<Vec<_>>()[..] else {
        bail!("it did not say where it is installed");
    };
    let (root, tools) = (PathBuf::from(root), PathBuf::from(tools));
    let programs = vec![root.join("bin/go"), tools.join("compile"), tools.join("link")];
    if let Some(absent) = programs.iter().find(|program| !program.is_file()) {
        bail!("{} is missing", absent.display());
    }
    // Distributions keep parts of GOROOT elsewhere, behind links.
    let parts = ["src", "lib", "pkg", "pkg/include", "pkg/tool", "go.env", "VERSION"];
    let libraries = gods::installed(&root, gopath, modules);
    let parts = parts.iter().filter_map(|part| root.join(part).canonicalize().ok());
    Ok(Toolchain {
        version: version.replacen("go", "go ", 1),
        programs,
        readable: parts.chain(libraries.iter().map(|(_, folder)| folder.clone())).collect(),
        facts: library::survey(&root, &tools, &libraries)?,
        ..Toolchain::default()
    })
}

fn has_entry(file: &SourceFile, api: Option<&Api>) -> bool {
    let outline = Outline::of(&file.text);
    let Some(api) = api else { return outline.declares("main") };
    match api.class() {
        Some(class) => {
            outline.declares("Constructor")
                || outline.types().any(|name| class.rank(name).is_some())
        }
        None => (outline.functions())
            .any(|name| api.entries.iter().any(|entry| entry.rank(name).is_some())),
    }
}

/// Renamed rather than erased, so that what it imports is still used.
fn without_main(file: &SourceFile) -> String {
    let outline = Outline::of(&file.text);
    let names = outline
        .declarations
        .iter()
        .filter_map(|declared| Some(declared.function.as_ref()?.name_range.clone()));
    let is_main = |name: &std::ops::Range<usize>| {
        file.text[name.clone()] == *"main" && file.text[..name.start].trim_end().ends_with("func")
    };
    super::syntax::edited(&file.text, names.filter(is_main).map(|name| (name, "_".to_owned())))
}

fn launch(built: &Built, limits: &Limits) -> Command {
    // A goroutine's stack doubles as it grows, and the smaller ones stay resident for a while. It
    // must overflow before they fill the memory.
    let stack = limits.stack.next_power_of_two().min(limits.memory / 2);
    Command::new(built.folder.join(EXECUTABLE))
        .env("HARNESS_STACK_BYTES", stack.to_string())
        .env("GOMEMLIMIT", (limits.memory / 8 * 7).to_string())
        // Otherwise the collector spends CPU time on every idle core, and the program is charged.
        .env("GOMAXPROCS", "1")
        .env("GODEBUG", "randautoseed=0")
}
