//! The frameworks that a course's own tests may be written for. Each has an adapter in its
//! language's folder.

use std::time::Duration;

use anyhow::anyhow;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::source::{SourceFile, base_name};

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Framework {
    Pytest,
    Unittest,
    JUnit4,
    JUnit5,
    Catch2,
    GoogleTest,
}

/// Makes a job's main file one of tests, which a framework runs.
#[derive(Debug)]
pub struct Tests {
    pub framework: Framework,
    pub runs_disabled: bool,
    /// The course's files that the framework claims. They are not among the job's sources.
    pub claimed: Vec<SourceFile>,
    /// The names of the job's sources that are the course's, and so the same for every student.
    pub course_files: Vec<String>,
}

/// Libraries of assertions that JUnit tests may import from `org`, and their packages.
pub const JAVA_EXTRAS: [(&str, &str); 2] =
    [("assertj", "libassertj-core-java"), ("hamcrest", "libhamcrest-java")];

pub struct About {
    pub name: &'static str,
    /// A `Language::id`.
    pub language: &'static str,
    /// For Debian and Ubuntu.
    packages: &'static str,
    /// Another way to get it.
    otherwise: &'static str,
    /// CPU time that a test gets beyond its limit, for the framework to start.
    pub start_up: Duration,
    /// A pattern for what shows that a file uses it.
    sign: &'static str,
}

impl Framework {
    /// In the order in which their signs are looked for.
    const ALL: [Self; 6] =
        [Self::Pytest, Self::Unittest, Self::JUnit5, Self::JUnit4, Self::Catch2, Self::GoogleTest];

    pub fn about(self) -> About {
        let about = |name, language, packages, otherwise, start_up, sign| {
            let start_up = Duration::from_millis(start_up);
            About { name, language, packages, otherwise, start_up, sign }
        };
        let jars = "or list its jars in `support`";
        match self {
            Self::Pytest => about(
                "pytest",
                "python",
                "python3-pytest",
                "or `python3 -m pip install pytest`",
                1500,
                r"(?m)^\s*(import|from) pytest\b|^(async )?def test|^class Test\w*(\(\))?:",
            ),
            Self::Unittest => about(
                "unittest",
                "python",
                "python3",
                "or another complete Python",
                300,
                r"(?m)^\s*(import|from) .*\bunittest\b",
            ),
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
                "or list catch.hpp, or the two catch_amalgamated files, in `support`",
                0,
                r"#\s*include.*\bcatch\w*\.hpp",
            ),
            Self::GoogleTest => about(
                "GoogleTest",
                "cpp",
                "libgtest-dev libgmock-dev",
                "or list its googletest folder in `support`",
                0,
                r"#\s*include.*\b(gtest|gmock)\.h",
            ),
        }
    }

    pub fn used_by(text: &str, language: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|framework| {
            let about = framework.about();
            about.language == language
                && regex::Regex::new(about.sign).is_ok_and(|sign| sign.is_match(text))
        })
    }

    /// Whether a file of this name is part of the framework or sets it up. A student's never counts.
    pub fn claims(self, name: &str) -> bool {
        let file = base_name(name);
        match self {
            Self::Pytest => file == "conftest.py",
            Self::Unittest | Self::JUnit4 | Self::JUnit5 => false,
            Self::Catch2 => file == "catch.hpp" || file.starts_with("catch_amalgamated."),
            Self::GoogleTest => {
                let mut folders = name.split('/').rev().skip(1);
                let is_own = |part: &str| {
                    ["gtest", "gmock", "googletest", "googlemock"]
                        .iter()
                        .any(|own| part.starts_with(own))
                };
                folders.any(is_own) || ["gtest.h", "gtest-all.cc", "gtest_main.cc"].contains(&file)
            }
        }
    }

    /// The packages that a test file needs, given the names of the course's own files.
    pub fn packages_for(self, text: &str, supplied: &[&String]) -> Vec<&'static str> {
        let has = |start: &str| supplied.iter().any(|name| base_name(name).starts_with(start));
        let is_supplied = match self {
            Self::Pytest => has("pytest-"),
            Self::Unittest => true,
            Self::JUnit4 => has("junit-4") && has("hamcrest"),
            Self::JUnit5 => {
                has("junit-platform-console-standalone") || has("junit-platform-launcher")
            }
            Self::Catch2 | Self::GoogleTest => supplied.iter().any(|name| self.claims(name)),
        };
        let own = self.about().packages.split(' ').filter(|_| !is_supplied);
        let extras = JAVA_EXTRAS
            .iter()
            .filter(|(name, _)| text.contains(&format!("org.{name}")) && !has(name));
        own.chain(extras.map(|(_, package)| *package)).collect()
    }

    pub fn missing(self) -> anyhow::Error {
        let About { name, packages, otherwise, .. } = self.about();
        anyhow!(
            "the tests need {name}, which is not installed. On Debian or Ubuntu: `apt install {packages}`; {otherwise}"
        )
    }
}
