//! Chooses between a notebook and the files beside it, and tells of the magics that were skipped.

use harness_base::notebook::{self, Skipped};
use harness_base::source::Neighbours;
use harness_base::text;

use super::{Submission, has_entry, is_blank, is_test};
use crate::exercise::{Exercise, is_named};

const LONGEST_STATEMENT: usize = 70;
const MOST_IN_A_DOUBT: usize = 3;

/// Removes one of each pair such as `hw1.ipynb` and `hw1.py`, and each notebook that is the
/// course's. Of a pair, the script stays unless it has no work in it.
pub(super) fn drop_twins(exercise: &Exercise, neighbours: &Neighbours, names: &mut Vec<String>) {
    let mut dropped = Vec::new();
    for name in names.iter().filter(|name| notebook::is_notebook(name)) {
        let script = notebook::script_name(name);
        if exercise.course.assets.keys().any(|asset| is_named(name, asset)) {
            dropped.push(name.clone());
        } else if names.contains(&script) {
            let is_unused = neighbours.read(&script).is_some_and(|it| is_blank(exercise, &it));
            dropped.push(if is_unused { script } else { name.clone() });
        }
    }
    names.retain(|name| !dropped.contains(name));
}

/// Removes the notebooks from files that all have other names than the exercise asks for, if an
/// ordinary file among them could be the solution. Those notebooks are taken for notes.
pub(super) fn drop_notes(exercise: &Exercise, neighbours: &Neighbours, names: &mut Vec<&String>) {
    let is_solution = |name: &&String| {
        !notebook::is_notebook(name)
            && has_entry(exercise, neighbours, name)
            && !is_test(name, neighbours)
            && neighbours.read(name).is_some_and(|file| !is_blank(exercise, &file))
    };
    if names.iter().any(|name| notebook::is_notebook(name)) && names.iter().any(is_solution) {
        names.retain(|name| !notebook::is_notebook(name));
    }
}

impl Submission {
    /// Returns a note that lists the magics and shell commands that are not run, if there are any.
    pub fn note_on_magics(&self) -> Option<String> {
        let listed = listed(self.skipped())?;
        Some(format!("Magics and shell commands are not run, so these were skipped: {listed}."))
    }

    /// Returns a sentence for the instructor if a skipped magic could be why the submission fails.
    pub fn doubt_from_magics(&self) -> Option<String> {
        let listed = listed(self.skipped().filter(Skipped::may_matter).take(MOST_IN_A_DOUBT))?;
        Some(format!("the notebook may rely on what was skipped: {listed}"))
    }

    fn skipped(&self) -> impl Iterator<Item = Skipped<'_>> {
        let files = self.program().into_iter().flat_map(|program| program.sources.all());
        files.flat_map(|file| notebook::skipped(&file.text))
    }
}

fn listed<'a>(skipped: impl Iterator<Item = Skipped<'a>>) -> Option<String> {
    let described = |Skipped { place, statement }: Skipped| {
        format!("{place}: `{}`", text::shorten(statement, LONGEST_STATEMENT))
    };
    let all: Vec<_> = skipped.map(described).collect();
    if all.is_empty() { None } else { Some(text::list(&all)) }
}
