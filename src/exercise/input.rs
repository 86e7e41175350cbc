//! The input that the code is given in one case.

use std::borrow::Cow;
use std::collections::BTreeMap;

use anyhow::Result;
use harness_base::text;
use harness_base::value::{Script, Separated};

use super::command_line::OwnCommands;
use super::data::Data;
use super::project::CommandTest;
use super::test_file::Test;

#[derive(Clone, Debug, Default)]
pub struct Input {
    pub argv: Vec<String>,
    pub stdin: Stdin,
    /// The files that are put in the working folder, by name.
    pub files: BTreeMap<String, Data>,
    /// The data files of `hidden_support`, which are also put in the working folder of a hidden
    /// case.
    pub hidden_data: BTreeMap<String, Data>,
    /// The calls that a driver must make. A program has none.
    pub script: Option<Script>,
    /// The course's unit test that the case runs, in place of a program or calls.
    pub test: Option<Test>,
    pub commands: OwnCommands,
    /// The test that the case stands for, if `commands` run a project's tests.
    pub command_test: Option<CommandTest>,
}

#[derive(Clone, Debug)]
pub enum Stdin {
    Bytes(Data),
    /// Lines that are typed on a terminal. Each is typed when the program waits for a line.
    Typed(Vec<String>),
}

impl Stdin {
    /// Returns a line for display, with a mark that shows that it was typed.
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
    /// Returns the calls or stdin, in the form that a checker program reads and a generator prints.
    /// A single call of an exercise's only function is written as a JSON array of its arguments.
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

    /// Returns the calls or stdin, in the form that `--input` takes.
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

    /// Returns the input as a number, if it consists of one whole number.
    pub fn sole_number(&self) -> Option<usize> {
        (self.argv.join(" ") + " " + &self.text().ok()?).trim().parse().ok()
    }
}
