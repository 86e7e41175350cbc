//! Marks a class in a browser, as markers do.

use std::fs;

use super::served::Served;
use super::{ADA, RIGHT, graded_class, regrade};
use crate::browser::Browser;
use crate::classroom::{table, unzip};
use crate::support::needs;

const TITLE: &str = "document.querySelector('#view:not([hidden]) h1')?.textContent ?? 'the class'";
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
    click(&mut page, ".deduction [data-edit]");
    keys(&mut page, "4 Enter");
    page.sees(SCORE, "7 of 16");

    keys(&mut page, "g");
    page.reads(&["Bo Li (102)", "Cy Ng (103)", "print(n * n)"]);
    click(&mut page, ".member + .member input");
    keys(&mut page, "g 2 Enter o k Enter");
    page.reads(&["+2 ok ann"]);

    // Di handed in nothing, and gets an extension.
    page.visit("student=104");
    page.sees(TITLE, "Di Wu");
    keys(&mut page, "e 3 Enter Escape");
    page.sees(TITLE, "the class");
    page.reads(&["Nobody is left to mark", "12 / 16"]);
    keys(&mut page, "F");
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
    page.reads(&["share 2/2", "1 of 2 to go"]);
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
    page.reads(&["style: these marks disagree", "10 ann", "one long main bob", "Score none yet"]);
    regrade(&desk).expect(0, &["disagree: 10 (ann) or one long main (bob)"]);
    let bobs_file = desk.read("out/marks/bob.json");
    click(&mut page, "[data-save]");
    page.sees(SCORE, "13 of 16");
    assert_eq!(desk.read("out/marks/bob.json"), bobs_file);

    // A second tab of Ann's own does not silently undo the first either.
    let anns_tab = page.new_tab();
    open(&mut page, &ann, "#student=102");
    keys(&mut page, "1");
    page.switch_to(anns_tab);
    keys(&mut page, "m 5 Enter");
    page.reads(&["these marks disagree", "magic numbers ann", "5 ann"]);
    // Unticking removes the mark, and those that it replaced do not come back.
    keys(&mut page, "2 2");
    page.reads(&["style ? of 10"]);
    assert!(!page.text().contains("disagree"));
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
    keys(&mut page, "j j c o k Enter");
    page.sees("document.querySelector('#form[open] textarea').value", "ok");
    page.sees("document.querySelector('#form-error').textContent.slice(0, 9)", "Not saved");
    fs::remove_dir(desk.path("out/.harness/ann.json.lock")).unwrap();
    keys(&mut page, "Enter");
    click(&mut page, "#failures button");
    page.sees(SCORE, "15 of 16");
    page.sees("document.querySelector('#failures').textContent", "");

    drop(served);
    keys(&mut page, "2");
    page.reads(&["Not saved, for Ada Lee: `harness mark` is not running"]);
    let served = Served::start(&desk, &["out", "--as", "ann"]);
    open(&mut page, &served, "#student=101");
    page.reads(&["Score 15 of 16", "print(2 * n) ok ann"]);

    // Ada hands in again while the page shows her earlier work, so even a new mark is for that work.
    desk.write(ADA, format!("# Now with a comment.\n{RIGHT}"));
    regrade(&desk).expect(0, &["Ada Lee (101): no score yet: the submission changed"]);
    assert!(!desk.read("out/feedback/leeada.txt").contains("=> ok"));
    keys(&mut page, "2");
    page.reads(&["Score none yet", "Now with a comment", "print(2 * n) is in solution.py, line 3"]);
    keys(&mut page, "y F");
    assert_eq!(table(&desk, &["score"])[0], "12");
    assert!(desk.read("out/feedback/leeada.txt").contains("   3 | print(2 * n)\n  => ok\n"));
}
