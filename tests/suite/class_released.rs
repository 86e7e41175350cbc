//! Tests that the results which commit e61ad6f stored still open: scores, overrides, and the record
//! of which grades the harness wrote.

use crate::classroom::{files, rows};
use crate::support::{Desk, Ran, needs};

/// Makes a desk with a copy of all that the release stored.
fn released() -> Desk {
    let desk = Desk::new();
    desk.copy_of("tests/released/e61ad6f", "");
    desk
}

fn grade(desk: &Desk, gradebook: &str) -> Ran {
    desk.run(&["grade", "week", "class", "--gradebook", gradebook, "--out", "results"])
}

/// Returns the columns of `grades.csv`, without those whose wording may change.
fn grades(desk: &Desk, out: &str) -> Vec<Vec<(String, String)>> {
    let is_promised =
        |(heading, _): &(String, String)| heading != "message" && heading != "attention";
    rows(desk, out).into_iter().map(|row| row.into_iter().filter(is_promised).collect()).collect()
}

#[test]
fn its_results_are_carried_on_unchanged() {
    needs!("python");
    let desk = released();
    let (old_grades, old_files) = (grades(&desk, "results"), files(&desk, "results"));
    let overrides = desk.read("results/overrides.csv");
    grade(&desk, "worksheet.csv").expect(0, &["5 grades in `Grade`"]);
    assert_eq!(grades(&desk, "results"), old_grades);
    assert_eq!(desk.read("results/overrides.csv"), overrides);
    let mut new_files = files(&desk, "results");
    new_files.retain(|name| !old_files.contains(name));
    assert_eq!(new_files, ["report.html"]);
}

#[test]
fn its_shards_merge_to_the_same_grades() {
    let desk = released();
    desk.write("merged/overrides.csv", desk.read("results/overrides.csv"));
    desk.run(&["merge", "shards/1", "shards/2", "--gradebook", "worksheet.csv", "--out", "merged"])
        .expect(0, &[]);
    assert_eq!(grades(&desk, "merged"), grades(&desk, "results"));
}

#[test]
fn after_a_mended_test_its_adjust_waits_and_its_grades_and_comments_are_replaced() {
    needs!("python");
    let desk = released();
    let spec = "exercises/square/exercise.toml";
    desk.write(spec, desk.read(spec).replace("\"10\"", "\"9\""))
        .write("uploaded.csv", desk.read("results/gradebook.csv"));
    grade(&desk, "uploaded.csv").expect(
        0,
        &[
            "Ada (11): no score yet: the automatic score changed from 5 to 8",
            "Bo (12): from 3.6 to 6.3",
            "was replaced (2): Bo (12), 36 by 63; Cy (13), 45 by 75",
            "a person's comment, which was kept (1): Cy (13)",
            "4 grades in `Grade`, out of 100, and 3 comments",
        ],
    );
}
