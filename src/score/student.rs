//! One student of a class: the outcomes, and what else decides their score.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Score;
use super::part::{self, PartOutcome};
use crate::outcome::{Outcome, Verdict};
use crate::source::SourceFile;

pub const STARTER: &str = "the starter file is untouched, so it scores 0";

pub struct Graded {
    pub student: String,
    pub id: String,
    /// The id of the assignment; none for an exercise that is set alone.
    pub assignment: Option<String>,
    /// Never empty, and in the order of `score.parts`.
    pub parts: Vec<GradedPart>,
    pub score: Score,
    /// By the late policy, or else by the course system's own mark.
    pub late: bool,
    /// On the course's clock, where there is a late policy and the time is known.
    pub handed_in: Option<String>,
    /// What the instructor wrote for the student. An override may have an empty one.
    pub reason: Option<String>,
    /// The guesses that were made about the submission as a whole.
    pub guesses: Vec<String>,
    /// What has changed since the student's line in the overrides was written.
    pub outdated: Option<String>,
    /// What the instructor must answer before there is a score.
    pub questions: Vec<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct GradedPart {
    /// The guesses that were made on the way to its submission.
    pub attention: Vec<String>,
    /// Something was handed in, but only a person can say what to grade.
    pub is_undecided: bool,
    pub is_starter: bool,
    /// With its hidden detail, and in the exercise's own points.
    pub outcome: Outcome,
    pub sources: Vec<SourceFile>,
}

/// A name, with the id if that says more.
pub fn who(name: &str, id: &str) -> String {
    if name == id { name.to_owned() } else { format!("{name} ({id})") }
}

impl GradedPart {
    /// A part with no result, for this reason in its outcome.
    pub fn unjudged(outcome: Outcome) -> Self {
        Self {
            attention: Vec::new(),
            is_undecided: false,
            is_starter: false,
            outcome,
            sources: Vec::new(),
        }
    }

    /// Its score out of `points`; none where no grade was decided.
    pub fn earned(&self, points: f64) -> Option<f64> {
        let score = PartOutcome { outcome: &self.outcome, points }
            .score()
            .filter(|_| !self.is_undecided)?;
        Some(if self.is_starter { 0.0 } else { score })
    }

    fn concerns(&self) -> impl Iterator<Item = String> {
        let message = || self.outcome.message();
        let first = match self.outcome.verdict() {
            Verdict::Error => Some(format!("could not be graded: {}", message())),
            Verdict::Missing if self.is_undecided => Some(format!("no score yet: {}", message())),
            Verdict::Missing => Some(format!("scores 0: {}", message())),
            _ => self.is_starter.then(|| STARTER.to_owned()),
        };
        first.into_iter().chain(self.attention.iter().cloned())
    }
}

impl Graded {
    /// The outcome that gives the student's verdict.
    pub fn deciding(&self) -> &Outcome {
        part::deciding(self.parts.iter().map(|part| &part.outcome))
            .unwrap_or(&self.parts[0].outcome)
    }

    pub fn verdict(&self) -> Verdict {
        self.deciding().verdict()
    }

    /// Words about one part, with its id if there are parts to tell apart.
    pub fn about(&self, outcome: &Outcome, words: &str) -> String {
        match self.assignment {
            Some(_) => format!("{}: {words}", outcome.exercise),
            None => words.to_owned(),
        }
    }

    /// All that a person should look at. A score of their own says that one has.
    pub fn concerns(&self) -> Vec<String> {
        let mut concerns: Vec<_> =
            self.questions.iter().map(|question| format!("no score yet: {question}")).collect();
        concerns.extend(self.outdated.clone());
        if self.score.replacement.is_none() {
            let of_part = |part: &GradedPart| part.concerns().collect::<Vec<_>>();
            let first = of_part(&self.parts[0]);
            if self.parts.iter().all(|part| of_part(part) == first) {
                concerns.extend(first);
            } else {
                for part in &self.parts {
                    concerns
                        .extend(part.concerns().map(|concern| self.about(&part.outcome, &concern)));
                }
            }
            let unmarked = self.score.unmarked();
            concerns.extend(
                (!unmarked.is_empty())
                    .then(|| format!("no score yet: not marked for {}", unmarked.join(", "))),
            );
            concerns.extend_from_slice(&self.guesses);
        }
        concerns
    }

    /// Every source file, in a folder for its part if there are several.
    pub fn sources(&self) -> impl Iterator<Item = (String, &SourceFile)> {
        self.parts.iter().flat_map(move |part| {
            let folder = self
                .assignment
                .as_ref()
                .map(|_| format!("{}/", part.outcome.exercise))
                .unwrap_or_default();
            part.sources.iter().map(move |file| {
                (format!("{folder}{}", file.name.strip_prefix(&folder).unwrap_or(&file.name)), file)
            })
        })
    }

    /// The verdict's reason in one line, from `outcome`, which is the deciding one or its concealed form.
    pub fn message(&self, outcome: &Outcome) -> String {
        match self.assignment {
            Some(_) if outcome.verdict() == Verdict::Pass => part::all_passed(self.parts.len()),
            _ => self.about(outcome, &outcome.message()),
        }
    }

    /// The ids of the parts' languages, each once.
    pub fn languages(&self) -> String {
        let ids: BTreeSet<_> =
            self.parts.iter().filter_map(|part| part.outcome.language.as_deref()).collect();
        Vec::from_iter(ids).join(" ")
    }
}
