//! The distribution of the scores, in steps of a round size.

use serde_json::{Value, json};

use crate::score::points;

/// If the maximum score is at most this, each bar normally covers one point.
const MAX_SINGLE_POINTS: f64 = 20.0;
/// If the maximum score is below this and some scores have fractions, a bar may cover less than one
/// point.
const FEW_POINTS: f64 = 4.0;
/// The most bars below full marks, when a bar does not cover exactly one point.
const MAX_STEPS: f64 = 12.0;
/// The tolerance for rounding errors in floating-point division.
const EPSILON: f64 = 1e-9;

/// Returns the bars. Each holds the scores from its label up to the next label, and full marks have
/// a bar of their own.
pub fn context(scores: &[f64], max: f64) -> Value {
    let step = step(scores, max);
    let below_max = (max / step - EPSILON).ceil() as usize;
    let labels: Vec<_> = (0..below_max).map(|at| at as f64 * step).chain([max]).collect();
    let mut counts = vec![0_usize; labels.len()];
    let mut has_ranges = false;
    for score in scores {
        let at = labels.iter().rposition(|label| *label <= score + EPSILON).unwrap_or(0);
        counts[at] += 1;
        has_ranges |= score - labels[at] > EPSILON;
    }
    let tallest = counts.iter().copied().max().unwrap_or(0).max(1);
    let bar = |(&label, &count): (&f64, &usize)| {
        let height = (100 * count).div_ceil(tallest);
        json!({ "label": points(label), "count": count, "height": height })
    };
    let bars: Vec<_> = labels.iter().zip(&counts).map(bar).collect();
    json!({ "bars": bars, "has_ranges": has_ranges })
}

fn step(scores: &[f64], max: f64) -> f64 {
    let are_whole = scores.iter().all(|score| score.fract() == 0.0);
    if max <= 0.0 || (max <= MAX_SINGLE_POINTS && (are_whole || max >= FEW_POINTS)) {
        return 1.0;
    }
    let least = max / MAX_STEPS;
    let unit = 10_f64.powf(least.log10().floor());
    [unit, 2.0 * unit, 5.0 * unit].into_iter().find(|step| *step >= least).unwrap_or(10.0 * unit)
}
