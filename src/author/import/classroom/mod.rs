//! Imports a GitHub Classroom repository. Each test becomes a case of a project. As in Classroom, the
//! cases run in order in one folder.

mod graders;
mod json;
mod ownership;
mod workflow;

use std::collections::HashMap;

use anyhow::{Result, ensure};
use harness_base::text;

use super::draft::{Case, Draft, Notes, Tests};
use super::files::Files;
use super::offline::Offline;
use super::shell::{self, quoted};

pub const JSON_FILE: &str = ".github/classroom/autograding.json";
/// GitHub stops a job after six hours.
const MAX_SECONDS: f64 = 21_600.0;
const MAX_POINTS: f64 = 1e6;
const PYTEST_REPORT: &str = "pytest-report.xml";

/// One thing that the repository's grading does.
enum Step {
    Test(Case),
    /// The Python grader, which runs pytest on the whole repository. The case has no `run`.
    Pytest(Case),
    /// A workflow's `run` step.
    Script {
        name: String,
        script: String,
        may_fail: bool,
    },
    /// A step that has no counterpart here, with the reason.
    Unknown {
        name: String,
        why: String,
    },
}

pub fn has_tests(files: &Files) -> bool {
    files.has(JSON_FILE) || !workflow::paths(files).is_empty()
}

pub fn import(files: &Files, notes: Notes) -> Result<Draft> {
    let mut draft = Draft { notes, ..Draft::default() };
    let mut offline = Offline::new(files);
    let mut steps = workflow::steps(files, &mut draft.notes, &mut offline.needs)?;
    drop_steps_after_last_test(&mut steps, &mut draft.notes);
    give_points_if_none(&mut steps, &mut draft.notes);

    let (mut build, mut scripts) = (None, Vec::new());
    for step in steps {
        let (mut case, is_pytest) = match step {
            Step::Test(case) => (case, false),
            Step::Pytest(case) => (case, true),
            Step::Script { name, script, may_fail } => {
                match offline.line(&script) {
                    Ok(script) => scripts.extend(as_line(&script, may_fail)),
                    Err(why) => leave_out_step(&name, &why, &mut offline, &mut draft.notes),
                }
                continue;
            }
            Step::Unknown { name, why } => {
                leave_out_step(&name, &why, &mut offline, &mut draft.notes);
                continue;
            }
        };
        build.get_or_insert_with(|| std::mem::take(&mut scripts));
        if let Err(why) = make_runnable(&mut case, is_pytest, files, &mut offline) {
            let points =
                format!("{} point{}", case.points, if case.points == 1.0 { "" } else { "s" });
            draft.notes.left_out.push(format!("the test \"{}\" ({points}): {why}", case.name));
            continue;
        }
        if !scripts.is_empty() {
            // A step between two tests runs just before the later one.
            if !case.build.is_empty() {
                scripts.push(format!("sh -c {}", quoted(&case.build)));
            }
            case.build = std::mem::take(&mut scripts).join(" &&\n");
        }
        if is_pytest {
            draft.tests.push(Tests::Command { case, report: PYTEST_REPORT });
        } else {
            draft.cases.push(case);
        }
    }
    ensure!(!draft.cases.is_empty() || !draft.tests.is_empty(), draft.notes.why_nothing_runs());
    finish_cases(&mut draft, &offline);
    ownership::share_out(files, &offline, &mut draft);
    ownership::require_test_scripts(&mut offline);
    offline.needs.check_code_for_network(files);
    let mut project = offline.needs.into_project(&mut draft);
    project.build = build.unwrap_or_default();
    project.has_shared_folder = true;
    draft.project = Some(project);
    Ok(draft)
}

fn case_of(step: &mut Step) -> Option<&mut Case> {
    match step {
        Step::Test(case) | Step::Pytest(case) => Some(case),
        Step::Script { .. } | Step::Unknown { .. } => None,
    }
}

