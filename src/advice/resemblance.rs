//! How a wrong answer is near to the right one, where that hints at the kind of mistake.

const PUNCTUATION: &str = "[](){},'\"";
const BOUNDS: &str = "Check where each loop starts and ends.";

/// What a language prints for a value that was not meant to be printed, and why it does.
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

/// All three are as printed, or as values are shown.
pub fn observe(input: &str, expected: &str, got: &str, is_printed: bool) -> Option<String> {
    let (wanted, given) = (items(expected), items(got));
    let is_other_type = !is_printed && expected.contains('"') != got.contains('"');
    if given.is_empty() || wanted.is_empty() || is_other_type {
        return None;
    }
    let accident =
        given.iter().find_map(|item| accident(item).filter(|_| !expected.contains(item)));
    let said = |words: &str| Some(words.to_owned());
    if accident.is_some() {
        accident
    } else if is_printed && is_double_spaced(expected, got) {
        said(
            "Each line is followed by a blank one. Is a newline printed twice? A line that was read may still have its own.",
        )
    } else if wanted == given {
        is_printed.then(|| "The values are right; only the brackets, commas or quotes differ. Print the items one by one, as the format shows.".to_owned())
    } else if let Some(words) = beside_input(input, expected, got).filter(|_| !is_printed) {
        Some(words)
    } else if wanted.len() == given.len() {
        let pairs: Vec<_> = wanted.iter().zip(&given).filter(|(e, g)| e != g).collect();
        let first = pair(pairs[0].0, pairs[0].1, pairs.len(), is_printed);
        let holds_for_all = |words: &String| {
            pairs.iter().all(|(e, g)| pair(e, g, pairs.len(), is_printed).as_ref() == Some(words))
        };
        first
            .filter(holds_for_all)
            .or_else(|| order(&wanted, &given))
            .or_else(|| left_out(input, &wanted, &given))
    } else if is_printed && wanted.concat() == given.concat() {
        said("The characters are right; only the spaces or line breaks between them differ.")
    } else {
        edge(&wanted, &given).or_else(|| is_printed.then(|| extra_lines(expected, got))?)
    }
}

/// A value that is what a call was given, or the start of that.
pub fn beside_input(call: &str, expected: &str, got: &str) -> Option<String> {
    let (wanted, given, call) = (items(expected), items(got), items(call));
    let arguments = call.get(1..).filter(|_| wanted.len() > 2)?;
    let words = match given[..] {
        _ if given == arguments => "That is the input, unchanged.",
        [only] if wanted.iter().rev().eq(arguments) && only == arguments[0] => {
            "That is only the first item of the input, which belongs last. If you have relinked nodes, return the one that is now first."
        }
        _ => return None,
    };
    Some(words.to_owned())
}

pub fn is_double_spaced(expected: &str, got: &str) -> bool {
    expected.lines().count() > 1 && got.trim_end() == expected.trim_end().replace('\n', "\n\n")
}

fn items(text: &str) -> Vec<&str> {
    text.split(|c: char| c.is_whitespace() || PUNCTUATION.contains(c))
        .filter(|item| !item.is_empty())
        .collect()
}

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

/// `differing` is how many items differ in all. In one small number, any likeness may be chance.
fn pair(expected: &str, got: &str, differing: usize, is_printed: bool) -> Option<String> {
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
                harness_base::text::count(places, "decimal")
            ));
        }
        _ if decimals(got) > 0 && is_rounded(e, got) => {
            "It is right as far as it goes, but has too few decimals."
        }
        _ => return None,
    };
    Some(words.to_owned())
}

/// A sum or a product that lacks just the last number of the input.
fn left_out(input: &str, wanted: &[&str], given: &[&str]) -> Option<String> {
    let ([expected], [got]) = (wanted, given) else { return None };
    let (expected, got): (i128, i128) =
        (expected.parse::<i64>().ok()?.into(), got.parse::<i64>().ok()?.into());
    let numbers: Vec<i128> = items(input).iter().filter_map(|item| item.parse().ok()).collect();
    let last = *numbers.last().filter(|_| got.abs() > 1 && !input.contains('«'))?;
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

fn edge(wanted: &[&str], given: &[&str]) -> Option<String> {
    let (short, long) = if given.len() < wanted.len() { (given, wanted) } else { (wanted, given) };
    (short.len() >= 2 && long.len() == short.len() + 1).then_some(())?;
    let (end, item) = match (long.starts_with(short), long.ends_with(short)) {
        (true, _) => ("last", long[short.len()]),
        (_, true) => ("first", long[0]),
        _ => return None,
    };
    let fault = if given.len() < wanted.len() { "is missing" } else { "is one too many" };
    let item = harness_base::text::shorten(item, 30);
    Some(format!("All is right but that the {end} item, `{item}`, {fault}. {BOUNDS}"))
}

/// Every line of the answer is there, in order, among others.
fn extra_lines(expected: &str, got: &str) -> Option<String> {
    let mut wanted = expected.lines().map(items).filter(|line| !line.is_empty()).rev().peekable();
    let given = got.lines().rev().filter(|line| !items(line).is_empty());
    let extra: Vec<_> = given.filter(|line| wanted.next_if_eq(&items(line)).is_none()).collect();
    let first =
        harness_base::text::shorten(extra.last().filter(|_| wanted.peek().is_none())?.trim(), 30);
    Some(format!(
        "The answer is there, but with {} more, the first being `{first}`. Look for a print inside a loop that belongs after it, or a debug print, which can go to stderr.",
        harness_base::text::count(extra.len(), "line")
    ))
}
