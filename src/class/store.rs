//! What a run keeps in `<out>/.harness`, so that the next one carries on from it.
//!
//! ```text
//! lock              held by the run that writes here
//! students/*.json   a `StudentRecord` for each student
//! files/*/          each student's other files, named by their hashes (see `other_files`)
//! run.json          the `Manifest`, present only while the records are complete
//! overrides.json    what each override was written for (see `overrides::history`)
//! gradebook.json    which grades in the gradebook are ours (see `gradebook::history`)
//! past.json         the submissions that `--against` named (see `past_terms`)
//! settings.json     the last run's options, with export.csv (see `settings`)
//! leads.json        the submissions that are alike (see `kept_leads`)
//! shares.json       the numbers that decide each marker's share (see `shares`)
//! published         which marks the outputs have (see `marks::folder`)
//! withheld.json     the last score of each student who has none now (see `changes`)
//! NAME.json.lock    held while that marker saves (see `marks::folder`)
//! written           which files in <out> are ours (see `outputs`)
//! scratch/          unpacked submissions and drafts, emptied by every run
//! ```
//!
//! Each file is written as a draft and renamed, so the process may be killed at any moment. A record
//! that is damaged, or in a format of a later release, counts as absent and is graded again.

use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use harness_base::platform;
use harness_base::source::SourceFile;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tempfile::{NamedTempFile, TempDir};

use super::layout::DownloadLayout;
use super::record::{self, StudentRecord};
use super::{Shard, migrate};
use crate::exercise::Marking;
use crate::score::OtherFile;

/// The version of the manifest's format.
pub const FORMAT: u32 = 2;
pub(super) const FOLDER: &str = ".harness";
const LOCK: &str = "lock";
pub(super) const MANIFEST: &str = "run.json";
const STUDENTS: &str = "students";
const FILES: &str = "files";
const SCRATCH: &str = "scratch";

#[derive(Clone, Serialize, Deserialize)]
pub struct Manifest {
    pub format: u32,
    pub exercise: String,
    pub title: String,
    /// A hash of the exercise, `--strict` and the harness's source. It is the same on every
    /// machine.
    pub rules: String,
    /// A hash of the whole download, if these results are a shard of it.
    pub download: Option<String>,
    pub shard: Option<Shard>,
    pub layout: DownloadLayout,
    pub notices: Vec<String>,
    /// The records' names, in order.
    pub students: Vec<String>,
    /// What each part is worth. It is empty for an exercise that is given alone.
    pub parts: Vec<PartWorth>,
    pub marking: Marking,
    /// The code that every student was given. The similarity comparison ignores it.
    pub supplied: Vec<SourceFile>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct PartWorth {
    pub id: String,
    pub points: f64,
}

pub struct Store {
    pub out: PathBuf,
    _lock: File,
}

/// Whether a folder is some run's `--out`.
pub fn is_in(folder: &Path) -> bool {
    folder.join(FOLDER).join(LOCK).exists() && folder.join(FOLDER).join(STUDENTS).exists()
}

/// Reads a student's record from the results folder `out`. A record is replaced in one step, so
/// this needs no lock.
pub(super) fn record_in(out: &Path, slug: &str) -> Result<StudentRecord> {
    let path = out.join(FOLDER).join(STUDENTS).join(format!("{slug}.json"));
    read(&path, record::FORMAT, migrate::record)
}

/// Returns the path at which the results folder `out` keeps one of a student's other files. A
/// results folder may come from somebody else, so the path is checked to stay inside it.
pub(super) fn file_in(out: &Path, slug: &str, hash: &str) -> Result<PathBuf> {
    ensure!(
        blake3::Hash::from_hex(hash).is_ok() && super::names::is_one_file_name(slug),
        "the record of {slug} is damaged; run `harness grade` again"
    );
    Ok(out.join(FOLDER).join(FILES).join(slug).join(hash))
}

impl Store {
    /// Opens a folder to write to. If another run has it, calls `waiting` and waits.
    pub fn open(out: &Path, waiting: impl FnOnce()) -> Result<Self> {
        let open = || {
            let lock = Self::lock_file(out)?;
            // Some network file systems cannot lock; one run at a time is still safe there.
            if let Err(TryLockError::WouldBlock) = lock.try_lock() {
                waiting();
                lock.lock()?;
            }
            Self::holding(out, lock)
        };
        open().with_context(|| {
            format!("cannot write to {}; give --out a folder that you can write to", out.display())
        })
    }

