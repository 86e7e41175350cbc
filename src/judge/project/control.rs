//! Checks that a failure under a project's commands is the student's fault. The reference is run in
//! the same way, once for all submissions. Without a reference, only a missing program is noticed.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};

use anyhow::{Result, anyhow, bail, ensure};
use harness_base::text;
use harness_languages::CompileError;
use harness_sandbox::Cancel;
use regex::Regex;

use super::{ProjectRun, listing};
use crate::compile::Build;
use crate::compile::project::tools;
use crate::exercise::project::text_files;
use crate::exercise::{Exercise, Trial};
use crate::judge::blame::NO_SCORE;
use crate::judge::{Judge, case};
use crate::outcome::{CaseFailure, CaseOutcome, Detail, Verdict};
use crate::run::RunFailure;

#[derive(Default)]
pub struct ProjectControl {
    /// The reference's build, if there is a reference, or the reason why it does not build.
    build: OnceLock<Result<Option<Build>, String>>,
    run: ProjectRun,
    /// The reason why the reference fails each case, or `None` if it passes. The key is the case's
    /// name and the digest of its input.
    pub(super) failures: Mutex<HashMap<String, Option<String>>>,
}

/// Returns the lines that follow the message about a command that failed on the course's own files.
pub(super) fn evidence(exercise: &Exercise, output: &str, may_quote: bool) -> String {
    let advice = "Commands have no network, and read only the project and its tools. If one needs another folder, add --allow-read DIR.";
    if may_quote {
        return format!("{output}\n{advice}").trim_start().to_owned();
    }
    format!("`harness verify {}` shows the output. {advice}", text::shell_word(&exercise.id))
}

impl Judge<'_> {
    fn project_reference(&self) -> Result<Option<&Build>> {
        let built = self.project_control.build.get_or_init(|| {
            super::build_reference(self.engine, self.exercise, false)
                .map_err(|it| format!("{it:#}"))
        });
        built.as_ref().map(Option::as_ref).map_err(|why| anyhow!("{why}\n{NO_SCORE}"))
    }

    /// Fails if a student's build error may be the fault of the course or of the machine.
    pub(super) fn excuse_project_build(&self, error: &CompileError) -> Result<()> {
        if self.project_reference()?.is_none()
            && let Some(why) = missing_program(self.exercise, &error.output)
        {
            bail!("{why}\n{NO_SCORE}");
        }
        Ok(())
    }

    /// Turns a failed case of a project into an `error` if it is not the student's fault.
    pub(in crate::judge) fn controlled_project(
        &self,
        trial: &Trial,
        case: CaseOutcome,
        cancel: &Cancel,
    ) -> Result<CaseOutcome> {
        let has_failed = !matches!(case.verdict, Verdict::Pass | Verdict::Skipped | Verdict::Error);
        // The reference need not pass a case that the student made up.
        let is_the_courses =
            || self.exercise.cases.iter().any(|own| own.name == trial.case.name && !own.is_saved);
        if !has_failed || !self.runs_controls || !is_the_courses() {
            return Ok(case);
        }
        let why = if self.project_reference()?.is_some() {
            let why = self.project_reference_failure(trial, cancel)?;
            why.map(|why| format!("the reference fails this too: {why}"))
        } else {
            missing_program(self.exercise, &all_output(&case))
        };
        let Some(why) = why else { return Ok(case) };
        let fault = Some(CaseFailure::Error(why));
        Ok(case::outcome(trial, Some(Detail { fault, ..Detail::default() })))
    }

    /// Returns why a project's reference fails this case, if there is a reference and it does.
    pub(in crate::judge) fn project_reference_failure(
        &self,
        trial: &Trial,
        cancel: &Cancel,
    ) -> Result<Option<String>> {
        let Some(build) = self.project_reference()? else { return Ok(None) };
        let control = &self.project_control;
        // The lock is held during the run, so that other submissions wait for its result.
        let mut known = control.failures.lock().unwrap_or_else(PoisonError::into_inner);
        let key = format!("{} {}", trial.case.name, trial.input.digest()?);
        if let Some(why) = known.get(&key) {
            return Ok(why.clone());
        }
        // A cached run in which every test passed is enough for one student. When a class is
        // graded, the reference is always run again, in case the machine has changed.
        if let Some(tests) = self.exercise.test_command_of(&trial.case)
            && !self.engine.has_many_builds()
            && let Some(earlier) =
                listing::earlier_rehearsal(self.engine, self.exercise, tests, build)?
            && tests.listing.as_ref().is_some_and(|own| own.has_ids_of(&earlier.listing))
        {
            return Ok(None);
        }
        let case = control.run.case(self, &self.runner(build), trial, cancel)?;
        ensure!(!cancel.is_cancelled(), "the run was cancelled");
        let why = case.fault().map(|_| case.message());
        known.insert(key, why.clone());
        Ok(why)
    }
}

fn all_output(case: &CaseOutcome) -> String {
    let printed = case.detail.as_ref().map_or("", |detail| &detail.printed);
    match case.fault() {
        Some(CaseFailure::Run(RunFailure::NoEntry(error))) => {
            format!("{}\n{printed}", error.output)
        }
        _ => printed.to_owned(),
    }
}

/// If the output says that a program is missing, and the course's commands or files call for that
/// program, returns the words for that.
pub(super) fn missing_program(exercise: &Exercise, output: &str) -> Option<String> {
    // These are the words of dash, bash, make, env, and `python -m`.
    static MISSING: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"(?m): ([\w.+-]+): (?:command )?not found$|^(?:make(?:\[\d+\])?|\S*env): \W?([\w.+-]+)\W?: (?:No such file or directory|Command not found)$|: No module named ([\w.]+)$";
        Regex::new(pattern).expect("the pattern is valid")
    });
    let found = MISSING.captures(output)?;
    let (_, [name]) = found.extract();
    let is_module = found.get(3).is_some();
    let commands = exercise.project_commands().into_iter().chain(exercise.rule_commands());
    let mut texts: Vec<_> = commands.map(ToString::to_string).collect();
    texts.extend(text_files(&exercise.course.assets).into_iter().map(|file| file.text));
    let words = |text: &'_ String| {
        text.split(|c: char| !c.is_alphanumeric() && !"_.+-".contains(c)).any(|word| word == name)
    };
    if !texts.iter().any(words) {
        return None;
    }
    if is_module {
        // The module may be one that the student has to write.
        let project = exercise.project()?;
        let top = name.split('.').next()?;
        let mut own = project.starter.keys().chain(&project.hand_in.patterns);
        if own.any(|path| path.split(['/', '.']).any(|part| part == top)) {
            return None;
        }
        return Some(format!(
            "the exercise needs the Python module `{name}`; install it, and try again"
        ));
    }
    Some(match tools::require(name) {
        Err(error) => error.to_string(),
        Ok(()) => format!("the exercise runs `{name}` without naming it; add it to `tools`"),
    })
}
