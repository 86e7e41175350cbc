//! Describes how a wrong answer resembles the right one, if the resemblance hints at the mistake.

use harness_base::text;

const PUNCTUATION: &str = "[](){},'\"";
const BOUNDS: &str = "Check where each loop starts and ends.";

/// Each row has text that usually gets printed by accident, such as `None`, and an explanation of
/// the likely cause.
const ACCIDENTS: [(&[&str], &str); 6] = [
    (&["None"], "`None` is what a function gives back when it ends without `return`."),
    (
        &["undefined"],
        "`undefined` comes of an index outside an array, or a function without `return`.",
    ),
    (
        &["nan", "-nan", "NaN"],
        "Not-a-number comes of 0.0 / 0, the root of a negative number, or arithmetic on what is no number.",
    ),
    (
        &["inf", "-inf", "Infinity", "-Infinity"],
        "Infinity comes of a division by 0, or is a starting value that was never replaced.",
    ),
    (
        &["<function", "<bound", "<built-in"],
        "A function itself was printed. To call it, put `()` after it.",
    ),
    (
        &["<map", "<generator", "<filter", "<zip", "<list_reverseiterator", "<reversed"],
        "An iterator itself was printed, and not its items.",
    ),
];

/// How an answer was given.
#[derive(Clone, Copy, PartialEq)]
pub enum Medium {
    Returned,
    Printed,
    File,
}

/// Describes how `got` resembles `expected`, if that hints at a mistake. All three texts are either
/// raw program input and output, or values as the report displays them.
pub fn describe(input: &str, expected: &str, got: &str, medium: Medium) -> Option<String> {
    let (wanted, given) = (items(expected), items(got));
    let is_text = medium != Medium::Returned;
    let is_other_type = !is_text && expected.contains('"') != got.contains('"');
    if given.is_empty() || wanted.is_empty() || is_other_type {
        return None;
    }
    let accident =
        given.iter().filter(|item| !expected.contains(**item)).find_map(|it| accident(it));
    if accident.is_some() {
        return accident;
    }
    let of_whole = match medium {
        Medium::Returned => beside_input(input, expected, got),
        Medium::Printed | Medium::File => layout(expected, got, medium).map(str::to_owned),
    };
    if of_whole.is_some() || wanted == given {
        return of_whole;
    }
    if wanted.len() == given.len() {
        return common_to_all_items(&wanted, &given, is_text)
            .or_else(|| order(&wanted, &given))
            .or_else(|| last_number_left_out(input, &wanted, &given));
    }
    match one_item_at_an_end(&wanted, &given) {
        None if is_text => extra_lines(expected, got),
        words => words,
    }
}

/// Describes text that holds the right values, but is laid out wrongly.
fn layout(expected: &str, got: &str, medium: Medium) -> Option<&'static str> {
    let without_blanks = |text: &str| text.split_whitespace().collect::<String>();
    let (wanted, given) = (items(expected), items(got));
    let is_appended = got.strip_suffix(expected).is_some_and(|before| before.ends_with('\n'));
    if is_double_spaced(expected, got) {
        Some(
            "Each line is followed by a blank one. Is a newline printed twice? A line that was read may still have its own.",
        )
    } else if without_blanks(expected) == without_blanks(got) {
        Some("The characters are right; only the spaces or line breaks between them differ.")
    } else if wanted.concat() == given.concat() {
        Some(
            "The values are right; only the brackets, commas, quotes or spaces differ. Print the items one by one, as the format shows.",
        )
    } else if medium == Medium::File && is_appended {
        Some(
            "The file ends with the right text, but has more before it. If the file was there already, open it for writing, not for appending.",
        )
    } else {
        None
    }
}

/// Describes a returned value that is the call's unchanged input, or only the input's first item
/// where the reversed input was expected.
pub fn beside_input(call: &str, expected: &str, got: &str) -> Option<String> {
    let (wanted, given, call) = (items(expected), items(got), items(call));
    if wanted.len() <= 2 {
        return None;
    }
    let arguments = call.get(1..)?;
    let words = match given[..] {
        _ if given == arguments => "That is the input, unchanged.",
        [only] if wanted.iter().rev().eq(arguments) && only == arguments[0] => {
            "That is only the first item of the input, which belongs last. If you have relinked nodes, return the one that is now first."
        }
        _ => return None,
    };
    Some(words.to_owned())
}

