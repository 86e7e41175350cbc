#include <iostream>
#include <vector>

const int largest_end = 1000000;

// Entry k is the number of primes from 1 to k.
std::vector<int> count_primes_up_to(int limit) {
    std::vector<bool> crossed_out(limit + 1);
    std::vector<int> up_to(limit + 1);
    for (int number = 2; number <= limit; ++number) {
        up_to[number] = up_to[number - 1];
        if (crossed_out[number]) continue;
        ++up_to[number];
        for (int multiple = 2 * number; multiple <= limit; multiple += number) {
            crossed_out[multiple] = true;
        }
    }
    return up_to;
}

int main() {
    const std::vector<int> up_to = count_primes_up_to(largest_end);
    int ranges = 0;
    std::cin >> ranges;
    for (int i = 0; i < ranges; ++i) {
        int low = 0, high = 0;
        std::cin >> low >> high;
        std::cout << up_to[high] - up_to[low - 1] << '\n';
    }
}
