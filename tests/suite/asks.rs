//! A dialogue that ends in `{ asks = true }` needs the program to wait for another line.

use crate::support::{Desk, assert_verdict, needs};

const REJECTS: &str =
    "[[case]]\ndialogue = [{ type = \"-1\" }, { expect = \"Too low\" }, { asks = true }]\n";
const ASKS_AGAIN: &str = "while int(input('Height: ')) < 1:\n    print('Too low')\n";

#[test]
fn only_a_program_that_waits_again_passes() {
    needs!("python");
    let desk = Desk::new();
    desk.exercise("e", REJECTS);
    let programs = [
        (ASKS_AGAIN, "pass", ""),
        (
            "input()\nprint('Too low')\nprint('Height: ', end='')\n",
            "wrong-answer",
            "after `-1`: it must ask for another line here, but it ended",
        ),
        ("input()\nprint('Fine')\ninput()\n", "wrong-answer", "after `-1`"),
        ("import time\ninput()\nprint('Too low')\ntime.sleep(0.2)\n", "wrong-answer", "must ask"),
        ("input()\nprint('Too low')\n1 / 0\n", "runtime-error", "division by zero"),
        ("pass\n", "wrong-answer", "without asking for line 1"),
    ];
    for (program, verdict, said) in programs {
        assert_verdict(&desk.write("solution.py", program).test(&["e"]), verdict, &[said]);
    }
}

#[test]
fn a_program_that_would_loop_at_the_end_of_input_is_stopped() {
    needs!("c");
    let desk = Desk::new();
    desk.exercise("e", &format!("[limits]\ncpu_seconds = 20\n{REJECTS}"));
    let program = "#include <stdio.h>\nint main(void) {\n  int n = 0;\n  while (scanf(\"%d\", &n) != 1) {}\n  puts(\"Too low\");\n  while (scanf(\"%d\", &n) != 1) {}\n}\n";
    let result = desk.write("solution.c", program).test(&["e"]);
    assert_verdict(&result, "pass", &[]);
    assert!(result["cases"][0]["cpu_ms"].as_u64().unwrap() < 10_000, "{result:#}");
}

#[test]
fn the_handout_and_the_statement_keep_it() {
    needs!("python");
    let desk = Desk::new();
    desk.exercise("e", &format!("languages = [\"python\"]\n{REJECTS}"));
    desk.write("reference/e/solution.py", ASKS_AGAIN);
    desk.run(&["verify", "e"]).expect(0, &[]);
    desk.run(&["pack", "e", "--out", "handout"]).expect(0, &[]);
    desk.run_in("handout", &["show", "e"]).expect(0, &["It then asks for another line."]);
    desk.write("handout/solution.py", "input()\nprint('Too low')\n");
    desk.run_in("handout", &["test", "e"]).expect(1, &["must ask for another line"]);
}

#[test]
fn nothing_may_be_expected_after_it() {
    let cases = [
        ("dialogue = [{ asks = true }, { type = \"1\" }]", "move it to the last turn"),
        ("dialogue = [{ asks = true }]\nexit = 1", "remove the case's `exit`"),
        ("dialogue = [{ asks = false }]", "`asks = true`; add one"),
    ];
    for (case, said) in cases {
        let desk = Desk::new();
        desk.exercise("e", &format!("[[case]]\n{case}\n")).run(&["show", "e"]).expect(2, &[said]);
    }
}
