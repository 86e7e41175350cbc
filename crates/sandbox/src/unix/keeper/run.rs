//! One command, from its start until nothing of it is left.

use std::io::Read;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::Pid;

use super::Keeper;
use super::files;
use super::folders::{self, Scratch};
use super::launch::launch;
use super::sampler::Sampler;
use super::streams::{self, Streams};
use super::terminal::Terminal;
use super::tree::{self, Tree};
use super::typist::Typist;
use crate::given_files::GivenFiles;
use crate::meter::Meter;
use crate::recording::abridge_stderr;
use crate::step::{Allowance, Step};
use crate::unix::protocol::{Order, Socket, Wiring};
use crate::unix::{fd_passing, os};
use crate::{Ending, Limit, Recording, StackRequest};

/// Disk use is checked only once in this many samples, since it is slow to measure.
const SAMPLES_PER_DISK_CHECK: u32 = 3;
/// How long the keeper waits for killed processes to exit before it looks for survivors.
const KILL_PAUSE: Timespec = Timespec { tv_sec: 0, tv_nsec: 5_000_000 };
/// A command has this long to answer `Command::stack_request`.
const STACK_ANSWER_TIME: Duration = Duration::from_secs(2);

/// Dropping a run ends its processes, and then removes its scratch folder.
pub struct Run<'a> {
    keeper: &'a Keeper,
    order: &'a Order,
    tree: Tree,
    streams: Streams,
    typist: Option<Typist>,
    given: GivenFiles,
    sampler: Sampler,
    meter: Meter,
    samples: u32,
    own_folders: Vec<PathBuf>,
    /// `Limits::disk`, plus the bytes that the folders held at the start.
    disk_allowed: u64,
    ended: bool,
    scratch: Scratch,
}

impl<'a> Run<'a> {
    pub fn start(
        keeper: &'a Keeper,
        order: &'a Order,
        input: Vec<u8>,
        files: Vec<Vec<u8>>,
    ) -> Result<Self> {
        // The descriptors are received before anything that can fail. An early error would
        // otherwise leave them in the socket, where the next command would get them.
        let pipes = matches!(order.wiring, Wiring::Piped | Wiring::Attended)
            .then(|| fd_passing::receive(std::io::stdout()));
        let scratch = Scratch::new()?;
        let own_folders = order.own_folders(scratch.path()).context("a folder has vanished")?;
        let given = GivenFiles::write(scratch.path(), order.given.iter().cloned().zip(files))?;
        let is_empty = order.writable.is_none() && order.given.is_empty();
        let held = if is_empty { 0 } else { folders::size_of(&own_folders) };
        let disk_allowed = order.limits.disk.saturating_add(held);
        let mut streams = Streams::new(order.limits.output);
        let mut typist = None;
        let ends = match order.wiring {
            Wiring::Stdin => streams.on_file(input),
            Wiring::Request => streams.with_request(input),
            Wiring::Resident => streams.for_resident(),
            Wiring::Piped => {
                let [stdin, stdout] = pipes.context("no pipes were passed")??;
                streams.on(stdin, stdout)
            }
            Wiring::Attended => {
                let [terminal, stderr] = pipes.context("no terminal was passed")??;
                streams::attended(terminal, stderr)
            }
            Wiring::Terminal => {
                let terminal = Terminal::open().context("cannot open a terminal (/dev/ptmx)")?;
                let ends = streams.on_terminal(&terminal);
                typist = Some(Typist::new(terminal, input, &order.limits, keeper.confinement));
                ends
            }
        };
        let ends = ends.context("cannot prepare a program's input and output")?;
        let root =
            launch(order, scratch.path(), &own_folders, disk_allowed, ends, &keeper.confiner)?;
        keeper.confiner.started(root);
        Ok(Self {
            keeper,
            order,
            tree: Tree::new(root),
            streams,
            typist,
            given,
            sampler: Sampler::new(root),
            meter: Meter::new(order.limits),
            samples: 0,
            own_folders,
            disk_allowed,
            ended: false,
            scratch,
        })
    }

