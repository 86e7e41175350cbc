//! Reads a class that comes from no course system: a folder, an archive or a file for each student.

use std::collections::HashSet;

use harness_base::path::SlashPath;
use harness_languages::Language;

use super::layout::Label;

/// The names of the files that instructors and course systems keep beside the students' work.
const PAPERWORK_STEMS: &[&str] =
    &["readme", "license", "makefile", "notes", "submissions", "exercises", "reference"];
const PAPERWORK_EXTENSIONS: &[&str] =
    &["csv", "tsv", "xlsx", "json", "yml", "yaml", "toml", "md", "html", "log", "sh"];
/// Names of a project's usual subfolders, which must not be mistaken for students' folders.
const PROJECT_FOLDERS: &[&str] = &["src", "include", "lib", "test", "tests", "cmd", "build"];

/// Works out which student a path belongs to, or returns `None` if it is no student's. `stems` are
/// the names, without extensions, of the files that the assignment asks for.
pub fn read(name: &str, is_folder: bool, stems: &[&str]) -> Option<Label> {
    let (student, file) = match name.split_once('/') {
        Some((folder, below)) => (folder, below.to_owned()),
        None if is_folder => (name, String::new()),
        None if is_paperwork(name) => return None,
        None => match (split(name), stems) {
            // A loose file such as `ada.py` is named after the student, so it is given the name
            // that the exercise asks for.
            ((student, ending), [stem]) if is_source(name) => (student, format!("{stem}{ending}")),
            ((student, _), [_]) => (student, name.to_owned()),
            ((own, ending), _) => match without_part(own, stems) {
                Some((student, stem)) => (student, format!("{stem}{ending}")),
                None => (own, name.to_owned()),
            },
        },
    };
    if matches!(student, "" | "exercises" | "reference") || student.starts_with('.') {
        return None;
    }
    Some(Label { student: student.into(), id: student.into(), file, ..Label::default() })
}

/// Splits a name such as `ada_hanoi` into the student, `ada`, and the part's file, `hanoi`.
fn without_part<'a>(own: &'a str, stems: &[&'a str]) -> Option<(&'a str, &'a str)> {
    own.match_indices(['_', '-', ' ']).find_map(|(at, _)| {
        Some((&own[..at], *stems.iter().find(|stem| stem.eq_ignore_ascii_case(&own[at + 1..]))?))
    })
}

pub fn is_paperwork(name: &str) -> bool {
    name.starts_with('.')
        || PAPERWORK_STEMS.contains(&split(name).0.to_lowercase().as_str())
        || PAPERWORK_EXTENSIONS.contains(&SlashPath::new(name).extension().as_str())
}

/// Whether a download's only folder holds one student's work, rather than the whole class. `names`
/// are the paths inside that folder.
pub fn is_one_submission(names: &[&str], stems: &[&str]) -> bool {
    let code = || names.iter().filter(|name| is_source(name) || is_archive(name));
    let (project, students): (HashSet<_>, HashSet<_>) = code()
        .map(|name| SlashPath::new(name))
        .filter(|path| path.is_in_subfolder())
        .map(|path| path.split_first().0)
        .partition(|folder| PROJECT_FOLDERS.contains(folder));
    let loose: Vec<_> = code().filter(|name| !SlashPath::new(name).is_in_subfolder()).collect();
    students.len() < 2
        && (!project.is_empty()
            || loose.iter().any(|name| is_main(name, stems))
            || (students.is_empty() && names.iter().filter(|name| !is_paperwork(name)).count() < 2))
}

/// Whether two of the folders directly below have the same file that the exercise asks for, as
/// students' folders do. `names` are paths.
pub fn has_several_solutions(names: &[&str], stems: &[&str]) -> bool {
    let mut seen = HashSet::new();
    let paths = names.iter().filter_map(|name| name.split_once('/'));
    let mut solutions = paths.filter(|(folder, file)| {
        !PROJECT_FOLDERS.contains(folder) && is_main(SlashPath::new(file).file_name(), stems)
    });
    solutions.any(|(_, file)| !seen.insert(file))
}

/// Whether a file has a name that the exercise asks for, or is called `main`.
pub fn is_main(name: &str, stems: &[&str]) -> bool {
    stems.iter().chain(&["main"]).any(|stem| split(name).0.eq_ignore_ascii_case(stem))
}

pub fn is_source(name: &str) -> bool {
    Language::of_file(without_txt(name).unwrap_or(name)).is_some()
}

/// Returns `queens.cpp` for `queens.cpp.txt`, which is how Notepad saves it.
pub fn without_txt(name: &str) -> Option<&str> {
    let (inner, _) = name.rsplit_once('.').filter(|(_, end)| end.eq_ignore_ascii_case("txt"))?;
    is_code(inner).then_some(inner)
}

/// Whether a file is a source or a header.
pub fn is_code(name: &str) -> bool {
    Language::of_file(name).is_some() || is_header(name)
}

pub fn is_archive(name: &str) -> bool {
    matches!(
        &*SlashPath::new(name).extension(),
        "zip" | "tar" | "tgz" | "gz" | "7z" | "rar" | "xz" | "bz2"
    )
}

pub fn is_header(name: &str) -> bool {
    matches!(&*SlashPath::new(name).extension(), "h" | "hpp" | "hh")
}

/// Splits a file's name into its stem and its ending, which may be double, as in `.tar.gz` or
/// `.cpp.txt`.
fn split(name: &str) -> (&str, &str) {
    let inner = without_txt(name).unwrap_or(name);
    let stem = inner.rsplit_once('.').map_or(inner, |(stem, _)| stem);
    name.split_at(stem.strip_suffix(".tar").unwrap_or(stem).len())
}
