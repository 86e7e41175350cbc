//! A spec's `[project]` table. The comments on its fields become the descriptions in the JSON
//! Schema.

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use crate::exercise::CommandLine;

/// The course's own commands, which build and run a submission in any language.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ProjectTable {
    /// The installed programs that the commands use. If one is missing, nothing is graded.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub tools: Vec<Spanned<String>>,
    /// Debian packages that a Gradescope autograder installs, besides those of the tools.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub packages: Vec<Spanned<String>>,
    /// A command that is run on the starter and `support`. If it fails, nothing is graded.
    #[schemars(with = "Option<CommandLine>")]
    pub ready: Option<Spanned<CommandLine>>,
    /// A command that is run once for each submission.
    #[schemars(with = "Option<CommandLine>")]
    pub build: Option<Spanned<CommandLine>>,
    /// The time limit of `ready` and of every `build`. The default is 120.
    #[schemars(with = "Option<f64>")]
    pub build_seconds: Option<Spanned<f64>>,
    /// The command that each case starts, unless it has its own.
    #[schemars(with = "Option<CommandLine>")]
    pub run: Option<Spanned<CommandLine>>,
    /// Whether the cases run in order, and each finds the files that the one before it left.
    #[serde(default)]
    pub shared_folder: bool,
}
