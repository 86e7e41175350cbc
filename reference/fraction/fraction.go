package main

import "fmt"

type Fraction struct {
	numerator   int64
	denominator int64
}

func greatestCommonDivisor(x, y int64) int64 {
	for y != 0 {
		x, y = y, x%y
	}
	if x < 0 {
		return -x
	}
	return x
}

func NewFraction(numerator, denominator int64) Fraction {
	divisor := greatestCommonDivisor(numerator, denominator)
	if denominator < 0 {
		divisor = -divisor
	}
	return Fraction{numerator / divisor, denominator / divisor}
}

func (f Fraction) Add(other Fraction) Fraction {
	return NewFraction(
		f.numerator*other.denominator+other.numerator*f.denominator,
		f.denominator*other.denominator,
	)
}

func (f Fraction) Multiply(other Fraction) Fraction {
	return NewFraction(f.numerator*other.numerator, f.denominator*other.denominator)
}

func (f Fraction) LessThan(other Fraction) bool {
	return f.numerator*other.denominator < other.numerator*f.denominator
}

func (f Fraction) String() string {
	if f.denominator == 1 {
		return fmt.Sprint(f.numerator)
	}
	return fmt.Sprintf("%d/%d", f.numerator, f.denominator)
}
