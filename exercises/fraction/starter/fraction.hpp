// Fractions
// Read: harness show fraction
// Test: harness test fraction

#pragma once

#include <string>

class Fraction {
public:
    Fraction(long long top, long long bottom) : numerator(top), denominator(bottom) {
        // TODO: bring it into lowest terms, with a positive denominator.
    }

    Fraction add(const Fraction& other) const {
        return Fraction(0, 1);  // TODO
    }

    Fraction multiply(const Fraction& other) const {
        return Fraction(0, 1);  // TODO
    }

    bool less_than(const Fraction& other) const {
        return false;  // TODO
    }

    std::string to_string() const {
        return "?";  // TODO
    }

private:
    long long numerator;
    long long denominator;
};
