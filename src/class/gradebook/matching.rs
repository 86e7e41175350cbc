//! Matches the rows of a gradebook to the students of a download. A row that is in doubt is matched
//! to nobody.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use harness_base::text;
use unicode_normalization::UnicodeNormalization;

use super::columns::{self, CourseSystem};
use super::export::{Gradebook, StudentRow};
use super::state::SubmissionState;
use crate::class::layout::DownloadLayout;
use crate::class::marks::StudentName;
use crate::class::names::{self, Directory};
use crate::class::person::{Person, StudentsByNotice};

const ANONYMOUS: &str = "The download is anonymous, and no export has its ids, so no grade was filled in. Post the assignment's grades in Canvas, which ends the anonymity, and download again; or enter the scores from grades.csv in SpeedGrader.";

#[derive(Default)]
pub struct Matches {
    /// For a row's index, the student's index in the class. A team has several rows.
    pub rows: BTreeMap<usize, usize>,
    /// Maps a student's index in the class to their name in the gradebook. It has an entry only if
    /// that name is better to show than the one in the download.
    pub names: BTreeMap<usize, String>,
    /// The gradebook's id for a student, by their index, where the download has only a name.
    pub ids: BTreeMap<usize, String>,
    /// The indices of the gradebook rows that are not even a possible match for any student in the
    /// download.
    pub unclaimed: BTreeSet<usize>,
    /// A reason to suspect that the students of the `unclaimed` rows did hand in work.
    pub doubt: Option<&'static str>,
    pub notices: Vec<String>,
}

impl Matches {
    pub fn claim(&mut self, row: usize, student: usize) {
        self.unclaimed.remove(&row);
        self.rows.insert(row, student);
    }
}

/// A student of the gradebook who is not in the download.
pub struct Absent {
    pub row: usize,
    pub person: Person,
    /// Whether their row has no grade, and no sign that they handed in.
    pub is_blank: bool,
    /// Whether their row shows an extension or a later due date that may not have run out.
    pub may_still_hand_in: bool,
}

impl Gradebook {
    /// Matches the class to the rows. A download from the gradebook's own system is matched by its
    /// ids. Any other is matched by login, school id or email, and failing that by name. `layout`
    /// is the download's system.
    pub(in crate::class) fn find(&self, class: &[Person], layout: DownloadLayout) -> Matches {
        let is_anonymous =
            |person: &Person| person.student.strip_prefix("anon_") == Some(&person.id);
        if layout == DownloadLayout::Canvas && class.iter().any(is_anonymous) {
            let notices = vec![ANONYMOUS.to_owned()];
            return Matches {
                notices,
                doubt: Some("the download is anonymous"),
                ..Matches::default()
            };
        }
        let index = RowIndex::of(self, class, layout);
        let (mut found, mut doubtful) = (StudentsByNotice::default(), HashSet::new());
        let mut has_strangers = false;
        let mut claims: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for (at, person) in class.iter().enumerate() {
            let mut note = |what| found.add(what, &person.student, &person.id);
            let rows = match index.search(person) {
                Hit::Sure(rows) => rows,
                Hit::ByName(row) => {
                    note("Found in the gradebook by name alone");
                    vec![row]
                }
                Hit::ByClone(row) => {
                    note("Found in the gradebook by the login that ends the folder's name");
                    vec![row]
                }
                Hit::Several(rows) => {
                    note("Several rows of the gradebook fit, so none was filled");
                    doubtful.extend(rows);
                    continue;
                }
                Hit::AnotherName(row) => {
                    note("The gradebook has another name under this id, so it was left alone");
                    doubtful.insert(row);
                    has_strangers = true;
                    continue;
                }
                Hit::Nobody => {
                    note("In the download but not in the gradebook");
                    // If the download uses the gradebook's ids, an unknown id means that the
                    // student has left the course. Any other unmatched work may belong to a student
                    // who seems to be missing.
                    has_strangers |= !index.has_same_ids || person.id == person.student;
                    continue;
                }
            };
            for row in rows {
                claims.entry(row).or_default().push(at);
            }
        }
        for person in
            claims.values().filter(|rivals| rivals.len() > 1).flatten().map(|&at| &class[at])
        {
            let what = "Several students fit one row of the gradebook, so it was left alone. If they are one person, keep one of the submissions in the download";
            found.add(what, &person.student, &person.id);
        }
        let unclaimed: BTreeSet<_> = (self.entries().map(|entry| entry.index))
            .filter(|row| !claims.contains_key(row) && !doubtful.contains(row))
            .collect();
        let rows: BTreeMap<_, _> = claims
            .into_iter()
            .filter(|(_, all)| all.len() == 1)
            .map(|(row, all)| (row, all[0]))
            .collect();

        // Canvas names a group's files with the group's name and one member's id. So a name that
        // does not resemble the gradebook's name for that id is probably a group's.
        let mut group_names = Vec::new();
        if index.has_same_ids && self.system == CourseSystem::Canvas {
            for entry in self.entries() {
                let Some(&student) = rows.get(&entry.index) else { continue };
                let name = &class[student].student;
                if !class[student].has_only_a_name() && !names::resemble(name, &self.name(entry)) {
                    group_names.push(name);
                }
            }
        }
        let mut groups = None;
        if !group_names.is_empty() && !unclaimed.is_empty() {
            groups = Some(format!(
                "These look like groups: {}. Canvas downloads one member's copy for each group, and its export does not say who the others are, so only that member was filled in. Give the others a `score` in `harness mark` or overrides.csv.",
                text::list(&group_names)
            ));
        }
        let doubt = match (&groups, has_strangers) {
            (Some(_), _) => Some("those who seem missing may be in a group that handed in"),
            (None, true) => Some(
                "some of the download was not found in the gradebook, and may be theirs who seem missing",
            ),
            (None, false) => None,
        };
        let real_name = |entry: StudentRow| {
            let student = *rows.get(&entry.index)?;
            Some((student, index.real_name(entry, &class[student])?))
        };
        let real_id = |entry: StudentRow| {
            let student = *rows.get(&entry.index)?;
            if !index.was_added_by_hand(&class[student]) {
                return None;
            }
            Some((student, entry.id.to_owned()))
        };
        Matches {
            ids: self.entries().filter_map(real_id).collect(),
            names: self.entries().filter_map(real_name).collect(),
            rows,
            unclaimed,
            doubt,
            notices: groups.into_iter().chain(found.notices()).collect(),
        }
    }

