#include <iostream>
#include <string>

int main() {
    int low = 1, high;
    std::cin >> high;
    for (std::string hint; std::cin && hint != "correct";) {
        int guess = (low + high) / 2;
        std::cout << guess << std::endl;
        std::cin >> hint;
        if (hint == "higher") low = guess + 1;
        else high = guess - 1;
    }
}
