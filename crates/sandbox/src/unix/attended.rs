//! A confined command that a person talks to. It gets a terminal of its own, never the person's.
//!
//! ```text
//! keyboard → harness → pseudo-terminal ⇄ command → stderr → harness → screen
//! ```

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::os::fd::AsFd;

use anyhow::{Context, Result};
use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::Backend;
use super::keeper::terminal::{END_KEY, Terminal};
use crate::attended::Screen;
use crate::{Attended, Command, Policy};

const CHUNK: usize = 64 * 1024;

impl Backend {
    pub fn attend(
        &self,
        command: &Command,
        policy: &Policy,
        show: &mut dyn FnMut(&[u8]),
    ) -> Result<Attended> {
        let terminal = Terminal::open().context("cannot open a terminal (/dev/ptmx)")?;
        let (errors, their_errors) = io::pipe()?;
        rustix::io::ioctl_fionbio(&errors, true)?;
        let mut keeper = self.take_keeper()?;
        let ends = [terminal.connect()?, their_errors.into()];
        keeper.start_attended(command, policy, ends.each_ref().map(AsFd::as_fd))?;
        let keys = File::from(io::stdin().as_fd().try_clone_to_owned()?);
        let output = File::from(terminal.screen()?);

        let mut screen = Screen::new(show, policy.limits.output);
        let (mut typed, mut has_keys) = (Vec::new(), true);
        loop {
            let sources = [keeper.as_fd(), output.as_fd(), errors.as_fd(), keys.as_fd()];
            let mut sources = sources.map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN));
            let listened = &mut sources[..3 + usize::from(has_keys)];
            let pause = screen.until_due().map(Timespec::try_from).transpose()?;
            rustix::io::retry_on_intr(|| poll(listened, pause.as_ref()))?;
            let [has_ended, .., was_typed] = sources.map(|source| !source.revents().is_empty());

            let (stdout, stderr) = (arrived(&output)?, arrived(&errors)?);
            screen.update(&stdout, &stderr, has_ended);
            if screen.is_past_limit() {
                keeper.stop();
                break;
            }
            if has_ended && stdout.is_empty() && stderr.is_empty() {
                break;
            }
            if was_typed && !has_ended {
                let mut line = arrived(&keys).unwrap_or_default();
                typed.extend(&line);
                // After Ctrl-D or a hang-up, the read gives nothing or a line with no newline. Pass
                // that on to the command as Ctrl-D.
                if !line.ends_with(b"\n") {
                    line.push(END_KEY);
                }
                has_keys = rustix::termios::tcgetattr(&keys).is_ok();
                // A failed write is ignored. As on any terminal, input is lost when the input
                // buffer is full.
                let _ = terminal.press(&line);
            }
        }
        Ok(screen.finish(keeper.recording()?, typed))
    }
}

/// Returns what one read gives, which is nothing if the read would have to wait.
fn arrived(mut source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; CHUNK];
    let count = match source.read(&mut bytes) {
        Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => 0,
        count => count?,
    };
    bytes.truncate(count);
    Ok(bytes)
}
