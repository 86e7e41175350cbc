//! Who handed in what: a download's entries, sorted out by student.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::bundle::{Bundle, Entry, Kind};
use super::layout::{self, Label, Layout};
use super::{gradescope, names, plain};
use crate::cache::Key;
use crate::{report, text};

pub struct Roster {
    pub layout: Layout,
    pub students: Vec<Student>,
    /// What concerns the download as a whole.
    pub notices: Vec<String>,
    pub(super) bundle: Bundle,
}

pub struct Student {
    pub name: String,
    pub id: String,
    /// Names the student's files among the results. No two differ only in letter case.
    pub slug: String,
    pub late: bool,
    /// The files that count: the student's name for each, and its index in the bundle.
    pub files: Vec<(String, usize)>,
    pub has_earlier_attempt: bool,
    pub attention: Vec<String>,
}

/// A label and the entry that it came from.
type Claim = (Label, usize);

impl Roster {
    /// `file` is the stem of the file that the exercise asks for.
    pub fn read(path: &Path, out: &Path, file: &str) -> Result<Self> {
        let bundle = Bundle::open(path, out)?;
        let (layout, wrapper) = recognise(&bundle.entries, file);
        let (mut claims, mut strays, mut unlabelled) = (Vec::new(), Vec::new(), HashSet::new());
        let mut metadata = None;
        for (index, entry) in bundle.entries.iter().enumerate() {
            let is_folder = entry.kind == Kind::Folder;
            let Some(name) = entry.name.strip_prefix(&wrapper) else {
                strays.extend((!is_folder).then_some(entry.name.as_str()));
                continue;
            };
            if let Some(label) = layout.read(name) {
                claims.push((label, index));
            } else if layout == Layout::Gradescope && name == gradescope::METADATA {
                metadata = Some(entry);
            } else if let Some(label) = plain::read(name, is_folder, file) {
                unlabelled.insert(label.id.clone());
                claims.push((label, index));
            } else if !is_folder && (layout, name) != (Layout::Brightspace, "index.html") {
                strays.push(name);
            }
        }
        if layout == Layout::Blackboard {
            read_receipts(&bundle, &mut claims);
        }
        if let Some(metadata) = metadata {
            claims = name_submitters(&bundle, metadata, claims).with_context(|| {
                format!("cannot read {}; export the submissions again", metadata.name)
            })?;
        }

        let mut by_student: BTreeMap<_, Vec<Claim>> = BTreeMap::new();
        for claim in claims {
            by_student
                .entry((claim.0.student.clone(), claim.0.id.clone()))
                .or_default()
                .push(claim);
        }
        let mut students = Vec::new();
        for ((name, id), claims) in by_student {
            let is_unlabelled = layout != Layout::Plain && unlabelled.contains(&id);
            let mut student = Student::new(name, id, claims, &bundle, layout, file);
            let guess =
                || format!("not named as in {layout}, so the file's name stands for the student");
            student.attention.extend(is_unlabelled.then(guess));
            students.push(student);
        }
        ensure!(
            !students.is_empty(),
            "{} holds no submission; give a course system's download, or a folder with a folder or file for each student",
            path.display()
        );
        give_slugs(&mut students);
        let notice = format!("Not taken as any student's work: {}", report::list(&strays));
        let notices = Vec::from_iter((!strays.is_empty()).then_some(notice));
        Ok(Self { layout, students, notices, bundle })
    }

    /// The same for the same students and files, zipped or not, on any machine.
    pub fn fingerprint(&self) -> String {
        let student = |student: &Student| {
            let files = student.files.iter().map(|(name, index)| {
                format!("{name} {:?}", self.bundle.checksum(&self.bundle.entries[*index]))
            });
            Key::new(&student.slug).with(&student.id).with_all(files).hex()
        };
        Key::new("download").with_all(self.students.iter().map(student)).hex()
    }
}

