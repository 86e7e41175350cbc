//! What `show` says of an assignment's parts, the rubric and the late policy, in Markdown.

use harness_base::text;
use jiff::tz::Offset;

use crate::assignment::Assignment;
use crate::exercise::{LatePolicy, Marking};
use crate::score::points;

/// Writes an assignment's title, its statement and a line for each part. Returns an empty string
/// for a single exercise, which has no parts.
pub fn overview(assignment: &Assignment) -> String {
    let Some(header) = &assignment.header else { return String::new() };
    let about = &header.about;
    let title = if about.statement.starts_with("# ") {
        String::new()
    } else {
        format!("# {}\n\n", about.title)
    };
    let parts = assignment.parts.iter().map(|part| {
        let exercise = &part.exercise;
        let folder =
            if assignment.needs_folders() { format!("{}/", exercise.id) } else { String::new() };
        let file = exercise.wanted_file();
        let worth =
            part.points.map(|all| format!(", for {} points", points(all))).unwrap_or_default();
        format!("- `{}`, in a file such as `{folder}{file}`{worth}\n", exercise.id)
    });
    format!("{title}{}\n\n## Parts\n\n{}\n", about.statement, parts.collect::<String>())
}

/// Describes the rubric and the late policy. The text is empty if there is neither.
pub fn marking(marking: &Marking) -> String {
    let mut lines = Vec::from_iter(by_hand(marking));
    for item in marking.rubric.iter().filter(|item| !item.description.is_empty()) {
        lines.push(format!("{}: {}", item.name, item.description));
    }
    lines.extend(marking.late.iter().map(lateness));
    if lines.is_empty() {
        String::new()
    } else {
        format!("\n## Marking\n\n{}\n\n", lines.join("\n\n"))
    }
}

pub fn by_hand(marking: &Marking) -> Option<String> {
    let items: Vec<_> = marking
        .rubric
        .iter()
        .map(|item| format!("{} ({} points)", item.name, points(item.points)))
        .collect();
    if items.is_empty() {
        return None;
    }
    Some(format!("Your instructor also marks: {}.", items.join(", ")))
}

fn lateness(policy: &LatePolicy) -> String {
    let offset = policy.offset_seconds.and_then(|seconds| Offset::from_seconds(seconds).ok());
    let zone = match (&policy.zone, offset) {
        (Some(zone), _) => format!(" (`{zone}`)"),
        (None, Some(offset)) => format!(" (UTC{offset})"),
        (None, None) => String::new(),
    };
    let grace = match policy.grace_minutes {
        0 => String::new(),
        minutes => format!(", with {} of grace", text::count(minutes as usize, "minute")),
    };
    format!(
        "Due {}{zone}{grace}. Late work loses {}% of its score for each day begun.",
        policy.due.strftime("%A %-d %B %Y at %H:%M"),
        points(policy.percent_per_day)
    )
}
