//! Starts gdb or lldb, for any language that compiles to machine code with DWARF.

use harness_base::path::SlashPath;
use harness_base::platform::Canonical;
use harness_base::platform::{SYSTEM, System};
use harness_sandbox::{Command, Stage};

use crate::debugging::{Debugger, Debugging, Session, Stop, UP, Vocabulary};
use crate::{BuildContext, Job};

/// This flag marks a build as one for a debugger.
const MARK: &str = "-DHARNESS_DEBUGGING";

/// `step` skips the standard libraries of C++ and Rust, whose templates are compiled with the
/// student's code.
const NOT_STEPPED_INTO: [&str; 6] = [
    "-rfunction ^<?(std|__gnu_cxx|core|alloc)::",
    "-gfile /usr/include/*/*/*",
    "-gfile /usr/include/*/*/*/*",
    "-gfile /rustc/*/library/*/*/*",
    "-gfile /rustc/*/library/*/*/*/*",
    "-gfile /rustc/*/library/*/*/*/*/*",
];

pub(crate) static DEBUGGING: Debugging = Debugging {
    flags: &["-O0", "-g", MARK],
    debuggers: &[&GDB, &LLDB],
    install: INSTALL,
    starts_at_top: false,
};

pub(crate) const INSTALL: &str =
    "Install gdb (Debian and Ubuntu: apt install gdb) or lldb (macOS: xcode-select --install)";

pub(crate) const GDB: Debugger = Debugger {
    name: "gdb",
    find: |_| which::which("gdb").ok(),
    command: |session| gdb(session, Command::new(session.tool)),
    adapt: |program| program,
    words: Vocabulary {
        next: "next",
        step: "step",
        print: "print x",
        list: "list",
        stop: "break 12",
        resume: "continue",
        callers: "backtrace",
        quit: "quit",
        more: &[],
    },
};

pub(crate) const LLDB: Debugger = Debugger {
    name: "lldb",
    find: |_| which::which("lldb").ok(),
    command: lldb,
    adapt: |program| program,
    words: Vocabulary {
        print: "v x",
        list: "f",
        stop: "b 12",
        callers: "bt",
        more: &[UP],
        ..GDB.words
    },
};

fn is_wanted(job: &Job) -> bool {
    job.flags.iter().any(|flag| flag == MARK)
}

/// For a debugging build, returns the flag that makes the source paths in the debug info relative.
/// The folder that the compiler ran in no longer exists when the debugger starts.
pub(crate) fn relative_paths(context: &BuildContext, job: &Job, sources: &str) -> Option<String> {
    let folder = is_wanted(job).then(|| context.folder.canonical().ok())??;
    Some(format!("-fdebug-prefix-map={}=.", folder.join(sources).display()))
}

/// On macOS, runs `dsymutil` for a debugging build. Apple's linker leaves the debug info in the
/// object files, and we delete those.
pub(crate) fn gather_symbols(context: &BuildContext, job: &Job, executable: &str) {
    if SYSTEM == System::MacOs && is_wanted(job) {
        let _ = context.run(Command::new("/usr/bin/dsymutil").arg(executable));
    }
}

/// Returns the command that runs the session in gdb. `start` is the bare gdb command, plus any
/// language-specific arguments.
pub(crate) fn gdb(session: &Session, start: Command) -> Command {
    let stop = if session.repeats { "break" } else { "tbreak" };
    let stops = session.stops.iter().map(|it| format!("{stop} \"{}\":{}", it.file, it.line));
    let skips = NOT_STEPPED_INTO.iter().map(|what| format!("skip {what}"));
    let quietly = |command: String| format!("pipe -d ||| {command} ||| cat >/dev/null");
    let script = [
        "set confirm off".to_owned(),
        "set pagination off".to_owned(),
        "set print thread-events off".to_owned(),
        format!("set exec-wrapper {}", Stage::STARTER),
    ];
    let script: Vec<_> = script.into_iter().chain(skips.chain(stops).map(quietly)).collect();
    start
        .file("settings.gdb", script.join("\n").into_bytes())
        .env("SHELL", "/bin/sh")
        // Turn off the system's debug symbols. With them, `step` would go into library functions
        // such as printf.
        .env("DEBUGINFOD_URLS", "")
        .args(["-iex", "set debug-file-directory"])
        .file("frames.py", include_str!("gdb_frames.py").as_bytes())
        // A gdb built without Python prints an error for frames.py, but carries on.
        .args(["-q", "-x", "../settings.gdb", "-x", "../frames.py", "-ex", "run"])
        .arg(&session.program.program)
}

/// Returns the command for lldb. It launches `Stage::STARTER`, and follows its exec into the
/// program.
pub(crate) fn lldb(session: &Session) -> Command {
    let stop = |it: &Stop| {
        let (file, line, once) = (SlashPath::new(&it.file).file_name(), it.line, !session.repeats);
        format!("breakpoint set --file \"{file}\" --line {line} --one-shot {once}\n")
    };
    let script = [
        "settings set auto-confirm true",
        "settings set target.process.stop-on-exec false",
        &format!("settings set target.arg0 {}", Stage::STARTER),
        &session.stops.iter().map(stop).collect::<String>(),
    ];
    Command::new(session.tool)
        .file("settings.lldb", script.join("\n").into_bytes())
        .args(["--source-quietly", "--source", "../settings.lldb", "--one-line", "process launch"])
        .arg(Stage::STARTER)
}
