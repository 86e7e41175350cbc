# verdict: wrong-answer
# advice: the result says whether a board exists, not how many there are


def is_safe(queens: list[int], column: int) -> bool:
    row = len(queens)
    for earlier in range(row):
        other = queens[earlier]
        if other == column or abs(other - column) == row - earlier:
            return False
    return True


def count(queens: list[int], n: int) -> int:
    if len(queens) == n:
        return 1
    for column in range(n):
        if is_safe(queens, column) and count([*queens, column], n):
            return 1
    return 0


def non_attacking_queens(n: int) -> int:
    return count([], n)
