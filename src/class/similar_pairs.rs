//! Finds the pairs of similar submissions that the report shows.

use anyhow::Result;
use harness_base::source::SourceFile;

use super::record::StudentRecord;
use super::store::{Manifest, Store};
use crate::report::html::{Author, Leads, Pair, Ring};
use crate::similar::{self, Comparison, Fingerprint, Passage};

/// The number of pairs is limited, because each adds both of its sources to the page again.
const MAX_PAIRS: usize = 50;

/// Compares the stored submissions. `names` begins with the manifest's students, in their order.
pub fn find(store: &Store, manifest: &Manifest, names: &[String]) -> Result<Leads> {
    // The comparison ignores code that most of the class shares, and one shard is not enough to
    // find that code.
    if manifest.shard.is_some() {
        return Ok(Leads::default());
    }
    let mut comparison = Comparison::new(&manifest.supplied);
    let mut uploads = Vec::new();
    for slug in &manifest.students {
        let mut record = store.record(slug)?;
        uploads.push(record.attachment.take().map(|upload| upload.name));
        comparison.add(Fingerprint::of(&sources(record)));
    }
    let mut leads = comparison.leads(similar::THRESHOLD);
    // Drop the pairs of students who are in the same group, since they share one upload and so are
    // bound to match.
    leads.retain(|lead| uploads[lead.a].is_none() || uploads[lead.a] != uploads[lead.b]);

    let read = |student: usize| store.record(&manifest.students[student]).map(sources);
    let mut rings = Vec::new();
    for lead in leads.iter().take(MAX_PAIRS) {
        let passages = comparison.passages(&read(lead.a)?, &read(lead.b)?).into_iter();
        let places = |Passage { a, b }| [a, b].map(|place| (place.file, place.lines));
        let authors = [lead.a, lead.b].map(Author::Student);
        let passages = passages.map(places).collect();
        let pair = Pair { authors: authors.clone(), similarity: lead.similarity, passages };
        rings.push(Ring { members: authors.into(), pairs: vec![pair], more_pairs: 0 });
    }
    let notes = comparison.set_aside(names).into_iter().collect();
    Ok(Leads { notes, more_rings: leads.len() - rings.len(), rings })
}

fn sources(record: StudentRecord) -> Vec<SourceFile> {
    record.parts.into_iter().flat_map(|part| part.graded.sources).collect()
}
