//! Looks for an exercise's functions or class in a file, by name.

use std::collections::BTreeSet;

use harness_base::source::Sources;
use harness_base::value::{Api, Signature};

use super::statements::{Statement, StatementKind};
use crate::CompileError;

/// Returns the entries that a file itself must define: the functions, or the class.
pub(crate) fn sought(api: &Api) -> impl Iterator<Item = &Signature> {
    api.entries.iter().take(if api.is_class { 1 } else { usize::MAX })
}

pub(crate) fn is_sought(api: &Api, name: &str) -> bool {
    sought(api).any(|signature| signature.rank(name).is_some())
}

/// Whether the statements define any of the entries in `sought`. Imports do not count, so
/// `from math import gcd` is not a solution to `gcd`.
pub(crate) fn is_defined(api: &Api, statements: &[Statement]) -> bool {
    let own = statements.iter().filter(|statement| statement.kind != StatementKind::Import);
    own.flat_map(Statement::defines).any(|name| is_sought(api, name))
}

/// Returns the error for a file that defines none of the functions. A missing class is left for the
/// driver to report.
pub(crate) fn missing(api: &Api, file: &str, statements: &[Statement]) -> Option<CompileError> {
    let names = statements.iter().flat_map(|statement| statement.functions.keys());
    let names: BTreeSet<_> = names.map(|name| name.trim_start_matches('.')).collect();
    if api.is_class {
        return None;
    }
    let wanted = api.entries.first()?;
    Some(CompileError::missing_entry(file, wanted, names))
}

/// Returns, for each entry, the names that a driver should look for, best first. They are the
/// signature's own names, and the ways in which these files spell them.
pub(crate) fn spellings(api: &Api, sources: &Sources) -> Vec<Vec<String>> {
    let in_name = |c: char| c.is_alphanumeric() || c == '_';
    let words = sources.all().flat_map(|file| file.text.split(move |c| !in_name(c)));
    let words: BTreeSet<&str> = words.collect();
    let of_entry = |signature: &Signature| {
        let words = words.iter().copied().chain(signature.names());
        let ranked: BTreeSet<_> =
            words.filter_map(|word| Some((signature.rank(word)?, word))).collect();
        ranked.into_iter().map(|(_, word)| word.to_owned()).collect()
    };
    api.entries.iter().map(of_entry).collect()
}
