//! The tables and keys of `exercise.toml`. The comments on them become the descriptions in the JSON
//! Schema.

use std::collections::BTreeMap;

use harness_base::value::{Param, Signature, Value};
use harness_languages::Framework;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::assignment_tables::{Late, Part, Rubric};
use super::command_line::CommandLine;
pub use super::one_or_many::{OneOrMany, each};
pub use super::problem::Problem;
use super::project::ProjectTable;
pub use super::rule_table::RuleTable;
use super::student_tests::StudentTestsTable;

pub const FORMAT: u32 = 1;

/// An exercise for `harness`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Spec {
    /// The version of this format, which is 1.
    #[expect(dead_code, reason = "read by `Version`, before the rest")]
    format: u32,
    pub title: String,
    /// The name of the student's file, without its extension. The default is "solution".
    #[schemars(with = "Option<String>")]
    pub file: Option<Spanned<String>>,
    /// The accepted languages, from c, cpp, java, python, go, rust and javascript. The first is the
    /// default for `setup`.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub languages: Vec<Spanned<String>>,
    /// Whether a student's file is refused if its name is not the one that the exercise asks for.
    /// By default it is accepted with a note.
    #[serde(default)]
    pub require_file_name: bool,
    /// Whether each case is larger than the one before. If so, the cases after a timeout are
    /// skipped.
    #[serde(default)]
    pub growing: bool,
    pub difficulty: Option<Difficulty>,
    /// The minutes that a student should expect to need.
    pub minutes: Option<u32>,
    #[serde(default)]
    pub topics: Vec<String>,
    /// Other names by which commands and `list` find it, such as "two-sum".
    #[serde(default)]
    pub also_called: Vec<String>,
    #[serde(default)]
    pub constraints: Vec<String>,
    /// The complexity that a solution should aim for. It is shown when a case runs out of time.
    pub complexity: Option<String>,
    /// Hints in Markdown. The one that gives away least comes first.
    #[serde(default)]
    pub hints: Vec<String>,
    pub puzzle: Option<Puzzle>,
    /// The `format_credit` of every checker that does not set its own.
    #[schemars(with = "Option<f64>")]
    pub format_credit: Option<Spanned<f64>>,
    /// The files that a student hands in, if there are several or a driver uses them. The list may
    /// be a single header. In a project, these are patterns such as "src/*.c".
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub hand_in: Vec<Spanned<String>>,
    /// The course's main program, which uses the student's code. It may be a list, with one for
    /// each language.
    #[schemars(with = "Option<OneOrMany<String>>")]
    pub driver: Option<Spanned<OneOrMany<String>>>,
    /// The compiler for C and C++: gcc or clang. The default is whichever is installed.
    #[schemars(with = "Option<String>")]
    pub compiler: Option<Spanned<String>>,
    /// The course's sources, headers, jars, data files and folders, which each submission gets.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub support: Vec<Spanned<String>>,
    /// Files like those of `support`, which only hidden cases and hidden test files get. `pack`
    /// never hands them out.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub hidden_support: Vec<Spanned<String>>,
    /// The function, or list of functions, that a submission must define. Without this or `class`,
    /// a submission is a whole program.
    #[schemars(with = "Option<OneOrMany<Signature>>")]
    pub function: Option<Spanned<OneOrMany<Signature>>>,
    #[schemars(with = "Option<Class>")]
    pub class: Option<Spanned<Class>>,
    #[schemars(with = "Option<ProgramTable>")]
    pub program: Option<Spanned<ProgramTable>>,
    #[schemars(with = "Option<ProjectTable>")]
    pub project: Option<Spanned<ProjectTable>>,
    #[schemars(with = "Option<Checker>")]
    pub checker: Option<Spanned<Checker>>,
    #[schemars(with = "Option<Limits>")]
    pub limits: Option<Spanned<Limits>>,
    /// Whether an index outside a C++ container stops the program. With `false` it does not, as at
    /// a contest.
    pub check_bounds: Option<bool>,
    /// Run C and C++ with memory checks too. An error fails a function's or a class's case, and
    /// gives a program a note.
    #[serde(default)]
    pub check_memory: bool,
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
    #[schemars(with = "Option<StudentTestsTable>")]
    pub student_tests: Option<Spanned<StudentTestsTable>>,
    #[serde(default)]
    #[schemars(with = "Vec<RuleTable>")]
    pub rule: Vec<Spanned<RuleTable>>,
    /// The exercises that make up an assignment. A spec with parts has no cases of its own.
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
    /// The parameters of the constructor.
    #[serde(default)]
    pub params: Vec<Param>,
    /// Whether the constructor signals an error for some arguments. A call marked `raises` implies
    /// this.
    #[serde(default)]
    pub raises: bool,
    #[serde(default)]
    #[schemars(with = "Vec<Signature>")]
    pub method: Vec<Spanned<Signature>>,
}

