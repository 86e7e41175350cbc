//! The code that Python and JavaScript share. In both, loading a file runs it.
//!
//! We must call one function of such a file without running its demo code. So `statements` records
//! what each top-level statement does with names, and `demo` cuts the statements that the function
//! does not need. The driver then finds the function in what is left.

pub(crate) mod api;
pub(crate) mod demo;
pub(crate) mod library;
pub(crate) mod nodes;
pub(crate) mod report;
pub(crate) mod statements;

use std::collections::BTreeSet;

use harness_base::source::{Neighbours, SourceFile, Sources};
use harness_base::value::Api;
use statements::{ScriptSyntax, StatementKind};

use crate::syntax::{self, Parsed};
use crate::{BuildContext, CompileError, Job};

/// The folder of a build that holds the submission's files.
pub(crate) const SOURCE_FOLDER: &str = "source";

/// Returns the neighbours that `main` imports, directly or not. `imports` lists the files that one
/// file may mean, whether or not they exist.
pub(crate) fn companions(
    main: &SourceFile,
    neighbours: &Neighbours,
    imports: impl Fn(&SourceFile) -> Vec<String>,
) -> Vec<SourceFile> {
    let mut seen = BTreeSet::from([main.name.clone()]);
    let (mut found, mut wanted) = (Vec::new(), imports(main));
    while let Some(name) = wanted.pop() {
        if let Some(file) = neighbours.read(&name).filter(|file| seen.insert(file.name.clone())) {
            wanted.extend(imports(&file));
            found.push(file);
        }
    }
    found
}

/// Tells whether a file defines one of the API's entries. With no API, tells whether it is a
/// program: it has a `__main__` guard, or a top-level statement that does more than define or
/// assign.
pub(crate) fn has_entry(language: &ScriptSyntax, file: &SourceFile, api: Option<&Api>) -> bool {
    let parsed = (language.parse)(&file.text);
    let statements = parsed.as_ref().and_then(language.statements).unwrap_or_default();
    match api {
        Some(api) => api::is_defined(api, &statements),
        None => statements
            .iter()
            .any(|s| matches!(s.kind, StatementKind::MainGuard | StatementKind::Action)),
    }
}

/// Returns the main file with its demo code cut, as a function or class exercise runs it. Returns
/// `None` if nothing is cut.
pub(crate) fn without_demo(
    language: &ScriptSyntax,
    sources: &Sources,
    api: &Api,
) -> Option<String> {
    let main = (language.parse)(&sources.main.text).filter(|main| !main.has_error())?;
    let statements = (language.statements)(&main)?;
    let own_nodes = nodes::own_classes(language, sources, Some(&main), api);
    Some(demo::cut(sources, &statements, api, &own_nodes, language)?.text)
}

/// Writes the course's data files beside the main script, since a script often looks for them there
/// and not in the working folder.
pub(crate) fn write_assets(context: &BuildContext, job: &Job) -> anyhow::Result<()> {
    let folder = job.sources.main.path().folder();
    for (name, bytes) in job.assets {
        let name = folder.join(name);
        if job.sources.all().all(|file| file.name != name) {
            context.write(&format!("{SOURCE_FOLDER}/{name}"), bytes)?;
        }
    }
    Ok(())
}

/// Refuses a file that holds only comments, which an interpreter would run without complaint.
pub(crate) fn require_code(file: &SourceFile, parsed: &Parsed) -> Result<(), CompileError> {
    if syntax::children(parsed.root()).iter().any(|node| node.kind() != "hash_bang_line") {
        return Ok(());
    }
    let summary = format!("{} holds only comments", file.name);
    Err(CompileError::new(summary, "Write your solution in this file, and save it."))
}
