//! Recognises Python 2, so that the student is told so.

use harness_base::source::Sources;
use tree_sitter::Node;

use super::outline;
use crate::{SourceLine, syntax};

/// The start of every message about Python 2.
const PYTHON_2: &str = "this is Python 2, and the harness runs Python 3";

/// The things that Python 3 removed, as its error messages quote them, each with its replacement.
const REMOVED: [(&str, &str); 16] = [
    ("name 'xrange'", "use range for xrange"),
    ("name 'raw_input'", "use input for raw_input"),
    ("name 'unicode'", "use str for unicode"),
    ("name 'basestring'", "use str for basestring"),
    ("name 'unichr'", "use chr for unichr"),
    ("name 'long'", "use int for long"),
    ("name 'cmp'", "use (a > b) - (a < b) for cmp(a, b)"),
    ("attribute 'iteritems'", "use items for iteritems"),
    ("attribute 'itervalues'", "use values for itervalues"),
    ("attribute 'iterkeys'", "use keys for iterkeys"),
    ("attribute 'has_key'", "use `key in d` for d.has_key(key)"),
    ("attribute 'maxint'", "use sys.maxsize for sys.maxint"),
    ("module named 'Queue'", "import queue for Queue"),
    ("module named 'StringIO'", "import io for StringIO"),
    ("module named 'sets'", "use the builtin set"),
    ("'builtin_function_or_method' and '_io.", "write print(..., file=f) for print >>f"),
];

/// Returns advice if this run-time error is caused by writing Python 2.
pub(crate) fn explain_error(message: &str) -> Option<String> {
    let (_, advice) = REMOVED.iter().find(|(sign, _)| message.contains(sign))?;
    Some(with_advice(advice))
}

/// Returns advice if the syntax error on this line is caused by writing Python 2.
pub(crate) fn explain_syntax(place: &SourceLine, sources: &Sources) -> Option<String> {
    let text = &sources.all().find(|file| file.name == place.file)?.text;
    let parsed = outline::parse(text)?;
    let on_line = |node: &Node| node.start_position().row + 1 == place.line;
    let mut nodes = parsed.nodes().filter(on_line);
    nodes.find_map(|node| replacement(node, text)).map(with_advice)
}

/// Returns what to write in place of a node, if only Python 2 has such a node.
pub(crate) fn replacement(node: Node, text: &str) -> Option<&'static str> {
    let has_child = |index, kind| node.child(index).is_some_and(|child| child.kind() == kind);
    Some(match node.kind() {
        "print_statement" => "write print(...) with parentheses",
        "exec_statement" => "write exec(...) with parentheses",
        "<>" => "write != for <>",
        "except_clause" if has_child(2, ",") && !lists_bare_classes(node, text) => {
            "write `except Error as name`"
        }
        "raise_statement" if has_child(1, "expression_list") => "write `raise Error(message)`",
        "integer" if syntax::text_of(node, text).ends_with(['L', 'l']) => "write numbers without L",
        _ => return None,
    })
}

/// Whether a clause is Python 3.14's `except A, B:`, which lists classes without brackets. Python
/// 2's `except A, error:` looks alike, but its last name is a variable.
pub(crate) fn lists_bare_classes(clause: Node, text: &str) -> bool {
    let parts = syntax::children(clause);
    let listed: Vec<_> =
        parts.iter().filter(|part| !["block", "comment"].contains(&part.kind())).collect();
    let is_class = |part: &&Node| match part.kind() {
        "identifier" => syntax::text_of(**part, text).starts_with(char::is_uppercase),
        kind => kind == "attribute",
    };
    listed.len() > 1 && listed.iter().all(is_class)
}

fn with_advice(advice: &str) -> String {
    format!("{PYTHON_2}: {advice}")
}