/// A file of unit tests, or a command that runs a project's tests. Each test becomes a case.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Tests {
    /// The file of tests, unless the exercise is a project.
    #[schemars(with = "Option<String>")]
    pub file: Option<Spanned<String>>,
    /// In a project, the command that runs the tests.
    #[schemars(with = "Option<CommandLine>")]
    pub command: Option<Spanned<CommandLine>>,
    /// A pattern for the JUnit XML files that `command` writes, or "tap" if it prints TAP. Without
    /// this, the command is one case, which passes if it exits with status 0.
    #[schemars(with = "Option<String>")]
    pub report: Option<Spanned<String>>,
    /// The name of a command's only case. With `report`, each case's name starts with this.
    #[schemars(with = "Option<String>")]
    pub name: Option<Spanned<String>>,
    /// A command that is run after the project's `build`, and before `command`.
    #[schemars(with = "Option<CommandLine>")]
    pub build: Option<Spanned<CommandLine>>,
    /// The time limit of `command`, for all its tests together. The default is 60.
    #[schemars(with = "Option<f64>")]
    pub seconds: Option<Spanned<f64>>,
    /// The points that the tests of `command` share equally. This replaces `points`.
    #[schemars(with = "Option<f64>")]
    pub total_points: Option<Spanned<f64>>,
    /// The test framework. The default is the one that the file imports.
    pub framework: Option<Framework>,
    /// The points of each test that has none of its own. The default is 1, or 0 if any test has a
    /// Gradescope weight.
    pub points: Option<f64>,
    /// Whether to keep the file out of the handout, and its tests out of the feedback.
    #[serde(default)]
    pub hidden: bool,
    /// Whether tests that are marked as skipped or disabled become cases too.
    #[serde(default)]
    pub run_disabled: bool,
    /// Whether each test runs in a process of its own. By default the file's tests share one.
    #[serde(default)]
    pub isolate: bool,
    /// Settings for single tests, by name. In a name, `*` stands for any text.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, OneTest>")]
    pub test: BTreeMap<Spanned<String>, OneTest>,
}

/// Settings for the tests that match a name. They override the file's `points` and Gradescope's
/// marks.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OneTest {
    pub points: Option<f64>,
    /// Whether to keep the test out of the feedback. That also keeps its whole file out of the
    /// handout.
    pub hidden: Option<bool>,
}

/// How a whole program takes its input.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ProgramTable {
    /// The values that the program reads, if its input is only a few values with blanks between
    /// them.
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
    /// The kind of checker. The default is value for a function, and tokens for a program.
    pub kind: Option<CheckerKind>,
    /// For kind value: with true the outermost list may be in any order, and with "deep" every list
    /// may.
    pub unordered: Option<Unordered>,
    /// For kinds value and tokens: the absolute or relative error that is allowed in a number.
    pub tolerance: Option<f64>,
    /// For kinds exact and queens-board: whether blanks at the end of a line, CRLF and the final
    /// newline must match too. For kinds trimmed, substring and javascript-regex: whether CRLF
    /// differs from LF.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub strict: bool,
    /// For kinds tokens, exact, contains and regex: whether letter case is ignored.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ignore_case: bool,
    /// The share of a case's points, from 0 to 1, that a right answer in the wrong format earns.
    pub format_credit: Option<f64>,
    /// For kind queens-board: the size of the board, if the input does not give it.
    pub size: Option<usize>,
    /// For kinds program and interactive: the checker's source file, in the exercise's folder.
    #[schemars(with = "Option<String>")]
    pub program: Option<Spanned<String>>,
    /// For kind program: how the checker is called. The default is kattis.
    pub protocol: Option<Protocol>,
    /// For kinds program and interactive: extra arguments for the checker.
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
    Trimmed,
    Substring,
    JavascriptRegex,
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

/// The limits on each case.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    pub cpu_seconds: f64,
    pub memory_mib: u64,
    pub output_mib: u64,
    /// The size of the stack. The default is 64. Unit tests get what they have when run by hand: 1
    /// in Java, and 8 otherwise.
    pub stack_mib: Option<u64>,
    /// Whether Java and JavaScript get twice `cpu_seconds`, and Python three times.
    pub language_factors: bool,
    /// Whether stdout and stderr count together towards the output limit. Only a package sets this.
    #[serde(skip)]
    pub is_output_summed: bool,
    /// The limit on the size of the code. Only a package sets this.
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
    /// A source file in the exercise's folder. It is run with a seed and then a case's `generate`
    /// arguments, and must print one input. For a function, that is a JSON array of the arguments.
    #[schemars(with = "Option<String>")]
    pub program: Option<Spanned<String>>,
    /// A Jinja template that prints a small input for `stress`. A generator has either this or
    /// `program`.
    #[schemars(with = "Option<String>")]
    pub template: Option<Spanned<String>>,
}

/// A group of cases. If one of them fails, all of them score nothing.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Group {
    pub name: String,
    /// The group's points. The default is the sum of its cases' points.
    pub points: Option<f64>,
    /// Whether all the cases of the group are hidden.
    #[serde(default)]
    pub hidden: bool,
}

