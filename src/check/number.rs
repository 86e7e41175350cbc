//! Decides when two numbers count as the same.

/// Whether `got` is within an absolute or relative `tolerance` of `expected`. NaN is close to
/// nothing, and an infinity is close only to itself.
pub fn is_close(expected: f64, got: f64, tolerance: f64) -> bool {
    expected == got || is_within(expected, got, tolerance * expected.abs().max(1.0))
}

/// Whether the error is at most `allowed`. An error of exactly that size passes, however the
/// decimals were rounded to doubles.
pub fn is_within(expected: f64, got: f64, allowed: f64) -> bool {
    // The slack for rounding is at most a thousandth of `allowed`, so that a tolerance of zero
    // stays zero.
    let rounding = (2.0 * f64::EPSILON * expected.abs().max(got.abs())).min(allowed / 1000.0);
    expected.is_finite() && got.is_finite() && (expected - got).abs() <= allowed + rounding
}