    pub fn complete(mut self, harness: &Socket) -> Result<Recording> {
        let ending = loop {
            if let Some(ending) = self.step(harness)? {
                break ending;
            }
        };
        let ending = self.conclude(ending, harness)?;
        let [mut stdout, mut stderr, reply] = self.streams.take();
        let waits = self.typist.take().map(|typist| typist.finish(&mut stdout));
        let mut waits = waits.transpose()?.unwrap_or_default();
        abridge_stderr(&mut stderr, &mut waits);
        let measured = self.meter.measurements(ending, [stdout, stderr, reply]);
        let (folder, wanted) = (self.scratch.path(), &self.order.wanted);
        let collect =
            |name: &String| (name.clone(), files::collect(folder, name, self.disk_allowed));
        let written = if wanted.is_empty() { Vec::new() } else { self.given.written_since(folder) };
        Ok(Recording { measured, files: wanted.iter().map(collect).collect(), written, waits })
    }

    /// Kills any remaining processes, and returns the final ending. It may differ from `ending`, if
    /// the final measurements exceed a limit.
    fn conclude(&mut self, ending: Ending, harness: &Socket) -> Result<Ending> {
        self.ask_for_stack(ending, harness)?;
        self.end();
        self.streams.pump()?;
        self.meter.close(self.tree.reaped_cpu, self.tree.reaped_peak_memory);
        let ending = match ending {
            Ending::Cancelled | Ending::Exceeded(_) => ending,
            Ending::Crashed(how) if how.code == libc::SIGXFSZ => Ending::Exceeded(Limit::Disk),
            _ => self.exceeded().or_else(|| self.check_disk(&[])).map_or(ending, Ending::Exceeded),
        };
        if matches!(ending, Ending::Exited(1..) | Ending::Crashed(_)) {
            folders::ensure_room(&self.own_folders)?;
        }
        Ok(ending)
    }

    fn ask_for_stack(&mut self, ending: Ending, harness: &Socket) -> Result<()> {
        let is_due = matches!(
            ending,
            Ending::Exceeded(Limit::Cpu | Limit::Wall | Limit::Memory | Limit::Output)
        );
        if is_due
            && self.tree.ending.is_none()
            && let Some(request) = self.order.stack_request
        {
            self.meter.renew(STACK_ANSWER_TIME, Some(STACK_ANSWER_TIME));
            self.meter.limits.memory += self.meter.limits.memory / 2;
            self.streams.extend();
            let before = self.streams.printed().stderr;
            let mut must_terminate = request == StackRequest::QuitThenTerminate;
            self.tree.ask_for_stack(request);
            while self.step(harness)?.is_none() {
                // Two signals that are sent together may be handled in either order, and the JVM
                // would then exit with no trace.
                if must_terminate && self.streams.printed().stderr > before {
                    self.tree.ask_to_end();
                    must_terminate = false;
                }
            }
        }
        Ok(())
    }

    /// Sends a request to the resident, and returns the result. If it does not reply, it is killed.
    pub fn ask(&mut self, request: &[u8], allowance: Allowance, harness: &Socket) -> Result<Step> {
        let cpu_before = self.meter.cpu;
        self.meter.renew(allowance.cpu, allowance.wall);
        self.streams.request(request)?;
        let mut ending = None;
        while ending.is_none() && self.streams.response().is_none() {
            ending = self.step(harness)?;
        }
        // Output that was printed before the reply may have arrived since stdout and stderr were
        // last read, so they are read again.
        self.streams.pump()?;
        if ending.is_none() && allowance.must_be_tidy && !self.is_tidy()? {
            ending = Some(Ending::Cancelled);
        }
        let ending = ending.or_else(|| self.exceeded().map(Ending::Exceeded));
        let ending = ending.map(|ending| self.conclude(ending, harness)).transpose()?;
        let reply = self.streams.response().unwrap_or_default().to_vec();
        let [stdout, mut stderr, _] = self.streams.take();
        abridge_stderr(&mut stderr, &mut []);
        let streams = [stdout, stderr, reply];
        let mut measured = self.meter.measurements(ending.unwrap_or(Ending::Exited(0)), streams);
        measured.cpu -= cpu_before;
        Ok(Step { measured, has_replied: ending.is_none() })
    }

