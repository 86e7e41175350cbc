//! Decides which files of a repository are the course's, and so replace the student's copies. They
//! are the tests, the build files and the grading scripts. All the rest is the starter.

use std::collections::BTreeSet;

use harness_base::path::SlashPath;
use harness_base::{junk, text};
use harness_languages::Language;

use crate::author::import::draft::{Draft, RESERVED_NAMES};
use crate::author::import::files::{File, Files};
use crate::author::import::offline::Offline;
use crate::exercise::project::is_compiled;
use crate::submission::is_build_file;

/// The folders that hold only tests and their data, in lower case.
const TEST_FOLDERS: &[&str] = &[
    "test",
    "tests",
    "__tests__",
    "__fixtures__",
    "__snapshots__",
    "spec",
    "testdata",
    "test_data",
    "testcases",
    "test_cases",
    "test-cases",
    "expected",
    "autograder",
    "autograding",
    "grading",
];
/// Patterns for the names of tests, of their answers and of libraries.
const TEST_NAMES: &[&str] = &[
    "{test,tests,Test,Tests,tester,Tester}.*",
    "{test,tests}[-_0-9]*",
    "Test[A-Z0-9]*.*",
    "*[-_.]{test,tests,spec}.*",
    "*{Test,Tests,Tester}.*",
    "{run_tests,run-tests,runtests,grader,autograde}*",
    "expected*",
    "{catch,catch_amalgamated,doctest}.{h,hpp,cpp}",
    "*.{expected,in,ans}",
    "*-[0-9]*.jar",
    "{junit,hamcrest,checkstyle}*.jar",
];
/// The dot files that only git and editors read.
const EDITOR_FILES: &[&str] = &[
    ".git*",
    ".idea",
    ".vs",
    ".vscode",
    ".settings",
    ".classpath",
    ".project",
    ".devcontainer",
    ".replit",
    ".travis.yml",
    ".keep",
    ".editorconfig",
    ".ipynb_checkpoints",
];
/// The folders into which tools build.
const PRODUCT_FOLDERS: &[&str] = &["target", "build", "out", "obj", "bin"];
/// The tools that read build files in subfolders too.
const BUILD_TOOLS: &[&str] =
    &["cargo", "cmake", "dotnet", "go", "gradle", "make", "mvn", "npm", "npx", "pytest"];
/// The parts of a name which show that a script grades, and is not the student's program.
const GRADING_WORDS: &[&str] =
    &["test", "grad", "check", "verif", "valid", "setup", "build", "compil"];

pub fn share_out(files: &Files, offline: &Offline, draft: &mut Draft) {
    let mut support = BTreeSet::new();
    let mut student_has_code = false;
    draft.hand_in = vec!["**".to_owned()];
    let uses_github_folder = offline.named.iter().any(|path| path.starts_with(".github/"));
    for (path, file) in files.iter() {
        let is_used = offline.named.contains(path)
            || offline.inspected.contains(path)
            || (uses_github_folder && path.starts_with(".github/"));
        let is_product = is_compiled(path, &file.bytes);
        // A file such as `.gitkeep` is there to keep its folder in existence.
        let keeps_folder = file.bytes.is_empty()
            && path.contains('/')
            && !is_editor_file(SlashPath::new(path).folder().as_str());
        if (is_editor_file(path) && !is_used && !keeps_folder)
            || (is_product && is_rebuilt(path, files, offline))
        {
            continue;
        }
        let edited = offline.scripts.get(path).cloned().flatten();
        let mut entry = support_entry(path, offline);
        // A pattern in `hand_in` takes no dot file and no compiled file.
        if entry.is_none() && (is_product || path.split('/').any(junk::is_by_name)) {
            if offline.inspected.contains(path) {
                draft.hand_in.push(path.to_owned());
            } else {
                entry = Some(path);
            }
        }
        if edited.is_some() {
            draft
                .notes
                .to_check
                .push(format!("the installs and any `sudo` were taken out of {path}"));
            entry.get_or_insert(path);
        }
        if let Some(reserved) =
            entry.take_if(|entry| RESERVED_NAMES.contains(&SlashPath::new(entry).split_first().0))
        {
            draft.notes.left_out.push(format!("students can edit {reserved}, since an exercise uses that name for a file of its own"));
        }
        let Some(entry) = entry else {
            student_has_code |= Language::of_file(path).is_some() || path.ends_with(".jar");
            draft.files.insert(format!("starter/{path}"), file.clone());
            continue;
        };
        support.insert(entry);
        let bytes = edited.map_or_else(|| file.bytes.clone(), String::into_bytes);
        draft.files.insert(path.to_owned(), File { bytes, is_executable: file.is_executable });
    }
    let tests: Vec<_> = support
        .iter()
        .filter(|path| Language::of_file(path).is_some() && !is_build_file(path))
        .collect();
    if !student_has_code && !tests.is_empty() {
        draft.notes.to_check.push(format!(
            "the only code is in files named like tests; if students write it, remove it from `support`: {}",
            text::list(&tests)
        ));
    }
    if let Some(readme) = files.paths().find(|path| path.eq_ignore_ascii_case("README.md")) {
        draft.files.insert(
            "statement.md".to_owned(),
            File::of_text(files.text(readme).unwrap_or_default()),
        );
    }
    draft.support = support.into_iter().map(str::to_owned).collect();
}

