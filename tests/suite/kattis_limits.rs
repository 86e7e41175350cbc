//! Tests the limits that a problem package sets, and what an interactive one keeps from students.

use crate::kattis::{LEGACY, MODERN, judged, plain};
use crate::support::{assert_verdict, needs};

const RIGHT: &str = "print(2 * int(input()))\n";

#[test]
fn code_above_the_limit_is_refused() {
    needs!("python");
    let desk = plain(&format!("{MODERN}  code: 1\n"));
    let of_size = |bytes: usize| format!("{RIGHT}{}", "#".repeat(bytes - RIGHT.len()));
    assert_verdict(&judged(&desk, &of_size(1024)), "pass", &[]);
    assert_verdict(&judged(&desk, &of_size(1025)), "compile-error", &["1025 bytes", "1 KiB"]);
}

#[test]
fn only_the_newer_format_adds_up_both_streams() {
    needs!("python");
    let loud =
        "import sys\nsys.stderr.write('.' * 600_000)\nprint(2 * int(input()), ' ' * 600_000)\n";
    for (metadata, verdict) in [(MODERN, "output-limit"), (LEGACY, "pass")] {
        assert_verdict(&judged(&plain(&format!("{metadata}  output: 1\n")), loud), verdict, &[]);
    }
}

#[test]
fn a_validator_gets_the_time_that_it_is_promised() {
    needs!("python");
    for (limit, least) in [("", 60), ("  validation_time: 300\n", 300)] {
        let desk = plain(&format!("{MODERN}{limit}"));
        let validator = format!(
            "import resource, sys\nsys.exit(42 if resource.getrlimit(resource.RLIMIT_CPU)[0] >= {least} else 43)\n"
        );
        desk.write("twice/output_validator/v.py", validator);
        assert_verdict(&judged(&desk, RIGHT), "pass", &[]);
    }
}

#[test]
fn an_interactive_sample_shows_neither_its_input_nor_the_judges_message() {
    needs!("python");
    let desk = plain(&format!("{LEGACY}validation: custom interactive\n"));
    let judge = "import sys\nprint('go', flush=True)\ninput()\nseed = open(sys.argv[1]).read()\n\
        open(sys.argv[3] + 'judgemessage.txt', 'w').write(seed)\nprint(seed, file=sys.stderr)\nsys.exit(43)\n";
    desk.write("twice/output_validators/v/v.py", judge)
        .write("twice/data/sample/1.in", "seed 88213\n");
    desk.write("twice/data/sample/1.interaction", "<go\n>1\n")
        .write("mine.py", "input()\nprint(1)\n");
    for command in [
        &["show", "twice"][..],
        &["test", "twice", "mine.py"],
        &["test", "twice", "mine.py", "--format", "junit"],
        &["run", "twice", "mine.py", "--case", "sample/1"],
    ] {
        let ran = desk.run(command);
        assert!(ran.stdout.contains("go") && !format!("{ran:?}").contains("88213"), "{ran:?}");
    }
    desk.write("twice/submissions/accepted/a.py", "input()\nprint(1)\n");
    desk.run(&["verify", "twice"]).expect(1, &["seed 88213"]);
}

#[test]
fn grade_names_a_measured_time_limit_and_keeps_it() {
    needs!("python");
    let desk = plain("limits:\n  time_resolution: 7\n");
    desk.write("twice/submissions/accepted/a.py", RIGHT).write("class/ada.py", RIGHT);
    let grade = ["grade", "twice", "class", "--out", "marks"];
    desk.run(&grade).expect(0, &["time limit of twice is 7 s"]);
    // This stands for another machine, on which the measurement comes out differently.
    desk.write("twice/problem.yaml", "limits:\n  time_resolution: 9\n");
    desk.run(&grade).expect(0, &["time limit of twice is 7 s"]);
    desk.run(&[&grade[..], &["--fresh"]].concat()).expect(0, &["time limit of twice is 9 s"]);
}

#[test]
fn a_package_that_lacks_cases_serves_for_practice_but_not_for_grades() {
    needs!("python");
    for (lacking, words) in [("secret", "holds no case"), ("secret/2.in", "has no .in file")] {
        let desk = plain(LEGACY);
        std::fs::rename(desk.path("twice/data").join(lacking), desk.path("away")).unwrap();
        assert_verdict(&judged(&desk, RIGHT), "pass", &[]);
        desk.write("class/ada.py", RIGHT);
        desk.run(&["grade", "twice", "class", "--out", "marks"]).expect(2, &["not whole", words]);
    }
}
