//! Tests that each course system's download, however messy, gives the expected grades.

use std::io::{Cursor, Write};
use std::os::unix::fs::{PermissionsExt, symlink};

use flate2::write::GzEncoder;
use zip::write::SimpleFileOptions;

use crate::classroom::{HALF, RIGHT, SPEC, ZERO, classroom, files, grade, table, unzip, zip};
use crate::support::{Ran, needs};

/// Grades the download as a folder, as a zip, and as a zip with a folder around it.
#[track_caller]
fn check(download: &[(&str, &str)], layout: &str, expected: &[&str]) {
    let desk = classroom(download);
    let wrapped: Vec<_> =
        download.iter().map(|(name, text)| (format!("hw 1/{name}"), text)).collect();
    let junk = [("__MACOSX/hw 1/._x".to_owned(), &"junk"), (".DS_Store".to_owned(), &"junk")];
    desk.write("flat.zip", zip(download))
        .write("wrapped.zip", zip(&[&wrapped[..], &junk].concat()));
    for path in ["class", "flat.zip", "wrapped.zip"] {
        desk.run(&["grade", "double", path, "--out", "out"]).expect(0, &[layout]);
        assert_eq!(
            table(&desk, &["student", "id", "score", "verdict", "late"]),
            expected,
            "{path}"
        );
    }
}

#[test]
fn canvas() {
    needs!("c");
    let with_header = "#include \"solution.h\"\nint main(void) { run(); }\n";
    check(
        &[
            ("ada_lee_101_9001_solution.c", ZERO),
            ("ada_lee_101_9050_Solution-2.C", RIGHT),
            ("bo2_LATE_102_9002_solution.c", HALF),
            ("bo2_103_9003_solution.c.txt", RIGHT),
            ("cy_104_9004_solution-1.c", with_header),
            ("cy_104_9005_solution-1.h", &RIGHT.replace("main", "run")),
            ("cz_107_9007_solution.c", &with_header.replace("solution.h", "part-2.h")),
            ("cz_107_9008_part-2.h", &RIGHT.replace("main", "run")),
            ("da_108_9009_solution-7.c", ZERO),
            ("da_108_9010_solution-3f2a1b9c-77aa-4bcd-9e01-0123456789ab.c", with_header),
            (
                "da_108_9011_solution-3f2a1b9c-77aa-4bcd-9e01-012345678901.h",
                &RIGHT.replace("main", "run"),
            ),
            ("dee_105_9006_essay.pdf", "%PDF-1.4"),
            ("李雷_106_text.html", "<p>sorry</p>"),
            ("emailed.c", RIGHT),
        ],
        "a Canvas download",
        &[
            "ada_lee|101|6|pass|",
            "bo2|102|3|wrong-answer|yes",
            "bo2|103|6|pass|",
            "cy|104|6|pass|",
            "cz|107|6|pass|",
            "da|108|6|pass|",
            "dee|105|0|missing|",
            "emailed|emailed|6|pass|",
            "李雷|106|0|missing|",
        ],
    );
}

#[test]
fn moodle() {
    needs!("c");
    check(
        &[
            ("Ada Lee-Ng_11_assignsubmission_file/solution.c", RIGHT),
            ("Ada Lee-Ng_11_assignsubmission_onlinetext/onlinetext.html", "hello"),
            ("Jose\u{301} 2_12_assignsubmission_file_/src/solution.c", HALF),
            ("Zoe_13_assignsubmission_file_my_answer.c", ZERO),
        ],
        "a Moodle download",
        &["Ada Lee-Ng|11|6|pass|", "José 2|12|3|wrong-answer|", "Zoe|13|1|wrong-answer|"],
    );
}

#[test]
fn blackboard() {
    needs!("c");
    check(
        &[
            ("HW_1_a_lee_attempt_2025-09-30-23-00-00_solution.c", RIGHT),
            ("HW_1_a_lee_attempt_2025-10-01-08-00-00_other.c", HALF),
            (
                "HW_1_a_lee_attempt_2025-10-01-08-00-00.txt",
                "Name: Ada Lee (a_lee)\r\nAssignment: HW_1",
            ),
            ("HW_1_a_ng2_attempt_2025-10-01-09-00-00_solution.c", RIGHT),
            ("HW_1_a_zo_attempt_2025-10-01-09-00-00.txt", "Name: Al Zo (a_zo)\n"),
        ],
        "a Blackboard download",
        &["a_ng2|a_ng2|6|pass|", "Ada Lee|a_lee|3|wrong-answer|", "Al Zo|a_zo|0|missing|"],
    );
}

