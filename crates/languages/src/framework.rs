//! The frameworks that a course's own tests may be written for. Each has an adapter in its
//! language's folder.

use std::time::Duration;

use crate::Language;
use crate::system::by_system;
use anyhow::anyhow;
use harness_base::path::SlashPath;
use harness_base::platform::{SYSTEM, System};
use harness_base::source::SourceFile;
use regex::bytes::{Regex, RegexBuilder};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Framework {
    Pytest,
    Unittest,
    Doctest,
    JUnit4,
    JUnit5,
    Catch2,
    GoogleTest,
}

/// Describes a job whose main file holds tests, which a framework runs.
#[derive(Debug)]
pub struct Tests {
    pub framework: Framework,
    pub runs_disabled: bool,
    /// This is the test file's path in the working folder.
    pub path: String,
    /// The course's files that are the test framework's own sources (see `Framework::claims`). They
    /// are not in `Job::sources`.
    pub claimed: Vec<SourceFile>,
    /// The names of the files in `Job::sources` that come from the course, and so are the same for
    /// every student.
    pub course_files: Vec<String>,
    /// The names of the files in `Job::sources` that the tests may call, but not read.
    pub unreadable: Vec<String>,
}

/// The assertion libraries that JUnit tests may import, such as `org.assertj`. Each pair is the
/// name after `org.` and the Debian package that installs the library.
pub(crate) const JAVA_EXTRAS: [(&str, &str); 2] =
    [("assertj", "libassertj-core-java"), ("hamcrest", "libhamcrest-java")];

/// pytest reads its settings from files with these names. The adapter is built with the same list.
pub(crate) const PYTEST_SETTINGS: [&str; 7] = [
    "pytest.ini",
    ".pytest.ini",
    "pytest.toml",
    ".pytest.toml",
    "pyproject.toml",
    "tox.ini",
    "setup.cfg",
];

pub struct About {
    pub name: &'static str,
    /// This is a `Language::id`.
    pub language: &'static str,
    /// These packages install the framework on Debian and Ubuntu.
    packages: &'static str,
    /// Advice on getting the framework without `apt`, such as "list its jars in `support`". It
    /// ends the error message for a missing framework.
    otherwise: &'static str,
    /// A test gets this much CPU time beyond its limit, for the framework to start.
    pub start_up: Duration,
    /// A regex that matches a file which uses the framework. If a file matches pytest's regex,
    /// `suits_unittest` may still choose unittest.
    sign: &'static str,
}

impl Framework {
    /// A file is tried against the frameworks' patterns in this order. doctest is used only where a
    /// spec names it.
    const ALL: [Self; 6] =
        [Self::Pytest, Self::Unittest, Self::JUnit5, Self::JUnit4, Self::Catch2, Self::GoogleTest];

    pub fn about(self) -> About {
        let about = |name, language, packages, otherwise, start_up, sign| {
            let start_up = Duration::from_millis(start_up);
            About { name, language, packages, otherwise, start_up, sign }
        };
        let jars = "list its jars in `support`";
        match self {
            Self::Pytest => about(
                "pytest",
                "python",
                "python3-pytest",
                by_system(
                    "run `python3 -m pip install pytest`",
                    "run `python3 -m pip install pytest`",
                    "run `py -m pip install pytest`",
                ),
                1500,
                r"(?m)^\s*(import|from) pytest\b|^(async )?def test|^class Test\w*(\((object)?\))?:",
            ),
            Self::Unittest => about(
                "unittest",
                "python",
                "python3",
                "install another complete Python",
                300,
                r"(?m)^\s*(import|from) .*\bunittest\b|^class \w+\(.*TestCase\b",
            ),
            Self::Doctest => {
                about("doctest", "python", "python3", "install another complete Python", 300, ">>>")
            }
            Self::JUnit4 => about(
                "JUnit 4",
                "java",
                "junit4",
                jars,
                1000,
                r"\borg\.junit\b|\bjunit\.framework\b",
            ),
            Self::JUnit5 => {
                about("JUnit 5", "java", "junit5", jars, 3000, r"\borg\.junit\.jupiter\b")
            }
            Self::Catch2 => about(
                "Catch2",
                "cpp",
                "catch2",
                "list catch.hpp, or the two catch_amalgamated files, in `support`",
                0,
                r"#\s*include.*\bcatch\w*\.hpp",
            ),
            Self::GoogleTest => about(
                "GoogleTest",
                "cpp",
                "libgtest-dev libgmock-dev",
                "list its googletest folder in `support`",
                0,
                r"#\s*include.*\b(gtest|gmock)\.h",
            ),
        }
    }

