//! `harness pack --gradescope`, and its scripts in the folder layout that Gradescope documents.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use serde_json::Value;

use crate::support::{Desk, Ran, TWICE, TWICE_SOLVED, needs, project, skip};

/// The smallest ELF file with one segment.
pub fn elf(processor: u8, segment_kind: u8) -> Vec<u8> {
    let mut bytes = b"\x7fELF\x02\x01".to_vec();
    bytes.resize(0x78, 0);
    for (offset, value) in
        [(0x12, processor), (0x20, 0x40), (0x36, 0x38), (0x38, 1), (0x40, segment_kind)]
    {
        bytes[offset] = value;
    }
    bytes
}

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
        ran.expect(2, &[flaw, "scripts/build-static"]);
    }
    assert!(!desk.path("n-queens-autograder.zip").exists());
}

/// Grades one file, or none, and returns results.json.
fn submit(desk: &Desk, file: Option<(&str, &str)>, timeout: &str) -> Value {
    let folder = desk.path("autograder/submission");
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir(&folder).unwrap();
    if let Some((name, text)) = file {
        desk.write(&format!("autograder/submission/{name}"), text);
    }
    let mut script = Command::new(desk.path("autograder/run_autograder"));
    script.env_remove("HOME").env("HARNESS_TIMEOUT", timeout).current_dir(desk.path("autograder"));
    Ran::of(&mut script).expect(0, &[]);
    serde_json::from_str(&desk.read("autograder/results/results.json")).unwrap()
}

#[track_caller]
fn assert_result(result: &Value, score: u32, phrase: &str) {
    assert_eq!(result["score"], score, "{result:#}");
    assert!(result["output"].as_str().unwrap().contains(phrase), "{result:#}");
}

#[test]
fn the_autograder_grades_and_explains_every_fault() {
    needs!("python");
    let Ok(binary) = std::env::var("HARNESS_STATIC_BINARY") else {
        return skip("set HARNESS_STATIC_BINARY to what scripts/build-static prints");
    };
    let desk = Desk::new();
    let cases = "[[case]]\nargs = [2]\n[[case]]\nargs = [73519]\nhidden = true\npoints = 4\n";
    desk.exercise("twice", &format!("{TWICE}{cases}"))
        .write("reference/twice/good.py", TWICE_SOLVED);
    desk.run(&["pack", "twice", "--gradescope", "--binary", &binary]).expect(0, &["2 cases"]);
    let zip = fs::File::open(desk.path("twice-autograder.zip")).unwrap();
    zip::ZipArchive::new(zip).unwrap().extract(desk.path("autograder/source")).unwrap();
    fs::copy(desk.path("autograder/source/run_autograder"), desk.path("autograder/run_autograder"))
        .unwrap();
    // Python is installed, so this installs nothing.
    Ran::of(Command::new("bash").arg(desk.path("autograder/source/setup.sh")))
        .expect(0, &["Python"]);

    let grade = |name, text: &str| submit(&desk, Some((name, text)), "540");
    assert_result(&grade("solution.py", TWICE_SOLVED), 5, "2 of 2 passed");
    assert_result(&grade("hw/my work.py", TWICE_SOLVED), 5, "asks for solution.py");
    let partial = grade("solution.py", "def twice(n):\n    print(n)\n    return 4\n");
    assert_result(&partial, 1, "wrong answer");
    assert!(!partial.to_string().contains("73519"));
    assert_result(&submit(&desk, None, "540"), 0, "there is no solution.py");
    let sleeper = ("solution.py", "import time\ndef twice(n):\n    time.sleep(30)\n");
    assert_result(&submit(&desk, Some(sleeper), "1"), 0, "more than 1 seconds");

    // It answers rightly only if both the answers and the results are closed to it.
    let paths = ["source/exercises/twice/exercise.toml", "results/results.json"];
    let [answers, results] = paths.map(|path| desk.path("autograder").join(path));
    let curious = format!(
        "def twice(n):
    for path, mode in (({answers:?}, 'r'), ({results:?}, 'a')):
        try:
            open(path, mode)
            return -1
        except PermissionError:
            pass
    return 2 * n"
    );
    let result = grade("solution.py", &curious);
    if result["extra_data"]["sandbox"]["files"] == true {
        assert_result(&result, 5, "2 of 2 passed");
    }

    desk.write("autograder/source/harness", "#!/bin/sh\nexit 9\n");
    assert_result(&grade("solution.py", TWICE_SOLVED), 0, "status 9");
}

/// Runs `setup.sh` for Java beside stand-ins for `harness` and `apt-get`, in an image that has
/// this JDK and offers these.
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
    desk.write("setup.sh", fs::read(project("src/author/gradescope/setup.sh")).unwrap());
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
