//! `feedback.zip`, named as the course system's bulk upload needs.

use std::io::{Cursor, Seek, Write};

use anyhow::Result;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::layout::{self, Layout};
use super::record::Record;
use crate::language::Language;
use crate::{report, source};

const FILE: &str = "feedback.txt";

pub struct FeedbackZip<W: Write + Seek> {
    zip: ZipWriter<W>,
    layout: Layout,
}

impl<W: Write + Seek> FeedbackZip<W> {
    pub fn new(file: W, layout: Layout) -> Self {
        Self { zip: ZipWriter::new(file), layout }
    }

    /// False if the course system has no name to take it under.
    pub fn add(&mut self, slug: &str, record: &Record, feedback: &str) -> Result<bool> {
        let entry = match self.layout {
            Layout::Canvas => for_canvas(record, feedback)?,
            Layout::Moodle => moodle_name(record).map(|name| (name, feedback.into())),
            Layout::Blackboard | Layout::Brightspace | Layout::Gradescope | Layout::Plain => {
                Some((format!("{slug}.txt"), feedback.into()))
            }
        };
        let Some((name, content)) = entry else { return Ok(false) };
        self.zip.start_file(name, SimpleFileOptions::default())?;
        self.zip.write_all(&content)?;
        Ok(true)
    }

    pub fn finish(self) -> Result<W> {
        Ok(self.zip.finish()?)
    }
}

pub fn purpose(layout: Layout) -> &'static str {
    match layout {
        Layout::Canvas => "to upload with Re-Upload Submissions",
        Layout::Moodle => "to upload with Upload multiple feedback files in a zip",
        Layout::Blackboard | Layout::Brightspace | Layout::Gradescope | Layout::Plain => {
            "the same, in one file"
        }
    }
}

/// Canvas finds the student by the numbers in an attachment's name, and shows the file under that
/// attachment's own name. So the file must be of the same kind, where it can be.
fn for_canvas(record: &Record, feedback: &str) -> Result<Option<(String, Vec<u8>)>> {
    let Some(attachment) = &record.attachment else { return Ok(None) };
    let name = attachment.name.rsplit('/').next().unwrap_or_default();
    if Layout::Canvas.read(name).is_none_or(|label| label.upload == 0) {
        return Ok(None);
    }
    let main = attachment.part.and_then(|part| record.parts.get(part)?.graded.sources.first());
    Ok(Some(match main.and_then(|main| Some((main, Language::of_file(&main.name)?))) {
        Some((main, language)) => {
            let lines = feedback
                .lines()
                .chain(["", "Your file follows. Line numbers count from its first line."]);
            let comment = report::joined(lines.map(|line| format!("{} {line}", language.comment)));
            (name.to_owned(), (comment + &main.text).into())
        }
        None if source::extension(name) == "zip" => {
            let mut inner = ZipWriter::new(Cursor::new(Vec::new()));
            inner.start_file(FILE, SimpleFileOptions::default())?;
            inner.write_all(feedback.as_bytes())?;
            (name.to_owned(), inner.finish()?.into_inner())
        }
        None => (format!("{name}.txt"), feedback.into()),
    }))
}

/// Moodle takes the second of the words between underscores for the participant's or group's id.
fn moodle_name(record: &Record) -> Option<String> {
    let id = layout::number(&record.id)?;
    // Before 4.1, it writes and wants one more underscore.
    let top =
        record.attachment.iter().filter_map(|file| file.name.split_once("_assignsubmission_"));
    let is_older =
        top.filter_map(|(_, rest)| rest.split('/').next()).any(|plugin| plugin.contains('_'));
    let name = record.student.replace(['_', '/', '\\'], " ");
    Some(format!("{name}_{id}_assignsubmission_file{}/{FILE}", if is_older { "_" } else { "" }))
}
