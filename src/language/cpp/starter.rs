//! The file that a student starts from.

use crate::language::native::identifier;
use crate::value::{Signature, Type};

const PROGRAM: &str = "#include <iostream>

int main() {
    // Write your solution here.
    return 0;
}
";

pub fn starter(signature: Option<&Signature>) -> String {
    let Some(signature) = signature else { return PROGRAM.to_owned() };
    let unused: String = signature
        .params
        .iter()
        .map(|param| format!("        (void){};\n", identifier(&param.name)))
        .collect();
    let zero = match signature.returns {
        Type::Int | Type::Long => "0",
        Type::Double => "0.0",
        Type::Bool => "false",
        Type::Char => "' '",
        Type::String => "\"\"",
        Type::List(_) => "{}",
        _ => unreachable!("TRANSITION"),
    };
    format!(
        "#include <string>
#include <vector>

using namespace std;

class Solution {{
public:
    {} {{
        // Write your solution here.
{unused}        return {zero};
    }}
}};
",
        declaration(signature)
    )
}

pub fn declaration(signature: &Signature) -> String {
    let params: Vec<_> = (signature.params.iter())
        .map(|param| {
            let reference = if param.kind.depth() > 0 { "&" } else { "" };
            format!("{}{reference} {}", spelling(&param.kind, ""), identifier(&param.name))
        })
        .collect();
    format!(
        "{} {}({})",
        spelling(&signature.returns, ""),
        identifier(&signature.name),
        params.join(", ")
    )
}

/// `std` goes before each name from the standard library.
pub fn spelling(kind: &Type, std: &str) -> String {
    match kind {
        Type::Long => "long long".to_owned(),
        Type::String => format!("{std}string"),
        Type::List(item) => format!("{std}vector<{}>", spelling(item, std)),
        Type::Int | Type::Double | Type::Bool | Type::Char => kind.to_string(),
        _ => unreachable!("TRANSITION"),
    }
}
