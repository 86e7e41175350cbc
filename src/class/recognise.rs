//! Which layout a download has.

use std::collections::HashSet;

use anyhow::{Result, bail};

use super::bundle::{Entry, Kind};
use super::layout::Layout;
use super::{gradescope, plain};

pub struct Recognised {
    pub layout: Layout,
    /// The folders that wrap the whole class, with a final `/`.
    pub wrapper: String,
    pub notice: Option<String>,
}

/// A name directly inside the wrapper, and whether it is a folder's.
type Top<'a> = (&'a str, bool);

/// `stems` are those of the files that are asked for. `told` is the layout that the user named.
pub fn recognise(entries: &[Entry], stems: &[&str], told: Option<Layout>) -> Result<Recognised> {
    let (mut wrapper, mut plain_wrapper, mut notice) = (String::new(), None, None);
    loop {
        let inside = entries.iter().filter_map(|entry| {
            let name = entry.name.strip_prefix(&wrapper)?;
            let (top, below) = name.split_once('/').unwrap_or((name, ""));
            let is_folder = entry.kind == Kind::Folder || !below.is_empty();
            (!matches!(top, "" | "..")).then_some((top, is_folder))
        });
        let tops: HashSet<Top> = inside.collect();
        let work: Vec<_> = tops
            .iter()
            .filter(|(top, is_folder)| *is_folder || !plain::is_paperwork(top))
            .collect();
        for layout in Layout::SYSTEMS {
            let named = named(layout, &tops);
            let is_likely = 2 * named.len() >= work.len().max(1)
                && (layout != Layout::Gradescope || tops.contains(&(gradescope::METADATA, false)));
            match told {
                Some(told) if told != layout || named.is_empty() => {}
                None if !is_likely => {}
                None if merges_people(layout, &named) => {
                    notice = Some(format!(
                        "The names are like those of {layout}, but that would give one student many files of one name, so each file was taken as a student. If that is wrong, add --layout."
                    ));
                }
                _ => return Ok(Recognised { layout, wrapper, notice: None }),
            }
        }
        let [(lone, true)] = work[..] else { break };
        let inner = format!("{wrapper}{lone}/");
        let files = entries.iter().filter(|entry| entry.kind != Kind::Folder);
        let names: Vec<_> = files.filter_map(|entry| entry.name.strip_prefix(&inner)).collect();
        if plain::is_one_submission(&names, stems) {
            plain_wrapper.get_or_insert(wrapper);
        }
        wrapper = inner;
    }
    if let Some(told) = told.filter(|&told| told != Layout::Plain) {
        bail!("no file is named as in {told}; give the download as it came, or leave out --layout");
    }
    Ok(Recognised { layout: Layout::Plain, wrapper: plain_wrapper.unwrap_or(wrapper), notice })
}

/// The names that are in a system's form.
fn named<'a>(layout: Layout, tops: &HashSet<Top<'a>>) -> Vec<&'a str> {
    let fits = |(top, is_folder): &&Top| {
        layout.read(top).is_some() && !(*is_folder && layout == Layout::Canvas)
    };
    tops.iter().filter(fits).map(|(top, _)| *top).collect()
}

/// Whether over a third of the files would have the name of another in the same student's attempt,
/// as `hw_1_20250001_solution.py` and its neighbours would in Canvas's reading.
fn merges_people(layout: Layout, names: &[&str]) -> bool {
    let labels = names.iter().filter_map(|name| layout.read(name));
    let files: Vec<_> = (labels.filter(|label| !label.file.is_empty()))
        .map(|label| (label.id, label.attempt, label.file))
        .collect();
    3 * files.iter().collect::<HashSet<_>>().len() < 2 * files.len()
}
