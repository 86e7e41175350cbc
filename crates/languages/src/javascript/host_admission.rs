//! Decides which code may run in a realm of `host.cjs`. It must be one file that uses neither the
//! clock nor chance, leaves no work for later, and cannot catch a stack overflow. If it uses any
//! other part of Node, `realm.cjs` gives up.

use super::format::ModuleFormat;
use super::outline;
use crate::syntax::{self, Parsed};
use crate::{Job, Toolchain};

const HARMFUL_SYNTAX: &[&str] = &["try", "async", "await", "import"];
/// These are harmful both as variables and as properties.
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
            // `this` may be the global object. A `stack` is harmless unless it is an error's.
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
