# verdict: wrong-answer
# advice: the search stops one row early, so the last queen is never placed


def is_safe(queens: list[int], column: int) -> bool:
    row = len(queens)
    for earlier in range(row):
        other = queens[earlier]
        if other == column or abs(other - column) == row - earlier:
            return False
    return True


def place(queens: list[int], board: list[list[int]]) -> bool:
    n = len(board)
    if len(queens) == n - 1:
        return True
    for column in range(n):
        if is_safe(queens, column):
            board[len(queens)][column] = 1
            queens.append(column)
            if place(queens, board):
                return True
            queens.pop()
            board[len(queens)][column] = 0
    return False


n = int(input())
board = [[0] * n for _ in range(n)]
if place([], board):
    for cells in board:
        print(*cells)
else:
    print("no solution")