    /// Lists the name and the id in each matched row, with the index of the row's student.
    pub(in crate::class) fn matched_rows(&self, matches: &Matches) -> Vec<(usize, StudentName)> {
        let matched = |entry: StudentRow| {
            let name = StudentName { name: self.name(entry), id: entry.id.to_owned() };
            Some((*matches.rows.get(&entry.index)?, name))
        };
        self.entries().filter_map(matched).collect()
    }

    pub(in crate::class) fn absent(&self, matches: &Matches) -> Vec<Absent> {
        let absent = |entry: StudentRow| Absent {
            row: entry.index,
            person: Person {
                student: self.name(entry),
                id: entry.id.to_owned(),
                ..Person::default()
            },
            is_blank: matches!(entry.row.cell(self.grade), "" | "-") && !self.has_time(entry),
            may_still_hand_in: (self.states.get(&entry.index))
                .is_some_and(|state| state.may_still_hand_in),
        };
        self.entries()
            .filter(|entry| matches.unclaimed.contains(&entry.index))
            .map(absent)
            .collect()
    }

    /// Returns what the worksheet says of each student, by their index in the class. For a team, it
    /// uses the member with the latest deadline.
    pub(in crate::class) fn states(&self, matches: &Matches) -> BTreeMap<usize, &SubmissionState> {
        let mut states: BTreeMap<usize, &SubmissionState> = BTreeMap::new();
        for (row, &student) in &matches.rows {
            let Some(state) = self.states.get(row) else { continue };
            if states.get(&student).is_none_or(|other| other.deadline < state.deadline) {
                states.insert(student, state);
            }
        }
        states
    }

    /// Finds the column of a Moodle worksheet that names each student's team.
    fn team_column(&self, class: &[Person]) -> Option<usize> {
        if self.system != CourseSystem::Moodle {
            return None;
        }
        let names_teams = |&at: &usize| {
            let cells = self
                .entries()
                .filter(|entry| entry.row.cell(at) != entry.row.cell(self.full_name()));
            let teams: HashSet<_> = cells.map(|entry| as_folder(entry.row.cell(at))).collect();
            let is_team = |person: &&Person| teams.contains(&as_folder(&person.student));
            2 * class.iter().filter(is_team).count() >= class.len().max(1)
        };
        self.headings().column("Group").or_else(|| (2..self.grade).find(names_teams))
    }
}

