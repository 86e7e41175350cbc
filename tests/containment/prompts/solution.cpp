#include <chrono>
#include <iostream>
#include <thread>
#include <unistd.h>

int main() {
    std::thread greeter([] {
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
        write(1, "ready\n", 6);
    });
    for (int number; std::cin >> number;) std::cout << 2 * number << "\nNumber: ";
    greeter.join();
    std::cout << "bye\n";
}
