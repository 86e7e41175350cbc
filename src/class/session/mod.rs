//! One run of `harness mark`: what it shows, what it saves, and how it finishes.
//!
//! A session holds the results in memory, and holds the store's lock only while it loads them or
//! finishes. So `grade` and other markers can work in the same folder, and `refresh` picks up what
//! they wrote.

mod changes;
mod results;
mod views;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use results::Results;
pub use views::{HandedInFile, Viewer};

use super::marks::Marks;
use super::settings::Settings;
use super::store::{self, Store};
use super::{Decisions, Overrides, Shard, publish};
use crate::report::html;

pub struct Session {
    out: PathBuf,
    marker: String,
    share: Option<Shard>,
    marks: Marks,
    results: Results,
    /// The reason why newer results could not be loaded, while that lasts.
    trouble: Option<String>,
}

impl Session {
    /// Opens a results folder. `settings` are added to those of the last run. If another run has the
    /// folder, this calls `waiting` and waits.
    pub fn open(
        out: &Path,
        marker: &str,
        share: Option<Shard>,
        settings: &Settings,
        waiting: impl FnOnce(),
    ) -> Result<Self> {
        ensure!(
            out.join(store::FOLDER).is_dir(),
            "{} holds no results; give the --out folder of `harness grade`, with its {} folder",
            out.display(),
            store::FOLDER
        );
        let store = Store::open(out, waiting)?;
        let manifest = results::manifest(&store)?;
        let marks = Marks::read(out, &manifest.exercise)?;
        marks.path_of(marker)?;
        let mut kept = Settings::recall(&store)?;
        kept.add(settings);
        kept.read_gradebook(&manifest.title, &manifest.marking)
            .context("give the gradebook's export with --gradebook")?;
        kept.keep(&store)?;
        let results = Results::load(&store, &marks)?;
        Ok(Self {
            out: out.to_owned(),
            marker: marker.to_owned(),
            share,
            marks,
            results,
            trouble: None,
        })
    }

    pub fn title(&self) -> &str {
        &self.results.register.manifest.title
    }

    pub fn own_file(&self) -> Result<PathBuf> {
        self.marks.path_of(&self.marker)
    }

    /// Picks up other markers' work, and newer results. Results that cannot be loaded do not stop
    /// the marking, so the earlier ones stay and the page gives the reason.
    pub fn refresh(&mut self) -> Result<()> {
        let refreshed = self.marks.refresh();
        if !matches!(refreshed, Ok(false)) {
            self.results.register.use_marks(&self.marks);
        }
        refreshed?;
        self.trouble = self.reload_results().err().map(|error| format!("{error:#}"));
        Ok(())
    }

    fn reload_results(&mut self) -> Result<()> {
        if self.results.is_current(&self.out) {
            return Ok(());
        }
        let store = Store::open_if_free(&self.out)?.context("`harness grade` is running")?;
        self.results = Results::load(&store, &self.marks)?;
        Ok(())
    }

    /// Writes every output again, as the last `grade` would, and returns a summary in HTML.
    pub fn finish(&mut self, viewer: &Viewer) -> Result<String> {
        let store = Store::open_if_free(&self.out)?
            .context("another run is writing the results; finish again when it has ended")?;
        let manifest = results::manifest(&store)?;
        let settings = Settings::recall(&store)?;
        let decisions = Decisions {
            overrides: &Overrides::read(&self.out, &manifest.marking)?,
            gradebook: &settings.read_gradebook(&manifest.title, &manifest.marking)?,
            marks: &Marks::read(&self.out, &manifest.exercise)?,
            settings: &settings,
        };
        let published = publish(&store, &manifest, &decisions)?;
        html::finished(&html::Finished {
            overview: &published.overview,
            students: published.overview.students.max(self.results.register.people().len()),
            folder: &std::path::absolute(&self.out)?,
            files: &published.files,
            has_gradebook: settings.gradebook.is_some(),
            hides_names: viewer.hides_names,
        })
    }
}
