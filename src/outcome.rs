//! The result of grading one submission. Every report is made from it.

use std::collections::{HashMap, HashSet};
use std::fmt;

use harness_languages::{CompileError, ErrorKind, Remark, SourceLine};
use harness_sandbox::Protection;
use serde::{Deserialize, Serialize};

use crate::check::Difference;
use crate::exercise::GradescopeMarks;
use crate::run::{RunFailure, StoppedCell};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Pass,
    WrongAnswer,
    WrongFormat,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
    BrokenRule,
    /// The case was not run.
    Skipped,
    /// The student handed in no usable file.
    Missing,
    /// The harness, the exercise or its checker failed. This never gives the student a zero.
    Error,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    pub exercise: String,
    /// The name of the submission's main file, if there was a submission.
    pub file: Option<String>,
    /// The id of the language, or `None` for a ready-made executable.
    pub language: Option<String>,
    pub max_score: f64,
    /// The reason why no case was run, if none was.
    pub refusal: Option<WhyNotRun>,
    pub cases: Vec<CaseOutcome>,
    pub notes: Vec<String>,
    /// The advice for one of the exercise's known mistakes, if the submission gives the same
    /// outputs as that mistake does.
    pub looks_like: Option<String>,
    pub protection: Protection,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum WhyNotRun {
    Compile(CompileError),
    Missing(String),
    Error(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct CaseOutcome {
    pub name: String,
    pub verdict: Verdict,
    pub points: f64,
    /// The share of the points that the case earned, if that is not simply all or nothing. It can
    /// be above 1 if a package's validator spreads a group's score unevenly.
    pub credit: Option<f64>,
    /// The points that a test awarded itself, if the test has no points of its own.
    pub bonus: Option<f64>,
    /// The test's Gradescope annotations, such as its weight and visibility. They come from the
    /// course and not from the run, so they are kept even when the case is concealed.
    pub marks: GradescopeMarks,
    pub group: Option<String>,
    pub hidden: bool,
    /// This is `None` for a skipped case, and for a hidden case once it is concealed.
    pub detail: Option<Detail>,
}

/// Everything that is known about a case's run apart from its verdict. Its size is bounded.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Detail {
    pub cpu_ms: u64,
    pub wall_ms: u64,
    pub memory_kib: u64,
    /// Whether the case passed in a runtime that other cases used too.
    pub is_shared: bool,
    pub fault: Option<CaseFailure>,
    /// Lines of the source that may have caused the failure. They are searched for only on the
    /// first visible failure.
    pub suspects: Vec<Remark>,
    /// The lines that were running when the program hit a limit, from the innermost call outwards.
    pub stopped_at: Vec<Remark>,
    pub stopped_cells: Vec<StoppedCell>,
    /// A sentence on how a wrong answer resembles the right one.
    pub resemblance: Option<String>,
    /// The file, stream or turn whose answer differs, if the case checks more than one.
    pub place: Option<String>,
    /// The value that the test reported for Gradescope's leaderboard.
    pub leaderboard_value: Option<serde_json::Value>,
    /// The input to show, such as the call or the start of stdin. Only a failed case has it.
    pub input: Option<Given>,
    /// The student's debug prints. Only a failed case has them.
    pub printed: String,
    /// Whether `printed` comes from a command of the course's, such as `make test`.
    pub is_from_command: bool,
    /// Whether the function seems to print its answer instead of returning it.
    pub printed_answer: bool,
    /// Notes on the flaws that the checker forgave.
    pub notes: Vec<String>,
    /// A digest of the answer, by which equal answers are recognised.
    pub digest: Option<String>,
    /// Whether the answer is empty, or repeats a single symbol. Many unrelated mistakes give such
    /// an answer.
    pub is_uniform: bool,
}

/// The input of a failed case, in the form in which it is shown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Given {
    Call(String),
    Stdin(String),
    /// The statement in a course's test that led to a failure in other code.
    Test {
        place: SourceLine,
        code: String,
    },
    /// A run of a program, shown as a person would repeat it.
    Session {
        command: String,
        /// The name and the first lines of each input file, and of stdin.
        parts: Vec<(String, String)>,
        /// What the terminal showed, if lines were typed.
        screen: String,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum CaseFailure {
    Run(RunFailure),
    Answer(Box<Difference>),
    /// A rule is broken at each of these places. There is at least one.
    Rule(Vec<Remark>),
    /// The harness or the checker failed.
    Error(String),
}

impl Verdict {
    /// Returns the verdict's name in JSON and CSV.
    pub fn id(self) -> &'static str {
        match self {
            Verdict::Pass => "pass",
            Verdict::WrongAnswer => "wrong-answer",
            Verdict::WrongFormat => "wrong-format",
            Verdict::TimeLimit => "time-limit",
            Verdict::MemoryLimit => "memory-limit",
            Verdict::OutputLimit => "output-limit",
            Verdict::RuntimeError => "runtime-error",
            Verdict::CompileError => "compile-error",
            Verdict::BrokenRule => "broken-rule",
            Verdict::Skipped => "skipped",
            Verdict::Missing => "missing",
            Verdict::Error => "error",
        }
    }

    /// Returns the verdict's name for use in a sentence.
    pub fn words(self) -> String {
        self.id().replace('-', " ")
    }
}

impl CaseFailure {
    pub fn verdict(&self) -> Verdict {
        match self {
            CaseFailure::Run(
                RunFailure::Cpu { .. }
                | RunFailure::Asleep { .. }
                | RunFailure::TimedOut { .. }
                | RunFailure::Deadlock { .. },
            ) => Verdict::TimeLimit,
            CaseFailure::Run(RunFailure::Memory { .. }) => Verdict::MemoryLimit,
            CaseFailure::Run(RunFailure::Output { .. } | RunFailure::Disk { .. }) => {
                Verdict::OutputLimit
            }
            CaseFailure::Run(RunFailure::Assertion(_)) => Verdict::WrongAnswer,
            CaseFailure::Run(RunFailure::Crash(_)) => Verdict::RuntimeError,
            CaseFailure::Run(RunFailure::NoEntry { .. }) => Verdict::CompileError,
            CaseFailure::Answer(difference) if difference.is_format() => Verdict::WrongFormat,
            CaseFailure::Answer(difference) if matches!(**difference, Difference::Raised(_)) => {
                Verdict::RuntimeError
            }
            CaseFailure::Answer(_) => Verdict::WrongAnswer,
            CaseFailure::Rule(_) => Verdict::BrokenRule,
            CaseFailure::Error(_) => Verdict::Error,
        }
    }
}

/// Describes the failure in one line.
impl fmt::Display for CaseFailure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            CaseFailure::Run(failure) => failure.fmt(f),
            CaseFailure::Answer(difference) => difference.fmt(f),
            CaseFailure::Rule(remarks) => remarks.first().map_or(Ok(()), |first| first.fmt(f)),
            CaseFailure::Error(message) => f.write_str(message.lines().next().unwrap_or_default()),
        }
    }
}

