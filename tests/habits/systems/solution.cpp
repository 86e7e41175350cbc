#include <chrono>
#include <fstream>
#include <iostream>
#include <string>
#include <thread>
#include <vector>

int depth(int n);
// The optimiser cannot turn a call through this into a loop.
int (*volatile recurse)(int) = depth;

int depth(int n) { return n == 0 ? 0 : 1 + recurse(n - 1); }

int main(int count, char **arguments) {
    std::string task, line;
    long number = 0;
    std::vector<std::string> blocks;
    getline(std::cin, task);
    if (task == "lines") std::cout << "a\nb" << std::endl;
    if (task == "echo" && getline(std::cin, line)) std::cout << line << '\n';
    if (task == "arguments")
        for (int i = 1; i < count; i++) std::cout << arguments[i] << '\n';
    if (task == "file") std::ofstream("out.txt") << "a\nb\n";
    if (task == "long" && std::cin >> number) std::cout << number * 3 << '\n';
    if (task == "recurse" && std::cin >> number) std::cout << depth(number) << '\n';
    if (task == "crash") std::cout << blocks.at(0);
    if (task == "memory") {
        for (int i = 0; i < 1024; i++) blocks.emplace_back(1 << 20, 'x');
        std::this_thread::sleep_for(std::chrono::seconds(5));
    }
    if (task == "flood")
        for (int i = 0; i < 4096; i++) std::cout << std::string(1023, 'x') << '\n';
}
