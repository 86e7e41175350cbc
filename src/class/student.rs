//! One student's files: which of their uploads count, and under what names.

use std::collections::{BTreeMap, HashSet};

use harness_base::path::SlashPath;

use super::asked_names::AskedNames;
use super::bundle::{Bundle, EntryKind};
use super::layout::{self, DownloadLayout, Label};
use super::plain;
use crate::exercise::HandedIn;

pub struct Student {
    pub name: String,
    pub id: String,
    pub school_id: String,
    /// The name of the student's files among the results. No two slugs differ only in letter case.
    pub slug: String,
    pub late: bool,
    /// The time of the latest attempt.
    pub time: Option<HandedIn>,
    /// The files that count.
    pub files: Vec<Upload>,
    /// Whether an earlier attempt was ignored for a later one.
    pub has_earlier_attempt: bool,
    pub attention: Vec<String>,
}

pub struct Upload {
    /// The student's own name for the file.
    pub name: String,
    /// The file's index in the bundle.
    pub entry: usize,
    /// A number that is greater for a later attempt.
    pub attempt: u64,
    /// Canvas's number for the file, which is greater for a later one. It is 0 in other systems.
    pub order: u64,
    pub time: Option<HandedIn>,
}

/// A label, and the index of the bundle's entry that it came from.
pub type LabelledEntry = (Label, usize);

impl Student {
    /// Makes a student from `claims`, which are all the download's entries that are labelled as
    /// theirs.
    pub fn new(
        mut claims: Vec<LabelledEntry>,
        bundle: &Bundle,
        layout: DownloadLayout,
        asked: &AskedNames,
    ) -> Self {
        let Label { student: name, id, school_id, .. } = claims[0].0.clone();
        let attempts: HashSet<_> = claims.iter().map(|(label, _)| label.attempt).collect();
        let mut attention = Vec::new();
        let has_earlier_attempt = attempts.len() > 1 && !layout.uploads_add_up();
        if has_earlier_attempt {
            attention.push(format!("{} attempts; the latest counts", attempts.len()));
            let latest = attempts.iter().copied().max();
            claims.retain(|(label, _)| Some(label.attempt) == latest);
        } else if attempts.len() > 1 {
            attention.push(format!("{} uploads; the latest of each file counts", attempts.len()));
        }
        claims.sort_by_key(|(label, _)| {
            (label.attempt, label.upload, resubmitted(&label.file).map(|(_, n)| n))
        });
        let late = claims.last().is_some_and(|(label, _)| label.late);
        let time = claims.last().and_then(|(label, _)| label.time);

        claims.retain(|(label, index)| {
            !label.file.is_empty() && bundle.entries[*index].kind != EntryKind::Folder
        });
        let files = restore_names(claims, layout, asked, &mut attention);
        let name = if name.trim().is_empty() { id.clone() } else { name };
        Self {
            name,
            id,
            school_id,
            slug: String::new(),
            late,
            time,
            files,
            has_earlier_attempt,
            attention,
        }
    }

    /// Returns the upload that a file came in, by itself or inside an archive.
    pub fn upload_of(&self, file: &str) -> Option<&Upload> {
        let exact = self.files.iter().find(|upload| {
            SlashPath::new(file).inside(SlashPath::new(&upload.name)).is_some()
                || plain::without_txt(&upload.name) == Some(file)
        });
        // A file is built under the name that the exercise asks for, whose letter case may differ.
        exact.or_else(|| self.files.iter().find(|upload| upload.name.eq_ignore_ascii_case(file)))
    }
}

/// Returns the latest version of each file, under the name that the student gave it. `claims` are
/// in order of upload.
fn restore_names(
    claims: Vec<LabelledEntry>,
    layout: DownloadLayout,
    asked: &AskedNames,
    attention: &mut Vec<String>,
) -> Vec<Upload> {
    // Whether `given` is a resubmission of `original`, as `queens-2.py` is of `queens.py`. Canvas
    // adds such a number to any file that is uploaded again. In other systems, the student more
    // likely chose the number.
    let is_numbered = |given: &str, original: &str| match layout {
        DownloadLayout::Canvas => asked.has(original) || !asked.has_loosely(given),
        DownloadLayout::Plain => false,
        _ => asked.has(original),
    };
    let (mut latest, mut also) = (BTreeMap::new(), Vec::new());
    for (Label { file: given, attempt, upload: order, time, .. }, entry) in claims {
        let name = (resubmitted(&given).map(|(original, _)| original))
            .filter(|original| !asked.has(&given) && is_numbered(&given, original))
            .unwrap_or_else(|| given.clone());
        // A header may really be called `part-2.h`, so it is kept both with and without its number.
        if name != given && plain::is_header(&given) {
            also.push(Upload { name: given.clone(), entry, attempt, order, time });
        }
        let key = if layout == DownloadLayout::Canvas { name.to_lowercase() } else { name.clone() };
        if let Some((earlier, replaced)) =
            latest.insert(key, (given.clone(), Upload { name, entry, attempt, order, time }))
            && replaced.attempt == attempt
        {
            // `hw-1.py` and `hw-2.py` may be for two parts, so the earlier one is not thrown away.
            if earlier != replaced.name
                && plain::is_source(&earlier)
                && asked.leaves_part_open(&earlier)
            {
                attention.push(format!("{given} was taken as {}, beside {earlier}", replaced.name));
                also.push(Upload { name: earlier, ..replaced });
            } else {
                attention.push(format!("{given} was taken as a later version of {earlier}"));
            }
        }
    }
    latest.into_values().map(|(_, file)| file).chain(also).collect()
}

/// Splits off the number that is added to a re-uploaded file's name: `queens-2.cpp` gives
/// `queens.cpp` and 2. Once the numbers pass 7, Canvas appends a UUID instead of a number.
pub fn resubmitted(name: &str) -> Option<(String, u64)> {
    let is_uuid = |word: &str| {
        word.split('-').map(str::len).eq([8, 4, 4, 4, 12])
            && word.chars().all(|c| c == '-' || c.is_ascii_hexdigit())
    };
    if SlashPath::new(name).is_in_subfolder() {
        return None;
    }
    name.rmatch_indices('-').find_map(|(at, _)| {
        let rest = &name[at + 1..];
        let (mark, ending) = rest.split_at(rest.find('.').unwrap_or(rest.len()));
        let count = if is_uuid(mark) {
            u64::MAX
        } else if mark.len() <= 2 && !ending.is_empty() {
            layout::number(mark)?
        } else {
            return None;
        };
        Some((format!("{}{ending}", &name[..at]), count))
    })
}
