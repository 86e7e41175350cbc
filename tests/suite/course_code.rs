//! Tests a course's own drivers, libraries and data.

use crate::support::{Desk, assert_verdict, for_each_language, needs};

/// Returns a driver's name and text, the name of the student's file, a right solution, and a `main`
/// that prints the answer itself.
fn material(language: &str) -> [&'static str; 5] {
    match language {
        "c" => [
            "driver.c",
            "#include <stdio.h>\nint twice(int n);\nint main(void) { printf(\"%d\\n\", twice(21)); }\n",
            "box.c",
            "int twice(int n) { return 2 * n; }\n",
            "#include <stdio.h>\nint main(void) { puts(\"42\"); }\n",
        ],
        "cpp" => [
            "driver.cpp",
            "#include <cstdio>\n#include \"box.h\"\nint main() { printf(\"%d\\n\", twice(21)); }\n",
            "box.h",
            "inline int twice(int n) { return 2 * n; }\n",
            "#include <cstdio>\nint main() { puts(\"42\"); }\n",
        ],
        "java" => [
            "Main.java",
            "public class Main { public static void main(String[] a) { System.out.println(Box.twice(21)); } }\n",
            "Box.java",
            "package my.work;\npublic class Box { static int twice(int n) { return 2 * n; } }\n",
            "class Main { public static void main(String[] a) { System.out.println(42); } }\n",
        ],
        "python" => [
            "driver.py",
            "import box\nprint(box.twice(21))\n",
            "box.py",
            "def twice(n):\n    return 2 * n\n",
            "def main():\n    print(42)\nmain()\nasked = input()\n",
        ],
        "go" => [
            "driver.go",
            "package main\nimport \"fmt\"\nfunc main() { fmt.Println(twice(21)) }\n",
            "box.go",
            "package main\nimport \"fmt\"\nvar _ = fmt.Sprint\nfunc twice(n int) int { return 2 * n }\n",
            "func main() { fmt.Println(42) }\n",
        ],
        "rust" => [
            "driver.rs",
            "mod boxed;\nfn main() { println!(\"{}\", boxed::twice(21)); }\n",
            "boxed.rs",
            "pub fn twice(n: i32) -> i32 { 2 * n }\n",
            "fn main() { println!(\"42\"); }\n",
        ],
        _ => [
            "driver.js",
            "const box = require('./box');\nconsole.log(box.twice(21));\n",
            "box.js",
            "function twice(n) { return 2 * n; }\nmodule.exports = { twice };\n",
            "console.log(42);\n",
        ],
    }
}

const CASE: &str = "[[case]]\nname = \"twice\"\nexpect = \"42\"\n";

for_each_language!(the_driver_is_always_the_main);
fn the_driver_is_always_the_main(language: &str) {
    let [driver, driver_text, file, right, own_main] = material(language);
    let desk = Desk::new();
    desk.exercise("box", &format!("hand_in = [\"{file}\"]\ndriver = \"{driver}\"\n{CASE}"));
    desk.write(&format!("exercises/box/{driver}"), driver_text)
        .write(&format!("reference/box/{file}"), right);
    let judge = |folder: &str, text: &str| {
        desk.write(&format!("{folder}/{file}"), text)
            .write(&format!("{folder}/{driver}"), own_main);
        desk.test(&["box", folder])
    };
    assert_verdict(&judge("right", &format!("{right}{own_main}")), "pass", &[]);
    assert_verdict(
        &judge("wrong", &format!("{}{own_main}", right.replace("2 *", "3 *"))),
        "wrong-answer",
        &["63"],
    );

    let misnamed = judge("misnamed", &right.replace("twice", "doubled"));
    assert_eq!(misnamed["score"], 0, "{misnamed:#}");
    let said = format!("{} {}", misnamed["details"], misnamed["notes"]);
    assert!(
        said.contains("needs yours to have") && said.contains("twice(") && !said.contains("2 * n"),
        "{misnamed:#}"
    );
}

#[test]
fn a_class_may_hand_in_headers_alone() {
    needs!("cpp");
    let [driver, driver_text, file, right, _] = material("cpp");
    let desk = Desk::new();
    desk.exercise("box", &format!("hand_in = [\"{file}\"]\ndriver = \"{driver}\"\n{CASE}"));
    desk.write(&format!("exercises/box/{driver}"), driver_text);
    desk.write("class/ada/BOX.H", right).write("class/bob/box.h", right.replace("2 *", "3 *"));
    desk.run(&["grade", "box", "class", "--out", "out"]).expect(0, &[]);
    let grades = desk.read("out/grades.csv");
    let rows: Vec<_> = grades.lines().skip(1).collect();
    assert!(rows[0].contains("pass") && rows[1].contains("wrong-answer"), "{grades}");
}

#[test]
fn a_fault_in_the_courses_file_is_no_students_zero() {
    needs!("python", "c");
    for (language, broken) in
        [("python", "import box\nprint(1 / 0)\n"), ("c", "#include <absent.h>\n")]
    {
        let [driver, _, file, right, _] = material(language);
        let desk = Desk::new();
        desk.exercise("box", &format!("hand_in = [\"{file}\"]\ndriver = \"{driver}\"\n{CASE}"));
        desk.write(&format!("exercises/box/{driver}"), broken).write(file, right);
        // Without a reference, the harness blames the course only for errors that no student's code
        // could cause. The Python error is not one of those.
        if language == "python" {
            desk.write(&format!("reference/box/{file}"), right);
        }
        let whose = match language {
            "python" => "the reference box.py fails this too",
            _ => "the course's own file",
        };
        desk.run(&["test", "box"]).expect(2, &[whose, driver]);
    }
}

