//! The steps that follow the verdict of `harness test`. None of them delays the verdict.

use anyhow::Result;
use harness_base::text;
use harness_languages::Language;

use super::Global;
use super::console::{self, Console};
use super::smaller_failure::Told;
use super::target::Work;
use super::test_options::Options;
use super::watch_mode::WatchMode;
use crate::assignment::Assignment;
use crate::exercise::Exercise;
use crate::judge::{Judge, Schedule};
use crate::outcome::{Outcome, Verdict};
use crate::report::{hang, joined, list};
use crate::submission::Submission;
use crate::workspace::curriculum::Curriculum;
use crate::workspace::{KnownLanguage, Status};

/// Records a full run that passed. Returns false if no progress is kept.
pub fn record_pass(
    console: &Console,
    work: &Work,
    assignment: &Assignment,
    outcomes: &[&Outcome],
) -> bool {
    let language = |outcome: &Outcome| Language::by_id(outcome.language.as_deref()?).ok();
    let parts = outcomes.iter().map(|outcome| (outcome.exercise.as_str(), *outcome));
    work.remember(console, |progress| {
        for (id, outcome) in parts.chain([(assignment.id(), outcomes[0])]) {
            let record = progress.record(id);
            (record.status, record.skipped) = (Status::Passed, false);
            record.language = language(outcome).map(KnownLanguage).or(record.language);
        }
    })
}

/// Runs the memory checks after a pass in `--watch` mode, where the extra time delays nothing.
/// Without them, code that reads out of bounds can pass.
pub fn check_memory(
    console: &Console,
    judge: &Judge,
    submission: &Submission,
    schedule: &Schedule,
    outcome: &Outcome,
) {
    if let Ok(report) = judge.check_memory(submission, schedule, outcome) {
        print_notes(console, &report.notes());
    }
}

/// Runs the memory checks for `--check-memory`, and returns their notes. If they cannot run, a note
/// says so.
pub fn memory_notes(
    judge: &Judge,
    submission: &Submission,
    schedule: &Schedule,
    outcome: &Outcome,
) -> Vec<String> {
    match judge.check_memory(submission, schedule, outcome) {
        Ok(report) => report.notes(),
        Err(error) => vec![format!("Memory was not checked: {error:#}.")],
    }
}

pub fn print_notes(console: &Console, notes: &[String]) {
    console.out(&joined(notes.iter().flat_map(|note| hang("Note: ", note, console::width()))));
}

pub fn compare_times(console: &Console, judge: &Judge, schedule: &Schedule, outcome: &Outcome) {
    if let Ok(Some(pace)) = judge.pace(schedule, outcome) {
        let is_own = outcome.language.as_deref() == Some(pace.language.id);
        let language = if is_own { String::new() } else { format!(", in {},", pace.language.name) };
        let visible = if outcome.cases.iter().any(|case| case.hidden) { "visible " } else { "" };
        console.prose(&format!(
            "On the largest {visible}case, `{}`, yours took {} ms and the reference{language} {} ms.\n",
            text::printable(&pace.case),
            pace.own_ms,
            pace.reference_ms
        ));
    }
}

/// Shows the progress and what to do next, after a pass that was recorded.
pub fn suggest_after_pass(
    global: &Global,
    work: &Work,
    assignment: &Assignment,
    watch_mode: WatchMode,
) -> Result<()> {
    if let Ok(curriculum) =
        Curriculum::new(&global.catalog()?, &work.progress().unwrap_or_default())
    {
        global.console.out(&format!("\n{}", list::bar(&curriculum.items, console::width())));
    }
    if assignment.exercises().all(|part| part.has_reference().unwrap_or(false)) {
        global.console.invite("See a reference:", &work.suggest_about(global, "solution", &[]));
    }
    if assignment.header.is_none() && assignment.about().approaches.is_some() {
        let approaches = work.suggest_about(global, "show", &["--approaches"]);
        global.console.invite("Compare approaches:", &approaches);
    }
    if watch_mode != WatchMode::FullScreen {
        global.console.invite("Go on:", &global.suggest(&["next"]));
    }
    Ok(())
}

/// Suggests the one command that is most worth running next.
pub fn next_step(
    (global, work, options): (&Global, &Work, &Options),
    exercise: &Exercise,
    outcome: &Outcome,
    told: Told,
    watch_mode: WatchMode,
) {
    let about = &exercise.about;
    let again = |more: &[&str]| options.again(global, work, more);
    let read = |command: &str, more: &[&str]| work.suggest_about(global, command, more);
    let fails_only_hidden = outcome.cases.iter().all(|case| case.fault().is_none());
    let was_stopped =
        options.stops_at_time_limit(exercise) && outcome.skipped_after_time_limit() > 0;
    if was_stopped && watch_mode == WatchMode::Off {
        global.console.invite("Run them all the same:", &again(&["--all"]));
    }
    let stress = work.suggest(global, "stress", &[]);
    if told == Told::OutOfTime && !fails_only_hidden && !options.own.is_given() {
        global.console.invite("Search for a smaller input that fails:", &stress);
    }
    let (lead, command) = match (outcome.verdict(), outcome.first_failure()) {
        (Verdict::Pass, _) if outcome.cases.len() < exercise.cases.len() => {
            ("Now run every case:", again(&[]))
        }
        (Verdict::Pass, _) if about.approaches.is_some() => {
            ("Compare approaches:", read("show", &["--approaches"]))
        }
        (Verdict::Pass | Verdict::Error, _) => return,
        _ if told == Told::SmallerInput && about.hints.is_empty() => return,
        (_, Some(_)) if fails_only_hidden && told != Told::SmallerInput && can_stress(exercise) => {
            ("Search for an input that fails:", stress)
        }
        (Verdict::WrongFormat, _) => ("See the format:", read("show", &[])),
        (Verdict::WrongAnswer | Verdict::TimeLimit, _) if !about.hints.is_empty() => {
            match watch_mode {
                WatchMode::FullScreen => {
                    return global.console.prose("Stuck? Press h for a hint.\n");
                }
                WatchMode::Off | WatchMode::Stream => ("Stuck?", read("hint", &[])),
            }
        }
        (_, Some(case)) if !case.hidden && outcome.cases.len() > 1 => {
            ("Try just this case:", again(&["--case", &case.name]))
        }
        (_, Some(case))
            if case.hidden
                && exercise.course.tests.is_empty()
                && exercise.project().is_none()
                && exercise.course.student_tests.is_none() =>
        {
            ("Try the smallest and largest inputs that the constraints allow:", read("show", &[]))
        }
        _ if watch_mode != WatchMode::Off => return,
        _ => ("Fix it, then:", again(&[])),
    };
    global.console.invite(lead, &command);
}

/// Whether `harness stress` can run on this exercise. It needs a way to generate inputs, and a
/// reference solution to supply the expected answers.
fn can_stress(exercise: &Exercise) -> bool {
    let has_inputs = exercise.generator.is_some()
        || exercise.api().is_some()
        || exercise.interface.params().is_some();
    has_inputs && exercise.has_reference().unwrap_or(false)
}
