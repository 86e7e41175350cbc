//! Tests that the encoding of a file that is not UTF-8 is guessed, and that the user is told.

use crate::classroom::{classroom, grade};
use crate::support::{Desk, TWICE, assert_no_score, assert_zero, needs, tested};

const PRICE: &str = "[[case]]\nexpect = '£5'\n";

fn notes(desk: &Desk) -> String {
    let ran = tested(desk, &["price", "solution.py"]);
    if ran.code == 2 { ran.stderr } else { ran.json()["notes"].to_string() }
}

#[test]
fn a_students_file_is_named_with_the_encoding_assumed() {
    needs!("python");
    let desk = Desk::new();
    desk.exercise("price", PRICE).write("unused.py", b"# \xa3");
    let unmarked: Vec<u8> = "print(5)".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, line, assumed) in [
        (b"print('\xa35')\n".to_vec(), 1, "windows-125"),
        ([b"print('\xc2\xa35')\n".as_slice(), b"# it\x92s\n"].concat(), 2, ""),
        ([b"\xef\xbb\xbf\n\n".as_slice(), b"print('\xa35')\n"].concat(), 3, "UTF-8"),
        (unmarked, 1, "UTF-8"),
    ] {
        let said = notes(desk.write("solution.py", bytes));
        let wanted =
            format!("solution.py is not UTF-8 text (see line {line}) and was read as {assumed}");
        assert!(said.contains(&wanted) && said.contains("save it as UTF-8"), "{said}");
    }
    desk.write("sign.py", b"POUND = '\xa3'").write("solution.py", "import sign\nprint(sign.POUND)");
    let said = notes(&desk);
    assert!(said.contains("sign.py is not UTF-8") && !said.contains("unused"), "{said}");
    assert_eq!(notes(desk.write("solution.py", "\u{feff}print('£5')\r\n")), "[]");
}

#[test]
fn a_failure_that_the_guess_could_explain_has_no_score() {
    needs!("python");
    let desk = Desk::new();
    let test = |expected: &str, code: &[u8]| {
        desk.exercise("say", &format!("[[case]]\nexpect = '{expected}'\n"));
        tested(desk.write("solution.py", code), &["say", "solution.py"])
    };
    // In the old Mac encoding, this byte is an é.
    assert_no_score(&test("café", b"print('caf\x8e')"), &["is not UTF-8", "may be why it fails"]);
    // These score 0, since the guess is right, is only in a comment, or cannot affect the answer.
    assert_zero(&test("café crème 5", b"print('caf\xe9 cr\xe8me 6')"));
    assert_zero(&test("café", b"print('cafe')  # caf\x8e"));
    assert_zero(&test("5", b"print('caf\x8e')"));
}

#[test]
fn so_has_one_that_a_guess_about_the_answer_could_explain() {
    needs!("python");
    let desk = Desk::new();
    desk.exercise("say", "[[case]]\nexpect_file = 'answer'\n");
    desk.write("exercises/say/answer", b"caf\x8e\n");
    let test = |code: &str| tested(desk.write("solution.py", code), &["say", "solution.py"]);
    assert_no_score(&test("print('café')"), &["answer is not UTF-8", "may be why it fails"]);
    assert_zero(&test("print('tea')"));
}

#[test]
fn grade_lists_whoever_failed_with_such_a_file() {
    needs!("python");
    let desk = classroom(&[]);
    desk.write("class/ada.py", b"print(2 * int(input()))  # \xa3")
        .write("class/bo.py", b"print('\xa3')");
    let ran = grade(&desk, &[]);
    ran.expect(0, &["bo: solution.py is not UTF-8 text"]);
    assert!(!ran.stdout.contains("ada"), "{}", ran.stdout);

    // This is the same text, saved as the note asks.
    desk.write("class/ada.py", "print(2 * int(input()))  # £");
    desk.write("class/bo.py", desk.read("out/submissions/bo/solution.py"));
    assert!(!grade(&desk, &[]).stdout.contains("UTF-8"));
    assert!(!desk.read("out/feedback/bo.txt").contains("UTF-8"));
}

#[test]
fn verify_warns_of_the_solutions() {
    needs!("python");
    let desk = Desk::new();
    desk.exercise("twice", &format!("{TWICE}[[case]]\nargs = [1]\nexpect = 2\n"))
        .write("reference/twice/good.py", b"def twice(n):\n    return 2 * n  # \xd7 2\n");
    desk.run(&["verify", "twice"]).expect(0, &["WARN files:", "good.py is not UTF-8 text"]);
}

#[test]
fn every_use_of_an_exercise_names_its_guessed_files() {
    needs!("python");
    let desk = Desk::new();
    desk.exercise("price", "[[case]]\nexpect_file = 'answer'")
        .write("exercises/price/answer", b"\xa35\n")
        .write("exercises/price/picture.png", b"\x89PNG")
        .write("reference/price/solution.py", "print('£5')")
        .write("solution.py", "print('£5')");
    for command in ["test price", "verify price", "pack price --out out"] {
        let ran = desk.run(&command.split(' ').collect::<Vec<_>>());
        ran.expect(
            ran.code,
            &["price/answer is not UTF-8 text (see line 1) and was read as windows-"],
        );
        assert!(!format!("{ran:?}").contains("picture.png is not"));
    }
    let unmarked: Vec<u8> = "format = 1".encode_utf16().flat_map(u16::to_le_bytes).collect();
    desk.write("exercises/price/exercise.toml", unmarked);
    desk.run(&["show", "price"]).expect(2, &["exercise.toml is not UTF-8 text"]);
}

#[test]
fn verify_names_the_guessed_files_in_each_part_of_a_problem_package() {
    needs!("python");
    let desk = Desk::new();
    let guessed: [(&str, &[u8]); 5] = [
        ("problem.yaml", b"name: caf\xe9\nlimits:\n  time_limit: 5\n"),
        ("problem_statement/problem.md", b"Print the price in \xa3.\n"),
        ("data/secret/testdata.yaml", b"# caf\xe9\n"),
        ("include/python3/given.py", b"# caf\xe9\n"),
        ("submissions/accepted/good.py", b"print(5)  # \xa3\n"),
    ];
    for (name, bytes) in guessed {
        desk.write(&format!("price/{name}"), bytes);
    }
    desk.write("price/data/secret/1.in", "\n").write("price/data/secret/1.ans", "5\n");
    let ran = desk.run(&["verify", "price"]);
    let said = ran.stdout.split_whitespace().collect::<Vec<_>>().join(" ");
    for (name, _) in guessed {
        assert!(said.contains(&format!("{name} is not UTF-8 text")), "{name}: {ran:?}");
    }
}
