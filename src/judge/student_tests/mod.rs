//! Judges the tests that a student hands in, by running them on the course's code.
//!
//! A catch must follow from how the code behaves, and not from how it looks or from chance:
//!
//! - The code cannot be read by ordinary means. Compiled code has no source in the working folder,
//!   and Python's adapter refuses to open it.
//! - Each run gets a copy in a new disguise (`disguise.rs`), under the same names.
//! - The runs are repeated in a shuffled order (`rounds.rs`). The tests must pass on every copy of
//!   the reference, and a mistake is caught only if they fail on every copy of it.
//!
//! The tests could put the code into any text that they produce, so the feedback quotes none of it
//! (`feedback.rs`).

mod disguise;
mod feedback;
mod rig;
mod rounds;

use anyhow::{Result, ensure};
use harness_base::source::{SourceFile, Sources};
use harness_languages::{Framework, Program};

use self::rig::TestRig;
use self::rounds::Results;
use super::{Judge, Schedule, case};
use crate::exercise::{StudentTests, TestGoal, is_named};
use crate::outcome::{self, CaseFailure, CaseOutcome, Detail, Outcome, WhyNotRun};
use crate::run::NOT_THE_SUBMISSION;
use crate::submission::{Submission, SubmittedCode};

const NOT_YET: &str = "this counts only once your tests pass on the right code";

impl Judge<'_> {
    /// Judges the student's code, and then their tests. Neither costs the other any points.
    pub(super) fn judge_code_and_tests(
        &self,
        tests: &StudentTests,
        submission: &Submission,
        schedule: &Schedule,
        each: &mut dyn FnMut(&CaseOutcome),
    ) -> Result<Outcome> {
        let Some(Program { language, sources }) = submission.program() else {
            return self.judge_code(submission, schedule, each);
        };
        let course = &self.exercise.course;
        let code = Program { language, sources: course.without_student_tests(sources) };
        let only_code = Submission { code: SubmittedCode::Source(code), ..submission.clone() };
        let first_goal = schedule.trials.partition_point(|it| it.case.test_goal().is_none());
        let (for_code, for_tests) = schedule.trials.split_at(first_goal);
        if for_tests.is_empty() {
            return self.judge_code(&only_code, schedule, each);
        }

        let mut outcome = self.unjudged(Some(submission), &[], None);
        if for_code.is_empty() {
            match self.note_on_name(submission) {
                Ok(note) => outcome.notes.extend(note),
                Err(error) => {
                    let refusal = Some(WhyNotRun::Compile(error));
                    return Ok(self.unjudged(Some(submission), for_tests, refusal));
                }
            }
        } else {
            let schedule = Schedule { trials: for_code, ..*schedule };
            outcome = self.judge_code(&only_code, &schedule, &mut *each)?;
        }
        if let Some(WhyNotRun::Compile(error)) = outcome.refusal.take() {
            outcome.cases = case::unbuilt([(for_code, error)].into_iter()).collect();
            outcome.cases.iter().for_each(&mut *each);
        }

        let file = sources.all().find(|file| course.is_student_tests(&file.name));
        let schedule_of_tests = Schedule { trials: for_tests, ..*schedule };
        let own_code = self.own_code(tests, sources);
        let cases = self.judge_tests(tests, file, own_code.as_ref(), &schedule_of_tests)?;
        cases.iter().for_each(each);
        outcome.cases.extend(cases);
        outcome.max_score = outcome::total(schedule.trials.iter().map(|it| it.case.points));
        if tests.on_own_code {
            outcome.notes.push(feedback::AT_HOME.to_owned());
        }
        Ok(outcome)
    }

    /// Judges a file of tests on each of the schedule's cases, which must all have a `TestGoal`.
    pub fn judge_tests(
        &self,
        tests: &StudentTests,
        file: Option<&SourceFile>,
        own_code: Option<&Program>,
        schedule: &Schedule,
    ) -> Result<Vec<CaseOutcome>> {
        let id = &self.exercise.id;
        ensure!(
            tests.on_own_code || !(tests.references.is_empty() || tests.mistakes.is_empty()),
            "[student_tests] needs a solution in reference/{id}/ and a known mistake in its wrong/, both in {}; students need a copy from `harness pack`\n{NOT_THE_SUBMISSION}",
            tests.language.name
        );
        let goals = || schedule.trials.iter().filter_map(|trial| trial.case.test_goal());
        let mut wanted = Vec::new();
        for goal in goals() {
            if let TestGoal::Catch(index) = goal {
                wanted.push(*index);
            }
        }
        let results = match with_framework(tests, file) {
            Err(why) => Results::refused(feedback::said(why)),
            Ok((file, framework)) => {
                let rig = TestRig::new(self, tests, &file.text, framework, schedule.cancel);
                if tests.on_own_code {
                    Results {
                        on_right_code: rig.fault_on_own_code(own_code)?,
                        ..Results::default()
                    }
                } else {
                    rounds::run(&rig, &wanted, schedule.jobs)?
                }
            }
        };
        let outcome = |(trial, goal)| {
            let detail = Detail { fault: fault_of(goal, &results), ..Detail::default() };
            case::outcome(trial, Some(detail))
        };
        Ok(schedule.trials.iter().zip(goals()).map(outcome).collect())
    }

    /// Returns the student's own version of the code under test, if they have one.
    fn own_code(&self, tests: &StudentTests, sources: &Sources) -> Option<Program> {
        let course = &self.exercise.course;
        let own = sources.all().filter(|file| !course.is_student_tests(&file.name));
        let mut files: Vec<_> = own.cloned().collect();
        let main = match files.iter().position(|file| is_named(&file.name, &tests.code_paths[0])) {
            Some(index) => files.remove(index),
            None if tests.is_alone || files.is_empty() => return None,
            None => files.remove(0),
        };
        let name = if course.hand_in.is_empty() { &tests.code_paths[0] } else { &main.name };
        let main = SourceFile { name: name.clone(), text: main.text };
        Some(Program::of(tests.language, main, files))
    }
}

/// Returns the student's file with the framework that runs it, or says why it cannot be run.
fn with_framework<'a>(
    tests: &StudentTests,
    file: Option<&'a SourceFile>,
) -> Result<(&'a SourceFile, Framework), String> {
    let path = &tests.path;
    let Some(file) = file else {
        return Err(format!("{path} was not found; put your tests in a file of that name"));
    };
    match tests.framework.or_else(|| Framework::used_by(&file.text, tests.language.id)) {
        Some(framework) if !file.text.trim().is_empty() => Ok((file, framework)),
        _ => Err(format!("{path} has no test yet; write one with {}", tests.framework_names())),
    }
}

fn fault_of(goal: &TestGoal, results: &Results) -> Option<CaseFailure> {
    match goal {
        TestGoal::PassOnReference | TestGoal::PassOnOwnCode => results.on_right_code.clone(),
        TestGoal::Catch(_) if results.on_right_code.is_some() => Some(feedback::said(NOT_YET)),
        TestGoal::Catch(index) => results.missed.get(index).map(|why| feedback::said(*why)),
    }
}
