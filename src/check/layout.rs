//! The format-exact checkers, `exact` and `queens-board`: exact in all that a person can see.

use super::{Checked, Difference, Excerpt, tokens};
use crate::queens::{self, Misprint, Printed};
use crate::text;

pub fn exact(expected: &str, got: &str, strict: bool) -> Checked {
    let (expected, _) = forgive(expected, strict);
    let (got, notes) = forgive(got, strict);
    if expected == got {
        return Ok(notes);
    }
    let visible = |text: &str| text.split_whitespace().collect::<String>();
    if visible(&expected) != visible(got.trim_start_matches('\u{feff}')) {
        tokens::compare_by(&expected, &got, |expected, got| expected == got)?;
    }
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
        answer_is_right: true,
    }))
}

pub fn board(size: usize, got: &str, strict: bool) -> Checked {
    if got.trim().is_empty() {
        return Err(Box::new(Difference::NoOutput));
    }
    let (got, notes) = forgive(got, strict);
    let difference = match Printed::read(&got, size) {
        Ok(Printed::NoSolution) if queens::is_solvable(size) => Difference::Solvable { size },
        Ok(Printed::Board(board)) if board.flaw().is_some() => {
            Difference::Board { inspected: board.inspect(), size }
        }
        Ok(_) => return Ok(notes),
        Err(Misprint { offset, problem, sample, answer_is_right }) => {
            let (line, column, got) = line_at(&got, offset);
            let expected = sample.map(|sample| Excerpt::around(&sample, column - 1));
            Difference::Format {
                line,
                column,
                problem,
                expected,
                got,
                is_sample: true,
                answer_is_right,
            }
        }
    };
    Err(Box::new(difference))
}

/// The line and column of `offset`, and the line itself unless the text ends before it starts.
fn line_at(text: &str, offset: usize) -> (usize, usize, Option<Excerpt>) {
    let (line, column, excerpt) = Excerpt::in_lines(text, offset);
    (line, column, (offset < text.len() || column > 1).then_some(excerpt))
}

/// The text without what a printed sample cannot show, and a note on each kind that it had.
fn forgive(text: &str, strict: bool) -> (String, Vec<String>) {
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
    // Blanks after the last newline are the end of a line that was never begun.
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::value::arbitrary::seeded;

    /// Every placement of one queen in each row and column, by a method that the checker does not use.
    fn permutations(size: usize) -> Vec<Vec<usize>> {
        (0..size).fold(vec![vec![]], |shorter, next| {
            let inserted = |start: &Vec<usize>, at| [&start[..at], &[next], &start[at..]].concat();
            shorter.iter().flat_map(|start| (0..=next).map(move |at| inserted(start, at))).collect()
        })
    }

    fn printed(columns: &[usize]) -> String {
        let row = |&queen: &usize| {
            (0..columns.len())
                .map(|column| if column == queen { "1" } else { "0" })
                .collect::<Vec<_>>()
                .join(" ")
                + "\n"
        };
        columns.iter().map(row).collect()
    }

    #[test]
    fn exactly_the_92_boards_pass_and_no_one_cell_change_of_them() {
        let boards: Vec<_> = permutations(8)
            .iter()
            .map(|columns| printed(columns))
            .filter(|text| board(8, text, true).is_ok())
            .collect();
        assert_eq!(boards.len(), 92);
        for text in boards {
            for cell in (0..text.len()).step_by(2) {
                let mut changed = text.clone().into_bytes();
                changed[cell] ^= b'0' ^ b'1';
                let difference = board(8, &String::from_utf8(changed).unwrap(), false).unwrap_err();
                assert!(matches!(*difference, Difference::Board { .. }), "{difference}");
            }
        }
    }

    #[test]
    fn no_solution_is_right_only_for_two_and_three() {
        let right: Vec<_> =
            (1..=12).filter(|&size| board(size, "no solution\n", true).is_ok()).collect();
        assert_eq!(right, [2, 3]);
        assert!(board(3, "No solution.\n", false).unwrap_err().is_format());
        assert!(!board(2, "1 0\n0 1\n", false).unwrap_err().is_format());
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn only_what_cannot_be_seen_is_forgiven(at in 0usize..=32, extra in "[01 \t\nQé]") {
            let right = printed(&[1, 3, 0, 2]);
            let changed = format!("{}{extra}{}", &right[..at], &right[at..]);
            let unseen = " \t".contains(&extra) && (at % 8 == 7 || at == 32);
            prop_assert_eq!(board(4, &changed, false).is_ok(), unseen);
            prop_assert_eq!(exact(&right, &changed, false).is_ok(), unseen);
            prop_assert!(board(4, &changed, true).unwrap_err().is_format());
            prop_assert!(exact(&right, &changed, true).is_err());
        }

        #[test]
        fn strict_is_byte_exact(a in "[aé \r\n\u{feff}]{0,5}", b in "[aé \r\n\u{feff}]{0,5}") {
            prop_assert_eq!(exact(&a, &b, true).is_ok(), a == b);
            prop_assert!(board(2, &a, false).is_err());
        }
    }
}
