#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct Fraction {
    long long numerator;
    long long denominator;
} Fraction;

static long long greatest_common_divisor(long long x, long long y) {
    return y == 0 ? x : greatest_common_divisor(y, x % y);
}

Fraction *fraction_create(long long numerator, long long denominator) {
    long long divisor = greatest_common_divisor(llabs(numerator), llabs(denominator));
    if (denominator < 0) divisor = -divisor;
    Fraction *fraction = malloc(sizeof *fraction);
    if (fraction == NULL) abort();
    fraction->numerator = numerator / divisor;
    fraction->denominator = denominator / divisor;
    return fraction;
}

Fraction *fraction_add(const Fraction *left, const Fraction *right) {
    return fraction_create(
        left->numerator * right->denominator + right->numerator * left->denominator,
        left->denominator * right->denominator);
}

Fraction *fraction_multiply(const Fraction *left, const Fraction *right) {
    return fraction_create(left->numerator * right->numerator,
                           left->denominator * right->denominator);
}

bool fraction_less_than(const Fraction *left, const Fraction *right) {
    return left->numerator * right->denominator < right->numerator * left->denominator;
}

// Prints the fraction as text, with no line end.
void fraction_print(const Fraction *fraction) {
    printf("%lld", fraction->numerator);
    if (fraction->denominator != 1) printf("/%lld", fraction->denominator);
}

void fraction_free(Fraction *fraction) {
    free(fraction);
}
