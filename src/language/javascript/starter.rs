//! The file that a student starts from.

use super::entry;
use crate::value::{Signature, Type};

const PROGRAM: &str = "function main() {
  // Write your program here.
}

main();
";

const EITHER_NUMBER: &str = "(number|bigint)";

const KEYWORDS: &str = "await break case catch class const continue debugger default delete do \
    else enum export extends false finally for function if import in instanceof new null return \
    super switch this throw true try typeof var void while with yield";

pub fn starter(signature: Option<&Signature>) -> String {
    let Some(signature) = signature else { return PROGRAM.to_owned() };
    let long = if entry::needs_bigint(signature) { "bigint" } else { EITHER_NUMBER };
    let names: Vec<_> = signature.params.iter().map(|param| name(&param.name)).collect();
    let mut text = "/**\n".to_owned();
    for (param, name) in signature.params.iter().zip(&names) {
        text += &format!(" * @param {{{}}} {name}\n", spelling(&param.kind, long));
    }
    text += &format!(" * @returns {{{}}}\n */\n", spelling(&signature.returns, EITHER_NUMBER));
    text += &format!("function {}({}) {{\n", name(&signature.name), names.join(", "));
    text + &format!("  // Write your solution here.\n  return {};\n}}\n", zero(&signature.returns))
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
        _ => unreachable!("TRANSITION"),
    }
}

fn zero(kind: &Type) -> &'static str {
    match kind {
        Type::Int | Type::Long | Type::Double => "0",
        Type::Bool => "false",
        Type::Char => "\" \"",
        Type::String => "\"\"",
        Type::List(_) => "[]",
        _ => unreachable!("TRANSITION"),
    }
}
