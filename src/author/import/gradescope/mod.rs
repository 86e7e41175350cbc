//! Imports a Gradescope autograder whose tests use gradescope-utils.
//!
//! If the tests import the student's Python files, each test file becomes a `[[tests]]` table. If they
//! start a program in another language, the exercise is a project with a case for each test.

mod python;
mod script;

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};
use harness_base::path::SlashPath;
use harness_base::text;

use self::python::Runner;
use self::script::Script;
use super::draft::{Case, Draft, Notes, RESERVED_NAMES, Tests};
use super::files::Files;
use super::offline::Offline;
use super::shell::quoted;

pub const SCRIPT: &str = "run_autograder";
const SETUP: &str = "setup.sh";
/// Gradescope's default limit for the whole autograder.
const SECONDS: f64 = 600.0;
/// The files at the top that build or describe the autograder, and that no test reads.
const PAPERWORK: &[&str] =
    &["make_autograder*", "autograder*.zip", "requirements*.txt", "Pipfile*", "*.md", ".*"];
const SOLUTION_FOLDERS: &[&str] = &["solution", "solutions", "reference", "correct"];

pub fn import(files: &Files, notes: Notes) -> Result<Draft> {
    let mut draft = Draft { notes, ..Draft::default() };
    let script = Script::read(files, &mut draft.notes);
    let Some(runner_path) = &script.runner else {
        bail!(
            "{SCRIPT} starts no Python file that uses the JSONTestRunner of gradescope-utils, and no other kind of autograder can be imported; write the exercise as a project"
        );
    };
    let runner = Runner::read(files, runner_path, &mut draft.notes)?;
    draft.hand_in = hand_in(files, &script, &runner, &mut draft.notes)?;

    let mut offline = Offline::new(files);
    offline.needs.add_python_packages(&["gradescope-utils"]);
    if let Err(why) = offline.line(&files.text(SETUP).unwrap_or_default()) {
        draft.notes.left_out.push(format!("the rest of {SETUP}: {why}"));
    }
    // The tools of the setup are not those of the tests.
    offline.needs.tools.clear();
    add_reference(files, &mut draft);
    add_support(files, &script, &runner, &mut draft)?;
    draft.notes.to_check.push("`harness pack` gives students `support` and each test file that has no hidden test; on Gradescope they saw neither".to_owned());

    if is_in_python(&draft) {
        for command in &script.other_commands {
            draft.notes.left_out.push(format!("`{command}` in {SCRIPT} is not run"));
        }
        for path in &runner.test_files {
            if python::uses_gradescope_folders(&files.text(path).unwrap_or_default()) {
                draft.notes.left_out.push(format!("{path} names a path in /autograder, which does not exist here; make it relative"));
            }
            draft.tests.push(Tests::File { path: path.clone(), is_hidden: runner.hides_tests });
        }
        draft.notes.to_install.extend(offline.needs.install_lines());
        return Ok(draft);
    }
    add_cases(files, &runner, &mut draft)?;
    let build = offline
        .line(&script.other_commands.join("\n"))
        .map_err(|why| anyhow::anyhow!("in {SCRIPT}, {why}"))?;
    let needs_gradescope =
        ["$", "/autograder", "../", "export "].iter().any(|sign| build.contains(sign));
    if needs_gradescope || (script.has_branches && !build.is_empty()) {
        offline.needs.add_unchecked_task(format!("make sure that `build` does what {SCRIPT} did"));
    }
    for (ending, compiler) in [(".c", "gcc"), (".cpp", "g++")] {
        if draft.hand_in.iter().any(|name| name.ends_with(ending)) {
            offline.needs.tools.insert(compiler.to_owned());
        }
    }
    let mut project = offline.needs.into_project(&mut draft);
    project.build.extend(rename_reference_folder(&mut draft));
    if !build.is_empty() {
        // Gradescope runs the tests even if the build fails, unless the script has `set -e`.
        project.build.push(if script.stops_at_failure {
            format!("set -e\n{build}")
        } else {
            format!("{build} || true")
        });
    }
    draft.project = Some(project);
    Ok(draft)
}

fn is_in_python(draft: &Draft) -> bool {
    draft.hand_in.iter().any(|name| name.ends_with(".py"))
}

/// Stores the tests' own `reference` folder under another name, since a project's `support` cannot
/// have that one. Returns the command that gives the folder its name back.
fn rename_reference_folder(draft: &mut Draft) -> Option<String> {
    let entry = draft.support.iter_mut().find(|entry| *entry == "reference")?;
    entry.insert_str(0, "course-");
    for (path, file) in std::mem::take(&mut draft.files) {
        let is_inside = SlashPath::new(&path).split_first().0 == "reference";
        draft.files.insert(if is_inside { format!("course-{path}") } else { path }, file);
    }
    Some("rm -rf reference && mv course-reference reference".to_owned())
}

