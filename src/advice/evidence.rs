//! The facts about a failure that decide which slips are worth seeking.

use harness_base::excerpt::Excerpt;
use harness_base::value::{Api, Value};

use crate::check::Difference;
use crate::exercise::{Exercise, Stdin, Trial};
use crate::outcome::{CaseFailure, Detail, Given, Verdict};

/// An input of at least this many bytes counts as large: even an O(n²) algorithm may be slow on it.
const LARGE_INPUT: usize = 2000;

/// The kind of result that a slip can cause.
#[derive(Clone, Copy, PartialEq)]
pub enum Symptom {
    WrongAnswer,
    Crash,
    /// The run met a limit on time, memory or output.
    Limit,
    /// The run passed, but in a language such as C, where an out-of-bounds access can go unnoticed.
    Pass,
}

impl Symptom {
    /// Returns `None` for a verdict that no slip explains.
    pub fn of_failure(verdict: Verdict) -> Option<Self> {
        match verdict {
            Verdict::WrongAnswer | Verdict::WrongFormat => Some(Self::WrongAnswer),
            Verdict::RuntimeError => Some(Self::Crash),
            Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit => Some(Self::Limit),
            _ => None,
        }
    }
}

pub struct Evidence<'a> {
    pub symptom: Symptom,
    /// The first numbers that differ: the expected one, and the student's.
    pub numbers: Option<(f64, f64)>,
    /// The answer that differs is a number, or may be one.
    pub is_about_numbers: bool,
    /// The start of what a program was given on stdin.
    pub stdin: String,
    /// A function was given an empty list or string.
    pub has_empty_argument: bool,
    /// The input has several numbers, and all are above 0.
    pub is_input_positive: bool,
    pub is_input_large: bool,
    /// The output is right but for its spacing, and has a space where it first differs.
    pub has_extra_space: bool,
    /// A program printed nothing.
    pub is_silent: bool,
    /// A program is given no arguments and no files, and only what it prints is judged.
    pub is_stdin_only: bool,
    pub api: Option<&'a Api>,
    /// The exercise's compiler flags for the student's language.
    pub flags: &'a [String],
}

impl<'a> Evidence<'a> {
    /// Makes evidence that holds no data from any case, so advice based on it cannot reveal a
    /// hidden case.
    pub fn of_symptom(symptom: Symptom, exercise: &'a Exercise, language_id: &str) -> Self {
        Self {
            symptom,
            numbers: None,
            is_about_numbers: symptom == Symptom::WrongAnswer,
            stdin: String::new(),
            has_empty_argument: false,
            is_input_positive: false,
            is_input_large: false,
            has_extra_space: false,
            is_silent: false,
            is_stdin_only: false,
            api: exercise.api(),
            flags: exercise.flags.get(language_id).map_or(&[], Vec::as_slice),
        }
    }

    /// Adds the input and the wrong answer of a visible case.
    pub fn with_case(self, trial: &Trial, detail: &Detail) -> Self {
        let difference = match &detail.fault {
            Some(CaseFailure::Answer(difference)) => Some(&**difference),
            _ => None,
        };
        let numbers = difference.and_then(differing_numbers);
        let stdin = match (&trial.input.stdin, &detail.input) {
            (Stdin::Typed(lines), _) => lines.join("\n"),
            (_, Some(Given::Stdin(stdin))) => stdin.clone(),
            _ => String::new(),
        };
        let script = trial.input.script.as_ref();
        let calls = script.map(ToString::to_string);
        let mut arguments = script.iter().flat_map(|it| it.calls.iter()).flat_map(|it| &it.args);
        Self {
            numbers,
            is_about_numbers: numbers.is_some(),
            is_input_positive: is_positive(calls.as_deref().unwrap_or(&stdin)),
            is_input_large: trial.input.bytes().is_ok_and(|bytes| bytes.len() >= LARGE_INPUT),
            stdin,
            has_empty_argument: arguments.any(is_empty),
            has_extra_space: matches!(
                difference,
                Some(Difference::Format { problem, .. }) if problem.ends_with("got a space")
            ),
            is_silent: difference == Some(&Difference::NoOutput),
            ..self
        }
    }
}

fn is_empty(argument: &Value) -> bool {
    match argument {
        Value::List(items) => items.is_empty(),
        Value::Text(text) => text.is_empty(),
        _ => false,
    }
}

fn is_part_of_number(c: char) -> bool {
    c.is_ascii_digit() || "-.".contains(c)
}

fn is_positive(input: &str) -> bool {
    let is_cut = input.contains('«');
    let words = input.split(|c| !is_part_of_number(c));
    let numbers: Vec<f64> = words.filter_map(|word| word.parse().ok()).collect();
    !is_cut && numbers.len() > 2 && numbers.iter().all(|number| *number > 0.0)
}

fn differing_numbers(difference: &Difference) -> Option<(f64, f64)> {
    let number_at_difference = |excerpt: &Excerpt| {
        let start = excerpt.lead.trim_end_matches(is_part_of_number).len();
        excerpt.whole()[start..].split(|c| !is_part_of_number(c)).next()?.parse().ok()
    };
    match difference {
        Difference::Value { expected, got, .. }
        | Difference::Text { expected: Some(expected), got: Some(got), .. } => {
            number_at_difference(expected).zip(number_at_difference(got))
        }
        _ => None,
    }
}
