//! Tests `trace`, `stress` and `test --watch`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::sync::mpsc;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Desk, assert_verdict, needs, project};

fn steps(args: &[&str]) -> Vec<Value> {
    let ran = Desk::new().run(&[&["trace", "--format", "json"], args].concat());
    ran.expect(0, &["squares tried"])
        .stdout
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn trace_follows_the_search() {
    let eight = steps(&["eight-queens"]);
    assert_eq!(eight[0], json!({"action": "place", "row": 1, "column": 1}));
    assert_eq!(
        eight[2],
        json!({"action": "reject", "row": 2, "column": 2, "by": {"row": 1, "column": 1}, "line": "diagonal"})
    );
    let placed: Vec<_> = eight
        .iter()
        .filter(|step| step["action"] == "place")
        .map(|step| &step["column"])
        .take(4)
        .collect();
    assert_eq!(placed, [1, 3, 5, 2]);
    assert_eq!(eight.iter().filter(|step| step["action"] != "remove").count(), 876);

    let all = steps(&["n-queens", "--input", "6", "--all"]);
    assert_eq!(all.iter().filter(|step| step["action"] == "place" && step["row"] == 6).count(), 4);
    insta::assert_snapshot!(
        "trace-2",
        Desk::new().run(&["trace", "n-queens", "--input", "2"]).stdout
    );
    Desk::new().run(&["trace", "pair-with-sum"]).expect(2, &["no search to trace"]);
}

#[test]
fn stress_tries_a_small_domain_whole() {
    needs!("python");
    let desk = Desk::new();
    desk.write(
        "solution.py",
        "def totalNQueens(n): return [1, 0, 0, 2, 10, 4, 41, 92, 0, 724][n - 1]",
    );
    desk.run(&["stress", "n-queens-count"])
        .expect(1, &["every input", "harness test n-queens-count --input 7"]);
    desk.write(
        "solution.py",
        "def totalNQueens(n): return [1, 0, 0, 2, 10, 4, 40, 92, 352, 724][n - 1]",
    );
    desk.run(&["stress", "n-queens-count"]).expect(0, &["They all passed"]);
}

#[test]
fn stress_shrinks_a_failure_to_an_input_that_repeats_it() {
    needs!("python");
    let desk = Desk::new();
    let params = "[{ name = 'values', type = 'list<int>', min = -999, max = 999, max_len = 50 }, { name = 'tag', type = 'string' }]";
    desk.exercise("sum", &format!("[function]\nname = 'total'\nparams = {params}\nreturns = 'long'\n[[case]]\nargs = [[1], '']"));
    desk.write("reference/sum/solution.py", "def total(values, tag): return sum(values)");
    desk.write("solution.py", "def total(values, tag): return sum(v for v in values if v < 137)");
    let stress = || desk.run(&["stress", "sum", "--seed", "5", "--runs", "40"]);
    stress().expect(1, &["--seed 5", r#"harness test sum --input '[137], ""'"#]);
    assert_verdict(
        &desk.test(&["sum", "--input", r#"[137], """#]),
        "wrong-answer",
        &["expected 137, got 0"],
    );
}

#[test]
fn stress_takes_a_programs_inputs_from_its_generator() {
    needs!("python");
    let reference = project("reference/primes-in-ranges/primes.py");
    let desk = Desk::new();
    desk.run(&["stress", "primes-in-ranges", reference.to_str().unwrap(), "--runs", "4"])
        .expect(0, &["generator"]);
    desk.write("primes.py", "print(-1)")
        .run(&["stress", "primes-in-ranges", "--runs", "4"])
        .expect(1, &["--input '"]);
}

#[test]
fn watch_reruns_on_each_kind_of_save_and_cancels_a_run_under_way() {
    needs!("python");
    let desk = Desk::new();
    desk.exercise("ex", "[limits]\ncpu_seconds = 100\n[[case]]\nexpect = 'ok'")
        .write("solution.py", "import time\ntime.sleep(300)");
    let mut watch = desk
        .command(&["test", "ex", "--watch"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let (sender, lines) = mpsc::channel();
    let stdout = BufReader::new(watch.stdout.take().unwrap());
    std::thread::spawn(move || {
        stdout.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    let sees = |phrase: &str| {
        std::iter::from_fn(|| lines.recv_timeout(Duration::from_secs(60)).ok())
            .any(|line| line.contains(phrase))
    };

    let mut seen = vec![sees("solution.py")];
    desk.write("lib/words.py", "WORD = 'first'")
        .write("draft", "from lib.words import WORD\nprint(WORD)");
    std::fs::rename(desk.path("draft"), desk.path("solution.py")).unwrap();
    seen.push(sees("got `first`"));
    // A subfolder sends no event, so only polling can notice this.
    desk.write("lib/words.py", "WORD = 'ok'");
    seen.push(sees("1 of 1 passed"));
    watch.kill().unwrap();
    watch.wait().unwrap();
    assert_eq!(seen, [true; 3]);
}
