// Fractions
// Read: harness show fraction
// Test: harness test fraction

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct Fraction {
    long long numerator;
    long long denominator;
} Fraction;

Fraction *fraction_create(long long numerator, long long denominator) {
    // TODO: bring it into lowest terms, with a positive denominator.
    Fraction *fraction = malloc(sizeof *fraction);
    if (fraction == NULL) abort();
    fraction->numerator = numerator;
    fraction->denominator = denominator;
    return fraction;
}

Fraction *fraction_add(const Fraction *left, const Fraction *right) {
    return fraction_create(0, 1);  // TODO
}

Fraction *fraction_multiply(const Fraction *left, const Fraction *right) {
    return fraction_create(0, 1);  // TODO
}

bool fraction_less_than(const Fraction *left, const Fraction *right) {
    return false;  // TODO
}

// Prints the fraction as text, with no line end.
void fraction_print(const Fraction *fraction) {
    printf("?");  // TODO
}

void fraction_free(Fraction *fraction) {
    free(fraction);
}
