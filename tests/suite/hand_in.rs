//! Tests `hand_in` with several files, and with paths.

use crate::support::{Desk, assert_verdict, for_each_language, needs};

/// Returns the name and text of a driver that prints `area() + rim()`, and of the two files that it
/// uses.
fn material(language: &str) -> [(&'static str, &'static str); 3] {
    match language {
        "c" => [
            (
                "main.c",
                "#include <stdio.h>\nint area(void), rim(void);\nint main(void) { printf(\"%d\", area() + rim()); }",
            ),
            ("src/area.c", "int area(void) { return 40; }"),
            ("lib/rim.c", "int rim(void) { return 2; }"),
        ],
        "cpp" => [
            (
                "main.cpp",
                "#include <cstdio>\n#include \"lib/rim.h\"\nint area();\nint main() { printf(\"%d\", area() + rim()); }",
            ),
            ("src/area.cpp", "int area() { return 40; }"),
            ("lib/rim.h", "inline int rim() { return 2; }"),
        ],
        "java" => [
            (
                "Main.java",
                "import shapes.*;\npublic class Main { public static void main(String[] a) { System.out.print(Area.of() + Rim.of()); } }",
            ),
            (
                "src/shapes/Area.java",
                "package shapes;\npublic class Area { public static int of() { return 40; } }",
            ),
            (
                "src/shapes/Rim.java",
                "package shapes;\npublic class Rim { public static int of() { return 2; } }",
            ),
        ],
        "python" => [
            (
                "main.py",
                "from src.area import area\nfrom lib import rim\nprint(area() + rim.rim())",
            ),
            ("src/area.py", "def area():\n    return 40"),
            ("lib/rim.py", "def rim():\n    return 2"),
        ],
        "go" => [
            (
                "main.go",
                "package main\nimport (\n\"fmt\"\n\"course/area\"\n\"course/rim\"\n)\nfunc main() { fmt.Print(area.Of() + rim.Of()) }",
            ),
            ("area/area.go", "package area\nfunc Of() int { return 40 }"),
            ("rim/rim.go", "package rim\nfunc Of() int { return 2 }"),
        ],
        "rust" => [
            (
                "main.rs",
                "mod area;\nmod rim;\nfn main() { print!(\"{}\", area::of() + rim::of()); }",
            ),
            ("src/area.rs", "pub fn of() -> i32 { 40 }"),
            ("src/rim.rs", "pub fn of() -> i32 { 2 }"),
        ],
        _ => [
            ("main.js", "console.log(require('./src/area').area + require('./lib/rim').rim);"),
            ("src/area.js", "exports.area = 40;"),
            ("lib/rim.js", "exports.rim = 2;"),
        ],
    }
}

fn base_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap()
}

fn spec(driver: &str, hand_in: [&str; 2]) -> String {
    format!("hand_in = {hand_in:?}\ndriver = \"{driver}\"\n[[case]]\nexpect = \"42\"\n")
}

for_each_language!(files_at_paths_are_found_wherever_they_were_handed_in);
fn files_at_paths_are_found_wherever_they_were_handed_in(language: &str) {
    let [(driver, driver_text), (area, area_text), (rim, rim_text)] = material(language);
    let desk = Desk::new();
    desk.exercise("sum", &spec(driver, [area, rim]));
    desk.write(&format!("exercises/sum/{driver}"), driver_text);
    for (path, text) in [(area, area_text), (rim, rim_text)] {
        for root in ["reference/sum", "class/ada", "class/bo/project"] {
            desk.write(&format!("{root}/{path}"), text);
        }
        desk.write(&format!("class/cy/{}", base_name(path)), text);
    }
    let comment = if language == "python" { "#" } else { "//" };
    let wrong = format!("{comment} verdict: wrong-answer\n{}", area_text.replace("40", "41"));
    desk.write(&format!("reference/sum/wrong/too-large/{area}"), wrong);

    let verified = desk.run(&["verify", "sum"]);
    verified.expect(0, &[": pass", &format!("too-large/{area}: wrong-answer")]);
    assert_eq!(verified.stdout.matches(": pass").count(), 1, "{}", verified.stdout);

    desk.run(&["grade", "sum", "class", "--out", "out"]).expect(0, &[]);
    let grades = desk.read("out/grades.csv");
    assert_eq!(grades.matches(",pass,").count(), 3, "{grades}");
    assert!(!grades.contains("was graded, and not"), "{grades}");
    assert_verdict(&desk.test(&["sum", &format!("class/ada/{area}")]), "pass", &[]);
    desk.run_in("class/ada", &["test", "../../exercises/sum"]).expect(0, &[]);
}

for_each_language!(two_files_without_a_main_are_one_reference: c, java, rust);
fn two_files_without_a_main_are_one_reference(language: &str) {
    let [(driver, driver_text), (area, area_text), (rim, rim_text)] = material(language);
    let (area, rim) = (base_name(area), base_name(rim));
    let desk = Desk::new();
    desk.exercise("sum", &spec(driver, [area, rim]));
    desk.write(&format!("exercises/sum/{driver}"), driver_text)
        .write(&format!("reference/sum/{area}"), area_text)
        .write(&format!("reference/sum/{rim}"), rim_text);
    let verified = desk.run(&["verify", "sum"]);
    assert_eq!(verified.expect(0, &[]).stdout.matches(": pass").count(), 1, "{verified:#?}");
}

#[test]
fn files_of_one_name_are_told_apart_by_their_folders() {
    needs!("python");
    let desk = Desk::new();
    desk.exercise("sum", &spec("main.py", ["tens/part.py", "ones/part.py"]));
    let driver = "import tens.part, ones.part\nprint(10 * tens.part.N + ones.part.N)\n";
    desk.write("exercises/sum/main.py", driver);
    desk.write("both/tens/part.py", "N = 4").write("both/ones/part.py", "N = 2");
    assert_verdict(&desk.test(&["sum", "both"]), "pass", &[]);
    desk.write("one/tens/part.py", "N = 4");
    assert_verdict(&desk.test(&["sum", "one"]), "runtime-error", &["'ones.part'"]);
}

#[test]
fn a_driver_that_imports_by_the_bare_name_goes_beside_the_file() {
    needs!("python");
    let desk = Desk::new();
    desk.exercise("sum", &spec("main.py", ["src/area.py", "src/rim.py"]));
    desk.write("exercises/sum/main.py", "import area, rim\nprint(area.N + rim.N)\n");
    desk.write("mine/src/area.py", "N = 40").write("mine/src/rim.py", "N = 2");
    assert_verdict(&desk.test(&["sum", "mine"]), "pass", &[]);
}
