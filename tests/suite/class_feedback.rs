//! Tests the feedback that students get, and the file names and gradebook cells that carry it.

use std::collections::BTreeMap;
use std::fs;

use crate::classroom::{HALF, RIGHT, ZERO, classroom, grade, unzip, zip};
use crate::support::{Desk, assert_verdict, extension, for_each_language, needs};

fn feedback_zip(desk: &Desk) -> BTreeMap<String, Vec<u8>> {
    unzip(&fs::read(desk.path("out/feedback.zip")).unwrap())
}

#[test]
fn canvas_gets_each_students_own_attachment_back() {
    needs!("c");
    let desk = classroom(&[
        ("ada_LATE_101_900_essay.pdf", "%PDF"),
        ("ada_LATE_101_901_solution-1.c", HALF),
        ("cy_103_text.html", "sorry"),
        ("di_104_904_essay.pdf", "%PDF"),
        ("ed_105_905_essay.pdf", "%PDF"),
        ("ed_105_906_sorry.txt", "no code"),
        ("fay_106_907_my_linkedlist.c", RIGHT),
        ("team_07_108_909_solution.c", RIGHT),
    ]);
    desk.write("class/bo_102_902_hw.zip", zip(&[("solution.c", RIGHT)]));
    grade(&desk, &[]).expect(0, &["to go by (1): cy (103)", "in feedback/ (1): di (104)"]);
    let files = feedback_zip(&desk);
    assert_eq!(
        Vec::from_iter(files.keys()),
        [
            "ada_LATE_101_901_solution-1.c",
            "bo_102_902_hw.zip",
            "ed_105_906_sorry.txt",
            "fay_106_907_my_linkedlist_feedback.c",
            "team-07_108_909_solution.c"
        ]
    );
    let returned = String::from_utf8_lossy(&files["ada_LATE_101_901_solution-1.c"]);
    let comment = returned.strip_suffix(HALF).unwrap();
    assert!(
        comment.lines().all(|line| line.starts_with("//")) && comment.contains("Score: 3 of 6")
    );
    assert_eq!(
        unzip(&files["bo_102_902_hw.zip"])["feedback.txt"],
        desk.read("out/feedback/bo.txt").as_bytes()
    );
}

fn the_returned_source_still_runs(language: &str) {
    let source = match language {
        "c" | "cpp" => "#include <stdio.h>\nint main(void) { puts(\"0\"); }\n",
        "java" => "class Main { public static void main(String[] a) { System.out.println(0); } }\n",
        "python" => "#!/usr/bin/env python3\nprint(0)\n",
        "go" => "package main\nimport \"fmt\"\nfunc main() { fmt.Println(0) }\n",
        "rust" => "#![allow(unused)]\nfn main() { println!(\"0\"); }\n",
        _ => "#!/usr/bin/env node\nconsole.log(0);\n",
    };
    let name = format!("ada_101_901_solution.{}", extension(language));
    let desk = classroom(&[(&name, source)]);
    let flags = "[flags]\nc = [\"-Wall\", \"-Werror\"]\ncpp = [\"-Wall\", \"-Werror\"]\n";
    desk.exercise("double", &format!("{flags}[[case]]\nstdin = \"0\"\nexpect = \"0\"\n")).write(
        "out/overrides.csv",
        "ada,1,\"See C:\\users and \\\\users */ \u{2028} \\\nwhy??/\nend\"",
    );
    grade(&desk, &[]).expect(0, &[]);
    let returned = String::from_utf8(feedback_zip(&desk).remove(&name).unwrap()).unwrap();
    assert!(returned.contains("See C:"), "{returned}");
    assert_eq!(returned.starts_with("#!"), source.starts_with("#!/"), "{returned}");
    let file = format!("solution.{}", extension(language));
    desk.write(&file, returned);
    assert_verdict(&desk.test(&["double", &file]), "pass", &[]);
}
for_each_language!(the_returned_source_still_runs);

#[test]
fn moodle_gets_a_file_for_each_folder_and_keeps_its_comments() {
    needs!("c");
    let markup = ZERO.replace("\"0\"", "\"<b>\"");
    let desk = classroom(&[
        ("ada_Ada Lee_11_assignsubmission_file/solution.c", &markup),
        ("Bo_12_assignsubmission_file_/solution.c", RIGHT),
    ]);
    desk.write(
        "book.csv",
        "Identifier,Full name,Grade,Maximum Grade,Last modified (grade),Feedback comments\n\
         Participant 11,Ada Lee,,6,-,\nParticipant 12,Bo,,6,-,<p>See me</p>\nParticipant 13,Cy,,6,-,Where is it?\n",
    );
    grade(&desk, &["--gradebook", "book.csv"])
        .expect(0, &["and 1 comment", "which was kept (1): Bo (12)"]);
    let reader = csv::Reader::from_path(desk.path("out/gradebook.csv")).unwrap();
    let comments: Vec<_> = reader.into_records().map(|row| row.unwrap()[5].to_owned()).collect();
    assert!(
        comments[0].contains("Score: 0 of 6") && comments[0].contains("&lt;b&gt;"),
        "{comments:?}"
    );
    assert_eq!(comments[1..], ["<p>See me</p>", "Where is it?"]);
    assert_eq!(
        Vec::from_iter(feedback_zip(&desk).into_keys()),
        [
            "Bo_12_assignsubmission_file_/feedback.txt",
            "ada Ada Lee_11_assignsubmission_file/feedback.txt"
        ]
    );
}

#[test]
fn blackboard_takes_the_feedback_as_html() {
    needs!("c");
    let desk = classroom(&[("HW_ada_attempt_2026-10-01-08-00-00_solution.c", RIGHT)]);
    desk.write(
        "book.csv",
        "Username,HW [Total Pts: 6 Score] |1,Feedback to Learner,Feedback Format\nada\n",
    );
    grade(&desk, &["--gradebook", "book.csv"]).expect(0, &[]);
    let book = desk.read("out/gradebook.csv");
    assert!(
        book.contains("\nada,6,\"<pre>ada\nScore: 6 of 6") && book.ends_with("</pre>\",HTML\n"),
        "{book}"
    );
}

#[test]
fn each_distinct_failure_is_explained_once_and_hidden_ones_on_request() {
    needs!("python");
    let source =
        "n = int(input())\nif n < 3:\n    raise KeyError('small')\nprint(n if n > 9 else [][n])\n";
    let desk = classroom(&[("ada.py", source)]);
    let case =
        |n: u32| format!("[[case]]\nstdin = \"{n}\"\nexpect = \"{}\"\nhidden = {}\n", 2 * n, n > 9);
    desk.exercise("double", &[1, 2, 5, 4321].map(case).concat());
    grade(&desk, &[]).expect(0, &[]);
    let feedback = desk.read("out/feedback/ada.txt");
    assert_eq!(
        [feedback.matches("raise KeyError").count(), feedback.matches("[][n]").count()],
        [1, 1],
        "{feedback}"
    );
    assert!(!feedback.contains("8642"), "{feedback}");

    grade(&desk, &["--reveal-hidden"]).expect(0, &["Graded 0;"]);
    assert!(String::from_utf8_lossy(&feedback_zip(&desk)["ada.txt"]).contains("8642"));
    grade(&desk, &[]).expect(0, &[]);
    assert_eq!(desk.read("out/feedback/ada.txt"), feedback);
}
