// verdict: wrong-answer
// advice: diagonals are checked against the row just above, but not the rows beyond it

#include <cstdlib>
#include <vector>

bool is_safe(const std::vector<int>& queens, int row, int column) {
    for (int earlier = 0; earlier < row; ++earlier) {
        if (queens[earlier] == column) return false;
    }
    return row == 0 || std::abs(queens[row - 1] - column) != 1;
}

int count_from(std::vector<int>& queens, int row, int n) {
    if (row == n) return 1;
    int total = 0;
    for (int column = 0; column < n; ++column) {
        if (!is_safe(queens, row, column)) continue;
        queens[row] = column;
        total += count_from(queens, row + 1, n);
    }
    return total;
}

int nonAttackingQueens(int n) {
    std::vector<int> queens(n);
    return count_from(queens, 0, n);
}
