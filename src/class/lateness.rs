//! How late one student is, from the download, Moodle's worksheet and the overrides together.

use anyhow::{Result, bail};
use jiff::civil::DateTime;

use super::calendar::Calendar;
use super::gradebook::SubmissionState;
use super::hand_marks::HandMarks;
use super::layout::DownloadLayout;
use super::person::Person;
use crate::exercise::HandedIn;
use crate::score::who;

const MARKED_LATE: &str = "marked late, but Canvas gives no time; give `days_late` in `harness mark` or overrides.csv, or 0 if Canvas takes its own late penalty";
const NO_TIME: &str = "no time of handing in is known; give `days_late` in `harness mark` or overrides.csv, 0 if it was on time";
const EXTENSIONS_UNKNOWN: &str = "penalised as late, but the download shows no extensions; give any `extension` in `harness mark` or overrides.csv";
const EARLIER_DUE_DATE: &str =
    "penalised as late by their due date in Moodle, which is earlier than `due`";
const LATE_ONLY_IN_MOODLE: &str = "Moodle calls this late, but it came before `due`, so no penalty was taken; check `due`, and the time zone of your Moodle profile";

#[derive(Default)]
pub struct Lateness {
    /// The days late, or `None` if they are unknown.
    pub days: Option<u32>,
    /// How far the student's deadline is after `due`.
    pub extension_days: f64,
    /// The time of handing in, written for people.
    pub handed_in: Option<String>,
    /// What the instructor must answer before a score can be given.
    pub question: Option<String>,
    /// What the instructor should know about the days.
    pub remark: Option<&'static str>,
}

impl Lateness {
    /// Computes lateness for an assignment with no late policy. It uses only the `days_late` that
    /// the instructor wrote in the overrides, minus any extension.
    pub fn without_policy(marks: &HandMarks) -> Self {
        let extension_days = marks.extension.unwrap_or(0.0);
        let days = marks.days_late.map(|days| (days - extension_days).ceil().max(0.0) as u32);
        Self { days, extension_days, ..Self::default() }
    }

    /// Applies the late policy to one student. It fails if the penalty depends on a time zone that
    /// the spec does not name.
    pub fn of(
        person: &Person,
        marks: &HandMarks,
        state: Option<&SubmissionState>,
        calendar: &Calendar,
    ) -> Result<Self> {
        let mut lateness = Self::without_policy(marks);
        let in_worksheet = state.and_then(|state| state.submitted);
        let time = person.handed_in.or(in_worksheet.map(HandedIn::Shown));
        lateness.handed_in = time.map(|time| calendar.shown(time));
        if lateness.days.is_some() {
            return Ok(lateness);
        }
        let Some(time) = time else {
            if person.is_marked_late {
                lateness.question = Some(MARKED_LATE.to_owned());
            }
            return Ok(lateness);
        };

        // An `extension` in the overrides may be the same one that Moodle shows. So the later of
        // the two deadlines is used, and the extensions are not added together.
        let due = calendar.policy.due;
        let granted = marks.extension.map(|days| calendar.deadline(days));
        let deadline = granted.max(state.and_then(|state| state.deadline)).unwrap_or(due);
        lateness.extension_days = days_between(due, deadline).max(0.0);
        lateness.days = calendar.days_late(time, deadline);
        let Some(days) = lateness.days else {
            if marks.score.is_some() {
                return Ok(lateness);
            }
            bail!(
                "the late penalty of {} depends on the course's time zone; name it in [late], as in zone = \"America/New_York\", and run this again, which runs no student's code again",
                who(&person.student, &person.id)
            );
        };

        match state.and_then(|state| state.is_past_deadline) {
            Some(false) if days > 0 => {
                lateness.days = None;
                lateness.question = Some(format!(
                    "handed in at {}, after `due`, but Moodle does not call it late; correct `due` if Moodle shows you another time, or give `days_late` in `harness mark` or overrides.csv, 0 if it was on time",
                    calendar.shown(time)
                ));
            }
            // After the deadline, Moodle labels every draft as overdue, even one that was saved in
            // time. So the label is ignored here.
            Some(true) if days == 0 && state.is_some_and(|state| state.is_draft) => {}
            Some(true) if in_worksheet.is_some_and(|time| time < deadline) && granted.is_none() => {
                lateness.remark = Some(LATE_ONLY_IN_MOODLE);
            }
            Some(true) if days > 0 && days_between(due, deadline) < 0.0 => {
                lateness.remark = Some(EARLIER_DUE_DATE);
            }
            None if days > 0 && granted.is_none() => lateness.remark = Some(EXTENSIONS_UNKNOWN),
            _ => {}
        }
        Ok(lateness)
    }

    /// Sets a question that asks the instructor for the days late, if they are unknown although
    /// this course system normally supplies a time or a late flag.
    pub fn ask_if_unknown(&mut self, person: &Person, layout: DownloadLayout) {
        let should_be_known = layout == DownloadLayout::Moodle
            || (layout == DownloadLayout::Canvas && person.has_only_a_name());
        if should_be_known && self.days.is_none() && self.handed_in.is_none() {
            self.question = Some(NO_TIME.to_owned());
        }
    }
}

/// Returns the days from `start` to `end`, counting whole minutes only. Moodle shows no seconds,
/// whereas a `due` with only a date means 23:59:59.
fn days_between(start: DateTime, end: DateTime) -> f64 {
    end.duration_since(start).as_mins() as f64 / (24.0 * 60.0)
}
