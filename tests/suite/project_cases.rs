//! Tests how a project is built, and how its `[[case]]`s run. The students hand in shell scripts.

use std::fs;

use crate::support::{Desk, Ran, assert_case_phrases, assert_no_score, assert_verdict, tested};

const RUN: &str = "run = [\"sh\", \"main.sh\"]\n";

#[test]
fn every_key_for_programs_works() {
    let desk = Desk::new();
    let cases = r#"
        [[case]]
        argv = ["echo", "$(id) two words"]
        expect = "$(id) two words"
        [[case]]
        argv = ["copy"]
        files = { "data/in.txt" = "given.txt" }
        expect_files = { "out.txt" = "given.txt" }
        [[case]]
        argv = ["refuse"]
        exit = 3
        expect_stderr = "no"
        [[case]]
        argv = ["ask"]
        dialogue = [{ type = "4" }, { expect = "8" }, { asks = true }]
        [[case]]
        run = 'sh main.sh echo "$1" | tr a-z A-Z'
        argv = ["a; exit 1"]
        expect = "A; EXIT 1"
    "#;
    desk.shell_project("", &format!("{RUN}{cases}")).write("exercises/p/given.txt", "text\n");
    let right = r#"case $1 in
        echo) echo "$2" ;;
        copy) cp data/in.txt out.txt ;;
        refuse) echo no >&2; exit 3 ;;
        ask) while read n; do echo $((2 * n)); done ;;
        esac"#;
    assert_verdict(&desk.test_script(right).json(), "pass", &[]);
    let wrong = desk.test_script("echo 1 >other.txt").json();
    let phrases = ["sh main.sh echo", "the program wrote other.txt", "status", "ended", "tr a-z"];
    assert_case_phrases(&wrong, &phrases);
    let linked = desk.test_script("ln -s data/in.txt out.txt").json();
    assert!(linked["cases"][1]["message"].as_str().unwrap().contains("link"), "{linked:#}");
}

#[test]
fn an_interactor_talks_with_a_project() {
    crate::support::needs!("python");
    let desk = Desk::new();
    let checker = "[checker]\nkind = \"interactive\"\nprogram = \"ask.py\"\n[[case]]\n";
    let ask = "print(4, flush=True)\nraise SystemExit(42 if input() == '8' else 43)\n";
    desk.shell_project("", &format!("{RUN}{checker}")).write("exercises/p/ask.py", ask);
    assert_verdict(&desk.test_script("read n; echo $((2 * n))").json(), "pass", &[]);
    assert_verdict(&desk.test_script("read n; echo $n").json(), "wrong-answer", &[]);
}

#[test]
fn an_unchanged_project_is_not_built_again() {
    let desk = Desk::new();
    let build = "build = 'od -An -N8 -tx8 /dev/urandom >stamp'\nrun = ['cat', 'stamp']\n";
    desk.shell_project("support = ['data']", &format!("{build}[[case]]\nexpect = 'x'"));
    desk.write("exercises/p/data", "1").write("work/main.sh", "a");
    let stamp = || desk.run(&["run", "p", "work"]).expect(0, &[]).stdout.clone();
    let first = stamp();
    assert_eq!(stamp(), first);
    desk.write("work/main.sh", "b");
    let edited = stamp();
    assert_ne!(edited, first);
    desk.write("exercises/p/data", "2");
    assert_ne!(stamp(), edited);
}

#[test]
fn each_case_finds_the_build_as_it_was_made_and_where_it_was_made() {
    let desk = Desk::new();
    let build = "build = 'pwd >place; echo built >product; ln -s product link'\n";
    let case = "[[case]]\nexpect = 'built'\n";
    desk.shell_project("", &format!("{build}{RUN}{}", case.repeat(4)));
    let script = r#"[ product -nt main.sh ] && [ ! -e left ] && cat "$(cat place)/link"
        echo spoilt >product; mkdir -p left/locked; chmod 000 product"#;
    let temporary = desk.path("tmp");
    fs::create_dir(&temporary).unwrap();
    desk.write("work/main.sh", script);
    for _ in 0..2 {
        Ran::of(desk.command(&["test", "p", "work"]).env("TMPDIR", &temporary)).expect(0, &[]);
    }
    let left = fs::read_dir(temporary).unwrap().map(|item| item.unwrap().file_name());
    assert_eq!(left.filter(|name| name.to_string_lossy().contains("project")).count(), 0);
}

