//! Tests what is particular to C++: what is supplied, how the entry is found, and its crashes.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::Value;

use crate::support::{Desk, Ran, assert_cases, assert_verdict, needs};
use crate::tiny::{COUNTER, REST, function, judge, named, spec};

fn count(code: &str) -> Value {
    Desk::new().write("s.cpp", code).test(&["n-queens-count", "s.cpp", "--case", "n=4"])
}

#[test]
fn supplied_names_give_way_to_the_students() {
    needs!("cpp");
    let globals = "int count, left, size, data, y1, index; int abs(int n) { return n; }\n";
    let sum = "count + left + size + data + y1 + index + abs(2)";
    for body in [format!("return {sum};"), format!("set<int> s{{n}}; return s.count(1) + {sum};")] {
        assert_verdict(
            &count(&format!("{globals}int totalNQueens(int n) {{ {body} }}")),
            "pass",
            &[],
        );
    }
}

#[test]
fn macros_and_an_own_main_do_no_harm() {
    needs!("cpp");
    for main in ["signed main()", "int main()", "void main()"] {
        let code = format!(
            "#define int long long\n#define read(x) x\n#define from(i, n) for (int i = 0; i < n; i++)
            struct Solution {{ int totalNQueens(int n) {{ int s = 0; from(i, 2) {{ s++; }} return s; }} }};
            {main} {{ throw 1; }}"
        );
        assert_verdict(&count(&code), "pass", &[]);
    }
}

#[test]
fn the_entry_is_found_wherever_it_is() {
    needs!("cpp");
    for code in [
        "namespace a::b { class Q final { int total_n_queens(short n) const noexcept { return 2; } }; }",
        "struct A { struct B { B() = delete; static long totalNQueens(const int &n); }; };
         long A::B::totalNQueens(const int &) { return 2; }",
        "int totalNQueens(int n, int row = 2) { return row; }",
        "int totalNQueens(double) { return 0; } int totalNQueens(int) { return 2; }",
        "template <class T> T totalNQueens(T n) { return n - 2; }",
        "auto totalNQueens = [](int n) { return 2; };",
        "struct Old { int totalNQueens(int) { return 0; } };
         struct Solution { int totalNQueens(int) { return 2; } };",
        "#if 0\nstruct Solution { int totalNQueens(int) { return 0; } };\n#endif
         namespace { int totalNQueens(int) { return 2; } }",
        "struct Base { virtual int two() = 0; int totalNQueens(int) { return two(); } };
         struct Solution : Base { int two() override { return 2; } };",
        "int two = [] { return 2; }(); int totalNQueens(int) { return two; }",
    ] {
        assert_verdict(&count(code), "pass", &[]);
    }
}

#[test]
fn the_librarys_function_is_never_the_entry() {
    needs!("cpp");
    let desk = Desk::new();
    let spec = spec(("int int", "int"), ("4, 6", "2")).replace("\"f\"", "\"gcd\"");
    desk.exercise("gcd", &spec).write("s.cpp", "int mine(int a, int b) { return gcd(a, b); }");
    assert_verdict(&desk.test(&["gcd", "s.cpp"]), "compile-error", &["has no function gcd"]);
    for code in
        ["int abs(int x) { return x; }", "#include <cstdlib>\nshort abs(short x) { return x; }"]
    {
        let result = named("abs", "f.cpp", ("int", "int"), ("-3", "3"), code);
        assert_verdict(&result, "wrong-answer", &[]);
    }
}

