//! A command that a spec gives: a list of words, or a line for the shell.

use std::fmt;

use harness_base::text;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::problem::Problem;

/// The longest time limit that a spec may give a command. It is six hours.
const MOST_SECONDS: f64 = 21_600.0;
/// In a line for the shell, each of these words is followed by a command.
const BEFORE_COMMAND: [&str; 15] = [
    "!", "{", "do", "elif", "else", "env", "exec", "if", "nice", "then", "time", "timeout",
    "until", "while", "xargs",
];

/// A list of words, or a line for `sh -c`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "write a list of words, or a line for the shell in quotes")]
pub enum CommandLine {
    Words(Vec<String>),
    Shell(String),
}

/// The commands and the time limit that one case of a project has of its own.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct OwnCommands {
    /// The command that is run in place of the project's `run`.
    pub run: Option<CommandLine>,
    /// The command that is run after the project's `build`, and before the case.
    pub build: Option<CommandLine>,
    pub seconds: Option<f64>,
}

impl CommandLine {
    /// Returns the command of an optional key. Fails if the command could never be started.
    pub(super) fn of_key(key: Option<&Spanned<Self>>) -> Result<Option<Self>, Problem> {
        key.map(Self::checked).transpose()
    }

    pub(super) fn checked(key: &Spanned<Self>) -> Result<Self, Problem> {
        let words = match key.get_ref() {
            Self::Words(words) => words.as_slice(),
            Self::Shell(line) => std::slice::from_ref(line),
        };
        if words.first().is_none_or(|first| first.trim().is_empty()) {
            return Err(Problem::at(key, "this command is empty; write one, or remove the key"));
        }
        if words.iter().any(|word| word.contains('\0')) {
            return Err(Problem::at(key, "a command cannot hold a NUL; remove it"));
        }
        Ok(key.get_ref().clone())
    }

    /// Returns the first word of a list, if that names an installed program and is not a path.
    pub fn tool(&self) -> Option<&str> {
        let Self::Words(words) = self else { return None };
        words.first().map(String::as_str).filter(|word| !word.contains(['/', '\\']))
    }

    /// Returns the words that may name installed programs. This is a guess: the first word of each
    /// command, and the program that a word such as `if` or `timeout` leads to.
    pub fn likely_tools(&self) -> Vec<&str> {
        match self {
            Self::Words(words) => tools_among(words.iter().map(String::as_str)),
            Self::Shell(line) => {
                let commands = line.split([';', '&', '|', '(', '`', '\n']);
                commands.flat_map(|command| tools_among(command.split_whitespace())).collect()
            }
        }
    }

    /// Returns the words that look like the path of a file in the project, such as `src/main.py`.
    /// Those after a `cd` or a redirection are left out, since they may mean something else.
    pub fn likely_files(&self) -> Vec<&str> {
        let words: Vec<&str> = match self {
            Self::Words(words) => words.iter().map(String::as_str).collect(),
            Self::Shell(line) => line.split_whitespace().collect(),
        };
        let words = words.into_iter().take_while(|word| *word != "cd" && !word.contains('>'));
        let is_path = |word: &&str| word.contains('.') && word.split('/').all(is_tool_name);
        words.map(|word| word.trim_start_matches("./")).filter(is_path).collect()
    }

    /// Returns the words with which a person would start the command, before any arguments.
    pub fn by_hand(&self) -> Vec<String> {
        match self {
            Self::Words(words) => words.clone(),
            Self::Shell(line) if line.split(' ').all(|word| text::shell_word(word) == word) => {
                line.split(' ').map(str::to_owned).collect()
            }
            Self::Shell(line) => ["sh", "-c", line, "sh"].map(str::to_owned).to_vec(),
        }
    }

    /// Returns the command for use in a sentence: on one short line, in backticks.
    pub fn quoted(&self) -> String {
        format!("`{}`", text::shorten(&self.to_string().trim().replace('\n', "; "), 60))
    }
}

impl fmt::Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Shell(line) => f.write_str(line),
            Self::Words(words) => {
                let words: Vec<_> = words.iter().map(|word| text::shell_word(word)).collect();
                f.write_str(&words.join(" "))
            }
        }
    }
}

/// Returns the programs that the words of one command start, such as `timeout` and `node` for
/// `CI=1 timeout 5s node main.js`.
fn tools_among<'a>(words: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let is_time = |word: &str| word.trim_end_matches(['s', 'm']).parse::<f64>().is_ok();
    let mut tools = Vec::new();
    for word in words.filter(|it| !it.contains('=') && !it.starts_with('-') && !is_time(it)) {
        if is_tool_name(word) {
            tools.push(word);
        }
        if !BEFORE_COMMAND.contains(&word) {
            break;
        }
    }
    tools
}

pub fn is_tool_name(word: &str) -> bool {
    word.starts_with(char::is_alphanumeric)
        && word.chars().all(|c| c.is_alphanumeric() || "._+-".contains(c))
}

/// Returns the time limit of an optional key. Fails if it is out of range.
pub(super) fn seconds(key: Option<&Spanned<f64>>) -> Result<Option<f64>, Problem> {
    let Some(key) = key else { return Ok(None) };
    if !(0.01..=MOST_SECONDS).contains(key.get_ref()) {
        return Err(Problem::at(key, format!("this must be from 0.01 to {MOST_SECONDS} seconds")));
    }
    Ok(Some(*key.get_ref()))
}
