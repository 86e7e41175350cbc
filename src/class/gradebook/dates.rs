//! The dates of a worksheet, which a spreadsheet may have rewritten in its own country's order.

use anyhow::{Result, bail};
use jiff::civil::DateTime;

use crate::class::timestamp::{self, DateOrder};

/// If a rewritten date comes out more than this many days from `due`, it is assumed to be misread.
/// That happens if the year comes first, as in `26/10/01`.
const MAX_DAYS_FROM_DUE: i64 = 366;
/// These two limits decide between day-first and month-first when every date is valid both ways. An
/// order is chosen only if it puts all dates within `NEAR_DAYS` of `due`, and the other order puts
/// some date more than `FAR_DAYS` before `due`.
const NEAR_DAYS: i64 = 45;
const FAR_DAYS: i64 = 120;

pub struct Dates {
    due: Option<DateTime>,
    /// The order of day and month, or `None` if nothing shows it.
    order: Option<DateOrder>,
    /// A notice of which order was assumed, if it was guessed from how near the dates are to `due`.
    pub notice: Option<String>,
}

impl Dates {
    /// Works out the order of day and month from `cells`, which are all the worksheet's dates.
    pub fn of(cells: &[&str], due: Option<DateTime>) -> Self {
        let mut dates = Self { due, order: None, notice: None };
        let telling: Vec<_> = cells.iter().filter(|cell| dates.depends_on_order(cell)).collect();
        let readings = |order| -> Option<Vec<DateTime>> {
            telling.iter().map(|cell| dates.read_in(cell, order)).collect()
        };
        match (readings(DateOrder::DayFirst), readings(DateOrder::MonthFirst), due) {
            (Some(_), None, _) => dates.order = Some(DateOrder::DayFirst),
            (None, Some(_), _) => dates.order = Some(DateOrder::MonthFirst),
            (Some(day_first), Some(month_first), Some(due)) if !telling.is_empty() => {
                for (order, own, other) in [
                    (DateOrder::DayFirst, &day_first, &month_first),
                    (DateOrder::MonthFirst, &month_first, &day_first),
                ] {
                    let is_near = own.iter().all(|time| days_after(due, *time).abs() <= NEAR_DAYS);
                    if is_near && other.iter().any(|time| days_after(due, *time) < -FAR_DAYS) {
                        dates.order = Some(order);
                        dates.notice = Some(format!(
                            "A spreadsheet has rewritten the worksheet's dates. `{}` was read as {}, since the other order would be months before `due`.",
                            telling[0],
                            own[0].strftime("%-d %B %Y")
                        ));
                    }
                }
            }
            _ => {}
        }
        dates
    }

    pub fn read(&self, cell: &str) -> Result<DateTime> {
        if self.order.is_none() && self.depends_on_order(cell) {
            bail!(
                "the date `{cell}` could have its day or its month first; give the worksheet as it was downloaded, without saving it in a spreadsheet, or write its dates as in 2026-10-01 23:59"
            );
        }
        match self.read_in(cell, self.order.unwrap_or(DateOrder::DayFirst)) {
            Some(time) => Ok(time),
            None => bail!(
                "cannot read the date `{cell}`; write it as in 2026-10-01 23:59, or download the worksheet again with Moodle in English"
            ),
        }
    }

    fn depends_on_order(&self, cell: &str) -> bool {
        self.read_in(cell, DateOrder::DayFirst) != self.read_in(cell, DateOrder::MonthFirst)
    }

    fn read_in(&self, cell: &str, order: DateOrder) -> Option<DateTime> {
        if let Some(time) = timestamp::read(cell) {
            return Some(time);
        }
        let time = timestamp::read_rewritten(cell, order)?;
        match self.due {
            Some(due) if days_after(due, time).abs() > MAX_DAYS_FROM_DUE => None,
            _ => Some(time),
        }
    }
}

fn days_after(due: DateTime, time: DateTime) -> i64 {
    time.duration_since(due).as_hours() / 24
}
