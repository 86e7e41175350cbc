//! Tests programs as courses set them: arguments, exit statuses, files, prompts, and their
//! checkers.

use serde_json::Value;

use crate::support::{Desk, assert_verdict, extension, for_each_language, needs, project};

const COURSE: &str = "tests/programs/greeter";

/// Returns the name and verdict of each case that did not pass.
fn failures(result: &Value) -> Vec<String> {
    let cases = result["cases"].as_array().unwrap_or_else(|| panic!("{result:#}"));
    assert!(!cases.is_empty(), "{result:#}");
    let failed = cases.iter().filter(|case| case["verdict"] != "pass");
    failed
        .map(|case| {
            format!("{} {}", case["name"].as_str().unwrap(), case["verdict"].as_str().unwrap())
        })
        .collect()
}

fn python(spec: &str, code: &str) -> (Desk, Value) {
    let desk = Desk::new();
    desk.exercise("task", spec).write("solution.py", code);
    let result = desk.test(&["task"]);
    (desk, result)
}

for_each_language!(every_channel_is_judged);
fn every_channel_is_judged(language: &str) {
    let (exercise, file) =
        (project(COURSE), project(&format!("{COURSE}/reference/greeter.{}", extension(language))));
    let result =
        Desk::new().test(&[exercise.to_str().unwrap(), file.to_str().unwrap(), "--jobs", "16"]);
    assert_eq!(failures(&result), ["a crash is no status runtime-error"], "{result:#}");
}

#[test]
fn a_handout_and_frozen_answers_judge_as_the_original_does() {
    needs!("python");
    let desk = Desk::new();
    let read = |name: &str| std::fs::read(project(&format!("{COURSE}/{name}"))).unwrap();
    let spec = String::from_utf8(read("exercise.toml")).unwrap();
    let sound = &spec[..spec.find("[[case]]\nname = \"a crash").unwrap()];
    desk.write("exercises/greeter/exercise.toml", format!("languages = [\"python\"]\n{sound}"));
    for name in ["data/words.txt", "data/words.upper", "data/raw.bin"] {
        desk.write(&format!("exercises/greeter/{name}"), read(name));
    }
    desk.write("reference/greeter/greeter.py", read("reference/greeter.py"));
    desk.write("greeter.py", read("reference/greeter.py"));
    desk.run(&["verify", "greeter", "--update"]).expect(0, &["answers.json: updated"]);
    desk.run(&["pack", "greeter", "--out", "handout"]).expect(0, &[]);
    desk.run(&["test", "greeter", "--argv", "'Ada L' extra"]).expect(0, &[]);
    std::fs::remove_dir_all(desk.path("reference")).unwrap();

    let right = String::from_utf8(read("reference/greeter.py")).unwrap();
    desk.write(
        "wrong.py",
        right.replace("upper()", "lower()").replace("[::-1]", "").replace("exit(2)", "exit(3)"),
    );
    for exercise in ["greeter", "handout/exercises/greeter"] {
        assert_eq!(failures(&desk.test(&[exercise, "greeter.py"])), [""; 0]);
        assert_eq!(
            failures(&desk.test(&[exercise, "wrong.py"])),
            ["usage", "a file", "a file by the reference", "bytes"]
                .map(|name| format!("{name} wrong-answer"))
        );
    }
    desk.run(&["show", "greeter"])
        .expect(0, &["$ ./greeter", "-1⏎ 2⏎ Hello! Hello!", "It ends with status 2."]);
}

#[test]
fn a_failed_dialogue_shows_the_exchange_and_the_line_that_was_never_asked_for() {
    needs!("python");
    let spec = "[program]\nprompts = \"ignore\"\n[[case]]\nstdin = \"-1\\n2\\n\"\nexpect = \"4\"\n";
    let (desk, result) = python(spec, "print(2 * int(input('Number: ')))\n");
    assert_verdict(&result, "wrong-answer", &["without asking for line 2 of the input, `2`"]);
    desk.run(&["test", "task"]).expect(1, &["| $ python3 solution.py | Number: -1⏎ | -2"]);

    let (_, result) = python(spec, "import sys\nprint(2 * int(sys.stdin.read().split()[-1]))\n");
    assert_verdict(&result, "pass", &[]);
    let (_, result) = python(spec, "input()\ninput()\ninput('Again? ')\n");
    assert_verdict(&result, "runtime-error", &["solution.py:3"]);

    let spec =
        "[[case]]\ndialogue = [{ type = \"50\" }, { expect = \"Too low\" }, { type = \"75\" }]\n";
    let (_, result) = python(spec, "input()\nprint('Too high')\ninput('Guess: ')\n1 / 0\n");
    assert_verdict(&result, "wrong-answer", &["after `50`", "expected `low`, got `high`"]);
}

