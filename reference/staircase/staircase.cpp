#include <iostream>
#include <string>

bool is_good_height(const std::string &line) {
    // A good height has one or two digits, and so always fits in an int.
    if (line.empty() || line.size() > 2) return false;
    if (line.find_first_not_of("0123456789") != std::string::npos) return false;
    int height = std::stoi(line);
    return height >= 1 && height <= 12;
}

int main() {
    std::string line;
    std::cout << "Height: ";
    while (std::getline(std::cin, line) && !is_good_height(line)) {
        std::cout << "Type a whole number from 1 to 12.\n";
        std::cout << "Height: ";
    }
    int height = std::stoi(line);
    for (int row = 1; row <= height; ++row) {
        std::cout << std::string(height - row, ' ') << std::string(row, '#') << '\n';
    }
    return 0;
}
