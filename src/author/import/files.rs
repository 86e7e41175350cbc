//! Reads the files of a folder or a zip, within limits. No link is followed out of the folder.

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use harness_base::junk;
use harness_base::path::SlashPath;
use harness_base::platform::{self, Canonical};
use harness_base::text::{self, MIB};

use super::draft::Notes;

const MAX_FILES: usize = 20_000;
const MAX_BYTES: u64 = 256 * MIB;
/// What version control, installers and operating systems leave in a project.
const LEFTOVERS: &[&str] =
    &[".git", "node_modules", "__pycache__", ".pytest_cache", ".gradle", "__MACOSX", ".DS_Store"];

#[derive(Clone)]
pub struct File {
    pub bytes: Vec<u8>,
    pub is_executable: bool,
}

impl File {
    pub fn of_text(text: String) -> Self {
        Self { bytes: text.into_bytes(), is_executable: false }
    }
}

/// The files, by their paths with `/` between the parts.
#[derive(Default)]
pub struct Files {
    by_path: BTreeMap<String, File>,
    total_bytes: u64,
}

impl Files {
    pub fn read(path: &Path, notes: &mut Notes) -> Result<Self> {
        let shown = path.display();
        let real = path
            .canonical()
            .with_context(|| format!("cannot read {shown}; check the name and the folder"))?;
        let mut files = Self::default();
        if real.is_dir() {
            files.add_folder(&real, notes).with_context(|| format!("cannot import {shown}"))?;
            return Ok(files);
        }
        let zip = platform::open_plain(&real).and_then(|file| zip::ZipArchive::new(file).ok());
        let zip = zip.with_context(|| {
            format!(
                "{shown} is neither a folder nor a whole zip; give the top folder of the repository or autograder"
            )
        })?;
        files.add_zip(zip, notes).with_context(|| format!("cannot import {shown}"))?;
        files.drop_wrapper();
        Ok(files)
    }

    pub fn has(&self, path: &str) -> bool {
        self.by_path.contains_key(path)
    }

    pub fn get(&self, path: &str) -> Option<&File> {
        self.by_path.get(path)
    }

    pub fn text(&self, path: &str) -> Option<String> {
        Some(text::decode(&self.get(path)?.bytes))
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.by_path.keys().map(String::as_str)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &File)> {
        self.by_path.iter().map(|(path, file)| (path.as_str(), file))
    }

    fn add_folder(&mut self, root: &Path, notes: &mut Notes) -> Result<()> {
        let walk = walkdir::WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter();
        let walk = walk.filter_entry(|item| {
            !LEFTOVERS.iter().any(|name| item.file_name() == *name)
                && !junk::is_by_mark(item.path())
                && !is_build_folder(item.path())
        });
        for item in walk {
            let item = item?;
            if item.file_type().is_dir() {
                continue;
            }
            let parts = item.path().strip_prefix(root)?.iter();
            let parts: Vec<_> =
                parts.map(|part| text::to_unicode(part.as_encoded_bytes())).collect();
            let name = parts.join("/");
            let real = item.path().canonical().ok().filter(|real| {
                real.starts_with(root) && !real.starts_with(root.join(".git")) && real.is_file()
            });
            let Some(real) = real else {
                notes.left_out.push(format!(
                    "{name} is not a plain file, nor a link to one in the same project"
                ));
                continue;
            };
            let file = fs::File::open(real).with_context(|| format!("cannot read {name}"))?;
            let is_executable = platform::is_marked_executable(&file.metadata()?);
            self.add(name, file, is_executable)?;
        }
        Ok(())
    }

    fn add_zip(&mut self, mut zip: zip::ZipArchive<fs::File>, notes: &mut Notes) -> Result<()> {
        for index in 0..zip.len() {
            let item = zip.by_index(index).context("the zip is damaged or has a password")?;
            let given = text::to_unicode(item.name_raw()).replace('\\', "/");
            if item.is_dir()
                || given.ends_with('/')
                || given.split('/').any(|part| LEFTOVERS.contains(&part))
            {
                continue;
            }
            match SlashPath::new(&given).normalised() {
                None => notes.left_out.push(format!("the path {given} leads out of the zip")),
                Some(name) if item.is_symlink() => notes.left_out.push(format!("{name} is a link")),
                Some(name) => {
                    let is_executable = item.unix_mode().is_some_and(|mode| mode & 0o100 != 0);
                    self.add(name, item, is_executable)?;
                }
            }
        }
        Ok(())
    }

    fn add(&mut self, name: String, content: impl Read, is_executable: bool) -> Result<()> {
        let mut bytes = Vec::new();
        let mut limited = content.take(MAX_BYTES - self.total_bytes + 1);
        limited.read_to_end(&mut bytes).with_context(|| format!("cannot read {name}"))?;
        self.total_bytes += bytes.len() as u64;
        ensure!(
            self.total_bytes <= MAX_BYTES && self.by_path.len() < MAX_FILES,
            "it has more than {MAX_FILES} files or {}; import a copy without the files that the tests do not need",
            text::size(MAX_BYTES)
        );
        self.by_path.insert(name, File { bytes, is_executable });
        Ok(())
    }

    /// Removes the one folder that holds everything, as in a zip that GitHub made.
    fn drop_wrapper(&mut self) {
        let top = self.paths().next().and_then(|path| path.split_once('/'));
        let Some(wrapper) = top.map(|(top, _)| format!("{top}/")) else { return };
        if wrapper == ".github/" || !self.paths().all(|path| path.starts_with(&wrapper)) {
            return;
        }
        let wrapped = std::mem::take(&mut self.by_path).into_iter();
        self.by_path =
            wrapped.map(|(path, file)| (path[wrapper.len()..].to_owned(), file)).collect();
    }
}

/// Whether this is the folder into which Maven or Cargo builds.
fn is_build_folder(path: &Path) -> bool {
    path.ends_with("target")
        && ["pom.xml", "Cargo.toml"].iter().any(|name| path.with_file_name(name).exists())
}
