//! The full-screen player for `harness trace`.

use std::time::Duration;

use anyhow::Result;
use crossterm::event::{self, Event, KeyCode, KeyModifiers};

use super::console::Console;
use super::screen::FullScreen;
use crate::queens::{self, QueensSearch, SearchState, SearchStep};
use crate::report::{fit, joined};

const KEYS: &str =
    "right/left: step   space: play   +/-: speed   s: solution   r: restart   q: quit";
const FIRST_DELAY: Duration = Duration::from_millis(400);

struct Player {
    search: QueensSearch,
    /// The steps that the search has made. The first `position` of them are applied to `shown`.
    steps: Vec<SearchStep>,
    position: usize,
    shown: SearchState,
}

pub fn run(console: &Console, search: QueensSearch) -> Result<()> {
    let mut player =
        Player { shown: search.progress.clone(), search, steps: Vec::new(), position: 0 };
    let screen = FullScreen::enter()?;
    let (mut playing, mut delay) = (false, FIRST_DELAY);
    loop {
        screen.draw(&player.lines());
        if playing && !event::poll(delay)? {
            playing = player.forward();
            continue;
        }
        let Event::Key(key) = event::read()? else { continue };
        let was_playing = std::mem::take(&mut playing);
        match key.code {
            KeyCode::Char('c' | 'd') if key.modifiers.contains(KeyModifiers::CONTROL) => break,
            KeyCode::Char('q') | KeyCode::Esc => break,
            KeyCode::Right | KeyCode::Down | KeyCode::Enter | KeyCode::Char('n' | 'l') => {
                _ = player.forward()
            }
            KeyCode::Left | KeyCode::Up | KeyCode::Backspace | KeyCode::Char('b' | 'h') => {
                _ = player.back()
            }
            KeyCode::Char(' ' | 'p') => playing = !was_playing,
            KeyCode::Char('+' | '=') => {
                (playing, delay) = (was_playing, (delay / 2).max(FIRST_DELAY / 64))
            }
            KeyCode::Char('-') => {
                (playing, delay) = (was_playing, (delay * 2).min(FIRST_DELAY * 4))
            }
            KeyCode::Char('s') | KeyCode::End => {
                while player.forward() && !player.shown.is_solved() {}
            }
            KeyCode::Char('r') | KeyCode::Home => while player.back() {},
            _ => playing = was_playing,
        }
    }
    drop(screen);
    console.out(&joined([player.status()]));
    Ok(())
}

impl Player {
    /// Returns the step after the one on show.
    fn upcoming(&mut self) -> Option<SearchStep> {
        if self.position == self.steps.len() {
            self.steps.push(self.search.next()?);
        }
        Some(self.steps[self.position])
    }

    fn forward(&mut self) -> bool {
        let Some(step) = self.upcoming() else { return false };
        self.shown.take(step);
        self.position += 1;
        true
    }

    fn back(&mut self) -> bool {
        let Some(previous) = self.position.checked_sub(1) else { return false };
        self.shown.take_back(self.steps[previous]);
        self.position = previous;
        true
    }

    fn status(&mut self) -> String {
        match self.upcoming() {
            None => self.shown.conclusion(),
            Some(_) => format!(
                "Step {}. Squares tried: {}. Solutions: {}.",
                self.position, self.shown.tried, self.shown.solutions
            ),
        }
    }

    fn lines(&mut self) -> Vec<String> {
        let (columns, rows) = FullScreen::size();
        let (mut lines, words) = match self.position.checked_sub(1).map(|index| self.steps[index]) {
            Some(step) => (step.draw(&self.shown), step.words(&self.shown)),
            None => (
                queens::grid(self.shown.board.size, |_| "  "),
                "Each row gets one queen, on the first square that is safe.".to_owned(),
            ),
        };
        let footer = [String::new(), words, self.status(), String::new(), KEYS.to_owned()];
        if lines.len() + footer.len() >= rows {
            lines.retain(|line| !line.contains('+'));
        }
        lines.extend(footer);
        lines.iter().map(|line| fit(line, columns)).collect()
    }
}
