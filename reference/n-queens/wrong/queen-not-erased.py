# verdict: wrong-answer
# advice: a queen stays on the board when the search backs up to try another square


def is_safe(queens: list[int], column: int) -> bool:
    row = len(queens)
    for earlier in range(row):
        other = queens[earlier]
        if other == column or abs(other - column) == row - earlier:
            return False
    return True


def solve_n_queens(n: int) -> list[list[str]]:
    found: list[list[str]] = []
    board = [["."] * n for _ in range(n)]

    def search(queens: list[int]) -> None:
        if len(queens) == n:
            found.append(["".join(cells) for cells in board])
            return
        for column in range(n):
            if is_safe(queens, column):
                board[len(queens)][column] = "Q"
                search([*queens, column])

    search([])
    return found
