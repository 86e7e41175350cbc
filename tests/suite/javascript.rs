//! Tests what is particular to JavaScript.

use serde_json::Value;

use crate::support::{Desk, Ran, assert_verdict, needs};
use crate::tiny::{DOUBLE, PRINT_EIGHT, PUSH, RAISES, judge};

fn function(source: &str) -> Value {
    judge(DOUBLE, &[("solution.js", source)])
}

fn program(source: &str) -> Value {
    judge(PRINT_EIGHT, &[("solution.js", source)])
}

#[track_caller]
fn assert_all_pass(sources: &[&str]) {
    for source in sources {
        let result = function(source);
        assert_eq!(result["verdict"], "pass", "{source}\n{result:#}");
    }
}

#[test]
fn the_entry_may_be_any_kind_of_function() {
    needs!("javascript");
    assert_all_pass(&[
        "twice = function (n) { result = n + n; return result }",
        "const twice = async (n) => n + await new Promise((done) => setTimeout(done, 1, n))",
        "class Maths { static twice(n) { return n + n } }",
        "class Old { twice(n) { return 0 } }\nclass Solution { twice(n) { return n + n } }",
        "class Solution { two = 2; twice = (n) => n * this.two }",
        "function Solution() { this.two = 2 }\nSolution.prototype.twice = function (n) { return n * this.two }",
        "const lib = { maths: { two: 2, twice(n) { return n * this.two } } }",
        "const lib = (function () { function twice(n) { return n + n } return { twice } })()",
        "module.exports = (n) => n + n",
        "export default function (n) { return n + n }",
        "const plus = (n) => n + n\nexport { plus as twice }",
        "import assert from 'assert'\nconst os = require('os')\nexport const twice = (n) => os && n + n",
        "function twice(n) { setInterval(() => {}, 1000); return n + n }",
    ]);
    let misspelt = function("function twise(n) { return 0 }\nmodule.exports = { twice }");
    assert_verdict(&misspelt, "compile-error", &["twise"]);
}

#[test]
fn demo_code_is_not_run() {
    needs!("javascript");
    let demos = [
        "const rl = require('readline').createInterface({ input: process.stdin })\n\
         rl.question('n? ', (n) => console.log(twice(n)))\nprocess.exit(1)",
        "const { expect } = require('chai')\ndescribe('it', () => it('works', () => expect(twice(2))))",
        "import { test } from 'vitest'\ntest('it', () => twice(2))\nawait new Promise(() => {})",
        "var twice = twice(2)\nconsole.log(twice)",
        "const slow = (n) => n < 2 || slow(n - 1) + slow(n - 2)\nconsole.log(slow(99))",
        "for (let n = 0; ; n++) console.log(twice(n))",
        "const n = 14, all = Array.from({ length: 1e9 }, twice)\nthrow new Error('done')",
    ];
    let twice = "function twice(n) { console.log(n); return n + n }\n";
    assert_all_pass(&demos.map(|demo| format!("{twice}{demo}")).each_ref().map(String::as_str));
    assert_all_pass(&[
        "'use strict'\nlet size = +require('prompt-sync')()('n? ')\nlet board = Array(size)\n\
         function twice(n) { size = n; board = Array(2 * size); return board.length }",
    ]);
}

/// Checks that the file answers rightly when Node itself runs it.
#[track_caller]
fn assert_right_when_loaded(source: &str) {
    let script = format!("{source}\nconsole.log('gave', twice(4))");
    Ran::of(std::process::Command::new("node").args(["-e", &script])).expect(0, &["gave 8"]);
}

