# verdict: wrong-answer
# advice: the search never backs up; fully undo a move, then try the next column


def non_attacking_queens(n: int) -> int:
    columns: set[int] = set()
    falling: set[int] = set()
    rising: set[int] = set()

    def count(row: int) -> int:
        if row == n:
            return 1
        total = 0
        for column in range(n):
            if column in columns or row - column in falling or row + column in rising:
                continue
            columns.add(column)
            falling.add(row - column)
            rising.add(row + column)
            total += count(row + 1)
        return total

    return count(0)
