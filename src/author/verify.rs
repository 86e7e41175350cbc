//! Verifies an exercise: every solution must get its required outcome, and the frozen answers must
//! be up to date.

use std::ops::ControlFlow;

use anyhow::{Context, Result, bail};
use harness_base::parallel;
use harness_base::path::SlashPath;
use harness_base::text;
use harness_languages::Language;
use harness_sandbox::Cancel;

use super::labelled::{self, LabelledSolution, RequiredOutcome};
use super::{freeze, unused, weaknesses};
use crate::check::Check;
use crate::compile::Engine;
use crate::exercise::project::TestCommand;
use crate::exercise::{CommandLine, Exercise, Folder, Frozen, Origin, TestFile};
use crate::judge::{ISOLATE, Judge, Oracle, Schedule, Trial, listing};
use crate::outcome::{Outcome, Verdict};
use crate::report::explain;

/// The share of the CPU limit that a reference may use, so that a slower machine passes it too.
const MAX_SHARE_OF_LIMIT: f64 = 0.5;

#[derive(Clone, Copy, PartialEq)]
pub enum FindingStatus {
    Sound,
    Skipped,
    Warning,
    Fault,
}

pub struct Finding {
    pub status: FindingStatus,
    pub subject: String,
    pub message: String,
    pub details: Vec<String>,
    /// Lines for the author to paste into the spec. They are printed without being wrapped or cut.
    pub to_paste: String,
}

impl Finding {
    pub fn new(status: FindingStatus, subject: &str, message: impl Into<String>) -> Self {
        Self {
            status,
            subject: subject.to_owned(),
            message: message.into(),
            details: Vec::new(),
            to_paste: String::new(),
        }
    }
}

pub struct Verification<'a> {
    pub engine: &'a Engine,
    pub jobs: usize,
    /// Whether to write `answers.json`, rather than compare with it.
    pub update: bool,
    /// Whether to look for weak cases with mutants of a reference, once all else is checked.
    pub mutate: bool,
    pub mutated_language: Option<&'static Language>,
    /// The columns that each line of a finding's details may take.
    pub details_width: usize,
}

/// A solution and its outcome. The outcome is `None` if the solution's language is not installed.
type JudgedSolution<'a> = (&'a LabelledSolution, Option<Outcome>);