#[test]
fn a_cut_file_answers_as_it_does_uncut() {
    needs!("javascript");
    for setup in [
        "const T = {}\nconst note = (i) => { T[i] = i + i }\nfor (const i of [4]) { note(i); console.log(i) }\nconst twice = (n) => T[n]",
        "const T = []\nfor (var i = 0; i < 9; i++) T[i] = i + i\nconst twice = (n) => T[n]",
        "let T\nfill()\nfunction fill() { T = { 4: 8 } }\nconst twice = (n) => T[n]",
        "const T = new Map();\n[4].forEach((n) => T.set(n, n + n))\nconst twice = (n) => T.get(n)",
        "Number.prototype.plus = function (n) { return this + n }\nconst twice = (n) => n.plus(n)",
        "function twice(n) { return twice.memo[n] }\ntwice.memo = { 4: 8 }",
        "Math.double = (n) => n + n\nconst twice = (n) => Math.double(n)",
        "const { two, ...rest } = { two: 2 }, twice = (n) => { { let two = 3 } return n * two }",
    ] {
        assert_right_when_loaded(setup);
        // With this demo code added, the file passes only if the harness skips it.
        assert_all_pass(&[&format!("{setup}\nconsole.log(twice(+prompt()))")]);
    }
}

#[test]
fn a_file_that_is_right_when_loaded_passes_whatever_the_cut_does() {
    needs!("javascript");
    for source in [
        "const DEBUG = process.argv.includes('-v')\nconst twice = (n) => DEBUG === false && n + n",
        "const M = [0]\nconst twice = (n) => (M[n] ??= M[n - 1] + 2)\nfor (let i = 0; i < 9; i++) console.log(twice(i))",
        "const T = [8]\nconst twice = () => eval('T')[0]",
    ] {
        assert_right_when_loaded(source);
        assert_all_pass(&[source]);
    }
    let skipped = function("const size = prompt()\nconst twice = () => size.length");
    assert_verdict(&skipped, "runtime-error", &["solution.js:2"]);
    assert!(skipped["notes"].to_string().contains("line 1."), "{skipped:#}");
}

#[test]
fn a_crash_in_a_worker_is_that_crash() {
    needs!("javascript");
    let source = "const { Worker, isMainThread } = require('worker_threads')\n\
        if (isMainThread) new Worker(__filename)\nelse console.log([][2].length)";
    assert_verdict(&program(source), "runtime-error", &["solution.js:3", "TypeError"]);
}

#[test]
fn the_node_class_may_be_the_students_own() {
    needs!("javascript");
    let push = "const push = (head) => Object.assign(new ListNode(head.own()), { next: head })";
    let class = "class ListNode { constructor(x) { this.data = x } own() { return 0 } }\n";
    let module = format!("{class}module.exports = {{ ListNode }}");
    let import = "const { ListNode } = require('./nodes')\n";
    for files in [
        &[("solution.js", format!("{class}{push}").as_str())][..],
        &[("solution.js", &format!("{import}{push}")), ("nodes.js", &module)],
        &[("solution.js", &format!("{import}const push = (head) => new ListNode(0, head)"))],
    ] {
        assert_verdict(&judge(PUSH, files), "pass", &[]);
    }
    let array = judge(PUSH, &[("solution.js", "const push = () => [0, 1, 2]")]);
    assert_verdict(&array, "wrong-answer", &["an array in place of a ListNode"]);
}

#[test]
fn only_what_the_code_throws_is_on_purpose() {
    needs!("javascript");
    let throwing =
        |body| judge(RAISES, &[("solution.js", &format!("function check() {{\n{body}\n}}"))]);
    for body in ["throw new TypeError()", "throw Error('no')", "throw 'no'", "require('assert')(0)"]
    {
        assert_verdict(&throwing(body), "pass", &[]);
    }
    for body in ["new Array(-1)", "throw new Misspelt()"] {
        assert_verdict(&throwing(body), "runtime-error", &["solution.js:2"]);
    }
}

