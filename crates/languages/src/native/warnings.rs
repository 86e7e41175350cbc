//! Asks for the warnings that point at bugs, and reads those of a compilation that succeeded.

use harness_base::source::Sources;

use super::diagnostics::place_at_start;
use crate::Warning;

/// GCC and Clang both know these warnings, but one or the other leaves them off by default.
const FLAGS: [&str; 8] = [
    "-Wuninitialized",
    "-Wparentheses",
    "-Wunused-value",
    "-Wreturn-type",
    "-Wformat",
    "-Wsizeof-pointer-div",
    "-Winfinite-recursion",
    "-Wno-unknown-warning-option",
];

/// Returns the extra warning flags to use. There are none if the exercise or a rule has chosen its
/// own warnings, since an extra warning could then fail a student.
pub(crate) fn flags(chosen: &[String]) -> &'static [&'static str] {
    let decides = |flag: &String| {
        flag == "-Wall" || flag.starts_with("-Werror") || flag == "-pedantic-errors"
    };
    if chosen.iter().any(decides) { &[] } else { &FLAGS }
}

pub(crate) fn read(said: &str, sources: &Sources) -> impl Iterator<Item = Warning> {
    said.lines().filter(|line| !line.starts_with(' ')).filter_map(|line| {
        let (_, message) = line.split_once(": warning: ")?;
        let (place, _) = place_at_start(line, sources)?;
        Some(Warning { place, message: message.to_owned() })
    })
}
