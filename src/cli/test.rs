//! `harness test`

use std::time::Duration;

use anyhow::{Result, ensure};
use harness_languages::Workload;
use harness_sandbox::Cancel;

use super::session::Tester;
use super::test_options::{Format, Options};
use super::watch_mode::WatchMode;
use super::{Exit, Global, watch};
use crate::outcome::Outcome;

pub fn run(global: &Global, options: &Options) -> Result<Exit> {
    let result = load_and_run(global, options);
    // CI systems and Gradescope read only the result document, so an error is written there too.
    // Only its first line is included, because later lines may quote a hidden case.
    if let (Err(error), Format::Junit | Format::Gradescope) = (&result, options.format) {
        let reason = format!("{error:#}").lines().take(1).collect();
        let outcome =
            Outcome::ungraded(options.target.exercise.as_deref().unwrap_or_default(), reason);
        global.console.out(&options.format.document(&outcome)?);
    }
    result
}

fn load_and_run(global: &Global, options: &Options) -> Result<Exit> {
    ensure!(
        options.stop_after.is_none() || options.format == Format::Gradescope,
        "--stop-after is for an autograder; add --format gradescope, or leave it out"
    );
    ensure!(!options.growth || options.is_text(), "--growth draws a chart; leave --format out");
    let cancel = options.stop_after.map(Duration::from_secs).map(Cancel::after).unwrap_or_default();
    let workload = if options.watch { Workload::Repeated } else { Workload::Single };
    let engine = &global.engine(workload)?;
    let tester = Tester { global, options, engine };
    let work = options.target.resolve_with_homework(global)?;
    match options.watch {
        true => watch::run(&tester, work),
        false => tester.once(&work, WatchMode::Off, &cancel, |_| {}),
    }
}
