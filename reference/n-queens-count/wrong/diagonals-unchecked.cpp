// verdict: wrong-answer
// advice: the diagonals are not checked

bool columns[10];

int count_from(int row, int n) {
    if (row == n) return 1;
    int total = 0;
    for (int column = 0; column < n; ++column) {
        if (columns[column]) continue;
        columns[column] = true;
        total += count_from(row + 1, n);
        columns[column] = false;
    }
    return total;
}

int nonAttackingQueens(int n) { return count_from(0, n); }
