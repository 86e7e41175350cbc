//! Makes every output from the stored records, holding one record in memory at a time.

use anyhow::Result;

use super::outputs::Outputs;
use super::overrides::Memory;
use super::person::Person;
use super::store::{Manifest, Record, Store};
use super::{Gradebook, Overrides};
use crate::cache::Key;
use crate::report::class::{self, Graded};
use crate::report::overview::Overview;
use crate::report::{self, csv, html};

pub struct Published {
    pub overview: Overview,
    /// The names in `--out`, each with what it is for.
    pub files: Vec<(String, String)>,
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
        let graded = store.record(slug)?.graded;
        let work = Key::new("work").with_all(graded.sources.iter().map(|file| &file.text)).hex();
        let (score, max_score) = (graded.score(), graded.outcome.max_score);
        let Graded { student, id, school_id, .. } = graded;
        Ok(Person { student, id, school_id, slug: slug.clone(), score, max_score, work })
    };
    manifest.students.iter().map(person).collect()
}

pub fn publish(
    store: &Store,
    manifest: &Manifest,
    overrides: &Overrides,
    gradebook: Option<&Gradebook>,
) -> Result<Published> {
    let mut overview = Overview::new(&manifest.title, &manifest.exercise, &manifest.notices);
    let mut people = people(store, manifest)?;
    let corrections = overrides.assign(&people, &mut overview.notices);
    let memory = Memory::update(store, &people, &corrections)?;
    let outdated: Vec<_> = people.iter().map(|person| memory.outdated(person)).collect();
    let record = |index: usize| -> Result<Record> {
        let mut record = store.record(&manifest.students[index])?;
        record.graded.correction = corrections.get(&index).cloned();
        record.graded.outdated.clone_from(&outdated[index]);
        Ok(record)
    };
    let graded = |index: usize| -> Result<Graded> { Ok(record(index)?.graded) };
    let everyone = || (0..manifest.students.len()).map(graded);

    let mut outputs = Outputs::open(store)?;
    let mut files = Vec::new();
    let grades = outputs.write("grades.csv", |file| csv::write(file, everyone()))?;
    files.push((grades, "a row for each student".to_owned()));
    let results = outputs.write("results.json", |file| class::write_json(file, everyone()))?;
    for (index, person) in people.iter_mut().enumerate() {
        let Record { graded, feedback, .. } = record(index)?;
        person.score = graded.score();
        overview.add(index, &graded);
        let slug = &person.slug;
        outputs.put(&format!("feedback/{slug}.txt"), graded.feedback(&feedback).as_bytes())?;
        for file in &graded.sources {
            outputs.put(&format!("submissions/{slug}/{}", file.name), file.text.as_bytes())?;
        }
    }
    if let Some(gradebook) = gradebook {
        let (content, about) = gradebook.fill(
            &people,
            &gradebook.find(&people, manifest.layout),
            &mut overview.notices,
        );
        files.push((outputs.put("gradebook.csv", &content)?, format!("to upload: {about}")));
    }
    let report = outputs.write("report.html", |file| html::write(file, &overview, &graded))?;
    files.extend([
        (report, "scores, common failures and each student's code".to_owned()),
        ("feedback/".to_owned(), "a file to hand back to each student".to_owned()),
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
