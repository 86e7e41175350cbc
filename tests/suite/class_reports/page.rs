//! Tests `report.html` in a browser, as an instructor uses it.

use crate::browser::Browser;
use crate::classroom::{SPEC, classroom, grade};
use crate::support::{Desk, needs};

const RIGHT: &str = "print(2 * int(input()))\n";
const SQUARE: &str = "print(int(input()) ** 2)\n";
const CRASH: &str = "print([][0])\n";
const EVERYONE: &str = "Ada Lee,Bo & Co,Cy,Di,Ron,Søren";
const TITLE: &str = "document.querySelector('#view:not([hidden]) h1')?.textContent";

fn graded(files: &[(&str, &str)], tables: &str, overrides: &str) -> Desk {
    let desk = classroom(files);
    desk.exercise("double", &format!("{tables}{SPEC}"));
    desk.write("out/overrides.csv", overrides);
    grade(&desk, &[]).expect(0, &[]);
    desk
}

/// Makes a class in which Cy and Søren have the same error on different lines, and Di has no
/// source.
fn class() -> Desk {
    let long = format!("{}{CRASH}{}", "pass\n".repeat(2612), "pass\n".repeat(100));
    let files = [
        ("Ada Lee/solution.py", RIGHT),
        ("Bo & Co/solution.py", SQUARE),
        ("Cy/solution.py", CRASH),
        ("Di/essay.pdf", "%PDF"),
        ("Ron/solution.py", RIGHT),
        ("Søren/solution.py", &long),
    ];
    graded(&files, "", "student,score,reason\nBo & Co,4.5,right idea\n")
}

#[test]
fn links_back_and_reload_keep_the_place() {
    needs!("python");
    let desk = class();
    let Some(mut page) = Browser::open(&desk) else { return };
    page.lists(EVERYONE);
    page.run("filter.value = 'failed'; filter.dispatchEvent(new Event('change'))");
    page.click("[data-sort=score] button");
    page.click("[data-sort=score] button");
    page.lists("Bo & Co,Cy,Di,Søren");
    page.click("tbody .result");
    page.sees(TITLE, "Bo & Co");
    page.reload();
    page.reads(&["Bo & Co", "1 of 4", "Overridden; automatic score 3 of 6", "Score 4.5 of 6"]);
    page.run("history.back()");
    page.lists("Bo & Co,Cy,Di,Søren");
    page.run("history.back()");
    page.lists("Cy,Di,Søren,Bo & Co");
    page.sees("filter.value + document.querySelector('[aria-sort]').ariaSort", "failedascending");
    page.run("history.go(-2)");
    page.lists(EVERYONE);
    page.sees("filter.value + document.querySelectorAll('[aria-sort]').length", "0");

    page.click(".attention a");
    page.sees(TITLE, "Di");
    page.run("history.back()");
    page.focuses("Di");
    page.reads(&["2 students: list index out of range"]);
    page.click(".group [href^='#show']");
    page.lists("Cy,Søren");
    page.visit("student=Nobody");
    page.sees("document.getElementById('unknown').checkVisibility()", true);

    for (query, names) in [
        ("Ron", "Ron"),
        ("Lee,+Ada", "Ada Lee"),
        ("Soren", "Søren"),
        ("ong", ""),
        ("indexerr", "Cy,Søren"),
    ] {
        page.visit(&format!("q={query}"));
        page.lists(names);
    }
}

#[test]
fn the_keyboard_goes_through_the_class_with_each_crash_beside_its_line() {
    needs!("python");
    let desk = class();
    let Some(mut page) = Browser::open(&desk) else { return };
    for key in ["/", "r"] {
        page.press(key);
    }
    page.lists("Ron,Søren");
    // Tab past the six column headings, to the first row.
    for _ in 0..7 {
        page.press("Tab");
    }
    page.focuses("Ron");
    page.press("Enter");
    page.sees(TITLE, "Ron");
    for width in [1280, 900, 700] {
        page.resize(width);
        page.press("n");
        page.sees(TITLE, "Søren");
        page.shows("#view .failure h3");
        page.shows("mark[data-number='2613']");
        page.sees("document.querySelector('.code').clientWidth > 650", true);
        page.reads(&["The same in: two; secret", "Left out here: 582 lines"]);
        page.run("window.before = document.querySelector('.code').scrollTop");
        page.press("ArrowDown");
        page.sees("document.querySelector('.code').scrollTop > before", true);
        page.press("p");
        page.sees(TITLE, "Ron");
    }
    page.press("n");
    page.press("Escape");
    page.lists("Ron,Søren");
    page.focuses("Søren");
    page.run(
        "document.body.style.paddingBottom = '100vh'; document.activeElement.scrollIntoView()",
    );
    page.press("Shift+Tab");
    page.focuses("Ron");
}

