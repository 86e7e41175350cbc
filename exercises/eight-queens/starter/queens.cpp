// Eight queens. Fill in each TODO, then run: harness test eight-queens

#include <iostream>

class queen_solver {
public:
    // Places all eight queens. Returns whether that succeeded.
    bool place_queens() {
        // TODO: start the search at the first row.
        return false;
    }

    // Prints 8 lines of 8 cells: 1 for a queen, 0 for an empty square, with
    // one space between cells.
    void print_solution() const {
        // TODO
    }

    // Places a queen in this row, and then in each row below it. Returns
    // whether that succeeded; if not, it leaves the board as it found it.
    bool place_queen_in_row(int row) {
        // TODO
        (void)row;  // Delete this line once you use row.
        return false;
    }

    // Returns whether no queen on the board attacks this square.
    bool is_safe(int row, int column) const {
        // TODO
        (void)row;  // Delete these two lines once you use row and column.
        (void)column;
        return false;
    }

    static const int board_size = 8;

    // board[row][column] is 1 where a queen stands, and otherwise 0.
    int board[board_size][board_size] = {};
};

int main() {
    queen_solver solver;
    if (solver.place_queens()) {
        solver.print_solution();
    }
    return 0;
}