#[test]
fn brightspace() {
    needs!("c");
    check(
        &[
            ("11-500 - Ada Lee-Ng - Oct 9, 2025 1122 AM/solution.c", ZERO),
            ("11-500 - Ada Lee-Ng - Oct 9, 2025 105 PM/solution.c", RIGHT),
            ("12-500 - Bo Li - Sep 30, 2025 900 AM - my - try.c", HALF),
            ("13-500 - N0123 - Cy Oz- 9 October 2025 1122 - solution.c", RIGHT),
            ("13-500 - N0123 - Cy Oz- 8. Oktober 2025 2359 - solution.c", ZERO),
            ("14-500 - Di Wu- Oct 9, 2025 1122 AM/solution.c", "#include \"later.h\"\n"),
            ("14-500 - Di Wu- Oct 9, 2025 1125 AM/later.h", RIGHT),
            ("15-500 - Ed Yi - Oct 9, 2025 1122 AM/solution.c", ZERO),
            ("15-500 - Ed Yi - Oct 9, 2025 1125 AM/fixed.c", RIGHT),
            ("15-500 - Ed Yi - Oct 9, 2025 1130 AM/essay.pdf", "%PDF"),
            ("index.html", "<html>"),
        ],
        "a Brightspace download",
        &[
            "Ada Lee-Ng|11|6|pass|",
            "Bo Li|12|3|wrong-answer|",
            "Cy Oz|13|6|pass|",
            "Di Wu|14|6|pass|",
            "Ed Yi|15|6|pass|",
        ],
    );
}

#[test]
fn gradescope() {
    needs!("c");
    let metadata = "---
submission_7:
  :submitters:
  - :name: Ada Lee
    :sid: '007'
    :email: ada@example.edu
  - :name: Bo Li
    :sid: 12
  :created_at: &1 2025-10-01 10:00:00.000000000 Z
  :history:
  - :created_at: *1
submission_8:
  :submitters:
  - :name: Zoë
    :sid:
    :email: zoe@example.edu
submission_9:
  :submitters:
  - :name: No Folder
    :sid: '14'
";
    check(
        &[
            ("assignment_5_export/submission_7/solution.c", RIGHT),
            ("assignment_5_export/submission_8/solution.c", HALF),
            ("assignment_5_export/submission_metadata.yml", metadata),
        ],
        "a Gradescope download",
        &[
            "Ada Lee|007|6|pass|",
            "Bo Li|12|6|pass|",
            "No Folder|14|0|missing|",
            "Zoë|zoe@example.edu|3|wrong-answer|",
        ],
    );
}

#[test]
fn plain_folders_clones_and_files() {
    needs!("c", "python");
    check(
        &[
            ("README.md", "for the graders"),
            ("ada_lee-2/solution.c", RIGHT),
            ("bo/.git/HEAD", "ref"),
            ("bo/src/main.c", HALF),
            ("cy.j_3.py", "print(2 * int(input()))"),
            ("dee/.git/HEAD", "ref"),
            ("eve.pdf", "%PDF"),
        ],
        "plain folders or files",
        &[
            "ada_lee-2|ada_lee-2|6|pass|",
            "bo|bo|3|wrong-answer|",
            "cy.j_3|cy.j_3|6|pass|",
            "dee|dee|0|missing|",
            "eve|eve|0|missing|",
        ],
    );
    check(&[("ada/solution.c", RIGHT)], "plain", &["ada|ada|6|pass|"]);
}

fn tarball(name: &str, size: u64, content: impl std::io::Read) -> Vec<u8> {
    let mut tar = tar::Builder::new(GzEncoder::new(Vec::new(), flate2::Compression::fast()));
    let mut header = tar::Header::new_gnu();
    header.set_size(size);
    tar.append_data(&mut header, name, content).unwrap();
    tar.into_inner().unwrap().finish().unwrap()
}

