//! Keeps a project's folder as a command left it, so that later commands can start from a copy.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use harness_base::cache::Entry;
use harness_base::platform;
use tempfile::TempDir;

use super::files;
use super::workplace::{Address, Workplace};

/// In a store, this folder holds the project's files.
const FILES: &str = "files";
/// In a store, this file holds the `Address` at which the build ran, if one did.
const ADDRESS: &str = "address";

/// A project's folder as it was at some moment.
pub struct Snapshot {
    store: Store,
    /// The address at which the files were made. Files that no command has touched have none.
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

/// Copies a workplace's files and its address into the empty folder `store`.
pub(super) fn save(place: &Workplace, store: &Path) -> Result<()> {
    let folder = made_folder(store)?;
    if place.is_in_place() {
        files::copy(place.path(), &folder)?;
    }
    fs::write(store.join(ADDRESS), place.address().as_str())
        .with_context(|| format!("cannot write to {}", store.display()))
}

pub(super) fn made_folder(store: &Path) -> Result<PathBuf> {
    let folder = store.join(FILES);
    fs::create_dir(&folder).with_context(|| format!("cannot write to {}", store.display()))?;
    Ok(folder)
}

fn address_in(store: &Path) -> Option<Address> {
    Address::parse(&fs::read_to_string(store.join(ADDRESS)).ok()?)
}
