# verdict: wrong-answer
# advice: two diagonals share one number, as when abs(row - column) names them


def is_safe(queens: list[int], column: int) -> bool:
    row = len(queens)
    for earlier, other in enumerate(queens):
        if other == column or earlier + other == row + column:
            return False
        if abs(earlier - other) == abs(row - column):
            return False
    return True


def solve_n_queens(n: int) -> list[list[str]]:
    found: list[list[str]] = []

    def search(queens: list[int]) -> None:
        if len(queens) == n:
            found.append(["." * q + "Q" + "." * (n - q - 1) for q in queens])
            return
        for column in range(n):
            if is_safe(queens, column):
                search([*queens, column])

    search([])
    return found
