//! One student of a class: the outcomes, and what else decides their score.

use std::collections::BTreeSet;
use std::sync::Arc;

use harness_base::source::SourceFile;

use super::by_hand::MarkState;
use super::part::{self, PartOutcome};
use super::{OtherFile, Score};
use crate::outcome::{Outcome, Verdict};

pub const STARTER: &str = "the starter file is untouched, so it scores 0";

pub struct Graded {
    pub student: String,
    pub id: String,
    /// The indices of the other members of the group that handed in the same upload.
    pub partners: Vec<usize>,
    /// The id of the assignment, or `None` for an exercise that is given alone.
    pub assignment: Option<String>,
    /// The parts, in the order of `score.parts`. There is at least one.
    pub parts: Arc<[GradedPart]>,
    /// What was handed in beside the parts' sources.
    pub other_files: Arc<[OtherFile]>,
    /// Whether the student is in the download.
    pub is_present: bool,
    pub score: Score,
    /// The marks that people gave, with a state for every subject that the student can have.
    pub marks: Vec<MarkState>,
    /// Whether the work is late, by the late policy or else by the course system's own mark.
    pub late: bool,
    /// The time of handing in on the course's clock, if there is a late policy and the time is
    /// known.
    pub handed_in: Option<String>,
    /// The instructor's comment for the student. It is empty for an override that gives no reason.
    pub reason: Option<String>,
    /// The guesses that were made about the submission as a whole.
    pub guesses: Vec<String>,
    /// What has changed since the student's line in the overrides was written.
    pub outdated: Option<String>,
    /// What the instructor must answer before there is a score.
    pub questions: Vec<String>,
}

#[derive(Clone, PartialEq)]
pub struct GradedPart {
    /// The guesses that were made in choosing the part's submission.
    pub attention: Vec<String>,
    /// Whether something was handed in, but only a person can say what to grade.
    pub is_undecided: bool,
    pub is_starter: bool,
    /// The outcome with its hidden detail, in the exercise's own points.
    pub outcome: Outcome,
    pub sources: Vec<SourceFile>,
}

/// Writes a student's name, followed by their id if that differs.
pub fn who(name: &str, id: &str) -> String {
    if name == id { name.to_owned() } else { format!("{name} ({id})") }
}

impl GradedPart {
    /// Makes a part that was not judged. The outcome holds the reason.
    pub fn unjudged(outcome: Outcome) -> Self {
        Self {
            attention: Vec::new(),
            is_undecided: false,
            is_starter: false,
            outcome,
            sources: Vec::new(),
        }
    }

    /// Returns the part's score out of `points`, or `None` if no grade was decided.
    pub fn earned(&self, points: f64) -> Option<f64> {
        if self.is_undecided {
            return None;
        }
        let score = PartOutcome { outcome: &self.outcome, points }.score()?;
        Some(if self.is_starter { 0.0 } else { score })
    }

    /// Lists the warnings about this part. `zero` is the wording for a part with no code, and
    /// `starter` is the warning for an untouched starter.
    fn concerns(&self, zero: &str, starter: &str) -> impl Iterator<Item = String> {
        let message = || self.outcome.message();
        let first = match self.outcome.verdict() {
            Verdict::Error => Some(format!("could not be graded: {}", message())),
            Verdict::Missing if self.is_undecided => Some(format!("no score yet: {}", message())),
            Verdict::Missing => Some(format!("{zero}: {}", message())),
            _ if self.is_starter => Some(starter.to_owned()),
            _ => None,
        };
        first.into_iter().chain(self.attention.iter().cloned())
    }
}

impl Graded {
    /// Returns the outcome that gives the student's verdict.
    pub fn deciding(&self) -> &Outcome {
        part::deciding(self.parts.iter().map(|part| &part.outcome))
            .unwrap_or(&self.parts[0].outcome)
    }

    pub fn verdict(&self) -> Verdict {
        self.deciding().verdict()
    }

