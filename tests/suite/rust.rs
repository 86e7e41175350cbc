//! Tests what is particular to Rust.

use serde_json::Value;

use crate::support::{Desk, assert_case_phrases, assert_verdict, needs};
use crate::tiny::{DOUBLE, NODES, PRINT_EIGHT, STACK, judge};

fn function(code: &str) -> Value {
    judge(DOUBLE, &[("solution.rs", code)])
}

fn program(code: &str) -> Value {
    judge(PRINT_EIGHT, &[("solution.rs", code)])
}

#[test]
fn a_file_from_a_project_needs_none_of_the_project() {
    needs!("rust");
    let code = r#"//! Doubling.
#![deny(warnings)]
#![forbid(unsafe_code)]
use super::Solution;
use crate::problems::util::{ListNode, to_list};
use pretty_assertions::assert_eq;
use std::collections::HashSet;
mod samples;
struct VecDeque(i32);
impl super::Task for Solution { fn twice(n: i32) -> i32 { 0 } }
impl super::Solution {
    pub fn twice(n: i32) -> i32 {
        let unused = HashSet::from([1]);
        HashMap::from([(n, VecDeque(2 * n))])[&n].0
    }
}
#[rstest]
fn cases() { assert_eq!(to_list(1), ListNode); }
#[cfg(test)]
mod tests { fn twice(n: i32) -> i32 { 0 } }
fn main() { panic!("demo") } // The end."#;
    assert_verdict(&function(code), "pass", &[]);
}

#[test]
fn the_entry_may_be_private_nested_a_method_or_generic() {
    needs!("rust");
    for code in [
        "mod a { mod b { impl Solution { fn twice(n: usize) -> u128 { 2 * n as u128 } } } }",
        "struct Doubler { calls: Vec<i8> }\nfn twice(n: i8, by: i8) -> i8 { n * by }\n\
         impl Doubler { fn twice(&mut self, n: i8) -> &i8 { self.calls.push(twice(n, 2)); &self.calls[0] } }",
        "trait Task { fn twice(self, n: &i64) -> Option<i64>; }\nstruct By(i64);\n\
         impl By { fn new() -> Self { By(2) } }\n\
         impl Task for By { fn twice(self, n: &i64) -> Option<i64> { Some(self.0 * n) } }",
        "fn twice<T: Into<i64>>(n: T) -> i64 { 2 * n.into() }",
    ] {
        assert_verdict(&function(code), "pass", &[]);
    }
}

#[test]
fn parameters_and_results_take_any_natural_type() {
    needs!("rust");
    let spec = r#"
[function]
name = "pad"
params = [{ name = "words", type = "list<string>" }, { name = "with", type = "char" }]
returns = "list<string>"
[[case]]
name = "one"
args = [["", "é\n"], "!"]
expect = ["!", "é\n!"]
"#;
    for code in [
        "fn pad<'a>(words: &'a [&str], with: char) -> impl Iterator<Item = String> + 'a {
            words.iter().map(move |word| format!(\"{word}{with}\")) }",
        "fn pad(words: &mut Vec<Vec<u8>>, with: u8) -> &[Vec<u8>] {
            words.iter_mut().for_each(|word| word.push(with)); words }",
        "fn pad((mut a, mut b): (Vec<char>, Vec<char>), with: &char) -> HashSet<Vec<char>> {
            a.push(*with); b.push(*with); [b, a].into() }",
    ] {
        assert_verdict(&judge(spec, &[("solution.rs", code)]), "pass", &[]);
    }
}

#[test]
fn a_wrong_result_type_is_a_wrong_answer_that_names_it() {
    needs!("rust");
    assert_verdict(&function("fn twice(n: i32) {}"), "wrong-answer", &["nothing"]);
    let code = "struct Board;\nfn twice(n: i32) -> Vec<Board> { vec![] }";
    assert_verdict(&function(code), "wrong-answer", &["Vec<Board>"]);
}

