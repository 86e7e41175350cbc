//! `harness grade`

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Result, bail, ensure};
use harness_base::platform::{CAPABILITIES, Canonical};
use harness_base::text::{self, list};
use harness_languages::Workload;
use harness_sandbox::{Protection, Sandbox};
use indicatif::{ProgressBar, ProgressStyle};

use super::console::{self, Console};
use super::{Exit, Global, Jobs, path_word, prepare_parts};
use crate::assignment::Assignment;
use crate::class::{
    self, AskedNames, Batch, ClassroomRoster, Decisions, DownloadLayout, Manifest, Marks,
    Overrides, PartJudge, PastTerms, Published, Roster, Settings, Shard, Store,
};
use crate::exercise::{Folder, Marking, SPEC};
use crate::report::{hang, joined, pad, wrap};

#[derive(clap::Args)]
pub struct Options {
    /// An id from `harness list`, or the folder of an exercise or assignment
    exercise: String,
    /// A course system's download, zipped or not, or a folder with a folder or file for each student
    path: PathBuf,
    #[command(flatten)]
    destination: Destination,
    /// How the download names its files [default: told from the names]
    #[arg(long)]
    layout: Option<DownloadLayout>,
    /// GitHub Classroom's classroom_roster.csv, which says whose each clone is
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// Blanks at line ends, CRLF and a missing final newline fail too
    #[arg(long)]
    strict: bool,
    /// Grade everyone again, even where nothing has changed
    #[arg(long)]
    fresh: bool,
    /// Grade only the Kth of N shares of the class, for `harness merge` to join
    #[arg(long, value_name = "K/N", conflicts_with_all = ["gradebook", "against"])]
    shard: Option<Shard>,
    #[command(flatten)]
    jobs: Jobs,
}

/// Where the results of a class go.
#[derive(clap::Args)]
pub struct Destination {
    /// The folder for the results
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    #[command(flatten)]
    handing_back: HandingBack,
    /// A past term's download or results folder, to look in for alike work; repeat it for each term
    #[arg(long, value_name = "PATH")]
    against: Vec<PathBuf>,
}

/// How grades and feedback go back to the course system.
#[derive(clap::Args)]
pub struct HandingBack {
    /// Fill in a copy of this gradebook from Canvas, Moodle, Blackboard or Brightspace
    #[arg(long, value_name = "FILE")]
    gradebook: Option<PathBuf>,
    /// The gradebook's column for the grades, if several could take them
    #[arg(long, value_name = "NAME", requires = "gradebook")]
    column: Option<String>,
    /// Replace the gradebook's grades that a person entered too
    #[arg(long, requires = "gradebook")]
    replace_grades: bool,
    /// Give 0 to those in the gradebook who handed in nothing
    #[arg(long)]
    missing_zero: bool,
    /// Explain the hidden cases too in the students' feedback
    #[arg(long)]
    reveal_hidden: bool,
}

pub fn run(global: &Global, options: &Options) -> Result<Exit> {
    let Options { destination, strict, fresh, shard, .. } = options;
    let mut assignment = global.assignment(&options.exercise)?;
    refuse_handout(&assignment)?;
    let engine = global.engine(Workload::Batch)?;
    if !global.no_sandbox {
        engine.sandbox.insist_on_confining();
        require_confinement(engine.sandbox.protection())?;
        refuse_exposed_answers(&engine.sandbox, &assignment)?;
    }
    PastTerms::refuse_overlap(&destination.against, &options.path)?;
    let asked = AskedNames::of(&assignment);
    let classroom = options.roster.as_deref().map(ClassroomRoster::read).transpose()?;
    let roster =
        Roster::read(&options.path, &destination.out, &asked, options.layout, classroom.as_ref())?;
    let jobs = options.jobs.count();
    if !fresh {
        class::time_limits::restore(&destination.out, &mut assignment)?;
    }
    let assignment = &prepare_parts(&global.console, assignment, &engine, jobs)?;
    destination.publish(
        &global.console,
        assignment.id(),
        &assignment.about().title,
        assignment.marking(),
        |store| {
            if let Ok(earlier) = store.manifest() {
                check_reuse(options, assignment.id(), &earlier)?;
            }
            let students = text::count(roster.students.len(), "student");
            global.console.prose(&format!("Recognised {}, with {students}.\n", roster.layout));
            for sentence in class::time_limits::keep(store, assignment)? {
                global.console.prose(&(text::printable(&sentence) + "\n"));
            }
            let judges =
                assignment.parts.iter().map(|part| PartJudge::new(&engine, part, *strict, jobs));
            let batch = Batch {
                assignment,
                judges: &judges.collect::<Result<Vec<_>>>()?,
                roster: &roster,
                store,
                shard: *shard,
                fresh: *fresh,
                jobs,
            };
            with_progress(&global.console, &batch)
        },
    )
}

