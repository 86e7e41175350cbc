//! What `harness list` shows: the exercises by track, and in a workspace how far each has come.

use colored::Colorize;
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::{fit, joined, pad, wrap};
use crate::exercise::Track;
use crate::workspace::Status;
use crate::workspace::curriculum::CurriculumItem;

const MAX_ID_WIDTH: usize = 36;
/// Each column is shown only if there is at least this much room for it.
const KIND_WIDTH: usize = 8;
const DIFFICULTY_WIDTH: usize = 10;
const TOPICS_WIDTH: usize = 16;
const BAR_WIDTH: usize = 30;

pub struct Table {
    pub width: usize,
    /// Whether there is progress to show.
    pub has_marks: bool,
}

impl Table {
    /// Writes a row for each exercise that is `shown`. Each track's heading counts its exercises
    /// among `all`.
    pub fn of(
        &self,
        tracks: &[Track],
        all: &[CurriculumItem],
        shown: &[&CurriculumItem],
    ) -> String {
        let id_width = shown.iter().map(|item| item.id.width()).max().unwrap_or(0);
        let id_width = id_width.clamp("EXERCISE".len(), MAX_ID_WIDTH);
        let mut lines = vec![self.row(" ", id_width, ["EXERCISE", "KIND", "DIFFICULTY", "TOPICS"])];
        for items in shown.chunk_by(|a, b| a.track == b.track) {
            let track = tracks.iter().find(|track| track.id == items[0].track);
            lines.extend(track.map(|track| self.heading(track, all)));
            for item in items {
                let topics = match item.description {
                    Some(_) => &item.topics().join(", "),
                    None => "`harness show` says why",
                };
                let cells = [&item.id, item.kind(), item.difficulty().unwrap_or(""), topics];
                lines.push(self.row(&mark(item), id_width, cells));
            }
        }
        joined(lines)
    }

    fn heading(&self, track: &Track, all: &[CurriculumItem]) -> String {
        let (passed, total) = tally(all.iter().filter(|item| item.track == track.id));
        let count = if self.has_marks { format!(": {passed} of {total}") } else { String::new() };
        let words = fit(&format!(" ── {}{count} ", track.title), self.width);
        let rule = "─".repeat(self.width.min(super::WIDTH).saturating_sub(words.width()));
        format!("{}{}", words.bold(), rule.dimmed())
    }

    /// Writes one row. In a narrow terminal, columns are dropped from the right.
    fn row(&self, mark: &str, id_width: usize, cells: [&str; 4]) -> String {
        let [id, kind, difficulty, topics] = cells;
        let mark = if self.has_marks { format!("{mark} ") } else { String::new() };
        let width = self.width - if self.has_marks { 2 } else { 0 };
        let mut line = pad(&fit(id, width), id_width.min(width));
        let columns = [(kind, KIND_WIDTH), (difficulty, DIFFICULTY_WIDTH), (topics, TOPICS_WIDTH)];
        for (cell, least) in columns {
            let room = width.saturating_sub(line.width() + 2);
            if room < least {
                break;
            }
            line += &format!("  {}", pad(&fit(cell, room), least));
        }
        mark + &line
    }

    /// Explains the marks that occur among `shown`.
    pub fn legend(&self, shown: &[&CurriculumItem]) -> String {
        let mut meanings: Vec<_> = shown.iter().filter_map(|item| meaning(item)).collect();
        meanings.sort();
        meanings.dedup();
        let said: Vec<_> = meanings.iter().map(|(sign, words)| format!("{sign} {words}")).collect();
        if said.is_empty() { String::new() } else { joined(wrap(&said.join("   "), self.width)) }
    }
}

fn meaning(item: &CurriculumItem) -> Option<(&'static str, String)> {
    Some(match (item.record.status, item.language) {
        (Status::Passed, _) => ("✓", "passed".into()),
        _ if item.description.is_none() => return None,
        (_, Some(language)) if !item.is_offered() => ("-", format!("not in {}", language.name)),
        _ if item.record.skipped => ("»", "skipped".into()),
        (Status::Started, _) => ("•", "started".into()),
        (Status::New, _) => return None,
    })
}

fn mark(item: &CurriculumItem) -> String {
    let sign = meaning(item).map_or(" ", |(sign, _)| sign);
    if item.is_passed() { sign.green() } else { sign.yellow() }.to_string()
}

/// Returns how many exercises are passed, and the total. The total leaves out unpassed exercises
/// that are broken or not offered in the student's language.
fn tally<'a>(items: impl Iterator<Item = &'a CurriculumItem>) -> (usize, usize) {
    let open: Vec<_> = items.filter(|item| item.is_offered() || item.is_passed()).collect();
    (open.iter().filter(|item| item.is_passed()).count(), open.len())
}

/// Draws a bar such as `███░░░░░░ 3 of 9 exercises passed`. The first pass fills at least one cell,
/// and only the last pass fills the bar.
pub fn bar(items: &[CurriculumItem], width: usize) -> String {
    let (passed, total) = tally(items.iter());
    let words = format!("{passed} of {} passed", harness_base::text::count(total, "exercise"));
    let cells = BAR_WIDTH.min(width.saturating_sub(words.len() + 1));
    let full = (cells * passed / total.max(1)).max(passed.min(1)).min(cells);
    let (full, empty) = ("█".repeat(full), "░".repeat(cells - full));
    format!("{}{} {words}\n", full.green(), empty.dimmed())
}

pub fn json(items: &[&CurriculumItem]) -> Value {
    let exercise = |item: &&CurriculumItem| {
        let description = item.description.as_ref();
        let languages =
            description.iter().flat_map(|description| &description.languages).map(|one| one.id);
        json!({
            "id": item.id,
            "track": item.track,
            "status": item.record.status,
            "entry": description.and_then(|description| description.entry.as_ref()),
            "title": description.map(|description| &description.about.title),
            "kind": item.kind(),
            "difficulty": item.difficulty(),
            "minutes": description.and_then(|description| description.about.minutes),
            "topics": item.topics(),
            "languages": languages.collect::<Vec<_>>(),
        })
    };
    json!({ "schema": 1, "exercises": items.iter().map(exercise).collect::<Vec<_>>() })
}
