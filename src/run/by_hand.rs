//! Starts the runs in which a person types the input or steps through the code in a debugger.

use anyhow::Result;
use harness_base::value::wire;
use harness_sandbox::{Cancel, Command, Sandbox, Stage};

use super::observed::{Observed, Watch};
use super::runner::{Run, Runner};
use crate::exercise::Input;

impl Runner<'_> {
    /// Runs a program on what the user types, and passes its output to `show` as it appears.
    /// Returns the run and the typed bytes. The run's stderr holds only what has not been shown.
    pub fn attend(
        &self,
        sandbox: &Sandbox,
        input: &Input,
        watch: &Watch,
        show: &mut dyn FnMut(&[u8]),
    ) -> Result<(Run, Vec<u8>)> {
        let (place, command, policy) = self.launch_for(input, &Cancel::default())?;
        let command = Command { wanted: watch.files.clone(), ..command };
        let (mut typed, mut stderr_shown) = (Vec::new(), 0);
        let mut attend = || {
            let attended = sandbox.attend(&command, &policy, show)?;
            (typed, stderr_shown) = (attended.typed, attended.stderr_shown);
            Ok(attended.recording)
        };
        let recording = match &place {
            Some(place) => super::project::collecting(place, watch, policy.limits, attend)?,
            None => attend()?,
        };
        let shown = harness_base::text::from_output(&recording.measured.stderr[..stderr_shown]);
        let mut run = self.read_program(&Input::default(), watch, recording);
        run.stderr = run.stderr.strip_prefix(&shown).unwrap_or_default().to_owned();
        Ok((run, typed))
    }

    /// Prepares `stage` to run this input under a debugger. The program's command is passed through
    /// `adapt` first, and the adapted command is returned.
    pub fn stage(
        &self,
        stage: &Stage,
        input: &Input,
        adapt: fn(Command) -> Command,
    ) -> Result<Command> {
        let command = adapt(self.command_for(input)?);
        let (stdin, request) = match (&input.test, &input.script) {
            (Some(test), _) => (Vec::new(), super::tests::staged_request(test)?),
            (None, Some(script)) => (Vec::new(), wire::encode_request(&script.api, &script.calls)),
            (None, None) => (input.bytes()?.into_owned(), Vec::new()),
        };
        stage.set(&command, self.limits.stack, &stdin, &request)?;
        Ok(command)
    }

    /// Reads the results of the calls that finished under the debugger. What they printed is not
    /// known.
    pub fn observed_on(&self, stage: &Stage, input: &Input) -> Observed {
        let null = self.build.language().map_or("", |language| language.null);
        let results = wire::decode_reply(&stage.reply()).results;
        let observed = |script| Observed::of_calls(script, results, &[], null);
        input.script.as_ref().map(observed).unwrap_or_default()
    }
}
