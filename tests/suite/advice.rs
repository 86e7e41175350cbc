//! Tests which advice comes first, and that advice which would mislead is not given.

use std::fs;
use std::process::Command;

use crate::support::{Desk, Ran, for_each_language, needs, project};
use crate::tiny::{TOTAL, tried};

const GUESS: &str = "This may be the cause";

#[track_caller]
fn assert_unsaid(ran: &Ran, phrase: &str) {
    let words = ran.stdout.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(!words.contains(phrase), "{phrase:?} in:\n{}", ran.stdout);
}

/// Each known mistake in the catalogue whose answers are frozen must be given its advice, and no guess.
/// The exercises are split into `shares`, so that several tests can run at once.
fn known_mistakes_get_their_own_advice(share: usize, shares: usize) {
    let folders = fs::read_dir(project("reference")).unwrap().map(|it| it.unwrap().path());
    let mut folders: Vec<_> = folders.collect();
    folders.sort();
    let (desk, mut checked) = (Desk::new(), 0);
    for folder in folders.iter().skip(share).step_by(shares) {
        let exercise = folder.file_name().unwrap().to_str().unwrap();
        let frozen = project(&format!("exercises/{exercise}/answers.json"));
        let frozen = fs::read_to_string(frozen).unwrap_or_default();
        for file in fs::read_dir(folder.join("wrong")).into_iter().flatten() {
            let path = file.unwrap().path();
            let source = fs::read_to_string(&path).unwrap();
            let Some((_, advice)) = source.lines().find_map(|it| it.split_once(" advice: ")) else {
                continue;
            };
            // A mistake is recognised by its answers, so one that crashes or meets a limit never is.
            if !frozen.contains(&serde_json::to_string(advice).unwrap()) {
                continue;
            }
            let ran = desk.run(&["test", exercise, path.to_str().unwrap()]);
            ran.expect(1, &[&format!("This looks like: {advice}")]);
            assert_unsaid(&ran, GUESS);
            checked += 1;
        }
    }
    assert!(checked > 30, "only {checked} known mistakes were found");
}

#[test]
fn half_of_the_known_mistakes_get_their_own_advice() {
    needs!("python", "c", "cpp", "java", "javascript");
    known_mistakes_get_their_own_advice(0, 2);
}

#[test]
fn the_other_known_mistakes_get_their_own_advice() {
    needs!("python", "c", "cpp", "java", "javascript");
    known_mistakes_get_their_own_advice(1, 2);
}

#[test]
fn a_certain_slip_outranks_a_known_mistake_with_the_same_answers() {
    needs!("python");
    let case = |word, digits| format!("[[case]]\nstdin = '{word}'\nexpect = '{digits}'\n");
    let count = |test: &str| format!("print(len([c for c in input() if c and {test}]))\n");
    let desk = Desk::new();
    desk.exercise(
        "digits",
        &format!("languages = ['python']\n{}{}", case("a1", 1), case("b22", 2)),
    );
    desk.write("reference/digits/solution.py", count("c.isdigit()"));
    let head = "# verdict: wrong-answer\n# advice: letters are counted too\n";
    desk.write("reference/digits/wrong/letters.py", head.to_owned() + &count("c.isalnum()"));
    desk.run(&["verify", "digits", "--update"]);

    let known = desk.write("solution.py", count("True")).run(&["test", "digits"]);
    known.expect(1, &["This looks like: letters are counted too"]);
    let slip = desk.write("solution.py", count("c.isdigit")).run(&["test", "digits"]);
    assert_unsaid(slip.expect(1, &["write `c.isdigit()`"]), "This looks like");
}

#[test]
fn words_of_another_cases_answer_are_not_called_stray() {
    needs!("python");
    let spec = "[[case]]\nstdin = '4'\nexpect = 'even'\n[[case]]\nstdin = '3'\nexpect = 'odd'\n";
    let ran = tried(spec, "solution.py", "print('odd')\nprint('even')\n");
    assert_unsaid(ran.expect(1, &["wrong answer"]), "counts as part of the answer");
}

#[test]
fn a_prompt_that_the_checker_ignores_is_not_blamed() {
    needs!("python");
    for kind in ["contains", "regex"] {
        let spec = format!("[checker]\nkind = '{kind}'\n[[case]]\nstdin = '2'\nexpect = '4'\n");
        let ran = tried(&spec, "solution.py", "print(int(input('Enter a number: ')) + 1)\n");
        assert_unsaid(ran.expect(1, &["wrong answer"]), GUESS);
    }
}

#[test]
fn an_allowed_prompt_that_comes_late_is_told_to_flush() {
    needs!("python");
    let spec = "[program]\nprompts = 'ignore'\n[[case]]\nstdin = \"2\\n\"\nexpect = '4'\n";
    let code = "import sys\nout = open(1, 'w')\nout.write('Side: ')\nn = int(sys.stdin.readline())\nprint(n * n, file=out, flush=True)\n";
    tried(spec, "solution.py", code).expect(1, &[":3: the prompt `Side:`", "with flush=True"]);
}

#[test]
fn an_answer_on_the_wrong_stream_is_pointed_out() {
    needs!("python");
    let to_stderr = "import sys\nprint('done', file=sys.stderr)\n";
    tried("[[case]]\nexpect = 'done'\n", "solution.py", to_stderr)
        .expect(1, &["went to standard error"]);
}

