//! The parts of the interface that the command line cannot reach one at a time.

mod conversation;
mod files;
mod terminal;

use std::time::Duration;

use harness_base::text::MIB;
use rustix::process::{Pid, test_kill_process};

use crate::*;

/// The unit-test binary does not run `harness::main`, yet it must be able to act as a keeper. So
/// `take_over` is called as the binary is loaded.
#[used]
#[cfg_attr(target_os = "linux", unsafe(link_section = ".init_array"))]
#[cfg_attr(target_os = "macos", unsafe(link_section = "__DATA,__mod_init_func"))]
static TAKE_OVER_UNIT_TESTS: extern "C" fn() = {
    extern "C" fn at_load() {
        if let Some(code) = take_over() {
            std::process::exit(i32::from(code != ExitCode::SUCCESS));
        }
    }
    at_load
};

const SECOND: Duration = Duration::from_secs(1);
const LIMITS: Limits = Limits {
    cpu: SECOND,
    wall: Duration::from_secs(20),
    memory: 64 * MIB,
    stack: 8 * MIB,
    output: 4 * MIB,
    is_output_summed: false,
    disk: MIB,
    tasks: 16,
};

fn policy() -> Policy {
    Policy { limits: LIMITS, readable: Vec::new(), writable: None }
}

fn shell(script: &str) -> Command {
    Command::new("/bin/sh").args(["-c", script])
}

fn sandboxes() -> [Sandbox; 2] {
    [Confinement::Full, Confinement::Portable].map(|kind| Sandbox::new(kind).unwrap())
}

fn run(sandbox: &Sandbox, script: &str, feed: Feed) -> Measurements {
    sandbox.run(&shell(script), feed, &policy(), &Cancel::default()).unwrap()
}

#[test]
fn streams_can_be_opened_by_name() {
    for sandbox in sandboxes() {
        let ran = run(&sandbox, "cat /dev/stdin >/dev/stdout; exit 3", Feed::Stdin(b"in"));
        assert_eq!((ran.ending, &ran.stdout[..]), (Ending::Exited(3), &b"in"[..]));
        let ran = run(&sandbox, "cat; cat /dev/fd/3 >/dev/fd/4", Feed::Request(b"ask"));
        assert_eq!((&ran.stdout[..], &ran.reply[..]), (&b""[..], &b"ask"[..]));
    }
}

#[test]
fn a_long_stderr_keeps_both_ends() {
    let script = "{ echo first; head -c 2000000 /dev/zero; echo last; } >&2";
    let said = run(&sandboxes()[0], script, Feed::Stdin(b"")).stderr;
    assert!(said.starts_with(b"first") && said.ends_with(b"last\n") && said.len() < 600_000);
}

#[test]
fn peak_memory_is_neither_the_harnesss_nor_an_earlier_runs() {
    let ballast = vec![1_u8; 100 * MIB as usize];
    for sandbox in sandboxes() {
        for input in [&ballast[..40 * MIB as usize], &ballast[..39 * MIB as usize], b""] {
            let peak = run(&sandbox, "true", Feed::Stdin(input)).peak_memory;
            // A keeper's own code counts, and in a debug build that is some 10 MiB.
            assert!(peak < 25 * MIB, "{peak}");
        }
    }
}

#[test]
fn a_failure_to_start_is_a_fault_and_spoils_nothing() {
    for sandbox in sandboxes() {
        let absent = Command::new("/no/such/program");
        let fault = sandbox.run(&absent, Feed::Stdin(b""), &policy(), &Cancel::default());
        assert!(fault.unwrap_err().to_string().contains("cannot start /no/such/program"));
        assert_eq!(run(&sandbox, "true", Feed::Stdin(b"")).ending, Ending::Exited(0));
    }
}

