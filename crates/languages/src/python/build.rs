//! Compiles a submission to bytecode, and starts `runner.py` on it.

use harness_base::platform::CAPABILITIES;
use harness_base::text;
use harness_sandbox::{Command, Ending, Limits};

use super::function::{self, Prepared};
use super::interpreter::{interpreter, with_library_settings, without_coding};
use super::own_modules::{CHECK_SYNTAX, OwnModules};
use super::{companions, crash, framework, host_admission, notebook, outline};
use crate::script::{self, SOURCE_FOLDER};
use crate::syntax::Parsed;
use crate::{BuildContext, BuildError, Built, Invocation, Job, Recipe};

pub(crate) fn build(context: &BuildContext, job: &Job) -> Result<Recipe, BuildError> {
    if let Some(tests) = job.tests {
        return framework::build(context, job, tests);
    }
    script::write_assets(context, job)?;
    let main = &job.sources.main;
    let parsed = outline::parse(&main.text);
    if let Some(parsed) = &parsed {
        script::require_code(main, parsed)?;
    }
    for file in job.sources.all() {
        context.write(&format!("{SOURCE_FOLDER}/{}", file.name), without_coding(&file.text))?;
    }
    let packages = companions::own_packages(job.sources);
    for package in packages.iter().filter(|name| !companions::has_folder(job.sources, name)) {
        context.write(&format!("outer/{package}/__init__.py"), include_str!("driver/outer.py"))?;
    }
    context.write("packages", Vec::from_iter(packages).join(" "))?;
    context.write("build.py", include_str!("driver/build.py"))?;
    context.write("check_syntax.py", CHECK_SYNTAX)?;
    if notebook::is_among_sources(job) {
        context.write("harness_notebook.py", notebook::MODULE)?;
    }

    let flags = notebook::flags(job);
    let invocation = |bytecode: &str| Invocation::new(&flags, bytecode, Vec::new());
    let mut recipe = Recipe { invocation: invocation("whole.code"), ..Recipe::default() };
    let prepared = job.api.map(|api| function::prepare(context, job.sources, parsed.as_ref(), api));
    let Prepared { cut, missing } = prepared.transpose()?.unwrap_or_default();
    if let Some(cut) = &cut {
        recipe.uncut = Some(std::mem::replace(&mut recipe.invocation, invocation("cut.code")));
        recipe.failure_notes.extend(cut.note.clone());
    }

    if CAPABILITIES.hosts
        && let Some(parsed) = &parsed
        && host_admission::admits(job.sources, parsed)
    {
        let option = match &cut {
            Some(cut) => host_option(job, outline::parse(&cut.text).as_ref()),
            None => host_option(job, Some(parsed)),
        };
        let mut host = Invocation { is_host: true, ..recipe.invocation.clone() };
        host.flags.insert(0, option);
        recipe.host = Some(host);
    }

    let modules = job.sources.others.iter().filter(|file| file.extension() == "py");
    let names = std::iter::once(main).chain(modules).map(|file| &file.name);
    let command = interpreter(context.toolchain).args(job.flags).arg("build.py").args(names);
    // With an empty cache, the two are compiled side by side. An error in our modules is ignored
    // here, because copying them reports it.
    let own = OwnModules::for_job(job);
    let run = context.meanwhile(|context| drop(own.compiled(context)), || context.run(command))?;
    own.copy_into_build(context)?;
    if run.ending != Ending::Exited(0) {
        return Err(crash::rejection(
            &text::from_output(&run.stderr),
            job.sources,
            context.toolchain,
        ));
    }
    missing.map_or(Ok(recipe), |error| Err(error.into()))
}

/// Returns the `-Xhost` option for `runner.py`. It says whether the cases are function calls or
/// whole programs, and lists the modules to import before the first case.
fn host_option(job: &Job, main: Option<&Parsed>) -> String {
    let kind = if job.api.is_some() { "calls" } else { "program" };
    // Import nothing in advance if the submission has other files, since an imported name could
    // mean one of those files.
    let imports = if job.sources.others.is_empty() {
        main.map(host_admission::leading_imports)
    } else {
        None
    };
    format!("-Xhost={kind} {}", imports.unwrap_or_default().join(" "))
}

pub(crate) fn launch(built: &Built, limits: &Limits) -> Command {
    if built.recipe.runs_tests {
        return framework::launch(built);
    }
    let bounds = [limits.cpu.as_millis() as u64, limits.memory, limits.stack];
    with_library_settings(interpreter(built.toolchain))
        .args(&built.invocation.flags)
        .arg(built.folder.join("runner.pyc"))
        .arg(&built.invocation.entry)
        .arg(&built.toolchain.facts.python.package_path)
        .args(bounds.map(|bound| bound.to_string()))
}
