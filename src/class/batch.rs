//! Stores a record for each student, grading each part whose stored result is absent or stale.

use std::panic::{self, AssertUnwindSafe};

use anyhow::{Result, anyhow};
use harness_base::cache::Key;
use harness_base::parallel;
use harness_base::path::SlashPath;

use super::feedback_canvas::can_carry_feedback;
use super::part_judge::PartJudge;
use super::record::{self, Attachment, PartRecord, StudentRecord};
use super::roster::Roster;
use super::store::{self, Manifest, PartWorth, Store};
use super::student::{Student, Upload};
use super::unpacked_work::UnpackedWork;
use super::{Shard, other_files};
use crate::assignment::Assignment;
use crate::outcome::WhyNotRun;
use crate::similar;

pub struct Batch<'a> {
    pub assignment: &'a Assignment,
    /// There is a judge for each part, in the order of the parts.
    pub judges: &'a [PartJudge<'a>],
    pub roster: &'a Roster,
    pub store: &'a Store,
    pub shard: Option<Shard>,
    pub fresh: bool,
    pub jobs: usize,
}

impl Batch<'_> {
    /// Returns the students of this shard, or of the whole class.
    pub fn students(&self) -> Vec<&Student> {
        let Shard { number, of } = self.shard.unwrap_or(Shard { number: 1, of: 1 });
        self.roster.students.iter().skip(number - 1).step_by(of).collect()
    }

    /// Grades the students. After each one, it calls `each` with a flag for every part, which is
    /// true if the stored result was reused.
    pub fn run(&self, each: impl Fn(Vec<bool>) + Sync) -> Result<Manifest> {
        let (assignment, students) = (self.assignment, self.students());
        let worth =
            |judge: &PartJudge| PartWorth { id: judge.id().to_owned(), points: judge.points() };
        let supplied = assignment.exercises().map(similar::supplied).collect::<Result<Vec<_>>>()?;
        let mut parts = Vec::new();
        if assignment.header.is_some() {
            parts = self.judges.iter().map(worth).collect();
        }
        let manifest = Manifest {
            format: store::FORMAT,
            exercise: assignment.id().to_owned(),
            title: assignment.about().title.clone(),
            rules: Key::new("parts").with_all(self.judges.iter().map(|judge| &judge.rules)).hex(),
            download: self.shard.map(|_| self.roster.fingerprint()),
            shard: self.shard,
            layout: self.roster.layout,
            notices: [self.roster.notices.clone(), assignment.warnings(), self.derived_limits()]
                .concat(),
            students: students.iter().map(|student| student.slug.clone()).collect(),
            parts,
            marking: assignment.marking().clone(),
            supplied: supplied.concat(),
        };
        self.store.begin(self.fresh)?;
        let jobs = (self.jobs / students.len().max(1)).max(1);
        parallel::try_map(&students, self.jobs, |student| self.update(student, jobs).map(&each))?;
        self.store.finish(&manifest)?;
        Ok(manifest)
    }

    /// Returns a notice for each problem package whose time limit depends on this machine.
    fn derived_limits(&self) -> Vec<String> {
        let mut notices = Vec::new();
        for exercise in self.assignment.exercises() {
            if exercise.package.as_ref().is_some_and(|package| !package.timing.is_stated) {
                notices.push(format!(
                    "{} states no time limit, so this machine's was used: {} s. To grade alike on any machine, write it in the package's .timelimit.",
                    exercise.id, exercise.limits.cpu_seconds
                ));
            }
        }
        notices
    }

    /// Grades one student, and returns for each part whether the stored result was reused. It fails
    /// only if the record cannot be saved.
    fn update(&self, student: &Student, jobs: usize) -> Result<Vec<bool>> {
        let old = self.store.record(&student.slug).ok();
        let carrier = student.files.iter().find(|upload| can_carry_feedback(&upload.name));
        let mut new = StudentRecord {
            format: record::FORMAT,
            student: student.name.clone(),
            id: student.id.clone(),
            school_id: student.school_id.clone(),
            late: student.late,
            handed_in: student.time,
            uploads: self.roster.hash_of_uploads(student),
            attention: student.attention.clone(),
            attachment: carrier
                .or(student.files.first())
                .map(|upload| self.attachment(upload, None)),
            parts: self.judges.iter().map(PartJudge::unjudged).collect(),
            other_files: None,
        };
        let reused = catching_panics(|| self.fill(&mut new, old.as_ref(), student, jobs))
            .unwrap_or_else(|error| {
                for part in &mut new.parts {
                    mark_ungraded(part, &error);
                }
                vec![false; new.parts.len()]
            });
        if old.as_ref() != Some(&new) {
            self.store.save(&student.slug, &new)?;
        }
        Ok(reused)
    }

    fn fill(
        &self,
        new: &mut StudentRecord,
        old: Option<&StudentRecord>,
        student: &Student,
        jobs: usize,
    ) -> Result<Vec<bool>> {
        let scratch = self.store.scratch()?;
        let work =
            UnpackedWork::unpack(&self.roster.bundle, student, scratch.path(), self.assignment)?;
        let mut reused = Vec::new();
        for ((judge, part), choice) in
            self.judges.iter().zip(&mut new.parts).zip(work.choose(self.assignment))
        {
            let old = old
                .iter()
                .flat_map(|old| &old.parts)
                .find(|old| old.graded.outcome.exercise == judge.id());
            let result = catching_panics(|| judge.fill(part, choice, old, jobs));
            if let Err(error) = &result {
                mark_ungraded(part, error);
            }
            reused.push(result.unwrap_or(false));
        }

        let graded: Vec<_> = new.parts.iter().flat_map(|part| &part.graded.sources).collect();
        let others =
            other_files::keep(self.store, &student.slug, scratch.path(), work.names(), &graded)?;
        new.other_files = Some(others);

        // The submission time is that of the latest upload that contains graded code. So if a
        // student adds an essay after the deadline, their code does not become late.
        let uploads = |part: &PartRecord| -> Vec<_> {
            part.graded.sources.iter().filter_map(|file| work.upload_of(&file.name)).collect()
        };
        let latest = new.parts.iter().flat_map(uploads).max_by_key(|upload| upload.attempt);
        new.handed_in = latest.map_or(student.time, |upload| upload.time);
        let main = new.parts.iter().enumerate().find_map(|(at, part)| {
            let name = &part.graded.sources.first()?.name;
            let upload = work.upload_of(name)?;
            let is_main_file =
                SlashPath::new(&upload.name).extension() == SlashPath::new(name).extension();
            Some(self.attachment(upload, is_main_file.then_some(at)))
        });
        new.attachment = main.or(new.attachment.take());
        Ok(reused)
    }

    fn attachment(&self, upload: &Upload, part: Option<usize>) -> Attachment {
        Attachment { name: self.roster.bundle.entries[upload.entry].name.clone(), part }
    }
}

/// Turns a panic into an error, so that a harness bug triggered by one submission does not stop the
/// grading of the rest of the class.
fn catching_panics<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(anyhow!("the harness crashed on this submission; report it")))
}

fn mark_ungraded(part: &mut PartRecord, error: &anyhow::Error) {
    part.graded.outcome.refusal = Some(WhyNotRun::Error(format!("{error:#}")));
}
