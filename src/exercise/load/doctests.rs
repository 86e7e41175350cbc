//! Prepares the course's copy of a student's file for doctest.

use anyhow::{Context, Result, ensure};
use harness_base::path::SlashPath;
use harness_base::source::SourceFile;

use crate::exercise::{Course, TestFile, is_named};

/// If `source` has the name of a file that students hand in, returns its examples alone, under a
/// path beside that file. Any other file is run as it is, so the result is then `None`.
pub fn examples_for_student(
    course: &Course,
    stem: &str,
    path: &str,
    source: &SourceFile,
) -> Result<Option<SourceFile>> {
    let usual = [format!("{stem}.py")];
    let asked = if course.hand_in.is_empty() { &usual[..] } else { &course.hand_in };
    let is_copy = |asked: &&String| asked.ends_with(".py") && is_named(&source.name, asked);
    let Some(asked) = asked.iter().find(is_copy) else { return Ok(None) };
    ensure!(
        SlashPath::new(path).split_first().0 != "reference",
        "a handout has no reference/, so copy this file into the exercise's folder; students get only its examples"
    );
    ensure!(
        !source.text.lines().any(|line| line.starts_with("__test__")),
        "the examples in `__test__` cannot be run on a student's file; move them into a docstring"
    );
    let text = harness_languages::only_examples(&source.text)
        .context("this file is not valid Python; correct it")?;
    ensure!(text.contains(">>>"), "no docstring in this file has an example; add one, with `>>>`");
    let name = format!("{}{}", asked.trim_end_matches(".py"), TestFile::EXAMPLES_ENDING);
    Ok(Some(SourceFile { name, text }))
}
