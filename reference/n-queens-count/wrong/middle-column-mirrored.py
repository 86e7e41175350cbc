# verdict: wrong-answer
# advice: boards whose first queen is in the middle column are counted twice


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
    total = 0
    for column in range(n):
        if is_safe(queens, column):
            total += count([*queens, column], n)
    return total


def non_attacking_queens(n: int) -> int:
    return 2 * sum(count([column], n) for column in range((n + 1) // 2))
