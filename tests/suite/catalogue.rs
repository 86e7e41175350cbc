//! What every built-in exercise must have. `.ci/check-catalogue` also verifies them all.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::support::{Desk, project};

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
        let (python, others): (Vec<_>, Vec<_>) =
            files(&references).into_iter().partition(|name| name.ends_with(".py"));
        assert!(!python.is_empty() && !others.is_empty(), "{id} needs two references");
        let mistakes = files(&references.join("wrong")).into_iter().map(fs::read_to_string);
        let mistakes: Vec<_> = mistakes.map(Result::unwrap).collect();
        let saying = |words| mistakes.iter().filter(|text| text.contains(words)).count();
        assert!(saying("advice:") >= 2, "{id} needs two known mistakes with advice");
        // The queens have no large input: a search grows with the board.
        let is_timed = spec.contains_key("complexity") && !spec.contains_key("puzzle");
        assert!(!is_timed || saying("verdict: time-limit") > 0, "{id} needs a slow mistake");
    }
}
