//! Recognises Python 2, so that the student is told so.

use crate::language::{CompileError, syntax};
use crate::source::Sources;

/// What Python 2 had, as Python 3's error messages quote it, and what replaces it.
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

/// What to tell the student, if this run-time error comes of writing Python 2.
pub fn explain_error(message: &str) -> Option<String> {
    let (_, advice) = GONE.iter().find(|(sign, _)| message.contains(sign))?;
    Some(told(advice))
}

/// Rewords a syntax error that comes of writing Python 2. The interpreter's words stay in the output.
pub fn explain_rejection(error: CompileError, sources: &Sources) -> CompileError {
    for file in sources.all().filter(|file| error.summary.starts_with(&file.name)) {
        let Some(tree) = super::parse(&file.text) else { continue };
        for node in syntax::descendants(tree.root_node()) {
            let advice = match node.kind() {
                "print_statement" => "write print(...) with parentheses",
                "exec_statement" => "write exec(...) with parentheses",
                "<>" => "write != for <>",
                "except_clause" if node.child(2).is_some_and(|next| next.kind() == ",") => {
                    "write `except Error as name`"
                }
                "raise_statement"
                    if node.child(1).is_some_and(|n| n.kind() == "expression_list") =>
                {
                    "write `raise Error(message)`"
                }
                "integer" if syntax::text_of(node, &file.text).ends_with(['L', 'l']) => {
                    "write whole numbers without L"
                }
                _ => continue,
            };
            let place = format!("{}:{}:", file.name, node.start_position().row + 1);
            if error.summary.starts_with(&place) {
                return CompileError::new(format!("{place} {}", told(advice)), error.output);
            }
        }
    }
    error
}

fn told(advice: &str) -> String {
    format!("this is Python 2, and the harness runs Python 3: {advice}")
}
