//! Makes every output from the stored records, holding one record in memory at a time.

use anyhow::Result;
use jiff::tz::TimeZone;

use super::feedback_zip::{self, FeedbackZip};
use super::layout::Layout;
use super::leads;
use super::outputs::Outputs;
use super::overrides::Overrides;
use super::person::Findings;
use super::record::Record;
use super::register::{Decisions, Register};
use super::store::{Manifest, Store};
use crate::exercise::HandedIn;
use crate::report::class::{self, Graded};
use crate::report::overview::Overview;
use crate::report::{self, csv, feedback, html};
use crate::text;

pub struct Published {
    pub overview: Overview,
    /// The names in `--out`, each with what it is for.
    pub files: Vec<(String, String)>,
}

pub fn publish(store: &Store, manifest: &Manifest, decisions: &Decisions) -> Result<Published> {
    let register = Register::open(store, manifest, decisions)?;
    let mut overview = Overview::new(&manifest.title, &manifest.exercise, &manifest.notices);
    overview.notices.extend_from_slice(&register.notices);
    overview.marks_lateness = manifest.layout == Layout::Canvas;
    let graded =
        |index: usize| -> Result<Graded> { Ok(register.graded(index, register.record(index)?)) };
    let everyone = || (0..register.people.len()).map(graded);

    let mut outputs = Outputs::open(store)?;
    let mut files = Vec::new();
    let columns = (manifest.parts.iter().map(|part| part.id.as_str()))
        .chain(manifest.marking.rubric.iter().map(|item| item.name.as_str()));
    let grades = outputs.write("grades.csv", |file| csv::write(file, columns, everyone()))?;
    files.push((grades, "a row for each student".to_owned()));
    let results = outputs.write("results.json", |file| class::write_json(file, everyone()))?;

    let mut people = register.people.clone();
    let (mut found, mut lateness) = (Findings::default(), Lateness::default());
    let draft = store.draft()?;
    let mut zip = FeedbackZip::new(std::io::BufWriter::new(draft.as_file()), manifest.layout);
    for (index, person) in people.iter_mut().enumerate() {
        let record = register.record(index)?;
        let graded = register.graded(index, record.clone());
        let feedback = feedback::text(&graded, &reports(&record, decisions.reveal_hidden));
        overview.add(index, &graded);
        let slug = &person.slug;
        outputs.put(&format!("feedback/{slug}.txt"), feedback.as_bytes())?;
        for (name, file) in graded.sources() {
            outputs.put(&format!("submissions/{slug}/{name}"), file.text.as_bytes())?;
        }
        if register.is_present(index) {
            lateness.add(&graded, register.handed_in(index, &record));
            if !zip.add(slug, &record, &feedback)? {
                let what =
                    "Not in feedback.zip, as the download has no name for the upload to go by";
                found.add(what, &person.student, &person.id);
            }
        }
        person.score = graded.score.total();
        person.feedback =
            decisions.gradebook.is_some_and(|book| book.takes_comments()).then_some(feedback);
    }
    zip.finish()?.into_inner().map_err(std::io::IntoInnerError::into_error)?;
    let zip = outputs.adopt("feedback.zip", draft)?;
    overview.notices.extend(lateness.notices(manifest).into_iter().chain(found.notices()));

    if manifest.shard.is_none() && Overrides::write_blank(store, &manifest.marking, &people)? {
        files.push((
            Overrides::FILE.to_owned(),
            "new: write your marks in it, then run this again".to_owned(),
        ));
    }
    if let Some(gradebook) = decisions.gradebook {
        let (content, about) = gradebook.fill(&people, &register.matches, &mut overview.notices);
        files.push((outputs.put("gradebook.csv", &content)?, format!("to upload: {about}")));
    }
    let leads = leads::find(store, manifest)?;
    let slugs = people.iter().map(|person| person.slug.as_str()).collect();
    let page = html::Class { overview: &overview, slugs, graded: &graded, leads };
    let report = outputs.write("report.html", |file| html::write(file, &page))?;
    let hidden = if decisions.reveal_hidden { ", with the hidden cases" } else { "" };
    files.extend([
        (report, "scores, common failures and each student's code".to_owned()),
        ("feedback/".to_owned(), format!("a file to hand back to each student{hidden}")),
        (zip, feedback_zip::purpose(manifest.layout).to_owned()),
        ("submissions/".to_owned(), "the sources, for a similarity checker".to_owned()),
        (results, "every case's result".to_owned()),
    ]);
    if !outputs.taken.is_empty() {
        overview.notices.insert(0, format!(
            "Kept as they were, since the harness did not write them or they were edited: {}. The new results lie beside them, with `.new` in their names. To change a score, use {}.",
            report::list(&outputs.taken),
            Overrides::FILE
        ));
    }
    outputs.finish()?;
    Ok(Published { overview, files })
}

fn reports(record: &Record, reveal_hidden: bool) -> Vec<&str> {
    let parts = record.parts.iter();
    parts
        .map(|part| part.revealed.as_deref().filter(|_| reveal_hidden).unwrap_or(&part.feedback))
        .collect()
}

/// What the late policy had to go on.
#[derive(Default)]
struct Lateness {
    unknown: Vec<String>,
    has_exact_times: bool,
}

impl Lateness {
    fn add(&mut self, graded: &Graded, time: Option<HandedIn>) {
        self.has_exact_times |= matches!(time, Some(HandedIn::Exact(_)));
        self.unknown.extend(
            graded.score.days_late.is_none().then(|| class::who(&graded.student, &graded.id)),
        );
    }

    fn notices(&self, manifest: &Manifest) -> Vec<String> {
        let Some(policy) = &manifest.marking.late else { return Vec::new() };
        let advice = match manifest.layout {
            Layout::Moodle => "The times are in the grading worksheet, which --gradebook reads.",
            _ => "Write the days under `days_late` in overrides.csv.",
        };
        let who = match self.unknown.len() {
            count if 2 * count > manifest.students.len() => text::count(count, "student"),
            _ => report::list(&self.unknown),
        };
        // Canvas marks those whom it concerns, and they are listed.
        let unknown = match manifest.layout {
            Layout::Canvas => "Canvas's download marks late work but gives no times, so a late penalty is taken only for `days_late` in overrides.csv.".to_owned(),
            _ => format!("No time of handing in is known for {who}, so no late penalty was taken. {advice}"),
        };
        let zone = (self.has_exact_times && policy.offset_seconds.is_none()).then(|| format!(
            "`due` has no offset, so it was taken in this machine's time zone, {}. To be sure, give it one, as in 2026-10-01T23:59:00-04:00.",
            TimeZone::system().iana_name().unwrap_or("which has no name")
        ));
        (!self.unknown.is_empty()).then_some(unknown).into_iter().chain(zone).collect()
    }
}
