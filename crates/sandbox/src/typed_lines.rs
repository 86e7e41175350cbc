//! The lines of a dialogue: which have been typed, and what had been printed by then.

use crate::Wait;

/// A longer line is typed in pieces, since a terminal holds 4095 bytes on Linux and 1024 on macOS.
const LONGEST_PIECE: usize = 1000;
/// A command that still reads after getting end-of-file this many times is taken to be in a loop.
const MOST_ENDS: usize = 16;

pub struct TypedLines {
    /// All the input, as whole lines. Its first `typed` bytes have been typed so far.
    text: Vec<u8>,
    pub typed: usize,
    ends: usize,
    pub waits: Vec<Wait>,
}

impl TypedLines {
    pub fn new(mut text: Vec<u8>) -> Self {
        if text.last().is_some_and(|&last| last != b'\n') {
            text.push(b'\n');
        }
        Self { text, typed: 0, ends: 0, waits: Vec::new() }
    }

    /// Returns what to type next, which is nothing at the end of input.
    pub fn next_piece(&self) -> &[u8] {
        let rest = &self.text[self.typed..self.text.len().min(self.typed + LONGEST_PIECE)];
        rest.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default()
    }

    /// Returns the next line without its newline, unless some of it has been typed.
    pub fn untouched_line(&self) -> Option<&[u8]> {
        let (done, rest) = self.text.split_at(self.typed);
        if rest.is_empty() || done.last().is_some_and(|&last| last != b'\n') {
            return None;
        }
        rest.split(|&byte| byte == b'\n').next()
    }

    /// Whether the command has waited for input after the last line.
    pub fn has_asked_for_more(&self) -> bool {
        self.ends > 0
    }

    /// Whether the command goes on reading, however often it is given the end of input.
    pub fn has_ignored_ends(&self) -> bool {
        self.ends >= MOST_ENDS
    }

    /// Records that the command waited for input and then read `length` bytes of `next_piece`.
    /// `printed` is how much it had printed when it waited.
    pub fn record(&mut self, length: usize, printed: Wait) {
        if self.typed == self.text.len() {
            if !self.has_ignored_ends() {
                self.waits.push(printed);
            }
            self.ends += 1;
            return;
        }
        if self.untouched_line().is_some() {
            self.waits.push(printed);
        }
        self.typed += length;
    }
}