#[test]
fn archives_within_the_download_are_opened_and_tidied() {
    needs!("c");
    let desk = classroom(&[]);
    let project = zip(&[("hw\\solution.c", RIGHT), ("__MACOSX/hw/._solution.c", "junk")]);
    let mut download = zip(&[
        ("Ren#_1_assignsubmission_file/hw.zip", zip(&[("inner.zip", project)])),
        (
            "Bo_2_assignsubmission_file/hw.tar.gz",
            tarball("./a/solution.c", HALF.len() as u64, HALF.as_bytes()),
        ),
    ]);
    // The zip library writes only UTF-8 names, so patch the bytes. In CP437, 0x82 is é.
    for at in 0..download.len() {
        if download[at..].starts_with(b"Ren#") {
            download[at + 3] = 0x82;
        }
    }
    desk.write("class", download);
    grade(&desk, &[]).expect(0, &[]);
    assert_eq!(table(&desk, &["student", "score"]), ["Bo|3", "René|6"]);
    assert_eq!(files(&desk, "out/submissions"), ["Bo/solution.c", "René/solution.c"]);
}

#[test]
fn a_bad_archive_is_refused_for_that_student_alone() {
    needs!("c");
    let desk = classroom(&[("good/solution.c", RIGHT), ("torn/hw.zip", "PK torn")]);
    let mut linked = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let target = desk.path("class/good/solution.c").display().to_string();
    linked.add_symlink("solution.c", target, SimpleFileOptions::default()).unwrap();
    let mut member = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    member.write_all(&[0; 1 << 20]).unwrap();
    let bomb =
        [tarball("big.dat", 200 << 20, &[][..]), member.finish().unwrap().repeat(200)].concat();
    let many: Vec<_> = (0..2001).map(|n| (format!("{n}.txt"), "")).collect();
    desk.write("class/bomb.tgz", bomb)
        .write("class/deep.zip", (0..4).fold(Vec::new(), |inner, _| zip(&[("a.zip", inner)])))
        .write("class/huge.zip", zip(&[("solution.c", " ".repeat(2 << 20))]))
        .write("class/link.zip", linked.finish().unwrap().into_inner())
        .write("class/many.zip", zip(&many))
        .write("class/slip.zip", zip(&[("../../../../../solution.c", RIGHT)]));

    grade(&desk, &[]).expect(
        0,
        &[
            "more than 128 MiB",
            "nested more than 3 deep",
            "solution.c is larger than the limit of 1 MiB",
            "it is a link",
            "more than 2000 files",
            "leads out of the submission",
            "it is damaged",
        ],
    );
    let expected = ["bomb|", "deep|", "good|6", "huge|", "link|", "many|", "slip|", "torn|"];
    assert_eq!(table(&desk, &["student", "score"]), expected);
    assert!(!desk.path("solution.c").exists());
    assert!(files(&desk, "out/.harness/scratch").is_empty());
}

#[test]
fn executables_are_not_run_and_links_not_followed() {
    needs!("c");
    let desk = classroom(&[
        ("ada/solution.c", RIGHT),
        ("bo/solution", "#!/bin/sh\necho 0\n"),
        ("cy/x.md", ""),
    ]);
    std::fs::set_permissions(desk.path("class/bo/solution"), PermissionsExt::from_mode(0o755))
        .unwrap();
    symlink("../ada/solution.c", desk.path("class/cy/solution.c")).unwrap();
    symlink("ada", desk.path("class/dee")).unwrap();
    grade(&desk, &[]).expect(0, &["it is a link"]);
    assert_eq!(
        table(&desk, &["student", "score", "verdict"]),
        ["ada|6|pass", "bo||missing", "cy||missing", "dee||missing"]
    );
}

#[test]
fn guesses_and_open_questions_are_listed() {
    needs!("c");
    let desk = classroom(&[
        ("ada/first.c", RIGHT),
        ("ada/second.c", HALF),
        ("bo/solution.c", HALF),
        ("bo/solution_final.c", RIGHT),
        ("cy/solution.c", &ZERO.replace('\n', " \r\n\r\n")),
        ("roster.csv", ""),
    ]);
    desk.write("exercises/double/starter/solution.c", ZERO);
    grade(&desk, &[]).expect(
        0,
        &[
            "ada: no score yet: more than one file could be the submission: first.c, second.c",
            "bo: solution.c was graded, and not solution_final.c",
            "cy: the starter file is untouched",
            "Not taken as any student's work: roster.csv",
        ],
    );
    assert_eq!(table(&desk, &["student", "score"]), ["ada|", "bo|3", "cy|0"]);
    assert_eq!(files(&desk, "out/submissions/ada"), ["first.c", "second.c"]);
}

