//! Turns a spec's `[[tests]]` tables into a course's test files.

use harness_base::notebook;
use harness_base::path::SlashPath;
use harness_base::source::SourceFile;
use harness_languages::{Framework, Language};
use toml::Spanned;

use crate::exercise::folder::inside;
use crate::exercise::spec::{self, Problem, Spec};
use crate::exercise::{Course, Folder, TestFile, TestSetting};

const FRAMEWORKS: &str = "pytest, unittest, doctest, junit4, junit5, catch2 or googletest";

pub fn add_all(
    course: &mut Course,
    folder: &Folder,
    spec: &Spec,
    stem: &str,
) -> Result<(), Problem> {
    spec.tests.iter().try_for_each(|table| add(course, folder, table, stem))?;
    let Some((table, first)) = spec.tests.first().zip(course.tests.first()) else { return Ok(()) };
    let takes = |name: &String| first.language().takes(name);
    if !course.hand_in.iter().any(takes) && (spec.file.is_none() || !course.hand_in.is_empty()) {
        return Err(Problem::at(
            table,
            "say which of the student's files these tests use, as in hand_in = [\"stack.py\"]",
        ));
    }
    Ok(())
}

fn add(
    course: &mut Course,
    folder: &Folder,
    table: &Spanned<spec::Tests>,
    stem: &str,
) -> Result<(), Problem> {
    let spec::Tests { file, framework, points, hidden, run_disabled, isolate, .. } =
        table.get_ref();
    let Some(file) = file else {
        return Err(Problem::at(table, "the key `file` is missing; add it"));
    };
    let refused = |why: String| Err(Problem::at(file, why));
    let mut source = folder.source(inside(file)?).map_err(|error| Problem::at(file, error))?;
    let language = match Language::of_file(&source.name) {
        Some(language) => language.id,
        None if *framework == Some(Framework::Doctest) => "python",
        None => "",
    };
    let Some(framework) = framework.or_else(|| Framework::used_by(&source.text, language)) else {
        return refused(format!(
            "this file does not show which framework it uses; set `framework` to {FRAMEWORKS}"
        ));
    };
    let about = framework.about();
    if about.language != language {
        return refused(format!(
            "{} cannot run this kind of file; check its name, and `framework`",
            about.name
        ));
    }
    if course.tests.iter().any(|other| other.framework.about().language != language) {
        return refused(
            "the test files are in two languages; make an exercise for each".to_owned(),
        );
    }
    let mut path =
        SlashPath::new(file.get_ref()).normalised().unwrap_or_else(|| source.name.clone());
    if framework == Framework::Doctest
        && let Some(examples) = super::doctests::examples_for_student(course, stem, &path, &source)
            .map_err(|error| Problem::at(file, error))?
    {
        source = SourceFile {
            name: examples.path().file_name().to_owned(),
            text: examples.text.clone(),
        };
        path = examples.name;
    }
    if notebook::is_notebook(&source.name) {
        return refused("tests cannot be run from a notebook; save them in a .py file".to_owned());
    }
    let is_taken = |name: &String| course.code().any(|own| own.name == *name);
    if is_taken(&source.name) {
        source.name = path.clone();
    }
    let mut paths = course.path_by_name.values().chain(&course.hand_in);
    if is_taken(&source.name) || paths.any(|other| *other == path) {
        return refused(format!(
            "two of the exercise's files would be named {}; rename one, or list it once",
            source.name
        ));
    }
    course.path_by_name.insert(source.name.clone(), path);
    course.tests.push(TestFile {
        source,
        path: file.get_ref().clone(),
        framework,
        points: super::cases::points(table, *points)?,
        hidden: *hidden,
        runs_disabled: *run_disabled,
        is_isolated: *isolate,
        settings: settings(table.get_ref())?,
        listing: None,
    });
    Ok(())
}

/// Returns the settings for single tests, in the order in which the spec gives them.
pub fn settings(
    spec::Tests { test, hidden, .. }: &spec::Tests,
) -> Result<Vec<TestSetting>, Problem> {
    let mut entries: Vec<_> = test.iter().collect();
    entries.sort_by_key(|(pattern, _)| pattern.span().start);
    let mut settings = Vec::new();
    for (pattern, one) in entries {
        if *hidden && one.hidden == Some(false) {
            let why =
                "the whole file is hidden; remove its `hidden`, and hide the other tests by name";
            return Err(Problem::at(pattern, why));
        }
        let points = super::cases::points(pattern, one.points)?;
        settings.push(TestSetting {
            pattern: pattern.get_ref().clone(),
            points,
            hidden: one.hidden,
        });
    }
    Ok(settings)
}