#[test]
fn compile_errors_show_only_the_students_code() {
    needs!("rust");
    for (code, phrase) in [
        ("fn twise(n: i32) -> i32 {\n    \"8\"\n}", "solution.rs:2: mismatched types"),
        ("impl Solution {\n    fn twice(n: i32) -> i32 { 8 }\n", "solution.rs:2: this file"),
        ("fn twice(n: i32) -> i32 {\n    \"8\n}", "solution.rs:2: unterminated"),
        (
            "use dice::Rng;\nfn twice(n: i32) -> i32 { n.pick() + dice::random::<i32>() }",
            "solution.rs:1: there is no crate or module `dice`",
        ),
        ("fn twise(n: i32) -> i32 { n }", "the nearest name is twise"),
        ("struct N;\nfn twice(n: N) -> i32 { 8 }", "twice cannot be called"),
        ("fn twice(n: String) -> i32 { 8 }", "twice cannot be called"),
    ] {
        let result = function(code);
        assert_verdict(&result, "compile-error", &[phrase]);
        assert!(!result.to_string().contains("harness"), "{result:#}");
    }
    assert_verdict(&program("// to do"), "compile-error", &["no main function"]);
    let code = "fn main() { HashMap::<u8, u8>::new(); }";
    assert_verdict(&program(code), "compile-error", &["solution.rs:1", "HashMap"]);
}

#[test]
fn modules_come_from_the_files_beside_it() {
    needs!("rust");
    let files = [
        ("-it's 2.RS", "mod maths;\nfn twice(n: usize) -> usize { maths::table::at(n) }"),
        ("maths.rs", "pub mod table;"),
        ("maths/table.rs", "pub fn at(n: usize) -> usize {\n    vec![0; n][n - 5]\n}"),
        ("broken.rs", "fn main( {"),
    ];
    let phrases = ["maths/table.rs:2", "index -1 is outside"];
    assert_verdict(&judge(DOUBLE, &files), "runtime-error", &phrases);
}

#[test]
fn a_full_stack_and_a_failed_allocation_are_told_apart() {
    needs!("rust");
    let code = "fn twice(n: i64) -> i64 { let next = twice(n + 1); std::hint::black_box(next) }";
    assert_verdict(&function(code), "runtime-error", &["stack overflow"]);
    let code = "fn twice(n: usize) -> usize { std::hint::black_box(vec![0u8; n << 58]).len() }";
    assert_verdict(&function(code), "memory-limit", &[]);
}

#[test]
fn the_edition_is_the_manifests_or_else_the_one_that_the_code_needs() {
    needs!("rust");
    let chain =
        "fn twice(n: i32) -> i32 { if let Some(m) = Some(n) && m > 0 { 2 * m } else { 0 } }";
    let keyword = "fn twice(n: i32) -> i32 { let dyn = 2; dyn * n }";
    // This code gives another answer before edition 2021, where an array's `into_iter` yields
    // references.
    let sized =
        "fn twice(n: u8) -> usize { [n].into_iter().map(|m| std::mem::size_of_val(&m)).sum() }";
    let inherited = "[package]\nedition.workspace = true\n[workspace.package]\nedition = '2018'";
    for (manifest, code, verdict) in [
        ("[package]\r\nedition = \"2024\"\r\n", chain, "pass"),
        ("[package]\nedition = \"2021\"", chain, "compile-error"),
        ("[package]\nname = \"old\"", keyword, "pass"),
        (inherited, sized, "pass"),
        ("not TOML", chain, "pass"),
        ("", "fn twice(n: i32) -> i32 { [n].into_iter().map(|&m| 2 * m).sum() }", "pass"),
    ] {
        let files = [("Cargo.toml", manifest), ("src/solution.rs", code)];
        let desk = Desk::new();
        desk.exercise("task", DOUBLE);
        for (name, text) in files {
            desk.write(&format!("project/{name}"), text);
        }
        assert_verdict(&desk.test(&["task", "project"]), verdict, &[]);
    }
}

