//! Turns saved files into text, whatever their encoding.
//!
//! Only UTF-8 and a byte-order mark are certain. Any other encoding is a guess, and a wrong guess
//! can change a verdict. So code that reads a student's or a course's files reads them through a
//! `GuessLog`, and tells the user what the log holds.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

/// The text of a file, and how it was decoded.
pub struct Decoded {
    /// The text, with its byte-order mark and its line ends as they were saved.
    pub text: String,
    pub encoding: &'static Encoding,
    /// The number of the first line that does not look like UTF-8. It is `None` if the encoding is
    /// certain.
    doubtful_line: Option<usize>,
}

impl Decoded {
    pub fn of(bytes: &[u8]) -> Self {
        let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
        let encoding = marked.unwrap_or_else(|| detect(bytes));
        let (text, is_malformed) = encoding.decode_without_bom_handling(bytes);
        let is_known = marked.is_some() || encoding == UTF_8;
        // UTF-16 without a byte-order mark can pass as valid UTF-8, with a NUL beside each letter.
        // So text that has a NUL is doubtful.
        let is_certain = is_known && !is_malformed && !text.contains('\0');
        let doubtful_line = if is_certain { None } else { Some(first_doubtful_line(bytes)) };
        Self { text: text.into_owned(), encoding, doubtful_line }
    }

    /// Returns the encoding that was guessed for the file at `path`, or `None` if no guess was
    /// needed.
    pub fn guess(&self, path: &Path) -> Option<Guess> {
        Some(Guess { path: path.to_owned(), assumed: self.encoding, line: self.doubtful_line? })
    }

    /// Returns the text without a byte-order mark, and without the Ctrl-Z that ends a DOS file.
    fn without_marks(&self) -> &str {
        self.text.trim_start_matches('\u{feff}').trim_end_matches('\x1a')
    }

    /// Returns the text without a byte-order mark or a final Ctrl-Z, and with `\n` for every kind
    /// of line end.
    pub fn normalised(&self) -> String {
        let text = self.without_marks();
        if !text.contains('\r') {
            return text.to_owned();
        }
        // CR CR LF counts as one line end. It arises when text that already has CRLF is written in
        // text mode on Windows.
        text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
    }
}

fn detect(bytes: &[u8]) -> &'static Encoding {
    // The detector would also answer UTF-8 for valid UTF-8, but it takes seconds on a large file.
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow)
}

/// Returns the number of the first line that has invalid UTF-8 or a NUL byte.
fn first_doubtful_line(bytes: &[u8]) -> usize {
    let valid = bytes[..Encoding::utf8_valid_up_to(bytes)].iter().take_while(|&&byte| byte != 0);
    1 + valid.filter(|&&byte| byte == b'\n').count()
}

/// Decodes a saved file as `Decoded::normalised` does, without saying whether the encoding was
/// guessed.
pub fn decode(bytes: &[u8]) -> String {
    Decoded::of(bytes).normalised()
}

/// Decodes as `decode` does, but leaves the line ends as they are.
pub fn to_unicode(bytes: &[u8]) -> String {
    Decoded::of(bytes).without_marks().to_owned()
}

/// Reads a text file of at most `limit` bytes, and decodes it as `decode` does.
pub fn read(path: &Path, limit: u64) -> Result<String> {
    Ok(decode(&super::read_bytes(path, limit)?))
}

/// A file whose encoding had to be guessed, so that its text may have been decoded wrongly.
#[derive(Clone, Debug, PartialEq)]
pub struct Guess {
    pub path: PathBuf,
    assumed: &'static Encoding,
    line: usize,
}

impl Guess {
    /// Returns the warning that a file's encoding was guessed. The warning calls the file `name`.
    pub fn told_of(&self, name: impl std::fmt::Display) -> String {
        format!(
            "{name} is not UTF-8 text (see line {}) and was read as {}, which may have changed some characters; save it as UTF-8",
            self.line,
            self.assumed.name()
        )
    }
}

impl std::fmt::Display for Guess {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.told_of(self.path.display()))
    }
}

/// Reads text files, and records each one whose encoding was a guess. Its clones share one record.
#[derive(Clone, Debug, Default)]
pub struct GuessLog(Arc<Mutex<BTreeMap<PathBuf, Guess>>>);

impl GuessLog {
    /// Reads a file as `text::read` does, and records any guess that this takes.
    pub fn read(&self, path: &Path, limit: u64) -> Result<String> {
        let decoded = Decoded::of(&super::read_bytes(path, limit)?);
        if let Some(guess) = decoded.guess(path) {
            self.guesses().insert(path.to_owned(), guess);
        }
        Ok(decoded.normalised())
    }

    /// Does `work`, and also returns the guesses that this log recorded meanwhile, sorted by path.
    pub fn during<T>(&self, work: impl FnOnce() -> T) -> (T, Vec<Guess>) {
        self.guesses().clear();
        let result = work();
        let guesses = std::mem::take(&mut *self.guesses());
        (result, guesses.into_values().collect())
    }

    fn guesses(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Guess>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
