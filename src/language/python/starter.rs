//! The file that a student starts from.

use crate::language::snake_case;
use crate::value::{Signature, Type};

const PROGRAM: &str = r#"def main() -> None:
    # Write your program here.
    pass


if __name__ == "__main__":
    main()
"#;

const KEYWORDS: &str = "and as assert async await break class continue def del elif else except \
    finally for from global if import in is lambda nonlocal not or pass raise return try while with yield";

pub fn starter(signature: Option<&Signature>) -> String {
    let Some(signature) = signature else { return PROGRAM.to_owned() };
    let params: Vec<_> = signature
        .params
        .iter()
        .map(|p| format!("{}: {}", name(&p.name), spelling(&p.kind)))
        .collect();
    let mut types = signature.params.iter().map(|param| &param.kind).chain([&signature.returns]);
    // Python 3.8 cannot evaluate `list[int]`.
    let head = if types.any(|kind| kind.depth() > 0) {
        "from __future__ import annotations\n\n\n"
    } else {
        ""
    };
    format!(
        "{head}def {}({}) -> {}:\n    # Write your solution here.\n    return {}\n",
        name(&signature.name),
        params.join(", "),
        spelling(&signature.returns),
        zero(&signature.returns)
    )
}

fn name(given: &str) -> String {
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
        _ => unreachable!("TRANSITION"),
    }
}

fn zero(kind: &Type) -> &'static str {
    match kind {
        Type::Int | Type::Long => "0",
        Type::Double => "0.0",
        Type::Bool => "False",
        Type::Char => "\" \"",
        Type::String => "\"\"",
        Type::List(_) => "[]",
        _ => unreachable!("TRANSITION"),
    }
}
