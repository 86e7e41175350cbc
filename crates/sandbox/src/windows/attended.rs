//! A command that a person talks to. It gets pipes, never the person's console.

use std::io::{self, BufRead};
use std::sync::mpsc::{self, Receiver, TryRecvError};

use anyhow::Result;

use super::Backend;
use super::run::Run;
use super::streams::Wiring;
use crate::attended::Screen;
use crate::{Attended, Cancel, Command, Ending, Policy};

impl Backend {
    pub fn attend(
        &self,
        command: &Command,
        policy: &Policy,
        show: &mut dyn FnMut(&[u8]),
    ) -> Result<Attended> {
        let mut run = Run::start(command, policy, Wiring::Attended)?;
        let lines = read_lines_in_background()?;
        let mut screen = Screen::new(show, policy.limits.output);
        let mut typed = Vec::new();
        let ending = loop {
            if let Some(ending) = run.step(&Cancel::default())? {
                break ending;
            }
            let [stdout, stderr, _] = run.streams.take();
            screen.update(&stdout, &stderr, false);
            if screen.is_past_limit() {
                break Ending::Cancelled;
            }
            match lines.try_recv() {
                Ok(line) => {
                    typed.extend(&line);
                    run.streams.unsent.extend(line);
                }
                Err(TryRecvError::Disconnected) if run.streams.unsent.is_empty() => {
                    run.streams.input = None;
                }
                Err(_) => {}
            }
        };
        let recording = run.finish(ending)?;
        screen.update(&recording.measured.stdout, &recording.measured.stderr, true);
        Ok(screen.finish(recording, typed))
    }
}

/// Passes on each line of our stdin until its end, which a person types as Ctrl-Z.
fn read_lines_in_background() -> io::Result<Receiver<Vec<u8>>> {
    let (sender, lines) = mpsc::channel();
    std::thread::Builder::new().spawn(move || {
        for mut line in io::stdin().lock().split(b'\n').map_while(Result::ok) {
            // A console ends each line with CRLF, where a Unix terminal gives only the newline.
            line.pop_if(|last| *last == b'\r');
            line.push(b'\n');
            if sender.send(line).is_err() {
                return;
            }
        }
    })?;
    Ok(lines)
}
