//! Adapts to the page the messages that were written for a terminal.

use minijinja::{HtmlEscape, Value};

/// Each pair is advice as a terminal gives it, and the same advice for a marker who is already in
/// `harness mark`. They are tried in order, and the last ones cover any other message.
const ADVICE: [(&str, &str); 10] = [
    ("give `days_late` in `harness mark` or overrides.csv", "press `l` to give the days late"),
    (
        "Give `days_late` in `harness mark` or overrides.csv",
        "Open each student, and press `l` to give the days late",
    ),
    ("give any `extension` in `harness mark` or overrides.csv", "press `e` to give any extension"),
    ("give a `score` in `harness mark` or overrides.csv", "press `s` to set the whole score"),
    (
        "a `score` in `harness mark` or overrides.csv",
        "a whole score (open the student, and press `s`)",
    ),
    ("confirm the marks in `harness mark`", "check the marks, and press `y` to confirm them"),
    ("choose one in `harness mark`", "press `x` to choose one"),
    ("use `harness mark` or overrides.csv", "open the student"),
    (" in `harness mark` or overrides.csv", ""),
    (" in `harness mark`", ""),
];

/// Rewrites a message's advice for a reader who is in `harness mark`.
pub fn for_marker(message: &str) -> String {
    let mut message = message.to_owned();
    for (in_terminal, on_page) in ADVICE {
        if message.contains(in_terminal) {
            message = message.replace(in_terminal, on_page);
        }
    }
    message
}

/// The template filter `with_code`. It escapes a message, and shows as code whatever is between
/// backticks. If the backticks do not pair up, they stay as they are.
pub fn with_code(message: &str) -> Value {
    if message.matches('`').count() % 2 == 1 {
        return Value::from(message);
    }
    let pieces = message.split('`').map(HtmlEscape).enumerate();
    let html = pieces.map(|(at, piece)| match at % 2 {
        0 => piece.to_string(),
        _ => format!("<code>{piece}</code>"),
    });
    Value::from_safe_string(html.collect())
}
