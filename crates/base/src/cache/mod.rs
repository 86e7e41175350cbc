//! The build cache: folders named by a hash of all that went into them.
//!
//! An entry is made in a draft folder and renamed into place, so it is whole or absent. Whoever
//! uses an entry holds a shared lock on its seal, the file of checksums that `seal.rs` writes. The
//! lock keeps other processes from evicting the entry.

mod seal;

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use anyhow::{Context, Result};
use etcetera::BaseStrategy;

use crate::platform;
use crate::text::MIB;

pub const DAMAGED_CACHE: &str = "the build cache was damaged or deleted during the run; try again";
const DEFAULT_BOUND: u64 = 1024 * MIB;
/// A counter file grows by one byte each time this many bytes are stored in the cache, so its
/// length says when to trim the cache.
const BYTES_PER_COUNT: u64 = 16 * 1024;

/// A hash of a sequence of parts.
#[derive(Clone)]
pub struct Key(blake3::Hasher);

impl Key {
    pub fn new(kind: &str) -> Self {
        Self(blake3::Hasher::new()).with(kind)
    }

    pub fn with(mut self, part: impl AsRef<[u8]>) -> Self {
        let part = part.as_ref();
        self.0.update(&(part.len() as u64).to_le_bytes()).update(part);
        self
    }

    pub fn with_all(self, parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Self {
        let inner = parts.into_iter().fold(Key::new("parts"), Key::with);
        self.with(inner.0.finalize().as_bytes())
    }

    pub fn hex(&self) -> String {
        self.0.finalize().to_hex()[..32].to_owned()
    }
}

/// A finished folder in the cache, safe from eviction while this lives.
#[derive(Debug)]
pub struct Entry {
    path: PathBuf,
    lock: File,
    verified: Verified,
}

/// The entries that have been checked in full. An entry that many submissions share is then checked
/// only once.
type Verified = Arc<Mutex<HashSet<seal::Stamp>>>;

impl Entry {
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Returns the `Key::hex` of the entry's key.
    pub fn id(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Whether the entry's files still match their checksums. Returns false if somebody has deleted
    /// the cache, even if the entry has been made again since. A damaged entry is discarded.
    pub fn is_intact(&self) -> bool {
        if self.is_deleted() {
            return false;
        }
        let stamp = seal::stamp(&self.path);
        let verified = || self.verified.lock().unwrap_or_else(PoisonError::into_inner);
        if verified().contains(&stamp) {
            return true;
        }
        let holds = seal::holds(&self.path, seal::Depth::Whole);
        if holds {
            verified().insert(stamp);
        } else {
            self.discard();
        }
        holds
    }

    /// Marks the entry as damaged, so that it is made again when it is next wanted.
    pub fn discard(&self) {
        if !self.is_deleted() {
            seal::remove(&self.path);
        }
    }

    fn is_deleted(&self) -> bool {
        !platform::is_same_file(&self.lock, &seal::path(&self.path))
    }
}

/// Whether all the entries are intact. It checks every one, so that a single retry replaces all
/// that are damaged.
pub fn are_intact<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> bool {
    entries.into_iter().filter(|entry| !entry.is_intact()).count() == 0
}

#[derive(Clone)]
pub struct Cache {
    source_hash: &'static str,
    root: PathBuf,
    bound: u64,
    verified: Verified,
}

impl Cache {
    /// Finds the cache's folder. It touches nothing on disk, since a command that builds nothing
    /// needs no cache.
    pub fn locate(source_hash: &'static str) -> Result<Self> {
        let folder = match std::env::var_os("HARNESS_CACHE_DIR").filter(|folder| !folder.is_empty())
        {
            Some(folder) => std::path::absolute(folder)?,
            None => etcetera::base_strategy::choose_native_strategy()
                .context(
                    "cannot find your home folder; set HARNESS_CACHE_DIR to a folder for builds",
                )?
                .cache_dir()
                .join("harness"),
        };
        let bound = match std::env::var("HARNESS_CACHE_MIB") {
            Ok(mib) => mib
                .parse::<u64>()
                .context("HARNESS_CACHE_MIB must be a whole number")?
                .saturating_mul(MIB),
            Err(_) => DEFAULT_BOUND,
        };
        // The cache uses a subfolder, so that eviction never deletes other files that the user
        // keeps in the chosen folder.
        Ok(Self::at(source_hash, &folder.join("builds-1"), bound))
    }

