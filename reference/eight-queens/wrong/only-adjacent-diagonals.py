# verdict: wrong-answer
# advice: diagonals are checked against the row just above, but not the rows beyond it


def is_safe(queens: list[int], column: int) -> bool:
    return column not in queens and (not queens or abs(queens[-1] - column) != 1)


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
