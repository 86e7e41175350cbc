//! Source files together with the way to build them.

use harness_base::source::{Neighbours, SourceFile, Sources};

use crate::{Language, Runtime, shell};

/// A program is source files in one language.
#[derive(Clone, Debug, PartialEq)]
pub struct Program {
    pub language: &'static Language,
    pub sources: Sources,
}

impl Program {
    pub fn of(language: &'static Language, main: SourceFile, others: Vec<SourceFile>) -> Self {
        Self { language, sources: Sources { main, others } }
    }

    /// Makes a program from `main` and the neighbours that it includes or imports.
    pub fn gather(language: &'static Language, main: SourceFile, neighbours: &Neighbours) -> Self {
        let others = language.companions_of(&main, neighbours);
        Self { language, sources: Sources { main, others } }
    }
}

/// Anything that can be built: a program, or the shell scripts of a problem package's validator.
#[derive(Clone, Debug, PartialEq)]
pub enum Buildable {
    Program(Program),
    /// The main file is a `build` or `run` script.
    Scripts(Sources),
}

impl Buildable {
    pub fn runtime(&self) -> &'static Runtime {
        match self {
            Self::Program(program) => &program.language.runtime,
            Self::Scripts(_) => &shell::RUNTIME,
        }
    }

    pub fn sources(&self) -> &Sources {
        match self {
            Self::Program(program) => &program.sources,
            Self::Scripts(sources) => sources,
        }
    }

    pub fn program(&self) -> Option<&Program> {
        match self {
            Self::Program(program) => Some(program),
            Self::Scripts(_) => None,
        }
    }
}
