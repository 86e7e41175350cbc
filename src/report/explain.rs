//! Explains a failure in full, as plain printable lines. Every format that explains one uses these.

use harness_base::excerpt::{Drawing, Excerpt};
use harness_base::text;
use harness_languages::{Remark, SourceLine};
use unicode_normalization::char::is_combining_mark;
use unicode_width::UnicodeWidthStr;

use super::{LABEL_WIDTH, fit, hang, labelled, pad, wrap};
use crate::check::{Difference, Items};
use crate::outcome::{CaseFailure, CaseOutcome, Given, WhyNotRun};
use crate::run::{Assertion, Crashed, NOT_THE_SUBMISSION, RunFailure};

/// Returns the lines that follow a case's one-line message. A case that passed or is concealed has
/// none.
pub fn case(case: &CaseOutcome, width: usize) -> Vec<String> {
    let (Some(detail), Some(fault)) = (&case.detail, case.fault()) else { return Vec::new() };
    let mut lines = suspects(&detail.suspects, width);
    lines.extend(match &detail.input {
        Some(Given::Call(call)) => {
            labelled(if call.contains('\n') { "calls" } else { "call" }, call, width)
        }
        Some(Given::Test { place, code }) => {
            labelled("called by", &format!("{place}\n{code}"), width)
        }
        Some(Given::Stdin(stdin)) => labelled("input", stdin, width),
        Some(Given::Session { command, parts, screen }) => session(command, parts, screen, width),
        None => Vec::new(),
    });
    lines.extend(stopped_at(&detail.stopped_at, width));
    // The generic advice on the memory and output limits is left out if there is specific advice
    // for this code, since it would distract from that. Specific advice is a suspect, or a remark
    // in `stopped_at` that has no source line.
    let has_general_words =
        matches!(fault, CaseFailure::Run(RunFailure::Memory { .. } | RunFailure::Output { .. }));
    let has_own_advice =
        !detail.suspects.is_empty() || detail.stopped_at.iter().any(|it| it.place.is_none());
    if !(has_general_words && has_own_advice) {
        lines.extend(self::fault(fault, width));
    }
    lines.extend(paragraph(detail.resemblance.as_deref().unwrap_or_default(), width));
    if !detail.printed.is_empty() {
        let source = if detail.is_from_command { "The command" } else { "Your code" };
        lines.extend([String::new(), format!("{source} printed:")]);
        lines.extend(quoted(&detail.printed, width));
    }
    lines.dedup_by(|a, b| a.is_empty() && b.is_empty());
    lines.pop_if(|line| line.is_empty());
    let blank_start = lines.iter().take_while(|line| line.is_empty()).count();
    lines.split_off(blank_start)
}

fn suspects(remarks: &[Remark], width: usize) -> Vec<String> {
    if remarks.is_empty() {
        return Vec::new();
    }
    let mut lines = vec!["This may be the cause:".to_owned()];
    lines.extend(remarks.iter().flat_map(|it| remark(it, width)));
    lines.push(String::new());
    lines
}

/// Shows where the program was stopped. Each remark's place is appended to its words, as in "It was
/// stopped at main.c:4".
fn stopped_at(remarks: &[Remark], width: usize) -> Vec<String> {
    if remarks.is_empty() {
        return Vec::new();
    }
    let mut lines = vec![String::new()];
    for Remark { words, place, code } in remarks {
        let words = match place {
            Some(place) => format!("{words} {place}"),
            None => words.clone(),
        };
        lines.extend(remark(&Remark { words, place: None, code: code.clone() }, width));
    }
    lines
}

/// Shows how to repeat a run by hand. `command` has a line for each command to type.
fn session(command: &str, parts: &[(String, String)], screen: &str, width: usize) -> Vec<String> {
    let typing = if screen.contains('⏎') { " (you type what ends in ⏎)" } else { "" };
    let mut lines = vec![format!("To repeat it by hand{typing}:")];
    lines.extend(command.lines().flat_map(|line| hang("| $ ", line, width)));
    lines.extend(quoted(screen, width));
    lines.push(String::new());
    lines.extend(parts.iter().flat_map(|(name, start)| labelled(&fit(name, 24), start, width)));
    lines
}

/// Quotes a program's output by starting each line with `| `. Whitespace is preserved.
fn quoted(output: &str, width: usize) -> impl Iterator<Item = String> {
    output.lines().flat_map(move |line| wrap(line, width - 2)).map(|line| format!("| {line}"))
}

/// Returns the lines that follow a fault's one-line message.
pub fn fault(fault: &CaseFailure, width: usize) -> Vec<String> {
    match fault {
        CaseFailure::Answer(found) => difference(found, width),
        CaseFailure::Run(failure) => run_failure(failure, width),
        CaseFailure::Rule(remarks) => {
            // The first remark's words were already shown as the one-line message, so only its
            // source line is added.
            let Some((first, others)) = remarks.split_first() else { return Vec::new() };
            let mut lines = source_line(first.place.as_ref(), first.code.as_deref(), width);
            for other in others {
                lines.push(String::new());
                lines.extend(remark(other, width));
            }
            lines
        }
        CaseFailure::Error(message) => {
            let words = format!("{message}\n{NOT_THE_SUBMISSION} Tell the exercise's author.");
            paragraph(&words, width)
        }
    }
}

