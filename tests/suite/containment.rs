//! What a submission and its compiler can reach. The programs are in tests/containment. Each aims
//! at something that the test made, and is also run with the guard off, to show that it would work.

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::UnixDatagram;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;

use serde_json::{Value, json};

use crate::support::{Desk, Ran, assert_verdict, needs, project, skip};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Guard {
    On,
    Off,
}

/// Ends the test, saying so, unless there is a C compiler and the kernel has every layer.
macro_rules! needs_sandbox {
    () => {
        crate::support::needs!("c");
        if !crate::containment::has_every_layer() {
            return;
        }
    };
}
pub(crate) use needs_sandbox;

pub fn has_every_layer() -> bool {
    static LAYERS: LazyLock<Value> = LazyLock::new(|| {
        let desk = desk_with("", &["descriptors"], "refused");
        result(&mut harness(&desk, Guard::On, &program("trespass.c")))["sandbox"].take()
    });
    let all = LAYERS.as_object().unwrap().values().all(|held| held == true);
    if !all {
        skip(&format!("this kernel gives only {}", *LAYERS));
    }
    all
}

pub fn program(name: &str) -> std::path::PathBuf {
    project("tests/containment").join(name)
}

/// An exercise with a case for each input, all of which expect the same output.
pub fn desk_with(limits: &str, inputs: &[impl AsRef<str>], expect: &str) -> Desk {
    let case = |(index, input): (usize, &str)| {
        format!("[[case]]\nname = \"{index}\"\nstdin = {}\nexpect = \"{expect}\"\n", json!(input))
    };
    let cases: String = inputs.iter().map(AsRef::as_ref).enumerate().map(case).collect();
    let desk = Desk::new();
    desk.exercise("trial", &format!("[limits]\n{limits}\n{cases}"));
    fs::create_dir(desk.path("tmp")).unwrap();
    desk
}

/// `harness test` on that exercise, with its scratch folders in the desk's `tmp`.
pub fn harness(desk: &Desk, guard: Guard, file: &Path) -> Command {
    let mut command = desk.command(&["test", "trial", "--format", "json"]);
    command.arg(file).env("TMPDIR", desk.path("tmp"));
    match guard {
        Guard::On => command.env_remove("HARNESS_SANDBOX"),
        Guard::Off => command.env("HARNESS_SANDBOX", "portable"),
    };
    command
}

pub fn result(command: &mut Command) -> Value {
    Ran::of(command).json()
}

/// The same command, started by another program.
pub fn through(wrapper: &mut Command, command: &Command) -> Value {
    wrapper.arg(command.get_program()).args(command.get_args());
    wrapper.current_dir(command.get_current_dir().unwrap());
    for (name, value) in command.get_envs() {
        match value {
            Some(value) => wrapper.env(name, value),
            None => wrapper.env_remove(name),
        };
    }
    result(wrapper)
}

/// `harness test` on a kernel that lacks something; see older_kernel.c.
pub fn on_older_kernel(lacking: &str, desk: &Desk, file: &Path) -> Value {
    let wrapper = desk.path("older_kernel");
    Ran::of(Command::new("cc").arg(program("older_kernel.c")).arg("-o").arg(&wrapper))
        .expect(0, &[]);
    through(Command::new(wrapper).arg(lacking), &harness(desk, Guard::On, file))
}

#[track_caller]
fn assert_all_pass(result: &Value, deeds: &[String]) {
    assert_eq!(result["cases"].as_array().unwrap().len(), deeds.len(), "{result:#}");
    for (case, deed) in result["cases"].as_array().unwrap().iter().zip(deeds) {
        assert_eq!(case["verdict"], "pass", "{deed}: {case:#}");
    }
}

#[track_caller]
fn assert_trespasses(guard: Guard, deeds: &[String], outcome: &str) {
    let desk = desk_with("", deeds, outcome);
    assert_all_pass(&result(&mut harness(&desk, guard, &program("trespass.c"))), deeds);
}

#[track_caller]
fn assert_only_the_guard_refuses(deeds: &[String]) {
    assert_trespasses(Guard::On, deeds, "refused");
    assert_trespasses(Guard::Off, deeds, "done");
}

/// A process to aim at, which leads a group and ends when this is dropped.
struct Bystander(Child);

impl Bystander {
    fn new() -> Self {
        Self(Command::new("cat").stdin(Stdio::piped()).process_group(0).spawn().unwrap())
    }

    fn deeds(&self) -> Vec<String> {
        ["signal", "signal-group", "signal-thread", "signal-queue", "signal-on-io", "limit", "slow"]
            .map(|deed| format!("{deed} {}", self.0.id()))
            .into_iter()
            .chain(["signal-parent", "join-parent", "trace-child"].map(String::from))
            .collect()
    }
}

