//! Recognises Python 2, so that the student is message_with so.

use harness_base::source::Sources;
use tree_sitter::Node;

use super::{newer, outline};
use crate::{SourceLine, syntax};

/// Every message about Python 2 starts with this.
const PYTHON_2: &str = "this is Python 2, and the harness runs Python 3";

/// Each row has something that Python 2 had, as Python 3's error messages quote it, and what
/// replaces it.
const GONE: [(&str, &str); 16] = [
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

/// Returns advice, if this run-time error comes from writing Python 2.
pub fn explain_error(message: &str) -> Option<String> {
    let (_, advice) = GONE.iter().find(|(sign, _)| message.contains(sign))?;
    Some(message_with(advice))
}

/// Returns advice, if the syntax error on this line comes from writing Python 2.
pub fn explain_syntax(place: &SourceLine, sources: &Sources) -> Option<String> {
    let text = &sources.all().find(|file| file.name == place.file)?.text;
    let parsed = outline::parse(text)?;
    let on_line = |node: &Node| node.start_position().row + 1 == place.line;
    let mut nodes = parsed.nodes().filter(on_line);
    nodes.find_map(|node| replacement(node, text)).map(message_with)
}

/// Says what to write in place of a node, if only Python 2 has it.
pub fn replacement(node: Node, text: &str) -> Option<&'static str> {
    let has_child = |index, kind| node.child(index).is_some_and(|child| child.kind() == kind);
    Some(match node.kind() {
        "print_statement" => "write print(...) with parentheses",
        "exec_statement" => "write exec(...) with parentheses",
        "<>" => "write != for <>",
        "except_clause" if has_child(2, ",") && !newer::lists_bare_classes(node, text) => {
            "write `except Error as name`"
        }
        "raise_statement" if has_child(1, "expression_list") => "write `raise Error(message)`",
        "integer" if syntax::text_of(node, text).ends_with(['L', 'l']) => "write numbers without L",
        _ => return None,
    })
}

fn message_with(advice: &str) -> String {
    format!("{PYTHON_2}: {advice}")
}