#[test]
fn queues_are_supplied_in_both_generations() {
    needs!("javascript");
    let sorts = |head: &str, queue: &str, add: &str, take: &str| {
        format!(
            "{head}\nfunction twice() {{\n\
             const all = Array.from({{ length: 200 }}, (_, i) => (i * 37) % 101), q = {queue}, out = []\n\
             all.forEach((x) => {add})\nwhile (!q.isEmpty()) out.push({take})\n\
             return `${{out}}` === `${{all.sort((a, b) => a - b)}}` && q.dequeue() === null && 8 }}"
        )
    };
    let import = "import { PriorityQueue } from '@datastructures-js/priority-queue'";
    let sources = [
        sorts("", "new MinPriorityQueue()", "q.enqueue(x)", "q.dequeue()"),
        sorts("", "new MinPriorityQueue()", "q.enqueue(x)", "q.dequeue().element"),
        sorts("", "new MaxPriorityQueue()", "q.enqueue([x], -x)", "q.dequeue()['element'][0]"),
        sorts("", "new MaxPriorityQueue((job) => job.priority)", "q.push({ priority: -x })", "-q.pop().priority"),
        sorts("", "new MinPriorityQueue({ priority: (a) => a[0] })", "q.enqueue([x])", "q.dequeue().priority"),
        sorts("", "new MaxPriorityQueue({ compare: (a, b) => a - b })", "q.enqueue(x)", "q.dequeue()"),
        sorts(import, "new PriorityQueue((a, b) => a - b)", "q.enqueue(x)", "q.dequeue()"),
        "twice = (n) => { const q = new Queue([1, n]); q.enqueue(2).dequeue(); return q.front() * q.size() }".into(),
        "class Queue { two = 2 }\ntwice = (n) => n * new Queue().two".into(),
        "Queue = { two: 2 }\ntwice = (n) => n * Queue.two".into(),
    ];
    assert_all_pass(&sources.each_ref().map(String::as_str));
}

#[test]
fn a_deque_is_supplied_and_behaves_like_an_array() {
    needs!("javascript");
    let compares = "function twice(n) {
        const deque = Deque.fromArray([0, 1, 2]), array = [0, 1, 2]
        const same = (a, b) => { if (a !== b) throw new Error(`${a} is not ${b}`) }
        for (let step = 0, seed = 1; step < 3000; step++) {
            seed = (seed * 48271) % 2147483647
            const grows = (seed >> 1) % 10 < (step % 1000 < 400 ? 7 : 3), item = step % 7
            if (grows && seed % 2) { same(deque.pushFront(item), deque); array.unshift(item) }
            else if (grows) { same(deque.pushBack(item), deque); array.push(item) }
            else if (seed % 2) same(deque.popFront(), array.shift() ?? null)
            else same(deque.popBack(), array.pop() ?? null)
            same(deque.front(), array[0] ?? null)
            same(deque.back(), array.at(-1) ?? null)
            same(deque.isEmpty(), array.length === 0)
            same(`${deque.clone().toArray()}`, `${array}`)
        }
        deque.pushBack(1).clear()
        return n * deque.pushFront(1).pushBack(2).size()
    }";
    let imports = "import { Deque } from '@datastructures-js/deque'\n\
        export const twice = (n) => n * new Deque([1, 2]).back()";
    assert_all_pass(&[
        compares,
        imports,
        "class Deque { two = 2 }\ntwice = (n) => n * new Deque().two",
    ]);
}

#[test]
fn values_keep_their_meaning() {
    needs!("javascript");
    let identity = |param: &str, value: &str, source: &str| {
        let kind = param.split('\'').nth(1).unwrap();
        let spec = format!(
            "[function]\nname = 'same'\nparams = [{{ name = 'x', type = {param} }}]\nreturns = '{kind}'\n\
             [[case]]\nname = 'one'\nargs = [{value}]\nexpect = {value}"
        );
        let result =
            Desk::new().exercise("same", &spec).write("same.js", source).test(&["same", "same.js"]);
        assert_verdict(&result, "pass", &[]);
    };
    identity("'list<long>'", "[1, 9007199254740992]", "same = (x) => x.map((n) => n + 0n)");
    identity("'long'", "9007199254740991", "same = (x) => x + 0");
    identity("'long', max = 9223372036854775807", "1", "same = (x) => x + 0n");
    identity("'int'", "0", "same = (x) => -x");
    identity("'double'", "1e300", "same = (x) => x");
    identity("'list<list<int>>'", "[[1], [2]]", "same = () => [Int8Array.of(1), new Set([2])]");
    assert_verdict(&function("function twice(n) {}"), "wrong-answer", &["undefined"]);
    assert_verdict(&function("twice = (n) => ({ n })"), "wrong-answer", &["an object"]);
}

