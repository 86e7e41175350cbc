//! Results go to stdout, all else to stderr. A reader who has gone away is no error.

use std::io::{ErrorKind, IsTerminal, Write};
use std::sync::OnceLock;

use clap::ColorChoice;
use colored::Colorize;

use crate::report::{self, markdown};
use crate::text;

static WRITE_FAILURE: OnceLock<ErrorKind> = OnceLock::new();

pub fn choose_colour(choice: ColorChoice) {
    let set = |name| std::env::var_os(name).filter(|value| !value.is_empty());
    let wanted = set("NO_COLOR").is_none() && set("TERM").is_none_or(|term| term != "dumb");
    colored::control::set_override(match choice {
        ColorChoice::Auto => wanted && std::io::stdout().is_terminal(),
        choice => choice == ColorChoice::Always,
    });
}

pub fn has_colour() -> bool {
    colored::control::SHOULD_COLORIZE.should_colorize()
}

pub fn out(text: &str) {
    let mut stdout = std::io::stdout().lock();
    if let Err(error) = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush())
        && WRITE_FAILURE.set(error.kind()).is_ok()
        && lost_output()
    {
        self::error(&anyhow::Error::from(error).context("cannot write the result"));
    }
}

/// Whether it is of no use to print more.
pub fn is_closed() -> bool {
    WRITE_FAILURE.get().is_some()
}

/// Whether a result could not be written, as to a full disk.
pub fn lost_output() -> bool {
    WRITE_FAILURE.get().is_some_and(|kind| *kind != ErrorKind::BrokenPipe)
}

pub fn markdown(text: &str) {
    let columns =
        rustix::termios::tcgetwinsize(std::io::stdout()).map_or(0, |size| usize::from(size.ws_col));
    let width = if columns == 0 { report::WIDTH } else { columns.clamp(30, report::WIDTH) };
    out(&markdown::render(text, width, has_colour()));
}

pub fn err(text: &str) {
    let _ = std::io::stderr().write_all(text.as_bytes());
}

pub fn error(error: &anyhow::Error) {
    let label =
        if std::io::stderr().is_terminal() { "error:".red().bold() } else { "error:".normal() };
    err(&format!("{label} {}\n", text::printable(&format!("{error:#}"))));
}
