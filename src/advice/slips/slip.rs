//! The record that describes one slip.

use tree_sitter::Node;

use super::context::LintContext;
use crate::advice::evidence::Symptom;

pub const ANY_FAILURE: &[Symptom] = &[Symptom::WrongAnswer, Symptom::Crash, Symptom::Limit];
pub const WRONG: &[Symptom] = &[Symptom::WrongAnswer];
pub const WRONG_OR_CRASH: &[Symptom] = &[Symptom::WrongAnswer, Symptom::Crash];
pub const LIMIT: &[Symptom] = &[Symptom::Limit];

/// Looks at one node, and returns advice if the node has the slip.
type Check = fn(Node, &LintContext) -> Option<String>;

pub struct Slip {
    /// No two slips have the same id.
    pub id: &'static str,
    /// The slip is sought only after these results.
    pub symptoms: &'static [Symptom],
    pub check: Check,
    /// Code with this slip is wrong whatever the task is. Any other slip is only a guess.
    pub is_certain: bool,
}

impl Slip {
    pub const fn guess(id: &'static str, symptoms: &'static [Symptom], check: Check) -> Self {
        Self { id, symptoms, check, is_certain: false }
    }

    pub const fn certain(id: &'static str, symptoms: &'static [Symptom], check: Check) -> Self {
        Self { id, symptoms, check, is_certain: true }
    }
}
