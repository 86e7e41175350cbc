//! Turns a Jupyter notebook into a Python script, so that no later stage ever sees its JSON.
//!
//! The script carries all that is needed to name a cell, wherever it is copied or stored:
//!
//! ```text
//! # The code cells of hw1.ipynb
//! # %% cell 2
//! # Skipped: %matplotlib inline
//! import math
//! ```
//!
//! Cells are numbered as an editor numbers them: from 1, counting the text cells too. Each line of
//! a cell becomes exactly one line of the script.

mod document;
mod magics;
mod scanner;

use std::fmt;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::path::SlashPath;
use crate::text;

/// The largest notebook that is accepted. Most of a large one is stored pictures.
pub const MAX_BYTES: u64 = 100 * text::MIB;
const EXTENSION: &str = "ipynb";
const HEADING: &str = "# The code cells of ";
const CELL_HEADING: &str = "# %% cell ";
/// This comment replaces each statement that only IPython can run.
const SKIPPED: &str = "# Skipped: ";

/// A line of a notebook, as its author sees it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CellLine {
    /// The notebook's file name.
    pub notebook: String,
    pub cell: usize,
    pub line: usize,
}

/// A statement that only IPython can run, and that the script leaves out.
pub struct Skipped<'a> {
    pub place: CellLine,
    pub statement: &'a str,
}

impl fmt::Display for CellLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "cell {}, line {}", self.cell, self.line)
    }
}

impl Skipped<'_> {
    /// Whether the rest of the notebook may rely on the statement, as on a file that it writes.
    pub fn may_matter(&self) -> bool {
        !magics::is_harmless(self.statement)
    }
}

pub fn is_notebook(name: &str) -> bool {
    SlashPath::new(name).extension() == EXTENSION
}

/// Returns `hw1.py` for `hw1.ipynb`, and any other name as it is.
pub fn script_name(name: &str) -> String {
    if !is_notebook(name) {
        return name.to_owned();
    }
    with_extension(name, "py")
}

/// Returns `hw1.ipynb` for `hw1.py`.
pub fn notebook_name(script: &str) -> String {
    with_extension(script, EXTENSION)
}

fn with_extension(name: &str, extension: &str) -> String {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    format!("{stem}.{extension}")
}

/// Converts the text of the notebook that is called `name`.
pub fn to_script(name: &str, json: &str) -> Result<String> {
    let name = text::printable(SlashPath::new(name).file_name()).replace('\n', " ");
    let mut body = String::new();
    let mut postpones_annotations = false;
    for cell in document::code_cells(&name, json)? {
        let converted = magics::convert(&cell.source);
        postpones_annotations |= converted.postpones_annotations;
        body += &format!("{CELL_HEADING}{}\n", cell.number);
        body.extend(converted.lines.iter().flat_map(|line| [line, "\n"]));
        body.push('\n');
    }
    let future = if postpones_annotations { "from __future__ import annotations\n" } else { "" };
    Ok(format!("{}{future}{body}", heading(&name)))
}

/// Returns the first line of the script, which marks it as the code of the notebook `name`.
pub fn heading(name: &str) -> String {
    format!("{HEADING}{name}\n")
}

/// Returns the name of the notebook from which `to_script` made this text, if it did.
pub fn origin(script: &str) -> Option<&str> {
    script.strip_prefix(HEADING)?.lines().next()
}

pub fn is_converted(script: &str) -> bool {
    origin(script).is_some()
}

/// Returns where a line of the script lies in its notebook. Returns `None` for an ordinary script.
pub fn place_of(script: &str, line: usize) -> Option<CellLine> {
    let notebook = origin(script)?;
    let (_, cell, line) = lines_of_cells(script).take_while(|(at, ..)| *at <= line).last()?;
    Some(CellLine { notebook: notebook.to_owned(), cell, line })
}

/// Names a line of any source text for a message, as in "line 12" or "cell 3, line 2".
pub fn line_name(source: &str, line: usize) -> String {
    match place_of(source, line) {
        Some(place) => place.to_string(),
        None => format!("line {line}"),
    }
}

/// Lists the statements that `to_script` left out of this text.
pub fn skipped(script: &str) -> Vec<Skipped<'_>> {
    let Some(notebook) = origin(script) else { return Vec::new() };
    let texts: Vec<_> = script.lines().collect();
    let mut found = Vec::new();
    for (at, cell, line) in lines_of_cells(script) {
        let code = texts[at - 1].trim_start();
        let comment = code.strip_prefix(magics::NO_STATEMENT).unwrap_or(code);
        if let Some(statement) = comment.strip_prefix(SKIPPED) {
            let place = CellLine { notebook: notebook.to_owned(), cell, line };
            found.push(Skipped { place, statement });
        }
    }
    found
}

/// Blanks each cell that ends inside a string or a bracket. Such a cell cannot run, and a parser
/// would read the later cells as a part of it. An ordinary script is returned as it is.
pub fn without_unclosed_cells(script: &str) -> String {
    if !is_converted(script) {
        return script.to_owned();
    }
    let mut lines: Vec<_> = script.split('\n').collect();
    for cell in lines.split_mut(|line| line.starts_with(CELL_HEADING)) {
        let mut scanner = scanner::Scanner::default();
        for line in cell.iter() {
            scanner.scan(line);
        }
        if !scanner.is_between_statements() {
            cell.fill("");
        }
    }
    lines.join("\n")
}

/// Gives three numbers for each line of a cell: its line in the script, its cell, and its line in
/// that cell.
fn lines_of_cells(script: &str) -> impl Iterator<Item = (usize, usize, usize)> {
    let mut current = None;
    (1..).zip(script.lines()).filter_map(move |(at, text)| {
        if let Some(cell) = text.strip_prefix(CELL_HEADING).and_then(|rest| rest.parse().ok()) {
            current = Some((cell, at));
            return None;
        }
        let (cell, heading) = current?;
        Some((at, cell, at - heading))
    })
}
