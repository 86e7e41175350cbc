//! The time limits that were measured for problem packages, kept with a class's results.
//!
//! A measured limit depends on the machine and its load. Were it measured again for a regrade, the
//! same work could get another grade. `.harness/time-limits.json` holds `format`, which is 1, and
//! `seconds`, by a hash of each package's id and inputs.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use harness_base::cache::Key;
use harness_base::text;
use serde::{Deserialize, Serialize};

use super::store::{FOLDER, Store};
use crate::assignment::Assignment;
use crate::exercise::Exercise;

const FILE: &str = "time-limits.json";
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Kept {
    format: u32,
    seconds: BTreeMap<String, f64>,
}

/// Restores the time limits that an earlier run measured and saved in `out`. This applies only to
/// problem packages that do not state a limit of their own.
pub fn restore(out: &Path, assignment: &mut Assignment) -> Result<()> {
    let path = out.join(FOLDER).join(FILE);
    if !path.exists() {
        return Ok(());
    }
    let advice = || format!("cannot read {}; add --fresh to measure again", path.display());
    let kept: Kept = serde_json::from_str(&text::read(&path, text::MIB)?).with_context(advice)?;
    let is_sound = kept.seconds.values().all(|seconds| (0.0..1e6).contains(seconds));
    ensure!(kept.format == FORMAT && is_sound, advice());
    for part in assignment.parts.iter_mut().filter(|part| is_unstated(&part.exercise)) {
        if let Some(&seconds) = kept.seconds.get(&key(&part.exercise)?) {
            part.exercise.set_measured_limit(seconds);
        }
    }
    Ok(())
}

/// Saves the measured time limits with the results, and returns a sentence for the instructor about
/// each limit.
pub fn keep(store: &Store, assignment: &Assignment) -> Result<Vec<String>> {
    let (mut seconds, mut sentences) = (BTreeMap::new(), Vec::new());
    for exercise in assignment.exercises().filter(|exercise| exercise.has_measured_limit()) {
        seconds.insert(key(exercise)?, exercise.limits.cpu_seconds);
        sentences.push(format!(
            "The time limit of {} is {} s, from its own submissions. A regrade keeps it; to choose another, write it in the package's .timelimit.",
            exercise.id, exercise.limits.cpu_seconds
        ));
    }
    if !seconds.is_empty() {
        store
            .replace(&store.path(FILE), &serde_json::to_vec(&Kept { format: FORMAT, seconds })?)?;
    }
    Ok(sentences)
}

fn is_unstated(exercise: &Exercise) -> bool {
    exercise.package.as_ref().is_some_and(|package| !package.timing.is_stated)
}

/// Hashes the package's id and inputs, so that the limit is measured again if the inputs change.
fn key(exercise: &Exercise) -> Result<String> {
    let inputs = exercise.cases.iter().map(|case| case.origin.written().digest());
    Ok(Key::new(&exercise.id).with_all(inputs.collect::<Result<Vec<_>>>()?).hex())
}
