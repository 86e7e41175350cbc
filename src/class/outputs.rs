//! Writes files into `--out` without ever replacing or deleting one that is not ours.
//!
//! A file is ours while its content is one that we wrote under its name. The ledger hears of each
//! content before the file does, so a kill between the two disowns nothing.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use super::store::Store;
use crate::source;

const LEDGER: &str = "written";

/// A line of the ledger. Every later release must go on reading these two fields.
#[derive(PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Written {
    name: String,
    blake3: String,
}

pub struct Outputs<'a> {
    store: &'a Store,
    ledger: File,
    earlier: HashSet<Written>,
    /// The hash of each file of this run.
    current: BTreeMap<String, String>,
    /// Names that somebody else's file had.
    pub taken: Vec<String>,
}

impl<'a> Outputs<'a> {
    pub fn open(store: &'a Store) -> Result<Self> {
        let open = || -> io::Result<_> {
            let mut ledger = File::options().create(true).append(true).open(store.path(LEDGER))?;
            // A full disk may have cut the last line short.
            ledger.write_all(b"\n")?;
            Ok((ledger, fs::read(store.path(LEDGER))?))
        };
        let (ledger, lines) = open().with_context(|| store.unwritable())?;
        let earlier = (lines.split(|&byte| byte == b'\n'))
            .filter_map(|line| serde_json::from_slice::<Written>(line).ok())
            .filter(|written| source::normalise(&written.name).is_some())
            .collect();
        Ok(Self { store, ledger, earlier, current: BTreeMap::new(), taken: Vec::new() })
    }

    pub fn put(&mut self, name: &str, content: &[u8]) -> Result<String> {
        let hash = blake3::hash(content).to_string();
        let written = Written { name: name.to_owned(), blake3: hash };
        if self.earlier.contains(&written) && self.on_disk(name).as_ref() == Some(&written) {
            self.current.insert(written.name, written.blake3);
            return Ok(name.to_owned());
        }
        self.write(name, |file| Ok(file.write_all(content)?))
    }

    /// Returns the name that the file got: `grades.new.csv` if `grades.csv` is not ours.
    pub fn write(
        &mut self,
        name: &str,
        fill: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<String> {
        let store = self.store;
        let draft = || {
            let draft = store.draft()?;
            let mut file = BufWriter::new(draft.as_file());
            fill(&mut file)?;
            file.into_inner().map_err(io::IntoInnerError::into_error)?;
            anyhow::Ok(draft)
        };
        let draft = draft().with_context(|| format!("{name} was not saved"));
        self.adopt(name, draft.with_context(|| store.unwritable())?)
    }

    /// As `write`, for a draft that is already filled.
    pub fn adopt(&mut self, name: &str, draft: NamedTempFile) -> Result<String> {
        let store = self.store;
        let place = || {
            let mut written = Written { name: name.to_owned(), blake3: hash(draft.path())? };
            while !self.is_free_for(&written) {
                let ending = format!("new.{}", source::extension(name));
                written.name =
                    Path::new(&written.name).with_extension(ending).display().to_string();
            }
            if written.name != name {
                self.taken.push(name.to_owned());
            }
            self.ledger.write_all(&line(&written)?)?;
            let path = store.out.join(&written.name);
            fs::create_dir_all(path.parent().unwrap_or(&store.out))?;
            draft.persist(path)?;
            self.current.insert(written.name.clone(), written.blake3);
            anyhow::Ok(written.name)
        };
        place().with_context(|| format!("{name} was not saved")).with_context(|| store.unwritable())
    }

    /// Deletes our files of earlier runs that this one did not write.
    pub fn finish(self) -> Result<()> {
        for written in &self.earlier {
            let name = &written.name;
            if !self.current.contains_key(name) && self.on_disk(name).as_ref() == Some(written) {
                fs::remove_file(self.store.out.join(name))
                    .with_context(|| self.store.unwritable())?;
                let folders = Path::new(name).ancestors().skip(1);
                for folder in folders.filter(|folder| !folder.as_os_str().is_empty()) {
                    // This fails, as it should, on a folder that holds anything.
                    let _ = fs::remove_dir(self.store.out.join(folder));
                }
            }
        }
        let mut lines = Vec::new();
        for (name, blake3) in self.current {
            lines.extend(line(&Written { name, blake3 })?);
        }
        self.store.replace(&self.store.path(LEDGER), &lines)
    }

    fn is_free_for(&self, new: &Written) -> bool {
        match self.on_disk(&new.name) {
            _ if self.current.contains_key(&new.name) => false,
            Some(old) => old == *new || self.earlier.contains(&old),
            None => self.store.out.join(&new.name).symlink_metadata().is_err(),
        }
    }

    /// None for anything but a plain file that can be read.
    fn on_disk(&self, name: &str) -> Option<Written> {
        let path = self.store.out.join(name);
        path.symlink_metadata().ok().filter(fs::Metadata::is_file)?;
        Some(Written { name: name.to_owned(), blake3: hash(&path).ok()? })
    }
}

fn hash(path: &Path) -> io::Result<String> {
    Ok(blake3::Hasher::new().update_reader(File::open(path)?)?.finalize().to_string())
}

fn line(written: &Written) -> Result<Vec<u8>> {
    Ok([serde_json::to_vec(written)?, vec![b'\n']].concat())
}
