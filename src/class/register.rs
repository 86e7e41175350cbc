//! The whole class as it is to be published: the stored records, joined with the overrides and the
//! gradebook. Records are read one at a time, and no code is run.

use std::collections::BTreeMap;

use anyhow::{Result, bail};

use super::calendar::Calendar;
use super::enrolment::{Decisions, Enrolment, part_marks};
use super::gradebook::SubmissionState;
use super::lateness::Lateness;
use super::layout::DownloadLayout;
use super::marks::HandMarks;
use super::overrides::{OverrideHistory, Overrides};
use super::person::Person;
use super::record::{self, PartRecord, StudentRecord};
use super::store::{Manifest, Store};
use super::worksheet_times::{Mismatch, WorksheetTimes};
use crate::outcome::{Outcome, Verdict, WhyNotRun};
use crate::score::{self, Graded, GradedPart, Mark, Score, rounded};

const DRAFT: &str =
    "Moodle has this as a draft that was never submitted; it was graded all the same";

pub struct Register<'a> {
    store: &'a Store,
    manifest: &'a Manifest,
    pub enrolment: Enrolment<'a>,
    /// The lateness of each of the enrolment's people, in their order.
    pub lateness: Vec<Lateness>,
    /// What Moodle's worksheet says of each student, by index in `enrolment.people`.
    states: BTreeMap<usize, &'a SubmissionState>,
    /// The students who seem to have resubmitted between the export of the worksheet and the
    /// download of the files.
    mismatches: BTreeMap<usize, Mismatch>,
    history: OverrideHistory,
}

/// Records that any new overrides were written for the results that are stored now. Call it before
/// a run replaces those results.
pub fn note_overrides(store: &Store, decisions: &Decisions) -> Result<()> {
    if decisions.overrides.is_empty() {
        return Ok(());
    }
    // If no complete results are stored, the overrides are later recorded against the results of
    // this run.
    let Ok(manifest) = store.manifest() else { return Ok(()) };
    if let Ok(mut enrolment) = Enrolment::gather(store, &manifest, decisions) {
        WorksheetTimes::open(store)?.recall(&mut enrolment.people);
        OverrideHistory::update(store, &enrolment.people, &enrolment.corrections)?;
    }
    Ok(())
}

impl<'a> Register<'a> {
    pub fn open(
        store: &'a Store,
        manifest: &'a Manifest,
        decisions: &Decisions<'a>,
    ) -> Result<Self> {
        let mut enrolment = Enrolment::gather(store, manifest, decisions)?;
        let states =
            decisions.gradebook.map(|book| book.states(&enrolment.matches)).unwrap_or_default();
        let (mut times, mut mismatches) = (WorksheetTimes::open(store)?, BTreeMap::new());
        for (&index, state) in &states {
            if let Some(time) = state.submitted
                && let Some(mismatch) = times.note(&enrolment.people[index], time)
            {
                mismatches.insert(index, mismatch);
            }
        }
        times.save(store)?;
        times.recall(&mut enrolment.people);
        let history = OverrideHistory::update(store, &enrolment.people, &enrolment.corrections)?;

        // `--gradebook` cannot be used with `--shard`, so Moodle's worksheet is not expected until
        // `harness merge` joins the shards.
        let lacks_worksheet = manifest.layout == DownloadLayout::Moodle
            && manifest.shard.is_none()
            && !decisions.gradebook.is_some_and(|book| book.is_worksheet());
        let calendar = manifest.marking.late.as_ref().map(Calendar::new).transpose()?;
        let (mut lateness, no_marks) = (Vec::new(), HandMarks::default());
        for (index, person) in enrolment.people.iter().enumerate() {
            let marks = enrolment.corrections.get(&index).map_or(&no_marks, |own| &own.marks);
            let state = states.get(&index).copied();
            let Some(calendar) = &calendar else {
                lateness.push(Lateness::without_policy(marks));
                continue;
            };
            let mut own = Lateness::of(person, marks, state, calendar)?;
            let is_unknown =
                index < manifest.students.len() && own.ask_if_unknown(person, manifest.layout);
            if is_unknown
                && lacks_worksheet
                && marks.score.is_none()
                && person.automatic != Some(0.0)
            {
                bail!(
                    "the late penalty of {} depends on a time that only Moodle's grading worksheet has; download it and add --gradebook FILE, or write each student's days under `days_late` in {}. Then run this again, which runs no student's code again",
                    score::who(&person.student, &person.id),
                    store.out.join(Overrides::FILE).display()
                );
            }
            lateness.push(own);
        }
        Ok(Self { store, manifest, enrolment, lateness, states, mismatches, history })
    }

