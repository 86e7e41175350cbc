//! What each thread of a command is blocked on, from the system call that /proc shows for it.

use std::fs::{self, File};
use std::io::Read;
use std::os::fd::BorrowedFd;
use std::os::unix::fs::FileExt;
use std::path::PathBuf;
use std::time::Duration;

use libc::*;
use rustix::fs::Stat;
use rustix::process::Pid;
use rustix::time::{ClockId, clock_gettime};

use super::proc::items;
use crate::activity::Activity;

/// The JVM's own threads, and our guard in it, have names that start like these. They set timers
/// for as long as the JVM lives.
const RUNTIME_THREADS: [&str; 10] = [
    "C1 Compiler",
    "C2 Compiler",
    "Common-Cleaner",
    "G1 ",
    "GC ",
    "harness guard",
    "Monitor Deflati",
    "Service Thread",
    "Sweeper thread",
    "VM ",
];
/// Go's `sysmon` thread has no name to recognise it by. It is recognised by a sleep in this range
/// through the `nanosleep` system call, which the C library does not use.
const MONITOR_SLEEP: std::ops::RangeInclusive<Duration> =
    Duration::from_micros(20)..=Duration::from_millis(10);
/// A command cannot have more descriptors open than this.
const MOST_WATCHED: u64 = 1024;

/// What will wake a thread.
#[derive(Clone, Copy, PartialEq)]
enum Waker {
    /// The thread is awake, or in a call that ends by itself.
    Itself,
    Input,
    Timer(Duration),
    /// An event loop waits for input and for a timer.
    InputOrTimer(Duration),
    /// Another thread or process.
    Other,
    /// A runtime's own timer, which leads to no output.
    RuntimeTimer,
}

#[derive(PartialEq)]
struct Status {
    asleep: bool,
    is_runtime_thread: bool,
    /// This count does not change while the thread stays asleep.
    times_blocked: u64,
}

struct Thread(PathBuf);

/// Returns `None` if the system hides a thread's call, as it does where tracing is forbidden.
pub fn activity(members: &[Pid], input: BorrowedFd, soon: Duration) -> Option<Activity> {
    let input = rustix::fs::fstat(input).ok()?;
    let threads = || {
        let folders = members.iter().flat_map(|pid| items(format!("/proc/{pid}/task")));
        folders.map(|folder| Thread(folder.path())).filter_map(|it| Some((it.status()?, it)))
    };
    let mut seen = Vec::new();
    for (status, thread) in threads() {
        let waker = match status.asleep.then(|| thread.waker(&input)) {
            Some(Some(Waker::Timer(_))) if status.is_runtime_thread => Waker::RuntimeTimer,
            Some(Some(waker)) => waker,
            Some(None) if thread.status().as_ref() == Some(&status) => return None,
            Some(None) | None => Waker::Itself,
        };
        seen.push((status, waker));
    }
    let any = |test: &dyn Fn(Waker) -> bool| seen.iter().any(|(_, waker)| test(*waker));
    let reading = any(&|waker| matches!(waker, Waker::Input | Waker::InputOrTimer(_)));
    let wakes_soon =
        any(&|waker| matches!(waker, Waker::Timer(t) | Waker::InputOrTimer(t) if t < soon));
    // Threads are read one at a time, so one may have woken another that was already read as
    // asleep. A second pass checks that all of them slept throughout.
    let has_any_woken = || {
        let again: Vec<Status> = threads().map(|(status, _)| status).collect();
        let moved = |((before, waker), now): (&(Status, Waker), &Status)| {
            before != now && *waker != Waker::RuntimeTimer
        };
        again.len() != seen.len() || seen.iter().zip(&again).any(moved)
    };
    let running =
        seen.is_empty() || any(&|waker| waker == Waker::Itself) || (reading && has_any_woken());
    Some(Activity { reading: Some(reading), running, wakes_soon })
}

impl Thread {
    /// Returns `None` once the thread has ended.
    fn status(&self) -> Option<Status> {
        let text = self.read("status")?;
        let field = |name| Some(text.lines().find_map(|line| line.strip_prefix(name))?.trim());
        let (name, state) = (field("Name:")?, field("State:")?);
        if state.starts_with(['Z', 'X']) {
            return None;
        }
        Some(Status {
            asleep: state.starts_with(['S', 'T']),
            is_runtime_thread: RUNTIME_THREADS.iter().any(|start| name.starts_with(start)),
            times_blocked: field("voluntary_ctxt_switches:").map_or(0, |n| n.parse().unwrap_or(0)),
        })
    }

