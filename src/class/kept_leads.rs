//! Keeps the result of the search for alike submissions, which takes seconds in a large class and
//! does not depend on the marks.

use anyhow::Result;
use harness_base::cache::Key;
use serde::{Deserialize, Serialize};

use super::register::Register;
use super::store::Store;
use super::{migrate, similar_pairs};
use crate::report::html::Leads;

pub const FILE: &str = "leads.json";
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Kept {
    format: u32,
    /// A hash of the harness's source, and of the students' work in their order.
    key: String,
    leads: Leads,
}

/// Returns the leads that are kept, or else searches for them and keeps them.
pub fn get(store: &Store, register: &Register) -> Result<Leads> {
    let present = &register.people()[..register.manifest.students.len()];
    let key = Key::new(crate::SOURCE_HASH).with_all(present.iter().map(|one| &one.work)).hex();
    if let Ok(Some(kept)) = store.recall::<Kept>(FILE, FORMAT, migrate::none)
        && kept.key == key
    {
        return Ok(kept.leads);
    }
    let leads = similar_pairs::find(store, &register.manifest)?;
    let kept = Kept { format: FORMAT, key, leads };
    store.replace(&store.path(FILE), &serde_json::to_vec(&kept)?)?;
    Ok(kept.leads)
}
