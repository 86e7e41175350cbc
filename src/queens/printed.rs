//! Reads a printed board: `size` lines of `size` cells, `1` or `0`, with one space between.

use harness_base::excerpt::Excerpt;
use harness_base::text;

use super::board::{Board, Square, is_solvable};
use super::mistake::BoardMistake;

const NO_SOLUTION: &str = "no solution";

/// Words by which a program says that it found no solution. `t` is the end of "can't" or "doesn't".
const DENIALS: [&str; 10] =
    ["no", "not", "none", "cannot", "impossible", "unsolvable", "unable", "failed", "false", "t"];

/// The first place where the output departs from the format.
#[derive(Debug)]
pub struct Misprint {
    /// The position of the fault, in bytes from the start of the output.
    pub offset: usize,
    pub problem: String,
    /// An example of a right line for that place, or `None` if the output should have ended.
    pub sample: Option<String>,
    /// Whether the answer can still be recognised and is right, so that only its format is wrong.
    pub answer_is_right: bool,
}

/// Finds the mistake in a printed board, or returns `None` for a right answer. Every byte counts,
/// because the caller has already removed the differences that are forgiven.
pub fn mistake_in(output: &str, size: usize) -> Result<Option<BoardMistake>, Misprint> {
    let solvable = is_solvable(size);
    if output.strip_suffix('\n') == Some(NO_SOLUTION) {
        return Ok(solvable.then_some(BoardMistake::Solvable { size }));
    }
    let (row, misprint) = match read_board(output, size) {
        Ok(board) => {
            return Ok(board
                .flaw()
                .map(|_| BoardMistake::Board { inspected: board.inspect(), size }));
        }
        Err(fault) => fault,
    };
    let (board, lower) = (read_loosely(output, size), output.to_lowercase());
    let denies = lower.split(|c: char| !c.is_alphanumeric()).any(|word| DENIALS.contains(&word));
    if !solvable && (denies || board.is_none()) {
        return Err(Misprint {
            offset: text::common_start(output, &format!("{NO_SOLUTION}\n")),
            problem: format!("expected just the line `{NO_SOLUTION}`"),
            sample: Some(NO_SOLUTION.to_owned()),
            answer_is_right: denies && board.is_none(),
        });
    }
    // A board in any format needs at least one symbol for each queen, so output with fewer symbols
    // is not a board. If the output says that there is no solution, it needs 4 more symbols to
    // count as a board, since a message such as "no solution for 8" has digits.
    if board.is_none() && marks_in(output) < size + if denies { 4 } else { 0 } {
        let said = Excerpt::start_of(output.trim().lines().last().unwrap_or_default());
        return Ok(Some(BoardMistake::NoBoard { size, said }));
    }
    let answer_is_right = board.as_ref().is_some_and(|board| board.flaw().is_none());
    let sample = (row <= size).then(|| sample_row(board.as_ref(), row, size));
    Err(Misprint { sample, answer_is_right, ..misprint })
}

/// Counts the digits and lone symbols outside words.
fn marks_in(output: &str) -> usize {
    let is_word = |piece: &&str| {
        piece.chars().filter(|c| c.is_alphabetic() && !"QqXx".contains(*c)).count() > 1
    };
    let pieces = output.split_whitespace().filter(|piece| !is_word(piece));
    pieces
        .flat_map(str::chars)
        .filter(|c| c.is_alphanumeric() || !c.is_ascii() || "*#".contains(*c))
        .count()
}

impl Misprint {
    fn at(offset: usize, problem: impl Into<String>) -> Self {
        Self { offset, problem: problem.into(), sample: None, answer_is_right: false }
    }
}