/// Stops grading if the commands run a test script that the repository lacks. Otherwise every
/// student would fail, except one who wrote a script of that name.
pub fn require_test_scripts(offline: &mut Offline) {
    for path in std::mem::take(&mut offline.absent_scripts) {
        let name = SlashPath::new(&path).file_name().to_lowercase();
        let is_grading_script =
            name.ends_with(".sh") && GRADING_WORDS.iter().any(|word| name.contains(word));
        if is_grading_script || support_entry(&path, offline).is_some() {
            offline.needs.add_unchecked_task(format!(
                "add the missing {path} to `support`, unless students or the commands write it"
            ));
        }
    }
}

/// Returns the entry of `support` that covers a file: its folder of tests, or the file itself.
/// Returns `None` if the file is the student's.
fn support_entry<'a>(path: &'a str, offline: &Offline) -> Option<&'a str> {
    // In a Maven or Gradle project, `test` may be a package of the student's.
    if path.starts_with("src/main/") || path.contains("/src/main/") {
        return None;
    }
    for (end, _) in path.match_indices('/') {
        let name = SlashPath::new(&path[..end]).file_name().to_lowercase();
        if name == ".github" || TEST_FOLDERS.contains(&name.as_str()) || name.ends_with(".tests") {
            return Some(&path[..end]);
        }
    }
    // A test that only looks at a file, as `test -f Makefile` does, marks the student's own copy.
    if offline.inspected.contains(path) && !offline.named.contains(path) {
        return None;
    }
    let name = SlashPath::new(path).file_name();
    let is_grading_script = offline.scripts.contains_key(path)
        && GRADING_WORDS.iter().any(|word| name.to_lowercase().contains(word));
    let is_test = TEST_NAMES.iter().any(|pattern| fast_glob::glob_match(pattern, name));
    let is_library = path.starts_with("lib/") && path.ends_with(".jar");
    let uses_build_tool = offline.named.iter().any(|path| is_build_file(path))
        || BUILD_TOOLS.iter().any(|tool| offline.needs.tools.contains(*tool));
    let builds = is_build_file(path) && (uses_build_tool || !path.contains('/'));
    if is_test || offline.answers.contains(path) || is_grading_script || is_library || builds {
        Some(path)
    } else {
        None
    }
}

fn is_editor_file(path: &str) -> bool {
    path.split('/')
        .any(|part| EDITOR_FILES.iter().any(|pattern| fast_glob::glob_match(pattern, part)))
}

/// Whether a compiled file comes from the project's own sources, and is not a library of the course's.
fn is_rebuilt(path: &str, files: &Files, offline: &Offline) -> bool {
    let (name, extension) = (SlashPath::new(path).file_name(), SlashPath::new(path).extension());
    let stem = SlashPath::new(path).folder().join(name.split(['.', '$']).next().unwrap_or(name));
    let has_source = ["c", "cc", "cpp", "go", "java", "py", "rs"]
        .iter()
        .any(|ending| files.has(&format!("{stem}.{ending}")));
    let is_in_product_folder = path.split('/').any(|part| PRODUCT_FOLDERS.contains(&part));
    has_source
        || offline.built.contains(name)
        || matches!(extension.as_str(), "out" | "exe" | "pyc" | "gch")
        || (is_in_product_folder && !extension.is_empty())
}
