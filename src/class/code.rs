//! Reads all the code that a student handed in, without choosing files for an exercise.

use std::collections::HashMap;

use anyhow::{Context, Result};
use harness_base::source::{self, SourceFile};
use harness_base::text;

use super::plain;
use super::roster::Roster;
use super::student::Student;
use super::unpack::{self, UnpackError, Unpacked};
use crate::similar;

/// The most bytes of source that are read for one student.
const MAX_TOTAL_BYTES: u64 = 8 * text::MIB;

#[derive(Default)]
pub struct StudentCode {
    pub files: Vec<SourceFile>,
    /// A sentence for each file that was left out, with the reason.
    pub refused: Vec<String>,
}

impl Roster {
    /// Returns each student's name. Students who share a name get their ids too.
    pub fn distinct_names(&self) -> Vec<String> {
        let mut bearers: HashMap<&str, usize> = HashMap::new();
        self.students.iter().for_each(|student| *bearers.entry(&student.name).or_default() += 1);
        let names = self.students.iter().map(|student| match bearers[student.name.as_str()] {
            1 => student.name.clone(),
            _ => format!("{} ({})", student.name, student.id),
        });
        names.collect()
    }

    /// Whether two students, given by index, handed in one upload as a group.
    pub fn are_partners(&self, a: usize, b: usize) -> bool {
        let upload = |at: usize| Some(self.students.get(at)?.files.first()?.entry);
        upload(a).is_some() && upload(a) == upload(b)
    }

    pub fn code_of(&self, student: &Student) -> Result<StudentCode> {
        let folder = tempfile::tempdir().context("cannot make a temporary folder; check TMPDIR")?;
        let refusal =
            |why: String| Ok(StudentCode { refused: vec![why], ..StudentCode::default() });
        let Unpacked { names, mut refused } =
            match unpack::unpack(&self.bundle, &student.files, folder.path(), false) {
                Ok(unpacked) => unpacked,
                Err(UnpackError::Limit(limit)) => {
                    return refusal(format!("the submission has {limit}"));
                }
                Err(UnpackError::Unreadable(error)) => return refusal(error.to_string()),
                Err(UnpackError::Fault(fault)) => return refusal(format!("{fault:#}")),
            };
        let (mut files, mut bytes) = (Vec::new(), 0);
        for saved in &names {
            let name = plain::without_txt(saved).unwrap_or(saved);
            if !similar::is_comparable(name) {
                continue;
            }
            match source::read(&folder.path().join(saved)) {
                Ok(text) => {
                    bytes += text.len() as u64;
                    files.push(SourceFile { name: name.to_owned(), text });
                }
                Err(error) => refused.push(
                    format!("{error:#}").replace(&format!("{}/", folder.path().display()), ""),
                ),
            }
            if bytes > MAX_TOTAL_BYTES {
                return refusal(format!(
                    "the submission has more than {} of source",
                    text::size(MAX_TOTAL_BYTES)
                ));
            }
        }
        Ok(StudentCode { files, refused })
    }
}
