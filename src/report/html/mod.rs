//! `report.html`: one self-contained page on a class, for the instructor. It shows hidden cases.
//!
//! The templates escape every value, and the page's policy lets it load nothing.

mod student;

use std::io::Write;

use anyhow::Result;
use minijinja::value::Serde;
use minijinja::{Environment, Value};
use serde_json::json;

use super::class::Graded;
use super::overview::Overview;
use super::points;
use crate::outcome::Verdict;
use crate::text;

const MAX_GROUPS: usize = 24;
/// Whole scores up to this get a bar each; any others share ten bars.
const MAX_BARS: f64 = 20.0;

/// `graded` loads a student by index, so that only one is in memory at a time.
pub fn write(
    file: &mut dyn Write,
    overview: &Overview,
    graded: &dyn Fn(usize) -> Result<Graded>,
) -> Result<()> {
    let mut templates = Environment::new();
    templates.add_template("head.html", include_str!("head.html"))?;
    templates.add_template("student.html", include_str!("student.html"))?;
    templates.add_template("explanation.html", include_str!("explanation.html"))?;
    templates.add_global("style", Value::from_safe_string(include_str!("report.css").into()));
    let mut render = |name: &str, mut context: serde_json::Value| -> Result<()> {
        make_printable(&mut context);
        Ok(file.write_all(templates.get_template(name)?.render(Serde(context))?.as_bytes())?)
    };
    render("head.html", head(overview, graded)?)?;
    for index in 0..overview.students {
        render("student.html", student::context(&graded(index)?, index))?;
    }
    let script = include_str!("report.js");
    Ok(write!(
        file,
        "</table>\n</section>\n</main>\n<script>\n{script}</script>\n</body>\n</html>\n"
    )?)
}

fn head(
    overview: &Overview,
    graded: &dyn Fn(usize) -> Result<Graded>,
) -> Result<serde_json::Value> {
    let percent =
        |part: usize, all: usize| (100.0 * part as f64 / all.max(1) as f64).round() as u32;
    let all_groups = overview.groups();
    let mut groups = Vec::new();
    for group in all_groups.iter().take(MAX_GROUPS) {
        let example = graded(group.example)?;
        groups.push(json!({
            "key": group.key,
            "label": group.label,
            "known": group.is_known_mistake,
            "verdict": group.verdict,
            "size": text::count(group.size, "student"),
            "student": example.student,
            "failure": student::failures(&example.parts[group.part].outcome).first(),
        }));
    }
    let cases = overview.parts.iter().flat_map(|part| {
        let lead = if overview.parts.len() > 1 { format!("{}/", part.id) } else { String::new() };
        part.cases.iter().map(move |case| {
            let (name, percent) = (format!("{lead}{}", case.name), percent(case.passed, part.ran));
            json!({ "name": name, "hidden": case.hidden, "passed": case.passed, "percent": percent })
        })
    });
    let verdicts = overview.verdicts.iter().map(|(id, &count)| {
 json!({ "id": id, "count": count, "percent": percent(count, overview.students) })
 });
    let concerns = overview.concerns().map(|(text, who)| json!({ "text": text, "who": who }));
    let passed = overview.count(Verdict::Pass);
    Ok(json!({
        "title": overview.title,
        "exercise": overview.exercise,
        "students": overview.students,
        "passed": passed,
        "passed_percent": percent(passed, overview.students),
        "averages": overview.averages().map(|(mean, median)| [mean, median].map(points)),
        "max_score": points(overview.max_score),
        "late": overview.lateness(),
        "unscored": overview.students - overview.scores.len(),
        "ran": text::count(overview.parts.iter().map(|part| part.ran).sum(), "program"),
        "bars": distribution(overview),
        "verdicts": verdicts.collect::<Vec<_>>(),
        "cases": cases.collect::<Vec<_>>(),
        "groups": groups,
        "more_groups": all_groups.len().saturating_sub(MAX_GROUPS),
        "concerns": concerns.collect::<Vec<_>>(),
        "notices": overview.notices,
    }))
}

/// A bar for each step of score, holding the scores from it up to the next.
fn distribution(overview: &Overview) -> Vec<serde_json::Value> {
    let max = overview.max_score;
    let is_whole =
        max <= MAX_BARS && overview.scores.iter().chain([&max]).all(|s| s.fract() == 0.0);
    let steps = if is_whole { max as usize } else { 10 };
    let mut counts = vec![0_usize; steps + 1];
    for score in &overview.scores {
        counts[((score / max * steps as f64 + 1e-9) as usize).min(steps)] += 1;
    }
    let tallest = counts.iter().copied().max().unwrap_or(0).max(1);
    let bar = |(step, &count): (usize, &usize)| {
        let from = points(max * step as f64 / steps.max(1) as f64);
        let label = if is_whole || step == steps { from } else { from + "+" };
        json!({ "label": label, "count": count, "height": (100 * count).div_ceil(tallest) })
    };
    counts.iter().enumerate().map(bar).collect()
}

/// Spells out the control characters in every string, which escaping would leave as they are.
fn make_printable(value: &mut serde_json::Value) {
    match value {
        serde_json::Value::String(words) => *words = text::printable(words),
        serde_json::Value::Array(items) => items.iter_mut().for_each(make_printable),
        serde_json::Value::Object(fields) => fields.values_mut().for_each(make_printable),
        _ => {}
    }
}
