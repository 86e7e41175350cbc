//! `harness similar`

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use harness_base::parallel;
use harness_base::source::{self, SourceFile};
use harness_base::text::{self, list};

use super::console::{self, Console};
use super::{Exit, Global, Jobs};
use crate::class::{AskedNames, DownloadLayout, PastTerms, Roster};
use crate::report::leads::LeadsReport;
use crate::report::{joined, wrap};
use crate::similar::{self, Comparison, Fingerprint, SET_ASIDE};

#[derive(clap::Args)]
pub struct Options {
    /// A course system's download, zipped or not, or a folder with a folder or file for each student
    path: PathBuf,
    /// Code that everyone was given, which does not count; repeat it for each file
    #[arg(long, value_name = "FILE")]
    starter: Vec<PathBuf>,
    /// The exercise or assignment, whose starters and course files do not count
    #[arg(long, value_name = "EXERCISE")]
    exercise: Option<String>,
    /// A past term's download or results folder, to compare with too; repeat it for each term
    #[arg(long, value_name = "PATH")]
    against: Vec<PathBuf>,
    /// List the pairs that are at least this alike, from 0 to 1 [default: those that stand out from the class]
    #[arg(long, value_name = "X", value_parser = fraction)]
    min: Option<f64>,
    /// How to print the pairs
    #[arg(long, default_value = "text")]
    format: Format,
    /// How the download names its files [default: told from the names]
    #[arg(long)]
    layout: Option<DownloadLayout>,
    #[command(flatten)]
    jobs: Jobs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Csv,
    Json,
}

fn fraction(word: &str) -> Result<f64, &'static str> {
    let number = word.parse().ok().filter(|number| (0.0..=1.0).contains(number));
    number.ok_or("give a number from 0 to 1, such as 0.5")
}

pub fn run(global: &Global, options: &Options) -> Result<Exit> {
    let assignment = options.exercise.as_deref().map(|name| global.assignment(name)).transpose()?;
    let mut supplied =
        options.starter.iter().map(|path| read_starter(path)).collect::<Result<Vec<_>>>()?;
    for exercise in assignment.iter().flat_map(|assignment| assignment.exercises()) {
        supplied.extend(similar::supplied(exercise)?);
    }
    let asked = assignment.as_ref().map(AskedNames::of).unwrap_or_default();
    let roster = Roster::read(&options.path, Path::new(""), &asked, options.layout, None)?;
    roster.notices.iter().for_each(|notice| note(&global.console, notice));
    let (console, jobs, names) = (&global.console, options.jobs.count(), roster.distinct_names());
    PastTerms::refuse_overlap(&options.against, &options.path)?;
    let past = PastTerms::read(&options.against, jobs)?;
    past.notices.iter().for_each(|notice| note(console, notice));
    let mut comparison = Comparison::new(&supplied, names.len());
    let compared = add_class(console, &mut comparison, &roster, &names, jobs)?;
    add_past(console, &mut comparison, &past, jobs)?;
    ensure!(
        compared > 0 && compared + past.submissions.len() > 1,
        "{} has code from {}, so there is no pair to compare; give the whole class's download or folder",
        options.path.display(),
        text::count(compared, "student")
    );
    let findings = comparison.find(options.min, |a, b| roster.are_partners(a, b));
    findings.notes.iter().for_each(|words| note(console, words));
    if !findings.set_aside.is_empty() {
        let students: Vec<_> = findings.set_aside.iter().map(|&at| &names[at]).collect();
        note(console, &format!("{SET_ASIDE} {}", list(&students)));
    }
    let report = LeadsReport {
        comparison: &comparison,
        findings: &findings,
        students: &names,
        past: &past.submissions,
        read: &|at| Ok(roster.code_of(&roster.students[at])?.files),
    };
    match options.format {
        Format::Csv => console.out(&report.csv()?),
        Format::Json => console.out(&format!("{:#}\n", report.json())),
        Format::Text => {
            let students = text::count(compared, "student");
            let found = report.summary(options.min);
            let summary = format!("Compared {students} from {}: {found}", roster.layout);
            for paragraph in std::iter::once(summary).chain(past.summary()) {
                console.out(&joined(wrap(&paragraph, console::width())));
            }
            console.out(&report.text(console::width())?);
        }
    }
    Ok(Exit::Success)
}

fn read_starter(path: &Path) -> Result<SourceFile> {
    let name = path.to_string_lossy().into_owned();
    ensure!(!path.is_dir(), "{name} is a folder; give --starter once for each source file in it");
    let file = SourceFile { name, text: source::read(path)? };
    ensure!(
        Fingerprint::of([&file]).unread.is_empty(),
        "cannot read {} as source; give --starter a file of code, with its language's extension",
        file.name
    );
    Ok(file)
}

/// Adds each student's code to the comparison, and says what is left out. Returns how many students
/// have code.
fn add_class(
    console: &Console,
    comparison: &mut Comparison,
    roster: &Roster,
    names: &[String],
    jobs: usize,
) -> Result<usize> {
    let read = |&at: &usize| {
        let code = roster.code_of(&roster.students[at])?;
        anyhow::Ok((&names[at], Fingerprint::of(&code.files), code.files.len(), code.refused))
    };
    let (everyone, mut without_code): (Vec<_>, Vec<_>) = ((0..names.len()).collect(), Vec::new());
    let flow = parallel::in_order(&everyone, jobs, read, |read| {
        let (name, fingerprint, files, refused) =
            read.map_or_else(ControlFlow::Break, ControlFlow::Continue)?;
        let unread = fingerprint.unread.iter().map(|file| format!("{file} cannot be parsed"));
        for why in refused.into_iter().chain(unread) {
            note(console, &format!("Not compared, from {name}: {why}"));
        }
        if files == fingerprint.unread.len() {
            without_code.push(name);
        }
        comparison.add(fingerprint);
        ControlFlow::Continue(())
    });
    if let ControlFlow::Break(error) = flow {
        return Err(error);
    }
    if !without_code.is_empty() {
        note(console, &format!("No code to compare from: {}", list(&without_code)));
    }
    Ok(names.len() - without_code.len())
}

fn add_past(
    console: &Console,
    comparison: &mut Comparison,
    past: &PastTerms,
    jobs: usize,
) -> Result<()> {
    let fingerprints = parallel::try_map(&past.submissions, jobs, |work| {
        anyhow::Ok(Fingerprint::of(&work.files))
    })?;
    for (work, fingerprint) in past.submissions.iter().zip(fingerprints) {
        for file in &fingerprint.unread {
            note(console, &format!("Not compared, from {}: {file} cannot be parsed", work.label()));
        }
        comparison.add(fingerprint);
    }
    Ok(())
}

fn note(console: &Console, words: &str) {
    console.err(&joined(wrap(words, console::width())));
}
