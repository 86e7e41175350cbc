//! Makes every output from the stored records, holding only a few records in memory at a time.

use anyhow::Result;
use harness_base::{notebook, parallel, text};

use super::addresses::Addresses;
use super::changes::{self, Changes, Withheld};
use super::enrolment::{AbsentRows, Decisions, Enrolment};
use super::feedback_zip::{self, FeedbackZip};
use super::gradebook::History;
use super::kept_leads;
use super::lateness::Lateness;
use super::layout::DownloadLayout;
use super::outputs::{self, Outputs};
use super::overrides::Overrides;
use super::person::{Person, StudentsByNotice};
use super::record::StudentRecord;
use super::register::Register;
use super::store::{Manifest, Store};
use crate::report::overview::Overview;
use crate::report::{class, csv, feedback, html};
use crate::score::who;

const GRADES: &str = "grades.csv";
const RESULTS: &str = "results.json";

pub struct Published {
    pub overview: Overview,
    pub changes: Changes,
    /// The name of each file in `--out`, with what it is for.
    pub files: Vec<(String, String)>,
}

pub fn publish(store: &Store, manifest: &Manifest, decisions: &Decisions) -> Result<Published> {
    let register = Register::open(store, manifest, decisions, AbsentRows::Decided)?;
    let (lateness, settings) = (register.checked_lateness()?, decisions.settings);
    let Enrolment { people, matches, .. } = &register.enrolment;
    let mut people = people.clone();
    changes::recall_scores(&store.out.join(RESULTS), &manifest.exercise, &mut people);
    let mut history = History::open(store)?;
    let mut overview = register.empty_overview();
    let graded = |index: usize| register.student(index);
    let everyone = || (0..register.enrolment.people.len()).map(graded);

    let mut outputs = Outputs::open(store)?;
    let mut files = Vec::new();
    let columns = (manifest.parts.iter().map(|part| part.id.as_str()))
        .chain(manifest.marking.rubric.iter().map(|item| item.name.as_str()));
    let draft_tables = || {
        let grades = outputs::draft(store, GRADES, |file| csv::write(file, columns, everyone()))?;
        let results = outputs::draft(store, RESULTS, |file| class::write_json(file, everyone()))?;
        anyhow::Ok((grades, results))
    };
    let (handed_back, tables) = parallel::both(
        || hand_back(store, &register, decisions, &mut outputs, &mut people, &mut overview),
        draft_tables,
    );
    let (grades, results) = tables?;
    files.push((outputs.adopt(GRADES, grades)?, "a row for each student".to_owned()));
    let (zip, found) = handed_back?;
    overview.notices.extend(unknown_times(&register, &lateness).into_iter().chain(found.notices()));

    let needs_marks = !manifest.marking.rubric.is_empty()
        || lateness.iter().any(|lateness| lateness.question.is_some());
    if needs_marks
        && manifest.shard.is_none()
        && Overrides::write_blank(store, &manifest.marking, &people)?
    {
        files.push((
            Overrides::FILE.to_owned(),
            "new: for marks from a spreadsheet, if you use one".to_owned(),
        ));
    }
    if let Some(gradebook) = decisions.gradebook {
        let filled = gradebook.fill(&people, matches, &mut history, settings.replace_grades);
        history.save(store)?;
        overview.notices.extend(filled.notices);
        let name = outputs.put("gradebook.csv", &filled.content)?;
        files.push((name, format!("to upload: {}", filled.about)));
    }
    let withheld = Withheld::recall(store)?;
    let changes = Changes::among(&people, &withheld);
    if !changes.is_empty() {
        let name = outputs.write(changes::FILE, |file| changes.write(file))?;
        files.push((name, "each score that differs from the last run's".to_owned()));
    }
    let addresses = Addresses::named(&people);
    let page = html::Class {
        overview: &overview,
        slugs: addresses.all(),
        graded: &graded,
        similar: &kept_leads::get(store, &register.manifest)?,
        marker: None,
    };
    let report = outputs.write("report.html", |file| html::write(file, &page))?;
    // The next run reads the earlier scores from this file. It is written last, so that an
    // interrupted run leaves the old scores in place.
    let results = outputs.adopt(RESULTS, results)?;
    let hidden = if settings.reveal_hidden { ", with the hidden cases" } else { "" };
    files.extend([
        (report, "scores, common failures and each student's code".to_owned()),
        ("feedback/".to_owned(), format!("a file to hand back to each student{hidden}")),
        (zip, feedback_zip::purpose(manifest.layout).to_owned()),
        ("submissions/".to_owned(), "the sources, for a similarity checker".to_owned()),
        (results, "every case's result".to_owned()),
    ]);
    if !outputs.taken.is_empty() {
        overview.notices.insert(0, format!(
            "Kept as they were, since the harness did not write them or they were edited: {}. The new results lie beside them, with `.new` in their names. To change a score, use `harness mark` or {}.",
            text::list(&outputs.taken),
            Overrides::FILE
        ));
    }
    outputs.finish()?;
    withheld.save(store, &people)?;
    decisions.marks.note_published(store)?;
    Ok(Published { overview, changes, files })
}

