class Lines:
    """The columns and diagonals that already hold a queen."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.columns = [False] * size
        self.falling = [False] * (2 * size - 1)
        self.rising = [False] * (2 * size - 1)

    def is_safe(self, row: int, column: int) -> bool:
        return not (
            self.columns[column]
            or self.falling[row - column + self.size - 1]
            or self.rising[row + column]
        )

    def mark(self, row: int, column: int, *, taken: bool) -> None:
        self.columns[column] = taken
        self.falling[row - column + self.size - 1] = taken
        self.rising[row + column] = taken


def solve_n_queens(n: int) -> list[list[str]]:
    lines = Lines(n)
    board: list[str] = []
    found: list[list[str]] = []

    def collect_from(row: int) -> None:
        if row == n:
            found.append(board.copy())
            return
        for column in range(n):
            if lines.is_safe(row, column):
                board.append("." * column + "Q" + "." * (n - column - 1))
                lines.mark(row, column, taken=True)
                collect_from(row + 1)
                lines.mark(row, column, taken=False)
                board.pop()

    collect_from(0)
    return found
