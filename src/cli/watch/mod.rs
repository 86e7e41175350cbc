//! `harness test --watch`

mod saves;
mod view;

use std::io::IsTerminal;

use anyhow::Result;
use crossterm::{cursor, terminal};
use harness_sandbox::Cancel;

use self::saves::{POLL, Saves};
use super::session::Tester;
use super::target::Work;
use super::watch_mode::WatchMode;
use super::{Exit, Global, own_cases};
use crate::exercise::Homework;

/// Tests now, and again at each save, cancelling a run under way.
pub fn run(tester: &Tester, work: Work) -> Result<Exit> {
    let has_terminal = std::io::stdin().is_terminal()
        && std::io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|name| name != "dumb");
    if has_terminal && tester.options.is_text() {
        view::run(tester, work)
    } else {
        stream(tester, &work)
    }
}

/// Prints one report after another, until a signal such as Ctrl-C ends the program. It replaces the
/// full-screen view when output is piped, or is in a machine-readable format.
fn stream(tester: &Tester, work: &Work) -> Result<Exit> {
    let mut saves = saves_of(tester.global, work)?;
    loop {
        if std::io::stdout().is_terminal() {
            let clear = terminal::Clear(terminal::ClearType::All);
            tester.global.console.out(&format!("{clear}{}", cursor::MoveTo(0, 0)));
        }
        let cancel = Cancel::default();
        std::thread::scope(|scope| {
            scope.spawn(|| {
                let result = tester.once(work, WatchMode::Stream, &cancel, |_| {});
                if !cancel.is_cancelled() {
                    result.map(drop).unwrap_or_else(|error| tester.global.console.error(&error));
                    tester
                        .global
                        .console
                        .err("\nWatching: save to test again, or press Ctrl-C to stop.\n");
                }
                tester.engine.make_speed_ups();
            });
            while !saves.has_new(POLL) {}
            cancel.cancel();
        });
    }
}

fn saves_of<'a>(global: &'a Global, work: &'a Work) -> Result<Saves<'a>> {
    let assignment = work.assignment(global)?;
    Ok(Saves::of(work.path(), move || {
        let mut files = work.homework.as_ref().map(Homework::sample_files).unwrap_or_default();
        let located = work.locate(global, &assignment).unwrap_or_default();
        for (exercise, found) in assignment.exercises().zip(located) {
            if let Some(Ok(submission)) = found {
                files.extend(submission.files(work.path()));
                files.push(own_cases::file_of(work, exercise, &submission).path().to_owned());
            }
        }
        files
    }))
}
