//! Reads a series of timings, and claims no more than they show.
//!
//! Each run includes the time that the process takes to start, and runs differ by chance. So the
//! start-up time is taken off, each time gets a margin of error, and a time that does not stand
//! well clear of both is not used.

/// A timing is used only if it exceeds the start-up time by at least `LEAST_WORK_MS`, and also by
/// at least the fraction `LEAST_SHARE_OF_START` of the start-up time.
const LEAST_WORK_MS: f64 = 8.0;
const LEAST_SHARE_OF_START: f64 = 0.5;
/// A time is used only if, after subtracting the start-up, it is at least this many times its
/// margin of error.
const LEAST_MARGINS: f64 = 3.0;
/// This fraction of each timing is added to its margin of error, since even repeated runs that
/// agree may all be slightly off.
const USUAL_ERROR: f64 = 0.03;
/// Growth is steady if the factors of two successive doublings differ by less than this ratio.
const STEADY_RATIO: f64 = 1.4;

/// The CPU time of each run on one input.
#[derive(Clone, Debug)]
pub struct SizeTiming {
    pub size: usize,
    pub runs_ms: Vec<f64>,
}

#[derive(Debug, PartialEq)]
pub enum Reading {
    /// Even the largest size took little more than the start-up time.
    TooQuick,
    /// The largest size took clearly longer, but too few others did to show a trend.
    TooFewSizes,
    /// The runs differ too much, or the sizes follow no one trend.
    Unsteady,
    /// Between these sizes, each doubling multiplied the time by about `factor`.
    Steady { from: usize, to: usize, factor: f64, shape: Option<GrowthClass> },
}

/// A complexity class. It is reported only if the growth factor's whole margin of error lies within
/// the class. There is no class below linear, because JIT compilation can make O(n) look sublinear.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GrowthClass {
    /// Timings cannot tell n from n log n.
    NearLinear,
    Quadratic,
    AboveQuadratic,
}

/// The start-up time of a series, and how much it varies.
#[derive(Clone, Copy)]
pub struct StartUp {
    pub ms: f64,
    error_ms: f64,
}

/// A time without the start-up, and its margin of error.
#[derive(Clone, Copy)]
struct NetTime {
    size: usize,
    ms: f64,
    error_ms: f64,
}

impl SizeTiming {
    /// Returns the quickest run's time. It is the most accurate, since load on the machine can only
    /// add time.
    pub fn best_ms(&self) -> f64 {
        self.runs_ms.iter().copied().fold(f64::INFINITY, f64::min)
    }

    /// Returns how far the second quickest run is from the quickest, or `None` for a single run.
    fn spread_ms(&self) -> Option<f64> {
        let mut runs = self.runs_ms.clone();
        runs.sort_by(f64::total_cmp);
        Some(runs.get(1)? - runs[0])
    }
}

impl StartUp {
    /// Estimates the start-up time as the quickest run of any size. The smallest input is assumed
    /// to need no work, so the amount by which it was slower than that is part of the margin of
    /// error.
    pub fn of(timings: &[SizeTiming]) -> Option<Self> {
        let smallest = timings.first()?;
        let ms = timings.iter().map(SizeTiming::best_ms).fold(f64::INFINITY, f64::min);
        Some(Self {
            ms,
            error_ms: smallest.spread_ms().unwrap_or(0.0).max(smallest.best_ms() - ms),
        })
    }

    /// Whether a time is far enough above the start-up time to say anything.
    pub fn is_exceeded_by(self, ms: f64) -> bool {
        ms - self.ms >= LEAST_WORK_MS.max(self.ms * LEAST_SHARE_OF_START)
    }

    /// Subtracts the start-up time from a timing, and works out its margin of error. Returns `None`
    /// if there was only one run, or the margin is too large for the time to be trusted.
    fn net_time(self, timing: &SizeTiming) -> Option<NetTime> {
        let ms = timing.best_ms() - self.ms;
        let error_ms = timing.spread_ms()? + self.error_ms + USUAL_ERROR * timing.best_ms();
        if ms < LEAST_MARGINS * error_ms {
            return None;
        }
        Some(NetTime { size: timing.size, ms, error_ms })
    }
}

/// Reads the last three timings of a series whose sizes rise.
pub fn read(timings: &[SizeTiming]) -> Reading {
    let Some(start) = StartUp::of(timings) else { return Reading::TooFewSizes };
    let clear = timings.iter().rev().take_while(|it| start.is_exceeded_by(it.best_ms())).count();
    let last_three = match clear {
        0 if timings.iter().any(|it| start.is_exceeded_by(it.best_ms())) => {
            return Reading::Unsteady;
        }
        0 if timings.len() > 1 => return Reading::TooQuick,
        0..=2 => return Reading::TooFewSizes,
        _ => &timings[timings.len() - 3..],
    };
    let net_times: Option<Vec<_>> =
        last_three.iter().map(|timing| start.net_time(timing)).collect();
    let Some(&[first, middle, last]) = net_times.as_deref() else { return Reading::Unsteady };
    let (earlier, later) = (factor(first, middle, 0.0), factor(middle, last, 0.0));
    if earlier.max(later) > STEADY_RATIO * earlier.min(later) {
        return Reading::Unsteady;
    }
    let (least, most) = (factor(first, last, -1.0), factor(first, last, 1.0));
    let shapes = [
        (1.6, 2.8, GrowthClass::NearLinear),
        (3.1, 5.2, GrowthClass::Quadratic),
        (5.6, f64::INFINITY, GrowthClass::AboveQuadratic),
    ];
    let shape = shapes.into_iter().find(|&(low, high, _)| low <= least && most <= high);
    Reading::Steady {
        from: first.size,
        to: last.size,
        factor: factor(first, last, 0.0),
        shape: shape.map(|(.., shape)| shape),
    }
}

