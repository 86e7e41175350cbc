//! What is wrong with an answer made of boards, in words and drawings.

use std::fmt;

use harness_base::excerpt::{Drawing, Excerpt, Section};
use harness_base::text;
use harness_base::value::{Pairing, Separated, Value};
use serde::{Deserialize, Serialize};

use super::board::Inspected;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum BoardMistake {
    /// A well-formed board that is no solution.
    Board {
        inspected: Inspected,
        size: usize,
    },
    /// The program printed `no solution`, but there is one.
    Solvable {
        size: usize,
    },
    /// The program printed other words where a board was due.
    NoBoard {
        size: usize,
        said: Excerpt,
    },
    /// The boards of a list are all right, but these two neighbours are in the wrong order.
    Order {
        first: ListedBoard,
        second: ListedBoard,
    },
    Boards(Box<Boards>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Boards {
    expected_count: usize,
    got_count: usize,
    expected: Excerpt,
    got: Excerpt,
    unexpected: BoardSample,
    repeated: BoardSample,
    missing: BoardSample,
}

/// How many boards are illegal, repeated or missing, and the first of them as an example.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct BoardSample {
    count: usize,
    first: Vec<ListedBoard>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ListedBoard {
    /// The board's position in its list, from 1.
    position: usize,
    text: String,
    board: Inspected,
}

impl BoardMistake {
    /// Describes how the student's list of boards differs from the expected list. Returns `None` if
    /// an item of either list is not itself a list, and so cannot be a board.
    pub fn among(
        size: usize,
        wanted: &[Value],
        given: &[Value],
        pairing: &Pairing,
    ) -> Option<Self> {
        if !wanted.iter().chain(given).all(|item| matches!(item, Value::List(_))) {
            return None;
        }
        let listed = |items: &[Value], index: usize| ListedBoard {
            position: index + 1,
            text: Excerpt::start_of(&items[index].to_string()).whole(),
            board: Inspected::of_value(&items[index], size),
        };
        if pairing.is_complete() {
            let index = pairing.out_of_order?;
            return Some(Self::Order {
                first: listed(given, index),
                second: listed(given, index + 1),
            });
        }
        let sample = |items, indices: &[usize]| BoardSample {
            count: indices.len(),
            first: indices.iter().take(1).map(|&index| listed(items, index)).collect(),
        };
        let start = |items| Excerpt::start_of(&format!("[{}]", Separated(items)));
        Some(Self::Boards(Box::new(Boards {
            expected_count: wanted.len(),
            got_count: given.len(),
            expected: start(wanted),
            got: start(given),
            unexpected: sample(given, &pairing.unexpected),
            repeated: sample(given, &pairing.repeated),
            missing: sample(wanted, &pairing.missing),
        })))
    }

    /// Returns the boards that `drawing` shows, in order.
    pub fn boards(&self) -> Vec<&Inspected> {
        match self {
            Self::Board { inspected, .. } => vec![inspected],
            Self::Solvable { .. } | Self::NoBoard { .. } => Vec::new(),
            Self::Order { first, second } => vec![&first.board, &second.board],
            Self::Boards(boards) => boards
                .samples()
                .iter()
                .filter_map(|(_, sample)| Some(&sample.first.first()?.board))
                .collect(),
        }
    }

    pub fn drawing(&self) -> Drawing {
        const GAVE_UP: &str = "The search gave up too early. Check that it tries every column, takes a queen back after a dead end, and rejects only squares that are attacked.";
        let sections = match self {
            Self::Board { inspected, size } => {
                let mut sections =
                    vec![Section { words: String::new(), picture: inspected.draw() }];
                if !super::board::is_solvable(*size) {
                    let advice = format!("No board exists for n = {size}, so print `no solution`.");
                    sections.push(Section::words(advice));
                }
                sections
            }
            Self::Solvable { .. } => vec![Section::words(GAVE_UP)],
            Self::NoBoard { said, .. } => vec![
                Section {
                    words: "It printed:".to_owned(),
                    picture: vec![format!("  {}", said.whole())],
                },
                Section::words(format!("If that means that none was found: {GAVE_UP}")),
            ],
            Self::Order { first, second } => vec![
                Section::words("Boards are compared row by row, and `.` comes before `Q`."),
                first.under(format!("Board {}:", first.position)),
                second.under(format!("Board {}, which should come before it:", second.position)),
            ],
            Self::Boards(boards) => return boards.drawing(),
        };
        Drawing { contrast: None, sections }
    }
}

impl Boards {
    fn samples(&self) -> [(&'static str, &BoardSample); 3] {
        [("illegal", &self.unexpected), ("repeated", &self.repeated), ("missing", &self.missing)]
    }

    fn drawing(&self) -> Drawing {
        let shown = self.samples().into_iter().filter_map(|(kind, sample)| {
            let first = sample.first.first()?;
            Some(first.under(match (kind, &first.board.flaw) {
                ("missing", _) if sample.count == 1 => "This board is missing:".to_owned(),
                ("missing", _) => format!("{} boards are missing, such as this one:", sample.count),
                ("repeated", _) => format!("Board {} repeats an earlier one:", first.position),
                (_, Some(flaw)) => format!("Board {} is illegal: {flaw}.", first.position),
                (_, None) => format!("Board {} is not wanted:", first.position),
            }))
        });
        let mut sections: Vec<_> = shown.collect();
        if self.expected_count == 0 {
            let advice = "There is no such board, so return an empty list, with nothing in it.";
            sections.push(Section::words(advice));
        }
        Drawing { contrast: Some((self.expected.clone(), self.got.clone())), sections }
    }
}

impl ListedBoard {
    fn under(&self, words: String) -> Section {
        let can_be_drawn = self.board.board.is_some();
        Section {
            words,
            picture: if can_be_drawn {
                self.board.draw()
            } else {
                vec![format!("  {}", self.text)]
            },
        }
    }
}

/// Writes the mistake in one line.
impl fmt::Display for BoardMistake {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Board { inspected, .. } => inspected.flaw.iter().try_for_each(|flaw| flaw.fmt(f)),
            Self::Solvable { size } => {
                write!(f, "printed `no solution`, but there is one for n = {size}")
            }
            Self::NoBoard { size, .. } => {
                write!(f, "printed no board, but there is one for n = {size}")
            }
            Self::Order { first, second } => {
                write!(
                    f,
                    "the right boards, but {} and {} are out of order",
                    first.position, second.position
                )
            }
            Self::Boards(boards) => {
                let found = boards.samples().into_iter().filter(|(_, sample)| sample.count > 0);
                let found: Vec<_> =
                    found.map(|(word, sample)| format!("{} {word}", sample.count)).collect();
                let got = text::count(boards.got_count, "board");
                write!(f, "got {got}, expected {}: {}", boards.expected_count, found.join(", "))
            }
        }
    }
}
