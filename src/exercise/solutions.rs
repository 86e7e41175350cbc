//! An exercise's own solutions: the references, and the known mistakes in `wrong/`.

use std::path::Path;

use anyhow::Result;
use harness_base::notebook;
use harness_base::path::SlashPath;
use harness_base::platform::Canonical;
use harness_base::source::{Neighbours, SourceFile};
use harness_languages::{Language, Program};

use super::course::is_named;
use super::{BuiltIn, Exercise, Folder, SPEC};

#[derive(Clone, Debug)]
pub struct Solution {
    /// The solution's path in the folder of references.
    pub name: String,
    pub program: Program,
}

impl Solution {
    /// Returns the text after `key:` in a comment near the top of a file, as in `# verdict:
    /// wrong-answer`.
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
    /// Returns the folder of references. This is `reference/<id>/` beside the folder of exercises,
    /// or else `reference/` inside the exercise's own folder.
    pub fn reference_folder(&self) -> Option<Folder> {
        match &self.folder {
            Folder::BuiltIn(_) => BuiltIn::get().references.get_dir(&self.id).map(Folder::BuiltIn),
            // A folder with no spec and no package is a student's homework, which has no
            // references.
            Folder::Disk(..) if self.package.is_none() && !self.folder.has(SPEC) => None,
            Folder::Disk(folder, log) => {
                let absolute = Path::new(".").join(folder).canonical().ok()?;
                let beside =
                    absolute.ancestors().nth(2).map(|top| top.join("reference").join(&self.id));
                beside
                    .into_iter()
                    .chain([absolute.join("reference")])
                    .find(|folder| folder.is_dir())
                    .map(|folder| Folder::Disk(folder, log.clone()))
            }
        }
    }

    /// Returns the correct solutions. A project has `project_reference` instead.
    pub fn references(&self) -> Result<Vec<Solution>> {
        if let Some(tests) = self.course.student_tests_alone() {
            return Ok(tests.references.clone());
        }
        match &self.package {
            Some(package) => package.references(self),
            None => self.solutions_in(""),
        }
    }

    pub fn wrong_solutions(&self) -> Result<Vec<Solution>> {
        self.solutions_in("wrong")
    }

    fn solutions_in(&self, subfolder: &str) -> Result<Vec<Solution>> {
        let (Some(folder), None) = (self.reference_folder(), self.project()) else {
            return Ok(Vec::new());
        };
        let within = |name: &str| SlashPath::new(subfolder).join(name);
        let around = folder.neighbours(subfolder);
        let mut solutions = Vec::new();
        for name in self.first_files(&around, subfolder.is_empty()) {
            let Some(language) = self.language_of(&name).or_else(|| Language::of_file(&name))
            else {
                continue;
            };
            let root = self.course.root_of(&name);
            let first = SourceFile {
                name: SlashPath::new(&name).inside(root).unwrap_or(&name).to_owned(),
                text: folder.code(&within(&name))?,
            };
            let beside = folder.neighbours(within(root.as_str()).trim_end_matches('/'));
            let mut program = self.course.gather(language, &self.file, first, &beside);
            // A wrong solution may hold only its faulty file. The reference supplies the others.
            for asked in self.course.hand_in.iter().filter(|asked| language.takes(asked)) {
                let as_notebook = notebook::notebook_name(asked);
                let right = [asked, SlashPath::new(asked).file_name(), &as_notebook]
                    .into_iter()
                    .find(|path| folder.has(path));
                if let Some(right) = right
                    && program.sources.all().all(|file| file.name != *asked)
                {
                    let text = folder.code(right)?;
                    program.sources.others.push(SourceFile { name: asked.clone(), text });
                }
            }
            solutions.push(Solution { program, name: within(&name) });
        }
        Ok(self.without_parts(solutions))
    }

    /// Drops each solution whose first file is really a helper file of another solution. With
    /// `hand_in`, every listed file loads as a solution that contains all the other listed files.
    /// Of solutions that contain each other in this way, the first is kept.
    fn without_parts(&self, solutions: Vec<Solution>) -> Vec<Solution> {
        let uses = |whole: &Solution, part: &Solution| {
            let root = self.course.root_of(&whole.name);
            let Some(name) = SlashPath::new(&part.name).inside(root) else { return false };
            let is_beside = !SlashPath::new(name).is_in_subfolder();
            let is_it = |file: &SourceFile| {
                file.name.eq_ignore_ascii_case(name) || (is_beside && is_named(name, &file.name))
            };
            whole.program.sources.others.iter().any(is_it)
        };
        let is_part = |index: usize, part: &Solution| {
            let mut wholes = solutions.iter().enumerate();
            wholes.any(|(at, whole)| uses(whole, part) && (at < index || !uses(part, whole)))
        };
        let parts: Vec<bool> =
            solutions.iter().enumerate().map(|(index, part)| is_part(index, part)).collect();
        let marked = solutions.into_iter().zip(parts);
        marked.filter(|(_, is_part)| !is_part).map(|(solution, _)| solution).collect()
    }

    /// Returns the files that may be the first file of a solution: any source file, and any header
    /// that the exercise asks for. A file that is asked for may lie in the subfolder that `hand_in`
    /// gives for it. In `wrong/`, a subfolder may hold one solution of several files.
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
            (!is_header || is_asked || stands_in)
                && !self.course.owns(name)
                && !self.course.is_student_tests(name)
        };
        let is_in_place = |name: &&String| {
            let root = self.course.root_of(name);
            let is_asked = asked.iter().any(|asked| is_named(name, asked));
            let deepest_root = if are_references { 0 } else { 1 };
            is_asked && SlashPath::new(name).is_in_subfolder() && root.part_count() <= deepest_root
        };
        let in_folders = around.names().iter().filter(is_in_place).cloned();
        around.siblings().into_iter().chain(in_folders).filter(starts).collect()
    }
}
