//! Tests `[[rule]]`: what is forbidden or required, in every language and through every command.

use serde_json::Value;

use crate::support::{Desk, extension, for_each_language, needs};

const TOTAL: &str = r#"
[function]
name = "total"
params = [{ name = "n", type = "int" }]
returns = "int"
[[case]]
args = [3]
expect = 6
"#;

const ECHO: &str = "[[case]]\nname = \"shown\"\nstdin = \"1\"\nexpect = \"1\"\n";

fn require(what: &str) -> String {
    format!("[[rule]]\nrequire = \"{what}\"\n")
}

fn forbid(name: &str) -> String {
    format!("[[rule]]\nname = \"{name}\"\nforbid = [\"{name}\"]\n")
}

/// Returns each case that did not pass, with the line that its message names.
fn broken(result: &Value) -> Vec<String> {
    let cases = result["cases"].as_array().unwrap_or_else(|| panic!("{result:#}"));
    assert!(!cases.is_empty(), "{result:#}");
    let failed = cases.iter().filter(|case| case["verdict"] != "pass").map(|case| {
        assert_eq!(case["verdict"], "broken-rule", "{result:#}");
        let line = case["message"].as_str().unwrap().split(':').nth(1).unwrap_or("-");
        format!("{} {line}", case["name"].as_str().unwrap())
    });
    failed.collect()
}

fn judged(spec: &str, language: &str, code: &str) -> Value {
    let (desk, file) = (Desk::new(), format!("solution.{}", extension(language)));
    desk.exercise("task", spec).write(&file, code);
    desk.test(&["task", &file])
}

/// Returns two solutions. The first has mutual recursion, and never calls the library's `abs`
/// outside its demo code, though the word appears often. The second loops on line 3, and calls the
/// library's `abs` on line 4.
fn solutions(language: &str) -> [&str; 2] {
    match language {
        "c" => [
            "int total(int n);\n// abs(n), for (;;)\nstatic int abs(int n) { return total(n); }\n\
             #if 0\nvoid old() { while (1) labs(1); }\n#endif\n\
             int total(int n) { const char *s = \"labs(n) while\"; return n ? n + abs(n - 1) : !s; }\n\
             int main() { for (int i = 0; i < 3; i++) labs(total(i)); }\n",
            "#include <stdlib.h>\nint unused(int n) { return n ? unused(n - 1) : 0; }\n\
             #define EACH(i, n) for (int i = 1; i <= n; i++)\n#define SIZE(x) abs(x)\n\
             int total(int n) { int s = 0; EACH(i, n) s += SIZE(i); return s; }\n",
        ],
        "cpp" => [
            "// abs(n)\nclass Solution {\n  int abs(int n, int by = 1) { return this->total(n - by); }\n\
             public:\n  int total(int n) { int labs(0); return n ? n + abs(n) : labs; }\n};\n",
            "#include <cstdlib>\nint total(int n, int s) {\n  while (n) s +=\n    std::abs(n--);\n  return s; }\n\
             int total(int n) { return total(n, 0); }\n",
        ],
        "java" => [
            "class Solution {\n  // Math.abs(n)\n  static int abs(int n) { return new Solution().total(n); }\n\
             int total(int n) { String s = \"for abs(n)\"; return n == 0 ? 0 : n + Solution.abs(n - 1); }\n}\n",
            "class Solution {\n  static int abs(int n) { int s = 0;\n    for (; n > 0; n--) s +=\n      Math.abs(n);\n\
             return s; }\n  int total(int n) { return abs(n); }\n}\n",
        ],
        "python" => [
            "def abs(n):\n    \"\"\"for abs(n)\"\"\"\n    return total(n)\n\ndef total(n):\n    labs = n  # labs(n)\n\
             \x20   return int(labs) + abs(n - 1) if n else 0\n\nif __name__ == '__main__':\n    for i in range(3):\n        print(total(i))\n",
            "class Solution:\n    def abs(self, n):\n        numbers = [i for i in range(n + 1)]\n        return sum(map(abs, numbers))\n\
             \x20   def total(self, n):\n        total = self.abs(n)\n        return int(total)\n",
        ],
        "go" => [
            "package main\n// math.abs(n)\nfunc abs(n int) int { return total(n) }\n\
             func total(n int) int {\n\tif n == 0 { return len(\"for\") - 3 }\n\treturn n + abs(n-1)\n}\n",
            "package main\nfunc total(n int) (s int) {\n\tfor ; n > 0; n-- {\n\t\ts += n + len(\"\")\n\t}\n\treturn\n}\n",
        ],
        "rust" => [
            "struct A;\nimpl Default for A { fn default() -> A { A } }\nfn abs(n: i32) -> i32 { vec![total(n)][0] }\n\
             // n.abs()\nfn total(n: i32) -> i32 { if n == 0 { 0 } else { n + abs(n - 1) } }\n\
             #[test]\nfn trial() { for n in 0..3i32 { total(n.abs()); } }\n",
            "fn abs(n: i32) -> i32 {\n  let mut s = 0;\n  for i in 1..=n {\n    s += i.abs(); }\n  s }\nfn total(n: i32) -> i32 { abs(n) }\n",
        ],
        _ => [
            "// Math.abs(n)\nconst abs = (n) => total(n);\nvar total = function (n) { return n ? n + abs(n - 1) : Symbol.for('abs(').x || 0; };\n",
            "function abs(n) {\n  let s = 0;\n  do {\n    s += Math.abs(n); } while (n--);\n  return s; }\nfunction total(n) { return abs(n); }\n",
        ],
    }
}

