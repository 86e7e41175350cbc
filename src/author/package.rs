//! Verifies a Kattis package, by checking that every example submission gets the verdicts that the
//! format requires.

use std::ops::ControlFlow;

use anyhow::{Context, Result, ensure};
use harness_base::parallel;
use harness_languages::ErrorKind;
use harness_sandbox::{Cancel, Limits};

use super::{Finding, FindingStatus, Verification};
use crate::exercise::Exercise;
use crate::exercise::kattis::{Example, Package, VerdictCode, VerdictRule};
use crate::judge::{Judge, Oracle, Purpose, Schedule, Trial};
use crate::outcome::{self, CaseFailure, CaseOutcome, Outcome, Verdict};
use crate::report::{EXPLANATION_WIDTH, explain};
use crate::run::{RunFailure, Runner};
use crate::submission::Submission;

/// The result of checking one example submission, with its slowest case among those that it is
/// required to finish within the time limit.
type Assessed = (Finding, Option<Slowest>);

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Slowest {
    InTime { cpu_ms: u64, submission: String },
    Late { submission: String, case: String },
}

/// A requirement that an outcome does not meet.
struct Breach<'a> {
    requirement: String,
    /// The case that breaks the requirement, if a single case does. It need not be the first that
    /// failed.
    case: Option<&'a CaseOutcome>,
}

impl From<String> for Breach<'_> {
    fn from(requirement: String) -> Self {
        Self { requirement, case: None }
    }
}

/// A submission that is meant to be too slow is run again with the time limit multiplied by the
/// package's margin. The factor is capped at this value, since a larger factor means a longer wait
/// for what is only a warning.
const MAX_MARGIN: f64 = 2.0;

struct PackageVerifier<'a> {
    judge: Judge<'a>,
    package: &'a Package,
    trials: Vec<Trial>,
    jobs: usize,
}

impl Verification<'_> {
    pub(super) fn package(
        &self,
        exercise: &Exercise,
        package: &Package,
        report: &mut dyn FnMut(Finding),
    ) -> Result<()> {
        let examples =
            super::verify::warning_of_guesses(exercise, report, || package.examples(exercise))?;
        if !examples.iter().any(|example| example.is_in("accepted")) {
            report(Finding::new(
                FindingStatus::Fault,
                "accepted",
                "there is none; put one in submissions/accepted/",
            ));
        }
        if examples.is_empty() {
            return Ok(());
        }
        let verifier = PackageVerifier {
            judge: Judge::new(self.engine, exercise, false)?,
            package,
            trials: Oracle::new(self.engine, exercise).trials(&exercise.cases, self.jobs)?,
            jobs: (self.jobs / examples.len()).max(1),
        };
        let (mut slowest, mut has_judged) = (None, false);
        let assess = |example: &Example| {
            verifier.assess(example).with_context(|| format!("cannot judge {}", example.name))
        };
        let flow = parallel::in_order(&examples, self.jobs, assess, |assessed| match assessed {
            Ok((finding, time)) => {
                has_judged |= finding.status != FindingStatus::Skipped;
                slowest = slowest.take().max(time);
                report(finding);
                ControlFlow::Continue(())
            }
            Err(error) => ControlFlow::Break(error),
        });
        if let ControlFlow::Break(error) = flow {
            return Err(error);
        }
        ensure!(has_judged, "no submission of {} can be judged here", exercise.id);
        if let Some(slowest) = slowest {
            report(verifier.headroom(slowest));
        }
        Ok(())
    }
}

