//! How calls travel between the harness and a driver.
//!
//! # The request, on descriptor 3
//!
//! Two lines: the descriptor of the `Api`, then the calls as one JSON array. A call is an array of
//! an entry's index and its arguments. There are no blanks outside strings.
//!
//! ```text
//! i>v;s>v;>s^
//! [[0,1],[1,"a"],[2]]
//! ```
//!
//! The descriptor has a part for each entry, with `;` between: the parameters' types, `>`, the
//! result's type, then `^` if it may raise and `.` if it prints. `&` stands before the watched
//! parameter (`Signature::watched`). A class's constructor is entry 0; each call of it makes the
//! object that later calls go to.
//!
//! | Type | Code | In JSON |
//! |---|---|---|
//! | int, long, double, bool | `i`, `l`, `d`, `b` | A double has a `.` or an `e` in a request |
//! | char, string | `c`, `s` | UTF-8 as it is; a request escapes only `"`, `\` and controls |
//! | nothing | `v` | `null` |
//! | `list<T>`, `optional<T>` | `[T`, `?T` | An array; `null` or a T |
//! | `map<K, V>` | `{KV` | `{"map":[[key,value],...]}` |
//! | `ListNode`, `TreeNode` | `N`, `T` | An array, a tree's in level order; `[]` for no node |
//!
//! # The reply, on descriptor 4
//!
//! The driver writes a line for each call before it begins the next, so that a crash is blamed on
//! the right call. It stops after a `?` line, and goes on after any other.
//!
//! | Line | Meaning |
//! |---|---|
//! | `=VALUE` | It returned. A constructor, or a function declared `void`, returns `null` |
//! | `=VALUE`, a tab, `VALUE` | Likewise, with the watched argument as the call left it. Without `modifies`, only where it returned `null` |
//! | `!{"kinds":[...],"message":"...","at":"..."}` | In an entry marked `^`, the student's own code raised, at the optional place `at`. Any other error is a crash. `run/stub.rs` decides whether it counts |
//! | `?{"found":[...],"why":"..."}` | There is no such entry; `why` is optional |
//! | `t1500` | Not a call's: 1500 µs of CPU time went on passing values, and is not the student's |
//!
//! A value that is not of the type goes as the JSON nearest to it, or as one of these, at any depth:
//!
//! | Mark | Meaning |
//! |---|---|
//! | `{"other":"a set"}` | Words for anything else |
//! | `{"double":"nan"}` | Also `inf` and `-inf` |
//! | `{"cycle":[1,2,3],"to":1}` | Nodes that go round: the slot after these leads back to index `to` |
//!
//! Around each call of an entry that prints, the driver writes `PRINT_MARK` to stdout and flushes.

use std::fmt::{self, Write};
use std::time::Duration;

use super::{Api, Call, CallResult, Signature, Type, Value};
use crate::text;

/// The byte that separates one call's printed text from other output. It is ASCII's record
/// separator.
pub const PRINT_MARK: u8 = 0x1e;

#[derive(Debug, Default, PartialEq)]
pub struct Reply {
    /// The result of each call. There are fewer results than calls if the run ended during a call.
    pub results: Vec<CallResult>,
    /// The time that the driver says it spent on passing values.
    pub driver_time: Duration,
}

pub fn encode_request(api: &Api, calls: &[Call]) -> Vec<u8> {
    let entries: Vec<_> = api.entries.iter().map(descriptor).collect();
    let mut request = entries.join(";") + "\n[";
    for (index, call) in calls.iter().enumerate() {
        let _ = write!(request, "{}[{}", if index == 0 { "" } else { "," }, call.entry);
        for arg in &call.args {
            let _ = write!(request, ",{}", Compact(arg));
        }
        request.push(']');
    }
    (request + "]\n").into_bytes()
}

fn descriptor(entry: &Signature) -> String {
    let flag = |set: bool, mark| if set { mark } else { "" };
    let params: String = (entry.params.iter().enumerate())
        .map(|(index, param)| {
            flag(entry.watched() == Some(index), "&").to_owned() + &code(&param.kind)
        })
        .collect();
    format!(
        "{params}>{}{}{}",
        code(&entry.returns),
        flag(entry.raises, "^"),
        flag(entry.prints, ".")
    )
}

fn code(kind: &Type) -> String {
    match kind {
        Type::Nothing => "v",
        Type::Int => "i",
        Type::Long => "l",
        Type::Double => "d",
        Type::Bool => "b",
        Type::Char => "c",
        Type::String => "s",
        Type::ListNode => "N",
        Type::TreeNode => "T",
        Type::List(item) => return format!("[{}", code(item)),
        Type::Optional(item) => return format!("?{}", code(item)),
        Type::Map(key, item) => return format!("{{{}{}", code(key), code(item)),
    }
    .to_owned()
}

struct Compact<'a>(&'a Value);

impl fmt::Display for Compact<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let comma = |index| if index == 0 { "" } else { "," };
        match self.0 {
            Value::List(items) => {
                f.write_char('[')?;
                for (index, item) in items.iter().enumerate() {
                    write!(f, "{}{}", comma(index), Compact(item))?;
                }
                f.write_char(']')
            }
            Value::Map(entries) => {
                f.write_str("{\"map\":[")?;
                for (index, (key, value)) in entries.iter().enumerate() {
                    write!(f, "{}[{},{}]", comma(index), Compact(key), Compact(value))?;
                }
                f.write_str("]}")
            }
            scalar @ (Value::Null
            | Value::Bool(_)
            | Value::Int(_)
            | Value::Double(_)
            | Value::Text(_)
            | Value::Cycle { .. }
            | Value::Other(_)) => scalar.fmt(f),
        }
    }
}

