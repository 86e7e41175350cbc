//! Tests what is particular to Python.

use serde_json::Value;

use crate::support::{Desk, Ran, assert_verdict, needs};
use crate::tiny::{DOUBLE, PRINT_EIGHT, PUSH, RAISES, judge};

fn function(source: &str) -> Value {
    judge(DOUBLE, &[("solution.py", source)])
}

fn program(source: &str) -> Value {
    judge(PRINT_EIGHT, &[("solution.py", source)])
}

#[track_caller]
fn assert_all_pass(sources: &[&str]) {
    for source in sources {
        let result = function(source);
        assert_eq!(result["verdict"], "pass", "{source}\n{result:#}");
    }
}

const TWICE: &str = "def twice(n):\n    return n + n\n";

#[test]
fn the_entry_may_be_any_kind_of_function() {
    needs!("python");
    assert_all_pass(&[
        "class Maths:\n  @staticmethod\n  def twice(n): return n + n",
        "class Maths:\n  @classmethod\n  def twice(cls, n): return n + n",
        "class Solution:\n  def twice(n): return n + n",
        "class Solution:\n  @lru_cache(None)\n  def twice(self, n): return n + n",
        "class Outer:\n  class Inner:\n    def __twice(me, n): return n + n",
        "def twice(self, n): return self.plus(n, n)\ndef plus(self, a, b): return a + b",
        "async def twice(n): return n + n",
        "twice = lambda n: n + n",
        "def plus(n): return n + n\nTwice = plus",
        "def logged(f): return lambda *args: f(*args)\n@logged\ndef twice(n): return n + n",
        "if __name__ == '__main__':\n  TWO = 2\n  def twice(n): return n * TWO\n  twice(int(input()))",
        "from __future__ import annotations\nfrom dataclasses import dataclass\n\
         @dataclass\nclass Solution:\n  two: int = 2\n  def twice(self, n: Number): return n * self.two",
    ]);
}

#[test]
fn of_several_entries_the_fitting_one_then_solution_then_the_last_is_called() {
    needs!("python");
    assert_all_pass(&[
        "def twice(n): return n + n\nclass Solution:\n  def twice(self, a, b): return 0",
        "class Solution:\n  def twice(self, n): return n + n\nclass Solution2:\n  def twice(self, n): return 0",
        "def twice(n): return 0\ndef twice(n): return n + n",
        "class Base:\n  def twice(self, n): return n + self.side(n)\n\
         class Solution(Base):\n  def side(self, n): return n",
    ]);
    assert_verdict(&function("def twice(a, b): return 0"), "compile-error", &["1 parameter"]);
    assert_verdict(&function("def twise(n): return 0\ntwice(2)"), "compile-error", &["twise"]);
}

#[test]
fn demo_code_is_not_run() {
    needs!("python");
    let demos = [
        "n = int(input('n? '))\nprint(twice(n))",
        "import sys\nif len(sys.argv) < 2:\n  sys.exit('usage')",
        "import pytest, unittest\nclass T(unittest.TestCase):\n  def test(self): assert twice(2) == 5\nunittest.main()",
        "from absent_helpers import *\nresults = [twice(n) for n in range(10 ** 12)]",
        "def main():\n  while True:\n    try: twice(int(input()))\n    except EOFError: pass\nmain()",
        "raise RuntimeError('done')",
        "twice = twice(3)",
        "twice = 0",
        "def slow(n): return n < 2 or slow(n - 1) + slow(n - 2)\nn = 99\nprint(slow(n))",
        "while True:\n  try: n = int(input()); break\n  except: print('again')",
        "print(twice(\n  2)); print(twice(int(input())))",
        &format!("print(twice(int(input())))\n{}", "# 12 -> 24\n".repeat(20_000)),
    ];
    assert_all_pass(&demos.map(|demo| format!("{TWICE}{demo}")).each_ref().map(String::as_str));
    assert_all_pass(&[
        "def twice(n): return sum([n, n])\nsum = twice(1)\ninput(sum)",
        "def twice(n): return sum([n, n])\nprint(twice(int(input())))\nsum = 0",
        "seen = []\ndef twice(n):\n  seen.append(n)\n  return sum(seen) * 2\ntwice(1)",
        // The demo shares the function's globals.
        "def add(k):\n  global total\n  if k: total += 2; add(k - 1); add(0)\n\
         def twice(n):\n  global size, total\n  size, total = n, 0\n  add(n)\n  return total\n\
         size = int(input())\ntotal = [0] * size\nadd(10 ** 9)",
        "def twice(n): return n + n if n else twice(1)\nwhile True: twice(3)",
    ]);
}

