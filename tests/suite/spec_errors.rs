//! Tests that a mistake in `exercise.toml` is shown at its place, with a way to fix it.

use crate::support::{Desk, TWICE};

/// Checks that the spec is refused at `place`. Its line number includes the three lines that
/// `Desk::exercise` writes first.
#[track_caller]
fn refused(spec: &str, place: &str, phrase: &str) {
    let desk = Desk::new();
    desk.exercise("x", spec).write("exercises/x/data/1.ans", "1\n");
    desk.run(&["show", "x"]).expect(2, &[&format!("exercises/x/exercise.toml:{place}"), phrase]);
}

#[test]
fn a_misspelt_word_gets_a_suggestion() {
    refused("growng = true", "4:1", "did you mean `growing`?");
    refused("[[case]]\nhiden = true", "5:1", "did you mean `hidden`?");
    refused("[limits]\ncpu_second = 1", "5:1", "did you mean `cpu_seconds`?");
    refused("[checker]\nkind = 'token'", "5:8", "did you mean `tokens`?");
    refused("languages = ['c', 'pascal']", "4:19", "use one of c, cpp");
    refused("[[group]]\nname = 'small'\n[[case]]\ngroup = 'smal'", "7:9", "did you mean `small`?");
    refused(&TWICE.replace("s = \"int\"", "s = \"integer\""), "8:11", "did you mean `int`");
}

#[test]
fn the_usual_slips_of_toml_say_what_to_do() {
    refused("[[case]]\n\nhints = ['a']", "6:1", "move it above the first table");
    refused("[[case]]\ngenerate = [100]", "5:13", "put it in quotes");
}

#[test]
fn a_case_must_fit_the_signature_and_its_bounds() {
    let case = |keys| format!("{TWICE}[[case]]\n{keys}");
    refused(&case("args = ['1']"), "10:8", "n must be of type int");
    refused(&case("args = [1, 2]"), "10:8", "takes 1 value (n), not 2");
    refused(&case("args = [-1]"), "10:8", "n must be at least 0, not -1");
    refused(&case("args = [3000000000]"), "10:8", "32 bits");
    refused(&case("args = [1]\nexpect = [2]"), "11:10", "the answer must be of type int");
    refused(&case("stdin = '1'"), "10:9", "a function has `args`");
    refused(&case("name = 'bare'"), "9:1", "`args` is missing");
}

#[test]
fn keys_must_agree_with_each_other() {
    refused("[[case]]\nname = 'a'\n[[case]]\nname = 'a'", "6:1", "two cases are named `a`");
    refused("[[case]]\ngenerate = []", "4:1", "needs a generator");
    refused("[[case]]\npoints = nan", "4:1", "`points` must be from 0");
    refused("[checker]\nunordered = true", "4:1", "is for a checker of kind value");
    refused("[limits]\ncpu_seconds = 0", "4:1", "cpu_seconds must be from");
    refused("", "1:1", "add a [[case]] table");
}

#[test]
fn a_file_must_exist_inside_the_folder() {
    refused("[[case]]\nstdin_file = '../y/1.in'", "5:14", "inside the exercise's folder");
    refused("[[case]]\nstdin_file = 'absent.in'", "5:14", "cannot read");
    refused("[[case]]\nfolder = 'data'", "5:10", "data/1.ans has no input");
    refused(
        "[checker]\nkind = 'program'\nprogram = 'check.sh'",
        "6:11",
        "no language has the extension",
    );
}

#[test]
fn bad_toml_and_a_later_format_are_named() {
    refused("hints = [\"open]", "4:16", "unclosed");
    let desk = Desk::new();
    desk.write("exercises/x/exercise.toml", "format = 2\nnovelty = true\n");
    desk.run(&["show", "x"]).expect(2, &["exercise.toml:1:10", "install a newer harness"]);
}

#[test]
fn damaged_answers_say_how_to_mend_them() {
    let desk = Desk::new();
    desk.exercise("x", "[[case]]").write("exercises/x/answers.json", "<<<<<<< ours\n");
    desk.run(&["show", "x"]).expect(2, &["answers.json is damaged", "verify --update"]);
}
