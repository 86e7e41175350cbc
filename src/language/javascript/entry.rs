//! Makes a file ready for `driver.cjs` to call its function.

use serde_json::json;
use tree_sitter::{Node, Tree};

use super::modules::{self, Format};
use super::outline;
use crate::language::script::outline::{Kind, Statement};
use crate::language::script::{self, demo};
use crate::language::{CompileError, syntax};
use crate::source::Sources;
use crate::value::{Param, Signature, Type, Value};

/// The property of `globalThis` through which the driver reads names that are not exported.
const LOOKUP: &str = "harness lookup";
const MAX_SAFE_INTEGER: u64 = (1 << 53) - 1;

/// The text to load in place of the main file, and what the driver needs to know.
pub fn prepare(
    sources: &Sources,
    tree: Option<Tree>,
    signature: &Signature,
    path: &str,
    format: Format,
) -> Result<(String, serde_json::Value), CompileError> {
    let text = &sources.main.text;
    let spellings = script::spellings(signature, sources.all());
    let sound = tree.filter(|tree| !tree.root_node().has_error());
    let outlined = sound.as_ref().and_then(|tree| Some((tree, outline::of(tree, text)?)));
    let (needed, globals) = match outlined {
        Some((tree, mut statements)) => {
            if !statements.iter().any(|statement| demo::defines_entry(statement, signature)) {
                pin_indirect_entry(&mut statements, tree, sources, signature)?;
            }
            let globals = statements.iter().rev().flat_map(|statement| &statement.effects.binds);
            (demo::cut(text, &statements, signature, &outline::DIALECT), globals.cloned().collect())
        }
        None => (text.clone(), [&spellings[..], &["Solution".to_owned()]].concat()),
    };
    let call = json!({
        "path": path,
        "isModule": format == Format::Module,
        "lookup": LOOKUP,
        "globals": globals,
        "spellings": spellings,
        "longs": signature.params.iter().map(is_long).collect::<Vec<_>>(),
        "needsBigInt": needs_bigint(signature),
        "returnsDouble": *signature.returns.scalar() == Type::Double,
    });
    let lookup = format!("globalThis[{LOOKUP:?}] = function () {{ return eval(arguments[0]); }};");
    Ok((format!("{needed}\n;{lookup}\n"), call))
}

fn is_long(param: &Param) -> bool {
    *param.kind.scalar() == Type::Long
}

/// Whether the bounds of a `long` parameter go past what a Number holds exactly.
pub fn needs_bigint(signature: &Signature) -> bool {
    let longs = signature.params.iter().filter(|param| is_long(param));
    longs.flat_map(|param| param.min.iter().chain(&param.max)).any(|bound| match bound {
        Value::Int(bound) => bound.unsigned_abs() > MAX_SAFE_INTEGER,
        Value::Double(bound) => bound.abs() > MAX_SAFE_INTEGER as f64,
        _ => false,
    })
}

/// Keeps the statements that may export an entry which has no name at the top level.
fn pin_indirect_entry(
    statements: &mut [Statement],
    tree: &Tree,
    sources: &Sources,
    signature: &Signature,
) -> Result<(), CompileError> {
    let text = &sources.main.text;
    let is_elsewhere = sources.others.iter().any(|file| super::has_entry(file, Some(signature)));
    let is_entry = |node: Node| {
        syntax::field(node, "name", text).is_some_and(|name| signature.rank(name).is_some())
            || is_unnamed_export(node, text)
            || (is_elsewhere && modules::specifier(node, text).is_some())
    };
    let nodes = syntax::descendants(tree.root_node());
    let places: Vec<_> =
        nodes.filter(|&node| is_entry(node)).map(|node| node.start_byte()).collect();
    let mut found = false;
    for statement in statements.iter_mut() {
        // Nothing can reach what is local to a function that is only defined.
        let is_closed = statement.kind == Kind::Function && !statement.functions.is_empty();
        let first = places.partition_point(|&place| place < statement.range.start);
        if !is_closed && places.get(first).is_some_and(|place| statement.range.contains(place)) {
            (statement.pinned, found) = (true, true);
        }
    }
    if found {
        return Ok(());
    }
    let names = demo::function_names(statements);
    Err(CompileError::missing_entry(&sources.main.name, signature, names))
}

/// `module.exports = (n) => ...` or `export default function (n) ...`.
fn is_unnamed_export(node: Node, text: &str) -> bool {
    let value = match syntax::field(node, "left", text) {
        Some("module.exports") => node.child_by_field_name("right"),
        _ => node.child_by_field_name("value").filter(|_| node.kind() == "export_statement"),
    };
    value.is_some_and(|value| {
        outline::is_function(value) && value.child_by_field_name("name").is_none()
    })
}
