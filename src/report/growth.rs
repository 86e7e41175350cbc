//! The chart of `test --growth`, and what it shows in words.

use unicode_width::UnicodeWidthStr;

use super::{fit, joined, pad, wrap};
use crate::growth::reading::{self, GrowthClass, Reading, SizeTiming, StartUp};
use crate::growth::{Growth, Series};

/// The chart has at least this many of the largest sizes, even if they took no time.
const FEWEST_ROWS: usize = 4;
const MAX_MEASURE_WIDTH: usize = 20;
const TIME_WIDTH: usize = "10000 ms ".len();
const MAX_BAR_WIDTH: usize = 24;

/// Draws the chart. `complexity` is the exercise's target, such as `O(n)`.
pub fn chart(growth: &Growth, complexity: Option<&str>, width: usize) -> String {
    let source = match &growth.case {
        Some(case) => format!("the case `{case}`, cut to doubling sizes"),
        None => "cases of rising size".to_owned(),
    };
    let mut lines = wrap(&format!("CPU time on {source}:"), width);
    lines.push(String::new());
    lines.extend(table(growth, width));
    lines.push(String::new());
    lines.extend(wrap(&format!("Yours: {}", in_words(&growth.own)), width));
    if let Some((_, series)) = &growth.reference {
        lines.extend(wrap(&format!("The reference: {}", in_words(series)), width));
    }
    if let Some(complexity) = complexity {
        lines.extend(wrap(&format!("This exercise aims for {complexity}."), width));
    }
    format!("\n{}\n", joined(lines))
}

fn table(growth: &Growth, width: usize) -> Vec<String> {
    let mut columns = vec![("yours".to_owned(), &growth.own)];
    if let Some((language, series)) = &growth.reference {
        columns.push((format!("reference ({})", language.name), series));
    }
    let measure = fit(&growth.measure, MAX_MEASURE_WIDTH.min(width / 4));
    let digits = growth.sizes.last().map_or(0, |size| size.to_string().len());
    let size_width = measure.width().max(digits);
    let cell_width =
        (width.saturating_sub(size_width + 4) / columns.len()).min(TIME_WIDTH + MAX_BAR_WIDTH + 1);
    let bar_width = cell_width.saturating_sub(TIME_WIDTH + 1);
    let all = columns.iter().flat_map(|(_, series)| &series.timings);
    // A full bar is at least 100 ms. On a scale of a few milliseconds, noise would be drawn as long
    // bars.
    let full_bar_ms = all.map(SizeTiming::best_ms).fold(100.0, f64::max);
    let row = |size: &str, cells: Vec<String>| {
        let cells: String =
            cells.iter().map(|cell| pad(&fit(cell, cell_width), cell_width)).collect();
        format!("  {}{size}  {cells}", " ".repeat(size_width - size.width()))
    };
    let mut rows =
        vec![row(&measure, columns.iter().map(|(name, _)| format!("   {name}")).collect())];
    for size in shown_sizes(growth) {
        let cell = |(_, series): &(String, &Series)| match timing_at(series, size) {
            Some(timing) => {
                let length = (timing.best_ms() / full_bar_ms * bar_width as f64).round() as usize;
                format!("{:>5.0} ms {}", timing.best_ms(), "█".repeat(length))
            }
            None if series.out_of_time_at == Some(size) => "   over the limit".to_owned(),
            None if series.failed_at.contains(&size) => "   failed".to_owned(),
            None => String::new(),
        };
        rows.push(row(&size.to_string(), columns.iter().map(cell).collect()));
    }
    rows
}

/// Returns the sizes that get a row. The smallest is kept to show the start-up time. Most of the
/// other small sizes are dropped if they took no longer than starting up.
fn shown_sizes(growth: &Growth) -> Vec<usize> {
    let all = || std::iter::once(&growth.own).chain(growth.reference.iter().map(|(_, it)| it));
    let is_quiet = |series: &Series, size: usize| {
        let times = StartUp::of(&series.timings).zip(timing_at(series, size));
        times.is_some_and(|(start, timing)| !start.is_exceeded_by(timing.best_ms()))
    };
    let sizes = &growth.sizes;
    let quiet =
        sizes.iter().take_while(|&&size| all().all(|series| is_quiet(series, size))).count();
    let first = quiet.saturating_sub(1).min(sizes.len().saturating_sub(FEWEST_ROWS)).max(1);
    sizes.iter().take(1).chain(sizes.iter().skip(first)).copied().collect()
}

fn timing_at(series: &Series, size: usize) -> Option<&SizeTiming> {
    series.timings.iter().find(|timing| timing.size == size)
}

fn in_words(series: &Series) -> String {
    let start_ms = StartUp::of(&series.timings).map_or(0.0, |start| start.ms);
    let mut words = match reading::read(&series.timings) {
        Reading::TooQuick | Reading::TooFewSizes if series.out_of_time_at.is_some() => {
            "too few sizes ran long enough, and within the limit, to show a trend.".to_owned()
        }
        Reading::TooQuick => format!(
            "no size took much longer than starting up ({start_ms:.0} ms), so no growth can be seen."
        ),
        Reading::TooFewSizes => {
            "too few sizes took much longer than starting up to show a trend.".to_owned()
        }
        Reading::Unsteady => "the times are too uneven to show a trend.".to_owned(),
        Reading::Steady { from, to, factor, shape } => {
            let likeness = match shape {
                Some(GrowthClass::NearLinear) => " That fits O(n) or O(n log n).",
                Some(GrowthClass::Quadratic) => " That fits O(n²).",
                Some(GrowthClass::AboveQuadratic) => " That is more than O(n²) would give.",
                None => "",
            };
            format!(
                "from {from} to {to}, doubling the size multiplied the time by about {factor:.1}, apart from {start_ms:.0} ms to start up.{likeness}"
            )
        }
    };
    if let Some(size) = series.out_of_time_at {
        words += &format!(" At {size} it ran out of time.");
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    fn series(times: &[(usize, f64)]) -> Series {
        let timing = |&(size, ms): &(usize, f64)| SizeTiming { size, runs_ms: vec![ms; 2] };
        Series { timings: times.iter().map(timing).collect(), ..Series::default() }
    }

    #[test]
    fn the_chart_draws_both_on_one_scale_and_fits_its_width() {
        let own = [(1, 10.0), (50, 10.0), (100, 11.0), (200, 60.0), (400, 210.0), (800, 810.0)];
        let sizes = vec![1, 50, 100, 200, 400, 800, 1600];
        let flat: Vec<_> = sizes.iter().map(|&size| (size, 12.0)).collect();
        let growth = Growth {
            measure: "length of nums".to_owned(),
            case: Some("large".to_owned()),
            own: Series { out_of_time_at: Some(1600), ..series(&own) },
            reference: Some((harness_languages::Language::by_id("go").unwrap(), series(&flat))),
            sizes,
        };
        let drawn = chart(&growth, Some("O(n)"), 80);
        let row = |size: &str| drawn.lines().find(|line| line.trim_start().starts_with(size));
        let bar = |size| row(size).unwrap().matches('█').count();
        assert_eq!([bar("1 "), bar("400 "), bar("800 ")], [0, 5, 21], "{drawn}");
        assert!(row("50 ").is_none() && row("1600 ").unwrap().contains("over the limit"));
        let words = drawn.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(words.contains("by about 4.0, apart from 10 ms to start up. That fits O(n²)."));
        assert!(words.contains("The reference: no size took much longer than starting up (12 ms)"));
        for width in [30, 44, 80, 200] {
            assert!(chart(&growth, None, width).lines().all(|line| line.width() <= width));
        }
    }
}
