//! Tests an assignment with parts, in every command that takes an exercise.

use std::fs;

use serde_json::json;

use crate::classroom::{files, table, unzip};
use crate::support::{Desk, Ran, TWICE, TWICE_SOLVED, elf, needs};

const PARTS: &str = "format = 1\ntitle = \"Week 2\"\n[[part]]\nexercise = \"greet\"\npoints = 40\n\
                     [[part]]\nexercise = \"parts/twice\"\npoints = 60\n";
const HELLO: &str = "print('hello')\n";
/// This solution passes one of the two cases.
const SQUARE: &str = "def twice(n):\n    return n * n\n";

fn part(desk: &Desk, folder: &str, file: &str, spec: &str) {
    desk.write(
        &format!("exercises/{folder}/exercise.toml"),
        format!("format = 1\ntitle = \"The {file} part\"\nfile = \"{file}\"\n{spec}"),
    );
}

fn program(word: &str) -> String {
    format!(
        "languages = [\"python\"]\n[[case]]\nname = \"says\"\nstdin = \"\"\nexpect = \"{word}\"\n"
    )
}

/// Makes the assignment `week`. It names one part by its id, and the other by its path.
fn course() -> Desk {
    let desk = Desk::new();
    let cases = "[[case]]\nname = \"two\"\nargs = [2]\nexpect = 4\n[[case]]\nargs = [4321]\nexpect = 8642\nhidden = true\n";
    part(&desk, "greet", "hello", &program("hello"));
    part(&desk, "week/parts/twice", "twice", &format!("{TWICE}{cases}"));
    desk.write("exercises/week/exercise.toml", PARTS);
    desk
}

fn grade(desk: &Desk, more: &[&str]) -> Ran {
    desk.run(&[&["grade", "week", "class"], more].concat())
}

#[test]
fn each_file_goes_to_one_part_and_each_student_gets_one_row() {
    needs!("python");
    let desk = course();
    for (name, text) in [
        ("ada/hello.py", HELLO),
        ("ada/twice.py", SQUARE),
        ("bo/twice.py", &format!("{TWICE_SOLVED}{HELLO}")),
        ("cy/main.py", HELLO),
        ("cy/mine.py", TWICE_SOLVED),
        ("di/a.py", HELLO),
        ("ed/greet/main.py", "import words\n"),
        ("ed/greet/words.py", HELLO),
        ("ed/twice_final.py", TWICE_SOLVED),
        ("fay_hello.py", HELLO),
        ("fay_twice.py", TWICE_SOLVED),
        ("gus/twice.py", "from helper import twice\n"),
        ("gus/helper.py", TWICE_SOLVED),
    ] {
        desk.write(&format!("class/{name}"), text);
    }
    grade(&desk, &["--out", "out"]).expect(
        0,
        &[
            "bo; gus: greet: scores 0: no file was handed in for this part",
            "cannot tell which part a.py is for",
        ],
    );
    assert_eq!(
        table(&desk, &["student", "score", "max_score", "greet", "twice"]),
        [
            "ada|70|100|40|30",
            "bo|60|100|0|60",
            "cy|100|100|40|60",
            "di||100||",
            "ed|100|100|40|60",
            "fay|100|100|40|60",
            "gus|60|100|0|60"
        ]
    );
    assert_eq!(files(&desk, "out/submissions/ada"), ["greet/hello.py", "twice/twice.py"]);
    let feedback = desk.read("out/feedback/ada.txt");
    assert!(feedback.contains("twice  30 of 60") && !feedback.contains("8642"), "{feedback}");

    for shard in ["1", "2"] {
        grade(&desk, &["--shard", &format!("{shard}/2"), "--out", shard]).expect(0, &[]);
    }
    desk.run(&["merge", "1", "2", "--out", "merged"]).expect(0, &[]);
    assert_eq!(desk.read("merged/grades.csv"), desk.read("out/grades.csv"));

    desk.write("exercises/week/exercise.toml", PARTS.replace("60", "10"));
    grade(&desk, &["--out", "out"]).expect(0, &["Graded 0;"]);
    assert_eq!(table(&desk, &["score"])[0], "45");
    grade(&desk, &["--shard", "2/2", "--out", "2"]).expect(0, &[]);
    desk.run(&["merge", "1", "2", "--out", "merged"]).expect(2, &["different points"]);
    part(&desk, "greet", "hello", &program("hi"));
    grade(&desk, &["--out", "out"]).expect(0, &["By part: greet 4; twice 0"]);
}

