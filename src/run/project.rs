//! Runs a project's commands: a case's program, or a command that runs tests or checks a rule.

use anyhow::{Result, bail, ensure};
use harness_base::text::{self, MIB};
use harness_languages::BuildError;
use harness_sandbox::{
    Cancel, Command, Ending, Feed, LeftFile, Limits, Policy, Recording, Sandbox,
};

use super::failure::RunFailure;
use super::observed::Watch;
use super::reports::{self, Reported};
use super::runner::{Run, Runner};
use crate::compile::project::{ProjectBuild, Snapshot, Workplace, output};
use crate::exercise::project::{Report, with_seconds};
use crate::exercise::{CommandLine, Input};

/// The most bytes that the files of a report may have together.
const MOST_REPORT_BYTES: u64 = 32 * MIB;
const MOST_LISTED_FILES: usize = 50;

/// How a command that runs tests or checks a rule has ended.
#[derive(Default)]
pub struct CommandRun {
    /// The measurements. `failure` is set only if the command's own build failed, or a limit
    /// stopped it.
    pub run: Run,
    /// How the command ended, in words that follow its name, unless it exited with status 0.
    pub trouble: Option<String>,
    /// The part of the output that is worth showing.
    pub output: String,
    pub tests: Vec<Reported>,
    /// The reason why some or all of the report could not be read.
    pub flaw: Option<String>,
}

impl Runner<'_> {
    /// Returns the limits of a case, which may differ from the exercise's.
    fn limits_of(&self, input: &Input) -> Limits {
        let limits = match (self.build.project(), &input.command_test) {
            (Some(project), Some(_)) => project.tool_limits,
            _ => self.limits,
        };
        input.commands.seconds.map_or(limits, |seconds| with_seconds(limits, seconds))
    }

    /// Makes a project's cases from now on share one folder.
    pub fn share_folder(&self) {
        self.build.project().inspect(|project| project.share_folder());
    }

    /// Returns the command and the policy for one run of a whole program. For a project, it also
    /// returns the folder to run in, which must be kept until the run has ended.
    pub(super) fn launch_for(
        &self,
        input: &Input,
        cancel: &Cancel,
    ) -> Result<(Option<Workplace>, Command, Policy)> {
        let Some(project) = self.build.project() else {
            return Ok((None, self.command_for(input)?, self.policy.clone()));
        };
        let start = match project.start_of(self.sandbox, input, cancel) {
            Ok(start) => start,
            Err(BuildError::Rejected(error)) => bail!("{}\n{}", error.summary(), error.output),
            Err(BuildError::Internal(fault)) => return Err(fault),
        };
        let (place, command, policy) = project.place(&start, input, self.limits_of(input))?;
        Ok((Some(place), command, policy))
    }

    /// Runs a case of a project as a whole program.
    pub(super) fn run_project(
        &self,
        project: &ProjectBuild,
        input: &Input,
        watch: &Watch,
        cancel: &Cancel,
    ) -> Result<Run> {
        let start = match project.start_of(self.sandbox, input, cancel) {
            Ok(start) => start,
            Err(error) => return unbuilt(error),
        };
        let (limits, bytes) = (self.limits_of(input), input.bytes()?);
        let record = |place: &Workplace, command: Command, run: &Start| {
            let command = Command { ends_when_asking: watch.must_ask, ..command };
            collecting(place, watch, limits, || run(&command, super::program::feed(input, &bytes)))
        };
        let recording = self.in_copy((project, &start), input, limits, cancel, &record, |it| it)?;
        let reader = Runner::new(self.sandbox, self.build, limits);
        let line = input.commands.run.as_ref().or(project.run.as_ref());
        let by_hand = line.map(CommandLine::by_hand).unwrap_or_default();
        Ok(Run { by_hand, ..reader.read_program(input, watch, recording) })
    }

    /// Runs a command that runs tests or checks a rule, and reads its report.
    pub fn run_command(
        &self,
        input: &Input,
        report: &Report,
        cancel: &Cancel,
    ) -> Result<CommandRun> {
        let Some(project) = self.build.project() else { bail!("only a project has commands") };
        let start = match project.start_of(self.sandbox, input, cancel) {
            Ok(start) => start,
            Err(error) => return Ok(CommandRun { run: unbuilt(error)?, ..CommandRun::default() }),
        };
        let usual = project.tool_limits;
        let limits = input.commands.seconds.map_or(usual, |seconds| with_seconds(usual, seconds));
        let record = |place: &Workplace, command: Command, run: &Start| {
            // A report that was handed in, or that an earlier command wrote, must not count.
            for name in report_files(place, report) {
                harness_base::platform::remove_file(place.path().join(name))?;
            }
            let recording = run(&command, Feed::Stdin(&[]))?;
            let stdout = place.relative(&recording.measured.stdout);
            let (tests, flaw) = read_report(place, report, &stdout);
            let output = output::excerpt(&(stdout + &place.relative(&recording.measured.stderr)));
            Ok((recording, CommandRun { output, tests, flaw, ..CommandRun::default() }))
        };
        let (Recording { measured, .. }, mut ran) =
            self.in_copy((project, &start), input, limits, cancel, &record, |it| &it.0)?;
        (ran.run.cpu, ran.run.wall) = (measured.cpu, measured.wall);
        ran.run.peak_memory = measured.peak_memory;
        if measured.ending != Ending::Exited(0) {
            ran.trouble = Some(output::ending(measured.ending, &limits));
        }
        if matches!(measured.ending, Ending::Exceeded(_)) {
            let reader = Runner::new(self.sandbox, self.build, limits);
            ran.run.failure = Some(reader.failure(measured.ending, Default::default(), false));
        }
        Ok(ran)
    }

    /// Calls `record` with a fresh copy of the project, the case's command, and a function that runs
    /// it there. `recording` finds the recording in what `record` returns.
    fn in_copy<T>(
        &self,
        (project, start): (&ProjectBuild, &Snapshot),
        input: &Input,
        limits: Limits,
        cancel: &Cancel,
        record: &Recorder<T>,
        recording: fn(&T) -> &Recording,
    ) -> Result<T> {
        let attempt = |sandbox: &Sandbox, is_alone: bool| {
            let (place, command, policy) = project.place(start, input, limits)?;
            let run = if is_alone { Sandbox::record_alone } else { Sandbox::record };
            let start =
                |command: &Command, feed: Feed| run(sandbox, command, feed, &policy, cancel);
            let result = record(&place, command, &start)?;
            let ending = recording(&result).measured.ending;
            ensure!(ending != Ending::Cancelled, "the run was cancelled");
            project.hand_on(&place, ending)?;
            Ok((result, ending))
        };
        let (usual, alone) = (|it: &Sandbox| attempt(it, false), |it: &Sandbox| attempt(it, true));
        Ok(self.confirming_sleep(usual, alone, |(_, ending)| *ending)?.0)
    }
}