#[test]
fn paper_and_a_narrow_window_keep_every_fact() {
    needs!("python");
    let desk = graded(
        &[
            ("HW_ada_attempt_2026-10-01-09-00-00_solution.py", RIGHT),
            ("HW_bob_attempt_2026-10-02-09-00-00_solution.py", SQUARE),
        ],
        "[[rubric]]\nname = \"Style\"\npoints = 3\n[late]\ndue = 2026-10-01T23:59:00\npercent_per_day = 10\n",
        "student,Style,adjust,reason\nbob,2,1,Name your variables.\n",
    );
    let Some(mut page) = Browser::open(&desk) else { return };
    let labels = "[...document.querySelectorAll('.histogram span')].map((it) => it.textContent)";
    page.sees(&format!("{labels}.join('')"), "0123456789");
    let overlaps = "[...document.querySelectorAll('html, th, td')].some((it) => it.scrollWidth > it.clientWidth)";
    for (media, width) in [("screen", 900), ("screen", 700), ("print", 700)] {
        page.use_media(media);
        page.resize(width);
        page.reads(&[
            "bob 5.5 / 9 wrong-answer python late secret:",
            "cases 3 of 6, Style 2 of 3, 1 day late (10%) -0.5, adjusted +1",
            "override; automatic score 3 of 6 Name your variables.",
            "1 of 2 not yet marked",
        ]);
        page.sees(overlaps, false);
    }
    page.sees("getComputedStyle(document.querySelector('.histogram i')).printColorAdjust", "exact");

    page.visit("student=bob");
    page.sees(TITLE, "bob");
    page.reads(&[
        "Style 2 of 3 1 day late (10%) -0.5 adjusted +1 Score 5.5 of 9",
        "✗ secret",
        "** 2",
    ]);
    let printed = page.text() + page.run("document.title").as_str().unwrap();
    assert!(!printed.contains("ada"), "{printed}");
}

/// Returns a program with random arithmetic, so that programs from different seeds are not alike.
fn own_work(seed: u64, name: &str) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let step = |_| {
        let [first, second] = [(); 2].map(|()| ["+", "-", "*", "%"][random.usize(..4)]);
        let [a, b] = [(); 2].map(|()| random.u32(1..999));
        format!("    {name} = {name} {first} {a} {second} {b} + {name}\n")
    };
    format!("def work({name}):\n{}{RIGHT}", (0..20).map(step).collect::<String>())
}

#[test]
fn merged_shards_show_alike_work_side_by_side_but_not_on_a_students_paper() {
    needs!("python");
    let starter = own_work(9, "given").replace(RIGHT, "");
    let desk = classroom(&[]);
    desk.write("exercises/double/starter/solution.py", &starter);
    for (student, text) in [
        ("adele", own_work(1, "x")),
        ("boris", format!("# mine\n\n{}", own_work(1, "total"))),
        ("cy", starter.clone() + &own_work(2, "x")),
        ("di", starter.clone() + &own_work(3, "x")),
        ("ed", own_work(4, "x")),
        ("fay", own_work(5, "x")),
    ] {
        desk.write(&format!("class/{student}/solution.py"), text);
    }
    for shard in ["1", "2"] {
        let share = format!("{shard}/2");
        desk.run(&["grade", "double", "class", "--shard", &share, "--out", shard]).expect(0, &[]);
    }
    desk.run(&["merge", "1", "2", "--out", "out"]).expect(0, &["Mean 6 and median 6 of 6"]);
    let Some(mut page) = Browser::open(&desk) else { return };
    page.sees("document.querySelector('#leads ol').innerText", "adele and boris 100%");
    page.click("#leads a");
    page.reload();
    page.sees(TITLE, "adele and boris");
    page.reads(&["change no score", "alike by nature"]);
    page.shows(".side:first-child mark[data-number='5']");
    page.shows(".side:last-child mark[data-number='7']");
    page.sees("document.querySelector('.side:last-child [data-number]').tagName", "SPAN");

    page.click(".side a");
    page.sees(TITLE, "adele");
    page.reads(&["boris 100%"]);
    page.use_media("print");
    let printed = page.text();
    assert!(printed.contains("def work") && !printed.contains("boris"), "{printed}");
}