/// Decodes a reply. Decoding stops at the first line that is cut short or garbled.
pub fn decode_reply(bytes: &[u8]) -> Reply {
    let mut reply = Reply::default();
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        let result = match line {
            [b'=', body @ .., b'\n'] => {
                let mut values = body.splitn(2, |&byte| byte == b'\t').map(decode);
                values.next().map(|value| CallResult::Returned { value, argument: values.next() })
            }
            [b'!', body @ .., b'\n'] => {
                serde_json::from_str(&String::from_utf8_lossy(body)).ok().map(CallResult::Raised)
            }
            [b'?', body @ .., b'\n'] => {
                serde_json::from_str(&String::from_utf8_lossy(body)).ok().map(CallResult::Missing)
            }
            [b't', body @ .., b'\n'] => {
                let micros = serde_json::from_slice::<u32>(body).unwrap_or(0);
                reply.driver_time += Duration::from_micros(micros.into());
                continue;
            }
            _ => None,
        };
        let Some(result) = result else { break };
        reply.results.push(result);
    }
    reply
}

fn decode(json: &[u8]) -> Value {
    match serde_json::from_slice(json) {
        Ok(mut value) => {
            resolve_marks(&mut value);
            value
        }
        Err(_) => {
            let shown = text::shorten(&text::from_output(json), 60);
            let flaw =
                if str::from_utf8(json).is_ok() { "cannot be read" } else { "is not valid UTF-8" };
            Value::Other(format!("{shown}, which {flaw}"))
        }
    }
}

/// Replaces each JSON object in a decoded value with the map or the special value that it stands
/// for.
fn resolve_marks(value: &mut Value) {
    if let Value::List(items) = value {
        items.iter_mut().for_each(resolve_marks);
    } else if let Value::Map(fields) = value {
        *value = marked(std::mem::take(fields)).unwrap_or_else(|| Value::Other("a map".to_owned()));
    }
}

fn marked(fields: Vec<(Value, Value)>) -> Option<Value> {
    let mut fields = fields.into_iter();
    let (Value::Text(mark), mut content) = fields.next()? else { return None };
    resolve_marks(&mut content);
    Some(match (mark.as_str(), content, fields.next()) {
        ("other", Value::Text(words), None) => Value::Other(text::shorten(&words, 80)),
        ("double", Value::Text(word), None) => Value::Double(word.parse().ok()?),
        ("cycle", Value::List(seen), Some((_, Value::Int(to)))) => {
            Value::Cycle { to: usize::try_from(to).ok().filter(|&to| to < seen.len())?, seen }
        }
        ("map", Value::List(pairs), None) => {
            let entry = |pair| {
                let Value::List(pair) = pair else { return None };
                <[Value; 2]>::try_from(pair).ok().map(Into::into)
            };
            Value::Map(pairs.into_iter().map(entry).collect::<Option<_>>()?)
        }
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::value::Param;
    use crate::value::arbitrary::{seeded, typed};

    fn returned(value: Value) -> CallResult {
        CallResult::Returned { value, argument: None }
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn an_argument_sent_back_is_the_same((kind, value) in typed()) {
            let params = vec![Param::unbounded("x", kind.clone())];
            let api = Api::function(Signature::new("echo", params, kind));
            let request = encode_request(&api, &[Call { entry: 0, args: vec![value.clone()] }]);
            let request = String::from_utf8(request).unwrap();
            let (_, calls) = request.split_once('\n').unwrap();
            let argument = calls.strip_prefix("[[0,").unwrap().strip_suffix("]]\n").unwrap();
            let reply = decode_reply(format!("={argument}\t{argument}\n").as_bytes());
            let argument = Some(value.clone());
            prop_assert_eq!(reply.results, [CallResult::Returned { value, argument }]);
        }

        #[test]
        fn a_type_and_a_value_are_read_as_they_are_shown((kind, value) in typed()) {
            prop_assert_eq!(kind.to_string().parse(), Ok(kind.clone()));
            let read = serde_json::from_str(&value.to_string()).unwrap();
            prop_assert_eq!(Param::unbounded("x", kind).check(read), Ok(value));
        }

        #[test]
        fn a_reply_cut_anywhere_keeps_only_its_whole_lines((_, value) in typed(), cut: prop::sample::Index) {
            let line = format!("={}\n", Compact(&value));
            let bytes = line.repeat(2).into_bytes();
            let cut = cut.index(bytes.len());
            prop_assert_eq!(decode_reply(&bytes[..cut]).results, vec![returned(value); cut / line.len()]);
        }
    }

    #[test]
    fn a_mark_that_makes_no_sense_is_a_value_of_no_type() {
        let deep = "[".repeat(100_000);
        for json in
            [r#"{"cycle":[1],"to":1}"#, r#"{"map":[[1]]}"#, r#"{"double":"x"}"#, "{}", &deep]
        {
            let results = decode_reply(format!("={json}\n").as_bytes()).results;
            assert!(matches!(&results[..], [CallResult::Returned { value: Value::Other(_), .. }]));
        }
    }
}
