//! Compiles a submission, and starts a JVM on it.

use harness_base::platform::CAPABILITIES;
use harness_base::source::SourceFile;
use harness_base::text::MIB;
use harness_sandbox::{Command, Limits};

use super::javac::{self, Compiled, Javac};
use super::unit::{CourseCode, Unit};
use super::{YOUNG_GENERATION, call, framework, function, jdk, throws};
use crate::{BuildContext, BuildError, Built, ErrorKind, Invocation, Job, Recipe};

const HOST: &str = "harness_tools.Host";
/// The most times that a submission is compiled. After each failure, `function::mend` removes the
/// code that javac reported, which can reveal more errors.
const MAX_ROUNDS: usize = 5;
/// Maven, Gradle or a plain `java` would put these folders of a test's working folder on the class
/// path.
const RESOURCES: [&str; 5] = ["src/test/resources", "src/main/resources", "test", "src", "."];
/// The JVM refuses to start with a larger stack.
const LARGEST_STACK: u64 = 1024 * MIB;
/// These flags delay JIT compilation. With the defaults, a short run spends a fifth of its time
/// compiling start-up code that never runs again.
const LATER_JIT: [&str; 3] = [
    "-XX:Tier3InvocationThreshold=5000",
    "-XX:Tier3MinInvocationThreshold=2000",
    "-XX:Tier3CompileThreshold=30000",
];

pub(crate) fn build(context: &BuildContext, job: &Job) -> Result<Recipe, BuildError> {
    let starts = ["--release", "--source", "-source"];
    let fixes_release = job.flags.iter().any(|flag| starts.iter().any(|it| flag.starts_with(it)));
    match build_classes(context, job) {
        // Where the exercise fixes the release, a later JDK would refuse the code too.
        Err(BuildError::Rejected(error))
            if fixes_release && matches!(error.kind, ErrorKind::NeedsNewer { .. }) =>
        {
            Err(error.of_kind(ErrorKind::Other).into())
        }
        Err(BuildError::Rejected(error)) if let Some(advice) = framework::on_packages(job) => {
            Err(error.reworded(&error.message, format!("{advice}\n{}", error.output)).into())
        }
        built => built,
    }
}

fn build_classes(context: &BuildContext, job: &Job) -> Result<Recipe, BuildError> {
    let javac = Javac::prepare(context, job)?;
    let enabled = job
        .tests
        .filter(|tests| tests.runs_disabled)
        .map(|_| framework::enabled(&job.sources.main));
    let mut files: Vec<_> = job.sources.all().filter(|file| is_compiled(file, job)).collect();
    files[0] = enabled.as_ref().unwrap_or(files[0]);
    let (compiled, units, notes) = match compile(&javac, &files, job) {
        // Retry with the main file alone. A neighbouring file may have been picked up only because
        // its class has the same name as a library class that the main file uses.
        Err(BuildError::Rejected(error)) if files.len() > 1 && !job.is_driven => {
            compile(&javac, &files[..1], job).map_err(|_| error)?
        }
        result => result?,
    };
    let main = &job.sources.main;
    let entry = match (job.tests, job.api) {
        (Some(tests), _) => {
            let start = ["program".to_owned(), framework::Adapter::of(tests.framework).entry()];
            start.into_iter().chain(call::classes(&compiled.methods)).collect()
        }
        (None, Some(api)) => {
            let may_raise = api.entries.iter().any(|entry| entry.raises);
            let sites = throws::sites(if may_raise { &units } else { &[] });
            [vec!["calls".to_owned(), sites], call::entries(&compiled.methods, main, api)?].concat()
        }
        (None, None) => {
            vec!["program".to_owned(), call::main(&compiled.methods, main, javac.release())?]
        }
    };
    for class in &compiled.classes {
        context.write(&class.file_name(), class.bytes())?;
    }
    let preview = javac.options.iter().filter(|option| *option == "--enable-preview").cloned();
    // Enable `assert` statements in tests, as Maven and Gradle do.
    let assertions = job.tests.map(|_| "-ea".to_owned());
    let flags: Vec<_> = preview.chain(assertions).collect();
    let invocation = Invocation::new(&flags, "harness_tools.Driver", entry);
    let mut host = None;
    if CAPABILITIES.hosts && compiled.may_share && !javac.has_library && job.tests.is_none() {
        host = Some(Invocation { entry: HOST.to_owned(), is_host: true, ..invocation.clone() });
    }
    Ok(Recipe {
        invocation,
        host,
        runs_tests: job.tests.is_some(),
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
    let course = match (job.tests, javac.has_library) {
        (Some(_), _) => CourseCode::Tests,
        (None, true) => CourseCode::Library,
        (None, false) => CourseCode::None,
    };
    let mut units = Unit::all(files, job.api, course);
    let (mut notes, mut rounds) = (Vec::new(), 1);
    loop {
        let compiled = javac.compile(&units)?;
        if compiled.succeeded {
            javac.keep_warnings(&compiled, &units);
            return Ok((compiled, units, notes));
        }
        let mut problems = compiled.problems;
        let mended = match job.api {
            Some(api) if rounds < MAX_ROUNDS => function::mend(&mut units, &mut problems, api),
            _ => None,
        };
        notes.extend(mended.ok_or_else(|| javac::rejection(&problems, &units, javac.release()))?);
        rounds += 1;
    }
}

pub(crate) fn launch(built: &Built, limits: &Limits) -> Command {
    let (heap, stack) = (limits.memory + YOUNG_GENERATION, limits.stack.min(LARGEST_STACK));
    let (heap, young, stack) = match built.invocation.is_host {
        // A host gets a smaller heap and stack, so that a case which passes there is far inside its
        // real limits.
        true => (limits.memory / 2, YOUNG_GENERATION.min(limits.memory / 8), stack / 4),
        false => (heap, YOUNG_GENERATION, stack),
    };
    // Biased locking is on by default before Java 15. With it, a stack overflow sometimes takes
    // gigabytes.
    let no_biased_locks = (jdk::release(built.toolchain) < 15).then_some("-XX:-UseBiasedLocking");
    let resources = if built.recipe.runs_tests { &RESOURCES[..] } else { &[] };
    jdk::for_driver(built.toolchain, built.shared, built.folder, resources)
        // Start the heap at its full size, since each time it grows costs a garbage collection.
        // Pages that are never touched use no memory.
        .args([format!("-Xms{heap}"), format!("-Xmx{heap}"), format!("-Xmn{young}")])
        .arg(format!("-Xss{stack}"))
        // Without this flag, the JVM walks the whole stack on a stack overflow, which takes a
        // second and 400 MiB.
        .arg("-XX:StackReservedPages=0")
        .args(no_biased_locks)
        .args(LATER_JIT)
        // From Java 18, reflection would otherwise generate bytecode on first use, which slows
        // start-up.
        .arg("-Djdk.reflect.useNativeAccessorOnly=true")
        .args(&built.invocation.flags)
        .arg(&built.invocation.entry)
        .args(&built.invocation.args)
}