/// Describes the wrong items, if one description fits them all.
fn common_to_all_items(wanted: &[&str], given: &[&str], is_text: bool) -> Option<String> {
    let pairs: Vec<_> =
        wanted.iter().zip(given).filter(|(expected, got)| expected != got).collect();
    let mut descriptions =
        pairs.iter().map(|(expected, got)| one_item(expected, got, pairs.len(), is_text));
    let first = descriptions.next()?;
    if descriptions.all(|other| other == first) { first } else { None }
}

pub fn is_double_spaced(expected: &str, got: &str) -> bool {
    expected.lines().count() > 1 && got.trim_end() == expected.trim_end().replace('\n', "\n\n")
}

fn items(text: &str) -> Vec<&str> {
    text.split(|c: char| c.is_whitespace() || PUNCTUATION.contains(c))
        .filter(|item| !item.is_empty())
        .collect()
}

/// Explains an item that was surely not meant to be printed.
fn accident(item: &str) -> Option<String> {
    let is_address = |(kind, hash): (&str, &str)| {
        !kind.is_empty()
            && (6..=8).contains(&hash.len())
            && hash.chars().all(|c| c.is_ascii_hexdigit())
    };
    let is_high =
        |rest: &str| rest.get(..2).and_then(|it| u8::from_str_radix(it, 16).ok()) > Some(127);
    if item.split("\\x").skip(1).any(is_high) {
        return Some("`\\x` shows a byte that is no text. A `char` may have gone past 127, or a string may lack its closing `'\\0'`.".to_owned());
    }
    if item.split_once('@').is_some_and(is_address) || (item.starts_with("0x") && item.len() >= 12)
    {
        return Some("That is where an array or an object is, and not what it holds. Print its items one by one.".to_owned());
    }
    ACCIDENTS.iter().find(|(signs, _)| signs.contains(&item)).map(|(_, words)| (*words).to_owned())
}

/// Describes one wrong item. `differing` is how many items are wrong in all. It matters because a
/// single small number may be off by one, or have the wrong sign, by coincidence.
fn one_item(expected: &str, got: &str, differing: usize, is_printed: bool) -> Option<String> {
    if expected.to_lowercase() == got.to_lowercase() {
        return Some("Only the capital letters differ.".to_owned());
    }
    let (e, g): (f64, f64) = (expected.parse().ok()?, got.parse().ok()?);
    let decimals = |number: &str| number.split_once('.').map_or(0, |(_, rest)| rest.len());
    let places = decimals(expected);
    let is_rounded = |exact: f64, short: &str| format!("{exact:.*}", decimals(short)) == short;
    let is_telling = differing > 1 || e.abs().min(g.abs()) >= 2.0;
    let words = match (expected.parse::<i128>(), got.parse::<i128>()) {
        (Ok(e), Ok(g))
            if i32::try_from(e).is_err()
                && [e as i32, i32::MAX, i32::MIN].map(i128::from).contains(&g) =>
        {
            "The answer does not fit a 32-bit `int`, and yours is what overflow leaves of it. Use a 64-bit type (`long long`, or `long` in Java) in every step."
        }
        (Ok(e), Ok(g)) if e.abs() > 1 << 53 && ((e - g) as f64 / e as f64).abs() < 1e-14 => {
            "Only the last digits differ, as when a large whole number passes through floating point, in `/` or `pow`."
        }
        (Ok(e), Ok(g)) if differing > 1 && g == e + 1 => {
            return Some(format!("Each that differs is 1 too many. {BOUNDS}"));
        }
        (Ok(e), Ok(g)) if differing > 1 && g == e - 1 => {
            return Some(format!("Each that differs is 1 too few. {BOUNDS}"));
        }
        _ if is_telling && g == -e && e != 0.0 => {
            "Only the sign differs. Check the order of a subtraction, or a missing absolute value."
        }
        _ if is_printed && got.contains(['e', 'E']) && (g / e - 1.0).abs() < 1e-5 => {
            "The number is printed with an exponent. Keep whole numbers in an integer type, and print others with a fixed number of decimals."
        }
        (Ok(_), Err(_)) if e == g => {
            "The value is right, but it has a decimal point. Keep it a whole number; in Python, divide with `//`."
        }
        _ if e.fract() != 0.0 && g == e.trunc() && g != 0.0 => {
            "The fraction is missing. Look for a division of whole numbers, or a variable that holds only whole numbers."
        }
        _ if is_printed && places > 0 && (e == g || is_rounded(g, expected)) => {
            return Some(format!(
                "The value is right, but it must be printed with {}.",
                text::count(places, "decimal")
            ));
        }
        _ if decimals(got) > 0 && is_rounded(e, got) => {
            "It is right as far as it goes, but has too few decimals."
        }
        _ => return None,
    };
    Some(words.to_owned())
}

