public class Fraction {
    private final long numerator;
    private final long denominator;

    public Fraction(long numerator, long denominator) {
        long divisor = greatestCommonDivisor(Math.abs(numerator), Math.abs(denominator));
        if (denominator < 0) divisor = -divisor;
        this.numerator = numerator / divisor;
        this.denominator = denominator / divisor;
    }

    public Fraction add(Fraction other) {
        return new Fraction(
                numerator * other.denominator + other.numerator * denominator,
                denominator * other.denominator);
    }

    public Fraction multiply(Fraction other) {
        return new Fraction(numerator * other.numerator, denominator * other.denominator);
    }

    public boolean lessThan(Fraction other) {
        return numerator * other.denominator < other.numerator * denominator;
    }

    @Override
    public String toString() {
        return denominator == 1 ? Long.toString(numerator) : numerator + "/" + denominator;
    }

    private static long greatestCommonDivisor(long x, long y) {
        return y == 0 ? x : greatestCommonDivisor(y, x % y);
    }
}
