def solveNQueens(n:
    return []
