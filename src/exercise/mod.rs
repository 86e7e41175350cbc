//! An exercise as the engine sees it, whichever loader it came from.

mod cases;
mod catalog;
mod folder;
mod frozen;
mod input;
pub mod kattis;
mod load;
mod solutions;
pub mod spec;

use std::collections::BTreeMap;
use std::time::Duration;

pub use catalog::Catalog;
pub use folder::Folder;
pub use frozen::{Fingerprint, Frozen, FrozenAnswer, Mistake, digest};
pub use input::{Answer, Data, Input};
pub use load::SPEC;
pub use solutions::Solution;
pub use spec::{Protocol, Puzzle};

use crate::language::{Language, Program};
use crate::sandbox::Limits;
use crate::source::SourceFile;
use crate::text::MIB;
use crate::value::{Api, Param, Signature};

pub struct Exercise {
    pub id: String,
    pub folder: Folder,
    pub about: About,
    /// The stem of the student's file.
    pub file: String,
    pub require_file_name: bool,
    /// Never empty. The first is the default for `setup`.
    pub languages: Vec<&'static Language>,
    pub task: Task,
    pub api: Option<Api>,
    pub checker: Checker,
    pub puzzle: Option<Puzzle>,
    pub limits: spec::Limits,
    /// Compiler flags, by language id.
    pub flags: BTreeMap<String, Vec<String>>,
    /// Built with each submission.
    pub support: Vec<SourceFile>,
    pub generator: Option<Program>,
    /// Each case is larger than the last, so those after a time limit are skipped.
    pub growing: bool,
    pub cases: Vec<Case>,
    pub frozen: Frozen,
    pub package: Option<kattis::Package>,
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
}

pub enum Task {
    Function(Signature),
    /// With the blank-separated values that it reads, if its input is that simple.
    Program(Option<Vec<Param>>),
}

#[derive(Debug)]
pub enum Checker {
    Value {
        unordered: bool,
        tolerance: Option<f64>,
    },
    Tokens {
        tolerance: Option<f64>,
    },
    Exact {
        strict: bool,
    },
    /// Without a size, it is the input.
    QueensBoard {
        size: Option<usize>,
        strict: bool,
    },
    /// The default output validator of problem packages.
    Kattis {
        args: Vec<String>,
    },
    Program {
        program: Program,
        protocol: Protocol,
        args: Vec<String>,
    },
}

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub origin: Origin,
    /// The answer, if the exercise writes it out.
    pub expect: Option<Answer>,
    /// In a group, this case's share of the group's points.
    pub points: f64,
    /// The cases of a group score all or nothing.
    pub group: Option<String>,
    /// The case is skipped, and scores nothing, if an earlier case of one of these groups failed.
    pub needs: Vec<String>,
    /// In place of the checker's own arguments.
    pub checker_args: Option<Vec<String>>,
    pub hidden: bool,
    pub explanation: Option<String>,
}

#[derive(Clone, Debug)]
pub enum Origin {
    Given(Input),
    /// The generator's arguments, the seed first.
    Generated(Vec<String>),
}

impl Case {
    /// A visible case worth one point.
    pub fn new(name: impl Into<String>, origin: Origin) -> Self {
        Self {
            name: name.into(),
            origin,
            expect: None,
            points: 1.0,
            group: None,
            needs: Vec::new(),
            checker_args: None,
            hidden: false,
            explanation: None,
        }
    }
}

impl Exercise {
    pub fn api(&self) -> Option<&Api> {
        self.api.as_ref()
    }

    pub fn signature(&self) -> Option<&Signature> {
        match &self.task {
            Task::Function(signature) => Some(signature),
            Task::Program(_) => None,
        }
    }

    /// The parameters that make up an input, if the exercise declares them.
    pub fn params(&self) -> Option<&[Param]> {
        match &self.task {
            Task::Function(signature) => Some(&signature.params),
            Task::Program(params) => params.as_deref(),
        }
    }

    pub fn kind(&self) -> &'static str {
        if self.signature().is_some() { "function" } else { "program" }
    }

    /// The limits for one case. A ready executable has no language.
    pub fn limits_for(&self, language: Option<&Language>) -> Limits {
        let factor = language
            .filter(|_| self.limits.language_factors)
            .map_or(1, |language| language.cpu_factor);
        let cpu = Duration::from_secs_f64(self.limits.cpu_seconds) * factor;
        let stack_mib = match (&self.package, language) {
            (Some(_), Some(language)) => kattis::stack_mib(language, &self.limits),
            _ => self.limits.stack_mib,
        };
        Limits {
            cpu,
            wall: cpu * 2 + Duration::from_secs(1),
            memory: self.limits.memory_mib * MIB,
            stack: stack_mib * MIB,
            output: self.limits.output_mib * MIB,
            disk: 64 * MIB,
            tasks: 256,
        }
    }

    /// The support files that a submission in this language can use.
    pub fn support_for(&self, language: &Language) -> impl Iterator<Item = &SourceFile> {
        let takes_headers = matches!(language.id, "c" | "cpp");
        self.support.iter().filter(move |file| {
            Language::of_file(&file.name).map_or(takes_headers, |of| of == language)
        })
    }

    /// The exercise's own starter for this language, or one made from the signature.
    pub fn starter(&self, language: &Language) -> anyhow::Result<SourceFile> {
        let own = self
            .folder
            .files("starter")
            .into_iter()
            .find(|name| Language::of_file(name) == Some(language));
        let text = match own {
            Some(name) => self.folder.read(&format!("starter/{name}"))?,
            None => {
                let (comment, id) = (language.comment, &self.id);
                let title = self.about.title.replace(['\n', '\r', '\\'], " ");
                let head = format!(
                    "{comment} {title}\n{comment} Read: harness show {id}\n{comment} Test: harness test {id}\n\n"
                );
                head + &(language.starter)(self.api())
            }
        };
        Ok(SourceFile { name: language.file_name(&self.file), text })
    }
}
