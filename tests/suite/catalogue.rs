//! What every built-in exercise must have. `.ci/check-catalogue` also verifies them all.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::support::{Desk, assert_verdict, needs, project};

fn files(folder: &Path) -> Vec<String> {
    let paths = fs::read_dir(folder).unwrap().map(|item| item.unwrap().path());
    paths.filter(|path| path.is_file()).map(|path| path.display().to_string()).collect()
}

#[test]
fn each_exercise_is_in_a_track_and_has_all_its_study_aids() {
    let listed = Desk::new().run(&["list", "--format", "json"]).json();
    let listed: &Vec<Value> = listed["exercises"].as_array().unwrap();
    let folders = fs::read_dir(project("exercises")).unwrap().flatten();
    assert_eq!(listed.len(), folders.filter(|item| item.path().is_dir()).count());
    for entry in listed {
        let id = entry["id"].as_str().unwrap();
        assert_ne!(entry["track"], "course", "add {id} to exercises/tracks.toml");
        let (own, references) = (project("exercises").join(id), project("reference").join(id));
        let spec: toml::Table =
            fs::read_to_string(own.join("exercise.toml")).unwrap().parse().unwrap();
        if spec.contains_key("part") {
            continue;
        }
        assert_eq!(spec["hints"].as_array().unwrap().len(), 3, "{id}");
        assert!(own.join("statement.md").exists() && own.join("approaches.md").exists(), "{id}");
        assert_eq!(spec.get("check_memory"), Some(&true.into()), "{id}");
        for endings in [&[".py"][..], &[".java"], &[".cpp", ".hpp"]] {
            let is_one = |name: &String| endings.iter().any(|ending| name.ends_with(ending));
            assert!(files(&references).iter().any(is_one), "{id} needs a {} reference", endings[0]);
        }
        let mistakes = files(&references.join("wrong")).into_iter().map(fs::read_to_string);
        let mistakes: Vec<_> = mistakes.map(Result::unwrap).collect();
        let saying = |words| mistakes.iter().filter(|text| text.contains(words)).count();
        assert!(saying("advice:") >= 2, "{id} needs two known mistakes with advice");
        // The queens have no large input: a search grows with the board.
        let is_timed = spec.contains_key("complexity") && !spec.contains_key("puzzle");
        assert!(!is_timed || saying("verdict: time-limit") > 0, "{id} needs a slow mistake");
    }
}

fn listed_ids(desk: &Desk, words: &[&str]) -> Vec<String> {
    let listed = desk.run(&[&["list", "--format", "json"], words].concat()).json();
    let entries = listed["exercises"].as_array().unwrap().iter();
    entries.map(|entry| entry["id"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn no_name_stands_for_two_exercises() {
    let mut names = Vec::new();
    for id in listed_ids(&Desk::new(), &[]) {
        let spec = fs::read_to_string(project("exercises").join(&id).join("exercise.toml"));
        let spec: toml::Table = spec.unwrap().parse().unwrap();
        let others = spec.get("also_called").and_then(toml::Value::as_array).into_iter().flatten();
        names.extend(others.map(|name| name.as_str().unwrap().to_owned()));
        names.push(id);
    }
    names.sort();
    assert_eq!(names.windows(2).find(|pair| pair[0] == pair[1]), None);
}

#[test]
fn list_searches_names_titles_and_topics() {
    let desk = Desk::new();
    assert_eq!(listed_ids(&desk, &["Koko", "bananas"]), ["slowest-speed"]);
    assert_eq!(listed_ids(&desk, &["two-sum"]), ["pair-with-sum"]);
    assert!(listed_ids(&desk, &["backtracking"]).contains(&"word-search".to_owned()));
    desk.run(&["list", "no such thing as this"]).expect(0, &["No exercise fits that."]);
}

#[test]
fn a_usual_name_finds_its_exercise() {
    needs!("python");
    let desk = Desk::new();
    desk.run(&["show", "Rotate_Image"]).expect(0, &["harness setup rotate-matrix"]);
    desk.run(&["setup", "valid-anagram", "--lang", "python"]).expect(0, &["harness test"]);
    assert_eq!(desk.test(&["valid-anagram"])["exercise"], "anagram");

    // A folder that a student named after the exercise holds their work.
    let desk = Desk::new();
    desk.write("valid-anagram/solution.py", "def is_anagram(a, b): return sorted(a) == sorted(b)");
    assert_verdict(&desk.test(&["valid-anagram"]), "pass", &[]);
}

#[test]
fn a_courses_name_comes_before_a_built_in_one_and_must_be_its_only() {
    let (desk, spec) = (Desk::new(), "also_called = ['two-sum']\n[[case]]\nexpect = '1'");
    desk.exercise("ours", spec);
    desk.run(&["show", "two-sum"]).expect(0, &["harness setup ours"]);
    desk.exercise("theirs", spec);
    desk.run(&["show", "two-sum"]).expect(2, &["several exercises", "ours, theirs"]);
}

#[test]
fn binary_search_takes_any_halving_and_no_walk() {
    needs!("python");
    let verdict = |body: &str| {
        let desk = Desk::new();
        desk.write("solution.py", format!("def search(values, target):\n{body}"));
        desk.test(&["binary-search"])["verdict"].clone()
    };
    let by_bits = "    index = 0
    for bit in reversed(range(14)):
        ahead = index + 2**bit
        if ahead < len(values) and values[ahead] <= target: index = ahead
    return max(index, 0) if values[index] == target else -1";
    assert_eq!(verdict(by_bits), "pass");
    let backwards = "    return max((i for i, v in enumerate(values) if v == target), default=-1)";
    assert_eq!(verdict(backwards), "wrong-answer");
}
