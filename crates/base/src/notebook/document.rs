//! Reads the code cells of a notebook, in versions 3 and 4 of nbformat. Stored output is never read.

use anyhow::{Result, anyhow, bail};
use serde::Deserialize;
use serde_json::Value;

use crate::text;

const SAVE_AGAIN: &str = "open it in Jupyter, Colab or VS Code, and save or download it as .ipynb";
/// Jupyter leaves out a cell with this tag when it runs a whole notebook.
const SKIP_TAG: &str = "skip-execution";

pub(super) struct CodeCell {
    /// The cell's position among all the cells, from 1.
    pub number: usize,
    pub source: String,
}

#[derive(Deserialize)]
#[serde(expecting = "a notebook")]
struct Document {
    cells: Option<Vec<Cell>>,
    /// Version 3 keeps its cells here.
    worksheets: Option<Vec<Worksheet>>,
    metadata: Option<Metadata>,
}

#[derive(Deserialize)]
struct Worksheet {
    cells: Vec<Cell>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Metadata {
    kernelspec: Value,
    language_info: Value,
}

#[derive(Deserialize)]
#[serde(expecting = "a cell")]
struct Cell {
    cell_type: String,
    /// Version 3 calls a code cell's source its input.
    #[serde(alias = "input")]
    source: Option<Source>,
    metadata: Option<CellMetadata>,
}

#[derive(Deserialize)]
struct CellMetadata {
    #[serde(default)]
    tags: Value,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a cell's source must be text")]
enum Source {
    Whole(String),
    /// Each piece has its own line end.
    Pieces(Vec<String>),
}

impl Metadata {
    fn language(&self) -> Option<&str> {
        let named = [&self.kernelspec["language"], &self.language_info["name"]];
        named.into_iter().filter_map(Value::as_str).find(|name| !name.is_empty())
    }
}

impl Cell {
    fn is_run(&self) -> bool {
        let tags = self.metadata.as_ref().and_then(|metadata| metadata.tags.as_array());
        self.cell_type == "code" && !tags.is_some_and(|tags| tags.contains(&SKIP_TAG.into()))
    }
}

/// Returns the code cells that hold anything, in order.
pub(super) fn code_cells(name: &str, json: &str) -> Result<Vec<CodeCell>> {
    let document: Document =
        serde_json::from_str(json).map_err(|error| refusal(name, json, &error))?;
    if let Some(language) = document.metadata.as_ref().and_then(Metadata::language)
        && !language.to_lowercase().contains("python")
    {
        bail!(
            "{name} is a notebook for {}, and only Python notebooks can be run; write it with a Python kernel",
            text::shorten(language, 40)
        );
    }
    let cells = match (document.cells, document.worksheets) {
        (Some(cells), _) => cells,
        (None, Some(sheets)) => sheets.into_iter().flat_map(|sheet| sheet.cells).collect(),
        (None, None) => bail!("{name} is not a notebook, since it has no cells; {SAVE_AGAIN}"),
    };
    let mut found = Vec::new();
    for (number, cell) in (1..).zip(cells).filter(|(_, cell)| cell.is_run()) {
        let source = match cell.source {
            Some(Source::Whole(text)) => text,
            Some(Source::Pieces(pieces)) => pieces.concat(),
            None => continue,
        };
        if !source.trim().is_empty() {
            let source = source.replace("\r\n", "\n").replace('\r', "\n");
            found.push(CodeCell { number, source });
        }
    }
    Ok(found)
}

/// Says why a text could not be read as a notebook.
fn refusal(name: &str, json: &str, error: &serde_json::Error) -> anyhow::Error {
    let start = json.trim_start();
    if start.is_empty() {
        return anyhow!("{name} is empty; {SAVE_AGAIN}");
    }
    if start.starts_with('<') {
        return anyhow!("{name} is a web page, not a notebook; {SAVE_AGAIN}");
    }
    if !start.starts_with('{') {
        return anyhow!(
            "{name} is not a notebook; if it is plain Python, rename it to end in .py, or else {SAVE_AGAIN}"
        );
    }
    if json.contains("\n<<<<<<< ") {
        return anyhow!("{name} has a merge conflict in it; resolve that, and save it again");
    }
    if error.is_eof() {
        return anyhow!("{name} is cut short; {SAVE_AGAIN}");
    }
    anyhow!("{name} is damaged ({}); {SAVE_AGAIN}", text::shorten(&error.to_string(), 160))
}
