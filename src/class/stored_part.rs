//! How one part of a student's record is written in JSON.
//!
//! These types repeat the ones in `outcome`, so that those can change without changing the files
//! that instructors keep. A new field here must be optional. Any other change, here or in a type
//! that is stored as it is, such as `CaseFailure`, needs a new format and a step in `migrate`.

use harness_base::source::SourceFile;
use harness_languages::Remark;
use harness_sandbox::Protection;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::exercise::GradescopeMarks;
use crate::outcome::{CaseFailure, CaseOutcome, Detail, Given, Outcome, Verdict, WhyNotRun};
use crate::run::StoppedCell;
use crate::score::GradedPart;

pub fn serialize<S: Serializer>(part: &GradedPart, to: S) -> Result<S::Ok, S::Error> {
    StoredPart::from(part.clone()).serialize(to)
}

pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<GradedPart, D::Error> {
    StoredPart::deserialize(from).map(GradedPart::from)
}

#[derive(Serialize, Deserialize)]
struct StoredPart {
    attention: Vec<String>,
    is_undecided: bool,
    is_starter: bool,
    outcome: StoredOutcome,
    sources: Vec<SourceFile>,
}

#[derive(Serialize, Deserialize)]
struct StoredOutcome {
    exercise: String,
    file: Option<String>,
    language: Option<String>,
    max_score: f64,
    refusal: Option<WhyNotRun>,
    cases: Vec<StoredCase>,
    notes: Vec<String>,
    looks_like: Option<String>,
    protection: Protection,
}

#[derive(Serialize, Deserialize)]
struct StoredCase {
    name: String,
    verdict: Verdict,
    points: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    credit: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bonus: Option<f64>,
    #[serde(default, skip_serializing_if = "GradescopeMarks::is_empty")]
    marks: GradescopeMarks,
    group: Option<String>,
    hidden: bool,
    detail: Option<StoredDetail>,
}

#[derive(Serialize, Deserialize)]
struct StoredDetail {
    cpu_ms: u64,
    wall_ms: u64,
    memory_kib: u64,
    is_shared: bool,
    fault: Option<CaseFailure>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    suspects: Vec<Remark>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    stopped_at: Vec<Remark>,
    #[serde(skip_serializing_if = "Option::is_none")]
    resemblance: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    leaderboard_value: Option<serde_json::Value>,
    input: Option<Given>,
    printed: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_from_command: bool,
    printed_answer: bool,
    notes: Vec<String>,
    digest: Option<String>,
    is_uniform: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    stopped_cells: Vec<StoppedCell>,
}

impl From<GradedPart> for StoredPart {
    fn from(graded: GradedPart) -> Self {
        Self {
            attention: graded.attention,
            is_undecided: graded.is_undecided,
            is_starter: graded.is_starter,
            outcome: graded.outcome.into(),
            sources: graded.sources,
        }
    }
}

impl From<StoredPart> for GradedPart {
    fn from(stored: StoredPart) -> Self {
        Self {
            attention: stored.attention,
            is_undecided: stored.is_undecided,
            is_starter: stored.is_starter,
            outcome: stored.outcome.into(),
            sources: stored.sources,
        }
    }
}

impl From<Outcome> for StoredOutcome {
    fn from(outcome: Outcome) -> Self {
        Self {
            exercise: outcome.exercise,
            file: outcome.file,
            language: outcome.language,
            max_score: outcome.max_score,
            refusal: outcome.refusal,
            cases: outcome.cases.into_iter().map(Into::into).collect(),
            notes: outcome.notes,
            looks_like: outcome.looks_like,
            protection: outcome.protection,
        }
    }
}

impl From<StoredOutcome> for Outcome {
    fn from(stored: StoredOutcome) -> Self {
        Self {
            exercise: stored.exercise,
            file: stored.file,
            language: stored.language,
            max_score: stored.max_score,
            refusal: stored.refusal,
            cases: stored.cases.into_iter().map(Into::into).collect(),
            notes: stored.notes,
            looks_like: stored.looks_like,
            protection: stored.protection,
        }
    }
}

impl From<CaseOutcome> for StoredCase {
    fn from(case: CaseOutcome) -> Self {
        Self {
            name: case.name,
            verdict: case.verdict,
            points: case.points,
            credit: case.credit,
            bonus: case.bonus,
            marks: case.marks,
            group: case.group,
            hidden: case.hidden,
            detail: case.detail.map(Into::into),
        }
    }
}

impl From<StoredCase> for CaseOutcome {
    fn from(stored: StoredCase) -> Self {
        Self {
            name: stored.name,
            verdict: stored.verdict,
            points: stored.points,
            credit: stored.credit,
            bonus: stored.bonus,
            marks: stored.marks,
            group: stored.group,
            hidden: stored.hidden,
            detail: stored.detail.map(Into::into),
        }
    }
}

impl From<Detail> for StoredDetail {
    fn from(detail: Detail) -> Self {
        Self {
            cpu_ms: detail.cpu_ms,
            wall_ms: detail.wall_ms,
            memory_kib: detail.memory_kib,
            is_shared: detail.is_shared,
            fault: detail.fault,
            suspects: detail.suspects,
            stopped_at: detail.stopped_at,
            resemblance: detail.resemblance,
            place: detail.place,
            leaderboard_value: detail.leaderboard_value,
            input: detail.input,
            printed: detail.printed,
            is_from_command: detail.is_from_command,
            printed_answer: detail.printed_answer,
            notes: detail.notes,
            digest: detail.digest,
            is_uniform: detail.is_uniform,
            stopped_cells: detail.stopped_cells,
        }
    }
}

impl From<StoredDetail> for Detail {
    fn from(stored: StoredDetail) -> Self {
        Self {
            cpu_ms: stored.cpu_ms,
            wall_ms: stored.wall_ms,
            memory_kib: stored.memory_kib,
            is_shared: stored.is_shared,
            fault: stored.fault,
            suspects: stored.suspects,
            stopped_at: stored.stopped_at,
            resemblance: stored.resemblance,
            place: stored.place,
            leaderboard_value: stored.leaderboard_value,
            input: stored.input,
            printed: stored.printed,
            is_from_command: stored.is_from_command,
            printed_answer: stored.printed_answer,
            notes: stored.notes,
            digest: stored.digest,
            is_uniform: stored.is_uniform,
            stopped_cells: stored.stopped_cells,
        }
    }
}
