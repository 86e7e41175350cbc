//! A file of a course's own unit tests, and the tests that are in it.

use serde::{Deserialize, Serialize};

use crate::language::Framework;
use crate::source::SourceFile;

#[derive(Debug)]
pub struct TestFile {
    /// Under its bare name.
    pub source: SourceFile,
    /// Where it is in the exercise's folder.
    pub path: String,
    pub framework: Framework,
    /// For each test.
    pub points: f64,
    pub hidden: bool,
    pub runs_disabled: bool,
    /// None until it has been read from `answers.json`, or made with the course's own solution.
    pub listing: Option<Listing>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    pub tests: Vec<Listed>,
    /// How many more were skipped, and so are no cases.
    pub skipped: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listed {
    /// What the adapter knows it by.
    pub id: String,
    /// Its class, if it has one.
    pub scope: String,
    pub name: String,
    /// Its parameters, if it has any.
    pub variant: String,
}

/// What a case runs in place of the student's main.
#[derive(Clone, Debug)]
pub struct Test {
    /// The name of a `TestFile::source`.
    pub file: String,
    pub framework: Framework,
    pub runs_disabled: bool,
    pub id: String,
}

impl TestFile {
    pub fn test(&self, id: &str) -> Test {
        let Self { framework, runs_disabled, .. } = *self;
        Test { file: self.source.name.clone(), framework, runs_disabled, id: id.to_owned() }
    }

    /// Where a test is written, as far as its name tells. Some frameworks have an order of their own.
    pub fn position(&self, Listed { scope, name, .. }: &Listed) -> Option<usize> {
        let text = &self.source.text;
        let class = scope.rsplit('.').next().filter(|class| !class.is_empty());
        let start = class.and_then(|class| text.find(&format!("class {class}"))).unwrap_or(0);
        let found =
            ["def", "void"].iter().find_map(|word| text[start..].find(&format!("{word} {name}(")));
        found.map(|at| start + at)
    }
}
