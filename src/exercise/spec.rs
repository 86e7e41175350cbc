//! `exercise.toml`, key for key. The comments here become the JSON Schema's descriptions.

use std::collections::BTreeMap;

use harness_base::value::{Param, Signature, Value};
use harness_languages::Framework;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::assignment_tables::{Late, Part, Rubric};
pub use super::one_or_many::{OneOrMany, each};
pub use super::problem::Problem;
pub use super::rule_table::RuleTable;

pub const FORMAT: u32 = 1;

/// An exercise for `harness`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Spec {
    /// The version of this format: 1.
    #[expect(dead_code, reason = "read by `Version`, before the rest")]
    format: u32,
    pub title: String,
    /// The stem of the student's file; "solution" by default.
    #[schemars(with = "Option<String>")]
    pub file: Option<Spanned<String>>,
    /// Some of c, cpp, java, python, go, rust and javascript. The first is the default for `setup`.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub languages: Vec<Spanned<String>>,
    /// Fail a file with another name, rather than note it.
    #[serde(default)]
    pub require_file_name: bool,
    /// Each case is larger than the last, so those after a time limit are skipped.
    #[serde(default)]
    pub growing: bool,
    pub difficulty: Option<Difficulty>,
    /// How long a student should expect to take.
    pub minutes: Option<u32>,
    #[serde(default)]
    pub topics: Vec<String>,
    #[serde(default)]
    pub constraints: Vec<String>,
    /// What a solution should aim for, shown beside a time limit.
    pub complexity: Option<String>,
    /// In Markdown, gentlest first.
    #[serde(default)]
    pub hints: Vec<String>,
    pub puzzle: Option<Puzzle>,
    /// For every checker that does not set its own.
    #[schemars(with = "Option<f64>")]
    pub format_credit: Option<Spanned<f64>>,
    /// The student's files, where there are several or a driver uses them. A header alone will do.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub hand_in: Vec<Spanned<String>>,
    /// The course's main program, which uses the student's code; or a list, one for each language.
    #[schemars(with = "Option<OneOrMany<String>>")]
    pub driver: Option<Spanned<OneOrMany<String>>>,
    /// For C and C++: gcc or clang. By default, whichever is installed.
    #[schemars(with = "Option<String>")]
    pub compiler: Option<Spanned<String>>,
    /// The course's sources, headers, jars, data files and folders, which each submission gets.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub support: Vec<Spanned<String>>,
    /// Like `support`, but only hidden cases and hidden test files get these, and `pack` never hands them out.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub hidden_support: Vec<Spanned<String>>,
    /// One function, or several. Without this or `class`, a submission is a whole program.
    #[schemars(with = "Option<OneOrMany<Signature>>")]
    pub function: Option<Spanned<OneOrMany<Signature>>>,
    #[schemars(with = "Option<Class>")]
    pub class: Option<Spanned<Class>>,
    #[schemars(with = "Option<ProgramTable>")]
    pub program: Option<Spanned<ProgramTable>>,
    #[schemars(with = "Option<Checker>")]
    pub checker: Option<Spanned<Checker>>,
    #[schemars(with = "Option<Limits>")]
    pub limits: Option<Spanned<Limits>>,
    /// With `false`, an index outside a C++ container is not stopped, as at a contest.
    pub check_bounds: Option<bool>,
    /// Compiler flags by language, added after the default ones.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, Vec<String>>")]
    pub flags: BTreeMap<Spanned<String>, Vec<String>>,
    #[schemars(with = "Option<Generator>")]
    pub generator: Option<Spanned<Generator>>,
    #[serde(default)]
    #[schemars(with = "Vec<Group>")]
    pub group: Vec<Spanned<Group>>,
    #[serde(default)]
    #[schemars(with = "Vec<Case>")]
    pub case: Vec<Spanned<Case>>,
    #[serde(default)]
    #[schemars(with = "Vec<Tests>")]
    pub tests: Vec<Spanned<Tests>>,
    #[serde(default)]
    #[schemars(with = "Vec<RuleTable>")]
    pub rule: Vec<Spanned<RuleTable>>,
    /// In place of cases: the exercises that make up an assignment.
    #[serde(default)]
    pub part: Vec<Part>,
    #[serde(default)]
    pub rubric: Vec<Rubric>,
    pub late: Option<Late>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
}

impl Difficulty {
    pub fn word(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }
}

