//! `--watch` on a terminal: one page at a time above a line of keys.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::Result;
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use harness_base::platform;
use harness_base::text;
use harness_sandbox::Cancel;

use super::saves::Saves;
use crate::cli::screen::FullScreen;
use crate::cli::session::{RunSummary, Tester};
use crate::cli::target::Work;
use crate::cli::watch_mode::WatchMode;
use crate::cli::{Exit, Global, hint, next, path_word, setup, show};
use crate::report::watch::{Page, StatusLine};

/// How long to wait for a key before looking for saves and results.
const TICK: Duration = Duration::from_millis(10);

struct View<'a> {
    tester: &'a Tester<'a>,
    screen: FullScreen,
    is_stopped: Arc<AtomicBool>,
    /// The latest run's report, and its verdict once it has one.
    report: Page,
    last_run: Option<RunSummary>,
    is_busy: bool,
    /// What is shown in front of the report.
    overlay: Option<(Overlay, Page)>,
    /// How many hints were shown here, by exercise.
    hints: HashMap<String, usize>,
    drawn: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Overlay {
    Hints,
    Task,
    /// The statement of an exercise that has not been tested yet.
    NewTask,
    Message,
}

/// What the view does when a wait ends.
enum Step {
    Test,
    Next,
    Quit,
}

/// What a run sends as it goes.
struct Running {
    text: Receiver<String>,
    last_run: Receiver<RunSummary>,
}

pub fn run(tester: &Tester, mut work: Work) -> Result<Exit> {
    let is_stopped = platform::catch_interrupts()?;
    let first = work.id.clone();
    let mut view = View {
        tester,
        screen: FullScreen::enter()?,
        is_stopped,
        report: Page::default(),
        last_run: None,
        is_busy: false,
        overlay: None,
        hints: HashMap::new(),
        drawn: Vec::new(),
    };
    let mut step = Step::Test;
    while let Some(next) = view.follow(&work, step)? {
        (work, step) = (next, Step::Next);
    }
    let View { screen, report, last_run, .. } = view;
    drop(screen);
    tester.global.console.out(report.text());
    if work.id != first {
        tester.global.console.prose(&format!("You are now on {}.\n", text::printable(&work.id)));
        setup::invite_to_test(tester.global, &work);
    }
    Ok(last_run.map_or(Exit::NotPassed, |last_run| last_run.exit))
}

/// Runs a command without letting it print. Returns its result, unless it failed, and all the text
/// that it gave, which includes any error.
fn capture<T>(global: &Global, command: impl FnOnce(&Global) -> Result<T>) -> (Option<T>, String) {
    let (sink, printed) = mpsc::channel();
    let global = global.captured_by(sink);
    let result = command(&global).inspect_err(|error| global.console.error(error));
    (result.ok(), printed.try_iter().collect())
}

