//! Presents a zip or a folder as one sorted list of entries. Junk that editors and operating
//! systems leave behind is omitted.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use harness_base::junk;
use harness_base::platform::Canonical;
use harness_base::text;
use unicode_normalization::UnicodeNormalization;
use zip::ZipArchive;

use super::store;

/// Only the top folder of a repository has one of these.
const CLONE_MARKS: [&str; 2] = [".git", ".github"];

pub struct Bundle {
    pub entries: Vec<BundleEntry>,
    /// The hidden files and folders that are kept, because the assignment asks for them.
    pub dot_names: Vec<String>,
    /// The folders that are git repositories, or copies of one from GitHub.
    pub clones: HashSet<String>,
    zip: Option<Mutex<ZipArchive<BufReader<File>>>>,
}

pub struct BundleEntry {
    /// The entry's path, with `/` between its components. It is not validated, so it may point
    /// outside the bundle, as `../x` does.
    pub name: String,
    pub kind: EntryKind,
    location: Location,
}

#[derive(Clone, Copy, PartialEq)]
pub enum EntryKind {
    File,
    Folder,
    /// A link, a pipe or a device.
    Special,
}

enum Location {
    Disk(PathBuf),
    Zip(usize),
}

impl Bundle {
    /// Opens a class download, leaving out `out` and any other folder of results.
    pub fn open(path: &Path, out: &Path, dot_names: &[String]) -> Result<Self> {
        let shown = path.display();
        let folder = path
            .canonical()
            .with_context(|| format!("cannot read {shown}; check the name and the folder"))?;
        if folder.is_dir() {
            let out = out.canonical().unwrap_or_default();
            let is_written = |name| folder.starts_with(out.join(name));
            ensure!(
                folder != out && !is_written("submissions") && !is_written("feedback"),
                "the results would be written among the files of {shown}; choose another --out"
            );
            return Self::of_folder(&folder, &out, dot_names)
                .with_context(|| format!("cannot read {shown}"));
        }
        ensure!(folder.is_file(), "{shown} is neither a zip nor a folder");
        let file = File::open(path).with_context(|| format!("cannot read {shown}"))?;
        Self::of_zip(file, dot_names).with_context(|| {
            format!(
                "{shown} is not a whole zip; download it again, or unpack it and give the folder"
            )
        })
    }

    pub fn of_zip(file: File, dot_names: &[String]) -> io::Result<Self> {
        let zip = ZipArchive::new(BufReader::new(file))?;
        let (mut entries, mut clones) = (Vec::new(), HashSet::new());
        for index in 0..zip.len() {
            let item = zip.by_index_data(index)?;
            // Many tools write UTF-8 names without setting the zip's UTF-8 flag, so UTF-8 is tried
            // first. A name that is not valid UTF-8 is read as CP437.
            let name = match std::str::from_utf8(item.name_raw()) {
                Ok(name) => name.into(),
                Err(_) => item.name()?,
            };
            let kind = match (item.is_dir(), item.is_symlink()) {
                (true, _) => EntryKind::Folder,
                (_, true) => EntryKind::Special,
                _ => EntryKind::File,
            };
            let clone = CLONE_MARKS.iter().find_map(|mark| name.split_once(&format!("/{mark}/")));
            clones.extend(clone.map(|(folder, _)| tidy(folder, dot_names).0));
            entries.extend(BundleEntry::new(&name, kind, Location::Zip(index), dot_names));
        }
        Ok(Self { clones, ..Self::sorted(entries, dot_names, Some(zip)) })
    }

