//! An exercise's own solutions: the references, and the known mistakes in `wrong/`.

use std::path::Path;

use anyhow::Result;

use super::course::is_named;
use super::{BuiltIn, Exercise, Folder};
use crate::language::{Language, Program};
use crate::source::Neighbours;

pub struct Solution {
    /// Its path in the folder of references.
    pub name: String,
    pub program: Program,
}

impl Solution {
    /// The text after `key:` in one of the file's first comments, as in `# verdict: wrong-answer`.
    pub fn declared(&self, key: &str) -> Option<&str> {
        let heads = self.program.sources.all().flat_map(|file| file.text.lines().take(10));
        let comments =
            heads.filter_map(|line| line.trim().strip_prefix(self.program.language.comment));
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
            Folder::BuiltIn(_) => BuiltIn::get().references.get_dir(&self.id).map(Folder::BuiltIn),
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
        let within = |name: &str| Path::new(subfolder).join(name).to_string_lossy().into_owned();
        let around = folder.neighbours(subfolder);
        let mut solutions = Vec::new();
        for name in self.first_files(&around, subfolder.is_empty()) {
            let Some(language) = self.language_of(&name).or_else(|| Language::of_file(&name))
            else {
                continue;
            };
            let name = within(&name);
            let beside = folder.neighbours(name.rsplit_once('/').map_or("", |(inner, _)| inner));
            let mut program =
                self.course.gather(language, &self.file, folder.source(&name)?, &beside);
            // A wrong solution need only hold the file that is wrong.
            for asked in self.course.hand_in.iter().filter(|asked| language.takes(asked)) {
                if folder.has(asked)
                    && program.sources.all().all(|file| !is_named(&file.name, asked))
                {
                    program.sources.others.push(folder.source(asked)?);
                }
            }
            solutions.push(Solution { program, name });
        }
        // A module that a solution imports is not a solution of its own.
        let is_part = |part: &Solution, whole: &Solution| {
            let same_folder = Path::new(&part.name).parent() == Path::new(&whole.name).parent();
            same_folder
                && whole.program.sources.others.iter().any(|file| is_named(&part.name, &file.name))
        };
        let parts: Vec<_> = solutions
            .iter()
            .map(|part| solutions.iter().any(|whole| is_part(part, whole)))
            .collect();
        Ok(solutions
            .into_iter()
            .zip(parts)
            .filter(|(_, is_part)| !is_part)
            .map(|(solution, _)| solution)
            .collect())
    }

    /// The files that may each start a solution: any source file, and a header that is asked for.
    /// Among the wrong ones, a subfolder holds a solution of several files.
    fn first_files(&self, around: &Neighbours, are_references: bool) -> Vec<String> {
        let asked: Vec<_> = self
            .languages
            .iter()
            .flat_map(|language| self.course.asked(language, &self.file))
            .collect();
        let starts = |name: &String| {
            let is_header = Language::of_file(name).is_none();
            let is_asked = asked.iter().any(|asked| is_named(name, asked));
            let stands_in =
                !are_references && !asked.is_empty() && self.language_of(name).is_some();
            (!is_header || is_asked || stands_in) && !self.course.owns(name)
        };
        let in_folders =
            around.names().iter().filter(|name| !are_references && name.matches('/').count() == 1);
        let in_folders =
            in_folders.filter(|name| asked.iter().any(|asked| is_named(name, asked))).cloned();
        around.siblings().into_iter().chain(in_folders).filter(starts).collect()
    }
}
