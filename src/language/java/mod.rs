//! Java. javac runs as a library, on sources in memory, so a file's name need not match its class.
//! One driver, built once, calls any `main` or function by reflection.

mod archive;
mod authoring;
mod clues;
mod companions;
mod crash;
mod debug;
mod entry;
mod jars;
mod javac;
mod jdk;
mod junit;
mod newer;
mod outline;
mod prune;
mod rules;
mod shape;
mod starter;
mod supplied;
mod throws;
mod unit;
mod warm;

use super::{BuildContext, BuildError, Built, Job, Language, Recipe, Tool};
use crate::sandbox::{Command, Limits};
use crate::source::SourceFile;
use crate::text::MIB;
use javac::{Compiled, Javac};
use unit::Unit;

pub static JAVA: Language = Language {
    id: "java",
    name: "Java",
    extensions: &["java"],
    headers: &[],
    grammar: || tree_sitter_java::LANGUAGE.into(),
    file_stem: capitalised,
    fit_starter: starter::named,
    by_hand: |file| vec!["java".to_owned(), file.trim_end_matches(".java").to_owned()],
    without_main: without_drivers_classes,
    changes_any_argument: false,
    links_one_main: false,
    is_managed: true,
    start_rank: 5,
    contest_flags: &[],
    comment: "//",
    cpu_factor: 2,
    runtime_memory: |limits| YOUNG_GENERATION + limits.stack + JVM_OVERHEAD,
    instrumentable: false,
    tool: Tool {
        variable: "JAVAC",
        names: &["javac", "$JAVA_HOME/bin/javac"],
        install: "Install a JDK, version 11 or later (on Debian or Ubuntu: apt install default-jdk)",
        selector_variables: &["JAVA_HOME", "JENV_VERSION", "ASDF_JAVA_VERSION"],
        selector_files: &[".java-version", ".jenv/version", ".tool-versions"],
    },
    inspect: jdk::inspect,
    has_entry: outline::has_entry,
    companions: companions::find,
    build: |context, job| archive::advance_beside(context, || build(context, job)),
    launch,
    diagnose: crash::diagnose,
    clues: &clues::CLUES,
    starter: starter::write,
    rules: &rules::RULES,
    authoring: &authoring::AUTHORING,
    debugging: &debug::DEBUGGING,
    cannot_express: |_| None,
    null: "null",
};

const HOST: &str = "harness_tools.Host";
/// Each round leaves out all that javac has found, but one error can hide others.
const MAX_ROUNDS: usize = 5;
/// Room for new objects, beside an old generation as large as the exercise's limit.
const YOUNG_GENERATION: u64 = 32 * MIB;
/// The JVM's own code and data, the JIT's work and the collector's.
const JVM_OVERHEAD: u64 = 192 * MIB;
/// The JVM refuses to start with more.
const LARGEST_STACK: u64 = 1024 * MIB;
/// By default a fifth of a short run goes on compiling start-up code that never runs again.
const LATER_JIT: [&str; 3] = [
    "-XX:Tier3InvocationThreshold=5000",
    "-XX:Tier3MinInvocationThreshold=2000",
    "-XX:Tier3CompileThreshold=30000",
];

/// Any class may have a `main`, but a student's `Main` would clash with the driver's.
fn without_drivers_classes(file: &SourceFile, driver: &SourceFile) -> String {
    JAVA.without(file, &outline::Outline::of(&driver.text).type_names())
}

fn capitalised(stem: &str) -> String {
    let mut rest = stem.chars();
    rest.next().into_iter().flat_map(char::to_uppercase).chain(rest).collect()
}