/// Writes each student's feedback and sources, and `feedback.zip`. On the way it adds each student
/// to the overview, and gives each person their score. Returns the zip's name, and any notices.
fn hand_back(
    store: &Store,
    register: &Register,
    decisions: &Decisions,
    outputs: &mut Outputs,
    people: &mut [Person],
    overview: &mut Overview,
) -> Result<(String, StudentsByNotice)> {
    let mut found = StudentsByNotice::default();
    let draft = store.draft()?;
    let mut zip =
        FeedbackZip::new(std::io::BufWriter::new(draft.as_file()), register.manifest.layout);
    for (index, person) in people.iter_mut().enumerate() {
        let record = register.record(index)?;
        let graded = register.graded(index, record.clone().into());
        let feedback = feedback::text(&graded, &reports(&record, decisions.settings.reveal_hidden));
        overview.add(index, &graded);
        let slug = &person.slug;
        outputs.put(&format!("feedback/{slug}.txt"), feedback.as_bytes())?;
        for (name, file) in graded.sources() {
            let name = notebook::script_name(&name);
            outputs.put(&format!("submissions/{slug}/{name}"), file.text.as_bytes())?;
        }
        if register.is_present(index)
            && let Some(reason) = zip.add(slug, &record, &feedback)?
        {
            found.add(reason, &person.student, &person.id);
        }
        person.score = graded.score.total();
        person.awaits_marks =
            graded.is_unmarked() && graded.questions.is_empty() && person.automatic.is_some();
        if person.score > Some(person.max_score) {
            found.add("More than the maximum, by an override", &person.student, &person.id);
        }
        if decisions.gradebook.as_ref().is_some_and(|book| book.takes_comments()) {
            person.feedback = Some(feedback);
        }
    }
    zip.finish()?.into_inner().map_err(std::io::IntoInnerError::into_error)?;
    Ok((outputs.adopt("feedback.zip", draft)?, found))
}

fn reports(record: &StudentRecord, reveal_hidden: bool) -> Vec<&str> {
    let mut reports = Vec::new();
    for part in &record.parts {
        reports.push(match &part.revealed {
            Some(revealed) if reveal_hidden => revealed.as_str(),
            _ => part.feedback.as_str(),
        });
    }
    reports
}

/// Returns a notice about the students whose submission time is unknown, so that the late policy
/// could not be applied. For Canvas and Moodle it returns `None`, because the instructor is instead
/// asked about each of those students separately.
fn unknown_times(register: &Register, lateness: &[Lateness]) -> Option<String> {
    let manifest = &register.manifest;
    if manifest.marking.late.is_none()
        || matches!(manifest.layout, DownloadLayout::Canvas | DownloadLayout::Moodle)
    {
        return None;
    }
    let present = register.enrolment.people.iter().take(manifest.students.len());
    let unknown: Vec<_> = (present.zip(lateness))
        .filter(|(_, lateness)| lateness.days.is_none() && lateness.handed_in.is_none())
        .map(|(person, _)| who(&person.student, &person.id))
        .collect();
    let who = match unknown.len() {
        0 => return None,
        count if 2 * count > manifest.students.len() => text::count(count, "student"),
        _ => text::list(&unknown),
    };
    Some(format!(
        "No time of handing in is known for {who}, so no late penalty was taken. Give `days_late` in `harness mark` or overrides.csv."
    ))
}