#[test]
fn only_a_build_that_may_hold_its_path_ties_the_cases_to_it() {
    for (build, is_tied) in [
        ("echo built >product", false),
        ("pwd >product", true),
        ("ln -s \"$PWD/main.sh\" product", true),
        ("pwd | gzip >product", true),
    ] {
        let desk = Desk::new();
        let run = "run = 'pwd | cksum'\n[[case]]\nexpect = ''";
        desk.shell_project("", &format!("build = '{build}'\n{run}")).write("work/main.sh", "");
        let place = || desk.run(&["run", "p", "work"]).expect(0, &[]).stdout.clone();
        assert_eq!(place() == place(), is_tied, "{build}");
    }
}

#[test]
fn a_damaged_library_is_never_the_students_fault() {
    let desk = Desk::new();
    let cache = desk.path("cache");
    let tables = "build = 'grep sound node_modules/a'\nrun = 'grep sound node_modules/a'\n";
    desk.shell_project(
        "support = ['node_modules']",
        &format!("{tables}[[case]]\nexpect = 'sound'"),
    );
    desk.write("exercises/p/node_modules/a", "sound\n");
    let test = |script: &str| {
        desk.write("work/main.sh", script);
        Ran::of(desk.command(&["test", "p", "work"]).env("HARNESS_CACHE_DIR", &cache))
    };
    let damage = || {
        let entries = fs::read_dir(cache.join("builds-1")).unwrap();
        let mut libraries = entries.map(|entry| entry.unwrap().path().join("node_modules/a"));
        fs::write(libraries.find(|file| file.exists()).unwrap(), "wrong\n").unwrap();
    };
    test("1").expect(0, &[]);
    damage();
    test("1").expect(0, &[]);
    damage();
    test("2").expect(2, &["cache was damaged"]);
    test("2").expect(0, &[]);
}

#[test]
fn a_library_that_the_courses_tests_lack_gives_no_score() {
    for (complaint, verdict) in [
        ("ModuleNotFoundError: No module named 'pandas'", "error"),
        ("sh: 1: ecko: not found\nError: Cannot find module 'chai'", "error"),
        ("t.cpp:1:10: fatal error: boost/any.hpp: No such file or directory", "error"),
        ("ModuleNotFoundError: No module named 'solution'", "wrong-answer"),
        ("ModuleNotFoundError: No module named 'numpy'", "wrong-answer"),
        ("sh: 1: cat: not found", "wrong-answer"),
    ] {
        let desk = Desk::new();
        let tables = "tools = ['cat']\n[[tests]]\ncommand = 'cat main.sh; false'";
        desk.shell_project("support = ['imports']", tables);
        desk.write("exercises/p/imports", "pandas solution chai <boost/any.hpp>");
        assert_verdict(&desk.test_script(complaint).json(), verdict, &[]);
    }
}

#[test]
#[cfg(unix)]
fn a_tool_is_found_behind_a_word_that_starts_it() {
    let desk = Desk::new();
    let tool = desk.write("kit/bin/greet", "#!/bin/sh\necho hello").path("kit/bin/greet");
    harness_base::platform::make_executable(&tool).unwrap();
    let path = format!("{}:/usr/bin:/bin", desk.path("kit/bin").display());
    for run in ["'if true; then env A=1 greet; fi'", "['env', 'greet']"] {
        desk.shell_project("", &format!("run = {run}\n[[case]]\nexpect = 'hello'"));
        desk.write("work/main.sh", "");
        Ran::of(desk.command(&["test", "p", "work"]).env("PATH", &path)).expect(0, &[]);
    }
}

