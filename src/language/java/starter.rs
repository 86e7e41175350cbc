//! The file that `setup` writes.

use crate::value::{Signature, Type};

const PROGRAM: &str = "\
class Main {
    public static void main(String[] args) {
        // Write your program here.
    }
}
";

const KEYWORDS: &str = "abstract assert boolean break byte case catch char class const continue \
    default do double else enum extends false final finally float for goto if implements import \
    instanceof int interface long native new null package private protected public return short \
    static strictfp super switch synchronized this throw throws transient true try void volatile while";

pub fn write(signature: Option<&Signature>) -> String {
    let Some(Signature { name, params, returns, .. }) = signature else {
        return PROGRAM.to_owned();
    };
    let params: Vec<_> =
        params.iter().map(|p| format!("{} {}", spell(&p.kind), identifier(&p.name))).collect();
    format!(
        "\
import java.util.*;

class Solution {{
    public {} {}({}) {{
        // Write your solution here.
        return {};
    }}
}}
",
        spell(returns),
        identifier(name),
        params.join(", "),
        zero(returns)
    )
}

fn identifier(name: &str) -> String {
    let is_keyword = KEYWORDS.split_whitespace().any(|keyword| keyword == name);
    format!("{name}{}", if is_keyword { "_" } else { "" })
}

fn spell(kind: &Type) -> String {
    match kind {
        Type::List(item) => spell(item) + "[]",
        _ => unreachable!("TRANSITION"),
        Type::Bool => "boolean".to_owned(),
        Type::String => "String".to_owned(),
        Type::Int | Type::Long | Type::Double | Type::Char => kind.to_string(),
    }
}

fn zero(kind: &Type) -> String {
    match kind {
        Type::List(_) => format!("new {}", spell(kind).replacen("[]", "[0]", 1)),
        _ => unreachable!("TRANSITION"),
        Type::Bool => "false".to_owned(),
        Type::String => "\"\"".to_owned(),
        Type::Char => "' '".to_owned(),
        Type::Int | Type::Long | Type::Double => "0".to_owned(),
    }
}
