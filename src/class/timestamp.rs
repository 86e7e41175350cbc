//! Reads the dates and times that course systems write, also after a spreadsheet has rewritten
//! them.

use jiff::SignedDuration;
use jiff::civil::{DateTime, date};

/// The names of each month in English, German, French, Spanish, Portuguese, Italian and Dutch.
const MONTHS: [&str; 12] = [
    "january januar jänner janvier enero janeiro gennaio januari",
    "february februar février febrero fevereiro febbraio februari",
    "march märz mrz mars marzo março maart mrt",
    "april avril abril aprile",
    "may mai mayo maio maggio mei",
    "june juni juin junio junho giugno",
    "july juli juillet julio julho luglio",
    "august août agosto augustus",
    "september septembre septiembre setembro settembre",
    "october oktober octobre octubre outubro ottobre",
    "november novembre noviembre novembro",
    "december dezember décembre diciembre dezembro dicembre",
];
/// The words that only join the parts of a date, and the endings of `1st` and `1er`.
const JOINERS: [&str; 8] = ["de", "del", "of", "st", "nd", "rd", "th", "er"];
/// The words for a.m., and below for p.m. The Latin ones are padded with spaces so that they match
/// only whole words. The others may be joined to the word before them.
const MORNING: [&str; 6] = [" am ", " a m ", "上午", "凌晨", "午前", "오전"];
const AFTERNOON: [&str; 6] = [" pm ", " p m ", "下午", "晚上", "午後", "오후"];
/// A text that is longer than this is not read as a date.
const MAX_BYTES: usize = 200;

/// Which comes first in a date such as 01/02/2025.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

/// Reads `Oct 10, 2025 1022 AM`, `Freitag, 10. Oktober 2025, 22:22` or `2025-10-10-22-22-00`.
/// A date such as 01/02/2025 could be either of two, so it is not read.
pub fn read(text: &str) -> Option<DateTime> {
    let pieces = Pieces::of(text)?;
    match (pieces.month, &pieces.numbers[..]) {
        (Some(month), &[day, year @ 1970..=9999, ..] | &[year @ 1970..=9999, day, ..]) => {
            pieces.time_on([year, month, day], 2)
        }
        (None, &[year @ 1970..=9999, month, day, ..]) => pieces.time_on([year, month, day], 3),
        _ => None,
    }
}

/// Reads what a spreadsheet makes of a date: `10/1/26 9:00 AM`, `01.10.2026 09:00`,
/// `1-Oct-26 09:00`, or its own count of days, `46296.375`.
pub fn read_rewritten(text: &str, order: DateOrder) -> Option<DateTime> {
    if let Some(time) = from_serial_number(text) {
        return Some(time);
    }
    let pieces = Pieces::of(text)?;
    let in_full = |year: i16| if year < 100 { 2000 + year } else { year };
    // A date with dots, such as `01.10.2026`, is always read day first, since no country writes
    // that form with the month first.
    let has_points = text.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with('.');
    match (pieces.month, &pieces.numbers[..]) {
        (Some(month), &[day, year, _, _, ..]) => pieces.time_on([in_full(year), month, day], 2),
        (None, &[day, month, year, ..]) if has_points || order == DateOrder::DayFirst => {
            pieces.time_on([in_full(year), month, day], 3)
        }
        (None, &[month, day, year, ..]) => pieces.time_on([in_full(year), month, day], 3),
        _ => None,
    }
}

/// Whether a text is a date in any spelling or order.
pub fn is_date(text: &str) -> bool {
    let is_rewritten = |order| read_rewritten(text, order).is_some();
    read(text).is_some() || is_rewritten(DateOrder::DayFirst) || is_rewritten(DateOrder::MonthFirst)
}

/// Reads a spreadsheet's serial date, which counts days from 30 December 1899. A whole number is
/// refused, since it has no time of day.
fn from_serial_number(text: &str) -> Option<DateTime> {
    let (whole, _) = text.split_once(['.', ','])?;
    if whole.len() != 5 {
        return None;
    }
    let days: f64 = text.replace(',', ".").parse().ok()?;
    // Round to the nearest minute, since the course system's original time had no seconds.
    let minutes = SignedDuration::try_from_secs_f64((days * 1440.0).round() * 60.0).ok()?;
    date(1899, 12, 30).at(0, 0, 0, 0).checked_add(minutes).ok()
}

/// The numbers and words of a text that a date is made of.
struct Pieces {
    numbers: Vec<i16>,
    /// Whether the last number has three or four digits. It may then be a time without a colon,
    /// such as `905` for 9:05.
    ends_in_long_number: bool,
    /// The month, if it is named in words.
    month: Option<i16>,
    is_morning: bool,
    is_afternoon: bool,
}