    #[allow(non_upper_case_globals, reason = "the names of system calls")]
    fn waker(&self, input: &Stat) -> Option<Waker> {
        let text = self.read("syscall")?;
        let mut words = text.split_ascii_whitespace();
        let Ok(call) = words.next()?.parse::<c_long>() else { return Some(Waker::Itself) };
        let [first, second, third, fourth, fifth] = std::array::from_fn(|_| {
            let digits = words.next().and_then(|word| word.strip_prefix("0x"));
            digits.and_then(|digits| u64::from_str_radix(digits, 16).ok()).unwrap_or(0)
        });
        let timer = |left: Option<Duration>| left.map_or(Waker::Other, Waker::Timer);
        let millis = |count: u64| u64::try_from(count as c_int).ok().map(Duration::from_millis);
        let holds_input = |fds: Vec<c_int>| fds.into_iter().any(|fd| self.has_open(fd, input));
        // A `poll` or `select` on the input counts as waiting for input even if it has a timeout,
        // since that timeout is only how long the program is willing to wait.
        let polling = |fds, left| if holds_input(fds) { Waker::Input } else { timer(left) };
        let event_loop = |left: Option<Duration>| match holds_input(self.in_epoll(first)) {
            true => left.map_or(Waker::Input, Waker::InputOrTimer),
            false => timer(left),
        };
        Some(match call {
            SYS_read | SYS_readv | SYS_splice => polling(vec![first as c_int], None),
            SYS_sendfile => polling(vec![second as c_int], None),
            SYS_ppoll => polling(self.in_poll(first, second)?, self.time_at(third)),
            SYS_pselect6 => polling(self.in_select(first, second)?, self.time_at(fifth)),
            SYS_epoll_pwait => event_loop(millis(fourth)),
            SYS_epoll_pwait2 => event_loop(self.time_at(fourth)),
            #[cfg(target_arch = "x86_64")]
            SYS_poll => polling(self.in_poll(first, second)?, millis(third)),
            #[cfg(target_arch = "x86_64")]
            SYS_select => polling(self.in_select(first, second)?, self.time_at(fifth)),
            #[cfg(target_arch = "x86_64")]
            SYS_epoll_wait => event_loop(millis(fourth)),
            SYS_futex if second as c_int & FUTEX_CMD_MASK == FUTEX_WAIT_BITSET => {
                timer(self.time_until(fourth, second as c_int & FUTEX_CLOCK_REALTIME != 0))
            }
            SYS_futex => timer(self.time_at(fourth)),
            SYS_clock_nanosleep if second as c_int == TIMER_ABSTIME => {
                timer(self.time_until(third, first as clockid_t == CLOCK_REALTIME))
            }
            SYS_clock_nanosleep => timer(self.time_at(third)),
            SYS_nanosleep => match self.time_at(first) {
                Some(sleep) if MONITOR_SLEEP.contains(&sleep) => Waker::RuntimeTimer,
                // The duration was read from the thread's stack, and is garbage if the sleep has
                // ended meanwhile. So check that the thread is still in the same call.
                Some(left) if self.read("syscall")? == text => Waker::Timer(left),
                _ => Waker::Itself,
            },
            SYS_restart_syscall => Waker::Timer(Duration::ZERO),
            SYS_wait4 | SYS_waitid | SYS_rt_sigsuspend | SYS_rt_sigtimedwait | SYS_recvfrom
            | SYS_recvmsg => Waker::Other,
            #[cfg(target_arch = "x86_64")]
            SYS_pause => Waker::Other,
            // In any other call, such as a write, the thread may be about to go on.
            _ => Waker::Timer(Duration::ZERO),
        })
    }

    fn has_open(&self, descriptor: c_int, file: &Stat) -> bool {
        let open = rustix::fs::stat(self.0.join(format!("fd/{descriptor}")));
        open.is_ok_and(|open| (open.st_dev, open.st_ino) == (file.st_dev, file.st_ino))
    }

    /// Returns the descriptors that the thread wants to read in `poll`. The next two methods do the
    /// same for `select` and `epoll`.
    fn in_poll(&self, address: u64, count: u64) -> Option<Vec<c_int>> {
        let bytes = self.memory(address, count.min(MOST_WATCHED) * size_of::<pollfd>() as u64)?;
        let wanted = |&[a, b, c, d, e, f, _, _]: &[u8; 8]| {
            (i16::from_ne_bytes([e, f]) & POLLIN != 0).then(|| c_int::from_ne_bytes([a, b, c, d]))
        };
        Some(bytes.as_chunks().0.iter().filter_map(wanted).collect())
    }

    fn in_select(&self, count: u64, address: u64) -> Option<Vec<c_int>> {
        let count = if address == 0 { 0 } else { u64::from(count as u32).min(MOST_WATCHED) };
        let bits = self.memory(address, count.div_ceil(8))?;
        Some((0..count as c_int).filter(|fd| bits[*fd as usize / 8] >> (fd % 8) & 1 == 1).collect())
    }

    fn in_epoll(&self, descriptor: u64) -> Vec<c_int> {
        let about = fs::read_to_string(self.0.join(format!("fdinfo/{}", descriptor as c_int)));
        let wanted = |line: &str| {
            let mut words = line.strip_prefix("tfd:")?.split_ascii_whitespace();
            let (descriptor, events) = (words.next()?, words.nth(1)?);
            if u32::from_str_radix(events, 16).ok()? & EPOLLIN as u32 == 0 {
                return None;
            }
            descriptor.parse().ok()
        };
        about.unwrap_or_default().lines().filter_map(wanted).collect()
    }

    /// Reads the `timespec` at `address`, unless that is null. It is also used for a `timeval`,
    /// whose microseconds are then read as nanoseconds, so the result is up to a second too short.
    fn time_at(&self, address: u64) -> Option<Duration> {
        if address == 0 {
            return None;
        }
        let bytes = self.memory(address, 16)?;
        let [seconds, nanos] = [0, 1].map(|index| u64::from_ne_bytes(bytes.as_chunks().0[index]));
        Duration::from_secs(seconds).checked_add(Duration::from_nanos(nanos))
    }

    fn time_until(&self, address: u64, by_calendar: bool) -> Option<Duration> {
        let now = clock_gettime(if by_calendar { ClockId::Realtime } else { ClockId::Monotonic });
        Some(self.time_at(address)?.saturating_sub(now.try_into().ok()?))
    }

    fn memory(&self, address: u64, length: u64) -> Option<Vec<u8>> {
        let mut bytes = vec![0; length as usize];
        File::open(self.0.join("mem")).ok()?.read_exact_at(&mut bytes, address).ok()?;
        Some(bytes)
    }

    fn read(&self, name: &str) -> Option<String> {
        let mut buffer = [0; 8192];
        let length = File::open(self.0.join(name)).ok()?.read(&mut buffer).ok()?;
        Some(String::from_utf8_lossy(&buffer[..length]).into_owned())
    }
}