for_each_language!(calls_loops_and_recursion_are_read);
fn calls_loops_and_recursion_are_read(language: &str) {
    let rules = "[[rule]]\nname = \"by hand\"\nforbid = [\"abs\", \"labs\"]\n";
    let [keeps, breaks] = solutions(language);
    let spec = format!("{TOTAL}{rules}{}{}", require("no-loops"), require("recursion"));
    assert_eq!(broken(&judged(&spec, language, keeps)), [""; 0]);
    let spec = if language == "go" { spec.replace("labs", "len") } else { spec };
    let found = broken(&judged(&spec, language, breaks));
    let looping = if language == "javascript" { "no-loops 4" } else { "no-loops 3" };
    assert_eq!(found[..2], ["by hand 4", looping]);
    assert!(found[2].starts_with("recursion "), "{found:?}");
}

#[test]
fn imports_and_qualified_names_are_told_apart() {
    needs!("python");
    let names =
        ["heapq", "math.sqrt", "math.floor", "math.pow", "sort", "sorted", "helper", "next"];
    let spec = ECHO.to_owned() + &names.map(forbid).concat();
    let desk = Desk::new();
    desk.exercise("task", &spec).write("helper.py", "def sort(xs):\n    return sorted(xs)\n").write(
        "solution.py",
        "import math as m\nfrom heapq import heappush\nfrom math import floor\nimport helper\n\
         m.sqrt(pow(2, 2))\nhelper.sort([])\nclass A:\n    def f(self):\n        print(self.next)\nprint(f'{input()}')\n",
    );
    let result = desk.test(&["task", "solution.py"]);
    assert_eq!(broken(&result), ["heapq 2", "math.sqrt 5", "math.floor 3", "sorted 2"]);
}

for_each_language!(a_warning_breaks_its_rule: c, java, rust);
fn a_warning_breaks_its_rule(language: &str) {
    let (code, flaw) = match language {
        "c" => ("int total(int n) {\n  FLAW\n  return n * 2;\n}\n", "int spare;"),
        "java" => {
            ("class Solution {\n  int total(int n) { FLAW return n * 2; }\n}\n", "n = (int) n;")
        }
        _ => ("fn total(n: i32) -> i32 {\n  FLAW\n  n * 2\n}\n", "let spare = 1;"),
    };
    let spec = TOTAL.to_owned() + &require("no-warnings");
    assert_eq!(broken(&judged(&spec, language, &code.replace("FLAW", ""))), [""; 0]);
    assert_eq!(broken(&judged(&spec, language, &code.replace("FLAW", flaw))), ["no-warnings 2"]);
}