/// Reads a board in the exact format. An error comes with the row that was being read, from 1.
fn read_board(output: &str, size: usize) -> Result<Board, (usize, Misprint)> {
    let mut chars = output.char_indices();
    let mut cells = Vec::new();
    for row in 0..size {
        for column in 0..2 * size {
            let wanted = match column {
                _ if column % 2 == 0 => Wanted::Cell,
                _ if column == 2 * size - 1 => Wanted::LineEnd,
                _ => Wanted::Space,
            };
            match (wanted, chars.next()) {
                (Wanted::Cell, Some((_, c @ ('0' | '1')))) => cells.push(c == '1'),
                (Wanted::Space, Some((_, ' '))) | (Wanted::LineEnd, Some((_, '\n'))) => {}
                (_, found) => {
                    let offset = found.map_or(output.len(), |(offset, _)| offset);
                    let problem = describe(wanted, &output[offset..], row, column, size);
                    return Err((row + 1, Misprint::at(offset, problem)));
                }
            }
        }
    }
    match chars.next() {
        None => Ok(Board::from_cells(size, cells)),
        Some((offset, _)) => {
            let blank = output[offset..].trim().is_empty();
            let problem = if blank {
                "a blank line follows the board"
            } else {
                "more output follows the board; print one board and nothing else"
            };
            Err((size + 1, Misprint::at(offset, problem)))
        }
    }
}

#[derive(Clone, Copy)]
enum Wanted {
    Cell,
    Space,
    LineEnd,
}

/// Describes a fault at `column` of line `row`, both from 0. `rest` is the output from the fault
/// on.
fn describe(wanted: Wanted, rest: &str, row: usize, column: usize, size: usize) -> String {
    let rest_of_line = rest.lines().next().unwrap_or_default();
    let has_words =
        rest_of_line.as_bytes().windows(3).any(|three| three.iter().all(u8::is_ascii_alphabetic));
    match (wanted, rest.chars().next()) {
        (Wanted::Cell, None) if column == 0 => {
            format!("the output ends after {}; the board has {size}", text::count(row, "row"))
        }
        (Wanted::LineEnd, None) => "the last line has no newline at its end".to_owned(),
        (Wanted::Cell, Some('\n')) if column == 0 => "a blank line".to_owned(),
        (_, None | Some('\n')) => format!(
            "the row ends after {}; it needs {size}",
            text::count(column.div_ceil(2), "cell")
        ),
        _ if has_words => "text that is not part of the board".to_owned(),
        (Wanted::Cell, Some(' ')) if column == 0 => "the line starts with a space".to_owned(),
        (Wanted::Cell, Some(' ')) => "more than one space between cells".to_owned(),
        (Wanted::Cell, Some(c)) => format!("found {c:?} where a cell must be 1 or 0"),
        (Wanted::Space, Some('0' | '1')) => "no space between cells".to_owned(),
        (Wanted::Space, Some(c)) => format!("found {c:?} where cells need one space between them"),
        (Wanted::LineEnd, Some('\r')) => "the line ends in CRLF, not a plain newline".to_owned(),
        (Wanted::LineEnd, Some(_)) if rest_of_line.trim().is_empty() => {
            "the line ends with a blank".to_owned()
        }
        (Wanted::LineEnd, Some(_)) => format!(
            "the line goes on after {}; end each row with a newline",
            text::count(size, "cell")
        ),
    }
}

/// Writes a row in the right format. It is the student's own row, if their board was recognised.
fn sample_row(board: Option<&Board>, row: usize, size: usize) -> String {
    let is_queen =
        |column| board.map_or(column == 1, |board| board.queens.contains(&Square { row, column }));
    (1..=size).map(|column| if is_queen(column) { "1" } else { "0" }).collect::<Vec<_>>().join(" ")
}

/// Tries to recognise a board that is printed in some other format, such as with `Q` and `.`.
fn read_loosely(output: &str, size: usize) -> Option<Board> {
    let cells_of = |line: &str| -> Option<Vec<bool>> {
        // A prompt can share a line with the first row.
        let symbols = line
            .rsplit([':', '?'])
            .next()?
            .chars()
            .filter(|&c| !c.is_whitespace() && !",|[]()'\"".contains(c));
        let is_queen = |c: char| match c {
            '1' | 'Q' | 'q' | '♛' | '♕' | 'X' | 'x' => Some(true),
            '0' | '.' | '-' | '_' | '*' => Some(false),
            _ => None,
        };
        symbols.map(is_queen).collect()
    };
    let cells: Vec<bool> = output.lines().filter_map(cells_of).flatten().collect();
    if cells.len() != size * size {
        return None;
    }
    Some(Board::from_cells(size, cells))
}
