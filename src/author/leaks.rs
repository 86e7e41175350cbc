//! Checks that the students' copy of an exercise gives away no solution and no hidden case.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::{Result, bail};
use harness_base::notebook;
use harness_base::path::SlashPath;
use harness_base::source::{self, SourceFile};
use toml::{Table, Value};

use super::unused::strings;
use super::written_case::Files;
use crate::exercise::project::is_library;
use crate::exercise::{Exercise, Frozen, SPEC};

/// The keys of a `[[case]]` that name files or folders of the exercise.
const PATH_KEYS: [&str; 5] = ["stdin_file", "expect_file", "folder", "files", "expect_files"];
/// Two files that are shorter than this many bytes may be equal by chance, so their being equal
/// does not prove a leak.
const SHORTEST_SECRET: usize = 16;
/// The endings that editors and other tools add to the name of a file's earlier version.
const BACKUP_ENDINGS: [&str; 8] = ["~", "#", ".bak", ".backup", ".old", ".orig", ".save", ".swp"];

/// Fails if `files`, which are the students' copy, would give something away.
pub fn refuse(exercise: &Exercise, files: &Files) -> Result<()> {
    refuse_programs(exercise, files)?;
    super::project_leaks::refuse(exercise, files)?;
    let spec: Table = exercise.folder.read(SPEC)?.parse()?;
    let (hidden_cases, visible_cases) = case_tables(&spec);
    let mut secrets = paths_in(exercise, &hidden_cases);
    for shared in paths_in(exercise, &visible_cases) {
        secrets.remove(&shared);
    }
    secrets.extend(exercise.course.hidden.paths.iter().cloned());
    secrets.extend(withheld_tests(exercise, files).into_keys());
    refuse_copies(exercise, files, &secrets)?;
    refuse_stray_versions(exercise, files, &secrets)?;
    refuse_what_only_hidden_work_names(exercise, files, &hidden_cases)
}

/// Fails if the copy holds a reference or the generator. That happens when a checker imports one,
/// or when a starter is a copy of one.
fn refuse_programs(exercise: &Exercise, files: &Files) -> Result<()> {
    let references = exercise.references()?;
    let secrets = (references.iter().map(|solution| (&solution.program, "a reference")))
        .chain(exercise.generator_program().map(|program| (program, "the generator")));
    for (program, what) in secrets {
        let copy_of = |file: &SourceFile| files.iter().find(|(name, text)| holds(name, text, file));
        // If a solution has several files, the course may give students some of them ready-made. So
        // with `hand_in`, it is a leak only if students would get all of them.
        let is_whole = exercise.course.hand_in.is_empty()
            || program.sources.all().all(|file| copy_of(file).is_some());
        if is_whole && let Some((name, _)) = copy_of(&program.sources.main) {
            bail!("students would get {name}, which is {what}; make the exercise work without it");
        }
    }
    Ok(())
}

/// Whether the file `name`, with these bytes, has the same code as `secret`.
fn holds(name: &str, bytes: &[u8], secret: &SourceFile) -> bool {
    let origin = notebook::origin(&secret.text);
    match origin {
        Some(origin) if notebook::is_notebook(name) => {
            let json = harness_base::text::decode(bytes);
            source::code_in(origin, json).is_ok_and(|code| code == secret.text)
        }
        _ => bytes == secret.text.as_bytes(),
    }
}

/// Returns the hidden `[[case]]` tables, and then the visible ones.
fn case_tables(spec: &Table) -> (Vec<&Value>, Vec<&Value>) {
    let tables = |key: &str| spec.get(key).and_then(Value::as_array).into_iter().flatten();
    let says_hidden = |table: &Value| table.get("hidden").and_then(Value::as_bool) == Some(true);
    let hidden_groups: Vec<_> =
        tables("group").filter(|group| says_hidden(group)).map(|group| group.get("name")).collect();
    tables("case").partition(|case| says_hidden(case) || hidden_groups.contains(&case.get("group")))
}

/// Returns the paths of the files from which these cases take their inputs and answers.
fn paths_in(exercise: &Exercise, cases: &[&Value]) -> BTreeSet<String> {
    let values = cases.iter().flat_map(|case| PATH_KEYS.iter().filter_map(|key| case.get(key)));
    let mut paths = BTreeSet::new();
    for path in values.flat_map(strings).filter_map(|path| SlashPath::new(path).normalised()) {
        let inside = exercise.folder.files(&path).into_iter();
        let cases = inside
            .filter(|name| ["in", "ans", "out"].contains(&&*SlashPath::new(name).extension()));
        paths.extend(cases.map(|name| format!("{path}/{name}")));
        paths.insert(path);
    }
    paths
}

