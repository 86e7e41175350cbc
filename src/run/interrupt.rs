//! A run that says where it was when it met a limit.

use harness_languages::{Interruption, Program};

use super::runner::Runner;

impl Runner<'_> {
    pub fn program(&self) -> Option<&Program> {
        self.build.program()
    }

    /// What to tell a student whose result comes from `second_try`.
    pub fn second_try_note(&self) -> Option<String> {
        Some(self.build.second_try()?.note.clone())
    }

    /// Its runs are only for explaining, as what they print at a limit would change a verdict.
    pub fn interrupting(mut self, how: &Interruption) -> Self {
        self.command.args.splice(..0, how.flags.iter().map(Into::into));
        self.command.stack_request = Some(how.request);
        self
    }
}