impl View<'_> {
    /// Watches one exercise until the student quits or moves on. Returns the next exercise, or
    /// `None` on quitting. If `arrival` is `Next`, the exercise was just set up, so the first test
    /// waits for a save.
    fn follow(&mut self, work: &Work, arrival: Step) -> Result<Option<Work>> {
        let mut saves = super::saves_of(self.tester.global, work)?;
        let mut step = match arrival {
            Step::Next => self.wait(work, &mut saves, None)?,
            step => step,
        };
        loop {
            step = match step {
                Step::Quit => return Ok(None),
                Step::Test => self.test(work, &mut saves)?,
                Step::Next => match self.advance() {
                    Some(next) => return Ok(Some(next)),
                    None => self.wait(work, &mut saves, None)?,
                },
            }
        }
    }

    fn test(&mut self, work: &Work, saves: &mut Saves) -> Result<Step> {
        (self.report, self.last_run, self.overlay) = (Page::default(), None, None);
        let ((sink, text), (announce, last_run)) = (mpsc::channel(), mpsc::channel());
        let (tester, cancel) = (self.tester, &Cancel::default());
        std::thread::scope(|scope| {
            scope.spawn(move || {
                // The sink is dropped as this thread ends, which tells the view that the run is over.
                let global = &tester.global.captured_by(sink);
                let tester = Tester { global, ..*tester };
                let tell = |summary: &RunSummary| _ = announce.send(summary.clone());
                if let Err(error) = tester.once(work, WatchMode::FullScreen, cancel, tell) {
                    global.console.error(&error);
                    tell(&RunSummary::ungraded());
                }
                tester.engine.make_speed_ups();
            });
            let step = self.wait(work, saves, Some(&Running { text, last_run }));
            cancel.cancel();
            step
        })
    }

    fn advance(&mut self) -> Option<Work> {
        let (next, text) =
            capture(self.tester.global, |global| next::advance(global, &next::Options::default()));
        let next = next.flatten();
        if next.is_some() {
            (self.report, self.last_run) = (Page::default(), None);
        }
        self.overlay =
            Some((if next.is_some() { Overlay::NewTask } else { Overlay::Message }, text.into()));
        next
    }

    fn wait(&mut self, work: &Work, saves: &mut Saves, running: Option<&Running>) -> Result<Step> {
        self.is_busy = running.is_some();
        loop {
            if let Some(running) = running {
                self.receive(running);
            }
            self.draw(work);
            if self.is_stopped.load(Ordering::Relaxed) {
                return Ok(Step::Quit);
            }
            if saves.has_new(Duration::ZERO) {
                return Ok(Step::Test);
            }
            if !event::poll(TICK)? {
                continue;
            }
            match event::read()? {
                // Windows reports the release of a key too.
                Event::Key(key) if !key.is_release() => {
                    if let Some(step) = self.press(work, key) {
                        return Ok(step);
                    }
                }
                Event::Resize(..) => self.drawn.clear(),
                _ => {}
            }
        }
    }

    fn receive(&mut self, running: &Running) {
        // The verdict is read before the text, so that it is never shown without the report text
        // that was sent before it.
        self.last_run = running.last_run.try_iter().last().or(self.last_run.take());
        loop {
            match running.text.try_recv() {
                Ok(text) => self.report.add(&text),
                Err(why) => {
                    // The channel closes when the run ends.
                    self.is_busy = why == mpsc::TryRecvError::Empty;
                    return;
                }
            }
        }
    }

    fn press(&mut self, work: &Work, key: KeyEvent) -> Option<Step> {
        let (columns, rows) = FullScreen::size();
        let leap = rows.saturating_sub(3).max(1) as isize;
        let mut scroll = |lines| self.page().scroll(lines, columns, rows);
        let code = match key.code {
            KeyCode::Char(letter) => KeyCode::Char(letter.to_ascii_lowercase()),
            code => code,
        };
        match code {
            KeyCode::Char('c' | 'd') if key.modifiers.contains(KeyModifiers::CONTROL) => {
                return Some(Step::Quit);
            }
            KeyCode::Char('q') => return Some(Step::Quit),
            KeyCode::Up | KeyCode::Char('k') => scroll(-1),
            KeyCode::Down | KeyCode::Char('j') => scroll(1),
            KeyCode::PageUp => scroll(-leap),
            KeyCode::PageDown | KeyCode::Char(' ') => scroll(leap),
            KeyCode::Char('r') => return Some(Step::Test),
            KeyCode::Char('n') if self.offers_next() => return Some(Step::Next),
            KeyCode::Char('h') => {
                self.show_overlay(Overlay::Hints, |view, global| view.hint(global, work))
            }
            KeyCode::Char('t') => self.show_overlay(Overlay::Task, |_, global| {
                global.console.markdown(&show::statement(&work.assignment(global)?)?);
                Ok(())
            }),
            KeyCode::Enter | KeyCode::Esc if self.report.text().is_empty() && !self.is_busy => {
                return Some(Step::Test);
            }
            KeyCode::Enter | KeyCode::Esc => self.overlay = None,
            _ => {}
        }
        None
    }

    fn show_overlay(
        &mut self,
        overlay: Overlay,
        print: impl FnOnce(&mut Self, &Global) -> Result<()>,
    ) {
        let (_, text) = capture(self.tester.global, |global| print(self, global));
        let mut page = Page::from(text);
        if overlay == Overlay::Hints {
            let (columns, rows) = FullScreen::size();
            page.scroll(isize::MAX, columns, rows);
        }
        self.overlay = Some((overlay, page));
    }

    /// Shows one more hint. Coming back to the hints from another page shows no new one.
    fn hint(&mut self, global: &Global, work: &Work) -> Result<()> {
        let assignment = work.assignment(global)?;
        let failing = self.last_run.as_ref().and_then(|last_run| last_run.failing.as_ref());
        let part = assignment.exercises().find(|part| Some(&part.id) == failing);
        let exercise = part.unwrap_or(&assignment.parts[0].exercise);
        let count = hint::count(global, work, exercise)?;
        let number = match (self.hints.get(&exercise.id), &self.overlay) {
            (Some(shown), Some((Overlay::Hints, _))) => shown + 1,
            (Some(shown), _) => *shown,
            (None, _) => work.progress().map_or(0, |progress| progress.of(&exercise.id).hints) + 1,
        };
        self.hints.insert(exercise.id.clone(), number.min(count));
        hint::show(&global.console, work, exercise, 1..=number.min(count));
        Ok(())
    }

    fn offers_next(&self) -> bool {
        self.last_run.as_ref().is_some_and(|last_run| last_run.is_recorded)
    }

    fn page(&mut self) -> &mut Page {
        self.overlay.as_mut().map_or(&mut self.report, |(_, page)| page)
    }

    fn draw(&mut self, work: &Work) {
        let overlay = self.overlay.as_ref().map(|(overlay, _)| *overlay);
        let edit = format!("Edit the file in {}, and save it", path_word(work.path()));
        let status = match &self.last_run {
            None if self.is_busy => StatusLine::Neutral("Testing…"),
            None => StatusLine::Neutral(&edit),
            Some(RunSummary { exit: Exit::Success, .. }) if self.is_busy => {
                StatusLine::Good("Passed. Checking further…")
            }
            Some(RunSummary { exit: Exit::Success, summary, .. }) => StatusLine::Good(summary),
            Some(RunSummary { summary, .. }) => StatusLine::Bad(summary),
        };
        let mut keys = Vec::new();
        if self.offers_next() {
            keys.push("n: next exercise");
        }
        if overlay.is_some() && self.last_run.is_some() {
            keys.push("enter: back");
        }
        keys.push(if overlay == Some(Overlay::Hints) { "h: next hint" } else { "h: hint" });
        if !matches!(overlay, Some(Overlay::Task | Overlay::NewTask)) {
            keys.push("t: task");
        }
        keys.extend(["r: test", "q: quit"]);
        let (columns, rows) = FullScreen::size();
        let page = self.overlay.as_ref().map_or(&self.report, |(_, page)| page);
        let lines = page.framed(status, &keys, columns, rows);
        if lines != self.drawn {
            self.screen.draw(&lines);
            self.drawn = lines;
        }
    }
}
