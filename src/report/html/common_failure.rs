//! The view in which a marker sees everyone who shares a failure, and marks it once for them all.

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::class::Class;
use super::{failures, files, marks};
use crate::report::overview::Group;
use crate::score::{by_hand, points};

/// The view shows this many students at a time, and a mark goes only to those that it shows.
const MAX_SHOWN: usize = 50;

pub fn context(class: &Class, key: &str, from: usize) -> Result<Value> {
    let (mut label, mut count, mut members) = (String::new(), 0, Vec::new());
    let mut credits = Vec::new();
    for index in class.order() {
        let graded = (class.graded)(index)?;
        // Partial credit counts for all who handed in together, so their work is shown once.
        if graded.partners.iter().any(|&partner| partner < index) {
            continue;
        }
        let mut groups = (0..graded.parts.len()).filter_map(|part| Group::of(&graded, part, index));
        let Some(group) = groups.find(|group| group.key == key) else { continue };
        (label, count) = (group.label, count + 1);
        if count <= from || members.len() == MAX_SHOWN {
            continue;
        }
        let failures = failures::of(&graded.parts[group.part].outcome);
        let cases = &graded.score.parts[group.part];
        let given = marks::credit_state(&graded, group.part).and_then(|state| state.given.first());
        credits.push(given.map(|mark| mark.value.clone()));
        members.push(json!({
            "student": class.link(index),
            "partners": class.links(&graded.partners),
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
    for (member, is_ticked) in members.iter_mut().zip(ticks(&credits)) {
        member["is_ticked"] = json!(is_ticked);
    }
    let shown = from + members.len();
    Ok(json!({
        "key": key,
        "label": label,
        "count": count,
        "members": members,
        "has_credit": credits.iter().any(Option::is_some),
        "first": from + 1,
        "last": shown,
        "has_more": shown < count,
    }))
}

/// Decides who starts ticked, given the credit that each has. Once anybody has credit, the others may
/// have been left out on purpose. So then only those who share the most common credit are ticked.
fn ticks(credits: &[Option<by_hand::Value>]) -> Vec<bool> {
    let count =
        |value: &by_hand::Value| credits.iter().flatten().filter(|own| *own == value).count();
    let Some(common) = credits.iter().flatten().max_by_key(|value| count(value)) else {
        return vec![true; credits.len()];
    };
    let is_shared = count(common) > 1 || credits.len() == 1;
    credits.iter().map(|credit| is_shared && credit.as_ref() == Some(common)).collect()
}