#[test]
fn tests_and_their_missing_headers_are_left_out() {
    needs!("cpp");
    let code = "#include \"../common/catch.hpp\"\n#include <no/such/gtest.h>
        int totalNQueens(int n) { return 2; }
        TEST(Queens, Four) { EXPECT_EQ(2, totalNQueens(4)); }
        TEST_CASE(\"four\", \"[queens]\") { REQUIRE(totalNQueens(4) == 2); }
        int main() { return RUN_ALL_TESTS(); }";
    assert_verdict(&count(code), "pass", &[]);
}

#[test]
fn containers_of_any_kind_go_in_and_come_out() {
    needs!("cpp");
    let code = "tuple<set<long>, array<int, 2>, pair<size_t, int>, deque<short>>
        f(vector<pair<int, int>> pairs, string_view word, span<const int> span, list<bool> &&flags,
          const vector<array<unsigned, 2>> &rows) {
        return {{pairs[1].second, pairs[0].first}, {span[0], flags.back()}, {word.size(), rows[0][1]}, {}};
    }";
    let signature =
        ("list<list<int>> string list<int> list<bool> list<list<int>>", "list<list<int>>");
    let args = r#"[[1, 2], [3, 4]], "abc", [-9], [false, true], [[5, 6]]"#;
    let case = (args, "[[1, 4], [-9, 1], [3, 6], []]");
    assert_verdict(&function("f.cpp", signature, case, code), "pass", &[]);
}

#[test]
fn an_array_may_come_as_in_c() {
    needs!("cpp");
    let code = "struct S { long f(const int a[], int n) { return a[n - 1]; } };";
    assert_verdict(&function("f.cpp", ("list<int>", "int"), ("[1, 7]", "7"), code), "pass", &[]);
}

#[test]
fn a_class_may_be_split_into_files_among_other_solutions() {
    needs!("cpp");
    let desk = Desk::new();
    let header = "struct Board { int n; friend int operator+(Board, int); };";
    let solution = "#include \"board.h\"\nconst int N = 1; vector<int> seen(N);
        struct Solution { int totalNQueens(int n); int unused(); };
        int Solution::totalNQueens(int n) { return Board{1} + 1; }";
    desk.write("s.cpp", solution)
        .write("board.h", header)
        .write(
            "board.cpp",
            "#include \"board.h\"\nint operator+(Board b, int n) { return b.n + n; }",
        )
        .write("other.cpp", "int seen; struct Solution { int unused() { return broken; } };");
    assert_verdict(&desk.test(&["n-queens-count", "s.cpp", "--case", "n=4"]), "pass", &[]);
}

#[test]
fn a_wrong_return_type_says_what_came_back() {
    needs!("cpp");
    for (code, came) in [
        ("void totalNQueens(int) {}", "nothing (void)"),
        ("const char *totalNQueens(int) { return \"two\"; }", "two"),
        ("struct R {}; R totalNQueens(int) { return {}; }", "an object"),
    ] {
        assert_verdict(&count(code), "wrong-answer", &[came]);
    }
}

#[test]
fn errors_are_on_the_students_lines() {
    needs!("cpp");
    for (code, error) in [
        ("struct Solution {\nint totalNQueens(int n) {\nreturn 2;\n};\n", "s.cpp:4: expected"),
        ("int count;\nint totalNQueens(int n) {\nvector<int> v(count);\nreturn m; }", "s.cpp:4:"),
        (
            "struct P {};\nint totalNQueens(int n) { P p[2];\nsort(p, p + 2); return 2; }",
            "s.cpp:3:",
        ),
    ] {
        let result = count(code);
        assert_verdict(&result, "compile-error", &[error]);
        for ours in ["harness_", "generated", "#endif", "/usr/"] {
            assert!(!result.to_string().contains(ours), "{result:#}");
        }
    }
}

#[test]
fn exceptions_are_explained() {
    needs!("cpp");
    for (body, verdict, cause) in [
        ("return vector<int>(2).at(-1);", "runtime-error", "[std::out_of_range]"),
        ("throw runtime_error(\"no room\");", "runtime-error", "never caught: no room"),
        ("return vector<char>(1ULL << 60, n)[n];", "memory-limit", ""),
    ] {
        assert_verdict(&count(&format!("int totalNQueens(int n) {{ {body} }}")), verdict, &[cause]);
    }
}

#[test]
fn sanitizers_find_a_bad_vector_index() {
    needs!("cpp");
    let code =
        "#include <vector>\nint totalNQueens(int n) {\nstd::vector<int> v(n);\nreturn v[n] * 0;\n}";
    (Desk::new().write("s.cpp", code).run(&["test", "n-queens-count", "s.cpp", "--case", "n=4"]))
        .expect(1, &["s.cpp:4", "outside a vector"]);
}

#[test]
fn strict_flags_apply_to_the_student_alone() {
    needs!("c", "cpp");
    let desk = Desk::new();
    let flags = r#"[flags]
        c = ["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror"]
        cpp = ["-std=c++11", "-pedantic", "-Wall", "-Wextra", "-Werror"]
    "#;
    let case = (r#"["a"]"#, r#"["a"]"#);
    desk.exercise("f", &(spec(("list<string>", "list<string>"), case) + flags))
        .write("a.c", "char **f(char **w, int n, int *size) { *size = abs(n); return w; }")
        .write("a.cpp", "vector<string> f(vector<string> &w) { return w; }\nint main() {}")
        .write("b.cpp", "vector<string> f(vector<string> &w) { int unused; return w; }");
    assert_verdict(&desk.test(&["f", "a.c"]), "pass", &[]);
    assert_verdict(&desk.test(&["f", "a.cpp"]), "pass", &[]);
    assert_verdict(&desk.test(&["f", "b.cpp"]), "compile-error", &["b.cpp:1: unused variable"]);
}

#[test]
fn a_wrapper_script_keeps_its_flags_and_a_bad_flag_is_not_the_students_fault() {
    needs!("cpp");
    let desk = Desk::new();
    desk.write("s.cpp", "int totalNQueens(int) { return TWO; }")
        .write("bin/wrapper", "#!/bin/sh\nexec c++ -DTWO=2 \"$@\"\n");
    fs::set_permissions(desk.path("bin/wrapper"), fs::Permissions::from_mode(0o755)).unwrap();
    let mut command = desk.command(&["test", "n-queens-count", "s.cpp", "--case", "n=4"]);
    Ran::of(command.env("CXX", desk.path("bin/wrapper"))).expect(0, &[]);

    let flags = "[flags]\ncpp = [\"-fno-such-flag\"]\n";
    desk.exercise("f", &(spec(("", "int"), ("", "1")) + flags))
        .write("f.cpp", "int f() { return 1; }");
    desk.run(&["test", "f", "f.cpp"]).expect(2, &["-fno-such-flag"]);
}

#[test]
fn a_node_may_be_any_class() {
    needs!("cpp");
    let usual = "struct ListNode { int val; ListNode *next; ListNode(int x, ListNode *n) {} };";
    let rest = "ListNode *rest(ListNode *head) { return head->next; }";
    for code in [
        format!("#include \"list.h\"\n{rest}"),
        format!("#ifdef LOCAL\n{usual}\n#endif\n{rest}"),
        format!("class Cell {{ public: Cell *next; long data; }}; using ListNode = Cell;\n{rest}"),
        "#include <memory>
         template <class T> struct Node { T value; std::unique_ptr<Node> next; };
         auto rest(std::unique_ptr<Node<int>> head) { return std::move(head->next); }"
            .to_owned(),
    ] {
        assert_verdict(&judge(REST, &[("f.cpp", &code), ("list.h", usual)]), "pass", &[]);
    }
    let code = "#include <vector>\nstd::vector<int> rest(ListNode *) { return {2, 3}; }";
    assert_verdict(&judge(REST, &[("f.cpp", code)]), "wrong-answer", &["instead of nodes"]);
    let code =
        "struct ListNode { int val; ListNode *tail; }; ListNode *rest(ListNode *h) { return h; }";
    let result = judge(REST, &[("f.cpp", code)]);
    assert!(result["details"].as_str().unwrap().contains("fields: val, next"), "{result:#}");
}

#[test]
fn each_function_stands_or_falls_alone() {
    needs!("cpp");
    let spec = r#"
        [[function]]
        name = "clear"
        params = [{ name = "nums", type = "list<int>" }]
        modifies = "nums"
        [[function]]
        name = "count"
        params = [{ name = "words", type = "map<string, int>" }]
        returns = "int"
        [[function]]
        name = "pick"
        params = [{ name = "n", type = "int" }]
        returns = "int"
        raises = true
        [[case]]
        calls = "clear([1]) -> []"
        [[case]]
        calls = "count({}) -> 0"
        [[case]]
        calls = """pick(0) -> 5
            pick(-1) raises Empty
            pick(-1) raises runtime_error
            pick(-2) raises"""
        [[case]]
        calls = "pick(1) raises"
    "#;
    let code = r#"#include <stdexcept>
        #include <vector>
        namespace mine {
            struct Tag {};
            struct Empty : Tag, std::runtime_error { Empty() : runtime_error("") {} };
        }
        void clear(std::vector<int> nums) { nums.clear(); }
        int count(double words) { return 0; }
        int pick(int n) {
            if (n == -1) throw mine::Empty();
            if (n == -2) throw "text";
            return std::vector<int>{5}.at(n);
        }"#;
    let expected = [
        ("wrong-answer", "[1]"),
        ("compile-error", "int count(map<string, int>& words)"),
        ("pass", ""),
        ("runtime-error", "index 1 is outside"),
    ];
    assert_cases(&judge(spec, &[("f.cpp", code)]), &expected);
}

#[test]
fn a_class_may_inherit_and_lie_in_several_files() {
    needs!("cpp");
    let header = "#include <list>\nnamespace course {
        struct Base { long n; long next(); };
        class Counter : public Base { public: explicit Counter(const std::list<short> &seen); }; }";
    let code = "#include \"f.h\"\nusing namespace course;
        long Base::next() { return ++n; }
        Counter::Counter(const std::list<short> &seen) { n = seen.size(); }";
    assert_verdict(&judge(COUNTER, &[("f.cpp", code), ("f.h", header)]), "pass", &[]);
    let result = judge(COUNTER, &[("f.cpp", "struct Other { int next() { return 3; } };")]);
    assert_verdict(&result, "compile-error", &["has no class Counter"]);
}

#[test]
fn code_for_a_newer_standard_passes_or_is_told_so() {
    needs!("cpp");
    let spec = spec(("string", "bool"), ("'abc'", "true"));
    let files = [("f.cpp", "#include <string>\nbool f(std::string s) { return s.contains('b'); }")];
    assert_verdict(&judge(&spec, &files), "pass", &[]);
    let fixed = spec + "[flags]\ncpp = ['-std=c++17']\n";
    assert_verdict(&judge(&fixed, &files), "compile-error", &["C++23", "-std=c++17"]);
}
