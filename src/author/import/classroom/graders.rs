//! Reads a workflow's step that uses one of classroom-resources' graders, with the meaning that the
//! grader gives its inputs.

use harness_base::path::SlashPath;
use serde_json::Value;

use super::workflow::scalar;
use super::{MAX_POINTS, Step};
use crate::author::import::draft::{Case, ExpectedOutput};
use crate::author::import::files::Files;
use crate::author::import::shell::quoted;
use crate::check::trim_like_javascript;
use crate::exercise::javascript_pattern;

const DEFAULT_MINUTES: f64 = 10.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Grader {
    InputOutput,
    Command,
    Python,
}

impl Grader {
    /// Recognises an action's name, which is in lower case and has no version.
    pub fn named(action: &str) -> Option<Self> {
        let (owner, name) = action.split_once('/')?;
        // The graders were first published by `education`, whose addresses still lead to them.
        if !matches!(owner, "classroom-resources" | "education") {
            return None;
        }
        match name {
            "autograding-io-grader" => Some(Self::InputOutput),
            "autograding-command-grader" => Some(Self::Command),
            "autograding-python-grader" => Some(Self::Python),
            _ => None,
        }
    }

    /// Reads the step's `with`. The reporter adds the step's score `times_counted` times. `Err` says
    /// why the test cannot be carried over.
    pub fn step(
        self,
        inputs: &Value,
        step_name: &str,
        times_counted: usize,
    ) -> Result<Step, String> {
        let name = input(inputs, "test-name").unwrap_or_default();
        let minutes = number(inputs, "timeout")?.unwrap_or(DEFAULT_MINUTES);
        let mut case = Case {
            name: if name.is_empty() { step_name.to_owned() } else { name },
            build: input(inputs, "setup-command")?,
            // The graders drop the fraction of a score.
            points: number(inputs, "max-score")?.unwrap_or(0.0).trunc() * times_counted as f64,
            // A timeout of 0 is no limit.
            seconds: if minutes == 0.0 { f64::INFINITY } else { 60.0 * minutes },
            ..Case::default()
        };
        if self == Self::Python {
            return Ok(Step::Pytest(case));
        }
        case.run = required(inputs, "command")?;
        if self == Self::InputOutput {
            case.stdin = input(inputs, "input")?;
            case.output = Some(expected_output(inputs)?);
        }
        Ok(Step::Test(case))
    }
}

fn expected_output(inputs: &Value) -> Result<ExpectedOutput, String> {
    let text = required(inputs, "expected-output")?;
    let kind = match required(inputs, "comparison-method")?.as_str() {
        "exact" => "trimmed",
        "contains" => "substring",
        "regex" => {
            javascript_pattern(&text).map_err(|error| error.to_string())?;
            "javascript-regex"
        }
        other => {
            return Err(format!(
                "the grader refuses the comparison `{other}`, so nobody could pass; write exact, contains or regex"
            ));
        }
    };
    Ok(ExpectedOutput { text, kind, is_strict: true })
}

/// Returns an input as an action gets it: trimmed, and found by its name in any letter case.
fn input(inputs: &Value, key: &str) -> Result<String, String> {
    let mut pairs = inputs.as_object().into_iter().flatten();
    let Some((_, value)) = pairs.find(|(name, _)| name.eq_ignore_ascii_case(key)) else {
        return Ok(String::new());
    };
    let text = scalar(value).ok_or_else(|| format!("`{key}` must be text; put it in quotes"))?;
    if text.contains("${{") {
        return Err(format!("`{key}` has a ${{{{ }}}} expression, whose value only GitHub knows"));
    }
    Ok(trim_like_javascript(&text).to_owned())
}

fn required(inputs: &Value, key: &str) -> Result<String, String> {
    let text = input(inputs, key)?;
    if text.is_empty() {
        return Err(format!("it has no `{key}`, so the grader refused it"));
    }
    Ok(text)
}

fn number(inputs: &Value, key: &str) -> Result<Option<f64>, String> {
    let text = input(inputs, key)?;
    match text.parse() {
        _ if text.is_empty() => Ok(None),
        Ok(number) if (0.0..=MAX_POINTS).contains(&number) => Ok(Some(number)),
        _ => Err(format!("`{key}` must be a number from 0 to {MAX_POINTS}, and not `{text}`")),
    }
}

/// Returns the command that runs what the Python grader runs: the files named `*_test.py`, or else
/// those that pytest finds.
pub fn pytest_command(files: &Files, report: &str) -> Result<String, String> {
    let mut command = format!("pytest -s --junitxml={report}");
    let named: Vec<_> = files.paths().filter(|path| path.ends_with("_test.py")).collect();
    let is_found =
        |path: &str| fast_glob::glob_match("test_*.py", SlashPath::new(path).file_name());
    if named.is_empty() && !files.paths().any(is_found) {
        return Err("the repository has no file of tests for pytest".to_owned());
    }
    for path in named {
        command += &format!(" {}", quoted(&format!("./{path}")));
    }
    Ok(command)
}
