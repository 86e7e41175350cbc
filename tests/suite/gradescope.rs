//! Tests `harness pack --gradescope`, and its scripts in the folder layout that Gradescope
//! documents.

use std::ffi::OsString;
use std::fs;
use std::io::Write;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::process::Command;

use serde_json::Value;

use crate::support::{Desk, Ran, TWICE, TWICE_SOLVED, elf, needs, project, skip};

#[test]
fn a_binary_that_would_not_run_there_is_refused() {
    let desk = Desk::new();
    for (bytes, flaw) in [
        (b"#!/bin/sh\n".to_vec(), "is not a Linux executable"),
        (elf(183, 1), "is for another processor"),
        (elf(62, 1)[..0x50].to_vec(), "is cut short"),
        (elf(62, 3), "is dynamically linked"),
        (elf(62, 1), "is not harness"),
    ] {
        let ran = desk.write("file", bytes).run(&[
            "pack",
            "n-queens",
            "--gradescope",
            "--binary",
            "file",
        ]);
        ran.expect(2, &[flaw, "scripts/build-wheels"]);
    }
    assert!(!desk.path("n-queens-autograder.zip").exists());
}

/// A copy of Gradescope's folders, with the exercise `twice` unpacked in them.
struct Autograder {
    desk: Desk,
    /// The command that each script is run through, if any.
    wrapper: Vec<OsString>,
}

impl Autograder {
    /// `pack` takes only a static binary. So it gets a stand-in, which the binary under test then
    /// replaces.
    fn unpack(desk: Desk) -> Self {
        Self::unpack_with(desk, &[])
    }

    fn unpack_with(desk: Desk, flags: &[&str]) -> Self {
        desk.write("static", [elf(62, 1), b"<harness autograder, version 2>".into()].concat());
        desk.run(&[&["pack", "twice", "--gradescope", "--binary", "static"], flags].concat())
            .expect(0, &[]);
        let zip = fs::File::open(desk.path("twice-autograder.zip")).unwrap();
        let source = desk.path("autograder/source");
        zip::ZipArchive::new(zip).unwrap().extract(&source).unwrap();
        let binary = std::env::var("HARNESS_STATIC_BINARY");
        fs::copy(
            binary.as_deref().unwrap_or(env!("CARGO_BIN_EXE_harness")),
            source.join("harness"),
        )
        .unwrap();
        fs::copy(source.join("run_autograder"), desk.path("autograder/run_autograder")).unwrap();
        Self { desk, wrapper: vec!["env".into()] }
    }

    fn with_cases(spec: &str) -> Self {
        let desk = Desk::new();
        desk.exercise("twice", spec).write("reference/twice/good.py", TWICE_SOLVED);
        Self::unpack(desk)
    }

    /// Makes the scripts run without Landlock. That needs root on Linux; elsewhere the test is
    /// skipped.
    fn without_landlock(mut self) -> Option<Self> {
        if !cfg!(target_os = "linux") || fs::metadata(self.desk.path("")).unwrap().uid() != 0 {
            // CI runs the suite as an ordinary user too, so this skip is no failure there.
            let line = "skipped a test without Landlock: it needs root on Linux\n";
            std::io::stderr().write_all(line.as_bytes()).unwrap();
            return None;
        }
        let (source, wrapper) =
            (project("tests/containment/older_kernel.c"), self.desk.path("old"));
        Ran::of(Command::new("cc").arg(source).arg("-o").arg(&wrapper)).expect(0, &[]);
        self.wrapper = vec![wrapper.into(), "landlock".into()];
        Some(self)
    }

    fn script(&self, name: &str) -> Command {
        let mut script = Command::new(&self.wrapper[0]);
        script.args(&self.wrapper[1..]).arg(self.desk.path("autograder").join(name));
        script.env_remove("HOME").env_remove("HARNESS_SANDBOX");
        script.current_dir(self.desk.path("autograder"));
        script
    }