#[test]
fn a_case_may_have_its_own_build_and_time() {
    let desk = Desk::new();
    let cases = "[[case]]\nbuild = 'echo noise; echo 5 >made'\nrun = 'cat made'\nexpect = '5'\n\
        [[case]]\nbuild = 'sh main.sh'\nrun = 'true'\nexpect = ''\n\
        [[case]]\nrun = 'test ! -e made'\nexpect = ''\n\
        [[case]]\nrun = ['./absent']\nexpect = ''\n\
        [[case]]\nrun = 'while :; do :; done'\nseconds = 0.2\nexpect = ''\n";
    let result = desk.shell_project("", cases).test_script("echo broken; exit 4").json();
    let phrases = ["", "`sh main.sh` exited with status 4", "", "absent: not found", "0.2 s"];
    assert_case_phrases(&result, &phrases);
    assert_eq!(result["cases"][1]["verdict"], "compile-error");
}

#[test]
fn a_failed_build_names_its_first_error() {
    let desk = Desk::new();
    desk.shell_project("", &format!("build = 'sh main.sh'\n{RUN}[[case]]\nexpect = ''"));
    let noisy = r#"seq 100; echo "$PWD/main.sh:3:1: error: no luck" >&2; seq 100 >&2; exit 2"#;
    assert_verdict(&desk.test_script(noisy).json(), "compile-error", &["main.sh:3: no luck"]);
    desk.run(&["test", "p", "work", "--format", "editor"]).expect(1, &["work/main.sh:3:"]);
}

#[test]
fn cases_may_share_a_folder() {
    let desk = Desk::new();
    let cases = "[[case]]\nname = 'a'\nbuild = 'echo 1 >>log'\nrun = 'sh main.sh'\nexpect = '1'\n\
        [[case]]\nname = 'b'\nrun = 'echo 2 >>log; exit 1'\nexit = 1\n\
        [[case]]\nname = 'c'\nrun = 'sh main.sh'\nexpect = '1 2'\n\
        [[tests]]\ncommand = 'grep 2 log'\n";
    desk.shell_project("", &format!("shared_folder = true\n{cases}"));
    desk.write("reference/p/main.sh", "cat log");
    assert_case_phrases(&desk.test_script("cat log").json(), &["", "", "", ""]);
    desk.run(&["test", "p", "work", "--case", "c"]).expect(0, &["1 of 1"]);
    assert_case_phrases(&desk.test_script("echo 1").json(), &["", "", "wrong-answer", ""]);
}

#[test]
fn only_hidden_cases_get_the_hidden_files_and_no_link_is_written_through() {
    let desk = Desk::new();
    let outside = desk.write("outside/kept", "as it was").path("outside");
    let build = format!("build = 'test ! -e data && ln -s {} data'\n", outside.display());
    let cases = "[[case]]\nhidden = true\nexpect = 'SECRET'\n[[case]]\nexpect = 'none'\n";
    desk.shell_project("hidden_support = ['data/kept']", &format!("{build}{RUN}{cases}"));
    desk.write("exercises/p/data/kept", "SECRET");
    assert_verdict(&desk.test_script("grep SECRET data/kept || echo none").json(), "pass", &[]);
    assert_eq!(desk.read("outside/kept"), "as it was");
}

#[test]
#[cfg(target_os = "linux")]
fn commands_are_confined_and_only_the_user_opens_a_folder() {
    let desk = Desk::new();
    let (library, spec) = (desk.path("library/n"), desk.path("exercises/p/exercise.toml"));
    desk.write("library/n", "5");
    let case = "[[case]]\nrun = 'cat made'\nexpect = '5'\n";
    desk.shell_project("", &format!("build = 'sh main.sh >made'\n{case}"));
    let read = format!("cat {}", library.display());
    desk.test_script(&read).expect(1, &["Permission denied"]);
    let opened = |folder| tested(&desk, &["p", "work", "--allow-read", folder]);
    opened("library").expect(0, &[]);
    assert_no_score(&opened("exercises"), &["could read", "keep the two apart"]);
    assert_no_score(&opened("nowhere"), &["cannot find nowhere"]);
    for script in [format!("cat {}", spec.display()), format!("echo 6 >{}", library.display())] {
        desk.write("work/main.sh", script);
        opened("library").expect(1, &["Permission denied"]);
    }
    assert_eq!(desk.read("library/n"), "5");
}

