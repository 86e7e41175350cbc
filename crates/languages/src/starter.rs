//! The file that a student starts from.

use harness_base::value::Api;

/// How a language writes its starters.
pub struct Starters {
    /// Makes the stem of a new file from the exercise's stem.
    pub file_stem: fn(&str) -> String,
    /// Adjusts a starter to the name of its file.
    pub fit_to_file: fn(starter: &str, file: &str) -> String,
    /// Writes a file that builds without warnings and solves nothing. With no API, it is a program.
    pub write: fn(Option<&Api>) -> String,
    /// The expression that gives a program its first command-line argument.
    pub first_argument: &'static str,
}
