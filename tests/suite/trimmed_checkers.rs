//! The checkers `trimmed`, `substring` and `javascript-regex`, compared with Node.js itself.

use std::process::Command;

use serde_json::json;

use crate::support::{Desk, Ran, needs};

const TEXTS: [&str; 8] =
    ["5", " 5\n\n", "15", "a\nb", "a\r\nb\r\n", "a \nb", "\u{feff}5\u{a0}", "5\u{85}"];
const PATTERNS: [&str; 12] = [
    r"^5$",
    r"^b",
    r"a.b",
    r"a[^]b",
    r"a\nb",
    r"(?=.*5)(?!1)^",
    r"(\w)\1",
    r"^\w$",
    r"^..$",
    r"x{",
    r"\A5",
    "5\n",
];
const MORE_OUTPUTS: [&str; 5] = ["é", "😀", "aa", "x{", "A5"];

const ORACLE: &str = r"
const tidy = (text, strict) => (strict ? text : text.replace(/\r\n/g, '\n')).trim();
const verdicts = require('./cases.json').map(([kind, strict, expected, output]) => {
  const [wanted, got] = [tidy(expected, strict), tidy(output, strict)];
  if (kind === 'trimmed') return got === wanted;
  return kind === 'substring' ? got.includes(wanted) : new RegExp(expected).test(got);
});
console.log(JSON.stringify(verdicts));
";

#[test]
fn each_verdict_is_the_one_that_javascript_gives() {
    needs!("c", "javascript");
    let kinds = [("trimmed", &TEXTS[..]), ("substring", &TEXTS), ("javascript-regex", &PATTERNS)];
    let (mut cases, mut spec) = (Vec::new(), String::new());
    for (kind, all_expected) in kinds {
        for expected in all_expected {
            for output in TEXTS.iter().chain(&MORE_OUTPUTS) {
                for strict in [false, true] {
                    if strict && !output.contains('\n') {
                        continue;
                    }
                    spec += &format!(
                        "[[case]]\nstdin = {}\nexpect = {}\nchecker = {{ kind = \"{kind}\", strict = {strict} }}\n",
                        json!(output),
                        json!(expected)
                    );
                    cases.push(json!([kind, strict, expected, output]));
                }
            }
        }
    }
    let desk = Desk::new();
    desk.exercise("echo", &spec).write("cases.json", json!(cases).to_string());
    desk.write(
        "solution.c",
        "#include <stdio.h>\nint main(void) { int c; while ((c = getchar()) != EOF) putchar(c); }\n",
    );
    let wanted =
        Ran::of(Command::new("node").args(["-e", ORACLE]).current_dir(desk.path(""))).json();
    let result = desk.test(&["echo", "solution.c"]);
    for (at, case) in cases.iter().enumerate() {
        assert_eq!(json!(result["cases"][at]["verdict"] == "pass"), wanted[at], "{case}");
    }
}

#[test]
fn a_carriage_return_that_fails_a_strict_substring_is_named() {
    needs!("python");
    let desk = Desk::new();
    let spec = "[checker]\nkind = 'substring'\nstrict = true\n[[case]]\nexpect = \"a\\nb\"\n";
    desk.exercise("lines", spec).write("solution.py", r"print('a\r\nb')");
    desk.run(&["test", "lines"]).expect(1, &[r"with \r\n at the end of a line"]);
}

#[test]
fn a_pattern_that_javascript_refuses_is_refused() {
    let desk = Desk::new();
    desk.exercise("e", "[checker]\nkind = \"javascript-regex\"\n[[case]]\nexpect = \"(a\"\n");
    desk.run(&["show", "e"]).expect(2, &["not valid in JavaScript"]);
}
