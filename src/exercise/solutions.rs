//! An exercise's own solutions: the references, and the known mistakes in `wrong/`.

use std::path::Path;

use anyhow::Result;

use super::folder::REFERENCES;
use super::{Exercise, Folder};
use crate::language::{Language, Program};

pub struct Solution {
    /// Its path in the folder of references.
    pub name: String,
    pub program: Program,
}

impl Solution {
    /// The text after `key:` in one of the file's first comments, as in `# verdict: wrong-answer`.
    pub fn declared(&self, key: &str) -> Option<&str> {
        let comments = self
            .program
            .sources
            .main
            .text
            .lines()
            .take(10)
            .filter_map(|line| line.trim().strip_prefix(self.program.language.comment));
        let (_, value) = comments
            .filter_map(|comment| comment.split_once(':'))
            .find(|(name, _)| name.trim().eq_ignore_ascii_case(key))?;
        Some(value.trim())
    }
}

impl Exercise {
    /// `reference/<id>/` beside the folder of exercises, or else `reference/` in the exercise's own.
    pub fn reference_folder(&self) -> Option<Folder> {
        match &self.folder {
            Folder::BuiltIn(_) => REFERENCES.get_dir(&self.id).map(Folder::BuiltIn),
            Folder::Disk(folder) => {
                let absolute = Path::new(".").join(folder).canonicalize().ok()?;
                let beside =
                    absolute.ancestors().nth(2).map(|top| top.join("reference").join(&self.id));
                beside
                    .into_iter()
                    .chain([absolute.join("reference")])
                    .find(|folder| folder.is_dir())
                    .map(Folder::Disk)
            }
        }
    }

    /// The correct solutions.
    pub fn references(&self) -> Result<Vec<Solution>> {
        match &self.package {
            Some(package) => package.references(self),
            None => self.solutions_in(""),
        }
    }

    pub fn wrong_solutions(&self) -> Result<Vec<Solution>> {
        self.solutions_in("wrong")
    }

    fn solutions_in(&self, subfolder: &str) -> Result<Vec<Solution>> {
        let Some(folder) = self.reference_folder() else { return Ok(Vec::new()) };
        let mut solutions = Vec::new();
        for file in
            folder.files(subfolder).into_iter().filter(|file| Language::of_file(file).is_some())
        {
            let name = Path::new(subfolder).join(file).to_string_lossy().into_owned();
            solutions.push(Solution { program: folder.program(&name)?, name });
        }
        // A module that a solution imports is not a solution of its own.
        let imported: Vec<_> = solutions
            .iter()
            .flat_map(|solution| &solution.program.sources.others)
            .map(|file| file.name.clone())
            .collect();
        solutions.retain(|solution| !imported.contains(&solution.program.sources.main.name));
        Ok(solutions)
    }
}
