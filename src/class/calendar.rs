//! Counts days late as a calendar does, whatever the time zone of the machine that grades.

use std::sync::OnceLock;

use anyhow::{Context, Result};
use jiff::civil::DateTime;
use jiff::tz::{self, Offset, TimeZone};
use jiff::{SignedDuration, Timestamp};

use crate::exercise::{HandedIn, LatePolicy};

const DAY_SECONDS: i64 = 86_400;
/// The smallest and the largest offset from UTC that any time zone has, in hours.
const EXTREME_OFFSETS: [i8; 2] = [-12, 14];

pub struct Calendar {
    pub policy: LatePolicy,
    zone: Option<TimeZone>,
    offset: Option<Offset>,
    /// A cache of the time zones that the course may be in. It is filled on first use, because the
    /// search is slow and few runs need it.
    candidates: OnceLock<Vec<TimeZone>>,
}

impl Calendar {
    pub fn new(policy: &LatePolicy) -> Result<Self> {
        let zone = policy.zone.as_deref().map(TimeZone::get).transpose();
        Ok(Self {
            policy: policy.clone(),
            zone: zone.context("this machine does not know the `zone` of [late]")?,
            offset: policy.offset_seconds.and_then(|seconds| Offset::from_seconds(seconds).ok()),
            candidates: OnceLock::new(),
        })
    }

    /// Returns the due date plus `extension_days`, in the course's local time.
    pub fn deadline(&self, extension_days: f64) -> DateTime {
        let seconds = (extension_days * DAY_SECONDS as f64).round() as i64;
        self.policy.due.saturating_add(SignedDuration::from_secs(seconds))
    }

    /// Counts the days late after `deadline` and its grace period, rounding a partial day up.
    /// Returns `None` if the penalty depends on a time zone that the spec does not name.
    pub fn days_late(&self, time: HandedIn, deadline: DateTime) -> Option<u32> {
        let grace = SignedDuration::from_mins(self.policy.grace_minutes.into());
        let time = match time {
            HandedIn::Shown(time) => return Some(days_begun(deadline, time.saturating_sub(grace))),
            HandedIn::Exact(time) => time.checked_sub(grace).unwrap_or(Timestamp::MIN),
        };
        if let Some(zone) = &self.zone {
            return Some(days_in(zone, deadline, time));
        }
        if let Some(offset) = self.offset
            && days_begun(self.policy.due, offset.to_datetime(time)) == 0
        {
            return Some(0);
        }
        let zones = self.candidates.get_or_init(|| self.find_candidates());
        let counts: Vec<_> = zones.iter().map(|zone| days_in(zone, deadline, time)).collect();
        let (fewest, most) = (*counts.iter().min()?, *counts.iter().max()?);
        let percent_off = |days: u32| (f64::from(days) * self.policy.percent_per_day).min(100.0);
        if percent_off(fewest) != percent_off(most) {
            return None;
        }
        Some(fewest)
    }

    /// Lists the zones that the course may be in. If `due` has an offset, they are the zones with
    /// that offset at that time, which differ in when their clocks change.
    fn find_candidates(&self) -> Vec<TimeZone> {
        let Some(offset) = self.offset else {
            return EXTREME_OFFSETS.map(|hours| TimeZone::fixed(tz::offset(hours))).into();
        };
        let mut zones = vec![TimeZone::fixed(offset)];
        if let Ok(due) = offset.to_timestamp(self.policy.due) {
            let all = tz::db().available().filter_map(|name| TimeZone::get(name.as_str()).ok());
            zones.extend(all.filter(|zone| zone.to_offset(due) == offset));
        }
        zones
    }

    /// Formats a time for display: in the course's time zone if that is known, and otherwise in
    /// UTC.
    pub fn shown(&self, time: HandedIn) -> String {
        let (time, suffix) = match (time, &self.zone, self.offset) {
            (HandedIn::Shown(time), ..) => (time, ""),
            (HandedIn::Exact(time), Some(zone), _) => (zone.to_datetime(time), ""),
            (HandedIn::Exact(time), None, Some(offset)) => (offset.to_datetime(time), ""),
            (HandedIn::Exact(time), None, None) => (Offset::UTC.to_datetime(time), " UTC"),
        };
        format!("{}{suffix}", time.strftime("%F %R"))
    }
}

/// Counts the days from `deadline` to `time`, rounding a partial day up. Both must be in the same
/// time zone.
fn days_begun(deadline: DateTime, time: DateTime) -> u32 {
    let seconds = time.duration_since(deadline).as_secs().max(0);
    u32::try_from((seconds + DAY_SECONDS - 1) / DAY_SECONDS).unwrap_or(u32::MAX)
}

/// Counts the days late in `zone`. Each day ends when the local time is the deadline's time of day
/// again. If daylight saving repeats or skips that time, the later of the two candidates is used.
fn days_in(zone: &TimeZone, deadline: DateTime, time: Timestamp) -> u32 {
    let by_the_clock = days_begun(deadline, zone.to_datetime(time));
    let Some(one_fewer) = by_the_clock.checked_sub(1) else { return 0 };
    let end = deadline.saturating_add(SignedDuration::from_hours(24 * i64::from(one_fewer)));
    match zone.to_ambiguous_timestamp(end).later() {
        Ok(end) if time.as_second() <= end.as_second() => one_fewer,
        _ => by_the_clock,
    }
}
