//! Tests that a fault of the course or the machine gives no score, and that a real mistake gives 0.

use crate::support::{
    Desk, assert_no_score, assert_zero, extension, for_each_language, needs, tested,
};
use crate::tiny::{PRINTS_42, result_of};

/// Returns a program that does nothing but import `name`.
fn importing(language: &str, name: &str) -> String {
    match language {
        "c" | "cpp" => format!("#include <{name}.h>\nint main(void) {{ return 0; }}\n"),
        "java" => format!(
            "import {name}.Tool;\npublic class Main {{ public static void main(String[] a) {{}} }}\n"
        ),
        "python" => format!("import {name}\n"),
        "go" => format!("package main\nimport _ \"{name}\"\nfunc main() {{}}\n"),
        "rust" => format!("use {name}::tool;\nfn main() {{ tool(); }}\n"),
        _ => format!("require('{name}');\n"),
    }
}

for_each_language!(an_import_that_the_driver_lacks_is_an_error_without_a_reference);
fn an_import_that_the_driver_lacks_is_an_error_without_a_reference(language: &str) {
    let (driver, own) =
        (format!("Main.{}", extension(language)), format!("own.{}", extension(language)));
    let desk = Desk::new();
    desk.exercise("driven", &format!("hand_in = [\"{own}\"]\ndriver = \"{driver}\"\n{PRINTS_42}"));
    desk.write(&format!("exercises/driven/{driver}"), importing(language, "courselib"));
    let code = match language {
        "c" | "cpp" => "int one(void) { return 1; }\n",
        "java" => "class own {}\n",
        "go" => "package main\n",
        "rust" => "pub fn one() {}\n",
        _ => "one = 1\n",
    };
    desk.write(&own, code);
    assert_no_score(&tested(&desk, &["driven", &own]), &["the course's own file", "courselib"]);
}

#[test]
fn an_es_module_driver_is_blamed_for_its_own_import() {
    needs!("javascript");
    let desk = Desk::new();
    desk.exercise("driven", &format!("hand_in = [\"own.mjs\"]\ndriver = \"run.mjs\"\n{PRINTS_42}"));
    desk.write("exercises/driven/run.mjs", "import './own.mjs';\nimport './courselib.mjs';\n");
    desk.write("right/own.mjs", "console.log(42);\n")
        .write("wrong/own.mjs", "import './gone.mjs';\n");
    assert_no_score(&tested(&desk, &["driven", "right"]), &["run.mjs:2", "courselib"]);
    desk.write("exercises/driven/courselib.mjs", "");
    desk.write("exercises/driven/run.mjs", "import './own.mjs';\n");
    assert_zero(&tested(&desk, &["driven", "wrong"]));
}

#[test]
fn a_file_or_a_name_that_the_student_was_to_hand_in_is_their_zero() {
    needs!("python");
    let desk = Desk::new();
    let spec = "hand_in = [\"area.py\", \"rim.py\"]\ndriver = \"run.py\"\n";
    desk.exercise("driven", &format!("{spec}{PRINTS_42}"));
    desk.write("exercises/driven/run.py", "from area import area\nimport rim\nprint(area())\n");
    desk.write("no-file/area.py", "def area():\n    return 42\n");
    desk.write("no-name/area.py", "size = 1\n").write("no-name/rim.py", "size = 2\n");
    assert_zero(&tested(&desk, &["driven", "no-file"]));
    assert_zero(&tested(&desk, &["driven", "no-name"]));
}

for_each_language!(a_well_known_library_gives_no_score_but_a_misspelling_gives_zero);
fn a_well_known_library_gives_no_score_but_a_misspelling_gives_zero(language: &str) {
    let library = match language {
        "c" | "cpp" => "cs50",
        "java" => "edu.princeton.cs.algs4",
        "python" => "pyinputplus",
        "go" => "github.com/samber/lo",
        "rust" => "rand",
        _ => "prompt-sync",
    };
    let file = format!("Main.{}", extension(language));
    assert_no_score(&result_of(&file, importing(language, library)), &["this machine lacks"]);
    assert_zero(&result_of(&file, importing(language, "mispelt")));
}

#[test]
fn a_class_lists_what_to_install_and_a_hidden_input_stays_hidden() {
    needs!("python");
    let desk = Desk::new();
    desk.exercise("answer", "[[case]]\nstdin = \"secret\"\nexpect = \"42\"\nhidden = true\n");
    let leak = "raise ModuleNotFoundError(f\"No module named 'sklearn.{input()}'\")\n";
    desk.write("class/ada/solution.py", leak);
    let graded = desk.run(&["grade", "answer", "class", "--out", "out"]);
    assert!(graded.stdout.contains("scikit-learn"), "{graded:#?}");
    let grades = desk.read("out/grades.csv");
    assert!(grades.contains("error") && !grades.contains("secret"), "{grades}");
}

#[test]
fn a_library_that_the_starter_imports_is_the_machines_lack() {
    needs!("python");
    let desk = Desk::new();
    desk.exercise("answer", PRINTS_42)
        .write("exercises/answer/starter/solution.py", "import campus\n");
    desk.write("right/solution.py", "import campus\nprint(42)\n");
    desk.write("misspelt/solution.py", "import camp\nprint(42)\n");
    assert_no_score(&tested(&desk, &["answer", "right"]), &["this machine lacks campus"]);
    assert_zero(&tested(&desk, &["answer", "misspelt"]));
}

for_each_language!(a_function_that_needs_a_well_known_library_gets_no_score: c, java, javascript);
fn a_function_that_needs_a_well_known_library_gets_no_score(language: &str) {
    let code = match language {
        "c" => "#include <cs50.h>\nint twice(int n) { string s = \"\"; return 2 * n; }",
        "java" => {
            "import com.google.common.math.IntMath;
            class Solution { int twice(int n) { return IntMath.checkedAdd(n, n); } }"
        }
        _ => "function twice(n) { return _.sum([n, n]); }",
    };
    let (desk, file) = (Desk::new(), format!("solution.{}", extension(language)));
    desk.exercise("task", crate::tiny::DOUBLE).write(&file, code);
    assert_no_score(&tested(&desk, &["task", &file]), &["this machine lacks"]);
}
