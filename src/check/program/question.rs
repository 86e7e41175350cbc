//! The temporary folder of files through which one answer is passed to a checker program.

use std::ffi::OsString;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use harness_base::path::SlashPath;
use harness_base::platform;
use harness_base::text;
use harness_sandbox::{Limits, Measurements, Sandbox};

use crate::compile::Build;
use crate::exercise::{CheckerScore, Guarantee, Protocol};
use crate::run::{self, Runner};

const MAX_MESSAGE_BYTES: u64 = 64 * 1024;

/// A checker program that has been built, and the settings with which it is run.
pub struct BuiltChecker<'a> {
    pub sandbox: &'a Sandbox,
    pub build: &'a Build,
    pub protocol: Protocol,
    pub args: &'a [String],
    pub guarantee: Guarantee,
    /// Whether to show only the message that the checker writes for the contestant, and hide the
    /// message that it writes for the contest's judges.
    pub withholds_judges_words: bool,
}

/// A checker program's reply, in either protocol.
pub enum CheckerReply {
    Accepted(Option<CheckerScore>),
    Refused { message: String, is_format: bool },
}

/// One request to a checker program to judge an answer.
pub struct Question<'a> {
    pub call: &'a BuiltChecker<'a>,
    folder: tempfile::TempDir,
    /// The only part of the folder that the checker may write to.
    pub feedback: PathBuf,
}

impl<'a> Question<'a> {
    pub fn new(call: &'a BuiltChecker) -> Result<Self> {
        let folder = platform::private_folder("harness-check-")
            .context("cannot make a folder for the checker")?;
        let feedback = folder.path().join("feedback/");
        fs::create_dir(&feedback)?;
        Ok(Self { call, folder, feedback })
    }

    pub fn file(&self, name: &str, content: &[u8]) -> Result<PathBuf> {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.with_file_name(""))
            .and_then(|()| fs::write(&path, content))
            .with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }

    /// Returns a runner for the checker. Its arguments are `paths`, then the exercise's own `args`,
    /// then `more`.
    pub fn checker(&self, paths: [&Path; 3], more: Option<&str>) -> Runner<'_> {
        let BuiltChecker { sandbox, build, args, guarantee, .. } = self.call;
        let words = args.iter().map(String::as_str).chain(more);
        let args = paths.map(OsString::from).into_iter().chain(words.map(OsString::from));
        let (readable, writable) = (self.folder.path().to_owned(), self.feedback.clone());
        let usual = run::TOOL_LIMITS;
        let limits = Limits {
            cpu: usual.cpu.max(guarantee.time),
            wall: usual.wall.max(guarantee.time),
            memory: usual.memory.max(guarantee.memory),
            output: usual.output.max(guarantee.output),
            disk: usual.disk.max(guarantee.output),
            ..usual
        };
        Runner::new(sandbox, build, limits).given(args.collect(), Some(readable), Some(writable))
    }

    pub fn has_crashed(&self, ran: &Measurements) -> bool {
        self.call.build.crash_in(&ran.stderr).is_some()
    }

    /// Describes how the checker ended, for a run that gave no verdict.
    pub fn fault(&self, ran: &Measurements) -> String {
        self.call.build.crash_in(&ran.stderr).unwrap_or_else(|| run::tool_fault(ran))
    }

    /// Reads a file that the checker left in `feedback`. Links and special files are refused,
    /// because the checker has read a student's output and may have been subverted by it.
    pub fn left(&self, name: &str) -> Option<String> {
        let name = SlashPath::new(name)
            .normalised()
            .filter(|name| !SlashPath::new(name).is_in_subfolder())?;
        let file = platform::open_plain(&self.feedback.join(name))?;
        let mut bytes = Vec::new();
        file.take(MAX_MESSAGE_BYTES).read_to_end(&mut bytes).ok()?;
        Some(text::from_output(&bytes))
    }
}
