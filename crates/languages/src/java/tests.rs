use super::outline::JavaFile;
use super::unit::{self, CourseCode, Unit};
use crate::Exhausted;
use crate::tests::*;

#[test]
fn a_package_line_is_found_though_it_is_no_valid_java() {
    let outline =
        JavaFile::of("// mine\npackage 1st-week;\nclass A { class Inner {} }\nenum B {}\n");
    assert_eq!(outline.package(), "1st-week");
    assert_eq!(JavaFile::of("class A { class Inner {} }\nenum B {}").type_names(), ["A", "B"]);
}

#[test]
fn a_bare_method_gets_a_class_imports_and_nodes_and_keeps_its_line() {
    let source = file("a.java", "package hw;\nint countAbove(int[] v, int n) { ListNode l; }\n");
    let units = Unit::all(&[&source], Some(&count_above()), CourseCode::None);
    let text = units[0].text();
    let lines: Vec<_> = text.lines().collect();
    assert!(lines[0].starts_with("import java.util.*; ") && !lines[0].contains("hw"), "{text}");
    assert!(lines[1].starts_with("class Solution { int countAbove("), "{text}");
    let supplied: Vec<_> = units[1..].iter().map(|unit| &unit.file.name).collect();
    assert_eq!(supplied, ["supplied ListNode.java"]);
}

#[test]
fn a_program_is_given_nothing_and_keeps_packages_that_are_named() {
    let main = file("A.java", "package app;\nimport lib.B;\nclass A { ListNode l; }\n");
    let library = file("lib/B.java", "package lib;\npublic class B {}\n");
    let texts: Vec<_> =
        Unit::all(&[&main, &library], None, CourseCode::None).iter().map(Unit::text).collect();
    assert_eq!(texts, [main.text, library.text]);
}

#[test]
fn any_file_name_compiles_under_an_identifier() {
    assert_eq!(unit::compiled_name("hw/8 queens-2.java"), "_8_queens_2.java");
}

#[test]
fn an_uncaught_exception_names_the_students_frame() {
    let crash = diagnosed(
        "my file.java",
        "mine\nUncaught\tjava.lang.ArithmeticException\tfalse\tMath.java:9/my_file.java:4\t/ by zero\n",
    );
    assert_crash(&crash, "division by zero (ArithmeticException)", Some(4), "mine");
}

#[test]
fn a_heap_that_fills_as_the_stack_grows_is_endless_recursion() {
    let exhausted = [true, false].map(|is_runaway| {
        let stderr = format!("\nUncaught\tjava.lang.OutOfMemoryError\t{is_runaway}\t\theap\n");
        diagnosed("A.java", &stderr).exhausted
    });
    assert_eq!(exhausted, [Some(Exhausted::Stack), Some(Exhausted::Heap)]);
}

#[test]
fn a_thread_dies_of_its_innermost_cause() {
    let crash = diagnosed(
        "A.java",
        "before\nException in thread \"T\" java.lang.RuntimeException: wrapped\n\tat A.run(A.java:3)\n\
         Caused by: java.lang.NullPointerException\n\tat A.step(A.java:8)\nafter\n",
    );
    assert_crash(&crash, "a value is null", Some(8), "before\nafter\n");
}

#[test]
fn named_classes_are_followed() {
    let found = companions_among(&[
        ("A.java", "class A { Board board; }"),
        ("Board.java", "class Board { Cell cell; }"),
        ("Cell.java", "class Cell {}"),
        ("Idle.java", "class Idle {}"),
    ]);
    assert_eq!(found, ["Board.java", "Cell.java"]);
}
