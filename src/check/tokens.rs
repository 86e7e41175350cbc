//! The `tokens` checker, which requires the same words however they are spaced.

use harness_base::excerpt::Excerpt;
use harness_base::text;

use super::difference::{Checked, Difference};
use super::number::is_close;
use crate::exercise::Checker;

pub fn compare(expected: &str, got: &str, checker: &Checker) -> Checked {
    compare_by(expected, got.trim_start_matches('\u{feff}'), |expected, got| {
        let are_close =
            |tolerance| Some(is_close(expected.parse().ok()?, got.parse().ok()?, tolerance));
        is_same(expected, got, checker.ignore_case)
            || checker.tolerance.and_then(are_close) == Some(true)
    })
}

pub fn is_same(a: &str, b: &str, ignore_case: bool) -> bool {
    a == b || (ignore_case && a.to_lowercase() == b.to_lowercase())
}

/// Compares two texts word by word. `alike(expected, got)` decides whether two words match, and
/// must accept equal words.
pub fn compare_by(expected: &str, got: &str, alike: impl Fn(&str, &str) -> bool) -> Checked {
    // Most outputs match byte for byte up to any mistake, and that is far quicker to see.
    let same = &expected.as_bytes()[..text::common_start(expected, got)];
    let start = same.iter().rposition(is_blank).unwrap_or(0);
    let (mut wanted, mut given) = (words(expected, start), words(got, start));
    let (e, g) = loop {
        match (wanted.next(), given.next()) {
            (None, None) => return Ok(Vec::new()),
            (Some((_, e)), Some((_, g))) if alike(e, g) => {}
            differing => break differing,
        }
    };
    if words(got, 0).next().is_none() {
        return Err(Box::new(Difference::NoOutput));
    }
    let shared = e.zip(g).map_or(0, |((_, e), (_, g))| text::common_start(e, g));
    let problem = match (e, g) {
        (Some(_), Some(_)) if shared > 20 => "a long word differs".to_owned(),
        _ => format!("expected {}, got {}", quoted(e), quoted(g)),
    };
    // A short word is marked at its start, and a long word at the place where it differs.
    let skip = if shared > 20 { shared } else { 0 };
    let (line, column, excerpt) =
        line_around(got, g.map_or(got.trim_end().len(), |(offset, _)| offset + skip));
    let expected = e.map(|(offset, _)| line_around(expected, offset + skip));
    let lacks_line = g.is_none() && expected.as_ref().is_some_and(|(_, column, _)| *column == 1);
    let (line, column, got) =
        if lacks_line { (line + 1, 1, None) } else { (line, column, Some(excerpt)) };
    let expected = expected.map(|(.., excerpt)| excerpt);
    Err(Box::new(Difference::Text { line, column, problem, expected, got }))
}

/// Like `Excerpt::in_lines`, but leaves out the CR of a CRLF. It is no part of any word, and would
/// look like a part of the mistake.
fn line_around(text: &str, offset: usize) -> (usize, usize, Excerpt) {
    let end = text[offset..].find("\r\n").map_or(text.len(), |length| offset + length);
    Excerpt::in_lines(&text[..end], offset)
}

/// Returns each word from `start` on, with its offset.
fn words(text: &str, start: usize) -> impl Iterator<Item = (usize, &str)> {
    let (bytes, mut end) = (text.as_bytes(), start);
    std::iter::from_fn(move || {
        let offset = end + bytes[end..].iter().position(|byte| !is_blank(byte))?;
        end = bytes[offset..].iter().position(is_blank).map_or(bytes.len(), |it| offset + it);
        Some((offset, &text[offset..end]))
    })
}

/// Whether C's `isspace` accepts the byte.
pub fn is_blank(byte: &u8) -> bool {
    byte.is_ascii_whitespace() || *byte == b'\x0b'
}

fn quoted(word: Option<(usize, &str)>) -> String {
    word.map_or("the end of the output".to_owned(), |(_, word)| {
        format!("`{}`", text::shorten(word, 30))
    })
}

#[cfg(test)]
mod tests {
    use harness_base::value::arbitrary::seeded;
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_wrong_word_is_shown_without_the_line_end() {
        let difference = compare_by("a b\r\n", "a c\r\nd\r\n", |a, b| a == b).unwrap_err();
        let Difference::Text { expected: Some(expected), got: Some(got), .. } = *difference else {
            panic!("both lines should be shown");
        };
        assert_eq!([expected.whole(), got.whole()], ["a b", "a c"]);
    }

    fn compare(expected: &str, got: &str, tolerance: Option<f64>) -> Checked {
        super::compare(expected, got, &Checker { tolerance, ..Checker::default() })
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn only_the_words_count(a in "[ab é\t\r\n]{0,8}", b in "[ab é\t\r\n]{0,8}") {
            prop_assert_eq!(compare(&a, &b, None).is_ok(), a.split_whitespace().eq(b.split_whitespace()));
            prop_assert!(compare(&a, &a.replace(' ', " \r\n\t"), None).is_ok());
        }
    }

    #[test]
    fn numbers_are_compared_within_the_tolerance() {
        let pairs = [
            ("0.5", "5.000001e-1", true),
            ("1e9", "1000000100", true),
            ("0.5", "0.501", false),
            ("1", "nan", false),
            ("Nan", "Nan", true),
            ("nan", "NaN", false),
            ("0.13", "0.130001", true),
            ("0.13", "0.1300010001", false),
            ("1.1", "1.1000011", true),
            ("inf", "0", false),
            ("0", "inf", false),
            ("yes", "yes", true),
        ];
        for (expected, got, right) in pairs {
            assert_eq!(compare(expected, got, Some(1e-6)).is_ok(), right, "{expected} {got}");
        }
    }
}
