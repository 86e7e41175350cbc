//! The file that a student starts from.

use crate::language::snake_case;
use crate::value::{Signature, Type};

const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else \
    enum extern false final fn for gen if impl in let loop macro match mod move mut override priv \
    pub ref return self static struct super trait true try type typeof unsafe unsized use virtual \
    where while yield";

pub fn starter(signature: Option<&Signature>) -> String {
    let Some(signature) = signature else {
        return "fn main() {\n    // Write your program here.\n}\n".to_owned();
    };
    let params: Vec<_> = (signature.params.iter())
        .map(|param| format!("{}: {}", identifier(&param.name), type_name(&param.kind)))
        .collect();
    let zero = match signature.returns {
        Type::Int | Type::Long => "0",
        Type::Double => "0.0",
        Type::Bool => "false",
        Type::Char => "' '",
        Type::String => "String::new()",
        Type::List(_) => "Vec::new()",
        _ => unreachable!("TRANSITION"),
    };
    format!(
        "#[allow(unused_variables)]\npub fn {}({}) -> {} {{\n    // Write your solution here.\n    {zero}\n}}\n",
        identifier(&signature.name),
        params.join(", "),
        type_name(&signature.returns)
    )
}

fn identifier(name: &str) -> String {
    let name = snake_case(name);
    if KEYWORDS.split(' ').any(|keyword| keyword == name) { name + "_" } else { name }
}

pub fn type_name(kind: &Type) -> String {
    match kind {
        Type::Int => "i32".to_owned(),
        Type::Long => "i64".to_owned(),
        Type::Double => "f64".to_owned(),
        Type::Bool => "bool".to_owned(),
        Type::Char => "char".to_owned(),
        Type::String => "String".to_owned(),
        Type::List(item) => format!("Vec<{}>", type_name(item)),
        _ => unreachable!("TRANSITION"),
    }
}
