//! The file that a student starts from.

use harness_base::value::{Api, Signature, Type};

use super::{supplied, unit};
use crate::starter::Starters;

pub static STARTERS: Starters = Starters {
    file_stem: harness_base::text::capitalised,
    fit_to_file: named,
    write: starter,
    first_argument: "args[0]",
};

const PROGRAM: &str = "\
class Solution {
    public static void main(String[] args) {
        // Write your program here.
    }
}
";

const KEYWORDS: &str = "abstract assert boolean break byte case catch char class const continue \
    default do double else enum extends false final finally float for goto if implements import \
    instanceof int interface long native new null package private protected public return short \
    static strictfp super switch synchronized this throw throws transient true try void volatile while";

pub fn starter(api: Option<&Api>) -> String {
    let Some(api) = api else { return PROGRAM.to_owned() };
    let nodes = [(Type::ListNode, supplied::LIST_NODE), (Type::TreeNode, supplied::TREE_NODE)];
    let definitions: String = (nodes.iter().filter(|(node, _)| uses(api, node)))
        .map(|(_, source)| {
            let lines: String = source.lines().map(|line| format!("// {line}\n")).collect();
            format!("// This class is supplied:\n{lines}\n")
        })
        .collect();
    let class = api.class().map_or("Solution".to_owned(), |class| identifier(&class.name));
    let members: Vec<_> = (api.class().map(|class| member(&constructor(class), class)).into_iter())
        .chain(api.functions().map(|(_, function)| member(&declaration(function), function)))
        .collect();
    format!("import java.util.*;\n\n{definitions}class {class} {{\n{}}}\n", members.join("\n"))
}

/// A starter with its class named like the file, since `java NAME` looks for the class of that name.
pub fn named(starter: &str, file_name: &str) -> String {
    let name = unit::compiled_name(file_name);
    starter.replacen("class Solution {", &format!("class {} {{", name.trim_end_matches(".java")), 1)
}

pub fn constructor(class: &Signature) -> String {
    format!("public {}", head(class))
}

pub fn declaration(function: &Signature) -> String {
    format!("public {} {}", spell(&function.returns), head(function))
}

fn head(Signature { name, params, .. }: &Signature) -> String {
    let params: Vec<_> =
        params.iter().map(|p| format!("{} {}", spell(&p.kind), identifier(&p.name))).collect();
    format!("{}({})", identifier(name), params.join(", "))
}

fn uses(api: &Api, node: &Type) -> bool {
    api.entries.iter().any(|entry| {
        entry.returns.holds(node) || entry.params.iter().any(|param| param.kind.holds(node))
    })
}

fn member(declaration: &str, entry: &Signature) -> String {
    let mut lines = Vec::new();
    if let Some(param) = entry.modified().map(|index| &entry.params[index]) {
        let how = match spell(&param.kind).as_str() {
            array if array.ends_with("[]") => " To change its length, declare it as a List.",
            "String" => " For that, declare it as a StringBuilder.",
            _ => "",
        };
        lines.push(format!("// Change {} in place.{how}", identifier(&param.name)));
    }
    lines.extend(entry.prints.then(|| "// Print the answer with System.out.".to_owned()));
    lines.extend(entry.raises.then(|| "// To signal an error, throw an exception.".to_owned()));
    lines.push("// Write your solution here.".to_owned());
    lines.extend(zero(&entry.returns).map(|zero| format!("return {zero};")));
    let body: String = lines.iter().map(|line| format!("        {line}\n")).collect();
    format!("    {declaration} {{\n{body}    }}\n")
}

fn identifier(name: &str) -> String {
    let is_keyword = KEYWORDS.split_whitespace().any(|keyword| keyword == name);
    format!("{name}{}", if is_keyword { "_" } else { "" })
}

/// A list is an array, unless it holds maps: Java cannot make an array of a generic class.
fn spell(kind: &Type) -> String {
    match kind {
        Type::Nothing => "void".to_owned(),
        Type::Bool => "boolean".to_owned(),
        Type::Int | Type::Long | Type::Double | Type::Char => kind.to_string(),
        Type::List(item) if !spell(item).contains('<') => spell(item) + "[]",
        Type::Optional(content) if matches!(**content, Type::List(_)) => spell(content),
        Type::List(_)
        | Type::Optional(_)
        | Type::Map(..)
        | Type::String
        | Type::ListNode
        | Type::TreeNode => boxed(kind),
    }
}

/// As a type argument.
fn boxed(kind: &Type) -> String {
    match kind {
        Type::Nothing => "Void",
        Type::Int => "Integer",
        Type::Long => "Long",
        Type::Double => "Double",
        Type::Bool => "Boolean",
        Type::Char => "Character",
        Type::String => "String",
        Type::ListNode => "ListNode",
        Type::TreeNode => "TreeNode",
        Type::Optional(content) => return boxed(content),
        Type::List(item) => return format!("List<{}>", boxed(item)),
        Type::Map(key, item) => return format!("Map<{}, {}>", boxed(key), boxed(item)),
    }
    .to_owned()
}

fn zero(kind: &Type) -> Option<String> {
    let zero = match kind {
        Type::Nothing => return None,
        Type::List(_) if spell(kind).ends_with("[]") => {
            return Some(format!("new {}", spell(kind).replacen("[]", "[0]", 1)));
        }
        Type::List(_) => "new ArrayList<>()",
        Type::Map(..) => "new HashMap<>()",
        Type::Optional(_) | Type::ListNode | Type::TreeNode => "null",
        Type::Bool => "false",
        Type::String => "\"\"",
        Type::Char => "' '",
        Type::Int | Type::Long | Type::Double => "0",
    };
    Some(zero.to_owned())
}
