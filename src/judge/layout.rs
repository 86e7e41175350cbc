//! Lays the course's files out beside a student's, in a build and in a test's working folder.

use std::collections::BTreeMap;

use harness_base::notebook;
use harness_base::path::SlashPath;
use harness_base::source::{SourceFile, Sources};
use harness_languages::{Asset, Program, Tests};

use crate::exercise::{Course, Exercise, TestFile};

/// The form in which a student's Python or JavaScript files are used.
#[derive(Clone, Copy, PartialEq)]
pub enum Scripts {
    AsWritten,
    /// The top-level statements that print, read input or exit are removed.
    Cut,
}

/// Returns the sources to build. The course's code replaces the student's copies of it, and the
/// course's driver or test file becomes the main file.
pub fn sources(
    exercise: &Exercise,
    program: &Program,
    tests: Option<&TestFile>,
    scripts: Scripts,
) -> Sources {
    let (course, language) = (&exercise.course, program.language);
    let sources = &course.without_student_tests(&program.sources);
    // Unit tests expect each course file at its full path from the project's root. A driver expects
    // the course's files beside the student's.
    let driver = course.driver(language);
    let folder = match tests {
        Some(_) => course.root_among(sources),
        None => course.folder_among(language, sources, driver),
    };
    let placed = |file: &SourceFile, path: &str| SourceFile {
        name: folder.join(path),
        text: file.text.clone(),
    };
    let mut supplied = Vec::new();
    for file in supporting_code(course, tests).filter(|file| language.takes(&file.name)) {
        let path = if tests.is_some() { course.path_of(&file.name) } else { &file.name };
        supplied.push(placed(file, path));
    }
    let main = match (tests, driver) {
        (Some(tests), _) => placed(&tests.source, course.path_of(&tests.source.name)),
        (None, Some(driver)) => placed(driver, &driver.name),
        (None, None) => {
            supplied.retain(|file| file.name != sources.main.name);
            let own = sources.others.iter().filter(|file| !course.owns(&file.name));
            return Sources {
                main: sources.main.clone(),
                others: own.cloned().chain(supplied).collect(),
            };
        }
    };
    // A test file may import another test file, so those that it mentions are added. This is not
    // done in languages where each test file has its own `main`, since two would not link.
    if let Some(tests) = tests
        && !language.links_one_main
    {
        let is_named = |other: &&TestFile| {
            let stem = other.source.name.split('.').next().unwrap_or_default();
            let mut users = supplied.iter().chain([&main]);
            users.any(|user| user.text.split(|c| !is_in_word(c)).any(|word| word == stem))
        };
        let needed = other_tests(course, tests).filter(is_named);
        let needed: Vec<_> =
            needed.map(|it| placed(&it.source, course.path_of(&it.source.name))).collect();
        supplied.extend(needed);
    }
    let keeps_main = language.runs_on_import && scripts == Scripts::AsWritten;
    let adapted = |file: &SourceFile| {
        if keeps_main || !language.takes(&file.name) {
            return file.clone();
        }
        SourceFile { name: file.name.clone(), text: (language.without_main)(file, &main) }
    };
    let own = own_files(course, sources, tests).filter(|file| file.name != main.name);
    let others = own.map(adapted).chain(supplied).collect();
    Sources { main, others }
}

/// Returns the description of the tests that a build needs. If the framework is compiled
/// separately, its own files are moved out of `sources` and into that description.
pub fn claim(exercise: &Exercise, file: &TestFile, sources: &mut Sources) -> Tests {
    let (course, framework) = (&exercise.course, file.framework);
    let path = course.path_of(&file.source.name).to_owned();
    let root = sources.main.name.strip_suffix(&path).unwrap_or_default();
    let mut claimed = Vec::new();
    if framework.is_compiled_apart() {
        let is_claimed = |name: &str| framework.claims(name.strip_prefix(root).unwrap_or(name));
        sources.others.retain(|other| !is_claimed(&other.name));
        let code = supporting_code(course, Some(file));
        claimed.extend(code.filter(|own| framework.claims(&own.name)).cloned());
    }
    let names = sources.all().map(|own| own.name.clone());
    let (course_files, under_test) =
        names.partition(|name| course.owns(name) || *name == sources.main.name);
    let is_students = course.is_student_tests(&file.path);
    let unreadable = if is_students { under_test } else { Vec::new() };
    Tests { framework, runs_disabled: file.runs_disabled, path, claimed, course_files, unreadable }
}

