//! Tests whole project folders, laid out as each language's tools and courses suggest.

use crate::support::{Desk, assert_verdict, needs};
use crate::tiny::{DOUBLE, PRINT_EIGHT};

#[track_caller]
fn assert_folder_passes(spec: &str, files: &[(&str, &str)]) {
    let desk = Desk::new();
    desk.exercise("task", spec);
    for (name, text) in files {
        desk.write(&format!("project/{name}"), text);
    }
    assert_verdict(&desk.test(&["task", "project"]), "pass", &[]);
}

#[test]
fn c_with_public_headers_and_a_test_program() {
    needs!("c");
    let main = "#include <stdio.h>\n#include <maths.h>\nint main() { printf(\"%d\", twice(4)); }";
    let test = "#include <assert.h>\n#include <maths.h>\nint main() { assert(twice(1) == 2); }";
    let files = [
        ("src/app.c", main),
        ("src/maths.c", "int twice(int n) { return n + n; }"),
        ("include/maths.h", "int twice(int n);"),
        ("test_maths.c", test),
    ];
    assert_folder_passes(PRINT_EIGHT, &files);
}

#[test]
fn java_deep_in_packages_and_with_test_in_its_name() {
    needs!("java");
    let main = "package a.b.c.d.e.f.g;\npublic class MathsTest {
        public static void main(String[] args) { System.out.println(8); } }";
    assert_folder_passes(PRINT_EIGHT, &[("src/main/java/a/b/c/d/e/f/g/MathsTest.java", main)]);
}

#[test]
fn python_that_imports_itself_by_its_package() {
    needs!("python");
    let maths = "def twice(n): return n + n";
    for (main, import, module) in [
        ("src/app/main.py", "app.maths", "src/app/maths.py"),
        ("main.py", "homework.maths", "maths.py"),
        ("app/app.py", "app.maths", "app/maths.py"),
        ("app/__main__.py", ".maths", "app/maths.py"),
    ] {
        let code = format!("from {import} import twice\nprint(twice(4))");
        assert_folder_passes(PRINT_EIGHT, &[(main, &code), (module, maths)]);
    }
}

#[test]
fn go_with_a_module_and_an_init_in_another_file() {
    needs!("go");
    let main = "package main\nimport (\"fmt\"; \"school/maths\")\n\
        var four int\nfunc main() { fmt.Println(maths.Twice(four)) }";
    let files = [
        ("app/go.mod", "module school\n"),
        ("app/cmd/main.go", main),
        ("app/cmd/setup.go", "package main\nfunc init() { four = 4 }"),
        ("app/maths/maths.go", "package maths\nfunc Twice(n int) int { return n + n }"),
    ];
    assert_folder_passes(PRINT_EIGHT, &files);
}

#[test]
fn rust_with_a_library_crate() {
    needs!("rust");
    for main in ["src/main.rs", "src/bin/app.rs"] {
        let files = [
            (main, "fn main() { println!(\"{}\", school::maths::twice(4)); }"),
            ("src/lib.rs", "pub mod maths;"),
            ("src/maths.rs", "pub fn twice(n: i32) -> i32 { n + n }"),
        ];
        assert_folder_passes(PRINT_EIGHT, &files);
    }
}

#[test]
fn rust_function_that_uses_the_modules_beside_it() {
    needs!("rust");
    let entry =
        "use super::maths::plus;\npub fn twice(n: i32) -> i32 { plus(n, crate::same::of(n)) }";
    let files = [
        ("src/lib.rs", "pub mod maths;\npub mod same;\npub mod solution;"),
        ("src/solution.rs", entry),
        ("src/maths.rs", "pub fn plus(a: i32, b: i32) -> i32 { a + b }"),
        ("src/same.rs", "pub fn of(n: i32) -> i32 { n }"),
    ];
    assert_folder_passes(DOUBLE, &files);
}

#[test]
fn javascript_beside_its_tests() {
    needs!("javascript");
    let files = [
        ("src/maths.js", "exports.twice = (n) => n + n"),
        ("maths.test.js", "const twice = () => 0\ntest('two', () => expect(twice(1)).toBe(2))"),
    ];
    assert_folder_passes(DOUBLE, &files);
}