#[test]
fn an_output_file_is_never_read_through_a_link_and_a_missing_one_names_the_others() {
    needs!("python");
    let spec = "[[case]]\nexpect_files = [\"out.txt\"]\nchecker = { kind = \"any\" }\n";
    for (code, verdict, words) in [
        ("open('out.txt', 'w')", "pass", ""),
        (
            "open('Out.txt', 'w')",
            "wrong-answer",
            "out.txt: it was not written; the program wrote Out.txt",
        ),
        ("import os; open('a', 'w'); os.symlink('a', 'out.txt')", "wrong-answer", "a link"),
        ("import os; os.mkdir('out.txt')", "wrong-answer", "a folder"),
    ] {
        assert_verdict(&python(spec, code).1, verdict, &[words]);
    }
}

#[test]
fn a_status_is_wrong_only_where_it_is_judged() {
    needs!("python");
    let spec = "[[case]]\nname = \"zero\"\nexpect = \"\"\n[[case]]\nname = \"one\"\nexit = 1\n[[case]]\nname = \"any\"\nexit = \"nonzero\"\n";
    let verdicts = |code| failures(&python(spec, code).1);
    assert_eq!(verdicts("import sys; sys.exit('usage')"), ["zero runtime-error"]);
    assert_eq!(verdicts("import sys; sys.exit(2)"), ["zero runtime-error", "one wrong-answer"]);
    assert_eq!(verdicts("pass"), ["one wrong-answer", "any wrong-answer"]);
}

#[test]
fn each_case_may_have_its_own_checker() {
    needs!("python");
    let cases = [
        ("words", "{ ignore_case = true }", "total: -15 items", true),
        ("exact", "{ kind = \"exact\", ignore_case = true }", "TOTAL: -15 items", true),
        ("capitals", "{ kind = \"contains\" }", "total", false),
        ("within", "{ kind = \"contains\" }", "15", false),
        ("whole", "{ kind = \"contains\" }", "-15 Items", true),
        ("pattern", "{ kind = \"regex\" }", r"^Total: -?\d+ \w+$", true),
        ("other", "{ kind = \"regex\" }", r"^\d+", false),
    ];
    let table = |(name, checker, expect, _): &(_, _, _, _)| {
        format!("[[case]]\nname = \"{name}\"\nchecker = {checker}\nexpect = '{expect}'\n")
    };
    let (_, result) =
        python(&cases.iter().map(table).collect::<String>(), "print('Total: -15 Items')");
    let due = cases.iter().filter(|case| !case.3).map(|case| format!("{} wrong-answer", case.0));
    assert_eq!(failures(&result), due.collect::<Vec<_>>());
}

#[test]
fn format_credit_needs_the_right_content() {
    needs!("python");
    let spec = "[checker]\nkind = \"exact\"\nformat_credit = 0.5\n[[case]]\nexpect = \"Sum: 12 3\\n\"\npoints = 4\nhidden = true\n";
    for (printed, verdict, score) in [
        ("Sum:12  3", "wrong-format", 2),
        ("Sum: 1 23", "wrong-format", 0),
        ("Sum: 9", "wrong-answer", 0),
    ] {
        let (_, result) = python(spec, &format!("print('{printed}')"));
        assert_eq!(
            (&result["verdict"], &result["score"]),
            (&verdict.into(), &score.into()),
            "{printed}"
        );
    }
}

#[test]
fn bytes_that_are_shown_alike_still_differ_and_never_reach_the_terminal() {
    needs!("python");
    let spec = "[checker]\nkind = \"exact\"\nstrict = true\n[[case]]\nexpect = '\\xff'\n";
    let (_, result) = python(spec, "import sys; sys.stdout.buffer.write(b'\\xff')");
    assert_verdict(&result, "wrong-answer", &["the bytes differ"]);

    let desk = Desk::new();
    desk.exercise("task", "[[case]]\nbinary = true\nstdin_file = \"raw\"\nexpect_file = \"raw\"\n");
    desk.write("exercises/task/raw", b"\x1b[2J\0\xff\r\n")
        .write("solution.py", "print('\\x1b[2J\\a')");
    for command in ["test", "show"] {
        let shown = desk.run(&[command, "task"]).stdout;
        assert!(shown.contains("8 bytes") && !shown.contains(['\x1b', '\0', '\x07']), "{shown:?}");
    }
}

