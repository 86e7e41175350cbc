//! The command line: a file for each command, and the only code that prints.

mod check;
mod console;
mod debug;
mod doctor;
mod editor;
mod follow_up;
mod grade;
mod growth;
mod hint;
mod import;
mod inputs;
mod list;
mod long_case;
mod mark;
mod merge;
mod new;
mod next;
mod one_run;
mod own_cases;
mod pack;
mod rerun;
mod run;
mod schema;
mod screen;
mod session;
mod setup;
mod show;
mod similar;
mod smaller_failure;
mod solution;
mod start;
mod starter_files;
mod stepper;
mod stress;
mod subject;
mod target;
mod test;
mod test_options;
mod test_parts;
mod trace;
mod verify;
mod watch;
mod watch_mode;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::mpsc::Sender;

use anyhow::{Context, Result};
use clap::{Args, ColorChoice, CommandFactory, Parser, Subcommand};
use harness_base::parallel;
use harness_base::platform::{CAPABILITIES, Canonical};
use harness_base::text::{self, shell_word};
use harness_languages::Workload;
use harness_sandbox::{Confinement, Sandbox};

use self::console::Console;
use crate::assignment::{Assignment, Part};
use crate::compile::Engine;
use crate::exercise::{Catalog, Exercise};
use crate::judge::{listing, timing};
use crate::workspace::Workspace;

/// Practise and grade coding exercises in C, C++, Java, Python, Go, Rust and JavaScript
#[derive(Parser)]
#[command(
    name = "harness",
    version,
    max_term_width = 80,
    after_help = "Start with: harness start practice --lang python"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    global: Global,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Options for every command")]
struct Global {
    /// Look for exercises in this folder first
    #[arg(long, global = true, value_name = "DIR")]
    exercises: Option<PathBuf>,
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
    /// Run code with limits only, free to use your files and the network
    #[arg(long, global = true)]
    no_sandbox: bool,
    /// Let a course's commands read this folder too, such as a Maven repository
    #[arg(long, global = true, value_name = "DIR")]
    allow_read: Vec<PathBuf>,
    #[arg(skip)]
    console: Console,
}

#[derive(Subcommand)]
enum Command {
    /// Make a workspace, a folder to practise in that remembers your progress
    Start(start::Options),
    /// Set up the first exercise that you have not passed, and show it
    Next(next::Options),
    /// List the exercises, in learning order
    List(list::Options),
    /// Show an exercise's statement, examples and limits
    Show(show::Options),
    /// Write a starter file
    Setup(setup::Options),
    /// Build your solution, run it and check each case
    Test(test_options::Options),
    /// Run your solution once, and show what it returns and prints
    Run(one_run::Options),
    /// Step through a case in a debugger
    Debug(debug::Options),
    /// Judge saved or piped output: prints SUCCESS or failure
    Check(check::Options),
    /// Give one hint at a time
    Hint(hint::Options),
    /// Show a reference solution, once you have passed
    Solution(solution::Options),
    /// Grade a whole class from a course system's download
    Grade(grade::Options),
    /// Mark a graded class by hand, in a browser
    Mark(mark::Options),
    /// Join the results of `grade --shard`
    Merge(merge::Options),
    /// List the pairs of submissions that are alike
    Similar(similar::Options),
    /// Start an exercise of your own
    New(new::Options),
    /// Make an exercise from a GitHub Classroom repository or a Gradescope autograder
    Import(import::Options),
    /// Prove that exercises are sound
    Verify(verify::Options),
    /// Write the students' copy of an exercise, or a Gradescope autograder
    Pack(pack::Options),
    /// Print the JSON Schema of exercise.toml, for editors
    Schema,
    /// Show the backtracking search, step by step
    Trace(trace::Options),
    /// Find the smallest input on which your solution fails
    Stress(stress::Options),
    /// Show this machine's toolchains and protection
    Doctor(doctor::Options),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

/// The exit code.
#[derive(Clone, Copy, PartialEq)]
enum Exit {
    Success = 0,
    NotPassed = 1,
    CouldNotGrade = 2,
}

#[derive(Args, Clone, Copy)]
struct Jobs {
    /// How many programs to run at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl Jobs {
    fn count(self) -> usize {
        self.jobs.map_or_else(parallel::default_jobs, |jobs| jobs.get().min(256))
    }
}

pub fn main() -> ExitCode {
    let Cli { command, global } = Cli::parse();
    console::choose_colour(global.color);
    let exit = run(command, &global).unwrap_or_else(|error| {
        global.console.error(&error);
        Exit::CouldNotGrade
    });
    ExitCode::from(if console::lost_output() { Exit::CouldNotGrade } else { exit } as u8)
}

fn run(command: Command, global: &Global) -> Result<Exit> {
    match command {
        Command::Start(options) => start::run(global, &options),
        Command::Next(options) => next::run(global, &options),
        Command::List(options) => list::run(global, &options),
        Command::Solution(options) => solution::run(global, &options),
        Command::Show(options) => show::run(global, &options),
        Command::Setup(options) => setup::run(global, &options),
        Command::Test(options) => test::run(global, &options),
        Command::Run(options) => run::run(global, &options),
        Command::Debug(options) => debug::run(global, &options),
        Command::Check(options) => check::run(global, &options),
        Command::Hint(options) => hint::run(global, &options),
        Command::New(options) => new::run(global, &options),
        Command::Import(options) => import::run(global, &options),
        Command::Verify(options) => verify::run(global, &options),
        Command::Pack(options) => pack::run(global, &options),
        Command::Schema => Ok(schema::run(&global.console)),
        Command::Trace(options) => trace::run(global, &options),
        Command::Stress(options) => stress::run(global, &options),
        Command::Grade(options) => grade::run(global, &options),
        Command::Mark(options) => mark::run(&global.console, &options),
        Command::Merge(options) => merge::run(&global.console, &options),
        Command::Similar(options) => similar::run(global, &options),
        Command::Doctor(options) => doctor::run(global, &options),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "harness", &mut script);
            global.console.out(&String::from_utf8_lossy(&script));
            Ok(Exit::Success)
        }
    }
}

