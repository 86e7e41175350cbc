//! Compares the result of a call with the expected one: its type, its value, and any error that it
//! raised.

use harness_base::excerpt::Excerpt;
use harness_base::text;
use harness_base::value::{Raised, Signature, Type, Value};

use super::difference::{Checked, Difference};
use super::equivalence::Equivalence;
use super::nodes;
use crate::exercise::Checker;

/// The words with which drivers say that a function returned no value.
const NOTHINGS: [&str; 7] = ["None", "null", "NULL", "nullptr", "nil", "undefined", "nothing"];

/// Converts `got` to the type of the call's answer. The error says which part of it has the wrong
/// type.
pub fn admit(
    signature: &Signature,
    expected: &Value,
    got: &Value,
) -> Result<Value, Box<Difference>> {
    let one = |kind: &Type, expected: &Value, got: &Value| {
        kind.admit(got.clone()).map_err(|part| wrong_kind(kind, expected, got, &part))
    };
    match (signature.answer_types().as_slice(), expected, got) {
        ([kind], ..) => one(kind, expected, got),
        (kinds @ [_, _], Value::List(expected), Value::List(got)) if got.len() == kinds.len() => {
            let parts = kinds.iter().zip(expected).zip(got);
            parts.map(|((kind, e), g)| one(kind, e, g)).collect::<Result<_, _>>().map(Value::List)
        }
        _ => Ok(got.clone()),
    }
}

/// Compares two answers that `admit` has converted. A returned value and a changed argument are
/// judged separately.
pub fn compare(signature: &Signature, checker: &Checker, expected: &Value, got: &Value) -> Checked {
    let rules = |kind| Equivalence { kind, order: checker.order, tolerance: checker.tolerance };
    let changed = signature
        .modified()
        .map(|index| format!("`{}` after the call: ", signature.params[index].name));
    let changed = changed.unwrap_or_default();
    match (signature.answer_types().as_slice(), expected, got) {
        (&[result, argument], Value::List(e), Value::List(g)) if e.len() == 2 && g.len() == 2 => {
            rules(result).compare(&e[0], &g[0], "the returned value: ")?;
            rules(argument).compare(&e[1], &g[1], &changed)
        }
        (kinds, ..) => {
            rules(kinds.first().unwrap_or(&&Type::Nothing)).compare(expected, got, &changed)
        }
    }
}

/// Describes a value of the wrong type. `part` is the piece that does not fit, which may be all of
/// `got`.
fn wrong_kind(kind: &Type, expected: &Value, got: &Value, part: &Value) -> Box<Difference> {
    if let Value::Cycle { seen, to } = part {
        return Box::new(nodes::cycle(kind, expected, seen, *to));
    }
    let (expected, shown) = (Excerpt::start_of(&expected.to_string()), got.to_string());
    if matches!(got, Value::Other(words) if NOTHINGS.iter().any(|nothing| words.starts_with(nothing)))
    {
        return Box::new(Difference::Nothing { got: shown, wanted: kind.clone(), expected });
    }
    let described = match part {
        Value::Other(words) => words.clone(),
        part => format!("{} ({})", part.kind(), text::shorten(&part.to_string(), 30)),
    };
    let summary = if shown == part.to_string() {
        format!("returned {described}, but the answer must be of type {kind}")
    } else {
        let whole = if matches!(got, Value::Map(_)) {
            "map"
        } else if *kind == Type::TreeNode {
            "tree"
        } else {
            "list"
        };
        match kind.present() {
            Type::ListNode | Type::TreeNode => {
                format!("the returned {whole} holds {described}, but a node's value must be an int")
            }
            _ => format!("the returned {whole} holds {described}, but it must be of type {kind}"),
        }
    };
    Box::new(Difference::Value { summary, expected, got: Excerpt::start_of(&shown) })
}

