# verdict: wrong-answer
# advice: the diagonal that runs down to the right is not checked, or neither is


def is_safe(queens: list[int], column: int) -> bool:
    row = len(queens)
    for earlier in range(row):
        other = queens[earlier]
        if other == column or other - column == row - earlier:
            return False
    return True


def place(queens: list[int], n: int) -> bool:
    if len(queens) == n:
        return True
    for column in range(n):
        if is_safe(queens, column):
            queens.append(column)
            if place(queens, n):
                return True
            queens.pop()
    return False


n = 8
queens: list[int] = []
place(queens, n)
for queen in queens:
    print(*(int(column == queen) for column in range(n)))
