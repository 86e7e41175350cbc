//! A source file as the page lists it, with some of its lines marked.

use std::ops::RangeInclusive;

use harness_base::text;
use serde_json::{Value, json};

use crate::report::joined;

/// After this many lines of a file, the page shows only the lines near a highlighted one. The whole
/// file is in the results' `submissions/` folder.
const MAX_LINES: usize = 2000;
const LINES_NEAR_A_MARK: usize = 30;
const MAX_LINE_CHARACTERS: usize = 400;

pub struct Highlight {
    /// The line numbers, which count from 1.
    pub lines: RangeInclusive<usize>,
    /// The number of the matching passage, or `None` for the line of a failure.
    pub passage: Option<usize>,
}

pub fn context(name: &str, source: &str, highlights: &[Highlight]) -> Value {
    let is_shown = |number: usize| {
        let is_near = |Highlight { lines, .. }: &Highlight| {
            number + LINES_NEAR_A_MARK >= *lines.start()
                && number <= lines.end().saturating_add(LINES_NEAR_A_MARK)
        };
        number <= MAX_LINES || highlights.iter().any(is_near)
    };
    let lines: Vec<_> =
        (1..).zip(source.lines()).map(|(number, line)| (number, is_shown(number), line)).collect();
    let runs = lines.chunk_by(|a, b| a.1 == b.1).map(|run| {
        let (first, is_shown, _) = run[0];
        if !is_shown {
            return json!({ "cut": text::count(run.len(), "line") });
        }
        let code = run
            .iter()
            .map(|(.., line)| text::shorten(&line.replace('\t', "    "), MAX_LINE_CHARACTERS));
        json!({ "first": first, "code": joined(code) })
    });
    let marks: Value = (highlights.iter())
        .map(|Highlight { lines, passage }| json!([lines.start(), lines.end(), passage]))
        .collect();
    json!({ "name": name, "runs": runs.collect::<Vec<_>>(), "marks": marks.to_string() })
}
