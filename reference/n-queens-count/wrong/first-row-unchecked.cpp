// verdict: wrong-answer
// advice: one row, often the first, is left out of the safety check

#include <cstdlib>
#include <vector>

bool is_safe(const std::vector<int>& queens, int row, int column) {
    for (int earlier = row - 1; earlier > 0; --earlier) {
        int other = queens[earlier];
        if (other == column || std::abs(other - column) == row - earlier) {
            return false;
        }
    }
    return true;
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