    /// Whether a resident has left no file and no process. This also brings the meter up to date.
    fn is_tidy(&mut self) -> Result<bool> {
        let members = self.members();
        let is_alone = members == [self.tree.root];
        self.meter.record(self.sampler.sample(&self.tree, members, self.meter.limits.memory));
        Ok(is_alone && std::fs::read_dir(self.scratch.path())?.next().is_none())
    }

    /// Waits for output, an exit, a hang-up or the next sample, and deals with it.
    fn step(&mut self, harness: &Socket) -> Result<Option<Ending>> {
        let mut interests = [harness.stream(), &self.keeper.signal_pipe]
            .map(|socket| PollFd::new(socket, PollFlags::IN))
            .to_vec();
        interests.extend(self.streams.interests());
        rustix::io::retry_on_intr(|| {
            let typist = self.typist.iter().map(Typist::until_due);
            let due = typist.fold(self.meter.until_due(), Duration::min);
            poll(&mut interests, Timespec::try_from(due).ok().as_ref())
        })?;
        let [hung_up, was_signalled] = [0, 1].map(|index| !interests[index].revents().is_empty());
        if hung_up {
            return Ok(Some(Ending::Cancelled));
        }
        self.streams.pump()?;
        if was_signalled {
            self.reap();
        }
        if self.tree.ending.is_none() {
            self.type_if_waiting()?;
        }
        if self.order.ends_when_asking
            && self.typist.as_ref().is_some_and(Typist::has_asked_for_more)
        {
            return Ok(Some(Ending::Exited(0)));
        }
        let mut passed = None;
        if self.tree.ending.is_none() && self.meter.until_due().is_zero() {
            passed = self.sample();
        }
        Ok(self.exceeded().or(passed).map(Ending::Exceeded).or(self.tree.ending))
    }

    fn type_if_waiting(&mut self) -> std::io::Result<()> {
        if !self.typist.as_ref().is_some_and(|typist| typist.until_due().is_zero()) {
            return Ok(());
        }
        let members = self.members();
        let Some(typist) = &mut self.typist else { return Ok(()) };
        typist.attend(&members, &mut self.streams, &mut self.meter)
    }

    fn sample(&mut self) -> Option<Limit> {
        let members = self.members();
        let memory_limit = self.meter.limits.memory;
        self.meter.record(self.sampler.sample(&self.tree, members.clone(), memory_limit));
        self.samples += 1;
        if !self.samples.is_multiple_of(SAMPLES_PER_DISK_CHECK) {
            return None;
        }
        self.check_disk(&members)
    }

    fn members(&self) -> Vec<Pid> {
        if self.keeper.confiner.may_have_forked() { tree::members() } else { vec![self.tree.root] }
    }

    fn exceeded(&self) -> Option<Limit> {
        if self.streams.overflowed()
            || (self.order.limits.is_output_summed && self.streams.overflowed_together())
        {
            return Some(Limit::Output);
        }
        self.keeper.confiner.exceeded().or_else(|| self.meter.exceeded())
    }

    fn check_disk(&self, members: &[Pid]) -> Option<Limit> {
        let used = folders::size_of(&self.own_folders)
            .saturating_add(os::deleted_bytes(members, &self.own_folders));
        if used > self.disk_allowed { Some(Limit::Disk) } else { None }
    }

    /// Collects the children that have ended, and returns whether none is left.
    fn reap(&mut self) -> bool {
        while (&self.keeper.signal_pipe).read(&mut [0; 64]).is_ok_and(|count| count > 0) {}
        self.tree.reap()
    }

    fn end(&mut self) {
        if std::mem::replace(&mut self.ended, true) {
            return;
        }
        self.keeper.confiner.close();
        if self.tree.ending.is_none() || self.keeper.confiner.may_have_forked() {
            self.tree.kill();
        }
        while !self.reap() {
            let signal_pipe = PollFd::new(&self.keeper.signal_pipe, PollFlags::IN);
            if poll(&mut [signal_pipe], Some(&KILL_PAUSE)) == Ok(0) {
                self.tree.kill();
            }
        }
    }
}

impl Drop for Run<'_> {
    fn drop(&mut self) {
        self.end();
    }
}