/// Describes a sum or a product that lacks just the last number of the input.
fn last_number_left_out(input: &str, wanted: &[&str], given: &[&str]) -> Option<String> {
    let ([expected], [got]) = (wanted, given) else { return None };
    let (expected, got): (i128, i128) =
        (expected.parse::<i64>().ok()?.into(), got.parse::<i64>().ok()?.into());
    let numbers: Vec<i128> = items(input).iter().filter_map(|item| item.parse().ok()).collect();
    let is_input_cut = input.contains('«');
    if got.abs() <= 1 || is_input_cut {
        return None;
    }
    let last = *numbers.last()?;
    let how = match last {
        -1..=1 => return None,
        _ if expected - got == last => "plus",
        _ if got.checked_mul(last) == Some(expected) && last > 2 => "times",
        _ => return None,
    };
    Some(format!(
        "The answer is yours {how} {last}, the last number of the input, so that may have been left out."
    ))
}

fn order(wanted: &[&str], given: &[&str]) -> Option<String> {
    let sorted = |items: &[&str]| {
        let mut items: Vec<_> = items.iter().map(ToString::to_string).collect();
        items.sort();
        items
    };
    let how = match wanted.len() {
        ..3 => return None,
        _ if wanted.iter().rev().eq(given) => "in reverse order",
        _ if sorted(wanted) != sorted(given) => return None,
        _ if given.is_sorted() && given.iter().all(|item| item.parse::<f64>().is_ok()) => {
            "sorted as text, in which 10 comes before 9"
        }
        _ => "in another order",
    };
    Some(format!("These are the right items, but {how}."))
}

/// Describes an answer that is right but for a missing or extra item at one end.
fn one_item_at_an_end(wanted: &[&str], given: &[&str]) -> Option<String> {
    let (short, long) = if given.len() < wanted.len() { (given, wanted) } else { (wanted, given) };
    if short.len() < 2 || long.len() != short.len() + 1 {
        return None;
    }
    let (end, item) = match (long.starts_with(short), long.ends_with(short)) {
        (true, _) => ("last", long[short.len()]),
        (_, true) => ("first", long[0]),
        _ => return None,
    };
    let fault = if given.len() < wanted.len() { "is missing" } else { "is one too many" };
    let item = text::shorten(item, 30);
    Some(format!("All is right but that the {end} item, `{item}`, {fault}. {BOUNDS}"))
}

/// Describes output that has every line of the answer, in order, among other lines.
fn extra_lines(expected: &str, got: &str) -> Option<String> {
    let mut wanted = expected.lines().map(items).filter(|line| !line.is_empty()).rev().peekable();
    let given = got.lines().rev().filter(|line| !items(line).is_empty());
    let extra: Vec<_> = given.filter(|line| wanted.next_if_eq(&items(line)).is_none()).collect();
    if wanted.peek().is_some() {
        return None;
    }
    let first = text::shorten(extra.last()?.trim(), 30);
    Some(format!(
        "The answer is there, but with {} more, the first being `{first}`. Look for a print inside a loop that belongs after it, or a debug print, which can go to stderr.",
        text::count(extra.len(), "line")
    ))
}