#[test]
fn a_bad_case_is_a_spec_error_with_its_line() {
    let function = "[function]\nname = \"f\"\nreturns = \"int\"\n";
    let huge = format!("checker = {{ kind = \"regex\" }}\nexpect = '{}'", "a".repeat(20_000));
    for (head, keys, line, words) in [
        ("", "files = { \"../x\" = \"exercise.toml\" }", 5, "inside the program's working folder"),
        ("", "expect_files = [\"/tmp/x\"]", 5, "inside the program's working folder"),
        ("", "files = { x = \"absent\" }", 5, "there is no file"),
        ("", "checker = { kind = \"regex\" }\nexpect = '(a'", 4, "unclosed group"),
        ("", "checker = { kind = \"regex\" }\nexpect = '(a{999}){999}'", 4, "too large"),
        ("", &huge, 4, "longer than"),
        ("", "stdin = \"\"\ndialogue = []", 4, "only one of"),
        ("", "dialogue = [{ type = \"\\u0003\" }]", 5, "cannot be typed"),
        ("", "exit = \"fail\"", 5, "\"nonzero\""),
        (function, "argv = [\"1\"]", 8, "`argv` is for a program"),
    ] {
        let desk = Desk::new();
        desk.exercise("task", &format!("{head}[[case]]\n{keys}\n"));
        desk.run(&["show", "task"]).expect(2, &[words, &format!("exercise.toml:{line}:")]);
    }
}

#[test]
fn a_hidden_run_says_nothing_through_a_missing_function_or_a_reference() {
    needs!("python");
    let spec =
        format!("{}[[case]]\nargs = [731942]\nexpect = 1\nhidden = true\n", crate::support::TWICE);
    let forger = "import os\ndef twice(n):\n    os.write(4, b'?{\"found\":[\"was_%d\"],\"why\":\"%d\"}\\n' % (n, n))\n    os._exit(0)\n";
    let (_, result) = python(&spec, forger);
    assert!(result["verdict"] != "pass" && !result.to_string().contains("731942"), "{result:#}");

    let desk = Desk::new();
    desk.exercise("task", "[[case]]\nstdin = \"SECRET\"\nhidden = true\n")
        .write("solution.py", "pass");
    desk.write("reference/task/solution.py", "print(int(input()))");
    assert!(
        !desk.run(&["test", "task"]).expect(2, &["harness verify task"]).stderr.contains("SECRET")
    );
    desk.run(&["verify", "task"]).expect(1, &["SECRET"]);
}

#[test]
fn a_search_that_gives_up_is_a_wrong_answer_in_any_words() {
    needs!("python");
    for (printed, verdict) in [
        ("No solution found for N = 8.", "wrong-answer"),
        ("Solution does not exist", "wrong-answer"),
        ("-1", "wrong-answer"),
        ("[0, 4, 7, 5, 2, 6, 1, 3]", "wrong-format"),
    ] {
        let desk = Desk::new();
        desk.write("queens.py", format!("print('{printed}')"));
        assert_verdict(&desk.test(&["eight-queens"]), verdict, &[]);
    }
}

/// On a terminal, Python's own `input` writes its prompt to stderr, where it would not be judged.
fn a_finished_line_in_a_prompt_is_output(language: &str) {
    let (file, code) = match language {
        "python" => ("solution.py", "print('Left:', 3 - int(input('Owed: 3\\nPay: ')))"),
        _ => (
            "solution.js",
            "const lines = require('readline').createInterface(process.stdin, process.stdout);
            lines.question('Owed: 3\\nPay: ', (paid) => { console.log('Left:', String(3 - paid)); lines.close(); });",
        ),
    };
    let desk = Desk::new();
    let turns = r#"[{ expect = "Owed: 3" }, { type = "1" }, { expect = "Left: 2" }]"#;
    desk.exercise("pay", &format!("[[case]]\ndialogue = {turns}\n"));
    assert_verdict(&desk.write(file, code).test(&["pay"]), "pass", &[]);
    desk.write(file, code.replace("Owed: 3", "Owed: 4"));
    assert_verdict(&desk.test(&["pay"]), "wrong-answer", &["4"]);
}
crate::support::for_each_language!(a_finished_line_in_a_prompt_is_output: python, javascript);
