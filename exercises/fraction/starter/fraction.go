// Fractions
// Read: harness show fraction
// Test: harness test fraction

package main

type Fraction struct {
	numerator   int64
	denominator int64
}

func NewFraction(numerator, denominator int64) Fraction {
	// TODO: bring it into lowest terms, with a positive denominator.
	return Fraction{numerator, denominator}
}

func (f Fraction) Add(other Fraction) Fraction {
	return NewFraction(0, 1) // TODO
}

func (f Fraction) Multiply(other Fraction) Fraction {
	return NewFraction(0, 1) // TODO
}

func (f Fraction) LessThan(other Fraction) bool {
	return false // TODO
}

func (f Fraction) String() string {
	return "?" // TODO
}
