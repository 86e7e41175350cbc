//! Makes a file ready for `driver.cjs` to call its functions.

use harness_base::source::Sources;
use harness_base::value::{Api, Type, Value};
use serde_json::json;

use super::format::ModuleFormat;
use super::outline;
use crate::script::{self, api, demo};
use crate::syntax::{self, Parsed, Role};
use crate::{BuildContext, BuildError, Invocation, Recipe};

/// The property of `globalThis` through which the driver reads names that are not exported.
const LOOKUP: &str = "harness lookup";
const MAX_SAFE_INTEGER: u64 = (1 << 53) - 1;

const DRIVER: [(&str, &str); 6] = [
    ("driver.cjs", include_str!("driver/driver.cjs")),
    ("entries.cjs", include_str!("driver/entries.cjs")),
    ("errors.cjs", include_str!("driver/errors.cjs")),
    ("nodes.cjs", include_str!("driver/nodes.cjs")),
    ("queues.cjs", include_str!("driver/queues.cjs")),
    ("wire.cjs", include_str!("driver/wire.cjs")),
];
/// The packages that `queues.cjs` stands in for.
const QUEUE_PACKAGES: [&str; 3] =
    ["@datastructures-js/queue", "@datastructures-js/deque", "@datastructures-js/priority-queue"];
const QUEUE_PACKAGE: &str = r#"const queues = require("../../../queues.cjs");
const { Queue, Deque, PriorityQueue, MinPriorityQueue, MaxPriorityQueue } = queues;
module.exports = { Queue, Deque, PriorityQueue, MinPriorityQueue, MaxPriorityQueue };
"#;

/// Writes the driver, and the main file at `path`.
pub(crate) fn prepare(
    context: &BuildContext,
    sources: &Sources,
    parsed: Option<&Parsed>,
    api: &Api,
    path: &str,
    flags: &[String],
) -> Result<Recipe, BuildError> {
    let (main, format) = (&sources.main, ModuleFormat::of_parsed(&sources.main, parsed));
    let write = |path: &str, text: &str| {
        let lookup =
            format!("globalThis[{LOOKUP:?}] = function () {{ return eval(arguments[0]); }};");
        context.write(path, format!("{text}\n;{lookup}\n"))
    };
    write(path, &main.text)?;
    let loading = |path: &str| Invocation::new(flags, "driver.cjs", vec![path.to_owned()]);
    let mut recipe = Recipe { invocation: loading(path), ..Recipe::default() };
    let spellings = api::spellings(api, sources);
    let mut globals = spellings.concat();
    globals.extend(["Solution", "ListNode", "TreeNode"].map(str::to_owned));

    let own_nodes = script::nodes::own_classes(&outline::SYNTAX, sources, parsed, api);
    if let Some(parsed) = parsed
        && !parsed.has_error()
        && let Some(statements) = outline::statements(parsed)
    {
        let is_defined = api::is_defined(api, &statements)
            || sources
                .others
                .iter()
                .any(|file| script::has_entry(&outline::SYNTAX, file, Some(api)))
            || has_unnamed_export(parsed);
        if !is_defined && let Some(error) = api::missing(api, &main.name, &statements) {
            return Err(error.into());
        }
        globals = statements.iter().rev().flat_map(|s| s.effects.binds.clone()).collect();
        if let Some(cut) = demo::cut(sources, &statements, api, &own_nodes, &outline::SYNTAX) {
            let cut_path = format!("{path}.cut{}", format.extension());
            write(&cut_path, &cut.text)?;
            recipe.uncut = Some(std::mem::replace(&mut recipe.invocation, loading(&cut_path)));
            recipe.failure_notes.extend(cut.note);
        }
    }

    let entries = api.entries.iter().zip(spellings).map(
        |(entry, spellings)| json!({ "spellings": spellings, "modifies": entry.modifies.is_some() }),
    );
    let call = json!({
        "isModule": format == ModuleFormat::Module,
        "isClass": api.is_class,
        "lookup": LOOKUP,
        "globals": globals,
        "entries": entries.collect::<Vec<_>>(),
        "ownNodes": script::nodes::described(&own_nodes),
        "raises": api.entries.iter().any(|entry| entry.raises),
        "needsBigInt": needs_bigint(api),
        "wrapsElements": parsed.is_some_and(unwraps_elements),
    });
    context.write("call.json", call.to_string())?;
    DRIVER.iter().try_for_each(|(name, text)| context.write(name, text))?;
    for package in QUEUE_PACKAGES {
        if sources.all().any(|file| file.text.contains(package)) {
            context.write(&format!("node_modules/{package}/index.js"), QUEUE_PACKAGE)?;
        }
    }
    Ok(recipe)
}

/// Whether the bounds of a `long` parameter go past what a Number holds exactly.
pub(crate) fn needs_bigint(api: &Api) -> bool {
    let longs = api
        .entries
        .iter()
        .flat_map(|entry| &entry.params)
        .filter(|param| param.kind.holds(&Type::Long));
    longs.flat_map(|param| param.min.iter().chain(&param.max)).any(|bound| match bound {
        Value::Int(bound) => bound.unsigned_abs() > MAX_SAFE_INTEGER,
        Value::Double(bound) => bound.abs() > MAX_SAFE_INTEGER as f64,
        _ => false,
    })
}

/// Whether the file reads `.element` or `.priority`. If so, it was probably written for version 5
/// of @datastructures-js/priority-queue, which wraps each item in an object with those fields.
fn unwraps_elements(parsed: &Parsed) -> bool {
    parsed.nodes().any(|node| {
        node.kind().contains("property_identifier")
            && matches!(syntax::text_of(node, parsed.text), "element" | "priority")
    })
}

/// Whether the file has `module.exports = (n) => ...` or `export default function (n) ...`.
fn has_unnamed_export(parsed: &Parsed) -> bool {
    parsed.elements().iter().any(|function| {
        let is_exported = function.parent.kind() == "export_statement"
            || syntax::field(function.parent, "left", parsed.text) == Some("module.exports");
        function.role == Role::Function && function.name.is_none() && is_exported
    })
}
