//! Defines `Recipe`, the record in which a build tells `Runtime::launch` how to start the program.
//! It is cached together with the built files.

use serde::{Deserialize, Serialize};

use crate::{CompileError, Warning};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Recipe {
    /// How to start an ordinary run. It is empty for a language that builds an executable.
    pub invocation: Invocation,
    /// How to run the student's file unchanged. It is set only if `invocation` runs a version from
    /// which the student's demo code was removed.
    pub uncut: Option<Invocation>,
    /// How to start a host: one long-lived runtime that runs many cases (see src/run/hosts.rs). It
    /// is `None` if each case needs a fresh process.
    pub host: Option<Invocation>,
    /// Whether the invocation starts a test framework's adapter.
    pub runs_tests: bool,
    /// A C or C++ build with sanitizers gets these in `ASAN_OPTIONS`.
    pub sanitizer_options: Vec<String>,
    /// The cache ids of the shared products (the harness's own prebuilt code) that the program
    /// reads when it runs. If one has been evicted from the cache, the program is built again.
    pub shared: Vec<String>,
    /// The student sees these notes, although the build succeeded.
    pub notes: Vec<String>,
    /// Notes that say which lines of the student's file the build skipped. The student sees them
    /// only if a case fails.
    pub failure_notes: Vec<String>,
    pub warnings: Vec<Warning>,
    /// A syntax error in a student's script. It does not fail the build, since only the tests that
    /// import the script are affected.
    pub syntax_error: Option<CompileError>,
}

/// Says what an interpreter or a virtual machine is to run. The build's folder moves after the
/// build, so a path in here is relative to that folder.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Invocation {
    /// These flags are for the interpreter or the virtual machine itself.
    pub flags: Vec<String>,
    /// The script, bytecode file or main class to run.
    pub entry: String,
    pub args: Vec<String>,
    /// Whether this starts a host. A host gets less memory and stack than a fresh process.
    pub is_host: bool,
}

impl Invocation {
    pub fn new(flags: &[String], entry: &str, args: Vec<String>) -> Self {
        Self { flags: flags.to_vec(), entry: entry.to_owned(), args, is_host: false }
    }
}
