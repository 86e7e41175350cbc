#include <iostream>
#include <string>

int main() {
    int low = 1;
    int high = 0;
    std::cin >> high;
    while (true) {
        // The sum low + high could be too large for an int.
        int guess = low + (high - low) / 2;
        std::cout << guess << std::endl;
        std::string reply;
        std::cin >> reply;
        if (reply == "higher") {
            low = guess + 1;
        } else if (reply == "lower") {
            high = guess - 1;
        } else {
            return 0;
        }
    }
}