/// Checks that the file answers rightly when Python itself imports it.
#[track_caller]
fn assert_right_when_imported(source: &str) {
    let desk = Desk::new();
    desk.write("solution.py", source);
    let script = "import solution as s; print('gave', (s.Solution() if hasattr(s, 'Solution') else s).twice(4))";
    let mut python = std::process::Command::new("python3");
    Ran::of(python.args(["-c", script]).current_dir(desk.path(""))).expect(0, &["gave 8"]);
}

#[test]
fn a_cut_file_answers_as_it_does_uncut() {
    needs!("python");
    for setup in [
        "T = []\nfor i in range(9):\n  T.append(i + i)\n  print(i)\ndef twice(n): return T[n]",
        "T = {}\ndef note(i): T[i] = i + i\nfor i in (3, 4):\n  note(i)\n  print(i)\ndef twice(n): return T[n]",
        "T = {}\ndef fill(into):\n  for i in range(9): into[i] = i + i\nprint(fill(T))\ndef twice(n): return T[n]",
        "def fill():\n  global T\n  T = [i + i for i in range(9)]\nfill()\ndef twice(n): return T[n]",
        "T = [[0] * 9]\nrow = T[0]\nrow[4] = 8\ndef twice(n, T=T): return T[0][n]",
        "OPS = {}\ndef op(f): OPS[f.__name__] = f\n@op\ndef plus(a): return a + a\ndef twice(n): return OPS['plus'](n)",
        "T = [0] * 9\ndef twice(n): return T[n]\nfor i in range(9): twice(i)\nfor i in range(9): T[i] = i + i",
        "def make():\n  global T\n  T = {}\ndef fill(): T[4] = 8\nmake()\nfill()\ndef twice(n): return T[n]",
        "def table(size): return [i + i for i in range(size)]\ntable = table(9)\ndef twice(n): return table[n]",
        "def twice(n): return twice.memo[n]\ntwice.memo = {4: 8}",
        "def twice(n): return n\ndef doubled(f): return lambda n: 2 * f(n)\ntwice = doubled(twice)",
        "try: from operator import add as plus\nexcept ImportError: exit()\ndef twice(n): return plus(n, n)",
        "try:\n  from absent import TWO\nexcept ImportError:\n  TWO = 2\ndef twice(n): return n * TWO",
    ] {
        assert_right_when_imported(setup);
        // With this demo code added, the file passes only if the harness skips it.
        assert_all_pass(&[&format!("{setup}\nprint(twice(int(input())))")]);
    }
    assert_all_pass(&[
        "T = {}\ndef fill(): T[4] = 8\ndef twice(n): return T[n]\nif __name__ == '__main__':\n  fill()\n  twice(int(input()))",
    ]);
}

#[test]
fn a_file_that_is_right_when_imported_passes_whatever_the_cut_does() {
    needs!("python");
    for source in [
        "M = [0]\ndef twice(n):\n  if n == len(M): M.append(M[-1] + 2)\n  return M[n]\nfor i in range(9): print(twice(i))",
        "import sys\nDEBUG = '-v' in sys.argv\ndef twice(n): return 0 if DEBUG else n + n",
        "class Solution:\n  def twice(self, n): return self.T[n]\n  @classmethod\n  def fill(cls): cls.T = {4: 8}\nSolution.fill()",
        "T = [8]\ndef twice(n): return globals()['T'][0]",
        "seen = []\ndef note(n): seen.append(n)\ndef twice(n):\n  note(n)\n  return sum(seen) * 2\n\
         if __name__ == '__main__': note(1)",
    ] {
        assert_right_when_imported(source);
        assert_all_pass(&[source]);
    }
}

#[test]
fn a_failure_says_which_lines_were_skipped() {
    needs!("python");
    let skipped =
        function("size = int(input())\ndef twice(n): return 2 * size\nfor n in [1]:\n  twice(n)");
    assert_verdict(&skipped, "runtime-error", &["solution.py:2", "reads input"]);
    assert!(skipped["notes"].to_string().contains("lines 1, 3-4."), "{skipped:#}");
    let in_main =
        "T = {}\ndef twice(n): return T[n]\ndef main():\n  T[4] = 8\n  twice(int(input()))\nmain()";
    assert!(function(in_main)["notes"].to_string().contains("line 6."));
    assert!(!function(&format!("{TWICE}twice(1)")).to_string().contains("Skipped"));
    let broken = function("T = [0] * 3\nT[4] = 8\ndef twice(n): return T[n]");
    assert_verdict(&broken, "runtime-error", &["solution.py:2", "IndexError"]);
}