impl Pieces {
    fn of(text: &str) -> Option<Self> {
        if text.len() > MAX_BYTES {
            return None;
        }
        let text = text.to_lowercase();
        let digits = runs(&text, |c| c.is_ascii_digit());
        let numbers = digits.iter().map(|run| run.parse().ok()).collect::<Option<Vec<i16>>>()?;
        let (before, rest) = text.split_once(digits.first()?)?;
        let (between, _) = rest.split_once(digits.get(1)?)?;
        // A weekday may come first and look like a month: `mar` is Tuesday in Spanish and French.
        // So only the last word before the second number is tried as the month. If the date begins
        // with its year, that word must also follow the year.
        let month = match (last_word(between), digits[0].len()) {
            (Some(word), _) => Some(month(word)?),
            (None, 4) => None,
            (None, _) => last_word(before).and_then(month),
        };
        // In German, `am` before a date means "on". So `am` is read as a.m. only if it comes later
        // in the text.
        let later = runs(rest, char::is_alphabetic);
        let spaced = format!(" {} ", later.join(" "));
        Some(Self {
            numbers,
            ends_in_long_number: digits.last()?.len() > 2,
            month,
            is_morning: MORNING.iter().any(|mark| spaced.contains(mark)),
            is_afternoon: AFTERNOON.iter().any(|mark| spaced.contains(mark)),
        })
    }

    /// Reads the time of day from the numbers after the first `used`, which gave the date.
    fn time_on(&self, [year, month, day]: [i16; 3], used: usize) -> Option<DateTime> {
        let (hour, minute, second) = match self.numbers[used..] {
            [both] if self.ends_in_long_number => (both / 100, both % 100, 0),
            [hour, minute] => (hour, minute, 0),
            [hour, minute, second] | [hour, minute, second, 0] => (hour, minute, second),
            _ => return None,
        };
        let hour = match hour {
            0..=11 if self.is_afternoon => hour + 12,
            12 if self.is_morning => 0,
            _ => hour,
        };
        let [month, day, hour, minute, second] =
            [month, day, hour, minute, second].map(|number| i8::try_from(number).ok());
        DateTime::new(year, month?, day?, hour?, minute?, second?, 0).ok()
    }
}

fn runs(text: &str, keep: fn(char) -> bool) -> Vec<&str> {
    text.split(|c| !keep(c)).filter(|run| !run.is_empty()).collect()
}

/// Returns the last word that could be a month's name.
fn last_word(text: &str) -> Option<&str> {
    let words = runs(text, char::is_alphabetic);
    words.into_iter().rfind(|word| word.chars().count() > 1 && !JOINERS.contains(word))
}

/// Returns the number of the month that a word names or abbreviates. Returns `None` for an
/// ambiguous abbreviation, such as `jui` (French `juin` or `juillet`).
fn month(word: &str) -> Option<i16> {
    if word.chars().count() < 3 {
        return None;
    }
    let fits = |names: &str| names.split(' ').any(|name| name.starts_with(word));
    let numbers: Vec<_> = (1..).zip(MONTHS).filter(|(_, names)| fits(names)).collect();
    match numbers[..] {
        [(number, _)] => Some(number),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_read_rightly_in_any_spelling() {
        let months = [
            "January February March April May June July August September October November December",
            "janv. févr. mars avr. mai juin juil. août sept. oct. nov. déc.",
            "gen feb mar apr mag giu lug ago set ott nov dic",
            "jan feb mrt apr mei jun jul aug sep okt nov dec",
        ];
        let weekdays = ["", "Tuesday, ", "mar., ", "martes ", "am "];
        let dates =
            ["%-d MONTH %Y,", "MONTH %-d, %Y", "%-d de MONTH del %Y", "%Y. MONTH %-d.", "%F"];
        let clocks = ["%H:%M", "%-I:%M %p", "%-I%M %p", "%Hh%M", "%-I:%M\u{202f}%P", "%T.000"];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let day = date(random.i16(2000..2100), random.i8(1..=12), random.i8(1..=28));
            let time = day.at(random.i8(0..24), random.i8(0..60), 0, 0);
            let [names, weekday, date, clock] = [&months[..], &weekdays, &dates, &clocks]
                .map(|choices| *random.choice(choices).unwrap());
            let month = names.split(' ').nth(time.month() as usize - 1).unwrap();
            let text = time
                .strftime(&format!("{weekday}{date} {clock}"))
                .to_string()
                .replace("MONTH", month);
            assert_eq!(read(&text), Some(time), "{text}");
        }
    }

    #[test]
    fn an_unknown_month_is_not_taken_from_another_word_or_number() {
        for text in [
            "mar., 9 iun. 2026, 10:20",
            "mar., cze 8, 2027 12:37",
            "2028. wrz 10., 04.08.00",
            "mar 3 de ag de 2023 14.06.00",
            "9 jui 2026 10:20",
        ] {
            assert_eq!(read(text), None, "{text}");
        }
    }

    #[test]
    fn the_afternoon_may_be_marked_inside_a_word_and_begin_at_zero() {
        let expected = Some(date(2026, 10, 2).at(12, 30, 0, 0));
        assert_eq!(read("2026年10月2日 金曜日午後0:30"), expected);
    }
}
