// Reads lines such as "1/2 + 1/3", and answers them with the Fraction that you write.

#include <stdbool.h>
#include <stdio.h>

// The driver never looks inside a Fraction, so its fields are up to you.
typedef struct Fraction Fraction;

Fraction *fraction_create(long long numerator, long long denominator);
Fraction *fraction_add(const Fraction *left, const Fraction *right);
Fraction *fraction_multiply(const Fraction *left, const Fraction *right);
bool fraction_less_than(const Fraction *left, const Fraction *right);
void fraction_print(const Fraction *fraction);
void fraction_free(Fraction *fraction);

static void print_question(const Fraction *left, char symbol, const Fraction *right) {
    fraction_print(left);
    printf(" %c ", symbol);
    fraction_print(right);
    printf(" is ");
}

int main(void) {
    long long a, b, c, d;
    char symbol;
    while (scanf("%lld/%lld %c %lld/%lld", &a, &b, &symbol, &c, &d) == 5) {
        Fraction *left = fraction_create(a, b);
        Fraction *right = fraction_create(c, d);
        if (symbol == '<') {
            bool is_less = fraction_less_than(left, right);
            print_question(left, symbol, right);
            printf("%s", is_less ? "true" : "false");
        } else {
            Fraction *result =
                symbol == '+' ? fraction_add(left, right) : fraction_multiply(left, right);
            print_question(left, symbol, right);
            fraction_print(result);
            fraction_free(result);
        }
        printf("\n");
        fraction_free(left);
        fraction_free(right);
    }
    return 0;
}