/// Explains why no case was run, beyond the outcome's one-line message.
pub fn refusal(refusal: &WhyNotRun, width: usize) -> Vec<String> {
    match refusal {
        // Compiler output is not wrapped, so that its carets stay under the code that they point
        // at.
        WhyNotRun::Compile(error) => {
            error.output.lines().map(|line| text::printable(&line.replace('\t', "    "))).collect()
        }
        WhyNotRun::Missing(reason) | WhyNotRun::Error(reason) => {
            reason.lines().skip(1).flat_map(|line| wrap(line, width)).collect()
        }
    }
}

/// Shows the line of source on which a crash happened.
pub fn crash_site(crashed: &Crashed, width: usize) -> Vec<String> {
    source_line(crashed.place.as_ref(), crashed.code.as_deref(), width)
}

fn source_line(place: Option<&SourceLine>, code: Option<&str>, width: usize) -> Vec<String> {
    place
        .zip(code)
        .map(|(place, code)| labelled(&place.within_file(), code, width))
        .unwrap_or_default()
}

fn remark(remark: &Remark, width: usize) -> Vec<String> {
    let code =
        remark.code.iter().flat_map(|code| code.lines()).flat_map(|line| hang("  | ", line, width));
    wrap(&remark.to_string(), width).into_iter().chain(code).collect()
}

fn assertion(Assertion { place, code, message, values }: &Assertion, width: usize) -> Vec<String> {
    let code = place.iter().flat_map(|place| labelled(&place.within_file(), code, width));
    let values = values.iter().flat_map(|(expected, got)| {
        contrast("expected", Some(expected), Some(got), !got.lead.is_empty(), width)
    });
    let mut lines: Vec<_> = code.chain(values).collect();
    // A short message with no place or values is already in the failure's one-line message, so it
    // is not repeated.
    let is_shown = place.is_none() && lines.is_empty() && message.len() <= Assertion::SHORT_MESSAGE;
    if !message.is_empty() && !is_shown {
        lines.extend(labelled("it says", message, width));
    }
    lines
}

fn run_failure(failure: &RunFailure, width: usize) -> Vec<String> {
    paragraph(
        match failure {
            RunFailure::Crash(crashed) => return crash_site(crashed, width),
            RunFailure::Assertion(failed) => return assertion(failed, width),
            RunFailure::Cpu { .. } | RunFailure::TimedOut { .. } => return Vec::new(),
            RunFailure::NoEntry(error) => &error.output,
            RunFailure::Asleep { .. } => {
                "It was not computing. Look for a sleep, a pause that keeps the window open, or threads that wait for each other."
            }
            RunFailure::Deadlock { .. } => {
                "The interactor sees a line only once it is ended and flushed: fflush(stdout) in C, std::endl in C++, flush=True in Python, and a call to flush on any buffered writer. If that is done, check that the program reads no more than the interactor has said."
            }
            RunFailure::Memory { .. } => {
                "Look for a table that is far larger than the input needs, or a list that grows without end."
            }
            RunFailure::Output { .. } => {
                "Look for a loop that prints and never ends, or for debug prints in the inner loop."
            }
            RunFailure::Disk { .. } => "Look for a loop that writes to a file and never ends.",
        },
        width,
    )
}

fn difference(difference: &Difference, width: usize) -> Vec<String> {
    match difference {
        Difference::NoOutput => paragraph(
            "The answer must go to standard output. Check that the code that prints it is reached.", width),
        Difference::Absent | Difference::Said(_) | Difference::Raised(_) => Vec::new(),
        Difference::Lacking { wanted, got, advice, .. } => {
            let got = if got.is_empty() { "«nothing»" } else { got };
            [labelled("wanted", wanted, width), labelled("got", got, width), paragraph(advice.as_deref().unwrap_or_default(), width)].concat()
        }
        Difference::Pictured { drawing: drawn, .. } => drawing(drawn, width),
        Difference::Drawn(mistake) => drawing(&mistake.drawing(), width),
        Difference::Value { expected, got, .. } => {
            contrast("expected", Some(expected), Some(got), !got.lead.is_empty(), width)
        }
        Difference::Text { expected, got, .. } => {
            contrast("expected", expected.as_ref(), got.as_ref(), true, width)
        }
        Difference::Format { expected, got, is_sample, answer_is_right, .. } => {
            let (expected, got) =
                (expected.as_ref().map(with_visible_spaces), got.as_ref().map(with_visible_spaces));
            let mut lines = contrast(
                if *is_sample { "format" } else { "expected" },
                expected.as_ref(),
                got.as_ref(),
                true, width);
            let mut notes = Vec::new();
            if expected.iter().chain(&got).any(|excerpt| excerpt.whole().contains('·')) {
                notes.push("Each · is a space.");
            }
            if *answer_is_right && *is_sample {
                notes.push("The answer itself is right: only the way it is printed is wrong.");
            } else if *answer_is_right {
                notes.push("Only the spacing is wrong.");
            }
            lines.extend(paragraph(&notes.join(" "), width));
            lines
        }
        Difference::Nothing { expected, .. } => [
            labelled("expected", &expected.whole(), width),
            paragraph("Check that every path ends in a `return`, and that it returns the answer itself: not a placeholder, nor the result of a call that sorts or prints.", width),
        ].concat(),
        Difference::Items(items) => list(items, width),
        Difference::Refused { message, got, .. } => {
            let more = message.split_once('\n').map(|(_, more)| labelled("checker", more, width));
            [labelled("got", &got.whole(), width), more.unwrap_or_default()].concat()
        }
    }
}

