//! A finished build: how to start it, and what is known about it.

use std::path::PathBuf;
use std::sync::Arc;

use harness_base::cache::{self, Entry, Key};
use harness_base::path::SlashPath;
use harness_languages::{
    Asset, Buildable, Built, CompileError, Crash, Framework, Invocation, Language, Program, Recipe,
    Toolchain, Warning,
};
use harness_sandbox::{Command, Limits};

use super::project::ProjectBuild;

/// The compiler works in this folder of a cache entry. The recipe lies beside the folder, where the
/// compiler cannot write.
pub(super) const FILES: &str = "files";

/// A program that is ready to run: one that the harness built, an existing executable, or a project.
pub enum Build {
    Compiled(Box<Compiled>),
    Ready(PathBuf, Vec<Asset>),
    Project(Box<ProjectBuild>),
}

pub struct Compiled {
    pub(super) code: Buildable,
    pub(super) toolchain: Arc<Toolchain>,
    /// Each run finds these files in its working folder.
    pub(super) assets: Vec<Asset>,
    pub(super) framework: Option<Framework>,
    pub(super) second_try: Option<SecondTry>,
    pub(super) recipe: Recipe,
    pub(super) entry: Entry,
    /// Runs read these cache entries, which several builds share.
    pub(super) shared: Vec<Entry>,
    /// The shared cache entries that the compiler read, or none if this build came from the cache.
    /// If one is damaged, the build may be too.
    pub(super) ingredients: Vec<Entry>,
}

/// A version of the student's script without its top-level statements. It is run as a second try if
/// those statements get in the way when the course's code loads the script.
pub struct SecondTry {
    pub cut: Cut,
    /// This note tells the student which lines were skipped.
    pub note: String,
}

pub enum Cut {
    Built(Build),
    /// The files with the statements removed. A test framework loads them from the working folder,
    /// so no new build is needed.
    InFolder(Vec<Asset>),
}

impl Compiled {
    fn launch(&self, invocation: &Invocation, limits: &Limits) -> (Command, Vec<PathBuf>) {
        let folder = self.entry.path().join(FILES);
        let shared: Vec<_> = self.shared.iter().map(Entry::path).collect();
        let built = Built {
            folder: &folder,
            recipe: &self.recipe,
            invocation,
            toolchain: &self.toolchain,
            shared: &shared,
        };
        let command = (self.code.runtime().launch)(&built, limits);
        let own = shared.iter().map(|path| path.to_path_buf()).chain([folder.clone()]);
        (command, self.toolchain.readable_paths().chain(own).collect())
    }
}

impl Build {
    /// Returns the command that starts the build, and the paths that it must be able to read.
    pub fn launch(&self, limits: &Limits) -> (Command, Vec<PathBuf>) {
        match self {
            Build::Ready(path, _) => (Command::new(path), vec![path.clone()]),
            Build::Compiled(build) => build.launch(&build.recipe.invocation, limits),
            // A project's command depends on the case, so `ProjectBuild::place` makes it.
            Build::Project(_) => Default::default(),
        }
    }

    pub fn project(&self) -> Option<&ProjectBuild> {
        if let Build::Project(project) = self { Some(project) } else { None }
    }

    /// Replaces the files that each run finds in its working folder. By default they are the
    /// course's data files.
    pub fn set_working_folder(&mut self, files: Vec<Asset>) {
        if let Build::Compiled(build) = self {
            build.assets = files;
        }
    }

    pub fn set_second_try(&mut self, second_try: SecondTry) {
        if let Build::Compiled(build) = self {
            build.second_try = Some(second_try);
        }
    }

    pub fn second_try(&self) -> Option<&SecondTry> {
        let Build::Compiled(build) = self else { return None };
        build.second_try.as_ref()
    }

    /// Returns the framework that runs the build, if it is a file of tests.
    pub fn framework(&self) -> Option<Framework> {
        let Build::Compiled(build) = self else { return None };
        build.framework
    }

    /// Returns a syntax error that did not stop the build, because a test may never load that file.
    pub fn syntax_error(&self) -> Option<&CompileError> {
        let Build::Compiled(build) = self else { return None };
        build.recipe.syntax_error.as_ref()
    }

