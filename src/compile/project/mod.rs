//! Builds a project with the course's own command, and keeps the built folder in the cache.
//!
//! No command ever runs in the cache. Each gets a copy of the built folder, so it cannot change what
//! the next one finds.

mod files;
pub mod output;
pub mod tools;
mod workplace;

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, anyhow, ensure};
use harness_base::cache::{self, Cache, Entry, Key};
use harness_base::platform::{self, Canonical};
use harness_languages::{BuildError, CompileError};
use harness_sandbox::{Cancel, Command, Ending, Feed, Limit, Limits, Policy, Sandbox};
use tempfile::TempDir;
use tools::Toolbox;
use workplace::Address;
pub use workplace::Workplace;

use super::Engine;
use crate::exercise::project::{BUILD_SECONDS, COMMAND_SECONDS, Tree, is_library};
use crate::exercise::{CommandLine, Data, Exercise, Input};

/// In a cache entry, this folder holds the project's files.
const FILES: &str = "files";
/// In a cache entry, this file holds the `Address` at which the build ran, if one did.
const ADDRESS: &str = "address";
const LIBRARIES: &str = "node_modules";
/// The sources are dated this long ago, so that all that a build makes is newer, even on a file
/// system with coarse times.
const SOURCE_AGE: Duration = Duration::from_secs(4);

/// A project that is ready to run.
pub struct ProjectBuild {
    bench: Bench,
    built: Arc<Snapshot>,
    key: Key,
    /// The command of each case that has none of its own.
    pub run: Option<CommandLine>,
    /// The limits of a command that runs tests, apart from its time.
    pub tool_limits: Limits,
    /// The results of the cases' own builds, by `Key::hex`.
    own_builds: Mutex<HashMap<String, Result<Arc<Snapshot>, CompileError>>>,
    /// If the cases share a folder, this is that folder as the last case left it.
    shared: Mutex<Option<Arc<Snapshot>>>,
}

/// All that a project's commands need, apart from its files.
struct Bench {
    cache: Cache,
    toolbox: Arc<Toolbox>,
    readable: Vec<PathBuf>,
    libraries: Option<Entry>,
    build_limits: Limits,
}

/// A project's folder as it was at some moment.
pub struct Snapshot {
    store: Store,
    /// The address at which the files were made. Files that no command has touched have none.
    address: Option<Address>,
}

enum Store {
    Cached(Entry),
    Temporary(TempDir),
}

impl Snapshot {
    fn cached(entry: Entry) -> Arc<Self> {
        let address = fs::read_to_string(entry.path().join(ADDRESS)).unwrap_or_default();
        Arc::new(Self { address: Address::parse(&address), store: Store::Cached(entry) })
    }

    fn files(&self) -> PathBuf {
        match &self.store {
            Store::Cached(entry) => entry.path().join(FILES),
            Store::Temporary(folder) => folder.path().join(FILES),
        }
    }

    fn entry(&self) -> Option<&Entry> {
        if let Store::Cached(entry) = &self.store { Some(entry) } else { None }
    }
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
        let bench = self.bench(exercise, course)?;
        let conditions = (
            build,
            bench.build_limits,
            &self.also_readable,
            bench.libraries.as_ref().map(Entry::path),
            self.sandbox.protection(),
            std::env::temp_dir(),
        );
        let key = Key::new("project")
            .with(crate::SOURCE_HASH)
            .with(bench.toolbox.identity())
            .with(format!("{conditions:?}"));
        let key = with_files(key, &sources)?;
        let lay_out = |folder: &Path| {
            files::write(folder, &sources, SystemTime::now() - SOURCE_AGE)?;
            bench.link_libraries(folder)
        };
        let entry = self.cache.get_or_make(&key, |draft| match build {
            Some(build) => {
                bench.build(&self.sandbox, build, (&Address::new(), &lay_out), draft, cancel)
            }
            None => Ok(lay_out(&made_folder(draft)?)?),
        })?;
        Ok(ProjectBuild {
            bench,
            built: Snapshot::cached(entry),
            key,
            run: exercise.project().and_then(|project| project.run.clone()),
            tool_limits: exercise.limits_for_tool(COMMAND_SECONDS),
            own_builds: Mutex::default(),
            shared: Mutex::default(),
        })
    }

    fn bench(&self, exercise: &Exercise, course: &Tree) -> Result<Bench> {
        let toolbox = self.toolbox(exercise);
        let mut readable: Vec<_> =
            toolbox.readable.iter().chain(&self.also_readable).cloned().collect();
        if self.sandbox.protection().files {
            self.refuse_to_expose(exercise, &readable)?;
        }
        let libraries = self.libraries(course)?;
        readable.extend(libraries.iter().map(|entry| entry.path().join(LIBRARIES)));
        let seconds = exercise.project().map_or(BUILD_SECONDS, |project| project.build_seconds);
        let build_limits = exercise.limits_for_tool(seconds);
        Ok(Bench { cache: self.cache.clone(), toolbox, readable, libraries, build_limits })
    }

    /// Returns the tools that the exercise's commands use.
    pub fn toolbox(&self, exercise: &Exercise) -> Arc<Toolbox> {
        let commands = exercise.project_commands().into_iter().chain(exercise.rule_commands());
        let mut names: BTreeSet<_> =
            commands.flat_map(CommandLine::likely_tools).map(str::to_owned).collect();
        names.extend(exercise.project().iter().flat_map(|project| project.tools.clone()));
        let mut known = lock(&self.toolboxes);
        known.entry(names).or_insert_with_key(|names| Arc::new(Toolbox::of(names))).clone()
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
        let write = |draft: &Path| files::write(draft, libraries(), SystemTime::now() - SOURCE_AGE);
        self.cache.get_or_make(&key, write).map(Some)
    }
}