    /// Puts the part's id before words about it, if the assignment has parts.
    pub fn about(&self, outcome: &Outcome, words: &str) -> String {
        match self.assignment {
            Some(_) => format!("{}: {words}", outcome.exercise),
            None => words.to_owned(),
        }
    }

    /// Says what an untouched starter scores. A marker may still give it marks on the rubric.
    pub fn starter_note(&self) -> String {
        if self.score.rubric.is_empty() {
            STARTER.to_owned()
        } else {
            format!("{STARTER} on the cases")
        }
    }

    /// Whether the student handed in work that still waits for a mark on the rubric.
    pub fn is_unmarked(&self) -> bool {
        self.is_present && !self.score.unmarked().is_empty()
    }

    /// Whether the student has no score until a person gives a mark or answers a question.
    pub fn is_waiting(&self) -> bool {
        !self.questions.is_empty() || (self.is_present && self.score.total().is_none())
    }

    /// Lists the student's `concerns`, and the rubric's items that have no mark. Outputs that show
    /// the whole class use `concerns` instead, and say only once that marks are missing.
    pub fn attention(&self) -> Vec<String> {
        let (mut attention, unmarked) = (self.concerns(), self.score.unmarked());
        if !unmarked.is_empty() {
            attention.push(format!("no score yet: not marked for {}", unmarked.join(", ")));
        }
        attention
    }

    /// Lists the warnings that the instructor should read about this student. If the instructor has
    /// set the score by hand, they have already reviewed the work, so warnings about the work
    /// itself are omitted.
    pub fn concerns(&self) -> Vec<String> {
        let mut concerns: Vec<_> =
            self.questions.iter().map(|question| format!("no score yet: {question}")).collect();
        concerns.extend(self.outdated.clone());
        if self.score.replacement.is_none() {
            let may_earn_marks = !self.score.rubric.is_empty() && !self.other_files.is_empty();
            let zero = if may_earn_marks { "scores 0 on the cases" } else { "scores 0" };
            let starter = self.starter_note();
            let of_parts: Vec<Vec<_>> =
                self.parts.iter().map(|part| part.concerns(zero, &starter).collect()).collect();
            if of_parts.iter().all(|own| *own == of_parts[0]) {
                concerns.extend_from_slice(&of_parts[0]);
            } else {
                for (part, own) in self.parts.iter().zip(&of_parts) {
                    concerns.extend(own.iter().map(|concern| self.about(&part.outcome, concern)));
                }
            }
            concerns.extend_from_slice(&self.guesses);
        }
        concerns
    }

    /// Lists every source file with its path. In an assignment, the path starts with the part's id.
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

    /// Lists the name and the text of every file that can take a comment on a line.
    pub fn texts(&self) -> impl Iterator<Item = (String, &str)> {
        let others = (self.other_files.iter())
            .filter_map(|file| Some((file.name.clone(), file.text.as_deref()?)));
        self.sources().map(|(name, file)| (name, file.text.as_str())).chain(others)
    }

    /// Returns the text of the file that `texts` lists under this name.
    pub fn text_of(&self, name: &str) -> Option<&str> {
        self.texts().find(|(own, _)| own == name).map(|(_, text)| text)
    }

    /// Returns the reason for the verdict in one line. `outcome` is the deciding outcome, or its
    /// concealed form.
    pub fn message(&self, outcome: &Outcome) -> String {
        match self.assignment {
            Some(_) if outcome.verdict() == Verdict::Pass => part::all_passed(self.parts.len()),
            _ => self.about(outcome, &outcome.message()),
        }
    }

    /// Lists the ids of the parts' languages, each once.
    pub fn languages(&self) -> String {
        let ids: BTreeSet<_> =
            self.parts.iter().filter_map(|part| part.outcome.language.as_deref()).collect();
        Vec::from_iter(ids).join(" ")
    }
}
