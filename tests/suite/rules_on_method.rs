//! Tests the rules `in-place` and `no-division`.

use crate::support::{Desk, extension, for_each_language};

const SPEC: &str = r#"
[function]
name = "flip"
params = [{ name = "v", type = "list<int>" }]
modifies = "v"
[[case]]
args = [[1, 2]]
expect = [2, 1]
[[rule]]
require = "in-place"
[[rule]]
require = "no-division"
"#;

/// Returns the start and the end of a solution that keeps both rules, lines that keep them too,
/// lines that each make a list, and a line that divides.
fn parts(language: &str) -> [&str; 5] {
    match language {
        "c" => [
            "void flip(int v[], int n) {",
            "int t[2] = {v[1], v[0]}; v[0] = t[0]; v[1] = t[1]; }",
            "int odd = n % 2; /* n / 2 */ const char *s = \"a/b\";",
            "int a[n];\nint *b = malloc(8);\nint c[20][20];",
            "n /= 1;",
        ],
        "cpp" => [
            "vector<int> unused(vector<int> &w) { return w; }\nvoid flip(vector<int> &v) {",
            "swap(v[0], v[1]); }",
            "vector<int> &same = v; auto &too = v; vector<int>::iterator at = v.begin(); auto k = v[0];",
            "vector<vector<int>> a(2);\nauto b = v;\nstd::vector<int> c = v;\nint *d = new int[v.size()];",
            "k = k / 1;",
        ],
        "java" => [
            "class Solution { void flip(int[] v) {",
            "int[] t = new int[2]; t[0] = v[0]; v[0] = v[1]; v[1] = t[0]; } }",
            "int[] same = v; int k = v[0] % 2;",
            "int[] a = new int[v.length];\nint[] b = v.clone();\nint[] c = Arrays.copyOf(v, 2);\nList<Integer> d = new ArrayList<>();",
            "k = Math.floorDiv(k, 1);",
        ],
        "python" => [
            "def flip(v: list[int], /):",
            " v[:] = v[::-1]",
            " [a, b] = [v[0], v[1]]; v[:1] = v[:1]; k = v[0] % 2",
            " a = []\n b = [0] * k\n c = v[:1]\n print(zip(*[v]))\n v[:] = [x for x in v]",
            " k //= 1",
        ],
        "go" => [
            "func flip(v []int) {",
            "v[0], v[1] = v[1], v[0] }",
            "same := v[:1]; copy(same, v); k := v[0] % 2; _ = k",
            "a := make([]int, 2); _ = a\nb := []int{}; _ = b\nvar c []int; _ = c\nvar d [20]int; _ = d",
            "k = k / 1",
        ],
        "rust" => [
            "fn flip(v: &mut Vec<i32>) {",
            "v.swap(0, 1); }",
            "let k = v[0].clone() % 2; let same: &Vec<i32> = v; let pair = [k, k];",
            "let a = vec![0; 2];\nlet b = v.clone();\nlet c = v[..1].to_vec();\nlet d: Vec<i32> = Vec::new();\nlet e = [0; 20];",
            "let h = k / 1;",
        ],
        _ => [
            "function flip(v) {",
            "[v[0], v[1]] = [v[1], v[0]]; }",
            "let k = v[0] % 2; /a/.test(''); v.splice(0, 1, ...v.slice(0, 1)); v.map((x) => x);",
            "const a = [];\nconst b = [...v];\nconst c = v.slice();\nconst d = Array.from(v);\nconst e = new Array(2);",
            "k = k / 1;",
        ],
    }
}

for_each_language!(each_breach_is_named_and_nothing_else);
fn each_breach_is_named_and_nothing_else(language: &str) {
    let [start, end, harmless, lists, division] = parts(language);
    let (desk, file) = (Desk::new(), format!("solution.{}", extension(language)));
    desk.exercise("task", SPEC).write(&file, [start, harmless, end].join("\n"));
    desk.run(&["test", "task", &file]).expect(0, &[]);

    desk.write(&file, [start, harmless, lists, division, end].join("\n"));
    let ran = desk.run(&["test", "task", &file]);
    ran.expect(1, &["1 of 3 passed"]);
    let (of_lists, of_division) = ran.stdout.split_once("FAIL  no-division").unwrap();
    for line in lists.lines() {
        assert!(of_lists.contains(line.trim()), "{line}: {}", ran.stdout);
    }
    assert!(of_division.contains(division.trim()), "{}", ran.stdout);
}
