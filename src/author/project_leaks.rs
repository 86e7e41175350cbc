//! Checks that the students' copy of a project gives away neither its solution nor a hidden test.

use anyhow::{Result, bail};

use super::leaks::has_word;
use super::written_case::Files;
use crate::exercise::Exercise;
use crate::exercise::project::text_files;

pub fn refuse(exercise: &Exercise, files: &Files) -> Result<()> {
    refuse_reference(exercise, files)?;
    refuse_hidden_tests(exercise)
}

/// Fails if students would get every file of the reference. They may get some of them ready-made.
fn refuse_reference(exercise: &Exercise, files: &Files) -> Result<()> {
    let Some(reference) = exercise.project_reference()? else { return Ok(()) };
    let mut copies = Vec::new();
    for data in reference.values() {
        let bytes = data.bytes()?;
        match files.iter().find(|(_, own)| **own == *bytes) {
            Some((name, _)) => copies.push(name),
            None => return Ok(()),
        }
    }
    match copies.first() {
        Some(name) => {
            bail!(
                "students would get {name}, which is the reference; make the exercise work without it"
            )
        }
        None => Ok(()),
    }
}

/// Fails if a hidden test seems to be written in a file of `support`. The harness cannot tell which
/// file a command takes a test from, so it looks for the test's name.
fn refuse_hidden_tests(exercise: &Exercise) -> Result<()> {
    let commands = exercise.test_commands();
    let handed_out = commands.iter().filter(|command| !command.holds_hidden_test());
    let public: Vec<_> = handed_out.flat_map(|it| it.listed()).map(|test| &test.name).collect();
    let (support, hidden) =
        (text_files(&exercise.course.assets), text_files(&exercise.course.hidden.assets));
    for command in commands {
        for test in command.listed().iter().filter(|test| command.hides(test)) {
            // Jest puts the names of a test's groups before its own, so each ending of the name is
            // tried, the longest first.
            let starts = test.name.match_indices(' ').map(|(space, _)| space + 1);
            let endings = std::iter::once(0).chain(starts).map(|start| &test.name[start..]);
            for name in endings.filter(|name| *name == test.name || name.len() >= 8) {
                if public.contains(&&test.name) || hidden.iter().any(|it| has_word(&it.text, name))
                {
                    break;
                }
                if let Some(file) = support.iter().find(|file| has_word(&file.text, name)) {
                    bail!(
                        "students would get {}, which seems to hold the hidden test `{}`. Move that test to a file of its own, and name the file in `hidden_support`",
                        file.name,
                        test.name
                    );
                }
            }
        }
    }
    Ok(())
}
