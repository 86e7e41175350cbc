#include <iostream>

int main() {
    long long count = 0, number = 0, sum = 0;
    std::cin >> count;
    while (count-- > 0 && std::cin >> number) sum += number;
    std::cout << sum << '\n';
    return 0;
}
