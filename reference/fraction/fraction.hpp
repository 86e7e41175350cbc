#pragma once

#include <numeric>
#include <string>

class Fraction {
public:
    Fraction(long long top, long long bottom) : numerator(top), denominator(bottom) {
        long long divisor = std::gcd(top, bottom);
        if (bottom < 0) divisor = -divisor;
        numerator /= divisor;
        denominator /= divisor;
    }

    Fraction add(const Fraction& other) const {
        return Fraction(numerator * other.denominator + other.numerator * denominator,
                        denominator * other.denominator);
    }

    Fraction multiply(const Fraction& other) const {
        return Fraction(numerator * other.numerator, denominator * other.denominator);
    }

    bool less_than(const Fraction& other) const {
        return numerator * other.denominator < other.numerator * denominator;
    }

    std::string to_string() const {
        if (denominator == 1) return std::to_string(numerator);
        return std::to_string(numerator) + "/" + std::to_string(denominator);
    }

private:
    long long numerator;
    long long denominator;
};