/// Returns the factor by which the time grew for each doubling of the size. A `lean` of 0 gives the
/// best estimate. A `lean` of 1 gives the largest factor that the margins of error allow, and -1
/// the smallest.
fn factor(from: NetTime, to: NetTime, lean: f64) -> f64 {
    let doublings = (to.size as f64 / from.size as f64).log2();
    ((to.ms + lean * to.error_ms) / (from.ms - lean * from.error_ms)).powf(1.0 / doublings)
}

#[cfg(test)]
mod tests {
    use harness_base::value::arbitrary::seeded;
    use proptest::prelude::*;

    use super::*;

    const SIZES: [usize; 8] = [1, 1000, 2000, 4000, 8000, 16_000, 32_000, 64_000];

    /// Makes three runs for each size. `work` gives the milliseconds for a share of the largest
    /// size, and `delays` are added to the runs in turn.
    fn series(start_ms: f64, work: impl Fn(f64) -> f64, delays: &[f64]) -> Vec<SizeTiming> {
        let mut delays = delays.iter().cycle();
        let timing = |size: usize| {
            let ms = start_ms + work(size as f64 / 64_000.0);
            SizeTiming { size, runs_ms: delays.by_ref().take(3).map(|delay| ms + delay).collect() }
        };
        SIZES.into_iter().map(timing).collect()
    }

    fn shape(timings: &[SizeTiming]) -> Option<GrowthClass> {
        if let Reading::Steady { shape, .. } = read(timings) { shape } else { None }
    }

    #[test]
    fn each_kind_of_growth_is_named() {
        let of = |work: fn(f64) -> f64| shape(&series(20.0, work, &[0.0, 0.4, 1.0]));
        assert_eq!(of(|n| 400.0 * n.sqrt()), None);
        assert_eq!(of(|n| 400.0 * n), Some(GrowthClass::NearLinear));
        assert_eq!(of(|n| 30.0 * n * (n * 64_000.0).log2()), Some(GrowthClass::NearLinear));
        assert_eq!(of(|n| 900.0 * n * n), Some(GrowthClass::Quadratic));
        assert_eq!(of(|n| 2000.0 * n * n * n), Some(GrowthClass::AboveQuadratic));
        assert_eq!(of(|n| 900.0 * n.powf(1.55)), None);
    }

    #[test]
    fn start_up_time_is_neither_growth_nor_hides_it() {
        assert_eq!(read(&series(300.0, |n| 60.0 * n, &[0.0])), Reading::TooQuick);
        // With the start-up left in, these times would grow by 2.6 for each doubling.
        assert_eq!(shape(&series(200.0, |n| 2000.0 * n * n, &[0.0])), Some(GrowthClass::Quadratic));
    }

    #[test]
    fn one_or_two_slow_sizes_are_no_trend() {
        let spike = |at: f64| series(20.0, move |n| if n == at { 500.0 } else { 0.0 }, &[0.0]);
        assert_eq!(read(&spike(1.0)), Reading::TooFewSizes);
        assert_eq!(read(&spike(0.5)), Reading::Unsteady);
        let step = series(20.0, |n| if n == 1.0 { 2000.0 } else { 400.0 * n }, &[0.0]);
        assert_eq!(read(&step), Reading::Unsteady);
        assert_eq!(read(&[]), Reading::TooFewSizes);
    }

    #[test]
    fn runs_that_disagree_or_were_not_repeated_say_nothing() {
        let mut timings = series(20.0, |n| 400.0 * n, &[0.0]);
        timings[6].runs_ms = vec![220.0, 390.0, 400.0];
        assert_eq!(read(&timings), Reading::Unsteady);
        timings[6].runs_ms = vec![220.0];
        assert_eq!(read(&timings), Reading::Unsteady);
    }

    #[test]
    fn sizes_that_more_than_double_give_the_factor_for_a_doubling() {
        let timing = |size: usize| SizeTiming { size, runs_ms: vec![5.0 + size as f64; 3] };
        assert_eq!(shape(&[1, 100, 1000, 10_000].map(timing)), Some(GrowthClass::NearLinear));
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn noise_never_gives_a_wrong_name(
            start in 1.0..300.0,
            work in 0.0..2000.0,
            noise in prop::collection::vec(0.0..0.4, 24),
        ) {
            let delays: Vec<f64> = noise.iter().map(|share| share * start).collect();
            let of = |power| shape(&series(start, |n| work * n.powi(power), &delays));
            let flat = read(&series(start, |_| 0.0, &delays));
            prop_assert_eq!(flat, Reading::TooQuick);
            prop_assert!(matches!(of(1), None | Some(GrowthClass::NearLinear)));
            prop_assert!(matches!(of(2), None | Some(GrowthClass::Quadratic)));
        }
    }
}