    pub fn at(source_hash: &'static str, root: &Path, bound: u64) -> Self {
        Self { source_hash, root: root.to_owned(), bound, verified: Verified::default() }
    }

    /// Returns a hash of the harness's own source. It belongs in the key of each entry whose content
    /// depends on the code that made it.
    pub fn source_hash(&self) -> &'static str {
        self.source_hash
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn bound(&self) -> u64 {
        self.bound
    }

    pub fn get(&self, key: &Key) -> Option<Entry> {
        self.get_by_id(&key.hex())
    }

    /// Returns the entry whose `Key::hex` is `id`. Only the start of each file is checked, and
    /// `Entry::is_intact` checks the rest.
    pub fn get_by_id(&self, id: &str) -> Option<Entry> {
        let entry = self.hold(self.root.join(id)).ok()?;
        if entry.is_deleted() || !seal::holds(&entry.path, seal::Depth::Start) {
            return None;
        }
        Some(entry)
    }

    /// Like `get`, but checks no file, which saves time for an entry that has thousands. The caller
    /// must ask `Entry::is_intact` before it blames a failure on anything else.
    pub fn get_unchecked(&self, key: &Key) -> Option<Entry> {
        self.hold(self.root.join(key.hex())).ok().filter(|entry| !entry.is_deleted())
    }

    /// Keeps the entry in this folder from eviction, and marks it as used just now.
    fn hold(&self, path: PathBuf) -> std::io::Result<Entry> {
        let lock = platform::open_lock(&seal::path(&path))?;
        // Some network file systems cannot lock; the cache still works there, less safely.
        let _ = lock.lock_shared();
        let _ = lock.set_modified(SystemTime::now());
        Ok(Entry { path, lock, verified: self.verified.clone() })
    }

    /// Returns the entry for `key`, and calls `make` to fill it if it is absent. Others who want
    /// the entry meanwhile wait.
    pub fn get_or_make<E: From<anyhow::Error>>(
        &self,
        key: &Key,
        make: impl FnOnce(&Path) -> Result<(), E>,
    ) -> Result<Entry, E> {
        if let Some(entry) = self.get(key) {
            return Ok(entry);
        }
        let turn = self.maker_lock(&key.hex())?;
        let _ = turn.file.lock();
        self.make_locked(turn, key, make)
    }

    /// Like `get_or_make`, but returns `None` instead of waiting if somebody else is making the
    /// entry.
    pub fn get_or_make_unless_busy<E: From<anyhow::Error>>(
        &self,
        key: &Key,
        make: impl FnOnce(&Path) -> Result<(), E>,
    ) -> Result<Option<Entry>, E> {
        if let Some(entry) = self.get(key) {
            return Ok(Some(entry));
        }
        let turn = self.maker_lock(&key.hex())?;
        if is_locked_by_another(&turn.file) {
            return Ok(None);
        }
        self.make_locked(turn, key, make).map(Some)
    }

    fn maker_lock(&self, id: &str) -> Result<MakerLock> {
        let path = self.root.join(format!("{id}.turn"));
        let file = fs::create_dir_all(&self.root).and_then(|()| File::create(&path));
        Ok(MakerLock { path, file: file.with_context(|| self.unwritable())?, is_taken: false })
    }

    fn make_locked<E: From<anyhow::Error>>(
        &self,
        mut turn: MakerLock,
        key: &Key,
        make: impl FnOnce(&Path) -> Result<(), E>,
    ) -> Result<Entry, E> {
        turn.is_taken = true;
        if let Some(entry) = self.get(key) {
            return Ok(entry);
        }
        let draft = tempfile::TempDir::with_prefix_in(format!("{}.draft-", key.hex()), &self.root)
            .with_context(|| self.unwritable())?;
        make(draft.path())?;
        Ok(self.publish(draft.path(), key).with_context(|| self.unwritable())?)
    }