/// An address, and a function that fills an empty folder there.
type Start<'a> = (&'a Address, &'a dyn Fn(&Path) -> Result<()>);

impl Bench {
    fn link_libraries(&self, folder: &Path) -> Result<()> {
        let Some(entry) = &self.libraries else { return Ok(()) };
        platform::link_or_copy(entry.path().join(LIBRARIES), folder.join(LIBRARIES))
            .context("cannot put the course's libraries in the project's folder")
    }

    fn launch(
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
    fn build(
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
                save(&place, store)?;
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
        Err(output::build_error(line, &output::ending(ending, &self.build_limits), &said).into())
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
        let address = before.address.clone().unwrap_or_else(Address::new);
        let fill = |folder: &Path| {
            files::copy(&before.files(), folder)?;
            files::write(folder, &input.hidden_data, SystemTime::now())
        };
        let build =
            |store: &Path| self.bench.build(sandbox, line, (&address, &fill), store, cancel);
        if shared.is_some() {
            let store = temporary_folder()?;
            build(store.path())?;
            return Ok(Arc::new(Snapshot {
                store: Store::Temporary(store),
                address: Some(address),
            }));
        }
        // The first address is part of the key, since a build that is made again gets a new one.
        let key = self.key.clone().with(format!("{line:?} {:?}", before.address));
        let key = with_files(key, &input.hidden_data)?;
        let mut known = lock(&self.own_builds);
        if let Some(result) = known.get(&key.hex()) {
            return Ok(result.clone()?);
        }
        let result = match self.bench.cache.get_or_make(&key, build) {
            Ok(entry) => Ok(Snapshot::cached(entry)),
            Err(BuildError::Rejected(error)) => Err(error),
            Err(fault) => return Err(fault),
        };
        known.insert(key.hex(), result.clone());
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
        let address = start.address.clone().unwrap_or_else(Address::new);
        let place = Workplace::open(&self.bench.cache, &address)?;
        files::copy(&start.files(), place.path())?;
        if input.commands.build.is_none() {
            files::write(place.path(), &input.hidden_data, SystemTime::now())?;
        }
        files::write(place.path(), &input.files, SystemTime::now() - SOURCE_AGE)?;
        let (command, policy) = self.bench.launch(line, &input.argv, &place, limits)?;
        Ok((place, command, policy))
    }

    /// If the cases share a folder, keeps what this case has left for the next one.
    pub fn hand_on(&self, place: &Workplace, ending: Ending) -> Result<()> {
        let mut shared = lock(&self.shared);
        // A case that filled the disk or is about to be tried again leaves nothing.
        if shared.is_none() || matches!(ending, Ending::Exceeded(Limit::Disk | Limit::Wall)) {
            return Ok(());
        }
        let (store, address) = (temporary_folder()?, Some(place.address().clone()));
        save(place, store.path())?;
        *shared = Some(Arc::new(Snapshot { store: Store::Temporary(store), address }));
        Ok(())
    }

    /// Returns a key that changes whenever the files, the build or the tools do.
    pub fn fingerprint(&self) -> Key {
        self.key.clone()
    }

    /// Returns false if the cache was deleted or is damaged. The next build is then made afresh.
    pub fn is_intact(&self) -> bool {
        let own_builds = lock(&self.own_builds);
        let snapshots = own_builds.values().flatten().chain([&self.built]);
        cache::are_intact(snapshots.filter_map(|it| it.entry()).chain(&self.bench.libraries))
    }
}

/// Copies a workplace's files and its address into the empty folder `store`.
fn save(place: &Workplace, store: &Path) -> Result<()> {
    let folder = made_folder(store)?;
    if place.is_in_place() {
        files::copy(place.path(), &folder)?;
    }
    fs::write(store.join(ADDRESS), place.address().as_str())
        .with_context(|| format!("cannot write to {}", store.display()))
}

fn made_folder(store: &Path) -> Result<PathBuf> {
    let folder = store.join(FILES);
    fs::create_dir(&folder).with_context(|| format!("cannot write to {}", store.display()))?;
    Ok(folder)
}

fn temporary_folder() -> Result<TempDir> {
    platform::private_folder("harness-kept-")
        .context("cannot make a temporary folder; check TMPDIR")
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
