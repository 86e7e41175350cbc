//! Limits over a whole tree of processes, and what is left once it has ended.
//!
//! The portable path has these limits too. So each is shown to be what stops a program by giving
//! the same program less to use.

use std::fs;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{Child, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use serde_json::Value;

use crate::containment::{
    Guard, desk_with, harness, needs_sandbox, on_older_kernel, program, result,
};
use crate::support::{Desk, assert_verdict, needs};

const BOTH: &[Guard] = &[Guard::On, Guard::Off];

#[track_caller]
fn assert_hog(guards: &[Guard], limits: &str, expected: &[(&str, &str)]) {
    let inputs: Vec<_> = expected.iter().map(|(input, _)| input).collect();
    let desk = desk_with(limits, &inputs, "done");
    for &guard in guards {
        let result = result(harness(&desk, guard, &program("hog.c")).args(["--jobs", "4"]));
        for (index, (input, verdict)) in expected.iter().enumerate() {
            let case = &result["cases"][index];
            assert_eq!(case["verdict"], *verdict, "{input}, guard {guard:?}: {result:#}");
        }
        assert_eq!(scratch_folders(&desk), [] as [PathBuf; 0]);
    }
}

fn scratch_folders(desk: &Desk) -> Vec<PathBuf> {
    fs::read_dir(desk.path("tmp")).unwrap().map(|item| item.unwrap().path()).collect()
}

#[test]
fn cpu_counts_children_that_nobody_waits_for() {
    needs!("c");
    let expected = [
        ("cpu-in-children 5", "pass"),
        ("cpu-in-children 150", "time-limit"),
        ("cpu-in-disowned-children 5", "pass"),
        ("cpu-in-disowned-children 150", "time-limit"),
    ];
    assert_hog(BOTH, "cpu_seconds = 0.3", &expected);
}

#[test]
fn memory_counts_the_whole_tree_and_shared_pages_once() {
    needs!("c");
    let expected = [
        ("memory-briefly 16", "pass"),
        ("memory-briefly 33", "memory-limit"),
        ("memory-in-children 2", "pass"),
        ("memory-in-children 16", "memory-limit"),
        ("memory-before-forking 16", "pass"),
    ];
    assert_hog(BOTH, "memory_mib = 32", &expected);
}

#[test]
fn memory_cannot_be_hidden() {
    needs_sandbox!();
    let (shared, in_file) = ("memory-shared-and-hidden 20", "memory-in-a-file 40");
    let stopped = [(shared, "memory-limit"), (in_file, "runtime-error")];
    assert_hog(&[Guard::On], "memory_mib = 32", &stopped);
    assert_hog(&[Guard::Off], "memory_mib = 32", &[(shared, "pass"), (in_file, "pass")]);
}

#[test]
fn files_are_bounded_in_total() {
    needs!("c");
    let expected = [
        ("files 2", "pass"),
        ("files 3", "output-limit"),
        ("deleted-files 3", "output-limit"),
        ("one-file 70", "output-limit"),
    ];
    assert_hog(BOTH, "", &expected);
}

#[test]
fn processes_and_threads_are_bounded() {
    needs_sandbox!();
    let expected = [
        ("threads 255", "pass"),
        ("threads 256", "runtime-error"),
        ("processes 20", "pass"),
        ("processes 300", "runtime-error"),
        ("processes-in-turn 300", "pass"),
    ];
    assert_hog(&[Guard::On], "", &expected);
    // Without the supervisor, too many threads are found only by sampling.
    let desk = desk_with("", &["processes 300"], "done");
    let sampled = on_older_kernel("listener", &desk, &program("hog.c"));
    assert_verdict(&sampled, "runtime-error", &["more than 256 processes"]);
}

#[test]
fn any_mess_is_removed_and_no_link_is_followed() {
    needs!("c");
    let outside = Desk::new();
    outside.write("kept", "kept");
    // Were this counted, it would pass the limit on files.
    fs::File::create(outside.path("large")).unwrap().set_len(1 << 30).unwrap();
    let [shallow, deep] =
        [3, 1500].map(|depth| format!("mess {depth} {}", outside.path("").display()));
    assert_hog(BOTH, "", &[(&shallow, "pass"), (&deep, "output-limit")]);
    assert_eq!(outside.read("kept"), "kept");
}

/// The harness, in a group of its own as under a shell, while it runs linger.c.
struct Lingering {
    desk: Desk,
    harness: Child,
    scratch: PathBuf,
    detached: Pid,
}

impl Lingering {
    fn start(guard: Guard, limits: &str, then: &str) -> Self {
        let desk = desk_with(limits, &[then], "done");
        // A visible case is run again after a limit, and nobody would tell that run to go on.
        let spec = "exercises/trial/exercise.toml";
        desk.write(spec, desk.read(spec) + "hidden = true\n");
        let mut command = harness(&desk, guard, &program("linger.c"));
        // SAFETY: one system call. A shell starts background jobs with SIGINT ignored.
        #[allow(unsafe_code)]
        unsafe {
            command.pre_exec(|| {
                libc::signal(libc::SIGINT, libc::SIG_DFL);
                Ok(())
            })
        };
        let harness = command.process_group(0).stdout(Stdio::piped()).spawn().unwrap();
        let (scratch, id) = eventually("the program starts", || {
            let read =
                |folder: PathBuf| Some((fs::read_to_string(folder.join("detached")).ok()?, folder));
            scratch_folders(&desk).into_iter().find_map(read).map(|(id, folder)| (folder, id))
        });
        Self { desk, harness, scratch, detached: Pid::from_raw(id.parse().unwrap()).unwrap() }
    }

    fn signal(&self, signal: Signal) {
        kill_process_group(Pid::from_child(&self.harness), signal).unwrap();
    }

    fn go(&self) {
        fs::write(self.scratch.join("go"), "").unwrap();
    }

    fn await_cleanup(&self) {
        eventually("scratch folders go", || scratch_folders(&self.desk).is_empty().then_some(()));
    }

    fn result(self) -> Value {
        serde_json::from_slice(&self.harness.wait_with_output().unwrap().stdout).unwrap()
    }
}

fn eventually<T>(event: &str, mut look: impl FnMut() -> Option<T>) -> T {
    for _ in 0..8000 {
        if let Some(found) = look() {
            return found;
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    panic!("gave up waiting until {event}");
}

/// Whether the detached process was still there, and had to be ended here.
fn survived(detached: Pid) -> bool {
    let alive = fs::read(format!("/proc/{detached}/cmdline")).is_ok_and(|words| !words.is_empty());
    alive && kill_process(detached, Signal::KILL).is_ok()
}

#[test]
fn nothing_outlives_an_exit_or_a_limit() {
    needs_sandbox!();
    for &guard in BOTH {
        for (then, verdict) in [("exit", "pass"), ("flood", "output-limit")] {
            let run = Lingering::start(guard, "cpu_seconds = 20", then);
            let detached = run.detached;
            run.go();
            assert_verdict(&run.result(), verdict, &[]);
            assert_eq!(survived(detached), guard == Guard::Off, "{then}, guard {guard:?}");
        }
    }
}

#[test]
fn nothing_outlives_the_harness() {
    needs_sandbox!();
    for &guard in BOTH {
        for signal in [Signal::INT, Signal::TERM, Signal::KILL] {
            let mut run = Lingering::start(guard, "cpu_seconds = 60", "exit");
            run.signal(signal);
            assert_eq!(run.harness.wait().unwrap().signal(), Some(signal.as_raw()));
            run.await_cleanup();
            assert_eq!(survived(run.detached), guard == Guard::Off, "{signal:?}, guard {guard:?}");
        }
    }
}

#[test]
fn a_stopped_harness_holds_no_program_up() {
    needs_sandbox!();
    let run = Lingering::start(Guard::On, "cpu_seconds = 60", "chatter");
    run.signal(Signal::STOP);
    run.go();
    run.await_cleanup();
    run.signal(Signal::CONT);
    assert_verdict(&run.result(), "pass", &[]);
}

#[test]
fn waiting_for_a_core_is_not_sleeping() {
    needs!("c");
    // 64 busy processes on one core: each case takes longer than its wall clock of 1.4 s.
    let desk = desk_with("cpu_seconds = 0.2", &["cpu-in-children 30"; 16], "done");
    let mut command = harness(&desk, Guard::On, &program("hog.c"));
    let mut one_core = rustix::thread::CpuSet::new();
    one_core.set(rustix::thread::sched_getcpu());
    // This thread is the test's own, and children inherit its affinity.
    rustix::thread::sched_setaffinity(None, &one_core).unwrap();
    let result = result(command.args(["--jobs", "16"]));
    assert_verdict(&result, "pass", &[]);
}
