//! A program that has only its sample files, and no `exercise.toml`.

use std::fs;

use crate::support::{Desk, assert_verdict, extension, for_each_language, needs, project};

pub const TOTAL: &str = "input()\nprint(sum(map(int, input().split())))\n";

/// `total.py`, which is right, with one sample.
pub fn total() -> Desk {
    let desk = Desk::new();
    desk.write("total.py", TOTAL).write("1.in", "3\n1 2 3\n").write("1.out", "6\n");
    desk
}

fn case_names(desk: &Desk, args: &[&str]) -> Vec<String> {
    let result = desk.test(args);
    let cases = result["cases"].as_array().unwrap();
    cases.iter().map(|case| case["name"].as_str().unwrap().to_owned()).collect()
}

for_each_language!(samples_are_the_cases);
fn samples_are_the_cases(language: &str) {
    let (desk, file) = (Desk::new(), format!("total.{}", extension(language)));
    let sum = format!("crates/languages/src/{language}/sample_sum.{}", extension(language));
    desk.write(&file, fs::read(project(&sum)).unwrap());
    desk.write("1.in", "3\n1 2 3\n").write("1.ans", "6\n");
    desk.run(&["test", &file]).expect(0, &["PASS 1", "1 of 1 passed."]);
    assert_eq!(desk.run(&["run", &file, "--input", "2\n20 22"]).expect(0, &[]).stdout, "42\n");
    desk.write("tests/input2.txt", "1\n5\n").write("tests/output2.txt", "50\n");
    desk.run(&["test", &file]).expect(1, &["FAIL input2", "expected `50`, got `5`"]);
}

#[test]
fn the_usual_namings_are_found_in_order() {
    needs!("python");
    let desk = total();
    let pairs = [
        ("10.in", "10.out"),
        ("2.in", "2.ans"),
        ("input1.txt", "output1.txt"),
        ("input/input00.txt", "output/output00.txt"),
        ("Samples/big_input.txt", "Samples/big_expected.txt"),
        ("tests/1.in", "tests/1.out"),
        ("test7.txt", "test7.out"),
    ];
    for (number, (input, output)) in pairs.into_iter().enumerate() {
        desk.write(input, format!("2\n{number} 1\n")).write(output, format!("{}\n", number + 1));
    }
    desk.write("elsewhere/9.in", "").write("elsewhere/9.out", "not for this program");
    let names = ["1.in", "2", "10", "big_input", "input1", "input00", "test7", "tests/1.in"];
    assert_eq!(case_names(&desk, &["total.py"]), names);
    desk.run(&["test"]).expect(0, &["8 of 8 passed"]);
    desk.run_in("tests", &["test", "../total.py", "--case", "2"]).expect(0, &["1 of 1 passed"]);
    desk.run(&["test", "elsewhere", "total.py"]).expect(1, &["FAIL 9"]);

    desk.write("project/src/main.py", TOTAL).write("project/tests/a.in", "1\n4\n");
    desk.write("project/tests/a.out", "4\n");
    assert_eq!(case_names(&desk, &["project/src/main.py"]), ["a"]);
}

#[test]
fn samples_give_the_same_result_however_they_were_saved() {
    needs!("python");
    let desk = Desk::new();
    desk.write("echo.py", "import sys\nfor line in sys.stdin:\n    print(len(line), line[:-1])\n");
    let utf16 = |text: &str| -> Vec<u8> {
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    type Saving = fn(&str) -> Vec<u8>;
    let savings: [Saving; 5] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| text.trim_end().into(),
        utf16,
    ];
    for saved in savings {
        desk.write("1.in", saved("café\nab\n")).write("1.out", saved("5 café\n3 ab\n"));
        desk.write("2.in", saved("ab\n")).write("2.out", saved("3 ac\n"));
        let result = desk.test(&["echo.py", "--strict"]);
        assert_verdict(&result, "wrong-answer", &["2: line 1: expected `ac`, got `ab`"]);
        assert_eq!(result["notes"].as_array().unwrap().len(), 0, "{result:#}");
    }
}

