//! Checks N-queens boards, with the help of the `queens` module.

use harness_base::excerpt::Excerpt;
use harness_base::value::Value;

use super::difference::{Checked, Difference};
use super::equivalence::Equivalence;
use super::layout::{forgive, line_at};
use crate::queens::{self, BoardMistake, Misprint};

pub fn printed(size: usize, got: &str, strict: bool) -> Checked {
    if got.trim().is_empty() {
        return Err(Box::new(Difference::NoOutput));
    }
    let (got, notes) = forgive(got, strict);
    Err(Box::new(match queens::mistake_in(&got, size) {
        Ok(None) => return Ok(notes),
        Ok(Some(mistake)) => Difference::Drawn(mistake),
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
    }))
}

/// Returns how two lists of boards differ, or `None` if the values are not such lists.
pub fn listed(
    rules: &Equivalence,
    size: usize,
    expected: &Value,
    got: &Value,
) -> Option<Difference> {
    let (Value::List(wanted), Value::List(given)) = (expected, got) else { return None };
    let pairing = rules.pairing(wanted, given);
    BoardMistake::among(size, wanted, given, &pairing).map(Difference::Drawn)
}

#[cfg(test)]
mod tests {
    use harness_base::value::arbitrary::seeded;
    use proptest::prelude::*;

    use super::printed as board;
    use super::*;
    use crate::check::layout::exact;

    /// Returns every placement with one queen in each row and column, by a method that the checker
    /// does not use.
    fn permutations(size: usize) -> Vec<Vec<usize>> {
        (0..size).fold(vec![vec![]], |shorter, next| {
            let inserted = |start: &Vec<usize>, at| [&start[..at], &[next], &start[at..]].concat();
            shorter.iter().flat_map(|start| (0..=next).map(move |at| inserted(start, at))).collect()
        })
    }

    fn grid(columns: &[usize]) -> String {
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
            .map(|columns| grid(columns))
            .filter(|text| board(8, text, true).is_ok())
            .collect();
        assert_eq!(boards.len(), 92);
        for text in boards {
            for cell in (0..text.len()).step_by(2) {
                let mut changed = text.clone().into_bytes();
                changed[cell] ^= b'0' ^ b'1';
                let difference = board(8, &String::from_utf8(changed).unwrap(), false).unwrap_err();
                assert!(
                    matches!(*difference, Difference::Drawn(BoardMistake::Board { .. })),
                    "{difference}"
                );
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
            let right = grid(&[1, 3, 0, 2]);
            let changed = format!("{}{extra}{}", &right[..at], &right[at..]);
            let unseen = " \t".contains(&extra) && (at % 8 == 7 || at == 32);
            prop_assert_eq!(board(4, &changed, false).is_ok(), unseen);
            prop_assert_eq!(exact(&right, &changed, false, false).is_ok(), unseen);
            prop_assert!(board(4, &changed, true).unwrap_err().is_format());
            prop_assert!(exact(&right, &changed, true, false).is_err());
        }

        #[test]
        fn strict_is_byte_exact(a in "[aé \r\n\u{feff}]{0,5}", b in "[aé \r\n\u{feff}]{0,5}") {
            prop_assert_eq!(exact(&a, &b, true, false).is_ok(), a == b);
            prop_assert!(board(2, &a, false).is_err());
        }
    }
}
