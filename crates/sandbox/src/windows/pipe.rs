//! The harness's ends of named pipes. Reading and writing them never waits for the command.

use std::fs::File;
use std::io::{self, Write};
use std::os::windows::io::{AsHandle, AsRawHandle, BorrowedHandle, OwnedHandle};
use std::ptr::{null, null_mut};
use std::time::Duration;

use windows_sys::Win32::Foundation::{
    ERROR_BROKEN_PIPE, ERROR_IO_PENDING, ERROR_NO_DATA, ERROR_PIPE_LISTENING,
};
use windows_sys::Win32::Storage::FileSystem::{
    FILE_FLAG_FIRST_PIPE_INSTANCE, FILE_FLAG_OVERLAPPED, PIPE_ACCESS_DUPLEX, ReadFile,
};
use windows_sys::Win32::System::IO::{
    CancelIoEx, CancelSynchronousIo, GetOverlappedResult, OVERLAPPED,
};
use windows_sys::Win32::System::Pipes::{
    ConnectNamedPipe, CreateNamedPipeW, PIPE_NOWAIT, PIPE_REJECT_REMOTE_CLIENTS, PIPE_TYPE_MESSAGE,
    PeekNamedPipe,
};
use windows_sys::Win32::System::Threading::{CreateEventW, SetEvent};

use super::handles::{check, error_code, own, wait_for_any, wide};

/// How many bytes an ordinary pipe holds.
pub const BUFFERED: u32 = 256 * 1024;
/// A pipe of this capacity holds nothing: bytes pass only from a write to a read.
pub const UNBUFFERED: u32 = 0;
/// A write that does not fit is refused whole, so a long one is made in pieces.
const LONGEST_WRITE: usize = 16 * 1024;

/// A pipe that a command writes to.
pub struct OutputPipe {
    pub path: String,
    handle: OwnedHandle,
    /// A read of no bytes, which finishes when there is something to read.
    watch: Operation,
    is_watching: bool,
    read: Operation,
    is_closed: bool,
}

impl OutputPipe {
    pub fn new(capacity: u32) -> io::Result<Self> {
        let (path, handle) = create(FILE_FLAG_OVERLAPPED, 0, capacity)?;
        let (watch, read) = (Operation::new()?, Operation::new()?);
        Ok(Self { path, handle, watch, is_watching: false, read, is_closed: false })
    }

    /// Whether every writer has closed the pipe, and all that they wrote has been read.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// Returns how many bytes can be read at once.
    pub fn available(&self) -> usize {
        let (pipe, mut count) = (self.handle.as_raw_handle(), 0);
        // SAFETY: no buffer is given. The count stays 0 if the pipe is closed or not yet open.
        unsafe { PeekNamedPipe(pipe, null_mut(), 0, null_mut(), &mut count, null_mut()) };
        count as usize
    }

    /// Adds up to `count` bytes to `bytes`. That many must be available.
    pub fn read(&mut self, count: usize, bytes: &mut Vec<u8>) -> io::Result<()> {
        if count == 0 {
            return Ok(());
        }
        let (pipe, start) = (self.handle.as_raw_handle(), bytes.len());
        bytes.resize(start + count, 0);
        let (buffer, operation, mut length) = (bytes[start..].as_mut_ptr(), self.read.state(), 0);
        // SAFETY: the buffer has room for `count` bytes, and the read is over before this returns.
        unsafe {
            let result = check(ReadFile(pipe, buffer, count as u32, null_mut(), operation));
            match result.map_err(|error| (error_code(&error), error)) {
                Ok(()) => _ = GetOverlappedResult(pipe, operation, &mut length, true.into()),
                // The bytes that were available came from a blocked writer, which has since been
                // killed. The read would now block, so it is cancelled.
                Err((ERROR_IO_PENDING, _)) => {
                    CancelIoEx(pipe, operation);
                    GetOverlappedResult(pipe, operation, &mut length, true.into());
                }
                Err((ERROR_BROKEN_PIPE, _)) => self.is_closed = true,
                Err((_, error)) => return Err(error),
            }
        }
        bytes.truncate(start + length as usize);
        Ok(())
    }

    /// Returns an event that is signalled when there may be something to read, unless the pipe is
    /// closed.
    pub fn watch(&mut self) -> Option<BorrowedHandle<'_>> {
        if self.is_watching && wait_for_any(&[self.watch.event.as_handle()], Duration::ZERO) {
            self.is_watching = false;
        }
        if !self.is_watching && !self.is_closed {
            self.start_watch();
        }
        if self.is_closed { None } else { Some(self.watch.event.as_handle()) }
    }

    fn start_watch(&mut self) {
        let (pipe, operation) = (self.handle.as_raw_handle(), self.watch.state());
        let code_of = |result| check(result).err().map(|error| error_code(&error));
        let no_buffer = std::ptr::NonNull::dangling().as_ptr();
        // SAFETY: nothing is read. The operation stays where it is until `drop` has ended it.
        unsafe {
            let mut code = code_of(ReadFile(pipe, no_buffer, 0, null_mut(), operation));
            if code == Some(ERROR_PIPE_LISTENING) {
                code = code_of(ConnectNamedPipe(pipe, operation));
            }
            match code {
                Some(ERROR_IO_PENDING) => self.is_watching = true,
                Some(ERROR_BROKEN_PIPE) => self.is_closed = true,
                _ => _ = SetEvent(self.watch.event.as_raw_handle()),
            }
        }
    }
}

