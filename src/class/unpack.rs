//! Copies one student's files into a folder, opening their archives, within limits.
//!
//! Only plain files are made, and none is executable, so nothing here can be followed or run.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::Path;

use anyhow::anyhow;
use harness_base::junk;
use harness_base::path::SlashPath;
use harness_base::source;
use harness_base::text::{self, MIB};

use super::bundle::{self, Bundle, EntryKind};
use super::plain::is_archive;
use super::student::Upload;

const MAX_FILES: usize = 2000;
const MAX_BYTES: u64 = 128 * MIB;
/// A larger file is cut short, and is not kept for a marker.
const MAX_WHOLE_BYTES: u64 = 32 * MIB;
const MAX_NESTING: usize = 3;
const MAX_NAME_BYTES: usize = 512;
/// The most entries allowed in a zip. The limit is high because it also counts junk files, of which
/// build tools and editors can leave thousands.
const MAX_ZIP_ENTRIES: usize = 50_000;
const LEFT_OUT: &str = " was left out, as ";

pub struct Unpacked {
    pub names: Vec<String>,
    /// A sentence for each file that was left out, with the reason.
    pub refused: Vec<String>,
}

pub enum UnpackError {
    /// A limit was passed, as in "more than 2000 files".
    Limit(String),
    /// The archive that is being read is damaged.
    Unreadable(io::Error),
    /// The fault is not the student's, as with a full disk.
    Fault(anyhow::Error),
}

/// A project may have data files. So with `is_project`, a large file is not cut short, and an archive
/// among the project's own files is not opened.
pub fn unpack(
    download: &Bundle,
    files: &[Upload],
    into: &Path,
    is_project: bool,
) -> Result<Unpacked, UnpackError> {
    let done = Unpacked { names: Vec::new(), refused: Vec::new() };
    let mut unpacker = Unpacker {
        into,
        is_project,
        dot_names: &download.dot_names,
        keeps_archives: false,
        done,
        files: 0,
        bytes: 0,
        room_for_large_files: MAX_BYTES,
    };
    let keeps_archives = is_project && is_tree(files.iter().map(|upload| upload.name.as_str()));
    for Upload { name, entry, .. } in files {
        unpacker.keeps_archives = keeps_archives;
        let entry = &download.entries[*entry];
        match unpacker.entry(download, entry, ("", name), 0) {
            Err(UnpackError::Unreadable(error)) => {
                return Err(UnpackError::Fault(anyhow!(
                    "cannot read {} in the download: {error}",
                    entry.name
                )));
            }
            other => other?,
        }
    }
    // Some junk folders can be recognised only by a marker file inside them. A tar is read as a
    // stream, so the marker may come last. Those folders are therefore filtered out here, once all
    // names are known.
    let Unpacked { mut names, mut refused } = unpacker.done;
    let marked = junk::Marked::among(names.iter().map(String::as_str));
    names.retain(|name| !marked.holds(name));
    refused.retain(|note| !marked.holds(note.split(LEFT_OUT).next().unwrap_or(note)));
    Ok(Unpacked { names, refused })
}

/// Whether an unpacked file of this length is too large to keep, or was cut short.
pub fn is_too_large(name: &str, bytes: u64) -> bool {
    bytes > MAX_WHOLE_BYTES || bytes == source::max_bytes(name) + 1
}

/// The folder that an archive is unpacked to, and a name in that archive.
type ArchivePath<'a> = (&'a str, &'a str);

struct Unpacker<'a> {
    into: &'a Path,
    is_project: bool,
    dot_names: &'a [String],
    /// Whether the next archive is saved as it is.
    keeps_archives: bool,
    done: Unpacked,
    files: usize,
    bytes: u64,
    /// The bytes that `copy_rest` may still read.
    room_for_large_files: u64,
}

