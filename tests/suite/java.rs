//! Tests what is particular to Java.

use serde_json::Value;

use crate::support::{Desk, Ran, assert_verdict, needs};

const DOUBLE: &str = r#"
[function]
name = "twice"
params = [{ name = "n", type = "int" }]
returns = "int"

[[case]]
name = "two"
args = [2]
expect = 4
"#;

const GREET: &str = r#"
[[case]]
name = "greeting"
stdin = ""
expect = "héllo"
"#;

const HELLO: &str = r#"public static void main(String[] args) { System.out.println("héllo"); }"#;

/// Tests the first file, with the others beside it.
fn test(spec: &str, files: &[(&str, &str)]) -> Value {
    let desk = Desk::new();
    desk.exercise("task", spec);
    for (name, text) in files {
        desk.write(name, text);
    }
    desk.test(&["task", &format!("./{}", files[0].0)])
}

fn function(text: &str) -> Value {
    test(DOUBLE, &[("Solution.java", text)])
}

/// Tests a function whose body starts on line 3.
fn body(code: &str) -> Value {
    function(&format!("class Solution {{\nint twice(int n) throws Exception {{\n{code}\n}}\n}}"))
}

#[track_caller]
fn assert_passes(result: &Value) {
    assert_verdict(result, "pass", &[]);
}

#[test]
fn no_file_class_or_package_name_fails_a_program() {
    needs!("java");
    for (name, package) in [
        ("-it's queens-2.JAVA", "package java.homework;"),
        ("Größe.java", "package 8 Queens-Task;"),
        ("module-info.java", "package a.b;\nimport static a.b.Größe.*;"),
    ] {
        let text = format!("{package}\npublic class Driver {{}}\npublic class Größe {{ {HELLO} }}");
        assert_passes(&test(GREET, &[(name, &text)]));
    }
}

#[test]
fn a_program_starts_in_its_public_class() {
    needs!("java");
    let text = format!(
        "class Demo {{ public static void main(String[] a) {{}} }}\npublic class Real {{ {HELLO} }}"
    );
    assert_passes(&test(GREET, &[("x.java", &text)]));
}

#[test]
fn a_program_gets_no_imports_and_needs_a_main() {
    needs!("java");
    let unimported = format!("class A {{\n  List<String> names;\n{HELLO} }}");
    let result = test(GREET, &[("my file.java", &unimported)]);
    assert_verdict(&result, "compile-error", &["my file.java:2: cannot find symbol: class List"]);
    let result = test(GREET, &[("A.java", "// To do.\n")]);
    assert_verdict(&result, "compile-error", &["A.java has no main method"]);
}

#[test]
fn a_program_takes_just_the_classes_that_it_needs() {
    needs!("java");
    let main = "package app;\nimport text.Words;\npublic class Main {
        public static void main(String[] a) { int Broken = 0; Printer.show(Words.first()); } }";
    let files = [
        ("Main.java", main),
        (
            "helpers.java",
            "package app; class Printer { static void show(String s) { System.out.println(s); } }",
        ),
        (
            "text/Words.java",
            "package text; public class Words { public static String first() { return Store.WORD; } }",
        ),
        ("text/Store.java", r#"package text; class Store { static String WORD = "héllo"; }"#),
        ("Broken.java", "class Broken { oops"),
        ("old/Printer.java", "class Printer { oops"),
    ];
    assert_passes(&test(GREET, &files));
}

#[test]
fn a_neighbour_named_like_a_library_class_does_no_harm() {
    needs!("java");
    let main = format!("import java.util.*;\nclass Main {{ Stack<Integer> s; {HELLO} }}");
    assert_passes(&test(GREET, &[("Main.java", &main), ("Stack.java", "class Stack {}")]));
}

#[test]
fn an_error_in_a_companion_names_that_file() {
    needs!("java");
    let main = format!("class Main {{ Board board; {HELLO} }}");
    let files = [("Main.java", main.as_str()), ("Board.java", "class Board {\nint n = \"8\";\n}")];
    assert_verdict(&test(GREET, &files), "compile-error", &["Board.java:2", "String cannot be"]);
}

