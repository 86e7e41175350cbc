//! Tests `test --watch` on a terminal of 80 by 24, which tmux provides.

use std::process::Command;
use std::time::{Duration, Instant};

use crate::support::{Desk, TWICE_SOLVED, needs, skip};
use crate::workspace::course;

/// The test's own tmux server, which ends when this is dropped.
struct Terminal<'a>(&'a Desk);

impl<'a> Terminal<'a> {
    fn running(desk: &'a Desk, folder: &str, args: &[&str]) -> Option<Self> {
        if which::which("tmux").is_err() {
            skip("no tmux");
            return None;
        }
        let (terminal, harness) = (Self(desk), desk.command(args));
        desk.write("tmux.conf", "set -g remain-on-exit on\n");
        let mut tmux = terminal.tmux(&["-f", "tmux.conf", "new", "-d", "-x80", "-y24", "-c"]);
        tmux.arg(desk.path(folder)).arg(harness.get_program()).args(args);
        tmux.envs(harness.get_envs().filter_map(|(name, value)| Some((name, value?))));
        assert!(tmux.env_remove("COLUMNS").status().unwrap().success());
        Some(terminal)
    }

    fn tmux(&self, args: &[&str]) -> Command {
        let mut command = Command::new("tmux");
        command.current_dir(self.0.path("")).args(["-u", "-S", "tmux.socket"]).args(args);
        command
    }

    fn press(&self, key: &str) -> &Self {
        assert!(self.tmux(&["send-keys", key]).status().unwrap().success());
        self
    }

