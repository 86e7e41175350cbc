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


def count_from(row: int, lines: Lines) -> int:
    """Count the ways to fill this row and those below it."""
    if row == lines.size:
        return 1
    total = 0
    for column in range(lines.size):
        if lines.is_safe(row, column):
            lines.mark(row, column, taken=True)
            total += count_from(row + 1, lines)
            lines.mark(row, column, taken=False)
    return total


def non_attacking_queens(n: int) -> int:
    return count_from(0, Lines(n))
