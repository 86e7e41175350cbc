//! Tests the scores that a package's validator gives.

use serde_json::Value;

use crate::kattis::{LEGACY, MODERN, judged, package, verified};
use crate::support::{Desk, assert_verdict, needs};

const CASES: [&str; 5] = ["sample/1", "secret/a/1", "secret/a/2", "secret/b/1", "secret/b/2"];

/// Makes a package whose validator obeys the output: a number is a score, and `x0.5` is a
/// multiplier. It refuses `no`, and accepts `ok` with no score. Part of the validator is in a
/// second module.
fn scoring(metadata: &str, settings: &[(&str, &str)]) -> Desk {
    let desk = package(&format!("{metadata}\ntype: scoring"), &CASES);
    let helper = "def give(folder, word):
    name = 'score_multiplier.txt' if word[0] == 'x' else 'score.txt'
    open(folder + name, 'w').write(word.lstrip('x'))";
    let main = "import sys, helper
words = input().split('+')
for word in set(words) - {'ok', 'no'}:
    helper.give(sys.argv[3], word)
sys.exit(43 if 'no' in words else 42)";
    desk.write("twice/output_validators/v/helper.py", helper)
        .write("twice/output_validators/v/main.py", main);
    for (group, text) in settings {
        desk.write(&format!("twice/data/{group}/testdata.yaml"), text);
    }
    desk
}

/// Returns a solution that prints one of these words for each case.
fn saying(words: &str) -> String {
    format!("print('{words}'.split()[int(input()) - 1])")
}

fn result(desk: &Desk, words: &str) -> Value {
    judged(desk, &saying(words))
}

#[test]
fn scores_and_multipliers_count_in_sums_and_minima() {
    needs!("python");
    let groups = [
        ("secret/a", "max_score: 40\nscore_aggregation: sum"),
        ("secret/b", "max_score: 60\nscore_aggregation: min"),
    ];
    let desk = scoring(MODERN, &groups);
    for (words, score) in [("999 x0.25 ok x0.5 45", 5 + 20 + 30), ("ok 3 no ok x1", 3 + 60)] {
        assert_eq!(result(&desk, words)["score"], score, "{words}");
    }
    for (words, fault) in [
        ("ok 21 ok ok ok", "from 0 to 20"),
        ("ok xNaN ok ok ok", "from 0 to 1"),
        ("ok 1+x1 ok ok ok", "both"),
        ("ok many ok ok ok", "no number in score.txt"),
    ] {
        desk.write("twice/data/secret/a/1.yaml", "full_feedback: true");
        assert_verdict(&result(&desk, words), "error", &[fault]);
    }
    let submissions =
        [("accepted/a.py", "print('ok')"), ("partially_accepted/b.py", "print('x0.5')")];
    verified(&desk, &submissions).expect(0, &["OK partially_accepted/b.py: pass, 50 points"]);
}

#[test]
fn the_least_of_unequal_groups_and_a_score_where_none_belongs() {
    needs!("python");
    let groups = [
        ("secret", "score_aggregation: min"),
        ("secret/a", "max_score: 50"),
        ("secret/b", "max_score: 100\nscore_aggregation: min"),
    ];
    let desk = scoring(MODERN, &groups);
    assert_eq!(result(&desk, "ok ok ok 80 x0.6")["score"], 50);
    assert_eq!(result(&desk, "ok ok ok 80 x0.2")["score"], 20);
    assert_eq!(result(&desk, "ok x0.5 ok ok ok")["score"], Value::Null);
}

#[test]
fn legacy_scores_add_up_unless_a_case_is_rejected() {
    needs!("python");
    let groups = [
        (".", "grader_flags: ignore_sample\nrange: 0 100"),
        ("secret/a", "range: 0 40"),
        ("secret/b", "accept_score: 60\ngrader_flags: min"),
    ];
    let desk = scoring(&format!("{LEGACY}validation: custom score"), &groups);
    // Without a score, a case has its `accept_score`, which is 1 by default.
    for (words, score) in
        [("7 15 ok 45 30", 15 + 1 + 30), ("7 20 20 ok ok", 100), ("7 20 no 5 5", 0)]
    {
        let result = result(&desk, words);
        assert_eq!(
            (&result["score"], &result["max_score"]),
            (&score.into(), &100.into()),
            "{words}"
        );
    }
}

#[test]
fn a_range_bounds_the_sum_of_a_group_and_not_each_case() {
    needs!("python");
    for (flags, without_one) in [("", 0), ("grader_flags: always_accept\non_reject: continue", 60)]
    {
        let root = format!("range: 0 100\n{flags}");
        let desk = scoring(&format!("{LEGACY}validation: custom score"), &[(".", &root)]);
        for (words, score) in
            [("0 5 25 70 0", 100), ("1 0 0 0 59", 60), ("0 no 0 60 0", without_one)]
        {
            let result = result(&desk, words);
            let got = (&result["score"], &result["max_score"]);
            assert_eq!(got, (&score.into(), &100.into()), "{flags} {words}");
        }
        for beyond in ["0 101 0 0 0", "0 60 0 60 0"] {
            assert_verdict(&result(&desk, beyond), "error", &[]);
        }
    }
}
