//! The options of `harness test`, and the formats in which it writes a result.

use anyhow::Result;

use super::target::Target;
use super::{Jobs, console};
use crate::outcome::Outcome;
use crate::report::{gradescope, json, junit, parts};
use crate::score::PartOutcome;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    pub target: Target,
    /// Run only this case (may be repeated)
    #[arg(long, value_name = "NAME")]
    pub case: Vec<String>,
    /// Try an input of your own: a program's stdin, or a function's arguments as in '[1, 2], "a"'
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with = "case")]
    pub input: Option<String>,
    /// Try command-line arguments of your own, as in '3 "two words"'
    #[arg(long, value_name = "WORDS", allow_hyphen_values = true, conflicts_with = "case")]
    pub argv: Option<String>,
    /// Blanks at line ends, CRLF and a missing final newline fail too
    #[arg(long)]
    pub strict: bool,
    /// Run C and C++ again with memory checks, and note what they find; the verdict stands
    #[arg(long)]
    pub check_memory: bool,
    /// Test again each time that you save
    #[arg(long)]
    pub watch: bool,
    #[command(flatten)]
    pub jobs: Jobs,
    /// How to write the result
    #[arg(long, default_value = "text")]
    pub format: Format,
    /// With --format gradescope: stop after this long, and count the cases that have finished
    #[arg(long, value_name = "SECONDS", conflicts_with = "watch")]
    pub stop_after: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
    Junit,
    Gradescope,
}

impl Format {
    /// Writes the whole result of one exercise, for a program to read.
    pub fn document(self, outcome: &Outcome) -> Result<String> {
        Ok(match self {
            Format::Junit => junit::result([outcome])?,
            Format::Gradescope => format!("{:#}\n", gradescope::result(outcome)),
            Format::Text | Format::Json => format!("{:#}\n", json::result(outcome)),
        })
    }

    /// Writes the result of an assignment. In text this is only a table, since each part has had
    /// its report.
    pub fn of_parts(self, id: &str, parts: &[PartOutcome]) -> Result<String> {
        Ok(match self {
            Format::Text => parts::table(parts, console::width()),
            Format::Json => format!("{:#}\n", parts::json(id, parts)),
            Format::Junit => junit::result(parts.iter().map(|part| part.outcome))?,
            Format::Gradescope => format!("{:#}\n", parts::gradescope(parts)),
        })
    }
}

impl Options {
    pub fn is_text(&self) -> bool {
        self.format == Format::Text
    }

    pub fn runs_every_case(&self) -> bool {
        self.case.is_empty() && self.input.is_none() && self.argv.is_none()
    }
}
