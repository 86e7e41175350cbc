//! Helpers for text: decoding it from any encoding, escaping control characters for a terminal, and
//! quoting words for a shell.

mod decode;

use std::fmt::Write;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
pub use decode::{Decoded, Guess, GuessLog, decode, read, to_unicode};
use heck::ToSnakeCase;
use unicode_normalization::UnicodeNormalization;

use crate::platform::{SYSTEM, System};

pub const MIB: u64 = 1 << 20;
const MAX_LISTED: usize = 12;

/// Reads a file of at most `limit` bytes.
pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let name = path.display();
    let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
    let mut bytes = Vec::new();
    file.take(limit + 1).read_to_end(&mut bytes).with_context(|| format!("cannot read {name}"))?;
    ensure!(
        bytes.len() as u64 <= limit,
        "{name} is larger than the limit of {}; check that it is the right file",
        size(limit)
    );
    Ok(bytes)
}

/// Shows a program's output as text: a byte that is not UTF-8 is written as `\xff`.
pub fn from_output(bytes: &[u8]) -> String {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.to_owned();
    }
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        for byte in chunk.invalid() {
            let _ = write!(text, "\\x{byte:02x}");
        }
    }
    text
}

/// Escapes control characters and invisible characters, except newlines.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        let _ = match c {
            '\t' => write!(shown, "\\t"),
            '\r' => write!(shown, "\\r"),
            c if c == '\n' || !is_invisible(c) => write!(shown, "{c}"),
            c if c.is_ascii() => write!(shown, "\\x{:02x}", c as u32),
            c => write!(shown, "\\u{{{:x}}}", c as u32),
        };
    }
    shown
}

fn is_invisible(c: char) -> bool {
    c.is_control()
        || (c.is_whitespace() && c != ' ')
        || matches!(c, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
        || matches!(c, '\u{2060}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// Keeps the first `most` characters, and says how many were cut.
pub fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => {
            format!("{}{}", &text[..end], cut_mark(text[end..].chars().count(), "character"))
        }
        None => text.to_owned(),
    }
}

/// Keeps the first `most` lines, each of a readable length, and says how many were cut.
pub fn first_lines(text: &str, most: usize) -> String {
    let mut lines = text.lines();
    let mut kept: Vec<String> = lines.by_ref().take(most).map(|line| shorten(line, 240)).collect();
    match lines.count() {
        0 => {}
        rest => kept.push(cut_mark(rest, "line")),
    }
    kept.join("\n")
}

/// Returns a marker for omitted text, such as `«3 lines cut»`. The unusual quotes keep it from
/// being mistaken for a program's output.
pub fn cut_mark(amount: usize, unit: &str) -> String {
    format!("«{} cut»", count(amount, unit))
}

/// Writes an amount with its noun, as in "1 line" or "2 lines".
pub fn count(amount: usize, noun: &str) -> String {
    format!("{amount} {noun}{}", if amount == 1 { "" } else { "s" })
}

/// Joins names as in "a; b; c; and 4 more". The separator is a semicolon, because a name may
/// contain a comma.
pub fn list(names: &[impl AsRef<str>]) -> String {
    let shown: Vec<_> = names.iter().take(MAX_LISTED).map(AsRef::as_ref).collect();
    match names.len() - shown.len() {
        0 => shown.join("; "),
        more => format!("{}; and {more} more", shown.join("; ")),
    }
}

pub fn size(bytes: u64) -> String {
    if bytes >= MIB { format!("{} MiB", bytes / MIB) } else { format!("{} KiB", bytes / 1024) }
}

/// Returns only a name's letters and digits, in lower case.
pub fn squashed(name: &str) -> String {
    name.nfc().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Returns the candidate that `word` is most likely a misspelling of.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    candidates
        .into_iter()
        .map(|candidate| (strsim::jaro_winkler(&word, &candidate.to_lowercase()), candidate))
        .filter(|(likeness, _)| *likeness > 0.75)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, candidate)| candidate)
}

/// Quotes a word for a command that the user is invited to type.
pub fn shell_word(word: &str) -> String {
    if SYSTEM == System::Windows { windows_word(word) } else { posix_word(word) }
}

/// Like `shell_word`, for the first word of a command. On Windows `./name` becomes `.\name`, since
/// cmd takes a slash for the start of an option.
pub fn program_word(word: &str) -> String {
    if SYSTEM == System::Windows && word.starts_with("./") {
        return shell_word(&word.replace('/', "\\"));
    }
    shell_word(word)
}

/// Returns a shell command line that runs `command` with `file` as its stdin. The form differs on
/// Windows, since PowerShell has no `<` redirection.
pub fn with_input_from(command: &str, file: &str) -> String {
    let file = shell_word(file);
    if SYSTEM == System::Windows {
        format!("Get-Content {file} | {command}")
    } else {
        format!("{command} < {file}")
    }
}

