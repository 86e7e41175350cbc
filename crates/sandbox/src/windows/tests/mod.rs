//! Tests of the Windows backend. They check that each limit is enforced, and not that it was set,
//! since Wine accepts a job's limits and ignores them.

mod dialogues;
mod programs;

use std::fs;
use std::os::windows::io::AsHandle;
use std::path::Path;
use std::time::Duration;

use harness_base::text::MIB;
use windows_sys::Win32::System::Threading::{OpenProcess, PROCESS_SYNCHRONIZE};

use super::handles::{own, wait_for_any};
use crate::*;

const SECOND: Duration = Duration::from_secs(1);
const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(20),
    wall: Duration::from_secs(40),
    memory: 128 * MIB,
    stack: 8 * MIB,
    output: 4 * MIB,
    is_output_summed: false,
    disk: MIB,
    tasks: 32,
};

fn sandbox() -> Sandbox {
    Sandbox::new(Confinement::Full).unwrap()
}

fn policy(limits: Limits) -> Policy {
    Policy { limits, readable: Vec::new(), writable: None }
}

fn program(name: &str) -> Command {
    Command::of_harness().unwrap().args([programs::FLAG, name])
}

fn record(command: &Command, feed: Feed) -> Recording {
    sandbox().record(command, feed, &policy(LIMITS), &Cancel::default()).unwrap()
}

fn run_within(command: &Command, limits: Limits) -> Measurements {
    sandbox().run(command, Feed::Stdin(b""), &policy(limits), &Cancel::default()).unwrap()
}

fn printed_by(command: &Command) -> String {
    let ran = run_within(command, LIMITS);
    assert_eq!(ran.ending, Ending::Exited(0), "{}", ran.stderr.escape_ascii());
    String::from_utf8(ran.stdout).unwrap()
}

/// Whether the process exits within 30 s. The test programs sleep for 60 s, so one that exits
/// sooner was killed.
fn ends_soon(process_id: &str) -> bool {
    // SAFETY: the call takes no pointer, and the handle is new.
    let process = unsafe { own(OpenProcess(PROCESS_SYNCHRONIZE, 0, process_id.parse().unwrap())) };
    process.map_or(true, |process| wait_for_any(&[process.as_handle()], 30 * SECOND))
}

#[test]
fn bytes_pass_through_unchanged() {
    let bytes = b"a\r\nb\n\x1a\0\xff".repeat(200_000);
    let ran = record(&program("copy"), Feed::Stdin(&bytes)).measured;
    assert!(ran.ending == Ending::Exited(0) && ran.stdout == bytes);
    let ran = record(&program("reply"), Feed::Request(&bytes.repeat(4))).measured;
    assert!(ran.ending == Ending::Exited(0) && ran.reply == bytes.repeat(4));
}

#[test]
fn arguments_arrive_as_they_were_given() {
    let args =
        ["", "a b", "\"", "a\\", "a b\\", "\\\\\"x", "é 日本", "%PATH%", "*", "a\tb\nc", "^&|"];
    let printed = printed_by(&program("args").args(args));
    assert_eq!(serde_json::from_str::<Vec<String>>(&printed).unwrap(), args);
    assert_eq!(printed_by(&Command { name: Some("./a b".into()), ..program("name") }), "./a b");
}

#[test]
fn a_batch_file_gets_no_command_from_an_argument() {
    let folder = tempfile::Builder::new().prefix("a folder").tempdir().unwrap();
    let script = folder.path().join("tool.cmd");
    fs::write(&script, "@echo %1\r\n").unwrap();
    assert_eq!(printed_by(&Command::new(&script).arg("a & echo b")).trim(), "\"a & echo b\"");
    let risky = Command::new(&script).arg("%PATH%");
    let refused = sandbox().run(&risky, Feed::Stdin(b""), &policy(LIMITS), &Cancel::default());
    assert!(format!("{:#}", refused.unwrap_err()).contains("cannot be passed to a batch file"));
}

#[test]
fn the_environment_is_clean_and_its_folder_is_removed() {
    let printed = printed_by(&program("variables").env("Username", "given"));
    let variables: Vec<(String, String)> = serde_json::from_str(&printed).unwrap();
    let values = |name: &str| -> Vec<&str> {
        let named = variables.iter().filter(|(other, _)| other.eq_ignore_ascii_case(name));
        named.map(|(_, value)| value.as_str()).collect()
    };
    assert_eq!(values("USERNAME"), ["given"]);
    assert!(values("CARGO_PKG_NAME").is_empty());
    assert!(Path::new(values("SystemRoot")[0]).is_dir());
    assert_eq!(values("TEMP"), values("USERPROFILE"));
    assert!(!Path::new(values("TEMP")[0]).exists());
}