fn build(context: &BuildContext, job: &Job) -> Result<Recipe, BuildError> {
    let javac = Javac::prepare(context, job)?;
    let enabled =
        job.tests.filter(|tests| tests.runs_disabled).map(|_| junit::enabled(&job.sources.main));
    let mut files: Vec<_> = job.sources.all().filter(|file| is_compiled(file, job)).collect();
    files[0] = enabled.as_ref().unwrap_or(files[0]);
    let (compiled, units, notes) = match compile(&javac, &files, job) {
        // A neighbour's class can have the name of a library class that the main file means.
        Err(BuildError::Rejected(error)) if files.len() > 1 && !job.is_driven => {
            compile(&javac, &files[..1], job).map_err(|_| error)?
        }
        result => result?,
    };
    let main = &job.sources.main;
    let entry = match (job.tests, job.api) {
        (Some(tests), _) => {
            let start = ["program".to_owned(), junit::Adapter::of(tests.framework).entry()];
            start.into_iter().chain(entry::classes(&compiled.methods)).collect()
        }
        (None, Some(api)) => {
            let may_raise = api.entries.iter().any(|entry| entry.raises);
            let sites = throws::sites(if may_raise { &units } else { &[] });
            [vec!["calls".to_owned(), sites], entry::entries(&compiled.methods, main, api)?]
                .concat()
        }
        (None, None) => {
            vec!["program".to_owned(), entry::main(&compiled.methods, main, javac.release())?]
        }
    };
    for class in &compiled.classes {
        context.write(&class.file_name(), class.bytes())?;
    }
    let preview = javac.options.iter().filter(|option| *option == "--enable-preview").cloned();
    // As in Maven and Gradle, `assert` counts in a test.
    let assertions = job.tests.map(|_| "-ea".to_owned());
    let flags: Vec<_> = preview.chain(assertions).collect();
    let words = |class: &str| [&flags[..], &[class.to_owned()], &entry].concat();
    Ok(Recipe {
        words: words("harness_tools.Driver"),
        host_words: (compiled.may_share && !javac.has_library).then(|| words(HOST)),
        shared: javac.shared.iter().map(|shared| shared.id.clone()).collect(),
        notes,
        ..Recipe::default()
    })
}

fn is_compiled(file: &SourceFile, job: &Job) -> bool {
    file.name == job.sources.main.name || file.extension() == "java"
}

/// Returns the classes, the units as they were compiled, and notes on what had to be left out.
fn compile<'a>(
    javac: &Javac,
    files: &[&'a SourceFile],
    job: &Job,
) -> Result<(Compiled, Vec<Unit<'a>>, Vec<String>), BuildError> {
    let mut units = Unit::all(files, job.api, javac.has_library);
    let (mut notes, mut rounds) = (Vec::new(), 1);
    loop {
        let compiled = javac.compile(&units)?;
        if compiled.succeeded {
            javac.keep_warnings(&compiled, &units);
            return Ok((compiled, units, notes));
        }
        let mut problems = compiled.problems;
        let mended = (job.api.filter(|_| rounds < MAX_ROUNDS))
            .and_then(|api| prune::mend(&mut units, &mut problems, api));
        notes.extend(mended.ok_or_else(|| javac::rejection(&problems, &units, javac.release()))?);
        rounds += 1;
    }
}

fn launch(built: &Built, limits: &Limits) -> Command {
    let (heap, stack) = (limits.memory + YOUNG_GENERATION, limits.stack.min(LARGEST_STACK));
    let (heap, young, stack) = match built.recipe.words.iter().any(|word| word == HOST) {
        // A case that needs more is no longer far inside its limits.
        true => (limits.memory / 2, YOUNG_GENERATION.min(limits.memory / 8), stack / 4),
        false => (heap, YOUNG_GENERATION, stack),
    };
    // On by default before Java 15. With it, a stack overflow now and then takes gigabytes.
    let no_biased_locks = (jdk::release(built.toolchain) < 15).then_some("-XX:-UseBiasedLocking");
    jdk::for_driver(built.toolchain, built.shared, built.folder)
        // A heap that has to grow is collected at each step. Untouched pages cost nothing.
        .args([format!("-Xms{heap}"), format!("-Xmx{heap}"), format!("-Xmn{young}")])
        .arg(format!("-Xss{stack}"))
        // Else an overflow searches the whole stack, taking a second and 400 MiB.
        .arg("-XX:StackReservedPages=0")
        .args(no_biased_locks)
        .args(LATER_JIT)
        // From Java 18, reflection would otherwise start by generating code.
        .arg("-Djdk.reflect.useNativeAccessorOnly=true")
        .args(&built.recipe.words)
}
