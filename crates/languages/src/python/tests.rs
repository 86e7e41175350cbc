use harness_base::source::Sources;

use super::{PYTHON, outline};
use crate::Exhausted;
use crate::script::demo;
use crate::tests::*;

/// Returns the numbers of the lines that are changed before `countAbove` is called.
fn skipped(text: &str) -> Vec<usize> {
    let statements = outline::statements(&outline::parse(text).unwrap()).unwrap();
    let sources = Sources::single(file("a.py", text));
    let cut = demo::cut(&sources, &statements, &count_above(), &[], &outline::SYNTAX);
    cut.map(|cut| changed_lines(text, &cut.text)).unwrap_or_default()
}

#[test]
fn demo_code_is_skipped_and_set_up_is_not() {
    let text = "import matplotlib\nTABLE = {}\nfor i in range(9): TABLE[i] = i\n\
        def count_above(values, least): return TABLE[least]\n\
        n = int(input())\nprint(count_above([], n))\n";
    assert_eq!(skipped(text), [1, 5, 6]);
}

#[test]
fn a_call_counts_as_what_it_leads_to() {
    let text = "seen = []\ndef count_above(values, least): return len(seen)\n\
        def fill(): seen.append(1)\ndef main(): print(count_above([], 0))\nfill()\nmain()\n";
    assert_eq!(skipped(text), [6]);
}

#[test]
fn a_parameter_is_not_the_global_of_its_name() {
    assert_eq!(skipped("least = load()\ndef count_above(values, least): return least\n"), [1]);
}

#[test]
fn a_driver_keeps_what_it_names() {
    let student = file("a.py", "SIZE = print('sized') or 3\nother = print('hi')\nn = input()\n");
    let rest = (PYTHON.without_main)(&student, &file("driver.py", "from a import SIZE, n"));
    assert_eq!(changed_lines(&student.text, &rest), [2, 3]);
}

#[test]
fn an_error_gets_advice_and_the_students_line() {
    let stderr = "mine\n\x1eharness\nheapq.py:9\x1ea.py:4\nIndexError\nlist index out of range\n";
    assert_crash(&diagnosed("a.py", stderr), "less than the length (IndexError)", Some(4), "mine");
}

#[test]
fn a_dump_that_is_cut_short_is_a_full_stack() {
    let frames = [2, 5, 5].map(|line| format!("  File \"/b/source/a.py\", line {line} in f\n"));
    let stderr =
        format!("mine\nFatal Python error: Segmentation fault\n{}  ...\n", frames.concat());
    let crash = diagnosed("a.py", &stderr);
    assert_crash(&crash, "base case", Some(5), "mine\n");
    assert_eq!(crash.exhausted, Some(Exhausted::Stack));
}

#[test]
fn imports_are_followed() {
    let found = companions_among(&[
        ("a.py", "import os\nfrom shapes import board\n"),
        ("shapes/__init__.py", ""),
        ("shapes/board.py", "from .cell import Cell\n"),
        ("shapes/cell.py", ""),
        ("idle.py", ""),
    ]);
    assert_eq!(found, ["shapes/__init__.py", "shapes/board.py", "shapes/cell.py"]);
}
