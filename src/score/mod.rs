//! How a student's score is made: cases plus partial credit and rubric, less lateness, plus an adjustment.
//!
//! Each term is rounded to hundredths once, and the score is the sum of the rounded terms. So the
//! terms that any output shows add up to the score that every output shows.

pub mod by_hand;
mod other_file;
pub mod part;
mod student;

use harness_base::text;
pub use other_file::{FileKind, OtherFile};
pub use part::PartOutcome;
pub use student::{Graded, GradedPart, STARTER, who};

use crate::outcome::total;

pub struct Score {
    /// The points that each part earned from its cases.
    pub parts: Vec<Mark>,
    /// The partial credit on each part that has some. Its `out_of` is what the part's cases lost.
    pub credit: Vec<Mark>,
    pub rubric: Vec<Mark>,
    /// The deductions that make up the rubric's marks.
    pub deducted: Vec<Deducted>,
    /// The days late, or `None` if they are unknown.
    pub days_late: Option<u32>,
    pub extension_days: f64,
    pub percent_per_day: f64,
    pub adjust: f64,
    /// The instructor's own score, in place of all the rest.
    pub replacement: Option<f64>,
    /// Whether the total is withheld until the instructor has answered a question.
    pub is_held: bool,
}

pub struct Deducted {
    /// The name of the rubric's item.
    pub item: String,
    pub name: String,
    pub points: f64,
}

#[derive(Clone)]
pub struct Mark {
    pub name: String,
    /// The points earned, or `None` until they are decided.
    pub earned: Option<f64>,
    pub out_of: f64,
}

/// One line of the explanation of a score.
pub struct ScoreLine {
    pub what: String,
    /// The points of this line, as in `8 of 10` or `-4.5`.
    pub amount: String,
}

impl Mark {
    pub fn new(name: &str, earned: Option<f64>, out_of: f64) -> Self {
        Self { name: name.to_owned(), earned: earned.map(rounded), out_of: rounded(out_of) }
    }
}

/// Rounds points to the nearest hundredth, with a half rounded away from zero.
pub fn rounded(points: f64) -> f64 {
    // Rounding to millionths first makes 1.005 round up to 1.01, although as a float it is slightly
    // less than 1.005.
    let hundredths = ((points * 1e6).round() / 1e4).round();
    // Adding zero turns -0 into 0.
    hundredths / 100.0 + 0.0
}

/// Writes points with at most two decimals, and with none where they are whole.
pub fn points(points: f64) -> String {
    ((points * 100.0).round() / 100.0).to_string()
}

/// Adds up the marks. Returns `None` while any is undecided.
pub fn sum<'a>(marks: impl IntoIterator<Item = &'a Mark>) -> Option<f64> {
    marks.into_iter().map(|mark| mark.earned).collect::<Option<Vec<_>>>().map(total)
}

impl Score {
    fn marks(&self) -> impl Iterator<Item = &Mark> {
        self.parts.iter().chain(&self.rubric)
    }

    pub fn out_of(&self) -> f64 {
        total(self.marks().map(|mark| mark.out_of))
    }

    /// Returns the points from the cases alone.
    pub fn automatic(&self) -> Option<f64> {
        sum(&self.parts)
    }

    /// Returns the points before the late penalty and the adjustment.
    pub fn earned(&self) -> Option<f64> {
        sum(self.marks().chain(&self.credit))
    }

    /// Whether the instructor replaced or adjusted the score.
    pub fn is_overridden(&self) -> bool {
        self.replacement.is_some() || self.adjust != 0.0
    }

    fn percent_off(&self) -> f64 {
        (f64::from(self.days_late.unwrap_or(0)) * self.percent_per_day).min(100.0)
    }

    /// Returns the points that are taken off for lateness.
    pub fn penalty(&self) -> Option<f64> {
        Some(rounded(self.earned()? * self.percent_off() / 100.0))
    }

    /// Returns the sum of the terms, which may be below 0.
    fn balance(&self) -> Option<f64> {
        Some(total([self.earned()?, -self.penalty()?, self.adjust]))
    }

    /// Returns the final score, or `None` while it is withheld, undecided or unmarked.
    pub fn total(&self) -> Option<f64> {
        if self.is_held {
            return None;
        }
        self.replacement.or_else(|| Some(self.balance()?.max(0.0)))
    }

    /// Returns the names of the rubric's items that still wait for a mark.
    pub fn unmarked(&self) -> Vec<&str> {
        if self.replacement.is_some() {
            return Vec::new();
        }
        let open = self.rubric.iter().filter(|mark| mark.earned.is_none());
        open.map(|mark| mark.name.as_str()).collect()
    }

    pub fn steps(&self) -> Vec<ScoreLine> {
        let step = |what: &str, amount: String| ScoreLine { what: what.to_owned(), amount };
        let mut steps: Vec<_> = (self.marks())
            .map(|mark| {
                step(
                    &mark.name,
                    format!(
                        "{} of {}",
                        mark.earned.map_or("?".to_owned(), points),
                        points(mark.out_of)
                    ),
                )
            })
            .collect();
        for Mark { name, earned, .. } in &self.credit {
            let part = if self.parts.len() > 1 { format!(" on {name}") } else { String::new() };
            let amount = format!("+{}", points(earned.unwrap_or(0.0)));
            steps.push(step(&format!("partial credit{part}"), amount));
        }
        if let Some(days @ 1..) = self.days_late {
            let mut extension = String::new();
            if self.extension_days > 0.0 {
                extension = format!(" beyond a {}-day extension", points(self.extension_days));
            }
            let what = format!(
                "{} late{extension} ({}%)",
                text::count(days as usize, "day"),
                points(self.percent_off())
            );
            steps.push(step(&what, format!("-{}", self.penalty().map_or("?".to_owned(), points))));
        }
        if self.adjust != 0.0 {
            steps.push(step(
                "adjusted",
                format!("{}{}", if self.adjust > 0.0 { "+" } else { "" }, points(self.adjust)),
            ));
        }
        if let Some(balance) = self.balance()
            && balance < 0.0
            && self.replacement.is_none()
        {
            steps.push(step("raised to 0", format!("+{}", points(-balance))));
        }
        if let Some(score) = self.replacement {
            steps.push(step("replaced by", points(score)));
        }
        steps
    }

    /// Writes the steps on one line.
    pub fn breakdown(&self) -> String {
        let steps: Vec<_> =
            self.steps().iter().map(|step| format!("{} {}", step.what, step.amount)).collect();
        steps.join(", ")
    }
}
