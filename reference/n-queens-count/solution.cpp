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
    int nonAttackingQueens(int n) {
        Lines lines(n);
        return count_from(0, n, lines);
    }

private:
    // Counts the ways to fill this row and those below it.
    static int count_from(int row, int n, Lines& lines) {
        if (row == n) return 1;
        int total = 0;
        for (int column = 0; column < n; ++column) {
            if (!lines.is_safe(row, column)) continue;
            lines.mark(row, column, true);
            total += count_from(row + 1, n, lines);
            lines.mark(row, column, false);
        }
        return total;
    }
};
