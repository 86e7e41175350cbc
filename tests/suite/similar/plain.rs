//! Tests the comparison of code in languages that the harness has no grammar for.

use super::{program, rows};
use crate::support::Desk;

const QUERY: &str = "\
SELECT c.name, COUNT(*) AS orders, SUM(o.total * 1.2) AS spent
FROM customers c LEFT JOIN orders o ON o.customer = c.id
WHERE c.city <> 'Oslo' AND o.total BETWEEN 10 AND 500
GROUP BY c.name HAVING COUNT(*) > 3
ORDER BY spent DESC LIMIT 20;
";

const OTHER_QUERY: &str = "\
WITH big AS (SELECT customer FROM orders WHERE total >= 10 AND total <= 500)
SELECT name FROM customers WHERE id IN (SELECT customer FROM big) AND NOT city = 'Oslo';
";

#[test]
fn sql_is_found_in_another_case_with_new_names_and_comments() {
    let desk = Desk::new();
    let copy = QUERY.to_lowercase().replace("c.", "buyer.").replace(" c ", " buyer ");
    let copy = format!("/* It's\nmine. */\n{}", copy.replace('\n', " -- don't ask\n"));
    desk.write("class/ada.sql", QUERY)
        .write("class/bob/answers/Q1.SQL", copy)
        .write("class/cy.sql", OTHER_QUERY);
    assert_eq!(rows(&desk, &[]), ["ada,bob,1.000"]);
    desk.run(&["similar", "class"]).expect(0, &["ada.sql:1-5 and", "Q1.SQL:3-7"]);
    desk.write("given.sql", QUERY);
    assert_eq!(rows(&desk, &["--starter", "given.sql"]), [""; 0]);
}

#[test]
fn c_sharp_is_compared_but_prose_and_data_are_not() {
    let desk = Desk::new();
    let copy = program("java", &[1, 2], "Mine").replace(";\n", "; // ×2, \"mine\n");
    desk.write("class/ada/Work.cs", program("java", &[1, 2], ""))
        .write("class/bob/Mine.cs", format!("using System.Linq;\n{copy}"));
    for (student, seed) in [("cy", 3), ("di", 4)] {
        desk.write(&format!("class/{student}/Work.cs"), program("java", &[seed], ""))
            .write(&format!("class/{student}/notes.md"), QUERY)
            .write(&format!("class/{student}/Work.csproj"), QUERY);
    }
    assert_eq!(rows(&desk, &[]), ["ada,bob,1.000"]);
}

#[test]
fn assembly_is_told_apart_by_its_instructions() {
    let code = |seed: u64, register: &str| -> String {
        let mut random = fastrand::Rng::with_seed(seed);
        let line = |at| {
            let instruction = ["add", "sub", "xor", "mul", "slt", "sll"][random.usize(..6)];
            format!("{register}_{at}: {instruction} {register}0, {register}1, {register}2 # why\n")
        };
        (0..20).map(line).collect()
    };
    let desk = Desk::new();
    desk.write("class/ada.s", code(1, "t"))
        .write("class/bob.s", code(1, "s"))
        .write("class/cy.s", code(2, "t"));
    assert_eq!(rows(&desk, &[])[0], "ada,bob,1.000");
    assert_eq!(rows(&desk, &["--min", "0.9"]).len(), 1);
}

#[test]
fn unfinished_strings_and_comments_do_no_harm() {
    let desk = Desk::new();
    for (at, ending) in ["'é\\", "\"\\é", "/* é", "'", "\0\u{2028}"].iter().enumerate() {
        desk.write(&format!("class/s{at}.sql"), format!("{QUERY}{ending}"));
    }
    desk.run(&["similar", "class"]).expect(0, &["Compared 5 students"]);
}

#[test]
#[cfg(unix)]
fn the_report_of_a_project_shows_a_copy_in_sql() {
    let desk = Desk::new();
    let spec = "hand_in = [\"*.sql\"]\n[project]\n[[case]]\nrun = \"echo 1\"\nexpect = \"1\"\n";
    desk.exercise("queries", spec)
        .write("class/ada/q.sql", QUERY)
        .write("class/bob/q.sql", QUERY.to_lowercase())
        .write("class/cy/q.sql", OTHER_QUERY);
    desk.run(&["grade", "queries", "class", "--out", "out"]).expect(0, &[]);
    assert!(desk.read("out/report.html").contains("ada and bob"));
}
