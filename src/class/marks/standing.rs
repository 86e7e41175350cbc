//! Finds the marks that stand on each subject: those that no other mark replaces.
//!
//! A cell of `overrides.csv` and a deduction in the spec are marks too. Their ids hold their values,
//! so one that was replaced stands again once somebody edits it.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use jiff::Timestamp;

use super::file::Signed;
use crate::exercise::{Marking, SPEC};
use crate::score::by_hand::{Basis, GivenMark, MarkState, Subject, Value};

/// Returns the marks that stand, among those `written` in other files and those `saved` by markers.
pub fn standing(
    written: Vec<(Subject, GivenMark)>,
    saved: &[Arc<Signed>],
) -> BTreeMap<Subject, Vec<GivenMark>> {
    let replaced: HashSet<&String> =
        saved.iter().flat_map(|signed| &signed.mark.replaces).collect();
    let mut marks = written;
    for Signed { marker, mark, .. } in saved.iter().map(Arc::as_ref) {
        let Some(value) = mark.value.clone() else { continue };
        let (id, basis) = (mark.id.clone(), mark.basis.clone());
        let given = GivenMark { id, by: marker.clone(), at: Some(mark.at), value, basis };
        marks.push((mark.on.clone(), given));
    }
    let mut standing: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (subject, mark) in marks.into_iter().filter(|(_, mark)| !replaced.contains(&mark.id)) {
        standing.entry(subject).or_default().push(mark);
    }
    standing
}

/// Joins the marks on one subject that agree. `basis` is what a mark would be given for now.
pub fn state(subject: Subject, mut marks: Vec<GivenMark>, basis: Basis) -> MarkState {
    let standing = marks.clone();
    // Of the marks that agree, the first is kept. So those that are up to date come first.
    marks.sort_by_key(|mark| mark.basis.change(&basis).is_some());
    let mut given: Vec<GivenMark> = Vec::new();
    for mark in marks {
        match given.iter_mut().find(|earlier| earlier.value == mark.value) {
            Some(earlier) if earlier.by == mark.by => {}
            Some(earlier) => earlier.by += &format!(" and {}", mark.by),
            None => given.push(mark),
        }
    }
    let outdated = match &given[..] {
        [only] => only.basis.change(&basis),
        _ => None,
    };
    MarkState { subject, given, standing, basis, outdated }
}

/// Returns every deduction: the spec's in their order, and then the markers' from the oldest on.
pub fn deductions(marking: &Marking, saved: &[Arc<Signed>]) -> Vec<MarkState> {
    let mut written = Vec::new();
    for item in &marking.rubric {
        for deduction in &item.deductions {
            let (name, points) = (deduction.name.clone(), deduction.points);
            let mark = GivenMark {
                id: format!("{SPEC}: {}: {name}: {points}", item.name),
                by: SPEC.to_owned(),
                at: None,
                value: Value::of_points(points),
                basis: Basis::default(),
            };
            written.push((Subject::Deduction { item: item.name.clone(), name }, mark));
        }
    }
    let in_spec: Vec<_> = written.iter().map(|(subject, _)| subject.clone()).collect();
    let added = |subject: &Subject| -> Option<Timestamp> {
        let own = saved.iter().map(|signed| &signed.mark).filter(|mark| mark.on == *subject);
        own.map(|mark| mark.added.unwrap_or(mark.at)).min()
    };
    let mut states: Vec<_> = (standing(written, saved).into_iter())
        .map(|(subject, marks)| state(subject, marks, Basis::default()))
        .collect();
    states.sort_by_cached_key(|MarkState { subject, .. }| {
        let place = in_spec.iter().position(|known| known == subject);
        (place.unwrap_or(usize::MAX), added(subject))
    });
    states
}
