//! The parts of the JavaScript starter file that are computed in Rust. `starter.jinja` lays them
//! out.

use harness_base::value::{Api, Type};

use super::function;
use super::types::TYPES;
use crate::nodes::Shape;
use crate::starter::{Starters, Stub, avoid_keywords};

pub(crate) static STARTERS: Starters = Starters {
    template: include_str!("starter.jinja"),
    stub,
    define_node,
    shares_classes: false,
    class_name: identifier,
    identifier,
    how_to_print: "console.log",
    how_to_raise: "throw an Error",
    file_stem: str::to_owned,
    fit_to_file: |starter, _| starter.to_owned(),
    first_argument: "process.argv[2]",
};

const KEYWORDS: &str = "await break case catch class const continue debugger default delete do \
    else enum export extends false finally for function if import in instanceof new null return \
    super switch this throw true try typeof var void while with yield";

fn stub(api: &Api, index: usize) -> Stub {
    let entry = &api.entries[index];
    let name = match (api.is_class, index) {
        (true, 0) => "constructor".to_owned(),
        (true, _) => entry.name.clone(),
        (false, _) => format!("function {}", identifier(&entry.name)),
    };
    let (mut params, mut notes) = (Vec::new(), Vec::new());
    for param in &entry.params {
        let mut kind = TYPES.write(&param.kind);
        if function::needs_bigint(api) {
            kind = kind.replace(&TYPES.write(&Type::Long), "bigint");
        }
        let name = identifier(&param.name);
        notes.push(format!("@param {{{kind}}} {name}"));
        params.push(name);
    }
    if entry.returns != Type::Nothing {
        notes.push(format!("@returns {{{}}}", TYPES.write(&entry.returns)));
    }
    Stub {
        head: format!("{name}({})", params.join(", ")),
        notes,
        result: TYPES.zero(&entry.returns),
        ..Stub::default()
    }
}

fn define_node(shape: &Shape) -> String {
    let name = shape.name;
    let params = shape.for_each_link(|link| format!(", {link} = null"));
    let fields = shape.for_each_link(|link| format!("  this.{link} = {link};\n"));
    format!("function {name}(val = 0{params}) {{\n  this.val = val;\n{fields}}}\n")
}

fn identifier(name: &str) -> String {
    avoid_keywords(name, KEYWORDS)
}
