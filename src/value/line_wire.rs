//! TRANSITION: the wire of drivers that do not yet speak `wire`.
//!
//! How values travel between the harness and a driver: simple enough to read in a page of C.
//!
//! Each value is a line that starts with a tag:
//!
//! | Line | Value |
//! |---|---|
//! | `i-12` | a whole number |
//! | `d1.5e-7` | a double; also `nan`, `inf` and `infinity`, in any case and with a sign |
//! | `b1`, `b0` | a boolean |
//! | `s5`, then 5 bytes of UTF-8 and a newline | a string or a char |
//! | `l2`, then 2 values | a list |
//! | `o4`, then 4 bytes and a newline | replies only: words for anything else, such as `None` |
//!
//! A request, on descriptor 3, is the list of arguments. A reply, on descriptor 4, is the value
//! returned. A driver that looks for the entry at run time and finds none replies with the line
//! `m`, then the list of the function names that it did find.

use std::io::Write;

use super::{MAX_DEPTH, Value};
use crate::text;

#[derive(Debug, PartialEq)]
pub enum Reply {
    Returned(Value),
    NoEntry { found: Vec<String> },
}

pub fn encode_request(args: &[Value]) -> Vec<u8> {
    let mut bytes = Vec::new();
    encode_list(args, &mut bytes);
    bytes
}

fn encode_list(items: &[Value], bytes: &mut Vec<u8>) {
    let _ = writeln!(bytes, "l{}", items.len());
    for item in items {
        let _ = match item {
            Value::Int(n) => writeln!(bytes, "i{n}"),
            Value::Double(x) => writeln!(bytes, "d{x:e}"),
            Value::Bool(b) => writeln!(bytes, "b{}", u8::from(*b)),
            Value::Text(text) => writeln!(bytes, "s{}\n{text}", text.len()),
            Value::Other(words) => writeln!(bytes, "o{}\n{words}", words.len()),
            Value::Null | Value::Map(_) | Value::Cycle { .. } => Ok(()),
            Value::List(inner) => {
                encode_list(inner, bytes);
                Ok(())
            }
        };
    }
}

/// `None` if the reply is absent, cut short or garbled: the function did not return.
pub fn decode_reply(mut bytes: &[u8]) -> Option<Reply> {
    let reply = match bytes.strip_prefix(b"m\n") {
        Some(rest) => {
            bytes = rest;
            let Value::List(names) = decode(&mut bytes, 0)? else { return None };
            let name = |value| if let Value::Text(name) = value { Some(name) } else { None };
            Reply::NoEntry { found: names.into_iter().filter_map(name).collect() }
        }
        None => Reply::Returned(decode(&mut bytes, 0)?),
    };
    bytes.is_empty().then_some(reply)
}

fn decode(bytes: &mut &[u8], depth: usize) -> Option<Value> {
    let end = bytes.iter().position(|&byte| byte == b'\n')?;
    let (tag, body) =
        std::str::from_utf8(bytes.split_off(..=end)?).ok()?.trim_end().split_at_checked(1)?;
    Some(match tag {
        "i" => body.parse().map_or_else(
            |_| Value::Other(format!("{}, which is too large for a long", text::shorten(body, 40))),
            Value::Int,
        ),
        "d" => Value::Double(body.parse().ok()?),
        "b" => Value::Bool(body == "1"),
        "s" | "o" => {
            let content =
                bytes.split_off(..=body.parse::<u32>().ok()? as usize)?.strip_suffix(b"\n")?;
            let shown = || text::shorten(&text::from_output(content), 60);
            match std::str::from_utf8(content) {
                _ if tag == "o" => Value::Other(shown()),
                Ok(text) => Value::Text(text.to_owned()),
                Err(_) => Value::Other(format!("\"{}\", which is not valid UTF-8", shown())),
            }
        }
        // Drivers stop at `MAX_DEPTH`; the slack lets them say so.
        "l" if depth < 4 * MAX_DEPTH => {
            let length: usize = body.parse().ok()?;
            Value::List((0..length).map(|_| decode(bytes, depth + 1)).collect::<Option<_>>()?)
        }
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::value::arbitrary::{seeded, value};

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn values_survive_the_wire(args in prop::collection::vec(value(), 0..4)) {
            let reply = decode_reply(&encode_request(&args));
            prop_assert_eq!(reply, Some(Reply::Returned(Value::List(args))));
        }

        #[test]
        fn a_reply_cut_short_is_no_reply(args in prop::collection::vec(value(), 0..4), cut: prop::sample::Index) {
            let bytes = encode_request(&args);
            prop_assert_eq!(decode_reply(&bytes[..cut.index(bytes.len())]), None);
        }
    }

    #[test]
    fn endless_nesting_and_huge_counts_are_refused() {
        assert_eq!(decode_reply("l1\n".repeat(100_000).as_bytes()), None);
        assert_eq!(decode_reply(b"l18446744073709551615\ni1\n"), None);
        assert_eq!(decode_reply(b"s18446744073709551615\nx\n"), None);
    }
}
