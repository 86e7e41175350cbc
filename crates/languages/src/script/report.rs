//! Parses the error reports that our Python and JavaScript runners write to stderr.
//!
//! A report is `MARK`, then three lines: the stack frames, the error's name and its message. Frames
//! are `file:line`, innermost first, separated by \x1e. Any further lines are the interpreter's own
//! output.

use harness_base::source::Sources;

use crate::SourceLine;

const MARK: &str = "\n\x1eharness\n";

pub(crate) struct Report<'a> {
    /// What the program wrote to stderr before the report.
    pub printed: &'a str,
    pub frames: Vec<SourceLine>,
    pub error: &'a str,
    pub message: &'a str,
    pub details: &'a str,
}

impl<'a> Report<'a> {
    pub(crate) fn find(stderr: &'a str, sources: &Sources) -> Option<Self> {
        // An error in one thread may cause others, so only the first report is read.
        let (printed, report) = stderr.split_once(MARK)?;
        let mut lines = report.splitn(4, '\n');
        let frames = lines.next()?.split('\x1e').filter_map(|frame| frame.rsplit_once(':'));
        let frames = frames.filter_map(|(file, line)| place(file, line, sources)).collect();
        let (error, message) = (lines.next()?, lines.next()?);
        let details = lines.next().unwrap_or_default();
        Some(Self { printed, frames, error, message, details })
    }

    /// Describes the cause of a crash: in the `plain` words if there are any, or else in the
    /// runtime's. The error's name follows.
    pub(crate) fn cause(&self, plain: Option<String>) -> String {
        match (plain.as_deref().unwrap_or(self.message), self.error) {
            (words, "") => words.to_owned(),
            ("", error) => format!("an error was raised and never caught ({error})"),
            (words, error) => format!("{words} ({error})"),
        }
    }
}

/// Returns the line in the submission that a frame means. A build may have added extensions to the
/// file's name.
pub(crate) fn place(file: &str, line: &str, sources: &Sources) -> Option<SourceLine> {
    let named = |name: &str| sources.all().find(|source| source.name == name);
    let shorter = file.rmatch_indices('.').map(|(dot, _)| &file[..dot]);
    // In a test's working folder, a file's path may lack leading folders that it has in the
    // submission. So also match by the end of the path.
    let within = || sources.all().find(|source| source.name.ends_with(&format!("/{file}")));
    let source = std::iter::once(file).chain(shorter).find_map(named).or_else(within)?;
    Some(SourceLine::of(source, line.parse().ok()?))
}
