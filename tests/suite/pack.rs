//! Tests `harness pack`, which writes the students' copy.

use std::path::Path;

use crate::support::{Desk, Ran, TWICE, TWICE_SOLVED, needs, project};

/// Returns the name and text of every file in a folder.
fn contents(folder: &Path) -> String {
    let files = walkdir::WalkDir::new(folder).into_iter().map(|item| item.unwrap().into_path());
    let shown = |path: &Path| {
        let name = path.strip_prefix(folder).unwrap().display();
        format!("{name}\n{}\n", std::fs::read_to_string(path).unwrap())
    };
    files.filter(|path| path.is_file()).map(|path| shown(&path)).collect()
}

fn as_student(desk: &Desk, args: &[&str]) -> Ran {
    Ran::of(desk.command(args).current_dir(desk.path("out")))
}

const SECRETIVE: &str = r#"
[generator]
program = "make.py"
[[group]]
name = "secret group"
hidden = true
[[case]]
name = "two"
args = [2]
[[case]]
name = "three"
args = [3]
# The next one is 61001.
[[case]]
name = "secret inline"
args = [61001]
expect = 122002
explanation = "secret explanation"
hidden = true
[[case]]
name = "secret frozen"
args = [62003]
group = "secret group"
[[case]]
folder = "data"
hidden = true
[[case]]
name = "secret made"
generate = []
seed = 64007
hidden = true
[[case]]
name = "made"
generate = []
seed = 5
"#;

#[test]
fn the_copy_holds_nothing_that_leads_to_a_hidden_case_or_a_solution() {
    needs!("python");
    let desk = Desk::new();
    desk.exercise("twice", &format!("{TWICE}{SECRETIVE}"));
    let wrong = |advice, body| format!("# advice: {advice}\ndef twice(n):\n    return {body}\n");
    for (name, text) in [
        ("exercises/twice/statement.md", "Double it."),
        ("exercises/twice/approaches.md", "secret approach"),
        ("exercises/twice/notes.txt", "secret notes"),
        ("exercises/twice/make.py", "import sys  # secret generator\nprint([int(sys.argv[1])])"),
        ("exercises/twice/data/a.in", "[63005]"),
        ("exercises/twice/data/a.ans", "126010"),
        ("exercises/twice/reference/good.py", "def twice(n):\n    return 2 * n  # secret\n"),
        ("exercises/twice/reference/wrong/a.py", &wrong("n is squared", "n * n")),
        ("exercises/twice/reference/wrong/b.py", &wrong("secret overflow", "2 * n % 1000")),
        ("exercises/twice/reference/wrong/c.py", &wrong("secret twin", "n")),
        ("exercises/twice/reference/wrong/d.py", &wrong("secret other twin", "n % 1000")),
    ] {
        desk.write(name, text);
    }
    desk.run(&["verify", "twice", "--update"]).expect(0, &[]);
    desk.run(&["pack", "twice", "--out", "out"]).expect(0, &["3 cases, leaving out 4 hidden"]);

    let packed = contents(&desk.path("out"));
    let frozen: serde_json::Value =
        serde_json::from_str(&desk.read("exercises/twice/answers.json")).unwrap();
    let hidden_digests: Vec<_> = (frozen["answers"].as_object().unwrap().iter())
        .filter(|(_, entry)| entry["case"].as_str().unwrap().starts_with("secret"))
        .map(|(digest, _)| digest.clone())
        .collect();
    assert_eq!(hidden_digests.len(), 2);
    let numbers = [61001, 62003, 63005, 64007].into_iter().flat_map(|n| [n, 2 * n]);
    let words = ["secret", "seed", "generat", ".py"].map(String::from);
    for secret in numbers.map(|n| n.to_string()).chain(words).chain(hidden_digests) {
        assert!(!packed.contains(&secret), "{secret} in {packed}");
    }

    as_student(&desk, &["show", "twice"]).expect(0, &["Double it."]);
    desk.write("out/solution.py", "def twice(n):\n    return n ** 2\n");
    as_student(&desk, &["test", "twice"]).expect(1, &["This looks like: n is squared"]);
    desk.write("out/solution.py", TWICE_SOLVED);
    as_student(&desk, &["test", "twice"]).expect(0, &["3 of 3"]);
}

#[test]
fn a_copy_of_a_built_in_exercise_has_its_checker_and_no_reference() {
    needs!("python");
    let desk = Desk::new();
    let solution = std::fs::read(project("reference/pair-with-sum/solution.py")).unwrap();
    desk.write("reference/pair-with-sum/solution.py", &solution);
    desk.run(&["pack", "pair-with-sum", "--out", "out"]).expect(0, &[]);
    desk.write("out/solution.py", &solution);
    as_student(&desk, &["test", "pair-with-sum", "--case", "one pair"]).expect(0, &[]);
    as_student(&desk, &["test", "pair-with-sum", "--input", "[1], 2"])
        .expect(2, &["needs a reference"]);
    as_student(&desk, &["stress", "pair-with-sum"]).expect(2, &["needs a reference"]);
}

