//! The file that a student starts from.

use std::collections::BTreeSet;

use harness_base::value::{Api, Type};

use crate::native::nodes::{self, Shape};
use crate::native::{identifier, task_comments, types_in};
use crate::starter::Starters;

pub static STARTERS: Starters = Starters {
    file_stem: str::to_owned,
    fit_to_file: |starter, _| starter.to_owned(),
    write: starter,
    first_argument: "argv[1], in int main(int argc, char *argv[])",
};

const PROGRAM: &str = "#include <iostream>

int main() {
    // Write your solution here.
    return 0;
}
";

pub fn starter(api: Option<&Api>) -> String {
    let Some(api) = api else { return PROGRAM.to_owned() };
    let mut included = BTreeSet::from(["string", "vector"]);
    included.extend(types_in(api).flat_map(headers));
    for entry in &api.entries {
        included.extend(entry.prints.then_some("iostream"));
        included.extend(entry.raises.then_some("stdexcept"));
    }
    let includes: String = included.iter().map(|name| format!("#include <{name}>\n")).collect();
    let nodes: String = nodes::used_by(api).map(|shape| node(shape) + "\n").collect();
    let class = api.class().map_or("Solution".to_owned(), |class| identifier(&class.name));
    let stubs: Vec<_> = (0..api.entries.len()).map(|index| stub(api, index)).collect();
    let stubs = stubs.join("\n");
    format!("{includes}\nusing namespace std;\n\n{nodes}class {class} {{\npublic:\n{stubs}}};\n")
}

pub fn node(shape: &Shape) -> String {
    let Shape { name, links, .. } = shape;
    let each = |write: &dyn Fn(&str) -> String| links.iter().map(|l| write(l)).collect::<String>();
    let fields = each(&|link| format!("    {name} *{link};\n"));
    let params = each(&|link| format!(", {name} *{link} = nullptr"));
    let values = each(&|link| format!(", {link}({link})"));
    format!(
        "struct {name} {{\n    int val;\n{fields}    {name}(int val = 0{params})\n        \
         : val(val){values} {{}}\n}};\n"
    )
}

fn stub(api: &Api, index: usize) -> String {
    let signature = &api.entries[index];
    let mut code = task_comments(signature, "    ");
    code += &format!("    {} {{\n        // Write your solution here.\n", declaration(api, index));
    for param in &signature.params {
        code += &format!("        (void){};\n", identifier(&param.name));
    }
    let zero = match signature.returns {
        Type::Nothing => return code + "    }\n",
        Type::Int | Type::Long => "0",
        Type::Double => "0.0",
        Type::Bool => "false",
        Type::Char => "' '",
        Type::String => "\"\"",
        Type::List(_) | Type::Map(..) => "{}",
        Type::Optional(_) => "nullopt",
        Type::ListNode | Type::TreeNode => "nullptr",
    };
    code + &format!("        return {zero};\n    }}\n")
}

pub fn declaration(api: &Api, index: usize) -> String {
    let signature = &api.entries[index];
    let params: Vec<_> = (signature.params.iter().enumerate())
        .map(|(position, param)| {
            let is_changed = signature.modified() == Some(position)
                && !matches!(param.kind, Type::ListNode | Type::TreeNode);
            let is_large = matches!(param.kind, Type::List(_) | Type::Map(..));
            let reference = if is_changed || is_large { "&" } else { "" };
            format!("{}{reference} {}", spelling(&param.kind, ""), identifier(&param.name))
        })
        .collect();
    let head = format!("{}({})", identifier(&signature.name), params.join(", "));
    match api.is_class && index == 0 {
        true => head,
        false => format!("{} {head}", spelling(&signature.returns, "")),
    }
}

/// `std` goes before each name from the standard library.
pub fn spelling(kind: &Type, std: &str) -> String {
    match kind {
        Type::Nothing => "void".to_owned(),
        Type::Long => "long long".to_owned(),
        Type::Int | Type::Double | Type::Bool | Type::Char => kind.to_string(),
        Type::String => format!("{std}string"),
        Type::ListNode | Type::TreeNode => format!("{kind}*"),
        Type::List(item) => format!("{std}vector<{}>", spelling(item, std)),
        Type::Optional(item) => format!("{std}optional<{}>", spelling(item, std)),
        Type::Map(key, item) => {
            format!("{std}map<{}, {}>", spelling(key, std), spelling(item, std))
        }
    }
}

/// The standard headers that `spelling` needs.
pub fn headers(kind: &Type) -> Vec<&'static str> {
    match kind {
        Type::String => vec!["string"],
        Type::List(item) => [vec!["vector"], headers(item)].concat(),
        Type::Optional(item) => [vec!["optional"], headers(item)].concat(),
        Type::Map(key, item) => [vec!["map"], headers(key), headers(item)].concat(),
        Type::Nothing
        | Type::Int
        | Type::Long
        | Type::Double
        | Type::Bool
        | Type::Char
        | Type::ListNode
        | Type::TreeNode => Vec::new(),
    }
}
