// Fractions
// Read: harness show fraction
// Test: harness test fraction

class Fraction {
  constructor(numerator, denominator) {
    // TODO: bring it into lowest terms, with a positive denominator.
    this.numerator = numerator;
    this.denominator = denominator;
  }

  add(other) {
    return new Fraction(0, 1); // TODO
  }

  multiply(other) {
    return new Fraction(0, 1); // TODO
  }

  lessThan(other) {
    return false; // TODO
  }

  toString() {
    return "?"; // TODO
  }
}

// The driver needs this line to find the class.
module.exports = { Fraction };
