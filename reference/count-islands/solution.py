from __future__ import annotations

STEPS = [(-1, 0), (1, 0), (0, -1), (0, 1)]


def sink(grid: list[list[str]], start_row: int, start_column: int) -> None:
    """Turn the whole island that holds this square into water."""
    grid[start_row][start_column] = "0"
    to_visit = [(start_row, start_column)]
    while to_visit:
        row, column = to_visit.pop()
        for down, right in STEPS:
            r, c = row + down, column + right
            if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] == "1":
                grid[r][c] = "0"
                to_visit.append((r, c))


def num_islands(grid: list[list[str]]) -> int:
    count = 0
    for row in range(len(grid)):
        for column in range(len(grid[0])):
            if grid[row][column] == "1":
                count += 1
                sink(grid, row, column)
    return count
