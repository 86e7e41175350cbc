//! Each part's submission, in the folder or file that a student names.

use std::path::Path;

use super::{Assignment, Share};
use crate::exercise::Exercise;
use crate::source::Neighbours;
use crate::submission::{NotFound, Reach, Submission, companions};

impl Assignment {
    /// For each part, what was found. A file is for one part, and the others then have none.
    pub fn locate(&self, path: &Path, reach: Reach) -> Vec<Option<Result<Submission, NotFound>>> {
        if self.outline.is_none() {
            return vec![Some(Submission::locate(&self.parts[0].exercise, path, reach))];
        }
        if path.is_dir() {
            return self.in_folder_of(path, reach).into_iter().map(Some).collect();
        }
        let folder = Path::new(".").join(path).with_file_name("");
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let shares = self.share(&Neighbours::of(&folder), &[name], &own_name(&folder));
        let found = |(exercise, share)| match share {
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
        for id in self.exercises().map(|exercise| &exercise.id).filter(|_| reach == Reach::Folder) {
            names.extend(
                Neighbours::of(&folder.join(id))
                    .siblings()
                    .iter()
                    .map(|name| format!("{id}/{name}")),
            );
        }
        if reach == Reach::Folder {
            // The working directory may hold anything, so beside the starters only a file that
            // uses another counts.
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
        let found = |(exercise, share)| match share {
            Share::Files(names) => {
                let reach =
                    if names.iter().any(|name| name.contains('/')) { Reach::Tree } else { reach };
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

/// A folder's name, which may be a part's, with a final `/`.
fn own_name(folder: &Path) -> String {
    let folder = folder.canonicalize().unwrap_or_default();
    format!("{}/", folder.file_name().unwrap_or_default().to_string_lossy())
}
