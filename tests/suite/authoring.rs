//! Tests `harness new`, starters, and the ways to give cases, flags and support files.

use std::collections::BTreeSet;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{
    Desk, LANGUAGES, Ran, TWICE, TWICE_SOLVED, assert_verdict, has_toolchain, needs, project,
};

const ECHO: &str = "print(input())\n";

fn of_cases(result: &Value, field: &str) -> Value {
    result["cases"].as_array().unwrap().iter().map(|case| case[field].clone()).collect()
}

/// Makes an exercise that accepts one language, and runs `verify` on it.
fn new_and_verify(desk: &Desk, id: &str, language: &str, more: &[&str]) {
    desk.run(&[&["new", id, "--lang", language], more].concat()).expect(0, &["harness verify"]);
    let path = format!("exercises/{id}/exercise.toml");
    let spec = desk.read(&path);
    let all = spec.lines().find(|line| line.starts_with("languages")).unwrap();
    desk.write(&path, spec.replace(all, &format!("languages = ['{language}']")));
    desk.run(&["verify", id]).expect(0, &[": pass", "starter/"]);
}

#[test]
fn a_new_exercise_works_at_once() {
    needs!("python");
    let desk = Desk::new();
    let signature = "twoSum(nums: list<int>, target: int) -> list<int>";
    desk.run(&["new", "two-sum", "--function", signature]).expect(0, &[]);
    desk.run(&["show", "two-sum"]).expect(0, &["Two sum", signature]);
    desk.run(&["setup", "two-sum"]).expect(0, &["solution.py"]);
    desk.run(&["test", "two-sum"]).expect(1, &["wrong answer"]);
    desk.run(&["test", "two-sum", "reference/two-sum/solution.py"]).expect(0, &[]);
}

#[test]
fn a_new_program_is_sound_in_every_language() {
    let desk = Desk::new();
    for language in LANGUAGES.into_iter().filter(|language| has_toolchain(language)) {
        new_and_verify(&desk, language, language, &[]);
    }
}

#[test]
fn a_new_function_is_sound_in_every_language_though_its_names_are_keywords() {
    let desk = Desk::new();
    let signature = "delete(class: int, string: string, from: list<string>, type: bool, \
        fn: char, func: double, default: long, self: int, int: int) -> list<list<string>>";
    for language in LANGUAGES.into_iter().filter(|language| has_toolchain(language)) {
        new_and_verify(&desk, language, language, &["--function", signature]);
    }
}

#[test]
fn new_refuses_bad_input_and_never_overwrites() {
    let desk = Desk::new();
    desk.run(&["new", "../up"]).expect(2, &["cannot be an id"]);
    desk.run(&["new", "a", "--function", "f(n) -> int"]).expect(2, &["twoSum(nums:"]);
    desk.run(&["new", "a", "--function", "f(n: float) -> int"]).expect(2, &["`float`", "double"]);
    desk.write("reference/a/solution.py", "mine");
    desk.run(&["new", "a"]).expect(2, &["reference/a already exists"]);
    assert_eq!(desk.read("reference/a/solution.py"), "mine");
    assert!(!desk.path("exercises").exists());
}

#[test]
fn built_in_starters_build_without_warnings() {
    let strict = [
        ("c", "gcc -Wall -Wextra -Wpedantic -Werror -fsyntax-only"),
        ("cpp", "g++ -std=c++11 -Wall -Wextra -Wpedantic -Werror -fsyntax-only"),
        ("java", "javac -Xlint:all -Werror"),
        ("python", "python3 -W error -m py_compile"),
        ("go", "gofmt -l -e"),
        ("rust", "rustc --edition 2021 --emit metadata -D warnings"),
        ("javascript", "node --check"),
    ];
    let mut seen = BTreeSet::new();
    for (language, compiler) in strict.into_iter().filter(|(language, _)| has_toolchain(language)) {
        for exercise in project("exercises").read_dir().unwrap() {
            let (desk, id) = (Desk::new(), exercise.unwrap().file_name().into_string().unwrap());
            let spec = project("exercises").join(&id).join("exercise.toml");
            let Ok(spec) = std::fs::read_to_string(spec) else { continue };
            let ran = desk.run(&["setup", &id, "--lang", language]);
            // A starter for a course's driver cannot be built alone, so `verify` checks those.
            if ran.stderr.contains("does not accept")
                || spec.contains("\ndriver =")
                || spec.contains("[[part]]")
            {
                continue;
            }
            let file = desk.path(ran.expect(0, &[]).stdout.split([' ', ',']).nth(1).unwrap());
            let text = std::fs::read_to_string(&file).unwrap();
            let (_heading, code) = text.split_once("\n\n").unwrap();
            // A node's definition is shown in a comment, since the harness supplies it.
            let has_nodes = code.contains("ListNode") || code.contains("TreeNode");
            if has_nodes || !seen.insert(code.to_owned()) {
                continue;
            }
            let mut words: Vec<_> = compiler.split(' ').collect();
            if language == "rust" && !code.contains("fn main") {
                words.push("--crate-type=lib");
            }
            let mut command = Command::new(words[0]);
            let ran = Ran::of(command.args(&words[1..]).arg(&file).current_dir(desk.path("")));
            assert_eq!((ran.code, &*ran.stdout, &*ran.stderr), (0, "", ""), "{id} in {language}");
        }
    }
}

