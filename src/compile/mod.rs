//! Builds a program, or finds it in the cache.

mod build;
pub mod project;
mod speed_ups;

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, bail};
pub use build::{Build, Cut, SecondTry};
use build::{Compiled, FILES};
use harness_base::cache::{self, Cache, Entry, Key};
use harness_languages::{
    BuildContext, BuildError, Buildable, CompileError, Job, Language, Program, Recipe, Runtime,
    Toolchain, Wishes, Workload,
};
use harness_sandbox::{Cancel, Sandbox};
use speed_ups::When;
pub use speed_ups::take_over as take_over_for_speed_ups;

const RECIPE: &str = "recipe.json";
const MACOS_VERSION_FILE: &str = "/System/Library/CoreServices/SystemVersion.plist";
const TRIES: usize = 3;
/// The bytes of stack for an exercise's own checker and generator.
pub const TOOL_STACK: u64 = 256 * harness_base::text::MIB;

/// Holds the sandbox, the cache and the toolchains. One engine serves a whole command.
pub struct Engine {
    pub sandbox: Sandbox,
    pub cache: Cache,
    /// A test that fails if a language does not work under confinement. It is set only on systems
    /// where confinement is not known to work.
    pub confinement_trial: Option<fn(&'static Language) -> Result<()>>,
    /// The folders that the user has opened to the course's commands.
    pub also_readable: Vec<PathBuf>,
    workload: Workload,
    wishes: Wishes,
    speed_ups: When,
    toolchains: Mutex<HashMap<&'static str, Arc<Toolchain>>>,
    toolboxes: Mutex<HashMap<BTreeSet<String>, Arc<project::tools::Toolbox>>>,
}

impl Engine {
    pub fn new(sandbox: Sandbox, workload: Workload) -> Result<Self> {
        Ok(Self {
            sandbox,
            cache: Cache::locate(crate::SOURCE_HASH)?,
            confinement_trial: None,
            workload,
            wishes: Wishes::default(),
            speed_ups: When::chosen()?,
            also_readable: Vec::new(),
            toolchains: Mutex::default(),
            toolboxes: Mutex::default(),
        })
    }

    pub fn is_for_batch(&self) -> bool {
        self.workload == Workload::Batch
    }

    pub fn toolchain(&self, language: &'static Language) -> Result<Arc<Toolchain>> {
        self.toolchain_of(&language.runtime)
    }

    /// Tests that the language works under confinement, and turns confinement off if it does not,
    /// so that a fault in the sandbox's rules cannot block a student. A successful test is cached
    /// until the toolchain or the system changes.
    pub fn settle_confinement(&self, language: &'static Language) -> Result<()> {
        let Some(trial) = self.confinement_trial else { return Ok(()) };
        if !self.sandbox.protection().files {
            return Ok(());
        }
        let key = Key::new("works confined")
            .with_all([language.id, &self.toolchain(language)?.identity, self.cache.source_hash()])
            .with(fs::read(MACOS_VERSION_FILE).unwrap_or_default());
        let Err(fault) = self.cache.get_or_make(&key, |_| trial(language)) else { return Ok(()) };
        self.sandbox.stop_confining().with_context(|| {
            format!("{} does not work in this machine's sandbox ({fault:#})", language.name)
        })
    }

    fn toolchain_of(&self, runtime: &Runtime) -> Result<Arc<Toolchain>> {
        let mut known = self.toolchains.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(toolchain) = known.get(runtime.tool.variable) {
            return Ok(toolchain.clone());
        }
        let toolchain = Arc::new(runtime.toolchain(&self.cache)?);
        known.insert(runtime.tool.variable, toolchain.clone());
        Ok(toolchain)
    }

    pub fn build(
        &self,
        language: &'static Language,
        job: &Job,
        cancel: &Cancel,
    ) -> Result<Result<Build, CompileError>> {
        let program = Program { language, sources: job.sources.clone() };
        self.build_code(Buildable::Program(program), job, cancel)
    }

    fn build_code(
        &self,
        code: Buildable,
        job: &Job,
        cancel: &Cancel,
    ) -> Result<Result<Build, CompileError>> {
        let runtime = code.runtime();
        let main = &job.sources.main;
        if main.text.trim().is_empty() {
            return Ok(Err(CompileError::new(
                format!("{} is empty", main.name),
                "Write your solution in it, and save the file.",
            )));
        }
        let toolchain = self.toolchain_of(runtime)?;
        if let Some(program) = code.program() {
            self.settle_confinement(program.language)?;
        }
        // Confinement is part of the key, since an unconfined compiler may have read files that a
        // confined one could not.
        let confined = self.sandbox.protection().files;
        let key = key(runtime, &toolchain, job)?.with([u8::from(confined)]);
        // The build is retried if a shared cache entry that it needs was evicted, deleted or
        // damaged.
        for _ in 0..TRIES {
            let mut ingredients = Vec::new();
            let make = |draft: &Path| {
                self.make(runtime, &toolchain, job, draft, cancel).map(|used| ingredients = used)
            };
            let entry = match self.cache.get_or_make(&key, make) {
                Ok(entry) => entry,
                Err(Unbuilt::CacheSpoilt) => continue,
                Err(Unbuilt::Failed(BuildError::Rejected(error))) => return Ok(Err(error)),
                Err(Unbuilt::Failed(BuildError::Internal(fault))) => return Err(fault),
            };
            let recipe: Option<Recipe> = fs::read(entry.path().join(RECIPE))
                .ok()
                .and_then(|json| serde_json::from_slice(&json).ok());
            if let Some(recipe) = recipe
                && let Some(shared) =
                    recipe.shared.iter().map(|id| self.cache.get_by_id(id)).collect()
            {
                return Ok(Ok(Build::Compiled(Box::new(Compiled {
                    code,
                    toolchain,
                    assets: job.assets.to_vec(),
                    framework: job.tests.map(|tests| tests.framework),
                    second_try: None,
                    recipe,
                    entry,
                    shared,
                    ingredients,
                }))));
            }
            self.cache.remove(&key);
        }
        bail!(
            "the build cache {} is damaged, or was deleted during the build; try again",
            self.cache.root().display()
        )
    }

