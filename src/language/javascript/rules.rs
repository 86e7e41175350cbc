//! What rules need to know of JavaScript.

use crate::language::rules::{Constructs, Rules};

pub const RULES: Rules = Rules {
    constructs: Constructs {
        functions: &[
            "function_declaration",
            "function_expression",
            "generator_function_declaration",
            "generator_function",
            "arrow_function",
            "method_definition",
        ],
        classes: &["class_declaration", "class"],
        imports: &["import_statement"],
        joiners: &[".", "?."],
        importer: Some("require"),
        demo_marks: &["require.main", "import.meta"],
        ..Constructs::USUAL
    },
    ..Rules::USUAL
};
