// verdict: time-limit
// advice: too many boards are tried; drop one as soon as two of its queens clash

#include <cstdlib>
#include <vector>

int attacking_pairs(const std::vector<int>& queens, int n) {
    int pairs = 0;
    for (int row = 0; row < n; ++row) {
        for (int earlier = 0; earlier < row; ++earlier) {
            int distance = std::abs(queens[earlier] - queens[row]);
            pairs += (distance == 0) + (distance == row - earlier);
        }
    }
    return pairs;
}

int count_from(std::vector<int>& queens, int row, int n) {
    if (row == n) return attacking_pairs(queens, n) == 0 ? 1 : 0;
    int total = 0;
    for (int column = 0; column < n; ++column) {
        queens[row] = column;
        total += count_from(queens, row + 1, n);
    }
    return total;
}

int nonAttackingQueens(int n) {
    std::vector<int> queens(n);
    return count_from(queens, 0, n);
}
