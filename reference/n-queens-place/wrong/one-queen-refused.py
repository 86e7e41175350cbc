# verdict: wrong-answer
# advice: n = 1 is treated as impossible, but a lone queen is a solution


def is_safe(queens: list[int], column: int) -> bool:
    row = len(queens)
    for earlier in range(row):
        other = queens[earlier]
        if other == column or abs(other - column) == row - earlier:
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


n = int(input())
queens: list[int] = []
if n >= 4 and place(queens, n):
    for queen in queens:
        print(*(int(column == queen) for column in range(n)))
else:
    print("no solution")
