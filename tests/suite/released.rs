//! The two promises: what the release stored still opens, and what it printed still holds.
//! `tests/released` has both. Additions pass; changes and removals do not.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use crate::support::{Desk, Ran, needs, project};

/// Fields for people to read, which may be reworded.
const PROSE: [&str; 5] = ["message", "details", "notes", "attention", "output"];
/// Fields that depend on the machine.
const MEASURED: [&str; 5] = ["cpu_ms", "wall_ms", "memory_kib", "execution_time", "sandbox"];

/// A desk with a copy of these folders of `tests/released`.
fn desk_with(folders: &[&str]) -> Desk {
    let (desk, root) = (Desk::new(), project("tests/released"));
    for item in folders.iter().flat_map(|folder| walkdir::WalkDir::new(root.join(folder))) {
        let path = item.unwrap().into_path();
        if path.is_file() {
            let name = path.strip_prefix(&root).unwrap().to_str().unwrap();
            desk.write(name, fs::read(&path).unwrap());
        }
    }
    desk
}

fn released(name: &str) -> String {
    fs::read_to_string(project("tests/released").join(name)).unwrap()
}

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

/// Checks that `new` has every field of `old`, with the same value where that is promised.
fn assert_keeps(old: &Value, new: &Value, at: &str) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            for (field, old) in old {
                let at = format!("{at}.{field}");
                let new = new.get(field).unwrap_or_else(|| panic!("{at} is gone"));
                if PROSE.contains(&&**field) || MEASURED.contains(&&**field) {
                    assert_same_shape(old, new, &at);
                } else {
                    assert_keeps(old, new, &at);
                }
            }
        }
        (Value::Array(old), Value::Array(new)) => {
            assert_eq!(old.len(), new.len(), "the length of {at}");
            for (index, (old, new)) in old.iter().zip(new).enumerate() {
                assert_keeps(old, new, &format!("{at}[{index}]"));
            }
        }
        _ => assert_eq!(old, new, "{at}"),
    }
}

fn assert_same_shape(old: &Value, new: &Value, at: &str) {
    match (old, new) {
        (Value::Object(old), _) => {
            old.iter().for_each(|(field, old)| assert_same_shape(old, &new[field], at));
        }
        (Value::String(old), Value::String(new)) => {
            assert!(old.is_empty() || !new.is_empty(), "{at} no longer says anything like {old}");
        }
        (Value::Array(old), Value::Array(new)) => {
            assert!(old.is_empty() || !new.is_empty(), "{at} no longer says anything like {old:?}");
        }
        _ => assert_eq!(std::mem::discriminant(old), std::mem::discriminant(new), "{at}: {new}"),
    }
}

/// Checks the `grades.csv` and `results.json` in `out` against those in the released folder `old`.
fn assert_same_grades(old: &str, desk: &Desk, out: &str) {
    let both = |name| (released(&format!("{old}/{name}")), desk.read(&format!("{out}/{name}")));
    let (old_json, new_json) = both("results.json");
    assert_keeps(&json(&old_json), &json(&new_json), old);

    let (old_csv, new_csv) = both("grades.csv");
    assert!(new_csv.starts_with('\u{feff}'));
    let rows = |text: &str| -> Vec<csv::StringRecord> {
        let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
        reader.into_records().map(Result::unwrap).collect()
    };
    let (old_rows, new_rows) = (rows(&old_csv), rows(&new_csv));
    assert_eq!(old_rows.len(), new_rows.len());
    for (line, (old_row, new_row)) in old_rows.iter().zip(&new_rows).enumerate() {
        for (column, heading) in old_rows[0].iter().enumerate() {
            let (was, is) = (&old_row[column], &new_row[column]);
            let reworded = line > 0 && PROSE.contains(&heading) && !is.is_empty();
            assert!(was == is || reworded, "{old}: {heading} of {old_row:?} became {is:?}");
        }
    }
}

/// With no reference and no compiler for the generator, only what was stored can answer.
fn test_without_tools(desk: &Desk, exercise: &str, file: &str, format: &str) -> Ran {
    let mut command = desk.command(&["test", exercise, file, "--format", format]);
    Ran::of(command.env("CC", "/nonexistent"))
}

#[test]
fn frozen_answers_inputs_and_mistakes_still_resolve() {
    needs!("python");
    let desk = desk_with(&["exercises", "class"]);
    for id in ["scale", "totals", "tags"] {
        for (student, code) in [("right", 0), ("mistaken", 1)] {
            let ran = test_without_tools(&desk, id, &format!("class/{id}/{student}.py"), "json");
            let name = format!("printed/{id}/{student}.json");
            assert_keeps(&json(&released(&name)), &ran.expect(code, &[]).json(), &name);
        }
    }
    let ran = test_without_tools(&desk, "scale", "class/scale/mistaken.py", "gradescope");
    // The release showed hidden cases at once. They now wait until the grades are published.
    let shown_at_once = json(&ran.stdout.replace("after_published", "visible"));
    assert_keeps(&json(&released("printed/scale/gradescope.json")), &shown_at_once, "gradescope");
}

