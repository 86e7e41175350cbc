//! Reads GitHub Classroom's roster, and gives each clone to the students who own it.
//!
//! ```text
//! "identifier","github_username","github_id","name","group_name"
//! "alee@school.edu","ada-codes","123","Ada","Team 1"
//! ```
//!
//! The identifier is the instructor's own name, email or id for the student. `group_name` is there
//! only for a group assignment. A clone is named `<assignment>-<username>` or `<assignment>-<group>`.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use harness_base::text;

use super::layout::Label;
use super::sheet::Sheet;
use super::student::LabelledEntry;

pub struct ClassroomRoster {
    /// The students' identifiers, by each username or group's name as it is spelled in a clone's.
    owners: HashMap<String, BTreeSet<String>>,
}

impl ClassroomRoster {
    pub fn read(path: &Path) -> Result<Self> {
        let sheet = Sheet::read(path)?;
        let header = sheet.rows.iter().enumerate().find_map(|(at, row)| {
            Some((at, row.column("identifier")?, row.column("github_username")?))
        });
        let (at, identifier, username) = header.with_context(|| {
            format!(
                "{} lacks the columns `identifier` and `github_username`; give --roster the classroom_roster.csv that GitHub Classroom wrote",
                path.display()
            )
        })?;
        let group = sheet.rows[at].column("group_name");
        let mut owners: HashMap<_, BTreeSet<_>> = HashMap::new();
        for row in sheet.rows[at + 1..].iter().filter(|row| !row.cell(identifier).is_empty()) {
            let group = group.map_or("", |column| row.cell(column));
            for name in [row.cell(username).to_lowercase(), group_slug(group)] {
                owners.entry(name).or_default().insert(row.cell(identifier).to_owned());
            }
        }
        owners.remove("");
        Ok(Self { owners })
    }

    /// Labels each clone's files with its owners. A clone whose owner is in doubt keeps its own name,
    /// and the map gives the reason under that name.
    pub(super) fn name_owners(
        &self,
        claims: Vec<LabelledEntry>,
    ) -> Result<(Vec<LabelledEntry>, HashMap<String, String>)> {
        let clones: BTreeSet<_> = claims.iter().map(|(label, _)| label.id.clone()).collect();
        let assignment = self.assignment_prefix(&clones);
        let owners_of =
            |clone: &str| self.owners.get(clone.to_lowercase().strip_prefix(assignment.as_str())?);
        let mut clones_by_owner: HashMap<&str, Vec<&str>> = HashMap::new();
        for clone in &clones {
            for owner in owners_of(clone).into_iter().flatten() {
                clones_by_owner.entry(owner).or_default().push(clone);
            }
        }
        ensure!(
            !clones_by_owner.is_empty(),
            "no folder is named after a username or group of the roster; check that --roster is this class's"
        );

        let mut problems = HashMap::new();
        for clone in &clones {
            let Some(owners) = owners_of(clone) else {
                problems
                    .insert(clone.clone(), "the roster has no student for this clone".to_owned());
                continue;
            };
            for owner in owners {
                let mut rivals = clones_by_owner[owner.as_str()].clone();
                if clones.contains(owner) && owners_of(owner).is_none() {
                    rivals.push(owner);
                }
                if rivals.len() > 1 {
                    let problem =
                        format!("{owner} has several folders, {}; keep one", text::list(&rivals));
                    problems.insert(clone.clone(), problem);
                }
            }
        }

        let mut named = Vec::new();
        for (label, entry) in claims {
            match owners_of(&label.id) {
                Some(owners) if !problems.contains_key(&label.id) => {
                    for owner in owners {
                        let (student, id) = (owner.clone(), owner.clone());
                        named.push((Label { student, id, ..label.clone() }, entry));
                    }
                }
                _ => named.push((label, entry)),
            }
        }
        Ok((named, problems))
    }

    /// Returns the assignment's part of the clones' names, in lower case. Both parts may hold
    /// hyphens, so this is the shortest of the prefixes that leave the most names of the roster.
    fn assignment_prefix(&self, clones: &BTreeSet<String>) -> String {
        let mut counts: BTreeMap<String, usize> = BTreeMap::new();
        for clone in clones.iter().map(|clone| clone.to_lowercase()) {
            let ends = std::iter::once(0).chain(clone.match_indices('-').map(|(at, _)| at + 1));
            for end in ends.filter(|&end| self.owners.contains_key(&clone[end..])) {
                *counts.entry(clone[..end].to_owned()).or_default() += 1;
            }
        }
        let rank = |(prefix, count): &(String, usize)| (*count, std::cmp::Reverse(prefix.len()));
        counts.into_iter().max_by_key(rank).map(|(prefix, _)| prefix).unwrap_or_default()
    }
}

/// Spells a group's name as in a repository's, so that `The A Team!` is `the-a-team`.
fn group_slug(name: &str) -> String {
    let lower = name.to_lowercase();
    let words = lower.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}
