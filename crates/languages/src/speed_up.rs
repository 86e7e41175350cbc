//! A *speed-up* is a shared product that only makes later builds and runs faster, such as a
//! precompiled header. It takes longer to make than it saves once, so no student waits for it: a
//! build that lacks one goes without, and leaves a `Wish` for it.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, anyhow};
use harness_base::cache::Key;
use harness_sandbox::Command;
use serde::{Deserialize, Serialize};

use crate::build_context::Shared;
use crate::{BuildContext, Toolchain};

/// In a batch, a speed-up is made by the build that is this one in line to want it. A single use
/// would never repay it.
const WORTHWHILE_USE: usize = 2;

/// Says how a command's builds are used.
#[derive(Clone, Copy, PartialEq)]
pub enum Workload {
    /// A student waits for one result.
    Single,
    /// A student waits for each of many results, as in `--watch`.
    Repeated,
    /// Only the total time matters, as in `grade`.
    Batch,
}

/// Says how to make a speed-up in an empty folder. It must hold no text of a submission's, since
/// other submissions use the product.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Steps {
    /// The files to write first, by name.
    pub files: Vec<(String, Vec<u8>)>,
    pub commands: Vec<Command>,
}

/// Holds all that another process needs to make a speed-up.
#[derive(Clone, Serialize, Deserialize)]
pub struct Wish {
    pub toolchain: Toolchain,
    id: String,
    /// The ids of the shared products that the commands may read.
    reads: Vec<String>,
    steps: Steps,
}

/// The wishes of one command by their ids, each with the number of builds that have had it.
#[derive(Default)]
pub struct Wishes(Mutex<BTreeMap<String, (Wish, usize)>>);

impl Wishes {
    /// Returns the wishes that have not been granted, and forgets them.
    pub fn take(&self) -> Vec<Wish> {
        let mut wishes = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        std::mem::take(&mut *wishes).into_values().map(|(wish, _)| wish).collect()
    }

    /// Returns how many builds have now had this wish.
    fn add(&self, wish: &Wish) -> usize {
        let mut wishes = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (_, count) = wishes.entry(wish.id.clone()).or_insert_with(|| (wish.clone(), 0));
        *count += 1;
        *count
    }

    fn remove(&self, wish: &Wish) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).remove(&wish.id);
    }
}

impl Wish {
    /// Makes the speed-up, unless it exists or somebody else is making it. The context must have
    /// the wish's toolchain, and its folder is not used.
    pub fn grant(&self, context: &BuildContext) -> Result<()> {
        let make = |folder: &Path| {
            context.make_shared(folder, |context| {
                for id in &self.reads {
                    let entry = context.cache.get_by_id(id).context("the cache has changed")?;
                    context.in_use.borrow_mut().push(entry);
                }
                for (name, content) in &self.steps.files {
                    context.write(name, content)?;
                }
                for command in &self.steps.commands {
                    context.attempt(command.clone())?.map_err(|said| anyhow!(said))?;
                }
                Ok(())
            })
        };
        context.cache.get_or_make_unless_busy(&key_of(&self.id), make).map(drop)
    }
}

impl BuildContext<'_> {
    /// Returns the speed-up for `key` and this toolchain, if it is ready. `key` must cover all that
    /// `steps` holds. The commands may read the shared products that this build has used so far.
    pub(crate) fn speed_up(&self, key: Key, steps: impl FnOnce() -> Steps) -> Option<Shared> {
        let id = key.with(&self.toolchain.identity).hex();
        let find = || {
            let key = key_of(&id);
            Some(self.admit(&key, self.cache.get(&key)?))
        };
        if let Some(ready) = find() {
            return Some(ready);
        }
        let reads = self.in_use.borrow().iter().map(|entry| entry.id()).collect();
        let toolchain = self.toolchain.clone();
        let wish = Wish { toolchain, id: id.clone(), reads, steps: steps() };
        let uses = self.wishes.add(&wish);
        if self.workload != Workload::Batch || uses != WORTHWHILE_USE {
            return None;
        }
        // The batch's other builds go on without the speed-up meanwhile.
        wish.grant(self).ok()?;
        let made = find()?;
        self.wishes.remove(&wish);
        Some(made)
    }
}

fn key_of(id: &str) -> Key {
    Key::new("speed-up").with(id)
}