/// A family of exercises whose answers can be drawn, and whose search `trace` can show.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Puzzle {
    Queens,
}

/// The class that a submission must define.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Class {
    pub name: String,
    /// Other names that are accepted.
    #[serde(default)]
    pub aliases: Vec<String>,
    /// The constructor's.
    #[serde(default)]
    pub params: Vec<Param>,
    /// The constructor signals an error for some arguments. Implied by a call that `raises`.
    #[serde(default)]
    pub raises: bool,
    #[serde(default)]
    #[schemars(with = "Vec<Signature>")]
    pub method: Vec<Spanned<Signature>>,
}

/// A file of unit tests, each of which becomes a case.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Tests {
    #[schemars(with = "String")]
    pub file: Spanned<String>,
    /// By default, the one that the file imports.
    pub framework: Option<Framework>,
    /// For each test that has no points of its own. The default is 1, or 0 if any test has a Gradescope weight.
    pub points: Option<f64>,
    /// Keep the file out of the handout, and its tests out of the feedback.
    #[serde(default)]
    pub hidden: bool,
    /// Tests that are marked as skipped or disabled are cases too.
    #[serde(default)]
    pub run_disabled: bool,
    /// Give each test a process of its own, in place of one for the file.
    #[serde(default)]
    pub isolate: bool,
    /// Settings for single tests, by their names, in which `*` stands for any text.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, OneTest>")]
    pub test: BTreeMap<Spanned<String>, OneTest>,
}

/// This wins over the file's `points`, and over Gradescope's marks on the test.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OneTest {
    pub points: Option<f64>,
    /// Keep the test out of the feedback, and so its whole file out of the handout.
    pub hidden: Option<bool>,
}

/// How a whole program takes its input.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ProgramTable {
    /// The few blank-separated values that it reads, if its input is that simple.
    pub params: Option<Vec<Param>>,
    #[serde(default)]
    pub prompts: Prompts,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Prompts {
    /// The input comes from a file, and all that is printed is judged.
    #[default]
    Judge,
    /// The input is typed on a terminal, and only what follows its last line is judged.
    Ignore,
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Checker {
    /// By default, value for a function and tokens for a program.
    pub kind: Option<CheckerKind>,
    /// value: with true the outermost list may be in any order, and with "deep" every list.
    pub unordered: Option<Unordered>,
    /// value, tokens: the absolute or relative error allowed.
    pub tolerance: Option<f64>,
    /// exact, queens-board: blanks at a line's end, CRLF and the final newline count too.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub strict: bool,
    /// tokens, exact, contains, regex: capitals do not count.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ignore_case: bool,
    /// The share of a case's points, from 0 to 1, for a right answer in the wrong format.
    pub format_credit: Option<f64>,
    /// queens-board: the size of the board, if it is not the input.
    pub size: Option<usize>,
    /// program, interactive: the checker's source file, in the exercise's folder.
    #[schemars(with = "Option<String>")]
    pub program: Option<Spanned<String>>,
    /// program: how it is called; kattis by default.
    pub protocol: Option<Protocol>,
    /// program, interactive: further arguments.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub args: Vec<String>,
}

#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "write true, false or \"deep\"")]
pub enum Unordered {
    Outermost(bool),
    Everywhere(Deep),
}

#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Deep {
    Deep,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum CheckerKind {
    Value,
    Tokens,
    Exact,
    Contains,
    Regex,
    Any,
    QueensBoard,
    Program,
    Interactive,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    #[default]
    Kattis,
    Testlib,
}

/// For each case.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    pub cpu_seconds: f64,
    pub memory_mib: u64,
    pub output_mib: u64,
    /// 64 by default. A course's tests get what they have by hand: 1 in Java, and 8 otherwise.
    pub stack_mib: Option<u64>,
    /// Java and JavaScript get twice `cpu_seconds`, and Python three times.
    pub language_factors: bool,
    /// Only a problem package counts stdout and stderr together, or limits the size of the code.
    #[serde(skip)]
    pub is_output_summed: bool,
    #[serde(skip)]
    pub code_kib: Option<u64>,
}