impl Global {
    /// Returns the same options, for a command whose output goes to `sink` and is not printed.
    fn captured_by(&self, sink: Sender<String>) -> Self {
        Self { console: Console::captured_by(sink), ..self.clone() }
    }
    fn catalog(&self) -> Result<Catalog> {
        match (&self.exercises, Workspace::find()) {
            (None, Some(workspace)) => Catalog::new(workspace.course()?.as_deref()),
            (chosen, _) => Catalog::new(chosen.as_deref()),
        }
    }

    fn exercise(&self, name: &str) -> Result<Exercise> {
        self.catalog()?.load(name)
    }

    fn assignment(&self, name: &str) -> Result<Assignment> {
        Assignment::load(&self.catalog()?, name)
    }

    fn engine(&self, workload: Workload) -> Result<Engine> {
        let setting = std::env::var("HARNESS_SANDBOX").unwrap_or_default();
        let confinement = match setting.as_str() {
            _ if self.no_sandbox => Confinement::Portable,
            "portable" => Confinement::Portable,
            "other-user" => Confinement::OtherUser,
            _ => Confinement::Full,
        };
        let mut engine = Engine::new(Sandbox::new(confinement)?, workload)?;
        for folder in &self.allow_read {
            let found = folder.canonical().with_context(|| {
                format!("cannot find {}; check the folder after --allow-read", folder.display())
            })?;
            engine.also_readable.push(found);
        }
        if CAPABILITIES.confinement_needs_trial || setting == "trial" {
            engine.confinement_trial = Some(doctor::try_confined);
        }
        Ok(engine)
    }

    /// Formats a `harness` command line to suggest to the user. If the current command was given
    /// `--exercises` or `--allow-read`, the suggestion repeats them.
    fn suggest(&self, words: &[&str]) -> String {
        let folder = self.exercises.as_ref().map(|folder| folder.to_string_lossy());
        let opened: Vec<_> = self.allow_read.iter().map(|it| it.to_string_lossy()).collect();
        let flag = folder.iter().flat_map(|folder| ["--exercises", folder]);
        let line: Vec<_> = std::iter::once("harness")
            .chain(words.iter().copied())
            .chain(flag)
            .chain(opened.iter().flat_map(|folder| ["--allow-read", folder]))
            .map(shell_word)
            .collect();
        text::printable(&line.join(" "))
    }
}

/// Makes an exercise ready to judge: its tests may still have to be listed, and a problem package
/// may have to derive its time limit.
fn prepare(
    console: &Console,
    mut exercise: Exercise,
    engine: &Engine,
    jobs: usize,
) -> Result<Exercise> {
    exercise.warnings.iter().for_each(|warning| console.note(warning));
    listing::complete(engine, &mut exercise, false)?;
    let Some(package) = &exercise.package else { return Ok(exercise) };
    if !package.timing.is_stated && !exercise.has_measured_limit() {
        let announce = |count| {
            let submissions = text::count(count, "example submission");
            console.note(&format!("timing {submissions} to set the time limit; this happens once"))
        };
        match timing::derive(engine, &exercise, jobs, announce)? {
            Some(seconds) => exercise.set_measured_limit(seconds),
            None => console.note(
                "no accepted submission runs here, so the default time limit applies; to set one, write the seconds in the package's .timelimit",
            ),
        }
    }
    Ok(exercise)
}

fn prepare_parts(
    console: &Console,
    assignment: Assignment,
    engine: &Engine,
    jobs: usize,
) -> Result<Assignment> {
    let part =
        |part: Part| Ok(Part { exercise: prepare(console, part.exercise, engine, jobs)?, ..part });
    Ok(Assignment {
        parts: assignment.parts.into_iter().map(part).collect::<Result<_>>()?,
        ..assignment
    })
}

/// Formats a path as a command-line argument. A path such as `-x` becomes `./-x`, so that it is not
/// parsed as a flag.
fn path_word(path: &std::path::Path) -> String {
    let word = path.to_string_lossy();
    if word.starts_with('-') { format!("./{word}") } else { word.into_owned() }
}
