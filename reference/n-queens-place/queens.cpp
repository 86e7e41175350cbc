#include <iostream>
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

// Fills this row and those below it, if that can be done.
// queens[row] is the column of that row's queen.
bool place_from(int row, Lines& lines, std::vector<int>& queens) {
    int n = static_cast<int>(queens.size());
    if (row == n) return true;
    for (int column = 0; column < n; ++column) {
        if (!lines.is_safe(row, column)) continue;
        queens[row] = column;
        lines.mark(row, column, true);
        if (place_from(row + 1, lines, queens)) return true;
        lines.mark(row, column, false);
    }
    return false;
}

int main() {
    int n = 0;
    std::cin >> n;
    Lines lines(n);
    std::vector<int> queens(n);
    if (!place_from(0, lines, queens)) {
        std::cout << "no solution\n";
        return 0;
    }
    for (int queen : queens) {
        for (int column = 0; column < n; ++column) {
            if (column > 0) std::cout << ' ';
            std::cout << (column == queen ? '1' : '0');
        }
        std::cout << '\n';
    }
}