/// Returns the text of each test file that students do not get, by its path.
fn withheld_tests<'a>(exercise: &'a Exercise, files: &Files) -> BTreeMap<String, &'a str> {
    let mut withheld = BTreeMap::new();
    for file in &exercise.course.tests {
        let path = SlashPath::new(&file.path).normalised().unwrap_or_default();
        if file.hidden || !files.contains_key(&path) {
            withheld.insert(path, file.source.text.as_str());
        }
    }
    withheld
}

/// Fails if the copy holds a secret file, whether under its own name, through a link or as a
/// duplicate.
fn refuse_copies(exercise: &Exercise, files: &Files, secrets: &BTreeSet<String>) -> Result<()> {
    for path in &exercise.course.paths {
        if [SPEC, Frozen::FILE, "approaches.md"].contains(&path.as_str()) {
            bail!("students would get {path}, which holds answers; take it out of `support`");
        }
    }
    let advice = "Take it out of `support`; if hidden cases or tests read it as they run, name it in `hidden_support`";
    // Only files that are copied from the exercise's folder are compared. The files that are
    // written for a visible case are meant to be seen, even if a hidden case has equal files.
    let copied = files.iter().filter(|(name, _)| exercise.folder.has(name));
    let by_content: HashMap<_, _> = copied.map(|(name, bytes)| (bytes.as_slice(), name)).collect();
    for secret in secrets {
        // `secret` may be a folder, which has no content to compare.
        let Ok(data) = exercise.folder.data(secret) else { continue };
        let bytes = data.bytes()?;
        let is_supported = exercise.course.paths.contains(secret);
        if is_supported || files.get(secret).is_some_and(|copy| *copy == *bytes) {
            bail!("students would get {secret}, which belongs to a hidden case or test. {advice}");
        }
        if bytes.len() >= SHORTEST_SECRET
            && let Some(name) = by_content.get(&*bytes)
        {
            bail!("students would get {name}, which is a copy of the hidden {secret}. {advice}");
        }
    }
    Ok(())
}

/// Fails if a support file looks like a backup, or like a short or edited copy of a secret file.
/// Such a file could also be harmless, so it is allowed if the visible files mention it.
fn refuse_stray_versions(
    exercise: &Exercise,
    files: &Files,
    secrets: &BTreeSet<String>,
) -> Result<()> {
    let mut by_content = HashMap::new();
    for secret in secrets {
        let Ok(data) = exercise.folder.data(secret) else { continue };
        let bytes = data.bytes()?;
        if (1..SHORTEST_SECRET).contains(&bytes.trim_ascii().len()) {
            by_content.insert(bytes.trim_ascii().to_vec(), secret);
        }
    }
    let mut suspects = BTreeMap::new();
    for path in exercise.course.paths.iter().filter(|path| !is_library(path)) {
        let Some(bytes) = files.get(path) else { continue };
        let original = secrets.iter().find(|secret| is_named_as_copy(path, secret));
        if let Some(secret) = by_content.get(bytes.trim_ascii()).copied().or(original) {
            suspects.insert(path, format!("seems to be a copy of the hidden {secret}"));
        } else if BACKUP_ENDINGS.iter().any(|ending| path.to_lowercase().ends_with(ending)) {
            suspects.insert(path, "is a backup, and may hold hidden work".to_owned());
        }
    }
    if suspects.is_empty() {
        return Ok(());
    }
    let mut visible = visible_spec_and_references(exercise, files)?;
    for (name, bytes) in files {
        if name != SPEC && !suspects.contains_key(name) {
            visible += &format!("\n{}", str::from_utf8(bytes).unwrap_or_default());
        }
    }
    match suspects.iter().find(|(path, _)| !names_file(&visible, path)) {
        Some((path, why)) => bail!(
            "students would get {path}, which {why}. Take it out of `support`; or, if students should have it, mention {} in statement.md",
            SlashPath::new(path).file_name()
        ),
        None => Ok(()),
    }
}

