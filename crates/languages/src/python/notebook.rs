//! What Python needs for a script that was made from a notebook.

use harness_base::notebook;
use harness_base::source::SourceFile;
use regex::{Captures, Regex};

use crate::Job;

/// This option makes `runner.py` and `harness_start.py` load `MODULE`.
const OPTION: &str = "-Xnotebook";
pub(super) const MODULE: &str = include_str!("driver/harness_notebook.py");

/// Returns the interpreter's flags for a run.
pub(super) fn flags(job: &Job) -> Vec<String> {
    let mut flags = job.flags.to_vec();
    if is_among_sources(job) {
        flags.push(OPTION.to_owned());
    }
    flags
}

pub(super) fn is_among_sources(job: &Job) -> bool {
    job.sources.all().any(|file| notebook::is_converted(&file.text))
}

/// Rewrites Python's own words about a syntax error in `file`, so that they name cells and not the
/// lines of the script. The quoted code, which is indented further, stays as it is.
pub(super) fn naming_cells(words: &str, file: &SourceFile) -> String {
    let Some(origin) = notebook::origin(&file.text) else { return words.to_owned() };
    let line_number = Regex::new(r"\bline ([0-9]+)").expect("the pattern is constant");
    let named = |found: &Captures| match found[1].parse() {
        Ok(line) => notebook::line_name(&file.text, line),
        Err(_) => found[0].to_owned(),
    };
    let rewritten = |line: &str| {
        if line.starts_with("    ") {
            return line.to_owned();
        }
        let heading = format!("File \"{}\"", file.name);
        line_number.replace_all(line, named).replace(&heading, &format!("File \"{origin}\""))
    };
    words.split_inclusive('\n').map(rewritten).collect()
}
