//! What rules need to know of C and C++.

use super::{crash, leaks};
use crate::language::rules::{Constructs, MemoryChecks, Rules};

/// Where it traps a missing `return`, GCC does not warn of one.
pub const UNCHECKED_RETURNS: &str = "-fno-sanitize=return";

pub const C: Rules = Rules {
    constructs: Constructs {
        functions: &["function_definition", "preproc_function_def", "preproc_def"],
        imports: &["preproc_include"],
        declarations: &["function_declarator", "init_declarator"],
        joiners: &[".", "->"],
        selves: &[],
        ..Constructs::USUAL
    },
    // A function may be unused only since the student's own `main` was left out.
    warning_flags: &["-Wall", "-Wno-unused-function", "-Wno-error", UNCHECKED_RETURNS],
    memory: Some(MemoryChecks {
        flags: &[leaks::FLAG],
        error: crash::memory_error,
        leaks: leaks::read,
    }),
};

pub const CPP: Rules = Rules {
    constructs: Constructs {
        functions: &[
            "function_definition",
            "lambda_expression",
            "preproc_function_def",
            "preproc_def",
        ],
        classes: &["class_specifier", "struct_specifier"],
        modules: &["namespace_definition"],
        imports: &["preproc_include", "using_declaration"],
        declarations: &["function_declarator", "init_declarator", "field_initializer"],
        joiners: &[".", "->", "::"],
        open_namespace: Some("std"),
        has_overloads: true,
        ..Constructs::USUAL
    },
    ..C
};
