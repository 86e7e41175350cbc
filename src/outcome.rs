//! The one typed account of a graded submission, from which every report is made.

use std::collections::{HashMap, HashSet};
use std::fmt;

use harness_languages::{CompileError, ErrorKind, Remark, SourceLine};
use harness_sandbox::Protection;
use serde::{Deserialize, Serialize};

use crate::check::Difference;
use crate::exercise::Marks;
use crate::run::RunFailure;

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
    /// A case that was not run.
    Skipped,
    /// A student who handed in no usable file.
    Missing,
    /// A fault of the harness, the exercise or its checker: never the student's zero.
    Error,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    pub exercise: String,
    /// The submission's name, if there was one.
    pub file: Option<String>,
    /// A language's id; none for a ready executable.
    pub language: Option<String>,
    pub max_score: f64,
    /// Why no case was run.
    pub refusal: Option<WhyNotRun>,
    pub cases: Vec<CaseOutcome>,
    pub notes: Vec<String>,
    /// The advice of the known mistake that gives the same outputs.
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
    /// The share of the points that it earned, where that is not all or nothing. It is above 1
    /// where a package's validator spreads a group's score unevenly.
    pub credit: Option<f64>,
    /// What a test that is worth no points gave itself.
    pub bonus: Option<f64>,
    /// Gradescope's marks on the test. They are the course's words, and so are never concealed.
    pub marks: Marks,
    pub group: Option<String>,
    pub hidden: bool,
    /// None for a skipped case, and for a hidden one once it is concealed.
    pub detail: Option<Detail>,
}

/// All that a case shows beyond its verdict. Its size is bounded.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Detail {
    pub cpu_ms: u64,
    pub wall_ms: u64,
    pub memory_kib: u64,
    /// It passed in a runtime that other cases used too.
    pub is_shared: bool,
    pub fault: Option<CaseFailure>,
    /// Lines that may be the cause. The source is searched only for the first visible failure.
    pub suspects: Vec<Remark>,
    /// Where it was when it met a limit, from the innermost line outwards.
    pub stopped_at: Vec<Remark>,
    /// How a wrong answer is near to the right one.
    pub resemblance: Option<String>,
    /// The file, stream or turn in which the answer differs, where there is more than one.
    pub place: Option<String>,
    /// What a test of Gradescope's leaderboard measured.
    pub leaderboard_value: Option<serde_json::Value>,
    /// The call, or the start of stdin. Only for a case that failed.
    pub input: Option<Given>,
    /// The student's debug prints. Only for a case that failed.
    pub printed: String,
    /// The function seems to print its answer instead of returning it.
    pub printed_answer: bool,
    /// What the checker forgave.
    pub notes: Vec<String>,
    /// Equal for equal answers.
    pub digest: Option<String>,
    /// The answer is empty, or the same symbol throughout, as many unrelated mistakes leave it.
    pub is_uniform: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Given {
    Call(String),
    Stdin(String),
    /// The statement of a course's test that led to a failure elsewhere.
    Test {
        place: SourceLine,
        code: String,
    },
    /// A program's run, as a person would make it.
    Session {
        command: String,
        /// The start of each file and of stdin, by name.
        parts: Vec<(String, String)>,
        /// The exchange, if lines were typed.
        screen: String,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum CaseFailure {
    Run(RunFailure),
    Answer(Box<Difference>),
    /// Each place that breaks it; never none.
    Rule(Vec<Remark>),
    /// Ours, or the checker's.
    Error(String),
}

impl Verdict {
    /// As in JSON and CSV.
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

    /// As in a sentence.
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

/// The fault in one line.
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

    /// One line on why it did not pass; empty if it did.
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
            (None, Verdict::Skipped) => "not run, as a smaller case ran out of time".to_owned(),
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

    /// The case as a student may see it. This is the only place where hidden detail is removed.
    pub fn concealed(&self) -> Self {
        Self { detail: self.detail.clone().filter(|_| !self.hidden), ..self.clone() }
    }
}

impl Outcome {
    /// Grading failed before any case was known.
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

    /// The outcome as a student may see it.
    pub fn concealed(&self) -> Self {
        let cases: Vec<_> = self.cases.iter().map(CaseOutcome::concealed).collect();
        // Advice on a mistake that only hidden cases show would say what those cases are.
        let fails_visibly = cases.iter().any(|case| !case.hidden && case.verdict != Verdict::Pass);
        let looks_like = if fails_visibly { self.looks_like.clone() } else { None };
        Self { cases, looks_like, ..self.clone() }
    }

    /// The case that decides the verdict: one that could not be judged, else the first that failed.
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

    /// The kind of the compile error or the crash that gives the verdict.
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

    pub fn passed(&self) -> usize {
        self.cases.iter().filter(|case| case.verdict == Verdict::Pass).count()
    }

    /// The verdict's reason, in one line.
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

    /// What each case earned. In a group, none earns a greater share than the others.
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

    /// None where we could not grade.
    pub fn score(&self) -> Option<f64> {
        (self.verdict() != Verdict::Error).then(|| total(self.case_scores()))
    }

    /// The notes on the submission, then each distinct one on its cases.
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

/// A sum of points, without the dust that shares such as a third leave.
pub fn total(points: impl IntoIterator<Item = f64>) -> f64 {
    (points.into_iter().fold(0.0, |sum, points| sum + points) * 1e6).round() / 1e6
}
