//! What a checker program's score means for a case.

use anyhow::{Result, bail, ensure};

/// Forgives a score that was printed with a few decimals.
pub const ROUNDING: f64 = 1e-5;

/// What a checker program gave an answer that it accepted.
#[derive(Clone, Copy, Debug)]
pub enum Score {
    Points(f64),
    /// From 0 to 1.
    Share(f64),
}

#[derive(Clone, Debug, Default)]
pub enum Scoring {
    #[default]
    OutOfItsPoints,
    Scaled(Scale),
    Ignored,
    /// A score is the exercise's fault, for this reason.
    Refused(&'static str),
}

#[derive(Clone, Debug)]
pub struct Scale {
    /// The greatest score that may be given.
    pub most: f64,
    /// The score of an accepted answer that is given none.
    pub unscored: f64,
    /// The score that earns all of the case's points.
    pub full: f64,
    /// Where the case's group adds up terms, the name of its own. The least score of a term counts.
    pub term: Option<String>,
    /// Above 1 where a group's range is less than its cases could score, so that one may make up
    /// for another.
    pub most_credit: f64,
    /// Those groups.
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
    /// The share of its `points` that an accepted answer earns, unless that is all of them.
    pub fn credit(&self, points: f64, given: Option<Score>) -> Result<Option<f64>> {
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
            Some(Score::Points(score)) => within(score, "score", most)?,
            Some(Score::Share(share)) => within(share, "score multiplier", 1.0)? * most,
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