#[test]
fn the_courses_faults_give_no_score() {
    let case = format!("{RUN}[[case]]\nexpect = '1'\n");
    for (tables, has_reference, phrase) in [
        ("tools = ['no-such-tool']\n", true, "needs `no-such-tool`"),
        ("build = ['no-such-tool', 'all']\n", false, "needs `no-such-tool`"),
        ("build = 'true && no-such-tool all'\n", false, "needs `no-such-tool`"),
        ("build = 'exit 3'\n", true, "the reference does not build here"),
        ("ready = 'echo no library; false'\n", false, "no library"),
    ] {
        let desk = Desk::new();
        if has_reference {
            desk.write("reference/p/main.sh", "echo 1");
        }
        desk.shell_project("", &format!("{tables}{case}"));
        assert_no_score(&desk.test_script("echo 1 # mine"), &[phrase]);
    }

    let desk = Desk::new();
    desk.shell_project("", &case).write("reference/p/main.sh", "echo 2");
    let result = desk.test_script("echo 3").expect(2, &[]).json();
    assert_verdict(&result, "error", &["the reference fails this too"]);
    assert!(result["score"].is_null());

    // A program that only the student calls for is the student's business.
    let desk = Desk::new();
    assert_verdict(
        &desk.shell_project("", &case).test_script("ecko 1").json(),
        "runtime-error",
        &[],
    );
    desk.shell_project("", "[[tests]]\ncommand = 'no-such-tool main.sh'");
    assert_verdict(&desk.test_script("").json(), "error", &["needs `no-such-tool`"]);
}

#[test]
fn mistakes_in_the_spec_are_named() {
    let project =
        |keys: &str, tables: &str| format!("hand_in = ['a']\n{keys}\n[project]\n{tables}");
    let tests = |keys: &str| project("support = ['x.xml']", &format!("[[tests]]\n{keys}"));
    let pattern =
        |pattern: &str| format!("hand_in = ['{pattern}']\n[project]\nrun = 'a'\n[[case]]");
    for (spec, phrase) in [
        ("[project]\nrun = 'a'\n[[case]]".to_owned(), "say which files"),
        (pattern("../*.c"), "inside the project's folder"),
        (pattern("/etc/*"), "inside the project's folder"),
        (pattern("{..,a}/b"), "inside the project's folder"),
        (pattern("src/{a,b"), "not a pattern"),
        (pattern("node_modules/**"), "never handed in"),
        ("hand_in = ['*.c']\n[[case]]".to_owned(), "only for a project"),
        ("[[case]]\nrun = 'a'".to_owned(), "only for a project"),
        ("[[tests]]\ncommand = 'a'".to_owned(), "only for a project"),
        (project("", "[[case]]"), "nothing says what this case starts"),
        (project("", "run = []\n[[case]]"), "this command is empty"),
        (project("", "run = 5\n[[case]]"), "a list of words"),
        (project("", "run = './a'\n[[case]]\nargv = ['b']"), "ignores `argv`"),
        (project("", "run = 'a'\n[[case]]\nseconds = 0"), "must be from"),
        (project("", "tools = ['/bin/sh']\nrun = 'a'\n[[case]]"), "no folder"),
        (project("languages = ['c']", "run = 'a'\n[[case]]"), "cannot be used in a project"),
        (
            project("", "run = 'a'\n[[case]]\n[[rule]]\nforbid = ['f']"),
            "cannot be used in a project",
        ),
        (project("support = ['exercise.toml']", "run = 'a'\n[[case]]"), "has another job"),
        (project("support = ['absent']", "run = 'a'\n[[case]]"), "there is no file"),
        (project("hidden_support = ['x.xml']", "run = 'a'\n[[case]]"), "no case is hidden"),
        (project("", "shared_folder = true\nrun = 'a'\n[[case]]"), "add `expect`"),
        (project("", "shared_folder = true\nrun = 'a'\n[[case]]\nhidden = true"), "hidden case"),
        (tests("file = 'x.xml'"), "run by a command"),
        (tests("command = 'a'\nreport = '../r.xml'"), "inside the project's folder"),
        (tests("command = 'a'\nreport = '*.xml'"), "matches the course's x.xml"),
        (tests("command = 'a'\ntest.b = { points = 1 }"), "add `report`"),
    ] {
        let desk = Desk::new();
        desk.exercise("p", &spec).write("exercises/p/x.xml", "");
        desk.run(&["show", "p"]).expect(2, &[phrase, "exercise.toml"]);
    }
}
