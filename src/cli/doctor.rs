//! `harness doctor`

use anyhow::{Context, Result, anyhow, ensure};
use harness_base::platform::CAPABILITIES;
use harness_base::source::{SourceFile, Sources};
use harness_base::text;
use harness_languages::{Job, Language, Workload};
use harness_sandbox::{Cancel, Confinement, Ending, Feed, Sandbox};

use super::console::{self, Console};
use super::{Exit, Global};
use crate::compile::Engine;
use crate::report::{hang, joined};
use crate::run::{self, Runner};

#[derive(clap::Args)]
pub struct Options {
    /// Check only this language's toolchain, and exit 2 if it is missing or does not work
    #[arg(long, value_name = "L")]
    lang: Option<String>,
}

pub fn run(global: &Global, options: &Options) -> Result<Exit> {
    let engine = global.engine(Workload::Single)?;
    let describe = |language| -> Result<String> {
        let toolchain = engine.toolchain(language)?;
        Ok(format!("{} ({})", toolchain.version, toolchain.command().program.display()))
    };
    if let Some(id) = &options.lang {
        let language = Language::by_id(id)?;
        let version = describe(language)?;
        try_toolchain(&engine, language).with_context(|| format!("{version} does not work"))?;
        global.console.out(&joined([text::printable(&version)]));
        return Ok(Exit::Success);
    }

    let cache = &engine.cache;
    cache.check_writable()?;
    global.console.prose("Toolchains (you need only the one that you write in)\n");
    for language in harness_languages::ALL {
        match describe(language).map(|version| (version, try_toolchain(&engine, language))) {
            Ok((version, Ok(()))) => row(&global.console, "ok", language.name, &version),
            Ok((version, Err(error))) => {
                row(&global.console, "broken", language.name, &format!("{version}: {error:#}"))
            }
            Err(error) => row(&global.console, "missing", language.name, &format!("{error:#}")),
        }
    }
    global.console.prose("\nProtection (it matters when you run other people's code)\n");
    if CAPABILITIES.confinement {
        for layer in engine.sandbox.probe() {
            let status = if layer.held { "ok" } else { "missing" };
            row(&global.console, status, layer.name, &layer.reason);
        }
    } else {
        let words =
            "Windows has none, and you need none to test your own code. To grade a class, use WSL.";
        global.console.out(&joined(hang("  ", words, console::width())));
    }
    global.console.prose("\nBuild cache (safe to delete)\n");
    row(&global.console, "ok", &text::size(cache.bound()), &cache.root().display().to_string());
    Ok(Exit::Success)
}

/// Checks that a language's toolchain works in a new, fully confined sandbox.
pub(super) fn try_confined(language: &'static Language) -> Result<()> {
    let engine = Engine::new(Sandbox::new(Confinement::Full)?, Workload::Single)?;
    ensure!(engine.sandbox.protection().files, "the sandbox failed its own probe");
    try_toolchain(&engine, language)
}

/// Builds and runs a program that adds three numbers, confined as a submission is.
fn try_toolchain(engine: &Engine, language: &'static Language) -> Result<()> {
    let advice = format!(
        "Reinstall it or set {} to another; if `harness doctor --no-sandbox` passes, it needs files that the sandbox hides",
        language.runtime.tool.variable
    );
    let fault = |what: String| anyhow!("{}\n{advice}", what.trim_end());
    let (name, text) =
        (language.file_name("solution"), language.authoring.sample_program.to_owned());
    let sources = Sources::single(SourceFile { name, text });
    let job = Job {
        sources: &sources,
        assets: &[],
        api: None,
        tests: None,
        is_driven: false,
        flags: &[],
        instrumented: false,
        stack: crate::compile::TOOL_STACK,
    };
    let cancel = Cancel::default();
    let build = (engine.build_checked(language, &job, &cancel))
        .and_then(|built| built.map_err(|error| anyhow!(error.summary())))
        .map_err(|error| fault(format!("it cannot build a correct program: {error:#}")))?;
    let runner = Runner::tool(&engine.sandbox, &build, Vec::new(), None, None);
    let ran = runner.measure(Feed::Stdin(b"3\n20 19 3\n"), &cancel)?;
    ensure!(
        ran.ending == Ending::Exited(0),
        fault(format!("a correct program {}", run::tool_fault(&ran)))
    );
    ensure!(
        ran.stdout.trim_ascii() == b"42",
        fault("a correct program gave a wrong answer".to_owned())
    );
    Ok(())
}

fn row(console: &Console, status: &str, name: &str, words: &str) {
    console.out(&joined(hang(&format!("  {status:<8}{name:<12}"), words, console::width())));
}