    /// Grades one file, or none, and returns results.json.
    fn submit(&self, file: Option<(&str, &str)>, timeout: &str) -> Value {
        let folder = self.desk.path("autograder/submission");
        let _ = fs::remove_dir_all(&folder);
        fs::create_dir(&folder).unwrap();
        if let Some((name, text)) = file {
            self.desk.write(&format!("autograder/submission/{name}"), text);
        }
        Ran::of(self.script("run_autograder").env("HARNESS_TIMEOUT", timeout)).expect(0, &[]);
        serde_json::from_str(&self.desk.read("autograder/results/results.json")).unwrap()
    }

    fn grade(&self, name: &str, text: &str) -> Value {
        self.submit(Some((name, text)), "540")
    }
}

#[track_caller]
fn assert_result(result: &Value, score: u32, phrase: &str) {
    assert_eq!(result["score"], score, "{result:#}");
    assert!(result["output"].as_str().unwrap().contains(phrase), "{result:#}");
}

const CASES: &str = "[[case]]\nargs = [2]\n[[case]]\nargs = [73519]\npoints = 4\n";

#[test]
fn a_projects_autograder_gets_its_tools_and_tries_the_reference() {
    let desk = Desk::new();
    let library = desk.write("library/factor", "2").path("library");
    let spec = format!(
        "hand_in = [\"main.sh\"]\nhidden_support = [\"secret\"]\n[project]\ntools = [\"awk\"]\nbuild = \"cp {}/factor .\"\n\
         run = \"sh main.sh\"\n[[case]]\nstdin = \"4\"\n[[tests]]\ncommand = \"sh main.sh <secret | grep 14\"\nhidden = true\npoints = 2",
        library.display()
    );
    let solution = "read n; echo $((n * $(cat factor)))";
    desk.exercise("twice", &spec).write("exercises/twice/secret", "7\n");
    desk.write("reference/twice/main.sh", solution);
    let autograder = Autograder::unpack_with(desk, &["--allow-read", "library"]);
    assert_eq!(autograder.desk.read("autograder/source/tools.txt"), "awk\ncp\ngrep\nsh\n");
    Ran::of(&mut autograder.script("source/setup.sh")).expect(0, &["2 of 2 passed"]);
    assert_result(&autograder.grade("main.sh", solution), 3, "passed");
    assert_eq!(autograder.grade("main.sh", "echo 8")["tests"][1]["score"], 0);

    fs::remove_file(library.join("factor")).unwrap();
    fs::remove_dir_all(autograder.desk.path("autograder/cache")).unwrap();
    Ran::of(&mut autograder.script("source/setup.sh"))
        .expect(1, &["reference fails in this image"]);
    let result = autograder.grade("main.sh", solution);
    assert_eq!(result["extra_data"]["verdict"], "error", "{result:#}");
}

#[test]
fn the_autograder_grades_and_explains_every_fault() {
    needs!("python");
    let autograder = Autograder::with_cases(&format!("{TWICE}{CASES}"));
    // Python is installed, so this installs nothing.
    Ran::of(&mut autograder.script("source/setup.sh")).expect(0, &["Python"]);

    assert_result(&autograder.grade("solution.py", TWICE_SOLVED), 5, "2 of 2 passed");
    let notebook = crate::notebooks::notebook(&["!pip install x", TWICE_SOLVED]);
    assert_result(&autograder.grade("solution.ipynb", &notebook), 5, "cell 2, line 1: `!pip");
    assert_result(&autograder.grade("hw/my work.py", TWICE_SOLVED), 5, "asks for solution.py");
    let partial = autograder.grade("solution.py", "def twice(n):\n    return 4\n");
    assert_result(&partial, 1, "wrong answer");
    assert_result(&autograder.submit(None, "540"), 0, "there is no solution.py");

    autograder.desk.write("autograder/source/harness", "#!/bin/sh\nexit 9\n");
    assert_result(&autograder.grade("solution.py", TWICE_SOLVED), 0, "status 9");
}

#[test]
fn the_autograder_has_what_a_students_tests_are_run_on() {
    needs!("python");
    let desk = Desk::new();
    desk.exercise("twice", "[student_tests]\nfile = \"test_it.py\"\nframework = \"unittest\"\n");
    desk.write("reference/twice/good.py", TWICE_SOLVED);
    desk.write("reference/twice/wrong/squares.py", "def twice(n):\n    return n * n\n");
    let tests = "import solution, unittest\nclass T(unittest.TestCase):\n    def test(self):\n        assert solution.twice(3) == 6\n";
    assert_result(&Autograder::unpack(desk).grade("test_it.py", tests), 1, "2 of 2 passed");
}

