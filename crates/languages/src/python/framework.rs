//! Starts pytest or unittest as a person would: with the usual interpreter, its installed
//! packages, and the files in the working folder. The build holds only the adapter.

use std::fs;

use anyhow::{Context, anyhow};
use harness_base::cache::Key;
use harness_base::source::SourceFile;
use harness_sandbox::Command;

use super::interpreter::{interpreter, with_library_settings, without_coding};
use super::own_modules::CHECK_SYNTAX;
use super::{crash, notebook, outline};
use crate::framework::PYTEST_SETTINGS;
use crate::script::{self, SOURCE_FOLDER};
use crate::system::{by_system, search_path};
use crate::{BuildContext, BuildError, Built, Framework, Invocation, Job, Recipe, Tests};

const ADAPTER: [(&str, &str); 7] = [
    ("harness_unreadable", include_str!("driver/harness_unreadable.py")),
    ("harness_notebook", notebook::MODULE),
    ("harness_doctest", include_str!("driver/harness_doctest.py")),
    ("harness_start", include_str!("driver/harness_start.py")),
    ("harness_reporter", include_str!("driver/harness_reporter.py")),
    ("harness_pytest", include_str!("driver/harness_pytest.py")),
    ("harness_unittest", include_str!("driver/harness_unittest.py")),
];

pub(crate) fn build(
    context: &BuildContext,
    job: &Job,
    tests: &Tests,
) -> Result<Recipe, BuildError> {
    add_adapter(context)?;
    let is_students = |file: &&SourceFile| !tests.course_files.contains(&file.name);
    let own = job.sources.others.iter().filter(is_students).filter(|it| it.extension() == "py");
    // doctest also reads text files, which are not Python.
    let is_python = tests.framework != Framework::Doctest || job.sources.main.extension() == "py";
    let mut files: Vec<_> = own.collect();
    if is_python {
        files.push(&job.sources.main);
    }
    for file in &files {
        context.write(&format!("{SOURCE_FOLDER}/{}", file.name), without_coding(&file.text))?;
    }
    context.write("check_syntax.py", CHECK_SYNTAX)?;
    let check = interpreter(context.toolchain).args(job.flags).arg("check_syntax.py");
    let syntax_error = match context.attempt(check.args(files.iter().map(|file| &file.name)))? {
        Ok(()) => None,
        Err(said) => match crash::rejection(&said, job.sources, context.toolchain) {
            BuildError::Rejected(error) => Some(error),
            fault => return Err(fault),
        },
    };
    let has_no_code = || {
        let parsed = outline::parse(&files.first()?.text)?;
        script::require_code(files[0], &parsed).err()
    };
    let mut args = vec![tests.framework.about().name.to_owned(), tests.path.clone()];
    args.extend(tests.unreadable.iter().filter(|name| name.ends_with(".py")).cloned());
    Ok(Recipe {
        invocation: Invocation::new(&notebook::flags(job), "harness_start.pyc", args),
        runs_tests: true,
        syntax_error: syntax_error.or_else(has_no_code),
        ..Recipe::default()
    })
}

/// Copies the compiled adapter into the build. Compiling it would take a fifth of a short run, so
/// its bytecode is cached for each Python installation.
fn add_adapter(context: &BuildContext) -> Result<(), BuildError> {
    let key = Key::new("python adapter")
        .with_all(ADAPTER.map(|(_, source)| source))
        .with_all(PYTEST_SETTINGS);
    let compiled = context.shared(key, |context| {
        for (name, source) in ADAPTER {
            let mut source = source.to_owned();
            if name == "harness_pytest" {
                source += &format!("\nSETTINGS = {PYTEST_SETTINGS:?}\n");
            }
            context.write(&format!("{name}.py"), source)?;
        }
        let compile = interpreter(context.toolchain).args(["-m", "compileall", "-b", "."]);
        context.attempt(compile)?.map_err(|said| anyhow!("Python does not work: {said}").into())
    })?;
    for (name, _) in ADAPTER {
        let name = format!("{name}.pyc");
        let bytecode = fs::read(compiled.folder.join(&name)).context("cannot read the adapter")?;
        context.write(&name, bytecode)?;
    }
    Ok(())
}

pub(crate) fn launch(built: &Built) -> Command {
    let facts = &built.toolchain.facts.python;
    // Put this interpreter's folder first on PATH, so that a test which runs `python3` gets the
    // same interpreter and virtual environment.
    let python = facts.launcher.as_path();
    let programs = python.parent().unwrap_or(python);
    let Invocation { flags, entry, args, .. } = built.invocation;
    with_library_settings(Command::new(python))
        .args(&built.toolchain.args)
        .arg("-B")
        .args(flags)
        .arg(built.folder.join(entry))
        .args(args)
        .env("PATH", search_path(programs))
        // Linux has a UTF-8 locale already. Windows would use the user's code page.
        .env("PYTHONUTF8", by_system("", "", "1"))
        .env("PYTHONUSERBASE", &facts.user_base)
        .env("PYTHONHASHSEED", "0")
}