/// Refuses to grade with an incomplete problem package or with a students' handout. A handout lacks
/// the hidden cases, so passing the visible ones would give full marks.
fn refuse_handout(assignment: &Assignment) -> Result<()> {
    for exercise in assignment.exercises() {
        if let Some(gap) = exercise.package.as_ref().and_then(|package| package.gaps.first()) {
            bail!(
                "{} is not whole: {gap}. Grade with the whole package; generate its cases, or remove what is left of them",
                exercise.id
            );
        }
    }
    let whole = assignment.header.iter().map(|header| &header.folder);
    for folder in whole.chain(assignment.exercises().map(|exercise| &exercise.folder)) {
        let Folder::Disk(path, _) = folder else { continue };
        // The `.handout` marker is in the assignment's folder, which is above a part's folder, so
        // the ancestors are searched too.
        let real = path.canonical().unwrap_or_else(|_| path.clone());
        ensure!(
            !real.ancestors().any(|folder| folder.join(".handout").is_file()),
            "{} is a handout that `harness pack` wrote for students, and lacks any hidden cases; grade with your own copy of the exercise",
            path.display()
        );
    }
    Ok(())
}

/// Refuses an exercise that is stored among the system's software. The sandbox lets submissions
/// read those folders, so they could read the answers.
fn refuse_exposed_answers(sandbox: &Sandbox, assignment: &Assignment) -> Result<()> {
    for exercise in assignment.exercises() {
        let Folder::Disk(folder, _) = &exercise.folder else { continue };
        let specs = [SPEC, "problem.yaml"].map(|name| folder.join(name));
        if let Some(spec) = specs.iter().find(|spec| spec.is_file()) {
            ensure!(
                !sandbox.exposes(spec)?,
                "submissions could read the answers in {}, since it lies among the system's software; move it to another folder, such as one in your home",
                folder.display()
            );
        }
    }
    Ok(())
}

/// Refuses an `--out` that holds another shard, or the overrides of another exercise.
fn check_reuse(options: &Options, exercise: &str, earlier: &Manifest) -> Result<()> {
    let out = &options.destination.out;
    if let (Some(new), Some(old), false) = (options.shard, earlier.shard, options.fresh) {
        ensure!(
            new.number == old.number,
            "{} holds shard {old}; give each shard its own --out, or add --fresh to replace it",
            out.display()
        );
    }
    if earlier.exercise != exercise
        && let Some(overrides) = Overrides::path(out)
    {
        bail!(
            "{} was written for {}, not {exercise}; move it away, or choose another --out",
            overrides.display(),
            earlier.exercise
        );
    }
    Ok(())
}

fn require_confinement(protection: Protection) -> Result<()> {
    let exposed = match (protection.files, protection.network) {
        (true, true) => return Ok(()),
        (true, false) => "the network",
        (false, true) => "your files",
        (false, false) => "your files and the network",
    };
    ensure!(
        CAPABILITIES.confinement,
        "students' code cannot be confined on Windows, so it could reach {exposed}. Grade in WSL (`wsl --install`), with the harness for Linux; in a throwaway machine, add --no-sandbox"
    );
    bail!(
        "students' code cannot be confined here, so it could reach {exposed}. `harness doctor` says what is missing; in a throwaway machine or container, add --no-sandbox"
    )
}

