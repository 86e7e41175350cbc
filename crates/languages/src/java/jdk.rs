//! Starts the JDK's JVM, and builds what is needed once for each JDK.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use harness_base::cache::Key;
use harness_base::platform;
use harness_base::text;
use harness_sandbox::{Command, Ending};

use super::jars;
use crate::build_context::Shared;
use crate::nodes::field_names;
use crate::system::{by_system, program_in};
use crate::{BuildContext, BuildError, Toolchain};

pub(crate) const OLDEST_RELEASE: u32 = 11;
const TOOLS: &[(&str, &str)] = &[
    ("Calls.java", include_str!("driver/Calls.java")),
    ("Channels.java", include_str!("driver/Channels.java")),
    ("Classes.java", include_str!("driver/Classes.java")),
    ("Clock.java", include_str!("driver/Clock.java")),
    ("Compiler.java", include_str!("driver/Compiler.java")),
    ("Declared.java", include_str!("driver/Declared.java")),
    ("Driver.java", include_str!("driver/Driver.java")),
    ("Entry.java", include_str!("driver/Entry.java")),
    ("Errors.java", include_str!("driver/Errors.java")),
    (
        "FieldNames.java",
        concat!(
            "package harness_tools; interface FieldNames { String ALL = \"",
            field_names!(),
            "\"; }"
        ),
    ),
    ("Gate.java", include_str!("driver/Gate.java")),
    ("Guard.java", include_str!("driver/Guard.java")),
    ("Harmless.java", include_str!("driver/Harmless.java")),
    ("Host.java", include_str!("driver/Host.java")),
    ("Kind.java", include_str!("driver/Kind.java")),
    ("Methods.java", include_str!("driver/Methods.java")),
    ("Nodes.java", include_str!("driver/Nodes.java")),
    ("Reply.java", include_str!("driver/Reply.java")),
    ("Request.java", include_str!("driver/Request.java")),
];
pub(crate) const ARCHIVE: &str = "classes.jsa";

/// This flag compiles string concatenation to a StringBuilder. The default, invokedynamic, adds 30
/// ms to each run.
pub(crate) const PLAIN_CONCATENATION: &str = "-XDstringConcat=inline";
/// These flags are for a JVM that runs javac, which the optimising JIT only slows down.
pub(crate) const COMPILER_JVM: [&str; 3] = ["-XX:TieredStopAtLevel=1", "-Xmx1g", "-Xss64m"];
/// Without these flags, the JVM maps its class archive at a random address and rewrites every
/// pointer in it.
const ARCHIVE_IN_PLACE: [&str; 2] =
    ["-XX:+UnlockDiagnosticVMOptions", "-XX:ArchiveRelocationMode=0"];
const EVERY_JVM: &[&str] = &[
    // The serial collector is the only one that wastes no memory on large arrays and no CPU time on
    // background threads.
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    // The JVM's warnings would land in the student's output.
    "-Xlog:disable",
    "-XX:-PrintWarnings",
    "-XX:+DisplayVMOutputToStderr",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
    // Before Java 19, these two set the encoding of the streams.
    "-Dsun.stdout.encoding=UTF-8",
    "-Dsun.stderr.encoding=UTF-8",
    // On Windows, `println` would end each line in CRLF.
    "-Dline.separator=\n",
    "-Duser.language=en",
    "-Duser.country=US",
    // The working directory is the one place to write, and Java ignores TMPDIR and HOME.
    "-Djava.io.tmpdir=.",
    "-Duser.home=.",
];

/// Returns the JDK's major version: 17 for Java 17.0.15.
pub(crate) fn release(toolchain: &Toolchain) -> u32 {
    toolchain.facts.java_release
}

pub(crate) fn bare_java(toolchain: &Toolchain) -> Command {
    Command::new(program_in(&toolchain.command().program.with_file_name(""), "java"))
}

