//! A command that a person talks to. It gets pipes, never the person's console.

use anyhow::Result;

use super::Backend;
use super::keyboard::Keyboard;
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
        let mut keyboard = Keyboard::default();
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
            if let Some(line) = keyboard.line()? {
                typed.extend(&line);
                run.streams.unsent.extend(line);
            }
            if keyboard.has_ended() && run.streams.unsent.is_empty() {
                run.streams.input = None;
            }
        };
        drop(keyboard);
        let recording = run.finish(ending)?;
        screen.update(&recording.measured.stdout, &recording.measured.stderr, true);
        Ok(screen.finish(recording, typed))
    }
}
