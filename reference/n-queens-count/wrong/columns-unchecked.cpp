// verdict: wrong-answer
// advice: the safety check lets two queens share a column

bool falling[20], rising[20];

int count_from(int row, int n) {
    if (row == n) return 1;
    int total = 0;
    for (int column = 0; column < n; ++column) {
        if (falling[row - column + n] || rising[row + column]) continue;
        falling[row - column + n] = rising[row + column] = true;
        total += count_from(row + 1, n);
        falling[row - column + n] = rising[row + column] = false;
    }
    return total;
}

int nonAttackingQueens(int n) { return count_from(0, n); }