/// Returns the student's files. If the script copies whatever was handed in, they are found from the
/// tests.
fn hand_in(
    files: &Files,
    script: &Script,
    runner: &Runner,
    notes: &mut Notes,
) -> Result<Vec<String>> {
    let (patterns, mut names): (Vec<_>, Vec<_>) =
        script.copied.iter().cloned().partition(|name| name.contains('*'));
    if patterns.is_empty() && !names.is_empty() {
        return Ok(names);
    }
    let sources: Vec<_> = runner.test_files.iter().filter_map(|path| files.text(path)).collect();
    let mut found: BTreeSet<_> =
        sources.iter().flat_map(|source| python::required_files(source)).collect();
    if found.is_empty() {
        let requirements = files.text("requirements.txt").unwrap_or_default().to_lowercase();
        let is_the_courses = |module: &str| {
            let (file, package) = (format!("{module}.py"), format!("{module}/"));
            requirements.contains(&module.to_lowercase())
                || files.paths().any(|path| {
                    let in_tests =
                        path.strip_prefix(&format!("{}/", runner.test_folder)).unwrap_or(path);
                    [path, in_tests].iter().any(|path| *path == file || path.starts_with(&package))
                })
        };
        let modules = sources.iter().flat_map(|source| python::unknown_imports(source));
        found = modules
            .filter(|module| !is_the_courses(module))
            .map(|module| format!("{module}.py"))
            .collect();
    }
    if !script.other_commands.is_empty()
        && !found.iter().any(|name| name.ends_with(".py"))
        && !patterns.is_empty()
    {
        names.extend(patterns);
        return Ok(names);
    }
    found.extend(names);
    ensure!(
        !found.is_empty(),
        "it does not show which files students hand in; name them in {SCRIPT}, as in `cp /autograder/submission/stack.py /autograder/source/`"
    );
    notes.to_check.push(format!(
        "{SCRIPT} does not name the student's files, so `hand_in` was worked out from the tests"
    ));
    Ok(found.into_iter().collect())
}

/// Takes the reference from a folder of solutions, or from the copies that the student's files replace.
fn add_reference(files: &Files, draft: &mut Draft) {
    for folder in SOLUTION_FOLDERS.iter().chain(&[""]).map(|folder| SlashPath::new(folder)) {
        let found: Option<Vec<_>> = (draft.hand_in.iter())
            .map(|name| Some((name.clone(), files.get(&folder.join(name))?.clone())))
            .collect();
        let Some(found) = found else { continue };
        let paths: Vec<_> = draft.hand_in.iter().map(|name| folder.join(name)).collect();
        draft
            .notes
            .to_check
            .push(format!("this was taken to be a correct solution: {}", text::list(&paths)));
        draft.reference.extend(found);
        return;
    }
}

fn add_support(files: &Files, script: &Script, runner: &Runner, draft: &mut Draft) -> Result<()> {
    let is_handed_in = |path: &str| draft.hand_in.iter().any(|name| name == path);
    let solution_folders: BTreeSet<_> = (files.paths().filter_map(|path| path.split_once('/')))
        .filter(|(folder, below)| is_handed_in(below) && *folder != runner.test_folder)
        .map(|(folder, _)| folder)
        .collect();
    let mut support = BTreeSet::new();
    for (path, file) in files.iter() {
        let top = SlashPath::new(path).split_first().0;
        let is_unused = [SCRIPT, SETUP].contains(&path)
            || script.runner.as_deref() == Some(path)
            || script.called.contains(path)
            || PAPERWORK.iter().any(|pattern| fast_glob::glob_match(pattern, top));
        if is_unused || is_handed_in(path) || solution_folders.contains(top) {
            continue;
        }
        // The exercise's own `reference` folder has no meaning while there is one beside
        // `exercises`, and a project stores it under another name.
        ensure!(
            !RESERVED_NAMES.contains(&top)
                || (top == "reference" && (draft.has_reference() || !is_in_python(draft))),
            "an exercise uses the name `{top}` for a file of its own; rename it, also in the tests"
        );
        draft.files.insert(path.to_owned(), file.clone());
        if !runner.test_files.iter().any(|test| test == path) {
            let holds_other_files = runner
                .test_files
                .iter()
                .chain(&draft.hand_in)
                .any(|other| other.starts_with(&format!("{top}/")));
            support.insert(if holds_other_files { path } else { top });
        }
    }
    let others: Vec<_> =
        solution_folders.iter().filter(|folder| !SOLUTION_FOLDERS.contains(folder)).collect();
    if !others.is_empty() {
        draft.notes.to_check.push(format!(
            "these folders hold other solutions, so they were not copied: {}",
            text::list(&others)
        ));
    }
    draft.support = support.into_iter().map(str::to_owned).collect();
    Ok(())
}

/// Makes a case of each test, which unittest runs by its name.
fn add_cases(files: &Files, runner: &Runner, draft: &mut Draft) -> Result<()> {
    for path in &runner.test_files {
        let inside = path.strip_prefix(&format!("{}/", runner.test_folder)).unwrap_or(path);
        let module = inside.trim_end_matches(".py").replace('/', ".");
        let tests = python::tests(path, &files.text(path).unwrap_or_default(), &mut draft.notes);
        let is_hidden = runner.hides_tests || tests.iter().any(|test| test.is_hidden);
        if is_hidden && tests.iter().any(|test| !test.is_hidden) && !runner.hides_tests {
            draft
                .notes
                .to_check
                .push(format!("all the tests of {path} are hidden, since some are"));
        }
        match (tests.is_empty(), is_hidden) {
            (true, _) => _ = draft.files.remove(path),
            (false, true) => draft.hidden_support.push(path.clone()),
            (false, false) => draft.support.push(path.clone()),
        }
        for test in tests {
            let name = format!("{module}.{}", test.name);
            let folder = if runner.test_folder.is_empty() { "." } else { &runner.test_folder };
            let run =
                format!("PYTHONPATH={} python3 -m unittest {}", quoted(folder), quoted(&name));
            draft.cases.push(Case {
                name,
                run,
                points: test.weight,
                seconds: SECONDS,
                is_hidden,
                ..Case::default()
            });
        }
    }
    ensure!(!draft.cases.is_empty(), draft.notes.why_nothing_runs());
    draft.notes.to_check.push(
        "the student's code is not Python, so each test runs in a process and a folder of its own"
            .to_owned(),
    );
    Ok(())
}