#[cfg(target_os = "linux")]
const READS_A_LINE: &str = "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {\n  char *line = NULL; size_t size;\n\
    getline(&line, &size, stdin);\n  int n = atoi(line), *two = calloc(2, sizeof n), big = 2147483647;\n\
    printf(\"%d\\n\", n); big += n;\n  FLAW\n}\n";

#[test]
#[cfg(target_os = "linux")]
fn leaks_and_memory_errors_name_their_lines_but_not_from_a_hidden_case() {
    needs!("c");
    let hidden = "[[case]]\nstdin = \"77\"\nexpect = \"77\"\nhidden = true\n";
    let spec = format!("{ECHO}{hidden}{}{}", require("no-memory-errors"), require("no-leaks"));
    let with = |flaw: &str| judged(&spec, "c", &READS_A_LINE.replace("FLAW", flaw));
    assert_eq!(broken(&with("free(line); free(two);")), [""; 0]);
    assert_eq!(broken(&with("big = two[2]; free(two);")), ["no-memory-errors 8", "no-leaks 5"]);
    let secret = with("free(line); if (n == 77) big = two[2]; else free(two);");
    assert_eq!(broken(&secret), ["no-memory-errors -", "no-leaks -"]);
    assert!(!secret["cases"][3].to_string().contains("bytes"), "{secret:#}");
}

#[test]
#[cfg(target_os = "linux")]
fn the_leak_flag_passes_a_clean_program_and_fails_a_leak() {
    needs!("c");
    let spec = format!("[flags]\nc = [\"-fsanitize=leak\"]\n{ECHO}");
    let with = |flaw: &str| judged(&spec, "c", &READS_A_LINE.replace("FLAW", flaw));
    crate::support::assert_verdict(&with("free(line); free(two);"), "pass", &[]);
    crate::support::assert_verdict(
        &with("free(two);"),
        "runtime-error",
        &["solution.c:5", "never freed"],
    );
}

#[test]
#[cfg(target_os = "linux")]
fn what_a_function_returns_is_no_leak_and_a_class_must_free_what_it_holds() {
    needs!("c", "cpp");
    let spec = format!(
        "[function]\nname = \"pair\"\nparams = [{{ name = \"n\", type = \"int\" }}]\nreturns = \"list<string>\"\n\
         [[case]]\nargs = [1]\nexpect = [\"a\"]\n{}",
        require("no-leaks")
    );
    let code = "char **pair(int n, int *returnSize) {\n  char **all = malloc(sizeof *all); *all = strdup(\"a\");\n\
        FLAW\n  *returnSize = n; return all;\n}\n";
    assert_eq!(broken(&judged(&spec, "c", &code.replace("FLAW", ""))), [""; 0]);
    assert_eq!(broken(&judged(&spec, "c", &code.replace("FLAW", "malloc(4);"))), ["no-leaks 3"]);

    let spec = format!(
        "[class]\nname = \"Box\"\n[[class.method]]\nname = \"get\"\nreturns = \"int\"\n\
         [[case]]\ncalls = \"Box()\\nget() -> 1\"\n{}",
        require("no-leaks")
    );
    let code = "struct Box {\n  int *n;\n  Box() { n = new int(1); }\n  int get() { return *n; }\n  END\n};\n";
    assert_eq!(
        broken(&judged(&spec, "cpp", &code.replace("END", "~Box() { delete n; }"))),
        [""; 0]
    );
    assert_eq!(broken(&judged(&spec, "cpp", &code.replace("END", ""))), ["no-leaks 3"]);
}

#[test]
fn the_courses_own_code_is_not_judged() {
    needs!("python");
    let desk = Desk::new();
    let spec = format!("driver = \"main.py\"\n{ECHO}{}{}", forbid("sorted"), require("no-loops"));
    desk.exercise("task", &spec).write("solution.py", "def same(n):\n    return n\n");
    let driver = "from solution import same\nfor n in sorted([input()]):\n    print(same(n))\n";
    desk.write("exercises/task/main.py", driver).write("main.py", driver);
    assert_eq!(broken(&desk.test(&["task", "solution.py"])), [""; 0]);
}

