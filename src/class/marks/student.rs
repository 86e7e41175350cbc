//! One student's marks from every source, and what they come to.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use harness_base::cache::Key;
use harness_base::text;

use super::file::Signed;
use super::standing::{standing, state};
use crate::class::hand_marks::HandMarks;
use crate::class::overrides::{Correction, Overrides};
use crate::class::person::Person;
use crate::exercise::{Marking, RubricItem};
use crate::score::by_hand::{Basis, GivenMark, MarkState, Subject, Value};
use crate::score::{Deducted, points, rounded};

/// This many digits of a hash are stored in a mark, which keeps its line short.
const HASH_DIGITS: usize = 12;
const MAX_QUOTED_CHARACTERS: usize = 60;

pub struct StudentMarks {
    /// There is a state for every subject that the student can have, marked or not. The one for
    /// `Subject::Comment` with an empty key stands for a new comment.
    pub states: Vec<MarkState>,
    /// The marks that count.
    pub counted: HandMarks,
    /// The deductions that make up the rubric marks that count.
    pub deducted: Vec<Deducted>,
    /// What must be settled before there is a score.
    pub questions: Vec<String>,
}

impl StudentMarks {
    pub fn new(
        person: &Person,
        correction: Option<&Correction>,
        saved: &[Arc<Signed>],
        marking: &Marking,
        deductions: &[MarkState],
    ) -> Self {
        let mut standing = standing(correction.map(Correction::given).unwrap_or_default(), saved);
        let mut subjects: Vec<_> =
            marking.rubric.iter().map(|item| Subject::Rubric(item.name.clone())).collect();
        subjects.extend(person.parts.iter().map(|(id, _)| Subject::Credit(id.clone())));
        subjects.extend([Subject::Adjust, Subject::Score, Subject::Extension, Subject::DaysLate]);
        subjects.extend(comments_by_age(&standing));
        subjects.push(Subject::Comment(String::new()));

        let mut marks = Self {
            states: Vec::new(),
            counted: HandMarks::default(),
            deducted: Vec::new(),
            questions: Vec::new(),
        };
        for subject in subjects {
            let mut given = standing.remove(&subject).unwrap_or_default();
            let basis = basis(&subject, person, marking);
            // Credit for a failure lapses once the part has changed and gets all of its points.
            if is_credit_on_full_part(&subject, person) {
                given.retain(|mark| mark.basis.change(&basis).is_none());
            }
            let state = state(subject, given, basis);
            if let Some(value) = state.settled() {
                marks.count(&state.subject, value, marking, deductions);
            }
            marks.states.push(state);
        }
        marks.ask_about_unsettled();
        marks
    }

    pub fn is_empty(&self) -> bool {
        self.states.iter().all(|state| state.given.is_empty())
    }

    /// Whether anybody gave an extension, even one that is not settled.
    pub fn has_extension(&self) -> bool {
        self.states
            .iter()
            .any(|state| state.subject == Subject::Extension && !state.given.is_empty())
    }

    /// Whether a cell of `overrides.csv` stands on a subject that `is_wanted` accepts.
    pub fn has_override(&self, is_wanted: impl Fn(&Subject) -> bool) -> bool {
        let wanted = self.states.iter().filter(|state| is_wanted(&state.subject));
        wanted.flat_map(|state| &state.standing).any(|mark| mark.id.starts_with(Overrides::FILE))
    }

    fn count(
        &mut self,
        subject: &Subject,
        value: &Value,
        marking: &Marking,
        deductions: &[MarkState],
    ) {
        match subject {
            Subject::Rubric(name) => {
                if let Some(item) = marking.rubric.iter().find(|item| item.name == *name) {
                    self.count_rubric(item, value, deductions);
                }
            }
            Subject::Adjust => self.counted.adjust = value.points,
            Subject::Score => self.counted.score = value.points,
            Subject::Extension => self.counted.extension = value.days,
            Subject::DaysLate => self.counted.days_late = value.days,
            Subject::Credit(_) | Subject::Comment(_) | Subject::Deduction { .. } => {}
        }
        let is_on_the_whole = match subject {
            Subject::Comment(_) => value.lines.is_none(),
            _ => matches!(subject, Subject::Adjust | Subject::Score),
        };
        if is_on_the_whole {
            self.counted.add_reason(&value.text);
        }
    }

