//! Tests that headers and archives are made without a student waiting, and change no verdict.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;
use std::time::{Duration, Instant};

use crate::support::{Desk, Ran, assert_verdict, needs};

const HEADER: &str = "standard.h.gch";
const PATIENCE: Duration = Duration::from_secs(300);

fn desk() -> Desk {
    let desk = Desk::new();
    desk.exercise("hi", "[[case]]\nstdin = \"\"\nexpect = \"hi\"\n");
    desk
}

fn with_vector(body: &str) -> String {
    format!("#include <vector>\n#include <cstdio>\nint main() {{ {body} }}")
}

/// Returns a command with a cache of its own, and this value of `HARNESS_SPEED_UPS`.
fn command(desk: &Desk, when: &str, args: &[&str]) -> Command {
    let mut command = desk.command(args);
    command.env("HARNESS_CACHE_DIR", desk.path("cache")).env("HARNESS_SPEED_UPS", when);
    command
}

/// Counts the finished entries of the cache that hold this file.
fn made(desk: &Desk, file: &str) -> usize {
    let entries = fs::read_dir(desk.path("cache/builds-1")).unwrap().flatten();
    let finished = entries.filter(|entry| !entry.file_name().to_string_lossy().contains("draft"));
    finished.filter(|entry| entry.path().join(file).exists()).count()
}

#[test]
fn a_header_is_precompiled_after_the_harness_has_exited_and_supplies_nothing() {
    needs!("cpp");
    let desk = desk();
    // This compiler precompiles only once the test has let it.
    let wrapper = format!(
        "#!/bin/sh\ncase \"$*\" in *c++-header*) until [ -e '{}' ]; do sleep 0.1; done;; esac\nexec g++ \"$@\"\n",
        desk.path("go-on").display()
    );
    desk.write("compiler", wrapper);
    fs::set_permissions(desk.path("compiler"), fs::Permissions::from_mode(0o755)).unwrap();
    let judge = |body: &str| {
        desk.write("a.cpp", with_vector(body));
        let mut test = command(&desk, "", &["test", "hi", "a.cpp", "--format", "json"]);
        Ran::of(test.env("CXX", desk.path("compiler"))).json()
    };
    assert_verdict(&judge("puts(\"hi\");"), "pass", &[]);
    assert_eq!(made(&desk, HEADER), 0);

    desk.write("go-on", "");
    let start = Instant::now();
    while made(&desk, HEADER) == 0 {
        assert!(start.elapsed() < PATIENCE, "no header was precompiled");
        std::thread::sleep(Duration::from_millis(50));
    }
    assert_verdict(&judge("std::vector<int> v; puts(\"hi\");"), "pass", &[]);
    assert_verdict(&judge("std::cout << \"hi\";"), "compile-error", &["a.cpp:3:", "cout"]);
}

#[test]
fn only_a_class_makes_a_header_as_it_goes() {
    needs!("cpp");
    let desk = desk();
    for student in ["ada", "bo", "cy"] {
        desk.write(
            &format!("class/{student}.cpp"),
            with_vector(&format!("puts(\"hi\"); /* {student} */")),
        );
    }
    for body in ["puts(\"hi\");", "puts(\"hi\");;"] {
        desk.write("a.cpp", with_vector(body));
        Ran::of(&mut command(&desk, "off", &["test", "hi", "a.cpp"])).expect(0, &[]);
    }
    assert_eq!(made(&desk, HEADER), 0);
    Ran::of(&mut command(&desk, "off", &["grade", "hi", "class", "--out", "out"]))
        .expect(0, &["3 pass"]);
    assert_eq!(made(&desk, HEADER), 1);
}

#[test]
fn the_jvms_archive_can_be_waited_for() {
    needs!("java");
    let desk = desk();
    for (printed, code) in [("hi", 0), ("ho", 1)] {
        let main =
            format!("public static void main(String[] a) {{ System.out.print(\"{printed}\"); }}");
        desk.write("A.java", format!("class A {{ {main} }}"));
        Ran::of(&mut command(&desk, "wait", &["test", "hi", "A.java"])).expect(code, &[]);
        assert_eq!(made(&desk, "classes.jsa"), 1);
    }
}

#[test]
fn an_unknown_setting_is_named() {
    let desk = desk();
    desk.write("a.py", "print('hi')");
    Ran::of(&mut command(&desk, "later", &["test", "hi", "a.py"]))
        .expect(2, &["HARNESS_SPEED_UPS must be background, wait or off"]);
}