#[test]
fn rules_follow_unit_tests() {
    needs!("python");
    let desk = Desk::new();
    let tests = "import unittest\nfrom solution import same\nclass T(unittest.TestCase):\n\
        \x20   def test_same(self):\n        self.assertEqual(same(1), max([1]))\n";
    desk.exercise("task", &format!("{}[[tests]]\nfile = \"test_same.py\"\n", forbid("max")));
    desk.write("exercises/task/test_same.py", tests);
    desk.write("reference/task/solution.py", "def same(n):\n    return n\n");
    assert_eq!(broken(&desk.test(&["task", "reference/task/solution.py"])), [""; 0]);
    desk.write("solution.py", "def same(n):\n    return max(n, 0)\n");
    assert_eq!(broken(&desk.test(&["task", "solution.py"])), ["max 2"]);
}

#[test]
fn every_command_serves_a_rule() {
    needs!("python");
    let desk = Desk::new();
    let rules = format!("{}points = 5\n{}hidden = true\n", forbid("sum"), require("recursion"));
    desk.exercise("task", &format!("languages = [\"python\"]\n{TOTAL}{rules}"));
    let by_sum = "# verdict: broken-rule\ndef total(n):\n    return sum(range(n + 1))\n";
    desk.write("reference/task/right.py", "def total(n):\n    return n and n + total(n - 1)\n");
    desk.write("reference/task/wrong/sum.py", by_sum).write("class/ada.py", by_sum);
    desk.run(&["verify", "task"]).expect(0, &["sum.py: broken-rule"]);
    let shown = desk.run(&["show", "task"]);
    assert!(!shown.expect(0, &["Rules", "Do not call or import"]).stdout.contains("recursion"));

    let starter = desk.setup("task", "python");
    assert_eq!(desk.test(&["task", &starter])["score"], 0);
    desk.write("class/bob.py", "def total(n)\n");
    assert_eq!(desk.test(&["task", "class/bob.py"])["score"], 0);
    let ran = desk.run(&["test", "task", "class/ada.py"]);
    ran.expect(1, &["broken rule: ada.py:3: this calls sum", "return sum(", "1 of 7 points"]);
    assert!(!ran.stdout.contains("no recursion"), "{ran:?}");
    assert_eq!(broken(&desk.test(&["task", "class/ada.py", "--case", "sum"])), ["sum 3"]);
    desk.run(&["grade", "task", "class", "--out", "results"]).expect(0, &[]);
    assert!(desk.read("results/grades.csv").contains("broken-rule"));

    desk.run(&["pack", "task", "--out", "handout"]).expect(0, &[]);
    let packed = desk.test(&["handout/exercises/task", "class/ada.py"]);
    assert_eq!((broken(&packed), &packed["max_score"]), (vec!["sum 3".to_owned()], &6.into()));
}

#[test]
fn a_rule_that_cannot_be_judged_is_refused() {
    let desk = Desk::new();
    for (spec, words) in [
        (
            format!("languages = [\"c\", \"go\"]\n{ECHO}{}", require("no-leaks")),
            "Go has no memory checks",
        ),
        (format!("{ECHO}{}", require("no-leak")), "did you mean `no-leaks`"),
        (format!("{ECHO}{}", forbid("while")), "is a keyword"),
        (format!("{ECHO}[[rule]]\nname = \"a\"\n"), "either `forbid`, `require` or `command`"),
        (format!("{ECHO}{}", forbid("shown")), "already named `shown`"),
    ] {
        desk.exercise("task", &spec).run(&["show", "task"]).expect(2, &[words, "exercise.toml:"]);
    }
    desk.exercise("task", &format!("{ECHO}{}", require("no-leaks")));
    desk.run(&["setup", "task", "--lang", "python"]).expect(2, &["Python has no memory checks"]);
}

