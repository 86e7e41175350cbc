// verdict: time-limit
// advice: work is repeated for every range; count the primes once, in a table

#include <iostream>

bool is_prime(int number) {
    for (int factor = 2; factor * factor <= number; ++factor) {
        if (number % factor == 0) return false;
    }
    return number >= 2;
}

int main() {
    int ranges = 0;
    std::cin >> ranges;
    for (int i = 0; i < ranges; ++i) {
        int low = 0, high = 0, primes = 0;
        std::cin >> low >> high;
        for (int number = low; number <= high; ++number) {
            if (is_prime(number)) ++primes;
        }
        std::cout << primes << '\n';
    }
}
