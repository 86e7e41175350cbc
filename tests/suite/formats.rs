//! Tests `test --format junit` and `--format gradescope`.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Desk, Ran, TWICE, needs};

const CASES: &str = r#"
[[case]]
name = "<right> & \"so\""
args = [0]
expect = 0
points = 2.5
[[case]]
name = "wrong"
args = [3]
expect = 6
[[case]]
name = "unseen"
args = [73519]
expect = 147038
hidden = true
"#;

const NOISY: &str = r#"import os
def twice(n):
    os.write(1, b"]]></failure>\x00\x1b[31m\xff\xef\xbf\xbf %d\n" % n)
    if n > 100:
        raise ValueError(n)
    return n
"#;

fn twice(solution: &str) -> Desk {
    let desk = Desk::new();
    desk.exercise("twice", &format!("{TWICE}{CASES}")).write("solution.py", solution);
    desk
}

/// Returns each test case's name, and the tag and text of its result, as a real XML parser reads
/// them.
fn junit(desk: &Desk, code: i32) -> Value {
    let ran = desk.run(&["test", "twice", "--format", "junit"]);
    desk.write("junit.xml", &ran.expect(code, &[]).stdout);
    let reader = "import json, xml.etree.ElementTree as xml
cases = xml.parse('junit.xml').iter('testcase')
print(json.dumps([[c.get('name'), *(x for r in c for x in (r.tag, r.get('message'), r.text))] for c in cases]))";
    Ran::of(Command::new("python3").args(["-c", reader]).current_dir(desk.path(""))).json()
}

#[test]
fn junit_is_well_formed_whatever_is_printed() {
    needs!("python");
    let cases = junit(&twice(NOISY), 1);
    assert_eq!(cases[0], json!(["<right> & \"so\""]));
    assert_eq!(cases[1][1], "failure");
    assert!(cases[1][3].as_str().unwrap().contains(r"]]></failure>\x00\x1b[31m\xff"), "{cases}");
    assert_eq!(cases[2][2], "runtime error: this case is hidden");
    // GitLab shows only a failure's body, so the body must start with the message.
    for case in [&cases[1], &cases[2]] {
        assert!(case[3].as_str().unwrap().starts_with(case[2].as_str().unwrap()), "{case}");
    }
}

#[test]
fn junit_tells_a_failed_build_from_a_fault() {
    needs!("python");
    let desk = twice("def twice(n)\n");
    assert_eq!(junit(&desk, 1)[0][1], "failure");
    desk.exercise("twice", "tittle = 1");
    assert_eq!(junit(&desk, 2)[0][1], "error");
}

#[test]
fn gradescope_has_a_score_and_a_test_for_each_case() {
    needs!("python");
    let ran = twice(NOISY).run(&["test", "twice", "--format", "gradescope"]);
    let result = ran.expect(1, &[]).json();
    assert_eq!(result["score"], 2.5);
    let tests = result["tests"].as_array().unwrap().iter();
    let rows: Value = tests.map(|t| json!([t["status"], t["score"], t["max_score"]])).collect();
    assert_eq!(rows, json!([["passed", 2.5, 2.5], ["failed", 0, 1], ["failed", 0, 1]]));
    assert!(result["tests"][1]["output"].as_str().unwrap().contains("twice(3)"));
}

#[test]
fn gradescope_explains_any_fault() {
    needs!("python");
    let desk = twice("def twice(n)\n");
    let explains = |code, phrase: &str| {
        let ran = desk.run(&["test", "twice", "--format", "gradescope"]);
        let result = ran.expect(code, &[]).json();
        assert_eq!(result["score"], 0);
        assert!(result["output"].as_str().unwrap().contains(phrase), "{result:#}");
        assert!(!ran.stdout.contains("73519"));
    };
    explains(1, "compile error: solution.py:1");
    std::fs::remove_file(desk.path("solution.py")).unwrap();
    explains(2, "there is no solution.py");
    desk.exercise("twice", "case = [{ stdin = '73519', hiden = true }]");
    explains(2, "unknown key `hiden`");
}

#[test]
fn no_format_shows_more_of_a_hidden_case_than_its_verdict() {
    needs!("python");
    for solution in [NOISY.to_owned(), NOISY.replace("n > 100", "False")] {
        let desk = twice(&solution);
        for format in ["text", "json", "junit", "gradescope"] {
            let ran = desk.run(&["test", "twice", "--case", "unseen", "--format", format]);
            let shown = format!("{}{}", ran.expect(1, &["unseen"]).stdout, ran.stderr);
            for secret in ["73519", "147038", "ValueError", "[31m"] {
                assert!(!shown.contains(secret), "{secret} in {shown}");
            }
        }
    }
}
