//! A class at a glance, gathered one student at a time, and its summary for a terminal.

use std::collections::{BTreeMap, HashMap};

use harness_base::cache::Key;
use harness_base::text::{self, list};

use super::cause::Cause;
use super::{hang, joined};
use crate::outcome::{CaseOutcome, Verdict, total};
use crate::score::{Graded, GradedPart, STARTER, points, who};

const SUMMARY_GROUPS: usize = 5;
const SUMMARY_CONCERNS: usize = 40;
const SUMMARY_CHARACTERS: usize = 600;

#[derive(Default)]
pub struct Overview {
    pub title: String,
    pub exercise: String,
    pub students: usize,
    /// Each student's name by index, followed by their id if that differs.
    pub names: Vec<String>,
    pub max_score: f64,
    /// The scores of the students who have one.
    pub scores: Vec<f64>,
    /// The points from the cases alone, of the students who have them.
    pub automatic: Vec<f64>,
    pub automatic_max: f64,
    pub verdicts: BTreeMap<Verdict, usize>,
    pub late: usize,
    /// How many students handed in at an unknown time, or with no late policy to judge it by.
    pub lateness_unknown: usize,
    /// Whether the course system marks late work itself.
    pub marks_lateness: bool,
    /// How many students wait for marks on the rubric.
    pub unmarked: usize,
    pub corrected: usize,
    /// How many students could not be graded, and have no score from the instructor either.
    pub errors: usize,
    /// A tally for each part. An exercise that is given alone is one part.
    pub parts: Vec<PartTally>,
    /// Notices about the class as a whole.
    pub notices: Vec<String>,
    /// Maps each concern (a warning for the instructor) to the indices of the students it applies
    /// to. The `bool` in the key is whether those students have a score, so concerns that block a
    /// score sort first.
    concerns: BTreeMap<(bool, String), Vec<usize>>,
    groups: HashMap<String, Group>,
}

pub struct PartTally {
    pub id: String,
    /// How many students' programs were run on the cases.
    pub ran: usize,
    pub cases: Vec<CaseTally>,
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
    /// The index of the first student in the group.
    pub example: usize,
    /// The index of the part that they failed.
    pub part: usize,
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
        let (score, verdict) = (graded.score.total(), graded.verdict());
        self.students += 1;
        self.names.push(who(&graded.student, &graded.id));
        self.max_score = graded.score.out_of();
        self.scores.extend(score);
        self.automatic.extend(graded.score.automatic());
        self.automatic_max = total(graded.score.parts.iter().map(|part| part.out_of));
        *self.verdicts.entry(verdict).or_default() += 1;
        self.late += usize::from(graded.late);
        let has_work = graded.parts.iter().any(|part| !part.sources.is_empty());
        self.lateness_unknown += usize::from(has_work && graded.score.days_late.is_none());
        self.unmarked += usize::from(graded.is_unmarked());
        self.corrected += usize::from(graded.score.is_overridden());
        self.errors += usize::from(verdict == Verdict::Error && score.is_none());
        for concern in graded.concerns() {
            self.concerns.entry((score.is_some(), concern)).or_default().push(index);
        }
        for (at, part) in graded.parts.iter().enumerate() {
            if at == self.parts.len() {
                self.parts.push(PartTally {
                    id: part.outcome.exercise.clone(),
                    ran: 0,
                    cases: Vec::new(),
                });
            }
            self.parts[at].add(part);
            if let Some(group) = Group::of(graded, at, index) {
                self.groups
                    .entry(group.key.clone())
                    .and_modify(|group| group.size += 1)
                    .or_insert(group);
            }
        }
    }

    /// Says how many students were late. If some students' lateness is unknown, it says "at least"
    /// or "marked late", and never "nobody late".
    pub fn lateness(&self) -> Option<String> {
        match (self.late, self.lateness_unknown) {
            (0, 0) if self.parts.iter().any(|part| part.ran > 0) => Some("nobody late".to_owned()),
            (0, _) => None,
            (late, 0) => Some(format!("{late} late")),
            (late, _) if self.marks_lateness => Some(format!("{late} marked late")),
            (late, _) => Some(format!("at least {late} late")),
        }
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.verdicts.get(&verdict).copied().unwrap_or(0)
    }

    /// Whether so few students are marked that the automatic scores say more than the final ones.
    pub fn shows_automatic(&self) -> bool {
        self.unmarked > self.scores.len()
    }

    /// Returns the scores that describe the class, and what they are out of.
    pub fn shown_scores(&self) -> (&[f64], f64) {
        if self.shows_automatic() {
            return (&self.automatic, self.automatic_max);
        }
        (&self.scores, self.max_score)
    }

    /// Returns the mean and the median of the shown scores.
    pub fn averages(&self) -> Option<(f64, f64)> {
        let mut scores = self.shown_scores().0.to_vec();
        scores.sort_by(f64::total_cmp);
        let count = scores.len();
        let median = f64::midpoint(*scores.get(count / 2)?, scores[(count - 1) / 2]);
        Some((scores.iter().sum::<f64>() / count as f64, median))
    }

    /// Returns the failures that several students share or that are known mistakes, the most common
    /// first.
    pub fn groups(&self) -> Vec<&Group> {
        let mut groups: Vec<_> =
            self.groups.values().filter(|group| group.size > 1 || group.is_known_mistake).collect();
        groups.sort_by_key(|group| (std::cmp::Reverse(group.size), group.example));
        groups
    }

    /// Lists each concern with the indices of its students.
    pub fn concerns(&self) -> impl ExactSizeIterator<Item = (&str, &[usize])> {
        self.concerns.iter().map(|((_, concern), students)| (concern.as_str(), students.as_slice()))
    }

    /// Writes the verdicts, the scores and the common failures. `mark_command` starts the marking.
    pub fn summary(&self, width: usize, mark_command: &str) -> String {
        let verdicts = self.verdicts.iter().map(|(verdict, n)| format!("{n:>7}  {}", verdict.id()));
        let mut lines: Vec<_> = verdicts.collect();
        if let Some((mean, median)) = self.averages() {
            let [mean, median, all] = [mean, median, self.shown_scores().1].map(points);
            let late = self.lateness().map(|late| late + "; ").unwrap_or_default();
            let corrected = text::count(self.corrected, "override");
            let kind = if self.shows_automatic() { ", from the cases alone" } else { "" };
            lines.push(format!(
                "\nMean {mean} and median {median} of {all}{kind}; {late}{corrected}."
            ));
        } else {
            lines.push(format!(
                "\nNobody has a score yet{}.",
                self.lateness().map(|late| format!("; {late}")).unwrap_or_default()
            ));
        }
        if self.unmarked > 0 {
            lines.push(format!(
                "{} of {} unmarked, and so without a grade. To mark them, run: {mark_command}",
                self.unmarked, self.students
            ));
        }
        let groups = self.groups();
        if !groups.is_empty() {
            lines.push("\nCommon failures".to_owned());
        }
        for group in groups.iter().take(SUMMARY_GROUPS) {
            lines.extend(hang(
                &format!("  {}: ", text::count(group.size, "student")),
                &group.label,
                width,
            ));
        }
        joined(lines)
    }

    /// Lists whatever took a guess or needs the instructor. The text is empty if nothing does.
    pub fn attention(&self, width: usize) -> String {
        let names = |students: &[usize]| {
            list(&students.iter().map(|&at| &self.names[at]).collect::<Vec<_>>())
        };
        let concerns = self.concerns().take(SUMMARY_CONCERNS);
        let more = self.concerns().len().checked_sub(SUMMARY_CONCERNS).filter(|&more| more > 0);
        let items: Vec<_> = concerns
            .map(|(concern, students)| format!("{}: {}", names(students), brief(concern)))
            .chain(more.map(|more| format!("{more} more are in the report.")))
            .chain(self.notices.iter().map(|notice| brief(notice)))
            .flat_map(|item| hang("  - ", &item, width))
            .collect();
        if items.is_empty() {
            String::new()
        } else {
            "\nNeeds your attention\n".to_owned() + &joined(items)
        }
    }
}

