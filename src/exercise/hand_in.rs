//! Finding the files that `hand_in` asks for, and laying them out as the course's code expects.
//!
//! The paths in `hand_in` start at a *root*: the folder of the student's project. A file that was
//! handed in elsewhere, as when a course system drops the folders of an upload, is moved to its path.

use std::cmp::Reverse;

use harness_base::path::{LetterCase, SlashPath};
use harness_base::source::{Neighbours, SourceFile, Sources};
use harness_languages::{Language, Program};

use super::course::{Course, is_named};

impl Course {
    /// `first`, the other files that are asked for, and all that those or the driver use.
    ///
    /// Each asked file gets the path by which the course's code knows it. So does `first`, if it has
    /// none of their names, in place of the first asked file of its kind.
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

        // A file that an asked one uses moves along with it, so that relative imports still hold.
        let mut used = Vec::new();
        for (file, path) in &found {
            for companion in (language.companions)(file, around) {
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
            used.extend((language.companions)(&driver, around));
        }
        for file in used {
            // An old copy of an asked file would define everything twice.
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

    /// Whether the file at `path` is one that `hand_in` asks for, rather than its namesake at
    /// `course_path`. Tests have both, each in its own folder.
    pub(super) fn is_handed_in_beside(&self, path: &str, course_path: &str) -> bool {
        // A path that ends in the whole of another fits it better than one that has more to come.
        let fit = |other: &str| {
            let shared = shared_parts(path, other);
            (shared, shared == SlashPath::new(other).part_count())
        };
        !self.tests.is_empty() && self.hand_in.iter().any(|asked| fit(asked) > fit(course_path))
    }

    /// The root of the project that holds the file at `path`. Where the file
    /// does not lie at a path of `hand_in`, that is the file's own folder.
    pub fn root_of<'a>(&self, path: &'a str) -> SlashPath<'a> {
        let depths = self.hand_in.iter().filter_map(|asked| {
            let depth = SlashPath::new(asked).part_count();
            (shared_parts(path, asked) == depth).then_some(depth)
        });
        let depth = depths.max().unwrap_or(1);
        SlashPath::new(path).ancestors().nth(depth).unwrap_or(SlashPath::new(""))
    }

    /// The root of these files, told by one that is asked for. The main file may be another.
    pub fn root_among<'a>(&self, sources: &'a Sources) -> SlashPath<'a> {
        let is_asked = |file: &&SourceFile| self.hand_in.iter().any(|it| is_named(&file.name, it));
        self.root_of(&sources.all().find(is_asked).unwrap_or(&sources.main).name)
    }

    /// The folder of the student's files in which the course's go.
    ///
    /// That is the root, unless `main`, the course's driver or test file, can find the student's
    /// files only from beside them. Without one, the course's files go beside the student's main.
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
            (language.companions)(&placed, &around).len()
        };
        if found_from(beside) > found_from(root) { beside } else { root }
    }
}

/// Of `names`, the one that is most likely the file asked for as `asked`: the first of those that
/// have the most of its folders.
pub fn likeliest<'a>(
    names: impl IntoIterator<Item = &'a String>,
    asked: &str,
) -> Option<&'a String> {
    let namesakes = names.into_iter().filter(|name| is_named(name, asked));
    namesakes.min_by_key(|name| Reverse(shared_parts(name, asked)))
}

/// `first` and each other asked file that is there, with the path that it is to have.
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

/// How many parts two paths have in common at their ends. Letter case is free.
fn shared_parts(one: &str, other: &str) -> usize {
    SlashPath::new(one).shared_ending(SlashPath::new(other), LetterCase::Ignored)
}

fn is_header(name: &str) -> bool {
    Language::of_file(SlashPath::new(name).file_name()).is_none()
}

fn named(file: &SourceFile, name: &str) -> SourceFile {
    SourceFile { name: name.to_owned(), text: file.text.clone() }
}
