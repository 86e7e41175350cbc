//! Tests `--against`.

use super::{program, python, rows};
use crate::support::{Desk, needs};

/// Sets up a class in which Ada copied from the Ada of a past term. Two others of that term copied
/// from each other.
fn two_terms() -> Desk {
    let desk = Desk::new();
    desk.write("class/ada.py", program("python", &[2, 1], "_new"))
        .write("class/bob.py", python(&[3, 4]))
        .write("spring/ada.py", python(&[1, 2]))
        .write("spring/yan.py", python(&[5, 6]))
        .write("spring/zoe.py", python(&[5, 6]));
    desk
}

#[test]
fn past_work_is_compared_with_the_class_but_not_with_itself() {
    let desk = two_terms();
    assert_eq!(rows(&desk, &[]), [""; 0]);
    for threshold in [&[][..], &["--min", "0.5"]] {
        let found = rows(&desk, &[&["--against", "spring"], threshold].concat());
        assert_eq!(found, ["ada,ada (past: spring),1.000"]);
    }
    desk.write("autumn/xi.py", python(&[3, 4]));
    let both = ["similar", "class", "--against", "spring", "--against", "autumn"];
    desk.run(&both).expect(0, &["2 students", "4 past submissions", "bob and xi (past: autumn)"]);
    let json = desk.run(&[&both[..], &["--format", "json"]].concat()).json();
    assert_eq!(json["rings"][1]["students"], serde_json::json!(["bob"]));
    assert_eq!(json["rings"][1]["past"], serde_json::json!(["xi (past: autumn)"]));
}

#[test]
fn one_student_can_be_compared_with_a_past_ring() {
    let desk = Desk::new();
    desk.write("class/ada.py", python(&[1, 2, 3, 9])).write("spring/own.py", python(&[4, 5]));
    for at in 0..6 {
        desk.write(&format!("spring/copy{at}.py"), python(&[1, 2, 3]));
    }
    let found = rows(&desk, &["--against", "spring"]);
    assert!(found.len() == 6 && found.iter().all(|row| row.starts_with("ada,copy")), "{found:?}");
}

#[test]
fn grade_searches_again_only_when_the_work_has_changed() {
    needs!("python");
    let desk = two_terms();
    desk.exercise("quiet", "[[case]]\nexpect = \"1\"\n");
    let grade = || {
        desk.run(&["grade", "quiet", "class", "--against", "spring", "--out", "out"])
            .expect(0, &[]);
        desk.read("out/report.html")
    };
    assert!(grade().contains("ada (past: spring)"));
    // A new search would not give this name.
    let kept = "out/.harness/leads.json";
    desk.write(kept, desk.read(kept).replace("past: spring", "past: kept"));
    assert!(grade().contains("ada (past: kept)"));
    desk.write("class/bob.py", python(&[5, 6]));
    let page = grade();
    assert!(page.contains("yan (past: spring)") && !page.contains("past: kept"));
}

#[test]
fn grade_and_merge_show_past_work_but_do_not_grade_it() {
    needs!("python");
    let desk = two_terms();
    desk.exercise("quiet", "[[case]]\nexpect = \"1\"\n");
    let lead = "ada and ada (past: spring)";
    desk.run(&["grade", "quiet", "class", "--against", "spring", "--out", "out"]).expect(0, &[]);
    assert!(desk.read("out/report.html").contains(lead));
    assert_eq!(desk.read("out/grades.csv").lines().count(), 3);
    assert!(!desk.read("out/report.html").contains("zoe"));
    assert!(!desk.read("out/feedback/ada.txt").contains("spring"));
    desk.run(&["grade", "quiet", "class", "--out", "out"]).expect(0, &[]);
    assert!(!desk.read("out/report.html").contains(lead));

    let shard = ["grade", "quiet", "class", "--shard", "1/1", "--out", "shard"];
    desk.run(&[&shard[..], &["--against", "spring"]].concat()).expect(2, &["--against"]);
    desk.run(&shard).expect(0, &[]);
    desk.run(&["merge", "shard", "--against", "spring", "--out", "joined"]).expect(0, &[]);
    assert!(desk.read("joined/report.html").contains(lead));

    // The results of one term serve as the past of another.
    assert!(rows(&desk, &["--against", "out"]).contains(&"bob,bob (past: out),1.000".to_owned()));
}

#[test]
fn a_wrong_past_term_is_explained() {
    let desk = two_terms();
    desk.write("essays/ada.pdf", "%PDF").write("essays/bob.pdf", "%PDF");
    for (path, phrase) in
        [("absent", "cannot read"), ("essays", "no code"), ("./class", "itself"), (".", "itself")]
    {
        desk.run(&["similar", "class", "--against", path]).expect(2, &["--against", phrase]);
    }
}