impl Verification<'_> {
    /// Verifies the exercise, and passes each finding to `report` as it is made. `Err` means that
    /// the verification could not be carried out.
    pub fn run(&self, mut exercise: Exercise, report: &mut dyn FnMut(Finding)) -> Result<()> {
        if let Some(package) = &exercise.package {
            self.package(&exercise, package, report)?;
            return if self.mutate { self.run_mutants(&exercise, report) } else { Ok(()) };
        }
        if self.update && matches!(exercise.folder, Folder::BuiltIn(_)) {
            bail!("{} is built in, so its answers cannot change; drop --update", exercise.id);
        }
        if let Some(tests) = &exercise.course.student_tests {
            self.student_tests(&exercise, tests, report)?;
            if tests.is_alone {
                return Ok(());
            }
            exercise.cases.retain(|case| case.test_goal().is_none());
        }
        let saved = std::mem::take(&mut exercise.frozen);
        exercise.course.tests.iter_mut().for_each(|file| file.listing = None);
        let has_project_reference = exercise.project_reference()?.is_some();
        for tests in exercise.course.project.iter_mut().flat_map(|project| &mut project.tests) {
            tests.listing.take_if(|_| has_project_reference);
        }
        listing::complete(self.engine, &mut exercise, true)?;
        let exercise = &exercise;
        exercise.course.tests.iter().filter_map(counted).for_each(&mut *report);
        exercise
            .test_commands()
            .iter()
            .enumerate()
            .filter_map(counted_by_command)
            .for_each(&mut *report);

        for sentence in unused::all(exercise)? {
            report(Finding::new(FindingStatus::Warning, "files", sentence));
        }
        absent_files_of_rules(exercise)?.into_iter().for_each(&mut *report);
        let solutions = warning_of_guesses(exercise, report, || labelled::all(exercise))?;
        if exercise.project().is_some() && !has_project_reference {
            let message = format!(
                "there is none, so nothing shows that the cases can be passed, and a fault of the course's may count against students; put a solution in reference/{}/",
                exercise.id
            );
            report(Finding::new(FindingStatus::Warning, "reference", message));
        } else if !self.has_reference(&solutions)? {
            let message = format!("there is none; put a solution in reference/{}/", exercise.id);
            report(Finding::new(FindingStatus::Fault, "reference", message));
            return Ok(());
        }
        let check = Check::new(self.engine, exercise, false)?;
        let mut trials = match self.fresh_trials(exercise) {
            Ok(trials) => trials,
            Err(error) => {
                report(Finding::new(FindingStatus::Fault, "cases", format!("{error:#}")));
                return Ok(());
            }
        };
        if !self.update {
            freeze::keep_accepted(&check, &saved, &mut trials);
        }

        let judged = self.judge_all(exercise, &solutions, &trials, report)?;
        if exercise.project().is_some() && !has_project_reference {
            judged
                .iter()
                .filter_map(|it| unproven_build(it, self.details_width))
                .for_each(&mut *report);
        }
        let is_sound = references(&judged).all(|(_, outcome)| outcome.verdict() == Verdict::Pass);
        if !is_sound {
            let judge = Judge::new(self.engine, exercise, false)?;
            let failures = judge.reference_failures(&trials)?;
            if let Some((trial, _)) = failures.iter().find(|(_, failure)| failure.passes_alone) {
                let message = format!("fails after the other tests of its file. {ISOLATE}");
                report(Finding::new(FindingStatus::Fault, &trial.case.name, message));
            }
        }
        headroom(exercise, &judged).into_iter().for_each(&mut *report);
        for weakness in weaknesses::all(&check, &trials)? {
            report(Finding::new(FindingStatus::Warning, "cases", weakness));
        }
        self.settle_answers(exercise, &saved, &trials, &judged)?.into_iter().for_each(&mut *report);
        if self.mutate && is_sound {
            self.run_mutants(exercise, report)?;
        }
        Ok(())
    }

    /// Whether the exercise has a reference. Fails if it has some, but none can be run on this
    /// machine.
    fn has_reference(&self, solutions: &[LabelledSolution]) -> Result<bool> {
        let references =
            solutions.iter().filter(|labelled| labelled.expectation == RequiredOutcome::Pass);
        let mut toolchains = references.map(|labelled| labelled.require_toolchain(self.engine));
        match toolchains.next() {
            None => Ok(false),
            Some(Err(missing)) if toolchains.all(|toolchain| toolchain.is_err()) => {
                Err(missing).context("no reference is in a language that is installed")
            }
            Some(_) => Ok(true),
        }
    }

    /// Makes the trials by running the generator and a reference. Fails if the generator gives
    /// different inputs for the same seed.
    fn fresh_trials(&self, exercise: &Exercise) -> Result<Vec<Trial>> {
        let oracle = Oracle::for_author(self.engine, exercise);
        let trials = oracle.trials(&exercise.cases, self.jobs)?;
        parallel::try_map(&trials, self.jobs, |Trial { case, input, .. }| match &case.origin {
            Origin::Generated { args, rest }
                if oracle.generate(args, rest)?.digest()? != input.digest()? =>
            {
                bail!(
                    "the generator gives `{}` a new input each time; seed it with its first argument",
                    case.name
                )
            }
            _ => Ok(()),
        })?;
        Ok(trials)
    }

    fn judge_all<'e>(
        &self,
        exercise: &Exercise,
        solutions: &'e [LabelledSolution],
        trials: &[Trial],
        report: &mut dyn FnMut(Finding),
    ) -> Result<Vec<JudgedSolution<'e>>> {
        let judge = Judge::new(self.engine, exercise, false)?.without_controls();
        let jobs = (self.jobs / solutions.len().max(1)).max(1);
        let schedule = Schedule { trials, jobs, cancel: &Cancel::default() };
        let judge_one = |&labelled: &&'e LabelledSolution| {
            let outcome = (labelled.require_toolchain(self.engine).is_ok())
                .then(|| judge.judge(&labelled.submission, &schedule, |_| {}));
            outcome.transpose().map(|outcome| (labelled, outcome))
        };
        let (solutions, mut all): (Vec<_>, _) = (solutions.iter().collect(), Vec::new());
        let flow = parallel::in_order(&solutions, self.jobs, judge_one, |judged| match judged {
            Ok(judged) => {
                report(finding(&judged, self.details_width));
                all.push(judged);
                ControlFlow::Continue(())
            }
            Err(error) => ControlFlow::Break(error),
        });
        flow.break_value().map_or(Ok(all), Err)
    }

    /// Writes `answers.json`, or compares it with the fresh answers. Neither is done unless every
    /// reference passes.
    fn settle_answers(
        &self,
        exercise: &Exercise,
        saved: &Frozen,
        trials: &[Trial],
        judged: &[JudgedSolution],
    ) -> Result<Option<Finding>> {
        let found = |status, message: &str| Ok(Some(Finding::new(status, Frozen::FILE, message)));
        if references(judged).any(|(_, outcome)| outcome.verdict() != Verdict::Pass) {
            return found(FindingStatus::Skipped, "left as it is until every reference passes");
        }
        let mut mistakes = Vec::new();
        for (solution, outcome) in judged {
            match outcome {
                Some(outcome) => mistakes.extend(freeze::mistake(solution, trials, outcome)),
                None => mistakes.extend(freeze::known_mistakes(saved, solution).cloned()),
            }
        }
        let due = freeze::frozen(exercise, trials, mistakes)?;
        let refresh = format!("run `harness verify {} --update`", text::shell_word(&exercise.id));
        match freeze::staleness(saved, &due) {
            _ if !exercise.folder.has(Frozen::FILE) && due == Frozen::default() => Ok(None),
            _ if self.update && due != *saved => {
                due.write(&exercise.folder.path(Frozen::FILE))?;
                found(FindingStatus::Sound, "updated")
            }
            _ if !exercise.folder.has(Frozen::FILE) => {
                found(FindingStatus::Warning, &format!("not written yet; {refresh}"))
            }
            Some(how) => found(FindingStatus::Fault, &format!("{how}; {refresh}")),
            None if due.mistakes != saved.mistakes => found(
                FindingStatus::Warning,
                &format!("its known mistakes are out of date; {refresh}"),
            ),
            None => found(FindingStatus::Sound, "current"),
        }
    }
}

