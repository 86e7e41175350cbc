//! How each course system names the files of its download.

use std::fmt;

use harness_base::path::SlashPath;
use serde::{Deserialize, Serialize};

use super::timestamp;
use crate::exercise::HandedIn;

/// Longer names are not parsed. No course system writes them, and trying every way to split one
/// would be slow.
const MAX_NAME_BYTES: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum DownloadLayout {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
    Gradescope,
    Plain,
}

/// The information that is encoded in a file or folder name in a download.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Label {
    pub student: String,
    pub id: String,
    /// The school's own number for the student, if the name has that too.
    pub school_id: String,
    pub late: bool,
    pub time: Option<HandedIn>,
    /// A number that is greater for a later attempt.
    pub attempt: u64,
    /// A number that is greater for a later upload, which replaces an earlier one of the same name.
    pub upload: u64,
    /// The student's own name for the file. It is empty for the student's folder, and for a
    /// receipt.
    pub file: String,
}

impl fmt::Display for DownloadLayout {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            DownloadLayout::Plain => f.write_str("plain folders or files"),
            system => write!(f, "a {system:?} download"),
        }
    }
}

impl DownloadLayout {
    /// The course systems, the most distinctive first.
    pub const SYSTEMS: [DownloadLayout; 5] = [
        DownloadLayout::Moodle,
        DownloadLayout::Blackboard,
        DownloadLayout::Brightspace,
        DownloadLayout::Gradescope,
        DownloadLayout::Canvas,
    ];

    /// Whether each attempt contains only the newly uploaded files, so that a student's attempts
    /// must be combined to get all of their work.
    pub fn uploads_add_up(self) -> bool {
        self == DownloadLayout::Brightspace
    }

    /// Reads a name from a download. Returns `None` if the name is not in this system's form.
    pub fn read(self, name: &str) -> Option<Label> {
        let (top, below) = SlashPath::new(name).split_first();
        if top.len() > MAX_NAME_BYTES {
            return None;
        }
        let label = match self {
            DownloadLayout::Canvas => canvas(top),
            DownloadLayout::Moodle => moodle(top),
            DownloadLayout::Blackboard => blackboard(top),
            DownloadLayout::Brightspace => brightspace(top),
            DownloadLayout::Gradescope => gradescope(top),
            DownloadLayout::Plain => None,
        }?;
        if label.id.is_empty() {
            return None;
        }
        let slash = if label.file.is_empty() || below.is_empty() { "" } else { "/" };
        Some(Label { file: format!("{}{slash}{below}", label.file), ..label })
    }
}

/// Returns the value of a word that is all digits.
pub fn number(word: &str) -> Option<u64> {
    if !word.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    word.parse().ok()
}

fn label(student: &str, id: &str, file: &str) -> Label {
    Label { student: student.into(), id: id.into(), file: file.into(), ..Label::default() }
}

/// Reads `<name>[_LATE]_<user>_<attachment>_<file>` or `[LATE_]anon_<id>_<attachment>_<file>`.
fn canvas(name: &str) -> Option<Label> {
    let parts: Vec<_> = name.split('_').collect();
    let is_long_number = |part: &str| part.len() > 2 && number(part).is_some();
    (1..parts.len()).find_map(|at| {
        let (id, rest) = (parts[at], &parts[at + 1..]);
        let (student, late) = match &parts[..at] {
            ["anon"] => (format!("anon_{id}"), false),
            ["LATE", "anon"] => (format!("anon_{id}"), true),
            _ if number(id).is_none() => return None,
            [name @ .., "LATE" | "late"] if !name.is_empty() => (name.join("_"), true),
            name => (name.join("_"), false),
        };
        let (upload, file) = match rest {
            // In `team_7_1234_5678_queens.cpp` the first number is part of the name.
            [user, attachment, _, ..]
                if (id.len() <= 2 || id.starts_with('0'))
                    && is_long_number(user)
                    && is_long_number(attachment) =>
            {
                return None;
            }
            ["text.html" | "link.html"] => (0, rest),
            [attachment, file @ ..] if !file.concat().is_empty() => (number(attachment)?, file),
            _ => return None,
        };
        Some(Label { late, upload, ..label(&student, id, &file.join("_")) })
    })
}

/// Reads `<name>_<participant>_assignsubmission_<plugin>[_[<file>]]`.
fn moodle(name: &str) -> Option<Label> {
    let (who, rest) = name.split_once("_assignsubmission_")?;
    let numbered = who.rsplit_once('_').filter(|(_, id)| number(id).is_some());
    let (student, id) = numbered.unwrap_or((who, who));
    Some(label(student, id, rest.split_once('_').map_or("", |(_plugin, file)| file)))
}

/// Reads `<assignment>_<username>_attempt_<time>`, followed by `_<file>` or a receipt's `.txt`. A
/// single name does not show where the assignment ends and the username begins, so the label's id
/// holds both until `roster` separates them.
fn blackboard(name: &str) -> Option<Label> {
    name.match_indices("_attempt_").find_map(|(at, mark)| {
        let (time, rest) = name[at + mark.len()..].split_at_checked("2025-10-10-10-22-00".len())?;
        let file = if rest == ".txt" { "" } else { rest.strip_prefix('_')? };
        let attempt = number(&time.replace('-', ""))?;
        let time = Some(HandedIn::Shown(timestamp::read(time)?));
        Some(Label { attempt, time, ..label("", &name[..at], file) })
    })
}

