//! Files as text, however they were saved. Only UTF-8 and a byte-order mark are certain: any other
//! encoding is a guess, which whoever reads a user's files passes on through `with_guesses`.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use anyhow::Result;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

/// A file whose text may not be what its author wrote.
#[derive(Clone, Debug, PartialEq)]
pub struct Guess {
    pub path: PathBuf,
    assumed: &'static Encoding,
    /// Of the first byte that UTF-8 text would not hold.
    line: usize,
}

impl Guess {
    pub fn about(path: &Path, bytes: &[u8]) -> Option<Self> {
        let assumed = encoding_of(bytes);
        let (text, _, is_malformed) = assumed.decode(bytes);
        let is_certain = assumed == UTF_8 || Encoding::for_bom(bytes).is_some();
        // UTF-16 without its mark is valid UTF-8, with a zero beside each letter.
        if is_certain && !is_malformed && !text.contains('\0') {
            return None;
        }
        let valid = bytes[..Encoding::utf8_valid_up_to(bytes)].iter();
        let line = 1 + valid.take_while(|&&byte| byte != 0).filter(|&&byte| byte == b'\n').count();
        Some(Self { path: path.to_owned(), assumed, line })
    }

    /// What to tell the user, who knows the file by this name.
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

thread_local! {
    /// Present while `with_guesses` is listening.
    static GUESSES: RefCell<Option<Vec<Guess>>> = const { RefCell::new(None) };
}

/// Does `work`, and returns too a guess for each file that it `read` on this thread and needed one.
/// So a loader cannot forget a file, however deep the call that reads it.
pub fn with_guesses<T>(work: impl FnOnce() -> T) -> (T, Vec<Guess>) {
    let outer = GUESSES.replace(Some(Vec::new()));
    let result = work();
    let mut guesses = GUESSES.replace(outer).unwrap_or_default();
    guesses.sort_by(|a, b| a.path.cmp(&b.path));
    guesses.dedup();
    (result, guesses)
}

/// Reads a text file of at most `limit` bytes, as `decode` does.
pub fn read(path: &Path, limit: u64) -> Result<String> {
    let bytes = super::read_bytes(path, limit)?;
    GUESSES.with_borrow_mut(|heard| {
        heard.iter_mut().for_each(|heard| heard.extend(Guess::about(path, &bytes)))
    });
    Ok(decode(&bytes))
}

/// Decodes a saved file: any encoding, no byte-order mark, and `\n` for every kind of line end.
pub fn decode(bytes: &[u8]) -> String {
    let text = to_unicode(bytes);
    if !text.contains('\r') {
        return text;
    }
    // CR CR LF is CRLF that was written in text mode again.
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
}

/// As `decode`, but line ends stay as they are.
pub fn to_unicode(bytes: &[u8]) -> String {
    let (text, ..) = encoding_of(bytes).decode(bytes);
    // Ctrl-Z ends a file saved by DOS tools.
    text.trim_start_matches('\u{feff}').trim_end_matches('\x1a').to_owned()
}

pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    match Encoding::for_bom(bytes) {
        Some((marked, _)) => marked,
        // The detector says the same, but takes seconds over a large answer file.
        None if str::from_utf8(bytes).is_ok() => UTF_8,
        None => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(bytes, true);
            detector.guess(None, Utf8Detection::Allow)
        }
    }
}