#[test]
fn errors_point_at_the_students_line() {
    needs!("javascript");
    let repeated = function("let a\nlet a\nfunction twice(n) {}");
    assert_verdict(&repeated, "compile-error", &["solution.js:2", "already been declared"]);
    let crash = function("export function twice(n) {\n  return [][n][n]\n}");
    assert_verdict(&crash, "runtime-error", &["solution.js:2", "index", "TypeError"]);
    let late = program("console.log(8)\nPromise.resolve().then(() => absent)");
    assert_verdict(&late, "runtime-error", &["solution.js:2", "ReferenceError"]);
    assert_verdict(&program("throw 'oops'"), "runtime-error", &["oops"]);
}

#[test]
fn the_stack_and_the_heap_are_told_apart() {
    needs!("javascript");
    assert_all_pass(&[
        "const down = (k) => k && 1 + down(k - 1)\ntwice = (n) => down(3e5) - 3e5 + n + n",
    ]);
    let endless = function("function twice(n) { return 1 + twice(n) }");
    assert_verdict(&endless, "runtime-error", &["solution.js:1", "recursion"]);
    let hoard = "twice = () => Array.from({ length: 600 }, () => Array(1 << 17).fill(0.5)).length";
    assert_verdict(&function(hoard), "memory-limit", &[]);
}

#[test]
fn exiting_loses_no_output() {
    needs!("javascript");
    let source = "process.stdout.write(' '.repeat(4e6))\nconsole.log(8)\nprocess.exit(0)";
    assert_verdict(&program(source), "pass", &[]);
}

#[test]
fn a_program_loads_its_own_modules_in_either_format() {
    needs!("javascript");
    let desk = Desk::new();
    desk.exercise("eight", PRINT_EIGHT);
    desk.write("lib/maths.js", "exports.twice = (n) => n * require('../two.json')");
    desk.write("two.json", "2").write("broken.js", "function (");
    desk.write("a #1.JS", "import { twice } from './lib/maths.js'\nconsole.log(twice(4))");
    desk.write(
        "b.cjs",
        "if (require.main === module) console.log(require('./lib/maths').twice(4))",
    );
    for main in ["a #1.JS", "b.cjs"] {
        assert_verdict(&desk.test(&["eight", main]), "pass", &[]);
    }
    desk.exercise("twice", DOUBLE).write("c.js", "module.exports = require('./lib/maths')");
    assert_verdict(&desk.test(&["twice", "c.js"]), "pass", &[]);
    desk.write("lib/maths.js", "\nexports.twice = (");
    assert_verdict(&desk.test(&["eight", "b.cjs"]), "compile-error", &["lib/maths.js:2"]);
}

#[test]
fn an_async_generator_is_a_list() {
    needs!("javascript");
    let code = "async function* f() { yield 3 }";
    assert_verdict(
        &crate::tiny::function("f.js", ("", "list<int>"), ("", "[3]"), code),
        "pass",
        &[],
    );
}

#[test]
fn a_library_that_only_idle_methods_use_may_be_absent() {
    needs!("javascript");
    let class = "const paint = require('absent')\nclass S { show() { paint() } twice(n) ";
    assert_all_pass(&[&format!("{class}{{ return n + n }} }}")]);
    assert_verdict(&function(&format!("{class}{{ paint() }} }}")), "runtime-error", &["absent"]);
}
