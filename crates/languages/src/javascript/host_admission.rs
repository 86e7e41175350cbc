//! Decides which submissions may run in a shared host (`host.cjs`). The code must be a single file
//! that uses no clock, random numbers or asynchronous work, and cannot catch a stack overflow. If
//! it uses an unsupported Node API at run time, `realm.cjs` gives up and the case runs in a fresh
//! process.

use super::format::ModuleFormat;
use super::outline;
use crate::syntax::{self, Parsed};
use crate::{Job, Toolchain};

const HARMFUL_SYNTAX: &[&str] = &["try", "async", "await", "import"];
/// Code that uses one of these names, as a variable or as a property, may not run in a host.
#[rustfmt::skip]
const HARMFUL_NAMES: &[&str] = &[
    "Atomics", "Date", "FinalizationRegistry", "Function", "Intl", "Promise", "SharedArrayBuffer",
    "WeakRef", "WebAssembly", "caller", "eval", "fromAsync", "globalThis", "random",
    "stdin",
];

/// Whether a submission may run in a host. `main` is its parsed main file.
pub(crate) fn admits(toolchain: &Toolchain, job: &Job, main: &Parsed) -> bool {
    let is_plain = toolchain.facts.node_has_realms
        && job.flags.is_empty()
        && job.sources.others.is_empty()
        && ModuleFormat::of_parsed(&job.sources.main, Some(main)) == ModuleFormat::CommonJs;
    is_plain
        && !main.has_error()
        && main.nodes().all(|node| {
            // Two things could reveal the host: `for (x in this)` may list the global object, and
            // `error.stack` shows the host's frames. `this.stack` is taken to be the student's own
            // field.
            let lists_this = node.kind() == "for_in_statement"
                && syntax::field(node, "right", main.text) == Some("this");
            let reads_trace = syntax::field(node, "property", main.text) == Some("stack")
                && syntax::field(node, "object", main.text) != Some("this");
            let is_harmful = lists_this
                || reads_trace
                || HARMFUL_SYNTAX.contains(&node.kind())
                || (node.kind().contains("identifier")
                    && HARMFUL_NAMES.contains(&syntax::text_of(node, main.text)));
            let loaded = outline::specifier(node, main.text);
            !is_harmful && loaded.is_none_or(|name| matches!(name, "fs" | "node:fs"))
        })
}