/// Shortens a long notice. If it is a list, it is cut between two of its items.
fn brief(words: &str) -> String {
    let Some((end, _)) = words.char_indices().nth(SUMMARY_CHARACTERS) else {
        return words.to_owned();
    };
    match words[..end].rfind("; ") {
        Some(gap) => format!("{}; the rest is in the report.", &words[..gap]),
        None => text::shorten(words, SUMMARY_CHARACTERS),
    }
}

impl PartTally {
    fn add(&mut self, part: &GradedPart) {
        self.ran += usize::from(!part.outcome.cases.is_empty());
        for (at, case) in part.outcome.cases.iter().enumerate() {
            if at == self.cases.len() {
                self.cases.push(CaseTally {
                    name: case.name.clone(),
                    hidden: case.hidden,
                    passed: 0,
                });
            }
            self.cases[at].passed += usize::from(case.verdict == Verdict::Pass);
        }
    }
}

impl Group {
    /// Makes a group of this one student. Returns `None` if they passed the part, or nothing was
    /// judged.
    pub fn of(graded: &Graded, part: usize, index: usize) -> Option<Self> {
        let GradedPart { outcome, is_starter, .. } = &graded.parts[part];
        let verdict = outcome.verdict();
        let answer = |case: &CaseOutcome| {
            let digest = match &case.detail {
                Some(detail) if case.verdict == Verdict::WrongAnswer => Some(&detail.digest),
                _ => None,
            };
            format!("{} {digest:?}", case.verdict.id())
        };
        let (label, answers) = match (verdict, &outcome.looks_like) {
            (Verdict::Missing | Verdict::Error, _) => return None,
            _ if *is_starter => (STARTER.to_owned(), Vec::new()),
            (Verdict::Pass, _) => return None,
            (_, Some(mistake)) => (mistake.clone(), Vec::new()),
            (_, None) => match Cause::of(outcome) {
                Some(cause) => (cause.words, vec![verdict.id().to_owned()]),
                None => (outcome.message(), outcome.cases.iter().map(answer).collect()),
            },
        };
        let label = graded.about(outcome, &label);
        let key = Key::new(&label).with_all(answers).hex()[..12].to_owned();
        let is_known_mistake = outcome.looks_like.is_some() && !is_starter;
        Some(Self { key, label, is_known_mistake, verdict, size: 1, example: index, part })
    }
}
