//! Keeps a project's folder as a command left it, so that later commands can start from a copy.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use harness_base::cache::Entry;
use harness_base::{platform, text};
use tempfile::TempDir;
use walkdir::WalkDir;

use super::files;
use super::workplace::{Address, Workplace};

/// In a store, this folder holds the project's files.
const FILES: &str = "files";
/// In a store, this file holds the `Address` at which the files must be used, if there is one.
const ADDRESS: &str = "address";
/// A file that is larger than this is not searched for an address.
const MOST_SEARCHED_BYTES: u64 = 16 * text::MIB;
/// Files that start like this may hold an address in a form that a search misses. They are zip and
/// jar files, gzip, xz and zstd files, and .NET programs, whose text is UTF-16.
const OPAQUE_STARTS: [&[u8]; 5] = [b"PK", b"\x1f\x8b", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"MZ"];

/// A project's folder as it was at some moment.
pub struct Snapshot {
    store: Store,
    /// The address at which the files were made, unless they work as well at any other.
    pub(super) address: Option<Address>,
}

enum Store {
    Cached(Entry),
    Temporary(TempDir),
}

impl Snapshot {
    pub(super) fn cached(entry: Entry) -> Arc<Self> {
        Arc::new(Self { address: address_in(entry.path()), store: Store::Cached(entry) })
    }

    /// Makes a snapshot that lasts only as long as this process needs it. `fill` gets its folder.
    pub(super) fn temporary<E: From<anyhow::Error>>(
        fill: impl FnOnce(&Path) -> Result<(), E>,
    ) -> Result<Arc<Self>, E> {
        let folder = platform::private_folder("harness-kept-")
            .context("cannot make a temporary folder; check TMPDIR")?;
        fill(folder.path())?;
        Ok(Arc::new(Self { address: address_in(folder.path()), store: Store::Temporary(folder) }))
    }

    pub(super) fn files(&self) -> PathBuf {
        match &self.store {
            Store::Cached(entry) => entry.path().join(FILES),
            Store::Temporary(folder) => folder.path().join(FILES),
        }
    }

    pub(super) fn entry(&self) -> Option<&Entry> {
        if let Store::Cached(entry) = &self.store { Some(entry) } else { None }
    }
}

/// Copies a workplace's files into the empty folder `store`. The address is kept too if
/// `keeps_address` is true, or if the files may refer to it.
pub(super) fn save(place: &Workplace, store: &Path, keeps_address: bool) -> Result<()> {
    let folder = made_folder(store)?;
    if place.is_in_place() {
        files::copy(place.path(), &folder)?;
    }
    if !keeps_address && !may_refer_to(&folder, place.address()) {
        return Ok(());
    }
    fs::write(store.join(ADDRESS), place.address().as_str())
        .with_context(|| format!("cannot write to {}", store.display()))
}

/// Whether anything below `folder` may hold the address, in its name, its content or its target.
fn may_refer_to(folder: &Path, address: &Address) -> bool {
    // A compiler may store a string in pieces of 8 bytes, so any 8 of the digits count.
    let pieces = || address.digits().as_bytes().windows(8);
    let holds = |bytes: &[u8]| pieces().any(|piece| memchr::memmem::find(bytes, piece).is_some());
    let refers = |item: walkdir::DirEntry| -> Result<bool> {
        if holds(item.file_name().as_encoded_bytes()) {
            return Ok(true);
        }
        if item.file_type().is_dir() {
            return Ok(false);
        }
        if item.file_type().is_symlink() {
            return Ok(holds(fs::read_link(item.path())?.as_os_str().as_encoded_bytes()));
        }
        let bytes = text::read_bytes(item.path(), MOST_SEARCHED_BYTES)?;
        Ok(OPAQUE_STARTS.iter().any(|start| bytes.starts_with(start)) || holds(&bytes))
    };
    let mut items = WalkDir::new(folder).min_depth(1).into_iter();
    items.any(|item| item.map_or(true, |item| refers(item).unwrap_or(true)))
}

pub(super) fn made_folder(store: &Path) -> Result<PathBuf> {
    let folder = store.join(FILES);
    fs::create_dir(&folder).with_context(|| format!("cannot write to {}", store.display()))?;
    Ok(folder)
}

fn address_in(store: &Path) -> Option<Address> {
    Address::parse(&fs::read_to_string(store.join(ADDRESS)).ok()?)
}
