//! Reads what `harness_notebook.py` says about the cells that an error stopped.
//!
//! A report is `MARK` and four lines: the script's path; the line at which the cell stopped, and
//! the line that raised; the error's name; and its message.

use harness_base::notebook::is_converted;
use harness_base::source::Sources;

use super::{crash, notebook};
use crate::script::report::Report;
use crate::{Crash, SourceLine};

const MARK: &str = "\x1estopped\n";

/// Returns the line at which each cell stopped, with the error, and then the text without those
/// reports.
pub fn take_stopped_cells(text: &str, sources: &Sources) -> (Vec<(SourceLine, Crash)>, String) {
    if !sources.all().any(|file| is_converted(&file.text)) {
        return (Vec::new(), text.to_owned());
    }
    let mut pieces = text.split(MARK);
    let (mut stopped, mut rest) = (Vec::new(), pieces.next().unwrap_or_default().to_owned());
    for piece in pieces {
        let lines: Vec<_> = piece.splitn(5, '\n').collect();
        if let [path, numbers, error, message, after] = lines[..] {
            stopped.extend(read([path, numbers, error, message], sources));
            rest += after;
        }
    }
    (stopped, rest)
}

fn read(
    [path, numbers, error, message]: [&str; 4],
    sources: &Sources,
) -> Option<(SourceLine, Crash)> {
    let file = sources.at_path(&path.replace('\\', "/")).filter(|it| is_converted(&it.text))?;
    let (stopped_at, raised_at) = numbers.split_once(' ')?;
    let frames = vec![SourceLine::of(file, raised_at.parse().ok()?)];
    let message = match error {
        "SyntaxError" => &notebook::naming_cells(message, file),
        _ => message,
    };
    let report = Report { printed: "", frames, error, message, details: "" };
    let crash = match error {
        "SystemExit" => Crash { cause: Some("the cell exited".to_owned()), ..Crash::default() },
        _ => crash::explained(&report, sources),
    };
    Some((SourceLine::of(file, stopped_at.parse().ok()?), crash))
}
