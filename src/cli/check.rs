//! `harness check`

use std::io::{IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use harness_base::text;
use harness_languages::Workload;

use super::{Exit, Global, console, inputs};
use crate::check::Check;
use crate::exercise::{Answer, Channel, Data, Exercise};
use crate::judge::Oracle;
use crate::outcome::CaseFailure;
use crate::report::{EXPLANATION_WIDTH, explain, hang, joined, wrap};
use crate::run::{Observed, RunFailure};

#[derive(clap::Args)]
pub struct Options {
    /// An id from `harness list`, or an exercise's folder
    exercise: String,
    /// The saved output; for a function, its value as JSON [default: standard input]
    file: Option<PathBuf>,
    /// The input that the output answers
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with = "case")]
    input: Option<String>,
    /// The case that the output answers
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    /// Blanks at line ends, CRLF and a missing final newline fail too
    #[arg(long)]
    strict: bool,
}

pub fn run(global: &Global, options: &Options) -> Result<Exit> {
    let exercise = global.exercise(&options.exercise)?;
    if exercise.has_tests() && !exercise.cases.iter().any(|case| case.is_plain()) {
        bail!("unit tests have to be run: harness test {}", text::shell_word(&options.exercise));
    }
    let engine = global.engine(Workload::Single)?;
    let oracle = Oracle::new(&engine, &exercise);
    let trial = match &options.input {
        Some(text) => {
            oracle.trial_of("input", inputs::typed_input(&global.console, &exercise, text)?)?
        }
        None => match oracle
            .trials(&inputs::chosen_cases(&exercise, options.case.as_slice())?, 1)?
            .as_slice()
        {
            [only] => only.clone(),
            _ => bail!(
                "{} has several cases; say which input this output answers, with --input TEXT or --case NAME",
                exercise.id
            ),
        },
    };

    let printed = |channel: &Channel| matches!(channel, Channel::Stdout | Channel::Call(_));
    let expected = match trial.expected.as_slice() {
        [only] if printed(&only.channel) => only,
        _ => bail!(
            "this case judges more than one output, so it has to be run: harness test {}",
            text::shell_word(&options.exercise)
        ),
    };
    let limit = exercise.limits_for(None).output;
    let bytes = read_output(options, limit + 1)?;
    if !options.strict
        && let Some(guess) = text::Decoded::of(&bytes).guess(Path::new("the output"))
    {
        global.console.err(&joined(hang("Note: ", &format!("{guess}."), console::width())));
    }
    let checked = if bytes.len() as u64 > limit {
        Err(CaseFailure::Run(RunFailure::Output { limit }))
    } else {
        let got = answer(&exercise, &expected.answer, bytes, options.strict)?;
        let observed =
            Observed { answers: [(expected.channel.clone(), got)].into(), ..Observed::default() };
        let (ruling, _) =
            Check::new(&engine, &exercise, options.strict)?.ruling_for(&trial, &observed)?;
        match ruling.difference {
            Some(difference) => Err(CaseFailure::Answer(difference)),
            None => Ok(ruling.notes),
        }
    };
    global.console.out(if checked.is_ok() { "SUCCESS\n" } else { "failure\n" });
    match &checked {
        _ if trial.case.hidden => {}
        Ok(notes) => global
            .console
            .err(&joined(notes.iter().flat_map(|note| hang("Note: ", note, console::width())))),
        Err(fault) => {
            let reason = wrap(&format!("{}: {fault}", fault.verdict().words()), console::width());
            global
                .console
                .err(&joined([reason, explain::fault(fault, EXPLANATION_WIDTH)].concat()));
        }
    }
    Ok(if checked.is_ok() { Exit::Success } else { Exit::NotPassed })
}

fn read_output(options: &Options, most: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match options.file.as_ref().filter(|file| file.as_os_str() != "-") {
        Some(file) => std::fs::File::open(file)
            .and_then(|file| file.take(most).read_to_end(&mut bytes))
            .with_context(|| {
                format!(
                    "cannot read {}; give the file that holds your program's output",
                    file.display()
                )
            })?,
        None => {
            let stdin = std::io::stdin();
            let name = &options.exercise;
            ensure!(
                options.file.is_some() || !stdin.is_terminal(),
                "there is no output to check; name a file, or pipe it in: {} | harness check {name}",
                text::program_word("./program")
            );
            stdin.take(most).read_to_end(&mut bytes).context("cannot read standard input")?
        }
    };
    Ok(bytes)
}

fn answer(exercise: &Exercise, expected: &Answer, bytes: Vec<u8>, strict: bool) -> Result<Answer> {
    match expected {
        Answer::Value(_) => {
            serde_json::from_str(&text::decode(&bytes)).map(Answer::Value).map_err(|error| {
                anyhow!("{} asks for a function, so give its value as JSON: {error}", exercise.id)
            })
        }
        _ if strict => Ok(Answer::Output(Data::new(bytes))),
        // A shell or an editor may have saved the output in another encoding. CRLF is kept, so that
        // the checker can note it.
        _ => {
            let saved = text::to_unicode(&bytes);
            Ok(Answer::Output(Data::new(if saved.contains('\n') {
                saved
            } else {
                saved.replace('\r', "\n")
            })))
        }
    }
}
