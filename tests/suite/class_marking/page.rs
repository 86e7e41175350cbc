//! Marks a class in a browser, as markers do.

use std::fs;

use super::served::Served;
use super::{ADA, RIGHT, RUBRIC, SQUARE, graded_class, group_class, regrade};
use crate::browser::Browser;
use crate::classroom::{SPEC, table, unzip};
use crate::support::needs;

const TITLE: &str = "document.querySelector('#view:not([hidden]) h1')?.textContent ?? 'the class'";
const PROGRESS: &str = "document.querySelector('#progress').textContent";
const IS_FINISHED: &str = "document.querySelector('#unfinished').hidden";
const TICKS: &str =
    "[...document.querySelectorAll('.member input')].map((box) => box.checked).join()";
const SCORE: &str = "document.querySelector('.total dd').textContent";

/// Presses keys that are named with spaces between them, and then waits until the page is idle.
fn keys(page: &mut Browser, keys: &str) {
    keys.split(' ').for_each(|key| page.press(key));
    idle(page);
}

fn idle(page: &mut Browser) {
    page.sees("document.readyState + document.body.ariaBusy", "completefalse");
}

fn click(page: &mut Browser, selector: &str) {
    page.click(selector);
    idle(page);
}

fn open(page: &mut Browser, served: &Served, fragment: &str) {
    page.go_to(&format!("{}{fragment}", served.address));
    idle(page);
}

#[test]
fn a_class_is_marked_by_keyboard_from_the_first_mark_to_the_upload() {
    needs!("python");
    let desk = graded_class(&[("leeada_101_904_NOTES.md", "I add n to itself.")]);
    let Some(mut page) = Browser::start(&desk) else { return };
    let served = Served::start(&desk, &["out", "--as", "ann"]);
    open(&mut page, &served, "#show=unmarked");
    page.reads(&["3 of 4 not yet marked", "Mean, automatic 4 of 6"]);

    // No key waits for the server, so the page must keep them in order.
    keys(&mut page, "Enter 1 j J c");
    page.sees(TITLE, "Ada Lee");
    page.type_text("Name the 2.");
    keys(&mut page, "Enter");
    page.reads(&["Score 15 of 16", "print(2 * n) Name the 2. ann", "I add n to itself.", "Saved"]);
    page.reload();
    idle(&mut page);
    page.reads(&["Score 15 of 16", "Name the 2."]);
    keys(&mut page, "Enter 1 d n e w Enter 2 Enter o n a m");
    page.sees("document.querySelector('#reuse').textContent", "Name the 2.");
    keys(&mut page, "ArrowDown Enter");
    page.reads(&["Bo Li", "Score 10 of 16", "Comment: Name the 2."]);
    keys(&mut page, "Enter m 7 , 5 Enter a - 1 Enter w h y Enter");
    page.reads(&["Cy Ng", "style 7.5 of 10", "Adjustment: -1 · why", "Score 9.5 of 16"]);

    // Back leads to Bo, where a deduction's new cost changes Ada's mark too.
    page.run("history.back()");
    page.sees(TITLE, "Bo Li");
    idle(&mut page);
    keys(&mut page, "D 1 4 Enter");
    page.sees(SCORE, "7 of 16");

    keys(&mut page, "g");
    page.reads(&["Bo Li (102)", "Cy Ng (103)", "print(n * n)"]);
    keys(&mut page, "j t g 2 Enter o k Enter");
    page.reads(&["+2 ok ann"]);

    // Di handed in nothing, and gets an extension.
    page.visit("student=104");
    page.sees(TITLE, "Di Wu");
    keys(&mut page, "e 3 Enter Escape");
    page.sees(TITLE, "the class");
    page.reads(&["12 / 16"]);
    page.sees(PROGRESS, "Nobody is left to mark");
    page.sees(IS_FINISHED, false);
    keys(&mut page, "F");
    page.sees(IS_FINISHED, true);
    page.reads(&["3 of 4 have a score", "gradebook.csv to upload: 3 grades"]);
    assert!(
        desk.read("out/gradebook.csv").ends_with("Ada Lee,101,12\nBo Li,102,9\nCy Ng,103,9.5\n")
    );
    let zip = unzip(&fs::read(desk.path("out/feedback.zip")).unwrap());
    let ada = String::from_utf8_lossy(&zip["leeada_101_901_solution.py"]);
    assert!(
        ada.contains("#    2 | print(2 * n)\n#   => Name the 2.\n") && ada.ends_with(RIGHT),
        "{ada}"
    );
    assert!(zip.values().all(|file| !String::from_utf8_lossy(file).contains("4321")));

    page.go_to(&format!("file://{}#student=101", desk.path("out/report.html").display()));
    page.sees(TITLE, "Ada Lee");
    page.reads(&["style: magic numbers ann", "print(2 * n) Name the 2. ann", "Score 12 of 16"]);
    page.sees("document.querySelectorAll('[data-slot], [data-edit]').length", 0);
}