/// Describes a right answer that was delivered in the wrong way. For example, the function returned
/// it, but had to print it or store it in an argument. Or the function stored it in an argument,
/// but had to return it.
pub fn misplaced(signature: &Signature) -> Difference {
    let watched = signature.watched().map_or("", |index| &signature.params[index].name);
    Difference::Said(match signature.modified() {
        _ if signature.prints => "returned the answer, but it must print it".to_owned(),
        Some(_) => {
            format!("returned the answer as a new value, but it must change `{watched}` itself")
        }
        None => format!(
            "changed `{watched}` in place and returned nothing, but it must return the answer"
        ),
    })
}

/// Checks a call that must raise an error. Returns `None` if `got` is one of the accepted errors.
pub fn raised(wanted: &Raised, got: Option<&Raised>) -> Option<Difference> {
    let kinds =
        if wanted.kinds.is_empty() { "an error".to_owned() } else { wanted.kinds.join(" or ") };
    let Some(got) = got else {
        return Some(Difference::Said(format!("it must raise {kinds}, but it returned")));
    };
    // A Go error or a Rust panic has no class, so it is accepted as any kind.
    let fits = wanted.kinds.is_empty()
        || got.kinds.is_empty()
        || got.kinds.iter().any(|kind| wanted.kinds.contains(kind));
    (!fits).then(|| {
        Difference::Said(format!("it must raise {kinds}, but it raised {}", described(got)))
    })
}

pub fn unwanted_error(got: &Raised) -> Difference {
    Difference::Raised(format!("raised {}, where no error is due", described(got)))
}

fn described(raised: &Raised) -> String {
    let kind = raised.kinds.first().map_or("an error", String::as_str);
    let message = text::shorten(&raised.message.trim().replace('\n', " "), 120);
    if message.is_empty() {
        text::shorten(kind, 80)
    } else {
        format!("{} ({message})", text::shorten(kind, 80))
    }
}

#[cfg(test)]
mod tests {
    use harness_base::value::mutation::mutants;
    use harness_base::value::{CallResult, wire};

    use super::*;

    #[test]
    fn a_fuzzed_reply_passes_only_if_it_is_the_answer() {
        let answers = [
            ("TreeNode", "[1,null,2,3]"),
            ("ListNode", "[1,2,3]"),
            ("list<list<int>>", "[[1],[2,3]]"),
            ("list<optional<string>>", "[\"é\",null]"),
            ("map<int, list<char>>", "{\"1\":[\"a\"]}"),
            ("double", "1.5"),
        ];
        let replies = [
            "=[1,null,2,3]\t[1]\nt15\n=[1,2,3]\n=1.5\n",
            "={\"cycle\":[1,null,2,3],\"to\":2}\n=[[1],[2,3]]\n",
            "={\"map\":[[1,[\"a\"]],[2,[]]]}\n=[\"é\",null]\n",
            "=[{\"double\":\"nan\"},{\"other\":\"a set\"}]\n!{\"kinds\":[\"A\"],\"message\":\"m\"}\n?{\"found\":[]}\n",
        ];
        let mut passes = 0;
        for reply in mutants(&replies) {
            for result in wire::decode_reply(reply.as_bytes()).results {
                let CallResult::Returned { value, .. } = result else { continue };
                for (kind, json) in answers {
                    let signature = Signature::new("f", Vec::new(), kind.parse().unwrap());
                    let answer =
                        signature.check_answer(serde_json::from_str(json).unwrap()).unwrap();
                    let checked = admit(&signature, &answer, &value).and_then(|got| {
                        compare(&signature, &Checker::default(), &answer, &got).map(|_| got)
                    });
                    match checked {
                        Ok(got) => {
                            assert_eq!(got, answer, "{reply:?}");
                            passes += 1;
                        }
                        Err(difference) => assert!(!difference.to_string().is_empty(), "{reply:?}"),
                    }
                }
            }
        }
        assert!(passes > 20, "only {passes} passed");
    }
}
