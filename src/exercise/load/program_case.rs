//! Loads the keys of a `[[case]]` that only a program's case can have.

use std::collections::BTreeMap;
use std::sync::Arc;

use harness_base::value::Value;
use toml::Spanned;

use crate::exercise::folder::inside;
use crate::exercise::interface::typed_lines;
use crate::exercise::spec::{self, OneOrMany, Problem};
use crate::exercise::{
    Answer, Channel, Checker, Data, ExitStatus, Expectation, Folder, Input, Method, Stdin,
};

/// An expectation whose answer may still have to come from a reference.
type Open = Expectation<Option<Answer>>;

pub struct ProgramCase<'a> {
    pub folder: &'a Folder,
    pub entry: &'a spec::Case,
    pub checker: &'a Arc<Checker>,
}

impl spec::Case {
    /// Returns an error if the case has a key that only makes sense for a whole program, such as
    /// `argv` or `exit`. This is used to validate the cases of a function exercise.
    pub(super) fn program_key(&self) -> Option<Problem> {
        let keys = [
            ("argv", self.argv.as_ref().map(Spanned::span)),
            ("exit", self.exit.as_ref().map(Spanned::span)),
            ("files", self.files.keys().next().map(Spanned::span)),
            ("expect_files", self.expect_files.as_ref().map(Spanned::span)),
            ("expect_stderr", self.expect_stderr.as_ref().map(Spanned::span)),
            ("dialogue", self.dialogue.as_ref().map(Spanned::span)),
            ("binary", self.binary.as_ref().map(Spanned::span)),
        ];
        let (key, span) = keys.into_iter().find_map(|(key, span)| Some((key, span?)))?;
        Some(Problem::new(
            span,
            format!("`{key}` is for a program; a function has `args` or `calls`, so remove it"),
        ))
    }

    pub(super) fn is_binary(&self) -> bool {
        self.binary.as_ref().is_some_and(|binary| *binary.get_ref())
    }
}

