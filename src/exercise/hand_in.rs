//! Finds the files that `hand_in` asks for (the *asked* files), and lays them out as the course's
//! code expects.
//!
//! The paths in `hand_in` start at a *root*: the folder of the student's project. A file that was
//! handed in elsewhere, as when a course system drops the folders of an upload, is moved to the
//! path that `hand_in` gives.

use std::cmp::Reverse;

use harness_base::notebook;
use harness_base::path::{LetterCase, SlashPath};
use harness_base::source::{Neighbours, SourceFile, Sources};
use harness_languages::{Language, Program};

use super::course::{Course, is_named};

impl Course {
    /// Collects a submission's files: `first`, the other files that are asked for, and every file
    /// that these or the driver use.
    ///
    /// Each asked file is moved to the path at which the course's code expects it. If `first` has
    /// none of the asked names, it takes the place of the first asked source file, or of the first
    /// asked header if it is a header.
    pub fn gather(
        &self,
        language: &'static Language,
        stem: &str,
        first: SourceFile,
        around: &Neighbours,
    ) -> Program {
        let asked = self.asked(language, stem);
        if asked.is_empty() {
            return Program::gather(language, first, around);
        }
        let first_name = first.name.clone();
        let root = self.root_of(&first_name);
        let found = asked_files(&asked, first, root, around);
        let mut files: Vec<_> = found.iter().map(|(file, path)| named(file, path)).collect();

        // When a file of `hand_in` is moved to its expected path, the files that it imports or
        // includes move with it, so that relative imports still work.
        let mut used = Vec::new();
        for (file, path) in &found {
            for companion in language.companions_of(file, around) {
                let moved = match companion.path().inside(file.path().folder()) {
                    Some(rest) => SlashPath::new(path).folder().join(rest),
                    None => companion.name.clone(),
                };
                used.push(named(&companion, &moved));
            }
        }
        if let Some(driver) = self.driver(language)
            && self.hand_in.is_empty()
        {
            let driver = named(driver, &root.join(&driver.name));
            used.extend(language.companions_of(&driver, around));
        }
        for file in used {
            // A second file with the name of an asked file is left out. It is probably an old copy,
            // and would define everything twice.
            let is_rival = asked.iter().any(|name| is_named(&file.name, name));
            let is_known = files.iter().any(|known| {
                known.name == file.name || (known.text == file.text && !file.text.is_empty())
            });
            if !is_rival && !is_known {
                files.push(file);
            }
        }
        let has_entry = |file: &SourceFile| {
            self.driver(language).is_none()
                && !self.owns(&file.name)
                && (language.has_entry)(file, None)
        };
        let main = files
            .iter()
            .position(has_entry)
            .or_else(|| files.iter().position(|file| !is_header(&file.name)));
        let main = files.remove(main.unwrap_or(0));
        for path in self.hand_in.iter().filter(|path| !harness_languages::is_code(path)) {
            let found = likeliest(around.names(), path).and_then(|name| around.read(name));
            files.extend(found.map(|file| named(&file, &root.join(path))));
        }
        Program::of(language, main, files)
    }

    /// Whether the file at `path` is one that `hand_in` asks for, and not the course's file of the
    /// same name at `course_path`. With unit tests both can exist, in different folders.
    pub(super) fn is_handed_in_beside(&self, path: &str, course_path: &str) -> bool {
        // `fit` scores how well another path matches `path`, by the number of trailing components
        // that they share. In a tie, a path whose components all match wins.
        let fit = |other: &str| {
            let shared = shared_parts(path, other);
            (shared, shared == SlashPath::new(other).part_count())
        };
        !self.tests.is_empty() && self.hand_in.iter().any(|asked| fit(asked) > fit(course_path))
    }

