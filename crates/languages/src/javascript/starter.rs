//! The file that a student starts from.

use harness_base::value::{Api, Signature, Type};

use super::function;
use crate::script::api;
use crate::starter::Starters;

pub static STARTERS: Starters = Starters {
    file_stem: str::to_owned,
    fit_to_file: |starter, _| starter.to_owned(),
    write: starter,
    first_argument: "process.argv[2]",
};

const PROGRAM: &str = "function main() {
  // Write your program here.
}

main();
";

const EITHER_NUMBER: &str = "(number|bigint)";

const KEYWORDS: &str = "await break case catch class const continue debugger default delete do \
    else enum export extends false finally for function if import in instanceof new null return \
    super switch this throw true try typeof var void while with yield";

const LIST_NODE: &str = "// ListNode is supplied:
// function ListNode(val = 0, next = null) {
//   this.val = val;
//   this.next = next;
// }
";

const TREE_NODE: &str = "// TreeNode is supplied:
// function TreeNode(val = 0, left = null, right = null) {
//   this.val = val;
//   this.left = left;
//   this.right = right;
// }
";

pub fn starter(api: Option<&Api>) -> String {
    let Some(api) = api else { return PROGRAM.to_owned() };
    let mut parts = Vec::new();
    for (kind, definition) in [(Type::ListNode, LIST_NODE), (Type::TreeNode, TREE_NODE)] {
        parts.extend(api::holds(api, &kind).then(|| definition.to_owned()));
    }
    let entries = api.functions().map(|(_, entry)| entry);
    match api.class() {
        None => {
            parts.extend(entries.map(|f| function(&format!("function {}", name(&f.name)), f, api)))
        }
        Some(class) => {
            let mut methods = vec![function("constructor", class, api)];
            methods.extend(entries.map(|method| function(&method.name, method, api)));
            parts.push(format!("class {} {{\n{}}}\n", name(&class.name), methods.join("\n")));
        }
    }
    parts.join("\n")
}

fn function(head: &str, signature: &Signature, api: &Api) -> String {
    let long = if function::needs_bigint(api) { "bigint" } else { EITHER_NUMBER };
    let names: Vec<_> = signature.params.iter().map(|param| name(&param.name)).collect();
    let mut lines = Vec::new();
    for (param, name) in signature.params.iter().zip(&names) {
        lines.push(format!(" * @param {{{}}} {name}", spelling(&param.kind, long)));
    }
    let zero = zero(&signature.returns);
    if zero.is_some() {
        lines.push(format!(" * @returns {{{}}}", spelling(&signature.returns, EITHER_NUMBER)));
    }
    if !lines.is_empty() {
        lines.insert(0, "/**".to_owned());
        lines.push(" */".to_owned());
    }
    lines.push(format!("{head}({}) {{", names.join(", ")));
    lines.extend(signature.modifies.iter().map(|p| format!("  // Change {} in place.", name(p))));
    lines.push("  // Write your solution here.".to_owned());
    lines.extend(zero.map(|zero| format!("  return {zero};")));
    lines.push("}".to_owned());
    let indent = if api.is_class { "  " } else { "" };
    lines.iter().map(|line| format!("{indent}{line}\n")).collect()
}

fn name(given: &str) -> String {
    let is_keyword = KEYWORDS.split(' ').any(|keyword| keyword == given);
    format!("{given}{}", if is_keyword { "_" } else { "" })
}

fn spelling(kind: &Type, long: &str) -> String {
    match kind {
        Type::Int | Type::Double => "number".to_owned(),
        Type::Long => long.to_owned(),
        Type::Bool => "boolean".to_owned(),
        Type::Char | Type::String => "string".to_owned(),
        Type::List(item) => spelling(item, long) + "[]",
        Type::Optional(item) => format!("({}|null)", spelling(item, long)),
        Type::Map(key, item) => format!("Map<{}, {}>", spelling(key, long), spelling(item, long)),
        Type::ListNode | Type::TreeNode => format!("({kind}|null)"),
        Type::Nothing => "void".to_owned(),
    }
}

fn zero(kind: &Type) -> Option<&'static str> {
    Some(match kind {
        Type::Int | Type::Long | Type::Double => "0",
        Type::Bool => "false",
        Type::Char => "\" \"",
        Type::String => "\"\"",
        Type::List(_) => "[]",
        Type::Map(..) => "new Map()",
        Type::Optional(_) | Type::ListNode | Type::TreeNode => "null",
        Type::Nothing => return None,
    })
}
