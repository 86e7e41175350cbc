//! Tests the student's commands, with good input and bad.

use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;

use crate::support::{Desk, Ran, assert_verdict, needs, project};

const BOARD: &str = "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n";

fn reference(name: &str) -> String {
    std::fs::read_to_string(project("reference").join(name)).unwrap()
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

/// Returns the text in each of the forms in which editors and shells save it.
fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let (marked, windows) = (format!("\u{feff}{text}"), text.replace('\n', "\r\n"));
    vec![
        marked.clone().into(),
        utf16(&marked, u16::to_be_bytes),
        utf16(&format!("\u{feff}{windows}"), u16::to_le_bytes),
        windows.into(),
        text.replace('\n', "\r").into(),
        text.trim_end().into(),
    ]
}

#[test]
fn a_student_goes_from_starter_to_pass() {
    needs!("cpp");
    let desk = Desk::new();
    desk.run(&["test", "eight-queens"]).expect(2, &["harness setup eight-queens"]);
    desk.run(&["setup", "eight-queens"]).expect(0, &["queens.cpp", "harness test eight-queens"]);
    assert_verdict(&desk.test(&["eight-queens"]), "wrong-answer", &["nothing was printed"]);

    let solution = reference("eight-queens/queens.cpp");
    desk.write("queens.cpp", &solution).write("scratch.cpp", "broken").write("queens.out", "old");
    desk.run(&["test", "eight-queens"]).expect(0, &["PASS board", "1 of 1 passed"]);
    desk.run(&["setup", "eight-queens"]).expect(2, &["already exists"]);
    assert_eq!(desk.read("queens.cpp"), solution);
    assert_eq!(std::fs::read_dir(desk.path("")).unwrap().count(), 3);
}

#[test]
fn starters_have_the_promised_shapes() {
    let desk = Desk::new();
    let promised = [
        (
            "eight-queens",
            "cpp",
            &[
                "class queen_solver",
                "place_queens(",
                "place_queen_in_row(",
                "is_safe(",
                "print_solution(",
            ][..],
        ),
        (
            "n-queens-sorted",
            "java",
            &["class Solution", "String[][] nonAttackingQueenBoards(int n)"],
        ),
        ("n-queens-count", "go", &["func NonAttackingQueens(n int) int"]),
    ];
    for (exercise, language, phrases) in promised {
        let starter = desk.read(&desk.setup(exercise, language));
        assert!(phrases.iter().all(|phrase| starter.contains(phrase)), "{starter}");
    }
}