#[test]
fn cases_come_from_a_folder_in_natural_order_however_they_were_saved() {
    needs!("python");
    let desk = Desk::new();
    desk.exercise("echo", "[checker]\nkind = 'exact'\n[[case]]\nfolder = 'data'\n");
    for (name, text) in [
        ("10.in", "\u{feff}ten\r\n"),
        ("10.out", "\u{feff}ten\r\n"),
        ("2.IN", "two\n"),
        ("2.ANS", "two\n"),
        ("3.in", "three\n"),
        ("3.ans", "not three\n"),
    ] {
        desk.write(&format!("exercises/echo/data/{name}"), text);
    }
    let result = desk.write("solution.py", ECHO).test(&["echo"]);
    assert_eq!(of_cases(&result, "name"), json!(["2", "3", "10"]));
    assert_eq!(of_cases(&result, "verdict"), json!(["pass", "wrong-answer", "pass"]));
}

#[test]
fn generated_cases_take_consecutive_seeds_and_keep_to_the_bounds() {
    needs!("python");
    let desk = Desk::new();
    let cases = "[generator]\nprogram = 'make.py'\n[[case]]\nname = 'made'\nseed = 7\ncount = 2\n";
    desk.write(
        "exercises/twice/make.py",
        "import sys\nprint([int(sys.argv[1]) * int(sys.argv[2])])",
    );
    desk.write("reference/twice/good.py", TWICE_SOLVED);
    desk.write("solution.py", "def twice(n):\n    return 140\n");
    let result =
        desk.exercise("twice", &format!("{TWICE}{cases}generate = ['10']")).test(&["twice"]);
    assert_verdict(&result, "wrong-answer", &["made-2", "160"]);
    desk.exercise("twice", &format!("{TWICE}{cases}generate = ['-1']"));
    desk.run(&["test", "twice"]).expect(2, &["generator", "n must be at least 0, not -7"]);
}

#[test]
fn a_group_scores_all_or_nothing() {
    needs!("python");
    let desk = Desk::new();
    let spec = r#"
        group = [{ name = "easy", points = 10 }, { name = "hard", points = 30, hidden = true }]
        case = [
          { stdin = "a", expect = "a", group = "easy" },
          { stdin = "b", expect = "b", group = "easy" },
          { stdin = "c", expect = "c", group = "easy" },
          { stdin = "d", expect = "d", group = "hard" },
          { stdin = "e", expect = "E", group = "hard" },
          { stdin = "f", expect = "f", points = 2.5 },
        ]"#;
    let result = desk.exercise("echo", spec).write("solution.py", ECHO).test(&["echo"]);
    assert_eq!((&result["score"], &result["max_score"]), (&json!(12.5), &json!(42.5)));
    assert_eq!(of_cases(&result, "hidden"), json!([false, false, false, true, true, false]));
}

#[test]
fn an_exercise_sets_its_own_compiler_flags() {
    needs!("cpp");
    let desk = Desk::new();
    let spec = "[flags]\ncpp = ['-std=c++11', '-Wall', '-Werror']\n[[case]]\nexpect = 201103\n";
    let program =
        |body| format!("#include <cstdio>\nint main() {{ {body} printf(\"%ld\", __cplusplus); }}");
    desk.exercise("strict", spec).write("solution.cpp", program(""));
    assert_verdict(&desk.test(&["strict"]), "pass", &[]);
    desk.write("solution.cpp", program("int idle;"));
    assert_verdict(&desk.test(&["strict"]), "compile-error", &["idle"]);
}

#[test]
fn support_files_are_built_with_a_submission_and_replace_its_copies() {
    needs!("c", "python");
    let desk = Desk::new();
    let spec = "support = ['lib/base.h', 'lib/base.c', 'lib/base.py']\n[[case]]\nexpect = 7\n";
    desk.exercise("seven", spec);
    desk.write("exercises/seven/lib/base.h", "int base(void);\n");
    desk.write("exercises/seven/lib/base.c", "int base(void) { return 7; }\n");
    desk.write("exercises/seven/lib/base.py", "BASE = 7\n");
    let in_c =
        "#include <stdio.h>\n#include \"base.h\"\nint main(void) { printf(\"%d\", base()); }";
    assert_verdict(&desk.write("c/solution.c", in_c).test(&["seven", "c"]), "pass", &[]);

    desk.run(&["setup", "seven", "--lang", "python"]).expect(0, &["solution.py, base.py"]);
    desk.write("base.py", "BASE = 8\n").write("solution.py", "import base\nprint(base.BASE)\n");
    assert_verdict(&desk.test(&["seven"]), "pass", &[]);
}

#[test]
fn the_published_schema_is_current() {
    let published = std::fs::read_to_string(project("docs/exercise.schema.json")).unwrap();
    let printed = Desk::new().run(&["schema"]).stdout;
    assert!(printed == published, "run: harness schema > docs/exercise.schema.json");
}

#[test]
fn the_spec_reference_names_every_key() {
    let reference = std::fs::read_to_string(project("docs/spec.md")).unwrap();
    let schema = Desk::new().run(&["schema"]).json();
    let tables = schema["definitions"].as_object().unwrap().values().chain([&schema]);
    for key in
        tables.filter_map(|table| table["properties"].as_object()).flat_map(|keys| keys.keys())
    {
        let spellings = [format!("`{key}`"), format!("[{key}]")];
        assert!(spellings.iter().any(|spelling| reference.contains(spelling)), "{key}");
    }
}