    /// Returns the root of the project that holds the file at `path`. If the file does not lie at a
    /// path of `hand_in`, the root is the file's own folder.
    pub fn root_of<'a>(&self, path: &'a str) -> SlashPath<'a> {
        let depths = self.hand_in.iter().filter_map(|asked| {
            let depth = SlashPath::new(asked).part_count();
            (shared_parts(path, asked) == depth).then_some(depth)
        });
        let depth = depths.max().unwrap_or(1);
        SlashPath::new(path).ancestors().nth(depth).unwrap_or(SlashPath::new(""))
    }

    /// Returns the root folder of the student's project. If one of the sources is listed in
    /// `hand_in`, the root is worked out from that file, because the main file may lie elsewhere.
    pub fn root_among<'a>(&self, sources: &'a Sources) -> SlashPath<'a> {
        let is_asked = |file: &&SourceFile| self.hand_in.iter().any(|it| is_named(&file.name, it));
        self.root_of(&sources.all().find(is_asked).unwrap_or(&sources.main).name)
    }

    /// Returns the folder, among the student's files, into which the course's files are put.
    ///
    /// `main` is the course's driver or test file. There are two choices: the project's root, and
    /// the folder of the student's main file. The latter is chosen if there is no `main`, or if
    /// more of `main`'s imports and includes can be found from there.
    pub fn folder_among<'a>(
        &self,
        language: &Language,
        sources: &'a Sources,
        main: Option<&SourceFile>,
    ) -> SlashPath<'a> {
        let (root, beside) = (self.root_of(&sources.main.name), sources.main.path().folder());
        let Some(main) = main else { return beside };
        if root == beside {
            return root;
        }
        let texts = sources.all().map(|file| (file.name.clone(), file.text.clone()));
        let around = Neighbours::held(texts.collect());
        let found_from = |folder: SlashPath| {
            let placed = named(main, &folder.join(&main.name));
            language.companions_of(&placed, &around).len()
        };
        if found_from(beside) > found_from(root) { beside } else { root }
    }
}

/// Returns the one of `names` that is most likely the file `asked`. It must have the same file
/// name, and the first one with the most folders in common wins.
pub fn likeliest<'a>(
    names: impl IntoIterator<Item = &'a String>,
    asked: &str,
) -> Option<&'a String> {
    let namesakes = names.into_iter().filter(|name| is_named(name, asked));
    namesakes.min_by_key(|name| (Reverse(shared_parts(name, asked)), notebook::is_notebook(name)))
}

/// Returns `first` and every other asked file that is present, each with the path that it must get.
fn asked_files(
    asked: &[String],
    first: SourceFile,
    root: SlashPath,
    around: &Neighbours,
) -> Vec<(SourceFile, String)> {
    let own = likeliest(asked, &first.name)
        .or_else(|| asked.iter().find(|name| is_header(name) == is_header(&first.name)));
    let path = own.map_or(first.name.clone(), |name| root.join(name));
    let first_name = first.name.clone();
    let beside = SlashPath::new(&first_name).folder();
    let mut found = vec![(first, path)];
    for name in asked.iter().filter(|name| Some(*name) != own) {
        let path = root.join(name);
        // `a/util.py` must not stand in for an absent `b/util.py`.
        let is_free = |candidate: &&String| {
            let fit = |asked: &String| shared_parts(candidate, asked);
            found.iter().all(|(file, _)| file.name != **candidate)
                && asked.iter().all(|other| fit(other) <= fit(name))
        };
        let candidates = around.names().iter().filter(|own| is_named(own, name)).filter(is_free);
        let best = candidates.min_by_key(|candidate| {
            let is_in_place = candidate.eq_ignore_ascii_case(&path);
            let is_beside = SlashPath::new(candidate).folder() == beside;
            Reverse((is_in_place, is_beside, shared_parts(candidate, name)))
        });
        if let Some(file) = best.and_then(|best| around.read(best)) {
            found.push((file, path));
        }
    }
    found
}

/// Counts the parts that two paths have in common at their ends, ignoring letter case.
fn shared_parts(one: &str, other: &str) -> usize {
    let (one, other) = (notebook::script_name(one), notebook::script_name(other));
    SlashPath::new(&one).shared_ending(SlashPath::new(&other), LetterCase::Ignored)
}

fn is_header(name: &str) -> bool {
    Language::of_file(SlashPath::new(name).file_name()).is_none()
}

fn named(file: &SourceFile, name: &str) -> SourceFile {
    SourceFile { name: name.to_owned(), text: file.text.clone() }
}
