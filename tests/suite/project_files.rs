//! Tests which files make up a project: those that `hand_in` takes, and those of `support`.

use std::io::Write;

use crate::support::{Desk, assert_no_score, assert_verdict};

/// Makes a project that prints each of its files with the file's first line.
fn course(keys: &str, support: &[&str]) -> Desk {
    let desk = Desk::new();
    let run = r#"run = 'find . -type f | sort | while read f; do echo "${f#./}=$(head -n 1 "$f")"; done'"#;
    desk.exercise("p", &format!("{keys}\n[project]\n{run}\n[[case]]\nexpect = 'x'"));
    support.iter().for_each(|path| _ = desk.write(&format!("exercises/p/{path}"), "course"));
    desk
}

#[track_caller]
fn assert_laid_out(desk: &Desk, handed_in: &[&str], expected: &str) {
    let _ = std::fs::remove_dir_all(desk.path("work"));
    handed_in.iter().for_each(|path| _ = desk.write(&format!("work/{path}"), "own"));
    let ran = desk.run(&["run", "p", "work"]);
    assert_eq!(
        ran.expect(0, &[]).stdout.split_whitespace().collect::<Vec<_>>().join(" "),
        expected
    );
}

#[test]
fn a_pattern_never_takes_what_would_replace_the_courses_build() {
    let desk = course(
        "hand_in = ['**']\nsupport = ['Makefile', 'package.json', 'tests', '.style']",
        &["Makefile", "package.json", "tests/test_a.py", ".style"],
    );
    let rivals = [
        "Makefile",
        "GNUmakefile",
        "makefile",
        "package.json",
        "jest.config.js",
        "conftest.py",
        "src/conftest.py",
        "pytest.ini",
        ".mvn/maven.config",
        ".style",
        "tests/test_a.py",
        "tests/test_mine.py",
        "node_modules/a/index.js",
        "build/CMakeCache.txt",
        "build/x",
    ];
    assert_laid_out(
        &desk,
        &[&rivals[..], &["lib/Makefile", "src/a.py"]].concat(),
        ".style=course Makefile=course lib/Makefile=own package.json=course src/a.py=own tests/test_a.py=course",
    );
    desk.write("work/a.o", b"\x7fELF\0").write("work/main", b"\x7fELF\0");
    assert!(!desk.run(&["run", "p", "work"]).stdout.contains("ELF"));
    desk.run(&["test", "p", "work"]).expect(1, &["GNUmakefile was left out"]);
}

#[test]
fn a_file_that_is_asked_for_by_name_is_the_students() {
    let desk = course(
        "hand_in = ['GNUmakefile', '.env', 'src/a.c', 'src/*.h', 'doc']\nsupport = ['Makefile', 'src']",
        &["Makefile", "src/a.c", "src/main.c", "src/course.h"],
    );
    assert_laid_out(
        &desk,
        &[
            "GNUmakefile",
            ".env",
            ".other",
            "doc/x/y",
            "src/a.c",
            "src/b.c",
            "src/b.h",
            "src/course.h",
        ],
        ".env=own GNUmakefile=own Makefile=course doc/x/y=own src/a.c=own src/b.h=own src/course.h=course src/main.c=course",
    );
}

#[test]
fn the_project_is_found_however_it_was_handed_in() {
    let desk = course("hand_in = ['src/*.c', 'notes.txt']", &[]);
    let expected = "notes.txt=own src/a.c=own";
    assert_laid_out(&desk, &["hw 1/final/src/a.c", "hw 1/final/notes.txt", "essay.pdf"], expected);
    assert_laid_out(&desk, &["a.c", "Notes.TXT"], expected);
    assert_laid_out(&desk, &["src/a.c", "notes.txt", "old/src/b.c", "old/notes.txt"], expected);
    desk.run(&["run", "p", "work/src/a.c"]).expect(0, &[expected]);
    desk.run_in("work/src", &["run", "p", "a.c"]).expect(0, &[expected]);
    desk.run_in("work", &["run", "p"]).expect(0, &[expected]);

    desk.write("half/src/a.c", "").run(&["test", "p", "half"]).expect(1, &["asks for notes.txt"]);
    desk.write("two/a/src/a.c", "1").write("two/b/src/a.c", "2");
    desk.run(&["test", "p", "two"]).expect(2, &["more than one", "a, b"]);
    desk.write("none/a.py", "").run(&["test", "p", "none"]).expect(2, &["matches src/*.c"]);
}

