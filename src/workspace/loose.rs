//! Tells which exercise a file belongs to. Outside a workspace, several exercises may share a
//! folder, and many ask for the same file name. The chief clue is a starter's *mark*: the words
//! `harness test ID` in a comment in its first lines.

use std::path::{Path, PathBuf};

use harness_base::path::SlashPath;
use harness_base::source::{Neighbours, SourceFile};
use harness_languages::Language;

use crate::assignment::Assignment;
use crate::exercise::{Catalog, Exercise, Loaded, SPEC, is_named};
use crate::submission;

const COMMAND: &str = "harness test ";
const HEAD_LINES: usize = 5;

/// Returns the id of the exercise that a file's mark names.
fn mark(catalog: &Catalog, file: &SourceFile) -> Option<String> {
    let comment = Language::of_file(&file.name).map_or("//", |language| language.comment);
    let mut comments =
        file.text.lines().take(HEAD_LINES).filter_map(|line| line.trim().strip_prefix(comment));
    let (before, after) = comments.find_map(|line| line.split_once(COMMAND))?;
    if before.trim() == "Test:" && !after.contains([' ', '/']) {
        return Some(after.to_owned());
    }
    // A course's own starter may mention the command in any wording. In that case the next word
    // counts only if it is a known exercise's id.
    let word = after.split_whitespace().next()?.trim_end_matches(['.', ',', '`', ')', '/']);
    Some(SlashPath::new(word).file_name().to_owned()).filter(|id| catalog.find(id).is_ok())
}

/// Whether a file defines the exercise's function or class.
fn defines(exercise: &Exercise, file: &SourceFile) -> bool {
    exercise.api().is_some()
        && Language::of_file(&file.name)
            .is_some_and(|language| (language.has_entry)(file, exercise.api()))
}

/// If a file's header comment says that it is the starter of a different exercise, returns that
/// exercise's id. Returns `None` if the student has since added this exercise's function to the
/// file, because it then serves both.
pub fn other_owner(catalog: &Catalog, exercise: &Exercise, file: &SourceFile) -> Option<String> {
    let owner = mark(catalog, file)?;
    if owner.eq_ignore_ascii_case(&exercise.id) {
        return None;
    }
    // An exercise that was copied from another may still have the original's mark in its own
    // starter. A file with that mark belongs to this exercise.
    let starters = exercise.own_starters(exercise.language_of(&file.name)?).ok()?;
    if starters.iter().any(|starter| mark(catalog, starter).as_ref() == Some(&owner)) {
        return None;
    }
    let other = Assignment::load(catalog, &owner).ok();
    let its_parts = || other.iter().flat_map(Assignment::exercises);
    if its_parts().any(|part| part.id == exercise.id) {
        return None;
    }
    let shares_function_name = its_parts().any(|part| {
        let apis = part.api().zip(exercise.api());
        apis.is_some_and(|(its, own)| own.entries[0].rank(&its.entries[0].name).is_some())
    });
    if defines(exercise, file) && !shares_function_name {
        return None;
    }
    Some(owner)
}

/// Like `other_owner`, but also recognises an unmarked file by its code. That is a guess, so it is
/// used only to choose where a starter goes, and never to refuse a submission.
pub fn likely_owner(catalog: &Catalog, exercise: &Exercise, file: &SourceFile) -> Option<String> {
    if mark(catalog, file).is_some() {
        return other_owner(catalog, exercise, file);
    }
    if defines(exercise, file) || submission::is_blank(exercise, file) {
        return None;
    }
    let others = every_exercise(catalog);
    let mut others = others.filter(|other| is_asked(other, &file.name));
    others.find(|other| defines(other, file) || submission::is_blank(other, file)).map(|it| it.id)
}

/// Whether a file has a name that the exercise asks for.
fn is_asked(exercise: &Exercise, name: &str) -> bool {
    exercise.languages.iter().any(|language| {
        let mut asked = exercise.course.asked(language, &exercise.file);
        asked.push(language.file_name(&exercise.file));
        asked.iter().any(|asked| is_named(name, asked))
    })
}

/// Returns the subfolder that is named after the assignment, if the student's code is there and not
/// in the working directory. `setup` writes there when another exercise has taken the file's name.
pub fn subfolder(catalog: &Catalog, assignment: &Assignment) -> Option<PathBuf> {
    let has_work = |folder: &Path| {
        sources(folder).iter().any(|file| {
            assignment.exercises().any(|exercise| {
                is_asked(exercise, &file.name) && likely_owner(catalog, exercise, file).is_none()
            })
        })
    };
    let folder = PathBuf::from(assignment.id());
    if folder.join(SPEC).exists() || !has_work(&folder) || has_work(Path::new(".")) {
        return None;
    }
    Some(folder)
}

/// Lists the exercises that the marks of the files at `path` name. If they are all the parts of one
/// assignment, the list has just that assignment.
pub fn marked(catalog: &Catalog, path: &Path) -> Vec<String> {
    let mut ids: Vec<_> = sources(path).iter().filter_map(|file| mark(catalog, file)).collect();
    ids.sort();
    ids.dedup();
    if ids.len() < 2 {
        return ids;
    }
    let is_whole = |whole: &Assignment| {
        whole.parts.len() == ids.len() && whole.exercises().all(|part| ids.contains(&part.id))
    };
    let all = catalog.all().into_values();
    let whole =
        all.filter_map(|folder| Assignment::in_folder(catalog, &folder).ok()).find(is_whole);
    whole.map_or(ids, |whole| vec![whole.id().to_owned()])
}

/// Lists the exercises that ask for one of the files at `path`. The file must have the name that
/// the exercise asks for, and its function if it has one.
pub fn guessed(catalog: &Catalog, path: &Path) -> Vec<String> {
    let files = sources(path);
    let fits = |exercise: &Exercise| {
        let mut asked = files.iter().filter(|file| is_asked(exercise, &file.name));
        match exercise.api() {
            Some(_) => asked.any(|file| defines(exercise, file)),
            None => exercise.file != "solution" && asked.next().is_some(),
        }
    };
    if files.is_empty() {
        return Vec::new();
    }
    every_exercise(catalog).filter(fits).map(|exercise| exercise.id).collect()
}

/// Loads each exercise without its answers, and leaves out those that are broken.
fn every_exercise(catalog: &Catalog) -> impl Iterator<Item = Exercise> {
    catalog.all().into_values().filter_map(|folder| match folder.open_without_answers() {
        Ok(Loaded::Exercise(exercise)) => Some(*exercise),
        Ok(Loaded::Parts(_)) | Err(_) => None,
    })
}

/// Reads the source file at `path`, or the source files directly in that folder.
pub fn sources(path: &Path) -> Vec<SourceFile> {
    let (folder, only) = match path.is_dir() {
        true => (path.to_owned(), None),
        false => (Path::new(".").join(path).with_file_name(""), path.file_name()),
    };
    let neighbours = Neighbours::of(&folder);
    let names = neighbours.siblings().into_iter();
    let names = names.filter(|name| {
        harness_languages::is_code(name) && only.is_none_or(|only| only == name.as_str())
    });
    names.filter_map(|name| neighbours.read(&name)).collect()
}
