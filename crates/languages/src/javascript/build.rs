//! Lays out a submission's files, checks their syntax, and starts Node on them.

use harness_base::platform;
use harness_base::platform::CAPABILITIES;
use harness_base::source::SourceFile;
use harness_base::text::{self, MIB};
use harness_sandbox::{Command, Ending, Limits};

use super::format::ModuleFormat;
use super::{JAVASCRIPT, crash, function, host_admission, large_stack, outline};
use crate::script::{self, SOURCE_FOLDER};
use crate::syntax::Parsed;
use crate::system::IS_WINDOWS;
use crate::{BuildContext, BuildError, Built, Invocation, Job, Recipe, Toolchain};

const HOST: &str = "host.cjs";

/// Returns the Node command, with the OpenSSL config file turned off. The sandbox may deny access
/// to that file, and Node would then refuse to start.
fn node(toolchain: &Toolchain) -> Command {
    toolchain.command().env("OPENSSL_CONF", platform::NULL_DEVICE).arg("--no-warnings")
}

pub(crate) fn build(context: &BuildContext, job: &Job) -> Result<Recipe, BuildError> {
    let parsed = outline::parse(&job.sources.main.text);
    let mut recipe = build_files(context, job, parsed.as_ref())?;
    if IS_WINDOWS {
        recipe.shared.push(large_stack::prepare(context)?);
    }
    if CAPABILITIES.hosts
        && parsed.is_some_and(|main| host_admission::admits(context.toolchain, job, &main))
    {
        context.write(HOST, include_str!("driver/host.cjs"))?;
        context.write("realm.cjs", include_str!("driver/realm.cjs"))?;
        let Invocation { flags, entry, args, .. } = &recipe.invocation;
        let files = std::iter::once(entry).chain(args).cloned().collect();
        recipe.host = Some(Invocation { is_host: true, ..Invocation::new(flags, HOST, files) });
    }
    Ok(recipe)
}

fn build_files(
    context: &BuildContext,
    job: &Job,
    parsed: Option<&Parsed>,
) -> Result<Recipe, BuildError> {
    script::write_assets(context, job)?;
    let main = &job.sources.main;
    if let Some(parsed) = parsed {
        script::require_code(main, parsed)?;
    }
    let format = ModuleFormat::of_parsed(main, parsed);
    // package.json sets one module format for all `.js` files. Choose it to suit the other files,
    // since the main file can be renamed to `.cjs` or `.mjs` if its format differs.
    let plain = job.sources.others.iter().filter(|file| file.extension() == "js");
    let formats: Vec<_> = plain.map(ModuleFormat::of).collect();
    let package = formats.first().copied().unwrap_or(format);
    // If the files' formats differ, package.json names no format. A newer Node then detects each
    // file's format from its syntax.
    let is_mixed = formats.iter().any(|format| *format != package);
    let package = if is_mixed { ModuleFormat::CommonJs } else { package };
    context.write("package.json", if is_mixed { "{}" } else { package.manifest() })?;
    context.write("guard.cjs", include_str!("driver/guard.cjs"))?;
    for file in &job.sources.others {
        let path = format!("{SOURCE_FOLDER}/{}", file.name);
        context.write(&path, &file.text)?;
        if JAVASCRIPT.extensions.contains(&file.extension().as_str()) {
            check_syntax(context, job, file, &path)?;
        }
    }

    let path = format!("{SOURCE_FOLDER}/{}", format.file_name(&main.name, package));
    let Some(api) = job.api else {
        context.write(&path, &main.text)?;
        check_syntax(context, job, main, &path)?;
        let invocation = Invocation::new(job.flags, &path, Vec::new());
        return Ok(Recipe { invocation, ..Recipe::default() });
    };
    let as_written = format.file_name("as-written", package);
    context.write(&as_written, &main.text)?;
    check_syntax(context, job, main, &as_written)?;
    function::prepare(context, job.sources, parsed, api, &path, job.flags)
}

/// Runs `node --check` on a file. It costs a process, but no other parser rejects exactly what Node
/// rejects.
fn check_syntax(
    context: &BuildContext,
    job: &Job,
    file: &SourceFile,
    path: &str,
) -> Result<(), BuildError> {
    let run = context.run(node(context.toolchain).args(job.flags).args(["--check", path]))?;
    match run.ending {
        Ending::Exited(0) => Ok(()),
        _ => Err(crash::rejection(&text::from_output(&run.stderr), file)),
    }
}

pub(crate) fn launch(built: &Built, limits: &Limits) -> Command {
    let Invocation { flags, entry, args, is_host } = built.invocation;
    let (mut command, mut stack) = (node(built.toolchain), limits.stack);
    if IS_WINDOWS {
        let (program, available) = large_stack::program(built);
        (command.program, stack) = (program, stack.min(available));
    }
    // Set V8's stack limit just below the system's, so that an overflow is a RangeError and not a
    // segfault. A host gets only a quarter, so that a case which passes there is far inside its
    // real limit.
    let stack_kib = stack / 1024 * if *is_host { 4 } else { 15 } / 16;
    let command = command
        .arg(format!("--stack-size={stack_kib}"))
        .arg(format!("--max-old-space-size={}", limits.memory / MIB))
        .arg("--require")
        .arg(built.folder.join("guard.cjs"));
    // Each argument is a file for the driver or the host to load.
    let files = std::iter::once(entry).chain(args);
    command.args(flags).args(files.map(|file| built.folder.join(file)))
}
