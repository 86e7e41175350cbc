//! Code for a later toolchain than the installed one gets no score. A real mistake gets 0.
//!
//! These tests hold on any toolchain: one that is new enough must pass the same code. CI runs them
//! on Debian's, and again on a current Python and Go.

use crate::support::{Desk, assert_no_score, assert_zero, needs, tested};
use crate::tiny::result_of;

/// Checks that right code, which prints 42, either passes or is told which version to install.
#[track_caller]
fn assert_needs(version: &str, file: &str, code: &str) {
    let ran = result_of(file, code);
    if ran.code != 0 {
        assert_no_score(&ran, &[&format!("needs {version} or later"), "install that"]);
    }
}

#[test]
fn later_python() {
    needs!("python");
    for (minor, code) in [
        (12, "d = {'a': 42}\nprint(f'{d['a']}')"),
        (12, "print(f'{\"\\n\".join([\"42\"])}')"),
        (12, "print(f'{40 +\n2}')"),
        (12, "type Number = int\nprint(42)"),
        (12, "def same[T](x: T) -> T:\n    return x\nprint(same(42))"),
        (12, "from itertools import batched\nprint(42)"),
        (12, "import math\nprint(math.sumprod([6], [7]))"),
        (12, "print(42 * (1).is_integer())"),
        (13, "class Box[T = int]:\n    pass\nprint(42)"),
        (14, "try:\n    print(42)\nexcept ValueError, EOFError:\n    pass"),
        (14, "print(t'{42}'.values[0])"),
        (14, "class Node:\n    def add(self, other: Node) -> Node: ...\nprint(42)"),
        (14, "import heapq\nprint(heapq.heappop_max([42]))"),
        (14, "import annotationlib\nprint(42)"),
    ] {
        assert_needs(&format!("Python 3.{minor}"), "solution.py", code);
    }
}

#[test]
fn wrong_python() {
    needs!("python");
    for code in [
        "print(f'{42')",
        "d = {'a': 42}\nprint(f'{d['a']}')\nif d\n    pass",
        "try:\n    int('x')\nexcept ValueError, error:\n    print(42)",
        "try:\n    print 42\nexcept ValueError, EOFError:\n    pass",
        "try:\n    print(42)\nexcept ValueError, EOFError as error:\n    pass",
        "match 1:\n    case x:\n        pass\n    case 1:\n        pass",
        "from itertools import bached",
        "import math\nmath.sumprd",
        "node: Node = Node()",
        "import nunpy",
    ] {
        assert_zero(&result_of("solution.py", code));
    }
}

#[test]
fn later_java() {
    needs!("java");
    let main = "public static void main(String[] args)";
    for code in [
        "void main() { IO.println(42); }".to_owned(),
        format!("import java.util.*;\nint answer = 42;\n{main} {{ System.out.println(42); }}"),
        "class Main { void main() { System.out.println(42); } }".to_owned(),
        format!("import module java.base;\nclass Main {{ {main} {{ System.out.println(42); }} }}"),
        format!(
            "class Main {{ Main(int n) {{ n++;\nsuper(); }}\n{main} {{ System.out.println(42); }} }}"
        ),
    ] {
        assert_needs("Java 25", "Main.java", &code);
    }
    assert_zero(&result_of("Main.java", format!("class Main {{ }}\n{main} {{ }}\n}}")));
    assert_zero(&result_of("Main.java", "class Main { static int main() { return 0; } }"));
}

#[test]
fn a_standard_that_the_exercise_fixes_is_the_students_to_keep() {
    needs!("java", "c");
    let desk = Desk::new();
    let flags = "[flags]\njava = [\"--release\", \"11\"]\nc = [\"-std=c99\"]\n";
    desk.exercise("old", &format!("{flags}[[case]]\nexpect = \"42\"\n"));
    desk.write("Main.java", "void main() { IO.println(42); }");
    desk.write("solution.c", "int main(void) { int *p = nullptr; }");
    assert_zero(&tested(&desk, &["old", "Main.java"]));
    assert_zero(&tested(&desk, &["old", "solution.c"]));
}

fn go_program(imports: &str, body: &str) -> String {
    format!("package main\nimport \"fmt\"\n{imports}\nfunc main() {{\n{body}\n}}\n")
}

const KEEPS_LOOP_VARIABLE: &str =
    "var all []*int\nfor i := 42; i < 43; i++ {\nall = append(all, &i)\n}\nfmt.Println(*all[0])";