/// Returns the files of a test's working folder: the student's files, the test files and the
/// `support` files. Each is at its full path, as when the tests are run by hand. Each support file
/// is also there under its short name, as it is for every other kind of case.
pub fn working_folder(
    exercise: &Exercise,
    program: &Program,
    tests: &TestFile,
    assets: &[Asset],
    scripts: Scripts,
) -> Vec<Asset> {
    let (course, Program { language, sources }) = (&exercise.course, program);
    let saved = |text: &str| tests.framework.as_saved(text).into_bytes().into();
    let root = course.root_among(sources);
    let mut files = BTreeMap::new();
    for file in own_files(course, sources, Some(tests)) {
        let path = file.path().inside(root).unwrap_or(&file.name);
        // A student's tests get no source of the code under test, unless it runs from its source.
        if course.is_student_tests(&tests.path) && language.takes(path) && !language.runs_on_import
        {
            continue;
        }
        let text = match scripts {
            Scripts::Cut if language.takes(path) => (language.without_main)(file, &tests.source),
            _ => file.text.clone(),
        };
        files.insert(path.to_owned(), saved(&text));
    }
    for file in other_tests(course, tests).chain([tests]) {
        files.insert(course.path_of(&file.source.name).to_owned(), saved(&file.source.text));
    }
    let code = supporting_code(course, Some(tests)).filter(|file| {
        !(tests.framework.is_compiled_apart() && tests.framework.claims(&file.name))
    });
    let code = code.map(|file| (file.name.clone(), saved(&file.text)));
    let support: Vec<Asset> = code.chain(assets.iter().cloned()).collect();
    for (name, bytes) in &support {
        files.insert(course.path_of(name).to_owned(), bytes.clone());
    }
    for (name, bytes) in support {
        // A setup or settings file gets no second copy if the framework already finds it at its
        // full path, since it would be read twice.
        let sets_up = tests.framework.claims(&name) || tests.framework.is_settings(&name);
        let folder = SlashPath::new(course.path_of(&name)).folder();
        let is_found = SlashPath::new(course.path_of(&tests.source.name)).inside(folder).is_some();
        if !(sets_up && is_found) {
            files.entry(name).or_insert(bytes);
        }
    }
    files.into_iter().collect()
}

/// Returns notes for a student who failed. They say which of the student's files were replaced by
/// the course's, and which had statements removed.
pub fn notes(exercise: &Exercise, program: &Program, tests: Option<&TestFile>) -> Vec<String> {
    let built = sources(exercise, program, tests, Scripts::AsWritten);
    let replaced = program.sources.all().filter(|own| {
        let used = built.at_path(&own.name);
        exercise.course.owns(&own.name) && used.is_some_and(|used| used.text != own.text)
    });
    let note = |own: &SourceFile| {
        format!("Your {} differs from the course's, which was used instead.", own.name)
    };
    replaced.map(note).chain(skipped_lines(&exercise.course, program, &built)).collect()
}

/// Returns a note for each of the student's files from which the harness removed statements.
/// `built` holds the sources after the removal.
pub fn skipped_lines(course: &Course, program: &Program, built: &Sources) -> Vec<String> {
    let note = |own: &SourceFile| {
        let used = built.all().find(|file| file.name == own.name)?;
        let line = own.text.lines().zip(used.text.lines()).position(|(own, used)| own != used)?;
        let main = built.main.path().file_name();
        let is_driver = course.drivers.iter().any(|driver| driver.name == main);
        let starter = if is_driver { main } else { "The test framework" };
        Some(format!(
            "{starter} is the main program, so yours in {} was skipped, from {}.",
            notebook::origin(&own.text).unwrap_or(&own.name),
            notebook::line_name(&own.text, line + 1)
        ))
    };
    program.sources.all().filter(|own| !course.owns(&own.name)).filter_map(note).collect()
}

/// Lists the student's own files. Copies of the course's files, and files that configure the test
/// framework, are left out.
fn own_files<'a>(
    course: &'a Course,
    sources: &'a Sources,
    tests: Option<&'a TestFile>,
) -> impl Iterator<Item = &'a SourceFile> {
    let root = course.root_among(sources);
    let is_claimed = move |name: &str| {
        tests.is_some_and(|file| {
            file.framework.claims(SlashPath::new(name).inside(root).unwrap_or(name))
        })
    };
    let others = sources.others.iter();
    let others = others.filter(move |file| !course.owns(&file.name) && !is_claimed(&file.name));
    std::iter::once(&sources.main).chain(others)
}

/// Lists the course's code other than drivers and tests. Hidden tests get the hidden files too.
fn supporting_code<'a>(
    course: &'a Course,
    tests: Option<&TestFile>,
) -> impl Iterator<Item = &'a SourceFile> + use<'a> {
    let hidden = course.hidden_for(tests).into_iter().flat_map(|hidden| &hidden.code);
    course.code.iter().chain(hidden)
}

/// Lists the other test files that `tests` may read. A file that may hold a hidden test is listed
/// only if `tests` is itself hidden.
fn other_tests<'a>(course: &'a Course, tests: &'a TestFile) -> impl Iterator<Item = &'a TestFile> {
    let others = course.tests.iter().filter(|other| other.path != tests.path);
    others.filter(|other| tests.hidden || !other.may_hold_hidden_test())
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}
