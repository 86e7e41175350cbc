//! Tests that a damaged build cache is made again, and fails nobody.

use std::fs;
use std::os::unix::fs::FileExt;

use crate::classroom::{RIGHT, classroom};
use crate::support::{Desk, Ran, assert_verdict, needs};

const TWICE_IN_C: &str = r#"[function]
name = "twice"
params = [{ name = "n", type = "int" }]
returns = "int"
[[case]]
args = [2]
expect = 4
"#;

fn run(desk: &Desk, args: &[&str]) -> Ran {
    Ran::of(desk.command(args).env("HARNESS_CACHE_DIR", desk.path("cache")))
}

/// Overwrites all but the first `kept` bytes of the cache's files, as a power failure may.
fn zero(desk: &Desk, kept: u64, chosen: impl Fn(&str) -> bool) {
    let mut damaged = 0;
    for item in walkdir::WalkDir::new(desk.path("cache")).into_iter().flatten() {
        let about = item.metadata().unwrap();
        if about.is_file() && about.len() > kept && chosen(item.path().to_str().unwrap()) {
            let file = fs::File::options().write(true).open(item.path()).unwrap();
            file.write_all_at(&vec![0; (about.len() - kept) as usize], kept).unwrap();
            file.set_modified(about.modified().unwrap()).unwrap();
            damaged += 1;
        }
    }
    assert!(damaged > 0);
}

#[test]
fn zeros_in_builds_shared_products_or_toolchains_fail_nobody() {
    needs!("c");
    let desk = Desk::new();
    desk.exercise("twice", TWICE_IN_C);
    let passes = |body: &str| {
        desk.write("solution.c", format!("int twice(int n) {{ return {body}; }}"));
        assert_verdict(&run(&desk, &["test", "twice", "--format", "json"]).json(), "pass", &[]);
    };
    let is_content = |path: &str| !path.ends_with(".seal") && !path.ends_with(".json");
    passes("2 * n");
    zero(&desk, 0, is_content);
    passes("2 * n");
    zero(&desk, 0, is_content);
    passes("n + n");
    zero(&desk, 0, |path| path.ends_with(".json"));
    passes("n + n");
    zero(&desk, 0, |_| true);
    passes("n + n");
}

#[test]
fn a_class_keeps_its_marks() {
    needs!("c", "python");
    let desk = classroom(&[("ada.c", RIGHT), ("bo.py", "print(2 * int(input()))")]);
    let grade = || {
        run(&desk, &["grade", "double", "class", "--out", "out", "--fresh"]).expect(0, &["2 pass"]);
    };
    grade();
    zero(&desk, 0, |path| path.contains("/files/"));
    grade();
}

#[test]
fn damage_deep_in_a_large_build_is_found_before_it_fails_anyone() {
    needs!("c");
    let desk = Desk::new();
    // Only the second case reads the end of the table, so only it meets the damage to the
    // executable.
    let program = "#include <stdio.h>
        int table[100000] = {1, [99999] = 7};
        int main(void) { int n; scanf(\"%d\", &n); printf(\"%d\", table[n]); }";
    let cases = "[[case]]\nstdin = '0'\nexpect = '1'\n[[case]]\nstdin = '99999'\nexpect = '7'";
    desk.exercise("table", cases).write("solution.c", program);
    run(&desk, &["test", "table"]).expect(0, &[]);
    let end_of_table = [[0; 4096].as_slice(), &7_i32.to_ne_bytes()].concat();
    let mut damaged = 0;
    for item in walkdir::WalkDir::new(desk.path("cache")).into_iter().flatten() {
        let mut bytes = fs::read(item.path()).unwrap_or_default();
        if let Some(at) = bytes.windows(4100).rposition(|part| part == end_of_table) {
            bytes[at..at + 4100].fill(0);
            fs::write(item.path(), bytes).unwrap();
            damaged += 1;
        }
    }
    assert!(damaged > 0);

    let ran = run(&desk, &["test", "table"]);
    ran.expect(0, &["2 of 2 passed"]);
    assert_eq!(ran.stdout.matches("PASS").count(), 2, "{}", ran.stdout);
}