#[test]
fn later_go() {
    needs!("go");
    for (minor, imports, body) in [
        (20, "import \"strings\"", "s, _ := strings.CutPrefix(\"x42\", \"x\")\nfmt.Println(s)"),
        (21, "import \"slices\"", "fmt.Println(slices.Max([]int{42}))"),
        (21, "", "m := map[int]int{1: 1}\nclear(m)\nfmt.Println(42 + len(m))"),
        (22, "", "for range 1 {\nfmt.Println(42)\n}"),
        (22, "", "n := 1\nfor i := range n {\nfmt.Println(42 + i)\n}"),
        (22, "", KEEPS_LOOP_VARIABLE),
        (
            23,
            "",
            "f := func(yield func(int) bool) { yield(42) }\nfor n := range f {\nfmt.Println(n)\n}",
        ),
        (25, "import \"sync\"", "var w sync.WaitGroup\nw.Go(func() { fmt.Println(42) })\nw.Wait()"),
        (26, "", "fmt.Println(*new(42))"),
    ] {
        assert_needs(&format!("Go 1.{minor}"), "solution.go", &go_program(imports, body));
    }
}

#[test]
fn wrong_go() {
    needs!("go");
    for (imports, body) in [
        ("import \"strings\"", "fmt.Println(strings.Revers(\"24\"))"),
        ("", "for range 1.5 {\nfmt.Println(42)\n}"),
        ("", "for i := 0; i < 1; i++ {\nfmt.Sscan(\"41\", &i)\nfmt.Println(i)\n}"),
        ("", "for i := 0; i < 1; i++ {\ndefer func(i int) { fmt.Println(i) }(i)\n}"),
    ] {
        assert_zero(&result_of("solution.go", go_program(imports, body)));
    }
}

#[test]
fn a_go_mod_that_asks_for_a_later_go_excuses_a_failure_but_no_syntax_error() {
    needs!("go");
    let desk = Desk::new();
    desk.exercise("answer", "[[case]]\nexpect = \"42\"\n");
    let test = |version: &str, body: &str| {
        desk.write("mine/go.mod", format!("module answer\n\ngo {version}\n"));
        desk.write("mine/solution.go", go_program("", body));
        tested(&desk, &["answer", "mine"])
    };
    test("1.999.1", "fmt.Println(42)").expect(0, &[]);
    assert_no_score(&test("1.999.1", "fmt.Println(41)"), &["Go 1.999 or later", "go.mod:3"]);
    assert_zero(&test("1.999.1", "fmt.Println(42"));
    assert_zero(&test("1.18", "fmt.Println(41)"));
}

#[test]
fn later_c_and_cpp() {
    needs!("c", "cpp");
    let c = |body: &str| format!("#include <stdio.h>\nint main(void) {{\n{body}\n}}\n");
    for (file, code) in [
        ("solution.c", c("auto half = 0.5;\nprintf(\"%d\", (int)(84 * half));")),
        ("solution.c", c("auto text = \"42\";\nprintf(\"%c2\", *text);")),
        ("solution.c", c("int *none = nullptr;\nprintf(\"%d\", none ? 0 : 42);")),
        ("solution.c", c("bool yes = true;\nprintf(\"%d\", 42 * yes);")),
        ("solution.cpp", "#include <print>\nint main() { std::println(\"42\"); }".to_owned()),
    ] {
        let ran = result_of(file, code);
        if ran.code != 0 {
            assert_no_score(&ran, &["the code needs", "23", "install that"]);
        }
    }
    assert_zero(&result_of("solution.c", c("auto int n = 41; // auto n = 42\nprintf(\"%d\", n);")));
    assert_zero(&result_of("solution.cpp", "int main() { println(42); }"));
}

#[test]
fn later_javascript() {
    needs!("javascript");
    assert_needs("Node.js 21", "solution.js", "console.log(Object.groupBy([42], () => 'a').a[0]);");
    let union = "const a = new Set([42]);\nconsole.log(...a.union(a));";
    assert_needs("Node.js 22", "solution.js", union);
    assert_zero(&result_of("solution.js", "const a = [42];\nconsole.log(...a.union(a));"));
}

#[test]
fn a_class_lists_who_needs_a_later_toolchain() {
    needs!("go");
    let desk = Desk::new();
    desk.exercise("answer", "[[case]]\nexpect = \"42\"\n");
    desk.write("class/ada/go.mod", "module answer\ngo 1.999\n");
    desk.write("class/ada/solution.go", go_program("", "fmt.Println(41)"));
    let ran = desk.run(&["grade", "answer", "class", "--out", "out"]);
    ran.expect(ran.code, &["Needs your attention", "Go 1.999 or later"]);
    assert!(desk.read("out/grades.csv").contains(",error,"));
}
