//! Finds the exercises that an assignment's parts name.

use anyhow::{Context, Result, bail, ensure};

use super::{Assignment, AssignmentHeader, Part};
use crate::exercise::{Catalog, Exercise, Folder, Loaded, PartList, RESERVED_NAMES};

impl Assignment {
    /// Loads the exercise or assignment with this id or path.
    pub fn load(catalog: &Catalog, name: &str) -> Result<Self> {
        Self::in_folder(catalog, &catalog.find(name)?)
    }

    pub fn in_folder(catalog: &Catalog, folder: &Folder) -> Result<Self> {
        let list = match folder.open()? {
            Loaded::Exercise(exercise) => {
                return Ok(Self {
                    header: None,
                    parts: vec![Part { exercise: *exercise, points: None }],
                });
            }
            Loaded::Parts(list) => list,
        };
        let mut parts: Vec<Part> = Vec::new();
        for (name, points) in &list.parts {
            let load = || {
                let exercise = part(catalog, folder, &list, name.get_ref())?;
                let id = &exercise.id;
                ensure!(
                    parts.iter().all(|other| !other.exercise.id.eq_ignore_ascii_case(id)),
                    "there is already a part with the id `{id}`; remove one, or rename its folder"
                );
                let items = list.about.marking.rubric.iter().map(|item| item.name.as_str());
                ensure!(
                    !items
                        .chain(RESERVED_NAMES.iter().copied())
                        .any(|taken| taken.eq_ignore_ascii_case(id)),
                    "grades.csv would have two columns `{id}`; rename this part's folder"
                );
                Ok(exercise)
            };
            let exercise = load().map_err(|error| list.fault_at(name, error))?;
            parts.push(Part { exercise, points: *points });
        }
        let PartList { id, about, .. } = *list;
        Ok(Self { header: Some(AssignmentHeader { id, folder: folder.clone(), about }), parts })
    }
}

fn part(catalog: &Catalog, whole: &Folder, list: &PartList, name: &str) -> Result<Exercise> {
    let folder = catalog.find_part(whole, name)?;
    match folder.open().with_context(|| format!("the part `{name}` cannot be loaded"))? {
        Loaded::Exercise(exercise) => Ok(*exercise),
        Loaded::Parts(inner) if inner.id == list.id => {
            bail!(
                "{} contains itself; name an exercise with cases, or rename the assignment's folder",
                list.id
            )
        }
        Loaded::Parts(_) => bail!("`{name}` is an assignment itself; list its parts here instead"),
    }
}
