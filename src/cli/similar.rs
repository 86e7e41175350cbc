//! `harness similar`

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use harness_base::parallel;
use harness_base::source::{self, SourceFile};
use harness_base::text::{self, list};

use super::console::{self, Console};
use super::{Exit, Global, Jobs};
use crate::class::{AskedNames, DownloadLayout, Roster};
use crate::report::csv::inert;
use crate::report::{fit, hang, joined, wrap};
use crate::similar::{
    self, CAUTION, Comparison, Fingerprint, LineSpan, Passage, SimilarPair, THRESHOLD,
};

/// How many pairs the text shows, and how many passages of each.
const MAX_PAIRS: usize = 50;
const MAX_PASSAGES: usize = 3;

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
    /// List the pairs that are at least this alike, from 0 to 1
    #[arg(long, value_name = "X", default_value_t = THRESHOLD, value_parser = fraction)]
    min: f64,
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
    let roster = Roster::read(&options.path, Path::new(""), &asked, options.layout)?;
    roster.notices.iter().for_each(|notice| note(&global.console, notice));
    let names = distinct_names(&roster);
    let mut comparison = Comparison::new(&supplied);
    let compared =
        add_class(&global.console, &mut comparison, &roster, &names, options.jobs.count())?;
    ensure!(
        compared > 1,
        "{} has code from {}, so there is no pair to compare; give the whole class's download or folder",
        options.path.display(),
        text::count(compared, "student")
    );
    if let Some(words) = comparison.set_aside(&names) {
        note(&global.console, &words);
    }
    let leads = comparison.leads(options.min);
    match options.format {
        Format::Csv => global.console.out(&csv(&leads, &names)?),
        Format::Text => {
            let (students, pairs) =
                (text::count(compared, "student"), text::count(leads.len(), "pair"));
            let summary = format!(
                "Compared {students} from {}: {pairs} with a similarity of {} or more.",
                roster.layout, options.min
            );
            global.console.out(&joined(wrap(&summary, console::width())));
            for lead in leads.iter().take(MAX_PAIRS) {
                global.console.out(&described(lead, &comparison, &roster, &names)?);
            }
            if leads.len() > MAX_PAIRS {
                global
                    .console
                    .out(&format!("\nThese are the first {MAX_PAIRS}; --format csv lists all.\n"));
            }
            if !leads.is_empty() {
                global.console.out(&format!("\n{}", joined(wrap(CAUTION, console::width()))));
            }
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

/// Returns each student's name. Students who share a name get their ids too.
fn distinct_names(roster: &Roster) -> Vec<String> {
    let mut bearers: HashMap<&str, usize> = HashMap::new();
    roster.students.iter().for_each(|student| *bearers.entry(&student.name).or_default() += 1);
    let names = roster.students.iter().map(|student| match bearers[student.name.as_str()] {
        1 => student.name.clone(),
        _ => format!("{} ({})", student.name, student.id),
    });
    names.collect()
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

fn note(console: &Console, words: &str) {
    console.err(&joined(wrap(words, console::width())));
}

fn csv(leads: &[SimilarPair], names: &[String]) -> Result<String> {
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record(["student_a", "student_b", "similarity"])?;
    for &SimilarPair { a, b, similarity } in leads {
        table.write_record([inert(&names[a]), inert(&names[b]), format!("{similarity:.3}")])?;
    }
    Ok(String::from_utf8(table.into_inner()?)?)
}

/// Describes a pair, with its longest passages.
fn described(
    lead: &SimilarPair,
    comparison: &Comparison,
    roster: &Roster,
    names: &[String],
) -> Result<String> {
    let files = |at: usize| roster.code_of(&roster.students[at]).map(|code| code.files);
    let (a, b) = (files(lead.a)?, files(lead.b)?);
    let mut passages = comparison.passages(&a, &b);
    passages.sort_by_key(|passage| std::cmp::Reverse(passage.a.lines.clone().count()));
    let place = |files: &[SourceFile], LineSpan { file, lines }: &LineSpan| {
        format!("{}:{}-{}", fit(&files[*file].name, console::width()), lines.start(), lines.end())
    };
    let both =
        |passage: &Passage| format!("{} and {}", place(&a, &passage.a), place(&b, &passage.b));
    let mut details: Vec<_> = passages.iter().take(MAX_PASSAGES).map(both).collect();
    let more = passages.len() - details.len();
    if more > 0 {
        details.push(format!("and {}", text::count(more, "other passage")));
    }
    let pair = format!(
        "{} and {}",
        fit(&names[lead.a], console::width()),
        fit(&names[lead.b], console::width())
    );
    let head = hang(&format!("{:.2}  ", lead.similarity), &pair, console::width());
    let details = details.iter().flat_map(|detail| hang("      ", detail, console::width()));
    Ok(format!("\n{}", joined(head.into_iter().chain(details))))
}
