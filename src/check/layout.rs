//! The `exact` checker. The outputs must match exactly, apart from invisible differences such as
//! blanks at the end of a line.

use harness_base::excerpt::Excerpt;
use harness_base::text;

use super::difference::{Checked, Difference};
use super::{search, tokens};

/// Decodes two outputs for display, and compares the texts with `compare`. Decoding can make
/// different bytes look equal: the byte 0xFF becomes the four characters `\xff`. So if an output is
/// not UTF-8, the raw bytes must pass `compare` too.
pub fn as_text(expected: &[u8], got: &[u8], compare: &dyn Fn(&str, &str) -> Checked) -> Checked {
    let notes = compare(&text::from_output(expected), &text::from_output(got))?;
    let bytewise = |bytes: &[u8]| bytes.iter().copied().map(char::from).collect::<String>();
    let is_text = str::from_utf8(expected).is_ok() && str::from_utf8(got).is_ok();
    if is_text || compare(&bytewise(expected), &bytewise(got)).is_ok() {
        return Ok(notes);
    }
    let problem = "the bytes differ, though they are shown alike: one output is not UTF-8 text";
    Err(Box::new(Difference::Said(problem.to_owned())))
}

pub fn exact(expected: &str, got: &str, strict: bool, ignore_case: bool) -> Checked {
    if expected == got {
        return Ok(Vec::new());
    }
    let (mut expected, wanted) = forgive(expected, strict);
    let (got, mut notes) = forgive(got, strict);
    // A formatting flaw, such as trailing blanks, gets no note if the expected answer has it too,
    // since the output would then pass even under --strict.
    notes.retain(|note| !wanted.contains(note));
    if ignore_case {
        expected = with_capitals_of(&got, &expected);
    }
    if expected == got {
        return Ok(notes);
    }
    let body = got.trim_start_matches('\u{feff}');
    let visible = |text: &str| text.split_whitespace().collect::<String>();
    if !tokens::is_same(&visible(&expected), &visible(body), ignore_case) {
        tokens::compare_by(&expected, &got, |e, g| tokens::is_same(e, g, ignore_case))?;
    }
    // Whole words are compared, because `1 23` has the same characters as `12 3` but is another
    // answer.
    let answer_is_right = search::words(&expected, ignore_case) == search::words(body, ignore_case);
    let offset = text::common_start(&expected, &got);
    let name = |text: &str| match text[offset..].chars().next() {
        None => "the end of the output".to_owned(),
        Some('\n') => "a newline".to_owned(),
        Some(' ') => "a space".to_owned(),
        Some(c) => format!("{c:?}"),
    };
    let problem = format!("expected {}, got {}", name(&expected), name(&got));
    let (line, column, got) = line_at(&got, offset);
    let (.., expected) = line_at(&expected, offset);
    Err(Box::new(Difference::Format {
        line,
        column,
        problem,
        expected,
        got,
        is_sample: false,
        answer_is_right,
    }))
}

/// Returns `text` with the letter case of `model`, up to the first place where they differ in more
/// than case.
fn with_capitals_of(model: &str, text: &str) -> String {
    let pairs =
        model.chars().zip(text.chars()).take_while(|(a, b)| a.to_lowercase().eq(b.to_lowercase()));
    let (in_model, in_text) =
        pairs.fold((0, 0), |(m, t), (a, b)| (m + a.len_utf8(), t + b.len_utf8()));
    [&model[..in_model], &text[in_text..]].concat()
}

/// Returns the line number and the column of `offset`, and an excerpt of that line. There is no
/// excerpt if the text ends before the line starts.
pub fn line_at(text: &str, offset: usize) -> (usize, usize, Option<Excerpt>) {
    let (line, column, excerpt) = Excerpt::in_lines(text, offset);
    (line, column, (offset < text.len() || column > 1).then_some(excerpt))
}

/// Removes the flaws that are invisible in a printed sample, such as blanks at the end of a line.
/// Returns the tidied text, and a note for each kind of flaw that it had.
pub fn forgive(text: &str, strict: bool) -> (String, Vec<String>) {
    if strict {
        return (text.to_owned(), Vec::new());
    }
    let body = text.trim_start_matches('\u{feff}');
    let (mut tidy, mut blanks) = (String::with_capacity(body.len() + 1), false);
    for line in body.lines() {
        let kept = line.trim_end_matches([' ', '\t', '\r']);
        blanks |= kept.len() < line.trim_end_matches('\r').len();
        tidy.extend([kept, "\n"]);
    }
    // Blanks after the last newline do not count as another line.
    if body.rsplit('\n').next().is_some_and(|last| !last.is_empty() && last.trim().is_empty()) {
        tidy.pop();
    }
    let forgiven = [
        (blanks, "has blanks at the end of a line"),
        (body.contains("\r\n"), "ends its lines with CRLF"),
        (!body.is_empty() && !body.ends_with('\n'), "has no newline after its last line"),
        (body.len() < text.len(), "starts with a byte-order mark"),
    ];
    let note = |(_, what)| format!("The output {what}. That passes here, but not under --strict.");
    (tidy, forgiven.into_iter().filter(|(found, _)| *found).map(note).collect())
}