    pub fn language(self) -> &'static Language {
        Language::by_id(self.about().language).expect("each framework names a known language")
    }

    /// Lists the frameworks that `used_by` can find in a file of this language.
    pub fn recognised_in(language: &Language) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|framework| framework.about().language == language.id)
    }

    pub fn used_by(text: &str, language: &str) -> Option<Self> {
        let found = Self::ALL.into_iter().find(|framework| {
            let about = framework.about();
            about.language == language && has(text, about.sign)
        });
        match found {
            Some(Self::Pytest) if suits_unittest(text) => Some(Self::Unittest),
            found => found,
        }
    }

    /// Tells whether a course may supply the framework's own source files, such as catch.hpp. Those
    /// files are compiled once, separately from the submissions.
    pub fn is_compiled_apart(self) -> bool {
        matches!(self, Self::Catch2 | Self::GoogleTest)
    }

    /// Returns a source file's text as it must be saved in the working folder.
    pub fn as_saved(self, text: &str) -> String {
        let is_python = self.about().language == "python";
        // The text has been converted to UTF-8, so remove any `# coding:` line that names another
        // encoding.
        if is_python && !text.is_ascii() {
            super::python::without_coding(text)
        } else {
            text.into()
        }
    }

    /// Returns the stack size, in MiB, that the tests would have if run by hand on Linux.
    pub fn stack_mib(self) -> u64 {
        if matches!(self, Self::JUnit4 | Self::JUnit5) { 1 } else { 8 }
    }

    /// Tells whether the framework reads its settings from a file of this name.
    pub fn is_settings(self, name: &str) -> bool {
        let names: &[&str] = match self {
            Self::Pytest => &PYTEST_SETTINGS,
            Self::JUnit5 => &["junit-platform.properties"],
            Self::Unittest | Self::Doctest | Self::JUnit4 | Self::Catch2 | Self::GoogleTest => &[],
        };
        names.contains(&SlashPath::new(name).file_name())
    }

    /// Tells whether a file of this name is part of the framework or sets it up. A student's file
    /// of such a name is ignored.
    pub fn claims(self, name: &str) -> bool {
        let file = SlashPath::new(name).file_name();
        match self {
            Self::Pytest => file == "conftest.py",
            Self::Unittest | Self::Doctest | Self::JUnit4 | Self::JUnit5 => false,
            Self::Catch2 => file == "catch.hpp" || file.starts_with("catch_amalgamated."),
            Self::GoogleTest => {
                let mut folders = SlashPath::new(name).folder().parts();
                let is_own = |part: &str| {
                    ["gtest", "gmock", "googletest", "googlemock"]
                        .iter()
                        .any(|own| part.starts_with(own))
                };
                folders.any(is_own) || ["gtest.h", "gtest-all.cc", "gtest_main.cc"].contains(&file)
            }
        }
    }

    /// Lists the Debian packages needed to run the test file whose source is `text`. `supplied`
    /// names the course's files, and a library that is among them needs no package.
    pub fn packages_for(self, text: &str, supplied: &[&String]) -> Vec<&'static str> {
        let has = |start: &str| {
            supplied.iter().any(|name| SlashPath::new(name).file_name().starts_with(start))
        };
        let is_supplied = match self {
            Self::Pytest => has("pytest-"),
            Self::Unittest | Self::Doctest => true,
            Self::JUnit4 => has("junit-4") && has("hamcrest"),
            Self::JUnit5 => {
                has("junit-platform-console-standalone") || has("junit-platform-launcher")
            }
            Self::Catch2 | Self::GoogleTest => supplied.iter().any(|name| self.claims(name)),
        };
        let mut packages = Vec::new();
        if !is_supplied {
            packages.extend(self.about().packages.split(' '));
        }
        for (name, package) in JAVA_EXTRAS {
            if text.contains(&format!("org.{name}")) && !has(name) {
                packages.push(package);
            }
        }
        packages
    }

    pub fn missing(self) -> anyhow::Error {
        let About { name, packages, otherwise, .. } = self.about();
        not_installed(name, packages, otherwise)
    }
}

/// Says how to get a library that the tests need. `packages` are Debian's, and `otherwise` is the
/// way that works on every system.
pub(crate) fn not_installed(name: &str, packages: &str, otherwise: &str) -> anyhow::Error {
    if SYSTEM != System::Linux {
        return anyhow!("the tests need {name}, which is not installed; {otherwise}");
    }
    anyhow!(
        "the tests need {name}, which is not installed. On Debian or Ubuntu: `apt install {packages}`; or {otherwise}"
    )
}

/// Compiles a regex with Unicode support off, which is several times quicker. All the patterns here
/// are ASCII.
fn pattern(source: &str) -> Regex {
    RegexBuilder::new(source).unicode(false).build().expect("the pattern is constant")
}

fn has(text: &str, source: &str) -> bool {
    pattern(source).is_match(text.as_bytes())
}

/// Tells whether a file that looks like a pytest file can run under unittest with no test lost.
/// That is so if each plain class named `Test...` is only a mixin, and each function named
/// `test...` is only a helper with parameters.
fn suits_unittest(text: &str) -> bool {
    let needs_pytest = r"(?m)^\s*(import|from) pytest\b|^(async )?def test\w*\(\s*\)";
    if has(text, needs_pytest) || !has(text, r"(?m)^class \w+\(.*TestCase\b") {
        return false;
    }
    let plain_classes = pattern(r"(?m)^class (Test\w*)(\((object)?\))?:");
    let mut names = (plain_classes.captures_iter(text.as_bytes()))
        .map(|found| String::from_utf8_lossy(&found[1]).into_owned());
    let functions = pattern(r"(?m)^(?:async )?def (test\w*)");
    let mut helpers = (functions.captures_iter(text.as_bytes()))
        .map(|found| String::from_utf8_lossy(&found[1]).into_owned());
    names.all(|name| has(text, &format!(r"(?m)^class \w+\(.*\b{name}\b")))
        && helpers.all(|name| text.matches(&name).count() > 1)
}
