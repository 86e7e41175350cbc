//! Keeps the result of the search for alike submissions, which takes seconds in a large class and
//! does not depend on the marks.

use std::fs;

use anyhow::Result;
use harness_base::cache::Key;
use serde::{Deserialize, Serialize};

use super::store::{Manifest, Store};
use super::{migrate, past_terms, similar_pairs};
use crate::report::html::Leads;

const FILE: &str = "leads.json";
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Kept {
    format: u32,
    /// A hash of the harness's source, and of all that the search reads.
    key: String,
    leads: Leads,
}

/// Returns the leads that are kept, or else searches for them and keeps them.
pub fn get(store: &Store, manifest: &Manifest) -> Result<Leads> {
    let key = key_of(store, manifest)?;
    if let Ok(Some(kept)) = store.recall::<Kept>(FILE, FORMAT, migrate::none)
        && kept.key == key
    {
        return Ok(kept.leads);
    }
    let leads = similar_pairs::find(store, manifest)?;
    let kept = Kept { format: FORMAT, key, leads };
    store.replace(&store.path(FILE), &serde_json::to_vec(&kept)?)?;
    Ok(kept.leads)
}

fn key_of(store: &Store, manifest: &Manifest) -> Result<String> {
    let mut key = Key::new(crate::SOURCE_HASH)
        .with(serde_json::to_vec(&(&manifest.supplied, manifest.shard))?)
        .with(fs::read(store.path(past_terms::FILE)).unwrap_or_default());
    for slug in &manifest.students {
        key = key.with(fs::read(store.record_path(slug))?);
    }
    Ok(key.hex())
}
