//! Follows Python's strings and brackets from line to line, to tell where a statement starts.
//!
//! A parser cannot do this, because a cell that has a magic in it is not Python.

/// The state at the end of the lines that have been scanned.
#[derive(Default)]
pub(super) struct Scanner {
    open_brackets: usize,
    /// The quotes that will close the string which is still open.
    open_string: Option<&'static str>,
    ends_in_backslash: bool,
}

/// What one line holds outside its strings and its comment.
#[derive(Default)]
pub(super) struct Scanned {
    /// The offset of the first `=` outside brackets.
    pub first_equals: Option<usize>,
    pub ends_in_question_mark: bool,
}

const QUOTES: [&str; 4] = ["\"\"\"", "\'\'\'", "\"", "\'"];

impl Scanner {
    /// Whether the next line starts a statement, and does not continue one.
    pub(super) fn is_between_statements(&self) -> bool {
        self.open_brackets == 0 && self.open_string.is_none() && !self.ends_in_backslash
    }

    pub(super) fn scan(&mut self, line: &str) -> Scanned {
        let bytes = line.trim_end().as_bytes();
        let mut scanned = Scanned::default();
        let mut at = 0;
        self.ends_in_backslash = false;
        while at < bytes.len() && (self.open_string.is_some() || bytes[at] != b'#') {
            let rest = &bytes[at..];
            let starts_with = |quote: &&str| rest.starts_with(quote.as_bytes());
            if rest[0] == b'\\' {
                self.ends_in_backslash = rest.len() == 1;
                at += 2;
            } else if let Some(quote) = self.open_string {
                if starts_with(&quote) {
                    self.open_string = None;
                    at += quote.len();
                } else {
                    at += 1;
                }
            } else if let Some(quote) = QUOTES.into_iter().find(starts_with) {
                self.open_string = Some(quote);
                at += quote.len();
            } else {
                match rest[0] {
                    b'(' | b'[' | b'{' => self.open_brackets += 1,
                    b')' | b']' | b'}' => self.open_brackets = self.open_brackets.saturating_sub(1),
                    b'=' if self.open_brackets == 0 => {
                        scanned.first_equals.get_or_insert(at);
                    }
                    b'?' => scanned.ends_in_question_mark = rest.len() == 1,
                    _ => {}
                }
                at += 1;
            }
        }
        // A string with single quotes ends with its line, even if it was never closed.
        if self.open_string.is_some_and(|quote| quote.len() == 1) && !self.ends_in_backslash {
            self.open_string = None;
        }
        scanned
    }
}
