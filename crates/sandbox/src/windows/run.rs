//! One command, from its start until nothing of it is left.

use std::os::windows::io::{AsHandle, BorrowedHandle};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::environment::Environment;
use super::exit_code::is_failure_to_load;
use super::folders::{self, Scratch};
use super::handles::wait_for_any;
use super::job::Job;
use super::launch::Child;
use super::sampler::{Sampler, memory_of};
use super::streams::{Streams, Wiring};
use crate::given_files::GivenFiles;
use crate::meter::Meter;
use crate::recording::abridge_stderr;
use crate::step::{Allowance, Step};
use crate::{Cancel, Command, Ending, Limit, Policy, Recording, frame};

/// Disk use is checked only once in this many samples, since it is slow to measure.
const SAMPLES_PER_DISK_CHECK: u32 = 5;

/// Dropping a run ends its processes, and then removes its scratch folder.
pub struct Run {
    program: PathBuf,
    wanted: Vec<String>,
    job: Job,
    child: Child,
    pub streams: Streams,
    sampler: Sampler,
    meter: Meter,
    samples: u32,
    given: GivenFiles,
    own_folders: Vec<PathBuf>,
    /// `Limits::disk`, plus the bytes that the folders held at the start.
    disk_allowed: u64,
    scratch: Scratch,
}

impl Run {
    pub fn start(command: &Command, policy: &Policy, wiring: Wiring) -> Result<Self> {
        let limits = policy.limits;
        let scratch = Scratch::new()?;
        let work = scratch.work();
        let given = GivenFiles::write(&work, command.files.iter().cloned())?;
        let own_folders: Vec<_> = policy.writable.iter().chain([&work]).cloned().collect();
        let disk_allowed = limits.disk.saturating_add(folders::size_of(&own_folders));
        let mut environment = Environment::new(&command.program, &work);
        let (streams, ends) = Streams::open(command, wiring, &limits, &scratch, &mut environment)
            .context("cannot prepare a program's input and output")?;
        for (name, value) in &command.env {
            environment.set(name, value);
        }
        let total_cpu = if matches!(wiring, Wiring::Resident) { None } else { Some(limits.cpu) };
        let job = Job::new(&limits, total_cpu).context("cannot set a program's limits")?;
        let directory = command.directory.as_ref().unwrap_or(&work);
        let child = Child::start(command, directory, &environment, ends.each_ref(), &job)
            .with_context(|| format!("cannot start {}", command.program.display()))?;
        Ok(Self {
            program: command.program.clone(),
            wanted: command.wanted.clone(),
            job,
            child,
            streams,
            sampler: Sampler::new(),
            meter: Meter::new(limits),
            samples: 0,
            given,
            own_folders,
            disk_allowed,
            scratch,
        })
    }

    /// Waits for output, an exit or the next sample. Returns the ending, once there is one.
    pub fn step(&mut self, cancel: &Cancel) -> Result<Option<Ending>> {
        if cancel.is_cancelled() {
            return Ok(Some(Ending::Cancelled));
        }
        let timeout = self.until_due();
        wait_for_any(&self.events(), timeout);
        self.check()
    }