fn counted(file: &TestFile) -> Option<Finding> {
    let listing = file.listing.as_ref()?;
    let tests = text::count(listing.tests.len(), "test");
    Some(match listing.skipped {
        0 => Finding::new(FindingStatus::Sound, &file.path, tests),
        skipped => {
            let advice = if file.runs_disabled {
                ""
            } else {
                "; `run_disabled = true` makes cases of disabled ones"
            };
            Finding::new(
                FindingStatus::Warning,
                &file.path,
                format!("{tests}; {skipped} skipped, and left out{advice}"),
            )
        }
    })
}

fn counted_by_command((index, command): (usize, &TestCommand)) -> Option<Finding> {
    let (listing, title) = (command.listing.as_ref()?, command.title(index));
    let tests = text::count(listing.tests.len(), "test");
    Some(match listing.skipped {
        0 => Finding::new(FindingStatus::Sound, &title, tests),
        skipped => {
            let message = format!("{tests}; {skipped} skipped, and left out");
            Finding::new(FindingStatus::Warning, &title, message)
        }
    })
}

/// Calls `read`, which reads some of the exercise's files. Then reports each file whose encoding
/// had to be guessed.
pub(super) fn warning_of_guesses<T>(
    exercise: &Exercise,
    report: &mut dyn FnMut(Finding),
    read: impl FnOnce() -> T,
) -> T {
    let (result, guesses) = exercise.folder.log().during(read);
    for guess in guesses {
        report(Finding::new(FindingStatus::Warning, "files", guess.to_string()));
    }
    result
}

fn references<'a>(
    judged: &'a [JudgedSolution],
) -> impl Iterator<Item = (&'a LabelledSolution, &'a Outcome)> {
    (judged.iter().filter(|(labelled, _)| labelled.expectation == RequiredOutcome::Pass))
        .filter_map(|(labelled, outcome)| Some((*labelled, outcome.as_ref()?)))
}

fn finding((solution, outcome): &JudgedSolution, width: usize) -> Finding {
    let Some(outcome) = outcome else {
        let language = solution.submission.language().map_or("", |language| language.name);
        let message = format!("{language} is not installed");
        return Finding::new(FindingStatus::Skipped, &solution.name, message);
    };
    let verdict = outcome.verdict().id();
    let Some(wanted) = solution.expectation.unmet(outcome) else {
        return Finding::new(FindingStatus::Sound, &solution.name, verdict);
    };
    let message = format!("{wanted}, but got {verdict} ({})", outcome.message());
    Finding {
        details: explained(outcome, width),
        ..Finding::new(FindingStatus::Fault, &solution.name, message)
    }
}

