//! Results go to stdout, all else to stderr. A reader who has gone away is no error.

use std::io::{ErrorKind, IsTerminal, Write};
use std::sync::OnceLock;

use clap::ColorChoice;
use colored::Colorize;
use unicode_width::UnicodeWidthStr;

use crate::exercise::Exercise;
use crate::report::terminal::Report;
use crate::report::{self, markdown};
use crate::sandbox::platform;
use crate::text;

const NARROWEST: usize = 30;
const WIDEST: usize = 1000;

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
    if !super::diversion::takes(text) {
        write(text.as_bytes());
    }
}

/// A program's output, a piece at a time. A pipe gets its very bytes, and a terminal only text.
#[derive(Default)]
pub struct Echo {
    /// The start of a character whose end is still to come.
    pending: Vec<u8>,
    is_within_line: bool,
}

impl Echo {
    pub fn show(&mut self, bytes: &[u8]) {
        if !std::io::stdout().is_terminal() {
            return write(bytes);
        }
        self.pending.extend(bytes);
        let last = self.pending.utf8_chunks().last().map_or(0, |chunk| chunk.invalid().len());
        let rest = self.pending.split_off(self.pending.len() - last);
        let whole = std::mem::replace(&mut self.pending, rest);
        self.print(&whole);
    }

    /// Leaves the cursor at the start of a line.
    pub fn finish(mut self) {
        let rest = std::mem::take(&mut self.pending);
        self.print(&rest);
        out(if self.is_within_line { "\n" } else { "" });
    }

    fn print(&mut self, bytes: &[u8]) {
        let columns: Vec<_> = text::from_output(bytes).split('\t').map(text::printable).collect();
        self.is_within_line = bytes.last().map_or(self.is_within_line, |last| *last != b'\n');
        out(&columns.join("\t"));
    }
}

fn write(bytes: &[u8]) {
    let mut stdout = std::io::stdout().lock();
    if let Err(error) = stdout.write_all(bytes).and_then(|()| stdout.flush())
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

/// The columns that `COLUMNS` asks for, else the terminal's; none for a pipe or a file.
fn columns() -> Option<usize> {
    let asked = std::env::var("COLUMNS").ok().and_then(|number| number.trim().parse().ok());
    let is_known = |columns: &usize| *columns > 0;
    let columns = asked.filter(is_known).or_else(platform::terminal_columns).filter(is_known)?;
    Some(columns.clamp(NARROWEST, WIDEST))
}

/// The columns that output may take. It is measured each time, as a window can be resized.
pub fn width() -> usize {
    columns().unwrap_or(report::WIDTH)
}

/// A report on these cases, in this terminal's width and colours.
pub fn report<'a, 'n>(exercise: &'a Exercise, cases: impl Iterator<Item = &'n str>) -> Report<'a> {
    Report::new(exercise, cases, has_colour()).fitting(width())
}

/// Lines of words, each wrapped to a terminal under its own indent. A pipe gets them whole.
pub fn prose(text: &str) {
    out(&wrapped(text));
}

/// As `prose`, on stderr.
pub fn aside(text: &str) {
    err(&wrapped(text));
}

fn wrapped(text: &str) -> String {
    let Some(columns) = columns() else { return text.to_owned() };
    report::joined(text.lines().flat_map(|line| {
        let (indent, words) = line.split_at(line.len() - line.trim_start().len());
        report::hang(indent, words, columns)
    }))
}

/// "Lead: command". The command is never broken, so that it can be copied; where both do not fit,
/// it gets a line of its own.
pub fn invite(lead: &str, command: &str) {
    let line = format!("{lead} {command}\n");
    if columns().is_none_or(|columns| line.trim().width() <= columns) {
        return out(&line);
    }
    prose(lead);
    out(&format!("  {command}\n"));
}

pub fn markdown(text: &str) {
    out(&markdown::render(text, width(), has_colour()));
}

pub fn err(text: &str) {
    if !super::diversion::takes(text) {
        let _ = std::io::stderr().write_all(text.as_bytes());
    }
}

pub fn error(error: &anyhow::Error) {
    let label =
        if std::io::stderr().is_terminal() { "error:".red().bold() } else { "error:".normal() };
    let words = text::printable(&format!("error: {error:#}\n"));
    // Later lines may be a drawing, and a command must stay whole.
    let (first, rest) = words.split_at(words.find('\n').map_or(0, |end| end + 1));
    let first = if first.contains(": harness ") { first.to_owned() } else { wrapped(first) };
    err(&(first.replacen("error:", &label.to_string(), 1) + rest));
}