#[test]
fn nodes_may_be_the_students_own_here_or_beside_or_from_an_absent_crate() {
    needs!("rust");
    let own = "mod list;\nuse list::ListNode;
        struct TreeNode<T> { left: Option<Box<TreeNode<T>>>, right: Option<Box<TreeNode<T>>>, key: T }
        fn length(head: &ListNode) -> usize { head.len() }
        fn leaf(key: i32) -> TreeNode<i32> { TreeNode { key, left: None, right: None } }
        fn clear<T: Default + Clone>(nums: &mut [T]) { nums.fill(T::default()) }";
    let list = "pub struct ListNode { seen: bool, value: i64, next: Option<std::rc::Rc<ListNode>> }
        impl ListNode { pub fn len(&self) -> usize { 1 + self.next.as_ref().map_or(0, |n| n.len()) } }";
    assert_case_phrases(&judge(NODES, &[("solution.rs", own), ("list.rs", list)]), &["", "", ""]);

    let supplied = "use leetcode_prelude::ListNode;\nuse crate::util::tree::{TreeNode, to_tree};
        // pub struct ListNode { pub val: i32 }
        impl PartialOrd for ListNode { fn partial_cmp(&self, _: &Self) -> Option<std::cmp::Ordering> { None } }
        fn length(head: Option<Box<ListNode>>) -> i32 { head.map_or(0, |node| 1 + length(node.next)) }
        mod inner { fn leaf(n: i32) -> Rc<RefCell<TreeNode>> { Rc::new(TreeNode::new(n).into()) } }";
    let result = judge(NODES, &[("solution.rs", supplied)]);
    assert_case_phrases(&result, &["", "", "no function clear"]);
}

#[test]
fn an_entry_that_does_not_fit_fails_alone_and_shows_the_declaration() {
    needs!("rust");
    let code = "struct Cell;
        fn length(head: Vec<Cell>) -> usize { 2 }
        fn leaf(n: i32) -> TreeNode { TreeNode::new(n) }
        fn clear(mut nums: Vec<i32>) { nums.fill(0) }";
    let phrases = ["fn length(head: Option<Box<ListNode>>) -> i32", "", "nums: &mut Vec<i32>"];
    assert_case_phrases(&judge(NODES, &[("solution.rs", code)]), &phrases);

    let code = "fn length(head: Vec<i32>) -> usize { head.len() }
        fn leaf(n: i32) -> Vec<i32> { vec![n] }
        fn clear(nums: &mut Vec<i32>) { nums.fill(0) }";
    let result = judge(NODES, &[("solution.rs", code)]);
    assert_case_phrases(&result, &["Option<Box<ListNode>>", "without nodes", ""]);
}

#[test]
fn a_generic_class_panics_on_purpose_and_by_accident() {
    needs!("rust");
    let code = r#"macro_rules! need { ($rule:expr) => { if !$rule { panic!("index out of bounds") } } }
        struct Stack<T> { items: Vec<T> }
        impl<T: Clone> Stack<T> {
            fn pop(&mut self) -> T { self.items.pop().expect("empty") }
            fn push(&mut self, item: T) { self.items.push(item) }
            fn item_at(&self, index: i32) -> &T { need!(index >= 0); &self.items[index as usize] }
        }"#;
    assert_case_phrases(&judge(STACK, &[("solution.rs", code)]), &["", "index 1 is outside"]);
}

#[test]
fn a_panic_in_a_worker_thread_is_the_crash() {
    needs!("rust");
    let code = "fn main() {\n    let _ = std::thread::spawn(|| {\n        \
                println!(\"{}\", vec![8][std::env::args().count()]);\n    }).join();\n}";
    assert_verdict(&program(code), "runtime-error", &["solution.rs:3", "index 1 is outside"]);
}
