//! Turns a spec's `hand_in`, `driver`, `support` and `hidden_support` into a `Course`.

use harness_base::notebook;
use harness_base::path::SlashPath;
use harness_base::source::{Neighbours, SourceFile};
use harness_languages::{Framework, Language, is_code};
use toml::Spanned;

use crate::exercise::folder::inside;
use crate::exercise::spec::{self, Problem, Spec};
use crate::exercise::{Case, Course, Folder, Interface};

pub fn load(
    folder: &Folder,
    spec: &Spec,
    interface: &Interface,
    stem: &str,
) -> Result<Course, Problem> {
    let mut course = Course::default();
    for name in spec.driver.iter().flat_map(spec::each) {
        if interface.api().is_some() {
            return Err(Problem::at(
                &name,
                "a driver makes a program of the student's code; remove it, or [function] and [class]",
            ));
        }
        let driver = folder.named_program(&name)?;
        if course.driver(driver.language).is_some() {
            return Err(Problem::at(
                &name,
                format!("this is a second driver in {}; keep one", driver.language.name),
            ));
        }
        course.drivers.push(driver.sources.main);
        course.paths.push(name.into_inner());
    }
    // The hidden files are added first, so that a hidden file inside a folder that `support` names
    // is skipped when that folder is added.
    for name in &spec.hidden_support {
        add_support(&mut course, folder, spec, name, Audience::HiddenCases)
            .map_err(|error| Problem::at(name, error))?;
    }
    for name in &spec.support {
        add_support(&mut course, folder, spec, name, Audience::Everyone)
            .map_err(|error| Problem::at(name, error))?;
    }
    let has_tests = !spec.tests.is_empty();
    for name in &spec.hand_in {
        // With unit tests, each course file keeps its full path. So a file of `hand_in` clashes
        // with a course file only if their whole paths are equal, and not just their names.
        let is_supplied = |name: &str| match SlashPath::new(name).normalised() {
            Some(path) if has_tests => course.path_by_name.values().any(|own| *own == path),
            _ => course.owns(name),
        };
        let problem = match name.get_ref() {
            name if SlashPath::new(name).normalised().is_none() => {
                "this must be a file's name, such as \"stack.cpp\""
            }
            name if !is_code(name) && spec.tests.is_empty() => {
                "only source files and headers are handed in; check the extension"
            }
            name if is_supplied(name) => {
                "the course supplies a file of this name; remove it from one of the lists"
            }
            name => {
                // A notebook is built under the name of a script, so that tests can import it.
                course.hand_in.extend(SlashPath::new(&notebook::script_name(name)).normalised());
                continue;
            }
        };
        return Err(Problem::at(name, problem));
    }
    if interface.api().is_some() {
        return Ok(course);
    }
    // A support file that has a `main` may be a driver, even if `driver` does not name it. If the
    // exercise has only unit tests, such a file stays an ordinary support file, unless the language
    // cannot link two `main` functions.
    let may_drive = |language: &&&Language| !spec.case.is_empty() || language.links_one_main;
    for language in harness_languages::ALL.iter().filter(may_drive) {
        let starts_tests = |file: &SourceFile| {
            !spec.tests.is_empty() && Framework::used_by(&file.text, language.id).is_some()
        };
        let is_driver = |file| drives(&course, language, file, stem) && !starts_tests(file);
        let found = course.code.iter().position(is_driver);
        if let Some(index) = found
            && course.driver(language).is_none()
        {
            course.drivers.push(course.code.remove(index));
        }
    }
    Ok(course)
}

#[derive(Clone, Copy, PartialEq)]
enum Audience {
    Everyone,
    HiddenCases,
}

