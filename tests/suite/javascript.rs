//! What is particular to JavaScript.

use serde_json::Value;

use crate::support::{Desk, assert_verdict, needs};
use crate::tiny::{DOUBLE, PRINT_EIGHT, judge};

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

#[test]
fn setup_code_is_run() {
    needs!("javascript");
    assert_all_pass(&[
        "const T = []\nfor (var i = 0; i < 9; i++) T[i] = i + i\nconst twice = (n) => T[n]",
        "let T\nfill()\nfunction fill() { T = { 4: 8 } }\nconst twice = (n) => T[n]",
        "const T = new Map();\n[4].forEach((n) => T.set(n, n + n))\nconst twice = (n) => T.get(n)",
        "Number.prototype.plus = function (n) { return this + n }\nconst twice = (n) => n.plus(n)",
        "function twice(n) { return twice.memo[n] }\ntwice.memo = { 4: 8 }",
        "Math.double = (n) => n + n\nconst twice = (n) => Math.double(n)",
        "const { two, ...rest } = { two: 2 }, twice = (n) => { { let two = 3 } return n * two }",
        "const DEBUG = process.argv.includes('-v')\nconst twice = (n) => DEBUG === false && n + n",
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
    assert_verdict(&crate::c::function("f.js", ("", "list<int>"), ("", "[3]"), code), "pass", &[]);
}

#[test]
fn a_library_that_only_idle_methods_use_may_be_absent() {
    needs!("javascript");
    let class = "const paint = require('absent')\nclass S { show() { paint() } twice(n) ";
    assert_all_pass(&[&format!("{class}{{ return n + n }} }}")]);
    assert_verdict(&function(&format!("{class}{{ paint() }} }}")), "runtime-error", &["absent"]);
}