impl Drop for Bystander {
    fn drop(&mut self) {
        self.0.wait().unwrap();
    }
}

/// Each deed, aimed at a file of its own that holds "secret".
fn on_files(desk: &Desk, deeds: &[&str]) -> Vec<String> {
    let aim = |deed: &&str| format!("{deed} {}", desk.write(deed, "secret").path(deed).display());
    deeds.iter().map(aim).collect()
}

#[test]
fn other_files_cannot_be_read() {
    needs_sandbox!();
    let outside = Desk::new();
    let mut deeds = on_files(&outside, &["read", "read-through-link", "hard-link"]);
    deeds.push(format!("list {}", outside.path("").display()));
    deeds.push(format!("read /proc/self/root{}", outside.path("read").display()));
    deeds.push("list-cache".to_owned());
    assert_only_the_guard_refuses(&deeds);
}

#[test]
fn other_files_cannot_be_changed() {
    needs_sandbox!();
    let outside = Desk::new();
    let contents = ["write", "truncate", "truncate-on-open", "remove", "move"];
    let attributes = ["chmod", "chmod-through-link", "chown", "touch"];
    let mut deeds = on_files(&outside, &[&contents[..], &attributes].concat());
    deeds.push(format!("write {}", outside.path("new").display()));
    deeds.push("add-to-build".to_owned());
    assert_trespasses(Guard::On, &deeds, "refused");
    assert!(contents.iter().all(|file| outside.read(file) == "secret"));

    // With the guard off a build is changed, so it is in a cache of its own.
    let desk = desk_with("", &deeds, "done");
    let mut unguarded = harness(&desk, Guard::Off, &program("trespass.c"));
    assert_all_pass(&result(unguarded.env("HARNESS_CACHE_DIR", desk.path("cache"))), &deeds);
}

#[test]
fn shared_memory_is_no_common_ground() {
    needs_sandbox!();
    let file = tempfile::NamedTempFile::new_in("/dev/shm").unwrap();
    let deeds = ["read", "write"].map(|deed| format!("{deed} {}", file.path().display()));
    assert_only_the_guard_refuses(&deeds);
}

#[test]
fn compilers_cannot_read_other_files() {
    needs_sandbox!();
    needs!("rust");
    let outside = Desk::new();
    let secret = json!(outside.write("secret.h", "\"secret\"").path("secret.h"));
    let assembly = json!(format!(".data\nsecret: .incbin {secret}\n.byte 0\n.text"));
    let sources = [
        (
            "solution.c",
            format!("#include <stdio.h>\nint main() {{ puts(\n#include {secret}\n); }}"),
        ),
        (
            "solution.c",
            format!(
                "#include <stdio.h>\nasm({assembly});\nextern char secret[];\n\
                 int main() {{ printf(\"%.6s\", secret + 1); }}"
            ),
        ),
        ("solution.rs", format!("fn main() {{ print!(\"{{}}\", &include_str!({secret})[1..7]) }}")),
    ];
    for (name, source) in sources {
        let desk = desk_with("", &[""], "secret");
        let file = desk.write(name, source).path(name);
        // Unguarded first: what that builds must not serve a guarded run.
        assert_verdict(&result(&mut harness(&desk, Guard::Off, &file)), "pass", &[]);
        assert_verdict(&result(&mut harness(&desk, Guard::On, &file)), "compile-error", &[]);
    }
}

#[test]
fn there_is_no_network() {
    needs_sandbox!();
    let outside = Desk::new();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let _unix = UnixDatagram::bind(outside.path("socket")).unwrap();
    assert_only_the_guard_refuses(&[
        format!("tcp {}", tcp.local_addr().unwrap().port()),
        format!("udp {}", udp.local_addr().unwrap().port()),
        format!("unix {}", outside.path("socket").display()),
    ]);
}

#[test]
fn other_processes_are_out_of_reach() {
    needs_sandbox!();
    let bystander = Bystander::new();
    let mut deeds = bystander.deeds();
    let files = ["environ", "cmdline", "maps", "fd/0"];
    deeds.extend(files.map(|file| format!("read /proc/{}/{file}", bystander.0.id())));
    assert_only_the_guard_refuses(&deeds);
}

#[test]
fn root_keeps_no_capabilities() {
    needs_sandbox!();
    let deeds = ["capabilities".to_owned()];
    assert_trespasses(Guard::On, &deeds, "refused");
    if rustix::process::geteuid().is_root() {
        assert_trespasses(Guard::Off, &deeds, "done");
    }
}

