// Say hello
// Read: harness show greeting
// Test: harness test greeting

#include <iostream>
#include <string>

int main() {
    // Print the question, wait for a line, and keep that line in `name`.
    std::cout << "What is your name? ";
    std::string name;
    std::getline(std::cin, name);

    // TODO: greet the person by name, in place of the world.
    std::cout << "Hello, world!\n";
    return 0;
}
