//! Writes files into `--out`, and never replaces or deletes one that a person wrote or edited.
//!
//! Instructors edit files such as `grades.csv`, and a later run must not overwrite their edits. So
//! the hash of every file that is written goes into a log, and a file is replaced only if its hash
//! is in the log. The hash is logged first. Otherwise, after a kill between the two writes, the
//! next run would take the harness's own file for an edited one.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result};
use harness_base::path::SlashPath;
use harness_base::platform;
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use super::store::Store;

const LOG: &str = "written";

/// A line of the log. Future releases must still be able to read these two fields.
#[derive(PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Written {
    name: String,
    blake3: String,
}

pub struct Outputs<'a> {
    store: &'a Store,
    log: File,
    earlier: HashSet<Written>,
    /// The hash of each file of this run.
    current: BTreeMap<String, String>,
    /// The names that could not be used, because a person's file had them.
    pub taken: Vec<String>,
}

impl<'a> Outputs<'a> {
    pub fn open(store: &'a Store) -> Result<Self> {
        let open = || -> io::Result<_> {
            let mut log = File::options().create(true).append(true).open(store.path(LOG))?;
            // Start a new line, in case a full disk left the log's last line unfinished.
            log.write_all(b"\n")?;
            Ok((log, fs::read(store.path(LOG))?))
        };
        let (log, lines) = open().with_context(|| store.unwritable())?;
        let earlier = (lines.split(|&byte| byte == b'\n'))
            .filter_map(|line| serde_json::from_slice::<Written>(line).ok())
            .filter(|written| SlashPath::new(&written.name).normalised().is_some())
            .collect();
        Ok(Self { store, log, earlier, current: BTreeMap::new(), taken: Vec::new() })
    }

    /// Writes a file as `write` does, unless the harness has already written the same content
    /// there.
    pub fn put(&mut self, name: &str, content: &[u8]) -> Result<String> {
        let hash = blake3::hash(content).to_string();
        let written = Written { name: name.to_owned(), blake3: hash };
        if self.earlier.contains(&written) && self.on_disk(name).as_ref() == Some(&written) {
            self.current.insert(written.name, written.blake3);
            return Ok(name.to_owned());
        }
        self.write(name, |file| Ok(file.write_all(content)?))
    }

    /// Writes a file, and returns the name that it got. That is `grades.new.csv` if a person wrote
    /// or edited `grades.csv`.
    pub fn write(
        &mut self,
        name: &str,
        fill: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<String> {
        self.adopt(name, draft(self.store, name, fill)?)
    }

    /// Like `write`, but takes a temporary file that already has the content.
    pub fn adopt(&mut self, name: &str, draft: NamedTempFile) -> Result<String> {
        let store = self.store;
        let place = || {
            let mut written = Written { name: name.to_owned(), blake3: hash(draft.path())? };
            while !self.is_free_for(&written) {
                let ending = format!("new.{}", SlashPath::new(name).extension());
                written.name =
                    Path::new(&written.name).with_extension(ending).display().to_string();
            }
            if written.name != name {
                self.taken.push(name.to_owned());
            }
            self.log.write_all(&line(&written)?)?;
            let path = store.out.join(&written.name);
            fs::create_dir_all(path.parent().unwrap_or(&store.out))?;
            platform::persist(draft, path)?;
            self.current.insert(written.name.clone(), written.blake3);
            anyhow::Ok(written.name)
        };
        place().with_context(|| format!("{name} was not saved")).with_context(|| store.unwritable())
    }

    /// Deletes the unedited files of earlier runs that this run did not write.
    pub fn finish(self) -> Result<()> {
        for written in &self.earlier {
            let name = &written.name;
            if !self.current.contains_key(name) && self.on_disk(name).as_ref() == Some(written) {
                fs::remove_file(self.store.out.join(name))
                    .with_context(|| self.store.unwritable())?;
                let folders = Path::new(name).ancestors().skip(1);
                for folder in folders.filter(|folder| !folder.as_os_str().is_empty()) {
                    // This removes only empty folders. The error for any other folder is expected.
                    let _ = fs::remove_dir(self.store.out.join(folder));
                }
            }
        }
        let mut lines = Vec::new();
        for (name, blake3) in self.current {
            lines.extend(line(&Written { name, blake3 })?);
        }
        // Windows cannot replace a file that is open.
        drop(self.log);
        self.store.replace(&self.store.path(LOG), &lines)
    }

    fn is_free_for(&self, new: &Written) -> bool {
        match self.on_disk(&new.name) {
            _ if self.current.contains_key(&new.name) => false,
            Some(old) => old == *new || self.earlier.contains(&old),
            None => self.store.out.join(&new.name).symlink_metadata().is_err(),
        }
    }

    /// Hashes the file with this name. Returns `None` unless it is a plain file that can be read.
    fn on_disk(&self, name: &str) -> Option<Written> {
        let path = self.store.out.join(name);
        if !path.symlink_metadata().ok()?.is_file() {
            return None;
        }
        Some(Written { name: name.to_owned(), blake3: hash(&path).ok()? })
    }
}

/// Writes the content for the file `name` to a temporary file, which `Outputs::adopt` takes.
pub fn draft(
    store: &Store,
    name: &str,
    fill: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<NamedTempFile> {
    let write = || {
        let draft = store.draft()?;
        let mut file = BufWriter::new(draft.as_file());
        fill(&mut file)?;
        file.into_inner().map_err(io::IntoInnerError::into_error)?;
        anyhow::Ok(draft)
    };
    write().with_context(|| format!("{name} was not saved")).with_context(|| store.unwritable())
}

fn hash(path: &Path) -> io::Result<String> {
    Ok(blake3::Hasher::new().update_reader(File::open(path)?)?.finalize().to_string())
}

fn line(written: &Written) -> Result<Vec<u8>> {
    Ok([serde_json::to_vec(written)?, vec![b'\n']].concat())
}
