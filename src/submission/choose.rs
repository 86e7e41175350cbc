//! Chooses the main file among the files of a folder.

use std::path::Path;

use harness_base::notebook;
use harness_base::path::SlashPath;
use harness_base::source::Neighbours;
use harness_languages::Language;

use super::read::{executable, is_executable, source};
use super::{
    NotFound, Reach, Submission, asked, companions, has_entry, has_stem, is_blank, is_test,
    is_the_courses, notebooks,
};
use crate::exercise::Exercise;

/// These files belong to a project's build, and are never the homework itself.
const BUILD_SCRIPTS: &[&str] = &["build.rs", "setup.py", "conftest.py"];

impl Submission {
    /// Finds the submission in a folder. Only a file for which `counts` is true may be the main
    /// one.
    pub fn among(
        exercise: &Exercise,
        folder: &Path,
        reach: Reach,
        counts: &dyn Fn(&str) -> bool,
    ) -> Result<Self, NotFound> {
        if exercise.project().is_some() {
            return super::project::in_folder(exercise, folder, reach, counts);
        }
        let neighbours = Neighbours::of(folder);
        let mut names = reach.names(&neighbours);
        if reach == Reach::Folder {
            let in_subfolders = exercise
                .course
                .hand_in
                .iter()
                .filter(|path| SlashPath::new(path).is_in_subfolder());
            let paths =
                in_subfolders.flat_map(|path| [path.clone(), notebook::notebook_name(path)]);
            names.extend(paths.filter(|path| folder.join(path).is_file()));
        }
        names.retain(|name| {
            let is_header = Language::of_file(name).is_none();
            (counts(name) || is_header)
                && !name.starts_with("reference/")
                && !name.starts_with("exercises/")
        });
        super::student_tests::drop_from_candidates(exercise, &mut names);
        notebooks::drop_twins(exercise, &neighbours, &mut names);
        match asked::candidates(exercise, &names, &neighbours).as_slice() {
            [] => {}
            [only] => return source(exercise, &neighbours, &folder.join(only), only),
            several => {
                return Err(NotFound::Several(several.iter().map(ToString::to_string).collect()));
            }
        }
        let sources = names
            .iter()
            .filter(|name| Language::of_file(name).is_some() && !is_the_courses(exercise, name));
        let (mut sources, foreign): (Vec<_>, Vec<_>) = sources.partition(|name| {
            Language::of_file(name).is_some_and(|of| exercise.languages.contains(&of))
        });
        if sources.is_empty() {
            // If there are only files in languages that are not accepted, one of them is chosen.
            // The student is then told that the language is wrong, and not that there is no file.
            sources = foreign;
        }
        let (mut named, mut others): (Vec<_>, Vec<_>) = sources
            .into_iter()
            .partition(|name| has_stem(SlashPath::new(name).file_name(), &exercise.file));
        others.retain(|name| !BUILD_SCRIPTS.contains(&SlashPath::new(name).file_name()));
        notebooks::drop_notes(exercise, &neighbours, &mut others);
        let (tests, rest): (Vec<_>, Vec<_>) =
            others.iter().partition(|name| is_test(name, &neighbours));
        let could_be_main = |name: &&String| has_entry(exercise, &neighbours, name);
        if !tests.is_empty() && named.iter().chain(&rest).any(could_be_main) {
            others = rest;
        }
        // An untouched starter is ignored if another file holds real work. With `Reach::Folder`,
        // the folder may hold unrelated files, so only a file with the name that the exercise asks
        // for counts as real work.
        let is_work =
            |name: &&String| neighbours.read(name).is_none_or(|file| !is_blank(exercise, &file));
        if named.len() + others.len() > 1
            && (named.iter().any(is_work)
                || reach == Reach::Tree
                    && others.iter().any(|name| is_work(name) && could_be_main(name)))
        {
            named.retain(is_work);
            others.retain(is_work);
        }

        let chosen = match mains(exercise, &neighbours, nearest_of(named), &others).as_slice() {
            [] => {
                let ready = folder.join(&exercise.file);
                return if is_executable(&ready) {
                    executable(exercise, &ready)
                } else {
                    Err(NotFound::Nothing)
                };
            }
            [only] => only.to_string(),
            several => {
                return Err(NotFound::Several(
                    several.iter().map(|name| name.to_string()).collect(),
                ));
            }
        };
        source(exercise, &neighbours, &folder.join(&chosen), &chosen)
    }
}

/// Returns the candidates for the main file. `named` holds the files that have the name that the
/// exercise asks for, and they are preferred. If there are none, the result is those `others` that
/// have an entry point, or all the `others` if none has.
fn mains<'a>(
    exercise: &Exercise,
    neighbours: &Neighbours,
    named: Vec<&'a String>,
    others: &[&'a String],
) -> Vec<&'a String> {
    let has_entry = |name: &&String| has_entry(exercise, neighbours, name);
    let companions = |name: &&String| companions(neighbours, name);
    let with_entry = || others.iter().copied().filter(has_entry);
    let candidates = match named.as_slice() {
        // The file with the expected name, such as queens.cpp, may hold only a class. If exactly
        // one other file has an entry point and uses it, that other file is the main file.
        [only] if !others.is_empty() && !has_entry(only) => {
            let users: Vec<_> = with_entry()
                .filter(|name| companions(name).iter().any(|file| file.name == **only))
                .collect();
            return if users.len() == 1 { users } else { named };
        }
        [] if others.len() > 1 => {
            let found: Vec<_> = with_entry().collect();
            if found.is_empty() { others.to_vec() } else { found }
        }
        [] => return others.to_vec(),
        _ => return named,
    };
    let imported: Vec<_> = candidates.iter().flat_map(companions).map(|file| file.name).collect();
    let roots: Vec<_> =
        candidates.iter().copied().filter(|name| !imported.contains(name)).collect();
    if roots.is_empty() { candidates } else { roots }
}

/// Keeps only the names that are nested least deeply.
fn nearest_of(mut names: Vec<&String>) -> Vec<&String> {
    let depth = |name: &str| SlashPath::new(name).part_count();
    let least = names.iter().map(|name| depth(name)).min();
    names.retain(|name| Some(depth(name)) == least);
    names
}
