from __future__ import annotations

STEPS = [(-1, 0), (1, 0), (0, -1), (0, 1)]


def exist(board: list[list[str]], word: str) -> bool:
    rows, columns = len(board), len(board[0])
    path: set[tuple[int, int]] = set()

    def spells(row: int, column: int, at: int) -> bool:
        """Can word[at:] be traced from this square, avoiding the path so far?"""
        if not (0 <= row < rows and 0 <= column < columns):
            return False
        if (row, column) in path or board[row][column] != word[at]:
            return False
        if at == len(word) - 1:
            return True
        path.add((row, column))
        found = any(spells(row + down, column + right, at + 1) for down, right in STEPS)
        path.remove((row, column))  # Another path may need this square.
        return found

    return any(
        spells(row, column, 0) for row in range(rows) for column in range(columns)
    )
