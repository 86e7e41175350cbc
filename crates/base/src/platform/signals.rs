//! Signals, by what they mean.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    /// Ctrl-C.
    Interrupt,
    /// Ctrl-\, which some runtimes answer with their stacks.
    Quit,
    Terminate,
    /// The terminal has closed.
    HangUp,
    FileTooLarge,
    Abort,
    BadAddress,
    BadArithmetic,
    BadInstruction,
}

impl Signal {
    pub fn number(self) -> i32 {
        match self {
            Self::Interrupt => libc::SIGINT,
            Self::Quit => libc::SIGQUIT,
            Self::Terminate => libc::SIGTERM,
            Self::HangUp => libc::SIGHUP,
            Self::FileTooLarge => libc::SIGXFSZ,
            Self::Abort => libc::SIGABRT,
            Self::BadAddress => libc::SIGSEGV,
            Self::BadArithmetic => libc::SIGFPE,
            Self::BadInstruction => libc::SIGILL,
        }
    }

    /// For the number in `Ending::Signalled`, if a program brings that signal on itself.
    pub fn of_crash(number: i32) -> Option<Self> {
        match number {
            libc::SIGABRT => Some(Self::Abort),
            libc::SIGSEGV | libc::SIGBUS => Some(Self::BadAddress),
            libc::SIGFPE => Some(Self::BadArithmetic),
            libc::SIGILL | libc::SIGTRAP => Some(Self::BadInstruction),
            _ => None,
        }
    }
}

/// From now on these signals do not end this process, but set the flag that is returned.
pub fn catch(signals: &[Signal]) -> io::Result<Arc<AtomicBool>> {
    let has_come = Arc::new(AtomicBool::new(false));
    for signal in signals {
        signal_hook::flag::register(signal.number(), has_come.clone())?;
    }
    Ok(has_come)
}
