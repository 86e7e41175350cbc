# verdict: wrong-format
# advice: the search goes on after the first board and prints all 92


def is_safe(queens: list[int], column: int) -> bool:
    row = len(queens)
    for earlier in range(row):
        other = queens[earlier]
        if other == column or abs(other - column) == row - earlier:
            return False
    return True


def place(queens: list[int]) -> None:
    if len(queens) == 8:
        for queen in queens:
            print(*(int(column == queen) for column in range(8)))
        print()
        return
    for column in range(8):
        if is_safe(queens, column):
            place([*queens, column])


place([])
