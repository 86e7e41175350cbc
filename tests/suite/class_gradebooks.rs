//! Tests how `grade` fills in an instructor's gradebook.

use std::fs;

use crate::classroom::{HALF, RIGHT, canvas_class, classroom, grade, table, utf16};
use crate::support::{Desk, Ran, needs};

#[test]
fn canvas_is_sent_only_the_cells_that_we_fill() {
    needs!("c");
    let export = "\u{feff}Student,ID,SIS Login ID,Section,Notes,Quiz (7),\"Double, it (8)\",Current Score\r\n\
         ,,,,,,Manual Posting,\r\n    Points Possible,,,,,5.00,10.00,(read only)\r\n\
         \"Lee, \"\"Ada\"\"\",101,ada,\"A\nB\",shy,4.00,,80\r\n\r\n\
         \"Li, Bo\",102,bo,A,,,9.00,\r\n\"Li, Bo\",103,bo2,A,,,7.00,\r\n\
         \"Ng, Cy\",104,cy,A,,,EX,\r\n\"Zo, Al\",105,al,A,,,,";
    let upload = "\u{feff}Student,ID,SIS Login ID,Section,\"Double, it (8)\"\r\n,,,,Manual Posting\r\n    \
         Points Possible,,,,10.00\r\n\"Lee, \"\"Ada\"\"\",101,ada,\"A\nB\",10\r\n";
    let desk = canvas_class();
    desk.write("book.csv", export);
    grade(&desk, &["--gradebook", "book.csv"]).expect(2, &["--column: Quiz (7); Double, it (8)"]);
    grade(&desk, &["--gradebook", "book.csv", "--column", "essay"])
        .expect(2, &["no column `essay`"]);
    grade(&desk, &["--gradebook", "book.csv", "--column", "double, it"]).expect(
        0,
        &[
            "1 grade in `Double, it (8)`, out of 10",
            "not in the gradebook (1): extra (199)",
            "so left alone (1): Zo, Al (105)",
            "left alone in the gradebook (1): Li, Bo (103)",
            "such as EX, so left alone (1): Ng, Cy (104)",
            "(1): Li, Bo (102), 9.00 and not 1.67",
        ],
    );
    assert_eq!(desk.read("out/gradebook.csv"), upload);
    grade(&desk, &["--gradebook", "book.csv", "--column", "double, it", "--replace-grades"])
        .expect(0, &["was replaced (1): Li, Bo (102), 9.00 by 1.67", "such as EX"]);
    assert_eq!(desk.read("out/gradebook.csv"), format!("{upload}\"Li, Bo\",102,bo,A,1.67\r\n"));
    assert_eq!(desk.read("book.csv"), export);
}

#[test]
fn a_regrade_replaces_our_grades_and_keeps_a_persons() {
    needs!("c");
    let names = ["aa_101_901_solution.c", "bb_102_902_solution.c", "cc_103_903_solution.c"];
    let desk = classroom(&names.map(|name| (name, HALF)));
    let upload = |[aa, bb, cc]: [&str; 3]| {
        let rows = format!("Aa,101,{aa}\nBb,102,{bb}\nCc,103,{cc}\n");
        desk.write("book.csv", format!("Student,ID,HW (1)\nPoints Possible,,12\n{rows}"));
        grade(&desk, &["--gradebook", "book.csv"]).expect(0, &[]);
        desk.read("out/gradebook.csv").lines().skip(2).collect::<Vec<_>>().join(" ")
    };
    // A person had already given Cc the grade that we give.
    assert_eq!(upload(["", "", "6.00"]), "Aa,101,6 Bb,102,6 Cc,103,6");
    for name in names {
        desk.write(&format!("class/{name}"), RIGHT);
    }
    // Running twice without an upload shows that the harness still knows the older grade as its
    // own.
    for _ in 0..2 {
        assert_eq!(upload(["6.00", "8.00", "6.00"]), "Aa,101,12");
    }
    assert_eq!(upload(["12.00", "8.00", "6.00"]), "Aa,101,12");
    // A person has put our first grade back.
    assert_eq!(upload(["6.00", "8.00", "6.00"]), "");

    desk.write("out/.harness/gradebook.json", "{");
    grade(&desk, &["--gradebook", "book.csv"]).expect(2, &["gradebook.json", "or delete it"]);
}

#[test]
fn what_a_spreadsheet_added_or_moved_is_not_uploaded() {
    needs!("c");
    let desk = classroom(&[("aa_101_901_solution.c", HALF)]);
    fill(
        &desk,
        "‹Grades for week 2\n›Student,‹Notes,›Section,ID,HW (1)\nPoints Possible,‹,›,,10\nAa,‹shy,›A,101,«5»\n‹Total,,,,17\n›",
    );
    fill(
        &desk,
        "ORGDEFINEDID,FIRST NAME,LAST NAME,HW POINTS GRADE <NUMERIC MAXPOINTS:10>\n#1,A,A,«5»\n",
    );
}