#[test]
fn a_student_sets_up_reads_and_tests_the_whole() {
    needs!("python");
    let desk = course();
    desk.run(&["list"]).expect(0, &["week"]);
    desk.run(&["show", "week"])
        .expect(0, &["Week 2", "for 40 points", "The hello part", "The twice part"]);
    desk.run(&["test", "week"]).expect(2, &["harness setup week"]);
    desk.run(&["setup", "week", "--lang", "c"]).expect(2, &["--lang"]);
    desk.write("hello.py", HELLO)
        .run(&["setup", "week"])
        .expect(0, &["Wrote twice.py", "hello.py"]);
    assert_eq!(desk.read("hello.py"), HELLO);

    desk.write("twice.py", SQUARE).run(&["test", "week"]).expect(1, &["In all: 70 of 100 points."]);
    let result = desk.test(&["week"]);
    assert_eq!([&result["verdict"], &result["score"]], [&json!("wrong-answer"), &json!(70)]);
    assert_eq!(
        [&result["cases"][1]["name"], &result["cases"][1]["score"]],
        [&json!("twice/two"), &json!(30)]
    );
    assert!(!result.to_string().contains("8642"));
    desk.run(&["test", "week", "--format", "junit"])
        .expect(1, &["<testsuite name=\"greet\"", "<testsuite name=\"twice\""]);
    desk.run(&["test", "week", "hello.py"]).expect(0, &["40 of 40"]);
    desk.run(&["test", "week", "--case", "two"]).expect(2, &["one part"]);
    desk.run(&["stress", "week"]).expect(2, &["name one of its parts: greet, parts/twice"]);

    fs::remove_file(desk.path("hello.py")).unwrap();
    let result = desk.run(&["test", "week", "--format", "gradescope"]).json();
    assert_eq!([&result["score"], &result["tests"][0]["max_score"]], [&json!(30), &json!(40)]);
}

#[test]
fn parts_that_ask_for_one_name_get_a_folder_each() {
    needs!("python");
    let desk = Desk::new();
    for word in ["yes", "no"] {
        desk.exercise(word, &program(word));
    }
    let parts =
        "format = 1\ntitle = \"W\"\n[[part]]\nexercise = \"yes\"\n[[part]]\nexercise = \"no\"\n";
    desk.write("exercises/week/exercise.toml", parts);
    desk.run(&["setup", "week"]).expect(0, &["yes/solution.py", "no/solution.py"]);
    desk.write("unrelated.py", HELLO).run(&["test", "week"]).expect(1, &["In all: 0 of 2"]);
    desk.write("no/solution.py", "print('no')").write("class/ada/no/solution.py", "print('no')");
    assert_eq!(desk.test(&["week"])["score"], 1);
    desk.write("class/bo/solution.py", "print('no')");
    grade(&desk, &["--out", "out"]).expect(0, &["a folder for each part"]);
    assert_eq!(table(&desk, &["yes", "no"]), ["0|1", "|"]);
}

