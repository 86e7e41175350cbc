//! Records which of Moodle's times of handing in came with which files. The worksheet and the
//! download are made separately, so one of them may be from before a resubmission.

use std::collections::BTreeMap;

use anyhow::Result;
use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

use super::migrate;
use super::person::Person;
use super::store::Store;

const FILE: &str = "worksheet.json";
const FORMAT: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
pub struct WorksheetTimes {
    format: u32,
    /// What is known of each student, by their id.
    students: BTreeMap<String, SeenUpload>,
}

#[derive(Serialize, Deserialize)]
struct SeenUpload {
    /// A hash of the files that came with `time`.
    uploads: String,
    time: String,
    /// The time in the last worksheet that was read, whichever files it came with.
    latest: String,
}

/// A sign that the worksheet and the download describe different submissions.
#[derive(Clone, Copy)]
pub enum Mismatch {
    OnlyTimeChanged,
    OnlyFilesChanged,
}

impl WorksheetTimes {
    pub fn open(store: &Store) -> Result<Self> {
        let mut times: Self = store.recall(FILE, FORMAT, migrate::none)?.unwrap_or_default();
        times.format = FORMAT;
        Ok(times)
    }

    pub fn save(&self, store: &Store) -> Result<()> {
        if self.students.is_empty() {
            return Ok(());
        }
        store.replace(&store.path(FILE), &serde_json::to_vec(self)?)
    }

    /// Records the worksheet's time for a student. Returns a mismatch if only the time or only the
    /// files have changed. The mismatch is returned on every run until both have changed, or both
    /// are back to their recorded values.
    pub fn note(&mut self, person: &Person, time: DateTime) -> Option<Mismatch> {
        let uploads = person.uploads.clone()?;
        // Moodle shows no seconds, but a spreadsheet may add some.
        let time = time.strftime("%Y-%m-%d %H:%M").to_string();
        if let Some(seen) = self.students.get_mut(&person.id) {
            seen.latest.clone_from(&time);
            match (seen.uploads == uploads, seen.time == time) {
                (true, true) => return None,
                (true, false) => return Some(Mismatch::OnlyTimeChanged),
                (false, true) => return Some(Mismatch::OnlyFilesChanged),
                (false, false) => {}
            }
        }
        self.students.insert(person.id.clone(), SeenUpload { uploads, latest: time.clone(), time });
        None
    }

    /// Gives each student the time that the last worksheet had for them.
    pub fn recall(&self, people: &mut [Person]) {
        for person in people {
            person.worksheet_time = self.students.get(&person.id).map(|seen| seen.latest.clone());
        }
    }
}

impl Mismatch {
    /// Returns what the instructor must answer before there is a score, if anything.
    pub fn question(self, has_late_policy: bool, has_days_late: bool) -> Option<&'static str> {
        match (self, has_late_policy) {
            (_, true) if has_days_late => None,
            (Self::OnlyTimeChanged, true) => Some(
                "the worksheet has a new time of handing in, but the files are the same as before; download the submissions again. If they are still the same, give `days_late` in `harness mark` or overrides.csv, 0 if it was on time",
            ),
            (Self::OnlyTimeChanged, false) => Some(
                "the worksheet has a new time of handing in, but the files are the same as before; download the submissions again. If they are still the same, give a `score` in `harness mark` or overrides.csv",
            ),
            (Self::OnlyFilesChanged, true) => Some(
                "the files have changed, but the worksheet has the same time of handing in as before; download the worksheet again. If the time is still the same, give `days_late` in `harness mark` or overrides.csv, 0 if it was on time",
            ),
            (Self::OnlyFilesChanged, false) => None,
        }
    }
}
