//! Looks for a misplaced or misnamed file, when a folder has nothing to grade.

use std::path::Path;

use harness_base::path::SlashPath;
use harness_base::source::Neighbours;
use harness_base::text;
use harness_languages::Language;

use super::has_stem;
use crate::exercise::Exercise;

/// Endings that an editor or a word processor adds.
const DOCUMENTS: [&str; 2] = [".txt", ".rtf"];
/// The number of entries that are searched for subfolders. It is limited because the folder may be
/// a large one, such as a home folder.
const MOST_SUBFOLDERS: usize = 200;

/// Says where the file seems to be, and what to do about it. `is_anothers` is true for a subfolder
/// that belongs to another exercise, which is not suggested.
pub fn explain(
    exercise: &Exercise,
    folder: &Path,
    is_anothers: impl Fn(&str) -> bool,
) -> Option<String> {
    let shown = |name: &str| {
        let path = folder.join(name);
        text::shell_word(&path.strip_prefix(".").unwrap_or(&path).to_string_lossy())
    };
    let names = Neighbours::of(folder).siblings();
    if let Some(advice) = names.iter().find_map(|name| renaming(exercise, name)) {
        return Some(advice);
    }
    let mut inner: Vec<_> = (folder.read_dir().ok()?.flatten().take(MOST_SUBFOLDERS))
        .filter(|entry| entry.path().is_dir())
        .map(|entry| entry.file_name().to_string_lossy().into_owned())
        .filter(|name| {
            !name.starts_with('.') && !["reference", "exercises"].contains(&name.as_str())
        })
        .collect();
    inner.sort();
    let is_wanted =
        |name: &String| has_stem(name, &exercise.file) && Language::of_file(name).is_some();
    let found = inner.iter().find_map(|inner| {
        let name = Neighbours::of(&folder.join(inner)).siblings().into_iter().find(is_wanted)?;
        (!is_anothers(inner)).then(|| format!("{inner}/{name}"))
    })?;
    Some(format!(
        "there is no source file in this folder, but one folder down there is {}; go into that \
         folder, or add {} to the command",
        SlashPath::new(&found).file_name(),
        shown(&found)
    ))
}

/// Returns advice to rename a source file that was saved as a document, such as `queens.py.txt`.
pub fn renaming(exercise: &Exercise, name: &str) -> Option<String> {
    let (stem, ending) = name.split_at(name.rfind('.')?);
    if !DOCUMENTS.contains(&ending.to_lowercase().as_str()) {
        return None;
    }
    let wanted = match Language::of_file(stem) {
        Some(_) => stem.to_owned(),
        None if has_stem(name, &exercise.file) => {
            format!("end in {}", harness_languages::extensions(&exercise.languages))
        }
        None => return None,
    };
    Some(format!(
        "{name} ends in {ending}, which some editors add unseen; save it as plain text, and rename it to {wanted}"
    ))
}
