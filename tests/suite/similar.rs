//! Tests `harness similar`.

mod past_terms;
mod plain;
mod rings;
mod wording;

use std::fs;

use regex::Regex;

use crate::support::{Desk, LANGUAGES, extension, project};

fn queens(language: &str) -> String {
    let stem = if language == "java" { "Queens" } else { "queens" };
    fs::read_to_string(project(&format!("reference/eight-queens/{stem}.{}", extension(language))))
        .unwrap()
}

/// Returns a function with random arithmetic, so that different seeds are not alike. Its names end
/// in `tag`.
fn function(language: &str, seed: u64, tag: &str) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let (f, x, y) = (format!("f{seed}{tag}"), format!("x{tag}"), format!("y{tag}"));
    let mut step = |_| {
        let mut operator = || ["+", "-", "*", "%"][random.usize(..4)];
        let (first, second) = (operator(), operator());
        format!(
            "    {x} = {y} {first} {} {second} {x} + {};\n",
            random.u32(1..999),
            random.u32(1..999)
        )
    };
    let body: String = (0..6).map(&mut step).collect();
    let head = match language {
        "python" => return format!("def {f}({x}, {y}):\n{body}    return {x}\n"),
        "go" => format!("func {f}({x} int, {y} int) int"),
        "rust" => format!("fn {f}(mut {x}: i32, {y}: i32) -> i32"),
        "javascript" => format!("function {f}({x}, {y})"),
        _ => format!("int {f}(int {x}, int {y})"),
    };
    format!("{head} {{\n{body}    return {x};\n}}\n")
}

fn program(language: &str, seeds: &[u64], tag: &str) -> String {
    let functions: String = seeds.iter().map(|&seed| function(language, seed, tag)).collect();
    match language {
        "java" => format!("class Work{tag} {{\n{functions}}}\n"),
        "go" => format!("package main\n{functions}"),
        _ => functions,
    }
}

fn python(seeds: &[u64]) -> String {
    program("python", seeds, "")
}

/// Returns the rows of the output, without the heading and the column of rings.
fn rows(desk: &Desk, args: &[&str]) -> Vec<String> {
    let ran = desk.run(&[&["similar", "class", "--format", "csv"], args].concat());
    ran.expect(0, &[]);
    let mut lines = ran.stdout.lines().map(str::to_owned);
    assert_eq!(lines.next().unwrap(), "student_a,student_b,similarity,ring");
    lines.map(|line| line.rsplit_once(',').unwrap().0.to_owned()).collect()
}

/// Returns the students of each ring, joined by spaces.
fn rings(desk: &Desk, args: &[&str]) -> Vec<String> {
    let ran = desk.run(&[&["similar", "class", "--format", "json"], args].concat());
    let students = |ring: &serde_json::Value| {
        serde_json::from_value::<Vec<String>>(ring["students"].clone()).unwrap().join(" ")
    };
    ran.expect(0, &[]).json()["rings"].as_array().unwrap().iter().map(students).collect()
}

#[test]
fn names_comments_layout_and_order_hide_no_copy() {
    for language in LANGUAGES {
        let (desk, ending) = (Desk::new(), extension(language));
        let comment = if language == "python" { "#" } else { "//" };
        let disguised = program(language, &[3, 1, 2], "_mine")
            .replace(";\n", &format!(";  {comment} my own idea\n\n"))
            .replace("):\n", "):\n    \"\"\"Mine.\"\"\"\n")
            .replace("    ", "\t")
            .replace(" = ", "=")
            .replace('\n', "\r\n");
        desk.write(&format!("class/ada.{ending}"), program(language, &[1, 2, 3], ""))
            .write(&format!("class/bob/src/other.{ending}"), format!("\u{feff}{disguised}"))
            .write(&format!("class/cy.{ending}"), program(language, &[4, 5, 6], ""));
        assert_eq!(rows(&desk, &[]), ["ada,bob,1.000"], "{language}");
    }
}

#[test]
fn a_real_solution_is_found_with_its_variables_renamed() {
    let names = Regex::new(r"\b(rows?|col(umn)?s?|board|queens|solve|place|ok|n|i|c|r)\b").unwrap();
    for language in LANGUAGES {
        let (desk, original) = (Desk::new(), queens(language));
        // The pattern also matches the `n` of `\n`, so undo that.
        let renamed = names.replace_all(&original, "${1}_2").replace("\\n_2", "\\n");
        assert_ne!(renamed, original);
        desk.write(&format!("class/ada.{}", extension(language)), original)
            .write(&format!("class/bob.{}", extension(language)), renamed);
        assert_eq!(rows(&desk, &[]), ["ada,bob,1.000"], "{language}");
    }
}

