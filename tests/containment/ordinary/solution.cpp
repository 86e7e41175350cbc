#include <cstdio>
#include <future>

int main() {
    char word[16] = "";
    std::FILE *copy = std::tmpfile();
    std::async(std::launch::async, [&] { std::fgets(word, sizeof word, stdin); }).get();
    std::fputs(word, copy);
    std::rewind(copy);
    std::puts(std::fgets(word, sizeof word, copy));
}
