//! `harness stress`

use anyhow::{Result, ensure};
use harness_base::text;
use harness_languages::{BuildError, Workload};
use harness_sandbox::Cancel;
use indicatif::ProgressBar;

use super::target::Target;
use super::{Exit, Global, Jobs, console, own_cases, rerun};
use crate::judge::{Judge, Oracle, Purpose};
use crate::outcome::WhyNotRun;
use crate::report::terminal;
use crate::stress::{Search, Source, Stress};

/// An input of at most this many bytes is short enough to print in a command with `--input`.
const LONGEST_TYPED: usize = 2000;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    target: Target,
    /// Repeats the inputs of an earlier run [default: a new one, which is shown]
    #[arg(long)]
    seed: Option<u32>,
    /// How many inputs to make, of which repeats are left out; an exercise with no more than this has them all tried
    #[arg(long, value_name = "N", default_value = "200", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    runs: u32,
    /// Keep the failure as a case, which `test` runs from now on and counts for no points
    #[arg(long, value_name = "NAME")]
    save: Option<String>,
    #[command(flatten)]
    jobs: Jobs,
}

pub fn run(global: &Global, options: &Options) -> Result<Exit> {
    let work = options.target.resolve_with_homework(global)?;
    ensure!(
        work.homework.is_none(),
        "stress needs an exercise with a reference solution. To test {} on its samples: {}",
        work.name,
        work.suggest(global, "test", &[])
    );
    let exercise = work.exercise(global)?;
    let engine = global.engine(Workload::Single)?;
    let oracle = Oracle::new(&engine, &exercise);
    oracle.require_reference("stress")?;
    let submission = work.submission(global, &exercise)?;
    let judge = Judge::new(&engine, &exercise, false)?.explaining(submission.files(work.path()));
    let build = match judge.build(&submission, Purpose::Verdict, &Cancel::default()) {
        Ok(build) => build,
        Err(BuildError::Internal(error)) => return Err(error),
        Err(BuildError::Rejected(error)) => {
            global.console.out(&terminal::plain(
                &exercise,
                &judge.unjudged(Some(&submission), &[], Some(WhyNotRun::Compile(error))),
            ));
            return Ok(Exit::NotPassed);
        }
    };

    // Making the inputs can take a while, so the heading is printed first.
    let mut report = console::report(&exercise, ["input"].into_iter());
    global.console.out(&report.header(Some(&submission.name), submission.language()));
    let stress = Stress { judge: &judge, oracle: &oracle, jobs: options.jobs.count() };
    let seed = options.seed.unwrap_or_else(|| fastrand::u32(..1_000_000));
    let plan = stress.plan(options.runs as usize, seed.into())?;
    let count = text::count(plan.inputs.len(), "input");
    global.console.prose(&match plan.source {
        Source::Exhaustive => format!("Trying every input that the constraints allow ({count}).\n"),
        Source::Random => format!("Trying {count}, made at random (--seed {seed}).\n"),
        Source::Generator => {
            format!("Trying {count} from the exercise's generator (--seed {seed}).\n")
        }
    });

    if !plan.sizes.is_empty() {
        global.console.out(
            &(textwrap::fill(&format!("Sizes: {}.", plan.sizes.join("; ")), console::width())
                + "\n"),
        );
    }

    let progress = ProgressBar::new(plan.inputs.len() as u64);
    let search = stress
        .search(&judge.runner(&build).expecting(plan.inputs.len()), &plan, || progress.inc(1));
    progress.finish_and_clear();
    let Search { found, unanswered } = search?;
    let Some(mut found) = found else {
        global.console.prose(&match unanswered {
            0 => "They all passed.\n".to_owned(),
            _ => {
                format!("The reference could not answer {unanswered} of them. The others passed.\n")
            }
        });
        return Ok(Exit::Success);
    };
    global.console.prose("This is the smallest failure that was found:\n\n");
    judge.explain((&submission, &build), &found.trial, &mut found.outcome, &Cancel::default());
    global.console.out(&report.case(&found.outcome));
    rerun::show_finding(
        &global.console,
        &judge,
        &submission,
        &mut report,
        &found.outcome,
        &found.trial,
        &Cancel::default(),
    );
    if let Some(name) = &options.save {
        let file = own_cases::file_of(&work, &exercise, &submission);
        own_cases::save(&global.console, &file, &exercise, name, &found.trial)?;
        global.console.invite("Repeat it:", &work.suggest(global, "test", &["--case", name]));
        return Ok(Exit::NotPassed);
    }
    let input = found.trial.input.text()?;
    let (seed, runs) = (seed.to_string(), options.runs.to_string());
    let command = match input.len() {
        ..=LONGEST_TYPED => work.suggest(global, "test", &["--input", &input]),
        _ => work.suggest(global, "stress", &["--seed", &seed, "--runs", &runs]),
    };
    global
        .console
        .prose("To keep it as a case of your own, add --save NAME to the command below.\n");
    global.console.invite("Repeat it:", &command);
    Ok(Exit::NotPassed)
}
