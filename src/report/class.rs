//! `results.json`, which holds the result of every student of a class.

use std::io::Write;

use anyhow::Result;
use serde_json::{Value, json};

use super::json::{self, number};
use super::parts;
use crate::score::{Graded, Mark, PartOutcome, Score};

/// Writes `results.json`, with a line for each student.
pub fn write_json(file: &mut dyn Write, class: impl Iterator<Item = Result<Graded>>) -> Result<()> {
    write!(file, "{{\"schema\": {}, \"submissions\": [", json::SCHEMA)?;
    for (index, graded) in class.enumerate() {
        let graded = graded?;
        let mut result = test_result(&graded);
        result["student"] = json!(graded.student);
        result["id"] = json!(graded.id);
        result["score"] = json!(graded.score.total().map(number));
        result["max_score"] = number(graded.score.out_of());
        result["late"] = json!(graded.late);
        result["attention"] = json!(graded.attention());
        result["override"] = json!(graded.reason);
        result["days_late"] = json!(graded.score.days_late);
        result["handed_in"] = json!(graded.handed_in);
        result["breakdown"] = breakdown(&graded.score);
        write!(file, "{}\n{result}", if index == 0 { "" } else { "," })?;
    }
    Ok(writeln!(file, "\n]}}")?)
}

/// Returns the result as `harness test` gives it, without hidden detail.
fn test_result(graded: &Graded) -> Value {
    let outcomes: Vec<_> = graded.parts.iter().map(|part| part.outcome.concealed()).collect();
    let Some(id) = &graded.assignment else { return json::result(&outcomes[0]) };
    let marks = &graded.score.parts;
    let weigh = |(outcome, mark): (_, &Mark)| PartOutcome { outcome, points: mark.out_of };
    let weighed: Vec<_> = outcomes.iter().zip(marks).map(weigh).collect();
    let mut result = parts::json(id, &weighed);
    for (index, mark) in marks.iter().enumerate() {
        result["parts"][index]["part_score"] = json!(mark.earned.map(number));
    }
    result
}

fn breakdown(score: &Score) -> Value {
    json!({
        "automatic": score.automatic().map(number),
        "parts": score.parts.iter().map(mark).collect::<Vec<_>>(),
        "partial_credit": score.credit.iter().map(mark).collect::<Vec<_>>(),
        "rubric": score.rubric.iter().map(mark).collect::<Vec<_>>(),
        "extension_days": number(score.extension_days),
        "late_penalty": score.penalty().map(number),
        "adjust": number(score.adjust),
        "replacement": score.replacement.map(number),
    })
}

fn mark(mark: &Mark) -> Value {
    json!({ "name": mark.name, "score": mark.earned.map(number), "max_score": number(mark.out_of) })
}
