//! What differs between Unix and Windows: the channels to the harness, and the CPU clock.

pub use os::{cpu_microseconds, open_reply, open_request};

/// On Unix the channels are open already, as the descriptors that `HARNESS_REQUEST` and
/// `HARNESS_REPLY` name.
#[cfg(unix)]
mod os {
    use std::fs::File;
    use std::os::raw::c_long;
    use std::os::unix::io::FromRawFd;

    extern "C" {
        fn clock() -> c_long;
    }

    pub fn open_request() -> File {
        // SAFETY: the harness opens descriptor 3 for the driver, which takes it once.
        unsafe { File::from_raw_fd(3) }
    }

    pub fn open_reply() -> File {
        // SAFETY: the harness opens descriptor 4 for the driver, which takes it once.
        unsafe { File::from_raw_fd(4) }
    }

    pub fn cpu_microseconds() -> i64 {
        // SAFETY: it takes no arguments, and only reads a clock.
        unsafe { clock() as i64 }
    }
}

#[cfg(windows)]
mod os {
    use std::env;
    use std::fs::{File, OpenOptions};

    const THIS_PROCESS: isize = -1;

    #[link(name = "kernel32")]
    extern "system" {
        fn GetProcessTimes(
            process: isize,
            created: &mut i64,
            exited: &mut i64,
            kernel: &mut i64,
            user: &mut i64,
        ) -> i32;
    }

    pub fn open_request() -> File {
        let path = env::var_os("HARNESS_REQUEST").unwrap_or_default();
        File::open(path).expect("the harness sends a request")
    }

    pub fn open_reply() -> File {
        let path = env::var_os("HARNESS_REPLY").unwrap_or_default();
        OpenOptions::new().write(true).open(path).expect("the harness waits for a reply")
    }

    pub fn cpu_microseconds() -> i64 {
        let (mut kernel, mut user) = (0, 0);
        // SAFETY: each of the four times is eight bytes, in units of 100 ns.
        unsafe { GetProcessTimes(THIS_PROCESS, &mut 0, &mut 0, &mut kernel, &mut user) };
        (kernel + user) / 10
    }
}
