//! The whole class as it is to be shown: the stored records, joined with the marks and the
//! gradebook. No code is run.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::calendar::Calendar;
use super::enrolment::{AbsentRows, Decisions, Enrolment, part_marks};
use super::gradebook::SubmissionState;
use super::hand_marks::HandMarks;
use super::lateness::Lateness;
use super::layout::DownloadLayout;
use super::marks::{self, AssignedMarks, Marks, StudentMarks};
use super::overrides::{OverrideHistory, Overrides};
use super::person::Person;
use super::record::{self, PartRecord, StudentRecord, Work};
use super::shares::Shares;
use super::store::{self, Manifest, Store};
use super::worksheet_times::{Mismatch, WorksheetTimes};
use crate::outcome::{Outcome, WhyNotRun};
use crate::report::overview::Overview;
use crate::score::by_hand::{MarkState, Subject};
use crate::score::{self, Graded, GradedPart, Mark, Score, rounded};

const DRAFT: &str =
    "Moodle has this as a draft that was never submitted; it was graded all the same";

pub struct Register {
    out: PathBuf,
    pub manifest: Manifest,
    pub enrolment: Enrolment,
    pub shares: Shares,
    /// Everyone's work, if it is held in memory. If this is empty, each record is read when needed.
    held: Vec<Work>,
    saved: AssignedMarks,
    pub deductions: Vec<MarkState>,
    calendar: Option<Calendar>,
    has_worksheet: bool,
    /// What Moodle's worksheet says of each student, by index in `enrolment.people`.
    states: BTreeMap<usize, SubmissionState>,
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
    if let Ok(mut enrolment) = Enrolment::gather(store, &manifest, decisions, AbsentRows::Decided) {
        WorksheetTimes::open(store)?.recall(&mut enrolment.people);
        OverrideHistory::update(store, &enrolment.people, &enrolment.corrections)?;
    }
    Ok(())
}

impl Register {
    pub fn open(
        store: &Store,
        manifest: &Manifest,
        decisions: &Decisions,
        rows: AbsentRows,
    ) -> Result<Self> {
        let mut enrolment = Enrolment::gather(store, manifest, decisions, rows)?;
        let states = decisions
            .gradebook
            .as_ref()
            .map(|book| book.states(&enrolment.matches))
            .unwrap_or_default();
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
        let mut register = Self {
            out: store.out.clone(),
            manifest: manifest.clone(),
            history: OverrideHistory::update(store, &enrolment.people, &enrolment.corrections)?,
            shares: Shares::update(store, &enrolment.people[..manifest.students.len()])?,
            enrolment,
            held: Vec::new(),
            saved: AssignedMarks::default(),
            deductions: Vec::new(),
            calendar: manifest.marking.late.as_ref().map(Calendar::new).transpose()?,
            has_worksheet: decisions.gradebook.as_ref().is_some_and(|book| book.is_worksheet()),
            states: states.into_iter().map(|(index, state)| (index, state.clone())).collect(),
            mismatches,
        };
        register.use_marks(decisions.marks);
        Ok(register)
    }

    /// Reads every record into memory, so that the register outlives a later run's changes.
    pub fn hold_records(&mut self) -> Result<()> {
        let records = self.manifest.students.iter().map(|slug| store::record_in(&self.out, slug));
        self.held = records.map(|record| record.map(Work::from)).collect::<Result<_>>()?;
        Ok(())
    }

    pub fn use_marks(&mut self, marks: &Marks) {
        self.saved = AssignedMarks::new(marks, &self.enrolment.people);
        self.deductions = marks::deductions(&self.manifest.marking, &self.saved.deductions);
    }

    pub fn people(&self) -> &[Person] {
        &self.enrolment.people
    }

    /// Whether the student is in the download.
    pub fn is_present(&self, index: usize) -> bool {
        index < self.manifest.students.len()
    }

    /// Returns an overview that has the notices about the class, and no students yet.
    pub fn empty_overview(&self) -> Overview {
        let Manifest { title, exercise, notices, layout, .. } = &self.manifest;
        let mut overview = Overview::new(title, exercise, notices);
        overview.notices.extend_from_slice(&self.enrolment.notices);
        overview.marks_lateness = *layout == DownloadLayout::Canvas;
        overview
    }

