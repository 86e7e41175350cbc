#include <iostream>
#include <string>

int main() {
    // Print the question, wait for a line, and keep that line in `name`.
    std::cout << "What is your name? ";
    std::string name;
    std::getline(std::cin, name);

    std::cout << "Hello, " << name << "!\n";
    return 0;
}
