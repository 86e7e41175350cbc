//! The digests that tie a frozen answer to its input. They are stored in `answers.json`, so what
//! goes into one must never change, and nothing else may share this encoding.

use std::io::Write;

use anyhow::Result;
use harness_base::value::Value;

use super::input::{Input, Stdin};

pub fn digest(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex()[..16].to_owned()
}

impl Input {
    pub fn digest(&self) -> Result<String> {
        let Input { argv, stdin, files, hidden_data, script, test } = self;
        let mut encoded = Vec::new();
        match script.as_ref().map(|script| (script, script.sole_args())) {
            Some((_, Some(args))) => encode_list(args, &mut encoded),
            Some((script, None)) => encoded = script.to_string().into_bytes(),
            None => encoded = self.bytes()?.into_owned(),
        }
        // Each further part wraps the digest so far, so an input without it keeps its digest.
        let mut parts: Vec<_> = argv.iter().map(|arg| format!("argument {arg}")).collect();
        parts.extend(matches!(stdin, Stdin::Typed(_)).then(|| "typed".to_owned()));
        for (name, data) in files.iter().chain(hidden_data) {
            parts.push(format!("file {} {name}", digest(&data.bytes()?)));
        }
        parts.extend(test.iter().map(|test| format!("test {} {}", test.file, test.id)));
        let wrap = |inner: String, part: &String| digest(format!("{inner} {part}").as_bytes());
        Ok(parts.iter().fold(digest(&encoded), wrap))
    }
}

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
