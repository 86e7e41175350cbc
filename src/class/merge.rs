//! Joins the results of all the shards of a class.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use harness_base::path::SlashPath;
use harness_base::platform::Canonical;
use harness_base::text;

use super::shard::Shard;
use super::store::{self, Manifest, Store};
use super::{Marks, Overrides};
use crate::exercise::Marking;

/// The finished results of all the shards of one run.
pub struct Shards {
    /// Each folder with its students.
    parts: Vec<(PathBuf, Vec<String>)>,
    whole: Manifest,
}

impl Shards {
    pub fn check(folders: &[PathBuf], out: &Path) -> Result<Self> {
        let mut found: BTreeMap<usize, (&PathBuf, Manifest)> = BTreeMap::new();
        let mut count = 0;
        for folder in folders {
            let shown = folder.display();
            let manifest = Store::inspect(folder)?.manifest().with_context(|| again(folder))?;
            let shard = manifest.shard.with_context(|| {
                format!(
                    "{shown} is not a shard; merge joins the results of `harness grade --shard`"
                )
            })?;
            ensure!(
                folder.canonical().ok() != out.canonical().ok(),
                "{shown} is one of the shards; give --out a folder of its own"
            );
            if let Some((first, other)) = found.values().next() {
                let mismatch = if other.rules != manifest.rules {
                    Some("a different exercise, --strict or release of the harness")
                } else if other.parts != manifest.parts || other.marking != manifest.marking {
                    Some("different points, rubric or late policy")
                } else if other.download != manifest.download {
                    Some("a different download")
                } else if count != shard.of {
                    Some("a different number of shards")
                } else {
                    None
                };
                if let Some(mismatch) = mismatch {
                    let first = first.display();
                    bail!(
                        "{shown} does not match {first}: it was graded with {mismatch}; grade both alike"
                    );
                }
            }
            count = shard.of;
            if let Some((other, _)) = found.insert(shard.number, (folder, manifest)) {
                bail!(
                    "shard {shard} is repeated, in {} and {shown}; give it once",
                    other.display()
                );
            }
        }
        if let Some(number) = (1..=count).find(|number| !found.contains_key(number)) {
            let shard = Shard { number, of: count };
            bail!(
                "shard {shard} is missing, with {} of {count} given; grade it with --shard {shard}, and name its folder too",
                found.len()
            );
        }

        let (_, first) = found.values().next().context("name the shards' folders")?;
        let mut students: Vec<_> =
            found.values().flat_map(|(_, part)| part.students.clone()).collect();
        ensure!(
            students.iter().all(|slug| !SlashPath::new(slug).is_in_subfolder()),
            "a shard's list of students is damaged; grade it again"
        );
        students.sort_by_cached_key(|slug| slug.to_lowercase());
        let mut whole = Manifest { shard: None, download: None, students, ..first.clone() };
        let corrected: Vec<_> = folders
            .iter()
            .flat_map(|folder| Overrides::path(folder).into_iter().chain(Marks::path(folder)))
            .map(|file| file.display().to_string())
            .collect();
        if !corrected.is_empty() {
            let files = text::list(&corrected);
            whole.notices.push(format!("Only the overrides in --out count, and not {files}"));
        }
        let parts = found.into_values().map(|(folder, part)| (folder.clone(), part.students));
        Ok(Self { parts: parts.collect(), whole })
    }

    pub fn title(&self) -> &str {
        &self.whole.title
    }

    pub fn marking(&self) -> &Marking {
        &self.whole.marking
    }

    pub fn exercise(&self) -> &str {
        &self.whole.exercise
    }

    /// Copies every record into `store`.
    pub fn join(self, store: &Store) -> Result<Manifest> {
        store.begin(false)?;
        for (folder, students) in &self.parts {
            let part = Store::inspect(folder)?;
            for slug in students {
                let record = part.record(slug).with_context(|| again(folder))?;
                let files = record.other_files.as_deref().unwrap_or_default();
                for hash in files.iter().filter_map(|file| file.hash.as_deref()) {
                    let content = std::fs::read(store::file_in(folder, slug, hash)?);
                    store.save_file(slug, hash, &content.with_context(|| again(folder))?)?;
                }
                store.keep_only_files(slug, files)?;
                store.save(slug, &record)?;
            }
        }
        store.finish(&self.whole)?;
        Ok(self.whole)
    }
}

fn again(folder: &Path) -> String {
    format!(
        "{} is unfinished or from another release; run its `harness grade` again",
        folder.display()
    )
}