    /// Returns the objects that are signalled when the command prints or ends.
    pub fn events(&mut self) -> Vec<BorrowedHandle<'_>> {
        let mut events = self.streams.events();
        events.push(self.child.as_handle());
        events
    }

    pub fn until_due(&self) -> Duration {
        self.meter.until_due().min(self.streams.until_due())
    }

    /// Does what is due, without waiting. Returns the ending, once there is one.
    pub fn check(&mut self) -> Result<Option<Ending>> {
        if self.streams.pump()? {
            self.note_progress();
        }
        let ending = self.child.ending()?;
        if ending.is_none() {
            self.type_if_ready()?;
        }
        if self.streams.typist.as_ref().is_some_and(|typist| typist.is_finished()) {
            return Ok(Some(Ending::Exited(0)));
        }
        if ending.is_none() && self.meter.until_due().is_zero() {
            self.meter.record(self.sampler.sample(&self.job));
            self.samples += 1;
            if self.samples.is_multiple_of(SAMPLES_PER_DISK_CHECK) && self.has_filled_disk() {
                return Ok(Some(Ending::Exceeded(Limit::Disk)));
            }
        }
        Ok(self.exceeded().map(Ending::Exceeded).or(ending))
    }

    /// Notes that the command has read or written, and so was running a moment ago.
    pub fn note_progress(&mut self) {
        self.sampler.note_progress();
    }

    pub fn is_running(&mut self) -> bool {
        self.sampler.sample(&self.job).wants_core
    }

    /// Ends all that is left of the command, and gathers what it did.
    pub fn finish(&mut self, ending: Ending) -> Result<Recording> {
        let ending = self.conclude(ending)?;
        let [stdout, mut stderr, reply] = self.streams.take();
        let mut waits = self.streams.typist.take().map(|it| it.into_waits()).unwrap_or_default();
        abridge_stderr(&mut stderr, &mut waits);
        let measured = self.meter.measurements(ending, [stdout, stderr, reply]);
        let work = self.scratch.work();
        let collect =
            |name: &String| (name.clone(), folders::collect(&work, name, self.disk_allowed));
        let files: Vec<_> = self.wanted.iter().map(collect).collect();
        let written = if files.is_empty() { Vec::new() } else { self.given.written_since(&work) };
        Ok(Recording { measured, files, written, waits })
    }

    /// Kills every process, and returns the final ending. It may differ from `ending`, if the final
    /// measurements exceed a limit.
    fn conclude(&mut self, ending: Ending) -> Result<Ending> {
        let cpu = self.sampler.sample(&self.job).cpu;
        self.sampler.end_all(&self.job);
        self.streams.pump()?;
        self.meter.close(cpu, memory_of(self.child.as_handle()).PeakWorkingSetSize as u64);
        ensure!(
            !is_failure_to_load(ending),
            "Windows could not start {}, as a library that it needs is missing or damaged; run `harness doctor`",
            self.program.display()
        );
        if matches!(ending, Ending::Cancelled | Ending::Exceeded(_)) {
            return Ok(ending);
        }
        if let Some(limit) = self.exceeded() {
            return Ok(Ending::Exceeded(limit));
        }
        if self.has_filled_disk() {
            return Ok(Ending::Exceeded(Limit::Disk));
        }
        if ending != Ending::Exited(0) {
            folders::ensure_room(&self.own_folders)?;
        }
        Ok(ending)
    }

    fn type_if_ready(&mut self) -> Result<()> {
        let printed = self.streams.printed();
        if let Some(typist) = &mut self.streams.typist
            && typist.until_due().is_zero()
            && typist.try_typing(printed, || self.sampler.sample(&self.job).wants_core)?
        {
            self.meter.excuse_waiting();
            self.note_progress();
        }
        Ok(())
    }

    fn exceeded(&self) -> Option<Limit> {
        if self.streams.is_past_limit(&self.meter.limits) {
            return Some(Limit::Output);
        }
        self.meter.exceeded()
    }

    fn has_filled_disk(&self) -> bool {
        folders::size_of(&self.own_folders) > self.disk_allowed
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.sampler.end_all(&self.job);
    }
}

pub struct ResidentProcess(pub(super) Run);

impl ResidentProcess {
    /// Sends a request to the resident, and returns the result. If it does not reply, it is killed.
    pub fn ask(&mut self, request: &[u8], allowance: Allowance, cancel: &Cancel) -> Result<Step> {
        let run = &mut self.0;
        let cpu_before = run.meter.cpu;
        run.meter.renew(allowance.cpu, allowance.wall);
        frame::write_frame(&mut run.streams.unsent, request)?;
        run.streams.pump()?;
        let mut ending = None;
        while ending.is_none() && frame::first_frame(&run.streams.reply.bytes).is_none() {
            ending = run.step(cancel)?;
        }
        // Output that was printed before the reply may have arrived since stdout and stderr were
        // last read, so they are read again.
        run.streams.pump()?;
        if ending.is_none() && allowance.must_be_tidy {
            run.meter.record(run.sampler.sample(&run.job));
            let has_left_files = std::fs::read_dir(run.scratch.work())?.next().is_some();
            if has_left_files || run.sampler.process_count() != 1 {
                ending = Some(Ending::Cancelled);
            }
        }
        let ending = ending.or_else(|| run.exceeded().map(Ending::Exceeded));
        let ending = ending.map(|ending| run.conclude(ending)).transpose()?;
        let [stdout, mut stderr, frames] = run.streams.take();
        let reply = frame::first_frame(&frames).unwrap_or_default().to_vec();
        abridge_stderr(&mut stderr, &mut []);
        let streams = [stdout, stderr, reply];
        let mut measured = run.meter.measurements(ending.unwrap_or(Ending::Exited(0)), streams);
        measured.cpu -= cpu_before;
        Ok(Step { measured, has_replied: ending.is_none() })
    }

    /// Always true: on Windows a resident can take requests for as long as it is alive.
    pub fn is_reusable(&self) -> bool {
        true
    }
}
