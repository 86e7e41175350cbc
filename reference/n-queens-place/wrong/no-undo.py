# verdict: wrong-answer
# advice: the search never backs up; fully undo a move, then try the next column


def is_safe(board: list[list[int]], row: int, column: int) -> bool:
    for earlier in range(row):
        for other in (column - (row - earlier), column, column + (row - earlier)):
            if 0 <= other < len(board) and board[earlier][other]:
                return False
    return True


def place(board: list[list[int]], row: int) -> bool:
    if row == len(board):
        return True
    for column in range(len(board)):
        if is_safe(board, row, column):
            board[row][column] = 1
            if place(board, row + 1):
                return True
    return False


n = int(input())
board = [[0] * n for _ in range(n)]
if place(board, 0):
    for cells in board:
        print(*cells)
else:
    print("no solution")
