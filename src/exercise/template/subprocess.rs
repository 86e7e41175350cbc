//! Renders a template in a confined copy of this binary.
//!
//! The template engine limits its steps, but not its memory or its recursion. So a template is
//! rendered in a subprocess. If it exceeds a limit, only the subprocess ends, and the author is
//! told which limit it was.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, bail};
use harness_base::text::{self, MIB};
use harness_sandbox::{Cancel, Command, Ending, Feed, Limit, Limits, Policy, Sandbox};

use super::{MAX_BYTES, Template};

const FLAG: &str = "--render-template";
/// The exit status of the subprocess when the template is at fault. Its stderr then says why.
const REFUSED: u8 = 3;
const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(20),
    wall: Duration::from_secs(40),
    memory: 1024 * MIB,
    stack: 8 * MIB,
    output: MAX_BYTES as u64 + 1,
    is_output_summed: false,
    disk: 0,
    // Windows starts a few threads of its own in every process.
    tasks: 16,
};

impl Template {
    /// Renders the template. A seed gives the same text on every machine and in every release.
    pub fn render(&self, sandbox: &Sandbox, seed: u64) -> Result<String> {
        self.run_apart(sandbox, &[seed.to_string()], &Cancel::default())
    }

    /// Renders `count` seeds from `first_seed` on, all in one process.
    pub fn render_several(
        &self,
        sandbox: &Sandbox,
        first_seed: u64,
        count: usize,
        cancel: &Cancel,
    ) -> Result<Vec<String>> {
        let printed =
            self.run_apart(sandbox, &[first_seed.to_string(), count.to_string()], cancel)?;
        Ok(serde_json::from_str(&printed)?)
    }

    fn run_apart(&self, sandbox: &Sandbox, args: &[String], cancel: &Cancel) -> Result<String> {
        let command = Command::of_harness()?.args([FLAG]).args(args);
        let policy = Policy { limits: LIMITS, readable: Vec::new(), writable: None };
        let source = Feed::Stdin(self.0.as_bytes());
        let ran = sandbox.run(&command, source, &policy, cancel)?;
        let said = text::from_output(&ran.stderr);
        match ran.ending {
            Ending::Exited(0) => Ok(String::from_utf8(ran.stdout)?),
            Ending::Exited(status) if status == i32::from(REFUSED) => bail!("{said}"),
            Ending::Exceeded(Limit::Cpu | Limit::Wall) => {
                bail!(
                    "its template takes over {} s; make less, or use a generator program",
                    LIMITS.cpu.as_secs()
                )
            }
            ending
                if ending == Ending::Exceeded(Limit::Memory)
                    || said.contains("memory allocation") =>
            {
                bail!("its template needs over {} of memory; make less", text::size(LIMITS.memory))
            }
            _ if said.contains("overflowed its stack") => bail!(
                "its template has an expression or a value that nests too deeply; use a loop or a flat list"
            ),
            ending => {
                let said = text::first_lines(said.trim(), 3);
                bail!("its template could not be rendered ({ending:?}): {said}")
            }
        }
    }
}

/// If `Template::render` started this process, renders the template that is on stdin and returns
/// the exit code. Otherwise returns `None`.
#[expect(clippy::disallowed_methods, reason = "its streams lead to the harness that started it")]
pub fn take_over() -> Option<ExitCode> {
    let mut args = std::env::args_os().skip(1);
    if args.next()? != FLAG {
        return None;
    }
    let seed = args.next()?.to_str()?.parse().ok()?;
    let count: Option<usize> = args.next().and_then(|count| count.to_str()?.parse().ok());
    let render = |template: Template| {
        let Some(count) = count else { return template.render_here(seed) };
        let texts = (seed..).take(count).map(|seed| template.render_here(seed));
        Ok(serde_json::Value::from(texts.collect::<Result<Vec<_>, _>>()?).to_string())
    };
    let source = io::read_to_string(io::stdin()).map_err(|error| error.to_string());
    let written = match source.and_then(|source| render(Template(source.into()))) {
        Ok(printed) => io::stdout().write_all(printed.as_bytes()).map(|()| ExitCode::SUCCESS),
        Err(why) => io::stderr().write_all(why.as_bytes()).map(|()| ExitCode::from(REFUSED)),
    };
    Some(written.unwrap_or(ExitCode::FAILURE))
}