#[test]
fn a_support_file_that_uses_the_students_is_a_driver_but_a_library_with_a_main_is_not() {
    needs!("python");
    let desk = Desk::new();
    desk.exercise("driven", &format!("support = [\"run.py\"]\n{CASE}"));
    desk.write("exercises/driven/run.py", "import solution\nprint(solution.twice(21))\n");
    desk.write("a/solution.py", "def twice(n):\n    return 2 * n\nprint('demo')\n");
    assert_verdict(&desk.test(&["driven", "a"]), "pass", &[]);

    desk.exercise("helped", &format!("support = [\"lib.py\"]\n{CASE}"));
    desk.write(
        "exercises/helped/lib.py",
        "ANSWER = 42\nif __name__ == '__main__':\n    print('self-test')\n",
    );
    desk.write("b/solution.py", "import lib\nprint(lib.ANSWER)\n");
    assert_verdict(&desk.test(&["helped", "b"]), "pass", &[]);
}

#[test]
fn headers_folders_and_data_reach_the_build_the_run_and_the_handout() {
    needs!("c");
    let desk = Desk::new();
    let spec = "languages = [\"c\"]\nhand_in = [\"main.c\", \"part.c\", \"part.h\"]\nsupport = [\"lib/error.h\", \"data\"]\n";
    desk.exercise("sum", &format!("{spec}{CASE}"));
    let main = "#include <stdio.h>\n#include <error.h>\n#include \"part.h\"\n\
        int main(void) { printf(\"%d\\n\", part(fgetc(fopen(\"data/in/n.bin\", \"rb\"))) + COURSE); }\n";
    let files = [
        ("exercises/sum/lib/error.h", "#define COURSE 3\n"),
        ("exercises/sum/data/in/n.bin", "\r"),
        ("exercises/sum/forgotten.txt", ""),
        ("exercises/sum/starter/main.c", "int main(void) { return 0; }\n"),
        ("exercises/sum/starter/part.h", "int part(int n);\n"),
        ("reference/sum/main.c", main),
        ("reference/sum/part.h", "int part(int n);\n"),
        ("reference/sum/part.c", "int part(int n) { return 3 * n; }\n"),
        (
            "reference/sum/wrong/doubles/part.c",
            "// verdict: wrong-answer\nint part(int n) { return 2 * n; }\n",
        ),
    ];
    for (name, text) in files {
        desk.write(name, text);
    }
    let verified = desk.run(&["verify", "sum"]);
    verified
        .expect(0, &["main.c: pass", "doubles/part.c: wrong-answer", "nothing uses forgotten.txt"]);
    assert_eq!(verified.stdout.matches("nothing uses").count(), 1, "{}", verified.stdout);

    desk.run(&["pack", "sum", "--out", "out"]).expect(0, &[]);
    let setup = ["setup", "out/exercises/sum", "--dir", "work"];
    desk.run(&setup).expect(0, &["work/main.c, work/part.h, work/error.h, work/data/in/n.bin"]);
    desk.write("work/main.c", main);
    desk.run(&["test", "out/exercises/sum", "work"])
        .expect(1, &["part.c is asked for, but was not found"]);
    desk.write("work/Part.c", desk.read("reference/sum/part.c"));
    assert_verdict(&desk.test(&["out/exercises/sum", "work"]), "pass", &[]);

    desk.write("exercises/sum/lib/error.h", "#define COURSE (1 + 2)\n");
    desk.run(&["pack", "sum", "--out", "out"]).expect(2, &["--update"]);
    desk.run(&["pack", "sum", "--out", "out", "--update"]).expect(0, &[]);
    desk.run(&setup).expect(2, &["work/error.h is out of date"]);
}

#[test]
fn an_exercise_can_ask_for_a_compiler() {
    needs!("c");
    let desk = Desk::new();
    let prints_which =
        "#include <stdio.h>\nint main(void) {\n#ifdef __clang__\nputs(\"42\");\n#endif\n}\n";
    desk.exercise("own", &format!("compiler = \"clang\"\n{CASE}"))
        .write("solution.c", prints_which);
    let mut absent = desk.command(&["test", "own"]);
    crate::support::Ran::of(absent.env("CLANG", "no-such-clang"))
        .expect(2, &["The exercise asks for it"]);
    if std::process::Command::new("clang").arg("--version").output().is_err() {
        return crate::support::skip("no clang");
    }
    assert_verdict(&desk.test(&["own"]), "pass", &[]);
}

#[test]
fn a_bad_course_key_is_a_spec_error() {
    for (keys, words) in [
        ("driver = \"absent.c\"", "cannot read"),
        ("driver = [\"a.c\", \"b.c\"]", "a second driver in C"),
        ("driver = \"a.c\"\nlanguages = [\"go\"]", "there is no driver in Go"),
        ("hand_in = [\"notes.txt\"]", "only source files and headers"),
        ("hand_in = [\"a.c\"]\nsupport = [\"a.c\"]", "the course supplies a file of this name"),
        ("support = [\"absent.txt\"]", "there is no file"),
        ("compiler = \"msvc\"", "gcc or clang"),
    ] {
        let desk = Desk::new();
        desk.exercise("task", &format!("{keys}\n{CASE}"));
        desk.write("exercises/task/a.c", "").write("exercises/task/b.c", "");
        desk.run(&["show", "task"]).expect(2, &[words, "exercise.toml:"]);
    }
}
