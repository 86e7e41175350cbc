//! An exercise as the engine sees it, whichever loader it came from.

mod answer;
mod assignment_tables;
mod built_in;
mod case;
mod catalog;
mod checker;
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
mod rule;
mod rule_table;
mod saved;
mod score;
mod solutions;
pub mod spec;
mod starter;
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
pub use checker::{Checker, CheckerProgram, Guarantee, Method, Order};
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
pub use template::{Template, take_over as take_over_for_template};
pub use test_file::{
    Column, GradescopeMarks, ListedTest, Listing, Test, TestFile, TestSetting, Visibility,
};
pub use tracks::Track;

pub struct Exercise {
    pub id: String,
    pub folder: Folder,
    pub about: About,
    /// The stem of the student's file.
    pub file: String,
    pub other_names: OtherNames,
    /// Never empty. The first is the default for `setup`.
    pub languages: Vec<&'static Language>,
    pub interface: Interface,
    /// For the cases that have none of their own.
    pub checker: Arc<Checker>,
    pub puzzle: Option<Puzzle>,
    pub limits: spec::Limits,
    /// In place of `limits.stack_mib`, by language id.
    pub stacks_mib: BTreeMap<&'static str, u64>,
    /// Compiler flags, by language id.
    pub flags: BTreeMap<String, Vec<String>>,
    pub course: Course,
    pub generator: Option<Generator>,
    /// Each case is larger than the last, so those after a time limit are skipped.
    pub growing: bool,
    pub cases: Vec<Case>,
    pub frozen: Frozen,
    /// Oddities of its files that do not stop it from being used.
    pub warnings: Vec<String>,
    /// Those of the warnings that are about a file whose encoding had to be guessed.
    pub guesses: Vec<String>,
    /// The example submissions of a problem package, and the rules that they follow.
    pub package: Option<kattis::Package>,
}

pub enum Generator {
    Program(Program),
    /// Only for `stress`: a case has a template of its own.
    Template(Template),
}

/// What becomes of a file that has another name than `Exercise::file`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OtherNames {
    Welcome,
    Noted,
    Refused,
}

/// What students read.
#[derive(Default)]
pub struct About {
    pub title: String,
    pub statement: String,
    pub approaches: Option<String>,
    pub difficulty: Option<spec::Difficulty>,
    pub minutes: Option<u32>,
    pub topics: Vec<String>,
    pub constraints: Vec<String>,
    pub complexity: Option<String>,
    pub hints: Vec<String>,
    /// The examples as they are to be shown, if they are not chosen among the cases.
    pub examples: Option<Vec<Case>>,
    /// How the time limit comes about, if that is told instead of its seconds.
    pub time_rule: Option<String>,
    /// No case's result depends on it.
    pub marking: Marking,
}

impl Exercise {
    pub fn api(&self) -> Option<&Api> {
        self.interface.api().map(Arc::as_ref)
    }

    pub fn kind(&self) -> &'static str {
        match self.api() {
            Some(api) if api.is_class => "class",
            Some(_) => "function",
            None if !self.course.tests.is_empty() => "unit tests",
            None => "program",
        }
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

    /// Each checker program that a case uses, once.
    pub fn checker_programs(&self) -> Vec<&CheckerProgram> {
        let checkers = self.cases.iter().map(|case| &case.checker).chain([&self.checker]);
        let mut programs: Vec<_> = checkers.filter_map(|checker| checker.program()).collect();
        programs.sort_by_key(|program| &program.path);
        programs.dedup_by_key(|program| program.path.clone());
        programs
    }

    /// Why a submission may not be in this language, if it may not.
    pub fn refusal_of(&self, language: &'static Language) -> Option<String> {
        let obstacle = self.api().and_then(language.cannot_express);
        let obstacle = obstacle.or_else(|| self.rules().find_map(|rule| rule.obstacle(language)));
        let because = obstacle.map(|why| format!(" ({why})")).unwrap_or_default();
        (!self.languages.contains(&language))
            .then(|| format!("{} does not accept {}{because}", self.id, language.name))
    }

    /// The limits for one case. A ready executable has no language.
    pub fn limits_for(&self, language: Option<&Language>) -> Limits {
        let factor = language
            .filter(|_| self.limits.language_factors)
            .map_or(1, |language| language.runtime.cpu_factor);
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

    /// The limits for one test of a course's. The stack is what it would be by hand. Prints are not
    /// an answer there, and some frameworks keep them in a file, so they get as much room as files do.
    pub fn limits_for_test(&self, language: Option<&Language>, framework: Framework) -> Limits {
        let usual = self.limits_for(language);
        let stack = self.limits.stack_mib.unwrap_or(framework.stack_mib()) * MIB;
        Limits { stack, output: usual.output.max(usual.disk), ..usual }
    }

    /// The accepted language of a source file or a header, with the compiler that is asked for.
    pub fn language_of(&self, name: &str) -> Option<&'static Language> {
        let accepted = self.languages.iter().copied().filter(|language| language.takes(name));
        accepted.min_by_key(|language| self.course.driver(language).is_none())
    }
}
