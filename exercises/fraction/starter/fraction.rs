// Fractions
// Read: harness show fraction
// Test: harness test fraction

use std::fmt;

pub struct Fraction {
    numerator: i64,
    denominator: i64,
}

impl Fraction {
    pub fn new(numerator: i64, denominator: i64) -> Fraction {
        // TODO: bring it into lowest terms, with a positive denominator.
        Fraction { numerator, denominator }
    }

    pub fn add(&self, other: &Fraction) -> Fraction {
        Fraction::new(0, 1) // TODO
    }

    pub fn multiply(&self, other: &Fraction) -> Fraction {
        Fraction::new(0, 1) // TODO
    }

    pub fn less_than(&self, other: &Fraction) -> bool {
        false // TODO
    }
}

// This gives the fraction as text, for `println!` and `to_string`.
impl fmt::Display for Fraction {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "?") // TODO
    }
}
