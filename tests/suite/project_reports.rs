//! Tests `[[tests]]` with a `command`. Here a student's `main.sh` writes the report itself, so that
//! any report can be tried. `differential.rs` has the real tools.

use crate::support::{Desk, assert_case_phrases, assert_no_score, assert_verdict, has_tools};

const XML: &str = "[[tests]]\ncommand = 'sh main.sh'\nreport = 'out/*.xml'\n";
const TAP: &str = "[[tests]]\ncommand = 'sh main.sh'\nreport = 'tap'\n";
const BOTH_PASS: &str = r#"<testsuite><testcase name="a"/><testcase name="b"/></testsuite>"#;

/// Returns a script that writes this text to a file in `out`.
fn writing(name: &str, text: &str) -> String {
    format!("mkdir -p out; cat >out/{name} <<'END'\n{text}\nEND\n")
}

fn printing(text: &str) -> String {
    format!("cat <<'END'\n{text}\nEND\n")
}

fn course(tables: &str, reference: &str) -> Desk {
    let desk = Desk::new();
    desk.shell_project("", tables).write("reference/p/main.sh", reference);
    desk
}

fn names(result: &serde_json::Value) -> Vec<&str> {
    result["cases"].as_array().unwrap().iter().map(|case| case["name"].as_str().unwrap()).collect()
}

#[test]
fn without_a_report_the_exit_status_decides_and_no_reference_is_needed() {
    let desk = Desk::new();
    desk.shell_project("", "[[tests]]\nname = 'all'\ncommand = 'sh main.sh'\npoints = 7");
    assert_eq!(desk.test_script("echo FAILED").json()["score"], 7);
    let result = desk.test_script("echo why; exit 2").json();
    assert_verdict(&result, "wrong-answer", &["all: `sh main.sh` exited with status 2"]);
    assert_case_phrases(&result, &["The command printed: | why"]);
    desk.run(&["run", "p", "work", "--case", "all"]).expect(1, &["why"]);
}

#[test]
fn every_shape_of_junit_xml_is_read() {
    let report = |inner: [&str; 6]| {
        let [a, b, c, d, e, f] = inner;
        let xml = format!(
            r#"<?xml version="1.0" encoding="UTF-8"?><!-- a comment -->
            <testsuites time="1,234.5"><testcase name="top &amp; bare">{a}</testcase>
            <testsuite><testsuite name="nested" timestamp="yesterday">
              <testcase classname="A" name="same">{b}</testcase>
              <testcase classname="B" name="same">{c}</testcase>
              <testcase name="twice">{d}</testcase><testcase name="twice">{e}</testcase>
              <testcase name="by status" {f}/>
              <testcase name="off"><skipped/></testcase><testcase name="idle" status="notrun"/>
            </testsuite></testsuite></testsuites>"#
        );
        writing("r.xml", &xml)
    };
    let desk = course(XML, &report([""; 6]));
    let result = desk.test_script(&report([
        "<failure message='1 &lt; 2'>1 &lt; 2&#10;more&#27;[0m &nbsp;</failure>",
        "<error message='boom'/><system-out><![CDATA[<said>]]></system-out>",
        "<skipped/>",
        "<flakyFailure message='once'><stackTrace>at x</stackTrace></flakyFailure>",
        "<failure/>",
        "status='fail'",
    ]));
    let result = result.json();
    assert_eq!(
        names(&result),
        ["top & bare", "A.same", "B.same", "twice", "twice #2", "by status"]
    );
    assert_case_phrases(&result, &["1 < 2 more", "<said>", "skipped", "", "failed", "failed"]);
    assert_eq!(result["cases"][1]["verdict"], "runtime-error");
}

#[test]
fn tap_is_read_among_other_output() {
    let tap = |[a, b, c]: [&str; 3]| {
        printing(&format!(
            "cc -o tests tests.c\nTAP version 14\n{a}\nokay then\n# Subtest: group\n    {b}\n    ok 2 - inner \\# two\n    1..2\n\
             ok 2 - group\n  ---\n  text: |\n    not ok 9 - quoted\n  ...\nok 3 # SKIP later\nnot ok 4 - hope # TODO\n{c}\n1..5"
        ))
    };
    let desk = course(TAP, &tap(["ok 1 - gave 5", "ok 1 - inner", "ok 5"]));
    let result = desk.test_script(&tap(["ok 1 - gave 5.0", "ok 1 - inner", "ok 5"])).json();
    assert_eq!(names(&result), ["gave 5", "inner", "inner # two", "test 5"]);
    assert_verdict(&result, "pass", &[]);
    let failing = [
        "not ok 1 - gave 5\n# got 6",
        "not ok 1 - inner\n      ---\n      why: no\n      ...",
        "Bail out!\nok 5",
    ];
    assert_case_phrases(
        &desk.test_script(&tap(failing)).json(),
        &["got 6", "why: no", "", "Bail out!"],
    );
}

