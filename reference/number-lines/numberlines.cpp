#include <fstream>
#include <iomanip>
#include <iostream>
#include <string>

int main(int argc, char* argv[]) {
    if (argc != 3) return 2;
    std::ifstream source(argv[1]);
    if (!source) {
        std::cerr << "cannot read " << argv[1] << "\n";
        return 1;
    }

    std::ofstream copy(argv[2]);
    std::string line;
    for (int number = 1; std::getline(source, line); ++number) {
        copy << std::setw(3) << number << ": " << line << "\n";
    }
    return 0;
}