#[test]
fn code_that_uses_its_variables_in_another_way_is_not_alike() {
    let desk = Desk::new();
    let other = python(&[1, 2]).replace("x = y", "x = x");
    desk.write("class/ada.py", python(&[1, 2])).write("class/bob.py", other);
    assert_eq!(rows(&desk, &["--min", "0.5"]), [""; 0]);
}

#[test]
fn pairs_come_most_alike_first_with_their_lines() {
    let desk = Desk::new();
    desk.write("class/ada.py", python(&[1, 2]))
        .write("class/bob.py", python(&[3, 1]))
        .write("class/cy.py", python(&[4]))
        .write("class/=dee.py", python(&[5, 6, 7, 4]));
    let found = rows(&desk, &[]);
    assert!(
        found.len() == 2 && found[0] == "'=dee,cy,1.000" && found[1].starts_with("ada,bob,0.4"),
        "{found:?}"
    );
    assert_eq!(rows(&desk, &["--min", "0.9"]), found[..1]);
    desk.run(&["similar", "class"]).expect(
        0,
        &["Compared 4 students", "2 pairs", "ada.py:1-8 and bob.py:9-16", "alike by nature"],
    );
}

#[test]
fn supplied_code_does_not_count() {
    let desk = Desk::new();
    desk.write("start.py", python(&[1, 2]))
        .write("class/ada.py", python(&[1, 2, 3]))
        .write("class/bob.py", python(&[1, 2, 4]));
    assert_eq!(rows(&desk, &[]).len(), 1);
    assert_eq!(rows(&desk, &["--starter", "start.py"]), [""; 0]);

    desk.exercise("sums", "[[case]]\nexpect = \"1\"\n")
        .write("exercises/sums/starter/solution.py", python(&[1, 2]));
    assert_eq!(rows(&desk, &["--exercise", "exercises/sums"]), [""; 0]);
}

#[test]
fn what_most_share_does_not_count_but_three_may_all_copy() {
    let desk = Desk::new();
    for student in 0..3 {
        desk.write(&format!("class/s{student}.py"), python(&[1, 2, 3, 10 + student]));
    }
    assert_eq!(rows(&desk, &[]).len(), 3);
    for student in 3..8 {
        desk.write(&format!("class/s{student}.py"), python(&[1, 2, 3, 10 + student.min(6)]));
    }
    assert_eq!(rows(&desk, &[]), ["s6,s7,1.000"]);
}

#[test]
fn everyone_in_a_large_ring_is_listed() {
    let desk = Desk::new();
    for student in 0..160 {
        desk.write(
            &format!("class/s{student:03}.py"),
            python(&[if student % 2 == 0 { 0 } else { student }]),
        );
    }
    let found = rows(&desk, &["--min", "0.4"]).concat();
    for student in 0..160 {
        assert_eq!(found.contains(&format!("s{student:03}")), student % 2 == 0, "{student}");
    }
}

#[test]
fn a_download_is_read_as_grade_reads_it() {
    let desk = Desk::new();
    desk.write("class/Ada Byron_11_assignsubmission_file_/a.py", python(&[1]))
        .write("class/Ada Byron_12_assignsubmission_file_/b.py.txt", python(&[1]))
        .write("class/Cy Young_13_assignsubmission_file_/essay.pdf", "%PDF")
        .write("class/Dee Dee_14_assignsubmission_file_/big.py", "x = 1\n".repeat(200_000));
    assert_eq!(rows(&desk, &[]), ["Ada Byron (11),Ada Byron (12),1.000"]);
    desk.run(&["similar", "class"])
        .expect(0, &["No code to compare from: Cy Young; Dee Dee", "from Dee Dee: big.py"]);
}

#[test]
fn bad_input_is_explained() {
    let desk = Desk::new();
    desk.write("class/ada.py", python(&[1])).write("notes.txt", "Read this.");
    desk.run(&["similar", "class"]).expect(2, &["no pair to compare"]);
    desk.run(&["similar", "absent"]).expect(2, &["cannot read absent"]);
    desk.run(&["similar", "class", "--starter", "notes.txt"])
        .expect(2, &["notes.txt", "extension"]);
    desk.run(&["similar", "class", "--starter", "class"]).expect(2, &["is a folder"]);
    desk.run(&["similar", "class", "--min", "50"]).expect(2, &["from 0 to 1"]);
}

#[test]
fn a_passage_of_a_notebook_is_named_by_its_cells() {
    let desk = Desk::new();
    let cell = |code: String| serde_json::json!({ "cell_type": "code", "source": code });
    let cells = [cell(python(&[3])), cell(python(&[1]))];
    let notebook = serde_json::json!({ "nbformat": 4, "metadata": {}, "cells": cells });
    desk.write("class/ada.ipynb", notebook.to_string()).write("class/bob.py", python(&[1]));
    desk.run(&["similar", "class"]).expect(0, &["(cell 2, line 1 to cell 2, line 8) and bob.py"]);
}