/// Returns a team's name without the characters that Moodle removes from a folder's name.
fn as_folder(team: &str) -> String {
    let mut name: String = team.replace("amp;", "").replace('_', " ").nfc().collect();
    name.retain(|c| !r#"&<>"`|':\/"#.contains(c));
    name.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Returns each prefix of a name that ends in `-` or `_`, the shortest first.
fn starts(name: &str) -> impl Iterator<Item = &str> {
    name.match_indices(['-', '_']).map(|(at, _)| &name[..=at])
}

/// Returns the prefixes that at least two names have, and over half of them. A folder of clones may
/// also hold the template, or work that was added by hand. In a class of one, a prefix must have a
/// digit, as `lab-1-` does, so that `mary-lee` is not taken for the login `lee`.
fn starts_of_most(class: &[Person]) -> HashSet<&str> {
    if let [only] = class {
        return starts(&only.id).filter(|it| it.contains(|c: char| c.is_ascii_digit())).collect();
    }
    let mut counts: HashMap<&str, usize> = HashMap::new();
    for start in class.iter().flat_map(|person| starts(&person.id)) {
        *counts.entry(start).or_default() += 1;
    }
    counts.retain(|_, count| *count > 1 && 2 * *count > class.len());
    counts.into_keys().collect()
}

enum Hit {
    Sure(Vec<usize>),
    ByName(usize),
    ByClone(usize),
    Several(Vec<usize>),
    AnotherName(usize),
    Nobody,
}

/// A gradebook's rows, indexed by every name and id that a download may use for them.
struct RowIndex<'a> {
    book: &'a Gradebook,
    layout: DownloadLayout,
    /// Whether the download uses the same ids as the gradebook.
    has_same_ids: bool,
    team_column: Option<usize>,
    teams: HashMap<String, Vec<usize>>,
    ids: HashMap<String, Vec<StudentRow<'a>>>,
    directory: Directory,
    /// The prefixes that most names in a plain download share, such as `hw2-` for the cloned
    /// repositories `hw2-alee` and `hw2-bli`.
    shared_starts: HashSet<&'a str>,
}

impl<'a> RowIndex<'a> {
    fn of(book: &'a Gradebook, class: &'a [Person], layout: DownloadLayout) -> Self {
        let has_same_ids = match book.system {
            CourseSystem::Canvas => layout == DownloadLayout::Canvas,
            CourseSystem::Moodle => layout == DownloadLayout::Moodle,
            CourseSystem::Blackboard => layout == DownloadLayout::Blackboard,
            // Brightspace's downloads identify a student by an internal number, which its gradebook
            // exports do not contain.
            CourseSystem::Brightspace => false,
        };
        let team_column = book.team_column(class);
        let identifies = |&at: &usize| match book.system {
            CourseSystem::Moodle => at != book.id && Some(at) != team_column,
            _ if at == book.id => book.system != CourseSystem::Canvas,
            _ => at < 2 || columns::is_identity(book.headings().cell(at)),
        };
        let is_half_a_name = |&at: &usize| {
            ["firstname", "lastname"].contains(&text::squashed(book.headings().cell(at)).as_str())
        };
        let columns: Vec<_> =
            (0..book.grade).filter(identifies).filter(|at| !is_half_a_name(at)).collect();
        let (teams, ids, directory) = Default::default();
        let mut shared_starts = HashSet::new();
        if layout == DownloadLayout::Plain {
            shared_starts = starts_of_most(class);
        }
        let mut index =
            Self { book, layout, has_same_ids, team_column, teams, ids, directory, shared_starts };
        for entry in book.entries() {
            index.ids.entry(entry.id.to_lowercase()).or_default().push(entry);
            let team = team_column.map(|at| as_folder(entry.row.cell(at)));
            if let Some(team) = team.filter(|team| !team.is_empty()) {
                index.teams.entry(team).or_default().push(entry.index);
            }
            index.directory.add(&book.name(entry), entry.index);
            if layout == DownloadLayout::Plain {
                index.directory.add(entry.id, entry.index);
            }
            for cell in columns.iter().map(|&at| entry.row.cell(at)) {
                index.directory.add(cell, entry.index);
                index
                    .directory
                    .add(cell.split_once('@').map_or("", |(login, _)| login), entry.index);
            }
        }
        index
    }

    /// Whether the instructor seems to have added this work to the download by hand: the download
    /// normally has the gradebook's ids, but this work has only a name or a login.
    fn was_added_by_hand(&self, person: &Person) -> bool {
        self.has_same_ids
            && person.has_only_a_name()
            && !self.ids.contains_key(&person.id.to_lowercase())
            && !self.teams.contains_key(&as_folder(&person.student))
    }

    fn search(&self, person: &Person) -> Hit {
        // Teams are matched by name first. The number in a team's folder is a group id, which may
        // equal an unrelated participant's id.
        if let Some(members) = self.teams.get(&as_folder(&person.student)) {
            return Hit::Sure(members.clone());
        }
        if self.was_added_by_hand(person) {
            return match self.directory.find(&person.student)[..] {
                [] => Hit::Nobody,
                [row] => Hit::ByName(row),
                ref several => Hit::Several(several.to_vec()),
            };
        }
        if self.has_same_ids {
            return match self.ids.get(&person.id.to_lowercase()).map_or(&[][..], Vec::as_slice) {
                [] => Hit::Nobody,
                &[entry] if self.could_be(entry, &person.student) => Hit::Sure(vec![entry.index]),
                [entry] => Hit::AnotherName(entry.index),
                several => Hit::Several(several.iter().map(|entry| entry.index).collect()),
            };
        }
        let login = match self.layout {
            // These systems' ids are internal, and another system's gradebook does not have them.
            // So the school's id is used.
            DownloadLayout::Canvas | DownloadLayout::Moodle | DownloadLayout::Brightspace => {
                &person.school_id
            }
            DownloadLayout::Blackboard | DownloadLayout::Gradescope | DownloadLayout::Plain => {
                &person.id
            }
        };
        let (by_login, by_name) =
            (self.directory.find(login), self.directory.find(&person.student));
        match (&by_login[..], &by_name[..]) {
            ([], []) => self.search_after_shared_start(&person.id),
            ([], &[row]) => Hit::ByName(row),
            ([], _) => Hit::Several(by_name),
            ([_], _) => Hit::Sure(by_login),
            _ => Hit::Several(by_login),
        }
    }

    /// Finds the row for a cloned repository named `<assignment>-<login>`. Both pieces may contain
    /// hyphens, so the split after each shared prefix is tried. The login is from a code host such
    /// as GitHub, and may equal another student's school login. So a match is only a `Hit::ByClone`,
    /// which the instructor is told about.
    fn search_after_shared_start(&self, id: &str) -> Hit {
        for start in starts(id).filter(|start| self.shared_starts.contains(start)) {
            match self.directory.find(&id[start.len()..])[..] {
                [] => {}
                [row] => return Hit::ByClone(row),
                ref several => return Hit::Several(several.to_vec()),
            }
        }
        Hit::Nobody
    }

    /// Returns the gradebook's name for a student, unless the download's name is as good or is a
    /// team's.
    fn real_name(&self, entry: StudentRow, person: &Person) -> Option<String> {
        let name = self.book.name(entry);
        let keeps_own_name = match (self.has_same_ids, self.book.system) {
            _ if self.was_added_by_hand(person) => false,
            (true, CourseSystem::Moodle) => true,
            (true, CourseSystem::Canvas) => !names::resemble(&person.student, &name),
            _ => self.teams.contains_key(&as_folder(&person.student)),
        };
        if keeps_own_name || name.trim().is_empty() || name == entry.id {
            return None;
        }
        Some(name)
    }

    /// Whether the `name` on a folder agrees with the row that has the folder's id.
    fn could_be(&self, StudentRow { row, .. }: StudentRow, name: &str) -> bool {
        match (self.book.system, self.team_column) {
            // Older versions of Moodle put a copy of a team's work in a folder for each member,
            // named `<team>-<name>_<participant>`.
            (_, Some(team)) => {
                (name.match_indices('-'))
                    .any(|(at, _)| as_folder(&name[..at]) == as_folder(row.cell(team)))
                    || text::squashed(name) == text::squashed(row.cell(self.book.full_name()))
            }
            (CourseSystem::Moodle, None) => [self.book.id, self.book.full_name()]
                .iter()
                .any(|&at| names::resemble(name, row.cell(at))),
            (CourseSystem::Canvas | CourseSystem::Blackboard | CourseSystem::Brightspace, None) => {
                true
            }
        }
    }
}
