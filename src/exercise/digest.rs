//! The digests that tie a frozen answer to its input.
//!
//! They are the keys of `answers.json`, so this encoding is a stored format. If it changed, no
//! saved answer would be found. It is kept apart from the drivers' wire format so that the latter
//! is free to change.
//!
//! The digest of an input is made in two steps. First, one of these is digested:
//!
//! - For a single call of an exercise's only function, the arguments as `encode_list` writes them.
//! - For any other calls, their text, with one call on each line.
//! - For a program, the bytes of stdin, or each typed line followed by a newline.
//!
//! Then, for each line below that applies, the digest so far is replaced by the digest of itself, a
//! space and that line.
//!
//! | Line | When it applies |
//! |---|---|
//! | `argument TEXT` | For each command-line argument, in order |
//! | `typed` | If the input is typed on a terminal |
//! | `file DIGEST NAME` | For each given file by name, and then for each hidden data file |
//! | `test FILE ID` | If the case is a unit test |
//! | `build JSON`, `run JSON` | If the case has that command of its own |
//! | `reported ID` | If the case is a test that a command runs |

use std::io::Write;

use anyhow::Result;
use harness_base::value::Value;

use super::input::{Input, Stdin};

/// Returns the first 16 hexadecimal digits of the BLAKE3 hash of `bytes`.
pub fn digest(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex()[..16].to_owned()
}

impl Input {
    pub fn digest(&self) -> Result<String> {
        let Input { argv, stdin, files, hidden_data, script, test, commands, command_test } = self;
        let mut encoded = Vec::new();
        match script {
            Some(script) => match script.sole_args() {
                Some(args) => encode_list(args, &mut encoded),
                None => encoded = script.to_string().into_bytes(),
            },
            None => encoded = self.bytes()?.into_owned(),
        }
        // A part that is absent adds nothing to the digest, so a new kind of part can be added
        // without changing the digests that are already stored.
        let mut parts: Vec<_> = argv.iter().map(|arg| format!("argument {arg}")).collect();
        if matches!(stdin, Stdin::Typed(_)) {
            parts.push("typed".to_owned());
        }
        for (name, data) in files.iter().chain(hidden_data) {
            parts.push(format!("file {} {name}", digest(&data.bytes()?)));
        }
        parts.extend(test.iter().map(|test| format!("test {} {}", test.file, test.id)));
        for (key, command) in [("build", &commands.build), ("run", &commands.run)] {
            parts.extend(command.iter().map(|it| format!("{key} {}", serde_json::json!(it))));
        }
        parts.extend(command_test.iter().map(|test| format!("reported {}", test.id)));
        let wrap = |inner: String, part: &String| digest(format!("{inner} {part}").as_bytes());
        Ok(parts.iter().fold(digest(&encoded), wrap))
    }
}

/// Writes `l` and the number of items on one line, and then each item on a line of its own:
///
/// | Item | Encoding |
/// |---|---|
/// | A whole number | `i42` |
/// | A double | `d1.5e0` |
/// | A boolean | `b0` or `b1` |
/// | A string or a char | `s` and its length in bytes, with the text on the next line |
/// | A list | The same encoding again |
/// | A map or a null | `j` and its JSON |
fn encode_list(items: &[Value], bytes: &mut Vec<u8>) {
    let _ = writeln!(bytes, "l{}", items.len());
    for item in items {
        let _ = match item {
            Value::Int(n) => writeln!(bytes, "i{n}"),
            Value::Double(x) => writeln!(bytes, "d{x:e}"),
            Value::Bool(b) => writeln!(bytes, "b{}", u8::from(*b)),
            Value::Text(text) => writeln!(bytes, "s{}\n{text}", text.len()),
            Value::Null | Value::Map(_) | Value::Cycle { .. } | Value::Other(_) => {
                writeln!(bytes, "j{item}")
            }
            Value::List(inner) => {
                encode_list(inner, bytes);
                Ok(())
            }
        };
    }
}