    /// Returns a key that changes whenever the code, the working folder or the installed libraries
    /// do.
    pub fn fingerprint(&self) -> Key {
        if let Build::Project(project) = self {
            return project.fingerprint();
        }
        let key = Key::new("build");
        let Build::Compiled(build) = self else { return key };
        key.with(build.entry.path().as_os_str().as_encoded_bytes())
            .with_all(build.assets.iter().flat_map(|(name, bytes)| [name.as_bytes(), bytes]))
            .with_all(build.toolchain.library_stamps())
    }

    /// Returns the command that starts the student's file with its demo code, such as its own
    /// `main`, left in. Returns `None` if the build removed no such code.
    pub fn uncut_command(&self, limits: &Limits) -> Option<Command> {
        let Build::Compiled(build) = self else { return None };
        Some(build.launch(build.recipe.uncut.as_ref()?, limits).0)
    }

    /// Returns the command that starts a host, if the build's cases may share one.
    pub fn host_command(&self, limits: &Limits) -> Option<Command> {
        let Build::Compiled(build) = self else { return None };
        Some(build.launch(build.recipe.host.as_ref()?, limits).0)
    }

    /// Returns the folder of the compiled files.
    pub fn folder(&self) -> Option<PathBuf> {
        let Build::Compiled(build) = self else { return None };
        Some(build.entry.path().join(FILES))
    }

    /// Returns the program that was built. A ready executable and a folder of scripts have none.
    pub fn program(&self) -> Option<&Program> {
        match self {
            Build::Compiled(build) => build.code.program(),
            Build::Ready(..) | Build::Project(_) => None,
        }
    }

    /// Reads what a run of the build wrote to stderr.
    pub fn diagnose(&self, stderr: &str) -> Crash {
        match self {
            Build::Compiled(build) => (build.code.runtime().diagnose)(stderr, build.code.sources()),
            Build::Ready(..) | Build::Project(_) => {
                Crash { printed: stderr.to_owned(), ..Crash::default() }
            }
        }
    }

    /// Describes in plain words how a checker or a generator crashed, if its stderr says.
    pub fn crash_in(&self, stderr: &[u8]) -> Option<String> {
        let Crash { cause, place, .. } = self.diagnose(&harness_base::text::from_output(stderr));
        let place = place.map(|place| format!(" at {place}")).unwrap_or_default();
        Some(format!("crashed{place}: {}", cause?))
    }

    /// Returns the command with which a person would start the program.
    pub fn by_hand(&self) -> Vec<String> {
        match self {
            Build::Compiled(build) => {
                (build.code.runtime().by_hand)(build.code.sources().main.path().file_name())
            }
            Build::Project(project) => project.run.iter().flat_map(|run| run.by_hand()).collect(),
            Build::Ready(path, _) => {
                vec![format!("./{}", path.file_name().unwrap_or_default().display())]
            }
        }
    }

    /// Lists the files that each run finds in its working folder. A jar is on the class path
    /// instead.
    pub fn data(&self) -> impl Iterator<Item = &Asset> {
        let assets = match self {
            Build::Compiled(build) => build.assets.as_slice(),
            Build::Ready(_, assets) => assets,
            Build::Project(_) => &[],
        };
        assets.iter().filter(|(name, _)| SlashPath::new(name).extension() != "jar")
    }

    pub fn language(&self) -> Option<&'static Language> {
        self.program().map(|program| program.language)
    }

    pub fn notes(&self) -> &[String] {
        match self {
            Build::Compiled(build) => &build.recipe.notes,
            Build::Ready(..) | Build::Project(_) => &[],
        }
    }

    pub fn warnings(&self) -> &[Warning] {
        match self {
            Build::Compiled(build) => &build.recipe.warnings,
            Build::Ready(..) | Build::Project(_) => &[],
        }
    }

    pub fn failure_notes(&self) -> &[String] {
        match self {
            Build::Compiled(build) => &build.recipe.failure_notes,
            Build::Ready(..) | Build::Project(_) => &[],
        }
    }

    /// Returns false if the cache was deleted or is damaged. A failure is then not the student's,
    /// and the next build is made afresh. This reads every byte, so call it only before failing
    /// somebody.
    pub fn is_intact(&self) -> bool {
        match self {
            Build::Compiled(build) => {
                let products = build.shared.iter().chain(&build.ingredients);
                let is_intact = cache::are_intact(products) && build.entry.is_intact();
                if !is_intact {
                    build.entry.discard();
                }
                is_intact
            }
            Build::Project(project) => project.is_intact(),
            Build::Ready(..) => true,
        }
    }
}
