//! Loads a Kattis/ICPC problem package, in the legacy or the 2025-09 format, as an `Exercise`.

mod config;
mod data;
mod flags;
mod interactions;
mod latex;
mod programs;
mod rules;
mod scoring;
mod submissions;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
pub use flags::Flags;
use harness_base::path::SlashPath;
use harness_base::text::{self, GuessLog};
use harness_languages::{Buildable, CompileError, Program};
pub use rules::{VerdictCode, VerdictRule};
pub use submissions::Example;

use self::config::{Constants, Metadata};
use super::folder::file_name;
use super::{
    About, Course, Exercise, Folder, Frozen, Guarantee, Interface, OtherNames, ProgramInterface,
    spec,
};

pub const METADATA: &str = "problem.yaml";

/// The default limits, which the Kattis package format calls "typical system defaults".
const MEMORY_MIB: u64 = 2048;
const OUTPUT_MIB: u64 = 8;
const VALIDATION_SECONDS: f64 = 60.0;
const MAX_STACK_MIB: u64 = 1024;

/// The facts about a package that an ordinary exercise does not have.
#[derive(Debug)]
pub struct Package {
    folder: PathBuf,
    pub is_legacy: bool,
    pub is_scoring: bool,
    pub timing: Timing,
    /// Whether `verify` is running. It may show the messages that a validator writes for the
    /// contest's judges alone.
    pub is_being_verified: bool,
    /// A sentence for each case that this copy of the package lacks. A package with gaps can be
    /// used for practice, but not for grades.
    pub gaps: Vec<String>,
    constants: Constants,
}

/// How the time limit relates to the times of the package's own submissions.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// Whether the package states a time limit. If not, the exercise has the default limit until
    /// `judge::timing` derives one.
    pub is_stated: bool,
    /// The time limit must be at least this factor times the running time of the slowest example
    /// submission that is required to finish in time.
    pub multiplier: f64,
    /// A submission that is meant to be too slow must take this many times the limit.
    pub margin: f64,
    resolution: f64,
}

impl Timing {
    pub fn limit_for(&self, slowest: f64) -> f64 {
        let steps = (slowest * self.multiplier / self.resolution).ceil().max(1.0);
        (steps * self.resolution * 1e3).round() / 1e3
    }
}

impl Exercise {
    /// Sets the time limit that was measured for a package that states none.
    pub fn set_measured_limit(&mut self, seconds: f64) {
        (self.limits.cpu_seconds, self.limits.language_factors) = (seconds, false);
    }

    pub fn has_measured_limit(&self) -> bool {
        let is_unstated = self.package.as_ref().is_some_and(|package| !package.timing.is_stated);
        is_unstated && !self.limits.language_factors
    }

    /// Returns an error if the submission's code is larger than the package allows.
    pub fn excess_of_code(&self, program: &Program) -> Option<CompileError> {
        let limit = self.limits.code_kib?;
        let own = program.sources.all().filter(|file| !self.course.owns(&file.name));
        let bytes: u64 = own.map(|file| file.text.len() as u64).sum();
        (bytes > limit.saturating_mul(1024)).then(|| {
            let summary =
                format!("the code has {bytes} bytes, and this problem allows {limit} KiB");
            CompileError::new(summary, "Shorten it, and leave out any large table or comment.")
        })
    }
}

/// Whether a folder holds a package. DOMjudge accepts one that has its `.ini` file and no
/// `problem.yaml`.
pub fn is_package(folder: &Path) -> bool {
    [METADATA, "domjudge-problem.ini"].iter().any(|name| folder.join(name).is_file())
}

/// Returns the stack size of each language that runs in a virtual machine. Contests let native code
/// use all its memory as stack, but give virtual machines less. A virtual machine takes so long to
/// fill a large stack that endless recursion would time out instead of crashing.
fn stacks_mib() -> BTreeMap<&'static str, u64> {
    let bounded = spec::Limits::USUAL_STACK_MIB;
    harness_languages::ALL
        .iter()
        .filter(|own| own.runtime.is_managed)
        .map(|own| (own.id, bounded))
        .collect()
}

pub fn load(id: String, folder: &Path, log: &GuessLog) -> Result<Exercise> {
    assemble(id, folder, log)
        .with_context(|| format!("cannot use the package {}", folder.display()))
}

