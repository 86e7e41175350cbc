//! Builds, starts and reads code in each language.
//!
//! `language.rs` describes the record that each language fills in, and `registry.rs` lists them.

#![warn(unreachable_pub)]

mod authoring;
mod build_context;
mod c;
mod clues;
mod cpp;
mod crash;
pub mod debugging;
mod error;
mod facts;
mod framework;
mod go;
mod heads;
mod java;
mod javascript;
mod language;
pub mod libraries;
mod missing;
mod native;
mod nodes;
mod program;
mod python;
mod recipe;
mod registry;
mod remark;
pub mod rule_support;
mod runtime;
mod rust;
mod script;
mod shell;
mod source_line;
mod speed_up;
mod starter;
mod stops;
pub mod syntax;
mod system;
#[cfg(test)]
mod tests;
mod toolchain;
mod type_table;

pub use authoring::{Authoring, Declaration, SourceType};
pub use build_context::{Asset, BuildContext, BuildError, Job};
pub use clues::{Channels, Clues, Interruption};
pub use crash::{Crash, Exhausted};
pub use error::{CompileError, ErrorKind};
pub use framework::{Framework, Tests};
pub use heads::Head;
pub use language::{Language, extensions};
pub use native::bounds::UNCHECKED as UNCHECKED_BOUNDS;
pub use program::{Buildable, Program};
pub use python::docstrings::only_examples;
pub use python::stopped_cells::take_stopped_cells;
pub use recipe::{Invocation, Recipe};
pub use registry::{ALL, COMPILERS, is_code};
pub use remark::{Remark, Warning};
pub use runtime::{Built, Runtime};
pub use shell::SCRIPTS;
pub use source_line::SourceLine;
pub use speed_up::{Wish, Wishes, Workload};
pub use stops::Entrance;
pub use toolchain::{Tool, Toolchain};