    pub fn marks(&self, index: usize) -> StudentMarks {
        StudentMarks::new(
            &self.people()[index],
            self.enrolment.corrections.get(&index),
            self.saved.of(index),
            &self.manifest.marking,
            &self.deductions,
        )
    }

    /// Returns everyone's lateness. It fails if a penalty depends on a time zone or a worksheet that
    /// the instructor has not given.
    pub fn checked_lateness(&self) -> Result<Vec<Lateness>> {
        // `--gradebook` cannot be used with `--shard`, so Moodle's worksheet is not expected until
        // `harness merge` joins the shards.
        let lacks_worksheet = self.manifest.layout == DownloadLayout::Moodle
            && self.manifest.shard.is_none()
            && !self.has_worksheet;
        let mut everyone = Vec::new();
        for (index, person) in self.people().iter().enumerate() {
            let marks = self.marks(index);
            let lateness = self.lateness(index, &marks.counted)?;
            if lacks_worksheet
                && lateness.question.is_some()
                && marks.questions.is_empty()
                && marks.counted.score.is_none()
                && person.automatic != Some(0.0)
            {
                bail!(
                    "the late penalty of {} depends on a time that only Moodle's grading worksheet has; download it and add --gradebook FILE, or write each student's days under `days_late` in {}. Then run this again, which runs no student's code again",
                    score::who(&person.student, &person.id),
                    self.out.join(Overrides::FILE).display()
                );
            }
            everyone.push(lateness);
        }
        Ok(everyone)
    }

    fn lateness(&self, index: usize, marks: &HandMarks) -> Result<Lateness> {
        let Some(calendar) = &self.calendar else { return Ok(Lateness::without_policy(marks)) };
        let person = &self.people()[index];
        let mut lateness = Lateness::of(person, marks, self.states.get(&index), calendar)?;
        if self.is_present(index) {
            lateness.ask_if_unknown(person, self.manifest.layout);
        }
        Ok(lateness)
    }

