//! A spec's `[[rule]]` table. The comments on its fields become the descriptions in the JSON
//! Schema.

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use super::command_line::{CommandLine, seconds};
use super::problem::Problem;
use super::rule::{Requirement, Rule};

/// A rule on how a solution is written. It is reported as a case, after the other cases.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RuleTable {
    /// The rule's name in reports. The default is made from `forbid`, `require` or `command`.
    pub name: Option<String>,
    /// Functions, methods, modules and headers that may be neither called nor imported.
    #[schemars(with = "Option<Vec<String>>")]
    forbid: Option<Spanned<Vec<Spanned<String>>>>,
    /// A property that the code must have. A rule has only one of this, `forbid` and `command`.
    require: Option<Requirement>,
    /// A command that is run on the student's files, and must exit with status 0.
    #[schemars(with = "Option<CommandLine>")]
    pub command: Option<Spanned<CommandLine>>,
    /// The time limit of `command`. The default is 60.
    #[schemars(with = "Option<f64>")]
    seconds: Option<Spanned<f64>>,
    /// The rule's points. The default is 1.
    pub points: Option<f64>,
    /// Whether students see only the verdict.
    #[serde(default)]
    pub hidden: bool,
    /// The name of a `[[group]]`.
    #[schemars(with = "Option<String>")]
    pub group: Option<Spanned<String>>,
}

impl RuleTable {
    pub fn rule(table: &Spanned<Self>) -> Result<Rule, Problem> {
        const ONLY_ONE: &str = "a rule has either `forbid`, `require` or `command`; give it one";
        let entry = table.get_ref();
        if let Some(command) = CommandLine::of_key(entry.command.as_ref())? {
            if entry.forbid.is_some() || entry.require.is_some() {
                return Err(Problem::at(table, ONLY_ONE));
            }
            return Ok(Rule::Command { command, seconds: seconds(entry.seconds.as_ref())? });
        }
        if let Some(seconds) = &entry.seconds {
            return Err(Problem::at(seconds, "`seconds` is for a rule with `command`; remove it"));
        }
        match (&entry.forbid, entry.require) {
            (None, Some(requirement)) => Ok(Rule::Require(requirement)),
            (Some(names), None) if names.get_ref().is_empty() => {
                Err(Problem::at(names, "`forbid` is empty; list the names, as in [\"sort\"]"))
            }
            (Some(names), None) => {
                names.get_ref().iter().map(forbidden).collect::<Result<_, _>>().map(Rule::Forbid)
            }
            _ => Err(Problem::at(table, ONLY_ONE)),
        }
    }

    /// Returns the rule's name. Students see the name of a hidden rule too, so a hidden `forbid` is
    /// named by its `number` among the rules, which does not reveal what it forbids.
    pub fn name_of(&self, rule: &Rule, number: usize, is_hidden: bool) -> String {
        self.name.clone().unwrap_or_else(|| match rule {
            Rule::Tests(_) => format!("rule {number}"),
            Rule::Forbid(_) | Rule::Command { .. } if is_hidden => format!("rule {number}"),
            Rule::Command { command, .. } => command.quoted().trim_matches('`').to_owned(),
            Rule::Forbid(names) => format!("no {}", names.join(", ")),
            Rule::Require(requirement) => {
                serde_json::json!(requirement).as_str().unwrap_or_default().to_owned()
            }
        })
    }
}

/// Words that start a statement, and so would never be found as a call.
const KEYWORDS: [&str; 12] = [
    "for", "while", "do", "loop", "goto", "if", "else", "switch", "break", "continue", "return",
    "lambda",
];

fn forbidden(written: &Spanned<String>) -> Result<String, Problem> {
    let name = written.get_ref().trim().trim_end_matches("()").trim_end_matches('!');
    let name = name.trim_start_matches(['<', '.']).trim_end_matches('>');
    let is_fit = |c: char| c.is_alphanumeric() || "_$.:/+-@".contains(c);
    if KEYWORDS.contains(&name) {
        let advice =
            "`forbid` takes only what is called or imported; for loops, use require = \"no-loops\"";
        return Err(Problem::at(written, format!("`{name}` is a keyword, and {advice}")));
    }
    if !name.contains(char::is_alphabetic) || !name.chars().all(is_fit) {
        let advice = "write one name, such as \"sort\", \"Arrays.sort\" or \"string.h\"";
        return Err(Problem::at(
            written,
            format!("this is not a name to call or import; {advice}"),
        ));
    }
    Ok(name.to_owned())
}
