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


def place_rest(queens: list[int], lines: Lines) -> bool:
    """Append a column for each remaining row, if that can be done."""
    row = len(queens)
    if row == lines.size:
        return True
    for column in range(lines.size):
        if lines.is_safe(row, column):
            queens.append(column)
            lines.mark(row, column, taken=True)
            if place_rest(queens, lines):
                return True
            lines.mark(row, column, taken=False)
            queens.pop()
    return False


def main() -> None:
    n = int(input())
    queens: list[int] = []
    if not place_rest(queens, Lines(n)):
        print("no solution")
        return
    for queen in queens:
        print(" ".join("1" if column == queen else "0" for column in range(n)))


if __name__ == "__main__":
    main()
