//! The file that a student starts from.

use crate::value::{Signature, Type};

const KEYWORDS: &str = "break case chan const continue default defer else fallthrough for func go \
    goto if import interface map package range return select struct switch type var nil false \
    true bool byte float64 int int64 string";

pub fn starter(signature: Option<&Signature>) -> String {
    let Some(signature) = signature else {
        return "package main\n\nfunc main() {\n\t// Write your program here.\n}\n".to_owned();
    };
    let params: Vec<_> = (signature.params.iter())
        .map(|param| {
            let escape = if KEYWORDS.split(' ').any(|word| word == param.name) { "_" } else { "" };
            format!("{}{escape} {}", param.name, type_name(&param.kind))
        })
        .collect();
    let zero = match signature.returns {
        Type::Int | Type::Long | Type::Double | Type::Char => "0",
        Type::Bool => "false",
        Type::String => "\"\"",
        Type::List(_) => "nil",
        _ => unreachable!("TRANSITION"),
    };
    let mut letters = signature.name.chars();
    let exported: String =
        letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect();
    format!(
        "package main\n\nfunc {exported}({}) {} {{\n\t// Write your solution here.\n\treturn {zero}\n}}\n",
        params.join(", "),
        type_name(&signature.returns)
    )
}

pub fn type_name(kind: &Type) -> String {
    match kind {
        Type::Int => "int".to_owned(),
        Type::Long => "int64".to_owned(),
        Type::Double => "float64".to_owned(),
        Type::Bool => "bool".to_owned(),
        Type::Char => "byte".to_owned(),
        Type::String => "string".to_owned(),
        Type::List(item) => format!("[]{}", type_name(item)),
        _ => unreachable!("TRANSITION"),
    }
}
