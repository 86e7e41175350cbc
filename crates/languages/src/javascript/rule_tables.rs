//! The words and library names of JavaScript that rules need.

use super::outline::SYNTAX;
use crate::rule_support::{Constructs, LibraryModule, RuleSupport};
use crate::script;

pub(crate) const RULES: RuleSupport = RuleSupport {
    constructs: Constructs {
        name_separators: &[".", "?."],
        import_function: Some("require"),
        demo_marks: &["require.main", "import.meta"],
        supplied: &[SUPPLIED],
        ..Constructs::USUAL
    },
    without_demo: |sources, api| script::without_demo(&SYNTAX, sources, api),
    ..RuleSupport::USUAL
};

/// The packages that a function's file need not import.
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
