//! Reads the lines that a person types at the harness's own console.
//!
//! A console read cannot be cancelled, and one that is left waiting takes the next line that is
//! typed at the shell. It also echoes from where the cursor was when it began, over any prompt that
//! is printed later. So a read begins only once a key has been pressed.

use std::io::{self, BufRead};
use std::os::windows::io::AsRawHandle;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::Duration;

use windows_sys::Win32::System::Console::{
    INPUT_RECORD, INPUT_RECORD_0, KEY_EVENT, KEY_EVENT_RECORD, KEY_EVENT_RECORD_0,
    PeekConsoleInputW, ReadConsoleInputW, WriteConsoleInputW,
};

use super::handles::check;

/// The code of the Enter key, which is the same as a virtual key and as a character.
const ENTER: u16 = 13;
/// How long an unfinished read may take to end, once Enter has been pressed for it.
const LONGEST_ENDING: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Keyboard {
    /// The read that is under way. It gives a line, or nothing at the end of the input.
    reading: Option<Receiver<Vec<u8>>>,
    has_ended: bool,
}

impl Keyboard {
    /// Returns a line if one has been typed, and does not wait.
    pub fn line(&mut self) -> io::Result<Option<Vec<u8>>> {
        let Some(reading) = &self.reading else {
            // Git Bash's terminal is a pipe, which has no key presses to wait for.
            if !self.has_ended && is_key_waiting().unwrap_or(true) {
                self.reading = Some(read_line_in_background()?);
            }
            return Ok(None);
        };
        let mut line = match reading.try_recv() {
            Err(TryRecvError::Empty) => return Ok(None),
            result => result.unwrap_or_default(),
        };
        self.reading = None;
        if line.is_empty() {
            self.has_ended = true;
            return Ok(None);
        }
        // A console ends each line with CRLF, where a Unix terminal gives only the newline.
        line.pop_if(|last| *last == b'\n');
        line.pop_if(|last| *last == b'\r');
        line.push(b'\n');
        Ok(Some(line))
    }

    /// Whether the person has ended the input, with Ctrl-Z.
    pub fn has_ended(&self) -> bool {
        self.has_ended
    }
}

impl Drop for Keyboard {
    /// Ends the read of a line that is half typed.
    fn drop(&mut self) {
        if let Some(reading) = &self.reading
            && reading.try_recv() == Err(TryRecvError::Empty)
            && press_enter().is_ok()
        {
            let _ = reading.recv_timeout(LONGEST_ENDING);
        }
    }
}

fn read_line_in_background() -> io::Result<Receiver<Vec<u8>>> {
    let (sender, receiver) = mpsc::channel();
    std::thread::Builder::new().spawn(move || {
        let mut line = Vec::new();
        // A read that fails counts as the end of the input.
        let _ = io::stdin().lock().read_until(b'\n', &mut line);
        sender.send(line)
    })?;
    Ok(receiver)
}

/// Whether the console holds a key press. Events before it, such as a key's release, are dropped.
fn is_key_waiting() -> io::Result<bool> {
    let console = io::stdin().as_raw_handle();
    let (mut event, mut count) = (INPUT_RECORD::default(), 0);
    loop {
        // SAFETY: there is room for the one event that is asked for.
        check(unsafe { PeekConsoleInputW(console, &mut event, 1, &mut count) })?;
        if count == 0 {
            return Ok(false);
        }
        // SAFETY: the event's type says which field of the union is filled.
        if u32::from(event.EventType) == KEY_EVENT && unsafe { event.Event.KeyEvent.bKeyDown } != 0
        {
            return Ok(true);
        }
        // SAFETY: there is room for the one event that is asked for.
        check(unsafe { ReadConsoleInputW(console, &mut event, 1, &mut count) })?;
    }
}

fn press_enter() -> io::Result<()> {
    let key = KEY_EVENT_RECORD {
        bKeyDown: true.into(),
        wRepeatCount: 1,
        wVirtualKeyCode: ENTER,
        uChar: KEY_EVENT_RECORD_0 { UnicodeChar: ENTER },
        ..Default::default()
    };
    let event =
        INPUT_RECORD { EventType: KEY_EVENT as u16, Event: INPUT_RECORD_0 { KeyEvent: key } };
    // SAFETY: both pointers outlive the call, which is given one event.
    check(unsafe { WriteConsoleInputW(io::stdin().as_raw_handle(), &event, 1, &mut 0) })
}