impl PackageVerifier<'_> {
    fn assess(&self, example: &Example) -> Result<Assessed> {
        let skipped =
            |why: &str| Ok((Finding::new(FindingStatus::Skipped, &example.name, why), None));
        let program = match &example.program {
            Ok(program) => program,
            Err(why) => return skipped(why),
        };
        if self.judge.engine.toolchain(program.language).is_err() {
            return skipped(&format!("{} is not installed", program.language.name));
        }
        if self.package.is_legacy && example.rules.is_empty() && example.tagged.is_none() {
            return skipped("the format has no such folder");
        }
        let submission = program.clone().into();
        let outcome = self.judged(example, &submission)?;
        // In a legacy package, a .py file may be Python 2 or Python 3.
        if self.package.is_legacy && outcome.error_kind() == Some(&ErrorKind::Obsolete) {
            return skipped("it is in Python 2");
        }
        let slowest = |case: &CaseOutcome| {
            let submission = example.name.clone();
            Some(match case.verdict {
                Verdict::TimeLimit => Slowest::Late { submission, case: case.name.clone() },
                _ => Slowest::InTime { cpu_ms: case.detail.as_ref()?.cpu_ms, submission },
            })
        };
        let timed = outcome.cases.iter().filter(|case| example.must_be_in_time(&case.name));
        let timed = timed.filter_map(slowest);
        Ok((self.finding(example, &submission, &outcome)?, timed.max()))
    }

    /// Judges an example. Each group stops at its first failure if that is enough to check the
    /// rules. Otherwise every case is run.
    fn judged(&self, example: &Example, submission: &Submission) -> Result<Outcome> {
        let judge = |trials| {
            let schedule = Schedule { trials, jobs: self.jobs, cancel: &Cancel::default() };
            self.judge.judge(submission, &schedule, |_| {})
        };
        if example.tagged.is_some() || example.must_pass() {
            return judge(&self.trials);
        }
        if self.package.is_legacy && !example.is_in("wrong_answer") {
            let outcome = judge(&self.trials)?;
            if breach(example, &outcome)?.is_none() {
                return Ok(outcome);
            }
        }
        let mut every = self.trials.clone();
        for Trial { case, .. } in &mut every {
            case.needs.retain(|need| Some(need) != case.group.as_ref());
        }
        judge(&every)
    }

    fn finding(
        &self,
        example: &Example,
        submission: &Submission,
        outcome: &Outcome,
    ) -> Result<Finding> {
        let found = |status, message| Finding::new(status, &example.name, message);
        let verdict = outcome.verdict().id();
        let got = match outcome.score() {
            Some(score) if self.package.is_scoring => format!("{verdict}, {score} points"),
            _ => verdict.to_owned(),
        };
        let doubt = |message: &str| found(FindingStatus::Warning, format!("{got}, but {message}"));
        Ok(match breach(example, outcome)? {
            // Contests judge a legacy package by the first failure alone, and its authors expected
            // that. So if the overall verdict fits the folder, the breach is only a warning.
            Some(breach) if self.package.is_legacy && fits_folder(example, outcome) => {
                Finding { details: details(outcome, &breach), ..doubt(&breach.requirement) }
            }
            Some(breach) => {
                let got = match breach.case {
                    Some(case) if case.verdict == Verdict::Pass => "it passed".to_owned(),
                    Some(case) => case.message(),
                    None => format!("got {verdict} ({})", outcome.message()),
                };
                let message = format!("{}; {got}", breach.requirement);
                Finding {
                    details: details(outcome, &breach),
                    ..found(FindingStatus::Fault, message)
                }
            }
            None if !self.is_slow_enough(example, submission, outcome)? => {
                let margin = self.margin();
                doubt(&format!(
                    "it takes less than {margin} times the limit, so a faster machine may pass it"
                ))
            }
            None => match example.rules.iter().find_map(|rule| unseen_message(rule, outcome)) {
                Some(message) => doubt(&format!("no refusal of the validator says `{message}`")),
                None => found(FindingStatus::Sound, got.clone()),
            },
        })
    }

    /// Whether a submission that must be too slow still times out when the limit is raised by the
    /// package's margin.
    fn is_slow_enough(
        &self,
        example: &Example,
        submission: &Submission,
        outcome: &Outcome,
    ) -> Result<bool> {
        let rules: Vec<_> = example.rules.iter().filter(|rule| rule.must_be_too_slow()).collect();
        if rules.is_empty() || example.tagged.is_some() {
            return Ok(true);
        }
        let is_covered = |case: &CaseOutcome| rules.iter().any(|rule| rule.covers(&case.name));
        // These failures need no second run. The wall-clock limit has already given a sleeping
        // program the margin, and more time does not help one that prints too much.
        let is_settled = |case: &CaseOutcome| {
            case.verdict == Verdict::OutputLimit
                || matches!(case.fault(), Some(CaseFailure::Run(RunFailure::Asleep { .. })))
        };
        if outcome.cases.iter().any(|case| is_covered(case) && is_settled(case)) {
            return Ok(true);
        }
        let cancel = Cancel::default();
        let Ok(build) = self.judge.build(submission, Purpose::Verdict, &cancel) else {
            return Ok(true);
        };
        let usual = self.judge.exercise.limits_for(submission.language());
        let margin = self.margin();
        let longer =
            Limits { cpu: usual.cpu.mul_f64(margin), wall: usual.wall.mul_f64(margin), ..usual };
        let runner = Runner::new(&self.judge.engine.sandbox, &build, longer);
        for (trial, case) in self.trials.iter().zip(&outcome.cases) {
            if matches!(case.verdict, Verdict::TimeLimit | Verdict::Skipped)
                && is_covered(case)
                && self.judge.case(&runner, trial, &cancel).verdict == Verdict::TimeLimit
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn margin(&self) -> f64 {
        self.package.timing.margin.min(MAX_MARGIN)
    }

    fn headroom(&self, slowest: Slowest) -> Finding {
        let (timing, limit) = (self.package.timing, self.judge.exercise.limits.cpu_seconds);
        let source = if timing.is_stated { "as stated" } else { "derived" };
        let (seconds, name) = match slowest {
            Slowest::InTime { cpu_ms, submission } => (cpu_ms as f64 / 1e3, submission),
            Slowest::Late { submission, case } => {
                let message = format!(
                    "{limit} s, {source}, is too short here for {submission} on {case}; if that submission is fast enough, raise the limit"
                );
                return Finding::new(FindingStatus::Warning, "time limit", message);
            }
        };
        let message = format!("{limit} s, {source}; the slowest is {name} with {seconds:.2} s");
        if timing.is_stated && seconds * timing.multiplier > limit {
            let message =
                format!("{message}, and the package asks for {} times that", timing.multiplier);
            return Finding::new(FindingStatus::Warning, "time limit", message);
        }
        Finding::new(FindingStatus::Sound, "time limit", message)
    }
}

/// Whether a verdict counts as one of the format's `codes`. The format has no code for the memory
/// limit or the output limit. Contest systems report the memory limit as a crash. Some report the
/// output limit as a crash too, while others let the program run on to a wrong answer or a timeout.
fn is_among(verdict: Verdict, codes: &[VerdictCode]) -> bool {
    let own: &[VerdictCode] = match verdict {
        Verdict::Pass => &[VerdictCode::AC],
        Verdict::WrongAnswer | Verdict::WrongFormat => &[VerdictCode::WA],
        Verdict::TimeLimit => &[VerdictCode::TLE],
        Verdict::RuntimeError | Verdict::MemoryLimit => &[VerdictCode::RTE],
        Verdict::OutputLimit => &[VerdictCode::RTE, VerdictCode::WA, VerdictCode::TLE],
        Verdict::CompileError => &[VerdictCode::CE],
        Verdict::BrokenRule | Verdict::Skipped | Verdict::Missing | Verdict::Error => &[],
    };
    own.iter().any(|code| codes.contains(code))
}

/// Returns the first requirement that the outcome does not meet.
fn breach<'a>(example: &Example, outcome: &'a Outcome) -> Result<Option<Breach<'a>>> {
    if let Some(codes) = &example.tagged {
        let is_met = is_among(outcome.verdict(), codes);
        return Ok((!is_met).then(|| format!("its @EXPECTED_RESULTS@ is {}", either(codes)).into()));
    }
    let (Some(score), None) = (outcome.score(), &outcome.refusal) else {
        return Ok(Some("it must build and be judged".to_owned().into()));
    };
    if example.is_in("partially_accepted") && !(0.0 < score && score < outcome.max_score) {
        return Ok(Some(format!("it must earn a part of the points, not {score}").into()));
    }
    example.rules.iter().find_map(|rule| rule_breach(rule, outcome).transpose()).transpose()
}