impl CaseOutcome {
    pub fn fault(&self) -> Option<&CaseFailure> {
        self.detail.as_ref()?.fault.as_ref()
    }

    /// Returns one line that says why the case did not pass, or an empty string if it passed.
    pub fn message(&self) -> String {
        let printed_answer = self.detail.as_ref().is_some_and(|detail| detail.printed_answer);
        match (self.fault(), self.verdict) {
            (Some(fault), _) if printed_answer => {
                format!("{fault}; return the answer instead of printing it")
            }
            (Some(fault), _) => match self.detail.as_ref().and_then(|detail| detail.place.as_ref())
            {
                Some(place) => format!("{place}: {fault}"),
                None => fault.to_string(),
            },
            (None, Verdict::Pass) => String::new(),
            (None, Verdict::Skipped) if self.hidden => {
                "not run, as an earlier case failed".to_owned()
            }
            (None, Verdict::Skipped) => "not run, as an earlier case ran out of time".to_owned(),
            (None, Verdict::Error) => {
                "this hidden case could not be judged, through no fault of the submission"
                    .to_owned()
            }
            (None, _) => match &self.marks.error_message {
                Some(message) => message.clone(),
                None => "this case is hidden".to_owned(),
            },
        }
    }

    /// Returns the case as a student may see it. This is the only place where hidden detail is
    /// removed.
    pub fn concealed(&self) -> Self {
        let mut concealed = self.clone();
        if self.hidden {
            concealed.detail = None;
        }
        concealed
    }
}

impl Outcome {
    /// Makes the outcome for a submission whose grading failed before any case was known.
    pub fn ungraded(exercise: &str, reason: String) -> Self {
        Self {
            exercise: exercise.to_owned(),
            file: None,
            language: None,
            max_score: 0.0,
            refusal: Some(WhyNotRun::Error(reason)),
            cases: Vec::new(),
            notes: Vec::new(),
            looks_like: None,
            protection: Protection::default(),
        }
    }

