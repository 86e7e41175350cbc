#include <cctype>
#include <fstream>
#include <iostream>

int main(int, char *argv[]) {
    std::ifstream file(argv[1]);
    if (!file) {
        std::cerr << "cannot read " << argv[1] << '\n';
        return 1;
    }
    int lines = 0;
    int words = 0;
    int characters = 0;
    char previous = '\n';
    char character;
    // Lines and words are counted where they start.
    while (file.get(character)) {
        if (previous == '\n') ++lines;
        if (std::isspace(previous) && !std::isspace(character)) ++words;
        ++characters;
        previous = character;
    }
    std::cout << "lines: " << lines << '\n';
    std::cout << "words: " << words << '\n';
    std::cout << "characters: " << characters << '\n';
    return 0;
}
