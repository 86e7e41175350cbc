//! What `verify` and `pack` do for `[student_tests]`.

use anyhow::{Result, ensure};
use harness_base::source::SourceFile;
use harness_base::text;
use harness_sandbox::Cancel;
use toml::{Table, Value};

use super::verify::{Finding, FindingStatus, Verification};
use super::written_case::Files;
use crate::exercise::{Exercise, StudentTests, TestGoal, Trial};
use crate::judge::{Judge, Schedule};
use crate::outcome::{CaseOutcome, Verdict};
use crate::report::explain;

impl Verification<'_> {
    /// Checks that the course's own tests earn every point, and that the starter earns none.
    pub(super) fn student_tests(
        &self,
        exercise: &Exercise,
        tests: &StudentTests,
        report: &mut dyn FnMut(Finding),
    ) -> Result<()> {
        let mut found = |status, message: String, details| {
            report(Finding { details, ..Finding::new(status, &tests.path, message) });
        };
        let Some(model) = &tests.model else {
            let message = format!(
                "write your own in reference/{}/, to show that every mistake can be caught",
                exercise.id
            );
            found(FindingStatus::Fault, message, Vec::new());
            return Ok(());
        };
        self.engine.toolchain(tests.language)?;
        let cases = match self.cases_for(exercise, tests, model) {
            Ok(cases) => cases,
            Err(error) => {
                found(FindingStatus::Fault, format!("{error:#}"), Vec::new());
                return Ok(());
            }
        };
        let Some((passing, catches)) = cases.split_first() else { return Ok(()) };
        if passing.verdict != Verdict::Pass {
            let message = format!("must pass on the reference, but {}", passing.message());
            found(FindingStatus::Fault, message, explain::case(passing, self.details_width));
            return Ok(());
        }
        for (case, mistake) in catches.iter().zip(&tests.mistakes) {
            let name = &mistake.name;
            if case.verdict == Verdict::Pass {
                found(FindingStatus::Sound, format!("catches {name}"), Vec::new());
            } else {
                let message = format!("must catch {name}; add a test, or list it in `leave_out`");
                found(FindingStatus::Fault, message, Vec::new());
            }
        }
        let starters = exercise.starters(tests.language)?;
        for starter in starters.all().filter(|file| file.name == tests.path) {
            let cases = self.cases_for(exercise, tests, starter)?;
            let caught = cases[1..].iter().filter(|case| case.verdict == Verdict::Pass).count();
            if caught > 0 {
                let message =
                    format!("its starter already catches {}", text::count(caught, "mistake"));
                found(FindingStatus::Warning, message, Vec::new());
            }
        }
        Ok(())
    }

    fn cases_for(
        &self,
        exercise: &Exercise,
        tests: &StudentTests,
        file: &SourceFile,
    ) -> Result<Vec<CaseOutcome>> {
        let cases = exercise.cases.iter().filter(|case| case.test_goal().is_some());
        let trials: Vec<_> = cases.filter_map(|case| exercise.known_trial(case)).collect();
        let schedule = Schedule { trials: &trials, jobs: self.jobs, cancel: &Cancel::default() };
        let judge = Judge::new(self.engine, exercise, false)?.without_controls();
        judge.judge_tests(tests, Some(file), None, &schedule)
    }
}

/// Completes a copy of the exercise. If the copy's `trials` have mistakes to catch, it gets the
/// reference's folder. Otherwise it is for students, and runs their tests on their own code.
pub(super) fn pack(
    exercise: &Exercise,
    trials: &[Trial],
    spec: &mut Table,
    files: &mut Files,
) -> Result<()> {
    let Some(tests) = &exercise.course.student_tests else { return Ok(()) };
    let id = &exercise.id;
    ensure!(
        tests.on_own_code || !(tests.references.is_empty() || tests.mistakes.is_empty()),
        "[student_tests] needs a solution in reference/{id}/ and a known mistake in its wrong/; add them"
    );
    let catches = |trial: &Trial| matches!(trial.case.test_goal(), Some(TestGoal::Catch(_)));
    if trials.iter().any(catches)
        && let Some(folder) = exercise.reference_folder()
    {
        let all = folder.neighbours("");
        let is_needed = |name: &&String| tests.language.takes(name) || **name == tests.path;
        for name in all.names().iter().filter(is_needed) {
            files.insert(format!("reference/{name}"), folder.read(name)?.into());
        }
        return Ok(());
    }
    if let Some(Value::Table(table)) = spec.get_mut("student_tests") {
        table.retain(|key, _| ["file", "framework"].contains(&key));
        table.insert("on_own_code".to_owned(), true.into());
    }
    if tests.is_alone {
        spec.insert("hand_in".to_owned(), tests.code_paths.clone().into());
    }
    Ok(())
}
