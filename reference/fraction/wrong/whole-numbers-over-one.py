# verdict: wrong-answer
# advice: a whole number is written with /1; leave the denominator out

from __future__ import annotations

import math


class Fraction:
    def __init__(self, numerator: int, denominator: int) -> None:
        divisor = math.gcd(numerator, denominator)
        if denominator < 0:
            divisor = -divisor
        self.numerator = numerator // divisor
        self.denominator = denominator // divisor

    def add(self, other: Fraction) -> Fraction:
        return Fraction(
            self.numerator * other.denominator + other.numerator * self.denominator,
            self.denominator * other.denominator,
        )

    def multiply(self, other: Fraction) -> Fraction:
        return Fraction(
            self.numerator * other.numerator, self.denominator * other.denominator
        )

    def less_than(self, other: Fraction) -> bool:
        return self.numerator * other.denominator < other.numerator * self.denominator

    def __str__(self) -> str:
        return f"{self.numerator}/{self.denominator}"
