//! What rules need to know of Python.

use crate::language::rules::{Constructs, Rules};

pub const RULES: Rules = Rules {
    constructs: Constructs {
        functions: &["function_definition", "lambda"],
        classes: &["class_definition"],
        imports: &["import_statement", "import_from_statement"],
        selves: &["self", "cls"],
        importer: Some("__import__"),
        demo_marks: &["__name__"],
        ..Constructs::USUAL
    },
    ..Rules::USUAL
};