#[test]
fn an_author_verifies_and_packs_it_with_a_built_in_part() {
    needs!("python");
    let desk = course();
    desk.write("reference/greet/hello.py", HELLO)
        .write("exercises/week/parts/twice/reference/twice.py", TWICE_SOLVED);
    desk.run(&["verify", "week"]).expect(0, &["greet is sound", "twice is sound", "week is sound"]);
    desk.write("reference/greet/hello.py", "print('bye')");
    desk.run(&["verify", "week"]).expect(1, &["week has 1 unsound part"]);
    desk.write("reference/greet/hello.py", HELLO);

    let rest = "[[part]]\nexercise = \"eight-queens\"\npoints = 10\n[late]\ndue = 2026-10-01\npercent_per_day = 5\n";
    desk.write("exercises/week/exercise.toml", format!("{PARTS}{rest}"));
    desk.run(&["pack", "week", "--out", "handout"])
        .expect(0, &["leaving out 1 hidden", "harness setup week"]);
    for name in files(&desk, "handout") {
        assert!(!desk.read(&format!("handout/{name}")).contains("8642"), "{name}");
    }
    desk.write("handout/hello.py", HELLO).write("handout/twice.py", SQUARE);
    let in_handout = |args: &[&str]| Ran::of(desk.command(args).current_dir(desk.path("handout")));
    in_handout(&["test", "week"]).expect(1, &["In all: 100 of 110 points."]);
    in_handout(&["test", "twice"]).expect(0, &[]);
    in_handout(&["show", "week"]).expect(0, &["1 October 2026 at 23:59"]);

    // This test never runs the packed binary, so a file that looks like a static harness will do.
    desk.write("static", [&elf(62, 1)[..], b"<harness autograder, version 2>"].concat());
    desk.run(&["pack", "week", "--gradescope", "--binary", "static"])
        .expect(0, &["week-autograder.zip"]);
    for (name, content) in unzip(&fs::read(desk.path("week-autograder.zip")).unwrap()) {
        desk.write(&format!("source/{name}"), content);
    }
    assert_eq!(fs::read_dir(desk.path("source/exercises")).unwrap().count(), 1);
    let result =
        desk.run(&["test", "source/exercises/week", "handout", "--format", "gradescope"]).json();
    assert_eq!(result["score"], 70);
}

#[test]
fn a_bad_part_names_its_line() {
    let desk = course();
    desk.write("exercises/other/exercise.toml", PARTS.replace("parts/twice", "week"));
    for (name, advice) in [
        ("gret", "did you mean `greet`"),
        ("week", "contains itself"),
        (".", "contains itself"),
        ("other", "is an assignment itself"),
        ("../greet", "already a part"),
    ] {
        desk.write("exercises/week/exercise.toml", PARTS.replace("parts/twice", name));
        desk.run(&["show", "week"]).expect(2, &["week/exercise.toml:7:", advice]);
    }
    desk.write("exercises/week/exercise.toml", format!("{PARTS}[[case]]\nstdin = \"\"\n"));
    desk.run(&["show", "week"]).expect(2, &["exercise.toml:9:", "belongs in a part's own spec"]);
}

#[test]
fn a_part_with_only_a_pdf_says_so() {
    needs!("python");
    let desk = course();
    for (name, text) in [
        ("ada/hello.py", HELLO),
        ("ada/twice.pdf", "%PDF"),
        ("bo_hello.py", HELLO),
        ("bo_twice.pdf", "%PDF"),
        ("cy/hello.py", HELLO),
        ("cy/report.pdf", "%PDF"),
    ] {
        desk.write(&format!("class/{name}"), text);
    }
    grade(&desk, &["--out", "out"]).expect(0, &["with 3 students"]);
    let why = "40|twice: no source file was handed in for this part";
    assert_eq!(
        table(&desk, &["score", "message"]),
        [
            format!("{why}, only twice.pdf"),
            format!("{why}, only twice.pdf"),
            format!("{why}; not read as source: report.pdf")
        ]
    );
}

#[test]
fn parts_that_earn_thirds_add_up_as_they_are_shown() {
    needs!("python");
    let desk = course();
    for (folder, file) in [("greet", "hello"), ("week/parts/twice", "twice")] {
        let failing = "[[case]]\nstdin = \"\"\nexpect = \"bye\"\npoints = 2\n";
        part(&desk, folder, file, &(program("hello") + failing));
        desk.write(&format!("class/ada/{file}.py"), HELLO);
    }
    desk.write("exercises/week/exercise.toml", PARTS.replace("60", "40"));
    grade(&desk, &["--out", "out"]).expect(0, &[]);
    assert_eq!(table(&desk, &["greet", "twice", "score"]), ["13.33|13.33|26.66"]);
    assert_eq!(desk.test(&["week", "class/ada"])["score"], json!(26.66));
    desk.run(&["test", "week", "class/ada"]).expect(1, &["13.33 of 40", "In all: 26.66 of 80"]);
}
