//! Opens up a demo's `main()`, since it may also fill a table that the entry reads.

use std::mem::take;

use tree_sitter::{Node, Tree};

use super::outline::{self, DIALECT};
use crate::language::script::demo;
use crate::language::script::outline::{Effects, Kind, Names, Statement};
use crate::language::syntax::{children, descendants, field, text_of};
use crate::value::Signature;

const MAIN: &str = "main";
/// The statements that do nothing but run it, without their spaces.
const CALLS: [&str; 4] = ["main()", "exit(main())", "sys.exit(main())", "raiseSystemExit(main())"];

/// If `main` would be cut whole, puts the statements of its body in place of its call, to be judged
/// like those under `if __name__ == "__main__"`. They still run inside `main`.
pub fn open(
    statements: &mut Vec<Statement>,
    tree: &Tree,
    text: &str,
    signature: &Signature,
) -> Option<()> {
    let function =
        children(tree.root_node()).into_iter().rfind(|&node| is_plain_main(node, text))?;
    let defined = statements.iter().position(|s| s.range == function.byte_range())?;
    let is_call = |s: &Statement| CALLS.contains(&text[s.range.clone()].replace(' ', "").as_str());
    let called = statements.iter().position(is_call).filter(|&called| called > defined)?;
    if !demo::is_cut(defined, statements, signature, &DIALECT) {
        return None;
    }
    let mut body = Vec::new();
    for node in children(function.child_by_field_name("body")?) {
        let statement = outline::statement(node, text)?;
        let pinned = node.kind() == "global_statement";
        body.push(Statement { guarded: true, pinned, lenient: None, ..statement });
    }

    statements[defined].pinned = true;
    statements[defined].functions.clear();
    statements[defined].effects.binds.clear();
    let call = &mut statements[called];
    (call.effects, call.guarded, call.stand_in) = (Effects::default(), true, format!("{MAIN}()"));
    separate_names(&mut body, statements, &global_names(function, text));
    statements.splice(called..called, body);
    Some(())
}

/// Whether this is `def main():`, with a body that still compiles when statements are cut from it.
fn is_plain_main(node: Node, text: &str) -> bool {
    node.kind() == "function_definition"
        && field(node, "name", text) == Some(MAIN)
        && node.child_by_field_name("parameters").is_some_and(|list| children(list).is_empty())
        && descendants(node).all(|inner| !matches!(inner.kind(), "nonlocal" | "async"))
}

fn global_names(function: Node, text: &str) -> Names {
    let declarations = descendants(function).filter(|node| node.kind() == "global_statement");
    declarations.flat_map(children).map(|name| text_of(name, text).to_owned()).collect()
}

/// Renames the body's locals that the rest of the file has too. To assign a global is to fill it.
fn separate_names(body: &mut [Statement], rest: &[Statement], globals: &Names) {
    let outside = rest.iter().flat_map(Statement::all_effects);
    let outside: Names = outside.flat_map(|e| e.mentions.iter().chain(&e.binds)).cloned().collect();
    let bound: Names = body.iter().flat_map(|s| &s.effects.binds).cloned().collect();
    let clashing = &(&bound - globals) & &outside;
    let rename = |name| if clashing.contains(&name) { format!("{MAIN} {name}") } else { name };
    for statement in body {
        if statement.kind != Kind::Import {
            statement.effects.changes.extend(&statement.effects.binds & globals);
        }
        let functions = take(&mut statement.functions).into_iter();
        statement.functions = functions.map(|(name, effects)| (rename(name), effects)).collect();
        for effects in statement.functions.values_mut().chain([&mut statement.effects]) {
            for names in [&mut effects.mentions, &mut effects.binds, &mut effects.changes] {
                *names = take(names).into_iter().map(rename).collect();
            }
        }
    }
}