#[test]
fn clones_are_found_by_the_login_after_the_assignments_name() {
    needs!("c");
    let desk = classroom(&[("hw-2-a-lee/solution.c", RIGHT), ("hw-2-ang/solution.c", HALF)]);
    fill(&desk, "Student,ID,SIS Login ID,HW (1)\n\"Lee, Ada\",1,a-lee,«6»\n\"Ng, Al\",2,ang,«3»\n")
        .expect(0, &["by the login that ends the folder's name (2)"]);
    assert_eq!(table(&desk, &["student", "id"]), ["Lee, Ada|hw-2-a-lee", "Ng, Al|hw-2-ang"]);
}

#[test]
fn a_localised_moodle_worksheet_keeps_its_encoding_and_commas() {
    needs!("c");
    let desk = classroom(&[
        ("Jürgen Öz_11_assignsubmission_file/solution.c", HALF),
        ("Bo Li_12_assignsubmission_file/solution.c", RIGHT),
    ]);
    let worksheet = |s: char, [first, second]: [&str; 2]| {
        format!(
            "ID{s}Vollständiger Name{s}Status{s}Bewertung{s}Bestwertung{s}Zuletzt geändert (Bewertung)\n\
             Teilnehmer/in11{s}Jürgen Öz{s}Abgegeben{s}{first}{s}\"15,00\"{s}-\n\
             Teilnehmer/in12{s}Bo Li{s}Abgegeben{s}{second}{s}\"15,00\"{s}-\n"
        )
    };
    let latin1 = |text: &str| text.chars().map(|c| c as u8).collect::<Vec<_>>();
    let encodings = [|text: &str| text.as_bytes().to_vec(), utf16, latin1];
    for (encode, (separator, half)) in
        encodings.iter().zip([(',', "\"7,5\""), ('\t', "7,5"), (';', "7,5")])
    {
        desk.write("book.csv", encode(&worksheet(separator, ["", ""])));
        grade(&desk, &["--gradebook", "book.csv"])
            .expect(0, &["2 grades in `Bewertung`, out of 15"]);
        let filled = fs::read(desk.path("out/gradebook.csv")).unwrap();
        assert_eq!(filled, encode(&worksheet(separator, [half, "15"])));
    }
}

#[test]
fn plain_folders_are_found_by_login_or_name_but_never_among_namesakes() {
    needs!("c");
    let desk = classroom(&[("alee.c", RIGHT), ("Bo Li.c", RIGHT), ("cy_ng.c", HALF)]);
    let export = |[ada, cy]: [&str; 2]| {
        format!(
            "Student,ID,SIS Login ID,HW\n\"Lee, Ada\",1,alee@example.edu{ada}\n\"Li, Bo\",2,b1,\n\"Li, Bo\",3,b2,\n\"Ng, Cy\",4,c,{cy}\n"
        )
    };
    desk.write("book.csv", export(["", ""]));
    grade(&desk, &["--gradebook", "book.csv"])
        .expect(0, &["unscaled", "none was filled (1): Bo Li"]);
    assert_eq!(
        desk.read("out/gradebook.csv"),
        "Student,ID,SIS Login ID,HW\n\"Lee, Ada\",1,alee@example.edu,6\n\"Ng, Cy\",4,c,3\n"
    );

    desk.write("book.csv", "name,mark\nada,1\n");
    grade(&desk, &["--gradebook", "book.csv"]).expect(2, &["neither a Canvas gradebook export"]);
}

/// Fills in `book`, in which each `«7»` is a cell that must be empty before and hold 7 afterwards,
/// and each `‹text›` is in the export but must not be in the file to upload.
#[track_caller]
fn fill(desk: &Desk, book: &str) -> Ran {
    let without = |marks: [char; 2], other_marks: [char; 2]| {
        book.split(marks).step_by(2).collect::<String>().replace(other_marks, "")
    };
    desk.write("book.csv", without(['«', '»'], ['‹', '›']));
    let ran = grade(desk, &["--gradebook", "book.csv"]);
    ran.expect(0, &[]);
    assert_eq!(desk.read("out/gradebook.csv"), without(['‹', '›'], ['«', '»']), "{}", ran.stdout);
    ran
}

#[test]
fn every_member_of_a_moodle_team_gets_its_grade() {
    needs!("c");
    let desk = classroom(&[
        ("Ramp;D 11_12_assignsubmission_file/solution.c", RIGHT),
        ("Blue_11_assignsubmission_file/solution.c", HALF),
        ("Gone_14_assignsubmission_file/solution.c", RIGHT),
    ]);
    let members = "Participant 11,Ann Aa,S,R&D_11,«100»,100\nParticipant 12,Bob Bb,S,Blue,«50»,100\n\
                   Participant 13,Cy Cc,S,R&D_11,«100»,100\nParticipant 14,Di Dd,S,R&D_1.1,,100\n";
    for headings in [
        "Identifier,Full name,Status,Group,Grade,Maximum",
        "ID,Name,Status,Gruppe,Note,Bestwertung",
    ] {
        fill(&desk, &format!("{headings}\n{members}"))
            .expect(0, &["another name under this id, so it was left alone (1): Gone (14)"]);
    }
    // Without a team column, a group's number must not be taken for a participant's id.
    fill(&desk, "Identifier,Full name,Grade,Maximum\nParticipant 11,Ann Aa,,100\n");

    let older = classroom(&[("Red-Ann Aa_11_assignsubmission_file_/solution.c", HALF)]);
    fill(&older, "Identifier,Full name,Group,Grade,Maximum\nParticipant 11,Ann Aa,Red,«5»,10\n");
    let blind = classroom(&[("Participant_11_assignsubmission_file/solution.c", HALF)]);
    fill(&blind, "Identifier,Status,Grade,Maximum\nParticipant 11,Submitted,«5»,10\n");
}

