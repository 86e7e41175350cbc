//! Finds the tests that a student hands in, and the code that they are for.

use std::path::Path;

use harness_base::path::SlashPath;
use harness_base::source::{Neighbours, SourceFile};
use harness_languages::{Language, Program};

use super::is_the_courses;
use crate::exercise::{Exercise, is_named, likeliest};

/// Adds the student's tests to their program, or their code to their tests, if it was handed in.
pub(super) fn complete(exercise: &Exercise, neighbours: &Neighbours, program: &mut Program) {
    let Some(tests) = &exercise.course.student_tests else { return };
    let root = exercise.course.root_among(&program.sources).as_str().to_owned();
    let wanted = if tests.is_alone { &tests.code_paths } else { std::slice::from_ref(&tests.path) };
    for path in wanted {
        if program.sources.all().any(|file| is_named(&file.name, path)) {
            continue;
        }
        let name = SlashPath::new(&root).join(path);
        let elsewhere = || {
            let own = neighbours.names().iter().filter(|it| !is_the_courses(exercise, it));
            neighbours.read(likeliest(own, path)?)
        };
        if let Some(file) = neighbours.read(&name).or_else(elsewhere) {
            program.sources.others.push(SourceFile { name, ..file });
        }
    }
}

/// Removes the student's tests from the candidates for the main file of their code. If they handed
/// in no code, the tests stay, so that those are still graded.
pub(super) fn drop_from_candidates(exercise: &Exercise, names: &mut Vec<String>) {
    let course = &exercise.course;
    let is_code = |name: &String| {
        Language::of_file(name).is_some()
            && !course.is_student_tests(name)
            && !is_the_courses(exercise, name)
    };
    if course.student_tests_alone().is_none() && names.iter().any(is_code) {
        names.retain(|name| !course.is_student_tests(name));
    }
}

/// If `path` is the student's tests, and the exercise asks for code too, returns the folder in
/// which to look for both.
pub(super) fn folder_around<'a>(exercise: &Exercise, path: &'a Path) -> Option<&'a Path> {
    let tests = exercise.course.student_tests.as_ref()?;
    if tests.is_alone || !is_named(path.file_name()?.to_str()?, &tests.path) {
        return None;
    }
    let depth =
        if path.ends_with(&tests.path) { SlashPath::new(&tests.path).part_count() } else { 1 };
    let folder = path.ancestors().nth(depth)?;
    Some(if folder.as_os_str().is_empty() { Path::new(".") } else { folder })
}
