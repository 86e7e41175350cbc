//! The default output validator of Kattis packages. It compares bytes, as the format specifies.

use harness_base::excerpt::Excerpt;
use harness_base::text;

use super::difference::{Checked, Difference};
use super::number::is_within;
use super::tokens::{self, is_blank};
use crate::exercise::kattis::Flags;

pub fn compare(flags: Flags, expected: &[u8], got: &[u8]) -> Checked {
    if expected == got {
        return Ok(Vec::new());
    }
    let counted = |run: &&[u8]| flags.space_change_sensitive || !is_blank(&run[0]);
    let (mut wanted, mut given) = (runs(expected).filter(counted), runs(got).filter(counted));
    loop {
        match (wanted.next(), given.next()) {
            (None, None) => return Ok(Vec::new()),
            (Some(e), Some(g)) if is_alike(flags, e, g) => {}
            _ => return explain(flags, &text::from_output(expected), &text::from_output(got)),
        }
    }
}

/// Splits bytes into alternating runs of blanks and of other bytes.
fn runs(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.chunk_by(|a, b| is_blank(a) == is_blank(b))
}

fn is_alike(flags: Flags, expected: &[u8], got: &[u8]) -> bool {
    if expected == got {
        return true;
    }
    let Flags { absolute_tolerance: absolute, relative_tolerance: relative, .. } = flags;
    let has_tolerance = absolute.is_some() || relative.is_some();
    if has_tolerance && let Some(expected) = number(expected) {
        let Some(got) = number(got) else { return false };
        let allowed = [absolute, relative.map(|tolerance| tolerance * expected.abs())];
        return allowed.into_iter().flatten().any(|allowed| is_within(expected, got, allowed));
    }
    !flags.case_sensitive && expected.eq_ignore_ascii_case(got)
}

/// Reads a token as a number. Rust's grammar for numbers matches the format's, except that `inf`
/// and `nan` are plain words here.
fn number(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
}

/// Describes the difference between two outputs that are known to differ. A differing token is
/// reported before differing blanks.
fn explain(flags: Flags, expected: &str, got: &str) -> Checked {
    let alike = |e: &str, g: &str| is_alike(flags, e.as_bytes(), g.as_bytes());
    tokens::compare_by(expected, got, alike)?;
    let (mut in_expected, mut in_got) = (0, 0);
    let pairs = runs(expected.as_bytes()).zip(runs(got.as_bytes()));
    for (e, g) in pairs.take_while(|(e, g)| is_alike(flags, e, g)) {
        (in_expected, in_got) = (in_expected + e.len(), in_got + g.len());
    }
    let (line, column, excerpt) = Excerpt::in_lines(got, in_got);
    let problem = if flags.space_change_sensitive {
        "the spaces or line ends differ, and this problem counts them"
    } else {
        "the bytes differ, though they are shown alike"
    };
    Err(Box::new(Difference::Text {
        line,
        column,
        problem: problem.to_owned(),
        expected: Some(Excerpt::in_lines(expected, in_expected).2),
        got: Some(excerpt),
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_flags_mean_what_the_format_says() {
        let rows: [(&str, &[u8], &[u8], bool); 22] = [
            ("", b"Yes 1\n", b"\x0b yES\r\n\x0c1", true),
            ("", b"", b"\n", true),
            ("", b"1", b"1 1", false),
            ("", b"1.0", b"1.00", false),
            ("", "é".as_bytes(), "É".as_bytes(), false),
            ("", b"\xff", b"\\xff", false),
            ("", b"a", "\u{feff}a".as_bytes(), false),
            ("case_sensitive", b"Yes", b"yes", false),
            ("space_change_sensitive", b"a b\n", b"A b\n", true),
            ("space_change_sensitive", b"a b\n", b"a b", false),
            ("space_change_sensitive", b"a b\n", b"a\tb\n", false),
            ("space_change_sensitive", b"a", b" a", false),
            ("float_tolerance 1e-3", b"0.0314 x", b"+3.14E-2 X", true),
            ("float_tolerance 1e-3", b"1000", b"1001.", true),
            ("float_tolerance 1e-3", b"1", b"1x", false),
            ("float_tolerance 1e-3", b"1", b"nan", false),
            ("float_tolerance 1e-3", b"inf", b"INF", true),
            ("float_tolerance 1e-3", b"inf", b"infinity", false),
            ("float_absolute_tolerance 0.5", b"1000", b"1000.5", true),
            ("float_absolute_tolerance 0.5", b"1000", b"1001", false),
            ("float_relative_tolerance 0.5", b"-4", b"-2", true),
            ("float_relative_tolerance 0.5", b"0", b".001", false),
        ];
        for (args, expected, got, right) in rows {
            let args: Vec<_> = args.split_whitespace().map(str::to_owned).collect();
            let checked = compare(Flags::parse(&args).unwrap(), expected, got);
            assert_eq!(checked.is_ok(), right, "{args:?} {}", got.escape_ascii());
        }
    }
}
