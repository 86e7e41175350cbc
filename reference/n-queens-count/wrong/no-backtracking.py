# verdict: wrong-answer
# advice: the search never backs up; fully undo a move, then try the next column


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
        if is_safe(queens, column):
            return count([*queens, column], n)
    return 0


def non_attacking_queens(n: int) -> int:
    return count([], n)