#[test]
fn a_pattern_that_matches_nothing_in_the_reference_gives_no_score() {
    let desk = course("hand_in = ['src/*.c', 'inclued/*.h']", &[]);
    for top in ["reference/p", "work"] {
        desk.write(&format!("{top}/src/a.c"), "").write(&format!("{top}/include/a.h"), "");
    }
    assert_no_score(&desk.run(&["test", "p", "work"]), &["`inclued/*.h`", "matches no file"]);
}

#[test]
fn npms_libraries_are_shared_and_survive_a_handout() {
    let desk = Desk::new();
    let tests = "[[tests]]\ncommand = 'node_modules/.bin/tool main.sh'";
    desk.shell_project("support = ['node_modules']", tests);
    let tool = "#!/bin/sh\n. \"$(dirname \"$(realpath \"$0\")\")/part\"\n";
    desk.write("exercises/p/node_modules/tool/cli", tool);
    desk.write("exercises/p/node_modules/tool/part", "sh \"$1\"");
    std::fs::create_dir(desk.path("exercises/p/node_modules/.bin")).unwrap();
    let link = desk.path("exercises/p/node_modules/.bin/tool");
    harness_base::platform::symlink("../tool/cli", link).unwrap();
    desk.run(&["pack", "p", "--out", "handout"]).expect(0, &[]);
    if cfg!(target_os = "linux") {
        desk.test_script("echo true >node_modules/tool/part").expect(1, &["Permission denied"]);
    }
    desk.write("handout/main.sh", "true").run_in("handout", &["test", "p"]).expect(0, &[]);
    desk.write("handout/main.sh", "false").run_in("handout", &["test", "p"]).expect(1, &[]);
}