#[test]
fn a_layout_that_would_merge_people_is_not_taken_unless_named() {
    needs!("c");
    let desk =
        classroom(&[("hw_1_20250001_solution.c", RIGHT), ("hw_1_20250002_solution.c", HALF)]);
    grade(&desk, &[]).expect(0, &["plain folders", "add --layout"]);
    assert_eq!(
        table(&desk, &["student", "score"]),
        ["hw_1_20250001_solution|6", "hw_1_20250002_solution|3"]
    );
    grade(&desk, &["--layout", "canvas"]).expect(0, &["with 1 student", "a later version"]);
    grade(&desk, &["--layout", "moodle"]).expect(2, &["no file is named as in a Moodle download"]);

    let desk = classroom(&[("hw_1_2025_ada.c", RIGHT), ("hw_1_2025_bo.c", HALF)]);
    grade(&desk, &["--layout", "plain"]).expect(0, &["with 2 students"]);
}

#[test]
fn a_layout_is_judged_by_all_that_it_would_merge() {
    needs!("c");
    for (names, recognised) in [
        ("hw_1_20250001_ada.zip hw_1_20250002_bo.zip", "plain folders or files, with 2"),
        ("hw_1_2025_ada.c hw_1_2025_bo.c", "plain folders or files, with 2"),
        ("hw_1_101_ada.c hw_1_102_bo.c hw_1_103_cy.c", "plain folders or files, with 3"),
        ("hw_1_101_ada.zip hw_1_102_bo/solution.c", "plain folders or files, with 2"),
        (
            "s_1_101_a.zip s_1_102_b.zip s_1_103_c.zip s_2_104_d.zip s_2_105_e.zip",
            "plain folders or files, with 5",
        ),
        (
            "ada_1_101_solution-1.c ada_1_102_a.c ada_1_103_b.c ada_1_104_c.c",
            "Canvas download, with 1",
        ),
        (
            "ada_1_101_ada1.zip ada_1_102_ada2.zip bo_2_103_bo1.zip bo_2_104_bo2.zip",
            "Canvas download, with 2",
        ),
    ] {
        let desk = classroom(&[]);
        for name in names.split(' ') {
            let content =
                if name.ends_with(".zip") { zip(&[("solution.c", RIGHT)]) } else { RIGHT.into() };
            desk.write(&format!("class/{name}"), content);
        }
        grade(&desk, &[]).expect(0, &[recognised]);
    }
}

#[test]
fn a_file_whose_name_differs_only_in_case_is_not_its_own_rival() {
    needs!("python");
    let desk = classroom(&[
        ("ada_101_900_notes.txt", "Hi."),
        ("ada_101_901_Twice.py", "print(2 * int(input()))"),
    ]);
    let spec = format!("format = 1\ntitle = \"T\"\nhand_in = [\"twice.py\"]\n{SPEC}");
    desk.write("exercises/double/exercise.toml", spec);
    grade(&desk, &[]).expect(0, &[]);
    assert_eq!(table(&desk, &["score", "attention"]), ["6|"]);
    let feedback = unzip(&std::fs::read(desk.path("out/feedback.zip")).unwrap());
    assert_eq!(Vec::from_iter(feedback.keys()), ["ada_101_901_Twice.py"]);
}

#[test]
fn work_beside_a_stub_or_in_another_language_is_never_a_silent_zero() {
    needs!("c", "python");
    let starter = "int main(void) { return 0; }\n";
    let desk = classroom(&[
        ("comments/solution.c", "// TODO\n"),
        ("comments/main.c", RIGHT),
        ("starter/solution.c", starter),
        ("starter/solution.py", "print(2 * int(input()))"),
        ("stale/solution.c", ZERO),
        ("stale/final.c", RIGHT),
        ("spare/solution.c", RIGHT),
        ("spare/scratch.c", ZERO),
        ("kotlin/solution.kt", "fun main() {}"),
        ("notebook/solution.c", starter),
        ("notebook/work.ipynb", "{}"),
        ("pasted/answer.txt", RIGHT),
        ("prose/sorry.txt", "I ran out of time."),
    ]);
    desk.write("exercises/double/starter/solution.c", starter);
    grade(&desk, &[]).expect(0, &[]);
    let foreign = "this may be code that the harness cannot grade";
    assert_eq!(
        table(&desk, &["student", "score", "attention"]),
        [
            "comments|6|the file is named main.c, not solution.c; main.c was graded, and not solution.c",
            &format!("kotlin||no score yet: {foreign}: solution.kt"),
            &format!(
                "notebook||no score yet: solution.c has no work in it, and {foreign}: work.ipynb"
            ),
            &format!("pasted||no score yet: {foreign}: answer.txt"),
            "prose|0|scores 0: no source file was handed in, only sorry.txt",
            "spare|6|",
            "stale|1|solution.c was graded, and not final.c",
            "starter|6|solution.py was graded, and not solution.c",
        ]
    );
    assert_eq!(desk.test(&["double", "class/comments"])["verdict"], "pass");
}

