//! Finding an exercise by path or id.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::folder::{EXERCISES, file_name};
use super::load::{self, SPEC};
use super::{Exercise, Folder, kattis};
use crate::text;

/// The places where ids are looked up: `--exercises`, the nearest `exercises/`, the binary.
pub struct Catalog {
    folders: Vec<PathBuf>,
}

impl Catalog {
    pub fn new(chosen: Option<&Path>) -> Result<Self> {
        if let Some(folder) = chosen {
            ensure!(
                folder.is_dir(),
                "{} is not a folder; give --exercises the folder that holds the exercises",
                folder.display()
            );
        }
        let here =
            std::env::current_dir().context("the working directory is gone; change to another")?;
        let nearest =
            here.ancestors().map(|folder| folder.join("exercises")).find(|folder| folder.is_dir());
        let nearest =
            nearest.map(|folder| folder.strip_prefix(&here).map_or(folder.clone(), Path::to_owned));
        Ok(Self { folders: chosen.map(Path::to_owned).into_iter().chain(nearest).collect() })
    }

    /// `name` is a path to an exercise's folder or spec, or an id.
    pub fn load(&self, name: &str) -> Result<Exercise> {
        let path = Path::new(name);
        let path = if path.ends_with(SPEC) || path.ends_with(kattis::METADATA) {
            path.parent().unwrap_or(path)
        } else {
            path
        };
        let on_disk = std::iter::once(path.to_owned())
            .chain(self.folders.iter().map(|folder| folder.join(name)));
        if let Some(folder) =
            on_disk.into_iter().find(|folder| !name.is_empty() && is_exercise(folder))
        {
            return Folder::Disk(folder).load();
        }
        let all = self.all();
        if let Some((_, folder)) =
            all.iter().find(|(id, _)| id.eq_ignore_ascii_case(name.trim_end_matches('/')))
        {
            return folder.load();
        }
        if path.is_file() {
            bail!(
                "{name} is a file, but the exercise comes first, as in: harness test eight-queens {}",
                text::shell_word(name)
            );
        }
        match text::nearest(name, all.keys().map(String::as_str)) {
            Some(near) => bail!(
                "there is no exercise `{name}`; did you mean `{near}`? `harness list` shows them all"
            ),
            None if path.is_dir() => {
                bail!(
                    "the folder {name} holds no {SPEC} or {}; `harness list` shows the exercises",
                    kattis::METADATA
                )
            }
            None => bail!("there is no exercise `{name}`; `harness list` shows them all"),
        }
    }

    /// Every exercise by id, a nearer one hiding a farther one.
    pub fn all(&self) -> BTreeMap<String, Folder> {
        let built_in =
            EXERCISES.dirs().map(|folder| (file_name(folder.path()), Folder::BuiltIn(folder)));
        let on_disk = (self.folders.iter().rev().flat_map(std::fs::read_dir).flatten().flatten())
            .map(|item| item.path())
            .filter(|folder| is_exercise(folder))
            .map(|folder| (file_name(&folder), Folder::Disk(folder)));
        built_in.chain(on_disk).collect()
    }
}

fn is_exercise(folder: &Path) -> bool {
    folder.join(SPEC).is_file() || kattis::is_package(folder)
}

impl Folder {
    pub fn load(&self) -> Result<Exercise> {
        let id = match self {
            Folder::Disk(folder) => file_name(&Path::new(".").join(folder).canonicalize()?),
            Folder::BuiltIn(folder) => file_name(folder.path()),
        };
        match self {
            Folder::Disk(folder) if !self.has(SPEC) => kattis::load(id, folder),
            _ => load::load(id, self),
        }
    }
}