#[test]
fn grade_takes_whole_trees_from_folders_and_archives() {
    let desk = Desk::new();
    let check = "[[tests]]\ncommand = './bin/run && test -e .env && test -f bin/data.zip && test $(wc -c <big) = 2000000'";
    desk.exercise("p", &format!("hand_in = ['bin/*', 'big', '.env']\n[project]\n{check}"));
    desk.write("exercises/p/starter/bin/run", "#!/bin/sh\nexit 1\n");
    let big = "x".repeat(2_000_000);
    let files =
        [("bin/run", "#!/bin/sh\nexit 0\n"), ("big", &big), (".env", ""), ("bin/data.zip", "PK")];
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in files {
        desk.write(&format!("class/ada/{name}"), text);
        zip.start_file(format!("hw/{name}"), zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    desk.write("class/bo.zip", zip.finish().unwrap().into_inner()).write("class/.env", "");
    desk.write("class/cy/bin/run", "#!/bin/sh\r\nexit 1\r\n")
        .write("class/di/deep/er/x.rb", "puts 1;");
    desk.write("class/di/y.rb", "puts 2;").write("class/ed/essay.pdf", "%PDF\0");
    desk.run(&["grade", "p", "class", "--out", "out"]).expect(0, &["matches none of these"]);
    let results: serde_json::Value = serde_json::from_str(&desk.read("out/results.json")).unwrap();
    let submissions = results["submissions"].as_array().unwrap();
    let scores: Vec<_> = submissions.iter().map(|result| result["score"].as_f64()).collect();
    assert_eq!(scores, [Some(1.0), Some(1.0), Some(0.0), None, Some(0.0)], "{results:#}");
    assert!(desk.read("out/grades.csv").contains("starter"));

    // A result is reused only while every file is the same, even one that is not text.
    desk.write("class/ada/big", "\0").run(&["grade", "p", "class", "--out", "out"]).expect(0, &[]);
    let results: serde_json::Value = serde_json::from_str(&desk.read("out/results.json")).unwrap();
    assert_verdict(&results["submissions"][0], "wrong-answer", &[]);
}

/// Grades the folder `class`, and returns what was printed and each student's score.
fn graded(desk: &Desk, id: &str) -> (String, Vec<Option<f64>>) {
    let printed = desk.run(&["grade", id, "class", "--out", "out"]).stdout;
    let results: serde_json::Value = serde_json::from_str(&desk.read("out/results.json")).unwrap();
    let scores = results["submissions"].as_array().unwrap().iter().map(|it| it["score"].as_f64());
    (printed.split_whitespace().collect::<Vec<_>>().join(" "), scores.collect())
}

#[test]
fn with_no_reference_a_class_that_passes_nothing_gets_no_score() {
    let desk = Desk::new();
    let tests = "[[tests]]\nname = 'a'\ncommand = 'true'\n[[tests]]\nname = 'b'\ncommand = 'false'";
    desk.shell_project("", &format!("build = 'sh main.sh'\n{tests}"));
    desk.write("exercises/p/starter/main.sh", "exit 9");
    desk.run(&["verify", "p"]).expect(0, &["it does not build", "status 9"]);
    desk.write("class/ada/main.sh", "exit 1").write("class/bo/main.sh", "exit 2");
    let (printed, scores) = graded(&desk, "p");
    assert!(printed.contains("nobody passes any case of p"), "{printed}");
    assert_eq!(scores, [None, None]);

    desk.write("class/cy/main.sh", "true");
    let (printed, scores) = graded(&desk, "p");
    assert!(printed.contains("p has no reference, and nobody passes b."), "{printed}");
    assert_eq!(scores, [Some(0.0), Some(0.0), Some(1.0)]);

    desk.write("class/cy/main.sh", "exit 3").write("reference/p/main.sh", "true");
    assert_eq!(graded(&desk, "p").1, [Some(0.0); 3]);
}

#[test]
fn a_part_with_no_file_scores_0_and_a_numbered_copy_is_taken() {
    let desk = Desk::new();
    let parts = "part = [{ exercise = 'one' }, { exercise = 'two' }]";
    desk.write("exercises/a/exercise.toml", format!("format = 1\ntitle = 'A'\n{parts}"));
    for (id, files) in [("one", "'q1.sql', 'q2.sql'"), ("two", "'lib/**'")] {
        let check = if id == "one" { "cat q1.sql q2.sql" } else { "cat lib/m.js" };
        desk.exercise(
            id,
            &format!("hand_in = [{files}]\n[project]\n[[tests]]\ncommand = '{check}'"),
        );
    }
    for file in ["ada/q1.sql", "ada/q2.sql", "bo/Q1.sql", "bo/q2 (1).sql", "bo/lib/m.js"] {
        desk.write(&format!("class/{file}"), "select 1;");
    }
    assert_eq!(graded(&desk, "a").1, [Some(1.0), Some(2.0)]);
    desk.write("class/ada/q2 (1).sql", "select 2;");
    desk.run(&["test", "one", "class/ada"]).expect(0, &["q2.sql was used, and not q2 (1).sql"]);
}

#[test]
fn a_file_that_a_build_or_a_rule_needs_is_named_when_it_is_missing() {
    let desk = Desk::new();
    let spec = |path: &str| {
        let rule = format!("[[rule]]\nname = 'style'\ncommand = ['true', '{path}']");
        let build = "build = 'test -e src/sum.c || { echo no rule for src/sum.o; false; }'";
        let tests = "[[tests]]\ncommand = 'true'";
        desk.exercise("p", &format!("hand_in = ['src/*']\n[project]\n{build}\n{tests}\n{rule}"));
    };
    spec("src/plot.py");
    desk.write("reference/p/src/sum.c", "").write("reference/p/src/plot.py", "");
    desk.write("work/src/other.c", "");
    desk.run(&["test", "p", "work"]).expect(1, &["did not hand in src/sum.c."]);
    desk.write("work/src/sum.c", "");
    desk.run(&["test", "p", "work"]).expect(1, &["src/plot.py was not handed in"]);
    spec("scr/plot.py");
    desk.run(&["verify", "p"]).expect(1, &["a command names scr/plot.py"]);
}
