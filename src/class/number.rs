//! A number as a spreadsheet or a course system writes it.

/// The characters that may separate thousands, besides the point and the comma.
const SPACERS: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\'', '’'];

#[derive(Clone, Copy)]
pub struct Number {
    pub value: f64,
    pub decimal_mark: Option<char>,
    /// The other possible value of an ambiguous number. For `1,000`, `value` is 1.0 (a decimal
    /// comma) and this is 1000 (a thousands separator).
    pub if_grouped: Option<f64>,
}

/// Reads `7.5`, `7,5`, `1,000.00`, `1.000,00`, `1 000` and `1E+03`.
pub fn read(cell: &str) -> Option<Number> {
    // A word processor may have turned a hyphen into a true minus sign or a dash.
    let cell = &cell.replace(['−', '–'], "-");
    if cell.contains(['e', 'E']) {
        let value = cell.replace(',', ".").parse().ok().filter(|value: &f64| value.is_finite())?;
        return Some(Number { value, decimal_mark: None, if_grouped: None });
    }
    let last = cell.rmatches([',', '.']).next().and_then(|mark| mark.chars().next());
    let decimal_mark = last.filter(|&mark| cell.matches(mark).count() == 1);
    let (whole, decimals) =
        decimal_mark.and_then(|mark| cell.split_once(mark)).unwrap_or((cell, ""));
    let groups: Vec<_> = whole.split(|c| c == ',' || c == '.' || SPACERS.contains(&c)).collect();
    let leading = groups[0].trim_start_matches(['+', '-']);
    let could_lead = (1..=3).contains(&leading.len()) && !leading.starts_with('0');
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let is_regular =
        groups.len() == 1 || could_lead && groups[1..].iter().all(|group| group.len() == 3);
    if !is_regular || !is_digits(leading) || !is_digits(decimals) {
        return None;
    }
    let value = format!("{}.{decimals}", groups.concat())
        .parse()
        .ok()
        .filter(|value: &f64| value.is_finite())?;
    let could_be_grouped = groups.len() == 1 && could_lead && decimals.len() == 3;
    let if_grouped =
        if could_be_grouped { format!("{whole}{decimals}").parse().ok() } else { None };
    Some(Number { value, decimal_mark, if_grouped })
}

/// Restores an id that some tool wrote as a fraction, as in `101.0` for `101`.
pub fn as_id(cell: &str) -> &str {
    let is_whole = |(whole, zeros): &(&str, &str)| {
        whole.bytes().all(|byte| byte.is_ascii_digit()) && zeros.bytes().all(|byte| byte == b'0')
    };
    cell.split_once(['.', ',']).filter(is_whole).map_or(cell, |(whole, _)| whole)
}
