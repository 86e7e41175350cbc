//! Writes a draft's `exercise.toml`, laid out for a person to read and edit.

use harness_base::text;
use toml::Value;

use super::draft::{Case, Draft, Project, Tests};

const WIDTH: usize = 100;

/// Classroom and Gradescope limit only the whole machine, so these limits are roomy.
const LIMITS: &str = "\n[limits]\nmemory_mib = 4096\noutput_mib = 64\n";
const TIME_LIMIT_OF_UNIT_TESTS: &str = "cpu_seconds = 60\nlanguage_factors = false\n";

pub fn of(draft: &Draft, title: &str) -> String {
    let mut spec = String::new();
    for (heading, notes) in draft.notes.sections() {
        spec += &format!("# {heading}\n");
        for note in notes {
            let options = textwrap::Options::new(WIDTH)
                .initial_indent("# - ")
                .subsequent_indent("#   ")
                .break_words(false);
            spec += &textwrap::fill(&text::printable(note), options);
            spec += "\n";
        }
        spec += "\n";
    }
    spec += "format = 1\n";
    spec += &string("title", title);
    spec += &list("hand_in", &draft.hand_in);
    spec += &list("support", &draft.support);
    spec += &list("hidden_support", &draft.hidden_support);
    spec += LIMITS;
    match &draft.project {
        Some(project) => spec += &format!("stack_mib = 16\n{}", project_table(project)),
        None => spec += TIME_LIMIT_OF_UNIT_TESTS,
    }
    spec.extend(draft.cases.iter().map(case_table));
    spec.extend(draft.tests.iter().map(tests_table));
    spec
}

fn project_table(project: &Project) -> String {
    let mut table = "\n[project]\n".to_owned();
    table += &list("tools", &Vec::from_iter(project.tools.iter().cloned()));
    table += &list("packages", &Vec::from_iter(project.packages.iter().cloned()));
    table += &string("ready", &project.ready.join(" &&\n"));
    table += &string("build", &project.build.join(" &&\n"));
    if !project.build.is_empty() {
        table += "build_seconds = 600\n";
    }
    table + &flag("shared_folder", project.has_shared_folder)
}

fn case_table(case: &Case) -> String {
    let mut table = "\n[[case]]\n".to_owned();
    table += &string("name", &case.name);
    table += &string("build", &case.build);
    table += &string("run", &case.run);
    table += &string("stdin", &case.stdin);
    match &case.output {
        None => table += "checker = { kind = \"any\" }\n",
        Some(output) => {
            let strict = if output.is_strict { ", strict = true" } else { "" };
            table += &format!("expect = {}\n", Value::from(output.text.as_str()));
            table += &format!("checker = {{ kind = \"{}\"{strict} }}\n", output.kind);
        }
    }
    table += &format!("points = {}\nseconds = {}\n", case.points, case.seconds);
    table + &flag("hidden", case.is_hidden)
}

fn tests_table(tests: &Tests) -> String {
    let mut table = "\n[[tests]]\n".to_owned();
    match tests {
        Tests::File { path, is_hidden } => {
            table += &string("file", path);
            table += "framework = \"unittest\"\n";
            table += &flag("hidden", *is_hidden);
        }
        Tests::Command { case, report } => {
            table += &string("name", &case.name);
            table += &string("build", &case.build);
            table += &string("command", &case.run);
            table += &string("report", report);
            table += &format!("total_points = {}\nseconds = {}\n", case.points, case.seconds);
        }
    }
    table
}

/// Returns the key's line, or nothing if the value is empty.
fn string(key: &str, value: &str) -> String {
    if value.is_empty() { String::new() } else { format!("{key} = {}\n", Value::from(value)) }
}

fn flag(key: &str, is_set: bool) -> String {
    if is_set { format!("{key} = true\n") } else { String::new() }
}

fn list(key: &str, items: &[String]) -> String {
    if items.is_empty() {
        return String::new();
    }
    let items: Vec<_> = items.iter().map(|item| Value::from(item.as_str()).to_string()).collect();
    let line = format!("{key} = [{}]\n", items.join(", "));
    if line.len() <= WIDTH {
        return line;
    }
    format!("{key} = [\n    {},\n]\n", items.join(",\n    "))
}