/// Returns a JVM command, to which the caller adds the class path and main class. `shared` lists
/// the folders of the build's shared products, starting with `tools`. If several have a class-data
/// archive, the last is used.
pub(crate) fn java(toolchain: &Toolchain, shared: &[&Path]) -> Command {
    let archive = shared.iter().map(|folder| folder.join(ARCHIVE)).rfind(|file| file.is_file());
    let archive = archive.map(|file| path_flag("-XX:SharedArchiveFile=", &file));
    let mut command = bare_java(toolchain).args(EVERY_JVM.iter().copied());
    if release(toolchain) >= 17 {
        command = command.args(ARCHIVE_IN_PLACE.iter());
    }
    command.args(archive)
}

/// Returns the command for a JVM that runs driver/Compiler.java.
pub(crate) fn for_compiler(toolchain: &Toolchain, shared: &[&Path]) -> Command {
    let jars =
        [jars::FIRST, jars::LAST].into_iter().flat_map(|folder| jars::within(shared, folder));
    let jars = path_flag("-Dharness.jars=", platform::join_paths(jars).as_ref());
    // A framework's archive is of no use to javac.
    let own = shared.iter().take_while(|folder| !folder.join(jars::FIRST).exists());
    java(toolchain, &Vec::from_iter(own.copied()))
        .args(COMPILER_JVM)
        .arg(jars)
        .arg("-cp")
        .args(shared.first())
}

/// Returns the command for a JVM that runs driver/Driver.java. The driver goes on the boot class
/// path, where classes are not verified, which saves a tenth of a trivial case's time. That is not
/// done with a test framework, since it would disable the framework's class-data archive.
pub(crate) fn for_driver(
    toolchain: &Toolchain,
    shared: &[&Path],
    classes: &Path,
    resources: &[&str],
) -> Command {
    let mut class_path = jars::within(shared, jars::FIRST);
    let mut boot = None;
    if let Some(tools) = shared.first() {
        if class_path.is_empty() {
            boot = Some(path_flag("-Xbootclasspath/a:", tools));
        } else {
            class_path.push(tools.into());
        }
    }
    class_path.push(classes.to_owned());
    class_path.extend(jars::within(shared, jars::LAST));
    class_path.extend(resources.iter().map(PathBuf::from));
    java(toolchain, shared).args(boot).arg("-cp").arg(platform::join_paths(class_path))
}

pub(crate) fn path_flag(flag: &str, path: &Path) -> OsString {
    OsString::from_iter([flag.as_ref(), path.as_os_str()])
}

/// Returns the compiled tools, which are the driver and the front end of javac.
pub(crate) fn tools(context: &BuildContext) -> Result<Shared> {
    ensure!(
        !context.cache.root().to_string_lossy().contains(platform::PATH_LIST_SEPARATOR),
        "Java cannot load classes from {}, which has a {} in it; set HARNESS_CACHE_DIR to another folder",
        context.cache.root().display(),
        by_system("colon", "colon", "semicolon")
    );
    let key = Key::new("java tools").with_all(TOOLS.iter().map(|(_, source)| source));
    context.shared(key, compile_tools)
}

fn compile_tools(context: &BuildContext) -> Result<(), BuildError> {
    for (name, source) in TOOLS {
        context.write(name, source)?;
    }
    run(context, javac(context.toolchain).args(TOOLS.iter().map(|(name, _)| name)))
}

/// Returns the javac command for the harness's own sources.
pub(crate) fn javac(toolchain: &Toolchain) -> Command {
    Command::new(toolchain.command().program)
        .args(EVERY_JVM.iter().chain(&COMPILER_JVM).map(|flag| format!("-J{flag}")))
        .args(["-proc:none", PLAIN_CONCATENATION, "-d", "."])
}

/// Runs a JDK command. A failure is reported as an internal error, never as the student's.
pub(crate) fn run(context: &BuildContext, command: Command) -> Result<(), BuildError> {
    let run = context.run(command)?;
    if run.ending == Ending::Exited(0) {
        return Ok(());
    }
    let said = text::first_lines(&text::from_output(&[run.stderr, run.stdout].concat()), 5);
    Err(anyhow!("{} failed: {said}", context.toolchain.version).into())
}
