//! Finds the rings of similar submissions that the report shows.

use anyhow::Result;
use harness_base::source::SourceFile;

use super::past_terms::PastTerms;
use super::record::StudentRecord;
use super::store::{Manifest, Store};
use crate::report::html::{Author, Leads, Pair, Ring};
use crate::similar::{Comparison, Fingerprint, Kind, Passage, SimilarPair};

/// The number of pairs is limited, because each adds both of its sources to the page again.
const MAX_PAIRS: usize = 50;
/// This limit keeps one large ring from crowding out the other rings.
const MAX_PAIRS_OF_A_RING: usize = 10;

/// Compares the stored submissions with each other, and with those of the stored past terms.
pub fn find(store: &Store, manifest: &Manifest) -> Result<Leads> {
    // What stands out depends on the whole class, and one shard is not enough to tell.
    if manifest.shard.is_some() {
        return Ok(Leads::default());
    }
    let (class_size, past) = (manifest.students.len(), PastTerms::recall(store)?);
    let mut comparison = Comparison::new(&manifest.supplied, class_size);
    let mut uploads = Vec::new();
    for slug in &manifest.students {
        let mut record = store.record(slug)?;
        uploads.push(record.attachment.take().map(|upload| upload.name));
        comparison.add(Fingerprint::of(&sources(record)));
    }
    for work in &past.submissions {
        comparison.add(Fingerprint::of(&work.files));
    }
    // The students of a group share one upload, and so are bound to match.
    let are_partners =
        |a: usize, b: usize| b < class_size && uploads[a].is_some() && uploads[a] == uploads[b];
    let findings = comparison.find(None, are_partners);

    let past_work = |at: usize| at.checked_sub(class_size).map(|at| &past.submissions[at]);
    let author = |at: usize| match past_work(at) {
        Some(work) => Author::Past { name: work.label() },
        None => Author::Student(at),
    };
    let files = |at: usize| match past_work(at) {
        Some(work) => Ok(work.files.clone()),
        None => store.record(&manifest.students[at]).map(sources),
    };
    let side_by_side = |pair: &SimilarPair| -> Result<Pair> {
        let passages = comparison.passages(pair, &files(pair.a)?, &files(pair.b)?).into_iter();
        let places = |Passage { a, b }| [a, b].map(|place| (place.file, place.lines));
        Ok(Pair {
            authors: [pair.a, pair.b].map(author),
            similarity: pair.similarity,
            is_by_wording: pair.kind == Kind::Wording,
            passages: passages.map(places).collect(),
            past_files: past_work(pair.b).map(|work| work.files.clone()).unwrap_or_default(),
        })
    };
    let (mut rings, mut room) = (Vec::new(), MAX_PAIRS);
    for ring in &findings.rings {
        if room == 0 {
            break;
        }
        let links = ring.links.iter().take(room.min(MAX_PAIRS_OF_A_RING));
        let pairs = links.map(side_by_side).collect::<Result<Vec<_>>>()?;
        room -= pairs.len();
        rings.push(Ring {
            members: ring.members.iter().copied().map(author).collect(),
            more_pairs: ring.pairs.len() - pairs.len(),
            pairs,
        });
    }
    Ok(Leads {
        notes: past.summary().into_iter().chain(findings.notes).collect(),
        set_aside: findings.set_aside,
        more_rings: findings.rings.len() - rings.len(),
        rings,
    })
}

fn sources(record: StudentRecord) -> Vec<SourceFile> {
    record.parts.into_iter().flat_map(|part| part.graded.sources).collect()
}
