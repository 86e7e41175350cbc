//! Builds a project with the course's own command, and keeps the built folder in the cache.
//!
//! No command ever runs in the cache. Each gets a copy of the built folder, so it cannot change what
//! the next one finds.

mod environment;
mod files;
pub mod output;
mod snapshot;
pub mod tools;
mod workplace;

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use environment::Environment;
use harness_base::cache::{self, Entry, Key};
use harness_base::parallel::Memo;
use harness_languages::{BuildError, CompileError};
use harness_sandbox::{Cancel, Command, Ending, Limit, Limits, Policy, Sandbox};
pub use snapshot::Snapshot;
use snapshot::{made_folder, save};
pub use workplace::Workplace;

use super::Engine;
use crate::exercise::project::{COMMAND_SECONDS, Tree, is_library};
use crate::exercise::{CommandLine, Exercise, Input};

/// The sources are dated this long ago, so that all that a build makes is newer, even on a file
/// system with coarse times.
const SOURCE_AGE: Duration = Duration::from_secs(4);

/// A project that is ready to run.
pub struct ProjectBuild {
    environment: Environment,
    built: Arc<Snapshot>,
    key: Key,
    /// The command of each case that has none of its own.
    pub run: Option<CommandLine>,
    /// The limits of a command that runs tests, apart from its time.
    pub tool_limits: Limits,
    /// The results of the cases' own builds, by `Key::hex`.
    own_builds: Memo<String, Result<Arc<Snapshot>, CompileError>>,
    /// If the cases share a folder, this is that folder as the last case left it.
    shared: Mutex<Option<Arc<Snapshot>>>,
}

impl Engine {
    /// Lays the course's files over the student's, and runs `build` on them. If that was done
    /// before, the result comes from the cache.
    pub fn build_project(
        &self,
        exercise: &Exercise,
        (student, course): (&Tree, &Tree),
        build: Option<&CommandLine>,
        cancel: &Cancel,
    ) -> Result<ProjectBuild, BuildError> {
        let mut sources: Tree = student.clone();
        let of_course = course.iter().filter(|(path, _)| !is_library(path));
        sources.extend(of_course.map(|(path, data)| (path.clone(), data.clone())));
        let environment = self.environment(exercise, course)?;
        let conditions = (
            build,
            environment.build_limits,
            environment.libraries.as_ref().map(Entry::path),
            self.sandbox.protection(),
            std::env::temp_dir(),
        );
        let key = Key::new("project")
            .with(crate::SOURCE_HASH)
            .with(environment.toolbox.identity())
            .with(format!("{conditions:?}"));
        let key = with_files(key, &sources)?;
        let lay_out = |folder: &Path| {
            files::write(folder, &sources, SystemTime::now() - SOURCE_AGE)?;
            environment.link_libraries(folder)
        };
        let entry = self.cache.get_or_make(&key, |draft| match build {
            Some(build) => environment.build(&self.sandbox, build, (None, &lay_out), draft, cancel),
            None => Ok(lay_out(&made_folder(draft)?)?),
        })?;
        Ok(ProjectBuild {
            environment,
            built: Snapshot::cached(entry),
            key,
            run: exercise.project().and_then(|project| project.run.clone()),
            tool_limits: exercise.limits_for_tool(COMMAND_SECONDS),
            own_builds: Memo::default(),
            shared: Mutex::default(),
        })
    }
}

impl ProjectBuild {
    /// Makes the cases from now on share one folder.
    pub fn share_folder(&self) {
        *lock(&self.shared) = Some(self.built.clone());
    }

    /// Returns the folder that a case starts from. If the case has a build of its own, that is run
    /// first, with the case's hidden files.
    pub fn start_of(
        &self,
        sandbox: &Sandbox,
        input: &Input,
        cancel: &Cancel,
    ) -> Result<Arc<Snapshot>, BuildError> {
        let shared = lock(&self.shared).clone();
        let before = shared.as_ref().unwrap_or(&self.built);
        let Some(line) = &input.commands.build else { return Ok(before.clone()) };
        let address = before.address.as_ref();
        let fill = |folder: &Path| {
            files::copy(&before.files(), folder)?;
            files::write(folder, &input.hidden_data, SystemTime::now())
        };
        let build =
            |store: &Path| self.environment.build(sandbox, line, (address, &fill), store, cancel);
        if shared.is_some() {
            return Snapshot::temporary(build);
        }
        // The first address is part of the key, since a build that is made again gets a new one.
        let key = self.key.clone().with(format!("{line:?} {:?}", before.address));
        let key = with_files(key, &input.hidden_data)?;
        let result = self.own_builds.get_or_try(key.hex(), || {
            match self.environment.cache.get_or_make(&key, build) {
                Ok(entry) => Ok(Ok(Snapshot::cached(entry))),
                Err(BuildError::Rejected(error)) => Ok(Err(error)),
                Err(fault) => Err(fault),
            }
        })?;
        Ok(result?)
    }

    /// Copies `start` to a workplace, adds the case's files, and returns the case's command there.
    pub fn place(
        &self,
        start: &Snapshot,
        input: &Input,
        limits: Limits,
    ) -> Result<(Workplace, Command, Policy)> {
        let line = input.commands.run.as_ref().or(self.run.as_ref()).context(
            "this project has no `run` for an input of your own; choose one of its cases with --case",
        )?;
        let place = Workplace::open(&self.environment.cache, start.address.as_ref())?;
        files::copy(&start.files(), place.path())?;
        if input.commands.build.is_none() {
            files::write(place.path(), &input.hidden_data, SystemTime::now())?;
        }
        files::write(place.path(), &input.files, SystemTime::now() - SOURCE_AGE)?;
        let (command, policy) = self.environment.launch(line, &input.argv, &place, limits)?;
        Ok((place, command, policy))
    }

    /// If the cases share a folder, keeps what this case has left for the next one.
    pub fn hand_on(&self, place: &Workplace, ending: Ending) -> Result<()> {
        let mut shared = lock(&self.shared);
        // A case that filled the disk or is about to be tried again leaves nothing.
        if shared.is_none() || matches!(ending, Ending::Exceeded(Limit::Disk | Limit::Wall)) {
            return Ok(());
        }
        *shared = Some(Snapshot::temporary(|store| save(place, store, true))?);
        Ok(())
    }

    /// Returns a key that changes whenever the files, the build or the tools do.
    pub fn fingerprint(&self) -> Key {
        self.key.clone()
    }

    /// Returns false if the cache was deleted or is damaged. The next build is then made afresh.
    pub fn is_intact(&self) -> bool {
        let own_builds = self.own_builds.values();
        let snapshots = own_builds.iter().flatten().chain([&self.built]);
        cache::are_intact(snapshots.filter_map(|it| it.entry()).chain(&self.environment.libraries))
    }
}

fn with_files(mut key: Key, files: &Tree) -> Result<Key> {
    for (path, data) in files {
        key = key.with(path).with(data.bytes()?);
    }
    Ok(key)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
