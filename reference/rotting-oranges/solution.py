from __future__ import annotations

FRESH, ROTTEN = 1, 2
STEPS = [(-1, 0), (1, 0), (0, -1), (0, 1)]


def places_of(kind: int, grid: list[list[int]]) -> set[tuple[int, int]]:
    return {
        (row, column)
        for row in range(len(grid))
        for column in range(len(grid[0]))
        if grid[row][column] == kind
    }


def oranges_rotting(grid: list[list[int]]) -> int:
    fresh = places_of(FRESH, grid)
    newly_rotten = places_of(ROTTEN, grid)
    days = 0
    while fresh and newly_rotten:
        touched = {
            (row + down, column + right)
            for row, column in newly_rotten
            for down, right in STEPS
        }
        newly_rotten = touched & fresh
        fresh -= newly_rotten
        days += 1
    return -1 if fresh else days