#[test]
fn markers_share_a_class_and_settle_a_clash() {
    needs!("python");
    let desk = graded_class(&[]);
    let Some(mut page) = Browser::start(&desk) else { return };
    let ann = Served::start(&desk, &["out", "--as", "ann"]);
    let bob = Served::start(&desk, &["out", "--as", "bob", "--share", "2/2", "--hide-names"]);
    open(&mut page, &ann, "#student=102");
    let anns_tab = page.new_tab();
    open(&mut page, &bob, "");
    page.reads(&["share 2/2"]);
    page.sees(PROGRESS, "1 of 1 to go");
    let mut seen = page.text();
    keys(&mut page, "Enter 2");
    page.sees(SCORE, "10 of 16");
    seen += &page.text();
    seen += page.run("document.title").as_str().unwrap();
    assert!(["Ada", "Bo Li", "libo", "Di Wu"].iter().all(|name| !seen.contains(name)), "{seen}");
    keys(&mut page, "h");
    page.sees(TITLE, "Bo Li");

    // Ann's tab does not show Bob's mark, so hers cannot replace it.
    page.switch_to(anns_tab);
    keys(&mut page, "f");
    page.reads(&[
        "style: these marks disagree",
        "10 ann",
        "one long main (−3) bob",
        "Score none yet",
    ]);
    regrade(&desk).expect(0, &["disagree: 10 (ann) or one long main (bob)"]);
    let bobs_file = desk.read("out/marks/bob.json");
    // Enter stops at the clash, and a key that was meant for the next student does nothing.
    keys(&mut page, "Enter 1");
    page.reads(&["Bo Li still has no score", "press x to choose one", "10 ann"]);
    keys(&mut page, "x 1");
    page.sees(SCORE, "13 of 16");
    assert_eq!(desk.read("out/marks/bob.json"), bobs_file);

    // A second tab of Ann's own does not silently undo the first either.
    let anns_tab = page.new_tab();
    open(&mut page, &ann, "#student=102");
    keys(&mut page, "1");
    page.switch_to(anns_tab);
    keys(&mut page, "m 5 Enter");
    page.reads(&["these marks disagree", "magic numbers (−1) ann", "5 ann"]);
    // Ticks change only the marker's latest side of a clash.
    keys(&mut page, "1 2");
    page.reads(&["magic numbers (−1) ann", "magic numbers (−1), one long main (−3) ann"]);
    // Unticking the last deduction gives full marks.
    keys(&mut page, "x 1 1");
    page.reads(&["style 10 of 10"]);
    // The marks that a removed one replaced do not come back.
    keys(&mut page, "m");
    click(&mut page, "#form-remove");
    page.reads(&["style ? of 10"]);
    assert!(!page.text().contains("disagree"));
}

#[test]
fn marking_a_failure_again_changes_only_those_who_had_that_mark() {
    needs!("python");
    let desk =
        graded_class(&[("wudi_104_904_solution.py", SQUARE), ("xued_105_905_solution.py", SQUARE)]);
    let Some(mut page) = Browser::start(&desk) else { return };
    let served = Served::start(&desk, &["out", "--as", "ann"]);
    open(&mut page, &served, "#student=102");
    keys(&mut page, "G 3 Enter o w n Enter g");
    page.sees(TICKS, "false,false,false,false");
    keys(&mut page, "T j t g 2 Enter a Enter");
    page.reload();
    idle(&mut page);
    page.sees(TICKS, "false,false,true,true");
    keys(&mut page, "g");
    page.reads(&[
        "replaces the credit of: Di Wu (104); xued (105)",
        "as they are: Bo Li (102); Cy Ng",
    ]);
    page.run("document.querySelector('#form [name=number]').value = ''");
    keys(&mut page, "Enter");
    let credits = "[...document.querySelectorAll('.member')].map((one) => one.querySelector('.words')?.textContent).join()";
    page.sees(credits, "+3 own,,+2 a,+2 a");
}