/// Quotes a word so that both PowerShell and cmd read it back. Where no form suits both, it is
/// quoted for PowerShell.
fn windows_word(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_./\\=:+".contains(c);
    // PowerShell splits a word such as `-x.y` in two.
    let is_split = word.starts_with('-') && !word.starts_with("--") && word.contains(['.', ':']);
    if !word.is_empty() && word.chars().all(is_plain) && !is_split {
        return word.to_owned();
    }
    // Only double quotes work in cmd. Inside them, one shell or the other acts on these characters,
    // and a last backslash would escape the closing quote.
    let is_special = |c: char| c.is_control() || "$`%\"\u{201c}\u{201d}\u{201e}".contains(c);
    if !word.contains(is_special) && !word.ends_with('\\') {
        return format!("\"{word}\"");
    }
    let mut quoted = String::from('\'');
    for c in word.chars() {
        // PowerShell treats curly single quotes as straight ones, so both kinds are escaped by
        // doubling.
        if "'\u{2018}\u{2019}\u{201a}\u{201b}".contains(c) {
            quoted.push(c);
        }
        quoted.push(c);
    }
    quoted + "'"
}

fn posix_word(word: &str) -> String {
    // shlex would also quote words such as `n=4` and `café`. They are safe as arguments, so they
    // are left unquoted.
    let is_plain = |c: char| c.is_alphanumeric() || "-_./=:,+@".contains(c);
    match shlex::Quoter::new().allow_nul(true).quote(word) {
        Ok(quoted) if word.is_empty() || !word.chars().all(is_plain) => quoted.into_owned(),
        _ => word.to_owned(),
    }
}

/// Capitalises the first letter and leaves the rest, so `getURL` becomes `GetURL`.
pub fn capitalised(word: &str) -> String {
    let mut rest = word.chars();
    rest.next().into_iter().flat_map(char::to_uppercase).chain(rest).collect()
}

/// Turns `solveNQueens` into `solve_n_queens`. Underscores stay, so that `n` and `n_` remain two
/// names.
pub fn snake_case(name: &str) -> String {
    name.split('_').map(ToSnakeCase::to_snake_case).collect::<Vec<_>>().join("_")
}

/// Returns the length in bytes of the longest common prefix of two strings.
pub fn common_start(a: &str, b: &str) -> usize {
    // Whole blocks are compared first, since an output may have millions of characters.
    const BLOCK: usize = 4096;
    let blocks = a.as_bytes().chunks_exact(BLOCK).zip(b.as_bytes().chunks_exact(BLOCK));
    let skipped = a.floor_char_boundary(BLOCK * blocks.take_while(|(a, b)| a == b).count());
    let pairs = a[skipped..].chars().zip(b[skipped..].chars());
    skipped + pairs.take_while(|(a, b)| a == b).map(|(c, _)| c.len_utf8()).sum::<usize>()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_common_start_ends_between_characters_wherever_the_blocks_end() {
        for length in 4090..4100 {
            let same = "a".repeat(length);
            for (a, b, more) in [("é", "è", 0), ("€x", "€y", 3), ("", "é", 0), ("éé", "éé", 4)]
            {
                let tail = if a == b || a.is_empty() { "" } else { "tail tail" };
                let (a, b) = (format!("{same}{a}{tail}"), format!("{same}{b}{tail}"));
                assert_eq!(common_start(&a, &b), length + more);
            }
        }
    }

    #[test]
    fn windows_gets_double_quotes_where_they_are_safe() {
        assert_eq!(windows_word(r"C:\José\a.py"), r"C:\José\a.py");
        for word in ["my work", "it's", "a,b", "-2.5", "a&b", ""] {
            assert_eq!(windows_word(word), format!("\"{word}\""));
        }
        for word in ["$x", "a`n", "\"a\"", "%PATH%", "a\nb", r"my work\"] {
            assert_eq!(windows_word(word), format!("'{word}'"));
        }
        assert_eq!(windows_word("it's $5"), "'it''s $5'");
    }

    #[test]
    fn a_shell_reads_a_quoted_word_back() {
        for word in ["", "a b", "it's $HOME", "[1, 2], 3", "a\nb", "\"x\"", "2^3", "*", "#1"] {
            assert_ne!(posix_word(word), word);
            assert_eq!(shlex::split(&posix_word(word)).unwrap(), [word]);
        }
        assert_eq!(["n=4", "café.py"].map(posix_word), ["n=4", "café.py"]);
    }

    #[test]
    fn names_change_case_and_stay_apart() {
        let snakes = ["solveNQueens", "toURL", "sum2D", "n_", "a__b"].map(snake_case);
        assert_eq!(snakes, ["solve_n_queens", "to_url", "sum2_d", "n_", "a__b"]);
        assert_eq!(["getURL", "élan", ""].map(capitalised), ["GetURL", "Élan", ""]);
    }
}
