//! A class at a glance, gathered one student at a time, and its summary for a terminal.

use std::collections::{BTreeMap, HashMap};

use super::class::{self, Graded};
use super::{WIDTH, hang, joined, list, points};
use crate::cache::Key;
use crate::outcome::{CaseOutcome, Verdict};
use crate::text;

const SUMMARY_GROUPS: usize = 5;
const SUMMARY_CONCERNS: usize = 40;
const SUMMARY_CHARACTERS: usize = 600;

#[derive(Default)]
pub struct Overview {
    pub title: String,
    pub exercise: String,
    pub students: usize,
    pub max_score: f64,
    /// Of the students who have one.
    pub scores: Vec<f64>,
    pub verdicts: BTreeMap<Verdict, usize>,
    pub late: usize,
    pub corrected: usize,
    /// How many we could not grade, and nobody has given a score.
    pub errors: usize,
    /// How many students' programs were run on the cases.
    pub ran: usize,
    pub cases: Vec<CaseTally>,
    /// What concerns the class as a whole.
    pub notices: Vec<String>,
    /// The students of each concern. Those that leave a student without a score sort first.
    concerns: BTreeMap<(bool, String), Vec<String>>,
    groups: HashMap<String, Group>,
}

pub struct CaseTally {
    pub name: String,
    pub hidden: bool,
    pub passed: usize,
}

/// Students who failed in the same way.
pub struct Group {
    pub key: String,
    pub label: String,
    pub is_known_mistake: bool,
    pub verdict: Verdict,
    pub size: usize,
    /// The index of the first of them.
    pub example: usize,
}

impl Overview {
    pub fn new(title: &str, exercise: &str, notices: &[String]) -> Self {
        Self {
            title: title.into(),
            exercise: exercise.into(),
            notices: notices.into(),
            ..Self::default()
        }
    }

    pub fn add(&mut self, index: usize, graded: &Graded) {
        let outcome = &graded.outcome;
        self.students += 1;
        self.max_score = outcome.max_score;
        self.scores.extend(graded.score());
        *self.verdicts.entry(outcome.verdict()).or_default() += 1;
        self.late += usize::from(graded.late);
        self.corrected += usize::from(graded.correction.is_some());
        self.errors += usize::from(outcome.verdict() == Verdict::Error && graded.score().is_none());
        self.ran += usize::from(!outcome.cases.is_empty());
        for (at, case) in outcome.cases.iter().enumerate() {
            if at == self.cases.len() {
                self.cases.push(CaseTally {
                    name: case.name.clone(),
                    hidden: case.hidden,
                    passed: 0,
                });
            }
            self.cases[at].passed += usize::from(case.verdict == Verdict::Pass);
        }
        for concern in graded.concerns() {
            let students = self.concerns.entry((graded.score().is_some(), concern)).or_default();
            students.push(class::who(&graded.student, &graded.id));
        }
        if let Some(group) = Group::of(graded, index) {
            self.groups
                .entry(group.key.clone())
                .and_modify(|group| group.size += 1)
                .or_insert(group);
        }
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.verdicts.get(&verdict).copied().unwrap_or(0)
    }

    /// The mean and the median score.
    pub fn averages(&self) -> Option<(f64, f64)> {
        let mut scores = self.scores.clone();
        scores.sort_by(f64::total_cmp);
        let count = scores.len();
        let median = f64::midpoint(*scores.get(count / 2)?, scores[(count - 1) / 2]);
        Some((scores.iter().sum::<f64>() / count as f64, median))
    }

    /// The failures that are shared or have a name, the most common first.
    pub fn groups(&self) -> Vec<&Group> {
        let mut groups: Vec<_> =
            self.groups.values().filter(|group| group.size > 1 || group.is_known_mistake).collect();
        groups.sort_by_key(|group| (std::cmp::Reverse(group.size), group.example));
        groups
    }

    /// Each concern, with its students.
    pub fn concerns(&self) -> impl ExactSizeIterator<Item = (&str, &[String])> {
        self.concerns.iter().map(|((_, concern), students)| (concern.as_str(), students.as_slice()))
    }

    /// The verdicts, the scores and the common failures.
    pub fn summary(&self) -> String {
        let verdicts = self.verdicts.iter().map(|(verdict, n)| format!("{n:>7}  {}", verdict.id()));
        let mut lines: Vec<_> = verdicts.collect();
        if let Some((mean, median)) = self.averages() {
            let [mean, median, all] = [mean, median, self.max_score].map(points);
            let (late, corrected) = (self.late, text::count(self.corrected, "override"));
            lines.push(format!(
                "\nMean {mean} and median {median} of {all}; {late} late; {corrected}."
            ));
        }
        let groups = self.groups();
        lines.extend((!groups.is_empty()).then(|| "\nCommon failures".to_owned()));
        for group in groups.iter().take(SUMMARY_GROUPS) {
            lines.extend(hang(
                &format!("  {}: ", text::count(group.size, "student")),
                &group.label,
                WIDTH,
            ));
        }
        joined(lines)
    }

    /// Whatever took a guess or needs a person; empty if nothing does.
    pub fn attention(&self) -> String {
        let brief = |words: &str| text::shorten(words, SUMMARY_CHARACTERS);
        let concerns = self.concerns().take(SUMMARY_CONCERNS);
        let more = self.concerns().len().checked_sub(SUMMARY_CONCERNS).filter(|&more| more > 0);
        let items: Vec<_> = concerns
            .map(|(concern, students)| format!("{}: {}", list(students), brief(concern)))
            .chain(more.map(|more| format!("{more} more are in the report.")))
            .chain(self.notices.iter().map(|notice| brief(notice)))
            .flat_map(|item| hang("  - ", &item, WIDTH))
            .collect();
        if items.is_empty() {
            String::new()
        } else {
            "\nNeeds your attention\n".to_owned() + &joined(items)
        }
    }
}

impl Group {
    /// A group of this one student; none if they passed or nothing was judged.
    pub fn of(graded: &Graded, index: usize) -> Option<Self> {
        let (outcome, verdict) = (&graded.outcome, graded.outcome.verdict());
        let answer = |case: &CaseOutcome| {
            let wrong = case.detail.as_ref().filter(|_| case.verdict == Verdict::WrongAnswer);
            format!("{} {:?}", case.verdict.id(), wrong.map(|detail| &detail.digest))
        };
        let (label, answers) = match (verdict, &outcome.looks_like) {
            (Verdict::Missing | Verdict::Error, _) => return None,
            _ if graded.is_starter => (class::STARTER.to_owned(), Vec::new()),
            (Verdict::Pass, _) => return None,
            (_, Some(mistake)) => (mistake.clone(), Vec::new()),
            (_, None) => (outcome.message(), outcome.cases.iter().map(answer).collect()),
        };
        let key = Key::new(&label).with_all(answers).hex()[..12].to_owned();
        let is_known_mistake = outcome.looks_like.is_some() && !graded.is_starter;
        Some(Self { key, label, is_known_mistake, verdict, size: 1, example: index })
    }
}
