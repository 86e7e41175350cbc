//! Tests `new` with a pasted signature, and with a solution.

use crate::support::{Desk, extension, for_each_language, needs, project};

#[test]
fn a_signature_may_be_pasted_from_any_typed_language() {
    let two_sum = "f(nums: list<int>, k: int) -> list<int>";
    for (pasted, read) in [
        ("    def f(self, nums: List[int], k: int = 3) -> list[int]:", two_sum),
        ("class Solution:\n    def f(self, nums: List[int], k: int) -> List[int]:\n", two_sum),
        ("public int[] f(int nums[], int k) {", two_sum),
        ("class Solution {\n  public List<Integer> f(int[] nums, int k) {\n\n  }\n}", two_sum),
        ("vector<int> f(const std::vector<int> &nums, int k);", two_sum),
        (
            "class Solution {\npublic:\n  vector<int> f(vector<int>& nums, int k) {\n\n  }\n};",
            two_sum,
        ),
        ("int* f(int* nums, int numsSize, int k, int* returnSize)", two_sum),
        ("func f(nums []int, k int) []int {", two_sum),
        ("pub fn f(nums: &[i32], k: usize) -> Vec<i32>", two_sum),
        (
            "/** @param {number[]} nums @param {number} k @return {number[]} */\nvar f = function(nums, k) {",
            two_sum,
        ),
        (
            "def f(a: Optional[ListNode], b: dict[str, float] | None) -> 'TreeNode'",
            "f(a: ListNode, b: optional<map<string, double>>) -> TreeNode",
        ),
        (
            "ListNode* f(vector<ListNode*>& a, long long b, unordered_map<char, string> c)",
            "f(a: list<ListNode>, b: long, c: map<char, string>) -> ListNode",
        ),
        (
            "char **f(char *s, char **grid, int gridSize, int *gridColSize, int *returnSize)",
            "f(s: string, grid: list<list<char>>) -> list<string>",
        ),
        (
            "fn f(a: Option<Rc<RefCell<TreeNode>>>) -> Option<i64>",
            "f(a: TreeNode) -> optional<long>",
        ),
        ("f(a: map<string, int>, b: bool) -> char", "f(a: map<string, int>, b: bool) -> char"),
        ("void f(int n, char[][] board)", "what it makes of board"),
        ("void f(int n)", "what it prints"),
    ] {
        let desk = Desk::new();
        desk.run(&["new", "it", "--function", pasted]).expect(0, &[read]);
        desk.run(&["show", "it"]).expect(0, &["f("]);
    }
    let refused =
        |pasted, why| Desk::new().run(&["new", "it", "--function", pasted]).expect(2, &[why]).code;
    refused("def f(n):", "`n` in f has no type");
    refused("public int f(Set<Integer> s)", "`s` in f is `Set<Integer>`");
}

#[test]
fn a_new_function_over_the_richer_types_is_sound_at_once() {
    needs!("python");
    for signature in
        ["f(a: map<int, TreeNode>) -> optional<map<char, ListNode>>", "f(a: ListNode)", "f(n: int)"]
    {
        let desk = Desk::new();
        desk.run(&["new", "it", "--function", signature]).expect(0, &[]);
        let spec = desk.read("exercises/it/exercise.toml");
        let all = spec.lines().find(|line| line.starts_with("languages")).unwrap();
        desk.write("exercises/it/exercise.toml", spec.replace(all, "languages = ['python']"));
        desk.run(&["verify", "it"]).expect(0, &[": pass"]);
    }
}

#[test]
fn helpers_are_left_out_aloud_unless_they_are_asked_for() {
    needs!("python");
    let desk = Desk::new();
    let code = "def mean(xs: list[float]) -> float:\n    return sum(xs) / len(xs)\n\
        def spread(xs: list[float]) -> float:\n    return max(xs) - mean(xs)\n\
        def extra(x):\n    return x\n";
    desk.write("stats.py", format!("from __future__ import annotations\n{code}"));
    desk.run(&["new", "one", "--from", "stats.py"]).expect(
        0,
        &[
            "spread(xs: list<double>) -> double",
            "Left out extra: `x` in extra has no type",
            "as helpers: mean",
        ],
    );
    desk.run(&["new", "two", "--from", "stats.py", "--only", "mean,spread"])
        .expect(0, &["mean(xs"]);
    desk.run(&["test", "two", "stats.py"]).expect(0, &[]);
    desk.run(&["new", "no", "--from", "stats.py", "--only", "median"])
        .expect(2, &["choose from mean, spread"]);
    desk.write("stats.txt", "").run(&["new", "no", "--from", "stats.txt"]).expect(2, &[".py"]);
    assert!(!desk.path("exercises/no").exists());
}

fn a_class_is_read_from_its_solution(language: &str) {
    let solution = project(&format!("tests/conformance/class/solution.{}", extension(language)));
    let desk = Desk::new();
    let ran = desk.run(&["new", "it", "--from", solution.to_str().unwrap()]);
    ran.expect(
        0,
        &[
            "Inbox(capacity: int)",
            "add(subject: string)",
            "lengths() -> ListNode",
            "subjects() -> list<string>",
        ],
    );
    desk.run(&["test", "it", solution.to_str().unwrap()]).expect(0, &[]);
}
for_each_language!(a_class_is_read_from_its_solution: c, cpp, java, go, rust);
