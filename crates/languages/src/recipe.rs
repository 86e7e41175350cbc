//! What a build leaves for `Runtime::launch`, beside its files. It is kept in the cache with them.

use serde::{Deserialize, Serialize};

use crate::{CompileError, Warning};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Recipe {
    /// This starts an ordinary run. A language that builds an executable leaves it empty.
    pub invocation: Invocation,
    /// If demo code was cut from the file, this runs the whole file instead.
    pub uncut: Option<Invocation>,
    /// If the cases may share a runtime, this starts a host (see src/run/hosts.rs).
    pub host: Option<Invocation>,
    /// Whether the invocation starts a test framework's adapter.
    pub runs_tests: bool,
    /// A C or C++ build with sanitizers gets these in `ASAN_OPTIONS`.
    pub sanitizer_options: Vec<String>,
    /// Runs read the shared products with these ids. If one is evicted, the build is made again.
    pub shared: Vec<String>,
    /// The student sees these notes, although the build succeeded.
    pub notes: Vec<String>,
    /// The student sees these notes if a case fails. They say which lines were skipped.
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
    /// The run starts in this script, file of bytecode or class.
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