/// One case, or several from a folder or the generator.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Case {
    /// The case's name. If the table gives several cases, each of their names starts with this.
    pub name: Option<String>,
    /// A function's arguments.
    #[schemars(with = "Option<Vec<serde_json::Value>>")]
    pub args: Option<Spanned<Vec<Value>>>,
    /// One call on each line, with JSON arguments. `-> ANSWER` or `raises` may follow a call.
    /// Otherwise the reference gives the answer.
    #[schemars(with = "Option<String>")]
    pub calls: Option<Spanned<String>>,
    /// A program's input.
    #[schemars(with = "Option<String>")]
    pub stdin: Option<Spanned<String>>,
    /// A file in the exercise's folder that holds the input.
    #[schemars(with = "Option<String>")]
    pub stdin_file: Option<Spanned<String>>,
    /// Lines to type on a terminal, and the text that must be printed between them. This replaces
    /// `stdin`.
    #[schemars(with = "Option<Vec<Turn>>")]
    pub dialogue: Option<Spanned<Vec<Spanned<Turn>>>>,
    /// In a project, the command that this case starts, in place of the project's `run`.
    #[schemars(with = "Option<CommandLine>")]
    pub run: Option<Spanned<CommandLine>>,
    /// In a project, a command that is run after the project's `build`, and before this case.
    #[schemars(with = "Option<CommandLine>")]
    pub build: Option<Spanned<CommandLine>>,
    /// In a project, this case's time limit, in place of `cpu_seconds`.
    #[schemars(with = "Option<f64>")]
    pub seconds: Option<Spanned<f64>>,
    /// A program's command-line arguments.
    #[schemars(with = "Option<Vec<String>>")]
    pub argv: Option<Spanned<Vec<String>>>,
    /// Files to put in the working folder. Each key is a name there, and its value is the
    /// exercise's file to copy.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, String>")]
    pub files: FileTable,
    /// A folder of .in files, each of which is a case. The answer comes from the .ans or .out file
    /// of the same name, or else from the reference.
    #[schemars(with = "Option<String>")]
    pub folder: Option<Spanned<String>>,
    /// Arguments for the generator, after the seed.
    pub generate: Option<Vec<String>>,
    /// A Jinja template that prints the input, with seeded functions such as `numbers(9, 1, 99)`.
    #[schemars(with = "Option<String>")]
    pub template: Option<Spanned<String>>,
    /// The first seed of a generator or a template. The default is 1.
    pub seed: Option<u32>,
    /// The number of cases to generate, with consecutive seeds. The default is 1.
    pub count: Option<u32>,
    /// The expected answer. The default is the reference's answer.
    #[schemars(with = "Option<serde_json::Value>")]
    pub expect: Option<Spanned<Value>>,
    /// A file in the exercise's folder that holds the answer.
    #[schemars(with = "Option<String>")]
    pub expect_file: Option<Spanned<String>>,
    /// The files that the program must write. In a table, each name maps to the exercise's file
    /// that holds the answer. With a list of names, the reference gives the answers.
    #[schemars(with = "Option<OneOrMany<BTreeMap<String, String>, String>>")]
    pub expect_files: Option<Spanned<OneOrMany<FileTable, String>>>,
    /// The text that the program must print on stderr. By default anything is accepted.
    #[schemars(with = "Option<String>")]
    pub expect_stderr: Option<Spanned<String>>,
    /// The expected exit status: a number, or "nonzero". The default is 0.
    #[schemars(with = "Option<serde_json::Value>")]
    pub exit: Option<Spanned<Value>>,
    /// Whether `stdin_file`, `expect_file` and `expect_files` hold bytes, which are compared
    /// exactly.
    #[schemars(with = "Option<bool>")]
    pub binary: Option<Spanned<bool>>,
    /// A checker for this case, which replaces the exercise's checker.
    #[schemars(with = "Option<Checker>")]
    pub checker: Option<Spanned<Checker>>,
    /// The points of each case that this table gives. The default is 1.
    pub points: Option<f64>,
    /// Whether students see only the verdict.
    #[serde(default)]
    pub hidden: bool,
    /// The name of a `[[group]]`.
    #[schemars(with = "Option<String>")]
    pub group: Option<Spanned<String>>,
    /// An explanation of the answer, which makes the case a worked example in `show`.
    pub explanation: Option<String>,
}

pub type FileTable = BTreeMap<Spanned<String>, Spanned<String>>;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Turn {
    /// A line to type when the program waits for one.
    #[serde(rename = "type")]
    pub typed: Option<String>,
    /// The text that the program must have printed since the last typed line, without the prompt
    /// for the next.
    pub expect: Option<String>,
    /// Whether the program must now be waiting for another line. It is then stopped, so only the
    /// last turn may have this.
    #[serde(default)]
    pub asks: bool,
}
