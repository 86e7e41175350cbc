//! What /proc says about processes.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Read;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::process::Pid;

use crate::unix::process::Process;

pub fn all_processes() -> Vec<Pid> {
    let pid = |item: fs::DirEntry| Pid::from_raw(item.file_name().to_str()?.parse().ok()?);
    items("/proc").filter_map(pid).collect()
}

pub fn examine(pid: Pid) -> Option<Process> {
    let mut process = read_stat(Path::new(&format!("/proc/{pid}/stat")))?;
    // `/proc/PID/stat` gives only the main thread's state, and shows no memory once that thread has
    // exited. So the other threads are read too.
    if process.threads > 1 && !process.runnable {
        let threads = items(format!("/proc/{pid}/task"));
        for thread in threads.filter_map(|thread| read_stat(&thread.path().join("stat"))) {
            process.memory = process.memory.max(thread.memory);
            if thread.runnable {
                process.runnable = true;
                break;
            }
        }
    }
    Some(process)
}

fn read_stat(path: &Path) -> Option<Process> {
    let mut buffer = [0; 1024];
    let length = File::open(path).ok()?.read(&mut buffer).ok()?;
    // The second field is a name of the process's own choosing, which ends at the last parenthesis.
    let after_name = buffer[..length].rsplit(|&byte| byte == b')').next()?;
    let fields: Vec<&str> = str::from_utf8(after_name).ok()?.split_ascii_whitespace().collect();
    // The fields are numbered as in proc_pid_stat(5).
    let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
    let time =
        |ticks| Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second());
    Some(Process {
        runnable: *fields.first()? == "R",
        cpu: time(field(14)? + field(15)?),
        children_cpu: time(field(16)? + field(17)?),
        threads: field(20)? as u32,
        memory: field(24)? * rustix::param::page_size() as u64,
    })
}

/// Returns the resident bytes, with each shared page divided among the processes that share it.
pub fn memory_share(pid: Pid, process: &Process) -> u64 {
    let share = || {
        let summary = fs::read_to_string(format!("/proc/{pid}/smaps_rollup")).ok()?;
        let amount = summary.lines().find_map(|line| line.strip_prefix("Pss:"))?;
        Some(amount.split_ascii_whitespace().next()?.parse::<u64>().ok()? * 1024)
    };
    // If the process has ended since it was examined, its shared pages now count towards the other
    // processes. So it is examined again, to avoid counting them twice.
    share().unwrap_or_else(|| examine(pid).map_or(0, |now| now.memory.min(process.memory)))
}

/// Returns the bytes in files that were deleted from these folders, but that these processes hold
/// open.
pub fn deleted_bytes(processes: &[Pid], folders: &[PathBuf]) -> u64 {
    let deleted = |descriptor: fs::DirEntry| {
        let name = fs::read_link(descriptor.path()).ok()?;
        folders.iter().find(|folder| name.starts_with(folder))?;
        let file = fs::metadata(descriptor.path()).ok().filter(|file| file.nlink() == 0)?;
        Some(((file.dev(), file.ino()), file.len()))
    };
    let descriptors = processes.iter().flat_map(|pid| items(format!("/proc/{pid}/fd")));
    descriptors.filter_map(deleted).collect::<HashMap<_, _>>().values().sum()
}

pub fn items(folder: impl AsRef<Path>) -> impl Iterator<Item = fs::DirEntry> {
    fs::read_dir(folder).into_iter().flatten().flatten()
}