/// The layout, and the folders that wrap the whole class, with a final `/`.
fn recognise(entries: &[Entry], file: &str) -> (Layout, String) {
    let (mut wrapper, mut plain_wrapper) = (String::new(), None);
    loop {
        let inside = entries.iter().filter_map(|entry| {
            let name = entry.name.strip_prefix(&wrapper)?;
            let (top, below) = name.split_once('/').unwrap_or((name, ""));
            let is_folder = entry.kind == Kind::Folder || !below.is_empty();
            (!matches!(top, "" | "..")).then_some((top, is_folder))
        });
        let tops: HashSet<_> = inside.collect();
        let work =
            || tops.iter().filter(|(top, is_folder)| *is_folder || !plain::is_paperwork(top));
        let fits = |layout: &Layout| {
            let is_named = |(top, is_folder): &&(&str, bool)| {
                layout.read(top).is_some() && !(*is_folder && *layout == Layout::Canvas)
            };
            (*layout != Layout::Gradescope || tops.contains(&(gradescope::METADATA, false)))
                && 2 * tops.iter().filter(is_named).count() >= work().count().max(1)
        };
        if let Some(layout) = Layout::SYSTEMS.into_iter().find(fits) {
            return (layout, wrapper);
        }
        let [(lone, true)] = work().collect::<Vec<_>>()[..] else {
            return (Layout::Plain, plain_wrapper.unwrap_or(wrapper));
        };
        let inner = format!("{wrapper}{lone}/");
        let files = entries.iter().filter(|entry| entry.kind != Kind::Folder);
        let names: Vec<_> = files.filter_map(|entry| entry.name.strip_prefix(&inner)).collect();
        if plain::is_one_submission(&names, file) {
            plain_wrapper.get_or_insert(wrapper);
        }
        wrapper = inner;
    }
}

/// Blackboard's receipts give names and usernames. Without one, the username is what is left
/// after the assignment's name.
fn read_receipts(bundle: &Bundle, claims: &mut [Claim]) {
    let receipt = |index: usize| {
        let (entry, mut bytes) = (&bundle.entries[index], Vec::new());
        (entry.kind == Kind::File).then_some(())?;
        bundle.read(entry, |file| file.take(4096).read_to_end(&mut bytes)).ok()?.ok()?;
        let text = text::decode(&bytes);
        let (_, who) = text.lines().next()?.split_once(':')?;
        let (name, username) = who.trim().strip_suffix(')')?.rsplit_once('(')?;
        Some((name.trim().to_owned(), username.to_owned()))
    };
    let mut labelled: Vec<_> = claims.iter_mut().filter(|(label, _)| label.attempt > 0).collect();
    let known: BTreeMap<_, _> = (labelled.iter().filter(|(label, _)| label.file.is_empty()))
        .filter_map(|(label, index)| Some((label.id.clone(), receipt(*index)?)))
        .collect();
    let by_receipt =
        known.iter().find_map(|(id, (_, username))| id.strip_suffix(username.as_str()));
    let assignment = by_receipt.map(str::to_owned).unwrap_or_else(|| {
        let ids = labelled.iter().map(|(label, _)| label.id.as_str());
        let shared = ids.reduce(|a, b| &a[..text::common_start(a, b)]).unwrap_or_default();
        shared[..shared.rfind('_').map_or(0, |at| at + 1)].to_owned()
    });
    for (label, _) in &mut labelled {
        let username = label.id.strip_prefix(&assignment).unwrap_or(&label.id).to_owned();
        label.student = known.get(&label.id).map_or(&username, |(name, _)| name).clone();
        label.id = username;
    }
}

/// Gives each Gradescope folder to every member of its group.
fn name_submitters(bundle: &Bundle, metadata: &Entry, claims: Vec<Claim>) -> Result<Vec<Claim>> {
    let groups = gradescope::submitters(bundle, metadata)?;
    // One whose folder is absent still gets a row: a label with no file.
    let mut named: Vec<_> = groups.values().flatten().map(|member| (member.clone(), 0)).collect();
    for (label, index) in claims {
        match groups.get(&label.id) {
            None => named.push((label, index)),
            Some(members) => named.extend(
                members
                    .iter()
                    .map(|one| (Label { file: label.file.clone(), ..one.clone() }, index)),
            ),
        }
    }
    Ok(named)
}