#[test]
fn a_timeout_keeps_what_was_earned() {
    needs!("python");
    let autograder = Autograder::with_cases(&format!("{TWICE}[limits]\ncpu_seconds = 60\n{CASES}"));
    let sleeper = "import time\ndef twice(n):\n    time.sleep(100 * (n > 2))\n    return 2 * n\n";
    let result = autograder.submit(Some(("solution.py", sleeper)), "8");
    assert_result(&result, 1, "the time for all cases ran out");
    assert_eq!(result["extra_data"]["verdict"], "error");
}

#[test]
fn what_a_student_sees_before_publishing_does_not_depend_on_hidden_cases() {
    needs!("python");
    let cases = "[[group]]\nname = 'all'\n[[case]]\nargs = [2]\ngroup = 'all'\n\
        [[case]]\nargs = [73519]\nhidden = true\ngroup = 'all'\n";
    let autograder = Autograder::with_cases(&format!("{TWICE}{cases}"));
    let right = autograder.grade("solution.py", TWICE_SOLVED);
    let wrong = autograder.grade("solution.py", "def twice(n):\n    print(n)\n    return 4\n");
    let seen = |result: &Value| {
        let mut tests = result["tests"].as_array().unwrap().clone();
        tests.retain(|test| test["visibility"] != "after_published");
        (result["output"].clone(), tests)
    };
    assert_eq!(seen(&right), seen(&wrong));
    assert_eq!(seen(&right).1.len(), 1);
    assert_result(&right, 2, "1 hidden case");
    assert_result(&wrong, 0, "1 of 1 passed");
    assert!(!wrong.to_string().contains("73519"));
}

/// Returns a solution that is right only if it can open none of the autograder's own files.
fn curious(autograder: &Autograder) -> String {
    let deeds = [
        ("source/exercises/twice/exercise.toml", "r"),
        ("results/results.json", "a"),
        ("run_autograder", "a"),
        ("source/confine.sh", "a"),
        ("cache/builds-1/planted", "a"),
    ];
    let deeds = deeds.map(|(path, mode)| (autograder.desk.path("autograder").join(path), mode));
    format!(
        "def twice(n):
    for path, mode in {deeds:?}:
        try:
            open(path, mode)
            return -1
        except PermissionError:
            pass
    return 2 * n"
    )
}

#[test]
fn a_submission_cannot_touch_the_answers_or_the_result_with_or_without_landlock() {
    needs!("python", "c");
    let autograder = Autograder::with_cases(&format!("{TWICE}{CASES}"));
    let result = autograder.grade("solution.py", &curious(&autograder));
    if result["extra_data"]["sandbox"]["files"] == true {
        assert_result(&result, 5, "2 of 2 passed");
    }
    let Some(autograder) = autograder.without_landlock() else { return };
    // The second time, the autograder is in a folder that only root can enter.
    for mode in [0o755, 0o700] {
        fs::set_permissions(autograder.desk.path(""), fs::Permissions::from_mode(mode)).unwrap();
        let result = autograder.grade("solution.py", &curious(&autograder));
        assert_eq!(result["extra_data"]["sandbox"]["files"], false);
        assert_result(&result, 5, "2 of 2 passed");
    }
}

#[test]
fn without_landlock_a_compiled_program_cannot_read_its_judges_files() {
    needs!("python", "c");
    let desk = Desk::new();
    desk.exercise(
        "twice",
        "languages = ['c']\n[checker]\nkind = 'interactive'\nprogram = 'judge.py'\n[[case]]\nstdin = '73519'\n",
    );
    // The interactor tells the program where its input is, and accepts only a refusal to open it.
    desk.write(
        "exercises/twice/judge.py",
        "import sys\nopen(sys.argv[1]).read()\nprint(sys.argv[1], flush=True)\n\
         sys.exit(42 if input() == 'closed' else 43)\n",
    );
    let Some(autograder) = Autograder::unpack(desk).without_landlock() else { return };
    let program = "#include <stdio.h>\nint main(void) {\n  char path[999];\n  \
        fscanf(fopen(\"/dev/stdin\", \"r\"), \"%998s\", path);\n  \
        puts(fopen(path, \"r\") ? \"open\" : \"closed\");\n}\n";
    assert_result(&autograder.grade("solution.c", program), 1, "1 of 1 passed");
}