#[test]
fn frozen_exercises_are_still_sound() {
    needs!("python", "c");
    let desk = desk_with(&["exercises", "reference"]);
    let ran = desk.run(&["verify", "scale", "totals", "tags"]);
    ran.expect(0, &["scale is sound", "totals is sound", "tags is sound"]);
    assert!(!ran.stdout.contains("--update"), "answers.json counts as stale: {}", ran.stdout);
}

#[test]
fn a_handout_still_grades() {
    needs!("python");
    let desk = desk_with(&["handout", "class"]);
    for id in ["scale", "totals"] {
        for (student, code) in [("right", 0), ("mistaken", 1)] {
            let (folder, file) =
                (format!("handout/exercises/{id}"), format!("class/{id}/{student}.py"));
            let ran = test_without_tools(&desk, &folder, &file, "json");
            let name = format!("printed/{id}/handout-{student}.json");
            assert_keeps(&json(&released(&name)), &ran.expect(code, &[]).json(), &name);
        }
    }
}

#[test]
fn a_results_folder_is_carried_on_with_its_overrides() {
    needs!("python");
    let desk = desk_with(&["exercises", "class", "results"]);
    desk.run(&["grade", "scale", "class/scale", "--out", "results"]).expect(0, &[]);
    assert_same_grades("results", &desk, "results");
    assert_eq!(desk.read("results/overrides.csv"), released("results/overrides.csv"));
    assert!(desk.read("results/feedback/mistaken.txt").contains("right idea, wrong operator"));
    for item in walkdir::WalkDir::new(desk.path("results")) {
        let name = item.unwrap().file_name().to_string_lossy().into_owned();
        assert!(!name.contains(".new."), "{name}: a file that the release wrote was disowned");
    }
}

/// Every string and number in a value, however a migration has arranged them.
fn leaves(value: &Value) -> BTreeSet<String> {
    match value {
        Value::Object(fields) => {
            let mut found: BTreeSet<_> = fields.values().flat_map(leaves).collect();
            // Format 3 splits a compile error's summary into a place and a message.
            let place = &value["place"];
            if let (Some(file), Some(message)) = (place["file"].as_str(), value["message"].as_str())
            {
                found.insert(
                    Value::from(format!("{file}:{}: {message}", place["line"])).to_string(),
                );
            }
            found
        }
        Value::Array(items) => items.iter().flat_map(leaves).collect(),
        Value::String(_) | Value::Number(_) => [value.to_string()].into(),
        Value::Null | Value::Bool(_) => [].into(),
    }
}

/// Merges the released shards, and checks the grades and that each record has kept all it held.
fn assert_merges_whole(desk: &Desk, shards: &[String], printed: &str, code: i32) {
    let out = format!("merged/{printed}");
    Ran::of(desk.command(&["merge", "--out", &out]).args(shards)).expect(code, &[]);
    assert_same_grades(printed, desk, &out);

    let folders = shards.iter().map(|shard| desk.path(shard).join(".harness/students"));
    for record in folders.flat_map(|folder| fs::read_dir(folder).unwrap().flatten()) {
        let name = format!("{out}/.harness/students/{}", record.file_name().display());
        let mut old = json(&fs::read_to_string(record.path()).unwrap());
        old["format"].take();
        let (old, new) = (leaves(&old), leaves(&json(&desk.read(&name))));
        assert!(old.is_subset(&new), "{name} lost {:?}", old.difference(&new));
    }
}

#[test]
fn shards_with_every_kind_of_failure_merge_whole() {
    let desk = desk_with(&["shards"]);
    for id in ["scale", "totals", "tags", "divisor", "limits", "board", "boards"] {
        let count = fs::read_dir(desk.path(&format!("shards/{id}"))).unwrap().count();
        let shards: Vec<_> = (1..=count).map(|number| format!("shards/{id}/{number}")).collect();
        // One answer crashed the checker of `divisor`.
        let code = if id == "divisor" { 2 } else { 0 };
        assert_merges_whole(&desk, &shards, &format!("printed/{id}"), code);
    }
}

#[test]
fn failures_in_records_of_format_2_merge_whole() {
    let desk = desk_with(&["e61ad6f/failures/shards"]);
    for id in ["n-queens", "halve"] {
        let shard = format!("e61ad6f/failures/shards/{id}");
        assert_merges_whole(&desk, &[shard], &format!("e61ad6f/failures/printed/{id}"), 0);
    }
}

