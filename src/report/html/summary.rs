//! What the page shows of the class as a whole.

use anyhow::Result;
use harness_base::text;
use serde_json::{Value, json};

use super::class::{Class, concern_filter};
use super::{failures, histogram, marks, pair};
use crate::outcome::Verdict;
use crate::report::overview::{Group, Overview};
use crate::score::points;

const MAX_GROUPS: usize = 24;
/// If a concern has more students than this, it links to a filtered list instead of naming each
/// student.
const MAX_NAMED: usize = 8;

pub fn context(class: &Class) -> Result<Value> {
    let overview = class.overview;
    let groups = overview.groups();
    let shown_groups = groups.iter().take(MAX_GROUPS).map(|shared| group(class, shared));
    let verdicts = overview.verdicts.iter().map(|(id, &count)| {
        let percent = percent(count, overview.students);
        json!({ "id": id, "count": count, "percent": percent })
    });
    let concerns = overview.concerns().map(|(text, students)| concern(class, text, students));
    let passed = overview.count(Verdict::Pass);
    let (scores, max_score) = overview.shown_scores();
    Ok(json!({
        "marker": class.marker.as_ref().map(marks::marker),
        "shows_automatic": overview.shows_automatic(),
        "title": overview.title,
        "exercise": overview.exercise,
        "students": overview.students,
        "passed": passed,
        "passed_percent": percent(passed, overview.students),
        "averages": overview.averages().map(|(mean, median)| [mean, median].map(points)),
        "max_score": points(max_score),
        "late": overview.lateness(),
        "unscored": overview.students - overview.scores.len(),
        "unmarked": overview.unmarked,
        "histogram": histogram::context(scores, max_score),
        "verdicts": verdicts.collect::<Vec<_>>(),
        "cases": cases(overview),
        "groups": shown_groups.collect::<Result<Vec<_>>>()?,
        "more_groups": groups.len().saturating_sub(MAX_GROUPS),
        "concerns": concerns.collect::<Vec<_>>(),
        "notices": Vec::from_iter(overview.notices.iter().map(|notice| class.worded(notice))),
        "leads": pair::leads(class),
    }))
}

fn percent(part: usize, all: usize) -> u32 {
    (100.0 * part as f64 / all.max(1) as f64).round() as u32
}

fn group(class: &Class, group: &Group) -> Result<Value> {
    let example = (class.graded)(group.example)?;
    Ok(json!({
        "key": group.key,
        "label": group.label,
        "known": group.is_known_mistake,
        "verdict": group.verdict,
        "size": text::count(group.size, "student"),
        "student": class.link(group.example),
        "failure": failures::of(&example.parts[group.part].outcome).first(),
    }))
}

fn concern(class: &Class, text: &str, students: &[usize]) -> Value {
    let worded = class.worded(text);
    if students.len() > MAX_NAMED {
        return json!({ "text": worded, "count": students.len(), "key": concern_filter(text) });
    }
    json!({ "text": worded, "students": class.links(students) })
}

fn cases(overview: &Overview) -> Vec<Value> {
    let cases = overview.parts.iter().flat_map(|part| {
        let lead = if overview.parts.len() > 1 { format!("{}/", part.id) } else { String::new() };
        part.cases.iter().map(move |case| {
            json!({
                "name": format!("{lead}{}", case.name),
                "hidden": case.hidden,
                "passed": case.passed,
                "ran": part.ran,
                "percent": percent(case.passed, part.ran),
            })
        })
    });
    cases.collect()
}
