//! Reads the course's files of a project as they are, with their paths and their dot files.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use harness_base::path::SlashPath;
use harness_base::source::{MAX_FILE_BYTES, SourceFile};
use harness_base::text;
use walkdir::{DirEntry, WalkDir};

use super::Tree;
use crate::exercise::{Data, Folder};

/// Version control, Python and file managers leave these, and no project needs them.
const LEFT_OUT: [&str; 5] = [".git", "__pycache__", ".pytest_cache", ".DS_Store", "Thumbs.db"];
const MOST_FILES: usize = 100_000;

/// Whether a file is one of npm's libraries. They are too many to copy for each run, so all runs
/// share one copy, which they cannot change.
pub fn is_library(path: &str) -> bool {
    path.starts_with("node_modules/")
}

/// Whether a file should be executable. Course systems and archives lose a file's mode, so the file
/// itself must say so.
pub fn is_runnable(name: &str, bytes: &[u8]) -> bool {
    bytes.starts_with(b"#!") || bytes.starts_with(b"\x7fELF") || name.ends_with(".sh")
}

/// Returns the files that hold text, for people to read and for `similar` to compare.
pub fn text_files(tree: &Tree) -> Vec<SourceFile> {
    let mut files = Vec::new();
    for (name, data) in tree.iter().filter(|(name, _)| !is_library(name)) {
        let Ok(bytes) = data.bytes() else { continue };
        if bytes.len() as u64 > MAX_FILE_BYTES {
            continue;
        }
        let text = text::decode(&bytes);
        if !text.contains('\0') {
            files.push(SourceFile { name: name.clone(), text });
        }
    }
    files
}

impl Folder {
    /// Returns the files below a subfolder, by their paths in it. The result is empty if there is
    /// no such subfolder.
    pub(in crate::exercise) fn tree(&self, subfolder: &str) -> Result<Tree> {
        if let Folder::BuiltIn(_) = self {
            let inner = self.neighbours(subfolder);
            let read = |name: &String| {
                Ok((name.clone(), self.data(&SlashPath::new(subfolder).join(name))?))
            };
            return inner.names().iter().map(read).collect();
        }
        let (top, mut tree) = (self.path(subfolder), Tree::new());
        if !top.is_dir() {
            return Ok(tree);
        }
        let is_wanted = |item: &DirEntry| LEFT_OUT.iter().all(|name| item.file_name() != *name);
        for item in WalkDir::new(&top).follow_links(true).into_iter().filter_entry(is_wanted) {
            let item = item.with_context(|| format!("cannot read all of {}", top.display()))?;
            if !item.file_type().is_file() {
                continue;
            }
            let parts: Vec<_> = item.path().strip_prefix(&top)?.iter().collect();
            let name = parts.join("/".as_ref()).to_string_lossy().into_owned();
            tree.insert(name, launcher(&item).unwrap_or(Data::File(item.into_path())));
            ensure!(
                tree.len() <= MOST_FILES,
                "{} has more than {MOST_FILES} files; install large libraries instead",
                top.display()
            );
        }
        Ok(tree)
    }
}

/// Returns a script that does the job of a link in npm's `.bin` folder. A copy of the linked file
/// would not find the files beside it, and a handout cannot hold a link.
fn launcher(item: &DirEntry) -> Option<Data> {
    if !item.path_is_symlink() || !item.path().parent()?.ends_with(Path::new(".bin")) {
        return None;
    }
    let target = std::fs::read_link(item.path()).ok()?;
    if target.is_absolute() {
        return None;
    }
    let target = shlex::try_quote(target.to_str()?).ok()?;
    Some(Data::new(format!("#!/bin/sh\nexec \"${{0%/*}}\"/{target} \"$@\"\n")))
}
