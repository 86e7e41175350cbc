//! `feedback.zip`, named as the course system's bulk upload needs.

use std::io::{Seek, Write};

use anyhow::Result;
use harness_base::path::SlashPath;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::feedback_canvas;
use super::feedback_delivery::{Delivery, FILE};
use super::layout::{self, DownloadLayout};
use super::record::StudentRecord;

pub struct FeedbackZip<W: Write + Seek> {
    zip: ZipWriter<W>,
    layout: DownloadLayout,
}

impl<W: Write + Seek> FeedbackZip<W> {
    pub fn new(file: W, layout: DownloadLayout) -> Self {
        Self { zip: ZipWriter::new(file), layout }
    }

    /// Adds one student's feedback. If the course system could not take it, this returns the
    /// reason.
    pub fn add(
        &mut self,
        slug: &str,
        record: &StudentRecord,
        feedback: &str,
    ) -> Result<Option<&'static str>> {
        let as_text = |name| Delivery::File { name, content: feedback.into() };
        let delivery = match self.layout {
            DownloadLayout::Canvas => feedback_canvas::delivery(record, feedback)?,
            DownloadLayout::Moodle => moodle_name(record).map_or(Delivery::NAMELESS, as_text),
            DownloadLayout::Blackboard
            | DownloadLayout::Brightspace
            | DownloadLayout::Gradescope
            | DownloadLayout::Plain => as_text(format!("{slug}.txt")),
        };
        match delivery {
            Delivery::Impossible(reason) => Ok(Some(reason)),
            Delivery::File { name, content } => {
                self.zip.start_file(name, SimpleFileOptions::default())?;
                self.zip.write_all(&content)?;
                Ok(None)
            }
        }
    }

    pub fn finish(self) -> Result<W> {
        Ok(self.zip.finish()?)
    }
}

pub fn purpose(layout: DownloadLayout) -> &'static str {
    match layout {
        DownloadLayout::Canvas => "to upload with Re-Upload Submissions",
        DownloadLayout::Moodle => "to upload with Upload multiple feedback files in a zip",
        DownloadLayout::Blackboard
        | DownloadLayout::Brightspace
        | DownloadLayout::Gradescope
        | DownloadLayout::Plain => "the same, in one file",
    }
}

/// Returns the path that Moodle expects for a student's feedback. Moodle splits the folder's name
/// at underscores and reads the second piece as the participant's or group's id, so the student's
/// name must contain no underscore.
fn moodle_name(record: &StudentRecord) -> Option<String> {
    let id = layout::number(&record.id)?;
    // Before version 4.1, Moodle's folder names end in `_assignsubmission_file_`, with a final
    // underscore. If the download has that form, the feedback must use it too.
    let top =
        record.attachment.iter().filter_map(|file| file.name.split_once("_assignsubmission_"));
    let is_older = top
        .filter_map(|(_, rest)| SlashPath::new(rest).parts().next())
        .any(|plugin| plugin.contains('_'));
    let name = record.student.replace(['_', '/', '\\'], " ");
    Some(format!("{name}_{id}_assignsubmission_file{}/{FILE}", if is_older { "_" } else { "" }))
}