#[test]
fn exit_codes_become_statuses_and_kinds_of_crash() {
    let exit = |code: i64| run_within(&program("exit").arg(code.to_string()), LIMITS).ending;
    let kind = |ending| match ending {
        Ending::Crashed(termination) => termination.kind,
        other => panic!("{other:?}"),
    };
    assert_eq!([exit(3), exit(-1)], [Ending::Exited(3), Ending::Exited(255)]);
    assert_eq!(kind(run_within(&program("bad address"), LIMITS).ending), CrashKind::BadAddress);
    assert_eq!(kind(exit(0xC000_0094)), CrashKind::BadArithmetic);
    assert_eq!(kind(exit(0xC000_00FD)), CrashKind::StackOverflow);
    assert_eq!(kind(exit(0xC000_0409)), CrashKind::Abort);
}

#[test]
fn a_program_that_cannot_start_is_a_fault_and_no_verdict() {
    let lacks_library = program("exit").arg(0xC000_0135_u32.to_string());
    for (command, words) in
        [(Command::new(r"C:\no\such.exe"), "cannot start"), (lacks_library, "library")]
    {
        let fault = sandbox().run(&command, Feed::Stdin(b""), &policy(LIMITS), &Cancel::default());
        assert!(fault.unwrap_err().to_string().contains(words));
    }
}

#[test]
fn each_limit_is_enforced() {
    let little_cpu = Limits { cpu: SECOND / 2, ..LIMITS };
    for (command, limits, limit) in [
        (program("spin"), little_cpu, Limit::Cpu),
        (program("wait for child").arg("spin"), little_cpu, Limit::Cpu),
        (program("sleep"), Limits { wall: SECOND / 2, ..LIMITS }, Limit::Wall),
        (program("allocate"), LIMITS, Limit::Memory),
        (program("wait for child").arg("allocate"), LIMITS, Limit::Memory),
        (program("flood"), LIMITS, Limit::Output),
        (program("fill"), LIMITS, Limit::Disk),
        (program("threads"), LIMITS, Limit::Tasks),
    ] {
        assert_eq!(run_within(&command, limits).ending, Ending::Exceeded(limit), "{command:?}");
    }
}

#[test]
fn a_run_can_be_cancelled() {
    let cancel = Cancel::after(SECOND / 5);
    let ran = sandbox().run(&program("sleep"), Feed::Stdin(b""), &policy(LIMITS), &cancel);
    assert_eq!(ran.unwrap().ending, Ending::Cancelled);
}

#[test]
fn no_process_outlives_its_run() {
    assert!(ends_soon(&printed_by(&program("leave child"))));
}

#[test]
fn nothing_is_left_of_a_harness_that_is_killed() {
    let folder = tempfile::tempdir().unwrap();
    let news = folder.path().join("news");
    let mut harness = programs::copy_of_self("be harness").arg(&news).spawn().unwrap();
    while !news.exists() {
        assert!(harness.try_wait().unwrap().is_none());
        std::thread::sleep(SECOND / 50);
    }
    harness.kill().unwrap();
    harness.wait().unwrap();
    let news = fs::read_to_string(news).unwrap();
    let (process_id, scratch) = news.split_once(' ').unwrap();
    assert!(ends_soon(process_id));
    let is_removed_by_the_next = |_| {
        drop(sandbox());
        std::thread::sleep(SECOND / 10);
        !Path::new(scratch).exists()
    };
    assert!((0..300).any(is_removed_by_the_next));
}

#[test]
fn files_are_given_and_collected() {
    let command = program("files").file("in/given", *b"\0\r\n");
    let command = command.collect("out/copy").collect("out").collect("out/copy/deeper");
    let ran = record(&command, Feed::Stdin(b""));
    let left: Vec<_> = ran.files.into_iter().map(|(_, file)| file).collect();
    assert_eq!(left, [LeftFile::Bytes(b"\0\r\n".into()), LeftFile::Folder, LeftFile::Missing]);
    assert_eq!(ran.written, ["out/copy"]);
    for name in [r"C:\a", r"\a", r"..\a", "C:a"] {
        assert!(!is_inner_name(name), "{name}");
    }
}

#[test]
fn a_resident_answers_in_step_from_any_thread() {
    let (sandbox, never) = (sandbox(), Cancel::default());
    let mut resident = sandbox.start(&program("serve"), &policy(LIMITS)).unwrap();
    for request in [vec![], vec![7; 3 * MIB as usize], b"print".to_vec(), vec![8]] {
        let ask = || resident.ask(&request, LIMITS.cpu, &never).unwrap();
        let answer = std::thread::scope(|scope| scope.spawn(ask).join().unwrap());
        assert!(answer.reply == request);
        assert_eq!(answer.stdout == b"said", request == b"print");
    }
    assert!(resident.ask(b"litter", LIMITS.cpu, &never).is_none());
}

#[test]
fn a_resident_says_how_it_ended() {
    for (request, ending) in [("exit", Ending::Exited(7)), ("spin", Ending::Exceeded(Limit::Cpu))] {
        let mut resident = sandbox().start(&program("serve"), &policy(LIMITS)).unwrap();
        let mut step = |request: &str, cpu| {
            resident.step(request.as_bytes(), cpu, LIMITS.wall, &Cancel::default()).unwrap()
        };
        assert!(step("litter", LIMITS.cpu).has_replied);
        let last = step(request, SECOND / 2);
        assert_eq!((last.has_replied, last.measured.ending), (false, ending));
    }
}
