//! Joins arguments into the one line of text that Windows passes to a program.

use std::ffi::{OsStr, OsString};
use std::os::windows::ffi::{OsStrExt, OsStringExt};
use std::path::Path;

use anyhow::{Result, ensure};

const QUOTE: u16 = b'"' as u16;
const BACKSLASH: u16 = b'\\' as u16;

/// Returns a line that the C runtime splits into `name` and exactly these arguments.
pub fn for_program(name: &OsStr, args: &[OsString]) -> OsString {
    // No escapes are read in the first word, and a file's name cannot contain a quote.
    let mut line = OsString::from("\"");
    line.extend([name, "\"".as_ref()]);
    for arg in args {
        line.push(" ");
        line.push(if is_plain(arg) { arg.clone() } else { quoted(arg) });
    }
    line
}

pub fn is_batch_file(program: &Path) -> bool {
    let extension = program.extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("bat") || extension.eq_ignore_ascii_case("cmd")
}

/// Returns a line that has `cmd.exe` run a batch file, such as `npm.cmd`. `cmd.exe` interprets
/// quotes, `%` and line breaks even inside quotes, so an argument that has one is refused.
pub fn for_batch_file(script: &Path, args: &[OsString]) -> Result<OsString> {
    let mut line = OsString::from("cmd.exe /d /v:off /s /c \"");
    for word in std::iter::once(script.as_os_str()).chain(args.iter().map(OsString::as_os_str)) {
        ensure!(
            !word.as_encoded_bytes().iter().any(|byte| b"\"%\r\n".contains(byte)),
            "{word:?} cannot be passed to a batch file, as it has a quote, a % or a line break"
        );
        line.push(if is_plain(word) { word.to_owned() } else { quoted(word) });
        line.push(" ");
    }
    line.push("\"");
    Ok(line)
}

/// Whether a word needs no quotes. `*` and `?` need them, since some runtimes expand unquoted
/// wildcards.
fn is_plain(word: &OsStr) -> bool {
    let is_safe = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.:/\\+@".contains(byte);
    !word.is_empty() && word.as_encoded_bytes().iter().all(is_safe)
}

/// A backslash is an escape only before a quote, so only those backslashes are doubled.
fn quoted(word: &OsStr) -> OsString {
    let mut units = vec![QUOTE];
    let mut backslashes = 0;
    for unit in word.encode_wide() {
        if unit == QUOTE {
            units.extend(std::iter::repeat_n(BACKSLASH, backslashes + 1));
        }
        backslashes = if unit == BACKSLASH { backslashes + 1 } else { 0 };
        units.push(unit);
    }
    units.extend(std::iter::repeat_n(BACKSLASH, backslashes));
    units.push(QUOTE);
    OsString::from_wide(&units)
}
