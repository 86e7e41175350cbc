//! The user ids under which root runs commands when the kernel has no Landlock.
//!
//! Root without capabilities still owns the system's files, so a command could replace the harness
//! or its results. Each keeper therefore gets a user id of its own, which its commands inherit.
//! They can change only what is lent to them, and commands that run at the same time share nothing.

use std::fs::{self, Permissions};
use std::io;
use std::os::fd::BorrowedFd;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, fchown, lchown};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};

use anyhow::{Context, Result, bail};
use walkdir::WalkDir;

use crate::Policy;

/// The first of the `IDS` user ids that systemd reserves for dynamic users. No person has one of
/// these ids, and all are valid in a container that maps only the first 65,536 ids.
const FIRST_ID: u32 = 61184;
const IDS: u32 = 4336;
const ROOT: u32 = 0;
const OTHERS_MAY_ENTER: u32 = 0o001;

/// A user, and a group with the same number.
#[derive(Clone, Copy)]
pub struct OtherUser {
    pub id: u32,
}

/// A folder that belongs to another user until this is dropped, once their command has ended.
pub struct LentFolder {
    folder: PathBuf,
}

impl OtherUser {
    pub fn next() -> Self {
        static MADE: AtomicU32 = AtomicU32::new(0);
        // The process id makes it unlikely that two harnesses on one machine choose alike.
        let start = std::process::id().wrapping_mul(64);
        Self { id: FIRST_ID + start.wrapping_add(MADE.fetch_add(1, Ordering::Relaxed)) % IDS }
    }

    /// Lets this user read and write what the policy names.
    pub fn admit(self, policy: &Policy) -> Result<Option<LentFolder>> {
        for path in &policy.readable {
            ensure_reachable(path)?;
        }
        let Some(folder) = &policy.writable else { return Ok(None) };
        let lent = LentFolder { folder: folder.clone() };
        self.lend(folder, policy)
            .with_context(|| format!("cannot give {} to another user", folder.display()))?;
        Ok(Some(lent))
    }

    /// Makes this user the owner of a pipe or terminal, since only the owner can reopen it as
    /// `/dev/stdin`.
    pub fn give(self, stream: BorrowedFd) -> io::Result<()> {
        fchown(stream, Some(self.id), None)
    }

    fn lend(self, folder: &Path, policy: &Policy) -> io::Result<()> {
        // A checker's writable folder lies inside the private folder that holds the files to check.
        // That outer folder is opened only to the checker's group, since a student's program may be
        // running at the same time.
        if let Some(outer) = policy.readable.iter().find(|path| folder.parent() == Some(path)) {
            chown(outer, None, Some(self.id))?;
            fs::set_permissions(outer, Permissions::from_mode(0o750))?;
        }
        for item in WalkDir::new(folder) {
            lchown(item?.path(), Some(self.id), Some(self.id))?;
        }
        Ok(())
    }
}

impl Drop for LentFolder {
    /// Gives the folder back to root. Every process of the command has ended, so none can swap a
    /// file for a symbolic link during the walk.
    fn drop(&mut self) {
        for item in WalkDir::new(&self.folder).follow_root_links(false).into_iter().flatten() {
            let _ = lchown(item.path(), Some(ROOT), Some(ROOT));
            if let Ok(about) = fs::symlink_metadata(item.path())
                && !about.is_symlink()
            {
                let only_root_writes = Permissions::from_mode(about.mode() & 0o755);
                let _ = fs::set_permissions(item.path(), only_root_writes);
            }
        }
    }
}

/// Fails if the other user cannot enter a folder on the way to `path`, and names that folder.
/// Without this check, the command would fail to start with no explanation.
fn ensure_reachable(path: &Path) -> Result<()> {
    for folder in path.ancestors().skip(1) {
        if fs::metadata(folder).is_ok_and(|about| about.mode() & OTHERS_MAY_ENTER == 0) {
            bail!(
                "programs run as another user, who cannot enter {} to reach {}; move that to a folder which everyone can enter",
                folder.display(),
                path.display()
            );
        }
    }
    Ok(())
}
