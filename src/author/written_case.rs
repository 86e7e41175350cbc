//! Writes a trial as a `[[case]]` table that needs no generator and no reference.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result};
use harness_base::text;
use harness_base::value::Script;
use toml::{Table, Value};

use crate::exercise::{
    Answer, Case, Channel, Exercise, ExitStatus, Expectation, Method, OwnCommands, Rule, Stdin,
    Trial,
};

/// A longer input or answer goes in a file of its own, so that the spec stays readable.
const MAX_INLINE_BYTES: usize = 2048;

/// The contents of files, by their paths in the exercise's folder.
pub type Files = BTreeMap<String, Vec<u8>>;

struct Writer<'a> {
    table: Table,
    /// The prefix of the path of each file that is written for the case.
    stem: &'a str,
    files: &'a mut Files,
}

pub fn table(exercise: &Exercise, trial: &Trial, stem: &str, files: &mut Files) -> Result<Table> {
    let case = &trial.case;
    let mut writer = Writer { table: Table::new(), stem, files };
    writer.set("name", Some(case.name.as_str()));
    writer.set("points", Some(case.points).filter(|points| *points != 1.0));
    writer.set("group", case.group.as_deref());
    writer.set("hidden", case.hidden.then_some(true));
    writer.set("explanation", case.explanation.as_deref());
    if !Arc::ptr_eq(&case.checker, &exercise.checker) {
        writer.set("checker", case.checker.written.clone());
    }
    let OwnCommands { run, build, seconds } = &trial.input.commands;
    writer.set("build", build.as_ref().map(Value::try_from).transpose()?);
    writer.set("run", run.as_ref().map(Value::try_from).transpose()?);
    writer.set("seconds", *seconds);
    match &trial.input.script {
        Some(script) => writer.calls(script, trial)?,
        None => writer.program(trial)?,
    }
    Ok(writer.table)
}

/// Writes a trial as text to paste into a spec. An answer that would need a file of its own is left
/// to the reference.
pub fn to_paste(exercise: &Exercise, trial: &Trial) -> Result<String> {
    let mut case = table(exercise, trial, "case", &mut Files::new())?;
    case.remove("expect_file");
    let lines = case.iter().map(|(key, value)| format!("{key} = {value}\n"));
    Ok(format!("\n[[case]]\n{}\n", lines.collect::<String>()))
}

/// Writes a rule's case as a `[[rule]]` table. Returns `None` if the case is not a rule.
pub fn rule_table(case: &Case) -> Option<Table> {
    let mut table = Table::from_iter([("name".to_owned(), case.name.as_str().into())]);
    match case.rule()? {
        Rule::Tests(_) => return None,
        Rule::Forbid(names) => table.insert("forbid".to_owned(), names.clone().into()),
        Rule::Command { command, seconds } => {
            table.extend(seconds.map(|seconds| ("seconds".to_owned(), seconds.into())));
            table.insert("command".to_owned(), Value::try_from(command).ok()?)
        }
        Rule::Require(requirement) => {
            table.insert("require".to_owned(), Value::try_from(requirement).ok()?)
        }
    };
    table.insert("points".to_owned(), case.points.into());
    if let Some(group) = &case.group {
        table.insert("group".to_owned(), group.as_str().into());
    }
    if case.hidden {
        table.insert("hidden".to_owned(), true.into());
    }
    Some(table)
}

