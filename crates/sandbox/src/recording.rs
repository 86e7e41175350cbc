//! What a run did, beyond its streams: the files that it left, and when it waited for a line.

use std::path::{Component, Path};

use serde::{Deserialize, Serialize};

use super::Measurements;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Recording {
    pub measured: Measurements,
    /// What was found under each name that the command was to collect, in that order.
    pub files: Vec<(String, LeftFile)>,
    /// Some of the files that it made or changed, sorted. Empty if nothing was to be collected.
    pub written: Vec<String>,
    /// One for each line that was typed, then one for each of the first few ends of input.
    pub waits: Vec<Wait>,
}

impl Recording {
    /// The parts that travel as frames of their own, rather than as JSON.
    pub(super) fn attachments(&mut self) -> impl Iterator<Item = &mut Vec<u8>> {
        let Measurements { stdout, stderr, reply, .. } = &mut self.measured;
        let found = self.files.iter_mut().filter_map(|(_, file)| match file {
            LeftFile::Bytes(bytes) => Some(bytes),
            _ => None,
        });
        [stdout, stderr, reply].into_iter().chain(found)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LeftFile {
    Bytes(#[serde(skip)] Vec<u8>),
    Missing,
    /// It is a symbolic link, or lies behind one.
    Link,
    Folder,
    /// A pipe or the like.
    Special,
    Unreadable,
    /// Past the limit on files, at which the run has ended.
    TooLarge,
}

/// How many bytes a command had printed when it waited for input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wait {
    pub stdout: usize,
    pub stderr: usize,
}

/// Whether this names something inside a folder, with no `..` and no root.
pub fn is_inner_name(name: &str) -> bool {
    let parts = || Path::new(name).components().filter(|part| *part != Component::CurDir);
    parts().next().is_some()
        && parts().all(|part| matches!(part, Component::Normal(_)))
        && !name.contains('\0')
        && !name.ends_with('/')
}

/// The first byte that a terminal or a line editor would take for a command rather than for text.
pub fn untypable(text: &[u8]) -> Option<u8> {
    text.iter().copied().find(|byte| byte.is_ascii_control() && !b"\t\n".contains(byte))
}
