//! Tests `verify --mutate`.

use crate::support::{Desk, extension, for_each_language, needs};

/// No case tries 18 itself.
const ADULT: &str = r#"
[function]
name = "adult"
params = [{ name = "age", type = "int", min = 0, max = 40 }]
returns = "bool"
[[case]]
args = [17]
expect = false
[[case]]
args = [19]
expect = true
"#;

fn desk_with(language: &str, spec: &str, reference: &str) -> Desk {
    let desk = Desk::new();
    desk.exercise("task", &format!("languages = ['{language}']\n{spec}"));
    desk.write(&format!("reference/task/solution.{}", extension(language)), reference);
    desk
}

/// Returns the `[[case]]` tables that a report offers.
fn offered(report: &str) -> String {
    let tables = report.split("\n\n").filter(|paragraph| paragraph.starts_with("[[case]]"));
    tables.map(|table| format!("{table}\n")).collect()
}

for_each_language!(the_case_that_is_offered_kills_the_survivors);
fn the_case_that_is_offered_kills_the_survivors(language: &str) {
    let reference = match language {
        "c" | "cpp" => "int adult(int age) { return age >= 18; }",
        "java" => "class Solution { boolean adult(int age) { return age >= 18; } }",
        "python" => "def adult(age): return age >= 18",
        "go" => "func adult(age int) bool { return age >= 18 }",
        "rust" => "fn adult(age: i32) -> bool { age >= 18 }",
        _ => "function adult(age) { return age >= 18; }",
    };
    let desk = desk_with(language, ADULT, &reference.replace("int adult(int", "bool adult(int"));
    let ran = desk.run(&["verify", "task", "--mutate"]);
    ran.expect(
        1,
        &["`>=` becomes `>`", "args = [18]", "A case above catches this too", "2 killed, 2 wrong"],
    );
    let spec = desk.read("exercises/task/exercise.toml") + &offered(&ran.stdout);
    desk.write("exercises/task/exercise.toml", spec);
    desk.run(&["verify", "task", "--mutate"]).expect(0, &["4 killed, 0 wrong"]);
}

#[test]
fn an_endless_mutant_is_killed_and_a_harmless_one_is_only_a_warning() {
    needs!("python");
    let spec = "[function]\nname = 'down'\nreturns = 'int'\n\
        params = [{ name = 'n', type = 'int', min = 0, max = 9 }]\n\
        [[case]]\nargs = [2]\n[[case]]\nargs = [3]";
    let reference = "def down(n):\n    start = n\n    while n:\n        n -= True\n    print(n)\n    return start + n";
    let ran = desk_with("python", spec, reference).run(&["verify", "task", "--mutate"]);
    ran.expect(0, &["WARN solution.py:5: `print(n)` is dropped", "0 wrong"]);
    assert!(!ran.stdout.contains("solution.py:4"), "{ran:#?}");
}

#[test]
fn a_program_gets_a_case_with_its_input_and_output() {
    needs!("python");
    let spec = "[program]\nparams = [{ name = 'n', type = 'int', min = 0, max = 9 }]\n\
        [[case]]\nstdin = '2'\n[[case]]\nstdin = '7'";
    let desk = desk_with("python", spec, "print('big' if int(input()) > 4 else 'small')");
    let ran = desk.run(&["verify", "task", "--mutate"]);
    let cases: toml::Table = offered(&ran.expect(1, &[]).stdout).parse().unwrap();
    let words = |key: &str| cases["case"][0][key].as_str().unwrap().trim().to_owned();
    assert_eq!([words("stdin"), words("expect")], ["4", "small"]);
    desk.run(&["verify", "task", "--mutate", "--lang", "go"]).expect(2, &["no reference in Go"]);
}

#[test]
fn a_file_of_tests_is_tried_as_a_whole() {
    needs!("python");
    let tests = "import unittest\nfrom solution import adult\n\
        class Ages(unittest.TestCase):\n    def test_young(self): self.assertFalse(adult(17))\n    \
        def test_old(self): self.assertTrue(adult(19))\n";
    let desk =
        desk_with("python", "[[tests]]\nfile = 'test_ages.py'", "def adult(age): return age >= 18");
    desk.write("exercises/task/test_ages.py", tests);
    desk.run(&["verify", "task", "--mutate"]).expect(0, &["`>=` becomes `>`", "2 killed"]);
}
