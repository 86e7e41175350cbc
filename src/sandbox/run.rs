//! One run: pipes, limits and a process group.

use std::io::{Read, Write, pipe};
use std::os::fd::AsRawFd;
use std::os::unix::process::CommandExt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::{Cancel, Command, Ending, Feed, Limit, Limits, Measurements};

pub fn run(
    command: &Command,
    feed: Feed,
    limits: &Limits,
    cancel: &Cancel,
) -> Result<Measurements> {
    let scratch = tempfile::tempdir()?;
    let (input, mut feeder) = pipe()?;
    let ((out, out_end), (err, err_end), (reply, reply_end)) = (pipe()?, pipe()?, pipe()?);
    let mut spawner = std::process::Command::new(&command.program);
    spawner.args(&command.args).env_clear().env("PATH", "/usr/local/bin:/usr/bin:/bin");
    spawner.env("LANG", "C.UTF-8").env("HOME", scratch.path()).env("TMPDIR", scratch.path());
    spawner.envs(command.env.iter().cloned()).process_group(0).stdout(out_end).stderr(err_end);
    spawner.current_dir(command.directory.as_deref().unwrap_or(scratch.path()));
    let (bytes, channel) = match feed {
        Feed::Stdin(bytes) => {
            spawner.stdin(input);
            (bytes, None)
        }
        Feed::Request(bytes) => {
            spawner.stdin(std::process::Stdio::null());
            (bytes, Some(input))
        }
    };
    let (stack, cpu) = (limits.stack, limits.cpu.as_secs() + 1);
    // SAFETY: only system calls are made between fork and exec.
    unsafe {
        spawner.pre_exec(move || {
            if let Some(request) = &channel {
                let ends = [request.as_raw_fd(), reply_end.as_raw_fd()]
                    .map(|fd| libc::fcntl(fd, libc::F_DUPFD_CLOEXEC, 5));
                libc::dup2(ends[0], 3);
                libc::dup2(ends[1], 4);
            }
            for (resource, value) in
                [(libc::RLIMIT_STACK, stack), (libc::RLIMIT_CPU, cpu), (libc::RLIMIT_CORE, 0)]
            {
                libc::setrlimit(resource, &libc::rlimit { rlim_cur: value, rlim_max: value });
            }
            Ok(())
        })
    };
    let start = Instant::now();
    let pid = spawner
        .spawn()
        .with_context(|| format!("cannot start {}", command.program.display()))?
        .id() as i32;
    drop(spawner);
    let flooded = AtomicBool::new(false);
    let collect = |pipe: std::io::PipeReader| {
        let mut bytes = Vec::new();
        let _ = pipe.take(limits.output + 1).read_to_end(&mut bytes);
        flooded.fetch_or(bytes.len() as u64 > limits.output, Ordering::Relaxed);
        bytes
    };
    std::thread::scope(|scope| {
        scope.spawn(move || feeder.write_all(bytes));
        let readers = [out, err, reply].map(|pipe| scope.spawn(|| collect(pipe)));
        // SAFETY: plain data, filled by the kernel; the group is that of our own child.
        let (mut status, mut usage, mut stopped) =
            (0, unsafe { std::mem::zeroed::<libc::rusage>() }, None);
        while unsafe { libc::wait4(pid, &mut status, libc::WNOHANG, &mut usage) } == 0 {
            let resident = std::fs::read_to_string(format!("/proc/{pid}/statm"))
                .ok()
                .and_then(|text| text.split(' ').nth(1)?.parse::<u64>().ok());
            if cancel.is_cancelled() {
                stopped = stopped.or(Some(Ending::Cancelled));
            } else if resident.unwrap_or(0) * 4096 > limits.memory {
                stopped = stopped.or(Some(Ending::Exceeded(Limit::Memory)));
            } else if start.elapsed() > limits.wall * 2 {
                stopped = stopped.or(Some(Ending::Exceeded(Limit::Wall)));
            }
            if stopped.is_some() || flooded.load(Ordering::Relaxed) {
                unsafe { libc::killpg(pid, libc::SIGKILL) };
            }
            std::thread::sleep(Duration::from_millis(3));
        }
        unsafe { libc::killpg(pid, libc::SIGKILL) };
        let [stdout, stderr, reply] = readers.map(|reader| reader.join().unwrap_or_default());
        let cpu = [usage.ru_utime, usage.ru_stime]
            .iter()
            .map(|time| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000))
            .sum();
        let peak_memory = usage.ru_maxrss as u64 * 1024;
        let ending = stopped.unwrap_or(if flooded.load(Ordering::Relaxed) {
            Ending::Exceeded(Limit::Output)
        } else if cpu > limits.cpu {
            Ending::Exceeded(Limit::Cpu)
        } else if peak_memory > limits.memory {
            Ending::Exceeded(Limit::Memory)
        } else if libc::WIFSIGNALED(status) {
            Ending::Signalled(libc::WTERMSIG(status))
        } else {
            Ending::Exited(libc::WEXITSTATUS(status))
        });
        Ok(Measurements { ending, cpu, wall: start.elapsed(), peak_memory, stdout, stderr, reply })
    })
}
