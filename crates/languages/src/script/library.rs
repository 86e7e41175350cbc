//! Prepares a student's file to be imported by a course's driver.
//!
//! The file's own main program would run on import, and share the driver's input and output. So a
//! top-level statement is skipped if it prints, reads input or exits, or if it uses a name that a
//! skipped statement set. But an assignment to a variable that the driver mentions is kept, unless
//! it reads input.

use std::collections::BTreeSet;

use harness_base::source::SourceFile;

use super::demo::{TopLevel, reads};
use super::statements::{ScriptSyntax, StatementKind};
use crate::syntax;

pub(crate) fn without_demo(
    language: &ScriptSyntax,
    file: &SourceFile,
    driver: &SourceFile,
) -> String {
    let parsed = (language.parse)(&file.text).filter(|parsed| !parsed.has_error());
    let statements = &parsed.as_ref().and_then(language.statements).unwrap_or_default();
    let script = TopLevel::new(statements);
    let wanted: BTreeSet<_> =
        driver.text.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    let mut of_demo: BTreeSet<&str> =
        language.input.iter().chain(language.output).copied().collect();
    let mut edits = Vec::new();
    for statement in statements
        .iter()
        .filter(|s| matches!(s.kind, StatementKind::Variable | StatementKind::Action))
    {
        let binds = || statement.effects.binds.iter().map(String::as_str);
        let is_wanted =
            statement.kind == StatementKind::Variable && binds().any(|name| wanted.contains(name));
        let asks = |name: &str| language.input.contains(&name);
        let used = script.reach(reads(statement));
        if !used.is_disjoint(&of_demo) && (!is_wanted || used.iter().any(|name| asks(name))) {
            of_demo.extend(binds());
            edits.push((statement.range.clone(), statement.stand_in.clone()));
        }
    }
    syntax::edited(&file.text, edits)
}
