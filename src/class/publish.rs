//! Makes every output from the stored records, holding one record in memory at a time.

use anyhow::Result;

use super::outputs::Outputs;
use super::store::{Manifest, Record, Store};
use super::{Gradebook, Overrides};
use crate::report::class::{self, Graded};
use crate::report::overview::Overview;
use crate::report::{self, csv, html};

/// As much of a student as matching against a spreadsheet takes.
pub(super) struct Person {
    pub student: String,
    pub id: String,
    pub slug: String,
    pub score: Option<f64>,
    pub max_score: f64,
}

pub struct Published {
    pub overview: Overview,
    /// The names in `--out`, each with what it is for.
    pub files: Vec<(String, String)>,
}

pub fn publish(
    store: &Store,
    manifest: &Manifest,
    overrides: &Overrides,
    gradebook: Option<&Gradebook>,
) -> Result<Published> {
    let mut overview = Overview::new(&manifest.title, &manifest.exercise, &manifest.notices);
    let person = |slug: &String| {
        let graded = store.record(slug)?.graded;
        let (score, max_score) = (graded.score(), graded.outcome.max_score);
        Ok(Person { student: graded.student, id: graded.id, slug: slug.clone(), score, max_score })
    };
    let mut people = manifest.students.iter().map(person).collect::<Result<Vec<_>>>()?;
    let corrections = overrides.assign(&people, &mut overview.notices);
    let record = |index: usize| -> Result<Record> {
        let mut record = store.record(&manifest.students[index])?;
        record.graded.correction = corrections.get(&index).cloned();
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
        let (content, about) = gradebook.fill(&people, manifest.layout, &mut overview.notices);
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
