//! Tells an error that code signals on purpose from one that only says "not implemented". The
//! decision is made here and not in the drivers, so that the same work earns the same marks in
//! every language.

use harness_base::value::Raised;

/// Editors and people put these phrases into a function that is not written yet.
const PHRASES: [&str; 10] = [
    "not implemented",
    "notimplemented",
    "not yet implemented",
    "unimplemented",
    "not supported yet",
    "implement me",
    "implement this",
    "please implement",
    "your own implementation",
    "your code here",
];

/// If one of these words follows "TODO", the message is about a to-do list and is a real error.
const NOUNS_AFTER_TODO: [&str; 4] = ["list", "item", "not", "is"];

pub fn is_stub(raised: &Raised) -> bool {
    let words: Vec<&str> = raised
        .message
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let sentence = format!(" {} ", words.join(" ").to_lowercase());
    let names_it = |kind: &String| {
        let kind = kind.to_lowercase().replace('_', "");
        kind.starts_with("notimplemented") || kind.starts_with("unimplemented")
    };
    raised.kinds.iter().any(names_it)
        || PHRASES.iter().any(|phrase| sentence.contains(&format!(" {phrase} ")))
        || is_todo(&raised.message, &words)
}

fn is_todo(message: &str, words: &[&str]) -> bool {
    match words {
        [only] => only.eq_ignore_ascii_case("todo"),
        _ if message.trim_start().to_lowercase().starts_with("todo:") => true,
        ["TODO", next, ..] => !NOUNS_AFTER_TODO.contains(&next.to_lowercase().as_str()),
        _ => false,
    }
}

/// Returns the message for a function that raised "not implemented", which is reported as a crash.
pub fn cause(raised: &Raised) -> String {
    let mut cause = "the function has yet to be written".to_owned();
    if let Some(line) = raised.message.trim().lines().next() {
        cause += &format!(": {line}");
    }
    if let Some(kind) = raised.kinds.first() {
        cause += &format!(" ({kind})");
    }
    cause
}
