//! Helpers for all the tests. A `Desk` is a temporary folder in which to run the binary as a user
//! would.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{LazyLock, Mutex};

use serde_json::Value;

pub const LANGUAGES: [&str; 7] = ["c", "cpp", "java", "python", "go", "rust", "javascript"];

/// Skips the test unless these languages' toolchains are installed.
macro_rules! needs {
    ($($language:expr),+) => {
        if !($(crate::support::has_toolchain($language))&&+) {
            return;
        }
    };
}
pub(crate) use needs;

/// Makes one test for each language, from a function that takes a language's id.
macro_rules! for_each_language {
    ($test:ident) => {
        for_each_language!($test: c, cpp, java, python, go, rust, javascript);
    };
    ($test:ident: $($language:ident),+) => {
        mod $test {
            $(#[test]
            fn $language() {
                crate::support::needs!(stringify!($language));
                super::$test(stringify!($language));
            })+
        }
    };
}
pub(crate) use for_each_language;

pub fn extension(language: &str) -> &str {
    match language {
        "python" => "py",
        "rust" => "rs",
        "javascript" => "js",
        same => same,
    }
}

pub fn has_toolchain(language: &str) -> bool {
    static KNOWN: LazyLock<Mutex<HashMap<String, bool>>> = LazyLock::new(Mutex::default);
    let ask = || Desk::new().run(&["doctor", "--lang", language]).code == 0;
    let present = *KNOWN.lock().unwrap().entry(language.to_owned()).or_insert_with(ask);
    if !present {
        skip(&format!("no {language} toolchain"));
    }
    present
}

/// Returns a Python that has pytest, two of its plug-ins and gradescope-utils. It tries the one
/// that `HARNESS_COURSE_PYTHON` names, or else `python3`. If that lacks them, the test is skipped.
pub fn course_python() -> Option<PathBuf> {
    let python = std::env::var_os("HARNESS_COURSE_PYTHON").unwrap_or("python3".into());
    let imports = "import gradescope_utils, pytest_mock, pytest_timeout";
    let tried = Command::new(&python).args(["-c", imports]).output();
    if !tried.is_ok_and(|output| output.status.success()) {
        skip("run `python3 -m pip install gradescope-utils pytest-mock pytest-timeout`");
        return None;
    }
    Some(python.into())
}

/// Whether these programs are on PATH. If one is not, the test is skipped.
pub fn has_tools(tools: &[&str]) -> bool {
    let missing = tools.iter().find(|tool| which::which(tool).is_err());
    missing.inspect(|tool| skip(&format!("there is no {tool} on PATH"))).is_none()
}

/// Says that a test is skipped, in a way that the test runner cannot hide. In CI, a skip is a
/// failure.
pub fn skip(reason: &str) {
    let test = std::thread::current().name().unwrap_or("a test").to_owned();
    assert!(std::env::var_os("CI").is_none(), "{test} cannot be skipped in CI: {reason}");
    let line = format!("skipped {test}: {reason}\n");
    std::io::stderr().write_all(line.as_bytes()).unwrap();
}

/// Returns the full path of a file in the checkout.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub struct Desk {
    folder: tempfile::TempDir,
}

