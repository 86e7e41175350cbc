//! Says whether a time limit was more likely caused by a slow algorithm or by an endless loop.

use unicode_width::UnicodeWidthStr;

use super::{fit, pad, wrap};
use crate::exercise::Exercise;
use crate::outcome::{CaseFailure, CaseOutcome, Detail, Given, Outcome, Verdict};
use crate::run::RunFailure;

/// The table of times has at most this many cases before the one that met the limit.
const SHOWN_CASES: usize = 4;
const NAME_WIDTH: usize = 24;
/// A difference of fewer milliseconds than this is noise.
const NOISE_MS: u64 = 20;
/// A JVM's start-up time varies by this much. Unless the inputs are known to grow, a smaller rise
/// in time is treated as noise.
const START_NOISE_MS: u64 = 100;
/// A growth factor is shown only if the previous case took at least this long. Otherwise the ratio
/// is mostly noise.
const LEAST_BASE_MS: u64 = 5;

/// Returns advice on the first case that exceeded the CPU time limit. The list is empty if no case
/// did, or if that case is hidden.
pub fn advice(outcome: &Outcome, exercise: &Exercise, width: usize) -> Vec<String> {
    let is_too_slow =
        |case: &CaseOutcome| matches!(case.fault(), Some(CaseFailure::Run(RunFailure::Cpu { .. })));
    let Some(index) = outcome.cases.iter().position(is_too_slow) else { return Vec::new() };
    let (earlier, slow) = (&outcome.cases[..index], &outcome.cases[index]);
    let Some(detail) = &slow.detail else { return Vec::new() };
    let times: Vec<_> = earlier
        .iter()
        .filter(|case| case.verdict != Verdict::TimeLimit)
        .filter_map(|case| Some((case.name.as_str(), case.detail.as_ref()?.cpu_ms)))
        .collect();
    let complexity = exercise.about.complexity.as_deref();
    let aim = complexity.map(|complexity| format!("This exercise aims for {complexity}."));
    let aim = aim.map_or_else(Vec::new, |aim| wrap(&aim, width));

    let do_inputs_grow = exercise.growing || has_large_input(detail);
    if has_grown(&times, if do_inputs_grow { NOISE_MS } else { START_NOISE_MS }) {
        let shown = &times[times.len().saturating_sub(SHOWN_CASES)..];
        return [table(shown, &slow.name), aim].concat();
    }
    // Skip the generic guesses below if the case already has specific advice: a suspect, or a
    // remark in `stopped_at` that has no source line.
    if !detail.suspects.is_empty() || detail.stopped_at.iter().any(|it| it.place.is_none()) {
        return aim;
    }
    if has_large_input(detail) && !times.is_empty() {
        let aim =
            complexity.map(|complexity| format!(": aim for {complexity}")).unwrap_or_default();
        let words = format!(
            "The cases before it finished, and this input is large, so the method is probably too slow{aim}."
        );
        return wrap(&words, width);
    }
    let mut words = match times.last() {
        None if outcome.passed() > 0 => "No earlier case shows that the time grows with the input",
        None => "No case finished before the first time limit",
        Some((_, ms)) if *ms < 2 * START_NOISE_MS => "The cases before it took no time",
        Some(_) => "The time did not grow over the cases before it",
    }
    .to_owned();
    words += ", so look first for a loop that never ends.";
    if let Some(complexity) = complexity {
        words += &format!(" If every loop ends, the method is too slow: aim for {complexity}.");
    }
    wrap(&words, width)
}

/// Whether the input was too long to be shown whole.
fn has_large_input(detail: &Detail) -> bool {
    matches!(&detail.input, Some(Given::Call(input) | Given::Stdin(input)) if input.contains(" cut»"))
}

/// Whether the last time is well above the shortest time, which is assumed to be mostly the
/// runtime's start-up.
fn has_grown(times: &[(&str, u64)], noise_ms: u64) -> bool {
    let shortest = times.iter().map(|(_, ms)| *ms).min().unwrap_or_default();
    times.last().is_some_and(|(_, last)| *last >= (2 * shortest).max(shortest + noise_ms))
}

fn table(times: &[(&str, u64)], slow_case: &str) -> Vec<String> {
    let names = times.iter().map(|(name, _)| *name).chain([slow_case]);
    let name_width = names.map(|name| fit(name, NAME_WIDTH).width()).max().unwrap_or_default();
    let cell = |name: &str| pad(&fit(name, NAME_WIDTH), name_width);
    let mut lines = vec!["How the CPU time grew:".to_owned()];
    let mut previous_ms = 0;
    for &(name, ms) in times {
        let mut line = format!("  {}  {ms:>6} ms", cell(name));
        if previous_ms >= LEAST_BASE_MS && ms > previous_ms {
            line += &format!("  x{:.1}", ms as f64 / previous_ms as f64);
        }
        lines.push(line);
        previous_ms = ms;
    }
    lines.push(format!("  {}  over the limit", cell(slow_case)));
    lines
}
