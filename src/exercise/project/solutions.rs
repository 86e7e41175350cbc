//! A project's own solutions. The folder of references is one whole project, and each item in its
//! `wrong/` holds only the files that differ from it.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use harness_base::junk;
use harness_base::path::SlashPath;
use harness_base::text;

use super::{Project, Tree, is_compiled, text_files};
use crate::exercise::{Exercise, is_named};

const WRONG: &str = "wrong";

pub struct ProjectSolution {
    pub name: String,
    /// The files that a student with this solution would hand in.
    pub files: Tree,
    /// The files in which the solution differs from the reference.
    changed: Tree,
}

impl ProjectSolution {
    /// Returns the text after `key:` in a comment near the top of a changed file. Any punctuation
    /// may start the comment, since the language may be unknown.
    pub fn declared(&self, key: &str) -> Option<String> {
        for file in text_files(&self.changed) {
            for line in file.text.lines().take(10).map(str::trim) {
                let comment = line.trim_start_matches(|c: char| c.is_ascii_punctuation());
                if let Some((name, value)) = comment.split_once(':')
                    && comment.len() < line.len()
                    && name.trim().eq_ignore_ascii_case(key)
                {
                    return Some(value.trim_end_matches("*/").trim().to_owned());
                }
            }
        }
        None
    }
}

impl Exercise {
    /// Whether there is a correct solution, for a project or for any other exercise.
    pub fn has_reference(&self) -> Result<bool> {
        Ok(self.project_reference()?.is_some() || !self.references()?.is_empty())
    }

    /// Returns the files of a project's reference that a student would hand in.
    pub fn project_reference(&self) -> Result<Option<Tree>> {
        let (Some(project), Some(folder)) = (self.project(), self.reference_folder()) else {
            return Ok(None);
        };
        let mut all = folder.tree("")?;
        all.retain(|path, _| SlashPath::new(path).split_first().0 != WRONG);
        if all.is_empty() {
            return Ok(None);
        }
        let files = project.handed_in(all)?;
        for pattern in &project.hand_in.patterns {
            let mut known = files.keys().chain(project.starter.keys());
            ensure!(
                known.any(|path| project.hand_in.takes_by(pattern, path)),
                "`{pattern}` in `hand_in` matches no file in {}; correct the pattern, or move the file to that path",
                folder.path("").display()
            );
        }
        Ok(Some(files))
    }

    pub fn project_mistakes(&self) -> Result<Vec<ProjectSolution>> {
        let (Some(project), Some(folder), Some(reference)) =
            (self.project(), self.reference_folder(), self.project_reference()?)
        else {
            return Ok(Vec::new());
        };
        let mut changes: BTreeMap<String, Tree> = BTreeMap::new();
        for (path, data) in folder.tree(WRONG)? {
            let (name, place) = match path.split_once('/') {
                Some((name, place)) => (name, place.to_owned()),
                None if junk::is_by_name(&path) => continue,
                None => (path.as_str(), replaced_by(&path, &reference)?),
            };
            changes.entry(format!("{WRONG}/{name}")).or_default().insert(place, data);
        }
        let solution = |(name, changed): (String, Tree)| {
            let changed = project.handed_in(changed)?;
            ensure!(
                !changed.is_empty(),
                "`hand_in` matches no file in {name}; give its files the paths that they have in the reference"
            );
            let files = reference.clone().into_iter().chain(changed.clone()).collect();
            Ok(ProjectSolution { name, files, changed })
        };
        changes.into_iter().map(solution).collect()
    }
}

impl Project {
    /// Returns those of the files that would be taken from a student.
    pub fn handed_in(&self, files: Tree) -> Result<Tree> {
        let mut taken = Tree::new();
        for (path, data) in files {
            if !self.hand_in.takes(&path) {
                continue;
            }
            if self.hand_in.names(&path) || !is_compiled(&path, &data.bytes()?) {
                taken.insert(path, data);
            }
        }
        Ok(taken)
    }
}

/// Returns the path of the reference's file that a single file in `wrong/` replaces. That is the
/// only file of its name, or else the only one with its extension.
fn replaced_by(name: &str, reference: &Tree) -> Result<String> {
    let extension = SlashPath::new(name).extension();
    let mut fitting: Vec<_> = reference.keys().filter(|path| is_named(path, name)).collect();
    if fitting.is_empty() {
        fitting
            .extend(reference.keys().filter(|path| SlashPath::new(path).extension() == extension));
    }
    let [only] = fitting[..] else {
        let paths: Vec<_> = reference.keys().collect();
        bail!(
            "cannot tell which file {WRONG}/{name} replaces; put it in a folder of its own, at one of the paths {}",
            text::shorten(&text::list(&paths), 200)
        );
    };
    Ok(only.clone())
}