impl Desk {
    pub fn new() -> Self {
        Self { folder: tempfile::tempdir().unwrap() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    /// Copies a folder of the checkout to `target`.
    pub fn copy_of(&self, folder: &str, target: &str) -> &Self {
        let root = project(folder);
        for item in walkdir::WalkDir::new(&root) {
            let path = item.unwrap().into_path();
            if path.is_file() {
                let name = Path::new(target).join(path.strip_prefix(&root).unwrap());
                self.write(name.to_str().unwrap(), fs::read(&path).unwrap());
            }
        }
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Writes `exercises/<id>/exercise.toml`: the three keys that every spec has, then `spec`.
    pub fn exercise(&self, id: &str, spec: &str) -> &Self {
        let head = format!("format = 1\ntitle = \"{id}\"\nfile = \"solution\"\n");
        self.write(&format!("exercises/{id}/exercise.toml"), head + spec)
    }

    /// Writes the project `p`, whose students hand in the shell script `main.sh`. Top-level keys go
    /// in `keys`, and `tables` goes on from inside `[project]`.
    pub fn shell_project(&self, keys: &str, tables: &str) -> &Self {
        self.exercise("p", &format!("hand_in = [\"main.sh\"]\n{keys}\n[project]\n{tables}"))
    }

    /// Tests `script` as a student's `main.sh` for the project `p`, and prints JSON.
    pub fn test_script(&self, script: &str) -> Ran {
        tested(self.write("work/main.sh", script), &["p", "work"])
    }

    /// Returns a command that runs the binary in this folder, with the cache that all tests share.
    pub fn command(&self, args: &[impl AsRef<OsStr>]) -> Command {
        let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache");
        let mut command = Command::new(env!("CARGO_BIN_EXE_harness"));
        command.args(args).current_dir(self.folder.path()).stdin(Stdio::null());
        command.env_remove("COLUMNS");
        // What the search for a smaller input finds in its usual time depends on the machine.
        command.env("HARNESS_SHRINK_SECONDS", "0");
        // A background process would outlive its test, and the test's folder.
        command.env("HARNESS_SPEED_UPS", "wait");
        command.env(
            "HARNESS_CACHE_DIR",
            std::env::var_os("HARNESS_TEST_CACHE").unwrap_or(cache.into()),
        );
        command
    }

    pub fn run(&self, args: &[&str]) -> Ran {
        Ran::of(&mut self.command(args))
    }

    /// Runs the binary in a folder below this one.
    pub fn run_in(&self, folder: &str, args: &[&str]) -> Ran {
        Ran::of(self.command(args).current_dir(self.path(folder)))
    }

    /// Writes the starter, and returns its name.
    pub fn setup(&self, exercise: &str, language: &str) -> String {
        let ran = self.run(&["setup", exercise, "--lang", language]);
        ran.expect(0, &[]).stdout.split([' ', ',']).nth(1).unwrap().to_owned()
    }

    /// Runs `harness test ARGS`, and returns its JSON result.
    pub fn test(&self, args: &[&str]) -> Value {
        self.run(&[&["test", "--format", "json"], args].concat()).json()
    }
}

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            code: output.status.code().unwrap_or(-1),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:#?}"))
    }

    /// Checks the exit code, and that stdout or stderr holds each phrase, however it is wrapped.
    #[track_caller]
    pub fn expect(&self, code: i32, phrases: &[&str]) -> &Self {
        let flatten = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        let shown = format!("{}\n{}", self.stdout, self.stderr);
        assert_eq!(self.code, code, "{shown}");
        for phrase in phrases {
            assert!(flatten(&shown).contains(&flatten(phrase)), "no {phrase:?} in:\n{shown}");
        }
        self
    }
}

/// Checks a JSON result's verdict, and that its message holds each phrase.
#[track_caller]
pub fn assert_verdict(result: &Value, verdict: &str, phrases: &[&str]) {
    assert_eq!(result["verdict"], verdict, "{result:#}");
    for phrase in phrases {
        assert!(
            result["message"].as_str().unwrap().contains(phrase),
            "no {phrase:?} in {result:#}"
        );
    }
}

/// The start of a spec for `twice(n)`. It accepts only Python, so that the tests stay quick.
pub const TWICE: &str = r#"languages = ["python"]
[function]
name = "twice"
params = [{ name = "n", type = "int", min = 0 }]
returns = "int"
"#;
pub const TWICE_SOLVED: &str = "def twice(n):\n    return 2 * n\n";

/// Checks each case's verdict, and that its report holds a phrase.
#[track_caller]
pub fn assert_cases(result: &Value, expected: &[(&str, &str)]) {
    let cases = result["cases"].as_array().unwrap();
    assert_eq!(cases.len(), expected.len(), "{result:#}");
    for (case, (verdict, phrase)) in cases.iter().zip(expected) {
        let report = format!("{} {}", case["message"], case["details"]);
        assert!(case["verdict"] == *verdict && report.contains(phrase), "{phrase}: {case:#}");
    }
}

/// Checks each case in order. A case must pass if its phrase is empty, and else fail with that
/// phrase.
#[track_caller]
pub fn assert_case_phrases(result: &Value, phrases: &[&str]) {
    let cases = result["cases"].as_array().unwrap();
    assert_eq!(cases.len(), phrases.len(), "{result:#}");
    for (case, phrase) in cases.iter().zip(phrases) {
        let said = format!("{} {} {}", case["verdict"], case["message"], case["details"]);
        let said = said.replace("\\n", " ").split_whitespace().collect::<Vec<_>>().join(" ");
        assert_eq!(case["verdict"] == "pass", phrase.is_empty(), "{case:#}");
        assert!(said.contains(phrase), "no {phrase:?} in {case:#}");
    }
}

/// Runs `harness test ARGS --format json`. Unlike `Desk::test`, it keeps the exit code and stderr.
pub fn tested(desk: &Desk, args: &[&str]) -> Ran {
    desk.run(&[&["test", "--format", "json"], args].concat())
}

#[track_caller]
pub fn assert_no_score(ran: &Ran, phrases: &[&str]) {
    assert_eq!(ran.expect(2, phrases).stdout, "");
}

#[track_caller]
pub fn assert_zero(ran: &Ran) {
    assert_eq!(ran.expect(1, &[]).json()["score"], 0, "{ran:#?}");
}

/// Returns the smallest ELF file that has one segment.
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
