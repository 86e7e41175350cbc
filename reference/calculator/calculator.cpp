#include <iostream>
#include <string>

bool is_whole_number(const std::string &text) {
    std::string digits = text[0] == '-' ? text.substr(1) : text;
    return !digits.empty() && digits.find_first_not_of("0123456789") == std::string::npos;
}

int show_usage() {
    std::cerr << "usage: calculator NUMBER OPERATOR NUMBER\n";
    return 2;
}

int main(int argc, char *argv[]) {
    if (argc != 4 || !is_whole_number(argv[1]) || !is_whole_number(argv[3])) return show_usage();
    // A product can be too large for an int.
    long long left = std::stoll(argv[1]);
    long long right = std::stoll(argv[3]);
    std::string operation = argv[2];
    if (operation == "+") {
        std::cout << left + right << '\n';
    } else if (operation == "-") {
        std::cout << left - right << '\n';
    } else if (operation == "x") {
        std::cout << left * right << '\n';
    } else if (operation == "/") {
        if (right == 0) {
            std::cerr << "cannot divide by zero\n";
            return 1;
        }
        std::cout << left / right << '\n';
    } else {
        return show_usage();
    }
    return 0;
}
