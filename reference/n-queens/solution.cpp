#include <string>
#include <vector>

// The columns and diagonals that already hold a queen.
class Lines {
public:
    explicit Lines(int n)
        : size(n), columns(n), falling(2 * n - 1), rising(2 * n - 1) {}

    bool is_safe(int row, int column) const {
        return !columns[column] && !falling[row - column + size - 1] &&
               !rising[row + column];
    }

    void mark(int row, int column, bool taken) {
        columns[column] = taken;
        falling[row - column + size - 1] = taken;
        rising[row + column] = taken;
    }

private:
    int size;
    std::vector<bool> columns, falling, rising;
};

class Solution {
public:
    using Board = std::vector<std::string>;

    std::vector<std::vector<std::string>> solveNQueens(int n) {
        Lines lines(n);
        Board board(n, std::string(n, '.'));
        std::vector<Board> found;
        collect_from(0, lines, board, found);
        return found;
    }

private:
    // Collects every way to fill this row and those below it.
    static void collect_from(int row, Lines& lines, Board& board,
                             std::vector<Board>& found) {
        int n = static_cast<int>(board.size());
        if (row == n) {
            found.push_back(board);
            return;
        }
        for (int column = 0; column < n; ++column) {
            if (!lines.is_safe(row, column)) continue;
            board[row][column] = 'Q';
            lines.mark(row, column, true);
            collect_from(row + 1, lines, board, found);
            lines.mark(row, column, false);
            board[row][column] = '.';
        }
    }
};
