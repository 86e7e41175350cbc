//! A file of a course's own unit tests, and the tests that are in it.

use harness_base::source::SourceFile;
use harness_languages::Framework;
use serde::{Deserialize, Serialize};

#[derive(Debug)]
pub struct TestFile {
    /// Under its bare name, or under its path if another file has that name.
    pub source: SourceFile,
    /// Where it is in the exercise's folder.
    pub path: String,
    pub framework: Framework,
    /// For each test that has no points of its own.
    pub points: Option<f64>,
    /// All of it is hidden. Otherwise single tests may be.
    pub hidden: bool,
    pub runs_disabled: bool,
    /// Each test gets a process of its own.
    pub is_isolated: bool,
    /// What the spec says of single tests. A later entry wins over an earlier one.
    pub settings: Vec<TestSetting>,
    /// None until it has been read from `answers.json`, or made with the course's own solution.
    pub listing: Option<Listing>,
}

#[derive(Debug)]
pub struct TestSetting {
    /// A test's name, in which `*` stands for any text.
    pub pattern: String,
    pub points: Option<f64>,
    pub hidden: Option<bool>,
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
    #[serde(default, skip_serializing_if = "Marks::is_empty")]
    pub marks: Marks,
}

/// What Gradescope's decorators or `@GradedTest` say of a test.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Marks {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub visibility: Option<Visibility>,
    /// What a student is told in place of the failure.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error_message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub leaderboard: Option<Column>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Visibility {
    Visible,
    Hidden,
    AfterDueDate,
    AfterPublished,
}

/// A column of Gradescope's leaderboard.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Column {
    pub name: String,
    /// `asc` or `desc`.
    pub order: String,
}

/// What a case runs in place of the student's main.
#[derive(Clone, Debug)]
pub struct Test {
    /// The name of a `TestFile::source`.
    pub file: String,
    pub framework: Framework,
    pub runs_disabled: bool,
    pub id: String,
    pub marks: Marks,
}

impl Listing {
    pub fn has_ids_of(&self, other: &Self) -> bool {
        self.tests.iter().map(|test| &test.id).eq(other.tests.iter().map(|test| &test.id))
    }
}

impl Marks {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl Visibility {
    /// A word that Gradescope does not know hides the test, since showing it cannot be undone.
    pub fn named(word: &str) -> Self {
        match word.to_lowercase().as_str() {
            "visible" => Self::Visible,
            "after_due_date" => Self::AfterDueDate,
            "after_published" => Self::AfterPublished,
            _ => Self::Hidden,
        }
    }
}

impl TestSetting {
    /// A test may be named with or without its class, and with or without its parameters.
    pub fn matches(&self, Listed { scope, name, variant, .. }: &Listed) -> bool {
        let bare = name.rsplit('.').next().unwrap_or(name);
        [bare.to_owned(), name.clone(), format!("{scope}.{name}")].iter().any(|name| {
            fits(&self.pattern, name) || fits(&self.pattern, &format!("{name}[{variant}]"))
        })
    }
}

/// Only `*` is special, since tests' names hold brackets and slashes.
fn fits(pattern: &str, name: &str) -> bool {
    let Some((first, rest)) = pattern.split_once('*') else { return pattern == name };
    let (middle, last) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inside = name.strip_prefix(first).and_then(|name| name.strip_suffix(last));
    let after = |text: &'_ str, part: &str| text.find(part).map(|at| at + part.len());
    inside.is_some_and(|inside| {
        let skip = |start: usize, part| Some(start + after(&inside[start..], part)?);
        middle.split('*').try_fold(0, skip).is_some()
    })
}

impl TestFile {
    pub fn test(&self, id: &str) -> Test {
        Test {
            file: self.source.name.clone(),
            framework: self.framework,
            runs_disabled: self.runs_disabled,
            id: id.to_owned(),
            marks: Marks::default(),
        }
    }

    /// What the last entry that matches the test and gives this value says.
    pub fn setting<T>(&self, test: &Listed, value: fn(&TestSetting) -> Option<T>) -> Option<T> {
        self.settings.iter().rev().filter(|setting| setting.matches(test)).find_map(value)
    }

    pub fn hides(&self, test: &Listed) -> bool {
        let Marks { visibility, error_message, .. } = &test.marks;
        let is_marked =
            visibility.is_some_and(|it| it != Visibility::Visible) || error_message.is_some();
        self.hidden || self.setting(test, |setting| setting.hidden).unwrap_or(is_marked)
    }

    /// Whether the file's text must reach no student.
    pub fn holds_hidden_test(&self) -> bool {
        match &self.listing {
            Some(listing) => listing.tests.iter().any(|test| self.hides(test)),
            None => self.may_hold_hidden_test(),
        }
    }

    /// As far as can be told without running the file.
    pub fn may_hold_hidden_test(&self) -> bool {
        self.hidden
            || self.settings.iter().any(|setting| setting.hidden == Some(true))
            || ["visibility", "hide_errors"].iter().any(|word| self.source.text.contains(word))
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

#[cfg(test)]
mod tests {
    use super::fits;

    #[test]
    fn a_star_stands_for_any_text_and_nothing_else_is_special() {
        for (pattern, name) in [("a*", "a"), ("*b*d", "abcd"), ("t[1]", "t[1]"), ("A/*", "A/b/c")] {
            assert!(fits(pattern, name), "{pattern} {name}");
        }
        for (pattern, name) in [("a*a", "a"), ("*c*b*", "abc"), ("t[1]", "t1"), ("a", "ab")] {
            assert!(!fits(pattern, name), "{pattern} {name}");
        }
    }
}
