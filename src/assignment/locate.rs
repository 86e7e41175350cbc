//! Finds each part's submission, in the folder or file that a student names.

use std::path::Path;

use harness_base::path::SlashPath;
use harness_base::platform::Canonical;
use harness_base::source::Neighbours;

use super::{Assignment, Share};
use crate::exercise::Exercise;
use crate::submission::{NotFound, Reach, Submission, companions};

impl Assignment {
    /// Looks for each part's submission, and returns the results in the order of the parts. If
    /// `path` is a file, it belongs to a single part, and the other parts get `None`.
    pub fn locate(&self, path: &Path, reach: Reach) -> Vec<Option<Result<Submission, NotFound>>> {
        if self.header.is_none() {
            return vec![Some(Submission::locate(&self.parts[0].exercise, path, reach))];
        }
        if path.is_dir() {
            return self.in_folder_of(path, reach).into_iter().map(Some).collect();
        }
        let folder = Path::new(".").join(path).with_file_name("");
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let shares = self.share(&Neighbours::of(&folder), &[name], &own_name(&folder));
        let found = |(exercise, share): (&Exercise, _)| match share {
            _ if exercise.project().is_some()
                && self.may_be_for(exercise, &path.to_string_lossy()) =>
            {
                Submission::locate(exercise, path, reach).ok().map(Ok)
            }
            Share::Files(names) if names.is_empty() && path.exists() => None,
            Share::Unclear(names) if path.exists() => {
                Some(Err(NotFound::Unusable(Share::why_unclear(exercise, &names))))
            }
            Share::Files(_) | Share::Unclear(_) => Some(Submission::locate(exercise, path, reach)),
        };
        self.exercises().zip(shares.parts).map(found).collect()
    }

    fn in_folder_of(&self, folder: &Path, reach: Reach) -> Vec<Result<Submission, NotFound>> {
        let neighbours = Neighbours::of(folder);
        let mut names = reach.names(&neighbours);
        if reach == Reach::Folder {
            for Exercise { id, .. } in self.exercises() {
                let inside = Neighbours::of(&folder.join(id)).siblings();
                names.extend(inside.iter().map(|name| format!("{id}/{name}")));
            }
            // The working directory may hold anything. So where every part has a file of the right
            // name, another file counts only if it includes or imports something.
            let is_named = |exercise: &Exercise, name: &str| {
                Path::new(name)
                    .file_stem()
                    .is_some_and(|stem| stem.eq_ignore_ascii_case(&exercise.file))
            };
            if self.exercises().all(|exercise| names.iter().any(|name| is_named(exercise, name))) {
                names.retain(|name| {
                    self.exercises().any(|exercise| is_named(exercise, name))
                        || !companions(&neighbours, name).is_empty()
                });
            }
        }
        let found = |(exercise, share): (&Exercise, _)| match share {
            _ if exercise.project().is_some() => {
                Submission::among(exercise, folder, reach, &|name| self.may_be_for(exercise, name))
            }
            Share::Files(names) => {
                let reach = if names.iter().any(|name| SlashPath::new(name).is_in_subfolder()) {
                    Reach::Tree
                } else {
                    reach
                };
                Submission::among(exercise, folder, reach, &|name| {
                    names.iter().any(|own| own == name)
                })
            }
            Share::Unclear(names) => Err(NotFound::Unusable(Share::why_unclear(exercise, &names))),
        };
        self.exercises()
            .zip(self.share(&neighbours, &names, &own_name(folder)).parts)
            .map(found)
            .collect()
    }
}

/// Returns the folder's own name with a final `/`. It may be the id of a part.
fn own_name(folder: &Path) -> String {
    let folder = folder.canonical().unwrap_or_default();
    format!("{}/", folder.file_name().unwrap_or_default().to_string_lossy())
}
