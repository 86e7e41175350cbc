//! Gathers what a project's commands may use besides its files, and runs a build with that.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use anyhow::{Context, Result, anyhow, ensure};
use harness_base::cache::{Cache, DAMAGED_CACHE, Entry, Key};
use harness_base::platform::{self, Canonical};
use harness_languages::BuildError;
use harness_sandbox::{Cancel, Command, Ending, Feed, Limit, Limits, Policy, Sandbox};

use super::snapshot::save;
use super::tools::Toolbox;
use super::workplace::{Address, Workplace};
use super::{SOURCE_AGE, files, lock, output};
use crate::compile::Engine;
use crate::exercise::project::{BUILD_SECONDS, Tree, is_library};
use crate::exercise::{CommandLine, Data, Exercise};

const LIBRARIES: &str = "node_modules";

/// All that a project's commands need, apart from its files.
pub(super) struct Environment {
    pub(super) cache: Cache,
    pub(super) toolbox: Arc<Toolbox>,
    readable: Vec<PathBuf>,
    pub(super) libraries: Option<Entry>,
    pub(super) build_limits: Limits,
}

impl Engine {
    pub(super) fn environment(&self, exercise: &Exercise, course: &Tree) -> Result<Environment> {
        let toolbox = self.toolbox(exercise);
        let mut readable: Vec<_> = toolbox.readable.iter().cloned().collect();
        if self.sandbox.protection().files {
            self.refuse_to_expose(exercise, &readable)?;
        }
        let libraries = self.libraries(course)?;
        readable.extend(libraries.iter().map(|entry| entry.path().join(LIBRARIES)));
        let seconds = exercise.project().map_or(BUILD_SECONDS, |project| project.build_seconds);
        let build_limits = exercise.limits_for_tool(seconds);
        Ok(Environment { cache: self.cache.clone(), toolbox, readable, libraries, build_limits })
    }

    /// Returns the tools that the exercise's commands use.
    pub fn toolbox(&self, exercise: &Exercise) -> Arc<Toolbox> {
        let commands = exercise.project_commands().into_iter().chain(exercise.rule_commands());
        let mut names: BTreeSet<_> =
            commands.flat_map(CommandLine::likely_tools).map(str::to_owned).collect();
        names.extend(exercise.project().iter().flat_map(|project| project.tools.clone()));
        let mut known = lock(&self.toolboxes);
        known
            .entry(names)
            .or_insert_with_key(|names| Arc::new(Toolbox::of(names, &self.also_readable)))
            .clone()
    }

    /// Fails if a folder that commands may read holds answers, or other students' work.
    fn refuse_to_expose(&self, exercise: &Exercise, readable: &[PathBuf]) -> Result<()> {
        let folders = [Some(exercise.folder.clone()), exercise.reference_folder()];
        let of_exercise = folders.into_iter().flatten().map(|folder| folder.path(""));
        let secrets = of_exercise.chain([self.cache.root().to_owned(), std::env::temp_dir()]);
        let secrets: Vec<_> = secrets.filter_map(|path| path.canonical().ok()).collect();
        for open in readable.iter().filter_map(|path| path.canonical().ok()) {
            if let Some(secret) = secrets.iter().find(|secret| secret.starts_with(&open)) {
                return Err(anyhow!(
                    "students' code could read {}, since it lies in {}, which is opened for a tool or by --allow-read; keep the two apart",
                    secret.display(),
                    open.display()
                ));
            }
        }
        Ok(())
    }

    /// Returns the cache entry that holds the course's libraries, if it has any. They are many, so
    /// they are known by their sizes and times, and not by their contents.
    fn libraries(&self, course: &Tree) -> Result<Option<Entry>> {
        let libraries = || course.iter().filter(|(path, _)| is_library(path));
        if libraries().next().is_none() {
            return Ok(None);
        }
        let stamp = |(name, data): (&String, &Data)| match data.path().map(Path::metadata) {
            Some(Ok(about)) => {
                format!("{name} {} {:?}", about.len(), platform::last_touched(&about))
            }
            _ => format!("{name} {data:?}"),
        };
        let key = Key::new("libraries").with(crate::SOURCE_HASH).with_all(libraries().map(stamp));
        if let Some(entry) = self.cache.get_unchecked(&key) {
            return Ok(Some(entry));
        }
        let write = |draft: &Path| files::write(draft, libraries(), SystemTime::now() - SOURCE_AGE);
        self.cache.get_or_make(&key, write).map(Some)
    }
}

/// The address that a build needs, if it needs one, and a function that fills its empty folder.
type Start<'a> = (Option<&'a Address>, &'a dyn Fn(&Path) -> Result<()>);

impl Environment {
    pub(super) fn link_libraries(&self, folder: &Path) -> Result<()> {
        let Some(entry) = &self.libraries else { return Ok(()) };
        platform::link_or_copy(entry.path().join(LIBRARIES), folder.join(LIBRARIES))
            .context("cannot put the course's libraries in the project's folder")
    }

    pub(super) fn launch(
        &self,
        line: &CommandLine,
        args: &[String],
        place: &Workplace,
        limits: Limits,
    ) -> Result<(Command, Policy)> {
        let directory = Some(place.path().to_owned());
        let command = Command { directory, ..self.toolbox.command(line, args)? };
        let writable = Some(place.outer().to_owned());
        Ok((command, Policy { limits, readable: self.readable.clone(), writable }))
    }

    /// Runs a build command. If it succeeds, what it left is saved in the folder `store`.
    pub(super) fn build(
        &self,
        sandbox: &Sandbox,
        line: &CommandLine,
        (address, fill): Start,
        store: &Path,
        cancel: &Cancel,
    ) -> Result<(), BuildError> {
        let attempt = |is_alone: bool| -> Result<_> {
            let place = Workplace::open(&self.cache, address)?;
            fill(place.path())?;
            let (command, policy) = self.launch(line, &[], &place, self.build_limits)?;
            let run = if is_alone { Sandbox::run_alone } else { Sandbox::run };
            let ran = run(sandbox, &command, Feed::Stdin(&[]), &policy, cancel)?;
            ensure!(ran.ending != Ending::Cancelled, "the build was cancelled");
            if ran.ending == Ending::Exited(0) {
                save(&place, store, address.is_some())?;
            }
            Ok((ran.ending, place.relative(&[ran.stdout, ran.stderr].concat())))
        };
        let (mut ending, mut said) = attempt(false)?;
        // A busy machine may be to blame for a timeout on the clock.
        if ending == Ending::Exceeded(Limit::Wall) {
            (ending, said) = attempt(true)?;
        }
        if ending == Ending::Exited(0) {
            return Ok(());
        }
        if !self.libraries.iter().all(Entry::is_intact) {
            return Err(anyhow!("{DAMAGED_CACHE}").into());
        }
        Err(output::build_error(line, &output::ending(ending, &self.build_limits), &said).into())
    }
}
