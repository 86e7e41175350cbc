//! Types a line each time that a command waits for one.
//!
//! If the system shows what each thread is blocked on, a line is typed when a thread blocks on
//! input. Otherwise a line is *offered*: it is typed when the command is idle, while the terminal's
//! output is paused. A command that was waiting for input reads the line. If the command was only
//! asleep, the unread line is removed again.

use std::io;
use std::time::{Duration, Instant};

use rustix::process::Pid;

use super::streams::Streams;
use super::terminal::{END_KEY, Terminal};
use crate::activity::{Activity, next_look};
use crate::meter::Meter;
use crate::typed_lines::TypedLines;
use crate::unix::activity::{activity_of, has_unread};
use crate::{Confinement, Limits, Wait};

/// A command that keeps reading after end-of-file is sent this many Ctrl-Ds at a time. Its loop
/// then hits a limit as quickly as it would if stdin were a file.
const ENDS_FOR_A_LOOP: usize = 100;
const LONGEST_OFFER: Duration = Duration::from_millis(20);

pub struct Typist {
    terminal: Terminal,
    confinement: Confinement,
    lines: TypedLines,
    /// The typed lines that a line editor may have echoed to stdout. Each comes with the index of
    /// the `Wait` at which it was typed.
    edited: Vec<(usize, Vec<u8>)>,
    offer: Option<Keys>,
    idle_wait: IdleWait,
    last_typed: Instant,
    due: Instant,
    /// What had been printed at the last look.
    printed: Wait,
}

/// The keys that were pressed at one time.
struct Keys {
    /// How many bytes the command can read as a result of these keys.
    length: usize,
    printed: Wait,
    raw: bool,
    pressed: Instant,
}

/// How long to wait for all threads to become idle before typing, since one thread may read while
/// another has yet to print. The wait lasts at most half of each time limit. It can run out, for
/// instance if a background thread wakes regularly. Later lines are then typed without waiting.
struct IdleWait {
    cpu: Duration,
    wall: Duration,
    /// The meter's CPU and wall time when the command was first seen reading.
    since: Option<(Duration, Duration)>,
    given_up: bool,
}

impl IdleWait {
    fn has_given_up(&mut self, meter: &Meter) -> bool {
        let (cpu, wall) = *self.since.get_or_insert((meter.cpu, meter.wall));
        self.given_up |= meter.cpu - cpu > self.cpu || meter.wall - wall > self.wall;
        self.given_up
    }
}

impl Typist {
    pub fn new(terminal: Terminal, text: Vec<u8>, limits: &Limits, kind: Confinement) -> Self {
        let (cpu, wall) = (limits.cpu / 2, limits.wall / 2);
        Self {
            terminal,
            confinement: kind,
            lines: TypedLines::new(text),
            edited: Vec::new(),
            offer: None,
            idle_wait: IdleWait { cpu, wall, since: None, given_up: false },
            last_typed: Instant::now(),
            due: Instant::now(),
            printed: Wait { stdout: 0, stderr: 0 },
        }
    }

    pub fn until_due(&self) -> Duration {
        self.due.saturating_duration_since(Instant::now())
    }

    pub fn has_asked_for_more(&self) -> bool {
        self.lines.has_asked_for_more()
    }

    /// Looks at the command, and types if it is waiting.
    pub fn attend(
        &mut self,
        members: &[Pid],
        streams: &mut Streams,
        meter: &mut Meter,
    ) -> io::Result<()> {
        let length_before = self.lines.typed;
        // Check for unread keys before looking at the threads. If all keys had been read by then, a
        // thread that is found blocked afterwards must be waiting for more.
        let unread = has_unread(&self.terminal)?;
        let look = || activity_of(members, &self.terminal, self.idle_wait.wall, self.confinement);
        match &self.offer {
            Some(keys) if unread && keys.pressed.elapsed() < LONGEST_OFFER && look().running => {}
            Some(_) => self.settle_offer()?,
            None if unread => {}
            None => self.respond(look(), streams, meter)?,
        }
        if self.lines.typed > length_before {
            meter.excuse_waiting();
        }
        let since = self.offer.as_ref().map_or(self.last_typed, |keys| keys.pressed);
        self.due = Instant::now() + next_look(since.elapsed());
        Ok(())
    }

    fn respond(&mut self, seen: Activity, streams: &mut Streams, meter: &Meter) -> io::Result<()> {
        match seen.reading {
            Some(false) => self.idle_wait.since = None,
            Some(true) if seen.only_waits() || self.idle_wait.has_given_up(meter) => {
                let keys = self.press(streams)?;
                self.note(&keys, keys.length);
            }
            Some(true) => {}
            None => {
                let printed = streams.printed();
                let is_quiet = std::mem::replace(&mut self.printed, printed) == printed;
                if is_quiet && (!seen.running || self.idle_wait.has_given_up(meter)) {
                    self.terminal.hold_output()?;
                    self.offer = Some(self.press(streams)?);
                }
            }
        }
        Ok(())
    }

