//! The words and library names of Rust that rules need.

use crate::rule_support::{Constructs, LibraryModule, RuleSupport};

/// A job with this flag keeps rustc's warnings, which are otherwise switched off.
pub(crate) const WARN: &str = "-Wwarnings";

pub(crate) const RULES: RuleSupport = RuleSupport {
    constructs: Constructs {
        loop_keywords: &["for", "while", "loop"],
        not_loops: &["impl_item", "higher_ranked_trait_bound", "for_lifetimes"],
        declarations: &["function_signature_item", "enum_variant"],
        name_separators: &[".", "::"],
        self_words: &["self", "Self", "crate", "super"],
        takes_object: |head| head.contains("self"),
        demo_marks: &["#[test]", "#[cfg(test)]"],
        supplied: &[SUPPLIED],
        ..Constructs::USUAL
    },
    // These warnings would be unfair: the exercise chooses the names, and only its code may use an
    // item.
    warning_flags: &[WARN, "-Adead_code", "-Aunused_imports", "-Anon_snake_case"],
    ..RuleSupport::USUAL
};

/// The modules that a function's file need not import.
const SUPPLIED: &[LibraryModule] = &[
    LibraryModule {
        spellings: &["std::collections", "collections"],
        names: "BTreeMap BTreeSet BinaryHeap HashMap HashSet LinkedList VecDeque",
    },
    LibraryModule { spellings: &["std::rc"], names: "Rc" },
    LibraryModule { spellings: &["std::cell"], names: "RefCell" },
];