#[test]
fn nodes_own_runner_is_read_in_both_formats() {
    if !has_tools(&["npm", "node"]) {
        return;
    }
    let desk = Desk::new();
    let spec = "hand_in = ['f.js']\nsupport = ['package.json', 'test']\n[project]\n\
        [[tests]]\ncommand = 'npm test -- --test-reporter=tap'\nreport = 'tap'\n\
        [[tests]]\ncommand = 'node --test --test-reporter=junit >r.xml'\nreport = 'r.xml'\n";
    let tests = r#"const { describe, it } = require("node:test"), { equal } = require("assert");
        describe("f", () => { it("one", () => equal(require("../f"), 1)); it("any", () => {}); });
        it("top", () => {});"#;
    desk.exercise("p", spec).write("exercises/p/test/f.test.js", tests);
    desk.write("exercises/p/package.json", r#"{ "scripts": { "test": "node --test" } }"#);
    desk.write("reference/p/f.js", "module.exports = 1").write("work/f.js", "module.exports = 2");
    assert_case_phrases(&desk.test(&["p", "work"]), &["2 == 1", "", "", "2 == 1", "", ""]);
}

#[test]
fn a_report_that_is_absent_short_malformed_or_huge_passes_nothing() {
    let desk = course(XML, &writing("r.xml", BOTH_PASS));
    let huge = format!("{}head -c 34000000 /dev/zero >>out/r.xml", writing("r.xml", BOTH_PASS));
    let linked = format!("{}ln -s r.txt out/r.xml", writing("r.txt", BOTH_PASS));
    for (script, phrase) in [
        ("echo crashed; exit 1".to_owned(), "it wrote no out/*.xml"),
        (writing("r.xml", "<testsuite></testsuite>"), "without a result for this test"),
        (writing("r.xml", &BOTH_PASS.replace("</testsuite>", "</a>")), "not valid XML"),
        ("mkdir out; : >out/r.xml".to_owned(), "cut short"),
        (writing("r.xml", "all passed"), "not JUnit XML"),
        (huge, "larger than 32 MiB"),
        (linked, "not an ordinary file"),
    ] {
        let result = desk.test_script(&script).expect(1, &[]).json();
        assert_case_phrases(&result, &[phrase, phrase]);
    }
    let short =
        writing("r.xml", r#"<testsuite><testcase name="b"/><testcase name="c"/></testsuite>"#);
    assert_case_phrases(&desk.test_script(&short).json(), &["without a result", ""]);
}

#[test]
fn a_stale_or_planted_report_counts_for_nothing() {
    let desk = Desk::new();
    desk.exercise("p", &format!("hand_in = ['**']\n[project]\nbuild = 'sh build.sh'\n{XML}"));
    desk.write("reference/p/main.sh", writing("r.xml", BOTH_PASS))
        .write("reference/p/build.sh", "");
    desk.write("work/out/handed-in.xml", BOTH_PASS)
        .write("work/build.sh", writing("b.xml", BOTH_PASS));
    assert_case_phrases(&desk.test_script("").json(), &["wrote no", "wrote no"]);

    let real = writing("r.xml", &BOTH_PASS.replace(r#""a"/>"#, r#""a"><failure/></testcase>"#));
    for planted in ["a.xml", "z.xml"] {
        let script = writing(planted, BOTH_PASS) + &real;
        assert_case_phrases(&desk.test_script(&script).json(), &["failed", ""]);
    }
    let desk = course(TAP, &printing("ok 1 - a"));
    assert_case_phrases(&desk.test_script(&printing("ok 1 - a\nnot ok 1 - a")).json(), &["failed"]);
}

#[test]
fn the_tests_that_had_ended_before_a_crash_still_count() {
    let desk = course(XML, &writing("r.xml", BOTH_PASS));
    for rest in ["", "<testcase name='b'>", "<testcase name='b", "<testcase name='b'><fail"] {
        let script = writing("r.xml", &format!("<testsuite><testcase name='a'/>{rest}"));
        assert_case_phrases(&desk.test_script(&script).json(), &["", "cut short"]);
    }
}

#[test]
fn a_program_that_prints_ok_passes_no_test_by_that() {
    let desk = course(TAP, &printing("ok 1 - push\nok 2 - pop gave 5\nok 3 - size"));
    let crashed = printing("ok\nok\nok 1 - push") + "exit 139";
    assert_case_phrases(&desk.test_script(&crashed).json(), &["", "without a", "without a"]);
    let early = printing("ok\nok\nok") + "exit 139";
    assert_case_phrases(&desk.test_script(&early).json(), &["without a"; 3]);
    let right = printing("ok\nok 1 - push\nok 2 - pop gave 5.0\nok 3 - size");
    assert_verdict(&desk.test_script(&right).json(), "pass", &[]);
}

#[test]
fn a_reference_that_stops_short_of_its_plan_gives_no_score() {
    for (tap, phrase) in [
        ("1..2\nok 1 - a", "planned 2 tests, but reported 1"),
        ("ok 1 - a\nBail out! No database", "No database"),
    ] {
        assert_no_score(&course(TAP, &printing(tap)).test_script("true"), &["cannot list", phrase]);
    }
}

#[test]
fn tests_whose_names_differ_in_each_run_give_no_score() {
    let script = r#"mkdir out; name=$(od -An -N8 -tx8 /dev/urandom)
        echo "<testsuite><testcase name='$name'/></testsuite>" >out/r.xml"#;
    let desk = course(XML, script);
    for _ in 0..2 {
        assert_verdict(&desk.test_script(script).json(), "error", &["reference fails this too"]);
    }
}

#[test]
fn the_tests_before_a_limit_still_count() {
    let desk = course(&format!("{TAP}seconds = 0.5"), &printing("ok 1 - a\nok 2 - b"));
    let result = desk.test_script("echo ok 1 - a; while :; do :; done").json();
    assert_case_phrases(&result, &["", "time-limit"]);
}

#[test]
fn a_reference_with_no_sound_report_gives_no_score() {
    for (reference, phrase) in [
        ("true".to_owned(), "it wrote no out/*.xml"),
        (writing("r.xml", &BOTH_PASS.replace("</testsuite>", "")), "cut short"),
        (writing("r.xml", "<testsuite/>"), "no test that ran"),
        (writing("r.xml", BOTH_PASS) + "exit 139", "although its report has no failure"),
    ] {
        assert_no_score(&course(XML, &reference).test_script("true"), &["cannot list", phrase]);
    }
    let desk = Desk::new();
    assert_no_score(&desk.shell_project("", XML).test_script(""), &["needs a reference"]);

    let failing = printing("ok 1 - a\nnot ok 2 - b");
    let result = course(TAP, &failing).test_script(&failing).json();
    assert_verdict(&result, "error", &["b: the reference fails this too"]);
}

#[test]
fn points_are_set_for_all_or_by_name() {
    let all = printing("ok 1 - push\nok 2 - pop one\nok 3 - pop two\nok 4 - size");
    let some = all.replace("ok 3", "not ok 3");
    for (keys, score, most) in
        [("points = 2\ntest.'pop*' = { points = 5 }", 9.0, 14.0), ("total_points = 10", 7.5, 10.0)]
    {
        let result = course(&format!("{TAP}{keys}"), &all).test_script(&some).json();
        assert_eq!(
            (result["score"].as_f64(), result["max_score"].as_f64()),
            (Some(score), Some(most))
        );
    }
    let misspelt = course(&format!("{TAP}test.psuh = {{ hidden = true }}"), &all);
    assert_no_score(&misspelt.test_script(&all), &["`psuh`", "runs no such test"]);
}

#[test]
fn nothing_of_a_hidden_test_reaches_the_student() {
    let leaking = r##"s=$(cat secret); echo "not ok 1 - open"; echo "# $s"; echo "not ok 2 - shut[$s]"; echo "# $s"; echo $s >&2"##;
    for keys in ["hidden = true", "test.shut = { hidden = true }"] {
        let desk = Desk::new();
        let tests = "[[tests]]\ncommand = 'sh main.sh # SECRET'\nreport = 'tap'\n";
        let by_status =
            "[[tests]]\ncommand = 'echo SECRET; sh main.sh | grep ^ok'\nhidden = true\n";
        let visible = "[[tests]]\ncommand = 'cat secret || sh -n main.sh'\n";
        desk.shell_project(
            "hidden_support = ['secret']",
            &format!("{tests}{keys}\n{visible}{by_status}"),
        );
        desk.write("exercises/p/secret", "SECRET");
        desk.write(
            "reference/p/main.sh",
            r#"echo "ok 1 - open"; echo "ok 2 - shut[$(cat secret)]""#,
        );
        desk.write("class/ada/main.sh", leaking);
        let mut shown = String::new();
        for command in [
            &["test", "p", "class/ada"][..],
            &["test", "p", "class/ada", "--format", "json"],
            &["test", "p", "class/ada", "--format", "junit"],
            &["run", "p", "class/ada", "--case", "open"],
            &["run", "p", "class/ada"],
            &["show", "p"],
        ] {
            let ran = desk.run(command);
            shown += &(ran.stdout + &ran.stderr);
        }
        desk.run(&["grade", "p", "class", "--out", "out"]).expect(0, &[]);
        desk.run(&["pack", "p", "--out", "handout"]).expect(0, &[]);
        shown +=
            &(desk.read("out/feedback/ada.txt") + &desk.read("handout/exercises/p/exercise.toml"));
        assert!(shown.contains("1 of 4 passed") && !shown.contains("SECRET"), "{shown}");
        assert!(!desk.path("handout/exercises/p/secret").exists());
    }
}