impl ProgramCase<'_> {
    /// Returns the case's arguments and files, and its typed lines if it has a dialogue.
    pub fn input(&self) -> Result<Input, Problem> {
        let argv = self.entry.argv.as_ref();
        if let Some(argv) = argv.filter(|argv| argv.get_ref().iter().any(|arg| arg.contains('\0')))
        {
            return Err(Problem::at(argv, "an argument cannot hold a NUL; remove it"));
        }
        let mut files = BTreeMap::new();
        for (name, source) in &self.entry.files {
            let name = working_name(name)?;
            let clashes = |other: &&String| {
                [(*other, &name), (&name, *other)]
                    .iter()
                    .any(|(a, b)| a.starts_with(&format!("{b}/")))
            };
            if let Some(other) = files.keys().find(clashes) {
                return Err(Problem::at(
                    source,
                    format!(
                        "`{name}` and `{other}` need one name for a file and a folder; rename one"
                    ),
                ));
            }
            files.insert(name, self.bytes(source)?);
        }
        let mut lines = Vec::new();
        for turn in self.turns() {
            if let Some(text) = &turn.get_ref().typed {
                lines.extend(typed(turn, text)?);
            }
        }
        let stdin =
            if self.entry.dialogue.is_some() { Stdin::Typed(lines) } else { Stdin::default() };
        Ok(Input {
            argv: argv.map(|argv| argv.get_ref().clone()).unwrap_or_default(),
            stdin,
            files,
            ..Input::default()
        })
    }

    /// Returns all that the case expects. `stdout` is the output that the spec gives for it, if
    /// any.
    pub fn expectations(&self, stdout: Option<Answer>) -> Result<Vec<Open>, Problem> {
        let entry = self.entry;
        if self.checker.is_interactive() {
            return self.answer_for_interactor(stdout).map(|open| vec![open]);
        }
        let mut all = self.answers_to_turns()?;
        if self.ends_by_asking()? {
            all.push(Arc::<Checker>::from(Method::Any).on(Channel::Asks, Some(output(""))));
        }
        let status = entry
            .exit
            .as_ref()
            .map(status)
            .transpose()?
            .filter(|status| *status != ExitStatus::Exactly(0));
        if let Some(status) = status {
            all.push(self.checker.on(Channel::Exit, Some(Answer::Status(status))));
        }
        let is_about_more =
            status.is_some() || entry.dialogue.is_some() || entry.expect_files.is_some();
        if stdout.is_some() || !is_about_more {
            let checker =
                if entry.expect.is_some() { self.checker.clone() } else { self.checker_of_files() };
            all.push(checker.on(Channel::Stdout, stdout));
        }
        if let Some(text) = &entry.expect_stderr {
            all.push(self.checker.on(Channel::Stderr, Some(output(text.get_ref()))));
        }
        all.extend(self.answers_in_files()?);
        if matches!(self.checker.method, Method::Any) {
            // The `any` checker accepts any content, but the exit status must still be right and
            // each expected file must exist.
            all.retain(|open| {
                matches!(open.channel, Channel::Asks | Channel::Exit | Channel::File(_))
            });
            for open in all.iter_mut().filter(|open| open.answer.is_none()) {
                open.answer = Some(output(""));
            }
        }
        Ok(all)
    }

    /// Returns the bytes of a file in the exercise's folder, without decoding them.
    pub fn bytes(&self, source: &Spanned<String>) -> Result<Data, Problem> {
        self.folder.data(inside(source)?).map_err(|error| Problem::at(source, error))
    }

    /// Returns the one expectation of an interactive case. The interactor decides the verdict,
    /// so no answer from a reference is needed.
    fn answer_for_interactor(&self, answer: Option<Answer>) -> Result<Open, Problem> {
        let entry = self.entry;
        let keys = [
            ("exit", entry.exit.as_ref().map(Spanned::span)),
            ("expect_files", entry.expect_files.as_ref().map(Spanned::span)),
            ("expect_stderr", entry.expect_stderr.as_ref().map(Spanned::span)),
            ("dialogue", entry.dialogue.as_ref().map(Spanned::span)),
        ];
        if let Some((key, span)) = keys.into_iter().find_map(|(key, span)| Some((key, span?))) {
            let message =
                format!("the interactor alone decides an interactive case; remove `{key}`");
            return Err(Problem::new(span, message));
        }
        Ok(self.checker.on(Channel::Stdout, answer.or_else(|| Some(output("")))))
    }

    fn turns(&self) -> impl Iterator<Item = &Spanned<spec::Turn>> {
        self.entry.dialogue.iter().flat_map(Spanned::get_ref)
    }

    /// Whether the dialogue ends in `asks`. Such a program never reaches its end, so the case may
    /// expect nothing of that end.
    fn ends_by_asking(&self) -> Result<bool, Problem> {
        let mut from_asks = self.turns().skip_while(|turn| !turn.get_ref().asks);
        let Some(asks) = from_asks.next() else { return Ok(false) };
        if from_asks.next().is_some() {
            let why = "`asks` ends a dialogue, so move it to the last turn; a later `type` already needs the program to wait";
            return Err(Problem::at(asks, why));
        }
        let entry = self.entry;
        let keys = [
            ("expect", entry.expect.is_some()),
            ("expect_file", entry.expect_file.is_some()),
            ("exit", entry.exit.is_some()),
            ("expect_files", entry.expect_files.is_some()),
            ("expect_stderr", entry.expect_stderr.is_some()),
        ];
        match keys.into_iter().find(|(_, is_given)| *is_given) {
            Some((key, _)) => Err(Problem::at(
                asks,
                format!("the program is stopped here, before its end; remove the case's `{key}`"),
            )),
            None => Ok(true),
        }
    }

    fn answers_to_turns(&self) -> Result<Vec<Open>, Problem> {
        let (mut answers, mut count): (Vec<(usize, String)>, _) = (Vec::new(), 0);
        for turn in self.turns() {
            let spec::Turn { typed: line, expect, asks } = turn.get_ref();
            if let Some(text) = line {
                count += typed(turn, text)?.len();
            }
            match (expect, answers.last_mut()) {
                (None, _) if line.is_none() && !asks => {
                    return Err(Problem::at(
                        turn,
                        "a turn has `type`, `expect` or `asks = true`; add one",
                    ));
                }
                (None, _) => {}
                // Consecutive `expect` texts are joined, because together they are the whole
                // output. A checker that searches looks for each one separately instead.
                (Some(more), Some((after, text)))
                    if *after == count && !self.checker.searches() =>
                {
                    *text = format!("{}\n{more}", text.strip_suffix('\n').unwrap_or(text));
                }
                (Some(text), _) => answers.push((count, text.clone())),
            }
        }
        let open = |(after, text): (usize, String)| {
            self.checker.on(Channel::Turn(after), Some(output(&text)))
        };
        Ok(answers.into_iter().map(open).collect())
    }

    fn answers_in_files(&self) -> Result<Vec<Open>, Problem> {
        let checker = self.checker_of_files();
        let open = |name, answer| Ok(checker.on(Channel::File(working_name(name)?), answer));
        let answer = |source: &Spanned<String>| match self.entry.is_binary() {
            true => self.bytes(source).map(Answer::Output),
            false => self
                .folder
                .read(inside(source)?)
                .map(|text| output(&text))
                .map_err(|error| Problem::at(source, error)),
        };
        match self.entry.expect_files.as_ref().map(Spanned::get_ref) {
            None => Ok(Vec::new()),
            Some(OneOrMany::Many(names)) => names.iter().map(|name| open(name, None)).collect(),
            Some(OneOrMany::One(table)) => {
                table.iter().map(|(name, source)| open(name, Some(answer(source)?))).collect()
            }
        }
    }

    /// Returns the checker for answers that are kept in files. In a `binary` case they are compared
    /// byte for byte, unless the checker is a program or accepts anything.
    fn checker_of_files(&self) -> Arc<Checker> {
        let stays = !self.entry.is_binary()
            || matches!(self.checker.method, Method::Program(_) | Method::Any);
        if stays { self.checker.clone() } else { Method::Bytes.into() }
    }
}

fn output(text: &str) -> Answer {
    Answer::Output(Data::new(text))
}

/// Splits a turn's `type` into lines. An empty `type` means one empty line.
fn typed(turn: &Spanned<spec::Turn>, text: &str) -> Result<Vec<String>, Problem> {
    typed_lines(if text.is_empty() { "\n" } else { text }).map_err(|error| Problem::at(turn, error))
}

fn status(exit: &Spanned<Value>) -> Result<ExitStatus, Problem> {
    match exit.get_ref() {
        &Value::Int(status @ 0..=255) => Ok(ExitStatus::Exactly(status as i32)),
        Value::Text(word) if word == "nonzero" => Ok(ExitStatus::NonZero),
        _ => Err(Problem::at(exit, "`exit` is a number from 0 to 255, or \"nonzero\"")),
    }
}

fn working_name(name: &Spanned<String>) -> Result<String, Problem> {
    let plain = name.get_ref().trim_start_matches("./");
    if harness_sandbox::is_inner_name(plain) {
        return Ok(plain.to_owned());
    }
    Err(Problem::at(
        name,
        "this must be a file inside the program's working folder, such as \"out.txt\" or \"data/in.txt\"",
    ))
}