fn rule_breach<'a>(rule: &VerdictRule, outcome: &'a Outcome) -> Result<Option<Breach<'a>>> {
    let is_covered =
        |case: &&CaseOutcome| case.verdict != Verdict::Skipped && rule.covers(&case.name);
    let cases = || outcome.cases.iter().filter(is_covered);
    let scope = rule.cases.as_ref().map(|cases| format!(" in {cases}")).unwrap_or_default();
    if let Some(codes) = &rule.permitted
        && let Some(case) = cases().find(|case| !is_among(case.verdict, codes))
    {
        let requirement = format!("it may not get {} on {}", case.verdict.id(), case.name);
        return Ok(Some(Breach { requirement, case: Some(case) }));
    }
    if let Some(codes) = &rule.required
        && !cases().any(|case| is_among(case.verdict, codes))
    {
        return Ok(Some(format!("it must get {} on some case{scope}", either(codes)).into()));
    }
    let earned = outcome.cases.iter().zip(outcome.case_scores());
    let score =
        outcome::total(earned.filter(|(case, _)| rule.covers(&case.name)).map(|(_, score)| score));
    let missed =
        rule.score()?.filter(|&(least, most)| !(least - 1e-6..=most + 1e-6).contains(&score));
    Ok(missed.map(|(least, most)| {
        format!("it must score from {least} to {most}{scope}, not {score}").into()
    }))
}

/// Whether the submission's overall verdict is the one that its folder is named for. If the folder
/// requires no failure, the submission must get full marks.
fn fits_folder(example: &Example, outcome: &Outcome) -> bool {
    if example.tagged.is_some() || example.is_in("partially_accepted") {
        return false;
    }
    match example.rules.first().and_then(|rule| rule.required.as_ref()) {
        Some(codes) => is_among(outcome.verdict(), codes),
        None => outcome.score() == Some(outcome.max_score),
    }
}

fn details(outcome: &Outcome, breach: &Breach) -> Vec<String> {
    let mut lines = match breach.case {
        Some(case) => explain::case(case, EXPLANATION_WIDTH),
        None => super::verify::explained(outcome, EXPLANATION_WIDTH),
    };
    let verdict = breach.case.map_or(outcome.verdict(), |case| case.verdict);
    if outcome.language.as_deref() == Some("python") && verdict == Verdict::TimeLimit {
        lines
            .push("Contests often run Python with PyPy, which is several times faster.".to_owned());
    }
    lines
}

fn unseen_message<'r>(rule: &'r VerdictRule, outcome: &Outcome) -> Option<&'r str> {
    let mut cases = outcome.cases.iter().filter(|case| rule.covers(&case.name));
    rule.message.as_deref().filter(|message| !cases.any(|case| case.message().contains(message)))
}

fn either(codes: &[VerdictCode]) -> String {
    codes.iter().map(VerdictCode::to_string).collect::<Vec<_>>().join(" or ")
}
