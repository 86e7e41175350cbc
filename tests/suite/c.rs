//! Tests what is particular to C: its call convention, its supplied headers and its crashes.

use serde_json::Value;

use crate::support::{Desk, assert_cases, assert_verdict, needs};
use crate::tiny::{COUNTER, PRINT_EIGHT, REST, function, judge, named, spec};

fn count(code: &str) -> Value {
    Desk::new().write("solution.c", code).test(&["n-queens-count", "solution.c", "--case", "n=4"])
}

#[test]
fn supplied_headers_give_way_to_the_students_names() {
    needs!("c");
    let code = "int y1, index, count; typedef enum { false, true } bool;
        static int abs(int x) { return x < 0 ? -x : x; }
        int read(void) { return 2; } int write;
        int totalNQueens(int n) { int *p = malloc(sizeof *p); bool b = true;
            *p = abs(-read()) + y1 + index + INT_MAX * !b; return *p * (sqrt(n) == 2); }";
    assert_verdict(&count(code), "pass", &[]);
}

#[test]
fn an_own_main_of_any_shape_never_runs() {
    needs!("c");
    for main in ["void main()", "main()", "int main(int argc, char **argv)"] {
        let code = format!("int totalNQueens(int n) {{ return 2; }}\n{main} {{ abort(); }}");
        assert_verdict(&count(&code), "pass", &[]);
    }
}

#[test]
fn macros_that_confuse_the_parser_do_no_harm() {
    needs!("c");
    let code = "#define FOR(i, n) for (int i = 0; i < n; i++)\n#define LOCAL static inline
        LOCAL int totalNQueens(int n) { int s = 0; FOR(i, 2) { s++; } return s; }";
    assert_verdict(&count(code), "pass", &[]);
}

#[test]
fn arrays_may_have_any_width_and_spelling() {
    needs!("c");
    let code = "typedef unsigned short small;\n#define ll long long\ntypedef const char *word;
        static ll *f(const small a[], size_t n, word *w, int words, float **g, int rows, int columns,
                     size_t *returnSize) {
            static ll out[3];
            out[0] = a[n - 1]; out[1] = strlen(w[words - 1]); out[2] = g[rows - 1][columns - 1] * 2;
            *returnSize = 3; return out; }";
    let signature = ("list<int> list<string> list<list<double>>", "list<long>");
    let case = (r#"[1, 65535], ["a", "four"], [[0.5, 1.5], [2.5, -3.5]]"#, "[65535, 4, -7]");
    assert_verdict(&function("f.c", signature, case, code), "pass", &[]);
}

#[test]
fn a_third_level_of_lists_adds_a_third_level_of_lengths() {
    needs!("c");
    let code = "int ***f(int ***a, int n, int *rows, int **cells, int *m, int **r, int ***c) {
        *m = n; *r = rows; *c = cells; return a; }";
    let (kind, value) = ("list<list<list<int>>>", "[[[1], [], [2, 3]], [], [[4]]]");
    assert_verdict(&function("f.c", (kind, kind), (value, value), code), "pass", &[]);
}

