//! Tells which layout a download has.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, bail};
use harness_base::path::SlashPath;

use super::bundle::{Bundle, EntryKind};
use super::layout::{DownloadLayout, Label};
use super::{gradescope, plain, student};

pub struct Recognised {
    pub layout: DownloadLayout,
    /// The folders that wrap the whole class, with a final `/`.
    pub wrapper: String,
    pub notice: Option<String>,
}

/// A name directly inside the wrapper, and whether it is a folder's.
type TopName<'a> = (&'a str, bool);

/// Recognises the layout. `stems` are the names, without extensions, of the files that the
/// assignment asks for. `told` is the layout that the user named.
pub fn recognise(
    Bundle { entries, clones, .. }: &Bundle,
    stems: &[&str],
    told: Option<DownloadLayout>,
) -> Result<Recognised> {
    let (mut wrapper, mut plain_wrapper, mut notice) = (String::new(), None, None);
    loop {
        let inside = entries.iter().filter_map(|entry| {
            let name = entry.name.strip_prefix(&wrapper)?;
            let (top, below) = SlashPath::new(name).split_first();
            if matches!(top, "" | "..") {
                return None;
            }
            Some((top, entry.kind == EntryKind::Folder || !below.is_empty()))
        });
        let tops: HashSet<TopName> = inside.collect();
        let work: Vec<_> = tops
            .iter()
            .filter(|(top, is_folder)| *is_folder || !plain::is_paperwork(top))
            .collect();
        for layout in DownloadLayout::SYSTEMS {
            let named = named(layout, &tops);
            let is_likely = 2 * named.len() >= work.len().max(1)
                && (layout != DownloadLayout::Gradescope
                    || tops.contains(&(gradescope::METADATA, false)));
            match told {
                Some(told) if told != layout || named.is_empty() => {}
                None if !is_likely => {}
                None if merges_people(layout, &tops, stems) => {
                    notice = Some(format!(
                        "The names are like those of {layout}, but that would give one student what looks like the work of several, so each file was taken as a student. If that is wrong, add --layout."
                    ));
                }
                _ => return Ok(Recognised { layout, wrapper, notice: None }),
            }
        }
        let [(lone, true)] = work[..] else { break };
        let inner = format!("{wrapper}{lone}/");
        let files = entries.iter().filter(|entry| entry.kind != EntryKind::Folder);
        let names: Vec<_> = files.filter_map(|entry| entry.name.strip_prefix(&inner)).collect();
        // An instructor may keep a whole class in a repository, which is then not one student's.
        let is_clone = clones.contains(inner.trim_end_matches('/'))
            && clones.iter().filter(|clone| clone.starts_with(&inner)).count() < 2
            && !plain::has_several_solutions(&names, stems);
        if is_clone || plain::is_one_submission(&names, stems) {
            plain_wrapper.get_or_insert(wrapper);
        }
        wrapper = inner;
    }
    if let Some(told) = told.filter(|&told| told != DownloadLayout::Plain) {
        bail!("no file is named as in {told}; give the download as it came, or leave out --layout");
    }
    Ok(Recognised {
        layout: DownloadLayout::Plain,
        wrapper: plain_wrapper.unwrap_or(wrapper),
        notice,
    })
}

/// Returns the names that are in a system's form.
fn named<'a>(layout: DownloadLayout, tops: &HashSet<TopName<'a>>) -> Vec<&'a str> {
    let fits = |(top, is_folder): &&TopName| {
        layout.read(top).is_some() && !(*is_folder && layout == DownloadLayout::Canvas)
    };
    tops.iter().filter(fits).map(|(top, _)| *top).collect()
}

/// Whether reading the names in this layout would put different people's work under one student.
fn merges_people(layout: DownloadLayout, tops: &HashSet<TopName>, stems: &[&str]) -> bool {
    let mut files: Vec<_> =
        tops.iter().filter_map(|(top, is_folder)| Some((layout.read(top)?, *is_folder))).collect();
    files.retain(|(label, _)| !label.file.is_empty());
    let is_over_a_third_repeated = |distinct: usize| 3 * distinct < 2 * files.len();

    // Names such as `hw_1_20250001_solution.py` fit Canvas's pattern by chance. Read that way, they
    // would all be the file `solution.py` of the one student with id 1.
    let names: HashSet<_> =
        files.iter().map(|(label, _)| (&label.id, label.attempt, &label.file)).collect();
    if is_over_a_third_repeated(names.len()) {
        return true;
    }
    // Only Canvas's pattern needs more checks. The other systems' patterns are too distinctive to
    // match by chance.
    if layout != DownloadLayout::Canvas {
        return false;
    }
    // Canvas gives every attachment its own number. If numbers repeat, as in `hw_1_2025_ada.c` and
    // `hw_1_2025_bo.c`, the names are not from Canvas.
    let attachments: HashSet<_> =
        files.iter().map(|(label, _)| (&label.id, label.upload)).collect();
    is_over_a_third_repeated(attachments.len()) || has_too_many_solutions(&files, stems)
}

/// Whether the average student would have more whole solutions than the class has students. That
/// happens when names such as `hw_1_20250001_ada.zip` are misread as Canvas's, so that they all get
/// the id 1. The threshold is high because real students may hand in two archives each.
fn has_too_many_solutions(files: &[(Label, bool)], stems: &[&str]) -> bool {
    let mut by_student: HashMap<&str, Vec<(String, bool)>> = HashMap::new();
    let mut owners: HashMap<String, HashSet<&str>> = HashMap::new();
    for (label, is_folder) in files {
        let name = student::resubmitted(&label.file).map_or(label.file.clone(), |(name, _)| name);
        by_student.entry(&label.id).or_default().push((name.clone(), *is_folder));
        owners.entry(name).or_default().insert(&label.id);
    }
    let mut solutions = 0;
    for own in by_student.values() {
        // Keep only the file names that could be a person's name. That excludes names that the
        // exercise asks for, and names that several students use.
        let personal =
            own.iter().filter(|(name, _)| !plain::is_main(name, stems) && owners[name].len() == 1);
        let (packed, loose): (Vec<_>, Vec<_>) =
            personal.partition(|(name, is_folder)| *is_folder || plain::is_archive(name));
        solutions += packed.len();
        // Loose source files count as separate solutions only if there are more than two and none
        // is a main file. Otherwise they are probably one program.
        let sources = loose.iter().filter(|(name, _)| plain::is_source(name)).count();
        if sources > 2 && !own.iter().any(|(name, _)| plain::is_main(name, stems)) {
            solutions += sources;
        }
    }
    solutions > by_student.len().pow(2)
}
