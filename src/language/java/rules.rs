//! What rules need to know of Java.

use crate::language::rules::{Constructs, Rules};

pub const RULES: Rules = Rules {
    constructs: Constructs {
        functions: &["method_declaration", "constructor_declaration"],
        classes: &[
            "class_declaration",
            "interface_declaration",
            "enum_declaration",
            "record_declaration",
        ],
        imports: &["import_declaration"],
        declarations: &["annotation", "enum_constant"],
        joiners: &[".", "::"],
        has_overloads: true,
        ..Constructs::USUAL
    },
    // Those left out are about how the files are built and stored, not about the code in them.
    warning_flags: &["-Xlint:all,-auxiliaryclass,-options,-path,-processing,-serial"],
    memory: None,
};
