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


def count(queens: list[int], n: int) -> int:
    if len(queens) == n:
        return 1
    total = 0
    for column in range(n):
        if is_safe(queens, column):
            total += count([*queens, column], n)
    return total


def non_attacking_queens(n: int) -> int:
    return count([], n)
