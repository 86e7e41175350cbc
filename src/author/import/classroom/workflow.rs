//! Reads the GitHub Actions workflow that grades a repository.

use std::collections::HashMap;
use std::sync::LazyLock;

use anyhow::{Context, Result, anyhow};
use regex::Regex;
use serde_json::Value;

use super::graders::Grader;
use super::{JSON_FILE, Step, json};
use crate::author::import::draft::Notes;
use crate::author::import::files::Files;
use crate::author::import::needs::Needs;
use crate::author::import::shell::quoted;

/// Matches a line that uses a grader or the reporter, unless it is a comment.
static USES_GRADER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?im)^[^#\n]*\buses["']?\s*:\s*["']?[\w.-]+/autograding(@|-(io|command|python)-grader|-grading-reporter)"#)
        .expect("a fixed pattern")
});
/// The conditions under which a step runs for every student.
const ALWAYS: &[&str] =
    &["", "always()", "success()", "!cancelled()", "success() || failure()", "true"];
/// The actions that do not change what the tests see.
const HARMLESS_ACTIONS: &[&str] = &["actions/cache", "actions/upload-artifact"];

/// Returns the workflows that grade, with Classroom's own first.
pub fn paths(files: &Files) -> Vec<&str> {
    let grades = |path: &&str| {
        fast_glob::glob_match(".github/workflows/*.{yml,yaml}", path)
            && files.text(path).is_some_and(|text| USES_GRADER.is_match(&text))
    };
    let mut paths: Vec<_> = files.paths().filter(grades).collect();
    paths.sort_by_key(|path| !path.ends_with("/classroom.yml"));
    paths
}

/// Returns the steps of the repository's grading, in order. Without a workflow, these are the tests
/// of the JSON file.
pub fn steps(files: &Files, notes: &mut Notes, needs: &mut Needs) -> Result<Vec<Step>> {
    let paths = paths(files);
    let Some((path, others)) = paths.split_first() else { return json::steps(files, notes) };
    for other in others {
        notes.left_out.push(format!("{other} grades too, but only {path} was imported"));
    }
    let options = serde_saphyr::options! { strict_booleans: true, with_snippet: false };
    let workflow: Value =
        serde_saphyr::from_str_with_options(&files.text(path).unwrap_or_default(), options)
            .map_err(|error| anyhow!("{path} is not valid YAML; mend it: {error}"))?;
    let jobs = workflow["jobs"]
        .as_object()
        .with_context(|| format!("{path} has no `jobs`; check its indentation"))?;
    let mut reader = Reader {
        files,
        notes,
        needs,
        workflow: &workflow,
        steps: Vec::new(),
        has_read_json: false,
    };
    let (grading, other): (Vec<_>, Vec<_>) = jobs.iter().partition(|(_, job)| {
        steps_of(job).iter().any(|step| Grader::named(&action(step)).is_some() || runs_json(step))
    });
    for (name, _) in other {
        reader.notes.to_check.push(format!("the job `{name}` uses no grader, so it is not run"));
    }
    if grading.len() > 1 {
        reader.notes.to_check.push(
            "several jobs grade; their tests now share one folder, and their points are added"
                .to_owned(),
        );
    }
    for (name, job) in grading {
        reader.add_job(name, job)?;
    }
    if files.has(JSON_FILE) && !reader.has_read_json {
        reader
            .notes
            .to_check
            .push(format!("{path} does not run {JSON_FILE}, so that file was ignored"));
    }
    Ok(reader.steps)
}

struct Reader<'a> {
    files: &'a Files,
    notes: &'a mut Notes,
    needs: &'a mut Needs,
    workflow: &'a Value,
    steps: Vec<Step>,
    has_read_json: bool,
}

