#include <iostream>

bool is_leap(int year) {
    if (year % 400 == 0) return true;
    if (year % 100 == 0) return false;
    return year % 4 == 0;
}

int main() {
    std::cout << "Year: ";
    int year = 0;
    std::cin >> year;
    if (is_leap(year)) {
        std::cout << year << " is a leap year\n";
    } else {
        std::cout << year << " is not a leap year\n";
    }
    return 0;
}
