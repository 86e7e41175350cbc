//! What the code is given in one case.

use std::borrow::Cow;
use std::collections::BTreeMap;

use anyhow::Result;
use harness_base::text;
use harness_base::value::{Script, Separated};

use super::data::Data;
use super::test_file::Test;

#[derive(Clone, Debug, Default)]
pub struct Input {
    pub argv: Vec<String>,
    pub stdin: Stdin,
    /// By their names in the working folder.
    pub files: BTreeMap<String, Data>,
    /// The data of `hidden_support`, which a hidden case finds in its working folder too.
    pub hidden_data: BTreeMap<String, Data>,
    /// What a driver is to call; none for a program.
    pub script: Option<Script>,
    /// One of the course's own tests, which is then all that is run.
    pub test: Option<Test>,
}

#[derive(Clone, Debug)]
pub enum Stdin {
    Bytes(Data),
    /// Lines to type on a terminal, each when the program waits for one.
    Typed(Vec<String>),
}

impl Stdin {
    /// A line as a terminal shows it, marked as typed.
    pub fn as_typed(line: &str) -> String {
        format!("{line}⏎\n")
    }
}

impl Default for Stdin {
    fn default() -> Self {
        Stdin::Bytes(Data::default())
    }
}

impl From<Stdin> for Input {
    fn from(stdin: Stdin) -> Self {
        Self { stdin, ..Self::default() }
    }
}

impl From<Script> for Input {
    fn from(script: Script) -> Self {
        Self { script: Some(script), ..Self::default() }
    }
}

impl Input {
    /// The calls or stdin, as a checker program reads them and a generator prints them. The one
    /// call of an exercise's only function is a JSON array of its arguments.
    pub fn bytes(&self) -> Result<Cow<'_, [u8]>> {
        let text = match (&self.script, &self.stdin) {
            (Some(script), _) => match script.sole_args() {
                Some(args) => format!("[{}]\n", Separated(args)),
                None => script.to_string(),
            },
            (None, Stdin::Typed(lines)) => lines.iter().flat_map(|line| [line, "\n"]).collect(),
            (None, Stdin::Bytes(data)) => return data.bytes(),
        };
        Ok(text.into_bytes().into())
    }

    /// The calls or stdin, as `--input` takes them.
    pub fn text(&self) -> Result<String> {
        if let Some(args) = self.script.as_ref().and_then(Script::sole_args) {
            return Ok(Separated(args).to_string());
        }
        let text = text::from_output(&self.bytes()?);
        Ok(text.strip_suffix('\n').map(str::to_owned).unwrap_or(text))
    }

    pub fn is_empty(&self) -> bool {
        self.argv.is_empty()
            && self.files.is_empty()
            && self.text().is_ok_and(|text| text.is_empty())
    }

    /// The input, if it is just one whole number.
    pub fn sole_number(&self) -> Option<usize> {
        (self.argv.join(" ") + " " + &self.text().ok()?).trim().parse().ok()
    }
}