#[test]
fn the_function_is_found_wherever_it_is() {
    needs!("java");
    for text in [
        "import java.util.List;\nint two = 2;\npublic int twice(int n) { return n * two; }",
        "class Board { int size; Board(int size, String title) { this.size = size; }
            private long twice(int n) { return size + n; } }",
        "class Outer { class Inner { Integer TWICE(Integer n) { return 2 * n; } } }",
        "abstract class Base { abstract int two(); int twice(int n) { return n * two(); } }
            class Mine extends Base { int two() { return 2; } }",
        "class Old { int twice(int n) { return 0; } }
            class Solution { int twice(String s) { return 0; } int twice(long n) { return 0; }
            int twice(int n, int m) { return n + m; } int twice(int n) { return twice(n, n); } }",
    ] {
        assert_passes(&function(text));
    }
}

#[test]
fn supplied_imports_yield_to_the_students_names() {
    needs!("java");
    for text in [
        "class List { int n = 2; } class Main {} class Driver {} class Wire {}
            class Solution { int twice(int n) { return new List().n * Set.of(n, 0).size(); } }",
        "import java.sql.*;\nclass Solution { int twice(int n) { return (int) new Date(4).getTime(); } }",
    ] {
        assert_passes(&function(text));
    }
}

#[test]
fn tests_and_demos_may_use_what_is_absent() {
    needs!("java");
    let text = "package leetcode;
        import common.TreeNode;
        import common.Printer;
        import org.junit.Test;
        import static org.junit.Assert.*;
        @Problem(52) public class Solution {
            public int twice(int n) { return 2 * n; }
            @Test public void small() { check(4, 2); }
            void check(int wanted, int n) { assertEquals(wanted, twice(n)); }
            public static void main(String[] args) { Printer.print(new Solution().twice(2)); }
        }";
    let result = function(text);
    assert_passes(&result);
    assert!(result["notes"].to_string().contains("main was left out"), "{result:#}");
}

#[test]
fn nothing_that_the_function_uses_is_left_out() {
    needs!("java");
    let text = "import common.Maths;\nclass Solution {\nint twice(int n) { return add(n); }
        int add(int n) { return Maths.add(n, n); }\nint add(long n) { return 4; }\n}";
    assert_verdict(&function(text), "compile-error", &["Solution.java:4", "Maths"]);
    let typo = "class Solution { int twice(int n) { return 4; }\nvoid demo() { twise(2); } }";
    assert_verdict(&function(typo), "compile-error", &["Solution.java:2", "twise"]);
}

#[test]
fn an_ambiguous_call_is_not_blamed_on_supplied_imports() {
    needs!("java");
    let result = body("List<String> names = new ArrayList<>();\nnames.toArray(null); return 4;");
    assert_verdict(&result, "compile-error", &["Solution.java:4", "toArray is ambiguous"]);
}

#[test]
fn the_caret_ignores_what_was_supplied() {
    needs!("java");
    let desk = Desk::new();
    desk.exercise("task", DOUBLE).write("Solution.java", "int twice(int n) { return m; }");
    let shown = desk.run(&["test", "task"]).stdout;
    let column = |mark: &str| shown.lines().find_map(|line| line.find(mark));
    assert_eq!(column("^").unwrap(), column("m; }").unwrap(), "{shown}");
}

