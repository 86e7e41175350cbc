//! Who said what: the start and the end of a conversation, line by line.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

const FIRST_LINES: usize = 4;
const LAST_LINES: usize = 14;
const LONGEST_LINE: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    Student,
    Interactor,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Said {
    pub side: Side,
    /// The start of the line, without its newline.
    pub text: Vec<u8>,
    /// How many bytes of the line were left out.
    pub cut: usize,
    pub has_newline: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Transcript {
    pub first: Vec<Said>,
    /// How many lines came between `first` and `last`.
    pub skipped: usize,
    pub last: VecDeque<Said>,
    /// The lines that were kept when the interactor last printed. What the student prints after
    /// that depends on timing, and may push some of these out of `last`.
    pub answered: Vec<Said>,
}

impl Transcript {
    pub fn lines(&self) -> impl DoubleEndedIterator<Item = &Said> {
        self.first.iter().chain(&self.last)
    }

    pub(super) fn add(&mut self, side: Side, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let is_open = |said: &mut Said| said.side == side && !said.has_newline;
            let open = match self.last.is_empty() {
                true => self.first.pop_if(is_open),
                false => self.last.pop_back_if(is_open),
            };
            let mut said = open.unwrap_or(Said { side, text: vec![], cut: 0, has_newline: false });
            let text = piece.strip_suffix(b"\n").unwrap_or(piece);
            let kept = text.len().min(LONGEST_LINE - said.text.len());
            said.text.extend(&text[..kept]);
            said.cut += text.len() - kept;
            said.has_newline = text.len() < piece.len();
            self.push(said);
        }
        if side == Side::Interactor && !bytes.is_empty() {
            self.answered = self.lines().cloned().collect();
        }
    }

    fn push(&mut self, said: Said) {
        if self.first.len() < FIRST_LINES {
            return self.first.push(said);
        }
        self.last.push_back(said);
        if self.last.len() > LAST_LINES {
            self.last.pop_front();
            self.skipped += 1;
        }
    }
}