/// Returns a stack that wraps the library's, and a linked list whose `size` recurses through a
/// field.
fn containers(language: &str) -> [&str; 2] {
    match language {
        "cpp" => [
            "#include <vector>\nstruct Bag {\n  std::vector<int> items;\n  int size() { if (items.empty()) return 0; return items.size(); }\n};\n\
             int total(int n) { Bag bag; return 2 * n + bag.size(); }\n",
            "#include <memory>\nstruct Bag {\n  std::unique_ptr<Bag> rest;\n  int size() { return rest ? 1 + rest->size() : 0; }\n};\n\
             int total(int n) { Bag bag; return 2 * n + bag.size(); }\n",
        ],
        "java" => [
            "class Bag {\n  List<Integer> items = new ArrayList<>();\n  int size() { return items == null ? 0 : items.size(); }\n}\n\
             class Solution { int total(int n) { return 2 * n + new Bag().size(); } }\n",
            "interface List { int size(); }\nclass End implements List { public int size() { return 0; } }\n\
             class Bag implements List {\n  List rest = new End();\n  public int size() { return 1 + rest.size(); }\n}\n\
             class Solution { int total(int n) { return 2 * n * new Bag().size(); } }\n",
        ],
        "python" => [
            "class Bag:\n    def __init__(self):\n        self.items = [0]\n    def pop(self):\n        if self.items:\n            return self.items.pop()\n\
             class Shelf:\n    def __init__(self, given):\n        self.bag, self.given = None, given\n        self.inner = Bag()\n\
             \x20   def pop(self):\n        return self.inner.pop() or 0\n    def copy(self):\n        return self.given.copy()\n\
             def total(n):\n    return 2 * n + Shelf([]).pop()\n",
            "class Bag:\n    def __init__(self, rest=None):\n        self.rest = rest\n    def pop(self):\n        return self.rest.pop() if self.rest else 0\n\
             def total(n):\n    return 2 * n + Bag(Bag()).pop()\n",
        ],
        "rust" => [
            "struct Bag { items: Vec<i32> }\nimpl Bag { fn len(&self) -> usize { if self.items.is_empty() { 0 } else { self.items.len() } } }\n\
             fn total(n: i32) -> i32 { 2 * n + Bag { items: vec![] }.len() as i32 }\n",
            "struct Bag { rest: Option<Box<Bag>> }\nimpl Bag { fn len(&self) -> i32 { self.rest.as_ref().map_or(0, |rest| 1 + rest.len()) } }\n\
             fn total(n: i32) -> i32 { 2 * n + Bag { rest: None }.len() }\n",
        ],
        "go" => [
            "package main\ntype Inner struct{}\nfunc (i Inner) Len() int { return 0 }\ntype Bag struct{ inner Inner }\n\
             func (b *Bag) Len() int {\n\tif b == nil { return 0 }\n\treturn b.inner.Len()\n}\nfunc total(n int) int { return 2*n + (&Bag{}).Len() }\n",
            "package main\ntype Bag struct{ rest *Bag }\n\
             func (b *Bag) Len() int {\n\tif b == nil { return -1 }\n\treturn 1 + b.rest.Len()\n}\nfunc total(n int) int { return 2*n + (&Bag{}).Len() }\n",
        ],
        _ => [
            "class Bag {\n  #items = [];\n  pop() { return this.#items.pop() ?? 0; }\n}\nfunction total(n) { return 2 * n + new Bag().pop(); }\n",
            "class Bag {\n  constructor(rest) { this.rest = rest; }\n  pop() { return this.rest?.pop() ?? 0; }\n}\n\
             function total(n) { return 2 * n + new Bag().pop(); }\n",
        ],
    }
}

for_each_language!(a_wrapper_is_not_recursion: cpp, java, python, go, rust, javascript);
fn a_wrapper_is_not_recursion(language: &str) {
    let ([wrapper, chain], spec) = (containers(language), TOTAL.to_owned() + &require("recursion"));
    let found = broken(&judged(&spec, language, wrapper));
    assert!(matches!(&found[..], [only] if only.starts_with("recursion")), "{found:?}");
    assert_eq!(broken(&judged(&spec, language, chain)), [""; 0]);
}