#[test]
fn list_show_hint_and_completions_need_no_toolchain() {
    let desk = Desk::new();
    let run = |args: &[&str]| Ran::of(desk.command(args).env("PATH", ""));
    let list = run(&["list"]);
    list.expect(0, &["eight-queens program medium backtracking", "n-queens-count function"]);
    for id in list
        .stdout
        .lines()
        .skip(1)
        .filter(|line| !line.starts_with(' '))
        .filter_map(|line| line.split(' ').next())
        .filter(|id| !id.ends_with("-assignment"))
    {
        for ran in [run(&["show", id]), run(&["hint", id]), run(&["hint", id, "3"])] {
            assert!(
                ran.expect(0, &[]).stdout.lines().all(|line| line.chars().count() <= 80),
                "{}",
                ran.stdout
            );
        }
    }
    run(&["show", "n-queens-sorted"])
        .expect(0, &[r#"["..Q.", "Q...", "...Q", ".Q.."]"#, "1 ≤ n ≤ 8", "Python 6 s"]);
    run(&["show", "n-queens", "--approaches"]).expect(0, &["O(n!)"]);
    run(&["hint", "n-queens"]).expect(0, &["Hint 1 of 3", "harness hint n-queens 2"]);
    run(&["hint", "n-queens", "4"]).expect(2, &["only 3 hints"]);
    run(&["completions", "bash"]).expect(0, &["complete -F"]);
    run(&["doctor"]).expect(0, &["missing Go"]);
}

#[test]
fn check_prints_one_word_and_gives_its_reason_on_stderr() {
    let desk = Desk::new();
    let check = |output: &[u8], more: &[&str]| {
        desk.write("out", output);
        let mut command =
            desk.command(&[&["check", "n-queens-place", "--input", "4"], more].concat());
        Ran::of(command.stdin(std::fs::File::open(desk.path("out")).unwrap()))
    };
    assert_eq!(check(BOARD.as_bytes(), &["--strict"]).expect(0, &[]).stdout, "SUCCESS\n");
    for saved in saved_forms(BOARD).into_iter().chain([BOARD.replace('\n', " \n").into()]) {
        assert_eq!(check(&saved, &[]).expect(0, &[]).stdout, "SUCCESS\n");
        assert_eq!(check(&saved, &["--strict"]).expect(1, &["wrong format"]).stdout, "failure\n");
    }
    assert_eq!(
        check(b"1 0 0 0\n0 1 0 0\n0 0 1 0\n0 0 0 1\n", &[]).expect(1, &["share a diagonal"]).stdout,
        "failure\n"
    );
    desk.run(&["check", "n-queens-place", "out"]).expect(2, &["--input"]);
    desk.write("count.json", "92")
        .run(&["check", "n-queens-count", "count.json", "--input", "8"])
        .expect(0, &["SUCCESS"]);
}

#[test]
fn sources_and_specs_may_be_saved_in_any_ordinary_way() {
    needs!("python");
    let desk = Desk::new();
    let spec = "format = 1\ntitle = 'Café'\n[checker]\nkind = 'exact'\n[[case]]\nstdin = '''\na\nb\n'''\nexpect = 'déjà vu été 4'\n";
    let code = "import sys\nprint('déjà vu été', \\\n    len(sys.stdin.buffer.read()))\n";
    let forms =
        |text: &str| saved_forms(text).into_iter().chain([text.chars().map(|c| c as u8).collect()]);
    for (spec, code) in forms(spec).zip(forms(code)) {
        desk.write("exercises/ex/exercise.toml", spec).write("solution.py", code);
        assert_verdict(&desk.test(&["ex"]), "pass", &[]);
    }
}

#[test]
fn one_case_or_an_input_can_be_tried() {
    needs!("python");
    let desk = Desk::new();
    desk.write("solution.py", "def totalNQueens(n): return 2");
    let result = desk.test(&["n-queens-count", "--case", "n=4"]);
    assert_verdict(&result, "pass", &["1 of 1"]);
    assert_eq!(result["schema"], 1);
    assert!(
        result["cases"][0]["memory_kib"].as_u64() > Some(1000)
            && result["cases"][0]["cpu_ms"].is_u64()
    );
    assert_verdict(
        &desk.test(&["n-queens-count", "--input", "6"]),
        "wrong-answer",
        &["expected 4, got 2"],
    );

    desk.write("solution.py", reference("standard-deviation/solution.py"));
    assert_verdict(&desk.test(&["standard-deviation", "--input", "[1.5, 2, 77]"]), "pass", &[]);
}

#[test]
fn an_executable_is_a_program_but_source_beats_it() {
    needs!("python");
    let desk = Desk::new();
    desk.write("queens", format!("#!/bin/sh\nprintf '{BOARD}'\n"));
    std::fs::set_permissions(desk.path("queens"), PermissionsExt::from_mode(0o755)).unwrap();
    assert_verdict(&desk.test(&["n-queens-place", "--case", "n=4"]), "pass", &[]);
    desk.run(&["test", "n-queens", "./queens"]).expect(2, &["asks for a function"]);
    desk.write("queens.py", "print('no solution')");
    assert_verdict(
        &desk.test(&["n-queens-place", "--case", "n=4"]),
        "wrong-answer",
        &["there is one for n = 4"],
    );
}

#[test]
fn another_file_name_is_noted_or_fails_as_the_exercise_says() {
    needs!("python");
    let desk = Desk::new();
    desk.exercise("free", "[[case]]\nexpect = 'ok'")
        .exercise("fixed", "require_file_name = true\n[[case]]\nexpect = 'ok'");
    desk.write("work/src/mine.py", "print('ok')");
    desk.run(&["test", "free", "work"])
        .expect(0, &["asks for solution.py, but mine.py was graded"]);
    assert_verdict(&desk.test(&["fixed", "work"]), "compile-error", &["must be named solution.py"]);
}

#[test]
fn bad_input_names_its_cause_and_the_next_step() {
    let desk = Desk::new();
    desk.write("two/queens.c", "")
        .write("two/queens.py", "")
        .write("notes.pdf", "")
        .write("queens.py", "");
    desk.write("huge.py", "#".repeat(2 << 20)).exercise("broken", "grwing = true\n");
    let refusals: &[(&[&str], &[&str])] = &[
        (&["eight-qeens"], &["did you mean `eight-queens`"]),
        (&["queens.py"], &["the exercise comes first"]),
        (&["eight-queens", "absent.c"], &["absent.c does not exist"]),
        (
            &["eight-queens", "two"],
            &["queens.c, queens.py", "harness test eight-queens two/queens.c"],
        ),
        (&["eight-queens", "notes.pdf"], &["notes.pdf", ".cpp"]),
        (&["eight-queens", "huge.py"], &["limit of 1 MiB"]),
        (&["broken"], &["exercise.toml:4:1", "did you mean `growing`"]),
        (&["n-queens-place", "--input", "13"], &["from 1 to 12, not 13"]),
        (&["n-queens", "queens.py", "--input", "four"], &["must be of type int"]),
        (&["eight-queens", "--input", "8"], &["takes no input"]),
        (&["n-queens-place", "--case", "4"], &["choose from n=1, n=2"]),
    ];
    for (args, phrases) in refusals {
        assert_eq!(desk.run(&[&["test"], *args].concat()).expect(2, phrases).stdout, "");
    }
    Ran::of(desk.command(&["test", "eight-queens"]).env("PATH", "").env_remove("PYTHON"))
        .expect(2, &["python3 was not found", "nstall"]);
    Ran::of(desk.command(&["test", "eight-queens"]).env("PYTHON", "no-such-python"))
        .expect(2, &["PYTHON names"]);
    needs!("python");
    Ran::of(
        desk.command(&["test", "eight-queens"])
            .env("HARNESS_CACHE_DIR", desk.path("notes.pdf/cache")),
    )
    .expect(2, &["HARNESS_CACHE_DIR"]);
}

#[test]
fn colour_is_off_in_a_pipe_unless_it_is_asked_for() {
    let desk = Desk::new();
    assert!(!desk.run(&["show", "n-queens"]).stdout.contains('\x1b'));
    assert!(desk.run(&["show", "n-queens", "--color", "always"]).stdout.contains('\x1b'));
}

#[test]
fn a_closed_pipe_is_no_error() {
    let desk = Desk::new();
    let mut command = desk.command(&["trace", "n-queens-place", "--input", "12", "--all"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    std::io::stderr().write_all(&output.stderr).unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn the_cache_keeps_to_its_bound_and_is_shared_by_simultaneous_runs() {
    needs!("python");
    let desk = Desk::new();
    desk.exercise("ex", "[[case]]\nexpect = 'ok'").write("cache/mine.txt", "not the harness's");
    for round in 0..12 {
        desk.write("solution.py", format!("print('ok') # {round} {}", "x".repeat(300_000)));
        let start = || {
            let mut command = desk.command(&["test", "ex"]);
            command
                .env("HARNESS_CACHE_DIR", desk.path("cache"))
                .env("HARNESS_CACHE_MIB", "1")
                .stdout(Stdio::null())
                .spawn()
                .unwrap()
        };
        assert!([start(), start()].iter_mut().all(|run| run.wait().unwrap().success()));
    }
    let files = walkdir::WalkDir::new(desk.path("cache"))
        .into_iter()
        .flatten()
        .filter(|item| item.file_type().is_file());
    assert!(files.map(|item| item.metadata().unwrap().len()).sum::<u64>() <= 1 << 20);
    assert!(desk.path("cache/mine.txt").exists());
}
