//! When two numbers count as the same.

/// Within an absolute or relative `tolerance`. NaN is close to nothing, an infinity only to itself.
pub fn is_close(expected: f64, got: f64, tolerance: f64) -> bool {
    expected == got || is_within(expected, got, tolerance * expected.abs().max(1.0))
}

/// An error of just what is `allowed` passes, however the decimals were rounded to doubles.
pub fn is_within(expected: f64, got: f64, allowed: f64) -> bool {
    // Never much of the allowance itself, so that a tolerance of nothing stays nothing.
    let rounding = (2.0 * f64::EPSILON * expected.abs().max(got.abs())).min(allowed / 1000.0);
    expected.is_finite() && got.is_finite() && (expected - got).abs() <= allowed + rounding
}