#[test]
fn a_virtual_environment_of_any_name_is_junk() {
    needs!("c");
    let mut project =
        vec![("main.c".to_owned(), RIGHT), ("mine/pyvenv.cfg".to_owned(), "home = /")];
    project.push(("mine/bin/solution.py".to_owned(), "print(0)"));
    project.extend((0..2001).map(|n| (format!("mine/lib/{n}.py"), "print(0)")));
    let desk = classroom(&[
        ("here/main.c", RIGHT),
        ("here/pyvenv.cfg", ""),
        ("here/bin/solution.py", "print(0)"),
    ]);
    desk.write("class/zipped.zip", zip(&project));
    grade(&desk, &[]).expect(0, &[]);
    assert_eq!(table(&desk, &["student", "score"]), ["here|6", "zipped|6"]);
    assert_eq!(desk.test(&["double", "class/here"])["verdict"], "pass");
}

#[test]
fn a_required_name_is_judged_without_the_systems_marks() {
    needs!("c");
    let desk = classroom(&[
        ("ada_101_901_solution-2.c", RIGHT),
        ("bo_102_902_main.c", RIGHT),
        ("cy_103_903_solution.c.txt", RIGHT),
    ]);
    desk.exercise("double", &format!("require_file_name = true\n{SPEC}"));
    grade(&desk, &[]).expect(0, &["bo (102): the file is named main.c, not solution.c"]);
    assert_eq!(table(&desk, &["verdict"]), ["pass", "compile-error", "compile-error"]);
}

#[test]
fn results_inside_the_download_are_no_student() {
    needs!("c");
    let desk = classroom(&[("ada/solution.c", RIGHT), ("bo/solution.c", HALF)]);
    for out in ["class/first", "class/results/second", "class/results/second"] {
        desk.run(&["grade", "double", "class", "--out", out]).expect(0, &["with 2 students"]);
    }
    desk.run(&["grade", "double", "class", "--out", "class"]).expect(2, &["choose another --out"]);
}

#[test]
fn what_is_no_download_is_an_error() {
    let desk = classroom(&[("README.md", "")]);
    grade(&desk, &[]).expect(2, &["holds no submission"]);
    for (path, advice) in [("class/README.md", "is not a whole zip"), ("absent", "check the name")]
    {
        desk.run(&["grade", "double", path, "--out", "out"]).expect(2, &[advice]);
    }
    assert!(!desk.path("out").exists());
}

#[test]
fn grading_without_confinement_takes_a_flag() {
    needs!("c");
    let desk = classroom(&[("ada/solution.c", RIGHT)]);
    let mut command = desk.command(&["grade", "double", "class", "--out", "out"]);
    command.env("HARNESS_SANDBOX", "portable");
    Ran::of(&mut command).expect(2, &["your files and the network", "--no-sandbox"]);
    Ran::of(command.arg("--no-sandbox")).expect(0, &["1 pass"]);
}

#[test]
fn a_time_limit_that_this_machine_chose_is_named() {
    needs!("c");
    let desk = classroom(&[("ada.c", RIGHT)]);
    desk.write("twice/problem.yaml", "name: Twice\n")
        .write("twice/data/secret/1.in", "2\n")
        .write("twice/data/secret/1.ans", "4\n")
        .write("twice/submissions/accepted/right.c", RIGHT);
    let grade = || desk.run(&["grade", "./twice", "class", "--out", "out"]);
    grade().expect(0, &["twice states no time limit, so this machine's was used"]);
    desk.write("twice/.timelimit", "2\n");
    assert!(!grade().expect(0, &[]).stdout.contains("time limit"));
}