    /// Opens a folder to write to, or returns `None` if another run has it.
    pub(super) fn open_if_free(out: &Path) -> Result<Option<Self>> {
        let open = || {
            let lock = Self::lock_file(out)?;
            if let Err(TryLockError::WouldBlock) = lock.try_lock() {
                return Ok(None);
            }
            Self::holding(out, lock).map(Some)
        };
        open().with_context(|| format!("cannot write to {}", out.display()))
    }

    fn lock_file(out: &Path) -> io::Result<File> {
        fs::create_dir_all(out.join(FOLDER).join(STUDENTS))?;
        // Windows cannot lock a file that is open only for appending.
        File::options().create(true).read(true).append(true).open(out.join(FOLDER).join(LOCK))
    }

    fn holding(out: &Path, lock: File) -> io::Result<Self> {
        let store = Self { out: out.to_owned(), _lock: lock };
        if_present(fs::remove_dir_all(store.path(SCRATCH)))?;
        fs::create_dir(store.path(SCRATCH))?;
        Ok(store)
    }

    /// Opens a folder only to read it.
    pub fn inspect(out: &Path) -> Result<Self> {
        let shown = out.display();
        let lock = File::open(out.join(FOLDER).join(LOCK)).with_context(|| {
            format!("{shown} holds no results; give the --out folders of `harness grade --shard`, with their {FOLDER} folders")
        })?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock_shared() {
            bail!("{shown} is still being written; wait for that run to end");
        }
        Ok(Self { out: out.to_owned(), _lock: lock })
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.out.join(FOLDER).join(name)
    }

    pub(super) fn record_path(&self, slug: &str) -> PathBuf {
        self.path(STUDENTS).join(format!("{slug}.json"))
    }

    pub fn manifest(&self) -> Result<Manifest> {
        read(&self.path(MANIFEST), FORMAT, migrate::manifest)
    }

    pub(super) fn record(&self, slug: &str) -> Result<StudentRecord> {
        record_in(&self.out, slug)
    }

    /// Reads a history file, in any format up to `newest`. Returns `None` if the file is absent.
    /// Unlike a student's record, a history cannot be recomputed, so an unreadable file is an
    /// error.
    pub(super) fn recall<T: DeserializeOwned>(
        &self,
        name: &str,
        newest: u32,
        migrate: Migration,
    ) -> Result<Option<T>> {
        let path = self.path(name);
        if !path.exists() {
            return Ok(None);
        }
        read(&path, newest, migrate).map(Some).with_context(|| {
            format!("restore {} from a copy, or delete it to go on without it", path.display())
        })
    }

    pub(super) fn save(&self, slug: &str, record: &StudentRecord) -> Result<()> {
        self.replace(&self.record_path(slug), &serde_json::to_vec(record)?)
    }

    /// Stores one of a student's other files, unless it is there already.
    pub(super) fn save_file(&self, slug: &str, hash: &str, content: &[u8]) -> Result<()> {
        let path = file_in(&self.out, slug, hash)?;
        if path.exists() {
            return Ok(());
        }
        fs::create_dir_all(self.path(FILES).join(slug)).with_context(|| self.unwritable())?;
        self.replace(&path, content)
    }

