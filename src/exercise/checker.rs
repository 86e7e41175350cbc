//! The settings that say how an answer is compared with the expected one. `check/` does the
//! comparing.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use harness_languages::Buildable;
use regex::bytes::{Regex, RegexBuilder};

use super::kattis::Flags;
use super::spec::{self, Protocol};

const MAX_PATTERN_BYTES: usize = 10_000;
/// The size limit for a compiled regex. The time that a match takes grows with this size and with
/// the length of the output.
const MAX_COMPILED_BYTES: usize = 2 << 20;

#[derive(Clone, Debug, Default)]
pub struct Checker {
    pub method: Method,
    pub order: Order,
    /// The absolute or relative error allowed in a number.
    pub tolerance: Option<f64>,
    /// Whether blanks at the end of a line, CRLF and the final newline must match too.
    pub strict: bool,
    pub ignore_case: bool,
    /// Whether blank lines at the end of the output are ignored. A strict check never ignores them.
    pub ignores_final_blank_lines: bool,
    /// The share of a case's points that a right answer in the wrong format earns.
    pub format_credit: Option<f64>,
    /// The TOML table that the checker was loaded from, which `pack` writes out again.
    pub written: Option<toml::Table>,
}

#[derive(Clone, Debug, Default)]
pub enum Method {
    /// Values must be equal, and text must have the same words.
    #[default]
    Equal,
    Exact,
    /// The answers are compared byte for byte, without being read as text.
    Bytes,
    Contains,
    /// The expected answer is a pattern that the output must match.
    Regex,
    /// White space is dropped from both ends of the output, and every other character counts.
    Trimmed(TrimmedTest),
    /// Any output is accepted.
    Any,
    /// The output must be a solved N-queens board. If `size` is `None`, the input gives the size.
    QueensBoard {
        size: Option<usize>,
    },
    /// The default output validator of Kattis packages compares the answers.
    Kattis(Flags),
    Program(CheckerProgram),
    /// An interactor talks with the submission. Only that program gets the case's input and
    /// answer.
    Interactive(CheckerProgram),
}

/// What the output must be, once it is trimmed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TrimmedTest {
    Equals,
    HasSubstring,
    MatchesJavascriptRegex,
}

#[derive(Clone, Debug)]
pub struct CheckerProgram {
    pub program: Arc<Buildable>,
    /// The path of the main file in the exercise's folder.
    pub path: String,
    pub protocol: Protocol,
    pub args: Vec<String>,
    pub guarantee: Guarantee,
    /// Whether the program's input, and its messages for the contest's judges, are hidden from
    /// students. This is true for an interactive package, because its samples may hold a seed or a
    /// strategy that the secret cases share.
    pub hides_judge_data: bool,
}

/// The time, memory and output limits that a Kattis package asks for its checker program. For each,
/// the program gets this limit or the harness's usual limit, whichever is greater.
#[derive(Clone, Copy, Debug, Default)]
pub struct Guarantee {
    pub time: Duration,
    pub memory: u64,
    pub output: u64,
}

/// Which lists of a value may be in any order.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Order {
    #[default]
    Fixed,
    OutermostFree,
    AllFree,
}

impl From<Method> for Arc<Checker> {
    fn from(method: Method) -> Self {
        Arc::new(Checker { method, ..Checker::default() })
    }
}

impl From<Option<spec::Unordered>> for Order {
    fn from(unordered: Option<spec::Unordered>) -> Self {
        match unordered {
            None | Some(spec::Unordered::Outermost(false)) => Order::Fixed,
            Some(spec::Unordered::Outermost(true)) => Order::OutermostFree,
            Some(spec::Unordered::Everywhere(_)) => Order::AllFree,
        }
    }
}

impl Checker {
    /// Whether the expected answer is searched for in the output, rather than compared with all of
    /// it.
    pub fn searches(&self) -> bool {
        self.takes_pattern()
            || matches!(self.method, Method::Contains | Method::Trimmed(TrimmedTest::HasSubstring))
    }

    /// Whether the expected answer is a regex.
    pub fn takes_pattern(&self) -> bool {
        matches!(self.method, Method::Regex | Method::Trimmed(TrimmedTest::MatchesJavascriptRegex))
    }

    /// Compiles a regex, in which `^` and `$` match at the start and end of each line. A final
    /// newline in `text` is dropped.
    pub fn pattern(&self, text: &str) -> Result<Regex> {
        ensure!(
            text.len() <= MAX_PATTERN_BYTES,
            "the pattern is longer than {MAX_PATTERN_BYTES} bytes; shorten it"
        );
        let mut builder = RegexBuilder::new(text.strip_suffix('\n').unwrap_or(text));
        builder.multi_line(true).crlf(true).case_insensitive(self.ignore_case);
        match builder.size_limit(MAX_COMPILED_BYTES).build() {
            Ok(pattern) => Ok(pattern),
            Err(regex::Error::Syntax(report)) => {
                let cause = report.lines().last().unwrap_or_default().trim_start_matches("error: ");
                bail!(
                    "the pattern is not valid: {cause}; put a backslash before a symbol that is meant as it stands"
                )
            }
            Err(_) => bail!(
                "the pattern is too large once its repeats are written out; use smaller counts"
            ),
        }
    }

    pub fn program(&self) -> Option<&CheckerProgram> {
        match &self.method {
            Method::Program(program) | Method::Interactive(program) => Some(program),
            _ => None,
        }
    }

    pub fn is_interactive(&self) -> bool {
        matches!(self.method, Method::Interactive(_))
    }
}

/// Compiles a regex as JavaScript's `new RegExp(text)` does, to be matched against UTF-16.
pub fn javascript_pattern(text: &str) -> Result<regress::Regex> {
    ensure!(
        text.len() <= MAX_PATTERN_BYTES,
        "the pattern is longer than {MAX_PATTERN_BYTES} bytes; shorten it"
    );
    match regress::Regex::from_unicode(text.encode_utf16().map(u32::from), "") {
        Ok(pattern) => Ok(pattern),
        Err(cause) => bail!(
            "the pattern is not valid in JavaScript: {cause}; put a backslash before a symbol that is meant as it stands"
        ),
    }
}