#[test]
fn enter_finds_the_next_student_and_asks_for_the_days_late() {
    needs!("python");
    let desk = graded_class(&[]);
    let two_items = format!("{RUBRIC}[[rubric]]\nname = \"notes\"\npoints = 4\n");
    desk.exercise(
        "double",
        &format!("{two_items}[late]\ndue = 2026-10-01\npercent_per_day = 10\n{SPEC}"),
    );
    regrade(&desk).expect(0, &[]);
    let Some(mut page) = Browser::start(&desk) else { return };
    let served = Served::start(&desk, &["out", "--as", "ann"]);
    open(&mut page, &served, "#student=101");
    keys(&mut page, "i h");
    page.sees(
        "document.querySelector('#bar[data-hides-names] ~ * .item[aria-current]')?.ariaLabel",
        "notes",
    );
    open(&mut page, &served, "#student=101");
    keys(&mut page, "f Enter f Escape");
    keys(&mut page, "Enter");
    page.sees(TITLE, "Bo Li");

    // A late student joins the class while the page is open.
    desk.write("class/xued_LATE_105_905_solution.py", RIGHT);
    regrade(&desk).expect(0, &[]);
    keys(&mut page, "f Enter f Enter f Enter f Enter f Enter f Enter");
    page.reads(&["xued still has no score"]);
    keys(&mut page, "l 1 Enter");
    page.sees(SCORE, "18 of 20");
}

#[test]
fn a_group_is_marked_once() {
    needs!("python");
    let desk = group_class();
    let Some(mut page) = Browser::start(&desk) else { return };
    let served = Served::start(&desk, &["out", "--as", "ann"]);
    open(&mut page, &served, "#student=1");
    keys(&mut page, "2 o o k Enter a 1 Enter Enter");
    page.reads(&["Handed in together with Bo (2)", "Score 11 of 16"]);
    page.sees(PROGRESS, "1 of 3 to go");
    keys(&mut page, "g");
    page.reads(&["All 2 submissions with this failure", "Ada (1), with Bo (2)"]);
    click(&mut page, ".member + .member input");
    keys(&mut page, "g 2 Enter Enter");

    // A change on the partner's page replaces the group's mark, and is no clash.
    page.visit("student=2");
    page.sees(TITLE, "Bo");
    keys(&mut page, "1 Enter");
    page.sees(TITLE, "Cy");
    keys(&mut page, "f F");
    assert_eq!(table(&desk, &["score"]), ["12", "11", "13"]);
    assert!(desk.read("out/feedback/Bo.txt").contains("From your instructor: ok"));
}

#[test]
fn no_failure_or_resubmission_loses_a_mark_in_silence() {
    needs!("python");
    let desk = graded_class(&[]);
    let Some(mut page) = Browser::start(&desk) else { return };
    let served = Served::start(&desk, &["out", "--as", "ann"]);
    open(&mut page, &served, "#student=101");

    // Nothing can be written while a folder has the name of the lock, even by root.
    fs::create_dir(desk.path("out/.harness/ann.json.lock")).unwrap();
    keys(&mut page, "1");
    page.reads(&["Not saved, for Ada Lee: cannot write to out/marks", "style ? of 10"]);
    let warns_on_leaving = "!dispatchEvent(new Event('beforeunload', { cancelable: true }))";
    page.sees(warns_on_leaving, true);
    keys(&mut page, "j j c o k Enter");
    page.sees("document.querySelector('#form[open] textarea').value", "ok");
    page.sees("document.querySelector('#form-error').textContent.slice(0, 9)", "Not saved");
    fs::remove_dir(desk.path("out/.harness/ann.json.lock")).unwrap();
    keys(&mut page, "Enter");
    click(&mut page, "#failures button");
    page.sees(SCORE, "15 of 16");
    page.sees("document.querySelector('#failures').textContent", "");
    page.sees(warns_on_leaving, false);

    drop(served);
    keys(&mut page, "2");
    page.reads(&["Not saved, for Ada Lee: harness mark is not running"]);
    // Until the failure is dismissed, the browser would ask before it leaves the page.
    click(&mut page, "#failures button:last-child");
    let served = Served::start(&desk, &["out", "--as", "ann"]);
    open(&mut page, &served, "#student=101");
    page.reads(&["Score 15 of 16", "print(2 * n) ok ann"]);

    // Ada hands in again while the page shows her earlier work, so even a new mark is for that work.
    desk.write(ADA, format!("# Now with a comment.\n{RIGHT}"));
    regrade(&desk).expect(0, &["Ada Lee (101): no score yet: the submission changed"]);
    assert!(!desk.read("out/feedback/leeada.txt").contains("=> ok"));
    keys(&mut page, "2");
    page.reads(&["Score none yet", "Now with a comment", "print(2 * n) is in solution.py, line 3"]);
    page.reads(&["check the marks, and press y to confirm them"]);
    keys(&mut page, "y F");
    assert_eq!(table(&desk, &["score"])[0], "12");
    assert!(desk.read("out/feedback/leeada.txt").contains("   3 | print(2 * n)\n  => ok\n"));
}