/// `<user>-<folder> - [<school id> - ]<name>[ ]- <time>[ - <file>]`
fn brightspace(name: &str) -> Option<Label> {
    let (numbers, rest) = name.split_once(" - ")?;
    let (id, folder) = numbers.split_once('-')?;
    number(id).and(number(folder))?;
    rest.match_indices("- ").find_map(|(at, dash)| {
        let (who, after) = (rest[..at].trim(), &rest[at + dash.len()..]);
        let (time, file) = after.split_once(" - ").unwrap_or((after, ""));
        if time.contains("- ") {
            return None;
        }
        let time = timestamp::read(time)?;
        let is_id = |word: &str| word.contains(|c: char| c.is_ascii_digit()) && !word.contains(' ');
        let (school_id, student) =
            who.split_once(" - ").filter(|(word, _)| is_id(word)).unwrap_or(("", who));
        let attempt = number(&time.strftime("%Y%m%d%H%M%S").to_string())?;
        let time = Some(HandedIn::Shown(time));
        Some(Label { attempt, time, school_id: school_id.into(), ..label(student, id, file) })
    })
}

/// Reads `submission_<id>`. The export's metadata says whose folder it is.
fn gradescope(name: &str) -> Option<Label> {
    let attempt = number(name.strip_prefix("submission_")?)?;
    Some(Label { attempt, ..label(name, name, "") })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn canvas_names_keep_their_underscores_and_digits() {
        for (name, student, id, late, file) in [
            ("smithjo_12_34_my_queens.cpp", "smithjo", "12", false, "my_queens.cpp"),
            ("de_la_o_LATE_123_456_8_queens.py", "de_la_o", "123", true, "8_queens.py"),
            ("team_07_1234_5678_queens.c", "team_07", "1234", false, "queens.c"),
            ("li_123_456789_20250101_queens.c", "li", "123", false, "20250101_queens.c"),
            ("late_123_456_queens.c", "late", "123", false, "queens.c"),
            ("LATE_anon_aB3x9_456_queens.c", "anon_aB3x9", "aB3x9", true, "queens.c"),
            ("smithjo_123_text.html", "smithjo", "123", false, "text.html"),
        ] {
            let read = DownloadLayout::Canvas.read(name).unwrap();
            assert_eq!(
                (&*read.student, &*read.id, read.late, &*read.file),
                (student, id, late, file)
            );
        }
        assert_eq!(DownloadLayout::Canvas.read("student_12.cpp"), None);
    }

    #[test]
    fn a_name_that_lacks_its_id_file_or_time_is_no_systems() {
        for name in [
            "_assignsubmission_file",
            "_attempt_2025-10-01-08-00-00.txt",
            "HW_ada_attempt_2025-101-1308-00-00.txt",
            "LATE_anon__456_queens.c",
            "team_07_1678_",
            &format!("1-2 - {}", "- ".repeat(30_000)),
        ] {
            assert_eq!(
                DownloadLayout::SYSTEMS.map(|layout| layout.read(name)),
                [const { None }; 5],
                "{name}"
            );
        }
    }

    #[test]
    fn a_damaged_name_is_read_with_an_id_or_not_at_all() {
        let names = [
            "leeada_LATE_101_9001_queens-2.cpp",
            "Ada Lee_11_assignsubmission_file_/queens.cpp",
            "HW1_alee_attempt_2025-10-01-08-00-00_queens.cpp",
            "11-500 - N2 - Ada Lee - Oct 9, 2025 1122 AM - queens.cpp",
        ];
        let pieces = ["", "_", " - ", "/", ".", "0", "32768", "18446744073709551616", "İ", "９"];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..5000 {
            let mut name: Vec<_> = random.choice(names).unwrap().chars().collect();
            for _ in 0..3 {
                let start = random.usize(..=name.len());
                let end = name.len().min(start + random.usize(..8));
                name.splice(start..end, random.choice(pieces).unwrap().chars());
            }
            let name = String::from_iter(name);
            for label in DownloadLayout::SYSTEMS.iter().filter_map(|layout| layout.read(&name)) {
                assert!(!label.id.is_empty(), "{name}");
            }
        }
    }

    #[test]
    fn brightspace_times_sort_by_the_clock() {
        let times = [
            "Sep 30, 2025 1159 PM",
            "Oct 9, 2025 1205 AM",
            "Oct 9, 2025 905 AM",
            "Oct 9, 2025 1205 PM",
            "9 October 2025 1300",
            "Jan 1, 2026 100 AM",
        ];
        let attempt = |time| brightspace(&format!("1-2 - Al - {time}")).unwrap().attempt;
        assert!(times.map(attempt).is_sorted_by(|a, b| a < b));
    }
}
