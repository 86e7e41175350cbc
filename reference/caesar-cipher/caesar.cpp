#include <iostream>
#include <string>

bool is_all_digits(const std::string &text) {
    return text.find_first_not_of("0123456789") == std::string::npos;
}

char shift(char character, int key) {
    if (character >= 'a' && character <= 'z') return 'a' + (character - 'a' + key) % 26;
    if (character >= 'A' && character <= 'Z') return 'A' + (character - 'A' + key) % 26;
    return character;
}

int main(int argc, char *argv[]) {
    if (argc != 2 || !is_all_digits(argv[1])) {
        std::cerr << "usage: caesar KEY\n";
        return 2;
    }
    int key = std::stoi(argv[1]);
    std::cout << "Message: ";
    std::string message;
    std::getline(std::cin, message);
    for (char character : message) std::cout << shift(character, key);
    std::cout << '\n';
    return 0;
}
