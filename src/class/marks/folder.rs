//! Reads the markers' files in `<out>/marks`, and saves a marker's own.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use harness_base::cache::Key;
use harness_base::platform;
use harness_base::text::{self, MIB};

use super::file::{MarkerFile, SavedMark, Signed};
use crate::class::{names, store};

const FOLDER: &str = "marks";
/// This file in the store has a hash of the marks that the outputs were last written from.
const PUBLISHED: &str = "published";
const MAX_FILE_BYTES: u64 = 256 * MIB;

/// Every marker's file, as it was when it was last read.
pub struct Marks {
    out: PathBuf,
    exercise: String,
    /// The files by their names.
    files: BTreeMap<String, ReadFile>,
}

struct ReadFile {
    bytes: Vec<u8>,
    content: MarkerFile,
}

impl Marks {
    /// Reads the marks in a results folder. It fails if a file is damaged, or is for another
    /// exercise.
    pub fn read(out: &Path, exercise: &str) -> Result<Self> {
        let mut marks =
            Self { out: out.to_owned(), exercise: exercise.to_owned(), files: BTreeMap::new() };
        marks.refresh()?;
        Ok(marks)
    }

    /// Returns the folder of the marks, if the results folder has one.
    pub fn path(out: &Path) -> Option<PathBuf> {
        Some(out.join(FOLDER)).filter(|folder| folder.is_dir())
    }

    /// Reads the files again. Only those that changed are parsed. Returns whether any did.
    pub fn refresh(&mut self) -> Result<bool> {
        let folder = self.out.join(FOLDER);
        let names =
            file_names(&folder).with_context(|| format!("cannot read {}", folder.display()))?;
        let mut has_changed = !self.files.keys().all(|name| names.contains(name));
        self.files.retain(|name, _| names.contains(name));
        for name in names {
            let path = folder.join(&name);
            let bytes = text::read_bytes(&path, MAX_FILE_BYTES)?;
            if self.files.get(&name).is_some_and(|known| known.bytes == bytes) {
                continue;
            }
            let content = MarkerFile::parse(&text::decode(&bytes))
                .with_context(|| format!("cannot read the marks in {}", path.display()))?;
            ensure!(
                content.exercise == self.exercise,
                "{} has marks for {}, not {}; move it away, or use another results folder",
                path.display(),
                content.exercise,
                self.exercise
            );
            self.files.insert(name, ReadFile { bytes, content });
            has_changed = true;
        }
        Ok(has_changed)
    }

    pub fn exercise(&self) -> &str {
        &self.exercise
    }

    pub(super) fn signed(&self) -> impl Iterator<Item = &Arc<Signed>> {
        self.files.values().flat_map(|file| &file.content.marks)
    }

    pub fn all(&self) -> impl Iterator<Item = &SavedMark> {
        self.signed().map(|signed| &signed.mark)
    }

    /// Returns the path of a marker's file. It fails if that file is another marker's.
    pub fn path_of(&self, marker: &str) -> Result<PathBuf> {
        let name = file_name(marker);
        let path = self.out.join(FOLDER).join(&name);
        if let Some(ReadFile { content, .. }) = self.files.get(&name) {
            ensure!(
                content.marker.to_lowercase() == marker.to_lowercase(),
                "{} has the marks of {}; give another name with --as",
                path.display(),
                content.marker
            );
        }
        Ok(path)
    }

    /// Adds marks to a marker's file, all of them or none. They are on the disk when it returns.
    pub fn save(&mut self, marker: &str, new: Vec<SavedMark>) -> Result<()> {
        // Each marker has a lock apart from the store's, so marks can be saved while `grade` runs.
        let lock = File::options()
            .create(true)
            // Windows cannot lock a file that is open only for appending.
            .read(true)
            .append(true)
            .open(self.out.join(store::FOLDER).join(file_name(marker) + ".lock"))
            .with_context(|| self.unwritable())?;
        // Some network file systems cannot lock. One process for each marker is still safe there.
        let _ = lock.lock();
        // Another process may have saved under the same name, and a damaged file must stop the save.
        self.refresh()?;
        let (path, name) = (self.path_of(marker)?, file_name(marker));
        let mut content = match self.files.get(&name) {
            Some(known) => known.content.clone(),
            None => MarkerFile::new(&self.exercise, marker),
        };
        let replaced: HashSet<_> = self.all().flat_map(|mark| &mark.replaces).collect();
        for mut mark in new {
            // The marker's earlier marks on this subject that no longer stand are dropped too.
            let earlier = content.marks.iter().map(|old| &old.mark).filter(|old| {
                old.on == mark.on
                    && old.student == mark.student
                    && (old.value.is_none() || replaced.contains(&old.id))
            });
            mark.replaces.extend(earlier.map(|old| old.id.clone()));
            content.add(mark);
        }
        let bytes = content.to_text()?.into_bytes();
        write_durably(&self.out.join(FOLDER), &path, &bytes).with_context(|| self.unwritable())?;
        self.files.insert(name, ReadFile { bytes, content });
        Ok(())
    }

    /// Records that the outputs have been written from these marks.
    pub(in crate::class) fn note_published(&self, store: &store::Store) -> Result<()> {
        store.replace(&store.path(PUBLISHED), self.hash().as_bytes())
    }

    pub(in crate::class) fn are_published(&self) -> bool {
        match fs::read(self.out.join(store::FOLDER).join(PUBLISHED)) {
            Ok(hash) => hash == self.hash().as_bytes(),
            Err(_) => self.files.is_empty(),
        }
    }

    fn hash(&self) -> String {
        Key::new("marks, format 1").with_all(self.files.values().map(|file| &file.bytes)).hex()
    }

    fn unwritable(&self) -> String {
        let folder = self.out.join(FOLDER);
        format!("cannot write to {}; make room or fix its permissions", folder.display())
    }
}

/// Names that differ only in letter case get one file, since some file systems cannot tell them
/// apart.
fn file_name(marker: &str) -> String {
    format!("{}.json", names::for_file(&marker.to_lowercase()))
}

/// Lists the markers' files. Hidden files are drafts, or are left by editors and by macOS.
fn file_names(folder: &Path) -> io::Result<Vec<String>> {
    let items = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        items => items?,
    };
    let mut names = Vec::new();
    for item in items {
        let name = item?.file_name().to_string_lossy().into_owned();
        if name.to_lowercase().ends_with(".json") && !name.starts_with('.') {
            names.push(name);
        }
    }
    Ok(names)
}

/// Replaces a file so that a crash or a power cut leaves either the old content or the new.
fn write_durably(folder: &Path, path: &Path, content: &[u8]) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut draft = platform::ordinary_temporary(folder)?;
    draft.write_all(content)?;
    draft.as_file().sync_all()?;
    platform::persist(draft, path)?;
    // Syncing the folder makes the new name last. Windows and some network drives cannot do that.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}
