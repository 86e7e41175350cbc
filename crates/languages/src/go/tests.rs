use harness_base::source::Sources;

use super::call::Calls;
use super::function;
use super::outline::Outline;
use super::unit::Unit;
use crate::Exhausted;
use crate::tests::*;

#[test]
fn an_outline_tells_packages_from_locals() {
    let outline = Outline::of(
        "package p\nimport r \"math/rand/v2\"\ntype Box[T any] struct{}\n\
         func (b *Box[T]) Put(x, y T) (int, error) { n := limit; return r.IntN(n), b.err }\n",
    );
    assert_eq!((outline.imports[0].name, outline.imports[0].path), ("r", "math/rand/v2"));
    assert_eq!(Vec::from_iter(outline.types()), ["Box"]);
    let put = &outline.declarations[1];
    assert_eq!(Vec::from_iter(put.qualifiers.clone()), ["r"]);
    assert!(put.uses.contains("limit") && !put.uses.contains("n"));
    let put = put.function.as_ref().unwrap();
    assert_eq!((put.receiver, &put.parameters[..]), (Some("Box"), &["T", "T"][..]));
    assert_eq!(put.results, ["int", "error"]);
}

#[test]
fn main_and_tests_are_left_out_and_a_node_is_supplied() {
    let source = file(
        "a.go",
        "package demo\nimport \"testing\"\nfunc size(n *ListNode) int { return one() }\n\
         func one() int { return 1 }\nfunc TestSize(t *testing.T) { size(nil) }\nfunc main() {}\n",
    );
    let outline = Outline::of(&source.text);
    let mut units = [Unit::new(0, &source, &outline)];
    let supplied = function::adapt(&mut units, &["size"], |_| true);
    assert_eq!(
        units[0].text(true),
        "package main\n\nfunc size(n *ListNode) int { return one() }\n\
         func one() int { return 1 }\n\n\n"
    );
    assert!(supplied.contains("type ListNode struct") && !supplied.contains("TreeNode"));
}

#[test]
fn the_call_goes_to_the_function_that_fits() {
    let main = |text| Calls::new(&count_above(), &[&Outline::of(text)]).main();
    let both = "func countAbove(v []int) int {}\nfunc CountAbove(v []int, n int) int {}";
    assert!(main(both).contains("{ return CountAbove }"));
    let method =
        "type S struct{}\nfunc NewS() *S {}\nfunc (s *S) countAbove(v []int, n int) int {}";
    assert!(main(method).contains("harnessReceiver := NewS(); return harnessReceiver.countAbove"));
    let unfit = main("func countAbove(v []int) int {}");
    assert!(!unfit.contains("Callee") && unfit.contains("parameters of countAbove do not fit"));
}

#[test]
fn a_generic_class_gets_its_type_from_the_exercise() {
    let outline = Outline::of(
        "type MinStack[T any] struct{}\nfunc (s *MinStack[T]) Push(x T) {}\n\
         func (s *MinStack[T]) Least() T {}",
    );
    let mut api = min_stack();
    api.entries[1] = signature("push", &[("value", "string")], "nothing");
    assert!(Calls::new(&api, &[&outline]).main().contains("var harnessObject *MinStack[string]"));
}

#[test]
fn an_emptied_loop_is_not_placed_on_the_package_clause() {
    let dump = "SIGQUIT: quit\nmain.spin(...)\n\t/b/submitted0.go:1\n\
                main.main()\n\t/b/submitted0.go:3 +0x4e\n";
    let lines = |text| {
        let sources = Sources::single(file("a.go", text));
        let (_, frames) = super::clues::CLUES.interruption.read(dump, &sources).unwrap();
        Vec::from_iter(frames.iter().map(|place| place.line))
    };
    assert_eq!(lines("package main\nfunc spin() { for {} }\nfunc main() { spin() }\n"), [3]);
    assert_eq!(lines("func spin() { for {} }\n\nfunc main() { spin() }\n"), [1, 3]);
}

#[test]
fn a_panic_is_read_even_after_an_unfinished_line() {
    let crash = diagnosed(
        "a.go",
        "i=8 panic: runtime error: index out of range [8] with length 8\n\n\
         goroutine 1 [running]:\nsort.Ints(...)\n\t/usr/go/src/sort/sort.go:3 +0x1\n\
         main.at(...)\n\t/build/submitted0.go:12 +0x1d\n",
    );
    assert_crash(&crash, "index 8 is outside a slice", Some(12), "i=8 ");
}

#[test]
fn the_runtimes_figures_are_not_the_students_output() {
    let crash = diagnosed(
        "a.go",
        "mine\nruntime: goroutine stack exceeds 100-byte limit\nfatal error: stack overflow\n\n\
         runtime stack:\nruntime.throw()\n",
    );
    assert_crash(&crash, "base case", None, "mine\n");
    assert_eq!(crash.exhausted, Some(Exhausted::Stack));
}

#[test]
fn a_neighbour_joins_only_if_it_declares_what_is_missing() {
    let found = companions_among(&[
        ("a.go", "package main\nfunc main() { help() }\n"),
        ("help.go", "package main\nfunc help() {}\n"),
        ("old.go", "package main\nfunc help() {}\nfunc main() {}\n"),
        ("idle.go", "package main\nfunc idle() {}\n"),
    ]);
    assert_eq!(found, ["help.go"]);
}
