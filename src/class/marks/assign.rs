//! Decides which students each saved mark is for.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use harness_base::text;

use super::file::{Signed, StudentName};
use super::folder::Marks;
use crate::class::person::Person;
use crate::exercise::Marking;
use crate::score::by_hand::Subject;
use crate::score::who;

#[derive(Default)]
pub struct AssignedMarks {
    /// Each student's marks, by the student's index.
    by_student: Vec<Vec<Arc<Signed>>>,
    pub deductions: Vec<Arc<Signed>>,
    /// The students who have marks, but are not in the class.
    strangers: BTreeSet<String>,
}

impl AssignedMarks {
    pub fn new(marks: &Marks, class: &[Person]) -> Self {
        let finder = Finder::new(class);
        let mut assigned = Self { by_student: vec![Vec::new(); class.len()], ..Self::default() };
        for signed in marks.signed() {
            let Some(student) = &signed.mark.student else {
                assigned.deductions.push(Arc::clone(signed));
                continue;
            };
            let Some(index) = finder.find(student) else {
                if signed.mark.value.is_some() {
                    assigned.strangers.insert(who(&student.name, &student.id));
                }
                continue;
            };
            assigned.by_student[index].push(Arc::clone(signed));
            if signed.mark.on.is_about_the_upload() {
                for &partner in &class[index].partners {
                    assigned.by_student[partner].push(Arc::clone(signed));
                }
            }
        }
        assigned
    }

    pub fn of(&self, student: usize) -> &[Arc<Signed>] {
        &self.by_student[student]
    }

    /// Returns notices about the marks that count for nothing. `parts` are the ids of the parts.
    pub fn notices(&self, marking: &Marking, parts: &[&String]) -> Vec<String> {
        let (mut unknown_items, mut unknown_parts) = (BTreeSet::new(), BTreeSet::new());
        let marks = self.by_student.iter().flatten().map(|signed| &signed.mark);
        for mark in marks.filter(|mark| mark.value.is_some()) {
            match &mark.on {
                Subject::Rubric(name) if marking.rubric.iter().all(|item| item.name != *name) => {
                    unknown_items.insert(name);
                }
                Subject::Credit(id) if !parts.contains(&id) => {
                    unknown_parts.insert(id);
                }
                _ => {}
            }
        }
        let mut notices = Vec::new();
        if !unknown_items.is_empty() {
            notices.push(format!(
                "marks/ has marks for items that the rubric no longer has, so they do not count: {}. If an item was renamed, give it its old name again.",
                text::list(&Vec::from_iter(unknown_items))
            ));
        }
        if !unknown_parts.is_empty() {
            notices.push(format!(
                "marks/ has partial credit on parts that the assignment no longer has, so it does not count: {}. If a part was renamed, give it its old id again.",
                text::list(&Vec::from_iter(unknown_parts))
            ));
        }
        if !self.strangers.is_empty() {
            notices.push(format!(
                "marks/ has marks for students who are not in the download, so they do not count: {}",
                text::list(&Vec::from_iter(&self.strangers))
            ));
        }
        notices
    }
}

/// For each id, the name and the index of every student who has it.
type Bearers<'a> = HashMap<&'a str, Vec<(&'a str, usize)>>;

/// A class, indexed by the ids that a mark may have. A mark that was given before its student
/// handed in has the gradebook's id, which need not be the download's.
struct Finder<'a> {
    in_download: Bearers<'a>,
    in_gradebook: Bearers<'a>,
}

impl<'a> Finder<'a> {
    fn new(class: &'a [Person]) -> Self {
        let (mut in_download, mut in_gradebook) = (Bearers::new(), Bearers::new());
        for (index, person) in class.iter().enumerate() {
            in_download.entry(&person.id).or_default().push((person.name_in_download(), index));
            for row in &person.gradebook_rows {
                in_gradebook.entry(&row.id).or_default().push((&row.name, index));
            }
        }
        for (index, person) in class.iter().enumerate() {
            let bearer = (person.student.as_str(), index);
            in_gradebook.entry(&person.school_id).or_insert_with(|| vec![bearer]);
        }
        Self { in_download, in_gradebook }
    }

    /// Finds the student with this id and name, or else the only one with this id. The name matters
    /// because one id may mean two people, as when a Moodle team has a participant's number.
    fn find(&self, student: &StudentName) -> Option<usize> {
        let lists = [&self.in_download, &self.in_gradebook]
            .map(|bearers| bearers.get(student.id.as_str()).map_or(&[][..], Vec::as_slice));
        if let Some(&(_, index)) =
            lists.into_iter().flatten().find(|(name, _)| *name == student.name)
        {
            return Some(index);
        }
        match lists {
            [&[(_, index)], _] | [&[], &[(_, index)]] => Some(index),
            _ => None,
        }
    }
}
