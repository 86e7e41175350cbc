//! Parses a spec's text, and rewords the errors of TOML and Serde for an instructor.

use harness_base::text;
use serde::Deserialize;
use toml::Spanned;

use super::spec::{FORMAT, Problem, Spec};

#[derive(Deserialize)]
struct Version {
    format: Option<Spanned<u32>>,
}

impl From<toml::de::Error> for Problem {
    fn from(error: toml::de::Error) -> Self {
        let message = error.message();
        // Serde's message has the unknown word in backticks, followed by each valid word in
        // backticks.
        let mut quoted = message.split('`').skip(1).step_by(2);
        let unknown = [("unknown field", "key"), ("unknown variant", "value")]
            .into_iter()
            .find(|(start, _)| message.starts_with(start));
        let message = match (unknown, quoted.next()) {
            (Some((_, "key")), Some(key)) if is_top_level(key) => {
                format!("`{key}` does not belong in this table; move it above the first table")
            }
            (Some((_, noun)), Some(word)) => match text::nearest(word, quoted.clone()) {
                Some(near) => format!("unknown {noun} `{word}`; did you mean `{near}`?"),
                None => format!(
                    "unknown {noun} `{word}`; use one of {}",
                    quoted.collect::<Vec<_>>().join(", ")
                ),
            },
            (None, Some(key)) if message.starts_with("missing field") => {
                format!("the key `{key}` is missing; add it")
            }
            _ if message.starts_with("invalid type: ") && message.ends_with("a string") => {
                format!("{message}; put it in quotes")
            }
            _ => message.to_owned(),
        };
        Self::new(error.span().unwrap_or(0..0), message)
    }
}

/// Whether a key belongs at the top of a spec. Authors misplace such keys because TOML gives a key
/// to the table above it, however many blank lines lie between.
fn is_top_level(key: &str) -> bool {
    let tables = [
        "function",
        "class",
        "program",
        "project",
        "checker",
        "limits",
        "flags",
        "generator",
        "group",
        "part",
        "rubric",
        "late",
        "case",
        "rule",
    ];
    let schema = schemars::schema_for!(Spec);
    !tables.contains(&key) && schema.as_value()["properties"].get(key).is_some()
}

impl Spec {
    pub fn parse(text: &str) -> Result<Self, Problem> {
        // The version is read first, because a later format's keys would be reported as
        // misspellings.
        match toml::from_str::<Version>(text)?.format {
            None => Err(Problem::at_start(format!(
                "the key `format` is missing; start the file with `format = {FORMAT}`"
            ))),
            Some(format) if *format.get_ref() != FORMAT => Err(Problem::at(
                &format,
                format!(
                    "this harness reads format {FORMAT}, not {format}; install a newer harness"
                ),
            )),
            Some(_) => Ok(toml::from_str(text)?),
        }
    }
}