#[test]
fn a_missing_space_is_not_called_a_wrong_comma() {
    needs!("python");
    tried("[[case]]\nexpect = 'Hi, Bo'\n", "solution.py", "print('Hi,Bo')")
        .expect(1, &["only the spaces or line breaks"]);
}

#[test]
fn a_function_that_reads_its_input_is_told_of_its_parameters() {
    needs!("python");
    tried(TOTAL, "solution.py", "def total(n):\n    return int(input())\n")
        .expect(1, &["`total` gets its input in its parameters"]);
}

#[test]
fn pythons_errors_on_input_get_advice_that_fits() {
    needs!("python");
    let spec = "[program]\nprompts = 'ignore'\n[[case]]\nstdin = \"1.5\\n\"\nexpect = '3'\n";
    tried(spec, "solution.py", "print(input() / 0.5)").expect(1, &["int() or float()"]);
    tried(spec, "solution.py", "input()\ninput('Again: ')")
        .expect(1, &["solution.py:2: the code reads more input"]);
}

#[test]
fn a_node_with_a_wrong_value_is_told_what_a_value_must_be() {
    needs!("python");
    let spec = "[function]\nname = 'one'\nreturns = 'ListNode'\n[[case]]\ncalls = 'one() -> [1]'\n";
    tried(spec, "solution.py", "def one():\n    return ListNode('1')\n")
        .expect(1, &["a node's value must be an int"]);
}

#[test]
#[cfg(unix)]
fn a_crash_on_a_bad_result_says_that_the_function_returned() {
    needs!("c");
    let spec =
        "[function]\nname = 'word'\nreturns = 'string'\n[[case]]\ncalls = 'word() -> \"a\"'\n";
    tried(spec, "solution.c", "char *word(void) { return (char *)(long)'a'; }\n")
        .expect(1, &["its result holds a bad pointer"]);
}

#[test]
fn a_deep_recursion_that_fills_the_memory_is_not_told_to_keep_results() {
    needs!("python");
    let spec = format!("[limits]\nmemory_mib = 64\n{TOTAL}");
    let code = "def total(n):\n    room = [n] * 200000\n    return total(n + 1) if n < 200 else len(room)\n";
    let ran = tried(&spec, "solution.py", code);
    assert_unsaid(ran.expect(1, &["memory limit"]), "keep the results");
}

const ENDLESS: &str = "n = int(input())\nwhile n == 2: pass\nprint(n)\n";

fn with_an_endless_second_case() -> Desk {
    let case = |n| format!("[[case]]\nname = 'c{n}'\nstdin = '{n}'\nexpect = '{n}'\n");
    let desk = Desk::new();
    desk.exercise(
        "ex",
        &format!("[limits]\ncpu_seconds = 0.2\n{}", [1, 2, 3, 4].map(case).concat()),
    );
    desk.write("solution.py", ENDLESS);
    desk
}

#[test]
fn only_the_report_for_a_person_stops_at_a_time_limit() {
    needs!("python");
    let desk = with_an_endless_second_case();
    let stopped = desk.run(&["test", "ex"]);
    stopped.expect(1, &["1 of 4 passed", "with 2 cases not run", "harness test ex --all"]);
    assert_unsaid(&stopped, "c3");
    assert_unsaid(&stopped, "How the CPU time grew");
    desk.run(&["test", "ex", "--all"]).expect(1, &["PASS c4", "3 of 4 passed"]);
    assert_eq!(desk.test(&["ex"])["score"], 3);
}

#[test]
fn a_suggested_test_is_as_strict_as_the_one_that_failed() {
    needs!("python");
    let desk = Desk::new();
    let case = |name| format!("[[case]]\nname = '{name}'\nexpect = \"1\\n\"\n");
    desk.exercise("ex", &format!("[checker]\nkind = 'exact'\n{}{}", case("-1"), case("b")));
    desk.write("solution.py", "print(2)");
    desk.run(&["test", "ex", "--strict"]).expect(1, &["harness test ex --case -1 --strict"]);
    desk.run(&["test", "ex", "--case", "-1", "--strict"]).expect(1, &["0 of 1 passed"]);
}

#[cfg(unix)]
for_each_language!(the_commands_that_repeat_a_case_work_as_typed: c, cpp, java, python, javascript);
#[cfg(unix)]
fn the_commands_that_repeat_a_case_work_as_typed(language: &str) {
    let (file, code) = match language {
        "c" => ("solution.c", "#include <stdio.h>\nint main(int n, char **a) { puts(a[1]); }"),
        "cpp" => ("solution.cpp", "#include <cstdio>\nint main(int, char **a) { puts(a[1]); }"),
        "java" => (
            "Solution.java",
            "class Solution { public static void main(String[] a) { System.out.println(a[0]); } }",
        ),
        "python" => ("solution.py", "import sys\nprint(sys.argv[1])"),
        _ => ("solution.js", "console.log(process.argv[2])"),
    };
    let desk = Desk::new();
    desk.exercise("ex", "[[case]]\nargv = ['two words']\nexpect = 'other'\n");
    let ran = desk.write(&format!("week 1/{file}"), code).run(&["test", "ex", "week 1"]);
    let lines = ran.expect(1, &[]).stdout.lines();
    let commands: Vec<_> = lines.filter_map(|line| line.trim().strip_prefix("| $ ")).collect();
    let mut shell = Command::new("sh");
    shell.current_dir(desk.path("")).args(["-ec", &commands.join("\n")]);
    assert_eq!(Ran::of(&mut shell).expect(0, &[]).stdout, "two words\n");
}