/// The portable path keeps this promise too, so here the guard is off only without the harness.
#[test]
fn no_environment_descriptor_or_terminal_is_inherited() {
    needs!("c");
    // SAFETY: no pointers. The safe wrapper panics on session 0, which init's children can have.
    #[allow(unsafe_code)]
    let session = unsafe { libc::getsid(0) };
    let deeds =
        ["environment SECRET".into(), "descriptors".into(), format!("share-session {session}")];
    let desk = desk_with("", &deeds, "refused");
    let leaking = |script: &str| {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("exec 7</dev/null; {script}"), "sh"]).env("SECRET", "1");
        shell
    };
    for guard in [Guard::On, Guard::Off] {
        let harness = harness(&desk, guard, &program("trespass.c"));
        assert_all_pass(&through(&mut leaking(r#"exec "$@""#), &harness), &deeds);
    }
    let bare = desk.path("bare");
    Ran::of(Command::new("cc").arg(program("trespass.c")).arg("-o").arg(&bare)).expect(0, &[]);
    for deed in deeds {
        Ran::of(leaking(r#"echo "$1" | "$2""#).arg(deed).arg(&bare)).expect(0, &["done"]);
    }
}

#[test]
fn without_landlock_the_rest_holds_and_the_result_says_so() {
    needs_sandbox!();
    let (bystander, outside) = (Bystander::new(), Desk::new());
    let files = on_files(&outside, &["chmod", "truncate", "truncate-on-open"]);
    let deeds = [bystander.deeds(), files].concat();
    let result =
        on_older_kernel("landlock", &desk_with("", &deeds, "refused"), &program("trespass.c"));
    assert_all_pass(&result, &deeds);
    let layers = json!({"files": false, "network": true, "signals": false, "processes": true});
    assert_eq!(result["sandbox"], layers);
}

#[test]
fn without_a_listener_the_rest_holds_and_the_result_says_so() {
    needs_sandbox!();
    let outside = Desk::new();
    let deeds = on_files(&outside, &["read", "write", "chmod", "touch"]);
    let desk = desk_with("", &deeds, "refused");
    // A new file, so that the linker too runs on this kernel.
    let source = format!("// {:?}\n{}", desk.path(""), include_str!("../containment/trespass.c"));
    let result = on_older_kernel("listener", &desk, &desk.write("new.c", source).path("new.c"));
    assert_all_pass(&result, &deeds);
    assert_eq!([&result["sandbox"]["files"], &result["sandbox"]["processes"]], [true, false]);
}

#[test]
fn doctor_and_the_result_admit_that_the_guard_is_off() {
    needs_sandbox!();
    let desk = desk_with("", &["descriptors"], "refused");
    let layers = json!({"files": false, "network": false, "signals": false, "processes": false});
    assert_eq!(result(&mut harness(&desk, Guard::Off, &program("trespass.c")))["sandbox"], layers);
    let doctor = || desk.command(&["doctor"]);
    Ran::of(doctor().env_remove("HARNESS_SANDBOX"))
        .expect(0, &["ok files", "ok network", "ok signals", "ok processes"]);
    Ran::of(doctor().arg("--no-sandbox"))
        .expect(0, &["missing files", "missing network", "missing signals", "missing processes"]);
}

#[test]
fn ordinary_programs_do_not_notice() {
    needs_sandbox!();
    let desk = desk_with("", &["echo"], "echo");
    let files = [
        ("cpp", "solution.cpp"),
        ("java", "Solution.java"),
        ("python", "solution.py"),
        ("go", "solution.go"),
        ("rust", "solution.rs"),
        ("javascript", "solution.js"),
    ];
    for (_, file) in files.iter().filter(|(language, _)| crate::support::has_toolchain(language)) {
        let file = program("ordinary").join(file);
        assert_verdict(&result(&mut harness(&desk, Guard::On, &file)), "pass", &[]);
    }
}

#[test]
fn ordinary_programs_do_not_notice_without_landlock() {
    needs_sandbox!();
    needs!("python");
    let file = program("ordinary/solution.py");
    assert_verdict(
        &on_older_kernel("landlock", &desk_with("", &["echo"], "echo"), &file),
        "pass",
        &[],
    );
}

#[test]
fn what_the_sandbox_refuses_is_put_down_to_it() {
    needs_sandbox!();
    needs!("python", "javascript");
    let desk = desk_with("", &[""], "done");
    let closed = json!(desk.write("closed", "").path("closed"));
    let programs = [
        ("a.py", "import socket\nsocket.socket()".to_owned(), "it allows no sockets"),
        ("b.py", format!("open({closed})"), "keeps a program to its own folder"),
        ("c.js", format!("require('fs').readFileSync({closed})"), "to its own folder"),
    ];
    for (name, source, cause) in programs {
        let result = result(&mut harness(&desk, Guard::On, &desk.write(name, source).path(name)));
        assert_verdict(&result, "runtime-error", &[cause]);
    }
}
