//! Finds an exercise by its path or its id.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use harness_base::platform::Canonical;
use harness_base::text;
use serde::Deserialize;

use super::folder::file_name;
use super::load::{self, Loaded, SPEC};
use super::tracks::{self, Track};
use super::{BuiltIn, Exercise, Folder, Frozen, kattis};

/// The places where ids are looked up, in order: the folder given with `--exercises`, the nearest
/// `exercises/` folder, and the exercises built into the binary.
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

    pub fn load(&self, name: &str) -> Result<Exercise> {
        self.find(name)?.load()
    }

    /// Finds an exercise. `name` is its id, a name in its `also_called`, or the path of its folder
    /// or its spec.
    pub fn find(&self, name: &str) -> Result<Folder> {
        let path = Path::new(name);
        let path = if path.ends_with(SPEC) || path.ends_with(kattis::METADATA) {
            path.parent().unwrap_or(path)
        } else {
            path
        };
        if !name.is_empty() && is_exercise(path) {
            return Ok(Folder::on_disk(path.to_owned()));
        }
        if let Some(folder) = self.by_id(name) {
            return Ok(folder);
        }
        let all = self.all();
        if path.is_file() {
            bail!(
                "{name} is a file, but the exercise comes first, as in: harness test eight-queens {}",
                text::shell_word(name)
            );
        }
        if let Some(folder) = by_other_name(&all, name)? {
            return Ok(folder);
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

    /// Finds a part of an assignment. `name` is tried as a path inside the assignment's folder,
    /// then beside that folder, and then as an id.
    pub fn find_part(&self, assignment: &Folder, name: &str) -> Result<Folder> {
        let near = match assignment {
            Folder::Disk(folder, _) => [folder.join(name), folder.join("..").join(name)]
                .into_iter()
                .find(|path| is_exercise(path))
                .map(Folder::on_disk),
            Folder::BuiltIn(_) => BuiltIn::get().exercises.get_dir(name).map(Folder::BuiltIn),
        };
        if let Some(folder) = near.or_else(|| self.by_id(name)) {
            return Ok(folder);
        }
        match text::nearest(name, self.all().keys().map(String::as_str)) {
            Some(near) => bail!("there is no exercise `{name}`; did you mean `{near}`?"),
            None => bail!(
                "there is no exercise `{name}`; give an id from `harness list`, or a path from this folder"
            ),
        }
    }

    /// Finds an exercise by id. This also finds a part that lies inside its assignment's folder, as
    /// parts do in a handout.
    fn by_id(&self, name: &str) -> Option<Folder> {
        let entries = self.folders.iter().flat_map(std::fs::read_dir).flatten().flatten();
        let assignments = entries.map(|entry| entry.path()).filter(|folder| is_exercise(folder));
        for place in self.folders.iter().cloned().chain(assignments) {
            let folder = place.join(name);
            if !name.is_empty() && is_exercise(&folder) {
                return Some(Folder::on_disk(folder));
            }
        }
        let wanted = name.trim_end_matches('/');
        let (_, folder) = self.all().into_iter().find(|(id, _)| id.eq_ignore_ascii_case(wanted))?;
        Some(folder)
    }

    /// Returns every exercise by id. If two have the same id, the one that is looked up first wins.
    pub fn all(&self) -> BTreeMap<String, Folder> {
        self.collections().rev().flat_map(|collection| exercises_on(&collection)).collect()
    }

    /// Returns the tracks, which list every exercise once in learning order. A course's own
    /// exercises come before the built-in ones.
    pub fn tracks(&self) -> Result<Vec<Track>> {
        let all = self.all();
        let known: BTreeSet<_> = all.keys().map(String::as_str).collect();
        let (mut unplaced, mut joined) = (known.clone(), Vec::<Track>::new());
        for collection in self.collections() {
            let own = exercises_on(&collection).into_iter().map(|(id, _)| id).collect();
            for mut track in tracks::of(&collection, own, &known)? {
                track.exercises.retain(|id| unplaced.remove(id.as_str()));
                match joined.iter_mut().find(|earlier| earlier.id == track.id) {
                    Some(earlier) => earlier.exercises.extend(track.exercises),
                    None if track.exercises.is_empty() => {}
                    None => joined.push(track),
                }
            }
        }
        Ok(joined)
    }

    /// Returns the folders that hold exercises, in the order in which they are searched.
    fn collections(&self) -> impl DoubleEndedIterator<Item = Folder> {
        let on_disk = self.folders.iter().cloned().map(Folder::on_disk);
        on_disk.chain([Folder::BuiltIn(BuiltIn::get().exercises)])
    }
}

/// Finds the exercise that has this name in its `also_called`. A course's own exercise is preferred
/// to a built-in exercise. Letter case and punctuation are ignored.
fn by_other_name(all: &BTreeMap<String, Folder>, name: &str) -> Result<Option<Folder>> {
    let mut found: Vec<_> = all.iter().filter(|(_, folder)| folder.is_also_called(name)).collect();
    let is_own = |folder: &Folder| matches!(folder, Folder::Disk(..));
    if found.iter().any(|(_, folder)| is_own(folder)) {
        found.retain(|(_, folder)| is_own(folder));
    }
    let ids: Vec<_> = found.iter().map(|(id, _)| id.as_str()).collect();
    ensure!(ids.len() < 2, "several exercises are called `{name}`; name one of {}", ids.join(", "));
    Ok(found.pop().map(|(_, folder)| folder.clone()))
}

/// Returns the id and the folder of each exercise in a collection.
fn exercises_on(collection: &Folder) -> Vec<(String, Folder)> {
    match collection {
        Folder::BuiltIn(collection) => collection
            .dirs()
            .map(|folder| (file_name(folder.path()), Folder::BuiltIn(folder)))
            .collect(),
        Folder::Disk(collection, _) => {
            (std::fs::read_dir(collection).into_iter().flatten().flatten())
                .map(|item| item.path())
                .filter(|folder| is_exercise(folder))
                .map(|folder| (file_name(&folder), Folder::on_disk(folder)))
                .collect()
        }
    }
}

fn is_exercise(folder: &Path) -> bool {
    folder.join(SPEC).is_file() || kattis::is_package(folder)
}

impl Folder {
    /// Whether the spec in this folder has this name in `also_called`.
    pub fn is_also_called(&self, name: &str) -> bool {
        #[derive(Deserialize)]
        struct Names {
            also_called: Vec<String>,
        }
        let wanted = text::squashed(name);
        let Ok(spec) = self.read(SPEC) else { return false };
        // This runs on every spec whenever a name is not an id. To keep it quick, a spec is parsed
        // only if its text contains the name.
        if wanted.is_empty() || !text::squashed(&spec).contains(&wanted) {
            return false;
        }
        let Ok(Names { also_called }) = toml::from_str(&spec) else { return false };
        also_called.iter().any(|other| text::squashed(other) == wanted)
    }

    pub fn load(&self) -> Result<Exercise> {
        match self.open()? {
            Loaded::Exercise(exercise) => Ok(*exercise),
            Loaded::Parts(list) => {
                let names: Vec<_> =
                    list.parts.iter().map(|(name, _)| name.get_ref().as_str()).collect();
                bail!(
                    "{} is an assignment; for this, name one of its parts: {}",
                    list.id,
                    names.join(", ")
                )
            }
        }
    }

    pub fn open(&self) -> Result<Loaded> {
        let mut loaded = self.open_without_answers()?;
        if let Loaded::Exercise(exercise) = &mut loaded
            && exercise.package.is_none()
        {
            let (frozen, guesses) = self.log().during(|| Frozen::read(self));
            exercise.frozen = frozen?;
            exercise.warnings.extend(guesses.iter().map(ToString::to_string));
            exercise.load_frozen_listings();
        }
        Ok(loaded)
    }

    /// Loads the exercise without reading `answers.json`. This is quicker, and is enough for a list
    /// of exercises.
    pub fn open_without_answers(&self) -> Result<Loaded> {
        let id = match self {
            Folder::Disk(folder, _) => file_name(&Path::new(".").join(folder).canonical()?),
            Folder::BuiltIn(folder) => file_name(folder.path()),
        };
        let (loaded, guesses) = self.log().during(|| match self {
            Folder::Disk(folder, log) if !self.has(SPEC) => {
                Ok(Loaded::Exercise(kattis::load(id, folder, log)?.into()))
            }
            _ => load::load(id, self),
        });
        let told: Vec<_> = guesses.iter().map(ToString::to_string).collect();
        match loaded {
            Ok(Loaded::Exercise(mut exercise)) => {
                exercise.warnings.extend_from_slice(&told);
                exercise.guesses = told;
                Ok(Loaded::Exercise(exercise))
            }
            Err(error) if !told.is_empty() => bail!("{error:#}\n{}", told.join("\n")),
            loaded => loaded,
        }
    }
}
