//! Tests that output fits the terminal's width, and that files do not depend on it.

use unicode_width::UnicodeWidthStr;

use crate::support::{Desk, Ran, needs, project};

fn at(desk: &Desk, columns: usize, args: &[&str]) -> String {
    Ran::of(desk.command(args).env("COLUMNS", columns.to_string())).stdout
}

/// Returns the width of the widest line. Commands do not count, since they are never wrapped.
fn widest(text: &str) -> usize {
    text.lines().filter(|line| !line.contains("harness ")).map(str::width).max().unwrap()
}

fn mistaken() -> Desk {
    let desk = Desk::new();
    let code = std::fs::read_to_string(project("reference/n-queens/solution.py")).unwrap();
    let twisted = "\ndef solve_n_queens(n):\n    return right(n)[::2]\n";
    desk.write("class/ada.py", code.replace("solve_n_queens", "right") + twisted);
    desk
}

#[test]
fn reports_fit_a_narrow_terminal_and_use_a_wide_one() {
    needs!("python");
    let desk = mistaken();
    let commands: [&[&str]; 5] = [
        &["show", "n-queens"],
        &["hint", "n-queens"],
        &["test", "n-queens", "class/ada.py", "--case", "n=6"],
        &["stress", "n-queens", "class/ada.py", "--runs", "6"],
        &["run", "n-queens", "class/ada.py", "--input", "6"],
    ];
    for args in commands {
        let (narrow, wide) = (at(&desk, 50, args), at(&desk, 140, args));
        assert!(widest(&narrow) <= 50, "{narrow}");
        assert!(widest(&wide) <= 140 && wide != narrow, "{wide}");
    }
    assert!(widest(&at(&desk, 140, commands[0])) > 80);
}

#[test]
fn documents_and_feedback_are_the_same_at_any_width() {
    needs!("python");
    let desk = mistaken();
    let kept = |columns: usize| {
        let out = format!("out{columns}");
        let summary =
            at(&desk, columns, &["grade", "n-queens", "class", "--out", &out, "--no-sandbox"]);
        assert!(widest(&summary) <= columns, "{summary}");
        let args = ["test", "n-queens", "class/ada.py", "--case", "n=6", "--format", "json"];
        let json: serde_json::Value = serde_json::from_str(&at(&desk, columns, &args)).unwrap();
        let feedback = desk.read(&format!("{out}/feedback/ada.txt"));
        let untimed =
            regex::Regex::new(r" +\d+ ms").unwrap().replace_all(&feedback, "").into_owned();
        (json["cases"][0]["details"].as_str().unwrap().to_owned(), untimed)
    };
    let (details, feedback) = kept(50);
    assert!(widest(&details) > 50 && widest(&feedback) > 50, "{details}{feedback}");
    assert_eq!((details, feedback), kept(140));
}