fn list(items: &Items, width: usize) -> Vec<String> {
    let mut lines = contrast("expected", Some(&items.expected), Some(&items.got), false, width);
    let kinds =
        [("wrong", &items.unexpected), ("repeated", &items.repeated), ("missing", &items.missing)];
    for (kind, sample) in kinds.into_iter().filter(|(_, sample)| sample.count > 0) {
        let mut shown: Vec<_> = sample.first.iter().map(|item| item.text.clone()).collect();
        if sample.count > shown.len() {
            shown.push(format!("and {} more", sample.count - shown.len()));
        }
        lines.extend(labelled(kind, &shown.join("\n"), width));
    }
    if items.expected_count == 0 {
        lines.extend(paragraph(
            "There is no such item, so return an empty list, with nothing in it.",
            width,
        ));
    }
    lines
}

fn drawing(Drawing { contrast: excerpts, sections }: &Drawing, width: usize) -> Vec<String> {
    let excerpts = excerpts
        .iter()
        .flat_map(|(expected, got)| contrast("expected", Some(expected), Some(got), false, width));
    let sections = sections.iter().flat_map(|section| {
        let lead = if section.words.is_empty() {
            vec![String::new()]
        } else {
            paragraph(&section.words, width)
        };
        [lead, super::stacked(&section.picture, width)].concat()
    });
    excerpts.chain(sections).collect()
}

/// Shows two excerpts, one above the other. With `caret`, a `^` marks where they start to differ.
fn contrast(
    label: &str,
    expected: Option<&Excerpt>,
    got: Option<&Excerpt>,
    caret: bool,
    width: usize,
) -> Vec<String> {
    let unlike = expected.zip(got).and_then(|(expected, got)| look_alikes(expected, got));
    let narrowed = |excerpt: &Excerpt| excerpt.narrowed(width.saturating_sub(LABEL_WIDTH));
    let (expected, got) = (expected.map(narrowed), got.map(narrowed));
    let (expected, got) = (expected.as_ref(), got.as_ref());
    let line = |label: &str, excerpt: Option<&Excerpt>| {
        let shown = match excerpt.map(Excerpt::whole) {
            None => "«end of output»".to_owned(),
            Some(whole) if whole.is_empty() => "«blank line»".to_owned(),
            Some(whole) => whole,
        };
        pad(label, LABEL_WIDTH) + &shown
    };
    let mut lines = vec![line(label, expected), line("got", got)];
    if let Some(got) = got.filter(|got| caret && !got.whole().is_empty()) {
        lines.push(" ".repeat(LABEL_WIDTH + got.lead.width()) + "^");
    }
    lines.extend(paragraph(&unlike.unwrap_or_default(), width));
    lines
}

/// Names the Unicode code points at which two excerpts first differ, if those characters look
/// alike, as `0` and `O` do.
fn look_alikes(expected: &Excerpt, got: &Excerpt) -> Option<String> {
    const TWINS: [&str; 2] = ["0O", "1lI|"];
    let shared = text::common_start(&expected.rest, &got.rest);
    let [wanted, given] = [expected, got].map(|excerpt| {
        let mut rest = excerpt.rest[shared..].chars();
        let first = rest.next().filter(|c| !"«·".contains(*c));
        first.into_iter().chain(rest.take_while(|c| is_combining_mark(*c))).collect::<String>()
    });
    let are_twins = TWINS.iter().any(|twins| twins.contains(&wanted) && twins.contains(&given));
    if wanted.is_empty()
        || given.is_empty()
        || (wanted.is_ascii() && given.is_ascii() && !are_twins)
    {
        return None;
    }
    let spelled = |part: &str| {
        let points: Vec<_> = part.chars().map(|c| format!("U+{:04X}", u32::from(c))).collect();
        format!("`{part}` ({})", points.join(" "))
    };
    Some(format!(
        "Where they part, {} is expected and yours has {}.",
        spelled(&wanted),
        spelled(&given)
    ))
}

fn with_visible_spaces(excerpt: &Excerpt) -> Excerpt {
    let visible = |part: &str| part.replace(' ', "·").replace("·cut»", " cut»");
    Excerpt { lead: visible(&excerpt.lead), rest: visible(&excerpt.rest) }
}

/// Returns a blank line followed by the wrapped text, or no lines if the text is empty.
fn paragraph(words: &str, width: usize) -> Vec<String> {
    if words.is_empty() { Vec::new() } else { [vec![String::new()], wrap(words, width)].concat() }
}