#[test]
fn a_scale_takes_no_number() {
    needs!("c");
    let desk = classroom(&[("Ann Aa_11_assignsubmission_file/solution.c", RIGHT)]);
    for headings in ["Identifier,Full name,Grade,Scale", "ID,Name,Bewertung,Skala"] {
        fill(&desk, &format!("{headings}\nParticipant 11,Ann Aa,,\"1\n2\"\n"))
            .expect(0, &["on a scale"]);
    }
}

#[test]
fn canvas_groups_and_anonymous_grading_are_explained() {
    needs!("c");
    let export = "Student,ID,HW (1)\nPoints Possible,,6\n\"Aa, Ann\",101,«6»\n‹\"Bb, Bob\",102,\n›";
    let groups = classroom(&[("group1_101_901_solution.c", RIGHT)]);
    fill(&groups, export).expect(0, &["These look like groups: group1."]);
    let alone = classroom(&[("aaann_101_901_solution.c", RIGHT)]);
    assert!(!fill(&alone, export).stdout.contains("group"));
    let anonymous =
        classroom(&[("anon_101_901_solution.c", RIGHT), ("anon_aB3x9_902_solution.c", RIGHT)]);
    let said = fill(&anonymous, "Student,ID,HW (1)\n‹\"Aa, Ann\",101,\n›").stdout;
    assert!(said.contains("is anonymous") && !said.contains("Ann"), "{said}");
}

#[test]
fn points_possible_may_have_a_thousands_separator() {
    needs!("c");
    let desk = classroom(&[("aa_101_901_solution.c", HALF)]);
    let export = |all: &str, half: &str| {
        format!("Student;ID;HW (1)\nPoints Possible;;{all}\nAa;101;{half}\n")
    };
    for (all, half) in [
        ("1,001.00", "«500.5»"),
        ("1.001,00", "«500,5»"),
        ("1\u{a0}001,00", "«500,5»"),
        ("1'000", "«500»"),
    ] {
        fill(&desk, &export(all, half));
    }
    for (all, advice) in [("1,000", "could be 1000 or 1"), ("10,00,0", "not a number")] {
        desk.write("book.csv", export(all, ""));
        grade(&desk, &["--gradebook", "book.csv"]).expect(2, &["line 2", advice]);
    }
}

#[test]
fn blackboard_and_brightspace_exports() {
    needs!("c");
    let desk = classroom(&[
        ("HW_a_lee_attempt_2025-10-01-08-00-00_solution.c", HALF),
        ("HW_bo_attempt_2025-10-01-08-00-00_solution.c", RIGHT),
    ]);
    let export = "\"Last Name\",\"First Name\",\"Username\",‹\"Total [Total Pts: up to 15 Score] |1\",›\"HW [Total Pts: 15 Score] |2\"\n\
                  \"Lee\",\"Ada\",\"a_lee\",‹\"\",›\"«7.5»\"\n‹\"Lee\",\"Al\",\"alee\",\"\",\"\"\n›";
    fill(&desk, export);
    desk.write("book.csv", utf16("Username\tHW [Total Pts: 15 Score] |2\nbo\tNeeds Grading\n"));
    grade(&desk, &["--gradebook", "book.csv"]).expect(0, &[]);
    assert_eq!(
        fs::read(desk.path("out/gradebook.csv")).unwrap(),
        utf16("Username\tHW [Total Pts: 15 Score] |2\nbo\t15\n")
    );
    // A person graded an earlier attempt.
    fill(&desk, "Username,HW [Total Pts: 15 Score] |2\n‹bo,Needs Grading(9.00)\n›")
        .expect(0, &["bo, 9.00 and not 15"]);

    let desk = classroom(&[
        ("11-500 - Ada Lee - Oct 9, 2025 1122 AM/solution.c", HALF),
        ("12-500 - N2 - Bo Li - Oct 9, 2025 1122 AM/solution.c", RIGHT),
    ]);
    fill(
        &desk,
        "OrgDefinedId,Last Name,First Name,‹Quiz Text Grade <Text>,›HW Points Grade <Numeric MaxPoints:10 Weight:5>,‹Adjusted Final Grade Numerator,›End-of-Line Indicator\n\
         #N1,Lee,Ada,‹fine,›«5»,‹80,›#\n#N2,Li,Bo,‹,›«10»,‹,›#\n‹#N3,Li,Bo,,,,#\n#11,Zo,Al,,,,#\n›",
    )
    .expect(0, &["by name alone (1): Ada Lee"]);
}