    fn press(&self, streams: &mut Streams) -> io::Result<Keys> {
        streams.pump()?;
        self.terminal.turn_off_echo()?;
        let raw = self.terminal.is_raw()?;
        let piece = self.lines.next_piece();
        let end_keys = match piece.last() {
            None if self.lines.has_ignored_ends() => ENDS_FOR_A_LOOP,
            None => 1,
            Some(b'\n') => 0,
            Some(_) => usize::from(!raw),
        };
        self.terminal.press(&[piece, &vec![END_KEY; end_keys]].concat())?;
        // The kernel processes keys asynchronously, and echoes them if echo is on at that later
        // moment. Polling the terminal forces it to process them now, while echo is off.
        has_unread(&self.terminal)?;
        let length = piece.len() + if raw { end_keys } else { 0 };
        Ok(Keys { length, printed: streams.printed(), raw, pressed: Instant::now() })
    }

    fn settle_offer(&mut self) -> io::Result<()> {
        let Some(mut keys) = self.offer.take() else { return Ok(()) };
        keys.raw |= self.terminal.is_raw()?;
        match self.terminal.take_back()? {
            None => self.note(&keys, keys.length),
            Some(left) if left < keys.length => self.note(&keys, keys.length - left),
            Some(_) => {}
        }
        // A command that only seemed idle may have changed the terminal's modes after the keys were
        // pressed, and then read the keys. Reset the modes, so that they do not rewrite its next
        // output.
        self.terminal.turn_off_echo()?;
        self.terminal.release_output()
    }

    /// Records that the command has waited, and has taken this many bytes of the keys.
    fn note(&mut self, keys: &Keys, taken: usize) {
        (self.last_typed, self.idle_wait.since) = (Instant::now(), None);
        if keys.raw
            && let Some(line) = self.lines.untouched_line()
        {
            self.edited.push((self.lines.waits.len(), line.to_vec()));
        }
        self.lines.record(taken, keys.printed);
    }

    /// Returns the waits of a command that has ended. This also takes a line editor's echo out of
    /// `stdout`.
    pub fn finish(mut self, stdout: &mut Vec<u8>) -> io::Result<Vec<Wait>> {
        self.settle_offer()?;
        let printed = std::mem::take(stdout);
        let mut edited = self.edited.into_iter().peekable();
        let mut copied = 0;
        for (index, wait) in self.lines.waits.iter_mut().enumerate() {
            let end = wait.stdout.max(copied);
            stdout.extend(&printed[copied..end]);
            (copied, wait.stdout) = (end, stdout.len());
            if let Some((_, line)) = edited.next_if(|(at, _)| *at == index) {
                // The terminal adds no carriage returns, so the typed line followed by CRLF must be
                // a line editor's echo.
                let echo = [&line[..], b"\r\n"].concat();
                copied += if printed[copied..].starts_with(&echo) { echo.len() } else { 0 };
            }
        }
        stdout.extend(&printed[copied..]);
        Ok(self.lines.waits)
    }
}

#[cfg(test)]
mod tests {
    use std::fs::File;
    use std::io::{Read, Write};

    use rustix::termios::{OptionalActions, OutputModes, tcgetattr, tcsetattr};

    use super::*;

    #[test]
    fn modes_that_are_set_during_an_offer_do_not_rewrite_the_output() {
        let terminal = Terminal::open().unwrap();
        let mut command = File::from(terminal.connect().unwrap());
        let mut screen = File::from(terminal.screen().unwrap());
        let second = Duration::from_secs(1);
        let limits = Limits {
            cpu: second,
            wall: second,
            memory: 0,
            stack: 0,
            output: 0,
            is_output_summed: false,
            disk: 0,
            tasks: 0,
        };
        let mut typist = Typist::new(terminal, b"1".to_vec(), &limits, Confinement::Portable);
        typist.terminal.hold_output().unwrap();
        typist.offer = Some(typist.press(&mut Streams::new(0)).unwrap());

        let mut modes = tcgetattr(&command).unwrap();
        modes.output_modes |= OutputModes::OPOST | OutputModes::ONLCR;
        tcsetattr(&command, OptionalActions::Now, &modes).unwrap();
        command.read_exact(&mut [0; 2]).unwrap();
        typist.settle_offer().unwrap();

        command.write_all(b"\n").unwrap();
        rustix::io::ioctl_fionbio(&screen, false).unwrap();
        let mut first = [0];
        screen.read_exact(&mut first).unwrap();
        assert_eq!(&first, b"\n");
    }
}
