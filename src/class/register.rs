//! The whole class as it is to be published: the stored records, joined with the overrides and the
//! gradebook. Records are read one at a time, and no code is run.

use std::collections::{BTreeMap, HashSet};

use anyhow::Result;

use super::gradebook::{Gradebook, Matches};
use super::layout::Layout;
use super::marks::Marks;
use super::names;
use super::overrides::{Memory, Overrides};
use super::person::Person;
use super::record::{self, PartRecord, Record};
use super::store::{Manifest, Store};
use crate::cache::Key;
use crate::exercise::HandedIn;
use crate::outcome::{Outcome, Verdict, WhyNotRun, total};
use crate::report::class::{Graded, GradedPart};
use crate::report::score::{Mark, Score};

const MARKED_LATE: &str = "marked late, but Canvas gives no time, so no penalty was taken; write the days under `days_late` in overrides.csv";

/// The instructor's own files and wishes.
pub struct Decisions<'a> {
    pub overrides: &'a Overrides,
    pub gradebook: Option<&'a Gradebook>,
    pub missing_zero: bool,
    pub reveal_hidden: bool,
}

pub struct Register<'a> {
    store: &'a Store,
    manifest: &'a Manifest,
    /// Those of the download, and then those who handed in nothing but get a row.
    pub people: Vec<Person>,
    pub matches: Matches,
    pub notices: Vec<String>,
    /// These three are by index in `people`.
    marks: BTreeMap<usize, Marks>,
    times: BTreeMap<usize, HandedIn>,
    zeroed: HashSet<usize>,
    memory: Memory,
}

/// Notes what new overrides were written for: the results that are about to be replaced.
pub fn note_overrides(store: &Store, overrides: &Overrides) -> Result<()> {
    if !overrides.is_empty()
        && let Ok(people) = store.manifest().and_then(|manifest| people(store, &manifest))
    {
        Memory::update(store, &people, &overrides.assign(&people, &mut Vec::new()))?;
    }
    Ok(())
}

fn people(store: &Store, manifest: &Manifest) -> Result<Vec<Person>> {
    let person = |slug: &String| {
        let Record { student, id, school_id, parts, .. } = store.record(slug)?;
        let sources = parts.iter().flat_map(|part| &part.graded.sources);
        let work = Key::new("work").with_all(sources.map(|file| &file.text)).hex();
        let rubric = manifest.marking.rubric.iter().map(|item| item.points);
        let max_score = total(worth(manifest, &parts).into_iter().chain(rubric));
        Ok(Person {
            student,
            id,
            school_id,
            slug: slug.clone(),
            max_score,
            work,
            ..Person::default()
        })
    };
    manifest.students.iter().map(person).collect()
}

/// The points of each part.
fn worth(manifest: &Manifest, parts: &[PartRecord]) -> Vec<f64> {
    match manifest.parts.as_slice() {
        [] => parts.iter().map(|part| part.graded.outcome.max_score).collect(),
        stated => stated.iter().map(|part| part.points).collect(),
    }
}

impl<'a> Register<'a> {
    pub fn open(store: &'a Store, manifest: &'a Manifest, decisions: &Decisions) -> Result<Self> {
        let mut people = people(store, manifest)?;
        let (mut matches, mut times, mut absent) = Default::default();
        if let Some(book) = decisions.gradebook {
            matches = book.find(&people, manifest.layout);
            absent = book.absent(&matches);
            if manifest.marking.late.is_some() {
                times = book.times(&matches)?;
            }
        }
        let (present, absent): (_, Vec<_>) = (people.len(), absent);
        let max_score = people.first().map_or(0.0, |person| person.max_score);
        people.extend(absent.iter().map(|absent| Person { max_score, ..absent.person.clone() }));
        let mut notices = Vec::new();
        let mut marks = decisions.overrides.assign(&people, &mut notices);
        let mut of_absent = marks.split_off(&present);

        let doubt = match decisions.gradebook {
            None => Some("only --gradebook says who is missing"),
            Some(_) => matches.doubt,
        };
        notices.extend(
            doubt
                .filter(|_| decisions.missing_zero)
                .map(|why| format!("--missing-zero gave no zeros: {why}.")),
        );
        let mut slugs: HashSet<_> =
            manifest.students.iter().map(|slug| slug.to_lowercase()).collect();
        let mut zeroed = HashSet::new();
        for ((at, mut person), absent) in (present..).zip(people.split_off(present)).zip(absent) {
            let own = of_absent.remove(&at);
            // One who has an extension may still hand in.
            let gets_zero = decisions.missing_zero
                && doubt.is_none()
                && absent.is_blank
                && own.as_ref().is_none_or(|own| own.extension.is_none());
            if gets_zero || own.is_some() {
                person.slug = names::unused_slug(names::for_file(&person.student), &mut slugs);
                matches.claim(absent.row, people.len());
                marks.extend(own.map(|own| (people.len(), own)));
                zeroed.extend(gets_zero.then_some(people.len()));
                people.push(person);
            }
        }
        let memory = Memory::update(store, &people, &marks)?;
        Ok(Self { store, manifest, people, matches, notices, marks, times, zeroed, memory })
    }

