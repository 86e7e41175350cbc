#include <chrono>
#include <iostream>
#include <string>
#include <thread>

int main() {
    auto end = std::chrono::steady_clock::now() + std::chrono::seconds(60);
    std::string task;
    std::cin >> task;
    while (std::chrono::steady_clock::now() < end) {
        if (task == "sleep") std::this_thread::sleep_for(std::chrono::seconds(1));
    }
    std::cout << "done\n";
}
