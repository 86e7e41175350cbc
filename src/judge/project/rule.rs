//! Judges a rule that a command checks, such as a style checker, in a project or in any other
//! exercise.

use anyhow::{Context, Result, bail};
use harness_base::cache::DAMAGED_CACHE;
use harness_base::path::SlashPath;
use harness_base::source::SourceFile;
use harness_base::text;
use harness_languages::{BuildError, Program, Remark};
use harness_sandbox::Cancel;

use super::missing::missing_software;
use crate::compile::Build;
use crate::exercise::project::{Report, Tree};
use crate::exercise::{CommandLine, Data, Exercise, Input, OwnCommands, Rule, Trial};
use crate::judge::rules::STILL_THE_STARTER;
use crate::judge::{Judge, own_code};
use crate::outcome::{CaseFailure, Detail};
use crate::run::CommandRun;
use crate::submission::Submission;

impl Judge<'_> {
    /// Runs a rule's command on the submission. Returns `None` for a rule that has no command.
    pub(in crate::judge) fn rule_by_command(
        &self,
        submission: &Submission,
        trial: &Trial,
        cancel: &Cancel,
    ) -> Option<Detail> {
        let Some(Rule::Command { command, .. }) = trial.case.rule() else { return None };
        Some(self.check_rule(submission, trial, command, cancel).unwrap_or_else(|error| {
            let fault = Some(CaseFailure::Error(format!("cannot judge this rule: {error:#}")));
            Detail { fault, ..Detail::default() }
        }))
    }

    fn check_rule(
        &self,
        submission: &Submission,
        trial: &Trial,
        command: &CommandLine,
        cancel: &Cancel,
    ) -> Result<Detail> {
        let broken = |remarks| Some(CaseFailure::Rule(remarks));
        if submission.is_starter(self.exercise)? {
            let fault = broken(vec![Remark::new(STILL_THE_STARTER)]);
            return Ok(Detail { fault, ..Detail::default() });
        }
        if let Some(path) = absent_file(self.exercise, submission, command)? {
            let remark = Remark::new(format!("{path} was not handed in, so it cannot be checked"));
            return Ok(Detail { fault: broken(vec![remark]), ..Detail::default() });
        }
        let ran = self.run_rule(submission, trial, cancel)?;
        let Some(trouble) = &ran.trouble else { return Ok(Detail::default()) };
        if self.runs_controls {
            if let Some(why) = self.rule_reference_failure(submission, trial, cancel)? {
                let verify = format!("harness verify {}", text::shell_word(&self.exercise.id));
                bail!("the reference breaks it too: {why}\n`{verify}` shows the output.");
            }
            if let Some(why) = missing_software(self.exercise, &ran.output) {
                bail!(why);
            }
        }
        let mut remarks = vec![Remark::new(format!("{} {trouble}", command.quoted()))];
        if !ran.output.is_empty() {
            remarks.push(Remark { code: Some(ran.output), ..Remark::new("It says:") });
        }
        Ok(Detail { fault: broken(remarks), ..Detail::default() })
    }

    /// Returns how the reference breaks a rule that has a command, if it does. The reference is the
    /// one in the language of `like`.
    pub(in crate::judge) fn rule_reference_failure(
        &self,
        like: &Submission,
        trial: &Trial,
        cancel: &Cancel,
    ) -> Result<Option<String>> {
        let key = format!("{} {:?}", trial.case.name, like.language().map(|language| language.id));
        self.project_control.failures.get_or_try(key, || {
            let mut references = Submission::references(self.exercise)?.into_iter();
            let Some(reference) = references.find(|it| it.language() == like.language()) else {
                return Ok(None);
            };
            let trouble = self.run_rule(&reference, trial, cancel)?.trouble;
            Ok(trouble.map(|trouble| format!("its command {trouble}")))
        })
    }

    fn run_rule(
        &self,
        submission: &Submission,
        trial: &Trial,
        cancel: &Cancel,
    ) -> Result<CommandRun> {
        let (engine, exercise) = (self.engine, self.exercise);
        let built = match (submission.project(), submission.program()) {
            (Some(project), _) => super::build(engine, exercise, &project.files, cancel),
            (None, program) => {
                let program = program.context("a rule needs the source, and not an executable")?;
                let files = (&student_files(exercise, program), &course_files(exercise, program));
                let built = engine.build_project(exercise, files, None, cancel);
                built.map(|built| Build::Project(Box::new(built)))
            }
        };
        let build = match built {
            Ok(build) => build,
            Err(BuildError::Internal(fault)) => return Err(fault),
            Err(BuildError::Rejected(error)) => bail!("a build failed: {}", error.summary()),
        };
        let Some(Rule::Command { command, seconds }) = trial.case.rule() else {
            bail!("the rule has no command")
        };
        let commands = OwnCommands { run: Some(command.clone()), build: None, seconds: *seconds };
        let mut input = Input { commands, ..Input::default() };
        if trial.case.hidden {
            input.hidden_data = exercise.course.hidden.assets.clone();
        }
        let ran = self.runner(&build).run_command(&input, &Report::Status, cancel)?;
        if ran.trouble.is_some() && !build.is_intact() {
            bail!(DAMAGED_CACHE);
        }
        Ok(ran)
    }
}

/// Returns a file that the command names and the student had to hand in, if the project lacks it.
/// Many style checkers pass a file that does not exist.
fn absent_file<'a>(
    exercise: &Exercise,
    submission: &Submission,
    command: &'a CommandLine,
) -> Result<Option<&'a str>> {
    let (Some(project), Some(own)) = (exercise.project(), submission.project()) else {
        return Ok(None);
    };
    let mut absent = command.likely_files();
    absent.retain(|path| {
        !own.files
            .keys()
            .any(|file| SlashPath::new(file).ancestors().any(|it| it.as_str() == *path))
    });
    absent.retain(|path| project.hand_in.takes(path));
    if absent.is_empty() {
        return Ok(None);
    }
    // The command may ask that a file is absent. So the file must be in the reference, or be named
    // in `hand_in` if there is no reference.
    let reference = exercise.project_reference()?;
    let is_required = |path: &&str| match &reference {
        Some(files) => files.contains_key(*path),
        None => project.hand_in.names(path),
    };
    Ok(absent.into_iter().find(is_required))
}

/// Returns the student's files at the paths that the exercise asks for, which a command may name.
fn student_files(exercise: &Exercise, program: &Program) -> Tree {
    let own = own_code::own_files(exercise, program);
    let root = exercise.course.root_among(&program.sources);
    let path = |file: &SourceFile| file.path().inside(root).unwrap_or(&file.name).to_owned();
    let mut files: Tree = own.all().map(|it| (path(it), Data::new(it.text.as_str()))).collect();
    let wanted = program.language.file_name(&exercise.file);
    if exercise.course.hand_in.is_empty()
        && !files.contains_key(&wanted)
        && SlashPath::new(&wanted).extension() == own.main.extension()
        && let Some(main) = files.remove(&path(&own.main))
    {
        files.insert(wanted, main);
    }
    files
}

/// Returns the course's code and data, among which a checker finds its settings.
fn course_files(exercise: &Exercise, program: &Program) -> Tree {
    let code = exercise.course.code_for(program.language);
    let mut files = exercise.course.assets.clone();
    files.extend(code.map(|file| (file.name.clone(), Data::new(file.text.as_str()))));
    files
}
