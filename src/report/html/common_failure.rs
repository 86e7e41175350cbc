//! The view in which a marker sees everyone who shares a failure, and marks it once for them all.

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::class::Class;
use super::{failures, files, marks};
use crate::report::overview::Group;
use crate::score::points;

/// The view shows this many students at a time, and a mark goes only to those that it shows.
const MAX_SHOWN: usize = 50;

pub fn context(class: &Class, key: &str, from: usize) -> Result<Value> {
    let (mut label, mut count, mut members) = (String::new(), 0, Vec::new());
    for index in class.order() {
        let graded = (class.graded)(index)?;
        let mut groups = (0..graded.parts.len()).filter_map(|part| Group::of(&graded, part, index));
        let Some(group) = groups.find(|group| group.key == key) else { continue };
        (label, count) = (group.label, count + 1);
        if count <= from || members.len() == MAX_SHOWN {
            continue;
        }
        let failures = failures::of(&graded.parts[group.part].outcome);
        let cases = &graded.score.parts[group.part];
        let given = marks::credit_state(&graded, group.part).and_then(|state| state.given.first());
        members.push(json!({
            "student": class.link(index),
            "earned": cases.earned.map(points),
            "out_of": points(cases.out_of),
            "failure": failures.first(),
            "sources": files::sources(&graded, group.part, &failures),
            "slot": marks::credit_slot(class, index, &graded, group.part),
            "given": given.map(|mark| json!({
                "points": mark.value.points.map(points),
                "text": mark.value.text,
                "by": mark.by,
            })),
        }));
    }
    ensure!(!members.is_empty(), "nobody has this failure any longer");
    let shown = from + members.len();
    Ok(json!({
        "key": key,
        "label": label,
        "count": count,
        "members": members,
        "first": from + 1,
        "last": shown,
        "has_more": shown < count,
    }))
}