/// Warns if the starter of a project with no reference does not build, since the course's own build
/// may be broken.
fn unproven_build((solution, outcome): &JudgedSolution, width: usize) -> Option<Finding> {
    let outcome = outcome.as_ref().filter(|outcome| outcome.verdict() == Verdict::CompileError)?;
    let message = format!(
        "it does not build ({}), and no reference shows that anything can; check that the course's files are not the cause",
        outcome.message()
    );
    let finding = Finding::new(FindingStatus::Warning, &solution.name, message);
    Some(Finding { details: explained(outcome, width), ..finding })
}

/// Finds each file that a project's rule names, but that does not exist. Many style checkers pass
/// such a file.
fn absent_files_of_rules(exercise: &Exercise) -> Result<Vec<Finding>> {
    let Some(reference) = exercise.project_reference()? else {
        return Ok(Vec::new());
    };
    let trees = [&reference, &exercise.course.assets, &exercise.course.hidden.assets];
    let extension = |path: &str| SlashPath::new(path).extension();
    let mut findings = Vec::new();
    for path in exercise.rule_commands().flat_map(CommandLine::likely_files) {
        let is_like_students = reference.keys().any(|own| extension(own) == extension(path));
        if is_like_students && !trees.iter().any(|tree| tree.contains_key(path)) {
            let message = format!(
                "a command names {path}, which neither the reference nor `support` has; correct the path"
            );
            // The word may be no path, or that of a file which a build makes. But if the reference
            // has a file of that name in another folder, the path is surely wrong.
            let name = SlashPath::new(path).file_name();
            let is_sure = path.contains('/')
                && reference.keys().any(|own| SlashPath::new(own).file_name() == name);
            let status = if is_sure { FindingStatus::Fault } else { FindingStatus::Warning };
            findings.push(Finding::new(status, "rules", message));
        }
    }
    Ok(findings)
}

pub(super) fn explained(outcome: &Outcome, width: usize) -> Vec<String> {
    match &outcome.refusal {
        Some(refusal) => explain::refusal(refusal, width),
        None => outcome.first_failure().map(|case| explain::case(case, width)).unwrap_or_default(),
    }
}

/// Reports how close the slowest reference comes to the time limit.
fn headroom(exercise: &Exercise, judged: &[JudgedSolution]) -> Option<Finding> {
    let key = if exercise.project().is_some() { "`seconds` or cpu_seconds" } else { "cpu_seconds" };
    let late = references(judged).find_map(|(labelled, outcome)| {
        let case = outcome.cases.iter().find(|case| case.verdict == Verdict::TimeLimit)?;
        Some(format!("{} runs out of it on `{}`", labelled.name, case.name))
    });
    if let Some(late) = late {
        let message = format!("{late}; if that solution is fast enough, raise {key}");
        return Some(Finding::new(FindingStatus::Warning, "time limit", message));
    }
    let passed = references(judged).filter(|(_, outcome)| outcome.verdict() == Verdict::Pass);
    let runs = passed.flat_map(|(solution, outcome)| {
        let usual = exercise.limits_for(solution.submission.language()).cpu.as_secs_f64();
        outcome.cases.iter().zip(&exercise.cases).filter_map(move |(case, own)| {
            // The tests of a command share its time.
            let sharing = exercise.test_command_of(own).map_or(1, |it| it.listed().len().max(1));
            let limit = own.origin.written().commands.seconds.unwrap_or(usual) / sharing as f64;
            let share = case.detail.as_ref()?.cpu_ms as f64 / 1000.0 / limit;
            Some((share, &solution.name, &case.name))
        })
    });
    let (share, solution, case) = runs.max_by(|a, b| a.0.total_cmp(&b.0))?;
    let used = format!("{solution} uses {:.0}% of it on `{case}`", share * 100.0);
    Some(if share <= MAX_SHARE_OF_LIMIT {
        Finding::new(FindingStatus::Sound, "time limit", used)
    } else {
        let message = format!("{used}, so a slower machine may fail it; raise {key}");
        Finding::new(FindingStatus::Fault, "time limit", message)
    })
}