fn with_progress(console: &Console, batch: &Batch) -> Result<Manifest> {
    let count = batch.students().len();
    let length = console::width().saturating_sub(36).clamp(4, 36);
    let style = ProgressStyle::with_template(&format!(
        "Grading [{{bar:{length}}}] {{pos}}/{{len}}, {{eta}} left"
    ))?;
    let bar = ProgressBar::new(count as u64).with_style(style.progress_chars("=> "));
    bar.tick();
    let unchanged = AtomicUsize::new(0);
    let by_part: Vec<_> = batch.judges.iter().map(|_| AtomicUsize::new(0)).collect();
    let manifest = batch.run(|reused| {
        bar.inc(1);
        for (count, _) in by_part.iter().zip(&reused).filter(|(_, reused)| !**reused) {
            count.fetch_add(1, Ordering::Relaxed);
        }
        if reused.iter().all(|&reused| reused) {
            unchanged.fetch_add(1, Ordering::Relaxed);
            // A reused result takes no time, and would make the estimate of the time left too low.
            bar.reset_eta();
        }
    });
    bar.finish_and_clear();
    let (manifest, unchanged) = (manifest?, unchanged.into_inner());
    let part = batch.shard.map(|shard| format!(" in shard {shard}")).unwrap_or_default();
    console.out(&format!("Graded {}{part}; {unchanged} unchanged.\n", count - unchanged));
    if by_part.len() > 1 && unchanged < count {
        let part = |(judge, count): (&PartJudge, AtomicUsize)| {
            format!("{} {}", judge.id(), count.into_inner())
        };
        let parts: Vec<_> = batch.judges.iter().zip(by_part).map(part).collect();
        console.out(&joined(hang("By part: ", &list(&parts), console::width())));
    }
    Ok(manifest)
}

impl HandingBack {
    pub fn settings(&self) -> Settings {
        Settings {
            gradebook: self.gradebook.clone(),
            column: self.column.clone(),
            replace_grades: self.replace_grades,
            missing_zero: self.missing_zero,
            reveal_hidden: self.reveal_hidden,
        }
    }
}

impl Destination {
    /// Calls `fill` to store the records, then writes the outputs and the summary. The instructor's
    /// own files are read first, so that a mistake in one shows before the long wait.
    pub fn publish(
        &self,
        console: &Console,
        exercise: &str,
        title: &str,
        marking: &Marking,
        fill: impl FnOnce(&Store) -> Result<Manifest>,
    ) -> Result<Exit> {
        let settings = self.handing_back.settings();
        let gradebook = &settings.read_gradebook(title, marking)?;
        PastTerms::refuse_overlap(&self.against, &self.out)?;
        let past = PastTerms::read(&self.against, harness_base::parallel::default_jobs())?;
        past.notices.iter().for_each(|notice| console.err(&joined(wrap(notice, console::width()))));
        let store = Store::open(&self.out, || {
            console.err("Waiting for another run that is writing to the same --out folder.\n");
        })?;
        let (overrides, settings) = (&Overrides::read(&self.out, marking)?, &settings);
        let mut marks = Marks::read(&self.out, exercise)?;
        class::note_overrides(
            &store,
            &Decisions { overrides, gradebook, marks: &marks, settings },
        )?;
        let manifest = fill(&store)?;
        past.save(&store)?;
        settings.keep(&store)?;
        // Markers may have saved more while the class was being graded.
        marks.refresh()?;
        let decisions = Decisions { overrides, gradebook, marks: &marks, settings };
        let Published { overview, changes, files } = class::publish(&store, &manifest, &decisions)?;

        let files = files.iter().flat_map(|(name, about)| {
            hang(&pad(&format!("  {name} "), 18), about, console::width())
        });
        let written =
            wrap(&format!("\nIn {}", self.out.display()), usize::MAX).into_iter().chain(files);
        let mark_command = format!("harness mark {}", text::shell_word(&path_word(&self.out)));
        let summary = overview.summary(console::width(), &text::printable(&mark_command));
        console.prose(&format!("\n{summary}"));
        console.out(&changes.summary(console::width()));
        console.out(&(joined(written) + &overview.attention(console::width())));
        match overview.errors {
            0 => Ok(Exit::Success),
            errors => bail!(
                "{} could not be graded; mend the cause, and `harness grade` will try again",
                text::count(errors, "submission")
            ),
        }
    }
}
