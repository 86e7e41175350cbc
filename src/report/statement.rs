//! An exercise as a student reads it.

use anyhow::Result;

use crate::exercise::{Answer, Case, Exercise, Input, Task};
use crate::text;
use crate::value::{Param, Separated, Value};

/// Where no case has an explanation, this many visible ones serve as examples.
const PLAIN_EXAMPLES: usize = 2;
const EXAMPLE_LINES: usize = 20;

/// The statement, examples, constraints and limits, in Markdown.
pub fn markdown(exercise: &Exercise) -> Result<String> {
    let about = &exercise.about;
    let facts = [
        Some(exercise.kind().to_owned()),
        about.difficulty.map(|difficulty| difficulty.word().to_owned()),
        about.minutes.map(|minutes| format!("about {minutes} minutes")),
        Some(about.topics.join(", ")).filter(|topics| !topics.is_empty()),
    ];
    let mut parts = vec![
        format!("# {}", about.title),
        facts.into_iter().flatten().collect::<Vec<_>>().join(" · "),
        about.statement.trim().to_owned(),
    ];
    if let Some(signature) = exercise.signature() {
        parts.push(format!("## Function\n\n{}", fenced(&signature.to_string())));
    }
    for (case, number) in examples(exercise).into_iter().zip(1..) {
        if let Some(input) = exercise.known_input(case) {
            parts.push(format!("## Example {number}\n\n{}", example(exercise, case, &input)?));
        }
    }
    let constraints = match about.constraints.as_slice() {
        [] => exercise.params().unwrap_or_default().iter().flat_map(bounds).collect(),
        written => written.to_vec(),
    };
    if !constraints.is_empty() {
        parts.push(format!("## Constraints\n\n* {}", constraints.join("\n* ")));
    }
    parts.push(format!("## Limits\n\n{}", limits(exercise)));
    parts.retain(|part| !part.is_empty());
    Ok(parts.join("\n\n"))
}

fn examples(exercise: &Exercise) -> Vec<&Case> {
    let visible = || exercise.cases.iter().filter(|case| !case.hidden);
    let explained: Vec<_> = visible().filter(|case| case.explanation.is_some()).collect();
    match &exercise.package {
        Some(_) => visible().filter(|case| case.name.starts_with("sample/")).collect(),
        None if explained.is_empty() => visible().take(PLAIN_EXAMPLES).collect(),
        None => explained,
    }
}

fn example(exercise: &Exercise, case: &Case, input: &Input) -> Result<String> {
    let mut parts = Vec::new();
    match (&exercise.task, input) {
        (Task::Function(signature), Input::Args(args)) => parts.push(format!(
            "Call:\n{}",
            fenced(&format!("{}({})", signature.name, Separated(args)))
        )),
        _ => parts.extend(
            Some(input.text()?)
                .filter(|text| !text.is_empty())
                .map(|text| format!("Input:\n{}", fenced(&text))),
        ),
    }
    parts.extend(match exercise.known_answer(case, input) {
        Some(Answer::Returned(Value::List(items)))
            if Separated(&items).to_string().len() > 60 && matches!(items[0], Value::List(_)) =>
        {
            Some(format!(
                "Returns:\n{}",
                fenced(&format!(
                    "[{}]",
                    items.iter().map(Value::to_string).collect::<Vec<_>>().join(",\n ")
                ))
            ))
        }
        Some(Answer::Returned(value)) => Some(format!("Returns:\n{}", fenced(&value.to_string()))),
        Some(Answer::Printed(data)) => {
            Some(format!("Output:\n{}", fenced(&text::from_output(&data.bytes()?))))
        }
        None => None,
    });
    parts.extend(case.explanation.clone());
    Ok(parts.join("\n\n"))
}

fn fenced(code: &str) -> String {
    format!("```\n{}\n```", text::first_lines(code, EXAMPLE_LINES))
}

fn bounds(param: &Param) -> impl Iterator<Item = String> {
    fn range(
        least: Option<impl ToString>,
        name: String,
        most: Option<impl ToString>,
    ) -> Option<String> {
        let parts: Vec<_> = [least.map(|n| n.to_string()), Some(name), most.map(|n| n.to_string())]
            .into_iter()
            .flatten()
            .collect();
        (parts.len() > 1).then(|| parts.join(" ≤ "))
    }
    let name = &param.name;
    let numbers = if param.kind.depth() > 0 {
        format!("each number in `{name}`")
    } else {
        format!("`{name}`")
    };
    let alphabet = param
        .alphabet
        .as_ref()
        .map(|alphabet| format!("`{name}` holds only the characters `{alphabet}`"));
    let length = range(param.min_len, format!("the length of `{name}`"), param.max_len);
    [range(param.min.as_ref(), numbers, param.max.as_ref()), length, alphabet].into_iter().flatten()
}

fn limits(exercise: &Exercise) -> String {
    let seconds = |language| exercise.limits_for(language).cpu.as_secs_f64();
    let longer =
        exercise.languages.iter().filter(|language| seconds(Some(language)) != seconds(None));
    let longer: Vec<_> =
        longer.map(|language| format!("{} {} s", language.name, seconds(Some(language)))).collect();
    let longer =
        if longer.is_empty() { String::new() } else { format!(" ({})", longer.join(", ")) };
    let hidden = match exercise.cases.iter().filter(|case| case.hidden).count() {
        0 => String::new(),
        hidden => format!(", {hidden} hidden"),
    };
    let names: Vec<_> = exercise.languages.iter().map(|language| language.name).collect();
    let limits = &exercise.limits;
    let time = match exercise.package.as_ref().map(|package| package.timing) {
        Some(timing) if !timing.is_stated => format!(
            "CPU time for each: {} times that of the slowest accepted solution, rounded up",
            timing.multiplier
        ),
        _ => format!("{} s of CPU time for each{longer}", seconds(None)),
    };
    format!(
        "* {}{hidden}\n* {time}\n* {} MiB of memory, {} MiB of stack and {} MiB of output\n* Languages: {}",
        text::count(exercise.cases.len(), "case"),
        limits.memory_mib,
        limits.stack_mib,
        limits.output_mib,
        names.join(", "),
    )
}