for_each_language!(forbid_covers_names_that_need_no_import: c, cpp, java, python, go, rust, javascript);
fn forbid_covers_names_that_need_no_import(language: &str) {
    let (names, code) = match language {
        "c" => (["string.h", "cstring"], "int total(int n) {\n  return n * strlen(\"ab\");\n}\n"),
        "cpp" => (["algorithm", "std::max"], "int total(int n) {\n  return max(n, 6);\n}\n"),
        "java" => (
            ["java.util", "java.util.PriorityQueue"],
            "class Solution { int total(int n) {\n  return 6 + new PriorityQueue<Integer>().size(); } }\n",
        ),
        "python" => (["math", "math.factorial"], "def total(n):\n    return factorial(n)\n"),
        "go" => {
            (["math/bits", "bits.Len"], "func total(n int) int {\n\treturn n * bits.Len(2)\n}\n")
        }
        "rust" => (
            ["std::collections", "std::collections::HashSet"],
            "fn total(n: i32) -> i32 {\n  n * HashSet::from([1, 2]).len() as i32\n}\n",
        ),
        _ => (
            ["@datastructures-js/queue", "Queue"],
            "function total(n) {\n  return 2 * n + new Queue().size();\n}\n",
        ),
    };
    let spec = format!("{TOTAL}{}{}", names.map(forbid).concat(), forbid("heapq"));
    assert_eq!(broken(&judged(&spec, language, code)), names.map(|name| format!("{name} 2")));
}

#[test]
fn a_name_of_the_students_own_is_not_taken_for_a_supplied_one() {
    needs!("python");
    let code = "def merge(a, b):\n    return a + b\n\ndef total(n, count=abs):\n    return merge(n, count(n))\n";
    let spec = format!("{TOTAL}{}{}", forbid("heapq"), forbid("itertools"));
    assert_eq!(broken(&judged(&spec, "python", code)), [""; 0]);
}

#[test]
fn the_librarys_function_is_told_from_the_students_namesake() {
    needs!("cpp");
    let spec = TOTAL.to_owned() + &forbid("sort");
    let with = |function: &str| {
        let code = format!(
            "#include <algorithm>\n#include <vector>\nusing namespace std;\n{function}\nint total(int n) {{ return 2 * n; }}\n"
        );
        broken(&judged(&spec, "cpp", &code))
    };
    assert_eq!(
        with("void sort(vector<int> &v, int n) { if (n) sort(v.begin(), v.end()); }"),
        ["sort 4"]
    );
    assert_eq!(with("void sort(int *a, int n) { if (n) sort(a, a + n); }"), ["sort 4"]);
    assert_eq!(with("void sort(int *a, int n) { if (n) sort(a + 1, n - 1); }"), [""; 0]);
    assert_eq!(
        with("void sort(int from, int to) { if (from < to) sort(from, from + 1); }"),
        [""; 0]
    );
}

for_each_language!(code_that_is_skipped_breaks_no_rule: cpp, python, javascript);
fn code_that_is_skipped_breaks_no_rule(language: &str) {
    let (skipped, needed) = match language {
        "cpp" => (
            "int total(int n) { return 2 * n; }\nTEST(Total, Small) { for (;;) total(1); }\n\
             TEST_CASE(\"large\") { while (true) total(9); }\n",
            "int TESTED(int n) { int s = 0;\n  while (n) s += n--; return s; }\nint total(int n) { return TESTED(n); }\n",
        ),
        "python" => (
            "def total(n):\n    return 2 * n\nfor n in range(3):\n    print(total(n))\n",
            "TABLE = []\nfor n in range(9):\n    TABLE.append(2 * n)\ndef total(n):\n    return TABLE[n]\n",
        ),
        _ => (
            "const total = (n) => 2 * n;\nfor (const n of [1, 2]) console.log(total(n));\n",
            "const table = [];\nfor (let n = 0; n < 9; n++) table.push(2 * n);\nconst total = (n) => table[n];\n",
        ),
    };
    let spec = TOTAL.to_owned() + &require("no-loops");
    assert_eq!(broken(&judged(&spec, language, skipped)), [""; 0]);
    assert_eq!(broken(&judged(&spec, language, needed)), ["no-loops 2"]);
}

/// This would need gigabytes if the harness linked each call to every function of that name.
#[test]
fn many_functions_of_one_name_are_judged() {
    needs!("python");
    let code =
        "def f(n): return n and f(n - 1)\n".repeat(20_000) + "def total(n):\n    return 6 + f(n)\n";
    let spec = format!("{TOTAL}{}{}", require("recursion"), forbid("f"));
    assert_eq!(broken(&judged(&spec, "python", &code)), [""; 0]);
}
