//! What the page shows of the files that a student handed in.

use harness_base::path::SlashPath;
use harness_base::text;
use serde_json::{Value, json};

use super::class::{Class, percent_encoded};
use super::failures::Failure;
use super::listing::{self, Highlight};
use crate::score::{FileKind, Graded};

/// Lists the sources of the part at this index, with the lines of its failures marked.
pub fn sources(graded: &Graded, part: usize, failures: &[Failure]) -> Vec<Value> {
    let earlier: usize = graded.parts[..part].iter().map(|part| part.sources.len()).sum();
    let part = &graded.parts[part];
    let mut listings = Vec::new();
    for (name, file) in graded.sources().skip(earlier).take(part.sources.len()) {
        let highlights: Vec<_> = (failures.iter().flat_map(|failure| &failure.place))
            .filter(|place| place.file == file.name)
            .map(|place| Highlight { lines: place.line..=place.line, passage: None })
            .collect();
        let mut listing = listing::context(&name, &file.text, &highlights);
        listing["key"] = json!(format!("{}/{}", part.outcome.exercise, file.name));
        listing["exact_name"] = json!(percent_encoded(&name));
        listings.push(listing);
    }
    listings
}

/// Lists the files that were not graded. Only `harness mark` can open one that is not text.
pub fn others(class: &Class, student: usize, graded: &Graded) -> Vec<Value> {
    let mut listings = Vec::new();
    for file in graded.other_files.iter() {
        let mut listing = listing::context(&file.name, file.text.as_deref().unwrap_or(""), &[]);
        let url = class.marker.as_ref().zip(file.hash.as_ref()).map(|(marker, hash)| {
            (marker.file_url)(student, hash)
                + &percent_encoded(SlashPath::new(&file.name).file_name())
        });
        listing["key"] = json!(format!("/{}", file.name));
        listing["exact_name"] = json!(percent_encoded(&file.name));
        listing["other"] = json!({
            "url": url,
            "size": text::size(file.bytes.max(1024)),
            "is_text": file.text.is_some(),
            "is_kept": file.hash.is_some(),
            "is_picture": matches!(FileKind::of(&file.name), FileKind::Picture(_)),
        });
        listings.push(listing);
    }
    listings
}
