//! Decides who gets a row in the results, under what name, and which corrections are theirs.

use std::collections::{BTreeMap, HashMap, HashSet};

use anyhow::Result;
use harness_base::cache::Key;

use super::gradebook::{Absent, Gradebook, Matches};
use super::marks::{AssignedMarks, Marks, StudentMarks};
use super::names;
use super::overrides::{Correction, Overrides};
use super::person::{Person, StudentsByNotice};
use super::record::StudentRecord;
use super::settings::Settings;
use super::store::{Manifest, Store};
use super::unproven::Unproven;
use crate::exercise::Marking;
use crate::outcome::total;
use crate::score::{self, GradedPart, Mark, OtherFile, rounded};

/// The instructor's files and options.
pub struct Decisions<'a> {
    pub overrides: &'a Overrides,
    pub gradebook: &'a Option<Gradebook>,
    pub marks: &'a Marks,
    pub settings: &'a Settings,
}

/// Which of the students who handed in nothing get a row.
#[derive(Clone, Copy, PartialEq)]
pub enum AbsentRows {
    /// Those who have a mark, or get a zero.
    Decided,
    /// All of them, so that a marker can give them a mark.
    All,
}

pub struct Enrolment {
    /// The students of the download, followed by those who handed in nothing but get a row.
    pub people: Vec<Person>,
    pub matches: Matches,
    /// Each student's correction, by their index in `people`.
    pub corrections: BTreeMap<usize, Correction>,
    /// The indices in `people` of those who get 0 for handing in nothing, unless they have an
    /// extension.
    pub zeroed: HashSet<usize>,
    pub notices: Vec<String>,
    pub unproven: Unproven,
}

impl Enrolment {
    pub fn gather(
        store: &Store,
        manifest: &Manifest,
        decisions: &Decisions,
        rows: AbsentRows,
    ) -> Result<Self> {
        let (mut people, mut unproven) = (Vec::new(), Unproven::default());
        for slug in &manifest.students {
            let record = store.record(slug)?;
            // A student in another shard may have passed what nobody in this one has.
            if manifest.shard.is_none() {
                record.parts.iter().for_each(|part| unproven.add(part));
            }
            people.push(person(record, manifest, slug));
        }
        link_partners(&mut people);
        let (mut matches, mut absent) = (Matches::default(), Vec::new());
        if let Some(book) = decisions.gradebook {
            matches = book.find(&people, manifest.layout);
            absent = book.absent(&matches);
            for (index, row) in book.matched_rows(&matches) {
                people[index].gradebook_rows.push(row);
            }
        }
        for (&index, name) in &matches.names {
            let person = &mut people[index];
            person.alias = Some(std::mem::replace(&mut person.student, name.clone()));
        }
        for (&index, id) in &matches.ids {
            people[index].school_id.clone_from(id);
        }

        // A line of the overrides may be for anybody in the gradebook, so absent students are
        // searched too.
        let present = people.len();
        people.extend(absent.iter().map(|absent| absent.person.clone()));
        let mut notices = unproven.notices();
        let mut corrections = decisions.overrides.assign(&people, &mut notices)?;
        let of_absent = corrections.split_off(&present);
        let saved = AssignedMarks::new(decisions.marks, &people);
        let parts = people.iter().take(1).flat_map(|person| &person.parts).map(|(id, _)| id);
        notices.extend(saved.notices(&manifest.marking, &Vec::from_iter(parts)));
        people.truncate(present);

        let mut enrolment =
            Self { people, matches, corrections, zeroed: HashSet::new(), notices, unproven };
        let gives_zeros =
            decisions.settings.missing_zero && enrolment.knows_who_is_missing(decisions);
        enrolment.add_absent(absent, of_absent, &saved, &manifest.marking, gives_zeros, rows);
        Ok(enrolment)
    }

    /// Whether it is certain who handed in nothing. If it is not, this adds a notice that says why.
    fn knows_who_is_missing(&mut self, decisions: &Decisions) -> bool {
        let doubt = match decisions.gradebook {
            None => Some("only --gradebook says who is missing"),
            Some(_) => self.matches.doubt,
        };
        let Some(why) = doubt else { return true };
        self.notices.push(format!("--missing-zero gave no zeros: {why}."));
        false
    }

