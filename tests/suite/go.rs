//! Tests what is particular to Go.

use serde_json::Value;

use crate::support::{Desk, Ran, assert_case_phrases, assert_verdict, needs};
use crate::tiny::{DOUBLE, NODES, PRINT_EIGHT, STACK, judge};

fn function(code: &str) -> Value {
    judge(DOUBLE, &[("solution.go", code)])
}

fn program(code: &str) -> Value {
    judge(PRINT_EIGHT, &[("solution.go", code)])
}

#[test]
fn imports_are_supplied_and_unused_ones_dropped_without_shadowing() {
    needs!("go");
    let code = r#"//go:build ignore

import ( "os"; m "math" )
import "sort"
type counter struct{ Len int }
var fmt = counter{2}
func twice(n int) int {
	list := counter{n}
	return len(strings.Repeat("x", list.Len*fmt.Len)) + rand.Intn(1)
}"#;
    assert_verdict(&function(code), "pass", &[]);
}

#[test]
fn a_program_gets_no_help_with_imports() {
    needs!("go");
    let unused = "package main\nimport \"os\"\nfunc main() { println(8) }";
    assert_verdict(&program(unused), "compile-error", &["solution.go:2", "not used"]);
    let absent = "package main\nfunc main() { fmt.Println(8) }";
    assert_verdict(&program(absent), "compile-error", &["solution.go:2: undefined: fmt"]);
    assert_verdict(&program("package main\n// to do"), "compile-error", &["no main function"]);
}

#[test]
fn own_names_main_init_and_tests_do_no_harm() {
    needs!("go");
    let code = r#"package queens
import (
	"testing"
	"github.com/stretchr/testify/assert"
)
var factor, os, new, any int
func init() { factor = 2 }
func init() { panic(Twice(1)) }
func len(n int) int { return n }
func min(a, b int) int { return a * b }
func TestFactor(n int) int { return len(n) }
func Twice(n int) int { return min(TestFactor(n), factor) }
func check(t *testing.T, n int) { assert.Equal(t, 8, Twice(n)) }
func TestTwice(t *testing.T) { check(t, 4) }
func ExampleTwice() { check(nil, 4) }
func main() { panic("demo") }"#;
    assert_verdict(&function(code), "pass", &[]);
}

#[test]
fn the_entry_may_be_a_method_a_variable_or_generic() {
    needs!("go");
    for code in [
        "type Solver struct{ by int }\nfunc NewSolver() *Solver { return &Solver{2} }\n\
         func twice(n, by int) int { return n * by }\n\
         func (s *Solver) Twice(n uint8) (int64, error) { return int64(twice(int(n), s.by)), nil }",
        "var twice = func(n int) int { return 2 * n }",
        "func twice[T int | int64](n T) T { return 2 * n }",
    ] {
        assert_verdict(&function(code), "pass", &[]);
    }
}

#[test]
fn bytes_and_runes_spell_text_and_nil_is_an_empty_list() {
    needs!("go");
    let spec = r#"
[function]
name = "pad"
params = [{ name = "word", type = "string" }, { name = "with", type = "char" }]
returns = "list<list<string>>"
[[case]]
name = "one"
args = ["é", "!"]
expect = [["é!"], []]
"#;
    for kind in ["byte", "rune"] {
        let code = format!(
            "func pad(word []{kind}, with {kind}) [2][][]{kind} {{\n\
             return [2][][]{kind}{{{{append(word, with)}}, nil}} }}"
        );
        assert_verdict(&judge(spec, &[("solution.go", &code)]), "pass", &[]);
    }
}

#[test]
fn a_wrong_result_type_is_a_wrong_answer_that_names_it() {
    needs!("go");
    assert_verdict(&function("func twice(n int) {}"), "wrong-answer", &["nothing"]);
    let code = "func twice(n int) map[int]int { return nil }";
    assert_verdict(&function(code), "wrong-answer", &["map[int]int"]);
}

#[test]
fn compile_errors_keep_their_line_and_come_before_a_missing_entry() {
    needs!("go");
    let code = "func twise(n int) int {\n\treturn strings.Count(\"\", \"\") + m\n}";
    assert_verdict(&function(code), "compile-error", &["solution.go:2: undefined: m"]);
    assert_verdict(&function("func twise(n int) int { return n }"), "compile-error", &["twise"]);
    let code = "func twice(n string) int { return 8 }";
    assert_verdict(&function(code), "compile-error", &["twice cannot be called"]);
    let code =
        "package main\nimport \"example.com/maths\"\nfunc twice(n int) int { return maths.Two }";
    assert_verdict(&function(code), "compile-error", &["solution.go:2", "example.com/maths"]);
}

#[test]
fn a_program_takes_the_files_and_packages_that_it_needs() {
    needs!("go");
    let files = [
        (
            "-it's_windows.GO",
            "package queens\nimport \"fmt\"\nimport \"school/hw/maths\"\n\
             func main() { fmt.Println(maths.Twice(four())) }",
        ),
        ("four.go", "package queens\nfunc four() int { return 4 }"),
        ("another.go", "package main\nfunc four() int { return 5 }\nfunc main() {}"),
        ("broken.go", "package main\nfunc five( {"),
        ("maths/twice.go", "package maths\nfunc Twice(n int) int { return 2 * n }"),
    ];
    assert_verdict(&judge(PRINT_EIGHT, &files), "pass", &[]);
}

#[test]
fn crashes_have_a_place_and_a_cause() {
    needs!("go");
    let code = "func twice(n int) int {\n\treturn make([]int, n)[n]\n}";
    assert_verdict(&function(code), "runtime-error", &["solution.go:2", "index 4 is outside"]);
    let code = "package main\nfunc main() {\n\t<-make(chan int)\n}";
    assert_verdict(&program(code), "runtime-error", &["solution.go:3", "deadlock: every"]);
}

