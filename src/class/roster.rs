//! Groups a download's entries by student.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use harness_base::cache::Key;
use harness_base::text;

use super::asked_names::AskedNames;
use super::bundle::{Bundle, BundleEntry, EntryKind};
use super::classroom_roster::ClassroomRoster;
use super::layout::{DownloadLayout, Label};
use super::recognise::{Recognised, recognise};
use super::student::{LabelledEntry, Student, Upload};
use super::{gradescope, names, plain};

pub struct Roster {
    pub layout: DownloadLayout,
    pub students: Vec<Student>,
    /// Notices about the download as a whole.
    pub notices: Vec<String>,
    pub(super) bundle: Bundle,
}

impl Roster {
    /// Reads a download. `layout` is the one that the user named. `classroom` says who owns each
    /// clone.
    pub fn read(
        path: &Path,
        out: &Path,
        asked: &AskedNames,
        layout: Option<DownloadLayout>,
        classroom: Option<&ClassroomRoster>,
    ) -> Result<Self> {
        let stems = &asked.stems;
        let bundle = Bundle::open(path, out, &asked.dot_names)?;
        let Recognised { layout, wrapper, notice: doubt } =
            recognise(&bundle, stems, layout).with_context(|| path.display().to_string())?;
        let (mut claims, mut strays, mut unlabelled) = (Vec::new(), Vec::new(), HashSet::new());
        let mut metadata = None;
        for (index, entry) in bundle.entries.iter().enumerate() {
            let is_folder = entry.kind == EntryKind::Folder;
            let Some(name) = entry.name.strip_prefix(&wrapper) else {
                if !is_folder {
                    strays.push(entry.name.as_str());
                }
                continue;
            };
            if let Some(label) = layout.read(name) {
                claims.push((label, index));
            } else if layout == DownloadLayout::Gradescope && name == gradescope::METADATA {
                metadata = Some(entry);
            } else if let Some(label) = plain::read(name, is_folder, stems) {
                unlabelled.insert(label.id.clone());
                claims.push((label, index));
            } else if !is_folder && (layout, name) != (DownloadLayout::Brightspace, "index.html") {
                strays.push(name);
            }
        }
        if layout == DownloadLayout::Blackboard {
            read_receipts(&bundle, &mut claims);
        }
        if let Some(metadata) = metadata {
            claims = name_submitters(&bundle, metadata, claims).with_context(|| {
                format!("cannot read {}; export the submissions again", metadata.name)
            })?;
        }
        let mut problems = HashMap::new();
        if let Some(classroom) = classroom {
            ensure!(
                layout == DownloadLayout::Plain,
                "--roster is for a folder of clones, but {} is {layout}; leave --roster out",
                path.display()
            );
            (claims, problems) = classroom.name_owners(claims)?;
        }

        let mut by_student: BTreeMap<_, Vec<LabelledEntry>> = BTreeMap::new();
        for claim in claims {
            by_student
                .entry((claim.0.student.clone(), claim.0.id.clone()))
                .or_default()
                .push(claim);
        }
        let mut students = Vec::new();
        for ((_, id), claims) in by_student {
            let is_unlabelled = layout != DownloadLayout::Plain && unlabelled.contains(&id);
            let mut student = Student::new(claims, &bundle, layout, asked);
            if is_unlabelled {
                student.attention.push(format!(
                    "not named as in {layout}, so the file's name stands for the student"
                ));
            }
            student.attention.extend(problems.remove(&id));
            students.push(student);
        }
        ensure!(
            !students.is_empty(),
            "{} holds no submission; give a course system's download, or a folder with a folder or file for each student",
            path.display()
        );
        give_slugs(&mut students);
        let mut notices = Vec::from_iter(doubt);
        if !strays.is_empty() {
            notices.push(format!("Not taken as any student's work: {}", text::list(&strays)));
        }
        Ok(Self { layout, students, notices, bundle })
    }

    /// Returns a hash of the contents of a student's files, for a Moodle download only. Moodle's
    /// times come from a separate worksheet, and the hash shows whether the files changed along
    /// with the time. Renaming a file does not change the hash.
    pub(super) fn hash_of_uploads(&self, student: &Student) -> Option<String> {
        if self.layout != DownloadLayout::Moodle {
            return None;
        }
        let checksum = |upload: &Upload| {
            format!("{:?}", self.bundle.checksum(&self.bundle.entries[upload.entry]))
        };
        let mut checksums: Vec<_> = student.files.iter().map(checksum).collect();
        checksums.sort();
        Some(Key::new("uploads").with_all(checksums).hex())
    }

    /// Returns a hash that is the same for the same students and files, zipped or not, on any
    /// machine.
    pub fn fingerprint(&self) -> String {
        let student = |student: &Student| {
            let files = student.files.iter().map(|Upload { name, entry, .. }| {
                format!("{name} {:?}", self.bundle.checksum(&self.bundle.entries[*entry]))
            });
            Key::new(&student.slug).with(&student.id).with_all(files).hex()
        };
        Key::new("download").with_all(self.students.iter().map(student)).hex()
    }
}

/// Sets each label's student name and username from Blackboard's receipt files. A student without a
/// receipt is named by their username, which is the label's id without the assignment's name.
fn read_receipts(bundle: &Bundle, claims: &mut [LabelledEntry]) {
    let receipt = |index: usize| {
        let (entry, mut bytes) = (&bundle.entries[index], Vec::new());
        if entry.kind != EntryKind::File {
            return None;
        }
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
fn name_submitters(
    bundle: &Bundle,
    metadata: &BundleEntry,
    claims: Vec<LabelledEntry>,
) -> Result<Vec<LabelledEntry>> {
    let groups = gradescope::submitters(bundle, metadata)?;
    // A member whose folder is absent still gets a row, from a label with no file.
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

/// Gives each student a slug, and sorts them by it. The slug is the name, with the id added if
/// another student has that name too.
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
        student.slug = names::unused_slug(slug, &mut taken);
    }
    students.sort_by_cached_key(|student| student.slug.to_lowercase());
}