impl Reader<'_> {
    fn add_job(&mut self, name: &str, job: &Value) -> Result<()> {
        for key in
            ["container", "services", "strategy"].into_iter().filter(|key| !job[key].is_null())
        {
            self.steps.push(Step::Unknown {
                name: format!("{name}: {key}"),
                why: "a job here has no containers and no matrix".to_owned(),
            });
        }
        if text_of(&job["runs-on"]).contains("windows") {
            let why =
                "its commands were written for Windows, and here they are run by sh".to_owned();
            self.steps.push(Step::Unknown { name: format!("{name}: runs-on"), why });
        }
        let counts = self.counts_in_report(job);
        for (number, step) in (1..).zip(steps_of(job)) {
            let labels = [&step["name"], &step["id"], &step["uses"]].map(text_of);
            let name = labels
                .into_iter()
                .find(|label| !label.is_empty())
                .unwrap_or(format!("step {number}"));
            let condition = text_of(&step["if"]).replace("${{", "").replace("}}", "");
            let action = action(step);
            if !ALWAYS.contains(&condition.trim()) && !is_reporter(step) {
                self.notes.to_check.push(format!(
                    "the step \"{name}\" ran only if `{}`; that condition is ignored",
                    condition.trim()
                ));
            }
            if let Some(grader) = Grader::named(&action) {
                let id = text_of(&step["id"]).to_lowercase();
                let count =
                    counts.as_ref().map_or(1, |counts| counts.get(&id).copied().unwrap_or(0));
                if count != 1 {
                    self.notes.to_check.push(format!("the reporter counts the test \"{name}\" {count} times, and so do its `points`"));
                }
                match grader.step(&step["with"], &name, count) {
                    Ok(step) => self.steps.push(step),
                    Err(why) => self.notes.left_out.push(format!("the test \"{name}\": {why}")),
                }
            } else if runs_json(step) {
                if action != "education/autograding" {
                    self.notes.to_check.push(format!(
                        "the action {action} was taken to work as education/autograding does"
                    ));
                }
                if !std::mem::replace(&mut self.has_read_json, true) {
                    self.steps.extend(json::steps(self.files, self.notes)?);
                }
            } else if action.is_empty() {
                self.steps.push(self.script(name, step, job));
            } else {
                self.add_other_action(name, &action, step);
            }
        }
        Ok(())
    }

    /// Returns how many times the reporter adds each step's score, by the step's id in lower case.
    /// Returns `None` if the job has no reporter that works.
    fn counts_in_report(&mut self, job: &Value) -> Option<HashMap<String, usize>> {
        let reporter = steps_of(job).iter().find(|step| is_reporter(step))?;
        let mut counts = HashMap::new();
        for runner in text_of(&reporter["with"]["runners"]).split(',').map(str::trim) {
            let variable = format!("{}_RESULTS", runner.to_uppercase());
            let value = text_of(&reporter["env"][&variable]).to_lowercase();
            let id = value.split_once("steps.").and_then(|(_, rest)| rest.split_once(".outputs"));
            let is_step = |id: &str| {
                steps_of(job).iter().any(|step| text_of(&step["id"]).to_lowercase() == id)
            };
            let Some((id, _)) = id.filter(|(id, _)| is_step(id)) else {
                self.notes.to_check.push(format!(
                    "the reporter finds no result for the runner `{runner}`, so Classroom gave no score; here every test counts"
                ));
                return None;
            };
            *counts.entry(id.to_owned()).or_default() += 1;
        }
        Some(counts)
    }

    /// Reads a `run` step, with its folder and its variables.
    fn script(&self, name: String, step: &Value, job: &Value) -> Step {
        let defaults = [&job["defaults"]["run"], &self.workflow["defaults"]["run"]];
        let setting = |key: &str| {
            let mut values = [step].into_iter().chain(defaults).map(|table| text_of(&table[key]));
            values.find(|value| !value.is_empty()).unwrap_or_default()
        };
        let (body, mut script) = (text_of(&step["run"]), String::new());
        let variables =
            [self.workflow, job, step].into_iter().filter_map(|table| table["env"].as_object());
        for (variable, value) in variables.flatten() {
            let value = text_of(value);
            if !value.contains("${{") || body.contains(variable) {
                script += &format!("export {}\n", quoted(&format!("{variable}={value}")));
            }
        }
        let folder = setting("working-directory");
        if !folder.is_empty() {
            script += &format!("cd {}\n", quoted(&folder));
        }
        script += &body;
        let shell = setting("shell");
        let why = if script.contains("${{") || script.contains("GITHUB_") {
            "it uses values that only GitHub has".to_owned()
        } else if !matches!(shell.split(' ').next(), Some("" | "bash" | "sh")) {
            format!("it is written for {shell}")
        } else {
            return Step::Script { name, script, may_fail: step["continue-on-error"] == true };
        };
        Step::Unknown { name, why }
    }

    fn add_other_action(&mut self, name: String, action: &str, step: &Value) {
        let is_plain_checkout = action == "actions/checkout"
            && ["repository", "path", "submodules"].iter().all(|key| step["with"][key].is_null());
        if is_plain_checkout || is_reporter(step) || HARMLESS_ACTIONS.contains(&action) {
            return;
        }
        if let Some(tool) = action.strip_prefix("actions/setup-") {
            let version = text_of(&step["with"][format!("{tool}-version")]);
            let version = if version.is_empty() {
                version
            } else {
                format!("; the workflow used version {version}")
            };
            return self.needs.add_line(format!("{tool}{version}"));
        }
        self.steps
            .push(Step::Unknown { name, why: format!("the action {action} runs only on GitHub") });
    }
}

fn steps_of(job: &Value) -> &[Value] {
    job["steps"].as_array().map_or(&[], Vec::as_slice)
}

/// Returns the name of a step's action, in lower case and without its version.
fn action(step: &Value) -> String {
    text_of(&step["uses"]).split('@').next().unwrap_or_default().to_lowercase()
}

fn runs_json(step: &Value) -> bool {
    action(step).ends_with("/autograding")
}

fn is_reporter(step: &Value) -> bool {
    action(step).ends_with("/autograding-grading-reporter")
}

/// Returns a value as the text that GitHub makes of it, so that the number `2.50` is `2.5`. Returns
/// `None` for a list or a table.
pub fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::Null => Some(String::new()),
        Value::Bool(flag) => Some(flag.to_string()),
        Value::Number(number) if number.is_f64() => Some(number.as_f64()?.to_string()),
        Value::Number(number) => Some(number.to_string()),
        Value::String(text) => Some(text.clone()),
        Value::Array(_) | Value::Object(_) => None,
    }
}

fn text_of(value: &Value) -> String {
    scalar(value).unwrap_or_default()
}
