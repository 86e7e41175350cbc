//! `[student_tests]`: the student hands in a file of tests, which is run on the course's reference
//! and on its known mistakes.

use std::fmt;

use harness_base::source::{SourceFile, Sources};
use harness_languages::{Framework, Language};
use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use super::{Case, Course, Rule, Solution, is_named};

/// A file of tests that the student hands in. It must pass on the reference, and earns a case for
/// each known mistake in `wrong/` on which it fails.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StudentTestsTable {
    /// The student's test file.
    #[schemars(with = "String")]
    pub file: Spanned<String>,
    /// The test framework. The default is the one that the student's file imports.
    pub framework: Option<Framework>,
    /// The points for each mistake that is caught. The default is 1.
    pub points: Option<f64>,
    /// Whether the mistakes are hidden cases, with numbers in place of their names.
    #[serde(default)]
    pub hidden: bool,
    /// The files or folders in `wrong/` that tests need not catch.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub leave_out: Vec<Spanned<String>>,
    /// Whether the tests are only run on the student's own code, for no points. `pack` sets this in
    /// a handout, which has neither the reference nor the mistakes.
    #[serde(default)]
    pub on_own_code: bool,
}

#[derive(Clone, Debug)]
pub struct StudentTests {
    /// The path of the student's test file.
    pub path: String,
    pub language: &'static Language,
    /// The framework, if the spec fixes one.
    pub framework: Option<Framework>,
    /// Whether the tests are all that the student hands in.
    pub is_alone: bool,
    pub on_own_code: bool,
    /// The paths at which the tests find the code under test. The main file is first.
    pub code_paths: Vec<String>,
    pub references: Vec<Solution>,
    pub mistakes: Vec<Solution>,
    /// The course's own answer: the tests that lie beside the reference.
    pub model: Option<SourceFile>,
}

/// What one case asks of the student's tests.
#[derive(Clone, Debug, PartialEq)]
pub enum TestGoal {
    PassOnReference,
    PassOnOwnCode,
    /// The tests must fail on the mistake at this index of `StudentTests::mistakes`.
    Catch(usize),
}

/// States the goal for a student.
impl fmt::Display for TestGoal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::PassOnReference => {
                "Your tests must pass on the course's right code. They must call it, not read it."
            }
            Self::PassOnOwnCode => {
                "Here your tests run on your own code. When they are graded, they must pass on the course's right code, and earn points for each faulty version on which they fail. They must call the code, not read it."
            }
            Self::Catch(_) => "One of your tests must fail on this faulty version.",
        })
    }
}

impl StudentTests {
    /// Removes the exercise's starter for the tests from `files`, and returns it. If there is none,
    /// one is made.
    pub(super) fn take_starter(&self, id: &str, files: &mut Vec<SourceFile>) -> SourceFile {
        let name = self.path.clone();
        if let Some(index) = files.iter().position(|file| is_named(&file.name, &name)) {
            return SourceFile { name, ..files.remove(index) };
        }
        let (comment, code) = (self.language.comment, self.code_paths.join(" and "));
        let text = format!(
            "{comment} Read: harness show {id}\n{comment} Test: harness test {id}\n\n{comment} Write here your tests of {code}, with {}.\n",
            self.framework_names()
        );
        SourceFile { name, text }
    }

    /// Lists the frameworks that a student may use.
    pub fn frameworks(&self) -> Vec<Framework> {
        match self.framework {
            Some(only) => vec![only],
            None => Framework::recognised_in(self.language).collect(),
        }
    }

    /// Names those frameworks, as in "pytest or unittest".
    pub fn framework_names(&self) -> String {
        let names: Vec<_> = self.frameworks().iter().map(|it| it.about().name).collect();
        names.join(" or ")
    }
}

impl Course {
    /// Whether a file has the name of the tests that a student hands in.
    pub fn is_student_tests(&self, name: &str) -> bool {
        self.student_tests.as_ref().is_some_and(|tests| is_named(name, &tests.path))
    }

    /// Returns the description of the student's tests, if they are all that is handed in.
    pub fn student_tests_alone(&self) -> Option<&StudentTests> {
        self.student_tests.as_ref().filter(|tests| tests.is_alone)
    }

    /// Returns a student's sources without their tests, which are no part of their program.
    pub fn without_student_tests(&self, sources: &Sources) -> Sources {
        let others = sources.others.iter().filter(|file| !self.is_student_tests(&file.name));
        Sources { main: sources.main.clone(), others: others.cloned().collect() }
    }
}

impl Case {
    /// Returns what the case asks of the student's tests, if it is about them.
    pub fn test_goal(&self) -> Option<&TestGoal> {
        match self.rule()? {
            Rule::Tests(goal) => Some(goal),
            _ => None,
        }
    }
}
