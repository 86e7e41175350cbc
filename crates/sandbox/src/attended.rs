//! A confined command that a person talks to. It gets a terminal of its own, never the person's.
//!
//! ```text
//! keyboard → harness → pseudo-terminal ⇄ command → stderr → harness → screen
//! ```

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::keeper::terminal::{END_KEY, Terminal};
use super::{Command, Ending, Limit, Limits, Policy, Recording, Sandbox};

/// Stderr waits this long to be shown. If the command ends meanwhile, it may be a runtime's raw
/// report of a crash, which the caller will put in plain words.
const STDERR_DELAY: Duration = Duration::from_millis(150);
/// A person may think for as long as they like.
const PATIENCE: Duration = Duration::from_secs(24 * 60 * 60);
const CHUNK: usize = 64 * 1024;

pub struct Attended {
    /// With all of stderr, and none of stdout.
    pub recording: Recording,
    pub typed: Vec<u8>,
    /// How many bytes of stderr were shown.
    pub stderr_shown: usize,
}

impl Sandbox {
    /// Passes on what is typed on our stdin, and has `show` take what the command prints.
    pub fn attend(
        &self,
        command: &Command,
        policy: &Policy,
        show: &mut dyn FnMut(&[u8]),
    ) -> Result<Attended> {
        let terminal = Terminal::open().context("cannot open a terminal (/dev/ptmx)")?;
        let (errors, their_errors) = io::pipe()?;
        rustix::io::ioctl_fionbio(&errors, true)?;
        let limits = Limits { wall: PATIENCE, ..policy.limits };
        let mut keeper = self.hire()?;
        let ends = [terminal.connect()?, their_errors.into()];
        let policy = Policy { limits, ..policy.clone() };
        keeper.start_attended(command, &policy, ends.each_ref().map(AsFd::as_fd))?;
        let keys = File::from(io::stdin().as_fd().try_clone_to_owned()?);
        let screen = File::from(terminal.screen()?);

        let (mut typed, mut printed, mut stderr) = (Vec::new(), 0, Vec::new());
        let (mut shown, mut held_since, mut has_keys) = (0, None::<Instant>, true);
        let is_flood = loop {
            let sources = [keeper.as_fd(), screen.as_fd(), errors.as_fd(), keys.as_fd()];
            let mut sources = sources.map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN));
            let listened = &mut sources[..3 + usize::from(has_keys)];
            let pause = held_since.map(|since| STDERR_DELAY.saturating_sub(since.elapsed()));
            let pause = pause.map(Timespec::try_from).transpose()?;
            rustix::io::retry_on_intr(|| poll(listened, pause.as_ref()))?;
            let [has_ended, .., was_typed] = sources.map(|source| !source.revents().is_empty());

            let output = arrived(&screen)?;
            let is_due = held_since.is_some_and(|since| since.elapsed() >= STDERR_DELAY);
            if !has_ended && (is_due || !output.is_empty()) {
                show(&stderr[shown..]);
                (shown, held_since) = (stderr.len(), None);
            }
            show(&output);
            printed += output.len();
            let complaint = arrived(&errors)?;
            stderr.extend(&complaint);
            held_since = held_since.or((stderr.len() > shown).then(Instant::now));
            if printed.max(stderr.len()) as u64 > limits.output {
                keeper.stop();
                break true;
            }
            if has_ended && output.is_empty() && complaint.is_empty() {
                break false;
            }
            if was_typed && !has_ended {
                let line = arrived(&keys).unwrap_or_default();
                // Ctrl-D gave a read of nothing, or of a line without its end. So does a hang-up.
                let end = (!line.ends_with(b"\n")).then_some(END_KEY);
                has_keys = rustix::termios::tcgetattr(&keys).is_ok();
                // As on any terminal, keys are lost once too many lie unread.
                let _ = terminal.press(&[&line[..], end.as_slice()].concat());
                typed.extend(line);
            }
        };
        let mut recording = keeper.recording()?;
        recording.measured.stderr = stderr;
        if is_flood {
            recording.measured.ending = Ending::Exceeded(Limit::Output);
        }
        Ok(Attended { recording, typed, stderr_shown: shown })
    }
}

/// What one read gives, which is nothing if it would have to wait.
fn arrived(mut source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; CHUNK];
    let count = match source.read(&mut bytes) {
        Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => 0,
        count => count?,
    };
    bytes.truncate(count);
    Ok(bytes)
}
