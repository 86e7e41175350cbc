//! A CSV file as a spreadsheet saved it, of which some rows and columns can be written back.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use harness_base::text::{self, MIB};

const MAX_BYTES: u64 = 64 * MIB;
/// How many rows are looked at to tell the separator.
const SAMPLE_ROWS: usize = 50;

pub struct Sheet {
    /// The rows, without the blank ones.
    pub rows: Vec<Row>,
    pub separator: u8,
    /// Says which encoding was assumed, if that took a guess.
    pub guess: Option<String>,
    text: String,
    encoding: &'static Encoding,
}

pub struct Row {
    pub line: usize,
    cells: csv::StringRecord,
    span: Range<usize>,
}

impl Row {
    /// Returns a cell without the blanks around it. It is empty where the row ends early.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default().trim()
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(str::trim)
    }

    /// Finds the column with this heading, in any letter case.
    pub fn column(&self, heading: &str) -> Option<usize> {
        self.cells().position(|cell| cell.to_lowercase() == heading.to_lowercase())
    }
}

impl Sheet {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = text::read_bytes(path, MAX_BYTES)?;
        ensure!(
            !bytes.starts_with(b"PK\x03\x04") && !bytes.starts_with(b"\xd0\xcf\x11\xe0"),
            "{} is a workbook; save it as CSV",
            path.display()
        );
        let decoded = text::Decoded::of(&bytes);
        // If several files were concatenated, each may have left its byte-order mark at the start
        // of a line.
        let text = decoded.text.replace("\n\u{feff}", "\n");
        // Choose the separator that splits the most rows into several cells. If that is a tie,
        // choose the one that gives the most rows with the same number of cells. If it is still a
        // tie, avoid the comma, since it may be a decimal mark.
        let regularity = |&separator: &u8| {
            let mut widths: HashMap<usize, usize> = HashMap::new();
            for row in rows(&text, separator).take(SAMPLE_ROWS).filter(|row| row.cells.len() > 1) {
                *widths.entry(row.cells.len()).or_default() += 1;
            }
            let rows: usize = widths.values().sum();
            (rows, widths.into_values().max())
        };
        let separator = b",;\t".iter().copied().max_by_key(regularity).unwrap_or(b',');
        let rows: Vec<_> = rows(&text, separator).collect();
        if let Some(row) =
            rows.iter().find(|row| has_unclosed_quote(&text[row.span.clone()], separator))
        {
            bail!(
                "{}, line {}: a quote is opened and not closed, so it would take in the lines below; close it",
                path.display(),
                row.line
            );
        }
        let guess = decoded.guess(path).map(|guess| guess.to_string());
        Ok(Self { rows, separator, guess, text, encoding: decoded.encoding })
    }

    /// Writes these rows and columns in the file's own encoding, separator and quoting. `changes`
    /// has the new value of some cells, each given by its row's index and its column.
    pub fn excerpt(
        &self,
        rows: &[usize],
        columns: &[usize],
        changes: &BTreeMap<(usize, usize), String>,
    ) -> Vec<u8> {
        let separator = char::from(self.separator);
        let after_first_row = &self.text[self.rows.first().map_or(0, |row| row.span.end)..];
        let line_end = ["\r\n", "\r"].into_iter().find(|end| after_first_row.starts_with(end));
        let mut text =
            String::from(if self.text.starts_with('\u{feff}') { "\u{feff}" } else { "" });
        for &row in rows {
            let written = self.written_cells(&self.rows[row]);
            let cell = |&column: &usize| {
                let old = written.get(column).copied().unwrap_or_default();
                match changes.get(&(row, column)) {
                    None => old.to_owned(),
                    Some(new) if new.contains([separator, '"', '\n']) || old.starts_with('"') => {
                        format!("\"{}\"", new.replace('"', "\"\""))
                    }
                    Some(new) => new.clone(),
                }
            };
            text += &columns.iter().map(cell).collect::<Vec<_>>().join(&separator.to_string());
            text += line_end.unwrap_or("\n");
        }
        match self.encoding {
            encoding if encoding == UTF_16LE => {
                text.encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
            encoding if encoding == UTF_16BE => {
                text.encode_utf16().flat_map(u16::to_be_bytes).collect()
            }
            encoding => encoding.encode(&text).0.into_owned(),
        }
    }

    /// Returns a row's cells with their quotes, which the CSV reader does not keep.
    fn written_cells(&self, row: &Row) -> Vec<&str> {
        let text = &self.text[row.span.clone()];
        let (mut cells, mut start, mut in_quotes) = (Vec::new(), 0, false);
        for (at, byte) in text.bytes().enumerate() {
            if byte == b'"' && text[start..].starts_with('"') {
                in_quotes = !in_quotes;
            } else if byte == self.separator && !in_quotes {
                cells.push(&text[start..at]);
                start = at + 1;
            }
        }
        cells.push(&text[start..]);
        cells
    }
}

/// Whether a row of several lines has a quoted cell that does not end at a separator. The CSV
/// reader accepts an unclosed quote without an error, and swallows the following rows up to the
/// next quote.
fn has_unclosed_quote(row: &str, separator: u8) -> bool {
    let (mut rest, separator) = (row, char::from(separator));
    while !rest.is_empty() && row.contains(['\n', '\r']) {
        let Some(quoted) = rest.strip_prefix('"') else {
            rest = rest.split_once(separator).map_or("", |(_, after)| after);
            continue;
        };
        rest = quoted;
        loop {
            let Some((_, after)) = rest.split_once('"') else { return true };
            rest = after.strip_prefix('"').unwrap_or(after);
            if rest.len() == after.len() {
                break;
            }
        }
        rest = rest.trim_start_matches(' ');
        if !rest.is_empty() && !rest.starts_with(separator) {
            return true;
        }
    }
    false
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let body = text.trim_start_matches('\u{feff}');
    let skipped = text.len() - body.len();
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator);
    let mut reader = builder.from_reader(body.as_bytes());
    let (mut line, mut counted) = (1, 0);
    let next = move || {
        let (start, mut cells) = (reader.position().byte() as usize, csv::StringRecord::new());
        if !reader.read_record(&mut cells).ok()? {
            return None;
        }
        let raw = &body[start..reader.position().byte() as usize];
        let start = start + raw.len() - raw.trim_start_matches(['\r', '\n']).len();
        let length = raw.trim_matches(['\r', '\n']).len();
        line += text::decode(&body.as_bytes()[counted..start]).matches('\n').count();
        counted = start;
        Some(Row { line, cells, span: skipped + start..skipped + start + length })
    };
    // Excel may begin with a line such as `sep=;`.
    std::iter::from_fn(next)
        .filter(|row| row.cells().any(|cell| !cell.is_empty()) && !row.cell(0).starts_with("sep="))
}
