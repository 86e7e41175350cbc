//! The file that a student starts from.

use harness_base::text::snake_case;
use harness_base::value::{Api, Signature, Type};

use crate::script::api;
use crate::starter::Starters;

pub static STARTERS: Starters = Starters {
    file_stem: str::to_owned,
    fit_to_file: |starter, _| starter.to_owned(),
    write: starter,
    first_argument: "sys.argv[1], after import sys",
};

const PROGRAM: &str = r#"def main() -> None:
    # Write your program here.
    pass


if __name__ == "__main__":
    main()
"#;

const KEYWORDS: &str = "and as assert async await break class continue def del elif else except \
    finally for from global if import in is lambda nonlocal not or pass raise return try while with yield";

const LIST_NODE: &str = "# ListNode is supplied:
# class ListNode:
#     def __init__(self, val=0, next=None):
#         self.val = val
#         self.next = next
";

const TREE_NODE: &str = "# TreeNode is supplied:
# class TreeNode:
#     def __init__(self, val=0, left=None, right=None):
#         self.val = val
#         self.left = left
#         self.right = right
";

pub fn starter(api: Option<&Api>) -> String {
    let Some(api) = api else { return PROGRAM.to_owned() };
    let mut parts = Vec::new();
    for (kind, definition) in [(Type::ListNode, LIST_NODE), (Type::TreeNode, TREE_NODE)] {
        parts.extend(api::holds(api, &kind).then(|| definition.to_owned()));
    }
    let functions = api.functions().map(|(_, entry)| function(&name(&entry.name), entry, api));
    match api.class() {
        None => parts.extend(functions),
        Some(class) => {
            let methods: Vec<_> =
                std::iter::once(function("__init__", class, api)).chain(functions).collect();
            parts.push(format!("class {}:\n{}", class.name, methods.join("\n")));
        }
    }
    let text = parts.join("\n\n");
    // Python 3.8 cannot evaluate `list[int]` or `int | None`.
    let head =
        if text.contains(['[', '|']) { "from __future__ import annotations\n\n\n" } else { "" };
    head.to_owned() + &text
}

fn function(called: &str, signature: &Signature, api: &Api) -> String {
    let params =
        signature.params.iter().map(|p| format!("{}: {}", name(&p.name), spelling(&p.kind)));
    let params: Vec<_> =
        api.is_class.then(|| "self".to_owned()).into_iter().chain(params).collect();
    let returns = &signature.returns;
    let mut lines = vec![format!("def {called}({}) -> {}:", params.join(", "), spelling(returns))];
    lines.extend(signature.modifies.iter().map(|p| format!("    # Change {} in place.", name(p))));
    lines.push("    # Write your solution here.".to_owned());
    lines.push(zero(returns).map_or("    pass".to_owned(), |zero| format!("    return {zero}")));
    let indent = if api.is_class { "    " } else { "" };
    lines.iter().map(|line| format!("{indent}{line}\n")).collect()
}

pub fn name(given: &str) -> String {
    let name = snake_case(given);
    if KEYWORDS.split(' ').any(|keyword| keyword == name) { name + "_" } else { name }
}

fn spelling(kind: &Type) -> String {
    match kind {
        Type::Int | Type::Long => "int".to_owned(),
        Type::Double => "float".to_owned(),
        Type::Bool => "bool".to_owned(),
        Type::Char | Type::String => "str".to_owned(),
        Type::List(item) => format!("list[{}]", spelling(item)),
        Type::Optional(item) => format!("{} | None", spelling(item)),
        Type::Map(key, item) => format!("dict[{}, {}]", spelling(key), spelling(item)),
        Type::ListNode | Type::TreeNode => format!("{kind} | None"),
        Type::Nothing => "None".to_owned(),
    }
}

fn zero(kind: &Type) -> Option<&'static str> {
    Some(match kind {
        Type::Int | Type::Long => "0",
        Type::Double => "0.0",
        Type::Bool => "False",
        Type::Char => "\" \"",
        Type::String => "\"\"",
        Type::List(_) => "[]",
        Type::Map(..) => "{}",
        Type::Optional(_) | Type::ListNode | Type::TreeNode => "None",
        Type::Nothing => return None,
    })
}