fn drop_steps_after_last_test(steps: &mut Vec<Step>, notes: &mut Notes) {
    let mut names = Vec::new();
    while let Some(Step::Script { name, .. } | Step::Unknown { name, .. }) = steps.last() {
        names.insert(0, name.clone());
        steps.pop();
    }
    if !names.is_empty() {
        notes.to_check.push(format!(
            "these steps of the workflow have no test after them and earn no points, so they are not run: {}",
            text::list(&names)
        ));
    }
}

fn give_points_if_none(steps: &mut [Step], notes: &mut Notes) {
    let mut cases: Vec<_> = steps.iter_mut().filter_map(case_of).collect();
    if cases.is_empty() || cases.iter().any(|case| case.points > 0.0) {
        return;
    }
    cases.iter_mut().for_each(|case| case.points = 1.0);
    notes.to_check.push(
        "no test had points, so Classroom gave only pass or fail; each test now has 1 point"
            .to_owned(),
    );
}

/// Lists a step that the later tests may depend on, and stops grading until that is settled.
fn leave_out_step(name: &str, why: &str, offline: &mut Offline, notes: &mut Notes) {
    notes.left_out.push(format!("the step \"{name}\": {why}"));
    offline
        .needs
        .add_unchecked_task(format!("make sure that the tests work without the step \"{name}\""));
}

/// Returns a line for `sh` that runs a workflow's script as GitHub does, with `bash -e`. Returns
/// `None` if nothing is left of the script once its installs are taken out.
fn as_line(script: &str, may_fail: bool) -> Option<String> {
    let commands = shell::commands(script);
    if commands.iter().all(|command| ["true", "[", "fi", "echo"].contains(&command.program()))
        && !script.contains('>')
    {
        return None;
    }
    let is_simple = commands.len() == 1
        && commands[0].program() != "cd"
        && !script.contains(['$', '#', '{', '\n']);
    let line = if is_simple { script.to_owned() } else { format!("bash -e -c {}", quoted(script)) };
    Some(if may_fail { format!("{{ {line} || true; }}") } else { line })
}

/// Takes the installs out of a test's commands. `Err` says why the test cannot run here.
fn make_runnable(
    case: &mut Case,
    is_pytest: bool,
    files: &Files,
    offline: &mut Offline,
) -> Result<(), String> {
    if is_pytest {
        case.run = graders::pytest_command(files, PYTEST_REPORT)?;
        offline.needs.add_python_packages(&["pytest"]);
    }
    case.build = offline.line(&case.build)?;
    case.run = offline.line(&case.run)?;
    if case.run.is_empty() {
        case.run = "true".to_owned();
    }
    if is_pytest && !case.build.is_empty() {
        // The Python grader runs its setup in the tests' own shell, and ignores a failure.
        case.run = format!("{}\n{}", std::mem::take(&mut case.build), case.run);
    }
    Ok(())
}

/// Gives each case a name of its own, and the variables that it had in Classroom and needs.
fn finish_cases(draft: &mut Draft, offline: &Offline) {
    let commands = draft.tests.iter_mut().filter_map(|tests| match tests {
        Tests::Command { case, .. } => Some(case),
        Tests::File { .. } => None,
    });
    let mut counts: HashMap<String, usize> = HashMap::new();
    for case in draft.cases.iter_mut().chain(commands) {
        let name = text::printable(&case.name.split_whitespace().collect::<Vec<_>>().join(" "));
        case.name.clone_from(&name);
        while counts.contains_key(&case.name) {
            let count = counts.entry(name.clone()).or_default();
            *count += 1;
            case.name = format!("{name} ({count})");
        }
        counts.insert(case.name.clone(), 1);
        case.seconds = case.seconds.min(MAX_SECONDS);
        if offline.needs.installs_own_package {
            case.run = format!("export PYTHONPATH=\"$PWD:$PWD/src\"; {}", case.run);
        }
        if case.output.as_ref().is_some_and(|output| output.text.contains('\u{1b}')) {
            case.run = format!("export FORCE_COLOR=true; {}", case.run);
        }
    }
    if offline.dropped_sudo {
        draft
            .notes
            .to_check
            .push("`sudo` was taken out of the commands, since they run as you".to_owned());
    }
}