#[test]
fn the_page_groups_a_ring_and_shows_past_work_beside_a_copy() {
    needs!("python");
    let desk = classroom(&[]);
    for (student, seed) in [("adele", 1), ("boris", 1), ("cy", 1), ("di", 1), ("ed", 2), ("fay", 3)]
    {
        desk.write(&format!("class/{student}/solution.py"), own_work(seed, "x"));
    }
    desk.write("spring/zoe/old.py", own_work(2, "earlier"))
        .write("spring/yan/old.py", own_work(4, "x"));
    desk.run(&["grade", "double", "class", "--against", "spring", "--out", "out"]).expect(0, &[]);
    let Some(mut page) = Browser::open(&desk) else { return };
    page.reads(&[
        "A ring of 4",
        "adele; boris; cy; di",
        "common in the class",
        "2 past submissions",
    ]);
    page.click("#leads ol:last-of-type a");
    page.reload();
    page.sees(TITLE, "ed and zoe (past: spring)");
    page.reads(&["old.py", "earlier", "common in the class"]);
    page.shows(".side:last-child mark");
}

#[test]
fn an_unmarked_class_of_two_parts_opens_on_what_needs_a_look() {
    needs!("python", "c");
    let segfault = "#include <stdio.h>\nint main(void) {\n    int n, *none = 0;\n    scanf(\"%d\", &n);\n    printf(\"%d\\n\", n > 9 ? *none : 2 * n);\n}\n";
    let desk = classroom(&[
        ("ada/double/solution.py", RIGHT),
        ("ada/again/solution.c", segfault),
        ("bo/double/solution.py", SQUARE),
        ("bo/again/solution.py", CRASH),
        ("cy/double/solution.py", RIGHT),
        ("cy/again/solution.py", RIGHT),
    ]);
    desk.exercise("again", SPEC).write(
        "exercises/both/exercise.toml",
        "format = 1\ntitle = \"Both\"\npart = [{ exercise = \"double\" }, { exercise = \"again\" }]\nrubric = [{ name = \"style\", points = 2 }]\n",
    );
    let grade = || desk.run(&["grade", "both", "class", "--out", "out"]);
    let summary =
        grade().expect(0, &["Mean 8 and median 9 of 12, from the cases alone"]).stdout.clone();
    assert!(!summary.contains("not marked for"), "{summary}");
    // The crash is in a hidden case, so its line is not the student's to see.
    assert!(!desk.read("out/feedback/ada.txt").contains("none"));

    let Some(mut page) = Browser::open(&desk) else { return };
    page.reads(&[
        "3 of 3 not yet marked",
        "run harness mark",
        "Automatic scores",
        "again/secret hidden 33% 1 of 3",
    ]);
    page.click("[data-sort=score] button");
    page.lists("bo,ada,cy");
    page.visit("q=indexerror");
    page.lists("bo");
    page.visit("show=unmarked&student=ada");
    page.sees(TITLE, "ada");
    page.sees("document.querySelector('.results h2').textContent", "again runtime-error");
    page.shows(".results .failure h3");
    page.shows("mark[data-number='5']");
    page.sees("document.querySelector('.results').offsetHeight > 500", true);

    desk.write("out/overrides.csv", "student,style\nada,1\nbo,1\n");
    grade().expect(0, &[]);
    page.reload();
    page.press("n");
    page.sees(TITLE, "cy");
}

#[test]
fn a_link_outlives_the_arrival_of_a_namesake() {
    needs!("python");
    let desk = graded(&[("libo_102_902_solution.py", SQUARE)], "", "");
    let Some(mut page) = Browser::open(&desk) else { return };
    page.click("tbody a");
    page.sees(TITLE, "libo");
    desk.write("class/libo_101_901_solution.py", RIGHT);
    grade(&desk, &[]).expect(0, &[]);
    page.reload();
    page.reads(&["ID 102", "Score 3 of 6"]);
}