#[test]
fn a_cancelled_run_spoils_nothing() {
    for sandbox in sandboxes() {
        let cancel = Cancel::default();
        cancel.cancel();
        let ran = sandbox.run(&shell("sleep 30"), Feed::Stdin(b""), &policy(), &cancel.child());
        assert_eq!(ran.unwrap().ending, Ending::Cancelled);
        assert_eq!(run(&sandbox, "true", Feed::Stdin(b"")).ending, Ending::Exited(0));
    }
}

#[test]
fn a_resident_outlives_its_thread_and_lets_others_run_alone() {
    for sandbox in sandboxes() {
        let start = || sandbox.start(&shell("exec cat <&3 >&4"), &policy()).unwrap();
        let mut echo = std::thread::scope(|scope| scope.spawn(start).join().unwrap());
        for request in [vec![], vec![7; 3 * MIB as usize], vec![8; 3 * MIB as usize]] {
            assert!(echo.ask(&request, SECOND, &Cancel::default()).unwrap().reply == request);
        }
        let alone = sandbox.run_alone(&shell(":"), Feed::Stdin(b""), &policy(), &Cancel::default());
        assert_eq!(alone.unwrap().ending, Ending::Exited(0));
    }
}

#[test]
fn a_resident_ends_on_drop_and_at_a_limit() {
    let tell_pid = r#"head -c 4 <&3 >/dev/null; printf '\0\0\0\12%10d' $$ >&4"#;
    let spin = "i=0; while [ $i -lt 20000000 ]; do i=$((i+1)); done";
    for (sandbox, ask_again) in sandboxes().iter().flat_map(|it| [(it, false), (it, true)]) {
        let command = shell(&format!("{tell_pid}; {spin}; {tell_pid}"));
        let mut resident = sandbox.start(&command, &policy()).unwrap();
        let said = resident.ask(b"", SECOND, &Cancel::default()).unwrap().reply;
        let pid = Pid::from_raw(str::from_utf8(&said).unwrap().trim().parse().unwrap()).unwrap();
        assert!(test_kill_process(pid).is_ok());
        if ask_again {
            assert!(resident.ask(b"", SECOND / 20, &Cancel::default()).is_none());
        } else {
            drop(resident);
        }
        assert!(test_kill_process(pid).is_err());
    }
}

#[test]
fn a_resident_that_leaves_a_file_or_a_process_is_ended() {
    for sandbox in sandboxes() {
        for (action, is_tidy) in [(":;", true), (": >left;", false), ("sleep 5 &", false)] {
            let turn =
                format!(r"head -c 4 <&3 >/dev/null; {action} echo said; printf '\0\0\0\0' >&4");
            let command = shell(&format!("{turn}; read end <&3"));
            let mut resident = sandbox.start(&command, &policy()).unwrap();
            let printed = resident.ask(b"", SECOND, &Cancel::default()).map(|run| run.stdout);
            assert_eq!(printed, is_tidy.then(|| b"said\n".to_vec()), "{action}");
        }
    }
}

#[test]
fn the_probe_finds_what_is_claimed() {
    for sandbox in sandboxes() {
        let claimed = serde_json::to_value(sandbox.protection()).unwrap();
        for finding in sandbox.probe() {
            assert_eq!(claimed[finding.name], finding.held, "{finding:?}");
            assert!(!finding.reason.contains("could not be tried"), "{finding:?}");
        }
    }
}

#[test]
fn confinement_stays_if_it_is_proved_and_stops_only_where_that_is_allowed() {
    let outside = tempfile::NamedTempFile::new().unwrap();
    let [student, instructor] = [(); 2].map(|()| Sandbox::new(Confinement::Full).unwrap());
    let claimed = student.protection();
    student.stop_confining_unless_proved().unwrap();
    assert_eq!(student.protection().files, claimed.files);

    student.stop_confining().unwrap();
    assert_eq!(student.protection(), Protection::default());
    assert!(student.exposes(outside.path()).unwrap());

    instructor.insist_on_confining();
    assert!(instructor.stop_confining().is_err());
    assert_eq!(instructor.protection(), claimed);
}
