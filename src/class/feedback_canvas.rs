//! Feedback for Canvas's Re-Upload Submissions.
//!
//! Canvas uses the numbers in a feedback file's name to find the student and one of their
//! attachments. It then shows the feedback under that attachment's name. So the feedback must have
//! the attachment's file type, or it would not open.

use std::io::{Cursor, Write};

use anyhow::Result;
use flate2::Compression;
use flate2::write::GzEncoder;
use harness_base::path::SlashPath;
use harness_base::source::SourceFile;
use harness_base::text;
use harness_languages::Language;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::feedback_delivery::{Delivery, FILE};
use super::layout::{self, DownloadLayout, Label};
use super::plain;
use super::record::StudentRecord;

const UNREADABLE: &str = "Not in feedback.zip, since Canvas would show it under the name of their own file, such as a PDF's, and it would not open; hand back their file in feedback/";

pub fn delivery(record: &StudentRecord, feedback: &str) -> Result<Delivery> {
    let Some(attachment) = &record.attachment else { return Ok(Delivery::NAMELESS) };
    let own_name = SlashPath::new(&attachment.name).file_name();
    let Some(label) = DownloadLayout::Canvas.read(own_name).filter(|label| label.upload > 0) else {
        return Ok(Delivery::NAMELESS);
    };
    let main = attachment.part.and_then(|part| record.parts.get(part)?.graded.sources.first());
    let content = match (main, FeedbackKind::of(own_name)) {
        (Some(main), _) => in_a_comment(feedback, main).into(),
        (None, Some(FeedbackKind::Text)) => feedback.into(),
        (None, Some(FeedbackKind::Zip)) => zipped(feedback)?,
        (None, Some(FeedbackKind::Tar)) => tarred(feedback, Vec::new())?,
        (None, Some(FeedbackKind::TarGz)) => {
            tarred(feedback, GzEncoder::new(Vec::new(), Compression::default()))?.finish()?
        }
        (None, None) => return Ok(Delivery::Impossible(UNREADABLE)),
    };
    Ok(Delivery::File { name: name_for(own_name, &label), content })
}

/// Whether the harness can write feedback in the file type that this name's extension implies.
pub fn can_carry_feedback(name: &str) -> bool {
    FeedbackKind::of(name).is_some()
}

enum FeedbackKind {
    Text,
    Zip,
    Tar,
    TarGz,
}

impl FeedbackKind {
    fn of(name: &str) -> Option<Self> {
        match SlashPath::new(name).extension().as_str() {
            "zip" => Some(Self::Zip),
            "tar" => Some(Self::Tar),
            "tgz" | "gz" => Some(Self::TarGz),
            "txt" | "md" => Some(Self::Text),
            _ if plain::is_code(name) => Some(Self::Text),
            _ => None,
        }
    }
}

/// Returns the attachment's own name, changed if Canvas would misread it. Canvas takes the first
/// two numbers for the ids, and drops a file whose last word begins with `link`, as `linkedlist.py`
/// does.
fn name_for(own_name: &str, label: &Label) -> String {
    let words: Vec<_> = own_name.split('_').collect();
    let first_number = words.iter().find(|word| layout::number(word).is_some());
    let has_number_in_name = label.student.split('_').any(|word| Some(&word) == first_number)
        && !label.student.starts_with("anon_");
    let name = if has_number_in_name {
        format!("{}_{}_{}_{}", label.student.replace('_', "-"), label.id, label.upload, label.file)
    } else {
        own_name.to_owned()
    };
    if words.last().is_some_and(|word| word.starts_with("link")) {
        let stem = name.rsplit_once('.').map_or(name.as_str(), |(stem, _)| stem);
        return format!("{stem}_feedback{}", &name[stem.len()..]);
    }
    name
}

/// Returns the student's file with the feedback in a comment at its top, so that it still compiles.
fn in_a_comment(feedback: &str, main: &SourceFile) -> String {
    // A header file has no `Language`, so it falls back to `//`, which suits both C and C++.
    let mark = Language::of_file(&main.name).map_or("//", |language| language.comment);
    // A shebang such as `#!/usr/bin/env node` must stay on the first line. `#![` starts a Rust
    // attribute, and is not a shebang.
    let is_script = main.text.starts_with("#!") && !main.text.starts_with("#![");
    let (mut file, code, closing) = match main.text.split_once('\n') {
        Some((first, rest)) if is_script => {
            (format!("{first}\n"), rest, "Your file goes on below, from its line 2.")
        }
        None if is_script => (format!("{}\n", main.text), "", "Your file is the line at the top."),
        _ => (
            String::new(),
            &*main.text,
            "Your file follows. Line numbers count from its first line.",
        ),
    };
    for line in feedback.lines().chain(["", closing]) {
        let mut line = text::printable(line.trim_end());
        if main.path().extension() == "java" {
            line = without_unicode_escapes(&line);
        }
        // In C and C++, a final backslash (or its trigraph `??/`) continues the comment onto the
        // next line, which causes a compiler warning. So the comment marker is appended after it.
        if line.ends_with('\\') || line.ends_with("??/") {
            line += &format!(" {mark}");
        }
        file += format!("{mark} {line}").trim_end();
        file.push('\n');
    }
    file + code
}

/// Doubles the backslash of each `\u`. Java reads `\u` as a Unicode escape even in a comment,
/// unless the backslash is itself escaped.
fn without_unicode_escapes(line: &str) -> String {
    let (mut safe, mut backslashes) = (String::new(), 0);
    for c in line.chars() {
        if c == 'u' && backslashes % 2 == 1 {
            safe.push('\\');
        }
        backslashes = if c == '\\' { backslashes + 1 } else { 0 };
        safe.push(c);
    }
    safe
}

fn zipped(feedback: &str) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file(FILE, SimpleFileOptions::default())?;
    zip.write_all(feedback.as_bytes())?;
    Ok(zip.finish()?.into_inner())
}

fn tarred<W: Write>(feedback: &str, file: W) -> Result<W> {
    let mut header = tar::Header::new_gnu();
    header.set_size(feedback.len() as u64);
    header.set_mode(0o644);
    let mut archive = tar::Builder::new(file);
    archive.append_data(&mut header, FILE, feedback.as_bytes())?;
    Ok(archive.into_inner()?)
}