#[test]
fn a_crash_in_a_thread_is_the_reason_for_a_failure() {
    needs!("python");
    let start = "import threading\nthreading.Thread(target=lambda: [][2]).start()\n";
    assert_verdict(&program(start), "runtime-error", &["solution.py:2", "IndexError"]);
    assert_verdict(&program(&format!("{start}print(8)")), "pass", &[]);
}

#[test]
fn a_flag_leaves_python_its_own_recursion_limit() {
    needs!("python");
    let source = [("solution.py", "def down(k): return k and down(k - 1)\nprint(8 + down(5000))")];
    assert_verdict(&judge(PRINT_EIGHT, &source), "pass", &[]);
    let spec = format!("{PRINT_EIGHT}[flags]\npython = ['-Xown_recursion_limit']");
    assert_verdict(&judge(&spec, &source), "runtime-error", &["RecursionError"]);
}

#[test]
fn the_node_class_may_be_the_students_own() {
    needs!("python");
    let push =
        "def push(head):\n  node = ListNode(head.own())\n  node.next = head\n  return node\n";
    let class = "class ListNode:\n  def __init__(self, x): self.data, self.next = x, None\n  def own(self): return 0\n";
    for files in [
        &[("solution.py", format!("{class}{push}").as_str())][..],
        &[("solution.py", &format!("from nodes import ListNode\n{push}")), ("nodes.py", class)],
        &[("solution.py", &format!("from nodes import *\n{push}")), ("nodes.py", class)],
        &[(
            "solution.py",
            "from left_at_home import ListNode\ndef push(head): return ListNode(0, head)",
        )],
    ] {
        assert_verdict(&judge(PUSH, files), "pass", &[]);
    }
    let list = judge(PUSH, &[("solution.py", "def push(head): return [0, 1, 2]")]);
    assert_verdict(&list, "wrong-answer", &["a list in place of a ListNode"]);
}

#[test]
fn only_a_raise_or_an_assert_is_on_purpose() {
    needs!("python");
    let raising = |body| judge(RAISES, &[("solution.py", &format!("def check():\n  {body}"))]);
    for body in
        ["raise IndexError", "assert False", "try: [][0]\n  except IndexError: raise KeyError"]
    {
        assert_verdict(&raising(body), "pass", &[]);
    }
    for body in ["[].pop()", "raise 'text'", "raise Misspelt()", "import json; json.loads('')"] {
        assert_verdict(&raising(body), "runtime-error", &["solution.py:2"]);
    }
}

#[test]
fn sortedcontainers_is_supplied_if_installed_and_else_named() {
    needs!("python");
    let desk = Desk::new();
    desk.exercise("twice", DOUBLE)
        .write("solution.py", "def twice(n): return sum(SortedList([n, n]))");
    let packages = virtual_environment(&desk);
    let test = || {
        let mut test = desk.command(&["test", "twice", "solution.py"]);
        Ran::of(test.env("PYTHON", desk.path("venv/bin/python")))
    };
    test().expect(2, &["pip install sortedcontainers"]);
    desk.write(&format!("{packages}/sortedcontainers.py"), "SortedList = sorted");
    test().expect(0, &[]);
}

#[test]
fn supplied_names_shadow_nothing_and_programs_get_none() {
    needs!("python");
    assert_all_pass(&[
        "def twice(n: Optional[int]): return pow(2, 3, 100) + Counter()[0] + floor(math.sin(0))",
        "count = 2\ndef twice(n): return n * count",
        "def twice(n): return n + bisect(range(9), n - 1) + bisect.bisect_left([], 0)",
        "import sys\ndef twice(n): return 0 if 'typing' in sys.modules else n + n",
    ]);
    assert_verdict(&program("print(floor(8.5))"), "runtime-error", &["NameError"]);
}

#[test]
fn a_library_that_only_idle_methods_use_may_be_absent() {
    needs!("python");
    let class = "import absent\nclass S:\n  def show(self): absent.plot()\n  def twice(self, n): ";
    assert_all_pass(&[&format!("{class}return n + n")]);
    assert_verdict(&function(&format!("{class}absent.plot()")), "runtime-error", &["absent"]);
}

#[test]
fn a_function_of_the_library_does_not_answer_for_the_students() {
    needs!("python");
    let own = "from math import *\nclass Mine:\n  def f(self, n): return 0\nf = factorial";
    let result = crate::tiny::function("s.py", ("int", "int"), ("3", "6"), own);
    assert_verdict(&result, "wrong-answer", &[]);
}

