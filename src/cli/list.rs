//! `harness list`

use anyhow::Result;
use unicode_width::UnicodeWidthStr;

use super::{Exit, Global, console};
use crate::assignment::Assignment;
use crate::report::{fit, hang, joined, pad};
use crate::text;

pub fn run(global: &Global) -> Result<Exit> {
    let catalog = global.catalog()?;
    let all = catalog.all();
    let id_width = all.keys().map(|id| id.width()).max().unwrap_or(0).min(36);
    let row = |id: &str, kind: &str, difficulty: &str, topics: &str| {
        hang(
            &format!(
                "{}  {kind:<8}  {difficulty:<10}  ",
                pad(&fit(id, console::width()), id_width)
            ),
            topics,
            console::width(),
        )
    };
    let mut lines = row("EXERCISE", "KIND", "DIFFICULTY", "TOPICS");
    for (id, folder) in &all {
        lines.extend(match Assignment::in_folder(&catalog, folder) {
            Ok(assignment) => {
                let (about, parts) = (assignment.about(), &assignment.parts);
                let kind = match assignment.outline {
                    Some(_) => &text::count(parts.len(), "part"),
                    None => parts[0].exercise.kind(),
                };
                row(
                    id,
                    kind,
                    about.difficulty.map_or("", |difficulty| difficulty.word()),
                    &about.topics.join(", "),
                )
            }
            Err(_) => row(id, "broken", "", "`harness show` says why"),
        });
    }
    console::out(&joined(lines));
    Ok(Exit::Success)
}
