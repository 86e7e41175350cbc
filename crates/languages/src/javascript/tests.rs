use harness_base::source::Sources;
use harness_base::value::{Api, Value};

use super::format::ModuleFormat;
use super::{function, outline};
use crate::Exhausted;
use crate::script::demo;
use crate::tests::*;

#[test]
fn demo_code_is_skipped_and_set_up_is_not() {
    let text = "const table = [];\nfor (let i = 0; i < 9; i++) table.push(i);\n\
        const countAbove = (values, least) => table[least];\n\
        const n = Number(process.argv[2]);\nconsole.log(countAbove([], n));\n";
    let statements = outline::statements(&outline::parse(text).unwrap()).unwrap();
    let sources = Sources::single(file("a.js", text));
    let cut = demo::cut(&sources, &statements, &count_above(), &[], &outline::SYNTAX).unwrap();
    assert_eq!(changed_lines(text, &cut.text), [4, 5]);
}

#[test]
fn only_a_modules_syntax_makes_a_module() {
    let is_module = |name, text| ModuleFormat::of(&file(name, text)) == ModuleFormat::Module;
    assert!(is_module("a.js", "export const a = 1;") && is_module("a.js", "await f();"));
    assert!(!is_module("a.js", "async function f() { await import('x'); } // export"));
    assert!(is_module("a.mjs", "") && !is_module("a.cjs", "export const a = 1;"));
}

#[test]
fn a_long_is_a_bigint_only_beyond_what_a_number_holds() {
    let needs_bigint = |max| {
        let mut twice = signature("twice", &[("n", "long")], "long");
        twice.params[0].max = Some(Value::Int(max));
        function::needs_bigint(&Api::function(twice))
    };
    assert_eq!([(1 << 53) - 1, 1 << 53].map(needs_bigint), [false, true]);
}

#[test]
fn an_error_gets_advice_and_the_students_line() {
    let stderr = "mine\n\x1eharness\na.js.cut.cjs:4\nTypeError\nAssignment to constant variable.\n";
    assert_crash(&diagnosed("a.js", stderr), "variable: declare it with let", Some(4), "mine");
}

#[test]
fn a_size_is_too_large_only_if_it_is_a_size() {
    let exhausted = ["4000000000", "-1"].map(|length| {
        let stderr = format!("\n\x1eharness\n\nRangeError\nInvalid typed array length: {length}\n");
        diagnosed("a.js", &stderr).exhausted
    });
    assert_eq!(exhausted, [Some(Exhausted::Heap), None]);
}

#[test]
fn relative_imports_are_followed() {
    let found = companions_among(&[
        ("a.js", "const board = require('./board'), idle = require('idle');"),
        ("board/index.js", "import sizes from '../sizes.json';"),
        ("sizes.json", "[]"),
        ("idle.js", ""),
    ]);
    assert_eq!(found, ["board/index.js", "sizes.json"]);
}
