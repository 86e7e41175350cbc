//! The options of `harness test`, and the formats in which it writes a result.

use anyhow::Result;

use super::target::{Target, Work};
use super::{Global, Jobs, console, own_cases};
use crate::exercise::Exercise;
use crate::outcome::Outcome;
use crate::report::{gradescope, json, junit, parts};
use crate::score::PartOutcome;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    pub target: Target,
    /// Run only this case (may be repeated)
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    pub case: Vec<String>,
    #[command(flatten)]
    pub own: own_cases::Options,
    /// Draw how the time grows at doubling sizes, beside the reference's
    #[arg(long, conflicts_with_all = ["own", "watch"])]
    pub growth: bool,
    /// Blanks at line ends, CRLF and a missing final newline fail too
    #[arg(long)]
    pub strict: bool,
    /// Run C and C++ again with memory checks, and note what they find; the verdict stands
    #[arg(long)]
    pub check_memory: bool,
    /// Go on after a case runs out of time; JSON, JUnit and Gradescope always do
    #[arg(long)]
    pub all: bool,
    /// Test again each time that you save
    #[arg(long, conflicts_with = "save")]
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
    /// file:line:column: message, for VS Code, Vim and Emacs
    Editor,
}

impl Format {
    /// Writes the whole result of one exercise, for a program to read.
    pub fn document(self, outcome: &Outcome) -> Result<String> {
        Ok(match self {
            Format::Junit => junit::result([outcome])?,
            Format::Gradescope => format!("{:#}\n", gradescope::result(outcome)),
            // The editor format needs the student's files, which are not available here. So
            // `editor::print_places` prints it separately for each part.
            Format::Editor => String::new(),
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
            Format::Editor => String::new(),
        })
    }
}

impl Options {
    pub fn is_text(&self) -> bool {
        self.format == Format::Text
    }

    /// Whether the run stops at the first case that exceeds the time limit, so that a person need
    /// not wait for more. It is false for a `growing` exercise, which skips its larger cases by its
    /// own rule in every format.
    pub fn stops_at_time_limit(&self, exercise: &Exercise) -> bool {
        matches!(self.format, Format::Text | Format::Editor) && !self.all && !exercise.growing
    }

    /// Returns a `harness test` command for the same work with the arguments `more`. It keeps
    /// `--strict` if this run had it.
    pub fn again(&self, global: &Global, work: &Work, more: &[&str]) -> String {
        let strict: &[&str] = if self.strict { &["--strict"] } else { &[] };
        work.suggest(global, "test", &[more, strict].concat())
    }

    pub fn runs_every_case(&self) -> bool {
        self.case.is_empty() && !self.own.is_given()
    }
}
