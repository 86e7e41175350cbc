//! What rules need to know of Go.

use crate::rule_support::{Constructs, RuleSupport};

pub const RULES: RuleSupport = RuleSupport {
    constructs: Constructs {
        declarations: &["method_elem"],
        selves: &[],
        is_test: |head| head.contains("*testing."),
        ..Constructs::USUAL
    },
    ..RuleSupport::USUAL
};
