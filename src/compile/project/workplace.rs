//! The folder in which one command of a project runs. It is made for that command, and removed
//! afterwards.
//!
//! Build tools such as CMake write the folder's full path into what they make. Every command that
//! follows such a build gets the path that the build had, so those commands take turns.
//!
//! A command may leave anything in the folder, so nothing here follows a link.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Once;
use std::time::SystemTime;

use anyhow::{Context, Result};
use harness_base::cache::Cache;
use harness_base::platform::{self, Canonical};
use harness_base::text;
use harness_sandbox::LeftFile;
use walkdir::WalkDir;

const NAME_START: &str = "harness-project-";
const LOCK_START: &str = "workplace-";
/// This many new addresses are tried in the search for one whose lock is free.
const ADDRESS_TRIES: usize = 16;

/// The name of a workplace in the temporary folder. Nobody else can guess a new one.
#[derive(Clone, Debug)]
pub struct Address(String);

impl Address {
    fn new() -> Self {
        Self(format!("{NAME_START}{:016x}", fastrand::u64(..)))
    }

    /// Reads what `as_str` gave. Returns `None` for any other text.
    pub fn parse(name: &str) -> Option<Self> {
        let digits = name.strip_prefix(NAME_START)?;
        let is_valid = digits.len() == 16 && digits.chars().all(|c| c.is_ascii_hexdigit());
        if is_valid { Some(Self(name.to_owned())) } else { None }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Returns the part of the name that is random.
    pub fn digits(&self) -> &str {
        &self.0[NAME_START.len()..]
    }

    /// Returns the file whose lock gives the turn. Addresses that end alike share a file, so that
    /// the cache holds only a few of them.
    fn lock_path(&self, cache: &Cache) -> PathBuf {
        cache.root().join(format!("{LOCK_START}{}", &self.0[self.0.len() - 2..]))
    }
}

pub struct Workplace {
    /// The folder that only this user can enter. It holds `folder`.
    outer: PathBuf,
    folder: PathBuf,
    address: Address,
    /// The locked file. It holds the path of `outer`, so that the folder is removed later if this
    /// process is killed.
    turn: File,
}

impl Workplace {
    /// Makes an empty folder at a new address, or at the given one once no other command has it.
    pub fn open(cache: &Cache, address: Option<&Address>) -> Result<Self> {
        static SWEPT: Once = Once::new();
        SWEPT.call_once(|| remove_abandoned(cache));
        let parent = std::env::temp_dir();
        let open = || -> io::Result<Self> {
            let (address, mut turn) = take_turn(cache, address)?;
            remove_recorded(&mut turn)?;
            let outer = parent.canonical()?.join(address.as_str());
            harness_sandbox::remove_folder(&outer);
            turn.write_all(outer.to_string_lossy().as_bytes())?;
            // A folder that is made under a random name and then renamed is never open to others.
            let private = platform::private_folder(NAME_START)?;
            platform::rename(private.path(), &outer)?;
            let place = Self { folder: outer.join("project"), outer, address, turn };
            fs::create_dir(&place.folder)?;
            Ok(place)
        };
        open().with_context(|| {
            format!(
                "cannot make a folder in {}; set TMPDIR to a folder that you can write to",
                parent.display()
            )
        })
    }

    /// Returns the project's top folder.
    pub fn path(&self) -> &Path {
        &self.folder
    }

    pub fn address(&self) -> &Address {
        &self.address
    }

    /// Returns the folder that the command may write in.
    pub fn outer(&self) -> &Path {
        &self.outer
    }

    /// Whether the project's folder is still there, and has not been swapped for a link.
    pub fn is_in_place(&self) -> bool {
        self.folder.symlink_metadata().is_ok_and(|about| about.is_dir())
    }

    /// Lists everything but folders, each with the time at which it was last written.
    pub fn listing(&self) -> BTreeMap<String, Option<SystemTime>> {
        let items = WalkDir::new(&self.folder).follow_root_links(false).min_depth(1);
        let mut listing = BTreeMap::new();
        for item in items.into_iter().flatten().filter(|item| !item.file_type().is_dir()) {
            let path = item.path().strip_prefix(&self.folder).unwrap_or(item.path());
            let time = item.metadata().ok().and_then(|about| about.modified().ok());
            listing.insert(path.to_string_lossy().replace(MAIN_SEPARATOR, "/"), time);
        }
        listing
    }

    /// Reads a file of at most `most` bytes that the command has left.
    pub fn read(&self, name: &str, most: u64) -> LeftFile {
        let path = self.folder.join(name);
        let mut inside: Vec<_> = path.ancestors().take_while(|it| *it != self.outer).collect();
        while let Some(part) = inside.pop() {
            match part.symlink_metadata() {
                Err(_) => return LeftFile::Missing,
                Ok(about) if about.is_symlink() => return LeftFile::Link,
                Ok(about) if inside.is_empty() && about.is_dir() => return LeftFile::Folder,
                Ok(about) if inside.is_empty() && !about.is_file() => return LeftFile::Special,
                Ok(about) if inside.is_empty() && about.len() > most => return LeftFile::TooLarge,
                Ok(_) => {}
            }
        }
        text::read_bytes(&path, most).map_or(LeftFile::Unreadable, LeftFile::Bytes)
    }

    /// Returns a tool's output with paths relative to the project, as a student knows them.
    pub fn relative(&self, output: &[u8]) -> String {
        let folder = self.folder.to_string_lossy();
        let output = text::from_output(output).replace(&format!("{folder}{MAIN_SEPARATOR}"), "");
        output.replace(&*folder, ".")
    }
}

impl Drop for Workplace {
    fn drop(&mut self) {
        harness_sandbox::remove_folder(&self.outer);
        let _ = self.turn.set_len(0);
    }
}

/// Returns an address and its locked file. Unrelated addresses may share that file, so a new address
/// is chosen so that it need not wait.
fn take_turn(cache: &Cache, wanted: Option<&Address>) -> io::Result<(Address, File)> {
    if wanted.is_none() {
        for address in std::iter::repeat_with(Address::new).take(ADDRESS_TRIES) {
            let turn = open_lock(&address.lock_path(cache))?;
            if turn.try_lock().is_ok() {
                return Ok((address, turn));
            }
        }
    }
    let address = wanted.cloned().unwrap_or_else(Address::new);
    let turn = open_lock(&address.lock_path(cache))?;
    turn.lock()?;
    Ok((address, turn))
}

fn open_lock(path: &Path) -> io::Result<File> {
    fs::create_dir_all(path.with_file_name(""))?;
    File::options().read(true).write(true).create(true).truncate(false).open(path)
}

/// Removes the workplaces of harnesses that were killed.
fn remove_abandoned(cache: &Cache) {
    for item in fs::read_dir(cache.root()).into_iter().flatten().flatten() {
        if item.file_name().to_string_lossy().starts_with(LOCK_START)
            && item.metadata().is_ok_and(|about| about.len() > 0)
            && let Ok(mut lock) = open_lock(&item.path())
            && lock.try_lock().is_ok()
        {
            let _ = remove_recorded(&mut lock);
        }
    }
}

/// Removes the workplace that a locked file names, and empties the file.
fn remove_recorded(lock: &mut File) -> io::Result<()> {
    let mut recorded = Vec::new();
    if lock.read_to_end(&mut recorded)? == 0 {
        return Ok(());
    }
    let folder = PathBuf::from(text::from_output(&recorded));
    if folder.file_name().and_then(|name| Address::parse(name.to_str()?)).is_some() {
        harness_sandbox::remove_folder(&folder);
    }
    lock.set_len(0)?;
    lock.rewind()
}