    /// Returns the outcome as a student may see it.
    pub fn concealed(&self) -> Self {
        let cases: Vec<_> = self.cases.iter().map(CaseOutcome::concealed).collect();
        // If only hidden cases fail, the advice is dropped, since it would reveal what they test.
        let fails_visibly = cases.iter().any(|case| !case.hidden && case.verdict != Verdict::Pass);
        let looks_like = if fails_visibly { self.looks_like.clone() } else { None };
        Self { cases, looks_like, ..self.clone() }
    }

    /// Returns the case that decides the verdict. It is the first case with the verdict `Error` if
    /// there is one, and otherwise the first case that did not pass.
    pub fn first_failure(&self) -> Option<&CaseOutcome> {
        let error = self.cases.iter().find(|case| case.verdict == Verdict::Error);
        error.or_else(|| self.cases.iter().find(|case| case.verdict != Verdict::Pass))
    }

    pub fn verdict(&self) -> Verdict {
        match &self.refusal {
            Some(WhyNotRun::Compile(_)) => Verdict::CompileError,
            Some(WhyNotRun::Missing(_)) => Verdict::Missing,
            Some(WhyNotRun::Error(_)) => Verdict::Error,
            None => self.first_failure().map_or(Verdict::Pass, |case| case.verdict),
        }
    }

    /// Returns the kind of the compile error or the crash that decides the verdict.
    pub fn error_kind(&self) -> Option<&ErrorKind> {
        if let Some(WhyNotRun::Compile(error)) = &self.refusal {
            return Some(&error.kind);
        }
        match self.first_failure()?.fault()? {
            CaseFailure::Run(RunFailure::Crash(crashed)) => Some(&crashed.kind),
            CaseFailure::Run(RunFailure::NoEntry(error)) => Some(&error.kind),
            _ => None,
        }
    }

    /// Counts the skipped cases that come after the first case to exceed its time limit.
    pub fn skipped_after_time_limit(&self) -> usize {
        let later = self.cases.iter().skip_while(|case| case.verdict != Verdict::TimeLimit);
        later.filter(|case| case.verdict == Verdict::Skipped).count()
    }

    pub fn passed(&self) -> usize {
        self.cases.iter().filter(|case| case.verdict == Verdict::Pass).count()
    }

    /// Returns the reason for the verdict, in one line.
    pub fn message(&self) -> String {
        match (&self.refusal, self.first_failure()) {
            (Some(WhyNotRun::Compile(error)), _) => error.summary(),
            (Some(WhyNotRun::Missing(reason) | WhyNotRun::Error(reason)), _) => {
                reason.lines().next().unwrap_or_default().to_owned()
            }
            (None, Some(case)) => format!("{}: {}", case.name, case.message()),
            (None, None) => format!("{0} of {0} passed", self.cases.len()),
        }
    }

    /// Returns the points that each case earned. The cases of a group all earn the lowest share
    /// that any of them got.
    pub fn case_scores(&self) -> Vec<f64> {
        let own =
            |case: &CaseOutcome| case.credit.unwrap_or(f64::from(case.verdict == Verdict::Pass));
        let mut least = HashMap::new();
        for case in &self.cases {
            let share = least.entry(&case.group).or_insert(f64::INFINITY);
            *share = share.min(own(case));
        }
        let share =
            |case: &CaseOutcome| if case.group.is_some() { least[&case.group] } else { own(case) };
        self.cases.iter().map(|case| case.bonus.unwrap_or(case.points * share(case))).collect()
    }

    /// Returns the total score, or `None` if the submission could not be graded.
    pub fn score(&self) -> Option<f64> {
        (self.verdict() != Verdict::Error).then(|| total(self.case_scores()))
    }

    /// Returns the notes on the submission and then those on its cases, without duplicates.
    pub fn all_notes(&self) -> Vec<&str> {
        let mut seen = HashSet::new();
        let of_cases =
            self.cases.iter().flat_map(|case| &case.detail).flat_map(|detail| &detail.notes);
        self.notes
            .iter()
            .chain(of_cases)
            .map(String::as_str)
            .filter(|note| seen.insert(*note))
            .collect()
    }
}

/// Adds up points, and rounds to six decimals so that shares such as thirds give a whole number.
pub fn total(points: impl IntoIterator<Item = f64>) -> f64 {
    (points.into_iter().fold(0.0, |sum, points| sum + points) * 1e6).round() / 1e6
}