impl Student {
    fn new(
        name: String,
        id: String,
        mut claims: Vec<Claim>,
        bundle: &Bundle,
        layout: Layout,
        file: &str,
    ) -> Self {
        let attempts: HashSet<_> = claims.iter().map(|(label, _)| label.attempt).collect();
        let latest = attempts.iter().copied().max();
        let mut attention = Vec::new();
        if attempts.len() > 1 {
            attention.push(format!("{} attempts; the latest counts", attempts.len()));
        }
        claims.retain(|(label, _)| Some(label.attempt) == latest);
        claims.sort_by_key(|(label, _)| (label.upload, resubmitted(&label.file).map(|(_, n)| n)));
        let late = claims.last().is_some_and(|(label, _)| label.late);

        claims.retain(|(label, index)| {
            !label.file.is_empty() && bundle.entries[*index].kind != Kind::Folder
        });
        let files = restore_names(claims, layout, file, &mut attention);
        let name = if name.trim().is_empty() { id.clone() } else { name };
        let has_earlier_attempt = attempts.len() > 1;
        Self { name, id, slug: String::new(), late, files, has_earlier_attempt, attention }
    }
}

/// Each file under the name that the student gave it, in its latest version. `claims` are in order
/// of upload, and `stem` is the name that the exercise asks for.
fn restore_names(
    claims: Vec<Claim>,
    layout: Layout,
    stem: &str,
    attention: &mut Vec<String>,
) -> Vec<(String, usize)> {
    let is_asked_for =
        |name: &str| name.split_once('.').is_some_and(|(own, _)| own.eq_ignore_ascii_case(stem));
    // Canvas numbers any file. Elsewhere a number is more likely the student's own.
    let is_numbered = |original: &String| match layout {
        Layout::Canvas => true,
        Layout::Plain => false,
        _ => is_asked_for(original),
    };
    let (mut latest, mut headers) = (BTreeMap::new(), Vec::new());
    for (Label { file: given, .. }, index) in claims {
        let original = (resubmitted(&given).map(|(original, _)| original))
            .filter(|original| !is_asked_for(&given) && is_numbered(original))
            .unwrap_or_else(|| given.clone());
        // A header may really be called `part-2.h`, so it answers to both names.
        if original != given && plain::is_header(&given) {
            headers.push((given.clone(), index));
        }
        let key = if layout == Layout::Canvas { original.to_lowercase() } else { original.clone() };
        if let Some((earlier, _)) = latest.insert(key, (given.clone(), (original, index))) {
            attention.push(format!("{given} was taken as a later version of {earlier}"));
        }
    }
    latest.into_values().map(|(_, file)| file).chain(headers).collect()
}

/// `queens.cpp` and 2, for `queens-2.cpp`.
fn resubmitted(name: &str) -> Option<(String, u64)> {
    let (stem, rest) = name.rsplit_once('-').filter(|_| !name.contains('/'))?;
    let (count, extension) = rest.split_once('.').filter(|(count, _)| count.len() <= 2)?;
    Some((format!("{stem}.{extension}"), layout::number(count)?))
}

/// The name alone where that is unique, else with the id. Leaves the students in order.
fn give_slugs(students: &mut [Student]) {
    let mut namesakes: HashMap<_, usize> = HashMap::new();
    for student in &*students {
        *namesakes.entry(names::for_file(&student.name).to_lowercase()).or_default() += 1;
    }
    let mut taken = HashSet::new();
    for student in &mut *students {
        let mut slug = names::for_file(&student.name);
        if namesakes[&slug.to_lowercase()] > 1 && student.id != student.name {
            slug = format!("{slug}_{}", names::for_file(&student.id));
        }
        student.slug.clone_from(&slug);
        for count in 2.. {
            if taken.insert(student.slug.to_lowercase()) {
                break;
            }
            student.slug = format!("{slug}_{count}");
        }
    }
    students.sort_by_cached_key(|student| student.slug.to_lowercase());
}