    fn of_folder(folder: &Path, out: &Path, dot_names: &[String]) -> Result<Self> {
        let name_of = |path: &Path| {
            let parts = path.strip_prefix(folder).unwrap_or(path).iter();
            parts
                .map(|part| text::to_unicode(part.as_encoded_bytes()))
                .collect::<Vec<_>>()
                .join("/")
        };
        let walk = walkdir::WalkDir::new(folder).min_depth(1).into_iter().filter_entry(|item| {
            let is_results = item.file_type().is_dir() && store::is_in(item.path());
            !is_results
                && !junk::is_by_mark(item.path())
                && !tidy(&name_of(item.path()), dot_names).1
        });
        let (mut entries, mut clones) = (Vec::new(), HashSet::new());
        for item in walk {
            let (path, kind) = match item {
                // Skip the `--out` folder and the folders that lead to it, so that they are not
                // taken for students.
                Ok(item) if out.starts_with(item.path()) => continue,
                Ok(item) if item.file_type().is_dir() => (item.into_path(), EntryKind::Folder),
                Ok(item) if item.file_type().is_file() => (item.into_path(), EntryKind::File),
                Ok(item) => (item.into_path(), EntryKind::Special),
                // An unreadable folder becomes an unreadable file, so that the error shows in that
                // student's row.
                Err(error) => match error.path().filter(|path| *path != folder) {
                    Some(path) => (path.join("*"), EntryKind::File),
                    None => return Err(error.into()),
                },
            };
            if kind == EntryKind::Folder && CLONE_MARKS.iter().any(|it| path.join(it).exists()) {
                clones.insert(tidy(&name_of(&path), dot_names).0);
            }
            entries.extend(BundleEntry::new(
                &name_of(&path),
                kind,
                Location::Disk(path),
                dot_names,
            ));
        }
        Ok(Self { clones, ..Self::sorted(entries, dot_names, None) })
    }

    fn sorted(
        mut entries: Vec<BundleEntry>,
        dot_names: &[String],
        zip: Option<ZipArchive<BufReader<File>>>,
    ) -> Self {
        let marked = junk::Marked::among(entries.iter().map(|entry| entry.name.as_str()));
        entries.retain(|entry| !marked.holds(&entry.name));
        entries.sort_by(|a, b| a.name.cmp(&b.name));
        entries.dedup_by(|a, b| a.name == b.name && [a.kind, b.kind] == [EntryKind::Folder; 2]);
        Self {
            entries,
            dot_names: dot_names.to_vec(),
            clones: HashSet::new(),
            zip: zip.map(Mutex::new),
        }
    }

    pub fn read<T>(
        &self,
        entry: &BundleEntry,
        take: impl FnOnce(&mut dyn Read) -> T,
    ) -> io::Result<T> {
        match (&entry.location, &self.zip) {
            (Location::Disk(path), _) => Ok(take(&mut File::open(path)?)),
            (Location::Zip(index), Some(zip)) => {
                let mut zip = zip.lock().unwrap_or_else(PoisonError::into_inner);
                Ok(take(&mut zip.by_index(*index)?))
            }
            (Location::Zip(_), None) => Err(io::ErrorKind::NotFound.into()),
        }
    }

    /// Returns a file's CRC-32. A zip stores it, so a zipped file is not read.
    pub fn checksum(&self, entry: &BundleEntry) -> Option<u32> {
        match (&entry.location, &self.zip) {
            _ if entry.kind != EntryKind::File => None,
            (Location::Zip(index), Some(zip)) => {
                Some(zip.lock().ok()?.by_index_data(*index).ok()?.crc32())
            }
            _ => {
                let mut sum = flate2::CrcWriter::new(io::sink());
                self.read(entry, |file| io::copy(file, &mut sum)).ok()?.ok()?;
                Some(sum.crc().sum())
            }
        }
    }
}

impl BundleEntry {
    /// Makes an entry. A junk file becomes an entry for the folder that held it, so that a student
    /// who handed in only junk still gets a row in the results.
    fn new(name: &str, kind: EntryKind, location: Location, dot_names: &[String]) -> Option<Self> {
        let (name, is_junk) = tidy(name, dot_names);
        let kind = if is_junk { EntryKind::Folder } else { kind };
        (!name.is_empty()).then_some(Self { name, kind, location })
    }
}

/// Normalises a path, and truncates it before the first component that is junk, such as
/// `Thumbs.db`. Also returns whether it was truncated. The `dot_names` are not junk.
pub fn tidy(name: &str, dot_names: &[String]) -> (String, bool) {
    let name: String = name.nfc().map(|c| if c == '\\' { '/' } else { c }).collect();
    let parts: Vec<_> = name.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
    let is_junk = |part: &str| {
        part != ".."
            && !dot_names.iter().any(|kept| kept == part)
            && (junk::is_by_name(part) || matches!(part, "Thumbs.db" | "desktop.ini"))
    };
    let junk = parts.iter().position(|part| is_junk(part));
    let root = if name.starts_with('/') { "/" } else { "" };
    (root.to_owned() + &parts[..junk.unwrap_or(parts.len())].join("/"), junk.is_some())
}
