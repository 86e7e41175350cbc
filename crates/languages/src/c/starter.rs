//! The file that a student starts from.

use harness_base::value::{Api, Signature, Type};

use super::names::{destructor, spelled};
use crate::native::nodes::{self, Shape};
use crate::native::{identifier, task_comments};
use crate::starter::Starters;

pub static STARTERS: Starters = Starters {
    file_stem: str::to_owned,
    fit_to_file: |starter, _| starter.to_owned(),
    write: starter,
    first_argument: "argv[1], in int main(int argc, char *argv[])",
};

const PROGRAM: &str = "#include <stdio.h>

int main(void) {
    // Write your solution here.
    return 0;
}
";

pub fn starter(api: Option<&Api>) -> String {
    let Some(api) = api else { return PROGRAM.to_owned() };
    let prints = api.entries.iter().any(|entry| entry.prints);
    let stdio = if prints { "#include <stdio.h>\n" } else { "" };
    let mut parts = vec![format!("#include <stdbool.h>\n{stdio}#include <stdlib.h>\n")];
    parts.extend(nodes::used_by(api).map(node));
    parts.extend(api.class().map(|class| {
        let name = identifier(&class.name);
        format!(
            "typedef struct {{\n    int unused; // Replace this with your fields.\n}} {name};\n"
        )
    }));
    parts.extend((0..api.entries.len()).map(|index| stub(api, index)));
    parts.extend(api.class().map(|class| {
        let (free, name) = (destructor(class).name, identifier(&class.name));
        format!("void {free}({name} *obj) {{\n    free(obj);\n}}\n")
    }));
    parts.join("\n")
}

pub fn node(shape: &Shape) -> String {
    let Shape { name, links, .. } = shape;
    let links: String = links.iter().map(|link| format!("    struct {name} *{link};\n")).collect();
    format!("struct {name} {{\n    int val;\n{links}}};\n")
}

fn stub(api: &Api, index: usize) -> String {
    let signature = &api.entries[index];
    let mut code = task_comments(signature, "");
    for param in signature.params.iter().filter(|param| param.kind.depth() == 2) {
        code +=
            &format!("// {0} has {0}Size rows, and row i has {0}ColSize[i] items.\n", param.name);
    }
    if signature.returns.depth() > 0 {
        code += "// Return an array from malloc, and put its length in *returnSize.\n";
    }
    if signature.returns.depth() > 1 {
        code += "// Point *returnColumnSizes at an array that holds the length of each row.\n";
    }
    code += &format!("{} {{\n", declaration(api, index));
    let made = api.class().filter(|_| index == 0);
    if let Some(class) = made {
        code += &format!("    {} *obj = calloc(1, sizeof *obj);\n", identifier(&class.name));
    }
    code += "    // Write your solution here.\n";
    for (at, (_, name)) in inputs(api, index).enumerate() {
        let why = if at == 0 {
            " // This only quiets a warning. Delete it once you use the value."
        } else {
            ""
        };
        code += &format!("    (void){name};{why}\n");
    }
    for (level, (_, name)) in outputs(signature).enumerate() {
        code += &format!("    *{name} = {};\n", if level == 0 { "0" } else { "NULL" });
    }
    let zero = match signature.returns {
        _ if made.is_some() => "obj",
        Type::Nothing => return code + "}\n",
        Type::Int | Type::Long => "0",
        Type::Double => "0.0",
        Type::Bool => "false",
        Type::Char => "' '",
        Type::String => "calloc(1, 1)",
        Type::List(_) | Type::Optional(_) | Type::Map(..) | Type::ListNode | Type::TreeNode => {
            "NULL"
        }
    };
    code + &format!("    return {zero};\n}}\n")
}

pub fn declaration(api: &Api, index: usize) -> String {
    let signature = spelled(api, index);
    let params: Vec<_> =
        inputs(api, index).chain(outputs(&signature)).map(|(kind, name)| kind + &name).collect();
    let params = if params.is_empty() { "void".to_owned() } else { params.join(", ") };
    let made = api.class().filter(|_| index == 0);
    let returns = made.map_or_else(|| spelling(&signature.returns), pointer_to);
    format!("{returns}{}({params})", identifier(&signature.name))
}

fn pointer_to(class: &Signature) -> String {
    format!("{} *", identifier(&class.name))
}

/// The type and name of a method's object and of each argument, followed by those of its lengths.
fn inputs(api: &Api, index: usize) -> impl Iterator<Item = (String, String)> {
    let object = api.class().filter(|_| index > 0).map(|class| (pointer_to(class), "obj".into()));
    let signature = &api.entries[index];
    object.into_iter().chain(signature.params.iter().flat_map(|param| {
        let (name, mut kind) = (&param.name, spelling(&param.kind));
        if signature.modifies.as_ref() == Some(name) && !kind.ends_with('*') {
            kind.push('*');
        }
        let lengths = (0..param.kind.depth()).map(move |level| {
            let name = match level {
                0 => format!("{name}Size"),
                1 => format!("{name}ColSize"),
                _ => format!("{name}Sizes{}", level + 1),
            };
            (format!("int {}", "*".repeat(level)), name)
        });
        std::iter::once((kind, identifier(name))).chain(lengths)
    }))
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
        Type::Nothing => "void ".to_owned(),
        Type::Long => "long long ".to_owned(),
        Type::Int | Type::Double | Type::Bool | Type::Char => format!("{kind} "),
        Type::String => "char *".to_owned(),
        Type::ListNode | Type::TreeNode => format!("struct {kind} *"),
        Type::List(item) => spelling(item) + "*",
        Type::Optional(item) => spelling(item),
        // `cannot_express` keeps these from C.
        Type::Map(..) => "void *".to_owned(),
    }
}
