#include <iostream>

int main() {
    std::cout << "Count up to: ";
    int last = 0;
    std::cin >> last;
    for (int number = 1; number <= last; ++number) {
        if (number % 15 == 0) {
            std::cout << "FizzBuzz\n";
        } else if (number % 3 == 0) {
            std::cout << "Fizz\n";
        } else if (number % 5 == 0) {
            std::cout << "Buzz\n";
        } else {
            std::cout << number << '\n';
        }
    }
    return 0;
}
