//! The whole terminal, for a view that is drawn again and again.

use anyhow::Result;
use crossterm::{cursor, execute, terminal};

use super::console;

/// A guard for raw mode and the alternate screen. Dropping it restores the terminal.
pub struct FullScreen(());

impl FullScreen {
    pub fn enter() -> Result<Self> {
        terminal::enable_raw_mode()?;
        let screen = Self(());
        execute!(std::io::stdout(), terminal::EnterAlternateScreen, cursor::Hide)?;
        Ok(screen)
    }

    /// Returns the terminal's columns and rows.
    pub fn size() -> (usize, usize) {
        let size = terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0);
        size.map_or((80, 24), |(columns, rows)| (columns.into(), rows.into()))
    }

    /// Draws the lines over the old ones. Clearing the screen first would make it flicker.
    pub fn draw(&self, lines: &[String]) {
        let blank = terminal::Clear(terminal::ClearType::UntilNewLine);
        let line = |row| format!("{blank}{}", lines.get(row).map_or("", String::as_str));
        let rows: Vec<_> = (0..Self::size().1).map(line).collect();
        console::write(format!("{}{}", cursor::MoveTo(0, 0), rows.join("\r\n")).as_bytes());
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        let _ = execute!(std::io::stdout(), cursor::Show, terminal::LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}
