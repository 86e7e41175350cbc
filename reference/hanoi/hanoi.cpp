#include <iostream>
#include <string>

void move_tower(int discs, char source, char target, char spare) {
    if (discs == 0) return;
    move_tower(discs - 1, source, spare, target);
    std::cout << "disc " << discs << ": " << source << " to " << target << "\n";
    move_tower(discs - 1, spare, target, source);
}

int main(int argc, char* argv[]) {
    if (argc != 2) return 2;
    move_tower(std::stoi(argv[1]), 'A', 'C', 'B');
    return 0;
}