fn assemble(id: String, folder: &Path, log: &GuessLog) -> Result<Exercise> {
    let metadata: Metadata = config::read(&folder.join(METADATA), &Constants::default(), log)?;
    let is_legacy = metadata.is_legacy()?;
    metadata.refuse_unsupported()?;
    if folder.join("static_validator").exists() {
        return unsupported("a static validator");
    }
    let constants = &metadata.constants;
    let mut warnings = metadata.warnings();

    let validator = validator(folder, &metadata, is_legacy, log, &mut warnings)?.map(Arc::new);
    let reader = data::DataReader {
        metadata: &metadata,
        log,
        is_legacy,
        validator,
        guarantee: guarantee(&metadata)?,
        examples: Vec::new(),
        gaps: Vec::new(),
    };
    let data = reader.read(&folder.join("data"))?;
    warnings.extend(data.gaps.iter().cloned());
    let cases = scoring::cases(&data, &metadata)?;
    let (languages, support) = programs::included(folder, &metadata, log, &mut warnings)?;
    let (limits, timing) = limits(folder, &metadata, is_legacy, log)?;
    let (title, mut statement) = statement(folder, constants, log)?;
    statement += &interactions::markdown(&folder.join("data/sample"), log)?;
    Ok(Exercise {
        folder: Folder::Disk(folder.to_owned(), log.clone()),
        about: About {
            title: metadata.title().or(title).unwrap_or_else(|| id.clone()),
            statement,
            topics: metadata.keywords.0.clone(),
            examples: Some(data.examples),
            time_rule: (!timing.is_stated).then(|| {
                format!(
                    "{} times that of the slowest accepted solution, rounded up",
                    timing.multiplier
                )
            }),
            ..About::default()
        },
        file: id.replace('.', "_"),
        id,
        other_names: OtherNames::Welcome,
        languages,
        interface: Interface::Program(ProgramInterface::default()),
        checker: data.secret.checker,
        puzzle: None,
        limits,
        // These flags make code behave as at a contest. For example, recursion past Python's own
        // limit is a runtime error there.
        flags: harness_languages::ALL
            .iter()
            .map(|own| {
                (
                    own.id.to_owned(),
                    own.runtime.contest_flags.iter().map(ToString::to_string).collect(),
                )
            })
            .collect(),
        course: Course { code: support, ..Course::default() },
        generator: None,
        growing: false,
        checks_memory: false,
        cases,
        frozen: Frozen::default(),
        stacks_mib: stacks_mib(),
        warnings,
        guesses: Vec::new(),
        package: Some(Package {
            folder: folder.to_owned(),
            is_legacy,
            is_scoring: metadata.is_scoring(),
            timing,
            is_being_verified: false,
            gaps: data.gaps,
            constants: metadata.constants,
        }),
    })
}

fn unsupported<T>(feature: &str) -> Result<T> {
    bail!("it needs {feature}, which the harness does not support")
}

fn validator(
    folder: &Path,
    metadata: &Metadata,
    is_legacy: bool,
    log: &GuessLog,
    warnings: &mut Vec<String>,
) -> Result<Option<Buildable>> {
    let is_custom = metadata.validation.has("custom") || metadata.is_interactive();
    let holds_files = |path: &PathBuf| entries(path).is_ok_and(|entries| !entries.is_empty());
    let places = ["output_validator", "output_validators"].map(|name| folder.join(name));
    match places.into_iter().find(holds_files) {
        Some(path) if is_custom || !is_legacy => {
            programs::validator(&path, &metadata.constants, log)
                .with_context(|| format!("in {}/", file_name(&path)))
                .map(Some)
        }
        None if is_custom => {
            bail!(
                "{METADATA} needs a validator, but output_validators/ holds no program; get the whole package"
            )
        }
        Some(_) => {
            warnings.push(format!(
                "{METADATA} lacks `validation: custom`, so the package's own validator is not used"
            ));
            Ok(None)
        }
        None => Ok(None),
    }
}