    pub fn record(&self, index: usize) -> Result<StudentRecord> {
        if self.is_present(index) {
            return store::record_in(&self.out, &self.manifest.students[index]);
        }
        let marks = self.marks(index);
        let is_decided = marks.counted.has_points()
            || (self.enrolment.zeroed.contains(&index) && !marks.has_extension());
        let missing = |like: &GradedPart| {
            let (exercise, max_score) = (&like.outcome.exercise, like.outcome.max_score);
            let refusal = Some(WhyNotRun::Missing("nothing was handed in".to_owned()));
            let outcome =
                Outcome { max_score, refusal, ..Outcome::ungraded(exercise, String::new()) };
            PartRecord::unjudged(GradedPart {
                is_undecided: !is_decided,
                ..GradedPart::unjudged(outcome)
            })
        };
        let Person { student, id, school_id, .. } = self.people()[index].clone();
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
            parts: self.work(0)?.parts.iter().map(missing).collect(),
            other_files: None,
        })
    }

    fn work(&self, index: usize) -> Result<Work> {
        match self.held.get(index) {
            Some(work) => Ok(work.clone()),
            None => self.record(index).map(Work::from),
        }
    }

    pub fn student(&self, index: usize) -> Result<Graded> {
        Ok(self.graded(index, self.work(index)?))
    }

    pub fn graded(&self, index: usize, work: Work) -> Graded {
        let (person, mut marks) = (&self.people()[index], self.marks(index));
        let lateness = self.lateness(index, &marks.counted).unwrap_or_else(|error| Lateness {
            question: Some(error.to_string()),
            ..Lateness::default()
        });
        let mut questions = self.questions(index, &marks);
        let HandMarks { score, adjust, reason, .. } = &marks.counted;
        let reason = (score.or(*adjust).is_some() || !reason.is_empty()).then(|| reason.clone());
        let gives_points = |subject: &Subject| {
            matches!(subject, Subject::Rubric(_) | Subject::Adjust | Subject::Score)
        };
        let mut outdated = None;
        if !questions.is_empty() {
            (marks.counted.score, marks.counted.adjust) = (None, None);
        } else if marks.has_override(gives_points) {
            outdated = self.history.outdated(person);
        }

        let mut score = self.score(&work, &mut marks, &lateness);
        let mut guesses = work.attention;
        if score.replacement.is_none() && score.earned() != Some(0.0) && score.percent_per_day > 0.0
        {
            questions.extend(lateness.question);
            guesses.extend(lateness.remark.map(str::to_owned));
        }
        if score.replacement.is_none() {
            questions
                .extend(work.parts.iter().filter_map(|it| self.enrolment.unproven.question(it)));
        }
        score.is_held = !questions.is_empty();
        if self.is_present(index) && self.states.get(&index).is_some_and(|own| own.is_draft) {
            guesses.push(DRAFT.to_owned());
        }
        let is_assignment = !self.manifest.parts.is_empty();
        Graded {
            student: person.student.clone(),
            id: person.id.clone(),
            partners: person.partners.clone(),
            assignment: is_assignment.then(|| self.manifest.exercise.clone()),
            score,
            marks: marks.states,
            parts: work.parts,
            other_files: work.other_files,
            is_present: self.is_present(index),
            late: lateness.days.map_or(person.is_marked_late, |days| days > 0),
            handed_in: lateness.handed_in,
            reason,
            guesses,
            outdated,
            questions,
        }
    }

    /// Returns what the instructor must settle about a student's marks and their worksheet's row.
    fn questions(&self, index: usize, marks: &StudentMarks) -> Vec<String> {
        let (person, has_late_policy) = (&self.people()[index], self.calendar.is_some());
        let is_replaced = marks.counted.score.is_some();
        let mut questions = marks.questions.clone();
        if let Some(correction) = self.enrolment.corrections.get(&index) {
            let mut unconfirmed = self.history.unconfirmed(person, correction);
            if has_late_policy && !is_replaced {
                let days = self.history.unconfirmed_days(person, correction);
                unconfirmed.extend(days.into_iter().map(|question| (Subject::DaysLate, question)));
            }
            // A cell that a marker has replaced needs no confirming.
            unconfirmed.retain(|(subject, _)| marks.has_override(|own| own == subject));
            questions.extend(unconfirmed.into_iter().map(|(_, question)| question));
        }
        if !is_replaced && let Some(mismatch) = self.mismatches.get(&index) {
            let question = mismatch.question(has_late_policy, marks.counted.days_late.is_some());
            questions.extend(question.map(str::to_owned));
        }
        questions
    }

    fn score(&self, work: &Work, marks: &mut StudentMarks, lateness: &Lateness) -> Score {
        let (marking, counted) = (&self.manifest.marking, &marks.counted);
        // A student who handed in no file has nothing to mark, and gets 0 on the rubric.
        let unmarked = if work.is_markable { None } else { Some(0.0) };
        let rubric = marking.rubric.iter().map(|item| {
            Mark::new(&item.name, counted.rubric.get(&item.name).copied().or(unmarked), item.points)
        });
        let parts = part_marks(&self.manifest, work.parts.iter());
        Score {
            credit: credit(work, &parts, &marks.states),
            parts,
            rubric: rubric.collect(),
            deducted: std::mem::take(&mut marks.deducted),
            days_late: lateness.days,
            extension_days: lateness.extension_days,
            percent_per_day: marking.late.as_ref().map_or(0.0, |policy| policy.percent_per_day),
            adjust: rounded(counted.adjust.unwrap_or(0.0)),
            replacement: counted.score.map(rounded),
            is_held: false,
        }
    }
}

/// Returns the partial credit on each part that has some. It is at most what the part's cases lost.
fn credit(work: &Work, parts: &[Mark], states: &[MarkState]) -> Vec<Mark> {
    let mut credit = Vec::new();
    for (part, mark) in work.parts.iter().zip(parts) {
        let id = &part.outcome.exercise;
        let state = states.iter().find(|state| state.subject == Subject::Credit(id.clone()));
        let given = state.and_then(MarkState::settled).and_then(|value| value.points);
        let lost = mark.earned.map_or(0.0, |earned| mark.out_of - earned);
        let points = given.unwrap_or(0.0).min(lost);
        if points > 0.0 {
            credit.push(Mark::new(id, Some(points), lost));
        }
    }
    credit
}