/// Adds one entry of `support` or `hidden_support`. A file is put beside the student's files under
/// its file name. A folder is put there with all that it holds.
fn add_support(
    course: &mut Course,
    folder: &Folder,
    spec: &Spec,
    name: &Spanned<String>,
    audience: Audience,
) -> anyhow::Result<()> {
    let path = inside(name).ok().and_then(|path| SlashPath::new(path).normalised());
    let path = path.ok_or_else(|| {
        anyhow::anyhow!("this must name something inside the exercise's folder; move it there")
    })?;
    let is_hidden = |path: &String| course.hidden.paths.contains(path);
    let is_visible = |path: &String| {
        course.paths.iter().any(|known| SlashPath::new(known).normalised().as_ref() == Some(path))
    };
    // A hidden file inside a folder that `support` names keeps its place in that folder.
    let mut supported =
        spec.support.iter().filter_map(|name| SlashPath::new(name.get_ref()).normalised());
    let top = match audience {
        Audience::Everyone => None,
        Audience::HiddenCases => supported.find(|top| path.starts_with(&format!("{top}/"))),
    };
    let top = top.as_ref().unwrap_or(&path);
    let outer = top.len() - SlashPath::new(top).file_name().len();
    let inner = folder.neighbours(&path);
    let mut paths: Vec<_> = inner.names().iter().map(|name| format!("{path}/{name}")).collect();
    if paths.is_empty() {
        paths.push(path.clone());
    }
    let is_in_both = match audience {
        Audience::Everyone => paths.iter().all(is_hidden),
        Audience::HiddenCases => paths.iter().any(is_visible),
    };
    anyhow::ensure!(
        !is_in_both,
        "this is named both in `hidden_support` and for students; name it in one place"
    );
    paths.retain(|path| !is_hidden(path) && !is_visible(path));
    // A support folder often also holds the test files, and starters for the files to hand in.
    // Those are left out.
    let elsewhere = spec.tests.iter().flat_map(|table| &table.get_ref().file).chain(&spec.hand_in);
    let elsewhere: Vec<_> =
        elsewhere.filter_map(|name| SlashPath::new(name.get_ref()).normalised()).collect();
    let is_leftover = |inner: &str| {
        let mut files = spec.tests.iter().flat_map(|table| &table.get_ref().file);
        files.any(|file| is_leftover_of(inner, file.get_ref()))
    };
    paths.retain(|inner| *inner == path || !(elsewhere.contains(inner) || is_leftover(inner)));
    let has_tests = !spec.tests.is_empty();
    for path in paths {
        let mut name = path[outer..].to_owned();
        let is_taken = |name: &String| {
            course.path_by_name.contains_key(name) || course.code().any(|file| file.name == *name)
        };
        // In an exercise with unit tests, two support files may have the same file name, since the
        // tests can find each by its full path.
        let is_at_root = |other: &Spanned<String>| *other.get_ref() == name;
        if has_tests
            && (is_taken(&name) || name == "__init__.py" || spec.support.iter().any(is_at_root))
        {
            name = path.clone();
        }
        anyhow::ensure!(
            !is_taken(&name),
            "two of the course's files would be named {name}; rename one"
        );
        course.path_by_name.insert(name.clone(), path.clone());
        let (code, assets, paths) = match audience {
            Audience::Everyone => (&mut course.code, &mut course.assets, &mut course.paths),
            Audience::HiddenCases => {
                (&mut course.hidden.code, &mut course.hidden.assets, &mut course.hidden.paths)
            }
        };
        if is_code(&name) && !notebook::is_notebook(&name) {
            code.push(SourceFile { text: folder.read(&path)?, name });
        } else {
            assets.insert(name, folder.data(&path)?);
        }
        paths.push(path);
    }
    Ok(())
}

/// Adds the data files of `hidden_support` to the input of each hidden `[[case]]`. Hidden test
/// files are not handled here, since they get the data when they are built.
pub fn give_hidden_data(spec: &Spec, course: &Course, cases: &mut [Case]) -> Result<(), Problem> {
    let Some(first) = spec.hidden_support.first() else { return Ok(()) };
    let mut has_hidden_case = false;
    for case in cases.iter_mut().filter(|case| case.hidden && case.rule().is_none()) {
        case.origin.written_mut().hidden_data = course.hidden.assets.clone();
        has_hidden_case = true;
    }
    if !course.tests.is_empty() || course.project.is_some() {
        return Ok(());
    }
    if !has_hidden_case {
        return Err(Problem::at(
            first,
            "no case is hidden, so nothing would get these files; hide a case, or use `support`",
        ));
    }
    let jars = course.hidden.assets.keys().filter(|name| SlashPath::new(name).extension() == "jar");
    match course.hidden.code.iter().map(|file| &file.name).chain(jars).next() {
        Some(name) => Err(Problem::at(
            first,
            format!(
                "{name} is code, which only a hidden [[tests]] file can use, since every [[case]] runs the same build; move it to `support`"
            ),
        )),
        None => Ok(()),
    }
}

/// Whether `path` is an editor's backup of a test file, or a compiled form of it. Such a file could
/// give away a hidden test, and no test needs it.
fn is_leftover_of(path: &str, test_file: &str) -> bool {
    let (name, original) = (
        SlashPath::new(path).file_name().trim_start_matches(['.', '#']),
        SlashPath::new(test_file).file_name(),
    );
    let stem = original.rsplit_once('.').map_or(original, |(stem, _)| stem);
    let Some(ending) = name.strip_prefix(stem) else { return false };
    let is_product =
        ["class", "o", "obj", "exe", "pyc", "bak"].contains(&&*SlashPath::new(name).extension());
    let is_backup = name.len() > original.len() && name.starts_with(original);
    (is_product && ending.starts_with(['.', '$'])) || (is_backup && !is_code(name))
}

/// Whether a support file is a driver, although the spec does not name it as one. It must have a
/// `main`. A library may have a `main` that only tests it, so the file must also use the student's
/// code, unless the language cannot link two mains.
fn drives(course: &Course, language: &'static Language, file: &SourceFile, stem: &str) -> bool {
    if Language::of_file(&file.name) != Some(language)
        || file.path().is_in_subfolder()
        || !(language.has_entry)(file, None)
    {
        return false;
    }
    let names = course.hand_in.iter().cloned().chain([language.file_name(stem)]);
    let student = Neighbours::held(names.map(|name| (name, String::new())).collect());
    language.links_one_main || !language.companions_of(file, &student).is_empty()
}
