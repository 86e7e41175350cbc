//! Tells the files that `pack --update` may replace in a handout from those that a person put
//! there.
//!
//! The file `.handout` marks a folder that `pack` wrote. Its first line is `harness handout,
//! format 2`, and each further line has the hash of a file that was written, a space and its name.
//! In format 1, the file holds one sentence and no list of files.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use harness_base::path::SlashPath;
use harness_base::platform;
use walkdir::WalkDir;

use super::written_case::Files;
use crate::assignment::Assignment;
use crate::exercise::{Frozen, SPEC};

pub const MARK: &str = ".handout";
const HEAD: &str = "harness handout, format ";
const FORMAT: &str = "2";

/// Returns the text of `.handout` for a folder that holds these files.
pub fn mark(files: &Files) -> String {
    let lines = files.iter().map(|(name, content)| format!("{} {name}\n", hash(content)));
    format!("{HEAD}{FORMAT}\n{}", lines.collect::<String>())
}

/// Hashes a file without its carriage returns. Git may change line ends, and that must not count as
/// an edit by hand.
fn hash(content: &[u8]) -> String {
    let bytes: Vec<_> = content.iter().copied().filter(|&byte| byte != b'\r').collect();
    blake3::hash(&bytes).to_hex()[..16].to_owned()
}

/// Copies each file of `earlier` that `pack` did not write into `draft`, and returns their names.
/// `files` are the files that are about to be written. Fails if the update would overwrite or drop
/// a person's edit.
pub fn keep_additions(
    assignment: &Assignment,
    files: &Files,
    earlier: &Path,
    draft: &Path,
) -> Result<Vec<PathBuf>> {
    let mark = fs::read_to_string(earlier.join(MARK))?;
    let written: Option<HashMap<_, _>> =
        match mark.lines().next().and_then(|it| it.strip_prefix(HEAD)) {
            None => None,
            Some(FORMAT) => {
                let lines = mark.lines().skip(1).filter_map(|line| line.split_once(' '));
                Some(lines.map(|(hash, name)| (name, hash)).collect())
            }
            Some(_) => bail!("a newer harness wrote it; update it with that one"),
        };
    let mut kept = Vec::new();
    for item in WalkDir::new(earlier).min_depth(1).sort_by_file_name() {
        let item = item?;
        let relative = item.path().strip_prefix(earlier)?;
        let (name, copy) = (relative.to_string_lossy(), draft.join(relative));
        if item.file_type().is_dir() {
            if fs::read_dir(item.path())?.next().is_none() {
                fs::create_dir_all(copy)?;
            }
            continue;
        }
        let content = if item.file_type().is_file() { Some(fs::read(item.path())?) } else { None };
        let is_ours = content.as_ref().is_some_and(|content| match &written {
            _ if name == MARK || files.get(&*name) == Some(content) => true,
            Some(written) => written.get(&*name) == Some(&hash(content).as_str()),
            None => files.contains_key(&*name) || seems_written(assignment, &name, content),
        });
        if is_ours {
            continue;
        }
        let was_written = written.as_ref().is_some_and(|written| written.contains_key(&*name));
        if was_written || files.contains_key(&*name) {
            bail!(
                "{} was changed by hand, so nothing was updated; make that change in the exercise itself, and delete this copy of the file",
                item.path().display()
            );
        }
        fs::create_dir_all(copy.with_file_name(""))?;
        match content {
            Some(_) => drop(fs::copy(item.path(), copy)?),
            None => platform::symlink(fs::read_link(item.path())?, copy)?,
        }
        kept.push(relative.to_owned());
    }
    Ok(kept)
}

/// Guesses whether `pack` wrote a file, for a format 1 handout, which has no list of files. The
/// guess is yes if the name is of a kind that only `pack` writes, or if the exercise has an
/// identical file.
fn seems_written(assignment: &Assignment, name: &str, content: &[u8]) -> bool {
    assignment.exercises().any(|exercise| {
        let prefix = assignment.header.as_ref().map(|_| format!("{}/", exercise.id));
        let Some(name) = name.strip_prefix(&prefix.unwrap_or_default()) else { return false };
        let number = name.strip_prefix("cases/").and_then(|rest| rest.split('.').next());
        let original = exercise.folder.data(name);
        number.is_some_and(|number| number.parse::<usize>().is_ok())
            || [SPEC, Frozen::FILE].contains(&SlashPath::new(name).file_name())
            || original.is_ok_and(|data| data.bytes().is_ok_and(|bytes| *bytes == *content))
    })
}
