//! Rules on how a solution is written, which are checked in addition to its answers.

use std::fmt;

use harness_languages::Language;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::CommandLine;
use super::TestGoal;

#[derive(Clone, Debug, PartialEq)]
pub enum Rule {
    /// Names that may be neither called nor imported.
    Forbid(Vec<String>),
    Require(Requirement),
    /// A goal for the tests that the student hands in. `[student_tests]` makes these.
    Tests(TestGoal),
    /// A command that must exit with status 0, such as a style checker.
    Command {
        command: CommandLine,
        seconds: Option<f64>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Requirement {
    Recursion,
    NoLoops,
    NoDivision,
    InPlace,
    NoWarnings,
    NoMemoryErrors,
    NoLeaks,
}

impl Rule {
    /// Returns the reason why the rule cannot be judged in this language, or `None` if it can.
    pub fn obstacle(&self, language: &Language) -> Option<String> {
        let Rule::Require(requirement) = self else { return None };
        let lacks = match requirement {
            Requirement::Recursion
            | Requirement::NoLoops
            | Requirement::NoDivision
            | Requirement::InPlace => None,
            Requirement::NoWarnings => {
                language.rules.warning_flags.is_empty().then_some("compiler warnings")
            }
            Requirement::NoMemoryErrors | Requirement::NoLeaks => {
                language.rules.memory.is_none().then_some("memory checks")
            }
        };
        Some(format!("{} has no {}, which a rule needs", language.name, lacks?))
    }
}

/// States the rule for a student, in Markdown.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Rule::Forbid(names) => {
                return write!(
                    f,
                    "Do not call or import `{}`, unless you wrote it.",
                    names.join("`, `")
                );
            }
            Rule::Tests(goal) => return goal.fmt(f),
            Rule::Command { command, .. } => {
                return write!(f, "{} must find nothing wrong.", command.quoted());
            }
            Rule::Require(Requirement::Recursion) => "Use recursion.",
            Rule::Require(Requirement::NoLoops) => "Use no loop.",
            Rule::Require(Requirement::NoDivision) => "Use no division.",
            Rule::Require(Requirement::InPlace) => "Work in place: make no other list or array.",
            Rule::Require(Requirement::NoWarnings) => "The compiler must give no warning.",
            Rule::Require(Requirement::NoMemoryErrors) => {
                "Use no memory that is outside an array, or has been freed."
            }
            Rule::Require(Requirement::NoLeaks) => "Free all the memory that you allocate.",
        })
    }
}
