function greatestCommonDivisor(x, y) {
  return y === 0 ? Math.abs(x) : greatestCommonDivisor(y, x % y);
}

class Fraction {
  constructor(numerator, denominator) {
    const divisor = greatestCommonDivisor(numerator, denominator) * Math.sign(denominator);
    this.numerator = numerator / divisor;
    this.denominator = denominator / divisor;
  }

  add(other) {
    return new Fraction(
      this.numerator * other.denominator + other.numerator * this.denominator,
      this.denominator * other.denominator,
    );
  }

  multiply(other) {
    return new Fraction(this.numerator * other.numerator, this.denominator * other.denominator);
  }

  lessThan(other) {
    return this.numerator * other.denominator < other.numerator * this.denominator;
  }

  toString() {
    if (this.denominator === 1) return `${this.numerator}`;
    return `${this.numerator}/${this.denominator}`;
  }
}

// The driver needs this line to find the class.
module.exports = { Fraction };