#[test]
fn layout_counts_but_blank_lines_at_the_end_do_not() {
    needs!("python");
    let desk = Desk::new();
    desk.write("1.in", "").write("1.out", " *\n***\n\n\n");
    for (code, verdict) in [
        (r"print(' * \n***')", "pass"),
        (r"print(' *\n***\n\n\n\n')", "pass"),
        (r"print('*\n***')", "wrong-format"),
        (r"print(' * ***')", "wrong-format"),
        ("pass", "wrong-answer"),
    ] {
        desk.write("stars.py", code);
        assert_verdict(&desk.test(&["stars.py"]), verdict, &[]);
    }
}

#[test]
fn a_failure_is_explained_as_in_any_exercise() {
    needs!("python");
    let desk = total();
    desk.write("total.py", "input('How many? ')\nprint(sum(map(int, input().split())))\n");
    desk.run(&["test", "total.py"]).expect(1, &["total.py:1", "How many?"]);
    desk.write("total.py", "input()\nprint(sum(input().split()))\n");
    desk.run(&["test", "total.py"])
        .expect(1, &["total.py:2: unsupported", "harness test total.py"]);
    desk.run(&["run", "total.py"]).expect(1, &["harness debug total.py --case 1"]);
    desk.run(&["debug", "total.py"]).expect(0, &["Case 1, the first that fails", "pdb"]);
    desk.run(&["stress", "total.py"]).expect(2, &["reference", "harness test total.py"]);
}

#[test]
fn with_no_samples_it_says_how_to_add_one() {
    needs!("python");
    let desk = Desk::new();
    desk.write("week2/total.py", TOTAL).write("week2/notes.txt", "to do");
    let test = ["test", "week2/total.py"];
    desk.run(&test).expect(2, &["no samples", "week2/1.in", "week2/1.out", "--expect OUTPUT"]);
    desk.run(&["run", "week2/total.py", "--input", "1\n8"]).expect(0, &["8"]);
    desk.run(&["debug", "week2/total.py"]).expect(2, &["debug week2/total.py --input"]);
    desk.write("week2/1.in", "1\n8\n").write("week2/1.out", "");
    desk.run(&test).expect(2, &["1.out is empty"]);
    desk.write("week2/1.out", "8");
    desk.run(&test).expect(0, &[]);
    desk.run(&["test", "week2"]).expect(0, &[]);
}

#[test]
fn half_a_sample_is_never_passed_over_in_silence() {
    needs!("python");
    for (name, code, phrase) in [
        ("2.in", 2, "2.in has no expected output; write that in 2.out"),
        ("edge.ans", 2, "edge.ans has no input; write that in edge.in"),
        ("output2.txt", 2, "write that in input2.txt"),
        ("1.ok", 0, "2 of 2 passed"),
        ("input.txt", 0, "input.txt is not used, since there is no output.txt"),
        ("edge.out", 0, "edge.out is not used, since there is no edge.in"),
        ("test8.txt", 2, "test8.txt has no expected output; write that in test8.out"),
        ("my_output.txt", 0, "2 of 2 passed"),
        ("Makefile.in", 0, "2 of 2 passed"),
    ] {
        let desk = total();
        desk.write("test7.txt", "1\n7\n").write("test7.out", "7\n").write(name, "6\n");
        desk.run(&["test", "total.py"]).expect(code, &[phrase]);
        desk.run(&["test", "total.py", "--case", "1"]).expect(0, &[]);
    }
}