    /// Forgets an entry that has turned out to be stale.
    pub fn remove(&self, key: &Key) {
        let _ = platform::remove_dir_all(self.root.join(key.hex()));
    }

    /// Returns an error, with advice for the user, if the cache's folder cannot be written to.
    pub fn check_writable(&self) -> Result<()> {
        fs::create_dir_all(&self.root)
            .and_then(|()| tempfile::tempfile_in(&self.root))
            .with_context(|| self.unwritable())?;
        Ok(())
    }

    fn unwritable(&self) -> String {
        format!(
            "cannot write to the build cache {}; set HARNESS_CACHE_DIR to a folder that you can write to",
            self.root.display()
        )
    }

    fn publish(&self, draft: &Path, key: &Key) -> std::io::Result<Entry> {
        seal::write(draft)?;
        let size = size_of(draft);
        let path = self.root.join(key.hex());
        // The name may be taken by a damaged entry. Where locks do not work, another process may
        // also have made the entry meanwhile.
        if path.exists() || platform::rename(draft, &path).is_err() {
            if let Some(entry) = self.get(key) {
                return Ok(entry);
            }
            let _ = platform::remove_dir_all(&path);
            platform::rename(draft, &path)?;
        }
        let entry = self.hold(path)?;
        let counter_path = self.root.join("ledger");
        let mut counter = File::options().create(true).append(true).open(&counter_path)?;
        counter.write_all(&vec![b'.'; size.div_ceil(BYTES_PER_COUNT) as usize])?;
        if counter.metadata()?.len() * BYTES_PER_COUNT > self.bound / 8 {
            // Windows cannot shorten a file through a handle that only appends.
            File::create(&counter_path)?;
            self.trim();
        }
        Ok(entry)
    }

    /// Evicts the least recently used folders, leaving room for what is stored before the next trim.
    fn trim(&self) {
        let mut folders: Vec<_> = (fs::read_dir(&self.root).into_iter().flatten().flatten())
            .filter_map(|item| {
                let about = item.metadata().ok().filter(fs::Metadata::is_dir)?;
                let last_used = seal::path(&item.path()).metadata().unwrap_or(about).modified();
                Some((last_used.ok()?, size_of(&item.path()), item.path()))
            })
            .collect();
        folders.sort();
        let mut total: u64 = folders.iter().map(|(_, size, _)| size).sum();
        for (_, size, path) in folders {
            if total <= self.bound - self.bound / 8 {
                break;
            }
            if self.evict(&path) {
                total -= size;
            }
        }
    }

    /// Removes an entry or an abandoned draft, unless somebody is using or making it.
    fn evict(&self, folder: &Path) -> bool {
        let id = folder.file_prefix().unwrap_or_default().to_string_lossy();
        let Ok(mut turn) = self.maker_lock(&id) else { return false };
        if is_locked_by_another(&turn.file) {
            return false;
        }
        turn.is_taken = true;
        if let Some(lock) = platform::open_plain(&seal::path(folder)) {
            if is_locked_by_another(&lock) {
                return false;
            }
            // Removing the seal stops anyone from starting to use the entry. The lock file is
            // closed before the folder is removed, since Windows may not remove a folder with an
            // open file.
            seal::remove(folder);
        }
        platform::remove_dir_all(folder).is_ok()
    }
}

/// Tries to lock the file, and returns true if someone else holds the lock. If it returns false,
/// the caller now holds the lock, unless the file system cannot lock.
fn is_locked_by_another(file: &File) -> bool {
    matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock))
}

/// A file that is locked by whoever is making one entry, so that nobody else makes it too.
struct MakerLock {
    path: PathBuf,
    file: File,
    is_taken: bool,
}

impl Drop for MakerLock {
    fn drop(&mut self) {
        if self.is_taken {
            let _ = fs::remove_file(&self.path);
        }
    }
}

fn size_of(folder: &Path) -> u64 {
    let sizes = seal::files(folder).filter_map(|item| Some(item.metadata().ok()?.len()));
    sizes.map(|size| size.next_multiple_of(4096)).sum::<u64>() + 8192
}
