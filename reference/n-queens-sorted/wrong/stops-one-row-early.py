# verdict: wrong-answer
# advice: the search stops one row early, so the last queen is never placed


def is_safe(queens: list[int], column: int) -> bool:
    row = len(queens)
    for earlier in range(row):
        other = queens[earlier]
        if other == column or abs(other - column) == row - earlier:
            return False
    return True


def non_attacking_queen_boards(n: int) -> list[list[str]]:
    found: list[list[str]] = []

    def search(queens: list[int]) -> None:
        if len(queens) == n - 1:
            board = ["." * q + "Q" + "." * (n - q - 1) for q in queens]
            found.append([*board, "." * n])
            return
        for column in range(n):
            if is_safe(queens, column):
                search([*queens, column])

    search([])
    return sorted(found)
