//! The times that course systems write, in their many spellings.

use jiff::civil::DateTime;

/// In English, German, French, Spanish, Portuguese, Italian and Dutch.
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
const MORNING: [&str; 5] = ["am", "a m", "上午", "午前", "오전"];
const AFTERNOON: [&str; 5] = ["pm", "p m", "下午", "午後", "오후"];

/// Reads `Oct 10, 2025 1022 AM`, `Freitag, 10. Oktober 2025, 22:22` or `2025-10-10-22-22-00`.
/// A date such as 01/02/2025 could be either of two, so it is not read.
pub fn read(text: &str) -> Option<DateTime> {
    let text = text.to_lowercase();
    let runs = |keep: fn(char) -> bool| -> Vec<&str> {
        text.split(|c| !keep(c)).filter(|run| !run.is_empty()).collect()
    };
    let (words, digits) = (runs(char::is_alphabetic), runs(|c| c.is_ascii_digit()));
    let numbers = digits.iter().map(|run| run.parse().ok()).collect::<Option<Vec<i16>>>()?;
    // The last one, since a weekday comes first and `mar` is a Tuesday too.
    let named = words.iter().rev().find_map(|word| month(word));
    let (year, month, day, clock) = match (named, &numbers[..]) {
        (Some(month), &[day, year @ 1970..=9999, ref clock @ ..])
        | (Some(month), &[year @ 1970..=9999, day, ref clock @ ..])
        | (None, &[year @ 1970..=9999, month, day, ref clock @ ..]) => (year, month, day, clock),
        _ => return None,
    };
    let (hour, minute, second) = match *clock {
        [both] if digits.last()?.len() > 2 => (both / 100, both % 100, 0),
        [hour, minute] => (hour, minute, 0),
        [hour, minute, second] => (hour, minute, second),
        _ => return None,
    };
    let spaced = format!(" {} ", words.join(" "));
    let says = |marks: [&str; 5]| marks.iter().any(|mark| spaced.contains(&format!(" {mark} ")));
    let hour = match hour {
        1..=11 if says(AFTERNOON) => hour + 12,
        12 if says(MORNING) => 0,
        _ => hour,
    };
    let small = |number: i16| i8::try_from(number).ok();
    DateTime::new(year, small(month)?, small(day)?, small(hour)?, small(minute)?, small(second)?, 0)
        .ok()
}

fn month(word: &str) -> Option<i16> {
    let fits = |names: &str| word.len() > 2 && names.split(' ').any(|name| name.starts_with(word));
    (1..).zip(MONTHS).find(|(_, names)| fits(names)).map(|(number, _)| number)
}
