// Measures what the C++ library's checks of bounds cost. bench/README.md has the commands.
// Its argument names one of four loops that are common in exercises.
#include <algorithm>
#include <cstdio>
#include <string>
#include <vector>

static long sieve() {
    std::vector<char> is_composite(5000000);
    long primes = 0;
    for (size_t i = 2; i < is_composite.size(); i++) {
        if (is_composite[i]) continue;
        primes++;
        for (size_t j = i * i; j < is_composite.size(); j += i) is_composite[j] = 1;
    }
    return primes;
}

static long common_subsequence() {
    std::string a, b;
    for (int i = 0; i < 2000; i++) a += 'a' + i * i % 7, b += 'a' + i * i % 11;
    std::vector<std::vector<int>> best(a.size() + 1, std::vector<int>(b.size() + 1));
    for (size_t i = 1; i <= a.size(); i++)
        for (size_t j = 1; j <= b.size(); j++)
            best[i][j] = a[i - 1] == b[j - 1] ? best[i - 1][j - 1] + 1
                                              : std::max(best[i - 1][j], best[i][j - 1]);
    return best.back().back();
}

static long matrix_product(int n) {
    std::vector<std::vector<int>> a(n, std::vector<int>(n, 2)), b = a, c = a;
    for (int i = 0; i < n; i++)
        for (int k = 0; k < n; k++)
            for (int j = 0; j < n; j++) c[i][j] += a[i][k] * b[k][j];
    return c[n / 2][n / 3];
}

static long sort() {
    std::vector<unsigned> numbers(500000);
    unsigned state = 1;
    for (unsigned &number : numbers) number = state = state * 1664525 + 1013904223;
    std::sort(numbers.begin(), numbers.end());
    return numbers[numbers.size() / 2];
}

int main(int count, char **arguments) {
    std::string loop = count > 1 ? arguments[1] : "";
    if (loop == "sieve") std::printf("%ld\n", sieve());
    else if (loop == "table") std::printf("%ld\n", common_subsequence());
    else if (loop == "matrix") std::printf("%ld\n", matrix_product(150 * count));
    else if (loop == "sort") std::printf("%ld\n", sort());
    else return std::fputs("give sieve, table, matrix or sort\n", stderr), 2;
}