type Start<'a> = dyn Fn(&Command, Feed) -> Result<Recording> + 'a;
type Recorder<'a, T> = dyn Fn(&Workplace, Command, &Start) -> Result<T> + 'a;

/// Makes the run of a case whose own build failed.
fn unbuilt(error: BuildError) -> Result<Run> {
    match error {
        BuildError::Rejected(error) => {
            Ok(Run { failure: Some(RunFailure::NoEntry(error)), ..Run::default() })
        }
        BuildError::Internal(fault) => Err(fault),
    }
}

/// Calls `run`, and adds to its recording the files that the case must write.
pub(super) fn collecting(
    place: &Workplace,
    watch: &Watch,
    limits: Limits,
    run: impl FnOnce() -> Result<Recording>,
) -> Result<Recording> {
    if watch.files.is_empty() {
        return run();
    }
    let before = place.listing();
    let recording = run()?;
    let changed = place.listing().into_iter().filter(|(name, time)| before.get(name) != Some(time));
    let written = changed.map(|(name, _)| name).take(MOST_LISTED_FILES).collect();
    let files = watch.files.iter().map(|name| (name.clone(), place.read(name, limits.disk)));
    Ok(Recording { files: files.collect(), written, ..recording })
}

fn report_files(place: &Workplace, report: &Report) -> Vec<String> {
    let Report::Junit(pattern) = report else { return Vec::new() };
    place.listing().into_keys().filter(|name| fast_glob::glob_match(pattern, name)).collect()
}

/// Returns the tests that the report holds, and the reason why a part of it cannot be read.
fn read_report(
    place: &Workplace,
    report: &Report,
    stdout: &str,
) -> (Vec<Reported>, Option<String>) {
    let pattern = match report {
        Report::Status => return (Vec::new(), None),
        Report::Tap => return reports::read_tap(&output::without_colours(stdout)),
        Report::Junit(pattern) => pattern,
    };
    let names = report_files(place, report);
    let (mut tests, mut room) = (Vec::new(), MOST_REPORT_BYTES);
    let mut flaw = names.is_empty().then(|| format!("it wrote no {pattern}"));
    for name in names {
        let file = match place.read(&name, room) {
            LeftFile::Bytes(bytes) => {
                room -= bytes.len() as u64;
                reports::read_junit(&place.relative(&bytes))
            }
            LeftFile::TooLarge => {
                Err(format!("the report is larger than {}", text::size(MOST_REPORT_BYTES)))
            }
            _ => Err("it is not an ordinary file".to_owned()),
        };
        let name = text::shorten(&name, 100);
        // A crash cuts a file short, and what was written still counts. After any other flaw nothing
        // does, since the flaw could hide a failure that a planted file then denies.
        let file = match file {
            Ok(file) => file,
            Err(why) => return (Vec::new(), Some(format!("{name} cannot be read: {why}"))),
        };
        if file.is_cut_short {
            flaw = Some(format!("{name} is cut short"));
        }
        tests.extend(file.tests);
        if tests.len() > reports::MOST_TESTS {
            return (Vec::new(), Some(reports::too_many_tests()));
        }
    }
    (tests, flaw)
}