#[test]
fn boards_without_column_sizes_are_square() {
    needs!("c");
    let code = r#"char ***f(int *returnSize) {
        static char *rows[] = {"ab", "cd"}, **boards[] = {rows}; *returnSize = 1; return boards; }"#;
    let result = function("f.c", ("", "list<list<string>>"), ("", r#"[["ab", "cd"]]"#), code);
    assert_verdict(&result, "pass", &[]);
}

#[test]
fn a_wrong_return_type_says_what_came_back() {
    needs!("c");
    for (code, came) in [
        ("void totalNQueens(int n) {}", "nothing (void)"),
        ("char *totalNQueens(int n) { return \"two\"; }", "two"),
        ("int *totalNQueens(int n) { return 0; }", "a pointer"),
        ("typedef struct { int n; } R; R totalNQueens(int n) { return (R){2}; }", "a struct"),
    ] {
        assert_verdict(&count(code), "wrong-answer", &[came]);
    }
}

#[test]
fn other_parameters_get_the_wanted_declaration() {
    needs!("c");
    let result = count("\nint totalNQueens(int *board, int n) { return 2; }");
    assert_verdict(&result, "compile-error", &["solution.c:2: totalNQueens cannot be called"]);
}

#[test]
fn a_plain_crash_says_what_it_was() {
    needs!("c");
    for (body, verdict, cause) in [
        ("volatile int a[50]; a[0] = totalNQueens(n + 1); return a[0];", "runtime-error", "stack"),
        ("volatile char a[200000000]; a[n] = 1; return a[n];", "runtime-error", "stack"),
        ("volatile char *p = malloc(1ULL << 60); p[n] = 1; return 2;", "memory-limit", ""),
        ("int *volatile p = 0; return *p;", "runtime-error", "null pointer"),
        ("assert(n < 0); return 2;", "runtime-error", "assert(n < 0) failed"),
    ] {
        assert_verdict(&count(&format!("int totalNQueens(int n) {{ {body} }}")), verdict, &[cause]);
    }
}

#[test]
fn sanitizers_name_the_array_and_the_line() {
    needs!("c");
    let desk = Desk::new();
    let code = "int board[4];\nint totalNQueens(int n) {\n    board[n] = 1;\n    return 7;\n}\n";
    desk.write("it's.c", code)
        .run(&["test", "n-queens-count", "it's.c", "--case", "n=4"])
        .expect(1, &["it's.c:3", "index 4 is outside board[4]"]);
}

#[test]
fn a_program_is_what_its_main_file_needs() {
    needs!("c");
    let desk = Desk::new();
    desk.exercise("sum", "[[case]]\nname = \"one\"\nstdin = \"\"\nexpect = \"5\"\n")
        .write(
            "work/solution.c",
            "#include <stdio.h>\n#include \"Add.h\"\nint main(void) { printf(\"%d\", add(2)); }",
        )
        .write("work/add.h", "int add(int n);")
        .write("work/add.c", "extern int step;\nint add(int n) { return n + step; }")
        .write("work/a_old.c", "int add(int n) { return 0; }")
        .write("work/lib/numbers.c", "int step = 3;")
        .write("work/other.c", "int main(void) { broken }");
    assert_verdict(&desk.test(&["sum", "work/solution.c"]), "pass", &[]);
}

#[test]
fn link_errors_are_in_plain_words() {
    needs!("c");
    let desk = Desk::new();
    desk.write("a.c", "// nothing\n").write("b.c", "\nint solve(void);\nint main() { solve(); }");
    assert_verdict(&desk.test(&["eight-queens", "a.c"]), "compile-error", &["a.c has no main"]);
    let undefined = "b.c:2: solve is used but never defined";
    assert_verdict(&desk.test(&["eight-queens", "b.c"]), "compile-error", &[undefined]);
}

#[test]
fn a_program_with_a_void_main_succeeds() {
    needs!("c");
    let code = "#include <stdio.h>\nvoid main() { printf(\"8\\n\"); }";
    let result = judge(PRINT_EIGHT, &[("solution.c", code)]);
    assert_verdict(&result, "pass", &[]);
}

#[test]
fn a_length_may_come_before_its_list() {
    needs!("c");
    let code = "int f(int n, const int a[n]) { return a[n - 1]; }";
    assert_verdict(&function("f.c", ("list<int>", "int"), ("[3, 5]", "5"), code), "pass", &[]);
}

#[test]
fn the_compilers_builtin_never_answers_for_the_student() {
    needs!("c");
    for (name, types, case, code) in [
        ("abs", ("int", "int"), ("-3", "3"), "int abs(int x) { return x; }"),
        ("fabs", ("double", "double"), ("-3.0", "3.0"), "double fabs(double x) { return x; }"),
        (
            "isdigit",
            ("char", "bool"),
            ("'1'", "true"),
            "#include <ctype.h>\nint isdigit(int c) { return 0; }",
        ),
        (
            "f",
            ("int", "int"),
            ("-3", "3"),
            "long labs(long x) { return x; } int f(int x) { return labs(x); }",
        ),
    ] {
        assert_verdict(&named(name, "f.c", types, case, code), "wrong-answer", &[]);
    }
    let borrows = "#define EACH(i) for (int i = 0; i < 1; i++)\n#define LOCAL static inline
        LOCAL int mine(int x) { EACH(i) { x++; } return abs(x); }";
    let result = named("abs", "f.c", ("int", "int"), ("-3", "3"), borrows);
    assert_verdict(&result, "compile-error", &["has no function abs"]);
}

#[test]
fn an_own_strlen_is_not_turned_into_a_call_of_itself() {
    needs!("c");
    let code =
        "unsigned long strlen(const char *s) { unsigned long n = 0; while (s[n]) n++; return n; }";
    assert_verdict(&named("strlen", "f.c", ("string", "int"), ("'abc'", "3"), code), "pass", &[]);
}

#[test]
fn a_node_may_be_defined_anywhere_or_nowhere() {
    needs!("c");
    let usual = "struct ListNode { struct ListNode *next; long val; };";
    let rest = "struct ListNode *rest(struct ListNode *head) { return head->next; }";
    for code in [
        format!("/* {usual} */\n{rest}"),
        format!("#include \"list.h\"\n{rest}"),
        format!("#include \"absent.h\"\n{rest}"),
        format!("#ifdef LOCAL\n{usual}\n#endif\n{rest}"),
        format!("typedef struct ListNode ListNode;\n{rest}"),
        "ListNode *rest(ListNode *head) { return head->next; }".to_owned(),
        "typedef struct cell { char mark; short data; struct cell *next; } *List;
         List rest(List head) { return head->next; }"
            .to_owned(),
    ] {
        assert_verdict(&judge(REST, &[("f.c", &code), ("list.h", usual)]), "pass", &[]);
    }
}

#[test]
fn each_function_stands_or_falls_alone() {
    needs!("c");
    let spec = r#"
        languages = ["c"]
        [[function]]
        name = "pop"
        params = [{ name = "head", type = "ListNode" }]
        modifies = "head"
        [[function]]
        name = "bump"
        params = [{ name = "n", type = "int" }]
        modifies = "n"
        [[function]]
        name = "shout"
        params = [{ name = "word", type = "string" }]
        modifies = "word"
        [[function]]
        name = "first"
        params = [{ name = "words", type = "list<optional<string>>" }]
        returns = "optional<string>"
        [[function]]
        name = "depth"
        params = [{ name = "root", type = "TreeNode" }]
        returns = "int"
        [[function]]
        name = "promised"
        returns = "int"
        [[function]]
        name = "chain"
        returns = "ListNode"
        [[case]]
        calls = """pop([1, 2]) -> [2]
            bump(1) -> 2
            shout("hi") -> "Hi"
            first([null, "a"]) -> null
            first(["a", null]) -> "a" """
        [[case]]
        calls = "depth([1]) -> 1"
        [[case]]
        calls = "promised() -> 1"
        [[case]]
        calls = "chain() -> [1]"
    "#;
    let code = "void pop(struct ListNode **head) { *head = (*head)->next; }
        void bump(int *n) { ++*n; }
        void shout(char *word) { *word = toupper(*word); }
        const char *first(char **words, int n) { return words[0]; }
        int depth(int *root) { return 1; }
        int promised(void);
        int *chain(int *returnSize) { static int one = 1; *returnSize = 1; return &one; }";
    let expected = [
        ("pass", ""),
        ("compile-error", "int depth(struct TreeNode *root)"),
        ("compile-error", "declared but never defined"),
        ("wrong-answer", "a pointer"),
    ];
    assert_cases(&judge(spec, &[("f.c", code)]), &expected);
}

#[test]
fn an_object_may_be_opaque_and_is_freed_at_the_end() {
    needs!("c");
    let code = "typedef struct { int n; } *Counter;
        Counter counter_new(int *seen, int n) { Counter c = malloc(sizeof *c); c->n = n; return c; }
        int counter_next(Counter c) { return ++c->n; }";
    assert_verdict(&judge(COUNTER, &[("f.c", code)]), "pass", &[]);
    let code = format!("{code}\nvoid counter_free(Counter c) {{ assert(c->n == 0); }}");
    assert_verdict(&judge(COUNTER, &[("f.c", &code)]), "runtime-error", &["c->n == 0"]);
    let result = judge(COUNTER, &[("f.c", "int other(void) { return 0; }")]);
    assert_verdict(&result, "compile-error", &["counterCreate"]);
}

#[test]
fn uthash_is_supplied_or_named() {
    needs!("c");
    let table = "struct item { int key; UT_hash_handle hh; };";
    let code = format!("{table}\nint f(void) {{ return FROM_BESIDE; }}");
    let copy = "#ifdef OWN_TYPES\ntypedef unsigned uint32_t;\n#else\n#include <stdint.h>\n#endif\n\
        typedef struct { uint32_t n; } UT_hash_handle;\n#define FROM_BESIDE 1\n";
    let result = judge(&spec(("", "int"), ("", "1")), &[("f.c", &code), ("uthash.h", copy)]);
    assert_verdict(&result, "pass", &[]);
    let program = format!("{table}\nint main(void) {{}}");
    let result = judge(PRINT_EIGHT, &[("solution.c", &program)]);
    assert_verdict(&result, "compile-error", &["solution.c:1: this needs the uthash library"]);
}