#[test]
fn starters_support_files_and_exact_bytes_come_along() {
    needs!("python");
    let desk = Desk::new();
    let long = "x".repeat(5000);
    let spec = format!(
        "languages = ['python']\nsupport = ['./lib/aid.py']
         case = [{{ stdin = '{long}', expect = 5000 }}, {{ stdin = \"{long}\\r\\n\", expect = 5002 }}]"
    );
    desk.exercise("size", &spec);
    desk.write("exercises/size/lib/aid.py", "import sys\nDATA = sys.stdin.buffer.read()\n");
    desk.write("exercises/size/starter/solution.py", "import aid\nprint(len(aid.DATA))\n");
    desk.run(&["pack", "size", "--out", "out"]).expect(0, &[]);
    as_student(&desk, &["setup", "size"]).expect(0, &["aid.py"]);
    as_student(&desk, &["test", "size"]).expect(0, &["2 of 2"]);
}

#[test]
fn pack_refuses_what_would_leak_mislead_or_overwrite() {
    needs!("python");
    let desk = Desk::new();
    let pack = |case: &str, out| {
        desk.exercise("twice", &format!("{TWICE}[[case]]\nargs = [1]\n{case}"));
        desk.run(&["pack", "twice", "--out", out])
    };
    desk.write("reference/twice/good.py", TWICE_SOLVED);
    pack("", ".").expect(2, &["holds the references"]);
    pack("hidden = true", "out").expect(2, &["every case of twice is hidden"]);
    pack("expect = 3", "out").expect(2, &["harness verify twice"]);
    desk.write("exercises/twice/starter/solution.py", TWICE_SOLVED);
    pack("", "out").expect(2, &["starter/solution.py, which is a reference"]);
    assert!(!desk.path("out").exists());

    desk.write("out/exercises/twice/mine.txt", "mine");
    pack("", "out").expect(2, &["already exists"]);
    assert_eq!(desk.read("out/exercises/twice/mine.txt"), "mine");
}

#[test]
fn an_interrupted_pack_leaves_no_draft() {
    let desk = Desk::new();
    desk.exercise("long", "[[case]]\nexpect = 'ok'")
        .write("exercises/long/statement.md", "Print ok.\n".repeat(10_000));
    // The limit on a file's size sends a signal in the middle of the writing.
    let pack = desk.command(&["pack", "long", "--out", "out"]);
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", r#"ulimit -f 20; exec "$@""#, "sh"]).arg(pack.get_program());
    Ran::of(limited.args(pack.get_args()).current_dir(desk.path(""))).expect(2, &["cannot write"]);
    assert_eq!(std::fs::read_dir(desk.path("out/exercises")).unwrap().count(), 0);

    // This is the half-written draft that `kill -9` would leave.
    desk.write("out/exercises/.draft-of-long/long/statement.md", "Pri");
    desk.run(&["pack", "long", "--out", "out"]).expect(0, &[]);
    assert_eq!(std::fs::read_dir(desk.path("out/exercises")).unwrap().count(), 1);
}

#[test]
fn pack_refuses_a_short_copy_or_a_backup_of_hidden_data() {
    needs!("python");
    for (name, text) in [
        ("old.txt", "7 11\n"),
        ("key.txt~", "7 12\n"),
        ("#key.txt#", "7 12\n"),
        ("key.bak", "7 12\n"),
        ("key copy.txt", "7 12\n"),
    ] {
        let desk = Desk::new();
        let spec = "languages = ['python']\nsupport = ['data']\nhidden_support = ['key.txt']
            case = [{ stdin = 'data/a.txt', expect = 1 }, { stdin = 'key.txt', expect = 2, hidden = true }]";
        desk.exercise("count", spec)
            .write("exercises/count/key.txt", "7 11\n")
            .write("exercises/count/data/a.txt", "5\n")
            .write(&format!("exercises/count/data/{name}"), text);
        desk.run(&["pack", "count", "--out", "out"]).expect(2, &[&format!("get data/{name}")]);
        assert!(!desk.path("out").exists());
        desk.write("exercises/count/statement.md", format!("Try it on {name}."));
        desk.run(&["pack", "count", "--out", "out"]).expect(0, &[]);
    }
}

#[test]
fn the_handout_can_bring_the_harness_with_lines_for_each_system() {
    needs!("python");
    let version = env!("CARGO_PKG_VERSION");
    let wheel = format!("harness_grader-{version}-py3-none-win_amd64.whl");
    let archive = format!("harness-{version}-macos-aarch64.tar.gz");
    let desk = Desk::new();
    desk.write("dist/harness_grader-0.0.1-py3-none-win_amd64.whl", "old");
    let pack = |id, more: &[&str]| {
        desk.run(&[&["pack", id, "--out", "out", "--with-harness", "dist"][..], more].concat())
    };
    pack("greeting", &[]).expect(2, &["no wheel or archive", "scripts/build-wheels"]);
    assert!(!desk.path("out").exists());

    desk.write(&format!("dist/{wheel}"), "wheel").write(&format!("dist/{archive}"), "archive");
    pack("greeting", &[]).expect(0, &["Windows, macOS"]);
    assert_eq!(std::fs::read_dir(desk.path("out/install-harness")).unwrap().count(), 3);
    assert_eq!(desk.read(&format!("out/install-harness/{wheel}")), "wheel");
    let lines = desk.read("out/install-harness/README.txt");
    assert!(lines.contains(&format!("py -m pip install ./{wheel}\n")), "{lines}");
    assert!(lines.contains(&archive) && !lines.contains("Linux"), "{lines}");

    desk.write("out/install-harness/README.txt", "edited");
    pack("fizz-buzz", &[]).expect(2, &["README.txt already exists", "--update"]);
    assert_eq!(desk.read("out/install-harness/README.txt"), "edited");
    pack("fizz-buzz", &["--update"]).expect(0, &[]);
    assert_eq!(desk.read("out/install-harness/README.txt"), lines);
}
