# Fractions
# Read: harness show fraction
# Test: harness test fraction

from __future__ import annotations


class Fraction:
    def __init__(self, numerator: int, denominator: int) -> None:
        # TODO: bring it into lowest terms, with a positive denominator.
        self.numerator = numerator
        self.denominator = denominator

    def add(self, other: Fraction) -> Fraction:
        return Fraction(0, 1)  # TODO

    def multiply(self, other: Fraction) -> Fraction:
        return Fraction(0, 1)  # TODO

    def less_than(self, other: Fraction) -> bool:
        return False  # TODO

    def __str__(self) -> str:
        return "?"  # TODO
