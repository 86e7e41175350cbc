//! The verdicts that a package's example submission must get. They are set by its folder, by
//! `submissions.yaml` or by a tag in its source.

use std::collections::BTreeMap;
use std::fmt;

use VerdictCode::{AC, CE, RTE, TLE, WA};
use anyhow::{Context, Result};
use harness_base::path::SlashPath;
use harness_base::source::Sources;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::config::Words;
use super::programs::DeclaredProgram;

/// The verdict codes of the Kattis package format.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[expect(clippy::upper_case_acronyms, reason = "as packages spell them")]
pub enum VerdictCode {
    AC,
    WA,
    TLE,
    RTE,
    /// A compile error, which only an `@EXPECTED_RESULTS@` tag can expect.
    #[serde(skip)]
    CE,
}

impl fmt::Display for VerdictCode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            AC => "pass",
            WA => "wrong answer",
            TLE => "time limit",
            RTE => "runtime error",
            CE => "compile error",
        })
    }
}

/// An entry of `submissions.yaml`.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct VerdictRule {
    /// A pattern for the cases that the rule applies to. `None` means all cases.
    #[serde(skip)]
    pub cases: Option<String>,
    /// Every case must get one of these verdicts.
    pub permitted: Option<Vec<VerdictCode>>,
    /// At least one case must get one of these verdicts.
    pub required: Option<Vec<VerdictCode>>,
    /// The required score: one number, or the two ends of a range.
    score: Option<Words>,
    /// Text that must appear in the validator's message for at least one case.
    pub message: Option<String>,
    use_for_time_limit: Option<Value>,
    language: Option<String>,
    entrypoint: Option<String>,
    #[serde(rename = "authors", alias = "author")]
    _authors: Option<IgnoredAny>,
    #[serde(rename = "model_solution")]
    _model_solution: Option<IgnoredAny>,
    #[serde(flatten)]
    groups: BTreeMap<String, VerdictRule>,
}

impl VerdictRule {
    pub fn covers(&self, case: &str) -> bool {
        self.cases.as_ref().is_none_or(|pattern| matches(pattern, case))
    }

    pub fn score(&self) -> Result<Option<(f64, f64)>> {
        let range =
            |words: &Words| Some((words.0.first()?.parse().ok()?, words.0.last()?.parse().ok()?));
        let read = |words| range(words).context("`score` must be a number, or a list of two");
        self.score.as_ref().map(read).transpose()
    }

    /// Whether the submission must finish within the time limit on the cases that the rule covers.
    pub fn must_be_in_time(&self) -> bool {
        let implied = self.permitted.as_ref().is_some_and(|codes| !codes.contains(&TLE));
        self.is_used_as("lower", implied)
    }

    /// Whether the submission must exceed the time limit by a clear margin on one of the cases that
    /// the rule covers.
    pub fn must_be_too_slow(&self) -> bool {
        self.is_used_as("upper", self.required.as_deref() == Some(&[TLE]))
    }

    fn is_used_as(&self, bound: &str, implied: bool) -> bool {
        match &self.use_for_time_limit {
            Some(Value::Bool(false)) => false,
            Some(Value::String(own)) => own == bound || implied,
            _ => implied,
        }
    }

    fn of_folder(folder: &str, is_legacy: bool) -> Option<Self> {
        let (permitted, required): (&[VerdictCode], &[VerdictCode]) = match (folder, is_legacy) {
            ("accepted", _) => (&[AC], &[]),
            ("wrong_answer", _) => (&[AC, WA], &[WA]),
            ("time_limit_exceeded", true) => (&[AC, WA, TLE], &[TLE]),
            ("time_limit_exceeded", false) => (&[AC, TLE], &[TLE]),
            ("run_time_error", true) => (&[], &[RTE]),
            ("run_time_error", false) => (&[AC, RTE], &[RTE]),
            ("rejected", _) => (&[], &[WA, TLE, RTE]),
            // Only the score is checked, since a validator may accept every answer and give part of
            // the points.
            ("partially_accepted", _) => (&[], &[]),
            ("brute_force", _) => (&[AC, TLE, RTE], &[TLE, RTE]),
            _ => return None,
        };
        let listed = |codes: &[VerdictCode]| (!codes.is_empty()).then(|| codes.to_vec());
        let sets_no_limit = is_legacy && folder == "wrong_answer";
        Some(Self {
            permitted: listed(permitted),
            required: listed(required),
            use_for_time_limit: sets_no_limit.then_some(Value::Bool(false)),
            ..Self::default()
        })
    }
}

/// The contents of `submissions.yaml`.
#[derive(Default, Deserialize)]
pub struct VerdictRules(BTreeMap<String, Option<VerdictRule>>);

impl VerdictRules {
    /// Returns the rules for a submission, and what is declared about its program. `name` is its
    /// path under `submissions/`.
    pub fn of(&self, name: &str, is_legacy: bool) -> (Vec<VerdictRule>, DeclaredProgram) {
        let (folder, _) = SlashPath::new(name).split_first();
        let mut usual = VerdictRule::of_folder(folder, is_legacy);
        let (mut rules, mut declared) = (Vec::new(), DeclaredProgram::default());
        for (pattern, rule) in self.0.iter().filter(|(pattern, _)| matches(pattern, name)) {
            let mut rule = rule.clone().unwrap_or_default();
            // An entry that names the folder itself overrides the folder's usual rule, key by key.
            if let Some(usual) = usual.take_if(|_| pattern == folder) {
                rule.permitted = rule.permitted.or(usual.permitted);
                rule.required = rule.required.or(usual.required);
            }
            declared.language = rule.language.take().or(declared.language);
            declared.entrypoint = rule.entrypoint.take().or(declared.entrypoint);
            let groups = std::mem::take(&mut rule.groups);
            rules.push(rule);
            rules.extend(
                groups.into_iter().map(|(cases, rule)| VerdictRule { cases: Some(cases), ..rule }),
            );
        }
        (usual.into_iter().chain(rules).collect(), declared)
    }
}

/// Returns the verdicts that DOMjudge's `@EXPECTED_RESULTS@:` comment lists, if the sources have
/// one.
pub fn tagged(sources: &Sources) -> Option<Vec<VerdictCode>> {
    let (_, rest) = sources.all().find_map(|file| file.text.split_once("@EXPECTED_RESULTS@:"))?;
    let line = rest.lines().next()?.to_uppercase().replace('_', "-");
    let codes = line.split([',', ' ', '\t', '*']).filter_map(|word| match word {
        "CORRECT" | "ACCEPTED" => Some(AC),
        "WRONG-ANSWER" | "NO-OUTPUT" => Some(WA),
        "TIMELIMIT" | "TIME-LIMIT-EXCEEDED" => Some(TLE),
        "RUN-ERROR" | "RUN-TIME-ERROR" | "MEMORY-LIMIT" | "OUTPUT-LIMIT" => Some(RTE),
        "COMPILER-ERROR" => Some(CE),
        _ => None,
    });
    Some(codes.collect::<Vec<_>>()).filter(|codes| !codes.is_empty())
}

/// Whether a pattern matches a path, or one of the folders above it.
fn matches(pattern: &str, path: &str) -> bool {
    // The format allows no space in a name, so a space as in `{a, b}` is only there for legibility.
    let (pattern, path) = (pattern.trim_end_matches('/').replace(' ', ""), path.replace(' ', ""));
    let mut paths = SlashPath::new(&path).ancestors().filter(|path| path.part_count() > 0);
    paths.any(|path| fast_glob::glob_match(&pattern, path.as_str()))
}
