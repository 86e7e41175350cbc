//! The file that a student starts from.

use crate::language::native::identifier;
use crate::value::{Signature, Type};

const PROGRAM: &str = "#include <stdio.h>

int main(void) {
    // Write your solution here.
    return 0;
}
";

pub fn starter(signature: Option<&Signature>) -> String {
    let Some(signature) = signature else { return PROGRAM.to_owned() };
    let mut code = "#include <stdbool.h>\n#include <stdlib.h>\n\n".to_owned();
    code += match signature.returns.depth() {
        0 => "",
        1 => "// Return an array from malloc, and put its length in *returnSize.\n",
        _ => {
            "// Return an array from malloc, and put its length in *returnSize.\n\
             // Point *returnColumnSizes at an array that holds the length of each row.\n"
        }
    };
    code += &format!("{} {{\n    // Write your solution here.\n", declaration(signature));
    for (_, name) in inputs(signature) {
        code += &format!("    (void){name};\n");
    }
    for (level, (_, name)) in outputs(signature).enumerate() {
        code += &format!("    *{name} = {};\n", if level == 0 { "0" } else { "NULL" });
    }
    let zero = match signature.returns {
        Type::Int | Type::Long => "0",
        Type::Double => "0.0",
        Type::Bool => "false",
        Type::Char => "' '",
        Type::String => "calloc(1, 1)",
        Type::List(_) => "NULL",
        _ => unreachable!("TRANSITION"),
    };
    code + &format!("    return {zero};\n}}\n")
}

pub fn declaration(signature: &Signature) -> String {
    let params: Vec<_> =
        inputs(signature).chain(outputs(signature)).map(|(kind, name)| kind + &name).collect();
    let params = if params.is_empty() { "void".to_owned() } else { params.join(", ") };
    format!("{}{}({params})", spelling(&signature.returns), identifier(&signature.name))
}

/// The type and name of each argument, followed by those of its lengths.
fn inputs(signature: &Signature) -> impl Iterator<Item = (String, String)> {
    signature.params.iter().flat_map(|param| {
        let name = &param.name;
        let lengths = (0..param.kind.depth()).map(move |level| {
            let name = match level {
                0 => format!("{name}Size"),
                1 => format!("{name}ColSize"),
                _ => format!("{name}Sizes{}", level + 1),
            };
            (format!("int {}", "*".repeat(level)), name)
        });
        std::iter::once((spelling(&param.kind), identifier(name))).chain(lengths)
    })
}

fn outputs(signature: &Signature) -> impl Iterator<Item = (String, String)> {
    (1..=signature.returns.depth()).map(|pointers| {
        let name = match pointers {
            1 => "returnSize".to_owned(),
            2 => "returnColumnSizes".to_owned(),
            _ => format!("returnSizes{pointers}"),
        };
        (format!("int {}", "*".repeat(pointers)), name)
    })
}

/// Ready for a name to follow.
fn spelling(kind: &Type) -> String {
    match kind {
        Type::Int => "int ".to_owned(),
        Type::Long => "long long ".to_owned(),
        Type::Double => "double ".to_owned(),
        Type::Bool => "bool ".to_owned(),
        Type::Char => "char ".to_owned(),
        Type::String => "char *".to_owned(),
        Type::List(item) => spelling(item) + "*",
        _ => unreachable!("TRANSITION"),
    }
}
