//! Writes the files of a new exercise, which works as it stands and is for its author to change.

mod inferred;
mod signature;
mod tables;

use harness_base::text;
use harness_base::value::Api;
use harness_languages::Language;
pub use inferred::{Inferred, from_declarations};
pub use signature::read as signature;

const SUM_STATEMENT: &str = "\
Read a number n, and then n whole numbers. Print their sum.
";

const SUM_CASES: &str = r#"# A case without `expect` takes the reference's answer.
[[case]]
name = "example"
stdin = """
3
1 2 3
"""
explanation = "1 + 2 + 3 = 6."

[[case]]
name = "negative"
stdin = """
2
-5 1
"""
# expect = "-4"
# points = 2
# hidden = true
"#;

/// Returns the text of `exercise.toml`. Without an `Api`, the exercise asks for a whole program.
pub fn spec(id: &str, api: Option<&Api>, language: &'static Language) -> String {
    let others = harness_languages::ALL.iter().copied().filter(|&other| other != language);
    let languages: Vec<_> = std::iter::once(language)
        .chain(others)
        .filter(|language| api.and_then(language.cannot_express).is_none())
        .map(|language| language.id)
        .collect();
    let title = text::capitalised(&id.replace(['-', '_'], " "));
    format!(
        "format = 1
title = {title:?}
# Students write solution.py, Solution.java and so on.
file = \"solution\"
# The first is the default for `harness setup`. Remove those that you do not accept.
languages = {languages:?}
# hints = [\"Gentlest first.\"]

{}[limits]
cpu_seconds = 2
memory_mib = 256

{}",
        api.map(tables::entries).unwrap_or_default(),
        api.map_or(SUM_CASES.to_owned(), tables::cases),
    )
}

pub fn statement(api: Option<&Api>) -> String {
    let Some(api) = api else { return SUM_STATEMENT.to_owned() };
    let names: Vec<_> = api.functions().map(|(_, entry)| format!("`{}`", entry.name)).collect();
    let names = names.join(", ");
    match (api.class(), api.sole()) {
        (Some(class), _) => {
            format!(
                "Write the class `{}`. Say here what its methods must do: {names}.\n",
                class.name
            )
        }
        (None, Some(_)) => format!("Write the function {names}. Say here what it must do.\n"),
        (None, None) => format!("Write the functions {names}. Say here what each must do.\n"),
    }
}

/// Returns a first reference solution. Where possible its answers differ from the starter's, so
/// that the new exercise passes `verify`.
pub fn placeholder(language: &Language, api: Option<&Api>) -> String {
    let authoring = language.authoring;
    let Some(api) = api else { return authoring.sample_program.to_owned() };
    let mut lines: Vec<_> =
        language.starters.write(Some(api), &[]).lines().map(str::to_owned).collect();
    // The starter's last statement returns a zero value, so that is the line to replace.
    let is_statement =
        |line: &&mut String| line.contains(char::is_alphanumeric) || line.contains(['"', '\'']);
    if let Some(statements) = api.sole().and_then(authoring.placeholder)
        && let Some(last) = lines.iter_mut().rfind(is_statement)
    {
        let indent = &last[..last.len() - last.trim_start().len()];
        *last = indent.to_owned() + &statements.replace('\n', &format!("\n{indent}"));
    }
    lines.join("\n") + "\n"
}
