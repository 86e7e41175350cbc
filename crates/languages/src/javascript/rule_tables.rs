//! What rules need to know of JavaScript.

use super::outline::SYNTAX;
use crate::rule_support::{Constructs, LibraryModule, RuleSupport};
use crate::script;

pub const RULES: RuleSupport = RuleSupport {
    constructs: Constructs {
        joiners: &[".", "?."],
        importer: Some("require"),
        demo_marks: &["require.main", "import.meta"],
        supplied: &[SUPPLIED],
        ..Constructs::USUAL
    },
    without_demo: |sources, api| script::without_demo(&SYNTAX, sources, api),
    ..RuleSupport::USUAL
};

/// What a function's file need not import.
const SUPPLIED: &[LibraryModule] = &[
    LibraryModule {
        spellings: &["@datastructures-js/queue", "@datastructures-js"],
        names: "Queue",
    },
    LibraryModule {
        spellings: &["@datastructures-js/priority-queue", "@datastructures-js"],
        names: "MaxPriorityQueue MinPriorityQueue PriorityQueue",
    },
];