#[test]
fn a_failed_allocation_is_a_memory_limit() {
    needs!("go");
    let code = "var all []byte\nfunc twice(n int) int { all = make([]byte, n<<45); return 0 }";
    assert_verdict(&function(code), "memory-limit", &[]);
}

#[test]
fn a_program_has_the_stack_and_memory_of_the_exercise() {
    needs!("go");
    let code =
        "package main\nfunc down(n int) int { return down(n+1) + 1 }\nfunc main() { down(0) }";
    let small = format!("[limits]\nmemory_mib = 64\n{PRINT_EIGHT}");
    let result = judge(&small, &[("solution.go", code)]);
    assert_verdict(&result, "runtime-error", &["solution.go:2", "stack overflow"]);

    // By default, Go's collector would let the heap grow to twice the memory in use.
    let code = r#"package main
import ("bytes"; "fmt")
var held, garbage []byte
func main() {
	held = bytes.Repeat([]byte{8}, 180<<20)
	for i := 0; i < 400; i++ { garbage = bytes.Repeat([]byte{1}, 1<<20) }
	fmt.Println(held[0])
}"#;
    assert_verdict(&program(code), "pass", &[]);
}

#[test]
fn a_channel_is_a_list() {
    needs!("go");
    let code =
        "func f() <-chan int { c := make(chan int); go func() { c <- 3; close(c) }(); return c }";
    assert_verdict(
        &crate::tiny::function("f.go", ("", "list<int>"), ("", "[3]"), code),
        "pass",
        &[],
    );
}

#[test]
fn nodes_may_be_the_students_own_here_or_beside_or_from_an_absent_package() {
    needs!("go");
    let own = "type TreeNode struct { left, right *TreeNode; height, value int64 }
        func length(head *ListNode) int { return head.Len() }
        func leaf(n int64) *TreeNode { return &TreeNode{value: n} }
        func clear[T any](nums []T) { copy(nums, make([]T, len(nums))) }";
    let list = "type ListNode struct { next *ListNode; data int }
        func (n *ListNode) Len() int { if n == nil { return 0 }; return 1 + n.next.Len() }";
    assert_case_phrases(&judge(NODES, &[("solution.go", own), ("list.go", list)]), &["", "", ""]);

    let supplied = r#"package leetcode
        import ( "example.com/structures"; . "example.com/trees" )
        type ListNode = structures.ListNode
        func length(head *ListNode) int { return max(head.Next.Val-4, 0, min(1, 3)) }
        func leaf(n int) *TreeNode { return &TreeNode{Val: n} }"#;
    assert_case_phrases(
        &judge(NODES, &[("solution.go", supplied)]),
        &["", "", "no function clear"],
    );
}

#[test]
fn an_entry_that_does_not_fit_fails_alone_and_shows_the_declaration() {
    needs!("go");
    let code = "func length(head []int) int { return len(head) }
        func leaf[T ~string](n T) T { return n }
        func clear(nums []int) { nums[0] = 0 }";
    let phrases = ["func Length(head *ListNode) int", "func Leaf(n int) *TreeNode", ""];
    assert_case_phrases(&judge(NODES, &[("solution.go", code)]), &phrases);
}

#[test]
fn a_class_may_be_generic_or_an_interface_and_panics_on_purpose_and_by_accident() {
    needs!("go");
    let generic = r#"type Stack[T any] struct{ items []T }
        func (s *Stack[T]) Push(item T) { s.items = append(s.items, item) }
        func (s *Stack[T]) Pop() (top T, err error) {
            if len(s.items) == 0 { return top, errors.New("empty") }
            return s.items[0], nil
        }
        func (s Stack[T]) ItemAt(index int) T { if index < 0 { panic(index) }; return s.items[index] }"#;
    assert_case_phrases(&judge(STACK, &[("solution.go", generic)]), &["", "index 1 is outside"]);

    let hidden = r#"type Stack interface { Push(string); Pop() string; ItemAt(int) string }
        type one struct{ item string }
        func NewStack() Stack { return &one{} }
        func (s *one) Push(item string) { s.item = item }
        func (s *one) Pop() string { if s.item == "" { log.Panic("empty") }; return s.item }
        func (s *one) ItemAt(i int) string { if i < 0 { panic("low") }; return strings.Repeat("", -i) }"#;
    assert_case_phrases(&judge(STACK, &[("solution.go", hidden)]), &["", "negative count"]);
}

#[test]
fn gods_is_used_where_it_is_installed_and_named_where_it_is_not() {
    needs!("go");
    let code = |package| {
        format!(
            "import \"github.com/emirpasic/gods/{package}\"\nfunc twice(n int) int {{ return sums.Twice(n) }}"
        )
    };
    let (desk, copy) = (Desk::new(), "go/pkg/mod/github.com/emirpasic/gods@v1.18.1");
    let sums = "package sums\nimport \"github.com/emirpasic/gods/two\"\nfunc Twice(n int) int { return two.Two * n }";
    desk.exercise("task", DOUBLE)
        .write(&format!("{copy}/sums/sums.go"), sums)
        .write(&format!("{copy}/two/two.go"), "package two\nvar Two = 2");
    let test = |package| {
        desk.write("work/solution.go", code(package));
        let mut command = desk.command(&["test", "task", "work", "--format", "json"]);
        Ran::of(command.env("GOPATH", desk.path("go")).env_remove("GOMODCACHE"))
    };
    assert_verdict(&test("sums").json(), "pass", &[]);
    test("v2/sums").expect(2, &["the gods library"]);
}
