//! The results that a session holds in memory.

use std::fs;
use std::path::Path;
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};

use crate::class::addresses::Addresses;
use crate::class::enrolment::{AbsentRows, Decisions};
use crate::class::marks::Marks;
use crate::class::register::Register;
use crate::class::settings::Settings;
use crate::class::store::{self, Manifest, Store};
use crate::class::{Overrides, kept_leads, settings};
use crate::report::html::Leads;

pub struct Results {
    pub register: Register,
    pub leads: Leads,
    named: Addresses,
    anonymous: Addresses,
    stamps: Stamps,
}

/// The size and the time of each file whose change calls for loading the results again.
type Stamps = Vec<Option<(u64, SystemTime)>>;

impl Results {
    pub fn load(store: &Store, marks: &Marks) -> Result<Self> {
        let stamps = stamps(&store.out);
        let manifest = manifest(store)?;
        ensure!(
            manifest.exercise == marks.exercise(),
            "{} now holds the results of {}; start `harness mark` again",
            store.out.display(),
            manifest.exercise
        );
        let settings = Settings::recall(store)?;
        let decisions = Decisions {
            overrides: &Overrides::read(&store.out, &manifest.marking)?,
            gradebook: &settings.read_gradebook(&manifest.title, &manifest.marking)?,
            marks,
            settings: &settings,
        };
        let mut register = Register::open(store, &manifest, &decisions, AbsentRows::All)?;
        register.hold_records()?;
        Ok(Self {
            leads: kept_leads::get(store, &register.manifest)?,
            named: Addresses::named(register.people()),
            anonymous: Addresses::anonymous(register.people(), &manifest.exercise),
            register,
            stamps,
        })
    }

    pub fn is_current(&self, out: &Path) -> bool {
        self.stamps == stamps(out)
    }

    pub fn addresses(&self, hides_names: bool) -> &Addresses {
        if hides_names { &self.anonymous } else { &self.named }
    }
}

/// Reads the manifest of a whole class.
pub fn manifest(store: &Store) -> Result<Manifest> {
    let shown = store.out.display();
    let manifest = (store.manifest())
        .with_context(|| format!("{shown} is unfinished; run its `harness grade` again"))?;
    ensure!(
        manifest.shard.is_none(),
        "{shown} is one shard of a class; join the shards with `harness merge`, and mark the result"
    );
    Ok(manifest)
}

fn stamps(out: &Path) -> Stamps {
    let stamp = |path: &Path| {
        let about = fs::metadata(path).ok()?;
        Some((about.len(), about.modified().ok()?))
    };
    let own = out.join(store::FOLDER);
    vec![
        stamp(&own.join(store::MANIFEST)),
        stamp(&own.join(settings::FILE)),
        Overrides::path(out).as_deref().and_then(stamp),
    ]
}