impl Limits {
    pub const USUAL_STACK_MIB: u64 = 64;
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            cpu_seconds: 2.0,
            memory_mib: 256,
            output_mib: 8,
            stack_mib: None,
            language_factors: true,
            is_output_summed: false,
            code_kib: None,
        }
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Generator {
    /// A source file in the exercise's folder. Run with a seed and then a case's `generate`
    /// arguments, it prints one input: for a function, its arguments as a JSON array.
    #[schemars(with = "Option<String>")]
    pub program: Option<Spanned<String>>,
    /// In place of `program`: a Jinja template that prints a small input, for `stress`.
    #[schemars(with = "Option<String>")]
    pub template: Option<Spanned<String>>,
}

/// Cases that score all or nothing.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Group {
    pub name: String,
    /// By default, the sum of its cases' points.
    pub points: Option<f64>,
    /// Hides all its cases.
    #[serde(default)]
    pub hidden: bool,
}

/// One case, or several from a folder or the generator.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Case {
    /// For several cases, the start of each name.
    pub name: Option<String>,
    /// A function's arguments.
    #[schemars(with = "Option<Vec<serde_json::Value>>")]
    pub args: Option<Spanned<Vec<Value>>>,
    /// A call on each line, with JSON arguments, then `-> ANSWER` or `raises` unless a reference is to answer.
    #[schemars(with = "Option<String>")]
    pub calls: Option<Spanned<String>>,
    /// A program's input.
    #[schemars(with = "Option<String>")]
    pub stdin: Option<Spanned<String>>,
    /// A file in the exercise's folder that holds the input.
    #[schemars(with = "Option<String>")]
    pub stdin_file: Option<Spanned<String>>,
    /// In place of `stdin`: lines to type on a terminal, and what must be printed between them.
    #[schemars(with = "Option<Vec<Turn>>")]
    pub dialogue: Option<Spanned<Vec<Spanned<Turn>>>>,
    /// A program's command-line arguments.
    #[schemars(with = "Option<Vec<String>>")]
    pub argv: Option<Spanned<Vec<String>>>,
    /// For each name in the working folder, the file of the exercise that is copied there.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, String>")]
    pub files: FileTable,
    /// A folder of .in files, each with its .ans or .out unless a reference is to answer.
    #[schemars(with = "Option<String>")]
    pub folder: Option<Spanned<String>>,
    /// Arguments for the generator, after the seed.
    pub generate: Option<Vec<String>>,
    /// A Jinja template that prints the input, with seeded functions such as `numbers(9, 1, 99)`.
    #[schemars(with = "Option<String>")]
    pub template: Option<Spanned<String>>,
    /// The first seed of a generator or a template; 1 by default.
    pub seed: Option<u32>,
    /// How many cases to generate, with consecutive seeds; 1 by default.
    pub count: Option<u32>,
    /// The answer; by default, the reference's.
    #[schemars(with = "Option<serde_json::Value>")]
    pub expect: Option<Spanned<Value>>,
    /// A file in the exercise's folder that holds the answer.
    #[schemars(with = "Option<String>")]
    pub expect_file: Option<Spanned<String>>,
    /// For each file that the program must write, the file of the exercise that holds the answer;
    /// or a list of names, which the reference answers.
    #[schemars(with = "Option<OneOrMany<BTreeMap<String, String>, String>>")]
    pub expect_files: Option<Spanned<OneOrMany<FileTable, String>>>,
    /// What the program must print on stderr; by default, anything.
    #[schemars(with = "Option<String>")]
    pub expect_stderr: Option<Spanned<String>>,
    /// The exit status wanted: a number, 0 by default, or "nonzero".
    #[schemars(with = "Option<serde_json::Value>")]
    pub exit: Option<Spanned<Value>>,
    /// `stdin_file`, `expect_file` and `expect_files` are bytes, and are compared as bytes.
    #[schemars(with = "Option<bool>")]
    pub binary: Option<Spanned<bool>>,
    /// In place of the exercise's checker.
    #[schemars(with = "Option<Checker>")]
    pub checker: Option<Spanned<Checker>>,
    /// For each case; 1 by default.
    pub points: Option<f64>,
    /// Students see only the verdict.
    #[serde(default)]
    pub hidden: bool,
    /// The name of a `[[group]]`.
    #[schemars(with = "Option<String>")]
    pub group: Option<Spanned<String>>,
    /// Makes the case a worked example in `show`.
    pub explanation: Option<String>,
}

pub type FileTable = BTreeMap<Spanned<String>, Spanned<String>>;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Turn {
    /// A line to type when the program waits for one.
    #[serde(rename = "type")]
    pub typed: Option<String>,
    /// What it must have printed since the last line, without the prompt for the next.
    pub expect: Option<String>,
}