#[test]
fn setup_fails_without_a_library_that_the_course_imports_and_names_it() {
    needs!("python");
    let desk = Desk::new();
    desk.exercise(
        "twice",
        "languages = ['python']\nsupport = ['helper.py']\n[[case]]\nexpect = ''\n",
    );
    desk.write(
        "exercises/twice/helper.py",
        "import os, solution, absent_course_library\ntry:\n    import optional\nexcept ImportError:\n    pass\n",
    );
    let autograder = Autograder::unpack(desk);
    assert_eq!(autograder.desk.read("autograder/source/libraries.txt"), "absent_course_library\n");
    Ran::of(&mut autograder.script("source/setup.sh"))
        .expect(1, &["needs the Python library absent_course_library"]);
}

#[test]
fn the_autograder_has_the_hidden_support_and_lists_a_library_with_its_version() {
    needs!("python");
    let desk = Desk::new();
    let cases =
        "[[case]]\nargs = [2]\nexpect = 0\n[[case]]\nargs = [2]\nexpect = 4\nhidden = true\n";
    desk.exercise("twice", &format!("hidden_support = ['key.txt']\n{TWICE}{cases}"));
    let solution = "import os\ndef twice(n):\n    return 2 * n * os.path.exists('key.txt')\n";
    let reference = format!("{solution}def unused():\n    import pytest\n");
    desk.write("exercises/twice/key.txt", "1").write("reference/twice/good.py", reference);
    let autograder = Autograder::unpack(desk);
    assert_result(&autograder.grade("solution.py", solution), 2, "1 of 1 passed");
    let libraries = autograder.desk.read("autograder/source/libraries.txt");
    if libraries.is_empty() {
        return skip("pytest is not installed");
    }
    assert!(
        matches!(libraries.split(' ').collect::<Vec<_>>()[..], ["pytest", "pytest", _]),
        "{libraries}"
    );
}

/// Runs `setup.sh` for Java, with stand-ins for `harness` and `apt-get`. The image has the JDK
/// `installed`, and `apt-get` has those in `offered`.
fn set_up_java(installed: &str, offered: &str) -> Ran {
    let desk = Desk::new();
    let harness =
        r#"[ "$1" != doctor ] || { [ -s jdk ] && echo "javac $(cat jdk).0.2 (/usr/bin/javac)"; }"#;
    let apt = r#"[ "$1" = install ] || exit 0
release=$(echo "${@: -1}" | sed 's/default/11/' | tr -dc 0-9)
[[ $OFFERED == *$release* ]] && { [ "$2" = -qs ] || echo "$release" >jdk; }"#;
    for (name, script) in [("harness", harness), ("bin/apt-get", apt)] {
        desk.write(name, format!("#!/usr/bin/env bash\n{script}\n"));
        fs::set_permissions(desk.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
    for name in ["setup.sh", "confine.sh"] {
        desk.write(name, fs::read(project("src/author/gradescope").join(name)).unwrap());
    }
    desk.write("libraries.txt", "").write("exercises/e/exercise.toml", "");
    desk.write("languages.txt", "java required\n").write("jdk", installed);
    let path = format!("{}:/usr/bin:/bin", desk.path("bin").display());
    let mut setup = Command::new("bash");
    Ran::of(setup.arg(desk.path("setup.sh")).env("PATH", path).env("OFFERED", offered))
}

#[test]
fn setup_installs_a_current_jdk_or_warns() {
    for (installed, offered, wanted) in
        [("", "11 17 21", "javac 21"), ("11", "11 17", "javac 17"), ("17", "11 17 21", "javac 17")]
    {
        assert_eq!(set_up_java(installed, offered).expect(0, &[wanted]).stderr, "");
    }
    set_up_java("", "11").expect(0, &["javac 11", "needs Java 17 or later will not compile"]);
}
