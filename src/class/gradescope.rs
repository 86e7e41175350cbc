//! The metadata of a Gradescope export, which says who handed in each folder.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Deserialize;

use super::bundle::{Bundle, BundleEntry};
use super::layout::{DownloadLayout, Label};
use crate::exercise::HandedIn;

pub const METADATA: &str = "submission_metadata.yml";

#[derive(Deserialize)]
struct ExportedSubmission {
    #[serde(rename = ":submitters", alias = "submitters", default)]
    submitters: Vec<Submitter>,
    #[serde(rename = ":created_at", alias = "created_at")]
    created_at: Option<String>,
}

#[derive(Deserialize)]
struct Submitter {
    #[serde(rename = ":name", alias = "name")]
    name: Option<String>,
    #[serde(rename = ":sid", alias = "sid")]
    sid: Option<String>,
    #[serde(rename = ":email", alias = "email")]
    email: Option<String>,
}

/// Returns, for each folder, a label for each member of the group that handed it in.
pub fn submitters(bundle: &Bundle, metadata: &BundleEntry) -> Result<BTreeMap<String, Vec<Label>>> {
    // The file holds every attempt's test results too, so it may be of any length, and is streamed.
    let options = serde_saphyr::options! {
        budget: serde_saphyr::budget! {
            max_reader_input_bytes: None,
            max_events: usize::MAX,
            max_nodes: usize::MAX,
            max_total_scalar_bytes: usize::MAX,
        },
        with_snippet: false,
    };
    let folders: BTreeMap<String, ExportedSubmission> =
        bundle.read(metadata, |file| serde_saphyr::from_reader_with_options(file, options))??;
    let labels = |(folder, submission): (String, ExportedSubmission)| {
        let time = submission.created_at.as_deref().and_then(time);
        let anonymous = Label { time, ..DownloadLayout::Gradescope.read(&folder)? };
        let label = |Submitter { name, sid, email }| {
            let id = [sid, email].into_iter().flatten().find(|id| !id.is_empty());
            let id = id.unwrap_or_else(|| folder.clone());
            Label { student: name.unwrap_or_else(|| id.clone()), id, ..anonymous.clone() }
        };
        let labels: Vec<_> = submission.submitters.into_iter().map(label).collect();
        if labels.is_empty() { None } else { Some((folder, labels)) }
    };
    Ok(folders.into_iter().filter_map(labels).collect())
}

/// Ruby's YAML writes `2025-10-01 10:00:00.000000000 -07:00`, or `Z` for the offset.
fn time(written: &str) -> Option<HandedIn> {
    written.replacen(' ', "T", 1).replace(' ', "").parse().ok().map(HandedIn::Exact)
}
