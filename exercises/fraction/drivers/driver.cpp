// Reads lines such as "1/2 + 1/3", and answers them with the Fraction that you write.

#include <iostream>
#include <string>

#include "fraction.hpp"

int main() {
    long long a, b, c, d;
    char slash, symbol;
    while (std::cin >> a >> slash >> b >> symbol >> c >> slash >> d) {
        Fraction left(a, b);
        Fraction right(c, d);
        std::string result;
        if (symbol == '+') {
            result = left.add(right).to_string();
        } else if (symbol == '*') {
            result = left.multiply(right).to_string();
        } else {
            result = left.less_than(right) ? "true" : "false";
        }
        std::cout << left.to_string() << " " << symbol << " " << right.to_string() << " is "
                  << result << "\n";
    }
    return 0;
}