    /// Whether the student is in the download.
    pub fn is_present(&self, index: usize) -> bool {
        index < self.manifest.students.len()
    }

    pub fn record(&self, index: usize) -> Result<StudentRecord> {
        if self.is_present(index) {
            return self.store.record(&self.manifest.students[index]);
        }
        let Enrolment { people, corrections, zeroed, .. } = &self.enrolment;
        let is_decided = zeroed.contains(&index)
            || corrections.get(&index).is_some_and(|own| own.marks.has_points());
        let missing = |like: PartRecord| {
            let Outcome { exercise, max_score, .. } = like.graded.outcome;
            let refusal = Some(WhyNotRun::Missing("nothing was handed in".to_owned()));
            let outcome =
                Outcome { max_score, refusal, ..Outcome::ungraded(&exercise, String::new()) };
            PartRecord::unjudged(GradedPart {
                is_undecided: !is_decided,
                ..GradedPart::unjudged(outcome)
            })
        };
        let Person { student, id, school_id, .. } = people[index].clone();
        Ok(StudentRecord {
            format: record::FORMAT,
            student,
            id,
            school_id,
            late: false,
            handed_in: None,
            uploads: None,
            attention: Vec::new(),
            attachment: None,
            parts: self.record(0)?.parts.into_iter().map(missing).collect(),
        })
    }

    pub fn graded(&self, index: usize, record: StudentRecord) -> Graded {
        let (person, lateness) = (&self.enrolment.people[index], &self.lateness[index]);
        let has_late_policy = self.manifest.marking.late.is_some();
        let (mut marks, mut questions) = (HandMarks::default(), Vec::new());
        if let Some(correction) = self.enrolment.corrections.get(&index) {
            marks.clone_from(&correction.marks);
            questions.clone_from(&correction.disputes);
            questions.extend(self.history.unconfirmed(person, correction));
            if has_late_policy && marks.score.is_none() {
                questions.extend(self.history.unconfirmed_days(person, correction));
            }
        }
        if marks.score.is_none()
            && let Some(mismatch) = self.mismatches.get(&index)
            && let Some(question) = mismatch.question(has_late_policy, marks.days_late.is_some())
        {
            questions.push(question.to_owned());
        }
        let is_override = marks.score.or(marks.adjust).is_some() || !marks.reason.is_empty();
        let mut outdated = None;
        if !questions.is_empty() {
            (marks.score, marks.adjust) = (None, None);
        } else if marks.has_points() {
            outdated = self.history.outdated(person);
        }

        let mut score = self.score(&record, &marks, lateness);
        let mut guesses = record.attention;
        let earned = score::sum(score.parts.iter().chain(&score.rubric));
        if marks.score.is_none() && earned != Some(0.0) && score.percent_per_day > 0.0 {
            questions.extend(lateness.question.clone());
            guesses.extend(lateness.remark.map(str::to_owned));
        }
        score.is_held = !questions.is_empty();
        if self.is_present(index) && self.states.get(&index).is_some_and(|own| own.is_draft) {
            guesses.push(DRAFT.to_owned());
        }
        let is_assignment = !self.manifest.parts.is_empty();
        Graded {
            student: person.student.clone(),
            id: record.id,
            assignment: is_assignment.then(|| self.manifest.exercise.clone()),
            score,
            parts: record.parts.into_iter().map(|part| part.graded).collect(),
            late: lateness.days.map_or(record.late, |days| days > 0),
            handed_in: lateness.handed_in.clone(),
            reason: is_override.then_some(marks.reason),
            guesses,
            outdated,
            questions,
        }
    }

    fn score(&self, record: &StudentRecord, marks: &HandMarks, lateness: &Lateness) -> Score {
        let marking = &self.manifest.marking;
        // A student who handed in no code has nothing to mark, and gets 0 on the rubric.
        let is_empty = (record.parts.iter().map(|part| &part.graded))
            .all(|part| part.outcome.verdict() == Verdict::Missing && !part.is_undecided);
        let unmarked = if is_empty { Some(0.0) } else { None };
        let rubric = marking.rubric.iter().map(|item| {
            Mark::new(&item.name, marks.rubric.get(&item.name).copied().or(unmarked), item.points)
        });
        Score {
            parts: part_marks(self.manifest, &record.parts),
            rubric: rubric.collect(),
            days_late: lateness.days,
            extension_days: lateness.extension_days,
            percent_per_day: marking.late.as_ref().map_or(0.0, |policy| policy.percent_per_day),
            adjust: rounded(marks.adjust.unwrap_or(0.0)),
            replacement: marks.score.map(rounded),
            is_held: false,
        }
    }
}
