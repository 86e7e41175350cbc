//! Tests `harness mark`: the markers' files, the server, and the page in a browser.

mod files;
mod page;
mod rules;
mod served;
mod server;

use crate::classroom::{SPEC, classroom, grade};
use crate::support::Desk;

const RIGHT: &str = "n = int(input())\nprint(2 * n)\n";
/// This solution scores 3 of 6, since it fails only the hidden case.
const SQUARE: &str = "n = int(input())\nprint(n * n)\n";
const RUBRIC: &str = r#"[[rubric]]
name = "style"
points = 10
description = "Names and layout."
deductions = [{ name = "magic numbers", points = 1 }, { name = "one long main", points = 3 }]
"#;
const ADA: &str = "class/leeada_101_901_solution.py";

/// Makes and grades a Canvas class. Ada's work is right, and Bo and Cy share a failure. Di is only in
/// the gradebook.
fn graded_class(more: &[(&str, &str)]) -> Desk {
    let desk = classroom(more);
    desk.exercise("double", &format!("{RUBRIC}{SPEC}"))
        .write(ADA, RIGHT)
        .write("class/libo_102_902_solution.py", SQUARE)
        .write("class/ngcy_103_903_solution.py", SQUARE)
        .write(
            "book.csv",
            "Student,ID,HW (1)\nPoints Possible,,16\nAda Lee,101,\nBo Li,102,\nCy Ng,103,\nDi Wu,104,\n",
        );
    regrade(&desk)
        .expect(0, &["unmarked, and so without a grade. To mark them, run: harness mark out"]);
    desk
}

/// Makes and grades a Gradescope class with one failure, in which Ada and Bo handed in together.
fn group_class() -> Desk {
    let metadata = "submission_7:
  :submitters: [{name: Ada, sid: '1'}, {name: Bo, sid: '2'}]
submission_8:
  :submitters: [{name: Cy, sid: '3'}]
";
    let desk = classroom(&[
        ("submission_7/solution.py", SQUARE),
        ("submission_8/solution.py", SQUARE),
        ("submission_metadata.yml", metadata),
    ]);
    desk.exercise("double", &format!("{RUBRIC}{SPEC}"));
    grade(&desk, &[]).expect(0, &["3 of 3 unmarked"]);
    desk
}

fn regrade(desk: &Desk) -> crate::support::Ran {
    grade(desk, &["--gradebook", "book.csv"])
}
