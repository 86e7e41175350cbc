//! Grades each student whose stored result is absent or stale.

use std::collections::HashMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Mutex;

use anyhow::{Result, anyhow};

use super::choose::{Choice, Chosen, Work};
use super::roster::Roster;
use super::store::{Manifest, Record, Store};
use super::student::Student;
use super::{Shard, store};
use crate::cache::Key;
use crate::judge::{Judge, Schedule, Trial};
use crate::outcome::{Verdict, WhyNotRun};
use crate::parallel;
use crate::report::class::Graded;
use crate::report::terminal;
use crate::sandbox::Cancel;
use crate::submission::Submission;

pub struct Batch<'a> {
    pub judge: &'a Judge<'a>,
    pub trials: &'a [Trial],
    pub strict: bool,
    pub roster: &'a Roster,
    pub store: &'a Store,
    pub shard: Option<Shard>,
    pub fresh: bool,
    pub jobs: usize,
}

/// What the students of one run share.
struct Round<'a> {
    rules: &'a str,
    schedule: Schedule<'a>,
    /// By key, a student whose file did not compile. The build cache remembers only successes.
    rejected: Mutex<HashMap<String, String>>,
}

impl Batch<'_> {
    /// The students of this shard, or of the whole class.
    pub fn students(&self) -> Vec<&Student> {
        let Shard { number, of } = self.shard.unwrap_or(Shard { number: 1, of: 1 });
        self.roster.students.iter().skip(number - 1).step_by(of).collect()
    }

    /// Stores a record for every student. `each` hears of each, and whether the old result stood.
    pub fn run(&self, each: impl Fn(bool) + Sync) -> Result<Manifest> {
        let (exercise, students) = (self.judge.exercise, self.students());
        let manifest = Manifest {
            format: store::FORMAT,
            exercise: exercise.id.clone(),
            title: exercise.about.title.clone(),
            rules: self.rules()?,
            download: self.shard.map(|_| self.roster.fingerprint()),
            shard: self.shard,
            layout: self.roster.layout,
            notices: self.roster.notices.clone(),
            students: students.iter().map(|student| student.slug.clone()).collect(),
        };
        self.store.begin(self.fresh)?;
        let jobs = (self.jobs / students.len().max(1)).max(1);
        let schedule = Schedule { trials: self.trials, jobs, cancel: &Cancel::default() };
        let round = Round { rules: &manifest.rules, schedule, rejected: Mutex::default() };
        parallel::try_map(&students, self.jobs, |student| self.update(student, &round).map(&each))?;
        self.store.finish(&manifest)?;
        Ok(manifest)
    }

    /// A hash of all that decides a result, but for the submission and the machine.
    fn rules(&self) -> Result<String> {
        Ok(crate::judge::regrade_key(self.judge.exercise, self.trials, self.strict).hex())
    }

    /// Whether the old result stood. `Err` is a record that could not be saved.
    fn update(&self, student: &Student, round: &Round) -> Result<bool> {
        let old = self.store.record(&student.slug).ok();
        let mut new = Record {
            format: store::FORMAT,
            key: None,
            feedback: String::new(),
            graded: Graded {
                student: student.name.clone(),
                id: student.id.clone(),
                school_id: student.school_id.clone(),
                outdated: None,
                late: student.late,
                attention: student.attention.clone(),
                is_undecided: false,
                is_starter: false,
                correction: None,
                outcome: self.judge.unjudged(None, self.trials, None),
                sources: Vec::new(),
            },
        };
        // Not even a bug that one file sets off may stop the rest of the class.
        let fill = AssertUnwindSafe(|| self.fill(&mut new, old.as_ref(), student, round));
        let filled = panic::catch_unwind(fill)
            .unwrap_or_else(|_| Err(anyhow!("the harness crashed on this submission; report it")));
        let stood = filled.unwrap_or_else(|error| {
            new.graded.outcome.refusal = Some(WhyNotRun::Error(format!("{error:#}")));
            false
        });
        new.feedback = terminal::plain(self.judge.exercise, &new.graded.outcome.concealed());
        if old.as_ref() != Some(&new) {
            self.store.save(&student.slug, &new)?;
        }
        if new.graded.outcome.verdict() == Verdict::CompileError
            && let (Some(key), Ok(mut rejected)) = (new.key, round.rejected.lock())
        {
            rejected.insert(key, student.slug.clone());
        }
        Ok(stood)
    }

    fn fill(
        &self,
        Record { key, graded, .. }: &mut Record,
        old: Option<&Record>,
        student: &Student,
        round: &Round,
    ) -> Result<bool> {
        let (exercise, download) = (self.judge.exercise, &self.roster.bundle);
        let scratch = self.store.scratch()?;
        let reason = match Work::unpack(download, student, scratch.path())?.choose(exercise) {
            Choice::Grade(Chosen { submission, guesses, doubt }) => {
                graded.attention.extend(guesses);
                graded.outcome = self.judge.unjudged(Some(&submission), self.trials, None);
                graded.sources =
                    submission.program().iter().flat_map(|p| p.sources.all()).cloned().collect();
                graded.is_starter = self.is_starter(&submission)?;
                let key = &*key.insert(self.key(round.rules, &submission)?);
                let standing =
                    old.filter(|old| old.key.as_ref() == Some(key)).map(|old| &old.graded.outcome);
                let standing = standing.filter(|outcome| outcome.verdict() != Verdict::Error);
                let twin = || {
                    let slug = round.rejected.lock().ok()?.get(key)?.clone();
                    Some(self.store.record(&slug).ok()?.graded.outcome)
                };
                graded.outcome = match standing.cloned().or_else(twin) {
                    Some(outcome) => outcome,
                    None => self.judge.judge(&submission, &round.schedule, |_| {})?,
                };
                if graded.outcome.verdict() != Verdict::Pass {
                    graded.attention.extend(doubt.into_iter().chain(submission.guesses));
                }
                return Ok(standing.is_some());
            }
            Choice::Nothing(reason) => reason,
            Choice::Undecided(reason, candidates) => {
                (graded.is_undecided, graded.sources) = (true, candidates);
                reason
            }
        };
        graded.outcome.refusal = Some(WhyNotRun::Missing(reason));
        Ok(old.is_some_and(|old| old.graded == *graded))
    }

    fn key(&self, rules: &str, submission: &Submission) -> Result<String> {
        let machine = self.judge.machine;
        let mut key = Key::new(rules).with(format!("{:?}", machine.sandbox.protection()));
        if let Some(program) = submission.program() {
            key = key
                .with(&machine.toolchain(program.language)?.identity)
                .with_all(program.sources.all().flat_map(|file| [&file.name, &file.text]));
        }
        Ok(key.with(&submission.name).with_all(&submission.guesses).hex())
    }

    /// Whether nothing but blanks was added to the starter and the exercise's own files.
    fn is_starter(&self, submission: &Submission) -> Result<bool> {
        let (Some(program), exercise) = (submission.program(), self.judge.exercise) else {
            return Ok(false);
        };
        let ink = |text: &str| text.split_whitespace().collect::<String>();
        let is_given =
            |text: &str| exercise.support.iter().any(|file| ink(&file.text) == ink(text));
        Ok(ink(&program.sources.main.text) == ink(&exercise.starter(program.language)?.text)
            && program.sources.others.iter().all(|file| is_given(&file.text)))
    }
}
