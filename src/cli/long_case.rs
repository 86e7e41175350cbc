//! Tells a person who is waiting which case is taking long, or has failed and is being explained.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::console::{self, Console};
use super::watch_mode::WatchMode;
use crate::judge::RunningCases;
use crate::report::fit;

/// A case is named once it has run for this long.
const LONG: Duration = Duration::from_secs(1);
const POLL: Duration = Duration::from_millis(20);

/// The line at the end of the report that names a case. It is redrawn in place.
pub struct StatusLine(ProgressBar);

impl StatusLine {
    /// Takes the line off the screen while `print` adds to the report.
    pub fn hiding(&self, print: impl FnOnce()) {
        self.0.set_message("");
        self.0.suspend(print);
    }
}

/// Calls `work`. While it runs, shows the user the name of any case that has been running for
/// longer than `LONG`. A failure is named at once, since finding its cause may take another build.
pub fn while_naming<T>(
    console: &Console,
    running: &RunningCases,
    watch_mode: WatchMode,
    work: impl FnOnce(&StatusLine) -> T,
) -> T {
    let is_full_screen = watch_mode == WatchMode::FullScreen;
    let is_terminal = std::io::stdout().is_terminal() && std::io::stderr().is_terminal();
    if !is_full_screen && !is_terminal {
        return work(&StatusLine(ProgressBar::hidden()));
    }
    let status = if is_full_screen { ProgressBar::hidden() } else { ProgressBar::no_length() };
    status.set_style(ProgressStyle::with_template("{msg}").expect("a valid template"));
    let (still_working, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        let status = &status;
        scope.spawn(move || {
            let mut last_named = String::new();
            while finished.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                if let Some((name, verdict)) = running.being_explained()
                    && !is_full_screen
                {
                    let state = format!("{}; looking for the cause", verdict.words());
                    show(status, line("FAIL", &name, &state));
                    continue;
                }
                match running.longest().filter(|(_, time)| *time >= LONG) {
                    // The full-screen view cannot update a line in place, so it gets one line for
                    // each slow case.
                    Some((name, _)) if is_full_screen && name != last_named => {
                        console.out(&(line("....", &name, "is still running") + "\n"));
                        last_named = name;
                    }
                    Some((name, time)) => {
                        let state = format!("running for {} s", time.as_secs());
                        show(status, line("....", &name, &state));
                    }
                    None => show(status, String::new()),
                }
            }
            status.finish_and_clear();
        });
        let result = work(&StatusLine(status.clone()));
        drop(still_working);
        result
    })
}

fn show(status: &ProgressBar, line: String) {
    if status.message() != line {
        status.set_message(line);
    }
}

fn line(mark: &str, case: &str, state: &str) -> String {
    let room = console::width().saturating_sub("  ....    ".len() + state.len() + 1);
    format!("  {mark}  {}  {state}", fit(case, room))
}
