//! A student's file as a module that a course's driver imports.
//!
//! Its own main program would run on import, and share the driver's input and output. So a
//! top-level statement is skipped if it prints, reads input or exits, or uses what such a statement
//! set; unless it sets something that the driver names.

use std::collections::BTreeSet;

use harness_base::source::SourceFile;

use super::demo::{Script, reads};
use super::outline::{Dialect, Kind};
use crate::syntax;

pub fn without_demo(dialect: &Dialect, file: &SourceFile, driver: &SourceFile) -> String {
    let tree = (dialect.parse)(&file.text).filter(|tree| !tree.root_node().has_error());
    let statements =
        &tree.and_then(|tree| (dialect.statements)(&tree, &file.text)).unwrap_or_default();
    let script = Script::new(statements);
    let wanted: BTreeSet<_> =
        driver.text.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    let mut of_demo: BTreeSet<&str> = dialect.input.iter().chain(dialect.output).copied().collect();
    let mut edits = Vec::new();
    for statement in statements.iter().filter(|s| matches!(s.kind, Kind::Variable | Kind::Action)) {
        let binds = || statement.effects.binds.iter().map(String::as_str);
        let is_wanted =
            statement.kind == Kind::Variable && binds().any(|name| wanted.contains(name));
        let asks = |name: &str| dialect.input.contains(&name);
        let used = script.reach(reads(statement));
        if !used.is_disjoint(&of_demo) && (!is_wanted || used.iter().any(|name| asks(name))) {
            of_demo.extend(binds());
            edits.push((statement.range.clone(), statement.stand_in.clone()));
        }
    }
    syntax::edited(&file.text, edits)
}