#[test]
fn what_came_back_is_named() {
    needs!("python");
    assert_verdict(&function("def twice(n): pass"), "wrong-answer", &["None"]);
    assert_verdict(&function("def twice(n): return {}"), "wrong-answer", &["a dict"]);
    let cycle = "def twice(n):\n  a = []\n  a += [a] * 50\n  return a";
    assert_verdict(&function(cycle), "wrong-answer", &[]);
    assert_verdict(&function("def twice(n):\n  exit()"), "runtime-error", &["solution.py:2"]);

    let desk = Desk::new();
    desk.exercise(
        "rows",
        "[function]\nname = 'rows'\nreturns = 'list<list<int>>'\n\
         [[case]]\nname = 'all'\nargs = []\nexpect = [[1], [2], [0, 1], [3]]",
    );
    desk.write("rows.py", "def rows():\n  yield from [(1,), {2}, range(2), deque([3])]");
    assert_verdict(&desk.test(&["rows", "rows.py"]), "pass", &[]);
}

#[test]
fn python_2_is_called_by_its_name() {
    needs!("python");
    let old = program("n = 4\nprint n + n");
    assert_verdict(&old, "compile-error", &["solution.py:2", "Python 2", "print("]);
    let old = program("print(int(raw_input()) * 2)");
    assert_verdict(&old, "runtime-error", &["solution.py:1", "Python 2", "use input"]);
    let demo = function(&format!("{TWICE}print twice(2)"));
    assert_verdict(&demo, "compile-error", &["solution.py:3", "Python 2"]);
}

#[test]
fn deep_recursion_works_and_endless_recursion_is_a_runtime_error() {
    needs!("python");
    let down = "def down(k): return k and 1 + down(k - 1)\n";
    assert_all_pass(&[&format!("{down}def twice(n): return down(100_000) - 100_000 + n + n")]);
    for endless in [
        "def twice(n):\n  return twice(n + 1)",
        "def twice(n, path=[]):\n  return twice(n, path + [n])",
        "def twice(n):\n  return twice(n + 1)\nimport sys\nsys.setrecursionlimit(10 ** 9)",
        "@lru_cache(None)\ndef twice(n): return twice(n + 1)",
    ] {
        assert_verdict(&function(endless), "runtime-error", &["solution.py:2", "recursion"]);
    }
    assert_verdict(&function("def twice(n): return [0] * 10 ** 15"), "memory-limit", &[]);
}

#[test]
fn a_program_imports_its_own_modules_and_the_standard_ones() {
    needs!("python");
    let desk = Desk::new();
    desk.exercise("eight", PRINT_EIGHT);
    desk.write(
        "random.py",
        "import random\nfrom lib.maths import twice\nprint(twice(random.randint(4, 4)))\nquit()",
    );
    desk.write(
        "lib/maths.py",
        "# coding: ascii\nfrom . import two\ndef twice(n): return n * two.TWO",
    );
    desk.write("lib/two.py", "# coding: latin-1\nTWO = len('éé')");
    desk.exercise("twice", DOUBLE).write("solution.py", "from .lib.maths import twice");
    assert_verdict(&desk.test(&["twice", "solution.py"]), "pass", &[]);
    desk.write("broken.py", "def (");
    assert_verdict(&desk.test(&["eight", "random.py"]), "pass", &[]);
    desk.write("lib/two.py", "\nTWO = 1 // 0");
    assert_verdict(&desk.test(&["eight", "random.py"]), "runtime-error", &["lib/two.py:2"]);
    desk.write("lib/two.py", "\nTWO = (");
    assert_verdict(&desk.test(&["eight", "random.py"]), "compile-error", &["lib/two.py:2"]);
}

/// Makes a virtual environment in `venv`, and returns its folder of packages.
fn virtual_environment(desk: &Desk) -> String {
    let mut create = std::process::Command::new("python3");
    Ran::of(create.args(["-m", "venv", "--without-pip"]).arg(desk.path("venv"))).expect(0, &[]);
    let mut python = std::process::Command::new(desk.path("venv/bin/python"));
    let asked = Ran::of(python.args(["-c", "import site; print(site.getsitepackages()[0])"]));
    asked.stdout.trim().to_owned()
}

#[test]
fn the_packages_of_a_virtual_environment_can_be_imported() {
    needs!("python");
    let desk = Desk::new();
    desk.exercise("eight", PRINT_EIGHT);
    desk.write(&format!("{}/installed.py", virtual_environment(&desk)), "ANSWER = 8");
    desk.write("solution.py", "import installed\nprint(installed.ANSWER)");
    let mut test = desk.command(&["test", "eight", "solution.py"]);
    Ran::of(test.env("PYTHON", desk.path("venv/bin/python"))).expect(0, &[]);
}