#[test]
fn collections_and_char_arrays_stand_for_lists_and_strings() {
    needs!("java");
    let spec = r#"
        [function]
        name = "join"
        params = [{ name = "a", type = "list<list<int>>" }, { name = "b", type = "list<string>" }]
        returns = "list<string>"
        [[case]]
        name = "mixed"
        args = [[[1, 2], []], ["é", "z"]]
        expect = ["3", "éz"]
    "#;
    let text = "Stream<char[]> join(Deque<? extends Set<Long>> a, char[]... b) {
        long sum = 0;
        for (long n : a.pop()) sum += n;
        return Stream.of((\"\" + sum).toCharArray(), new char[] {b[0][0], b[1][0]});
    }";
    assert_passes(&test(spec, &[("Solution.java", text)]));
}

#[test]
fn a_wrong_type_says_what_came_back() {
    needs!("java");
    let printing = "void twice(int n) { System.out.println(2 * n); }";
    assert_verdict(&function(printing), "wrong-answer", &["nothing (void)"]);
    assert_verdict(&function("Object twice(int n) { return Map.of(); }"), "wrong-answer", &["map"]);
}

#[test]
fn closed_streams_temporary_files_and_lingering_threads_do_no_harm() {
    needs!("java");
    assert_passes(&body(
        "System.out.close(); System.in.close();
        java.nio.file.Files.createTempFile(\"a\", \"b\"); java.io.File.createTempFile(\"abc\", \"d\");
        int threads = Thread.activeCount();
        new Thread(() -> java.util.concurrent.locks.LockSupport.parkNanos(60_000_000_000L)).start();
        return 4 * threads;",
    ));
}

#[test]
fn a_crash_names_the_students_line() {
    needs!("java");
    let result = body("return List.of(1).stream().mapToInt(i -> (new int[2])[n]).sum();");
    assert_verdict(&result, "runtime-error", &["Solution.java:3", "index 2 out of bounds"]);
    let text = "class A {\nstatic int zero, n = 1 / zero;\nint twice(int n) { return 4; } }";
    let result = test(DOUBLE, &[("try 2.java", text)]);
    assert_verdict(&result, "runtime-error", &["try 2.java:2", "division by zero"]);
    assert_verdict(&body("System.exit(0); return 4;"), "runtime-error", &[]);
}

#[test]
fn endless_recursion_is_a_runtime_error_even_if_it_fills_the_heap_first() {
    needs!("java");
    assert_verdict(&body("return twice(n) + 1;"), "runtime-error", &["StackOverflowError"]);
    let result = body("int[] row = new int[1000]; return twice(n) + row[n];");
    assert_verdict(&result, "runtime-error", &["recursion"]);
}

#[test]
fn one_huge_array_deep_in_a_recursion_is_a_memory_limit() {
    needs!("java");
    assert_verdict(
        &body("return n < 50 ? twice(n + 1) : new int[1 << 29].length;"),
        "memory-limit",
        &[],
    );
}

#[test]
fn the_heap_holds_what_the_limit_allows() {
    needs!("java");
    assert_passes(&body("return new byte[200][1 << 20].length / 50;"));
    let hoard = "Map<Integer, String> all = new HashMap<>();
        for (int i = 0; i < 9_000_000; i++) all.put(i, \"n\" + i);
        return 4;";
    assert_verdict(&body(hoard), "memory-limit", &[]);
}

#[test]
fn the_starter_is_named_like_a_class() {
    needs!("java");
    let desk = Desk::new();
    desk.run(&["setup", "n-queens-sorted", "--lang", "java"]).expect(0, &["Solution.java"]);
    assert!(desk.read("Solution.java").contains("String[][] nonAttackingQueenBoards(int n)"));
}

#[test]
fn java_home_serves_when_javac_is_not_on_the_path() {
    needs!("java");
    let desk = Desk::new();
    let javac = std::env::var("JAVAC").unwrap_or("javac".to_owned());
    let javac = which::which(javac).unwrap().canonicalize().unwrap();
    let mut doctor = desk.command(&["doctor", "--lang", "java"]);
    doctor.env("PATH", desk.path("nothing")).env_remove("JAVAC").env_remove("JAVA_HOME");
    Ran::of(&mut doctor).expect(2, &["Install a JDK"]);
    Ran::of(doctor.env("JAVA_HOME", javac.ancestors().nth(2).unwrap())).expect(0, &["javac"]);
}

#[test]
fn the_warm_compiler_keeps_students_apart_and_agrees_with_the_cold_one() {
    needs!("java");
    // A new comment keeps the code out of the cache, so that these builds really happen.
    let desk = Desk::new();
    let entry = format!("// {}\nint twice(int n) {{ return n * Two.N; }}", desk.path("").display());
    desk.exercise("task", DOUBLE)
        .write(
            "class/ann/Solution.java",
            format!("{entry} static class Two {{ static int N = 2; }}"),
        )
        .write("class/bob/Solution.java", &entry);
    desk.run(&["grade", "task", "class", "--out", "out", "--jobs", "1"]).expect(0, &[]);
    let results: Value = serde_json::from_str(&desk.read("out/results.json")).unwrap();
    let cold = function(&format!("{entry}\n"));
    assert_passes(&results["submissions"][0]);
    assert_verdict(&cold, "compile-error", &["Solution.java:2", "Two"]);
    for field in ["verdict", "message", "details"] {
        assert_eq!(results["submissions"][1][field], cold[field]);
    }
}

#[test]
fn code_too_deep_for_javac_is_a_compile_error() {
    needs!("java");
    let sum = format!("return {}4{};", "(".repeat(400_000), ")".repeat(400_000));
    assert_verdict(&body(&sum), "compile-error", &["nested too deeply"]);
}

#[test]
fn an_optional_is_what_it_holds() {
    needs!("java");
    assert_passes(&function("OptionalInt twice(int n) { return OptionalInt.of(n + n); }"));
    let empty = function("Optional<Integer> twice(int n) { return Optional.empty(); }");
    assert_verdict(&empty, "wrong-answer", &["null"]);
}

#[test]
fn a_crash_in_another_thread_explains_a_failure_and_spoils_no_pass() {
    needs!("java");
    let program = |greeting: &str| {
        let text = format!(
            "class Main {{ public static void main(String[] a) {{
                new Thread(null, () -> System.out.println(a[2]), \"deep\", 1 << 26).start();
                System.out.print(\"{greeting}\"); }} }}"
        );
        test(GREET, &[("Main.java", &text)])
    };
    assert_verdict(&program(""), "runtime-error", &["Main.java:2", "index 2 out of bounds"]);
    assert_passes(&program("héllo"));
}

#[test]
fn a_starter_has_the_class_that_its_file_names() {
    needs!("java");
    let desk = Desk::new();
    assert_eq!(desk.setup("eight-queens", "java"), "Queens.java");
    assert!(desk.read("Queens.java").contains("class Queens {"));
}

const NODES: &str = r#"
[[function]]
name = "rest"
params = [{ name = "head", type = "ListNode" }]
returns = "ListNode"

[[function]]
name = "rightOf"
params = [{ name = "root", type = "TreeNode" }]
returns = "TreeNode"

[[case]]
calls = """
rest([1, 2, 3]) -> [2, 3]
rightOf([1, 2, 3, null, 4, 5, 6, 7, null, null, 8]) -> [3, 5, 6, null, 8]
"""
"#;

#[test]
fn node_classes_may_be_the_students_own() {
    needs!("java");
    let methods = "ListNode rest(ListNode head) { return head.next; }
        TreeNode right_of(TreeNode root) { return root.right; }";
    let nested = format!(
        "class Solution {{ {methods}
        private class ListNode {{ final int val; ListNode next; private ListNode(int x) {{ val = x; }} }}
        static class TreeNode {{ int height = 1, value; TreeNode parent, left, right;
            TreeNode(TreeNode left, int value, TreeNode right) {{}} }} }}"
    );
    assert_passes(&test(NODES, &[("Solution.java", &nested)]));
    let renamed = "class Node<T> { T data; Node<T> next; }
        class Solution { Node<Integer> rest(Node<Integer> head) { int first = head.data; return head.next; }
        // class TreeNode { int val; TreeNode left, right; }
        TreeNode rightOf(TreeNode root) { return new Pair<>(root.left, root.right).getValue(); } }";
    assert_passes(&test(NODES, &[("Solution.java", renamed)]));
    let beside = format!(
        "import javafx.util.Pair; import common.TreeNode;
        class Solution {{ int own = ListNode.OWN; Pair<Long, Long> unused; {methods} }}"
    );
    let list = "public class ListNode { static int OWN; public int val; public ListNode next; }";
    assert_passes(&test(NODES, &[("Solution.java", &beside), ("ListNode.java", list)]));
}

/// Returns the verdict of each case.
fn verdicts(result: &Value) -> Vec<&str> {
    let cases = result["cases"].as_array().unwrap();
    cases.iter().map(|case| case["verdict"].as_str().unwrap()).collect()
}

#[test]
fn an_array_is_no_linked_list_and_an_unfit_method_fails_only_its_own_calls() {
    needs!("java");
    let spec = NODES.split("[[case]]").next().unwrap().to_owned()
        + "[[case]]\ncalls = 'rest([1, 2]) -> [2]'\n[[case]]\ncalls = 'rightOf([1]) -> []'";
    let text = "int[] rest(ListNode head) { return new int[] {2}; }
        TreeNode rightOf(int[] root) { return null; }";
    let result = test(&spec, &[("Solution.java", text)]);
    assert_eq!(verdicts(&result)[0], "wrong-answer", "{result:#}");
    let unfit = result["cases"][1].to_string();
    assert!(unfit.contains("TreeNode rightOf(TreeNode"), "{result:#}");
}

#[test]
fn only_an_exception_thrown_on_purpose_satisfies_raises() {
    needs!("java");
    let (on_purpose, by_accident) = (
        [
            "throw new NullPointerException();",
            "throw new\nArrayIndexOutOfBoundsException(\nn);",
            "return Objects.checkIndex(n, 0);",
            "return new ArrayDeque<Integer>().removeFirst();",
            "throw new UnsupportedOperationException();",
        ],
        [
            "return new ArrayList<Integer>().get(n);",
            "return n / (n - n);",
            "return List.of(1).remove(0);",
            "throw new RuntimeException(\"TODO\");",
        ],
    );
    let bodies = || on_purpose.iter().chain(&by_accident).enumerate();
    let arms: String = bodies().map(|(n, body)| format!("case {n}: {body}\n")).collect();
    let cases: String =
        bodies().map(|(n, _)| format!("[[case]]\ncalls = 'twice({n}) raises'\n")).collect();
    let spec = DOUBLE.split("[[case]]").next().unwrap().to_owned() + &cases;
    let text = format!("int twice(int n) {{ switch (n) {{\n{arms}}} return 0; }}");
    let result = test(&spec, &[("Solution.java", &text)]);
    assert_eq!(verdicts(&result), [&["pass"; 5][..], &["runtime-error"; 4]].concat(), "{result:#}");
}

#[test]
fn a_class_may_be_inner_generic_and_inherit_from_the_library() {
    needs!("java");
    let spec = r#"
        [class]
        name = "RecentItems"
        params = [{ name = "first", type = "list<int>" }]
        method = [
            { name = "push", params = [{ name = "item", type = "int" }] },
            { name = "size", returns = "int" },
            { name = "show", prints = true },
        ]
        [[case]]
        calls = """
        RecentItems([1, 2])
        push(3)
        show() -> "[3, 1, 2]"
        size() -> 3
        show() -> "[3, 1, 2]"
        """
    "#;
    let text = "class Outer { int size() { return 0; } class RecentItems<T> extends ArrayDeque<T> {
        RecentItems(List<T> first) { super(first); }
        void show() { try (var out = new java.io.PrintWriter(System.out)) { out.println(this); } } } }";
    assert_passes(&test(spec, &[("Outer.java", text)]));
}

#[test]
fn code_for_a_newer_java_passes_or_is_told_so() {
    needs!("java");
    for (code, feature) in [
        ("return new ArrayList<>(List.of(1, 8)).getLast();", "ArrayList.getLast needs Java 21"),
        (
            "Object o = n; return switch (o) { case Integer i -> 2 * i; default -> 0; };",
            "a pattern in a switch needs Java 21",
        ),
    ] {
        let desk = Desk::new();
        desk.exercise("task", crate::tiny::DOUBLE);
        desk.write(
            "Solution.java",
            format!("class Solution {{\nint twice(int n) {{\n{code}\n}}}}"),
        );
        let ran = desk.run(&["test", "task", "Solution.java"]);
        if ran.code != 0 {
            ran.expect(2, &["Solution.java:3", feature]);
        }
    }
    let typo = body("return List.of(4).getLsat();");
    assert_verdict(&typo, "compile-error", &["cannot find symbol"]);
}