impl Drop for OutputPipe {
    fn drop(&mut self) {
        if self.is_watching {
            let (pipe, operation) = (self.handle.as_raw_handle(), self.watch.state());
            // SAFETY: the operation is alive, and this waits until the system has done with it.
            unsafe {
                CancelIoEx(pipe, operation);
                GetOverlappedResult(pipe, operation, &mut 0, true.into());
            }
        }
    }
}

/// The state of a read that the system carries out in the background, and the event of its end.
struct Operation {
    state: Box<OVERLAPPED>,
    event: OwnedHandle,
}

// SAFETY: the only pointer in the state is the event's handle, which any thread may use.
unsafe impl Send for Operation {}

impl Operation {
    fn new() -> io::Result<Self> {
        // SAFETY: the pointers may be null, and the handle is new.
        let event = unsafe { own(CreateEventW(null(), true.into(), false.into(), null())) }?;
        let state = Box::new(OVERLAPPED { hEvent: event.as_raw_handle(), ..Default::default() });
        Ok(Self { state, event })
    }

    fn state(&mut self) -> *mut OVERLAPPED {
        &raw mut *self.state
    }
}

/// A pipe that a command reads from.
pub struct InputPipe {
    pub path: String,
    file: File,
    /// A copy of the command's end of the pipe. Holding it open means that the pipe never breaks,
    /// and that what the command leaves unread stays in the pipe.
    their_end: Option<File>,
    may_hold_unread: bool,
}

impl InputPipe {
    pub fn of_bytes() -> io::Result<Self> {
        Self::new(0, BUFFERED)
    }

    /// Makes an unbuffered message pipe, in which a write of zero bytes gives the reader one
    /// end-of-file.
    pub fn of_messages() -> io::Result<Self> {
        Self::new(PIPE_TYPE_MESSAGE, UNBUFFERED)
    }

    fn new(kind: u32, capacity: u32) -> io::Result<Self> {
        let (path, handle) = create(0, kind | PIPE_NOWAIT, capacity)?;
        Ok(Self { path, file: handle.into(), their_end: None, may_hold_unread: false })
    }

    /// Opens the command's end, to be its stdin.
    pub fn connect(&mut self) -> io::Result<File> {
        self.their_end.insert(open(&self.path)?).try_clone()
    }

    /// Writes as much as the pipe or a waiting read will take, and returns how much that was.
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut written = 0;
        for piece in bytes.chunks(LONGEST_WRITE) {
            let length = self.write_once(piece)?;
            written += length;
            if length < piece.len() {
                break;
            }
        }
        Ok(written)
    }

    pub fn write_end_of_input(&mut self) -> io::Result<()> {
        self.write_once(&[]).map(drop)
    }

    /// Writes a line end to a pipe of messages, and returns whether a read was waiting for it.
    pub fn feed_waiting_read(&mut self) -> bool {
        matches!(self.file.write(b"\n"), Ok(1))
    }

    fn write_once(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.may_hold_unread = true;
        match self.file.write(bytes) {
            Err(error) if error_code(&error) == ERROR_PIPE_LISTENING => Ok(0),
            // The command has closed its end. The bytes are dropped, and any failure will show in
            // how the command ends.
            Err(error) if [ERROR_NO_DATA, ERROR_BROKEN_PIPE].contains(&error_code(&error)) => {
                Ok(bytes.len())
            }
            result => result,
        }
    }

    /// Whether the command has yet to read something that was written, even an end of input.
    ///
    /// The only way to find out is to flush the pipe, which returns at once if all has been read,
    /// and otherwise blocks. So a flush is started on another thread, and cancelled if it blocks. A
    /// cancelled flush means that something is unread.
    pub fn has_unread(&mut self) -> io::Result<bool> {
        if !self.may_hold_unread {
            return Ok(false);
        }
        let file = self.file.try_clone()?;
        let (sender, results) = std::sync::mpsc::channel();
        let flush = std::thread::Builder::new().spawn(move || sender.send(file.sync_all()))?;
        let result = loop {
            if let Ok(result) = results.recv_timeout(Duration::from_micros(200)) {
                break result;
            }
            // SAFETY: the handle is the thread's, which has not been joined.
            unsafe { CancelSynchronousIo(flush.as_raw_handle()) };
        };
        self.may_hold_unread = result.is_err();
        Ok(self.may_hold_unread)
    }
}

/// Opens the command's end of a pipe.
pub fn open(path: &str) -> io::Result<File> {
    File::options().read(true).write(true).open(path)
}

fn create(flags: u32, mode: u32, capacity: u32) -> io::Result<(String, OwnedHandle)> {
    let path = format!(r"\\.\pipe\harness-{}-{:016x}", std::process::id(), fastrand::u64(..));
    let name = wide(&path)?;
    let flags = flags | PIPE_ACCESS_DUPLEX | FILE_FLAG_FIRST_PIPE_INSTANCE;
    let mode = mode | PIPE_REJECT_REMOTE_CLIENTS;
    // SAFETY: the name outlives the call, and the handle is new.
    let handle = unsafe {
        own(CreateNamedPipeW(name.as_ptr(), flags, mode, 1, capacity, capacity, 0, null()))
    };
    Ok((path, handle?))
}
