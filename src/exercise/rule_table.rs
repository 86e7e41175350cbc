//! A spec's `[[rule]]` table. The comments on its fields become the descriptions in the JSON
//! Schema.

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use super::problem::Problem;
use super::rule::{Requirement, Rule};

/// A rule on how a solution is written. It is reported as a case, after the other cases.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RuleTable {
    /// The rule's name in reports. The default is made from `forbid` or `require`.
    pub name: Option<String>,
    /// Functions, methods, modules and headers that may be neither called nor imported.
    #[schemars(with = "Option<Vec<String>>")]
    forbid: Option<Spanned<Vec<Spanned<String>>>>,
    /// A property that the code must have. A rule has either this or `forbid`.
    require: Option<Requirement>,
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
        match (&table.get_ref().forbid, table.get_ref().require) {
            (None, Some(requirement)) => Ok(Rule::Require(requirement)),
            (Some(names), None) if names.get_ref().is_empty() => {
                Err(Problem::at(names, "`forbid` is empty; list the names, as in [\"sort\"]"))
            }
            (Some(names), None) => {
                names.get_ref().iter().map(forbidden).collect::<Result<_, _>>().map(Rule::Forbid)
            }
            _ => Err(Problem::at(table, "a rule has either `forbid` or `require`; give it one")),
        }
    }

    /// Returns the rule's name. Students see the name of a hidden rule too, so a hidden `forbid` is
    /// named by its `number` among the rules, which does not reveal what it forbids.
    pub fn name_of(&self, rule: &Rule, number: usize, is_hidden: bool) -> String {
        self.name.clone().unwrap_or_else(|| match rule {
            Rule::Tests(_) => format!("rule {number}"),
            Rule::Forbid(_) if is_hidden => format!("rule {number}"),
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
