# verdict: wrong-answer
# advice: the board is saved without being copied, so later moves change it


def is_safe(queens: list[int], column: int) -> bool:
    row = len(queens)
    for earlier in range(row):
        other = queens[earlier]
        if other == column or abs(other - column) == row - earlier:
            return False
    return True


def solve_n_queens(n: int) -> list[list[str]]:
    found: list[list[str]] = []
    board: list[str] = []

    def search(queens: list[int]) -> None:
        if len(queens) == n:
            found.append(board)
            return
        for column in range(n):
            if is_safe(queens, column):
                board.append("." * column + "Q" + "." * (n - column - 1))
                search([*queens, column])
                board.pop()

    search([])
    return found