    /// Adds a row to the results for each student who handed in nothing, but gets a zero or has a
    /// mark. The keys of `corrections` and `saved` are indices into the concatenation of `self.people`
    /// and `absent`.
    fn add_absent(
        &mut self,
        absent: Vec<Absent>,
        mut corrections: BTreeMap<usize, Correction>,
        saved: &AssignedMarks,
        marking: &Marking,
        gives_zeros: bool,
        rows: AbsentRows,
    ) {
        let max_score = self.people.first().map_or(0.0, |person| person.max_score);
        let mut slugs = self.people.iter().map(|person| person.slug.to_lowercase()).collect();
        let mut found = StudentsByNotice::default();
        for (at, absent) in (self.people.len()..).zip(absent) {
            let Absent { row, person, is_blank, may_still_hand_in } = absent;
            let correction = corrections.remove(&at);
            let marks = StudentMarks::new(&person, correction.as_ref(), saved.of(at), marking, &[]);
            let has_extension = may_still_hand_in || marks.has_extension();
            if gives_zeros && is_blank && has_extension {
                let what = "No zero was given, as they have an extension or a later due date";
                found.add(what, &person.student, &person.id);
            }
            let may_get_zero = gives_zeros && is_blank && !may_still_hand_in;
            if !may_get_zero && marks.is_empty() && rows == AbsentRows::Decided {
                continue;
            }
            let index = self.people.len();
            let slug = names::unused_slug(names::for_file(&person.student), &mut slugs);
            self.people.push(Person { slug, max_score, ..person });
            self.matches.claim(row, index);
            if let Some(correction) = correction {
                self.corrections.insert(index, correction);
            }
            if may_get_zero {
                self.zeroed.insert(index);
            }
        }
        self.notices.extend(found.notices());
    }
}

fn person(record: StudentRecord, manifest: &Manifest, slug: &str) -> Person {
    let StudentRecord {
        student,
        id,
        school_id,
        late,
        handed_in,
        uploads,
        attachment,
        parts,
        other_files,
        ..
    } = record;
    let sources = parts.iter().flat_map(|part| &part.graded.sources);
    let marks = part_marks(manifest, parts.iter().map(|part| &part.graded));
    let rubric = manifest.marking.rubric.iter().map(|item| rounded(item.points));
    Person {
        student,
        id,
        school_id,
        slug: slug.to_owned(),
        upload: attachment.map(|file| file.name),
        automatic: score::sum(&marks),
        max_score: total(marks.iter().map(|mark| mark.out_of).chain(rubric)),
        parts: parts.iter().map(|part| part.graded.outcome.exercise.clone()).zip(marks).collect(),
        other_files: other_files.as_deref().map(hash_of_files),
        is_marked_late: late,
        handed_in,
        uploads,
        work: Key::new("work").with_all(sources.map(|file| &file.text)).hex(),
        ..Person::default()
    }
}

/// Makes partners of the students who have the same file of the download, the same work and the same
/// automatic score. If the scores differed, no partial credit could be up to date for them all.
fn link_partners(people: &mut [Person]) {
    let mut groups: HashMap<_, Vec<usize>> = HashMap::new();
    for (index, Person { upload, work, other_files, automatic, .. }) in people.iter().enumerate() {
        if upload.is_some() {
            groups
                .entry((upload, work, other_files, automatic.map(f64::to_bits)))
                .or_default()
                .push(index);
        }
    }
    for members in Vec::from_iter(groups.into_values()) {
        for &member in &members {
            people[member].partners = members.iter().copied().filter(|&at| at != member).collect();
        }
    }
}

/// Returns a hash of the files' contents, which does not depend on their names.
fn hash_of_files(files: &[OtherFile]) -> String {
    let content = |file: &OtherFile| file.hash.clone().unwrap_or_else(|| file.bytes.to_string());
    let mut contents: Vec<_> = files.iter().map(content).collect();
    contents.sort();
    Key::new("files").with_all(contents).hex()
}

/// Returns the points that each part earned from its cases.
pub fn part_marks<'a>(
    manifest: &Manifest,
    parts: impl Iterator<Item = &'a GradedPart>,
) -> Vec<Mark> {
    let mark = |(at, graded): (usize, &GradedPart)| {
        let (name, out_of) = match manifest.parts.get(at) {
            Some(stated) => (stated.id.as_str(), stated.points),
            None => ("cases", graded.outcome.max_score),
        };
        Mark::new(name, graded.earned(out_of), out_of)
    };
    parts.enumerate().map(mark).collect()
}
