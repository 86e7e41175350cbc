# verdict: wrong-answer
# advice: the search never backs up; fully undo a move, then try the next column


def is_safe(queens: list[int], column: int) -> bool:
    row = len(queens)
    for earlier in range(row):
        other = queens[earlier]
        if other == column or abs(other - column) == row - earlier:
            return False
    return True


def place(queens: list[int], board: list[list[int]]) -> bool:
    for cells in board:
        safe = [column for column in range(len(board)) if is_safe(queens, column)]
        if not safe:
            return False
        cells[safe[0]] = 1
        queens.append(safe[0])
    return True


n = 8
board = [[0] * n for _ in range(n)]
place([], board)
for cells in board:
    print(*cells)