    /// Builds a program that decides other programs' verdicts, and makes sure that the cached build
    /// is not damaged.
    pub fn build_checked(
        &self,
        language: &'static Language,
        job: &Job,
        cancel: &Cancel,
    ) -> Result<Result<Build, CompileError>> {
        let program = Program { language, sources: job.sources.clone() };
        self.build_code_checked(&Buildable::Program(program), job, cancel)
    }

    fn build_code_checked(
        &self,
        code: &Buildable,
        job: &Job,
        cancel: &Cancel,
    ) -> Result<Result<Build, CompileError>> {
        match self.build_code(code.clone(), job, cancel)? {
            Ok(build) if !build.is_intact() => self.build_code(code.clone(), job, cancel),
            built => Ok(built),
        }
    }

    /// Builds one of the exercise's own programs, such as a checker. A compile error is returned as
    /// `Err`, since it is not the student's failure.
    pub fn build_tool(&self, code: &Buildable, role: &str) -> Result<Build> {
        // C++ bounds checks are meant for students' code. They are turned off here, since a
        // contest's validator was written to run without them.
        let is_cpp = code.program().is_some_and(|program| program.language.id == "cpp");
        let flags =
            if is_cpp { vec![harness_languages::UNCHECKED_BOUNDS.to_owned()] } else { Vec::new() };
        let job = Job {
            sources: code.sources(),
            assets: &[],
            api: None,
            tests: None,
            is_driven: false,
            flags: &flags,
            instrumented: false,
            stack: TOOL_STACK,
        };
        match self
            .build_code_checked(code, &job, &Cancel::default())
            .with_context(|| format!("cannot build the exercise's {role}"))?
        {
            Ok(build) => Ok(build),
            Err(error) => {
                bail!(
                    "the exercise's {role} does not compile: {}\n{}",
                    error.summary(),
                    error.output
                )
            }
        }
    }

    /// Builds into `draft`, and returns the shared cache entries that the compiler read.
    fn make(
        &self,
        runtime: &Runtime,
        toolchain: &Toolchain,
        job: &Job,
        draft: &Path,
        cancel: &Cancel,
    ) -> Result<Vec<Entry>, Unbuilt> {
        let folder = draft.join(FILES);
        let unwritable = || format!("cannot write to {}", draft.display());
        fs::create_dir(&folder).with_context(unwritable)?;
        // An empty recipe file is written first as a marker. If it is missing after the build,
        // somebody deleted the cache meanwhile.
        fs::write(draft.join(RECIPE), "").with_context(unwritable)?;
        let context = BuildContext {
            folder: &folder,
            toolchain,
            sandbox: &self.sandbox,
            cache: &self.cache,
            cancel,
            workload: self.workload,
            wishes: &self.wishes,
            in_use: RefCell::default(),
            warnings: RefCell::default(),
        };
        let built = (runtime.build)(&context, job);
        let built = built.map(|recipe| Recipe { warnings: context.warnings.take(), ..recipe });
        let ingredients = context.in_use.into_inner();
        let intact =
            || cache::are_intact(&ingredients) && draft.join(RECIPE).exists() && folder.exists();
        match built {
            Err(_) if !intact() => Err(Unbuilt::CacheSpoilt),
            Err(error) => Err(Unbuilt::Failed(error)),
            Ok(recipe) => {
                let json = serde_json::to_vec(&recipe).with_context(unwritable)?;
                fs::write(draft.join(RECIPE), json).with_context(unwritable)?;
                Ok(ingredients)
            }
        }
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.make_speed_ups();
    }
}

enum Unbuilt {
    Failed(BuildError),
    CacheSpoilt,
}

impl From<anyhow::Error> for Unbuilt {
    fn from(fault: anyhow::Error) -> Self {
        Unbuilt::Failed(BuildError::Internal(fault))
    }
}

fn key(runtime: &Runtime, toolchain: &Toolchain, job: &Job) -> Result<Key> {
    Ok(Key::new(runtime.name)
        .with(crate::SOURCE_HASH)
        .with(&toolchain.identity)
        .with_all(job.sources.all().flat_map(|file| [&file.name, &file.text]))
        .with(serde_json::to_vec(&job.api)?)
        .with_all(job.assets.iter().flat_map(|(name, bytes)| [name.as_bytes(), bytes]))
        .with(format!("{:?}", job.tests))
        .with_all(job.flags)
        .with(job.stack.to_le_bytes())
        .with([u8::from(job.instrumented)]))
}
