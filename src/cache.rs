//! The build cache: folders named by a hash of all that went into them.
//!
//! An entry is made in a draft folder and renamed into place, so it is whole or absent. Whoever
//! uses one holds a shared lock on it, which keeps other processes from evicting it.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use etcetera::BaseStrategy;

use crate::text::MIB;

const DEFAULT_BOUND: u64 = 1024 * MIB;
/// The ledger grows by a byte for each of these that is stored, so its length says when to trim.
const LEDGER_UNIT: u64 = 16 * 1024;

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
}

impl Entry {
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// False once somebody has deleted the cache, even if the entry has been made again since.
    pub fn is_intact(&self) -> bool {
        use std::os::unix::fs::MetadataExt;
        self.lock.metadata().is_ok_and(|folder| folder.nlink() > 0) && is_whole(&self.path)
    }
}

pub struct Cache {
    root: PathBuf,
    bound: u64,
}

impl Cache {
    /// Touches nothing on disk: a command that builds nothing needs no cache.
    pub fn locate() -> Result<Self> {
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
        // Only this subfolder is ever trimmed, whatever else the user keeps beside it.
        Ok(Self { root: folder.join("builds-1"), bound })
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

    /// `id` is a `Key::hex`.
    pub fn get_by_id(&self, id: &str) -> Option<Entry> {
        let path = self.root.join(id);
        let lock = File::open(&path).ok()?;
        // Some network file systems cannot lock; the cache still works there, less safely.
        let _ = lock.lock_shared();
        let _ = lock.set_modified(SystemTime::now());
        let entry = Entry { path, lock };
        entry.is_intact().then_some(entry)
    }

    /// The entry for `key`, filled in by `make` if it is absent. Others who want it meanwhile wait.
    pub fn get_or_make<E: From<anyhow::Error>>(
        &self,
        key: &Key,
        make: impl FnOnce(&Path) -> Result<(), E>,
    ) -> Result<Entry, E> {
        if let Some(entry) = self.get(key) {
            return Ok(entry);
        }
        let _turn = Turn::wait(self.root.join(format!("{}.turn", key.hex())))
            .with_context(|| self.unwritable())?;
        if let Some(entry) = self.get(key) {
            return Ok(entry);
        }
        let draft = tempfile::TempDir::with_prefix_in("draft-", &self.root)
            .with_context(|| self.unwritable())?;
        let lock = File::open(draft.path()).with_context(|| self.unwritable())?;
        let _ = lock.lock_shared();
        make(draft.path())?;
        Ok(self.publish(draft.path(), lock, key).with_context(|| self.unwritable())?)
    }

    /// Forgets an entry that has turned out to be stale.
    pub fn remove(&self, key: &Key) {
        let _ = fs::remove_dir_all(self.root.join(key.hex()));
    }

    /// Fails, with advice, if nothing can be stored.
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

    fn publish(&self, draft: &Path, lock: File, key: &Key) -> std::io::Result<Entry> {
        fs::write(draft.join(SEAL), seal(draft))?;
        let size = size_of(draft);
        let path = self.root.join(key.hex());
        if fs::rename(draft, &path).is_err() {
            if let Some(entry) = self.get(key) {
                return Ok(entry);
            }
            fs::remove_dir_all(&path)?;
            fs::rename(draft, &path)?;
        }
        let mut ledger =
            File::options().create(true).append(true).open(self.root.join("ledger"))?;
        ledger.write_all(&vec![b'.'; size.div_ceil(LEDGER_UNIT) as usize])?;
        if ledger.metadata()?.len() * LEDGER_UNIT > self.bound / 8 {
            ledger.set_len(0)?;
            self.trim();
        }
        Ok(Entry { path, lock })
    }

    /// Evicts the least recently used folders, leaving room for what is stored before the next trim.
    fn trim(&self) {
        let mut folders: Vec<_> = (fs::read_dir(&self.root).into_iter().flatten().flatten())
            .filter_map(|item| {
                let about = item.metadata().ok().filter(fs::Metadata::is_dir)?;
                Some((about.modified().ok()?, size_of(&item.path()), item.path()))
            })
            .collect();
        folders.sort();
        let mut total: u64 = folders.iter().map(|(_, size, _)| size).sum();
        for (_, size, path) in folders {
            if total <= self.bound - self.bound / 8 {
                break;
            }
            let Ok(folder) = File::open(&path) else { continue };
            if !matches!(folder.try_lock(), Err(fs::TryLockError::WouldBlock))
                && fs::remove_dir_all(&path).is_ok()
            {
                total -= size;
            }
        }
    }
}

/// The exclusive right to make one entry.
struct Turn {
    path: PathBuf,
    _lock: File,
}

impl Turn {
    fn wait(path: PathBuf) -> std::io::Result<Self> {
        fs::create_dir_all(path.parent().unwrap_or(&path))?;
        let lock = File::create(&path)?;
        let _ = lock.lock();
        Ok(Self { path, _lock: lock })
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

/// Holds the count and size of an entry's files, so that one that was half deleted, or cut short by
/// a power failure, is not mistaken for a build.
const SEAL: &str = ".seal";

fn seal(folder: &Path) -> String {
    let (count, bytes) =
        file_sizes(folder).fold((0, 0), |(count, bytes), size| (count + 1, bytes + size));
    format!("{count} {bytes}")
}

fn is_whole(folder: &Path) -> bool {
    fs::read_to_string(folder.join(SEAL)).is_ok_and(|sealed| sealed == seal(folder))
}

fn size_of(folder: &Path) -> u64 {
    file_sizes(folder).map(|size| size.next_multiple_of(4096)).sum::<u64>() + 8192
}

fn file_sizes(folder: &Path) -> impl Iterator<Item = u64> {
    (walkdir::WalkDir::new(folder).into_iter().flatten())
        .filter(|item| item.file_type().is_file() && item.file_name() != SEAL)
        .filter_map(|item| Some(item.metadata().ok()?.len()))
}
