//! An exercise: its cases, checker, limits and course files. It is loaded from an `exercise.toml`
//! or from a Kattis package.

mod answer;
mod assignment_tables;
mod built_in;
mod case;
mod catalog;
mod checker;
mod command_line;
mod course;
mod data;
mod digest;
mod folder;
mod frozen;
mod hand_in;
mod homework;
mod input;
mod interface;
pub mod kattis;
mod load;
mod marking;
mod one_or_many;
mod order;
mod parse;
mod part_list;
mod problem;
pub mod project;
mod rule;
mod rule_table;
mod saved;
mod score;
mod solutions;
pub mod spec;
mod starter;
mod student_tests;
mod template;
mod test_cases;
mod test_file;
mod tracks;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

pub use answer::{Answer, AnswersDigest, Channel, ExitStatus};
pub use built_in::BuiltIn;
pub use case::{Case, Expect, Expectation, Origin, Trial};
pub use catalog::Catalog;
pub use checker::{
    Checker, CheckerProgram, Guarantee, Method, Order, TrimmedTest, javascript_pattern,
};
pub use command_line::{CommandLine, OwnCommands};
pub use course::{Course, is_named};
pub use data::Data;
pub use digest::digest;
pub use folder::Folder;
pub use frozen::{Frozen, KnownMistake, OutputDigests};
pub use hand_in::likeliest;
use harness_base::text::MIB;
use harness_base::value::Api;
use harness_languages::{Framework, Language, Program};
use harness_sandbox::Limits;
pub use homework::Homework;
pub use input::{Input, Stdin};
pub use interface::{Interface, ProgramInterface};
pub use load::{Loaded, SPEC};
pub use marking::{HandedIn, LatePolicy, Marking, RESERVED_NAMES, RubricItem};
pub use part_list::PartList;
pub use rule::{Requirement, Rule};
pub use saved::SavedCases;
pub use score::{CheckerScore, ROUNDING, Range, Scale, Scoring};
pub use solutions::Solution;
pub use spec::{Protocol, Puzzle};
pub use student_tests::{StudentTests, TestGoal};
pub use template::{Template, take_over as take_over_for_template};
pub use test_file::{
    Column, GradescopeMarks, ListedTest, Listing, Test, TestFile, TestSetting, Visibility,
};
pub use tracks::Track;

pub struct Exercise {
    pub id: String,
    pub folder: Folder,
    pub about: About,
    /// The name of the student's file, without its extension.
    pub file: String,
    pub other_names: OtherNames,
    /// The accepted languages. The first is the default for `setup`. Only a project has none.
    pub languages: Vec<&'static Language>,
    pub interface: Interface,
    /// The checker for the cases that have none of their own.
    pub checker: Arc<Checker>,
    pub puzzle: Option<Puzzle>,
    pub limits: spec::Limits,
    /// Stack sizes by language id, which override `limits.stack_mib`.
    pub stacks_mib: BTreeMap<&'static str, u64>,
    /// Compiler flags, by language id.
    pub flags: BTreeMap<String, Vec<String>>,
    pub course: Course,
    pub generator: Option<Generator>,
    /// Whether each case is larger than the one before. If so, the cases after a timeout are
    /// skipped.
    pub growing: bool,
    /// Whether the cases that C or C++ code passes are run again with memory checks.
    pub checks_memory: bool,
    pub cases: Vec<Case>,
    pub frozen: Frozen,
    /// Faults in the exercise's files that do not stop it from being used.
    pub warnings: Vec<String>,
    /// Those of the `warnings` that are about a file whose encoding had to be guessed.
    pub guesses: Vec<String>,
    /// The facts that only a Kattis package has, if the exercise was loaded from one.
    pub package: Option<kattis::Package>,
}

pub enum Generator {
    Program(Program),
    /// A template that makes inputs for `stress`. Cases do not use it, since each has its own
    /// template.
    Template(Template),
}

/// What happens to a submission whose file is not named as `Exercise::file` says.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OtherNames {
    Welcome,
    Noted,
    Refused,
}

/// The description of an exercise or an assignment that students read.
#[derive(Default)]
pub struct About {
    pub title: String,
    pub statement: String,
    pub approaches: Option<String>,
    pub difficulty: Option<spec::Difficulty>,
    pub minutes: Option<u32>,
    pub topics: Vec<String>,
    pub also_called: Vec<String>,
    pub constraints: Vec<String>,
    pub complexity: Option<String>,
    pub hints: Vec<String>,
    /// The examples to show, if the exercise has its own. Otherwise they are chosen from the cases.
    pub examples: Option<Vec<Case>>,
    /// A description of how the time limit is derived. If present, it is shown in place of the
    /// seconds.
    pub time_rule: Option<String>,
    /// The rubric and the late policy. They affect the final score, but not the result of any case.
    pub marking: Marking,
}