#[test]
fn frozen_tests_still_serve_a_handout_and_are_not_stale() {
    needs!("python");
    let desk = desk_with(&["e61ad6f/course", "e61ad6f/handout", "e61ad6f/failures/class"]);
    let (handout, right) = ("e61ad6f/handout/exercises/halve", "e61ad6f/course/reference/halve");
    desk.run(&["test", handout, right]).expect(0, &["2 of 2 passed"]);
    desk.run(&["test", handout, "e61ad6f/failures/class/halve/inexact.py"])
        .expect(1, &["test_odd", "expected 3, got 3.5", "1 of 2 passed"]);
    let ran = desk.run(&["verify", "e61ad6f/course/exercises/halve"]);
    ran.expect(0, &["halve is sound"]);
    assert!(!ran.stdout.contains("--update"), "answers.json counts as stale: {}", ran.stdout);
}

#[test]
fn a_workspace_keeps_its_progress_and_its_tracks() {
    let desk = desk_with(&["e61ad6f/course", "e61ad6f/workspace"]);
    let inside =
        |args: &[&str]| Ran::of(desk.command(args).current_dir(desk.path("e61ad6f/workspace")));
    let listed = inside(&["list", "--format", "json"]).expect(0, &[]).json();
    let expected = serde_json::json!([
        { "id": "leap-year", "track": "week-1", "status": "passed" },
        { "id": "halve", "track": "week-1", "status": "started" },
        { "id": "greeting", "status": "started" },
    ]);
    assert_keeps(&expected, &listed["exercises"].as_array().unwrap()[..3].into(), "list");

    // Taking a hint rewrites the file, which must then differ only in that count.
    inside(&["hint", "leap-year"]).expect(0, &["Hint 2 of 3"]);
    let file = "e61ad6f/workspace/harness-progress.toml";
    assert_eq!(desk.read(file), released(file).replace("hints = 1", "hints = 2"));
}

#[test]
fn the_trace_keeps_its_steps() {
    let ran = Desk::new().run(&["trace", "n-queens", "--input", "4", "--format", "json"]);
    let steps = |lines: &str| lines.lines().map(json).collect();
    assert_keeps(&steps(&released("printed/trace.jsonl")), &steps(&ran.stdout), "trace");
}

/// What a help page lets one type: commands, flags, whether they take a value, and their choices.
fn offers(help: &str) -> BTreeSet<String> {
    let mut entries: Vec<String> = Vec::new();
    for line in help.lines().filter(|line| line.starts_with("  ")) {
        match entries.last_mut() {
            Some(entry) if line.starts_with("       ") => *entry += &format!("  {line}"),
            _ => entries.push(line.trim().to_owned()),
        }
    }
    let (mut offers, mut position) = (BTreeSet::new(), 0);
    for entry in &entries {
        let (mut name, about) = entry.split_once("  ").unwrap_or((entry, ""));
        let argument = format!("argument {position}");
        if name.starts_with(['<', '[']) {
            (name, position) = (&argument, position + 1);
        }
        let (names, value) = name.split_once(" <").map_or((name, ""), |(names, _)| (names, " X"));
        let about = about.split_whitespace().collect::<Vec<_>>().join(" ");
        let choices = about.split("[possible values: ").skip(1).flat_map(|list| {
            list.split(']').next().unwrap().split(", ").map(|choice| format!(" {choice}"))
        });
        for value in choices.chain([value.to_owned()]) {
            offers.extend(names.split(", ").map(|name| format!("{name}{value}")));
        }
    }
    offers
}

/// How many values the first usage line demands.
fn demands(help: &str) -> usize {
    let usage = help.lines().find(|line| line.starts_with("Usage:")).unwrap();
    usage.split(' ').filter(|word| word.starts_with('<')).count()
}

#[test]
fn every_command_keeps_its_flags() {
    let desk = Desk::new();
    assert!(offers(&released("printed/help/test.txt")).contains("--format gradescope"));
    for page in fs::read_dir(project("tests/released/printed/help")).unwrap() {
        let path = page.unwrap().path();
        let (command, old) =
            (path.file_stem().unwrap().to_str().unwrap(), fs::read_to_string(&path).unwrap());
        let ran = if command == "harness" { desk.run(&["-h"]) } else { desk.run(&[command, "-h"]) };
        let new = &ran.expect(0, &[]).stdout;
        let lost: Vec<_> = offers(&old).difference(&offers(new)).cloned().collect();
        assert!(lost.is_empty(), "{command} lost {lost:?}");
        assert!(demands(new) <= demands(&old), "{command} demands more than it did:\n{new}");
    }
}
