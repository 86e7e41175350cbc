def solveNQueens(n):
    return [["Q" + "." * (n - 1)] * n]