impl Writer<'_> {
    fn set(&mut self, key: &str, value: Option<impl Into<Value>>) {
        self.table.extend(value.map(|value| (key.to_owned(), value.into())));
    }

    /// Writes a single call as `args` and `expect`. Anything else is written as `calls`, and so is
    /// a call with a null, which TOML cannot express.
    fn calls(&mut self, script: &Script, Trial { input, expected, .. }: &Trial) -> Result<()> {
        if let (Some(args), [Expectation { answer: answer @ Answer::Value(value), .. }]) =
            (script.sole_args(), expected.as_slice())
            && let (Ok(args), Ok(value)) = (Value::try_from(args), Value::try_from(value))
            && !input.text()?.contains("null")
            && !answer.claim()?.to_string().contains("null")
        {
            self.inline_or_filed(("args", args), ("stdin_file", "in"), &input.bytes()?);
            self.inline_or_filed(("expect", value), ("expect_file", "ans"), &answer.bytes()?);
        } else {
            let answers = expected.iter().map(|expectation| Some(&expectation.answer));
            self.set("calls", Some(Answer::script(script, answers)?));
        }
        Ok(())
    }

    fn program(&mut self, Trial { case, input, expected }: &Trial) -> Result<()> {
        self.set("argv", Some(input.argv.clone()).filter(|argv| !argv.is_empty()));
        self.set("binary", case.binary.then_some(true));
        match (&input.stdin, input.bytes()?) {
            (Stdin::Typed(lines), _) => self.set("dialogue", Some(dialogue(lines, expected)?)),
            (Stdin::Bytes(_), stdin) if case.binary => self.filed("stdin_file", "in", &stdin),
            (Stdin::Bytes(_), stdin) => {
                self.inline_or_filed(("stdin", as_text(&stdin)?), ("stdin_file", "in"), &stdin)
            }
        }
        let (mut given, mut written) = (Table::new(), Table::new());
        for (name, data) in &input.files {
            given.insert(name.clone(), self.file(&format!("files/{name}"), &data.bytes()?).into());
        }
        for Expectation { channel, answer, checker } in expected {
            let bytes = answer.bytes()?;
            let is_raw = case.binary
                && matches!(
                    checker.method,
                    Method::Bytes | Method::Program(_) | Method::Interactive(_)
                );
            match (channel, answer) {
                (Channel::Exit, Answer::Status(ExitStatus::Exactly(status))) => {
                    self.set("exit", Some(*status))
                }
                (Channel::Exit, _) => self.set("exit", Some("nonzero")),
                (Channel::Stdout, _) if is_raw => self.filed("expect_file", "ans", &bytes),
                (Channel::Stdout, _) if case.binary => self.set("expect", Some(as_text(&bytes)?)),
                (Channel::Stdout, _) => self.inline_or_filed(
                    ("expect", as_text(&bytes)?),
                    ("expect_file", "ans"),
                    &bytes,
                ),
                (Channel::Stderr, _) => self.set("expect_stderr", Some(as_text(&bytes)?)),
                (Channel::File(name), _) => {
                    let path = self.file(&format!("written/{name}"), &bytes);
                    written.insert(name.clone(), path.into());
                }
                (Channel::Call(_) | Channel::Turn(_) | Channel::Asks, _) => {}
            }
        }
        self.set("files", Some(given).filter(|table| !table.is_empty()));
        self.set("expect_files", Some(written).filter(|table| !table.is_empty()));
        Ok(())
    }

    fn filed(&mut self, key: &str, extension: &str, content: &[u8]) {
        let name = self.file(extension, content);
        self.set(key, Some(name));
    }

    fn inline_or_filed(
        &mut self,
        inline: (&str, Value),
        (key, extension): (&str, &str),
        content: &[u8],
    ) {
        // Reading a file normalises its line ends, so content that this would change stays in the
        // spec.
        if content.len() > MAX_INLINE_BYTES && text::decode(content).as_bytes() == content {
            self.filed(key, extension, content);
        } else {
            self.set(inline.0, Some(inline.1));
        }
    }

    fn file(&mut self, extension: &str, content: &[u8]) -> String {
        let name = format!("{}.{extension}", self.stem);
        self.files.insert(name.clone(), content.to_vec());
        name
    }
}

fn dialogue(lines: &[String], expected: &[Expectation]) -> Result<Vec<Table>> {
    let turn = |key: &str, text: Value| Table::from_iter([(key.to_owned(), text)]);
    let (mut turns, mut expected) = (Vec::new(), expected.iter().peekable());
    for typed in 0..=lines.len() {
        while let Some(due) = expected.next_if(|next| next.channel == Channel::Turn(typed)) {
            turns.push(turn("expect", as_text(&due.answer.bytes()?)?));
        }
        turns.extend(lines.get(typed).map(|line| turn("type", line.as_str().into())));
    }
    if expected.any(|next| next.channel == Channel::Asks) {
        turns.push(turn("asks", true.into()));
    }
    Ok(turns)
}

fn as_text(bytes: &[u8]) -> Result<Value> {
    Ok(str::from_utf8(bytes).context("it is not UTF-8 text; give the case `binary = true`")?.into())
}
