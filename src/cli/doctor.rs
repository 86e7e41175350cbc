//! `harness doctor`

use anyhow::Result;

use super::{Exit, Global, console};
use crate::language::{self, Language};
use crate::report::{WIDTH, hang, joined};
use crate::text;

#[derive(clap::Args)]
pub struct Options {
    /// Check only this language's toolchain, and exit 2 if it is missing
    #[arg(long, value_name = "L")]
    lang: Option<String>,
}

pub fn run(global: &Global, options: &Options) -> Result<Exit> {
    let machine = global.machine(false)?;
    let describe = |language| -> Result<String> {
        let toolchain = machine.toolchain(language)?;
        Ok(format!("{} ({})", toolchain.version, toolchain.command().program.display()))
    };
    if let Some(id) = &options.lang {
        console::out(&joined([text::printable(&describe(Language::by_id(id)?)?)]));
        return Ok(Exit::Success);
    }

    let cache = &machine.cache;
    cache.check_writable()?;
    console::out("Toolchains (you need only the one that you write in)\n");
    for language in language::ALL {
        match describe(language) {
            Ok(version) => row("ok", language.name, &version),
            Err(error) => row("missing", language.name, &format!("{error:#}")),
        }
    }
    console::out("\nProtection (it matters when you run other people's code)\n");
    for layer in machine.sandbox.probe() {
        row(if layer.held { "ok" } else { "missing" }, layer.name, &layer.reason);
    }
    console::out("\nBuild cache (safe to delete)\n");
    row("ok", &text::size(cache.bound()), &cache.root().display().to_string());
    Ok(Exit::Success)
}

fn row(status: &str, name: &str, words: &str) {
    console::out(&joined(hang(&format!("  {status:<8}{name:<12}"), words, WIDTH)));
}
