//! Tests that a damaged build cache is made again, and fails nobody.

use std::fs;
use std::os::unix::fs::{FileExt, PermissionsExt};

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

/// Makes a class of one, whose function reads past an array and still gives the right answer.
fn class_with_a_memory_error() -> Desk {
    let desk = Desk::new();
    let lucky = "#include <stdlib.h>
        int twice(int n) { volatile int *p = malloc(n * sizeof *p); p[n]; return 2 * n; }";
    desk.exercise("twice", &format!("check_memory = true\n{TWICE_IN_C}"));
    desk.write("class/ada/solution.c", lucky);
    desk
}

const GRADE_TWICE: [&str; 6] = ["grade", "twice", "class", "--out", "out", "--fresh"];

#[test]
fn a_damaged_build_with_memory_checks_passes_nobody() {
    needs!("c");
    let desk = class_with_a_memory_error();
    run(&desk, &GRADE_TWICE).expect(0, &["runtime-error"]);
    let is_checked =
        |path: &str| fs::read(path).unwrap().windows(11).any(|name| name == b"__asan_init");
    // The cache checks the start of each file whenever it is used, so that part is left whole.
    zero(&desk, 16 * 1024, is_checked);
    run(&desk, &GRADE_TWICE).expect(0, &["runtime-error"]);
}

#[test]
fn memory_checks_are_left_out_only_if_the_machine_has_none() {
    needs!("c");
    let desk = class_with_a_memory_error();
    let grade_with_compiler_that_refuses = |name: &str, pattern: &str| {
        let script = format!(
            "#!/bin/sh\ncase \"$*\" in {pattern}) echo 'ld: cannot find -lasan' >&2; exit 1;; esac\nexec cc \"$@\"\n"
        );
        let path = desk.write(name, script).path(name);
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
        Ran::of(desk.command(&GRADE_TWICE).env("CC", path))
    };
    grade_with_compiler_that_refuses("none/bin/cc", "*=address*")
        .expect(0, &["1 pass", "ada: memory was not checked"]);
    let ran = grade_with_compiler_that_refuses("one/bin/cc", "*=address*solution.c*");
    assert!(ran.stdout.contains("cannot check the code's use of memory"), "{ran:?}");
}