impl Unpacker<'_> {
    fn entry(
        &mut self,
        bundle: &Bundle,
        entry: &bundle::BundleEntry,
        path: ArchivePath,
        depth: usize,
    ) -> Result<(), UnpackError> {
        let Some(name) = self.admit(entry.kind, path)? else { return Ok(()) };
        let archive = bundle
            .read(entry, |file| self.save(&name, file))
            .map_err(UnpackError::Unreadable)??;
        archive.map_or(Ok(()), |archive| self.archive(&name, archive, depth + 1))
    }

    /// Returns the name to save a file under, or `None` if the file is refused.
    fn admit(
        &mut self,
        kind: EntryKind,
        (folder, name): ArchivePath,
    ) -> Result<Option<String>, UnpackError> {
        if kind == EntryKind::Folder {
            return Ok(None);
        }
        self.files += 1;
        if self.files > MAX_FILES {
            return Err(UnpackError::Limit(format!("more than {MAX_FILES} files")));
        }
        let why = match SlashPath::new(name).normalised() {
            _ if kind == EntryKind::Special => "it is a link, not a file",
            _ if folder.len() + name.len() > MAX_NAME_BYTES => "its name is too long",
            None => "its path leads out of the submission",
            Some(name) => return Ok(Some(format!("{folder}{name}"))),
        };
        self.refuse(&format!("{folder}{name}"), why);
        Ok(None)
    }

    fn refuse(&mut self, name: &str, why: &str) {
        self.done.refused.push(format!("{}{LEFT_OUT}{why}", text::shorten(name, 120)));
    }

    /// Saves a file. An archive is instead copied to a temporary file, which is returned to be
    /// unpacked.
    fn save(&mut self, name: &str, content: &mut dyn Read) -> Result<Option<File>, UnpackError> {
        let is_compressed_data = name.ends_with(".gz") && !name.ends_with(".tar.gz");
        if is_archive(name) && !self.keeps_archives && !(self.is_project && is_compressed_data) {
            let mut archive = tempfile::tempfile_in(self.into).map_err(unwritable)?;
            self.copy(content, &mut archive)?;
            return Ok(Some(archive));
        }
        let path = self.into.join(name);
        let folder = path.parent().unwrap_or(self.into);
        match fs::create_dir_all(folder).and_then(|()| File::create_new(&path)) {
            // At most one byte over the size limit for source files counts toward `MAX_BYTES`. That
            // is enough for a later read to refuse the file as too large.
            Ok(mut file) => {
                let most = if self.is_project { MAX_BYTES } else { source::max_bytes(name) };
                self.copy(&mut content.take(most + 1), &mut file)?;
                if file.stream_position().map_err(unwritable)? > most {
                    self.copy_rest(content, &mut file, most + 1).map_err(unwritable)?;
                }
                self.done.names.push(name.to_owned());
            }
            Err(error) => match error.kind() {
                ErrorKind::AlreadyExists | ErrorKind::NotADirectory => {
                    self.refuse(name, "another file has its name");
                }
                ErrorKind::InvalidFilename | ErrorKind::InvalidInput => {
                    self.refuse(name, "no file can have its name");
                }
                _ => return Err(unwritable(error)),
            },
        }
        Ok(None)
    }

    /// Copies the rest of a large file, such as a PDF, for a marker to open. If there is no room for
    /// it, the file stays cut at `length`, which is no reason to refuse the submission.
    fn copy_rest(&mut self, from: &mut dyn Read, to: &mut File, length: u64) -> io::Result<()> {
        let room = self.room_for_large_files.min(MAX_WHOLE_BYTES.saturating_sub(length));
        let copied = io::copy(&mut from.take(room + 1), to).unwrap_or(room + 1);
        self.room_for_large_files -= copied.min(room);
        if copied > room { to.set_len(length) } else { Ok(()) }
    }

    /// Copies a file. Unlike `io::copy`, this distinguishes a read error (a damaged archive) from a
    /// write error (such as a full disk).
    fn copy(&mut self, from: &mut dyn Read, to: &mut File) -> Result<(), UnpackError> {
        let mut buffer = [0; 16 * 1024];
        loop {
            let count = from.read(&mut buffer).map_err(UnpackError::Unreadable)?;
            if count == 0 {
                return Ok(());
            }
            self.count_bytes(count as u64)?;
            to.write_all(&buffer[..count]).map_err(unwritable)?;
        }
    }

    fn count_bytes(&mut self, bytes: u64) -> Result<(), UnpackError> {
        self.bytes += bytes;
        if self.bytes > MAX_BYTES {
            return Err(UnpackError::Limit(format!(
                "more than {} when unpacked",
                text::size(MAX_BYTES)
            )));
        }
        Ok(())
    }

    /// Unpacks an archive into a folder of its own name. Its first bytes say what kind it is.
    fn archive(&mut self, name: &str, mut file: File, depth: usize) -> Result<(), UnpackError> {
        if depth > MAX_NESTING {
            return Err(UnpackError::Limit(format!(
                "archives nested more than {MAX_NESTING} deep"
            )));
        }
        let mut start = Vec::new();
        file.rewind()
            .and_then(|()| (&file).take(2).read_to_end(&mut start))
            .and_then(|_| file.rewind())
            .map_err(unwritable)?;
        let (folder, before) = (format!("{name}/"), self.done.names.len());
        let unpacked = match &start[..] {
            b"PK" => self.zip(&folder, file, depth),
            b"\x1f\x8b" => self.tar(&folder, flate2::read::MultiGzDecoder::new(file), depth),
            _ => self.tar(&folder, file, depth),
        };
        let Err(UnpackError::Unreadable(_)) = unpacked else { return unpacked };
        // Discard whatever was unpacked from a damaged archive, since grading part of a program
        // would give an unfair verdict.
        self.done.names.truncate(before);
        let _ = fs::remove_dir_all(self.into.join(folder));
        self.refuse(name, "it is damaged, has a password, or is not a zip, tar or tar.gz");
        Ok(())
    }

    fn zip(&mut self, folder: &str, file: File, depth: usize) -> Result<(), UnpackError> {
        // Check the number of entries before opening the zip, because opening it loads the whole
        // list of entries into memory.
        let listing =
            zip::unstable::read::ZipIterable::try_new(&file, zip::read::Config::default());
        if listing.is_ok_and(|listing| listing.len() > MAX_ZIP_ENTRIES) {
            return Err(UnpackError::Limit(format!("more than {MAX_FILES} files")));
        }
        let zip = Bundle::of_zip(file, self.dot_names).map_err(UnpackError::Unreadable)?;
        let files = zip.entries.iter().filter(|entry| entry.kind == EntryKind::File);
        let keeps_archives = self.is_project && is_tree(files.map(|entry| entry.name.as_str()));
        zip.entries.iter().try_for_each(|entry| {
            self.keeps_archives = keeps_archives;
            self.entry(&zip, entry, (folder, &entry.name), depth)
        })
    }

    fn tar(&mut self, folder: &str, stream: impl Read, depth: usize) -> Result<(), UnpackError> {
        // Skipped entries of a tar still have to be read and decompressed, so the whole stream
        // counts towards the size limit.
        let (allowed, before) = (MAX_BYTES + 1 - self.bytes, self.bytes);
        let mut tar = tar::Archive::new(stream.take(allowed));
        let result = tar.entries().map_err(UnpackError::Unreadable)?.try_for_each(|entry| {
            let mut entry = entry.map_err(UnpackError::Unreadable)?;
            let (name, is_junk) =
                bundle::tidy(&text::to_unicode(&entry.path_bytes()), self.dot_names);
            let kind = match entry.header().entry_type() {
                kind if is_junk || kind.is_dir() || kind.is_pax_global_extensions() => {
                    EntryKind::Folder
                }
                kind if kind.is_file() => EntryKind::File,
                _ => EntryKind::Special,
            };
            let Some(name) = self.admit(kind, (folder, &name))? else { return Ok(()) };
            self.keeps_archives = self.is_project;
            let archive = self.save(&name, &mut entry)?;
            archive.map_or(Ok(()), |archive| self.archive(&name, archive, depth + 1))
        });
        let read = allowed - tar.into_inner().limit();
        self.count_bytes(read.saturating_sub(self.bytes - before)).and(result)
    }
}

/// Whether these files are a project's own, and not just an archive that was handed in with a few
/// documents. They are if there are folders, and code outside any archive.
fn is_tree<'a>(mut names: impl Iterator<Item = &'a str> + Clone) -> bool {
    const DOCUMENTS: [&str; 6] = ["pdf", "doc", "docx", "md", "txt", "html"];
    let is_code = |name: &str| {
        !is_archive(name) && !DOCUMENTS.contains(&SlashPath::new(name).extension().as_str())
    };
    names.clone().any(is_code) && names.any(|name| SlashPath::new(name).is_in_subfolder())
}

fn unwritable(error: io::Error) -> UnpackError {
    UnpackError::Fault(anyhow!(
        "cannot unpack the submission: {error}; check the space left under --out"
    ))
}
