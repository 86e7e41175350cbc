//! `harness mark`

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use harness_base::text;

use super::Exit;
use super::console::Console;
use super::grade::HandingBack;
use crate::class::{Session, Shard};
use crate::server::Server;

#[derive(clap::Args)]
pub struct Options {
    /// The --out folder of `harness grade` or `harness merge`
    results: PathBuf,
    /// Your name, which each of your marks records [default: your login]
    #[arg(long = "as", value_name = "NAME")]
    marker: Option<String>,
    /// Mark the Kth of N shares of the class
    #[arg(long, value_name = "K/N")]
    share: Option<Shard>,
    /// Start with the students' names hidden
    #[arg(long)]
    hide_names: bool,
    /// The port on 127.0.0.1 [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address, and start no browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten, next_help_heading = "To add to the options of the last `grade`")]
    handing_back: HandingBack,
}

pub fn run(console: &Console, options: &Options) -> Result<Exit> {
    let marker = marker(options)?;
    let settings = options.handing_back.settings();
    let session = Session::open(&options.results, &marker, options.share, &settings, || {
        console.err("Waiting for another run that is writing to this folder.\n");
    })?;
    let (title, own_file) = (session.title().to_owned(), session.own_file()?);
    let server = Server::bind(session, options.port.unwrap_or(0))?;
    let list = if options.share.is_some() { "#show=share" } else { "" };
    let address = server.address(options.hide_names) + list;

    console.prose(&text::printable(&format!("Marking {title} as {marker}, at:\n")));
    console.out(&format!("\n  {address}\n\n"));
    console.prose(&text::printable(&format!(
        "Keep this address to yourself. Each mark is saved at once, in {}. Press Finish on the page to write the files to upload, and Ctrl-C here to stop.\n",
        own_file.display()
    )));
    if !options.no_open
        && harness_sandbox::open_in_browser(&server.one_time_address(&address)).is_err()
    {
        console.note("no browser could be started, so open the address yourself");
    }
    match server.run()? {}
}

fn marker(options: &Options) -> Result<String> {
    let login = || ["USER", "USERNAME", "LOGNAME"].iter().find_map(|name| std::env::var(name).ok());
    let name = options.marker.clone().or_else(login).context("give your name, as in --as ann")?;
    ensure!(
        name.contains(char::is_alphanumeric) && !name.contains(char::is_control),
        "give your name in letters or digits, as in --as ann"
    );
    Ok(name.trim().to_owned())
}
