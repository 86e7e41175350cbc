// Fractions
// Read: harness show fraction
// Test: harness test fraction

public class Fraction {
    private final long numerator;
    private final long denominator;

    public Fraction(long numerator, long denominator) {
        // TODO: bring it into lowest terms, with a positive denominator.
        this.numerator = numerator;
        this.denominator = denominator;
    }

    public Fraction add(Fraction other) {
        return new Fraction(0, 1); // TODO
    }

    public Fraction multiply(Fraction other) {
        return new Fraction(0, 1); // TODO
    }

    public boolean lessThan(Fraction other) {
        return false; // TODO
    }

    @Override
    public String toString() {
        return "?"; // TODO
    }
}