    /// Deletes the student's stored files that are not among `files`.
    pub(super) fn keep_only_files(&self, slug: &str, files: &[OtherFile]) -> Result<()> {
        let wanted: HashSet<_> = files.iter().filter_map(|file| file.hash.as_deref()).collect();
        for item in fs::read_dir(self.path(FILES).join(slug)).into_iter().flatten().flatten() {
            if !wanted.contains(&*item.file_name().to_string_lossy()) {
                fs::remove_file(item.path()).with_context(|| self.unwritable())?;
            }
        }
        Ok(())
    }

    /// Marks the records as incomplete, and deletes them if `fresh` is true.
    pub(super) fn begin(&self, fresh: bool) -> Result<()> {
        if_present(fs::remove_file(self.path(MANIFEST))).with_context(|| self.unwritable())?;
        if fresh { self.keep_only(&[]) } else { Ok(()) }
    }

    pub(super) fn finish(&self, manifest: &Manifest) -> Result<()> {
        self.keep_only(&manifest.students)?;
        self.replace(&self.path(MANIFEST), &serde_json::to_vec(manifest)?)
    }

    fn keep_only(&self, slugs: &[String]) -> Result<()> {
        // Paths are compared in lower case, as some file systems keep the old spelling of a name.
        let lower = |path: &Path| path.to_string_lossy().to_lowercase();
        let wanted: HashSet<_> = slugs.iter().map(|slug| lower(&self.record_path(slug))).collect();
        for item in fs::read_dir(self.path(STUDENTS))? {
            let path = item?.path();
            if !wanted.contains(&lower(&path)) {
                fs::remove_file(path).with_context(|| self.unwritable())?;
            }
        }
        let wanted: HashSet<_> = slugs.iter().map(|slug| slug.to_lowercase()).collect();
        for item in fs::read_dir(self.path(FILES)).into_iter().flatten().flatten() {
            let is_folder = item.path().is_dir();
            if is_folder && !wanted.contains(&lower(Path::new(&item.file_name()))) {
                fs::remove_dir_all(item.path()).with_context(|| self.unwritable())?;
            }
        }
        Ok(())
    }

    pub(super) fn scratch(&self) -> Result<TempDir> {
        TempDir::new_in(self.path(SCRATCH)).with_context(|| self.unwritable())
    }

    pub(super) fn draft(&self) -> Result<NamedTempFile> {
        platform::ordinary_temporary(&self.path(SCRATCH)).with_context(|| self.unwritable())
    }

    pub(super) fn replace(&self, path: &Path, content: &[u8]) -> Result<()> {
        let mut draft = self.draft()?;
        draft.as_file_mut().write_all(content).with_context(|| self.unwritable())?;
        platform::persist(draft, path)
            .with_context(|| format!("{} was not saved", path.display()))
            .with_context(|| self.unwritable())
    }

    pub(super) fn unwritable(&self) -> String {
        format!(
            "cannot write to {}; make room or fix its permissions, and the same command will carry on",
            self.out.display()
        )
    }
}

/// A function from the `migrate` module. It takes a file's format version and its JSON content, and
/// upgrades the content in place.
type Migration = fn(u32, &mut serde_json::Map<String, serde_json::Value>);

/// Reads a JSON file that states its format, which may be any from 1 to `newest`.
fn read<T: DeserializeOwned>(path: &Path, newest: u32, migrate: Migration) -> Result<T> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }
    let parse = || {
        let json = fs::read(path)?;
        let Version { format } = serde_json::from_slice(&json)?;
        if format == newest {
            return Ok(serde_json::from_slice(&json)?);
        }
        ensure!((1..newest).contains(&format), "it has format {format}, from another release");
        let mut fields = serde_json::from_slice(&json)?;
        migrate(format, &mut fields);
        fields.insert("format".into(), newest.into());
        Ok(serde_json::from_value(fields.into())?)
    };
    parse().with_context(|| format!("cannot read {}", path.display()))
}

fn if_present(removal: io::Result<()>) -> io::Result<()> {
    removal.or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}
