//! Makes the speed-ups that a command's builds went without, such as precompiled headers. A
//! background process does that after the verdict, while the student reads and edits.

use std::cell::RefCell;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, bail};
use harness_base::cache::Cache;
use harness_languages::{BuildContext, Wish, Wishes, Workload};
use harness_sandbox::{Cancel, Confinement, Sandbox};
use serde::{Deserialize, Serialize};

use super::Engine;

const FLAG: &str = "--make-speed-ups";
const VARIABLE: &str = "HARNESS_SPEED_UPS";
/// The background process waits this long before it starts. A script may delete the cache as soon
/// as the harness exits, and that would fail if files were being added.
const PAUSE: Duration = Duration::from_secs(1);

/// Says when speed-ups are made.
#[derive(Clone, Copy)]
pub(super) enum When {
    InBackground,
    BeforeExit,
    Never,
}

impl When {
    pub(super) fn chosen() -> Result<Self> {
        match std::env::var(VARIABLE).unwrap_or_default().as_str() {
            "" | "background" => Ok(Self::InBackground),
            "wait" => Ok(Self::BeforeExit),
            "off" => Ok(Self::Never),
            _ => bail!("{VARIABLE} must be background, wait or off; correct it, or unset it"),
        }
    }
}

/// The message to the background process.
#[derive(Serialize, Deserialize)]
struct Order {
    confinement: Confinement,
    cache_root: PathBuf,
    cache_bound: u64,
    wishes: Vec<Wish>,
}

impl Engine {
    /// Sees to the speed-ups that builds have lacked since the last call. Call it once nobody is
    /// waiting for a result. A failure is ignored, since it only leaves later runs slower.
    pub fn make_speed_ups(&self) {
        let wishes = self.wishes.take();
        if wishes.is_empty() {
            return;
        }
        match self.speed_ups {
            When::InBackground => drop(self.leave_to_background(wishes)),
            When::BeforeExit => grant(&wishes, &self.sandbox, &self.cache),
            When::Never => {}
        }
    }

    fn leave_to_background(&self, wishes: Vec<Wish>) -> Result<()> {
        let order = Order {
            confinement: self.sandbox.confinement(),
            cache_root: self.cache.root().to_owned(),
            cache_bound: self.cache.bound(),
            wishes,
        };
        Ok(harness_sandbox::start_in_background(FLAG, &serde_json::to_vec(&order)?)?)
    }
}

/// If this is the background process, does its work and returns the exit code. Otherwise returns
/// `None`.
pub fn take_over() -> Option<ExitCode> {
    if std::env::args_os().nth(1)? != FLAG {
        return None;
    }
    Some(if follow_order().is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn follow_order() -> Result<()> {
    let order: Order = serde_json::from_slice(&harness_sandbox::enter_background()?)?;
    std::thread::sleep(PAUSE);
    let cache = Cache::at(crate::SOURCE_HASH, &order.cache_root, order.cache_bound);
    grant(&order.wishes, &Sandbox::new(order.confinement)?, &cache);
    Ok(())
}

fn grant(wishes: &[Wish], sandbox: &Sandbox, cache: &Cache) {
    for wish in wishes {
        // A cache that somebody has just deleted must not come back.
        if !cache.root().is_dir() {
            return;
        }
        let context = BuildContext {
            folder: cache.root(),
            toolchain: &wish.toolchain,
            sandbox,
            cache,
            cancel: &Cancel::default(),
            workload: Workload::Batch,
            wishes: &Wishes::default(),
            in_use: RefCell::default(),
            warnings: RefCell::default(),
        };
        // One speed-up may be possible where another is not.
        let _ = wish.grant(&context);
    }
}