    /// Whether the student is in the download.
    pub fn is_present(&self, index: usize) -> bool {
        index < self.manifest.students.len()
    }

    pub fn record(&self, index: usize) -> Result<Record> {
        if self.is_present(index) {
            return self.store.record(&self.manifest.students[index]);
        }
        let is_decided =
            self.zeroed.contains(&index) || self.marks.get(&index).is_some_and(Marks::has_points);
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
        let Person { student, id, school_id, .. } = self.people[index].clone();
        Ok(Record {
            format: record::FORMAT,
            student,
            id,
            school_id,
            late: false,
            handed_in: None,
            attention: Vec::new(),
            attachment: None,
            parts: self.record(0)?.parts.into_iter().map(missing).collect(),
        })
    }

    pub fn handed_in(&self, index: usize, record: &Record) -> Option<HandedIn> {
        record.handed_in.or(self.times.get(&index).copied())
    }

    pub fn graded(&self, index: usize, record: Record) -> Graded {
        let (none, policy) = (Marks::default(), self.manifest.marking.late.as_ref());
        let marks = self.marks.get(&index).unwrap_or(&none);
        let time = policy.zip(self.handed_in(index, &record));
        let extension_days = marks.extension.unwrap_or(0.0);
        let days_late = match marks.days_late {
            Some(days) => Some((days - extension_days).ceil().max(0.0) as u32),
            None => time.map(|(policy, time)| policy.days_late(time, extension_days)),
        };

        let is_assignment = !self.manifest.parts.is_empty();
        let part = |(part, out_of): (&PartRecord, f64)| Mark {
            name: if is_assignment { &part.graded.outcome.exercise } else { "cases" }.to_owned(),
            earned: part.graded.earned(out_of),
            out_of,
        };
        let parts: Vec<_> =
            record.parts.iter().zip(worth(self.manifest, &record.parts)).map(part).collect();
        // With no code there is nothing to mark.
        let is_empty = (record.parts.iter().map(|part| &part.graded))
            .all(|part| part.outcome.verdict() == Verdict::Missing && !part.is_undecided);
        let rubric = self.manifest.marking.rubric.iter().map(|item| Mark {
            name: item.name.clone(),
            earned: marks.rubric.get(&item.name).copied().or(is_empty.then_some(0.0)),
            out_of: item.points,
        });

        let mut guesses = record.attention;
        let is_open = record.late
            && days_late.is_none()
            && self.manifest.layout == Layout::Canvas
            && marks.adjust.is_none();
        guesses.extend((policy.is_some() && is_open).then(|| MARKED_LATE.to_owned()));
        let is_override = marks.score.or(marks.adjust).is_some() || !marks.reason.is_empty();
        Graded {
            student: record.student,
            id: record.id,
            assignment: is_assignment.then(|| self.manifest.exercise.clone()),
            score: Score {
                parts,
                rubric: rubric.collect(),
                days_late,
                extension_days,
                percent_per_day: policy.map_or(0.0, |policy| policy.percent_per_day),
                adjust: marks.adjust.unwrap_or(0.0),
                replacement: marks.score,
            },
            parts: record.parts.into_iter().map(|part| part.graded).collect(),
            late: days_late.map_or(record.late, |days| days > 0),
            handed_in: time
                .map(|(policy, time)| policy.on_its_clock(time).strftime("%F %R").to_string()),
            reason: is_override.then(|| marks.reason.clone()),
            guesses,
            outdated: self.memory.outdated(&self.people[index]).filter(|_| marks.has_points()),
        }
    }
}
