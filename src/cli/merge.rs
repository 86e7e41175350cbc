//! `harness merge`

use std::path::PathBuf;

use anyhow::Result;
use harness_base::text;

use super::Exit;
use super::console::Console;
use super::grade::Destination;
use crate::class::Shards;

#[derive(clap::Args)]
pub struct Options {
    /// The --out folder of each `harness grade --shard`
    #[arg(required = true, value_name = "DIR")]
    shards: Vec<PathBuf>,
    #[command(flatten)]
    destination: Destination,
}

pub fn run(console: &Console, options: &Options) -> Result<Exit> {
    let shards = Shards::check(&options.shards, &options.destination.out)?;
    let (exercise, marking) = (shards.exercise().to_owned(), shards.marking().clone());
    let title = shards.title().to_owned();
    options.destination.publish(console, &exercise, &title, &marking, |store| {
        let manifest = shards.join(store)?;
        console.out(&format!(
            "Joined {}, with {}.\n",
            text::count(options.shards.len(), "shard"),
            text::count(manifest.students.len(), "student")
        ));
        Ok(manifest)
    })
}
