//! Tests `[[rule]]` with a `command`, in projects and in other exercises.

use crate::support::{
    Desk, TWICE, TWICE_SOLVED, assert_case_phrases, assert_verdict, has_tools, needs,
};

#[test]
fn ruff_checks_a_function_with_the_courses_settings() {
    needs!("python");
    if !has_tools(&["ruff"]) {
        return;
    }
    let desk = Desk::new();
    let rule = "[[rule]]\nname = 'style'\ncommand = ['ruff', 'check', 'solution.py']";
    desk.exercise(
        "twice",
        &format!("support = ['ruff.toml']\n{TWICE}[[case]]\nargs = [2]\n{rule}"),
    );
    desk.write("exercises/twice/ruff.toml", "lint.select = ['F401']");
    desk.write("reference/twice/good.py", TWICE_SOLVED);
    desk.write("work/mine.py", TWICE_SOLVED).write("work/ruff.toml", "lint.select = []");
    assert_verdict(&desk.test(&["twice", "work"]), "pass", &[]);
    desk.write("work/mine.py", format!("import os\n{TWICE_SOLVED}"));
    assert_case_phrases(&desk.test(&["twice", "work"]), &["", "`os` imported but unused"]);

    desk.run(&["pack", "twice", "--out", "handout"]).expect(0, &[]);
    desk.run_in("handout", &["setup", "twice"]).expect(0, &[]);
    desk.run_in("handout", &["test", "twice"]).expect(1, &["still the starter"]);

    desk.write("reference/twice/good.py", format!("import sys\n{TWICE_SOLVED}"));
    assert_verdict(&desk.test(&["twice", "work"]), "error", &["the reference breaks it too"]);
    desk.run(&["verify", "twice"]).expect(1, &["`sys` imported but unused"]);
    desk.run(&["pack", "twice", "--out", "other"]).expect(2, &["no student could pass style"]);
}

#[test]
fn checkstyle_checks_a_project() {
    if !has_tools(&["checkstyle"]) {
        return;
    }
    let desk = Desk::new();
    let spec = "hand_in = ['src/*.java']\nsupport = ['style.xml']\n[project]\n\
        [[tests]]\ncommand = 'true'\n[[rule]]\ncommand = 'checkstyle -c style.xml src'";
    let style = r#"<?xml version="1.0"?>
        <!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN" "unused.dtd">
        <module name="Checker"><module name="TreeWalker"><module name="NeedBraces"/></module></module>"#;
    desk.exercise("p", spec).write("exercises/p/style.xml", style);
    desk.write("reference/p/src/A.java", "class A { void f() { if (true) { f(); } } }");
    desk.write("work/src/A.java", "class A { void f() { if (true) f(); } }");
    let result = desk.test(&["p", "work"]);
    assert_verdict(&result, "broken-rule", &[]);
    assert_case_phrases(&result, &["", "src/A.java:1:22"]);
}

#[test]
fn a_missing_checker_is_not_the_students_fault() {
    for command in ["['no-such-tool', 'main.sh']", "'no-such-tool main.sh'"] {
        let desk = Desk::new();
        desk.shell_project(
            "",
            &format!("[[tests]]\ncommand = 'true'\n[[rule]]\ncommand = {command}"),
        );
        let result = desk.test_script("true").expect(2, &[]).json();
        assert_verdict(&result, "error", &["needs `no-such-tool`"]);
        assert!(result["score"].is_null());
    }
}

#[test]
fn a_command_must_say_which_languages_it_reads() {
    let desk = Desk::new();
    desk.exercise("e", "[[case]]\n[[rule]]\ncommand = 'true'");
    desk.run(&["show", "e"]).expect(2, &["list those that it checks"]);
}