#[test]
fn what_the_program_itself_gave_is_not_taken_for_the_answer() {
    needs!("python");
    let desk = total();
    desk.write("1.ans", "7\n").write("a.out", b"\x7fELF\x02\x01\x01\0\0\0\0\0\0\0\0\0");
    desk.run(&["test", "total.py"]).expect(1, &["expected `7`"]);
    desk.write("1.expected", "6\n");
    desk.run(&["test", "total.py"]).expect(2, &["1.ans and 1.expected", "rename or remove"]);

    let desk = Desk::new();
    desk.write(
        "copy.py",
        "text = open('input.txt').read()\nprint(text)\nopen('output.txt', 'w')\n",
    );
    desk.write("input.txt", "x\n").write("output.txt", "x\n");
    desk.run(&["test", "copy.py"]).expect(2, &["itself uses output.txt", "no samples"]);
    desk.write("expected.txt", "x\n");
    desk.run(&["test", "copy.py"]).expect(0, &[]);
}

#[test]
fn a_program_gets_the_data_files_that_it_names_but_not_the_answer() {
    needs!("python");
    let desk = Desk::new();
    desk.write("find.py", "print(open('data/words.csv').read().count(input()))\n");
    desk.write("data/words.csv", "a,b,a").write("1.in", "a").write("1.ans", "2");
    desk.run(&["test", "find.py"]).expect(0, &[]);
    desk.write("find.py", "print(open('1.ans').read())\n");
    desk.run(&["test", "find.py"]).expect(1, &["FileNotFoundError"]);
}

#[test]
fn homeworks_that_share_a_folder_get_their_own_samples() {
    needs!("python");
    let desk = Desk::new();
    desk.write("sum.py", TOTAL).write("sum1.in", "2\n3 4\n").write("sum1.out", "7\n");
    desk.write("sum_digits.py", "print(sum(map(int, input())))\n").write("third.py", "print(7)\n");
    desk.write("tests/sum_digits/1.in", "123\n").write("tests/sum_digits/1.out", "6\n");
    assert_eq!(case_names(&desk, &["sum.py"]), ["sum1"]);
    assert_eq!(case_names(&desk, &["sum_digits.py"]), ["1"]);
    desk.run(&["test", "third.py"]).expect(2, &["named after sum.py", "no samples"]);
    desk.run(&["test"]).expect(2, &["several programs", "harness test sum.py"]);

    desk.write("9.in", "1\n1\n").write("9.out", "2\n");
    desk.run(&["test", "sum.py"]).expect(1, &["FAIL 9", "named after sum_digits.py are left out"]);
}

#[test]
fn a_helper_or_an_older_version_takes_no_sample_away() {
    needs!("python");
    let desk = total();
    desk.write("total.py", format!("import stack\n{TOTAL}")).write("stack.py", "print(end='')\n");
    desk.write("total2.py", TOTAL).write("test.py", "print(1)\n");
    for name in ["stack1", "total2", "test1"] {
        desk.write(&format!("{name}.in"), "1\n1\n").write(&format!("{name}.out"), "1\n");
    }
    assert_eq!(case_names(&desk, &["total.py"]), ["1", "stack1", "test1", "total2"]);
}

#[test]
fn a_file_that_is_for_an_exercise_is_still_tested_by_it() {
    needs!("python");
    let desk = total();
    let starter = desk.setup("temperature", "python");
    assert_eq!(
        desk.test(&[&starter])["cases"][0]["name"],
        desk.test(&["temperature"])["cases"][0]["name"]
    );

    // Without the starter's comment, only the name is left to go by.
    desk.write(&starter, TOTAL);
    desk.run(&["test", &starter]).expect(0, &["harness test temperature temperature.py"]);
    desk.write("solution.py", format!("def rob(apples): return 0\n{TOTAL}"));
    desk.run(&["test", "solution.py"])
        .expect(1, &["for house-robber", "harness test . solution.py"]);
    desk.run(&["test", ".", "solution.py"]).expect(0, &["1 of 1 passed"]);
    fs::remove_file(desk.path("1.in")).unwrap();
    desk.run(&["test", &starter]).expect(1, &["taking this for temperature", "put samples"]);
}