    /// Repeats a tmux command until its output holds every phrase, and returns that output.
    #[track_caller]
    fn awaited(&self, question: &[&str], phrases: &[&str]) -> String {
        let deadline = Instant::now() + Duration::from_secs(120);
        loop {
            let answer = String::from_utf8(self.tmux(question).output().unwrap().stdout).unwrap();
            if phrases.iter().all(|phrase| answer.contains(phrase)) {
                return answer;
            }
            assert!(Instant::now() < deadline, "no {phrases:?} in:\n{answer}");
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    #[track_caller]
    fn shows(&self, phrases: &[&str]) -> String {
        self.awaited(&["capture-pane", "-p"], phrases)
    }

    /// Waits for this exit code, and for the usual screen to be back.
    #[track_caller]
    fn ends_with(&self, code: u8) {
        // tmux can miss SIGCHLD while it updates utmp. The end of another child makes it look again.
        let state = "code #{pane_dead_status}, alternate #{alternate_on}";
        let question = ["run-shell", "true", ";", "display", "-p", state];
        self.awaited(&question, &[&format!("code {code}, alternate 0")]);
    }
}

impl Drop for Terminal<'_> {
    fn drop(&mut self) {
        let _ = self.tmux(&["kill-server"]).status();
    }
}

#[test]
fn the_failure_stays_in_view_and_its_repeats_take_a_line() {
    needs!("python");
    let desk = Desk::new();
    let case = |n| format!("[[case]]\nname = 'c{n}'\nstdin = '{n}'\nexpect = '{n}'\n");
    desk.exercise("echo", &(0..60).map(case).collect::<String>());
    desk.write("solution.py", "print(min(int(input()), 29))");
    let Some(terminal) = Terminal::running(&desk, "", &["test", "echo", "--watch"]) else { return };
    terminal.shows(&["PASS  30 cases", "FAIL  c30", "29 more cases", "30 of 60 passed", "q: quit"]);

    let noise = "import sys\nfor n in range(9): print('noise', n, file=sys.stderr)\n";
    desk.write("solution.py", format!("{noise}print('a\\n' * 40)"));
    terminal.shows(&["FAIL  c0", "59 more cases"]);
    assert!(terminal.tmux(&["resize-window", "-x60", "-y9"]).status().unwrap().success());
    assert!(!terminal.shows(&["FAIL  c0", "more lines", "q: quit"]).contains("59 more cases"));
    terminal.press("Space").press("Space").press("Space").press("Space").shows(&["↑"]);
    terminal.press("C-c").ends_with(1);
}

#[test]
fn the_first_failure_does_not_wait_for_slow_cases() {
    needs!("python");
    let desk = Desk::new();
    let case = |n| format!("[[case]]\nname = 'c{n}'\nstdin = '{n}'\nexpect = 'ok'\n");
    desk.exercise("ex", &format!("[limits]\ncpu_seconds = 100\n{}{}", case(0), case(200)));
    desk.write("solution.py", "import time\ntime.sleep(int(input()))");
    let Some(terminal) = Terminal::running(&desk, "", &["test", "ex", "--watch"]) else { return };
    terminal.shows(&["FAIL  c0", "Testing"]);
    terminal.press("q").awaited(&["display", "-p", "#{pane_dead}"], &["1"]);
}

#[test]
fn keys_give_hints_and_the_next_exercise() {
    needs!("python");
    let desk = course();
    desk.run_in("mine", &["next"]).expect(0, &[]);
    let Some(terminal) = Terminal::running(&desk, "mine/twice", &["test", "--watch"]) else {
        return;
    };
    assert!(!terminal.shows(&["0 of 2 passed", "h: hint"]).contains("n: next"));
    assert!(!terminal.press("n").press("h").shows(&["First tip"]).contains("Second tip"));
    terminal.press("Enter").shows(&["FAIL"]);
    assert!(!terminal.press("h").shows(&["First tip"]).contains("Second tip"));
    terminal.press("h").shows(&["Second tip"]);
    terminal.press("t").shows(&["Double the number."]);
    assert!(desk.read("mine/harness-progress.toml").contains("hints = 2"));

    desk.write("mine/twice/solution.py", TWICE_SOLVED);
    terminal.shows(&["2 of 2 passed", "n: next exercise", "On the largest case"]);
    terminal.press("n").shows(&["Edit the file in ../hello"]);
    desk.write("mine/hello/solution.py", "print('hello')");
    terminal.shows(&["1 of 1 passed", "n: next exercise"]);
    terminal.press("q").shows(&["cd ../hello"]);
    terminal.ends_with(0);
}

#[test]
fn memory_is_checked_while_idle() {
    needs!("c");
    let desk = Desk::new();
    let code = "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {\n\
        char *volatile text = malloc(2);\nvolatile char past = text[2];\n\
        (void)past; free(text); puts(\"ok\");\n}\n";
    desk.exercise("ex", "[[case]]\nexpect = 'ok'").write("solution.c", code);
    let Some(terminal) = Terminal::running(&desk, "", &["test", "ex", "--watch"]) else { return };
    terminal.shows(&["1 of 1 passed", "Memory checks found: solution.c:5"]);
}

#[test]
fn a_new_sample_or_saved_case_is_tested_as_a_save_is() {
    needs!("python");
    let desk = Desk::new();
    desk.write("total.py", crate::homework::TOTAL).write("1.in", "2\n1 2\n");
    let Some(terminal) = Terminal::running(&desk, "", &["test", "total.py", "--watch"]) else {
        return;
    };
    terminal.shows(&["1.in has no expected output"]);
    desk.write("1.out", "3\n");
    terminal.shows(&["1 of 1 passed"]);
    let save = ["test", "total.py", "--input", "1\n5", "--expect", "6", "--save", "five"];
    desk.run(&save).expect(1, &[]);
    terminal.shows(&["five", "1 of 2 passed"]);
    terminal.press("q").ends_with(1);
}

#[test]
fn the_terminal_names_a_case_that_runs_long() {
    needs!("python");
    let desk = Desk::new();
    desk.exercise("ex", "[limits]\ncpu_seconds = 100\n[[case]]\nname = 'nap'\nexpect = 'ok'\n");
    desk.write("solution.py", "import time\ntime.sleep(200)");
    let Some(terminal) = Terminal::running(&desk, "", &["test", "ex"]) else { return };
    terminal.shows(&["....  nap  running for"]);
    terminal.press("C-c");
}

#[test]
fn the_terminal_names_a_failure_before_its_line_is_found() {
    needs!("cpp");
    let desk = Desk::new();
    desk.exercise("ex", "[limits]\ncpu_seconds = 100\n[[case]]\nname = 'one'\nexpect = 'ok'\n");
    // The run that looks for the line has sanitizers, and only that run sleeps.
    let code = "#include <vector>\n#include <unistd.h>\nint main() {\n#ifndef __OPTIMIZE__\nsleep(200);\n#endif\nreturn std::vector<int>(1)[1];\n}";
    desk.write("solution.cpp", code);
    let Some(terminal) = Terminal::running(&desk, "", &["test", "ex"]) else { return };
    terminal.shows(&["FAIL  one  runtime error; looking for the cause"]);
    terminal.press("C-c");
}
