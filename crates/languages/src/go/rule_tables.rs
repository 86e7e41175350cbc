//! The words and names of Go that rules need.

use crate::rule_support::{Constructs, RuleSupport};

pub(crate) const RULES: RuleSupport = RuleSupport {
    constructs: Constructs {
        declarations: &["method_elem"],
        self_words: &[],
        is_test: |head| head.contains("*testing."),
        ..Constructs::USUAL
    },
    ..RuleSupport::USUAL
};
