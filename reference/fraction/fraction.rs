use std::fmt;

pub struct Fraction {
    numerator: i64,
    denominator: i64,
}

fn greatest_common_divisor(x: i64, y: i64) -> i64 {
    if y == 0 { x.abs() } else { greatest_common_divisor(y, x % y) }
}

impl Fraction {
    pub fn new(numerator: i64, denominator: i64) -> Fraction {
        let divisor = greatest_common_divisor(numerator, denominator) * denominator.signum();
        Fraction { numerator: numerator / divisor, denominator: denominator / divisor }
    }

    pub fn add(&self, other: &Fraction) -> Fraction {
        Fraction::new(
            self.numerator * other.denominator + other.numerator * self.denominator,
            self.denominator * other.denominator,
        )
    }

    pub fn multiply(&self, other: &Fraction) -> Fraction {
        Fraction::new(self.numerator * other.numerator, self.denominator * other.denominator)
    }

    pub fn less_than(&self, other: &Fraction) -> bool {
        self.numerator * other.denominator < other.numerator * self.denominator
    }
}

// This gives the fraction as text, for `println!` and `to_string`.
impl fmt::Display for Fraction {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.denominator == 1 {
            write!(out, "{}", self.numerator)
        } else {
            write!(out, "{}/{}", self.numerator, self.denominator)
        }
    }
}
