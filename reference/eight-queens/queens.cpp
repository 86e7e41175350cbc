#include <array>
#include <cstdlib>
#include <iostream>

class queen_solver {
public:
    bool place_queens() { return place_queen_in_row(0); }

    void print_solution() const {
        for (int queen : queens) {
            for (int column = 0; column < board_size; ++column) {
                if (column > 0) std::cout << ' ';
                std::cout << (column == queen ? '1' : '0');
            }
            std::cout << '\n';
        }
    }

private:
    static const int board_size = 8;

    // Fills this row and those below it, if that can be done.
    bool place_queen_in_row(int row) {
        if (row == board_size) return true;
        for (int column = 0; column < board_size; ++column) {
            if (!is_safe(row, column)) continue;
            queens[row] = column;
            if (place_queen_in_row(row + 1)) return true;
        }
        return false;
    }

    bool is_safe(int row, int column) const {
        for (int earlier = 0; earlier < row; ++earlier) {
            int distance = std::abs(queens[earlier] - column);
            if (distance == 0 || distance == row - earlier) return false;
        }
        return true;
    }

    std::array<int, board_size> queens{};  // the column of each row's queen
};

int main() {
    queen_solver solver;
    if (!solver.place_queens()) return EXIT_FAILURE;
    solver.print_solution();
}