impl Exercise {
    pub fn api(&self) -> Option<&Api> {
        self.interface.api().map(Arc::as_ref)
    }

    pub fn kind(&self) -> &'static str {
        match self.api() {
            _ if self.course.student_tests_alone().is_some() => "write tests",
            Some(api) if api.is_class => "class",
            Some(_) => "function",
            None if self.project().is_some() => "project",
            None if !self.course.tests.is_empty() => "unit tests",
            None => "program",
        }
    }

    /// Returns the name of a file that a student should hand in, for use in messages.
    pub fn wanted_file(&self) -> String {
        match self.project() {
            Some(project) => project.hand_in.patterns[0].clone(),
            None => self.languages[0].file_name(&self.file),
        }
    }

    /// Whether the course has tests of its own, in files or behind commands.
    pub fn has_tests(&self) -> bool {
        !self.course.tests.is_empty() || !self.test_commands().is_empty()
    }

    pub fn rules(&self) -> impl Iterator<Item = &Rule> {
        self.cases.iter().filter_map(Case::rule)
    }

    pub fn takes_arguments(&self) -> bool {
        self.cases.iter().any(|case| !case.origin.written().argv.is_empty())
    }

    pub fn generator_program(&self) -> Option<&Program> {
        if let Generator::Program(program) = self.generator.as_ref()? {
            Some(program)
        } else {
            None
        }
    }

    /// Returns each checker program that the exercise uses, without duplicates.
    pub fn checker_programs(&self) -> Vec<&CheckerProgram> {
        let checkers = self.cases.iter().map(|case| &case.checker).chain([&self.checker]);
        let mut programs: Vec<_> = checkers.filter_map(|checker| checker.program()).collect();
        programs.sort_by_key(|program| &program.path);
        programs.dedup_by_key(|program| program.path.clone());
        programs
    }

    /// Returns the reason why a submission in this language is refused, or `None` if it is
    /// accepted.
    pub fn refusal_of(&self, language: &'static Language) -> Option<String> {
        if self.languages.contains(&language) {
            return None;
        }
        let obstacle = self.api().and_then(language.cannot_express);
        let obstacle = obstacle.or_else(|| self.rules().find_map(|rule| rule.obstacle(language)));
        let because = obstacle.map(|why| format!(" ({why})")).unwrap_or_default();
        Some(format!("{} does not accept {}{because}", self.id, language.name))
    }

    /// Returns the limits for one case. `language` is `None` for a ready-made executable.
    pub fn limits_for(&self, language: Option<&Language>) -> Limits {
        let factor = match language {
            Some(language) if self.limits.language_factors => language.runtime.cpu_factor,
            _ => 1,
        };
        let cpu = Duration::from_secs_f64(self.limits.cpu_seconds) * factor;
        let own_stack = language.and_then(|language| self.stacks_mib.get(language.id));
        let stack_mib =
            own_stack.copied().or(self.limits.stack_mib).unwrap_or(spec::Limits::USUAL_STACK_MIB);
        Limits {
            cpu,
            wall: cpu * 2 + Duration::from_secs(1),
            memory: self.limits.memory_mib * MIB,
            stack: stack_mib * MIB,
            output: self.limits.output_mib * MIB,
            is_output_summed: self.limits.is_output_summed,
            disk: 64 * MIB,
            tasks: 256,
        }
    }

    /// Returns the limits for one of the course's unit tests. The stack has the size that it has
    /// when the tests are run by hand. The output limit is raised to the disk limit, because
    /// printed text is not an answer here, and some frameworks capture it in a file.
    pub fn limits_for_test(&self, language: Option<&Language>, framework: Framework) -> Limits {
        let usual = self.limits_for(language);
        let stack = self.limits.stack_mib.unwrap_or(framework.stack_mib()) * MIB;
        Limits { stack, output: usual.output.max(usual.disk), ..usual }
    }

    /// Returns the accepted language that a source file or header belongs to, with the compiler
    /// that the spec asks for.
    pub fn language_of(&self, name: &str) -> Option<&'static Language> {
        let accepted = self.languages.iter().copied().filter(|language| language.takes(name));
        accepted.min_by_key(|language| self.course.driver(language).is_none())
    }
}
