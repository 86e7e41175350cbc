//! What rules need to know of Go.

use crate::rules::{Constructs, Rules};

pub const RULES: Rules = Rules {
    constructs: Constructs {
        functions: &["function_declaration", "method_declaration", "func_literal"],
        classes: &["type_spec"],
        imports: &["import_spec"],
        declarations: &["method_elem"],
        selves: &[],
        is_test: |head| head.contains("*testing."),
        ..Constructs::USUAL
    },
    ..Rules::USUAL
};
