//! A new exercise that works as it stands, for its author to change.

mod placeholder;

use anyhow::{Context, Result, anyhow};

use crate::exercise::SPEC;
use crate::language::{self, Language};
use crate::value::{Param, Separated, Signature, Type, Value};

pub struct Scaffold {
    /// Names and texts, for the exercise's folder.
    pub exercise: [(&'static str, String); 2],
    /// A name and a text, for the folder of references.
    pub reference: (String, String),
}

const SUM_STATEMENT: &str = "\
Read a number n, and then n whole numbers. Print their sum.
";

const SUM_CASES: &str = r#"[[case]]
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

pub fn new(id: &str, signature: Option<&Signature>, language: &'static Language) -> Scaffold {
    let others = language::ALL.iter().copied().filter(|&other| other != language);
    let languages: Vec<_> = std::iter::once(language).chain(others).map(|l| l.id).collect();
    let title = id[..1].to_uppercase() + &id[1..].replace(['-', '_'], " ");
    let spec = format!(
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

# A case without `expect` takes the reference's answer.
{}",
        signature.map(function_table).unwrap_or_default(),
        signature.map_or(SUM_CASES.to_owned(), function_cases),
    );
    let statement = signature.map_or(SUM_STATEMENT.to_owned(), |signature| {
        format!("Write the function `{}`. Say here what it must return.\n", signature.name)
    });
    Scaffold {
        exercise: [(SPEC, spec), ("statement.md", statement)],
        reference: (language.file_name("solution"), placeholder::reference(language, signature)),
    }
}

/// Reads a signature as it is displayed: `twoSum(nums: list<int>, target: int) -> list<int>`.
pub fn signature(text: &str) -> Result<Signature> {
    let form = "write it as in 'twoSum(nums: list<int>, target: int) -> list<int>'";
    let (name, rest) = text.split_once('(').context(form)?;
    let (params, rest) = rest.split_once(')').context(form)?;
    let returns = rest.trim().strip_prefix("->").context(form)?;
    let kind = |text: &str| text.parse::<Type>().map_err(|error| anyhow!(error));
    let param = |text: &str| {
        let (name, of_kind) = text.split_once(':').context(form)?;
        Ok(Param::unbounded(name.trim(), kind(of_kind)?))
    };
    let params = params.split(',').filter(|text| !text.trim().is_empty()).map(param);
    let signature = Signature {
        modifies: None,
        prints: false,
        raises: false,
        name: name.trim().to_owned(),
        aliases: Vec::new(),
        params: params.collect::<Result<_>>()?,
        returns: kind(returns)?,
    };
    signature.check().map_err(|error| anyhow!(error))?;
    Ok(signature)
}

fn function_table(Signature { name, params, returns, .. }: &Signature) -> String {
    let line = |p: &Param| format!("  {{ name = \"{}\", type = \"{}\" }},\n", p.name, p.kind);
    format!(
        "[function]
name = \"{name}\"
# A parameter can have bounds: min, max, min_len, max_len and alphabet.
params = [
{}]
returns = \"{returns}\"

",
        params.iter().map(line).collect::<String>()
    )
}

fn function_cases(signature: &Signature) -> String {
    let case = |name: &str, first: u8| {
        let args: Vec<_> = signature.params.iter().map(|p| sample(&p.kind, first)).collect();
        format!("[[case]]\nname = \"{name}\"\nargs = [{}]\n", Separated(&args))
    };
    let mut cases = case("example", 1) + "# explanation = \"Why the answer is what it is.\"\n";
    if !signature.params.is_empty() {
        cases += &format!("\n{}# points = 2\n# hidden = true\n", case("another", 4));
    }
    cases
}

/// Some value of the type, which differs with `number`.
fn sample(kind: &Type, number: u8) -> Value {
    match kind {
        Type::Int | Type::Long => Value::Int(number.into()),
        Type::Double => Value::Double(f64::from(number) + 0.5),
        Type::Bool => Value::Bool(number % 2 == 1),
        Type::Char | Type::String => Value::Text(char::from(b'a' + number - 1).into()),
        Type::List(item) if item.depth() > 0 => Value::List(vec![sample(item, number)]),
        Type::List(item) => Value::List((number..number + 3).map(|n| sample(item, n)).collect()),
        _ => unreachable!("TRANSITION"),
    }
}
