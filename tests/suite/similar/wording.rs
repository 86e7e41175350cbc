//! Tests the pairs that stand out by their names, strings and comments.

use super::rows;
use crate::support::Desk;

const SAME_WORDING: &str = "They share names, strings or comments that few others have.";

/// Returns a short solution. All have one structure, and `tag` sets the names and strings.
fn solution(tag: &str) -> String {
    format!(
        "count{tag} = int(input())
sum{tag} = 0
for at{tag} in range(count{tag}):
    sum{tag} += at{tag} * at{tag}
print('Total {tag}:', sum{tag})
"
    )
}

/// Writes a class in which each student has wording of their own.
fn class_of(size: usize, extension: &str) -> Desk {
    let desk = Desk::new();
    for at in 0..size {
        desk.write(&format!("class/s{at:02}.{extension}"), solution(&at.to_string()));
    }
    desk
}

#[test]
fn rare_names_show_a_copy_where_all_have_one_structure() {
    let desk = class_of(20, "py");
    assert_eq!(rows(&desk, &[]), [""; 0]);
    desk.write("class/s01.py", format!("\n\n{}", solution("0").replace(" = ", "=")));
    assert_eq!(rows(&desk, &[]), ["s00,s01,1.000"]);
    desk.run(&["similar", "class"]).expect(0, &[SAME_WORDING, "s00.py:1-5 and s01.py:3-7"]);
    let found = desk.run(&["similar", "class", "--format", "json"]).json();
    assert_eq!(found["rings"][0]["pairs"][0]["alike_in"], "wording");

    desk.exercise("squares", "[[case]]\nexpect = \"1\"\n");
    desk.run(&["grade", "squares", "class", "--out", "out"]).expect(0, &[]);
    let page = desk.read("out/report.html");
    assert!(page.contains("s00 and s01") && page.contains(SAME_WORDING));
}

#[test]
fn rare_comments_show_a_renamed_copy_unless_they_were_given() {
    let comments: String = (0..20).map(|at| format!("# Step {at} is to recieve it.\n")).collect();
    // Python has a grammar here, and Ruby has none.
    for extension in ["py", "rb"] {
        let desk = class_of(20, extension);
        let moved = solution("1") + &comments.replace("# ", "##");
        desk.write(&format!("class/s00.{extension}"), comments.clone() + &solution("0"))
            .write(&format!("class/s01.{extension}"), moved);
        let passage = format!("s00.{extension}:1-20 and s01.{extension}:6-25");
        desk.run(&["similar", "class"]).expect(0, &[": 1 pair", SAME_WORDING, &passage]);
        let given = format!("given.{extension}");
        desk.write(&given, &comments);
        assert_eq!(rows(&desk, &["--starter", &given]), [""; 0]);
    }
}

#[test]
fn wording_is_no_lead_if_it_is_common_or_the_class_is_small() {
    let desk = class_of(20, "py");
    for at in 0..3 {
        for other in 0..5 {
            desk.write(&format!("class/t{at}{other}.py"), solution(&format!("_{at}")));
        }
    }
    assert_eq!(rows(&desk, &[]), [""; 0]);

    let desk = class_of(10, "py");
    desk.write("class/s01.py", solution("0"));
    assert_eq!(rows(&desk, &[]), [""; 0]);
}
