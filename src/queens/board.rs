//! A board with queens on it, and why it is no solution.

use std::collections::HashMap;
use std::fmt;

use harness_base::text;
use harness_base::value::Value;
use serde::{Deserialize, Serialize};

/// The largest board that fits 80 columns.
pub const MAX_DRAWN: usize = 20;

pub fn is_solvable(size: usize) -> bool {
    !matches!(size, 2 | 3)
}

/// A square of the board. Rows and columns count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Square {
    pub row: usize,
    pub column: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum AttackLine {
    Row,
    Column,
    /// The diagonal that runs like `\`.
    Falling,
    /// The diagonal that runs like `/`.
    Rising,
}

/// Two squares in the same row, column or diagonal, in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attack {
    pub from: Square,
    pub to: Square,
    pub line: AttackLine,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    pub size: usize,
    /// The queens' squares, in reading order.
    pub queens: Vec<Square>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Flaw {
    /// The answer is not a board of this size at all, for the reason given.
    Shape(String),
    Count {
        found: usize,
        wanted: usize,
    },
    Attack(Attack),
}

/// Something offered as a solution: the board, if it can be drawn, and its flaw, if it has one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Inspected {
    pub board: Option<Board>,
    pub flaw: Option<Flaw>,
}

impl Square {
    /// Returns the row, the column and the two diagonals through the square. Each comes with a
    /// number that identifies it, so two squares with an equal pair attack each other.
    fn lines(self) -> [(AttackLine, usize); 4] {
        let Square { row, column } = self;
        [
            (AttackLine::Row, row),
            (AttackLine::Column, column),
            (AttackLine::Falling, row.wrapping_sub(column)),
            (AttackLine::Rising, row + column),
        ]
    }

    /// Returns the line that joins two squares, if any does.
    pub fn line_to(self, other: Square) -> Option<AttackLine> {
        self.lines()
            .into_iter()
            .zip(other.lines())
            .find(|(own, others)| own == others)
            .map(|((line, _), _)| line)
    }
}

impl Board {
    /// Makes a board from `cells`, which says in reading order whether each square has a queen.
    pub fn from_cells(size: usize, cells: impl IntoIterator<Item = bool>) -> Self {
        let square = |index: usize| Square { row: index / size + 1, column: index % size + 1 };
        Self {
            size,
            queens: cells
                .into_iter()
                .enumerate()
                .filter(|(_, queen)| *queen)
                .map(|(index, _)| square(index))
                .collect(),
        }
    }

    pub fn flaw(&self) -> Option<Flaw> {
        if self.queens.len() != self.size {
            return Some(Flaw::Count { found: self.queens.len(), wanted: self.size });
        }
        self.first_attack().map(Flaw::Attack)
    }

    /// Finds the first queen that an earlier one attacks.
    pub(super) fn first_attack(&self) -> Option<Attack> {
        let mut queen_on_line = HashMap::new();
        for &to in &self.queens {
            for (line, number) in to.lines() {
                if let Some(from) = queen_on_line.insert((line, number), to) {
                    return Some(Attack { from, to, line });
                }
            }
        }
        None
    }

    pub fn inspect(self) -> Inspected {
        Inspected { flaw: self.flaw(), board: Some(self).filter(|board| board.size <= MAX_DRAWN) }
    }
}

impl Inspected {
    /// Inspects a returned board: a list of strings of `Q` and `.`.
    pub fn of_value(value: &Value, size: usize) -> Self {
        match cells_of(value, size) {
            Ok(cells) => Board::from_cells(size, cells).inspect(),
            Err(reason) => Self { board: None, flaw: Some(Flaw::Shape(reason)) },
        }
    }
}

fn cells_of(value: &Value, size: usize) -> Result<Vec<bool>, String> {
    let Value::List(rows) = value else {
        return Err(format!("it is {}, not a list of rows", value.kind()));
    };
    if rows.len() != size {
        return Err(format!("it has {}, not {size}", text::count(rows.len(), "row")));
    }
    let mut cells = Vec::new();
    for (row, number) in rows.iter().zip(1..) {
        let Value::Text(row) = row else {
            return Err(format!("row {number} is {}, not a string", row.kind()));
        };
        if let Some(c) = row.chars().find(|c| !matches!(c, 'Q' | '.')) {
            return Err(format!(
                "row {number} holds {c:?}; write 'Q' for a queen and '.' for an empty square"
            ));
        }
        if row.len() != size {
            return Err(format!("row {number} has {}, not {size}", text::count(row.len(), "cell")));
        }
        cells.extend(row.chars().map(|c| c == 'Q'));
    }
    Ok(cells)
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "row {}, column {}", self.row, self.column)
    }
}

impl AttackLine {
    pub fn word(self) -> &'static str {
        match self {
            AttackLine::Row => "row",
            AttackLine::Column => "column",
            AttackLine::Falling | AttackLine::Rising => "diagonal",
        }
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Flaw::Shape(reason) => f.write_str(reason),
            Flaw::Count { found, wanted } => {
                write!(f, "the board has {}, not {wanted}", text::count(*found, "queen"))
            }
            Flaw::Attack(attack) => write!(f, "two queens share a {}", attack.line.word()),
        }
    }
}