/// Whether a file is named as a file manager names a copy: `b copy.txt`, `b - Copy.txt` or
/// `b (1).txt` for `b.txt`.
fn is_named_as_copy(path: &str, original: &str) -> bool {
    let original = SlashPath::new(original).file_name();
    let (stem, ending) = original.split_at(original.rfind('.').unwrap_or(original.len()));
    let added = SlashPath::new(path)
        .file_name()
        .strip_prefix(stem)
        .and_then(|rest| rest.strip_suffix(ending));
    added.is_some_and(|added| {
        [" copy", " - copy", " ("].iter().any(|mark| added.to_lowercase().starts_with(mark))
    })
}

/// Returns the text of the students' spec, apart from its list of `support`, and of the references.
fn visible_spec_and_references(exercise: &Exercise, files: &Files) -> Result<String> {
    let mut spec: Table = String::from_utf8_lossy(&files[SPEC]).parse()?;
    spec.remove("support");
    let mut visible = strings(&Value::Table(spec)).join("\n");
    for solution in exercise.references()? {
        visible.extend(solution.program.sources.all().map(|file| format!("\n{}", file.text)));
    }
    Ok(visible)
}

/// Fails if a support file is mentioned only by hidden cases or tests. Such a file is there for
/// their sake, and would reveal something about them.
fn refuse_what_only_hidden_work_names(
    exercise: &Exercise,
    files: &Files,
    hidden_cases: &[&Value],
) -> Result<()> {
    let mut hidden: Vec<_> = withheld_tests(exercise, files).into_values().collect();
    hidden.extend(exercise.course.hidden.code.iter().map(|file| file.text.as_str()));
    for table in hidden_cases.iter().filter_map(|case| case.as_table()) {
        let inputs = table.iter().filter(|(key, _)| !PATH_KEYS.contains(&key.as_str()));
        hidden.extend(inputs.flat_map(|(_, value)| strings(value)));
    }
    let hidden = hidden.join("\n");
    let is_driver = |path: &str| {
        exercise.course.drivers.iter().any(|it| it.name == SlashPath::new(path).file_name())
    };
    let mut suspects: BTreeSet<_> = (exercise.course.paths.iter())
        .filter(|path| !is_driver(path) && exercise.project().is_none())
        .filter(|path| names_file(&hidden, path) || names_folder(&hidden, path))
        .collect();
    if suspects.is_empty() {
        return Ok(());
    }

    let mut visible = visible_spec_and_references(exercise, files)?;
    let mut unread: Vec<_> =
        files.keys().filter(|name| *name != SPEC && !suspects.contains(name)).collect();
    // A support file that a visible file mentions is not a leak. It then counts as visible itself,
    // so the search is repeated for the files that it mentions in turn.
    loop {
        for bytes in unread.drain(..).filter_map(|name| files.get(name)) {
            visible += &format!("\n{}", str::from_utf8(bytes).unwrap_or_default());
        }
        let is_public = |path: &&String| {
            names_file(&visible, path)
                || (!names_file(&hidden, path) && names_folder(&visible, path))
        };
        unread.extend(suspects.extract_if(.., is_public));
        if unread.is_empty() {
            break;
        }
    }
    match suspects.first() {
        Some(path) => bail!(
            "students would get {path}, which only hidden cases or tests name. Name it in `hidden_support`, which a test file gets only if it is hidden whole; or, if students should have it, mention {} in statement.md",
            SlashPath::new(path).file_name()
        ),
        None => Ok(()),
    }
}

/// Whether the text mentions a file. A code file is looked for without its extension, since that is
/// how it is imported.
fn names_file(text: &str, path: &str) -> bool {
    let name = SlashPath::new(path).file_name();
    let is_code = harness_languages::is_code(name);
    match name.rsplit_once('.') {
        Some((stem, _)) if is_code => has_word(text, stem),
        _ => has_word(text, name),
    }
}

/// Whether the text mentions a file's folder, as a part of a path or at the end of a quoted string.
fn names_folder(text: &str, path: &str) -> bool {
    let Some(folder) = SlashPath::new(path).folder().parts().next_back() else { return false };
    let spellings = [format!("{folder}/"), format!("{folder}\""), format!("{folder}'")];
    spellings.iter().any(|spelling| text.contains(spelling))
}

pub(super) fn has_word(text: &str, word: &str) -> bool {
    let is_part_of_name = |c: char| c.is_alphanumeric() || c == '_';
    text.match_indices(word).any(|(at, _)| {
        !text[..at].ends_with(is_part_of_name)
            && !text[at + word.len()..].starts_with(is_part_of_name)
    })
}
