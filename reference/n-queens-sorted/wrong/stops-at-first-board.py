# verdict: wrong-answer
# advice: only one board is kept; the search must go on and collect them all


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
        if len(queens) == n:
            found.append(["." * q + "Q" + "." * (n - q - 1) for q in queens])
            return
        for column in range(n):
            if not found and is_safe(queens, column):
                search([*queens, column])

    search([])
    return sorted(found)
