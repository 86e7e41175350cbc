//! Turns the score that a checker program gives into a share of a case's points.

use anyhow::{Result, bail, ensure};

/// The error that is allowed in a score, since a checker may print it with only a few decimals.
pub const ROUNDING: f64 = 1e-5;

/// The score that a checker program gave to an answer that it accepted.
#[derive(Clone, Copy, Debug)]
pub enum CheckerScore {
    Points(f64),
    /// A share of the highest score, from 0 to 1.
    Share(f64),
}

/// How a case treats a score from a checker program.
#[derive(Clone, Debug, Default)]
pub enum Scoring {
    /// The score is the number of points earned, from 0 to the case's points.
    #[default]
    OutOfItsPoints,
    Scaled(Scale),
    Ignored,
    /// The case accepts no score. If the checker gives a score, that is an error in the exercise,
    /// and the string says why.
    Refused(&'static str),
}

#[derive(Clone, Debug)]
pub struct Scale {
    /// The highest score that the checker may give.
    pub most: f64,
    /// The score of an accepted answer if the checker gives none.
    pub unscored: f64,
    /// The score that earns all of the case's points.
    pub full: f64,
    /// The name of the subgroup (a "term" of the sum) that this case belongs to, if its group's
    /// score is a sum over subgroups. Each subgroup adds the lowest score among its cases.
    pub term: Option<String>,
    /// The highest share of its points that the case can earn. This is above 1 if a group's range
    /// is less than its cases could score together, so that one case can make up for another.
    pub most_credit: f64,
    /// The enclosing groups whose `range` is less than their cases could score together.
    pub ranges: Vec<Range>,
}

#[derive(Clone, Debug)]
pub struct Range {
    pub group: String,
    /// The greatest share of their points that the group's cases may earn together.
    pub most_credit: f64,
}

impl Scale {
    pub fn up_to(most: f64) -> Self {
        Self { most, unscored: most, full: most, term: None, most_credit: 1.0, ranges: Vec::new() }
    }
}

impl Scoring {
    /// Returns the share of the case's `points` that an accepted answer earns, or `None` if it
    /// earns exactly all of them.
    pub fn credit(&self, points: f64, given: Option<CheckerScore>) -> Result<Option<f64>> {
        let Scale { most, unscored, full, most_credit, .. } = match (self, given) {
            (Scoring::Refused(why), Some(_)) => bail!("the checker gave a score, but {why}"),
            (Scoring::Ignored | Scoring::Refused(_), _) => return Ok(None),
            (Scoring::OutOfItsPoints, _) => Scale::up_to(points),
            (Scoring::Scaled(scale), _) => scale.clone(),
        };
        let within = |number: f64, what: &str, most: f64| {
            ensure!(
                (0.0..=most + ROUNDING * most.max(1.0)).contains(&number),
                "the checker gave a {what} of {number}, but it must be from 0 to {most}"
            );
            Ok(number)
        };
        let score = match given {
            Some(CheckerScore::Points(score)) => within(score, "score", most)?,
            Some(CheckerScore::Share(share)) => within(share, "score multiplier", 1.0)? * most,
            None => unscored,
        };
        let credit = if full > 0.0 { (score / full).min(most_credit) } else { 1.0 };
        Ok(((credit - 1.0).abs() > ROUNDING).then_some(credit))
    }

    pub fn ranges(&self) -> &[Range] {
        if let Scoring::Scaled(scale) = self { &scale.ranges } else { &[] }
    }

    pub fn term(&self) -> Option<&str> {
        if let Scoring::Scaled(scale) = self { scale.term.as_deref() } else { None }
    }
}
