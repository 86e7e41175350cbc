//! Decides which student each saved mark is for.

use std::collections::{BTreeSet, HashMap};

use harness_base::text;

use super::file::{SavedMark, StudentName};
use super::folder::Marks;
use crate::class::person::Person;
use crate::exercise::Marking;
use crate::score::by_hand::Subject;
use crate::score::who;

/// A saved mark, and the name of its marker.
pub type Signed = (String, SavedMark);

#[derive(Default)]
pub struct AssignedMarks {
    /// The marks by the student's index. The deductions are under `None`.
    by_student: HashMap<Option<usize>, Vec<Signed>>,
    /// The students who have marks, but are not in the class.
    strangers: BTreeSet<String>,
}

impl AssignedMarks {
    pub fn new(marks: &Marks, class: &[Person]) -> Self {
        let mut by_id: HashMap<&str, Vec<usize>> = HashMap::new();
        for (index, person) in class.iter().enumerate() {
            by_id.entry(&person.id).or_default().push(index);
        }
        // A mark that was given before the student handed in has the gradebook's id for them.
        for (index, person) in class.iter().enumerate() {
            by_id.entry(&person.school_id).or_insert_with(|| vec![index]);
        }
        let find = |student: &StudentName| match by_id.get(student.id.as_str())?[..] {
            [only] => Some(only),
            ref several => {
                several.iter().copied().find(|&at| class[at].name_in_download() == student.name)
            }
        };
        let mut assigned = Self::default();
        for (marker, mark) in marks.all() {
            let index = mark.student.as_ref().and_then(find);
            if let (Some(student), None) = (&mark.student, index) {
                if mark.value.is_some() {
                    assigned.strangers.insert(who(&student.name, &student.id));
                }
                continue;
            }
            assigned.by_student.entry(index).or_default().push((marker.to_owned(), mark.clone()));
        }
        assigned
    }

    /// Returns a student's marks, or with `None` the deductions.
    pub fn of(&self, student: Option<usize>) -> &[Signed] {
        self.by_student.get(&student).map_or(&[], Vec::as_slice)
    }

    /// Returns notices about the marks that count for nothing.
    pub fn notices(&self, marking: &Marking) -> Vec<String> {
        let mut unknown_items = BTreeSet::new();
        for (_, mark) in self.by_student.values().flatten() {
            if let (Subject::Rubric(name), Some(_)) = (&mark.on, &mark.value)
                && marking.rubric.iter().all(|item| item.name != *name)
            {
                unknown_items.insert(name);
            }
        }
        let mut notices = Vec::new();
        if !unknown_items.is_empty() {
            notices.push(format!(
                "marks/ has marks for items that the rubric no longer has, so they do not count: {}. If an item was renamed, give it its old name again.",
                text::list(&Vec::from_iter(unknown_items))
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
