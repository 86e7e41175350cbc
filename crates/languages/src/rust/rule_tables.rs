//! What rules need to know of Rust.

use crate::rule_support::{Constructs, LibraryModule, RuleSupport};

/// Among a job's flags, it keeps rustc's warnings from being switched off.
pub const WARN: &str = "-Wwarnings";

pub const RULES: RuleSupport = RuleSupport {
    constructs: Constructs {
        loops: &["for", "while", "loop"],
        not_loops: &["impl_item", "higher_ranked_trait_bound", "for_lifetimes"],
        declarations: &["function_signature_item", "enum_variant"],
        joiners: &[".", "::"],
        selves: &["self", "Self", "crate", "super"],
        takes_object: |head| head.contains("self"),
        demo_marks: &["#[test]", "#[cfg(test)]"],
        supplied: &[SUPPLIED],
        ..Constructs::USUAL
    },
    // The exercise chooses the names, and its own code may be all that uses an item.
    warning_flags: &[WARN, "-Adead_code", "-Aunused_imports", "-Anon_snake_case"],
    ..RuleSupport::USUAL
};

/// What a function's file need not import.
const SUPPLIED: &[LibraryModule] = &[
    LibraryModule {
        spellings: &["std::collections", "collections"],
        names: "BTreeMap BTreeSet BinaryHeap HashMap HashSet LinkedList VecDeque",
    },
    LibraryModule { spellings: &["std::rc"], names: "Rc" },
    LibraryModule { spellings: &["std::cell"], names: "RefCell" },
];
