//! Runs a whole program, with its arguments, files and input.

use anyhow::Result;
use harness_base::text;
use harness_sandbox::{Cancel, Command, Ending, Feed, LeftFile, Recording};

use super::observed::{Observed, Watch};
use super::runner::{Run, Runner};
use super::terminal::Turns;
use crate::exercise::{Answer, Channel, Data, ExitStatus, Input, Stdin};

const LISTED_FILES: usize = 8;
const ENDED_WITHOUT_ASKING: &str = "it must ask for another line here, but it ended";

impl Runner<'_> {
    /// Builds the command, with the input's arguments and files.
    pub(super) fn command_for(&self, input: &Input) -> Result<Command> {
        let mut command = self.command.clone().args(&input.argv);
        // A native program may print its own name in a usage line. Without this, that name would be
        // its path in the cache.
        if self.command.args.is_empty() {
            command.name = self.build.by_hand().first().map(Into::into);
        }
        command.files.retain(|(name, _)| !input.files.contains_key(name));
        let hidden = input.hidden_data.iter().filter(|(name, _)| !input.files.contains_key(*name));
        for (name, data) in input.files.iter().chain(hidden) {
            command = command.file(name, data.bytes()?);
        }
        Ok(command)
    }

    pub(super) fn start(&self, input: &Input, watch: &Watch, cancel: &Cancel) -> Result<Recording> {
        let command = Command { ends_when_asking: watch.must_ask, ..self.command_for(input)? };
        let command = watch.files.iter().fold(command, |command, name| command.collect(name));
        let bytes = input.bytes()?;
        self.record(&command, &self.policy, feed(input, &bytes), cancel)
    }

    pub(super) fn read_program(&self, input: &Input, watch: &Watch, recording: Recording) -> Run {
        if watch.must_ask
            && let Stdin::Typed(lines) = &input.stdin
            && recording.waits.len() > lines.len()
        {
            return self.read_until_question(lines, &recording);
        }
        let measured = &recording.measured;
        let status = match measured.ending {
            Ending::Exited(0) => Some(0),
            Ending::Exited(status)
                if watch.judges_exit && self.build.crash_in(&measured.stderr).is_none() =>
            {
                Some(status)
            }
            _ => None,
        };
        let mut run =
            if status.is_some() { self.ended(measured) } else { self.failed(measured, false) };
        let Observed { answers, unasked, unusable, .. } = &mut run.observed;
        if let Some(status) = status {
            answers.insert(Channel::Exit, Answer::Status(ExitStatus::Exactly(status)));
        }
        if let Stdin::Typed(lines) = &input.stdin {
            let turns = Turns::of(lines, &recording);
            answers.extend(turns.completed());
            if status.is_some() {
                answers.extend(turns.last());
                *unasked = Some(turns.typed()).filter(|typed| *typed < lines.len());
            }
            // What a program prints instead of asking again is wrong too, but is not the cause.
            if watch.must_ask && status.is_some() {
                for channel in [Channel::Turn(lines.len()), Channel::Asks] {
                    answers.remove(&channel);
                    unusable.insert(channel, ENDED_WITHOUT_ASKING.to_owned());
                }
            }
            run.screen = turns.screen(status.is_some() && run.side_crash.is_none());
            (run.stdout, run.stderr) = Default::default();
        }
        let Recording { measured, files, written, .. } = recording;
        if status.is_some() {
            for (channel, bytes) in
                [(Channel::Stdout, measured.stdout), (Channel::Stderr, measured.stderr)]
            {
                run.observed.answers.entry(channel).or_insert(Answer::Output(Data::new(bytes)));
            }
            for (name, left) in files {
                run.observed.add_file(name, left, &written);
            }
        }
        run
    }

    /// Reads a run that waited for another line, as its case demands. Whatever it did between that
    /// wait and being stopped does not count.
    fn read_until_question(&self, lines: &[String], recording: &Recording) -> Run {
        let turns = Turns::of(lines, recording).until_question();
        let mut run = Run {
            screen: turns.screen(true),
            side_crash: None,
            stderr: String::new(),
            ..self.ended(&recording.measured)
        };
        run.observed.answers.extend(turns.completed().chain(turns.last()));
        run.observed.answers.insert(Channel::Asks, Answer::Output(Data::default()));
        run
    }
}

/// Returns the way in which the input's `bytes` are given to a program.
pub(super) fn feed<'a>(input: &Input, bytes: &'a [u8]) -> Feed<'a> {
    match input.stdin {
        Stdin::Bytes(_) => Feed::Stdin(bytes),
        Stdin::Typed(_) => Feed::Typed(bytes),
    }
}

impl Observed {
    fn add_file(&mut self, name: String, left: LeftFile, written: &[String]) {
        let why = match left {
            LeftFile::Bytes(bytes) => {
                self.answers.insert(Channel::File(name), Answer::Output(Data::new(bytes)));
                return;
            }
            LeftFile::Missing if written.is_empty() => {
                "it was not written, and nor was any other file".to_owned()
            }
            LeftFile::Missing => {
                let names: Vec<_> =
                    written.iter().take(LISTED_FILES).map(|name| text::shorten(name, 60)).collect();
                let more = if written.len() > LISTED_FILES { " and more" } else { "" };
                format!("it was not written; the program wrote {}{more}", names.join(", "))
            }
            LeftFile::Link => "it is a link, or lies behind one; write an ordinary file".to_owned(),
            LeftFile::Folder => "it is a folder; write an ordinary file".to_owned(),
            LeftFile::Special => {
                "it is a pipe, socket or device; write an ordinary file".to_owned()
            }
            LeftFile::Unreadable => {
                "it cannot be read; leave its permissions as they are".to_owned()
            }
            LeftFile::TooLarge => "it is too large to be read".to_owned(),
        };
        self.unusable.insert(Channel::File(name), why);
    }
}