fn limits(
    folder: &Path,
    metadata: &Metadata,
    is_legacy: bool,
    log: &GuessLog,
) -> Result<(spec::Limits, Timing)> {
    let given = &metadata.limits;
    let stated =
        given.time_limit.map_or_else(|| config::time_limit_beside(folder, log), |s| Ok(Some(s)))?;
    let (multiplier, margin) = if is_legacy {
        (given.time_multiplier.unwrap_or(5.0), given.time_safety_margin.unwrap_or(2.0))
    } else {
        let factors = &given.time_multipliers;
        (factors.ac_to_time_limit.unwrap_or(2.0), factors.time_limit_to_tle.unwrap_or(1.5))
    };
    let resolution = given.time_resolution.unwrap_or(1.0);
    let memory_mib = given.memory.unwrap_or(MEMORY_MIB);
    let limits = spec::Limits {
        cpu_seconds: stated.unwrap_or(spec::Limits::default().cpu_seconds),
        memory_mib,
        output_mib: given.output.unwrap_or(OUTPUT_MIB),
        stack_mib: Some(memory_mib.min(MAX_STACK_MIB)),
        language_factors: stated.is_none(),
        is_output_summed: !is_legacy,
        code_kib: given.code,
    };
    for (name, value, least, most) in [
        ("the time limit", limits.cpu_seconds, 0.01, 3600.0),
        ("time_resolution", resolution, 0.001, 3600.0),
        ("the time multiplier", multiplier, 1.0, 1000.0),
        ("the time margin", margin, 1.0, 1000.0),
        ("memory", memory_mib as f64, 8.0, 65536.0),
        ("output", limits.output_mib as f64, 1.0, 1024.0),
    ] {
        ensure!(
            (least..=most).contains(&value),
            "{name} must be from {least} to {most}, not {value}"
        );
    }
    Ok((limits, Timing { is_stated: stated.is_some(), multiplier, margin, resolution }))
}

/// Reads the time, memory and output that the package promises its validator.
fn guarantee(metadata: &Metadata) -> Result<Guarantee> {
    let given = &metadata.limits;
    let seconds = given.validation_time.unwrap_or(VALIDATION_SECONDS);
    let memory_mib = given.validation_memory.unwrap_or(MEMORY_MIB);
    let output_mib = given.validation_output.unwrap_or(OUTPUT_MIB);
    for (name, value, most) in [
        ("validation_time", seconds, 86400.0),
        ("validation_memory", memory_mib as f64, 65536.0),
        ("validation_output", output_mib as f64, 1024.0),
    ] {
        ensure!((0.0..=most).contains(&value), "{name} must be from 0 to {most}, not {value}");
    }
    Ok(Guarantee {
        time: Duration::from_secs_f64(seconds),
        memory: memory_mib * text::MIB,
        output: output_mib * text::MIB,
    })
}

/// Returns the title, if the statement gives one, and the statement in Markdown. An English
/// statement is preferred.
fn statement(
    folder: &Path,
    constants: &Constants,
    log: &GuessLog,
) -> Result<(Option<String>, String)> {
    let files = ["statement", "problem_statement"].map(|name| entries(&folder.join(name)));
    let rank = |path: &PathBuf| {
        let name = file_name(path);
        let rest = name.strip_prefix("problem.")?;
        let (language, kind) = rest.split_once('.').unwrap_or(("en", rest));
        let kind = ["md", "tex", "pdf"].iter().position(|&known| known == kind)?;
        Some((kind == 2, !language.starts_with("en"), kind))
    };
    let best = files.into_iter().flatten().flatten().filter_map(|path| Some((rank(&path)?, path)));
    let Some((_, path)) = best.min() else { return Ok((None, String::new())) };
    let read = || log.read(&path, text::MIB).map(|text| constants.applied_to(&text));
    Ok(match SlashPath::new(&file_name(&path)).extension().as_str() {
        "md" => (None, latex::with_plain_formulas(&read()?)),
        "tex" => latex::to_markdown(&read()?, constants),
        _ => (None, format!("The statement is in `{}`.", path.display())),
    })
}

/// Returns the sorted paths in a folder, without the names that the format ignores. An absent
/// folder has none.
fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let listing = folder.read_dir().and_then(|items| items.map(|item| Ok(item?.path())).collect());
    let mut paths: Vec<PathBuf> =
        listing.with_context(|| format!("cannot read {}", folder.display()))?;
    paths.retain(|path| !file_name(path).starts_with(['.', '-']));
    paths.sort();
    Ok(paths)
}
