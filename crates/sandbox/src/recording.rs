//! What a run did, beyond its streams: the files that it left, and when it waited for a line.

use std::path::{Component, Path};

use harness_base::text;
use serde::{Deserialize, Serialize};

use crate::Measurements;

/// This many bytes are kept from each end of a long stderr.
const STDERR_END: usize = 256 * 1024;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Recording {
    pub measured: Measurements,
    /// Each name in `Command::wanted`, in order, with what the command left under that name.
    pub files: Vec<(String, LeftFile)>,
    /// The names of the first few files that the command made or changed, sorted. This is empty if
    /// `Command::wanted` was empty.
    pub written: Vec<String>,
    /// The points at which the command waited for input: one for each line that was typed, and then
    /// one for each of the first few times that it read end-of-file.
    pub waits: Vec<Wait>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LeftFile {
    Bytes(#[serde(skip)] Vec<u8>),
    Missing,
    /// The file, or a folder on the way to it, is a symbolic link.
    Link,
    Folder,
    /// The file is a pipe, a socket or a device.
    Special,
    Unreadable,
    /// The file is larger than `Limits::disk` allows, so the run also counts as exceeding that
    /// limit.
    TooLarge,
}

/// How many bytes a command had printed when it waited for input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wait {
    pub stdout: usize,
    pub stderr: usize,
}

/// Whether `name` is a relative path that stays inside its folder, because it has no `..` and no
/// root.
pub fn is_inner_name(name: &str) -> bool {
    let parts = || Path::new(name).components().filter(|part| *part != Component::CurDir);
    parts().next().is_some()
        && parts().all(|part| matches!(part, Component::Normal(_)))
        && !name.contains('\0')
        && !name.ends_with('/')
}

/// Returns the first control character other than a tab or a newline. Such a byte cannot be typed
/// as input, since a terminal or a line editor would act on it.
pub fn untypable(text: &[u8]) -> Option<u8> {
    text.iter().copied().find(|byte| byte.is_ascii_control() && !b"\t\n".contains(byte))
}

/// Cuts the middle out of a long stderr, and adjusts the stderr offsets in `waits` to match.
pub(crate) fn abridge_stderr(stderr: &mut Vec<u8>, waits: &mut [Wait]) {
    if stderr.len() > 2 * STDERR_END {
        let middle = STDERR_END..stderr.len() - STDERR_END;
        let mark = format!("\n{}\n", text::cut_mark(middle.len(), "byte"));
        for wait in waits.iter_mut().filter(|wait| wait.stderr > middle.start) {
            wait.stderr = middle.start + mark.len() + wait.stderr.saturating_sub(middle.end);
        }
        stderr.splice(middle, mark.into_bytes());
    }
}
