//! Prints for every command. Results go to stdout, and all else goes to stderr. It is no error
//! if the reader of a pipe has gone away.

use std::io::{ErrorKind, IsTerminal, Write};
use std::sync::OnceLock;
use std::sync::mpsc::Sender;

use clap::ColorChoice;
use colored::Colorize;
use harness_base::platform;
use harness_base::text;
use unicode_width::UnicodeWidthStr;

use crate::exercise::Exercise;
use crate::report::terminal::Report;
use crate::report::{self, markdown};

const NARROWEST: usize = 30;
const WIDEST: usize = 1000;

static WRITE_FAILURE: OnceLock<ErrorKind> = OnceLock::new();

pub fn choose_colour(choice: ColorChoice) {
    let set = |name| std::env::var_os(name).filter(|value| !value.is_empty());
    // A Windows console prints escape sequences as text until it is told to obey them.
    let obeys_escapes = anstyle_query::windows::enable_ansi_colors() != Some(false);
    let is_dumb = set("TERM").is_some_and(|term| term == "dumb");
    let wanted = obeys_escapes && set("NO_COLOR").is_none() && !is_dumb;
    colored::control::set_override(match choice {
        ColorChoice::Auto => wanted && std::io::stdout().is_terminal(),
        choice => choice == ColorChoice::Always,
    });
}

pub fn has_colour() -> bool {
    colored::control::SHOULD_COLORIZE.should_colorize()
}

/// Where a command's text goes: to stdout and stderr, or to a full-screen view that shows it.
#[derive(Clone, Default)]
pub struct Console {
    sink: Option<Sender<String>>,
}

impl Console {
    /// Returns a console that sends all its text to `sink`, and prints nothing.
    pub fn captured_by(sink: Sender<String>) -> Self {
        Self { sink: Some(sink) }
    }

    /// Prints text on stdout as it stands.
    pub fn out(&self, text: &str) {
        match &self.sink {
            Some(sink) => _ = sink.send(text.to_owned()),
            None => write(text.as_bytes()),
        }
    }

    /// Prints text on stderr as it stands.
    pub fn err(&self, text: &str) {
        match &self.sink {
            Some(sink) => _ = sink.send(text.to_owned()),
            None => _ = std::io::stderr().write_all(text.as_bytes()),
        }
    }

    /// Prints sentences on stdout. On a terminal, long lines are wrapped, and each continuation
    /// keeps its line's indent.
    pub fn prose(&self, text: &str) {
        self.out(&wrapped(text));
    }

    /// Prints sentences on stderr, wrapped as `prose` wraps them.
    pub fn aside(&self, text: &str) {
        self.err(&wrapped(text));
    }

    /// Prints "Note: words." on stderr.
    pub fn note(&self, words: &str) {
        self.aside(&format!("Note: {}.\n", text::printable(words)));
    }

    /// Prints `lead` followed by a command for the user to type. The command is never wrapped, so
    /// that it can be copied. If the two do not fit on one line, the command goes on the next.
    pub fn invite(&self, lead: &str, command: &str) {
        let line = format!("{lead} {command}\n");
        if columns().is_none_or(|columns| line.trim().width() <= columns) {
            return self.out(&line);
        }
        self.prose(lead);
        self.out(&format!("  {command}\n"));
    }

    pub fn markdown(&self, text: &str) {
        self.out(&markdown::render(text, width(), has_colour()));
    }

    pub fn error(&self, error: &anyhow::Error) {
        let is_terminal = std::io::stderr().is_terminal();
        let label = if is_terminal { "error:".red().bold() } else { "error:".normal() };
        let words = text::printable(&format!("error: {error:#}\n"));
        // Only the first line is wrapped, because later ones may be a drawing. A line that holds
        // a command stays whole too.
        let (first, rest) = words.split_at(words.find('\n').map_or(0, |end| end + 1));
        let first = if first.contains(": harness ") { first.to_owned() } else { wrapped(first) };
        self.err(&(first.replacen("error:", &label.to_string(), 1) + rest));
    }
}

/// Passes on a program's output, a piece at a time. A pipe gets the exact bytes, and a terminal
/// gets only printable text.
#[derive(Default)]
pub struct Echo {
    /// The first bytes of a UTF-8 character whose remaining bytes have not arrived yet.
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
        if self.is_within_line {
            write(b"\n");
        }
    }

    fn print(&mut self, bytes: &[u8]) {
        let columns: Vec<_> = text::from_output(bytes).split('\t').map(text::printable).collect();
        self.is_within_line = bytes.last().map_or(self.is_within_line, |last| *last != b'\n');
        write(columns.join("\t").as_bytes());
    }
}

/// Writes to the real stdout, and reports the first failure other than a closed pipe.
pub fn write(bytes: &[u8]) {
    let mut stdout = std::io::stdout().lock();
    if let Err(error) = stdout.write_all(bytes).and_then(|()| stdout.flush())
        && WRITE_FAILURE.set(error.kind()).is_ok()
        && lost_output()
    {
        Console::default().error(&anyhow::Error::from(error).context("cannot write the result"));
    }
}

/// Whether a write to stdout has failed, so that printing more is of no use.
pub fn is_closed() -> bool {
    WRITE_FAILURE.get().is_some()
}

/// Whether a result could not be written, as to a full disk.
pub fn lost_output() -> bool {
    WRITE_FAILURE.get().is_some_and(|kind| *kind != ErrorKind::BrokenPipe)
}

/// Returns the output width: the `COLUMNS` environment variable if set, or else the terminal's
/// width. Returns `None` if neither is available, as when output is piped.
fn columns() -> Option<usize> {
    let asked = std::env::var("COLUMNS").ok().and_then(|number| number.trim().parse().ok());
    let is_known = |columns: &usize| *columns > 0;
    let columns = asked.filter(is_known).or_else(platform::terminal_columns).filter(is_known)?;
    Some(columns.clamp(NARROWEST, WIDEST))
}

/// Returns the width to wrap output at. It is measured on every call, because the terminal may have
/// been resized.
pub fn width() -> usize {
    columns().unwrap_or(report::WIDTH)
}

/// Returns the output height: the `LINES` environment variable if set, or else the terminal's
/// height. Returns `None` if neither is available, as when output is piped.
pub fn rows() -> Option<usize> {
    let asked = std::env::var("LINES").ok().and_then(|number| number.trim().parse().ok());
    let measured = || {
        let size = crossterm::terminal::size().ok()?;
        if std::io::stdout().is_terminal() { Some(usize::from(size.1)) } else { None }
    };
    asked.or_else(measured).filter(|rows| *rows > 0)
}

/// Starts a report on these cases, in this terminal's width and colours.
pub fn report<'a, 'n>(exercise: &'a Exercise, cases: impl Iterator<Item = &'n str>) -> Report<'a> {
    Report::new(exercise, cases, has_colour()).fitting(width())
}

fn wrapped(text: &str) -> String {
    let Some(columns) = columns() else { return text.to_owned() };
    report::joined(text.lines().flat_map(|line| {
        let (indent, words) = line.split_at(line.len() - line.trim_start().len());
        report::hang(indent, words, columns)
    }))
}
