//! A file of a course's own unit tests, and the tests that are in it.

use harness_base::source::SourceFile;
use harness_languages::{Framework, Language};
use serde::{Deserialize, Serialize};

#[derive(Debug)]
pub struct TestFile {
    /// The source, named by its file name, or by its path if another file has that name.
    pub source: SourceFile,
    /// The file's path in the exercise's folder.
    pub path: String,
    pub framework: Framework,
    /// The points of each test that has none of its own.
    pub points: Option<f64>,
    /// Whether the whole file is hidden. If it is not, single tests may still be.
    pub hidden: bool,
    pub runs_disabled: bool,
    /// Whether each test runs in a process of its own.
    pub is_isolated: bool,
    /// The spec's settings for single tests. A later entry overrides an earlier one.
    pub settings: Vec<TestSetting>,
    /// The file's tests. This is `None` until they are read from `answers.json`, or found by
    /// running the file with a reference.
    pub listing: Option<Listing>,
}

#[derive(Debug)]
pub struct TestSetting {
    /// A test's name, in which `*` stands for any text.
    pub pattern: String,
    pub points: Option<f64>,
    pub hidden: Option<bool>,
}

/// The tests that a test file holds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    pub tests: Vec<ListedTest>,
    /// The number of tests that the framework skipped. They are not in `tests`, and do not become
    /// cases.
    pub skipped: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ListedTest {
    /// The id by which the framework's adapter selects the test.
    pub id: String,
    /// The test's class, or an empty string if it has none.
    pub scope: String,
    pub name: String,
    /// The test's parameters, or an empty string if it has none.
    pub variant: String,
    #[serde(default, skip_serializing_if = "GradescopeMarks::is_empty")]
    pub marks: GradescopeMarks,
}

/// The settings that Gradescope's decorators or `@GradedTest` put on a test.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GradescopeMarks {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub visibility: Option<Visibility>,
    /// The message that a student sees in place of the real failure.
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
    /// The sort order, which is `asc` or `desc`.
    pub order: String,
}

/// A unit test that a case runs in place of the student's `main`.
#[derive(Clone, Debug)]
pub struct Test {
    /// The test's file, as `TestFile::source` names it.
    pub file: String,
    pub framework: Framework,
    pub runs_disabled: bool,
    pub id: String,
    pub marks: GradescopeMarks,
}

impl Listing {
    pub fn has_ids_of(&self, other: &Self) -> bool {
        self.tests.iter().map(|test| &test.id).eq(other.tests.iter().map(|test| &test.id))
    }
}

impl GradescopeMarks {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl Visibility {
    /// Reads a visibility. An unknown word hides the test, since showing a test cannot be undone.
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
    /// Whether the pattern matches a test. It may name the test with or without its class, and with
    /// or without its parameters.
    pub fn matches(&self, ListedTest { scope, name, variant, .. }: &ListedTest) -> bool {
        let bare = name.rsplit('.').next().unwrap_or(name);
        [bare.to_owned(), name.clone(), format!("{scope}.{name}")].iter().any(|name| {
            fits(&self.pattern, name) || fits(&self.pattern, &format!("{name}[{variant}]"))
        })
    }
}

/// Whether a pattern matches a name. Only `*` is special, since tests' names hold brackets and
/// slashes.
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
    /// The examples from the course's copy of `area.py` are called `area.examples.py`. doctest's
    /// adapter knows them by this ending.
    pub const EXAMPLES_ENDING: &str = ".examples.py";

    pub fn language(&self) -> &'static Language {
        self.framework.language()
    }

    /// Whether `source` holds only the examples of the file at `path`, without its code.
    pub fn is_only_examples(&self) -> bool {
        self.source.name.ends_with(Self::EXAMPLES_ENDING)
    }

    pub fn test(&self, id: &str) -> Test {
        Test {
            file: self.source.name.clone(),
            framework: self.framework,
            runs_disabled: self.runs_disabled,
            id: id.to_owned(),
            marks: GradescopeMarks::default(),
        }
    }

    /// Looks up one field, such as the points, in the spec's settings for this test. `value` reads
    /// the field. If several matching settings give it, the last wins.
    pub fn setting<T>(&self, test: &ListedTest, value: fn(&TestSetting) -> Option<T>) -> Option<T> {
        self.settings.iter().rev().filter(|setting| setting.matches(test)).find_map(value)
    }

    pub fn hides(&self, test: &ListedTest) -> bool {
        let GradescopeMarks { visibility, error_message, .. } = &test.marks;
        let is_marked =
            visibility.is_some_and(|it| it != Visibility::Visible) || error_message.is_some();
        self.hidden || self.setting(test, |setting| setting.hidden).unwrap_or(is_marked)
    }

    /// Whether the file holds a hidden test, in which case its text must never reach a student.
    pub fn holds_hidden_test(&self) -> bool {
        match &self.listing {
            Some(listing) => listing.tests.iter().any(|test| self.hides(test)),
            None => self.may_hold_hidden_test(),
        }
    }

    /// Whether the file may hold a hidden test, as far as can be told without running it.
    pub fn may_hold_hidden_test(&self) -> bool {
        self.hidden
            || self.settings.iter().any(|setting| setting.hidden == Some(true))
            || ["visibility", "hide_errors"].iter().any(|word| self.source.text.contains(word))
    }

    /// Returns the offset at which a test is defined in the file, found by searching for its name.
    /// This is needed because some frameworks do not list tests in the order of the source.
    pub fn position(&self, ListedTest { scope, name, .. }: &ListedTest) -> Option<usize> {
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
