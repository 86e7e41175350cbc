# verdict: wrong-answer
# advice: the search never backs up; fully undo a move, then try the next column


def solve_n_queens(n: int) -> list[list[str]]:
    found: list[list[str]] = []
    columns: set[int] = set()
    falling: set[int] = set()
    rising: set[int] = set()

    def search(queens: list[int]) -> None:
        row = len(queens)
        if row == n:
            found.append(["." * q + "Q" + "." * (n - q - 1) for q in queens])
            return
        for column in range(n):
            if column in columns or row - column in falling or row + column in rising:
                continue
            columns.add(column)
            falling.add(row - column)
            rising.add(row + column)
            search([*queens, column])

    search([])
    return found