    fn count_rubric(&mut self, item: &RubricItem, value: &Value, deductions: &[MarkState]) {
        if let Some(mark) = value.points {
            if mark > item.points {
                let (name, most) = (&item.name, points(item.points));
                self.questions.push(format!("`{name}` is out of {most}, so {mark} is too much"));
                return;
            }
            self.counted.rubric.insert(item.name.clone(), mark);
            return;
        }
        let mut deducted = Vec::new();
        for name in &value.deductions {
            let subject = Subject::Deduction { item: item.name.clone(), name: name.clone() };
            let Some(deduction) = deductions.iter().find(|state| state.subject == subject) else {
                let gone = subject.words();
                self.questions.push(format!("{gone} no longer exists; mark `{}` again", item.name));
                return;
            };
            let Some(cost) = deduction.settled().and_then(|value| value.points) else {
                self.questions.push(clash(deduction));
                return;
            };
            let (item, name) = (item.name.clone(), name.clone());
            deducted.push(Deducted { item, name, points: rounded(cost) });
        }
        let lost: f64 = deducted.iter().map(|deduction| deduction.points).sum();
        self.counted.rubric.insert(item.name.clone(), (item.points - lost).max(0.0));
        self.deducted.extend(deducted);
    }

    fn ask_about_unsettled(&mut self) {
        self.questions.extend(self.states.iter().filter(|state| state.is_clash()).map(clash));
        let changes: BTreeSet<_> = self.states.iter().flat_map(|state| &state.outdated).collect();
        for change in changes {
            self.questions
                .push(format!("{change} after it was marked; confirm the marks in `harness mark`"));
        }
    }
}

fn is_credit_on_full_part(subject: &Subject, person: &Person) -> bool {
    let Subject::Credit(id) = subject else { return false };
    person.parts.iter().any(|(own, part)| own == id && part.earned == Some(part.out_of))
}

fn comments_by_age(standing: &BTreeMap<Subject, Vec<GivenMark>>) -> Vec<Subject> {
    let mut comments: Vec<_> =
        standing.iter().filter(|(subject, _)| matches!(subject, Subject::Comment(_))).collect();
    comments.sort_by_key(|(_, marks)| marks.iter().map(|mark| mark.at).min());
    comments.into_iter().map(|(subject, _)| subject.clone()).collect()
}

fn clash(state: &MarkState) -> String {
    let mut sides = Vec::new();
    for mark in &state.given {
        let value = text::shorten(&mark.value.words(), MAX_QUOTED_CHARACTERS);
        sides.push(format!("{value} ({})", mark.by));
    }
    format!(
        "the marks for {} disagree: {}; choose one in `harness mark`",
        state.subject.words(),
        sides.join(" or ")
    )
}

/// Returns the facts that a mark on this subject depends on, as they are now.
fn basis(subject: &Subject, person: &Person, marking: &Marking) -> Basis {
    let short = |hash: &String| hash.chars().take(HASH_DIGITS).collect::<String>();
    let automatic = |score: Option<f64>| Some(score.map_or("none".to_owned(), points));
    let work = Basis {
        code: Some(short(&person.work)),
        files: person.other_files.as_ref().map(short),
        ..Basis::default()
    };
    match subject {
        Subject::Rubric(name) => {
            let item = marking.rubric.iter().find(|item| item.name == *name);
            Basis { out_of: item.map(|item| item.points), ..work }
        }
        Subject::Credit(id) => {
            let Some((_, part)) = person.parts.iter().find(|(own, _)| own == id) else {
                return work;
            };
            Basis { automatic: automatic(part.earned), out_of: Some(part.out_of), ..work }
        }
        Subject::Adjust => Basis { automatic: automatic(person.automatic), ..work },
        Subject::Score => {
            Basis { automatic: automatic(person.automatic), out_of: Some(person.max_score), ..work }
        }
        Subject::DaysLate => {
            let time =
                serde_json::json!([person.is_marked_late, person.handed_in, person.worksheet_time]);
            Basis { time: Some(short(&Key::new("time").with(time.to_string()).hex())), ..work }
        }
        Subject::Comment(_) => work,
        Subject::Extension | Subject::Deduction { .. } => Basis::default(),
    }
}
