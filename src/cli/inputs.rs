//! Reads the flags that choose what to run: `--input`, `--argv` and `--case`.

use anyhow::{Context, Result, anyhow, bail, ensure};
use harness_base::platform::{self, System};
use harness_base::text;

use super::console::Console;
use crate::exercise::{Case, Exercise, Input};

/// Returns the input that `--input` and `--argv` give, or `None` if neither is given.
pub fn own_input(
    console: &Console,
    exercise: &Exercise,
    text: Option<&str>,
    argv: Option<&str>,
) -> Result<Option<Input>> {
    ensure!(
        text.or(argv).is_none() || exercise.course.student_tests_alone().is_none(),
        "{} asks only for tests, which take no input; plain `test` runs them",
        exercise.id
    );
    let Some(words) = argv else {
        return text.map(|text| typed_input(console, exercise, text)).transpose();
    };
    ensure!(
        exercise.api().is_none(),
        "{} asks for a function, so give its arguments with --input",
        exercise.id
    );
    let argv = shlex::split(words).context("--argv has a quote that is not closed; close it")?;
    Ok(Some(Input { argv, ..typed_input(console, exercise, text.unwrap_or_default())? }))
}

pub fn typed_input(console: &Console, exercise: &Exercise, text: &str) -> Result<Input> {
    note_escaped_newline(console, exercise, "--input", text);
    exercise.interface.typed_input(text).map_err(|rule| {
        anyhow!("--input is not valid: {rule}. `harness show {}` has the constraints", exercise.id)
    })
}

/// Warns if the value of `flag` contains a literal `\n` that was probably meant as a line break.
pub fn note_escaped_newline(console: &Console, exercise: &Exercise, flag: &str, text: &str) {
    if exercise.api().is_some() || !text.contains(r"\n") || text.contains('\n') {
        return;
    }
    let shown = text::printable(&text::shorten(text, 60));
    let remedy = match platform::SYSTEM {
        System::Windows => {
            format!("in PowerShell, write {flag} \"{}\"", shown.replace(r"\n", "`n"))
        }
        _ => format!("write {flag} $'{}'", shown.replace('\'', r"\'")),
    };
    console.err(&format!(
        "Note: in {flag}, \\n is a backslash and an n. For a line break, {remedy}\n"
    ));
}

/// Returns the cases with these names in the spec's order, or every case if no name is given.
pub fn chosen_cases(exercise: &Exercise, names: &[String]) -> Result<Vec<Case>> {
    let known: Vec<_> = exercise.cases.iter().map(|case| case.name.as_str()).collect();
    if let Some(unknown) = names.iter().find(|name| !known.contains(&name.as_str())) {
        bail!(
            "{} has no case `{unknown}`; choose from {}",
            exercise.id,
            text::shorten(&known.join(", "), 400)
        );
    }
    Ok(exercise
        .cases
        .iter()
        .filter(|case| names.is_empty() || names.contains(&case.name))
        .cloned()
        .collect())
}
